//! Files as one zip.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::error::Error;

pub fn zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Vec<u8>, Error> {
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            let options = match path.ends_with(".png") || path.ends_with(".pdf") {
                true => SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
                false => SimpleFileOptions::default().compression_level(Some(1)),
            };
            zip.start_file(path, options)?;
            zip.write_all(bytes)?;
        }
        zip.finish().map(Cursor::into_inner)
    };
    write().map_err(|cause| Error::generation(format!("cannot make a zip: {cause}")))
}
