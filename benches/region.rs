//! The region's figures in `docs/performance.md`.

use delvewright::bench::new_region;
use delvewright::{Adventure, Format, Options, Output, Target, TownSize};
use divan::Bencher;

/// As in the command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    // The tables are read once in a process, so no benchmark should be charged for it.
    Adventure::generate(&Options::new("warm")).unwrap();
    divan::main();
}

/// A different seed for each sample, with the least dungeon and home town that a region can have.
fn seeds(size: (u32, u32)) -> impl FnMut() -> Options {
    let mut count = 0;
    move || {
        count += 1;
        let mut options = Options::new(format!("bench {count}"));
        (options.levels, options.rooms) = (Some(1), Some(3..=3));
        (options.region_size, options.town_size) = (Some(size), Some(TownSize::Village));
        options
    }
}

/// The default size, ten times its hexes, and the largest.
#[divan::bench(sample_count = 48, sample_size = 1, args = [[20, 16], [64, 50], [100, 100]].map(Size))]
fn generate_a_region(bencher: Bencher, Size([columns, rows]): Size) {
    let mut next = seeds((columns, rows));
    let made = |options: Options| (Adventure::generate(&options).unwrap(), options.seed);
    bencher.with_inputs(|| made(next())).bench_local_refs(|(adventure, seed)| new_region(adventure, seed).unwrap());
}

/// With its story, its dungeon, its settlements' streets and its sites' layouts.
#[divan::bench(sample_count = 48)]
fn generate_all_that_it_holds(bencher: Bencher) {
    bencher.with_inputs(seeds((20, 16))).bench_local_values(|options| Adventure::generate(&options).unwrap());
}

/// Every map of the adventure, the region's two among them.
#[divan::bench(sample_count = 8)]
fn draw_a_default_region_as_svg(bencher: Bencher) {
    let mut output = Output::default();
    output.formats = [Format::Svg].into();
    let mut options = seeds((20, 16));
    bencher
        .with_inputs(|| Adventure::generate(&options()).unwrap())
        .bench_local_values(|adventure| adventure.render(&output).unwrap());
}

#[divan::bench(sample_count = 48)]
fn reroll_a_hex(bencher: Bencher) {
    let mut adventure = Adventure::generate(&seeds((20, 16))()).unwrap();
    bencher.bench_local(|| adventure.reroll(&Target::Hex("0101".to_owned()), &Default::default()).unwrap());
}

#[derive(Clone, Copy)]
struct Size([u32; 2]);

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}x{}", self.0[0], self.0[1])
    }
}
