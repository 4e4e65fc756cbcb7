//! The work that no tuning of ours can spare, for `docs/performance.md`: encoding the pixels and setting the pages.

use std::time::{Duration, Instant};

use delvewright::{
    Adventure, Encounter, EncounterFormat, EncounterOptions, EncounterOutput, Error, File, Format, Options, Output,
    RerollOptions, Style,
};

mod encoding;

const SEED: &str = "owlbear";

/// As in the command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Error> {
    let mut adventure = Adventure::generate(&Options::new(SEED))?;
    let pictures = adventure.render(&only(Format::Png))?;
    println!("Encoding an adventure's PNGs, on one core: {:.3?}", encoding(&pictures));
    if cfg!(feature = "pdf") {
        let start = Instant::now();
        adventure.render(&only(Format::Pdf))?;
        println!("Setting its three PDFs in memory, on all cores: {:.3?}", start.elapsed());
    }

    let mut reroll = RerollOptions::default();
    reroll.seed = Some(SEED.into());
    adventure.reroll(&"level:3".parse()?, &reroll)?;
    let mut changed = adventure.render(&only(Format::Png))?;
    changed.retain(|file| !pictures.contains(file));
    println!("Encoding the PNGs that a reroll changes, on one core: {:.3?}", encoding(&changed));

    let (options, mut output) = (EncounterOptions::new(SEED), EncounterOutput::default());
    output.formats = [EncounterFormat::Png].into();
    for style in [Style::Colour, Style::Painted] {
        output.style = style;
        let maps = (1..=100).map(|number| Ok(encoding(&Encounter::generate(&options, number)?.render(&output)?)));
        let time = maps.sum::<Result<Duration, Error>>()?;
        println!("Encoding 100 encounters' PNGs ({style:?}), on one core: {time:.3?}");
    }
    Ok(())
}

fn only(format: Format) -> Output {
    let mut output = Output::default();
    output.formats = [format].into();
    output
}

/// How long the pixels of the PNGs among these files take to encode again.
fn encoding(files: &[File]) -> Duration {
    let again = |file: &File| {
        let pixels = image::load_from_memory(&file.bytes).unwrap();
        let start = Instant::now();
        std::hint::black_box(encoding::quickest(&pixels));
        start.elapsed()
    };
    files.iter().filter(|file| file.path.ends_with(".png")).map(again).sum()
}
