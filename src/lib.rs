//! Turns a seed into an old-school fantasy adventure, with maps and a module keyed to them.
//!
//! ```
//! use delvewright::{Adventure, Format, Options, Output, Preset};
//!
//! let mut options = Options::new("owlbear");
//! options.preset = Preset::Evening;
//! let adventure = Adventure::generate(&options)?;
//! assert!(adventure.check().is_empty());
//!
//! let mut output = Output::default();
//! output.formats = [Format::Markdown].into();
//! let files = adventure.render(&output)?;
//! assert!(files.iter().any(|file| file.path == "module.md"));
//! # Ok::<(), delvewright::Error>(())
//! ```
//!
//! One version gives the same bytes for the same seed and options. Another version may give another adventure,
//! but opens a stored one unchanged.
//!
//! The implementations of `clap` and `serde` traits serve the command and its folders, and are no part of the API.

#![warn(missing_docs)]

mod batch;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod book;
mod chance;
mod check;
mod content;
mod dice;
mod draw;
mod error;
mod export;
mod filename;
mod folder;
mod generate;
mod geometry;
#[cfg(target_family = "wasm")]
mod host;
mod model;
mod playtest;
mod seed;
mod shunned;
mod studio;
mod tables;
mod threads;
mod whereabouts;

use std::io::Write;
use std::path::Path;

use chance::chance;

pub use batch::{Batch, Encounter};
pub use check::Failure;
pub use content::pack::Packs;
pub use draw::{Season, Style, Time};
pub use error::{Error, ErrorKind};
pub use export::encounter::{EncounterFormat, EncounterOutput};
pub use export::{Export, Extent, File, Format, Layout, Output, Paper};
pub use folder::{ExportOptions, Exported, Saved};
pub use generate::edit::{Edited, Passage};
pub use generate::encounter::EncounterOptions;
pub use generate::{Options, OwnMap, Premise, Preset, RerollOptions, Rerolled, Scope};
pub use model::encounter::Setting;
pub use model::{Climate, Difficulty, Edit, Rating, RegionKind, Target, ThingSort, Tone, TownSize, Units, Wealth};
pub use playtest::{Coverage, Outcome, Playtest};
#[cfg(not(target_family = "wasm"))]
pub use studio::Studio;

/// A whole adventure. Its insides are private; scripts read [`Export::Plan`].
#[derive(Clone, Debug, PartialEq)]
pub struct Adventure(model::Adventure);

impl Adventure {
    /// Makes an adventure. It touches no files.
    pub fn generate(options: &Options) -> Result<Self, Error> {
        let adventure = generate::generate(options)?;
        shunned::prove(&adventure).map(|()| Self(adventure))
    }

    /// Up to `count` stories that these options could give, without making the rest. The first is the seed's own.
    pub fn premises(options: &Options, count: usize) -> Result<Vec<Premise>, Error> {
        generate::premises(options, count)
    }

    /// Reads the adventure in a folder, with its notes. To change it there, use [`Folder::open`].
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        folder::load(folder.as_ref()).map(Self)
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.0.story.title
    }

    /// Makes one part anew and leaves the rest as it is. After an error, nothing has changed.
    pub fn reroll(&mut self, target: &Target, options: &RerollOptions) -> Result<Rerolled, Error> {
        generate::reroll(&mut self.0, target, options)
    }

    /// Makes one change by hand, and has the rest of the book follow. After an error, nothing has changed.
    ///
    /// ```
    /// # use delvewright::{Adventure, Edit, Options, Scope};
    /// # let mut options = Options::new("owlbear");
    /// # (options.scope, options.levels) = (Scope::Dungeon, Some(1));
    /// # let mut adventure = Adventure::generate(&options)?;
    /// let edited = adventure.edit(&Edit::Creatures { target: "room:1.2".parse()?, creatures: "4 ghouls".into() })?;
    /// assert!(edited.changes[0].ends_with("now has 4 ghouls."));
    /// # Ok::<(), delvewright::Error>(())
    /// ```
    pub fn edit(&mut self, edit: &Edit) -> Result<Edited, Error> {
        generate::edit::edit(&mut self.0, edit)
    }

    /// A part's title and prose, as [`Edit::Words`] takes them.
    pub fn passages(&self, target: &Target) -> Result<Vec<Passage>, Error> {
        generate::edit::passages(&self.0, target)
    }

    /// Protects a part from rerolls. Returns false if it was locked already.
    pub fn lock(&mut self, target: &Target) -> Result<bool, Error> {
        self.0.set_lock(target, true)
    }

    /// Returns false if it was not locked.
    pub fn unlock(&mut self, target: &Target) -> Result<bool, Error> {
        self.0.set_lock(target, false)
    }

    /// Changes a person's or place's name everywhere but in ids and notes. `old` is the name, in any letter case and
    /// with or without its epithet, or a target such as `room:3.14` or `site:ID/2`. Returns the old name as the book spelt it.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<String, Error> {
        generate::rename(&mut self.0, old, new)
    }

    /// The invariants that it breaks: none, unless it has been edited. After an [`Edit`], only those that make it unplayable.
    pub fn check(&self) -> Vec<Failure> {
        check::check(&self.0)
    }

    /// The matters of taste that [`Adventure::check`] lets pass, since the DM has had a hand in it.
    pub fn waived(&self) -> Vec<Failure> {
        check::waived(&self.0)
    }

    /// Simulates every fight a few hundred times. The same adventure always gives the same figures.
    pub fn playtest(&self) -> Playtest {
        playtest::playtest(&self.0)
    }

    /// The files of its folder, in memory.
    pub fn render(&self, output: &Output) -> Result<Vec<File>, Error> {
        export::render(&self.0, output)
    }

    /// One chapter as a PDF, in memory, with the page numbers that it has in the whole book.
    /// A chapter that a one-shot lacks comes from the whole book.
    /// `part` is a name such as `level:3`; the error for an unknown one lists them all. For miniatures there are
    /// also `tokens` and `inch:level:3`, and the same for a `room:3.14` or a `site:ID`.
    pub fn render_part(&self, part: &str, output: &Output) -> Result<File, Error> {
        export::render_part(&self.0, part, output)
    }

    /// Its files for another program, in memory. Maps look as `output` says.
    pub fn export(&self, to: Export, output: &Output) -> Result<Vec<File>, Error> {
        export::export(&self.0, to, output)
    }
}

