//! The `export` command.

use std::path::{Path, PathBuf};

use delvewright::{Error, Export, ExportOptions, Style};

use super::args::Looks;
use super::report::{self, say, show_bytes};

pub fn run(dir: &Path, to: Export, out: Option<PathBuf>, style: Option<Style>, looks: &Looks) -> Result<(), Error> {
    let mut options = ExportOptions::default();
    (options.out, options.style) = (out, style);
    (options.time, options.season, options.grid) = (looks.time, looks.season, looks.grid());
    let exported = to.run(dir, &options)?;
    exported.text.iter().for_each(|text| show_bytes(text.as_bytes()));
    if exported.files > 1 {
        say!("Wrote {} files to {}", exported.files, exported.folder.display());
    }
    report::besides(&exported.saved);
    Ok(())
}
