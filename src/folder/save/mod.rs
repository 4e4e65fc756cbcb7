//! One save: what must be made again, whose edits must be kept, and what must be remembered to undo it.

mod notes;
mod remake;

use super::fingerprint;
use super::intake::{Intake, Made};
use super::ledger::Ledger;
use super::placing::Placing;
use super::read::StoredAdventure;
use super::saved::{Saved, in_print};
use super::staging::Staging;
use super::undo::{self, Rewritten, UndoStack, UndoStep};
use super::{Folder, heed};
use crate::error::Error;
use crate::export::archive::Archive;
use crate::export::{self, ADVENTURE_FILE, File, Format, Output};
use crate::model::Adventure;

pub struct Save<'a> {
    folder: &'a Folder,
    staging: Staging,
    /// Whether the folder's files belong to another adventure.
    replaces: bool,
    /// The notes to write, or with no bytes to delete, by their paths; and what to call that change.
    pub notes: Vec<(String, Option<Vec<u8>>)>,
    pub name: Option<String>,
    /// Where a change that is undone or redone comes from.
    pub from: UndoStack,
    rewritten: Vec<Rewritten>,
    old: Ledger,
    new: Ledger,
    saved: Saved,
}

impl<'a> Save<'a> {
    pub fn new(folder: &'a Folder, staging: Staging, replaces: bool) -> Self {
        let (old, new, saved) = (Ledger::read(&folder.path), Ledger::default(), Saved::default());
        Self {
            folder,
            staging,
            replaces,
            notes: Vec::new(),
            name: None,
            from: UndoStack::Undo,
            rewritten: Vec::new(),
            old,
            new,
            saved,
        }
    }

    /// To undo or redo a change, give it and the bytes that `adventure` was read from.
    pub fn run(
        mut self,
        mut adventure: Adventure,
        output: &Output,
        undone: Option<(&UndoStep, Vec<u8>)>,
    ) -> Result<(Saved, StoredAdventure), Error> {
        let (before, (undone, restored)) = (self.folder.stored.as_ref(), undone.unzip());
        adventure.notes.clear();
        let is_one_shot = output.is_one_shot(&adventure)? && output.formats.contains(&Format::Pdf);
        let is_changed = before.is_none_or(|before| before.adventure != adventure);
        let is_lock = before.is_some_and(|before| differ_only_in_locks(&before.adventure, &adventure));
        let (notes, warnings) = super::notes::read(&self.folder.path)?;
        self.saved.warnings = warnings;
        if undone.is_none() {
            self.saved.warnings.extend(heed::only_remembered(output, &self.folder.output())?);
            self.saved.warnings.extend(heed::too_few_rooms(&adventure).filter(|_| self.replaces));
        }
        adventure.notes = self.settle_notes(notes.clone(), &adventure, undone)?;
        let is_restyled = !self.folder.deferred.is_empty() && super::output(&self.folder.path) != *output;
        let outdated = is_changed || is_restyled || self.replaces || !self.rewritten.is_empty();
        let is_reworded = (is_changed && !is_lock) || self.replaces || self.made_from().is_none();
        let (extras, with_notes) = (self.extras(undone), super::notes::fingerprint(&adventure.notes));
        let replaced = before.filter(|_| is_changed && undone.is_none());
        let is_a_step = is_changed || !self.rewritten.is_empty() || self.restyled(output).is_some();
        let left = before.filter(|_| is_a_step || undone.is_some());
        let intake = Intake::new(self.staging.aside()?, self.old.files.clone());
        let make_the_rest = || match is_lock && !self.replaces && self.old.output.as_ref() == Some(output) {
            true => {
                self.keep_all();
                Ok(None)
            }
            false => self.render(&adventure, output, outdated, &extras, &intake),
        };
        let store = || {
            let kept = restored.or_else(|| before.filter(|_| !is_changed).map(|before| before.bytes.clone()));
            let bytes = kept.map_or_else(|| export::stored(&adventure).map(|file| file.bytes), Ok)?;
            intake.take(File::new(ADVENTURE_FILE, bytes.clone()))?;
            Ok::<_, Error>((bytes, left.map(|before| undo::pack(&before.bytes)).transpose()?))
        };
        let (book, stored) = rayon::join(make_the_rest, store);
        let (book, (bytes, packed)) = (book?, stored?);
        adventure.notes.clear();
        self.new.output = Some(output.clone());
        self.new.link = if self.replaces { &self.folder.link } else { &self.old.link }.clone();

        if let Some((before, packed)) = left.zip(packed) {
            self.remember(before, packed, &adventure, &bytes, undone)?;
        }
        if let Some(change) = undone {
            undo::pop(&self.folder.path, self.from, &mut self.staging);
            self.old.files.insert(ADVENTURE_FILE.to_owned(), change.wrote.clone());
        }
        if before.is_none() || (left.is_some() && undone.is_none()) {
            undo::forget_undone(&self.folder.path, &mut self.staging);
        }
        self.stage(intake.into_files())?;
        self.settle_parts(is_reworded, &with_notes)?;
        if is_changed && !is_lock {
            let Self { folder, staging, saved, old, .. } = &mut self;
            Placing { folder: &folder.path, staging, saved }.warn_of_outdated(&old.parts);
        }
        self.staging.put(&Ledger::path(), &self.new.to_bytes()?, None)?;

        let Self { staging, replaces, mut saved, .. } = self;
        let compare = || {
            let (before, book) = (&replaced.filter(|_| !replaces)?.adventure, book.as_ref()?);
            Some(in_print(before, notes, &adventure, Some(book).filter(|_| !is_one_shot)))
        };
        // A commit mostly waits for the disk.
        let (committed, lines) = rayon::join(|| staging.commit(), compare);
        crate::threads::discard(book);
        saved.in_print = committed.map(|()| lines.unwrap_or_default())?;
        saved.written.sort();
        Ok((saved, StoredAdventure { bytes, adventure }))
    }

