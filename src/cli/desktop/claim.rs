//! Lets a second double click find the studio of the first. Locks end with their process, so none is ever stale.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

/// Hidden, so that it is not on the shelf.
const RECORDS: &str = ".studio";

fn record(folder: &Path, name: &str) -> io::Result<File> {
    fs::create_dir_all(folder.join(RECORDS))?;
    File::options().read(true).write(true).create(true).truncate(false).open(folder.join(RECORDS).join(name))
}

/// Held while a studio starts, so that the next one reads the port that it took.
pub struct Turn {
    file: File,
    /// It is taken again if it is free, since a browser keeps her drafts and bookmarks by the address.
    pub last_port: Option<u16>,
}

impl Turn {
    pub fn wait(folder: &Path) -> io::Result<Self> {
        let (mut file, mut bytes) = (record(folder, "port")?, Vec::new());
        file.lock()?;
        file.read_to_end(&mut bytes)?;
        Ok(Self { file, last_port: String::from_utf8_lossy(&bytes).trim().parse().ok() })
    }

    pub fn end(mut self, port: u16) -> io::Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()?;
        write!(self.file, "{port}")
    }
}

/// Held for as long as a studio runs. It is a file apart, since Windows lets no other program read a locked one.
pub struct Claim {
    _held: File,
}

impl Claim {
    /// Gives nothing if another studio has it.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        let file = record(folder, "running")?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { _held: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(cause),
        }
    }
}
