//! The public face of encounters.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::folder::batch::Told;
use crate::{EncounterFormat, EncounterOptions, EncounterOutput, Error, Export, File, Saved};
use crate::{export, folder, model};

/// A battle map and its fight.
pub struct Encounter(model::encounter::Encounter);

impl Encounter {
    /// Makes one map of a batch, counted from 1. It depends on nothing but its arguments, and touches no files.
    pub fn generate(options: &EncounterOptions, number: u32) -> Result<Self, Error> {
        options.check(&(number..=number))?;
        crate::shunned::proved_encounter(options, number).map(Self)
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// Its files, in memory.
    pub fn render(&self, output: &EncounterOutput) -> Result<Vec<File>, Error> {
        refuse_idle(output)?;
        output.check((self.0.site.columns, self.0.site.rows))?;
        export::encounter::render(&self.0, output)
    }
}

fn refuse_idle(output: &EncounterOutput) -> Result<(), Error> {
    let has = |format| output.formats.contains(&format);
    let (option, format) = if output.paper != EncounterOutput::default().paper && !has(EncounterFormat::Pdf) {
        ("--paper", "pdf")
    } else if !output.fonts.is_empty() && !has(EncounterFormat::Png) && !has(EncounterFormat::Svg) {
        ("--font", "png or svg")
    } else {
        return Ok(());
    };
    let hint = format!("add {format} to --only, or leave out {option}");
    Err(Error::usage(format!("no {format} is asked for, so {option} would do nothing"), hint))
}

/// A folder of encounters with an index.
pub struct Batch(PathBuf, Told);

impl Batch {
    /// A folder for a batch, new or old. Nothing is touched until it is saved.
    pub fn at(path: impl AsRef<Path>) -> Self {
        Self(path.as_ref().to_owned(), Told::default())
    }

    /// Whether a batch has been saved there.
    pub fn exists(&self) -> bool {
        folder::batch::is_batch(&self.0)
    }

    /// Makes and writes the maps with these numbers on all cores, and adds them to the index.
    /// `written` is given each map's number and files. A folder of maps made with other options, or by
    /// another version, is refused. A file that was edited is kept as a copy, which [`Batch::take_report`] tells of.
    pub fn save(
        &self,
        options: &EncounterOptions,
        numbers: RangeInclusive<u32>,
        output: &EncounterOutput,
        written: impl Fn(u32, &[File]) + Sync,
    ) -> Result<(), Error> {
        refuse_idle(output)?;
        folder::batch::save(&self.0, options, numbers, output, &written, &self.1)?;
        let has_pixels =
            output.formats.iter().any(|it| !matches!(it, EncounterFormat::Markdown | EncounterFormat::Pdf));
        if !has_pixels && output.cell_px != EncounterOutput::default().cell_px {
            let warning = "--cell-px: --only leaves out every picture, so it is only remembered for exports";
            self.1.get().warnings.push(warning.to_owned());
        }
        Ok(())
    }

    /// Writes its maps to the folder `out` for a virtual tabletop. Those of another version are read from their files,
    /// and [`Batch::take_report`] tells of any that are lacking. `written` is given each map's own files, and not the
    /// module or the tokens that they share.
    pub fn export(
        &self,
        to: Export,
        out: impl AsRef<Path>,
        written: impl Fn(u32, &[File]) + Sync,
    ) -> Result<(), Error> {
        let written = |number: Option<u32>, files: &[File]| number.into_iter().for_each(|it| written(it, files));
        folder::batch::export(&self.0, (to, Default::default()), out.as_ref(), &written, &|_, _| {}, &self.1)
    }

    /// The copies that were kept and the warnings since this was last called, even by a save that failed.
    /// It does not list the files that were written.
    pub fn take_report(&self) -> Saved {
        std::mem::take(&mut self.1.get())
    }
}
