//! A folder of adventures and batches, as the studio sees it. Nothing outside it is read, not even through a link.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::storage::{About, Kind, Storage, Store};
use super::{batch, read};
use crate::content::english::counted;
use crate::error::{Error, ErrorKind};
use crate::export::{ADVENTURE_FILE, File};

/// The name of the shelf's own folder, which may itself be an adventure's.
const ITSELF: &str = "-";
/// Holds what has been taken off the shelf.
const BIN: &str = ".removed";
/// For a zip, which is made in memory.
pub(super) const LARGEST_ZIP: u64 = 1 << 30;

pub const WHEN_MISSING: &str = "go back to the start page";

pub struct Shelf(pub PathBuf);

#[derive(Serialize)]
pub struct ShelfEntry {
    pub name: String,
    pub title: String,
    pub about: String,
    /// What an adventure is about.
    pub summary: String,
    /// In seconds since 1970.
    pub changed: u64,
    pub link: Option<String>,
    pub is_batch: bool,
    pub batch: Option<batch::BatchState>,
}

#[derive(Deserialize)]
struct Cover {
    seed: String,
    settings: crate::model::Settings,
    story: Titled,
}

#[derive(Deserialize)]
struct Titled {
    title: String,
    background: crate::model::Text,
}

pub fn missing(name: &str) -> Error {
    Error::new(ErrorKind::Files, format!("there is no {name:?} here"), WHEN_MISSING)
}

impl Shelf {
    /// Of everything in it, whether or not that is an adventure or a batch.
    pub fn names(&self) -> impl Iterator<Item = String> {
        Store::names(&self.0).into_iter().chain([ITSELF.to_owned()])
    }

    /// The last changed first.
    pub fn list(&self) -> Vec<ShelfEntry> {
        let mut all = Vec::from_iter(self.names().filter_map(|name| listing(&self.folder(&name).ok()?, name)));
        all.sort_by(|a, b| (b.changed, &a.name).cmp(&(a.changed, &b.name)));
        all
    }

    pub fn folder(&self, name: &str) -> Result<PathBuf, Error> {
        let path = if name == ITSELF { self.0.clone() } else { self.within(&self.0, name)? };
        let has_link =
            ["notes", "maps", ADVENTURE_FILE, super::RECORDS].iter().any(|it| Store::is_symlink(&path.join(it)));
        Some(path).filter(|path| Store::is_dir(path) && !has_link).ok_or_else(|| missing(name))
    }

