//! Files as one zip.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::error::Error;

pub struct Archive(ZipWriter<Cursor<Vec<u8>>>);

impl Archive {
    pub fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Self, Error> {
        let empty = Self(ZipWriter::new(Cursor::new(Vec::new())));
        files.into_iter().try_fold(empty, |archive, (path, bytes)| archive.with(path, bytes))
    }

    pub fn with(mut self, path: &str, bytes: &[u8]) -> Result<Self, Error> {
        let options = match [".png", ".jpg", ".pdf", ".zip"].iter().any(|packed| path.ends_with(packed)) {
            true => SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
            false => SimpleFileOptions::default().compression_level(Some(1)),
        };
        self.0.start_file(path, options).map_err(failed)?;
        self.0.write_all(bytes).map_err(failed)?;
        Ok(self)
    }

    pub fn into_bytes(self) -> Result<Vec<u8>, Error> {
        self.0.finish().map(Cursor::into_inner).map_err(failed)
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::generation(format!("cannot make a zip: {cause}"))
}
