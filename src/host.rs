//! All that the library asks of the web page that runs it. `assets/web/worker.js` is the other end.

use std::io;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Returns the length of the answer, or minus the place of the failure in [`FAILURES`], counted from 1.
    fn question(words: *const u8, words_length: usize, bytes: *const u8, bytes_length: usize) -> isize;
    /// Copies the last answer there.
    fn answer(to: *mut u8);
}

const FAILURES: [io::ErrorKind; 5] = [
    io::ErrorKind::NotFound,
    io::ErrorKind::AlreadyExists,
    io::ErrorKind::IsADirectory,
    io::ErrorKind::NotADirectory,
    io::ErrorKind::DirectoryNotEmpty,
];

/// `verb` is one word.
pub fn ask(verb: &str, subject: &str, bytes: &[u8]) -> io::Result<Vec<u8>> {
    let words = format!("{verb} {subject}");
    // SAFETY: the page only reads these two slices, and keeps no pointer.
    let length = unsafe { question(words.as_ptr(), words.len(), bytes.as_ptr(), bytes.len()) };
    if length < 0 {
        return Err(FAILURES.get(length.unsigned_abs() - 1).copied().unwrap_or(io::ErrorKind::Other).into());
    }
    let mut given = vec![0; length.unsigned_abs()];
    // SAFETY: the page writes as many bytes as it has just said.
    unsafe { answer(given.as_mut_ptr()) };
    Ok(given)
}

/// The same, when the answer is JSON.
pub fn ask_for<T: serde::de::DeserializeOwned>(verb: &str, subject: &str) -> io::Result<T> {
    Ok(serde_json::from_slice(&ask(verb, subject, &[])?)?)
}
