//! Regenerates one level of a saved adventure: `cargo run --release --example reroll_level`.

use delvewright::{Adventure, Error, Folder, Format, Options, Output, Preset, RerollOptions, Target};

const FOLDER: &str = "output/example-reroll";

fn main() -> Result<(), Error> {
    let mut options = Options::new("owlbear");
    options.preset = Preset::Short;
    let mut output = Output::default();
    output.formats = [Format::Markdown, Format::Png].into();
    Folder::create(FOLDER, true)?.save(&Adventure::generate(&options)?, &output)?;

    let (mut folder, mut adventure) = Folder::open(FOLDER)?;
    let rerolled = adventure.reroll(&Target::Level(3), &RerollOptions::default())?;
    let saved = folder.save(&adventure, &folder.output())?;
    println!("{}\nRewritten: {}", rerolled.changes.join("\n"), saved.written.join(", "));
    Ok(())
}
