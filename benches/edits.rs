//! How long an edit of a default adventure takes: in memory, and with its folder saved as the studio saves it.
//! `benches/studio.mjs` has the time until the page shows it.

use delvewright::{Adventure, Edit, Folder, Format, Options, Output};
use divan::Bencher;
use serde_json::json;

const KINDS: [&str; 3] = ["words", "creatures", "trap"];

/// As in the command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    divan::main();
}

/// Each turn has another room.
fn edit(kind: &str, turn: u32) -> Edit {
    let target = format!("room:{}.{}", 1 + turn % 3, 2 + turn / 3 % 10);
    let edit = match kind {
        "words" => json!({ "edit": "add", "target": target, "text": "It is colder here than in 1.1." }),
        "creatures" => json!({ "edit": "creatures", "target": target, "creatures": "4 ghouls" }),
        _ => json!({ "edit": "roll", "target": target, "sort": "trap" }),
    };
    serde_json::from_value(edit).unwrap()
}

#[divan::bench(sample_count = 30, sample_size = 1, args = KINDS)]
fn in_memory(bencher: Bencher, kind: &str) {
    let (mut adventure, mut turns) = (Adventure::generate(&Options::new("owlbear")).unwrap(), 0..);
    bencher.bench_local(|| adventure.edit(&edit(kind, turns.next().unwrap())).unwrap());
}

#[divan::bench(sample_count = 30, sample_size = 1, args = KINDS)]
fn opened_and_saved(bencher: Bencher, kind: &str) {
    let (scratch, mut output, mut turns) = (tempfile::tempdir().unwrap(), Output::default(), 0..);
    output.formats.remove(&Format::Pdf);
    let adventure = Adventure::generate(&Options::new("owlbear")).unwrap();
    Folder::create(scratch.path(), false).unwrap().save(&adventure, &output).unwrap();
    bencher.bench_local(|| {
        let (mut folder, mut adventure) = Folder::open(scratch.path()).unwrap();
        adventure.edit(&edit(kind, turns.next().unwrap())).unwrap();
        folder.save(&adventure, &output).unwrap()
    });
}
