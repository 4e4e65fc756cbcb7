//! Knows a file that a power cut has left unfinished. Maps and books are written without waiting for the disk.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::storage::{Storage, Store};

/// A disk loses whole blocks, of this size or a multiple.
const BLOCK: u64 = 512;
const ENDS: [(&str, &[u8]); 5] =
    [("png", b"IEND\xae\x42\x60\x82"), ("svg", b"</svg>"), ("pdf", b"%%EOF"), ("uvtt", b"\"}"), ("md", b"\n")];

/// Whether it is empty, ends in zeros, or stops at the end of a block without the last bytes of its format.
pub fn is_cut(path: &Path) -> bool {
    let tail = || {
        let (mut file, mut tail) = (Store::open(path)?, Vec::new());
        let length = file.seek(SeekFrom::End(0))?;
        file.seek(SeekFrom::Start(length.saturating_sub(16)))?;
        file.read_to_end(&mut tail).map(|_| (length, tail))
    };
    let Ok::<_, io::Error>((length, tail)) = tail() else { return false };
    let end = ENDS.iter().find(|(ending, _)| path.extension().is_some_and(|own| own == *ending));
    let is_ended = end.is_none_or(|(_, end)| tail.ends_with(end) || tail.trim_ascii_end().ends_with(end));
    // Text in UTF-16 ends in one zero.
    tail.is_empty() || tail.ends_with(&[0; 4]) || (length.is_multiple_of(BLOCK) && !is_ended)
}