/// An adventure's folder. Once it has been opened or saved, other writers wait until it is dropped.
pub struct Folder(folder::Folder);

impl Folder {
    /// A folder for a new adventure. One that holds files is refused, unless `force` is set.
    pub fn create(path: impl AsRef<Path>, force: bool) -> Result<Self, Error> {
        folder::Folder::create(path.as_ref(), force).map(Self)
    }

    /// An existing folder, and the adventure in it.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Adventure), Error> {
        folder::Folder::open(path.as_ref()).map(|(folder, adventure)| (Self(folder), Adventure(adventure)))
    }

    /// An existing folder, for [`Folder::undo`]. Its `adventure.json` may be damaged or missing.
    pub fn open_to_undo(path: impl AsRef<Path>) -> Result<Self, Error> {
        folder::Folder::open_to_undo(path.as_ref()).map(Self)
    }

    /// How it was last saved.
    pub fn output(&self) -> Output {
        self.0.output()
    }

    /// Writes the files that have changed, all or none, with the folder's notes in them.
    pub fn save(&mut self, adventure: &Adventure, output: &Output) -> Result<Saved, Error> {
        self.0.save(&adventure.0, output)
    }

    /// Writes what [`Adventure::render_part`] makes into `parts/`. A save that outdates it removes it.
    pub fn save_part(&mut self, adventure: &Adventure, part: &str, output: &Output) -> Result<Saved, Error> {
        self.0.save_part(&adventure.0, part, output)
    }

    /// Goes back to the state before the last save that changed the adventure or a note. The last 50 can be undone.
    pub fn undo(&mut self) -> Result<Undone, Error> {
        self.0.undo().map(|(adventure, change, saved)| Undone { adventure: Adventure(adventure), change, saved })
    }

    /// Makes again the change that was last undone. A new change ends that.
    pub fn redo(&mut self) -> Result<Undone, Error> {
        self.0.redo().map(|(adventure, change, saved)| Undone { adventure: Adventure(adventure), change, saved })
    }

    /// Saves `adventure` with this Markdown as a part's note, in one step of undo. No text deletes the note.
    pub fn write_note(&mut self, adventure: &Adventure, target: &Target, text: &str) -> Result<Saved, Error> {
        self.0.write_note(&adventure.0, target, text)
    }
}

/// What [`Folder::undo`] or [`Folder::redo`] did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Undone {
    /// The adventure as it is again.
    pub adventure: Adventure,
    /// What was undone or redone, such as "the reroll of level:3".
    pub change: String,
    /// The files that it took.
    pub saved: Saved,
}

impl File {
    /// Writes it to `path`, as [`write_files`] would. If that keeps a copy of a file, it says so on standard error.
    pub fn write_to(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let saved = folder::outlet::write_one(path.as_ref(), self)?;
        saved.asides().iter().for_each(|aside| _ = writeln!(std::io::stderr(), "{aside}"));
        Ok(())
    }
}

impl Export {
    /// Exports the adventure or the batch in the folder `source`. No file of the user's is lost, and what an earlier
    /// export of it wrote and this one lacks is removed.
    pub fn run(self, source: impl AsRef<Path>, options: &ExportOptions) -> Result<Exported, Error> {
        self.run_with_progress(source, options, |_, _| {})
    }

    /// The same. For a tabletop, `progress` is told how many steps are done and how many there are, on any thread.
    pub fn run_with_progress(
        self,
        source: impl AsRef<Path>,
        options: &ExportOptions,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Exported, Error> {
        folder::export(source.as_ref(), self, options, &progress)
    }
}

/// Writes files, each given as its path within `folder` and its bytes, whole or not at all.
///
/// A file that was not written in this way, or has changed since, is kept as a copy. The record of which are which is
/// in the folder's `.delvewright`. To write over an adventure with anything else, or among its notes, is refused.
pub fn write_files(
    folder: impl AsRef<Path>,
    files: impl IntoIterator<Item = (String, Vec<u8>)>,
) -> Result<Saved, Error> {
    let files = Vec::from_iter(files.into_iter().map(|(path, bytes)| File::new(path, bytes)));
    folder::outlet::Outlet::loose(folder.as_ref()).write(&files)
}

/// Memorable words for a seed, such as `grim-lantern-42`, chosen at random.
pub fn suggest_seed() -> Result<String, Error> {
    generate::suggest_seed(chance() as u32)
}

/// A name for a seed's folder that is safe on any system: its letters and figures, with dashes for the rest.
pub fn folder_name(seed: &str) -> String {
    const LONGEST: usize = 50;
    let words: Vec<&str> =
        seed.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(LONGEST).collect();
    match name.is_empty() {
        true => seed.chars().take(6).fold("seed".to_owned(), |name, c| format!("{name}-{:x}", u32::from(c))),
        false if filename::is_device(&name) => format!("seed-{name}"),
        false => name,
    }
}
