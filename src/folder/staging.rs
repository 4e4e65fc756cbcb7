//! Changes to a folder that happen whole or not at all, even if the command is killed.
//!
//! New files are made aside. Then a journal of the renames is written, which is the moment of the change: whoever
//! next takes the lock finishes what a journal lists, and throws away what has none.

use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::aside::{Aside, FileAside};
use super::fingerprint::fingerprint_of;
use super::rule::name_for_copy;
use super::storage::{Storage, Store};
use super::{RECORDS, portable, write_whole};
use crate::error::Error;
use crate::export::ADVENTURE_FILE;

/// Each is harmless to repeat. Paths are within the folder.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Step {
    /// Renames the file that is staged under this step's number. `over` is the fingerprint of the file that was there.
    Put {
        path: String,
        over: Option<String>,
    },
    Move {
        from: String,
        to: String,
    },
    Remove {
        path: String,
        fingerprint: Option<String>,
    },
}

pub struct Staging {
    folder: PathBuf,
    steps: Vec<Step>,
    /// Folders that did not exist, outermost first. They go again if the change fails.
    made: Vec<PathBuf>,
    /// Whether the staged files are its own to throw away.
    is_begun: bool,
}

fn aside(folder: &Path) -> PathBuf {
    folder.join(RECORDS).join("staging")
}

fn journal(folder: &Path) -> PathBuf {
    aside(folder).join("journal.json")
}

impl Staging {
    /// Makes the folder for the lock, which must be held before anything is added.
    pub fn prepare(folder: &Path) -> Result<Self, Error> {
        let mut staging = Self { folder: folder.to_owned(), steps: Vec::new(), made: Vec::new(), is_begun: false };
        staging.make_folder(&folder.join(RECORDS)).map_err(|cause| Error::writing(folder, &cause))?;
        Ok(staging)
    }

    fn make_folder(&mut self, path: &Path) -> io::Result<()> {
        let missing: Vec<&Path> =
            path.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !Store::exists(folder)).collect();
        self.made.extend(missing.into_iter().rev().map(Path::to_owned));
        Store::create_dir_all(path)
    }

    /// Finds out now, and not half way through the renames, whether a file can be put there.
    fn make_way(&mut self, path: &str) -> Result<(), Error> {
        let target = self.folder.join(path);
        let mut probe = || {
            let parent = target.parent().unwrap_or(Path::new("."));
            self.make_folder(parent)?;
            if Store::is_dir(&target) { Err(io::ErrorKind::IsADirectory.into()) } else { Store::probe(parent) }
        };
        probe().map_err(|cause| Error::writing(&target, &cause))?;
        portable::refuse_held(&target)
    }

    pub fn aside(&mut self) -> Result<Aside, Error> {
        self.is_begun = true;
        Store::create_dir_all(&aside(&self.folder)).map_err(|cause| Error::writing(&self.folder, &cause))?;
        Ok(Aside { folder: self.folder.clone(), within: aside(&self.folder) })
    }

    /// `over` is the fingerprint of the file that is there.
    pub fn put(&mut self, path: &str, bytes: &[u8], over: Option<String>) -> Result<(), Error> {
        let draft = self.aside()?.write(path, bytes, false)?;
        self.put_draft(path, draft, over)
    }

    /// For the user's own words, which cannot be made again: it waits until the disk has them.
    pub fn put_for_good(&mut self, path: &str, bytes: &[u8], over: Option<String>) -> Result<(), Error> {
        let draft = self.aside()?.draft(path, bytes, true)?;
        self.put_draft(path, draft, over)
    }

    pub fn put_draft(&mut self, path: &str, draft: FileAside, over: Option<String>) -> Result<(), Error> {
        self.make_way(path)?;
        let staged = aside(&self.folder).join(self.steps.len().to_string());
        draft.move_to(&staged).map_err(|cause| Error::writing(&self.folder.join(path), &cause))?;
        self.steps.push(Step::Put { path: path.to_owned(), over });
        Ok(())
    }

    pub fn rename(&mut self, from: &str, to: &str) -> Result<(), Error> {
        self.aside()?;
        self.make_way(from).and_then(|()| self.make_way(to))?;
        self.steps.push(Step::Move { from: from.to_owned(), to: to.to_owned() });
        Ok(())
    }

    /// With a `fingerprint`, the file goes only if it still has it.
    pub fn remove(&mut self, path: &str, fingerprint: Option<String>) {
        self.steps.push(Step::Remove { path: path.to_owned(), fingerprint });
    }

    pub fn commit(mut self) -> Result<(), Error> {
        write_whole(&journal(&self.folder), &serde_json::to_vec(&self.steps).unwrap_or_default())?;
        (self.made, self.is_begun) = (Vec::new(), false);
        carry_out(&self.folder, &self.steps, false)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        if self.is_begun {
            _ = Store::remove_dir_all(&aside(&self.folder));
        }
        for folder in self.made.iter().rev() {
            if folder.ends_with(RECORDS) && Store::entries(folder).is_ok_and(|entries| entries.len() == 1) {
                _ = Store::remove_file(&folder.join("lock"));
            }
            _ = Store::remove_dir(folder);
        }
    }
}

pub fn is_unfinished(folder: &Path) -> bool {
    Store::is_dir(&aside(folder))
}

/// Ends what a killed command began. The lock must be held.
pub fn recover(folder: &Path) -> Result<(), Error> {
    if !is_unfinished(folder) {
        return Ok(());
    }
    let steps = Store::read(&journal(folder)).ok().and_then(|bytes| serde_json::from_slice::<Vec<Step>>(&bytes).ok());
    carry_out(folder, &steps.unwrap_or_default(), true)
}

