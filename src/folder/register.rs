//! The fingerprints of the files that an export or a batch has written in a folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::storage::{Lock, Storage, Store};
use super::{RECORDS, portable};
use crate::error::Error;

/// By their paths within the folder.
pub type Prints = BTreeMap<String, String>;

fn home(folder: &Path) -> PathBuf {
    folder.join(RECORDS).join("written")
}

/// Keeps other writers of registers out. It is not the adventure's lock, which the caller may hold.
pub fn lock(folder: &Path) -> Result<Lock, Error> {
    Store::create_dir_all(&home(folder)).map_err(|cause| Error::writing(folder, &cause))?;
    portable::lock(&home(folder).join("lock"))
}

pub fn names(folder: &Path) -> Vec<String> {
    Store::names(&home(folder)).iter().filter_map(|name| Some(name.strip_suffix(".json")?.to_owned())).collect()
}

/// A missing or unreadable register is an empty one: then no file counts as ours, and none is lost.
pub fn read(folder: &Path, name: &str) -> Prints {
    serde_json::from_slice(&Store::read(&home(folder).join(format!("{name}.json"))).unwrap_or_default())
        .unwrap_or_default()
}

/// The lock must be held. It does not wait for the disk, since to lose a register is to lose no work.
pub fn write(folder: &Path, name: &str, prints: &Prints) -> Result<(), Error> {
    let (draft, file) = (home(folder).join("draft"), home(folder).join(format!("{name}.json")));
    _ = Store::remove_file(&draft);
    let written = Store::write(&draft, &serde_json::to_vec(prints).unwrap_or_default());
    written.and_then(|()| Store::rename(&draft, &file)).map_err(|cause| Error::writing(&file, &cause))
}

pub fn remove(folder: &Path, name: &str) {
    _ = Store::remove_file(&home(folder).join(format!("{name}.json")));
}