    fn within(&self, folder: &Path, name: &str) -> Result<PathBuf, Error> {
        let is_plain = !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':', '\0']);
        Some(folder.join(name)).filter(|path| is_plain && !Store::is_symlink(path)).ok_or_else(|| missing(name))
    }

    /// Claims a folder for something new: `name`, or `name-2` if that is taken.
    pub fn claim(&self, name: &str) -> Result<(String, PathBuf), Error> {
        Store::create_dir_all(&self.0).map_err(|cause| Error::writing(&self.0, &cause))?;
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|count| format!("{name}-{count}")));
        loop {
            let name = names.next().unwrap_or_default();
            match Store::create_dir(&self.0.join(&name)) {
                Ok(()) => return Ok((name.clone(), self.0.join(name))),
                Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(Error::writing(&self.0, &cause)),
            }
        }
    }

    /// The shelf of what has been removed from this one.
    pub fn bin(&self) -> Result<Self, Error> {
        Some(self.0.join(BIN)).filter(|path| !Store::is_symlink(path)).map(Self).ok_or_else(|| missing(BIN))
    }

    /// Moves an adventure or a batch to another shelf, and returns its name there.
    pub fn hand_over(&self, name: &str, to: &Self) -> Result<String, Error> {
        let path = self.folder(name)?;
        let listed = listing(&path, name.to_owned()).ok_or_else(|| missing(name))?;
        if name == ITSELF {
            return Err(Error::usage("the studio is serving this very folder", "serve the folder above it"));
        }
        if listed.batch.is_some_and(|batch| batch.is_running) {
            return Err(Error::new(ErrorKind::Conflict, "this batch is still being made", "wait for it"));
        }
        let (name, place) = to.claim(name)?;
        to.release(&place);
        Store::rename(&path, &place).map(|()| name).map_err(|cause| Error::writing(&place, &cause))
    }

    /// Deletes for good an adventure or a batch that has been removed.
    pub fn delete(&self, name: &str) -> Result<(), Error> {
        let path = self.bin()?.folder(name)?;
        listing(&path, name.to_owned()).filter(|_| name != ITSELF).ok_or_else(|| missing(name))?;
        Store::remove_dir_all(&path).map_err(|cause| Error::writing(&path, &cause))
    }

    /// Gives up a claim that came to nothing.
    pub fn release(&self, path: &Path) {
        _ = Store::remove_dir(path);
    }

    /// A file at the top of a batch's folder.
    pub fn batch_file(&self, name: &str, file: &str) -> Result<File, Error> {
        let folder = Some(self.folder(name)?).filter(|it| batch::is_batch(it)).ok_or_else(|| missing(name))?;
        let path =
            Some(self.within(&folder, file)?).filter(|path| Store::is_file(path)).ok_or_else(|| missing(file))?;
        Ok(File::new(file, Store::read(&path).map_err(|cause| Error::reading(&path, &cause))?))
    }

    /// The paths and sizes of the files under one of its folders, but for hidden ones.
    pub fn paths(&self, folder: &Path) -> Vec<(String, u64)> {
        paths_among(folder, |name| !name.starts_with('.'))
    }

    pub fn files(&self, folder: &Path) -> Result<Vec<File>, Error> {
        self.read(folder, self.paths(folder))
    }

    pub(super) fn read(&self, folder: &Path, paths: Vec<(String, u64)>) -> Result<Vec<File>, Error> {
        if paths.iter().map(|(_, size)| size).sum::<u64>() > LARGEST_ZIP {
            let hint = format!("take the files from {}, or one at a time", folder.display());
            return Err(Error::new(ErrorKind::Files, "the folder holds over 1 GB, which is too much for a zip", hint));
        }
        let read = |(path, _): (String, u64)| match Store::read(&folder.join(&path)) {
            Ok(bytes) => Ok(File::new(path, bytes)),
            Err(cause) => Err(Error::reading(&folder.join(path), &cause)),
        };
        paths.into_iter().map(read).collect()
    }
}

/// The paths and sizes of the files under a folder, by way of the names that are wanted.
pub(super) fn paths_among(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, u64)> {
    let file = |(path, about): (PathBuf, About)| {
        let parts = path.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?;
        (about.kind == Kind::File).then(|| (parts.join("/"), about.length))
    };
    Store::walk(folder, is_wanted).filter_map(file).collect()
}

fn listing(path: &Path, name: String) -> Option<ShelfEntry> {
    let (changed, link) = (Store::about(path).ok()?.changed, super::link(path));
    let about = "Open it to see why it cannot be read".to_owned();
    let bare = ShelfEntry {
        title: name.clone(),
        name,
        about,
        summary: String::new(),
        changed,
        link,
        is_batch: false,
        batch: None,
    };
    let made_for =
        |what: String, level: u32, seed: &str| format!("{what} for a party of level {level}, from the seed “{seed}”");
    if !Store::is_file(&path.join(ADVENTURE_FILE)) {
        let state = batch::is_batch(path).then(|| batch::state(path))?;
        let maps = counted(state.wanted, "battle map");
        let about = batch::options(path).map_or(maps.clone(), |it| made_for(maps, it.party_level, &it.seed));
        return Some(ShelfEntry { about, is_batch: true, batch: Some(state), ..bare });
    }
    Some(match read::bytes(path).ok().and_then(|bytes| serde_json::from_slice(read::json(&bytes)).ok()) {
        Some(Cover { seed, settings, story }) => {
            let about = made_for(counted(settings.levels as usize, "level"), settings.party_level, &seed);
            ShelfEntry { title: story.title, about, summary: story.background.words(), ..bare }
        }
        None => bare,
    })
}
