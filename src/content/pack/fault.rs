//! What is wrong with a pack, where, and what to do.

use crate::error::{Error, ErrorKind};

#[derive(Clone, Debug)]
pub struct Fault {
    file: String,
    /// Counted from 1; 0 if the fault lies in no one line.
    line: u32,
    message: String,
    hint: String,
}

impl Fault {
    pub fn new(line: u32, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { file: String::new(), line, message: message.into(), hint: hint.into() }
    }

    /// Names the file, unless a reader has named a part of it.
    pub fn in_file(mut self, file: &str) -> Self {
        if self.file.is_empty() {
            file.clone_into(&mut self.file);
        }
        self
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        let message = printable(&format!("{}: {}", place(&fault.file, fault.line), fault.message));
        Self::new(ErrorKind::Pack, message, printable(&fault.hint))
    }
}

/// Stored packs have no files.
pub fn place(file: &str, line: u32) -> String {
    match (file, line) {
        ("", _) => "the packs that the folder keeps".to_owned(),
        (_, 0) => file.to_owned(),
        _ => format!("{file}, line {line}"),
    }
}

/// Messages quote the pack, which must neither flood a terminal nor steer it.
pub fn printable(message: &str) -> String {
    const LONGEST: usize = 700;
    let shown = message.chars().take(LONGEST).map(|letter| if letter.is_control() { ' ' } else { letter });
    shown.chain(message.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// The one of `known` that a mistyped word was probably meant to be.
pub fn nearest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let word = word.to_lowercase();
    let slack = (word.len() / 4).min(2);
    let alike = known.into_iter().filter(|name| name.as_ref().len().abs_diff(word.len()) <= slack);
    let misses = alike.map(|name| (strsim::osa_distance(&word, name.as_ref()), name));
    misses.filter(|(miss, _)| *miss <= slack).min_by_key(|(miss, _)| *miss).map(|(_, name)| name)
}

/// A hint that starts with a guess, if there is one.
pub fn guess_or<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>, otherwise: &str) -> String {
    nearest(word, known)
        .map_or(otherwise.to_owned(), |name| format!("did you mean `{}`? If not, {otherwise}", name.as_ref()))
}

/// Finds the line that holds a byte of a text.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    pub fn at(&self, offset: usize) -> u32 {
        self.0.partition_point(|&end| end < offset) as u32 + 1
    }
}
