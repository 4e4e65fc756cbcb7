//! Reads the DM's notes, and decides which of them a change leaves without an entry. None is ever rewritten here.

use std::path::{Path, PathBuf};

use super::storage::{Kind, Storage, Store};
use crate::book::markup;
use crate::content::pack::decoded;
use crate::error::{Error, ErrorKind};
use crate::filename::folded;
use crate::model::{Adventure, Note, Picture};

pub const LONGEST_NOTE: usize = 100_000;
const MOST_FILES: usize = 5000;
const LARGEST_TOTAL: usize = 5_000_000;
const LARGEST_PICTURE: u64 = 5_000_000;
const LARGEST_PICTURES: u64 = 50_000_000;
pub const ORPHANED: &str = "notes/orphaned/";
/// Notepad may add the last to any of them.
const ENDINGS: [&str; 4] = [".md.txt", ".md", ".markdown", ".txt"];

/// A note's path before and after, within the folder.
pub type NoteMove = (String, String);

/// Its file's name and ending, if it has a note's.
fn name_and_ending(path: &str) -> Option<(&str, &str)> {
    let name = path.rsplit('/').next()?;
    let mut splits =
        ENDINGS.iter().filter_map(|it| Some((it, name.split_at_checked(name.len().checked_sub(it.len())?)?)));
    splits.find(|(ending, (_, own))| own.eq_ignore_ascii_case(ending)).map(|(_, split)| split)
}

pub fn too_long(path: &str) -> Error {
    Error::new(ErrorKind::Files, format!("{path} is longer than a note may be"), "keep a note under 100 KB")
}

/// Not yet fastened to anything. Also returns a warning for each link, since a link could lead out of the folder.
pub fn read(folder: &Path) -> Result<(Vec<Note>, Vec<String>), Error> {
    let (mut notes, mut warnings, mut total) = (Vec::new(), Vec::new(), 0);
    let home = folder.join("notes");
    let left_out = |path: &str| format!("{path}: left out, since it is a link; put a copy in its place");
    if Store::is_symlink(&home) {
        return Ok((notes, vec![left_out("notes")]));
    }
    for (count, (within, about)) in (1..).zip(Store::walk(&home, |name| !name.starts_with(['.', '~']))) {
        let path = format!("notes/{}", Vec::from_iter(within.iter().map(|part| part.to_string_lossy())).join("/"));
        if count > MOST_FILES || total > LARGEST_TOTAL {
            let message = format!("{} holds too much", home.display());
            return Err(Error::new(ErrorKind::Files, message, "keep it to 5,000 files, and the notes to 5 MB in all"));
        } else if about.kind == Kind::Link {
            warnings.push(left_out(&path));
        } else if about.kind == Kind::File && name_and_ending(&path).is_some() {
            if about.length > LONGEST_NOTE as u64 {
                return Err(too_long(&path));
            }
            let file = home.join(within);
            let bytes = Store::read(&file).map_err(|cause| Error::reading(&file, &cause))?;
            total += bytes.len();
            notes.push(Note::new(path, decoded(&bytes).into_owned()));
        }
    }
    Ok((notes, warnings))
}

/// Finds the part that each note's name means in this adventure.
pub fn fasten(notes: &mut [Note], adventure: &Adventure) {
    for note in notes {
        let name = name_and_ending(&note.path).filter(|_| !note.path.starts_with(ORPHANED));
        note.on = name.and_then(|(name, _)| adventure.handle_of_note(name));
    }
}

fn is_free(notes: &[Note], path: &str) -> bool {
    notes.iter().all(|note| folded(&note.path) != folded(path))
}

/// A place in `notes/orphaned` for the note at `path`.
pub fn orphan_path(notes: &[Note], path: &str) -> Option<String> {
    let (name, ending) = name_and_ending(path)?;
    let counts = [String::new()].into_iter().chain((2..).map(|count| format!("-{count}")));
    counts.map(|count| format!("{ORPHANED}{name}{count}{ending}")).find(|to| is_free(notes, to))
}

/// Reads the pictures that the notes show from within the folder. Returns a warning for each that cannot be had.
pub fn find_pictures(folder: &Path, notes: &mut [Note]) -> Vec<String> {
    let (mut warnings, mut total) = (Vec::new(), 0);
    for note in notes {
        note.pictures.clear();
        for address in markup::pictures_in(note.body()) {
            let small = |file: &PathBuf| {
                let fits = |length: u64| length <= LARGEST_PICTURE && total + length <= LARGEST_PICTURES;
                Store::about(file).is_ok_and(|it| it.kind == Kind::File && fits(it.length))
            };
            let found = note.places_of(&address).into_iter().find_map(|path| {
                let bytes = Store::read(&super::portable::within(folder, &path).filter(small)?).ok()?;
                Picture::new(path, bytes)
            });
            match found {
                Some(picture) => {
                    total += picture.bytes.len() as u64;
                    note.pictures.insert(address, picture);
                }
                None => warnings.push(format!(
                    "{}: {address} is not a PNG, JPEG, GIF or WebP of up to 5 MB in this folder, so it is not shown",
                    note.path
                )),
            }
        }
    }
    warnings
}

/// Moves to `notes/orphaned` those that are on parts of `old` which `new` lacks, and then takes `back` those that an
/// undone change put there. Returns what moved.
pub fn follow(notes: &mut [Note], [old, new]: [&Adventure; 2], back: &[NoteMove]) -> Vec<NoteMove> {
    fasten(notes, old);
    let is_another = (&old.seed, &old.settings, &old.packs) != (&new.seed, &new.settings, &new.packs);
    let mut moves = Vec::new();
    for i in 0..notes.len() {
        let is_lost = notes[i].on.as_ref().is_some_and(|part| is_another || new.target(part).is_none());
        let to = is_lost.then(|| orphan_path(notes, &notes[i].path)).flatten();
        moves.extend(to.map(|to| (std::mem::replace(&mut notes[i].path, to.clone()), to)));
    }
    for (home, away) in back {
        let is_own = home.starts_with("notes/") && !home.contains("..") && is_free(notes, home);
        if let Some(note) = notes.iter_mut().find(|note| is_own && note.path == *away) {
            note.path.clone_from(home);
            moves.push((away.clone(), home.clone()));
        }
    }
    notes.sort_by(|a, b| Path::new(&a.path).cmp(Path::new(&b.path)));
    moves
}

/// Differs whenever a book with these notes would.
pub fn fingerprint(notes: &[Note]) -> String {
    let texts = Vec::from_iter(notes.iter().map(|note| (&note.path, &note.text)));
    super::fingerprint(&serde_json::to_vec(&texts).unwrap_or_default())
}

pub fn warnings(notes: &[Note]) -> impl Iterator<Item = String> {
    notes.iter().filter(|note| !note.path.starts_with(ORPHANED)).filter_map(|note| {
        let fault = match (&note.on, note.replaces()) {
            (None, _) => "no entry has that name, so it is printed in the appendix; name it like 3.14.md, level-3.md, \
                          hex-0507.md, town-ID.md or site-ID.md"
                .to_owned(),
            (_, Err(value)) => format!("`replace: {value}` is neither true nor false, so it is added to its entry"),
            _ => return None,
        };
        Some(format!("{}: {fault}", note.path))
    })
}
