//! The region's figures in `docs/performance.md`.

fn main() {
    divan::main();
}
