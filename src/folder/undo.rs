//! The earlier states of a folder: a zip for each, holding its `adventure.json` and what the change did.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::RECORDS;
use super::notes::Move;
use super::read::LARGEST_FILE;
use super::staging::Staging;
use crate::error::{Error, ErrorKind};
use crate::export::archive::Archive;
use crate::export::{ADVENTURE_FILE, Output};
use crate::model::Adventure;

const MOST_STEPS: usize = 50;
const CHANGE_FILE: &str = "change.json";

#[derive(Serialize, Deserialize)]
pub struct Change {
    /// Such as "the reroll of level:3".
    pub name: String,
    /// The fingerprint of the `adventure.json` that it wrote.
    pub wrote: String,
    pub moved: Vec<Move>,
    /// How the folder was printed before, if the change replaced its whole adventure.
    pub replaced: Option<Output>,
    /// The files that the folder had which are made only when asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extras: Vec<String>,
}

pub fn name_change(old: &Adventure, new: &Adventure) -> String {
    let lock = |of: &Adventure, not_in: &Adventure| of.locked.difference(&not_in.locked).find_map(|it| of.target(it));
    match (new.rerolls.get(old.rerolls.len()), lock(new, old), lock(old, new)) {
        (Some(reroll), ..) => format!("the reroll of {}", reroll.target),
        (_, Some(target), _) => format!("the locking of {target}"),
        (.., Some(target)) => format!("the unlocking of {target}"),
        _ => "the renaming".to_owned(),
    }
}

fn path(number: u32) -> String {
    format!("{RECORDS}/undo/{number}.zip")
}

/// The oldest first.
fn numbers(folder: &Path) -> Vec<u32> {
    let entries = fs::read_dir(folder.join(RECORDS).join("undo")).into_iter().flatten().flatten();
    let mut numbers: Vec<u32> =
        entries.filter_map(|entry| entry.file_name().to_str()?.strip_suffix(".zip")?.parse().ok()).collect();
    numbers.sort();
    numbers
}

pub fn has_any(folder: &Path) -> bool {
    !numbers(folder).is_empty()
}

/// The slow part of a record: the `adventure.json` that a change replaces.
pub fn pack(before: &[u8]) -> Result<Archive, Error> {
    Archive::of([(ADVENTURE_FILE, before)])
}

pub fn push(folder: &Path, staging: &mut Staging, packed: Archive, change: &Change) -> Result<(), Error> {
    let (numbers, change) = (numbers(folder), serde_json::to_vec(change).unwrap_or_default());
    let zip = packed.with(CHANGE_FILE, &change)?.into_bytes()?;
    staging.put(&path(numbers.last().map_or(1, |last| last.saturating_add(1))), &zip, None)?;
    numbers.iter().rev().skip(MOST_STEPS - 1).for_each(|&old| staging.remove(&path(old), None));
    Ok(())
}

pub fn pop(folder: &Path, staging: &mut Staging) {
    numbers(folder).last().into_iter().for_each(|&last| staging.remove(&path(last), None));
}

fn read_last(folder: &Path, name: &str) -> Result<Vec<u8>, Error> {
    let nothing = || Error::new(ErrorKind::Conflict, "there is nothing to undo", "the last 50 changes can be undone");
    let file = folder.join(path(*numbers(folder).last().ok_or_else(nothing)?));
    let mut bytes = Vec::new();
    let mut unzip = || {
        let mut zip = zip::ZipArchive::new(Cursor::new(fs::read(&file)?))?;
        zip.by_name(name)?.take(LARGEST_FILE).read_to_end(&mut bytes)
    };
    unzip().map_err(|cause| damaged(&file, cause))?;
    Ok(bytes)
}

fn damaged(file: &Path, cause: impl std::fmt::Display) -> Error {
    let hint = "delete the newest file in .delvewright/undo to undo to the state before it";
    Error::new(ErrorKind::Format, format!("{} has a damaged record: {cause}", file.display()), hint)
}

pub fn last_change(folder: &Path) -> Result<Change, Error> {
    serde_json::from_slice(&read_last(folder, CHANGE_FILE)?).map_err(|cause| damaged(folder, cause))
}

pub fn last_state(folder: &Path) -> Result<Vec<u8>, Error> {
    read_last(folder, ADVENTURE_FILE)
}
