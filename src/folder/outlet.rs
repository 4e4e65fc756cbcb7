//! Writes exports and other loose files, in a folder that may hold anything.

use std::collections::BTreeSet;
use std::path::Path;

use super::fingerprint;
use super::fingerprint::fingerprint_of;
use super::register::{self, Prints};
use super::rule::{self, Found};
use super::storage::{Storage, Store};
use super::{RECORDS, Saved, portable, write_whole};
use crate::error::Error;
use crate::export::{ADVENTURE_FILE, File};

/// Names the register of files that belong to no set.
const LOOSE: &str = "loose";

pub struct Outlet<'a> {
    folder: &'a Path,
    /// Of its register: the kind of export, then each mark by which its source is known.
    name: String,
    /// Whether it writes its whole set each time, so that the rest of the last one is out of date.
    is_whole: bool,
    /// In a vault the user's notes are the point, so they stay where they are and ours go beside them.
    is_vault: bool,
}

impl<'a> Outlet<'a> {
    pub fn loose(folder: &'a Path) -> Self {
        Self::for_part(folder, LOOSE)
    }

    /// For some of many files, which have a register of that name to themselves.
    pub fn for_part(folder: &'a Path, name: &str) -> Self {
        Self { folder, name: name.to_owned(), is_whole: false, is_vault: false }
    }

    /// An earlier export of this `kind` is replaced if it has either of the `marks`.
    pub fn for_set(folder: &'a Path, kind: &str, marks: [String; 2], is_vault: bool) -> Self {
        Self { folder, name: format!("{kind}-{}", marks.join("-")), is_whole: true, is_vault }
    }

    fn is_own(&self, other: &str) -> bool {
        let mut matches = self.name.split('-').zip(other.split('-')).map(|(own, other)| own == other);
        other == self.name || (matches.next() == Some(true) && matches.any(|is_same| is_same))
    }

    pub fn write(&self, files: &[File]) -> Result<Saved, Error> {
        let (folder, mut saved) = (self.folder, Saved::default());
        // Whatever can be foreseen is refused before anything is touched.
        for file in files {
            self.refuse_stored(file)?;
            rule::find(&folder.join(&file.path), "", || None)?;
            portable::refuse_held(&folder.join(&file.path))?;
        }
        let _turn = register::lock(folder)?;
        let mut earlier = if self.is_whole { register::names(folder) } else { vec![self.name.clone()] };
        earlier.retain(|name| self.is_own(name));
        let mut prints = Prints::from_iter(earlier.iter().flat_map(|name| register::read(folder, name)));
        let written = self.write_each(files, &mut prints, &mut saved);
        earlier.iter().filter(|name| **name != self.name).for_each(|name| register::remove(folder, name));
        written.and(register::write(folder, &self.name, &prints)).map(|()| saved)
    }

    fn write_each(&self, files: &[File], prints: &mut Prints, saved: &mut Saved) -> Result<(), Error> {
        let places = files.iter().map(|file| self.place_for(file, prints)).collect::<Result<Vec<_>, _>>()?;
        // These go first. Where names ignore case, an old file and a new one may be the same file.
        let wanted = BTreeSet::from_iter(places.iter().chain(files.iter().map(|file| &file.path)));
        for (path, print) in prints.extract_if(.., |path, _| self.is_whole && !wanted.contains(path)) {
            if rule::may_remove(self.folder, &path, &print, saved) {
                _ = Store::remove_file(&self.folder.join(&path));
                let folders = Path::new(&path).ancestors().skip(1).filter(|it| *it != Path::new(""));
                folders.for_each(|it| _ = Store::remove_dir(&self.folder.join(it)));
            }
        }
        for file in files {
            let (path, print) = (self.place_for(file, prints)?, fingerprint(&file.bytes));
            let found = rule::find(&self.folder.join(&path), &print, || prints.get(&path).cloned())?;
            saved.kept.extend(rule::replace(self.folder, &path, &found, |to| write_whole(to, &file.bytes))?);
            saved.beside.extend((path != file.path).then(|| (file.path.clone(), path.clone())));
            saved.warnings.extend(file.note.iter().map(|note| format!("{path}: {note}")));
            saved.written.extend((found != Found::Same).then(|| path.clone()));
            prints.insert(path, print);
        }
        Ok(())
    }

    /// Its own path, or in a vault the first of `Name.md`, `Name (new).md` and `Name (new 2).md` that is not theirs.
    fn place_for(&self, file: &File, prints: &Prints) -> Result<String, Error> {
        let (mut path, mut count) = (file.path.clone(), 1);
        let find =
            |path: &str| rule::find(&self.folder.join(path), &fingerprint(&file.bytes), || prints.get(path).cloned());
        while self.is_vault && matches!(find(&path)?, Found::Theirs(_)) {
            path = rule::marked(&file.path, &if count == 1 { " (new)".to_owned() } else { format!(" (new {count})") });
            count += 1;
        }
        Ok(path)
    }

    /// A kept copy would not do for an adventure, its notes or its records, which must stay where they are.
    fn refuse_stored(&self, file: &File) -> Result<(), Error> {
        let target = self.folder.join(&file.path);
        let real = portable::resolved(&target);
        let is_named = |path: &Path, name: &str| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        let is_adventures = |path: &Path| Store::is_file(&path.with_file_name(ADVENTURE_FILE));
        // An adventure may take another's place, and any file may that of one which was written in this way.
        let is_export = || {
            let recorded = register::read(self.folder, LOOSE).remove(&file.path);
            recorded.is_some() && recorded == fingerprint_of(&real).ok()
        };
        let what = if real.ancestors().any(|it| is_named(it, "notes") && is_adventures(it)) {
            "is among an adventure's notes"
        } else if real.ancestors().any(|it| is_named(it, RECORDS)) {
            "is among a folder's records"
        } else if is_named(&real, ADVENTURE_FILE) && is_adventures(&real) && !holds_adventure(file) && !is_export() {
            "is an adventure"
        } else {
            return Ok(());
        };
        Err(Error::usage(format!("{} {what}, so nothing was written", target.display()), "choose another --out"))
    }
}

fn holds_adventure(file: &File) -> bool {
    file.bytes.starts_with(br#"{"format":"#)
}

/// Writes one file under any name.
pub fn write_one(path: &Path, file: &File) -> Result<Saved, Error> {
    let unnamed = || Error::usage(format!("{} is no name for a file", path.display()), "choose another --out");
    let name = path.file_name().and_then(|name| name.to_str()).ok_or_else(unnamed)?;
    Outlet::loose(path.parent().unwrap_or(Path::new(""))).write(&[File { path: name.to_owned(), ..file.clone() }])
}
