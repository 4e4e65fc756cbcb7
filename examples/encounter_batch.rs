//! Makes a folder of battle maps: `cargo run --release --example encounter_batch`.

use delvewright::{Batch, EncounterOptions, EncounterOutput, Error, Setting};

fn main() -> Result<(), Error> {
    let mut options = EncounterOptions::new("owlbear");
    options.terrain = vec![Setting::Forest, Setting::Cave];
    options.party_level = 3;
    let batch = Batch::at("output/example-encounters");
    batch.save(&options, 1..=10, &EncounterOutput::default(), |number, files| {
        println!("Map {number}: {} files", files.len());
    })?;
    batch.take_report().asides().iter().for_each(|aside| println!("{aside}"));
    Ok(())
}
