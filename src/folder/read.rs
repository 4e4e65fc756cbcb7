//! Reads `adventure.json`.

use std::path::Path;

use serde::Deserialize;

use super::migrate::migrated;
use super::storage::{Kind, Storage, Store};
use crate::check::soundness;
use crate::error::{Error, ErrorKind};
use crate::export::ADVENTURE_FILE;
use crate::model::{Adventure, FORMAT};

/// About four times the largest adventure that can be made.
pub const LARGEST_FILE: u64 = 128 << 20;

#[derive(Deserialize)]
struct Header {
    format: u64,
}

/// An adventure as its file has it, without its notes.
pub struct StoredAdventure {
    pub bytes: Vec<u8>,
    pub adventure: Adventure,
}

fn damaged(folder: &Path, why: impl std::fmt::Display) -> Error {
    let hint = "restore it from a copy, or make it again with `delvewright new` and its seed";
    Error::new(ErrorKind::Format, format!("{} is damaged: {why}", folder.join(ADVENTURE_FILE).display()), hint)
}

pub fn bytes(folder: &Path) -> Result<Vec<u8>, Error> {
    let path = folder.join(ADVENTURE_FILE);
    let unreadable = |cause: std::io::Error| {
        let hint = "name a folder that `delvewright new` made";
        Error::new(ErrorKind::Files, format!("cannot read {}: {cause}", path.display()), hint)
    };
    match Store::about(&path).map_err(unreadable)? {
        about if about.kind != Kind::File => Err(damaged(folder, "it is not an ordinary file")),
        about if about.length > LARGEST_FILE => {
            Err(damaged(folder, format!("it is larger than {} MB", LARGEST_FILE >> 20)))
        }
        _ => Store::read(&path).map_err(unreadable),
    }
}

/// An editor may have added a byte-order mark.
pub fn json(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

impl StoredAdventure {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        Self::parse(folder, bytes(folder)?)
    }

    pub fn parse(folder: &Path, bytes: Vec<u8>) -> Result<Self, Error> {
        let json = json(&bytes);
        let read = serde_json::from_slice::<Adventure>(json);
        let format: u64 = match &read {
            Ok(adventure) => adventure.format.into(),
            Err(_) => serde_json::from_slice::<Header>(json).map_err(|cause| damaged(folder, cause))?.format,
        };
        if format > FORMAT.into() {
            let path = folder.join(ADVENTURE_FILE);
            let message =
                format!("{} is in format {format}, which is newer than this version's format {FORMAT}", path.display());
            return Err(Error::new(ErrorKind::Format, message, "upgrade Delvewright to open it"));
        }
        if format == 0 {
            return Err(damaged(folder, "there is no format 0"));
        }
        let adventure = migrated(read.map_err(|cause| damaged(folder, cause))?);
        soundness(&adventure).map_err(|why| damaged(folder, why))?;
        Ok(Self { bytes, adventure })
    }
}
