//! Stages an adventure's files under the rule, and sees to those that a change puts out of date.

use std::path::Path;

use rayon::prelude::*;

use super::intake::{Body, Made};
use super::register::Prints;
use super::rule::{self, Found};
use super::staging::Staging;
use super::storage::{Storage, Store};
use super::{Saved, export};
use crate::error::Error;

pub struct Placing<'a> {
    pub folder: &'a Path,
    pub staging: &'a mut Staging,
    pub saved: &'a mut Saved,
}

impl Placing<'_> {
    /// Each file's fingerprint was in `old`, and goes in `new`.
    pub fn put(&mut self, files: Vec<Made>, old: &Prints, new: &mut Prints) -> Result<(), Error> {
        let folder = self.folder;
        // They are read only now, so that an edit made meanwhile is seen.
        let find = |file: &Made| rule::find(&folder.join(&file.path), &file.print, || old.get(&file.path).cloned());
        let found: Vec<_> = files.par_iter().with_max_len(1).map(find).collect();
        for (found, Made { ref path, print, note, body }) in found.into_iter().zip(files) {
            self.saved.warnings.extend(note.iter().map(|note| format!("{path}: {note}")));
            new.insert(path.clone(), print);
            let over = match found? {
                Found::Same => continue,
                Found::Nothing => None,
                Found::Ours(print) => Some(print),
                Found::Theirs(print) => {
                    let (file, copy) = (folder.join(path), rule::name_for_copy(folder, path));
                    let edited = Store::read(&file).map_err(|cause| Error::reading(&file, &cause))?;
                    self.staging.put_for_good(&copy, &edited, None)?;
                    self.saved.kept.push(copy);
                    Some(print)
                }
            };
            match body {
                Body::Drafted(draft) => self.staging.put_draft(path, draft, over)?,
                Body::Held(bytes) => self.staging.put(path, &bytes, over)?,
            }
            self.saved.written.push(path.clone());
        }
        Ok(())
    }

    pub fn remove(&mut self, path: &str, recorded: &str) -> Result<(), Error> {
        if rule::may_remove(self.folder, path, recorded, self.saved) {
            super::portable::refuse_held(&self.folder.join(path))?;
            self.staging.remove(path, Some(recorded.to_owned()));
        }
        Ok(())
    }

    /// Names the exports, and the parts that are not among the `known`, since a change cannot remove those.
    pub fn warn_of_outdated(&mut self, known: &Prints) {
        let names = Store::names(&self.folder.join("parts")).into_iter();
        let paths = names.map(|name| format!("parts/{name}"));
        let mut parts = Vec::from_iter(paths.filter(|path| is_part(path) && !known.contains_key(path)));
        parts.sort();
        let parts = parts.iter().map(|path| format!("{path}: out of date; print it again with render --part"));
        let exports = export::names_within(self.folder).map(|to| format!("{to}/: out of date; export --to {to} again"));
        self.saved.warnings.extend(parts.chain(exports));
    }
}

/// Whether `render --part` could have written it.
pub fn is_part(path: &str) -> bool {
    path.strip_prefix("parts/").and_then(|name| name.strip_suffix(".pdf")).is_some_and(crate::model::is_slug)
}
