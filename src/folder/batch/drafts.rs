//! Where a job's files lie until they are whole. They can be made again, so nothing here waits for the disk.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::error::Error;
use crate::folder::{RECORDS, portable};

const PREFIX: &str = "drafts-";

pub struct Drafts {
    /// Shows that the job is alive. It is dropped first, since Windows will not remove a folder with an open file.
    _held: fs::File,
    folder: TempDir,
}

impl Drafts {
    /// The batch's lock must be held, or another job might take them for a dead one's.
    pub fn within(batch: &Path) -> Result<Self, Error> {
        let folder = TempDir::with_prefix_in(PREFIX, batch.join(RECORDS));
        let folder = folder.map_err(|cause| Error::writing(batch, &cause))?;
        Ok(Self { _held: portable::lock(&folder.path().join("lock"))?, folder })
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let draft = self.folder.path().join(path.file_name().unwrap_or_default());
        let written = fs::write(&draft, bytes).and_then(|()| portable::rename(&draft, path));
        written.map_err(|cause| Error::writing(path, &cause))
    }
}

fn all(batch: &Path) -> impl Iterator<Item = fs::DirEntry> {
    let is_drafts = |entry: &fs::DirEntry| {
        entry.file_name().to_string_lossy().starts_with(PREFIX) && entry.file_type().is_ok_and(|it| it.is_dir())
    };
    fs::read_dir(batch.join(RECORDS)).into_iter().flatten().flatten().filter(is_drafts)
}

/// Whether a job is running. It needs no lock, and changes nothing.
pub fn are_in_use(batch: &Path) -> bool {
    all(batch).any(|entry| fs::File::open(entry.path().join("lock")).is_ok_and(|lock| lock.try_lock_shared().is_err()))
}

/// Removes the drafts of jobs that were killed. Returns whether no job is running. The batch's lock must be held.
pub fn sweep(batch: &Path) -> bool {
    let is_dead = |entry: &fs::DirEntry| {
        portable::lock_file(&entry.path().join("lock")).is_ok_and(|lock| lock.try_lock_shared().is_ok())
    };
    let (dead, live): (Vec<_>, Vec<_>) = all(batch).partition(is_dead);
    dead.iter().for_each(|entry| _ = portable::remove_all(&entry.path()));
    live.is_empty()
}
