//! One save: what must be made again, whose edits must be kept, and what must be remembered to undo it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use rayon::prelude::*;

use super::ledger::{Ledger, fingerprint, fingerprint_of};
use super::read::Stored;
use super::saved::{Saved, in_print};
use super::staging::Staging;
use super::undo::{self, Change};
use super::{Folder, name_for_copy, notes};
use crate::book::Book;
use crate::draw::{self, Audience};
use crate::error::Error;
use crate::export::{self, ADVENTURE_FILE, Beside, Figure, File, Format, Output, map_path};
use crate::model::{Adventure, MapId, Note};

pub struct Save<'a> {
    folder: &'a Folder,
    staging: Staging,
    /// Whether the folder's files belong to another adventure.
    replaces: bool,
    /// A note to write: its path and text.
    pub note: Option<(String, String)>,
    old: Ledger,
    new: Ledger,
    saved: Saved,
    /// The new one, once it has been composed.
    book: Option<Book>,
}

impl<'a> Save<'a> {
    pub fn new(folder: &'a Folder, staging: Staging, replaces: bool) -> Self {
        let (old, new, saved) = (Ledger::read(&folder.path), Ledger::default(), Saved::default());
        Self { folder, staging, replaces, note: None, old, new, saved, book: None }
    }

    /// To undo a change, give it and the bytes that `adventure` was read from.
    pub fn run(
        mut self,
        mut adventure: Adventure,
        output: &Output,
        undone: Option<(&Change, Vec<u8>)>,
    ) -> Result<(Saved, Stored), Error> {
        let (before, (undone, restored)) = (self.folder.stored.as_ref(), undone.unzip());
        adventure.notes.clear();
        let is_changed = before.is_none_or(|before| before.adventure != adventure);
        // Locks show in no file but the adventure's own.
        let is_lock = before.is_some_and(|before| {
            let locks = before.adventure.locked.clone();
            locks != adventure.locked && Adventure { locked: locks, ..adventure.clone() } == before.adventure
        });
        let (notes, warnings) = notes::read(&self.folder.path)?;
        self.saved.warnings = warnings;
        adventure.notes = self.settle_notes(notes.clone(), &adventure, undone)?;
        let is_restyled = self.folder.defers_pdfs && super::output(&self.folder.path) != *output;
        let outdated = is_changed || is_restyled || self.replaces || self.note.is_some();
        let mut files = match is_lock && !self.replaces && self.old.output.as_ref() == Some(output) {
            true => self.only_the_adventure(&adventure)?,
            false => self.render(&adventure, output, outdated)?,
        };
        adventure.notes.clear();
        self.new.output = Some(output.clone());

        let unchanged = before.filter(|_| !is_changed).map(|before| before.bytes.clone());
        let bytes = restored.or(unchanged).unwrap_or_else(|| std::mem::take(&mut files[0].bytes));
        files[0].bytes.clone_from(&bytes);
        let replaced = before.filter(|_| is_changed && undone.is_none());
        self.stage_with_undo(&files, &adventure, replaced, undone)?;
        self.staging.put(&Ledger::path(), &self.new.to_bytes()?, None)?;

        let Self { staging, book, replaces, mut saved, .. } = self;
        let compare = || Some(in_print(&replaced.filter(|_| !replaces)?.adventure, notes, &adventure, book.as_ref()?));
        // A commit mostly waits for the disk.
        let (committed, lines) = rayon::join(|| staging.commit(), compare);
        crate::threads::discard(book);
        saved.in_print = committed.map(|()| lines.unwrap_or_default())?;
        saved.written.sort();
        Ok((saved, Stored { bytes, adventure }))
    }

    /// The notes as they will lie after the save.
    fn settle_notes(
        &mut self,
        mut notes: Vec<Note>,
        adventure: &Adventure,
        undone: Option<&Change>,
    ) -> Result<Vec<Note>, Error> {
        if let Some((path, text)) = self.note.clone() {
            let over = fingerprint_of(&self.folder.path.join(&path)).ok();
            self.staging.put(&path, text.as_bytes(), over)?;
            notes.retain(|note| note.path != path);
            self.saved.written.push(path.clone());
            notes.push(Note { path, on: None, text });
        }
        if let Some(before) = &self.folder.stored {
            let back = undone.map_or(&[][..], |change| &change.moved);
            self.saved.moved = notes::follow(&mut notes, [&before.adventure, adventure], back);
            self.saved.moved.iter().try_for_each(|(from, to)| self.staging.rename(from, to))?;
        }
        notes::fasten(&mut notes, adventure);
        self.saved.warnings.extend(notes::warnings(&notes));
        Ok(notes)
    }

    /// The first file is the adventure's. What it has `replaced` is remembered, and what is `undone` is forgotten.
    fn stage_with_undo(
        &mut self,
        files: &[File],
        adventure: &Adventure,
        replaced: Option<&Stored>,
        undone: Option<&Change>,
    ) -> Result<(), Error> {
        if let Some(change) = undone {
            undo::pop(&self.folder.path, &mut self.staging);
            self.old.files.insert(ADVENTURE_FILE.to_owned(), change.wrote.clone());
        }
        let Some(before) = replaced else { return self.stage(files) };
        // Undo will hold it, however it was edited.
        self.old.files.insert(ADVENTURE_FILE.to_owned(), fingerprint(&before.bytes));
        let (staged, packed) = rayon::join(|| self.stage(files), || undo::pack(&before.bytes));
        staged?;
        let name =
            if self.replaces { "the new adventure".into() } else { undo::name_change(&before.adventure, adventure) };
        let replaced = self.replaces.then(|| super::output(&self.folder.path));
        let change = Change { name, wrote: fingerprint(&files[0].bytes), moved: self.saved.moved.clone(), replaced };
        undo::push(&self.folder.path, &mut self.staging, packed?, &change)
    }

