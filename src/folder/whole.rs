//! Writes one file so that it is never seen half written.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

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
