//! What a save tells its user.

use super::notes;
use crate::book::{self, Book};
use crate::model::{Adventure, Note};

/// What a save did, as paths within the folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Saved {
    /// Files that are new or changed. The rest were not touched.
    pub written: Vec<String>,
    /// The tool's own files that no longer belong.
    pub removed: Vec<String>,
    /// Copies of files that were edited or were not the tool's own, which would otherwise have been replaced.
    pub kept: Vec<String>,
    /// In a vault, such a file stays where it is: its path, and that of ours beside it.
    pub beside: Vec<(String, String)>,
    /// Notes that went to `notes/orphaned` or came back: the old path and the new.
    pub(crate) moved: Vec<(String, String)>,
    /// What the user should be told of any file that is not quite what was asked for, each starting with its path,
    /// or with the option that it is about.
    pub warnings: Vec<String>,
    /// What the rerolls since the last save make out of date in a printed book, a sentence for each chapter.
    pub in_print: Vec<String>,
}

impl Saved {
    /// What became of the user's own work: a sentence for each of `kept` and `beside`, and for each note that was moved.
    pub fn asides(&self) -> Vec<String> {
        let why = "was edited, or is not known to be Delvewright's own";
        let kept = self.kept.iter().map(|copy| format!("A file {why}, so it is kept as {copy}"));
        let beside =
            self.beside.iter().map(|(yours, ours)| format!("{yours} {why}, so it stays, and the new one is {ours}"));
        let moved = self.moved.iter().map(|(from, to)| match to.starts_with(notes::ORPHANED) {
            true => format!("Your note {from} has lost its entry, so it is now {to}, and is printed in an appendix"),
            false => format!("Your note {from} is back at {to}"),
        });
        kept.chain(beside).chain(moved).collect()
    }
}

/// What the rerolls since `before`, which had these `notes`, have changed in the `whole` book, or else in the one-shot.
pub fn in_print(before: &Adventure, mut notes: Vec<Note>, after: &Adventure, whole: Option<&Book>) -> Vec<String> {
    let targets = Vec::from_iter(after.rerolls.iter().skip(before.rerolls.len()).map(|it| it.target.to_string()));
    let targets = Vec::from_iter(targets.iter().map(String::as_str));
    if targets.is_empty() {
        return Vec::new();
    }
    notes::fasten(&mut notes, before);
    let noted = (!notes.is_empty()).then(|| Adventure { notes, ..before.clone() });
    let before = noted.as_ref().unwrap_or(before);
    let printed = if whole.is_some() { book::compose(before) } else { book::one_shot(before) };
    let lines = match whole {
        Some(whole) => book::changes(&printed, whole, &targets),
        None => {
            let mut notes = before.notes.clone();
            notes::fasten(&mut notes, after);
            book::changes(&printed, &book::one_shot(&Adventure { notes, ..after.clone() }), &targets)
        }
    };
    crate::threads::discard(printed);
    lines
}
