//! The only code that touches an adventure's files.

mod aside;
pub mod batch;
mod intake;
mod ledger;
pub mod notes;
mod packs;
mod read;
mod save;
mod saved;
pub mod shelf;
mod staging;
#[cfg(test)]
mod tests;
mod undo;
mod whole;

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub use saved::Saved;
pub use whole::write_whole;

use crate::error::{Error, ErrorKind};
use crate::export::{Format, Output};
use crate::model::{Adventure, Target};
use ledger::{Ledger, fingerprint};
use read::Stored;
use save::Save;
use staging::Staging;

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
    stored: Option<Stored>,
    /// Keeps other commands out while it is held.
    lock: Option<fs::File>,
    /// Whether PDFs that a change outdates are removed, instead of being made again.
    pub defers_pdfs: bool,
}

/// With its notes. It does not wait for another command, whose save is whole or not yet made.
pub fn load(path: &Path) -> Result<Adventure, Error> {
    finish_killed_save(path)?;
    with_notes(path, Stored::read(path)?.adventure)
}

fn finish_killed_save(path: &Path) -> Result<(), Error> {
    let lock = staging::is_unfinished(path).then(|| lock_file(path).ok()).flatten();
    lock.filter(|lock| lock.try_lock().is_ok()).map_or(Ok(()), |_held| staging::recover(path))
}

fn with_notes(path: &Path, mut adventure: Adventure) -> Result<Adventure, Error> {
    let (mut notes, _) = notes::read(path)?;
    notes::fasten(&mut notes, &adventure);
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

/// Differs whenever the adventure or one of its notes does.
pub fn version(path: &Path) -> Result<String, Error> {
    finish_killed_save(path)?;
    let mut bytes = read::bytes(path)?;
    bytes.extend(format!("{:?}", notes::read(path)?.0).bytes());
    Ok(fingerprint(&bytes))
}

/// What `undo` would undo, such as "the reroll of level:3".
pub fn last_change(path: &Path) -> Option<String> {
    undo::last_change(path).ok().map(|change| change.name)
}

impl Folder {
    /// For a new adventure. Nothing is made until it is saved.
    pub fn create(path: &Path, force: bool) -> Result<Self, Error> {
        let purpose = if force { Purpose::Replace } else { Purpose::Create };
        let folder = Self { path: path.to_owned(), purpose, stored: None, lock: None, defers_pdfs: false };
        match fs::read_dir(path) {
            Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => Err(Error::writing(path, &cause)),
            _ => folder.refuse_occupied().map(|()| folder),
        }
    }

    fn refuse_occupied(&self) -> Result<(), Error> {
        let entries = WalkDir::new(&self.path).min_depth(1).into_iter().filter_entry(|it| it.file_name() != RECORDS);
        if self.purpose != Purpose::Create || entries.flatten().all(|entry| entry.file_type().is_dir()) {
            return Ok(());
        }
        let hint =
            "choose another folder with --out, or add --force to replace the adventure in it (your own files are kept)";
        Err(Error::new(ErrorKind::Files, format!("{} already holds files", self.path.display()), hint))
    }

    pub fn open(path: &Path) -> Result<(Self, Adventure), Error> {
        // Without records there is no other command to wait for, and a refusal should leave none behind.
        let lock = path.join(RECORDS).join("lock").is_file().then(|| lock(path)).transpose()?;
        lock.iter().try_for_each(|_| staging::recover(path))?;
        let stored = Stored::read(path)?;
        let adventure = with_notes(path, stored.adventure.clone())?;
        let folder =
            Self { path: path.to_owned(), purpose: Purpose::Change, stored: Some(stored), lock, defers_pdfs: false };
        Ok((folder, adventure))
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
        let lock = lock(&self.path)?;
        staging::recover(&self.path)?;
        self.refuse_occupied()?;
        match &self.stored {
            Some(stored) if read::bytes(&self.path)? != stored.bytes => {
                let message = format!("another command has just changed {}", self.path.display());
                return Err(Error::new(ErrorKind::Conflict, message, "run this one again"));
            }
            Some(_) => {}
            None => self.stored = Stored::read(&self.path).ok(),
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
        let staging = self.begin()?;
        let change = undo::last_change(&self.path)?;
        let Stored { bytes, adventure } = Stored::parse(&self.path, undo::last_state(&self.path)?)?;
        let output = change.replaced.clone().unwrap_or_else(|| self.output());
        let save = Save::new(self, staging, change.replaced.is_some());
        let (saved, stored) = save.run(adventure, &output, Some((&change, bytes)))?;
        let adventure = with_notes(&self.path, stored.adventure.clone())?;
        self.stored = Some(stored);
        Ok((adventure, change.name, saved))
    }

    /// Stores what the DM has typed for a part, in the file that its note has or in a new one.
    pub fn write_note(&mut self, adventure: &Adventure, target: &Target, text: &str) -> Result<Saved, Error> {
        let (part, staging) = (adventure.handle(target)?, self.begin()?);
        let old = adventure.notes.iter().find(|note| note.on.as_ref() == Some(&part));
        let name = adventure.target(&part).unwrap_or_else(|| target.clone()).note_name();
        let path = old.map_or_else(|| format!("notes/{name}.md"), |note| note.path.clone());
        if text.len() > notes::LONGEST_NOTE {
            return Err(notes::too_long(&path));
        }
        let mut save = Save::new(self, staging, false);
        save.note = Some((path, text.to_owned()));
        save.run(adventure.clone(), &self.output(), None).map(|(saved, _)| saved)
    }
}

/// `module.edited.md`, or `module.edited-2.md` if that is taken.
fn name_for_copy(path: &Path) -> PathBuf {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let endings =
        (1..).map(|count| if count == 1 { format!("edited.{ending}") } else { format!("edited-{count}.{ending}") });
    endings.map(|ending| path.with_extension(ending)).find(|name| !name.exists()).unwrap_or_default()
}

/// Only read, where it exists, so that a folder that cannot be written can still be opened.
fn lock_file(folder: &Path) -> std::io::Result<fs::File> {
    let path = folder.join(RECORDS).join("lock");
    fs::File::open(&path).or_else(|_| fs::File::options().create(true).append(true).open(&path))
}

/// Waits for any other command on the folder to end.
fn lock(folder: &Path) -> Result<fs::File, Error> {
    lock_file(folder).and_then(|file| file.lock().map(|()| file)).map_err(|cause| Error::writing(folder, &cause))
}
