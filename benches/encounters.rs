//! The encounter figures in `docs/performance.md`.

use delvewright::{Batch, Encounter, EncounterFormat, EncounterOptions, EncounterOutput};
use divan::Bencher;

fn main() {
    divan::main();
    // Only Linux says how much memory a process has needed.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .filter_map(|line| line.strip_prefix("VmHWM:"))
        .for_each(|peak| println!("Peak memory: {}", peak.trim()));
}

#[divan::bench(sample_count = 3)]
fn write_100_maps(bencher: Bencher) {
    let mut output = EncounterOutput::default();
    output.formats.remove(&EncounterFormat::Uvtt);
    bencher.with_inputs(|| tempfile::tempdir().unwrap()).bench_local_refs(|folder| {
        Batch::at(folder.path()).save(&EncounterOptions::new("bench"), 1..=100, &output, |_, _| ()).unwrap()
    });
}

#[divan::bench(sample_count = 150)]
fn lay_out_and_stock_a_map(bencher: Bencher) {
    let mut numbers = 1..;
    bencher.bench_local(|| Encounter::generate(&EncounterOptions::new("bench"), numbers.next().unwrap()).unwrap());
}