    fn only_the_adventure(&mut self, adventure: &Adventure) -> Result<Vec<File>, Error> {
        let drawn_in = self.old.drawn_in.filter(|_| self.made_from().is_some());
        self.new = Ledger { drawn_in, ..self.old.clone() };
        Ok(vec![export::stored(adventure)?])
    }

    /// The stored adventure, if the other files were made from it as it is.
    fn made_from(&self) -> Option<&'a Adventure> {
        let stored = self.folder.stored.as_ref().filter(|_| !self.replaces)?;
        (self.old.files.get(ADVENTURE_FILE) == Some(&fingerprint(&stored.bytes))).then_some(&stored.adventure)
    }

    /// If the files are `outdated`, those of formats that were not asked for are made again as well.
    fn render(&mut self, adventure: &Adventure, output: &Output, outdated: bool) -> Result<Vec<File>, Error> {
        let is_there = |path: &&String| !self.replaces && self.folder.path.join(path).is_file();
        let formats: BTreeSet<Format> =
            self.old.files.keys().filter(is_there).filter_map(|it| Format::of_path(it)).collect();
        let mut wanted = output.clone();
        wanted.formats.extend(formats.intersection(&Format::available()).filter(|_| outdated));
        wanted.formats.retain(|format| *format != Format::Pdf || !self.folder.defers_pdfs);

        let earlier = self.made_from().filter(|_| self.old.drawn_in == Some(output.style));
        let is_left = |format| formats.contains(&format) && !wanted.formats.contains(&format);
        let is_mixed = earlier.is_none() && [Format::Svg, Format::Png].into_iter().any(is_left);
        self.new.drawn_in = (!is_mixed).then_some(output.style);
        let maps = earlier.filter(|_| outdated).map(|earlier| self.keep_maps([earlier, adventure], &wanted));
        let rendered = export::render(adventure, &wanted, Beside { formats, maps: maps.unwrap_or_default() })?;
        if !outdated {
            self.new.files.clone_from(&self.old.files);
            self.new.figures =
                self.old.figures.iter().filter(|_| earlier.is_some()).map(|(a, b)| (a.clone(), b.clone())).collect();
        }
        self.book = Some(rendered.book);
        self.new.figures.extend(rendered.figures.into_iter().map(|(map, figure)| (map.stem(), figure)));
        Ok(rendered.files)
    }

    /// The maps that are the same in both adventures, and whose files are all there.
    fn keep_maps(&mut self, both: [&Adventure; 2], wanted: &Output) -> BTreeMap<MapId, Option<Figure>> {
        let (mut kept, folder) = (BTreeMap::new(), &self.folder.path);
        for map in both[1].maps().into_iter().filter(|map| draw::is_same(map, both)) {
            let audiences = [Audience::Dm].into_iter().chain(map.has_players_copy().then_some(Audience::Players));
            let paths = audiences.flat_map(|audience| ["svg", "png"].map(|ending| map_path(&map, audience, ending)));
            let paths = paths.filter(|path| Format::of_path(path).is_some_and(|it| wanted.formats.contains(&it)));
            let own = |path: String| Some((self.old.files.get(&path).filter(|_| folder.join(&path).is_file())?, path));
            let Some(files) = paths.map(own).collect::<Option<Vec<_>>>() else { continue };
            self.new.files.extend(files.into_iter().map(|(print, path)| (path, print.clone())));
            let figure = self.old.figures.get(&map.stem()).and_then(|figure| {
                let path = map_path(&map, Audience::Dm, "svg");
                let svg = fs::read_to_string(folder.join(&path)).ok()?;
                (self.new.files.get(&path)? == &fingerprint(svg.as_bytes())).then(|| Figure { svg, ..figure.clone() })
            });
            kept.insert(map, figure);
        }
        kept
    }

    fn stage(&mut self, files: &[File]) -> Result<(), Error> {
        let folder = &self.folder.path;
        let prints =
            |file: &File| rayon::join(|| fingerprint(&file.bytes), || fingerprint_of(&folder.join(&file.path)).ok());
        let mut changed = Vec::new();
        for (File { path, bytes, note }, (new, old)) in
            files.iter().zip(Vec::from_par_iter(files.par_iter().map(prints)))
        {
            self.saved.warnings.extend(note.iter().map(|note| format!("{path}: {note}")));
            self.new.files.insert(path.clone(), new.clone());
            if old.as_ref() == Some(&new) {
                continue;
            }
            if old.is_some() && old.as_ref() != self.old.files.get(path) {
                let name = name_for_copy(&folder.join(path));
                let within = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
                let copy = format!("{within}{}", name.file_name().unwrap_or_default().display());
                let edited = fs::read(folder.join(path)).map_err(|cause| Error::reading(&folder.join(path), &cause))?;
                self.staging.put(&copy, &edited, None)?;
                self.saved.kept.push(copy);
            }
            changed.push((path.as_str(), bytes.as_slice(), old));
            self.saved.written.push(path.clone());
        }
        self.staging.put_all(&changed)?;
        for (path, own) in self.old.files.iter().filter(|(path, _)| !self.new.files.contains_key(*path)) {
            match fingerprint_of(&folder.join(path)).map(|print| print == *own) {
                Ok(true) => {
                    self.staging.remove(path, Some(own.clone()));
                    self.saved.removed.push(path.clone());
                }
                Ok(false) => self.saved.warnings.push(format!("{path}: out of date, but kept since it was edited")),
                Err(_) => {}
            }
        }
        Ok(())
    }
}
