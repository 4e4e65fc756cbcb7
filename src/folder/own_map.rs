//! Reads the file of a map that was made in another program.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::Error;
use crate::generate::OwnMap;

impl OwnMap {
    /// Reads a map's file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let read = File::open(path).and_then(|file| file.take(Self::LARGEST as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|cause| Error::reading(path, &cause))?;
        Self::from_bytes(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy(), &bytes)
    }
}