    /// Records the way back to `before`: for undo, or for the other of the two if a change is being `undone` or redone.
    fn remember(
        &mut self,
        before: &StoredAdventure,
        packed: Archive,
        adventure: &Adventure,
        bytes: &[u8],
        undone: Option<&UndoStep>,
    ) -> Result<(), Error> {
        let name =
            undone.map(|change| change.name.clone()).or(self.name.take()).unwrap_or_else(|| match self.replaces {
                true => "the new adventure".into(),
                false => undo::name_change(&before.adventure, adventure),
            });
        let replaced = self.replaces.then(|| super::output(&self.folder.path));
        let moved = self.saved.moved.iter().filter(|(_, to)| to.starts_with(super::notes::ORPHANED)).cloned().collect();
        let (extras, notes) = (self.extras_there(), self.rewritten.clone());
        let restyled = self.new.output.as_ref().and_then(|output| self.restyled(output));
        let change = UndoStep { name, wrote: fingerprint(bytes), moved, replaced, restyled, extras, notes };
        if !self.replaces {
            // Whatever was edited in it has been read, and is in the new one.
            self.old.files.insert(ADVENTURE_FILE.to_owned(), fingerprint(&before.bytes));
        }
        let stack = if undone.is_some() { self.from.other() } else { UndoStack::Undo };
        undo::push(&self.folder.path, stack, &mut self.staging, packed, &change)
    }

    /// How the folder was printed, if its adventure is now to have another style or paper.
    fn restyled(&self, output: &Output) -> Option<Output> {
        self.old.output.clone().filter(|old| !self.replaces && (old.look(), old.paper) != (output.look(), output.paper))
    }

    fn keep_all(&mut self) {
        let drawn_in = self.old.drawn_in.filter(|_| self.made_from().is_some());
        self.new = Ledger { drawn_in, ..self.old.clone() };
    }

    /// The stored adventure, if the other files were made from it as it is.
    fn made_from(&self) -> Option<&'a Adventure> {
        let stored = self.folder.stored.as_ref().filter(|_| !self.replaces)?;
        (self.old.files.get(ADVENTURE_FILE) == Some(&fingerprint(&stored.bytes))).then_some(&stored.adventure)
    }

    fn stage(&mut self, files: Vec<Made>) -> Result<(), Error> {
        let Self { folder, staging, saved, old, new, .. } = self;
        let mut placing = Placing { folder: &folder.path, staging, saved };
        placing.put(files, &old.files, &mut new.files)?;
        let mut gone = old.files.iter().filter(|(path, _)| !new.files.contains_key(*path));
        gone.try_for_each(|(path, own)| placing.remove(path, own))
    }

    /// A part is for printing once and is slow to set, so one that the book has outdated is removed and not made again.
    fn settle_parts(&mut self, is_reworded: bool, with_notes: &String) -> Result<(), Error> {
        let Self { folder, staging, saved, old, new, .. } = self;
        (new.parts, new.notes_in_parts) = (old.parts.clone(), old.notes_in_parts.clone());
        for (path, own) in &old.parts {
            if is_reworded || old.notes_in_parts.get(path) != Some(with_notes) {
                Placing { folder: &folder.path, staging, saved }.remove(path, own)?;
                new.parts.remove(path);
                new.notes_in_parts.remove(path);
            }
        }
        Ok(())
    }
}

/// Locks show in no file but the adventure's own.
fn differ_only_in_locks(before: &Adventure, after: &Adventure) -> bool {
    before.locked != after.locked && Adventure { locked: before.locked.clone(), ..after.clone() } == *before
}
