//! Writes that are whole or absent: files are made aside, and renamed into place only when all are ready.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use tempfile::TempDir;

use super::RECORDS;
use crate::error::Error;

pub struct Staging {
    folder: PathBuf,
    aside: Option<TempDir>,
    targets: Vec<PathBuf>,
    /// Folders that did not exist, outermost first. They go again if the save fails.
    made: Vec<PathBuf>,
}

impl Staging {
    pub fn begin(folder: &Path) -> Result<Self, Error> {
        let mut staging = Self { folder: folder.to_owned(), aside: None, targets: Vec::new(), made: Vec::new() };
        let records = folder.join(RECORDS);
        staging.make_folder(&records).map_err(|cause| Error::writing(folder, &cause))?;
        staging.aside =
            Some(TempDir::with_prefix_in("staging-", records).map_err(|cause| Error::writing(folder, &cause))?);
        Ok(staging)
    }

    fn make_folder(&mut self, path: &Path) -> io::Result<()> {
        let missing: Vec<&Path> =
            path.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists()).collect();
        self.made.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(path)
    }

    fn staged(&self, number: usize) -> PathBuf {
        self.aside.as_ref().map_or(self.folder.as_path(), TempDir::path).join(number.to_string())
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        let target = self.folder.join(path);
        let mut stage = || {
            let parent = target.parent().unwrap_or(Path::new("."));
            self.make_folder(parent)?;
            if target.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            // Finds out now, and not half way through the renames, whether the folder takes files.
            tempfile::tempfile_in(parent)?;
            fs::write(self.staged(self.targets.len()), bytes)
        };
        stage().map_err(|cause| Error::writing(&target, &cause))?;
        self.targets.push(target);
        Ok(())
    }

    pub fn commit(mut self) -> Result<(), Error> {
        for (number, target) in self.targets.iter().enumerate() {
            fs::rename(self.staged(number), target).map_err(|cause| Error::writing(target, &cause))?;
        }
        self.made.clear();
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.aside = None;
        for folder in self.made.iter().rev() {
            if folder.ends_with(RECORDS) {
                _ = fs::remove_file(folder.join("lock"));
            }
            _ = fs::remove_dir(folder);
        }
    }
}

/// Writes one file so that it is never seen half written.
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
