//! The figures in `docs/book.md`.

use delvewright::{Adventure, Format, Options, Output};
use divan::Bencher;

fn main() {
    divan::main();
}

/// The default adventure, from a different seed for each sample. `Pdf` is the module, the players' book and the handouts.
#[divan::bench(sample_count = 5, sample_size = 1, args = [Format::Pdf, Format::Html])]
fn set_the_default_book(bencher: Bencher, format: Format) {
    let (mut output, mut count) = (Output::default(), 0);
    output.formats = [format].into();
    let adventure = move || {
        count += 1;
        Adventure::generate(&Options::new(format!("bench {count}"))).unwrap()
    };
    bencher.with_inputs(adventure).bench_local_refs(|adventure| adventure.render(&output).unwrap());
}
