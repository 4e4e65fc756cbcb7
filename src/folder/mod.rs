//! The only code that touches an adventure's files.

mod aside;
pub mod batch;
mod cut;
mod export;
mod fingerprint;
mod heed;
mod intake;
mod ledger;
mod migrate;
pub mod notes;
mod noting;
pub mod outlet;
mod own_map;
mod packs;
mod placing;
pub mod play;
mod portable;
mod read;
mod register;
mod rule;
mod save;
mod saved;
pub mod shelf;
mod staging;
mod storage;
#[cfg(test)]
mod tests;
mod undo;
mod whole;
pub mod zipped;

use std::path::{Path, PathBuf};

pub use export::{ExportOptions, Exported, export};
pub use fingerprint::fingerprint;
pub use saved::Saved;

use crate::error::{Error, ErrorKind};
use crate::export::{Format, Output};
use crate::model::{Adventure, FORMAT};
use intake::Intake;
use ledger::Ledger;
use placing::Placing;
use read::StoredAdventure;
use save::Save;
use staging::Staging;
use storage::{About, Kind, Lock, Storage, Store};
use undo::UndoStack;
use whole::write_whole;

/// Holds the tool's own records within an adventure's folder.
const RECORDS: &str = ".delvewright";

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Create,
    Replace,
    Change,
}

pub struct Folder {
    path: PathBuf,
    purpose: Purpose,
    stored: Option<StoredAdventure>,
    /// Keeps other commands out while it is held.
    lock: Option<Lock>,
    /// The formats whose files are removed when a change outdates them, instead of being made again.
    deferred: &'static [Format],
    /// For a new adventure: its options, as the studio's page writes them in an address.
    pub link: Option<String>,
}

/// With its notes. It does not wait for another command, whose save is whole or not yet made.
pub fn load(path: &Path) -> Result<Adventure, Error> {
    finish_killed_save(path)?;
    with_notes(path, read_stored(path)?.adventure)
}

fn read_stored(path: &Path) -> Result<StoredAdventure, Error> {
    StoredAdventure::read(path).map_err(|error| match can_recover(path) {
        true => {
            let hint = "`delvewright undo` on its folder brings back the state before its last change";
            Error::new(error.kind(), error.to_string(), hint)
        }
        false => error,
    })
}

/// Whether an `adventure.json` that cannot be read may give way to an earlier state. One of a newer format may not.
fn can_recover(path: &Path) -> bool {
    let format =
        || serde_json::from_slice::<serde_json::Value>(read::json(&read::bytes(path).ok()?)).ok()?["format"].as_u64();
    undo::has_any(path) && format().is_none_or(|format| format <= FORMAT.into())
}

fn finish_killed_save(path: &Path) -> Result<(), Error> {
    let lock = staging::is_unfinished(path).then(|| Store::try_lock(&lock_path(path))).flatten();
    lock.map_or(Ok(()), |_held| staging::recover(path))
}

fn with_notes(path: &Path, mut adventure: Adventure) -> Result<Adventure, Error> {
    let (mut notes, _) = notes::read(path)?;
    notes::fasten(&mut notes, &adventure);
    notes::find_pictures(path, &mut notes);
    adventure.notes = notes;
    Ok(adventure)
}

/// How a folder was last saved.
pub fn output(path: &Path) -> Output {
    let mut output = Ledger::read(path).output.unwrap_or_default();
    output.formats.retain(|format| Format::available().contains(format));
    output.fonts.retain(|font| font.is_file());
    output
}

/// The options that the studio made it with, as they stand in an address.
pub fn link(path: &Path) -> Option<String> {
    Ledger::read(path).link
}

/// Differs whenever the adventure or one of its notes does.
pub fn version(path: &Path) -> Result<String, Error> {
    finish_killed_save(path)?;
    let mut bytes = read::bytes(path)?;
    bytes.extend(format!("{:?}", notes::read(path)?.0).bytes());
    Ok(fingerprint(&bytes))
}

/// What `undo` would undo, such as "the reroll of level:3".
pub fn last_change(path: &Path) -> Option<String> {
    undo::last_change(path, UndoStack::Undo).ok().map(|change| change.name)
}

/// What `redo` would do again.
pub fn last_undone(path: &Path) -> Option<String> {
    undo::last_change(path, UndoStack::Redo).ok().map(|change| change.name)
}

impl Folder {
    /// For a new adventure. Nothing is made until it is saved.
    pub fn create(path: &Path, force: bool) -> Result<Self, Error> {
        let purpose = if force { Purpose::Replace } else { Purpose::Create };
        let folder = Self { path: path.to_owned(), purpose, stored: None, lock: None, deferred: &[], link: None };
        match Store::entries(path) {
            Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => Err(Error::writing(path, &cause)),
            _ => folder.refuse_occupied().map(|()| folder),
        }
    }

    fn refuse_occupied(&self) -> Result<(), Error> {
        let mut entries = Store::walk(&self.path, |name| name != RECORDS);
        let is_nothing = |(path, about): (PathBuf, About)| about.kind == Kind::Folder || portable::is_litter(&path);
        if self.purpose != Purpose::Create || entries.all(is_nothing) {
            return Ok(());
        }
        let hint =
            "choose another folder with --out, or add --force to replace the adventure in it (your own files are kept)";
        Err(Error::new(ErrorKind::Files, format!("{} already holds files", self.path.display()), hint))
    }

