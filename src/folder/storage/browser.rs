//! The files that the web page keeps. It stores all that one request wrote in one transaction, and runs the request
//! again if another tab came first, so nothing here has to wait, flush or lock.

use std::ffi::OsString;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use super::{About, Flush, Storage};
use crate::export::Format;
use crate::host::{ask, ask_for};

pub struct Browser;

fn act(verb: &str, path: &Path, bytes: &[u8]) -> io::Result<()> {
    ask(verb, &path.to_string_lossy(), bytes).map(drop)
}

impl Storage for Browser {
    type Lock = Self;

    /// Nobody can open a file here, and there is one core to draw with.
    const DEFERRED: &[Format] = &[Format::Markdown, Format::Svg, Format::Png, Format::Pdf, Format::Html];

    fn about(path: &Path) -> io::Result<About> {
        ask_for("about", &path.to_string_lossy())
    }

    fn about_itself(path: &Path) -> io::Result<About> {
        Self::about(path)
    }

    fn entries(folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(ask_for::<Vec<String>>("entries", &folder.to_string_lossy())?.into_iter().map(OsString::from).collect())
    }

    fn read(path: &Path) -> io::Result<Vec<u8>> {
        ask("read", &path.to_string_lossy(), &[])
    }

    fn open(path: &Path) -> io::Result<impl Read + Seek> {
        Self::read(path).map(Cursor::new)
    }

    fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
        act("write", path, bytes)
    }

    fn write_and_flush(path: &Path, bytes: &[u8]) -> io::Result<Flush> {
        Self::write(path, bytes)?;
        Ok(Box::new(|| Ok(())))
    }

    fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
        Self::write(path, bytes)
    }

    fn probe(_: &Path) -> io::Result<()> {
        Ok(())
    }

    fn rename(from: &Path, to: &Path) -> io::Result<()> {
        act("rename", from, to.to_string_lossy().as_bytes())
    }

    fn create_dir(path: &Path) -> io::Result<()> {
        act("create_dir", path, &[])
    }

    fn create_dir_all(path: &Path) -> io::Result<()> {
        act("create_dir_all", path, &[])
    }

    fn remove_file(path: &Path) -> io::Result<()> {
        act("remove_file", path, &[])
    }

    fn remove_dir(path: &Path) -> io::Result<()> {
        act("remove_dir", path, &[])
    }

    fn remove_dir_all(path: &Path) -> io::Result<()> {
        act("remove_dir_all", path, &[])
    }

    fn lock(path: &Path) -> io::Result<Self> {
        if Self::exists(path) { Ok(Self) } else { Self::write(path, &[]).map(|()| Self) }
    }

    fn try_lock(path: &Path) -> Option<Self> {
        Self::lock(path).ok()
    }

    fn is_locked(path: &Path) -> io::Result<bool> {
        ask_for("is_locked", &path.to_string_lossy())
    }
}
