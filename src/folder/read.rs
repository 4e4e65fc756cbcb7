//! Reads `adventure.json`.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::check::soundness;
use crate::error::{Error, ErrorKind};
use crate::export::ADVENTURE_FILE;
use crate::model::{Adventure, FORMAT};

/// About four times the largest adventure that can be made.
const LARGEST_FILE: u64 = 128 << 20;

#[derive(Deserialize)]
struct Header {
    format: u64,
}

pub fn load(folder: &Path) -> Result<Adventure, Error> {
    let path = folder.join(ADVENTURE_FILE);
    let damaged = |why: String| {
        Error::new(
            ErrorKind::Format,
            format!("{} is damaged: {why}", path.display()),
            "restore it from a copy, or make it again with `delvewright new` and its seed",
        )
    };
    let unreadable = |cause: std::io::Error| {
        Error::new(
            ErrorKind::Files,
            format!("cannot read {}: {cause}", path.display()),
            "name a folder that `delvewright new` made",
        )
    };
    if fs::metadata(&path).map_err(unreadable)?.len() > LARGEST_FILE {
        return Err(damaged(format!("it is larger than {} MB", LARGEST_FILE >> 20)));
    }
    let bytes = fs::read(&path).map_err(unreadable)?;
    // An editor may have added a byte-order mark.
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let Header { format } = serde_json::from_slice(json).map_err(|cause| damaged(cause.to_string()))?;
    if format > FORMAT.into() {
        let message =
            format!("{} is in format {format}, which is newer than this version's format {FORMAT}", path.display());
        return Err(Error::new(ErrorKind::Format, message, "upgrade Delvewright to open it"));
    }
    if format == 0 {
        return Err(damaged("there is no format 0".to_owned()));
    }
    let adventure = serde_json::from_slice(json).map_err(|cause| damaged(cause.to_string()))?;
    soundness(&adventure).map_err(damaged)?;
    Ok(adventure)
}
