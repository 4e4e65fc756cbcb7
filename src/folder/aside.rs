//! Files that any thread may write for a save, before it is known whether they are wanted.

use std::io;
use std::path::{Path, PathBuf};

use super::fingerprint;
use super::storage::{Flush, Storage, Store};
use crate::error::Error;
use crate::export::ADVENTURE_FILE;

const LARGE_FILE: usize = 4 << 20;

pub struct Aside {
    /// The one that they are meant for.
    pub folder: PathBuf,
    pub within: PathBuf,
}

pub struct FileAside {
    file: PathBuf,
    flush: Option<Flush>,
}

impl Aside {
    pub fn write(&self, path: &str, bytes: &[u8], replaces: bool) -> Result<FileAside, Error> {
        // All else can be made again from the adventure. But a file system may flush a file when it replaces another,
        // and for a large one that is better begun now.
        self.draft(path, bytes, path == ADVENTURE_FILE || (replaces && bytes.len() > LARGE_FILE))
    }

    pub fn draft(&self, path: &str, bytes: &[u8], is_flushed: bool) -> Result<FileAside, Error> {
        let file = self.within.join(fingerprint(path.as_bytes()));
        let flush = match is_flushed {
            true => Store::write_and_flush(&file, bytes).map(Some),
            false => Store::write(&file, bytes).map(|()| None),
        };
        Ok(FileAside { flush: flush.map_err(|cause| Error::writing(&self.folder.join(path), &cause))?, file })
    }
}

impl FileAside {
    /// It waits for the disk first, if the file is being flushed.
    pub fn move_to(self, to: &Path) -> io::Result<()> {
        self.flush.map_or(Ok(()), |flush| flush())?;
        Store::rename(&self.file, to)
    }
}
