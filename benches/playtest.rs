//! The figures in `docs/performance.md`.

use delvewright::{Adventure, Options, Packs};
use divan::Bencher;

/// As in the command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    divan::main();
}

/// A different seed for each sample. Making the adventure is not timed.
#[divan::bench(sample_count = 20, args = ["bx", "dtg", "5e"])]
fn playtest_a_default_adventure(bencher: Bencher, system: &str) {
    let mut count = 0;
    let adventure = || {
        count += 1;
        let mut options = Options::new(format!("bench {count}"));
        options.system = system.to_owned();
        Adventure::generate(&options).unwrap()
    };
    bencher.with_inputs(adventure).bench_local_refs(|adventure| adventure.playtest());
}

/// What `tables check` does with a sheet of 5,000 monsters, trial adventure included.
#[divan::bench(sample_count = 10, sample_size = 1)]
fn check_a_sheet_of_5000_monsters(bencher: Bencher) {
    let mut sheet = "Name,AC,HD,Attacks,THAC0,Movement,Save As,Morale,No. Appearing,Treasure Type\n".to_owned();
    for nth in 0..5000 {
        let (class, dice) = (nth % 9, 1 + nth % 12);
        sheet += &format!(
            "beast {nth},{class} [{}],{dice}* (9hp),\"2 × claw (1d4), 1 × bite (1d8 + poison)\",18,90' (30') Fly 120',\
             Fighter: {dice},8 (10 in lair),1d6 (2d8),B\n",
            19 - class
        );
    }
    let files = [vec![("monsters.csv".to_owned(), sheet.into_bytes())]];
    bencher.bench_local(|| Packs::from_files(&files).and_then(|packs| packs.check()).unwrap());
}
