//! The `encounters` command.

use delvewright::{Batch, EncounterOptions, EncounterOutput, Error, File};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::Encounters;
use super::report::{self, say};
use super::{default_folder, seed_or_suggestion};

pub fn encounters(args: Encounters) -> Result<(), Error> {
    let mut options = EncounterOptions::new(seed_or_suggestion(args.seed)?);
    options.terrain = args.terrain;
    options.plan = args.plan;
    options.size = args.size;
    options.system = args.party.system;
    options.party_level = args.party.party_level;
    options.party_size = args.party.party_size;
    (options.tone, options.without) = (args.taste.tone, args.taste.without);
    (options.fights, options.treasure, options.units) = (args.taste.fights, args.taste.treasure, args.taste.units);
    options.packs = args.packs.announced()?;
    let mut output = EncounterOutput::default();
    if !args.only.is_empty() {
        output.formats = args.only.into_iter().collect();
    }
    (output.style, output.cell_px, output.paper) = (args.style, args.cell_px, args.paper);
    (output.time, output.season) = (args.looks.time.unwrap_or_default(), args.looks.season.unwrap_or_default());
    output.grid = args.looks.grid().unwrap_or(output.grid);
    output.fonts = args.font;

    let dir = args.out.unwrap_or_else(|| default_folder(&options.seed));
    let last = args.first.saturating_add(args.count).saturating_sub(1);
    // It shows only on a terminal.
    let bar = if report::is_quiet() { ProgressBar::hidden() } else { ProgressBar::new(args.count.into()) };
    bar.set_style(
        ProgressStyle::with_template("{wide_bar} {pos}/{len} maps, {eta} to go").unwrap_or_else(|_| bar.style()),
    );
    let batch = Batch::at(&dir);
    let saved = batch.save(&options, args.first..=last, &output, |_, files: &[File]| {
        bar.suspend(|| report::warn_of(files));
        bar.inc(1);
    });
    bar.finish_and_clear();
    report::besides(&batch.take_report());
    saved?;
    let maps = if args.count == 1 { format!("map {last}") } else { format!("maps {} to {last}", args.first) };
    say!(
        "Seed: {}\nWrote {maps} to {}; index.md lists them.",
        options.seed.replace(char::is_control, " "),
        dir.display()
    );
    Ok(())
}
