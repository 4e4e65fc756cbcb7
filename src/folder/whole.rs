//! Writes one file so that it is never seen half written, even after a power cut.

use std::path::Path;

use super::storage::{Storage, Store};
use crate::error::Error;

/// It replaces whatever is there, so a file that a user can see goes through `rule` first.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let made = path.parent().map_or(Ok(()), Store::create_dir_all);
    made.and_then(|()| Store::write_whole(path, bytes)).map_err(|cause| Error::writing(path, &cause))
}
