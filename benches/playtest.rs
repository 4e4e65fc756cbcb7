//! The figures in `docs/performance.md`.

use delvewright::{Adventure, Options};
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