    pub fn open(path: &Path) -> Result<(Self, Adventure), Error> {
        let (folder, stored) = (Self::held(path)?, read_stored(path)?);
        let adventure = with_notes(path, stored.adventure.clone())?;
        Ok((Self { stored: Some(stored), ..folder }, adventure))
    }

    /// Its `adventure.json` may be damaged or missing, if there is an earlier state to go back to.
    pub fn open_to_undo(path: &Path) -> Result<Self, Error> {
        let folder = Self::held(path)?;
        match StoredAdventure::read(path) {
            Err(error) if !can_recover(path) => Err(error),
            stored => Ok(Self { stored: stored.ok(), ..folder }),
        }
    }

    fn held(path: &Path) -> Result<Self, Error> {
        // Without records there is no other command to wait for, and a refusal should leave none behind.
        let lock = Store::is_file(&lock_path(path)).then(|| portable::lock(&lock_path(path))).transpose()?;
        lock.iter().try_for_each(|_| staging::recover(path))?;
        Ok(Self { path: path.to_owned(), purpose: Purpose::Change, stored: None, lock, deferred: &[], link: None })
    }

    /// For the studio, which makes what is slow to make only when it is asked for.
    pub fn defer(&mut self) {
        self.deferred = Store::DEFERRED;
    }

    pub fn output(&self) -> Output {
        if self.purpose == Purpose::Change { output(&self.path) } else { Output::default() }
    }

    /// Takes the lock if it is not held yet, and sees that no other command came first.
    fn begin(&mut self) -> Result<Staging, Error> {
        let staging = Staging::prepare(&self.path)?;
        if self.lock.is_some() {
            return staging::recover(&self.path).map(|()| staging);
        }
        let lock = portable::lock(&lock_path(&self.path))?;
        staging::recover(&self.path)?;
        self.refuse_occupied()?;
        match &self.stored {
            Some(stored) if read::bytes(&self.path)? != stored.bytes => {
                let message = format!("another command has just changed {}", self.path.display());
                return Err(Error::new(ErrorKind::Conflict, message, "run this one again"));
            }
            Some(_) => {}
            None => self.stored = StoredAdventure::read(&self.path).ok(),
        }
        self.lock = Some(lock);
        Ok(staging)
    }

    pub fn save(&mut self, adventure: &Adventure, output: &Output) -> Result<Saved, Error> {
        let staging = self.begin()?;
        let replaces = self.purpose != Purpose::Change;
        let (saved, stored) = Save::new(self, staging, replaces).run(adventure.clone(), output, None)?;
        self.purpose = Purpose::Change;
        crate::threads::discard(self.stored.replace(stored));
        Ok(saved)
    }

    /// Returns the adventure as it is again, and the name of what was undone.
    pub fn undo(&mut self) -> Result<(Adventure, String, Saved), Error> {
        self.step(UndoStack::Undo)
    }

    pub fn redo(&mut self) -> Result<(Adventure, String, Saved), Error> {
        self.step(UndoStack::Redo)
    }

    fn step(&mut self, from: UndoStack) -> Result<(Adventure, String, Saved), Error> {
        let staging = self.begin()?;
        let change = undo::last_change(&self.path, from)?;
        let StoredAdventure { bytes, adventure } =
            StoredAdventure::parse(&self.path, undo::last_state(&self.path, from)?)?;
        let output = match (&change.replaced, &change.restyled) {
            (Some(earlier), _) => earlier.clone(),
            (None, Some(earlier)) => Output { paper: earlier.paper, ..self.output().with_look(earlier.look()) },
            (None, None) => self.output(),
        };
        let mut save = Save::new(self, staging, change.replaced.is_some());
        save.from = from;
        let (mut saved, stored) = save.run(adventure, &output, Some((&change, bytes)))?;
        let adventure = with_notes(&self.path, stored.adventure.clone())?;
        if self.stored.is_none() && !adventure.notes.is_empty() {
            let doubt =
                "the adventure could not be read, so see that each is on the right entry if it was written after";
            saved.warnings.push(format!("notes/: {doubt} {}", change.name));
        }
        self.stored = Some(stored);
        Ok((adventure, change.name, saved))
    }

    /// Prints one chapter into `parts/`, where it stays until the book changes.
    pub fn save_part(&mut self, adventure: &Adventure, part: &str, output: &Output) -> Result<Saved, Error> {
        let file = crate::export::render_part(adventure, part, output)?;
        let (mut staging, mut saved) = (self.begin()?, Saved::default());
        let mut ledger = Ledger::read(&self.path);
        let (old, intake) = (ledger.parts.clone(), Intake::new(staging.aside()?, ledger.parts.clone()));
        ledger.notes_in_parts.insert(file.path.clone(), notes::fingerprint(&adventure.notes));
        intake.take(file)?;
        let mut placing = Placing { folder: &self.path, staging: &mut staging, saved: &mut saved };
        placing.put(intake.into_files(), &old, &mut ledger.parts)?;
        staging.put(&Ledger::path(), &ledger.to_bytes()?, None)?;
        staging.commit().map(|()| saved)
    }
}

/// Whoever holds it has the folder to itself.
fn lock_path(folder: &Path) -> PathBuf {
    folder.join(RECORDS).join("lock")
}