fn carry_out(folder: &Path, steps: &[Step], is_late: bool) -> Result<(), Error> {
    // The adventure goes last, so that a reader who sees it finds the rest.
    let mut steps = Vec::from_iter(steps.iter().enumerate());
    steps.sort_by_key(|(_, step)| matches!(step, Step::Put { path, .. } if path == ADVENTURE_FILE));
    // Replacing a large file takes milliseconds, so maps and books take their places side by side.
    let is_plain = |step: &Step| matches!(step, Step::Put { path, .. } if !is_late && path != ADVENTURE_FILE);
    for together in steps.chunk_by(|a, b| is_plain(a.1) && is_plain(b.1)) {
        together.par_iter().with_max_len(1).try_for_each(|&(number, step)| take_step(folder, number, step, is_late))?;
    }
    Store::remove_dir_all(&aside(folder)).map_err(|cause| Error::writing(folder, &cause))
}

/// If it `is_late`, someone may have edited a file since the journal was written.
fn take_step(folder: &Path, number: usize, step: &Step, is_late: bool) -> Result<(), Error> {
    let within = |path: &str| match is_late {
        true => portable::within(folder, path),
        false => portable::is_inward(path).then(|| folder.join(path)),
    };
    let print_of = |file: &Path| fingerprint_of(file).ok();
    let rename = |from: &Path, to: &Path| Store::rename(from, to).map_err(|cause| Error::writing(to, &cause));
    match step {
        Step::Put { path, over } => {
            let staged = within(&format!("{RECORDS}/staging/{number}")).filter(|staged| Store::is_file(staged));
            let Some((staged, file)) = staged.zip(within(path)) else { return Ok(()) };
            if is_late && !path.starts_with(RECORDS) && Store::is_file(&file) && print_of(&file) != *over {
                rename(&file, &folder.join(name_for_copy(folder, path)))?;
            }
            rename(&staged, &file)?;
        }
        Step::Move { from, to } => {
            let ends = within(from).zip(within(to)).filter(|(from, to)| Store::is_file(from) && !Store::exists(to));
            let Some((from, to)) = ends else { return Ok(()) };
            rename(&from, &to)?;
            tidy_away(&from, "orphaned");
        }
        Step::Remove { path, fingerprint } => {
            let Some(file) = within(path) else { return Ok(()) };
            if fingerprint.as_ref().map_or(path.starts_with(RECORDS), |own| print_of(&file).as_ref() == Some(own)) {
                _ = Store::remove_file(&file);
                ["undo", "redo", "parts", "orphaned"].iter().for_each(|name| tidy_away(&file, name));
            }
        }
    }
    Ok(())
}

/// Removes the folder that a file has left, if it has this name and is empty.
fn tidy_away(file: &Path, name: &str) {
    file.parent().filter(|parent| parent.ends_with(name)).into_iter().for_each(|parent| _ = Store::remove_dir(parent));
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::folder::fingerprint;

    fn staged(folder: &Path) -> Staging {
        for (name, text) in [("a", "a"), ("b.md", "b"), ("gone", "gone"), ("note", "note")] {
            fs::write(folder.join(name), text).unwrap();
        }
        let mut staging = Staging::prepare(folder).unwrap();
        staging.put("a", b"new a", Some(fingerprint(b"a"))).unwrap();
        staging.rename("note", "moved/note").unwrap();
        staging.remove("gone", Some(fingerprint(b"gone")));
        staging.put("b.md", b"new b", Some(fingerprint(b"b"))).unwrap();
        staging
    }

    fn state(folder: &Path) -> [String; 5] {
        ["a", "b.md", "gone", "note", "moved/note"]
            .map(|name| fs::read_to_string(folder.join(name)).unwrap_or_default())
    }

    /// As if killed after the journal was written and this many steps were done.
    fn cut_short(folder: &Path, done: usize) {
        let staging = staged(folder);
        let (steps, last) = (serde_json::to_vec(&staging.steps).unwrap(), aside(folder).join("3"));
        carry_out(folder, &staging.steps[..done], false).unwrap();
        std::mem::forget(staging);
        write_whole(&journal(folder), &steps).unwrap();
        let left = [(aside(folder).join("0"), "new a", done < 1), (last, "new b", done < 4)];
        left.into_iter().filter(|file| file.2).for_each(|(path, text, _)| fs::write(path, text).unwrap());
    }

    #[test]
    fn a_kill_at_any_step_ends_in_the_old_state_or_the_new() {
        let early = tempfile::tempdir().unwrap();
        std::mem::forget(staged(early.path()));
        recover(early.path()).unwrap();
        assert_eq!(state(early.path()), ["a", "b", "gone", "note", ""]);
        for done in 0..=4 {
            let late = tempfile::tempdir().unwrap();
            cut_short(late.path(), done);
            recover(late.path()).unwrap();
            assert_eq!(state(late.path()), ["new a", "new b", "", "", "note"], "after {done} steps");
            assert!(!is_unfinished(late.path()));
        }
    }

    #[test]
    fn an_edit_made_after_the_kill_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        cut_short(folder.path(), 1);
        fs::write(folder.path().join("b.md"), "mine").unwrap();
        recover(folder.path()).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("b.edited.md")).unwrap(), "mine");
    }

    #[test]
    fn a_journal_cannot_reach_outside_its_folder() {
        let outer = tempfile::tempdir().unwrap();
        let (folder, steps) =
            (outer.path().join("a"), r#"[{"put":{"path":"../out"}},{"move":{"from":"x","to":"../x"}}]"#);
        for (file, text) in [(journal(&folder), steps), (aside(&folder).join("0"), ""), (folder.join("x"), "")] {
            write_whole(&file, text.as_bytes()).unwrap();
        }
        recover(&folder).unwrap();
        assert_eq!(fs::read_dir(outer.path()).unwrap().count(), 1);
    }
}
