//! Reads the DM's notes, and decides which of them a change leaves without an entry. None is ever rewritten here.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::content::pack::decoded;
use crate::error::{Error, ErrorKind};
use crate::filename::folded;
use crate::model::{Adventure, Note};

pub const LONGEST_NOTE: usize = 100_000;
const MOST_FILES: usize = 5000;
const LARGEST_TOTAL: usize = 5_000_000;
pub const ORPHANED: &str = "notes/orphaned/";
/// Notepad may add the last to any of them.
const ENDINGS: [&str; 4] = [".md.txt", ".md", ".markdown", ".txt"];

/// A note's path before and after, within the folder.
pub type Move = (String, String);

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
    let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with(['.', '~']);
    let walk = WalkDir::new(folder.join("notes")).follow_root_links(false).sort_by_file_name().into_iter();
    for (count, entry) in walk.filter_entry(is_shown).flatten().enumerate() {
        let parts = entry.path().strip_prefix(folder).into_iter().flatten().map(|part| part.to_string_lossy());
        let path = Vec::from_iter(parts).join("/");
        if count > MOST_FILES || total > LARGEST_TOTAL {
            let message = format!("{} holds too much", folder.join("notes").display());
            return Err(Error::new(ErrorKind::Files, message, "keep it to 5,000 files, and the notes to 5 MB in all"));
        } else if entry.path_is_symlink() {
            warnings.push(format!("{path}: left out, since it is a link; put a copy in its place"));
        } else if entry.file_type().is_file() && name_and_ending(&path).is_some() {
            if entry.metadata().is_ok_and(|about| about.len() > LONGEST_NOTE as u64) {
                return Err(too_long(&path));
            }
            let bytes = fs::read(entry.path()).map_err(|cause| Error::reading(entry.path(), &cause))?;
            total += bytes.len();
            notes.push(Note { path, on: None, text: decoded(&bytes).into_owned() });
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

/// Moves to `notes/orphaned` those that are on parts of `old` which `new` lacks, and then takes `back` those that an
/// undone change put there. Returns what moved.
pub fn follow(notes: &mut [Note], [old, new]: [&Adventure; 2], back: &[Move]) -> Vec<Move> {
    fasten(notes, old);
    let is_another = (&old.seed, &old.settings, &old.packs) != (&new.seed, &new.settings, &new.packs);
    let is_free = |notes: &[Note], path: &String| notes.iter().all(|note| folded(&note.path) != folded(path));
    let mut moves = Vec::new();
    for i in 0..notes.len() {
        let is_lost = notes[i].on.as_ref().is_some_and(|part| is_another || new.target(part).is_none());
        let Some((name, ending)) = name_and_ending(&notes[i].path).filter(|_| is_lost) else { continue };
        let counts = [String::new()].into_iter().chain((2..).map(|count| format!("-{count}")));
        let to = counts.map(|count| format!("{ORPHANED}{name}{count}{ending}")).find(|to| is_free(notes, to));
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
    super::rule::fingerprint(&serde_json::to_vec(&texts).unwrap_or_default())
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
