//! Prints an adventure from a seed: `cargo run --release --example print_adventure`.

use delvewright::{Adventure, Error, Folder, Options, Output, Preset};

fn main() -> Result<(), Error> {
    let mut options = Options::new("owlbear");
    options.preset = Preset::Short;
    options.party_size = 5;
    let adventure = Adventure::generate(&options)?;

    let saved = Folder::create("output/example-adventure", true)?.save(&adventure, &Output::default())?;
    println!("{}: {} files written to output/example-adventure", adventure.title(), saved.written.len());
    Ok(())
}
