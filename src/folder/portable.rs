//! File operations that must hold under the rules of Windows and macOS as well as Linux.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::storage::{Lock, Storage, Store};
use crate::error::Error;

/// What a file browser leaves in any folder that it shows.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

pub fn is_litter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| LITTER.iter().any(|litter| name.eq_ignore_ascii_case(litter)))
}

/// Waits for whoever holds it.
pub fn lock(path: &Path) -> Result<Lock, Error> {
    Store::lock(path).map_err(|cause| Error::writing(path, &cause))
}

/// Windows will not replace or remove a file that is read-only, or that a PDF reader has open.
#[cfg(windows)]
pub fn refuse_held(file: &Path) -> Result<(), Error> {
    match Store::open_to_replace(file) {
        Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => Err(Error::new(
            crate::error::ErrorKind::Files,
            format!("cannot write {}: {cause}", file.display()),
            "close it in the program that has it open, and see that it is not read-only",
        )),
        _ => Ok(()),
    }
}

#[cfg(not(windows))]
pub fn refuse_held(_: &Path) -> Result<(), Error> {
    Ok(())
}

/// A folder may have come from anyone, so a path in its records is not trusted to stay inside it.
pub fn is_inward(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// The file at a recorded path, unless the way to it leads out of the folder or through a link.
pub fn within(folder: &Path, path: &str) -> Option<PathBuf> {
    let is_link = |it: &Path| it != Path::new("") && Store::is_symlink(&folder.join(it));
    (is_inward(path) && !Path::new(path).ancestors().any(is_link)).then(|| folder.join(path))
}

/// With links, `..` and the system's other spellings of a name resolved, though its last parts need not exist.
pub fn resolved(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            Component::Normal(name) => real = fs::canonicalize(real.join(name)).unwrap_or_else(|_| real.join(name)),
            _ => real.push(part),
        }
    }
    real
}
