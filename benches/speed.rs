//! The stages of one level, for `docs/performance.md`. `peers.py` reads this benchmark's table.

use delvewright::bench::{new_level, png};
use delvewright::{Adventure, Options, Scope};
use divan::Bencher;

mod encoding;

const PEERS_SIDE_PX: u32 = 1200;

/// As in the command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    divan::main();
}

/// An adventure of one level, from a different seed for each sample.
fn adventures(rooms: u32) -> impl FnMut() -> Adventure {
    let mut seeds = 1..;
    move || {
        let mut options = Options::new(format!("bench {}", seeds.next().unwrap()));
        (options.levels, options.rooms, options.scope) = (Some(1), Some(rooms..=rooms), Scope::Dungeon);
        Adventure::generate(&options).unwrap()
    }
}

/// The inputs are made outside the timed part.
fn time<T>(bencher: Bencher, rooms: u32, work: impl FnMut(&mut Adventure) -> T) {
    bencher.with_inputs(adventures(rooms)).bench_local_refs(work);
}

#[divan::bench(sample_count = 100, sample_size = 1)]
fn level_of_30(bencher: Bencher) {
    time(bencher, 30, |adventure| new_level(adventure, "again").unwrap());
}

#[divan::bench(sample_count = 20, sample_size = 1)]
fn level_of_300(bencher: Bencher) {
    time(bencher, 300, |adventure| new_level(adventure, "again").unwrap());
}

#[divan::bench(sample_count = 50, sample_size = 1)]
fn level_to_png(bencher: Bencher) {
    time(bencher, 30, |adventure| new_level(adventure, "again").and_then(|()| png(adventure, PEERS_SIDE_PX)).unwrap());
}

/// The floor of `level_to_png`.
#[divan::bench(sample_count = 50, sample_size = 1)]
fn encoding_alone(bencher: Bencher) {
    let mut adventure = adventures(30);
    let pixels = || image::load_from_memory(&png(&adventure(), PEERS_SIDE_PX).unwrap()).unwrap();
    bencher.with_inputs(pixels).bench_local_refs(|pixels| encoding::quickest(pixels));
}
