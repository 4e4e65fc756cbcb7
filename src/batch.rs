//! The public face of encounters.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::{EncounterOptions, EncounterOutput, Error, Export, File, export, folder, generate, model};

/// A battle map and its fight.
pub struct Encounter(model::encounter::Encounter);

impl Encounter {
    /// Makes one map of a batch, counted from 1. It depends on nothing but its arguments, and touches no files.
    pub fn generate(options: &EncounterOptions, number: u32) -> Result<Self, Error> {
        options.check(&(number..=number))?;
        generate::encounter::make(options, number).map(Self)
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// Its files, in memory.
    pub fn render(&self, output: &EncounterOutput) -> Result<Vec<File>, Error> {
        output.check((self.0.site.columns, self.0.site.rows))?;
        export::encounter::render(&self.0, output, None)
    }
}

/// A folder of encounters with an index.
pub struct Batch(PathBuf);

impl Batch {
    /// A folder for a batch, new or old. Nothing is touched until it is saved.
    pub fn at(path: impl AsRef<Path>) -> Self {
        Self(path.as_ref().to_owned())
    }

    /// Whether a batch has been saved there.
    pub fn exists(&self) -> bool {
        folder::batch::is_batch(&self.0)
    }

    /// Makes and writes the maps with these numbers on all cores, and adds them to the index.
    /// `written` is given each map's number and files. A folder of maps made with other options is refused.
    pub fn save(
        &self,
        options: &EncounterOptions,
        numbers: RangeInclusive<u32>,
        output: &EncounterOutput,
        written: impl Fn(u32, &[File]) + Sync,
    ) -> Result<(), Error> {
        folder::batch::save(&self.0, options, numbers, output, &written)
    }

    /// Writes its maps to the folder `out` for a virtual tabletop.
    pub fn export(
        &self,
        to: Export,
        out: impl AsRef<Path>,
        written: impl Fn(u32, &[File]) + Sync,
    ) -> Result<(), Error> {
        folder::batch::export(&self.0, to, out.as_ref(), &written)
    }
}
