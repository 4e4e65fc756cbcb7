//! The figures in `docs/performance.md`.

use delvewright::{Adventure, Format, Options, Output, Scope, Target};
use divan::Bencher;

fn main() {
    // The tables are read once in a process, so no benchmark should be charged for it.
    Adventure::generate(&Options::new("warm")).unwrap();
    divan::main();
}

/// A different seed for each sample.
fn seeds() -> impl FnMut() -> Options {
    let mut count = 0;
    move || {
        count += 1;
        Options::new(format!("bench {count}"))
    }
}

/// Includes the story, which a one-level adventure cannot be without.
#[divan::bench(sample_count = 200, args = [30, 300])]
fn lay_out_and_stock_a_level(bencher: Bencher, rooms: u32) {
    bencher.with_inputs(seeds()).bench_local_values(|mut options| {
        (options.levels, options.rooms) = (Some(1), Some(rooms..=rooms));
        options.scope = Scope::Dungeon;
        Adventure::generate(&options).unwrap()
    });
}

#[divan::bench(sample_count = 10, args = [Scope::Dungeon, Scope::Full])]
fn ten_levels_without_the_pdf(bencher: Bencher, scope: Scope) {
    let mut output = Output::default();
    output.formats.remove(&Format::Pdf);
    bencher.with_inputs(seeds()).bench_local_values(|mut options| {
        options.scope = scope;
        Adventure::generate(&options).unwrap().render(&output).unwrap()
    });
}

#[cfg(feature = "pdf")]
#[divan::bench(sample_count = 5)]
fn ten_levels_with_the_pdf(bencher: Bencher) {
    bencher
        .with_inputs(seeds())
        .bench_local_values(|options| Adventure::generate(&options).unwrap().render(&Output::default()).unwrap());
}

#[divan::bench(sample_count = 50)]
fn reroll_a_level(bencher: Bencher) {
    let mut adventure = Adventure::generate(&Options::new("bench")).unwrap();
    bencher.bench_local(|| adventure.reroll(&Target::Level(3), &Default::default()).unwrap());
}
