//! The state of play. It lies apart from the adventure, so that a move in the game is no change to undo.

use std::path::Path;

use super::storage::{Storage, Store};
use super::{RECORDS, write_whole};
use crate::error::Error;
use crate::export::File;
use crate::model::play::Play;

fn path() -> String {
    format!("{RECORDS}/play.json")
}

/// A game that has no record, or one that cannot be read, has not begun: nothing is revealed.
pub fn read(folder: &Path) -> Play {
    let file = Some(folder.join(path())).filter(|file| !Store::is_symlink(file));
    file.and_then(|file| serde_json::from_slice(&Store::read(&file).ok()?).ok()).unwrap_or_default()
}

pub fn file(play: &Play) -> File {
    File::new(path(), serde_json::to_vec_pretty(play).unwrap_or_default())
}

pub fn write(folder: &Path, play: &Play) -> Result<(), Error> {
    let File { path, bytes, .. } = file(play);
    write_whole(&folder.join(path), &bytes)
}
