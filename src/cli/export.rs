//! The `export` command.

use std::path::{Path, PathBuf};

use delvewright::{Error, Export, ExportOptions, Style};
use indicatif::{ProgressBar, ProgressStyle};

use super::report::{self, say, show_bytes};
use super::shared::LooksArgs;

pub fn run(dir: &Path, to: Export, out: Option<PathBuf>, style: Option<Style>, looks: &LooksArgs) -> Result<(), Error> {
    let mut options = ExportOptions::default();
    (options.out, options.style) = (out, style);
    (options.time, options.season, options.grid) = (looks.time, looks.season, looks.grid());
    // It shows only on a terminal.
    let bar = if report::is_quiet() || !to.is_for_tabletop() { ProgressBar::hidden() } else { ProgressBar::new(1) };
    bar.set_style(ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} to go").unwrap_or_else(|_| bar.style()));
    let exported = to.run_with_progress(dir, &options, |done, steps| {
        bar.set_length(steps as u64);
        bar.inc(u64::from(done > 0));
    });
    bar.finish_and_clear();
    let exported = exported?;
    exported.text.iter().for_each(|text| show_bytes(text.as_bytes()));
    if exported.files > 1 {
        say!("Wrote {} files to {}; README.txt says what to do with them", exported.files, exported.folder.display());
    }
    report::besides(&exported.saved);
    Ok(())
}
