//! Where folders are kept: on a disk, or in a browser's own store. The rest of `folder` is the same for both.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod disk;

use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

#[cfg(target_family = "wasm")]
pub use browser::Browser as Store;
#[cfg(not(target_family = "wasm"))]
pub use disk::Disk as Store;
use serde::Deserialize;

use crate::export::Format;

/// Keeps others out until it is dropped.
pub type Lock = <Store as Storage>::Lock;
/// Waits until a file would outlast a power cut.
pub type Flush = Box<dyn FnOnce() -> io::Result<()> + Send + Sync>;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    File,
    Folder,
    Link,
    Other,
}

#[derive(Clone, Copy, Deserialize)]
pub struct About {
    pub kind: Kind,
    pub length: u64,
    /// In seconds since 1970.
    pub changed: u64,
}

/// Each acts and fails as its namesake in `std::fs` does.
pub trait Storage {
    type Lock: Send + Sync;

    /// The formats that the studio does not keep here, but makes when they are asked for.
    const DEFERRED: &[Format];

    /// Of what a link leads to.
    fn about(path: &Path) -> io::Result<About>;
    /// Of a link itself.
    fn about_itself(path: &Path) -> io::Result<About>;
    fn entries(folder: &Path) -> io::Result<Vec<OsString>>;
    fn read(path: &Path) -> io::Result<Vec<u8>>;
    fn open(path: &Path) -> io::Result<impl Read + Seek>;
    fn write(path: &Path, bytes: &[u8]) -> io::Result<()>;
    fn write_and_flush(path: &Path, bytes: &[u8]) -> io::Result<Flush>;
    /// It is never seen half written, even after a power cut.
    fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Fails if no file could be made in it.
    fn probe(folder: &Path) -> io::Result<()>;
    fn rename(from: &Path, to: &Path) -> io::Result<()>;
    fn create_dir(path: &Path) -> io::Result<()>;
    fn create_dir_all(path: &Path) -> io::Result<()>;
    fn remove_file(path: &Path) -> io::Result<()>;
    fn remove_dir(path: &Path) -> io::Result<()>;
    fn remove_dir_all(path: &Path) -> io::Result<()>;
    /// Waits for whoever holds it.
    fn lock(path: &Path) -> io::Result<Self::Lock>;
    fn try_lock(path: &Path) -> Option<Self::Lock>;
    /// It changes nothing.
    fn is_locked(path: &Path) -> io::Result<bool>;

    fn exists(path: &Path) -> bool {
        Self::about(path).is_ok()
    }

    fn is_file(path: &Path) -> bool {
        Self::about(path).is_ok_and(|it| it.kind == Kind::File)
    }

    fn is_dir(path: &Path) -> bool {
        Self::about(path).is_ok_and(|it| it.kind == Kind::Folder)
    }

    fn is_symlink(path: &Path) -> bool {
        Self::about_itself(path).is_ok_and(|it| it.kind == Kind::Link)
    }

    fn read_text(path: &Path) -> Option<String> {
        String::from_utf8(Self::read(path).ok()?).ok()
    }

    /// Those that are text. A folder that cannot be read has none.
    fn names(folder: &Path) -> Vec<String> {
        Self::entries(folder).into_iter().flatten().filter_map(|name| name.into_string().ok()).collect()
    }

    /// All under a folder, in order, by its path from there. It enters no link, and no folder whose name is not wanted.
    fn walk(root: &Path, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = (PathBuf, About)> {
        let inside = move |folder: &Path| {
            let mut names = Self::entries(&root.join(folder)).unwrap_or_default();
            names.retain(|name| is_wanted(&name.to_string_lossy()));
            names.sort();
            Vec::from_iter(names.into_iter().rev().map(|name| folder.join(name)))
        };
        let mut waiting = inside(Path::new(""));
        std::iter::from_fn(move || {
            loop {
                let path = waiting.pop()?;
                let Ok(about) = Self::about_itself(&root.join(&path)) else { continue };
                if about.kind == Kind::Folder {
                    waiting.extend(inside(&path));
                }
                return Some((path, about));
            }
        })
    }
}
