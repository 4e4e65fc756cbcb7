//! The one rule for every file that is written: one that we did not write, or that has changed since, is never lost.
//!
//! Whoever writes asks [`find`] first. What it finds to be [`Found::Theirs`] is kept under [`name_for_copy`], or is
//! left where it is, and the user is told. A file of which there is no record is theirs.

use std::io;
use std::path::Path;

use super::fingerprint::{fingerprint, fingerprint_of};
use super::storage::{Storage, Store};
use super::{Saved, portable};
use crate::error::Error;

/// What lies where a file is to go, with its fingerprint.
#[derive(Debug, PartialEq)]
pub enum Found {
    Nothing,
    /// The very bytes that were to be written.
    Same,
    /// As we left it, or empty, so that nothing is lost with it.
    Ours(String),
    Theirs(String),
}

/// `new` is the fingerprint of what is to be written, and `recorded` gives that of what we last wrote there.
/// A file that cannot be read is an error, since nothing is known of it.
pub fn find(file: &Path, new: &str, recorded: impl FnOnce() -> Option<String>) -> Result<Found, Error> {
    Ok(match fingerprint_of(file) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Found::Nothing,
        Err(cause) => return Err(Error::writing(file, &cause)),
        Ok(print) if print == new => Found::Same,
        Ok(print) if print == fingerprint(&[]) || recorded().as_ref() == Some(&print) => Found::Ours(print),
        Ok(print) => Found::Theirs(print),
    })
}

/// Whether a file that no longer belongs may go. If it is there and may not, the user is told.
pub fn may_remove(folder: &Path, path: &str, recorded: &str, saved: &mut Saved) -> bool {
    let is_ours = portable::within(folder, path).and_then(|file| fingerprint_of(&file).ok()).map(|it| it == recorded);
    match is_ours {
        Some(true) => saved.removed.push(path.to_owned()),
        Some(false) => saved.warnings.push(format!("{path}: out of date, but kept since it was edited")),
        None => {}
    }
    is_ours == Some(true)
}

/// Puts `mark` between a path's stem and its ending.
pub fn marked(path: &str, mark: &str) -> String {
    let name = path.rfind('/').map_or(0, |slash| slash + 1);
    let (stem, ending) = path.split_at(path.rfind('.').filter(|&dot| dot > name).unwrap_or(path.len()));
    format!("{stem}{mark}{ending}")
}

/// `module.edited.md`, or `module.edited-2.md` if that is taken.
pub fn name_for_copy(folder: &Path, path: &str) -> String {
    let marks = [".edited".to_owned()].into_iter().chain((2..).map(|count| format!(".edited-{count}")));
    marks
        .map(|mark| marked(path, &mark))
        .find(|name| Store::about_itself(&folder.join(name)).is_err())
        .unwrap_or_default()
}

/// Has `write` replace what was `found` at `path`. Returns where that is kept, if it was theirs.
pub fn replace(
    folder: &Path,
    path: &str,
    found: &Found,
    write: impl FnOnce(&Path) -> Result<(), Error>,
) -> Result<Option<String>, Error> {
    let file = folder.join(path);
    match found {
        Found::Same => Ok(None),
        Found::Nothing | Found::Ours(_) => write(&file).map(|()| None),
        Found::Theirs(_) => {
            let copy = name_for_copy(folder, path);
            Store::rename(&file, &folder.join(&copy)).map_err(|cause| Error::writing(&file, &cause))?;
            write(&file).inspect_err(|_| _ = Store::rename(&folder.join(&copy), &file))?;
            Ok(Some(copy))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_mark_never_leaves_a_name_ending_in_a_dot() {
        let names = ["a.b/plan", "maps/x.svg", ".plan", "x.tar.gz"].map(|path| marked(path, ".edited"));
        assert_eq!(names, ["a.b/plan.edited", "maps/x.edited.svg", ".plan.edited", "x.tar.edited.gz"]);
    }

    #[test]
    fn a_write_that_fails_puts_their_file_back() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.md");
        fs::write(&file, "mine").unwrap();
        let found = find(&file, &fingerprint(b"new"), || None).unwrap();
        assert_eq!(found, Found::Theirs(fingerprint(b"mine")));
        assert!(replace(folder.path(), "a.md", &found, |_| Err(Error::generation("a full disk"))).is_err());
        assert_eq!((fs::read_to_string(file).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()), ("mine", 1));
    }
}
