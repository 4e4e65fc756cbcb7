//! All that the command prints. A closed pipe is no failure, and a full disk is.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use delvewright::{File, Saved};

static IS_QUIET: AtomicBool = AtomicBool::new(false);
static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// A line of what the command was asked to show.
macro_rules! show {
    ($($words:tt)*) => { $crate::cli::report::show_bytes((format!($($words)*) + "\n").as_bytes()) };
}

/// A line about what it did, unless it is to be quiet.
macro_rules! say {
    ($($words:tt)*) => { if !$crate::cli::report::is_quiet() { $crate::cli::report::show!($($words)*) } };
}

/// A line on standard error.
macro_rules! complain {
    ($($words:tt)*) => { _ = std::io::Write::write_all(&mut std::io::stderr(), (format!($($words)*) + "\n").as_bytes()) };
}
pub(super) use {complain, say, show};

pub fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Ordering::Relaxed);
}

pub fn is_quiet() -> bool {
    IS_QUIET.load(Ordering::Relaxed)
}

/// Whether something could not be shown.
pub fn has_failed() -> bool {
    HAS_FAILED.load(Ordering::Relaxed)
}

pub fn show_bytes(bytes: &[u8]) {
    let mut out = io::stdout().lock();
    let failure = out.write_all(bytes).and_then(|()| out.flush()).err();
    if let Some(cause) = failure.filter(|cause| cause.kind() != io::ErrorKind::BrokenPipe)
        && !HAS_FAILED.swap(true, Ordering::Relaxed)
    {
        complain!("error: cannot write to standard output: {cause}");
    }
}

pub fn warn_of(files: &[File]) {
    for (path, note) in files.iter().filter_map(|file| Some((&file.path, file.note.as_ref()?))) {
        complain!("warning: {path}: {note}");
    }
}

pub fn saved(dir: &Path, saved: &Saved) {
    const MOST_LISTED: usize = 24;
    let (maps, others): (Vec<&str>, Vec<&str>) =
        saved.written.iter().map(String::as_str).partition(|path| path.starts_with("maps/"));
    match saved.written.len() {
        0 => say!("{} is up to date.", dir.display()),
        1..=MOST_LISTED => say!("Wrote to {}: {}", dir.display(), saved.written.join(", ")),
        _ => say!("Wrote to {}: {} and {} files in maps/", dir.display(), others.join(", "), maps.len()),
    }
    besides(saved);
}

/// All that a save has to tell, but for what it wrote.
pub fn besides(saved: &Saved) {
    if !saved.removed.is_empty() {
        say!("Removed: {}", saved.removed.join(", "));
    }
    saved.asides().iter().for_each(|aside| show!("{aside}"));
    saved.warnings.iter().for_each(|warning| complain!("warning: {warning}"));
}
