//! Where a job's files lie until they are whole. They can be made again, so nothing here waits for the disk.

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::folder::storage::{Kind, Lock, Storage, Store};
use crate::folder::{RECORDS, portable};

const PREFIX: &str = "drafts-";

pub struct Drafts {
    /// Shows that the job is alive. It is dropped first, since Windows will not remove a folder with an open file.
    _held: Lock,
    folder: Passing,
}

/// A folder that is removed when this is dropped.
struct Passing(PathBuf);

impl Drop for Passing {
    fn drop(&mut self) {
        _ = Store::remove_dir_all(&self.0);
    }
}

impl Drafts {
    /// The batch's lock must be held, or another job might take them for a dead one's.
    pub fn within(batch: &Path) -> Result<Self, Error> {
        let path = batch.join(RECORDS).join(format!("{PREFIX}{:x}", crate::chance::chance()));
        Store::create_dir(&path).map_err(|cause| Error::writing(batch, &cause))?;
        let folder = Passing(path);
        Ok(Self { _held: portable::lock(&folder.0.join("lock"))?, folder })
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let draft = self.folder.0.join(path.file_name().unwrap_or_default());
        let written = Store::write(&draft, bytes).and_then(|()| Store::rename(&draft, path));
        written.map_err(|cause| Error::writing(path, &cause))
    }
}

fn all(batch: &Path) -> impl Iterator<Item = PathBuf> {
    let records = batch.join(RECORDS);
    let named = Store::names(&records).into_iter().filter(|name| name.starts_with(PREFIX));
    let is_folder = |path: &PathBuf| Store::about_itself(path).is_ok_and(|it| it.kind == Kind::Folder);
    named.map(move |name| records.join(name)).filter(is_folder)
}

fn is_in_use(drafts: &Path) -> bool {
    Store::is_locked(&drafts.join("lock")).unwrap_or(false)
}

/// Whether a job is running. It needs no lock, and changes nothing.
pub fn are_in_use(batch: &Path) -> bool {
    all(batch).any(|drafts| is_in_use(&drafts))
}

/// Removes the drafts of jobs that were killed. Returns whether no job is running. The batch's lock must be held.
pub fn sweep(batch: &Path) -> bool {
    let (live, dead): (Vec<_>, Vec<_>) = all(batch).partition(|drafts| is_in_use(drafts));
    dead.iter().for_each(|drafts| _ = Store::remove_dir_all(drafts));
    live.is_empty()
}
