//! Writes one file so that it is never seen half written.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use tempfile::TempDir;

use crate::error::Error;

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_whole_with(path, |file| file.write_all(bytes))
}

pub fn write_whole_with(path: &Path, fill: impl FnOnce(&mut AtomicWriteFile) -> io::Result<()>) -> Result<(), Error> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(path)?;
        fill(&mut file)?;
        file.commit()
    };
    write().map_err(|cause| Error::writing(path, &cause))
}

/// For files that can be made again, which need not wait until the disk has them. A power cut can leave one short.
pub struct Drafts(TempDir);

impl Drafts {
    /// The `folder` must be on the files' own disk.
    pub fn within(folder: &Path) -> Result<Self, Error> {
        TempDir::with_prefix_in("drafts-", folder).map(Self).map_err(|cause| Error::writing(folder, &cause))
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let draft = self.0.path().join(path.file_name().unwrap_or_default());
        fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path)).map_err(|cause| Error::writing(path, &cause))
    }
}
