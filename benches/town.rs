//! The figures in `docs/performance.md`.

use delvewright::{Adventure, Export, Format, Options, Output, Target, TownSize};
use divan::Bencher;
use serde_json::Value;

/// Each is a different region, so the towns differ in their rivers, shores and roads.
const SITUATIONS: usize = 10;

/// As in the command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    divan::main();
}

/// A small adventure whose home town has exactly this many people. No option sets that, so its file is edited.
fn with_home_town_of(people: u32, situation: usize) -> (Adventure, Target) {
    let mut options = Options::new(format!("bench {situation}"));
    (options.levels, options.rooms) = (Some(1), Some(3..=3));
    options.town_size = Some(if people < 15_000 { TownSize::LargeTown } else { TownSize::City });
    let (adventure, mut output) = (Adventure::generate(&options).unwrap(), Output::default());
    output.formats = [Format::Json].into();
    let json = |files: Vec<delvewright::File>| serde_json::from_slice::<Value>(&files[0].bytes).unwrap();
    let (mut stored, plan) =
        (json(adventure.render(&output).unwrap()), json(adventure.export(Export::Plan, &output).unwrap()));
    stored["region"]["settlements"][0]["population"] = people.into();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("adventure.json"), stored.to_string()).unwrap();
    (Adventure::load(folder.path()).unwrap(), Target::Town(plan["towns"][0]["id"].as_str().unwrap().to_owned()))
}

/// A whole reroll, so it also writes the key and copies the adventure.
#[divan::bench(sample_count = 100, sample_size = 1, args = [5000, 50_000])]
fn lay_out_and_key_a_town(bencher: Bencher, people: u32) {
    let mut towns: Vec<_> = (0..SITUATIONS).map(|situation| with_home_town_of(people, situation)).collect();
    let mut turn = 0;
    bencher.bench_local(|| {
        turn += 1;
        let (adventure, target) = &mut towns[turn % SITUATIONS];
        adventure.reroll(target, &Default::default()).unwrap()
    });
}
