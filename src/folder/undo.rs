//! The states of a folder that undo and redo lead to: a zip for each, holding its `adventure.json` and what the change did.

use std::io::{Cursor, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::RECORDS;
use super::notes::NoteMove;
use super::read::LARGEST_FILE;
use super::staging::Staging;
use super::storage::{Storage, Store};
use crate::error::{Error, ErrorKind};
use crate::export::archive::Archive;
use crate::export::{ADVENTURE_FILE, Output};
use crate::model::Adventure;

const MOST_STEPS: usize = 50;
const CHANGE_FILE: &str = "change.json";

#[derive(Serialize, Deserialize)]
pub struct UndoStep {
    /// Such as "the reroll of level:3".
    pub name: String,
    /// The fingerprint of the `adventure.json` that it wrote.
    pub wrote: String,
    pub moved: Vec<NoteMove>,
    /// How the folder was printed before, if the change replaced its whole adventure.
    pub replaced: Option<Output>,
    /// The same, if the change gave the same adventure another style or paper.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub restyled: Option<Output>,
    /// The files that the folder had which are made only when asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extras: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Rewritten>,
}

/// A note that a change wrote or deleted.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rewritten {
    pub path: String,
    /// The file as it was, if there was one.
    pub was: Option<Vec<u8>>,
    /// The fingerprint of the file that the change left, if it left one.
    pub wrote: Option<String>,
}

/// A step taken from one is put on the other.
#[derive(Clone, Copy, PartialEq)]
pub enum UndoStack {
    Undo,
    Redo,
}

impl UndoStack {
    fn name(self) -> &'static str {
        if self == Self::Undo { "undo" } else { "redo" }
    }

    pub fn other(self) -> Self {
        if self == Self::Undo { Self::Redo } else { Self::Undo }
    }
}

pub fn name_change(old: &Adventure, new: &Adventure) -> String {
    if let Some(edit) = new.edits.log.get(old.edits.log.len()) {
        return format!("the edit of {}", edit.of);
    }
    let lock = |of: &Adventure, not_in: &Adventure| of.locked.difference(&not_in.locked).find_map(|it| of.target(it));
    match (new.rerolls.get(old.rerolls.len()), lock(new, old), lock(old, new)) {
        (Some(reroll), ..) => format!("the reroll of {}", reroll.target),
        (_, Some(target), _) => format!("the locking of {target}"),
        (.., Some(target)) => format!("the unlocking of {target}"),
        _ if old == new => "the change of style".to_owned(),
        _ => "the renaming".to_owned(),
    }
}

fn path(stack: UndoStack, number: u32) -> String {
    format!("{RECORDS}/{}/{number}.zip", stack.name())
}

/// The oldest first.
fn numbers(folder: &Path, stack: UndoStack) -> Vec<u32> {
    let names = Store::names(&folder.join(RECORDS).join(stack.name()));
    let mut numbers: Vec<u32> = names.iter().filter_map(|name| name.strip_suffix(".zip")?.parse().ok()).collect();
    numbers.sort();
    numbers
}

pub fn has_any(folder: &Path) -> bool {
    !numbers(folder, UndoStack::Undo).is_empty()
}

/// The slow part of a record: the `adventure.json` that a change replaces.
pub fn pack(before: &[u8]) -> Result<Archive, Error> {
    Archive::of([(ADVENTURE_FILE, before)])
}

pub fn push(
    folder: &Path,
    stack: UndoStack,
    staging: &mut Staging,
    packed: Archive,
    change: &UndoStep,
) -> Result<(), Error> {
    let (numbers, change) = (numbers(folder, stack), serde_json::to_vec(change).unwrap_or_default());
    let zip = packed.with(CHANGE_FILE, &change)?.into_bytes()?;
    staging.put(&path(stack, numbers.last().map_or(1, |last| last.saturating_add(1))), &zip, None)?;
    numbers.iter().rev().skip(MOST_STEPS - 1).for_each(|&old| staging.remove(&path(stack, old), None));
    Ok(())
}

pub fn pop(folder: &Path, stack: UndoStack, staging: &mut Staging) {
    numbers(folder, stack).last().into_iter().for_each(|&last| staging.remove(&path(stack, last), None));
}

/// What was undone does not follow from a new change.
pub fn forget_undone(folder: &Path, staging: &mut Staging) {
    numbers(folder, UndoStack::Redo)
        .into_iter()
        .for_each(|number| staging.remove(&path(UndoStack::Redo, number), None));
}

fn read_last(folder: &Path, stack: UndoStack, name: &str) -> Result<Vec<u8>, Error> {
    let hint = match stack {
        UndoStack::Undo => "the last 50 changes can be undone",
        UndoStack::Redo => "what has been undone can be redone, until the next change",
    };
    let nothing = || Error::new(ErrorKind::Conflict, format!("there is nothing to {}", stack.name()), hint);
    let file = folder.join(path(stack, *numbers(folder, stack).last().ok_or_else(nothing)?));
    let mut bytes = Vec::new();
    let mut unzip = || {
        let mut zip = zip::ZipArchive::new(Cursor::new(Store::read(&file)?))?;
        zip.by_name(name)?.take(LARGEST_FILE).read_to_end(&mut bytes)
    };
    unzip().map_err(|cause| damaged(&file, stack, cause))?;
    Ok(bytes)
}

fn damaged(file: &Path, stack: UndoStack, cause: impl std::fmt::Display) -> Error {
    let hint = format!("delete the newest file in .delvewright/{0} to {0} to the state before it", stack.name());
    Error::new(ErrorKind::Format, format!("{} has a damaged record: {cause}", file.display()), hint)
}

pub fn last_change(folder: &Path, stack: UndoStack) -> Result<UndoStep, Error> {
    serde_json::from_slice(&read_last(folder, stack, CHANGE_FILE)?).map_err(|cause| damaged(folder, stack, cause))
}

pub fn last_state(folder: &Path, stack: UndoStack) -> Result<Vec<u8>, Error> {
    read_last(folder, stack, ADVENTURE_FILE)
}
