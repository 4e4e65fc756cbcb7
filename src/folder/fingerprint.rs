//! Tells whether a file is as it was written.

use std::io::{self, BufReader};
use std::path::Path;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::storage::{Kind, Storage, Store};

/// It only has to notice an edit, so it is a fast hash.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

/// Of a file, which is read a little at a time.
pub fn fingerprint_of(path: &Path) -> io::Result<String> {
    match Store::about(path)?.kind {
        Kind::Folder => return Err(io::ErrorKind::IsADirectory.into()),
        Kind::Link | Kind::Other => return Err(io::Error::other("it is not an ordinary file")),
        Kind::File => {}
    }
    let mut hasher = Xxh3Default::new();
    io::copy(&mut BufReader::with_capacity(1 << 16, Store::open(path)?), &mut hasher)?;
    Ok(format!("{:032x}", hasher.digest128()))
}
