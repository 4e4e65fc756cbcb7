//! The only code that touches an adventure's files.

pub mod batch;
mod ledger;
mod packs;
mod read;
mod staging;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub use read::load;
pub use staging::write_whole;

use crate::error::{Error, ErrorKind};
use crate::export::{self, ADVENTURE_FILE, File, Format, Output};
use crate::model::Adventure;
use ledger::{Ledger, fingerprint};
use staging::Staging;

/// Holds the tool's own records within an adventure's folder.
const RECORDS: &str = ".delvewright";

/// What a save did, as paths within the folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Saved {
    /// Files that are new or changed. The rest were not touched.
    pub written: Vec<String>,
    /// The tool's own files that no longer belong.
    pub removed: Vec<String>,
    /// Copies of files that someone had edited, which would otherwise have been replaced.
    pub kept: Vec<String>,
    /// What the user should be told of any file that is not quite what was asked for, each starting with its path.
    pub notes: Vec<String>,
}

pub struct Folder {
    path: PathBuf,
    /// Whether what is there belongs to another adventure.
    replaces: bool,
    /// Keeps other commands out while it is held.
    lock: Option<fs::File>,
}

impl Folder {
    /// For a new adventure. Nothing is made until it is saved.
    pub fn create(path: &Path, force: bool) -> Result<Self, Error> {
        let folder = Self { path: path.to_owned(), replaces: true, lock: None };
        match fs::read_dir(path) {
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(folder),
            Err(cause) => Err(Error::writing(path, &cause)),
            Ok(entries) => match force || entries.flatten().all(|entry| entry.file_name() == RECORDS) {
                true => Ok(folder),
                false => Err(Error::new(
                    ErrorKind::Files,
                    format!("{} already holds files", path.display()),
                    "choose another folder with --out, or add --force to replace the adventure in it (your own files are kept)",
                )),
            },
        }
    }

    pub fn open(path: &Path) -> Result<(Self, Adventure), Error> {
        // Without records there is no other command to wait for, and a refusal should leave none behind.
        let lock = path.join(RECORDS).is_dir().then(|| lock(path)).transpose()?;
        Ok((Self { path: path.to_owned(), replaces: false, lock }, load(path)?))
    }

    pub fn output(&self) -> Output {
        let mut output = Ledger::read(&self.path).output.filter(|_| !self.replaces).unwrap_or_default();
        output.formats.retain(|format| Format::available().contains(format));
        output.fonts.retain(|font| font.is_file());
        output
    }

    pub fn save(&mut self, adventure: &Adventure, output: &Output) -> Result<Saved, Error> {
        let own = Ledger::read(&self.path).files;
        let is_there = |path: &&String| !self.replaces && self.path.join(path).is_file();
        let present: BTreeSet<Format> = own.keys().filter(is_there).filter_map(|path| Format::of_path(path)).collect();
        // A changed adventure would leave the formats not asked for out of date, so they are made as well.
        let is_changed = self.replaces || load(&self.path).ok().is_none_or(|stored| stored != *adventure);
        let mut wanted = output.clone();
        wanted.formats.extend(present.intersection(&Format::available()).filter(|_| is_changed));
        let files = export::render(adventure, &wanted, &present)?;

        let mut staging = Staging::begin(&self.path)?;
        if self.lock.is_none() {
            self.lock = Some(lock(&self.path)?);
        }
        let mut ledger =
            Ledger { output: Some(output.clone()), files: if is_changed { Default::default() } else { own.clone() } };
        let notes = files.iter().filter_map(|file| Some(format!("{}: {}", file.path, file.note.as_ref()?)));
        let mut saved = Saved { notes: notes.collect(), ..Saved::default() };
        // The adventure goes last: until it is in place, the folder is still the old one and `render` restores it.
        for File { path, bytes, .. } in files.iter().rev() {
            ledger.files.insert(path.clone(), fingerprint(bytes));
            let old = fs::read(self.path.join(path)).ok();
            if old.as_ref() == Some(bytes) || (path == ADVENTURE_FILE && !is_changed) {
                continue;
            }
            let was_read = path == ADVENTURE_FILE && !self.replaces;
            if let Some(edited) = old.filter(|old| !was_read && own.get(path) != Some(&fingerprint(old))) {
                let name = name_for_copy(&self.path.join(path));
                let copy =
                    Path::new(path).with_file_name(name.file_name().unwrap_or_default()).to_string_lossy().into_owned();
                staging.add(&copy, &edited)?;
                saved.kept.push(copy);
            }
            staging.add(path, bytes)?;
            saved.written.push(path.clone());
        }
        staging.add(&Ledger::path(), &ledger.to_bytes())?;
        staging.commit()?;
        for (path, print) in own.iter().filter(|(path, _)| !ledger.files.contains_key(*path)) {
            let file = self.path.join(path);
            if fs::read(&file).is_ok_and(|bytes| fingerprint(&bytes) == *print) && fs::remove_file(&file).is_ok() {
                saved.removed.push(path.clone());
            }
        }
        self.replaces = false;
        saved.written.sort();
        Ok(saved)
    }
}

/// `module.edited.md`, or `module.edited-2.md` if that is taken.
fn name_for_copy(path: &Path) -> PathBuf {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let endings =
        (1..).map(|count| if count == 1 { format!("edited.{ending}") } else { format!("edited-{count}.{ending}") });
    endings.map(|ending| path.with_extension(ending)).find(|name| !name.exists()).unwrap_or_default()
}

/// Waits for any other command on the folder to end.
fn lock(folder: &Path) -> Result<fs::File, Error> {
    let path = folder.join(RECORDS).join("lock");
    let file =
        fs::File::options().create(true).append(true).open(&path).map_err(|cause| Error::writing(folder, &cause))?;
    file.lock().map_err(|cause| Error::writing(folder, &cause))?;
    Ok(file)
}
