//! What is wrong with a pack, where, and what to do.

use crate::content::english::counted;
use crate::error::{Error, ErrorKind};

/// No more of one run's faults are shown.
const MOST_FAULTS: usize = 1000;
/// A row is known by this many letters of its name.
const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug)]
pub struct Fault {
    file: String,
    /// Counted from 1; 0 if the fault lies in no one line.
    line: u32,
    /// That of its row.
    name: Box<str>,
    message: Box<str>,
    hint: Box<str>,
    /// The others that were found in the same run.
    others: Vec<Fault>,
}

impl Fault {
    pub fn new(line: u32, message: impl Into<String>, hint: impl Into<String>) -> Self {
        let (message, hint) = (message.into().into_boxed_str(), hint.into().into_boxed_str());
        Self { file: String::new(), line, name: Box::default(), message, hint, others: Vec::new() }
    }

    /// Names the file, unless a reader has named a part of it.
    pub fn in_file(mut self, file: &str) -> Self {
        if self.file.is_empty() {
            file.clone_into(&mut self.file);
        }
        self.others = self.others.into_iter().map(|other| other.in_file(file)).collect();
        self
    }

    pub fn named(self, name: &str) -> Self {
        let shown = name.chars().take(LONGEST_NAME).chain(name.chars().nth(LONGEST_NAME).map(|_| '…'));
        Self { name: String::from_iter(shown).into(), ..self }
    }

    fn apart(mut self) -> impl Iterator<Item = Self> {
        let others = std::mem::take(&mut self.others);
        [self].into_iter().chain(others)
    }

    /// Fails with all of them, if there are any.
    pub fn all(faults: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        let mut faults = faults.into_iter().flat_map(Self::apart);
        faults.next().map_or(Ok(()), |first| Err(Self { others: faults.collect(), ..first }))
    }

    /// Every value, or every fault.
    pub fn each<T>(results: impl IntoIterator<Item = Result<T, Self>>) -> Result<Vec<T>, Self> {
        let mut values = Vec::new();
        Self::all(results.into_iter().filter_map(|result| result.map(|value| values.push(value)).err()))?;
        Ok(values)
    }

    pub fn both<A, B>(one: Result<A, Self>, other: Result<B, Self>) -> Result<(A, B), Self> {
        Self::all([one.as_ref().err(), other.as_ref().err()].into_iter().flatten().cloned())?;
        Ok((one?, other?))
    }

    fn said(&self) -> String {
        let name = if self.name.is_empty() { String::new() } else { format!(" ({})", self.name) };
        printable(&format!("{}{name}: {}", place(&self.file, self.line), self.message))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        let mut faults = Vec::from_iter(fault.apart());
        faults.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        faults.dedup_by_key(|fault| fault.said());
        if let [only] = faults.as_slice() {
            return Self::new(ErrorKind::Pack, only.said(), printable(&only.hint));
        }
        let shown =
            faults.iter().take(MOST_FAULTS).map(|fault| format!("{}; {}", fault.said(), printable(&fault.hint)));
        let first = if faults.len() > MOST_FAULTS {
            format!(", of which these are the first {MOST_FAULTS}")
        } else {
            String::new()
        };
        let hint = format!("mend the {}{first}, and try again", counted(faults.len(), "fault"));
        Self::new(ErrorKind::Pack, Vec::from_iter(shown).join("\n"), hint)
    }
}

/// Stored packs have no files. A spreadsheet has rows where other files have lines.
pub fn place(file: &str, line: u32) -> String {
    let lower = file.to_lowercase();
    let is_sheet =
        [".csv", ".tsv", ".tab", ".xlsx"].iter().any(|it| lower.ends_with(it)) || lower.contains(".xlsx, sheet");
    match (file, line) {
        ("", _) => "the packs that the folder keeps".to_owned(),
        (_, 0) => file.to_owned(),
        _ => format!("{file}, {} {line}", if is_sheet { "row" } else { "line" }),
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
pub struct LineFinder(Vec<usize>);

impl LineFinder {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    pub fn at(&self, offset: usize) -> u32 {
        self.0.partition_point(|&end| end < offset) as u32 + 1
    }
}

/// What a reader assumed or passed over, each with its line.
pub type Notes = Vec<(u32, String)>;

/// A message that quotes the offending word in backticks, and a hint.
pub type Complaint = (String, String);
