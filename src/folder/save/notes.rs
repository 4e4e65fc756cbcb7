//! The notes that a save writes, deletes and moves.

use super::Save;
use crate::content::pack::decoded;
use crate::error::Error;
use crate::folder::fingerprint;
use crate::folder::storage::{Storage, Store};
use crate::folder::undo::{Rewritten, UndoStep};
use crate::folder::{notes, portable};
use crate::model::{Adventure, Note};

impl Save<'_> {
    /// The notes as they will lie after the save.
    pub(super) fn settle_notes(
        &mut self,
        mut all: Vec<Note>,
        adventure: &Adventure,
        undone: Option<&UndoStep>,
    ) -> Result<Vec<Note>, Error> {
        let earlier = undone.map_or(&[][..], |change| &change.notes);
        let asked = std::mem::take(&mut self.notes)
            .into_iter()
            .chain(earlier.iter().map(|it| (it.path.clone(), it.was.clone())));
        for (path, bytes) in asked.filter(|(path, _)| path.starts_with("notes/") && portable::is_inward(path)) {
            let was = portable::within(&self.folder.path, &path).and_then(|file| Store::read(&file).ok());
            if was == bytes {
                continue;
            }
            let over = was.as_deref().map(fingerprint);
            // She has written in it since, with another program.
            if let Some(hers) = was.as_ref().filter(|_| earlier.iter().any(|it| it.path == path && it.wrote != over)) {
                let copy = notes::orphan_path(&all, &path).unwrap_or_default();
                self.put_note(&mut all, &copy, hers, None)?;
                self.saved.warnings.push(format!("{path}: it had been edited since, so that text is kept as {copy}"));
            }
            all.retain(|note| note.path != path);
            match &bytes {
                Some(bytes) => self.put_note(&mut all, &path, bytes, over)?,
                None => {
                    self.staging.remove(&path, over);
                    self.saved.removed.push(path.clone());
                }
            }
            self.rewritten.push(Rewritten { path, was, wrote: bytes.as_deref().map(fingerprint) });
        }
        // Of a damaged adventure nothing is known, but an undo can still bring notes back.
        let before = self.folder.stored.as_ref().map_or(adventure, |before| &before.adventure);
        let back = undone.map_or(&[][..], |change| &change.moved);
        self.saved.moved = notes::follow(&mut all, [before, adventure], back);
        self.saved.moved.iter().try_for_each(|(from, to)| self.staging.rename(from, to))?;
        notes::fasten(&mut all, adventure);
        self.saved.warnings.extend(notes::warnings(&all));
        self.saved.warnings.extend(notes::find_pictures(&self.folder.path, &mut all));
        Ok(all)
    }

    fn put_note(&mut self, all: &mut Vec<Note>, path: &str, bytes: &[u8], over: Option<String>) -> Result<(), Error> {
        self.staging.put_for_good(path, bytes, over)?;
        self.saved.written.push(path.to_owned());
        all.push(Note::new(path.to_owned(), decoded(bytes).into_owned()));
        Ok(())
    }
}
