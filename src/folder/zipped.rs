//! A folder as a zip, with its notes, its game and its undo, so that it can move between a browser and a disk.

use std::collections::BTreeSet;
use std::io::{Cursor, Read};
use std::path::Path;

use super::read::StoredAdventure;
use super::shelf::{LARGEST_ZIP, Shelf, missing, paths_among};
use super::storage::{Storage, Store};
use super::{Folder, RECORDS, batch, portable};
use crate::error::{Error, ErrorKind};
use crate::export::{ADVENTURE_FILE, File, Format};
use crate::filename::{folded, is_device};

const MOST_FILES: usize = 20_000;
const HINT: &str = "choose a zip of an adventure's folder, or of a batch's";

/// Whether a file or folder of this name goes along. Half-made work and what a file browser leaves do not.
fn travels(name: &str) -> bool {
    name == RECORDS || !(name.starts_with('.') || name == "__MACOSX" || portable::is_litter(Path::new(name)))
}

fn is_passing(path: &str) -> bool {
    let record = path.strip_prefix(RECORDS).and_then(|rest| rest.strip_prefix('/'));
    record.is_some_and(|it| it.starts_with("staging/") || it.starts_with("drafts-"))
}

/// Whether it names a file within the folder on every system.
fn is_plain(path: &str) -> bool {
    let is_name = |name: &str| {
        let has_odd_letter = name.contains(|letter: char| letter.is_control() || letter == ':');
        !name.is_empty() && !name.ends_with(['.', ' ']) && !has_odd_letter && !is_device(name)
    };
    path.split('/').all(is_name)
}

fn refused(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Format, format!("that zip cannot be used: {why}"), HINT)
}

impl Shelf {
    /// The files of one of its folders, as a studio on a disk would hold them.
    pub fn pack(&self, name: &str) -> Result<Vec<File>, Error> {
        let path = self.folder(name)?;
        let _held = match Store::is_file(&path.join(ADVENTURE_FILE)) {
            true => Some(filled(&path)?),
            false if batch::is_batch(&path) => None,
            false => return Err(missing(name)),
        };
        // A lock is empty, and Windows will not read one that is held.
        let mut paths = paths_among(&path, travels);
        let is_lock = |path: &str| path.starts_with(RECORDS) && path.ends_with("/lock");
        paths.retain(|(path, _)| !is_passing(path) && !is_lock(path));
        self.read(&path, paths)
    }

    /// Makes a folder of a zip, named `name` if that is free, and returns its name. After an error there is none.
    pub fn unpack(&self, name: &str, zip: &[u8]) -> Result<String, Error> {
        let (name, path) = self.claim(name)?;
        extract(zip, &path).map(|()| name).inspect_err(|_| _ = Store::remove_dir_all(&path))
    }
}

/// Holds an adventure's folder, and writes the maps and books that its storage does without. The web page keeps nothing
/// that a download writes.
fn filled(path: &Path) -> Result<Folder, Error> {
    const PDFS: &[Format] = &[Format::Pdf];
    let mut folder = Folder::held(path)?;
    // One that cannot be read or printed is still hers to take.
    if let Some(stored) = (Store::DEFERRED != PDFS).then(|| StoredAdventure::read(path).ok()).flatten() {
        let (adventure, output) = (stored.adventure.clone(), folder.output());
        (folder.stored, folder.deferred) = (Some(stored), PDFS);
        _ = folder.save(&adventure, &output);
    }
    Ok(folder)
}

fn extract(zip: &[u8], folder: &Path) -> Result<(), Error> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).map_err(|_| refused("it is damaged, or is not a zip"))?;
    if zip.len() > MOST_FILES {
        return Err(refused("it holds more than 20,000 files"));
    }
    let mut paths = Vec::new();
    for place in 0..zip.len() {
        let entry = zip.by_index_raw(place).map_err(refused)?;
        let path = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let path = path.strip_prefix("./").unwrap_or(&path);
        if entry.is_file() && !path.ends_with('/') {
            paths.push((place, path.to_owned()));
        }
    }
    let (root, mark) = root_of(&paths)?;
    let mut wanted = Vec::new();
    for (place, path) in &paths {
        let Some(path) = path.strip_prefix(&root) else { continue };
        if path.split('/').all(|name| name == ".." || travels(name)) && !is_passing(path) {
            wanted.push((*place, path));
        }
    }
    // The shelf lists it only when it is whole.
    wanted.sort_by_key(|(_, path)| *path == mark);
    let (mut left, mut seen) = (LARGEST_ZIP, BTreeSet::new());
    for (place, path) in wanted {
        if !is_plain(path) || !seen.insert(folded(path)) {
            return Err(refused(format!("{path:?} is no name for a file in a folder")));
        }
        let mut bytes = Vec::new();
        zip.by_index(place).map_err(refused)?.take(left + 1).read_to_end(&mut bytes).map_err(refused)?;
        left = left.checked_sub(bytes.len() as u64).ok_or_else(|| refused("it holds over 1 GB"))?;
        if path == ADVENTURE_FILE {
            bytes = StoredAdventure::parse(Path::new(""), bytes)?.bytes;
        }
        let file = folder.join(path);
        let made = file.parent().map_or(Ok(()), Store::create_dir_all);
        made.and_then(|()| Store::write(&file, &bytes)).map_err(|cause| Error::writing(&file, &cause))?;
    }
    Ok(())
}

/// What the paths of the one folder in a zip start with, and the file that makes it an adventure's or a batch's.
fn root_of(paths: &[(usize, String)]) -> Result<(String, String), Error> {
    let mut found = Vec::new();
    for mark in [ADVENTURE_FILE.to_owned(), format!("{RECORDS}/batch.json")] {
        let roots = paths.iter().filter_map(|(_, path)| path.strip_suffix(&mark));
        let roots = roots.filter(|root| root.is_empty() || (root.ends_with('/') && root.split('/').all(travels)));
        found.extend(roots.map(|root| (root.to_owned(), mark.clone())));
    }
    let outermost = found.iter().min_by_key(|(root, _)| root.len()).ok_or_else(|| refused("it holds no adventure"))?;
    match found.iter().all(|(root, _)| root.starts_with(&outermost.0)) {
        true => Ok(outermost.clone()),
        false => Err(refused("it holds several adventures, and each needs a zip of its own")),
    }
}
