//! The one error type: a cause, and a remedy.

use std::path::Path;

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    hint: String,
}

/// The sorts of failure that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option or a target is not valid.
    Usage,
    /// A file or folder could not be read or written, or was in the way.
    Files,
    /// A stored adventure is damaged or too new.
    Format,
    /// Something could not be made from valid input.
    Generation,
    /// A pack has a fault, or leaves the generator without something that it needs.
    Pack,
    /// A reroll would change something that is locked.
    Locked,
    /// A reroll would lose an edit. With `force` in its options, it goes ahead.
    Edited,
    /// The folder is not in the state that the call needs: it has changed since it was opened, or has nothing to undo.
    Conflict,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hint: hint.into() }
    }

    pub(crate) fn usage(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message, hint)
    }

    pub(crate) fn generation(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Generation, message, "try another seed, and please report this one with its options")
    }

    pub(crate) fn writing(path: &Path, cause: &std::io::Error) -> Self {
        let hint = "choose a folder that you can write to, on a disk with free space";
        Self::new(ErrorKind::Files, format!("cannot write {}: {cause}", path.display()), hint)
    }

    pub(crate) fn reading(path: &Path, cause: &std::io::Error) -> Self {
        let hint = "see that it is there, and that you may read it";
        Self::new(ErrorKind::Files, format!("cannot read {}: {cause}", path.display()), hint)
    }

    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.hint
    }
}
