//! File operations that must hold under the rules of Windows and macOS as well as Linux.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

use crate::error::Error;

/// What a file browser leaves in any folder that it shows.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];
/// Windows's errors for a file that another program has open: access denied, and a sharing or lock violation.
const IN_USE: [i32; 3] = [5, 32, 33];
const PAUSES_MS: [u64; 6] = [10, 20, 50, 100, 300, 500];

pub fn is_litter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| LITTER.iter().any(|litter| name.eq_ignore_ascii_case(litter)))
}

/// Windows locks only a file that is open to read or write, not to append, and NFS only one that is open to write.
/// Where it cannot be written it is read, so that such a folder can still be opened.
pub fn lock_file(path: &Path) -> io::Result<fs::File> {
    let opened = fs::File::options().read(true).write(true).create(!path.is_symlink()).truncate(false).open(path);
    opened.or_else(|cause| fs::File::open(path).map_err(|_| cause))
}

/// Waits for whoever holds it.
pub fn lock(path: &Path) -> Result<fs::File, Error> {
    lock_file(path).and_then(|file| file.lock().map(|()| file)).map_err(|cause| Error::writing(path, &cause))
}

/// On Windows, a virus scanner or an indexer holds each new file for a moment.
fn patiently<T>(is_windows: bool, mut act: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES_MS {
        match act() {
            Err(cause) if is_windows && cause.raw_os_error().is_some_and(|code| IN_USE.contains(&code)) => {
                thread::sleep(Duration::from_millis(pause));
            }
            outcome => return outcome,
        }
    }
    act()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(cfg!(windows), || fs::rename(from, to))
}

pub fn remove_all(folder: &Path) -> io::Result<()> {
    patiently(cfg!(windows), || fs::remove_dir_all(folder))
}

/// Windows will not replace or remove a file that is read-only, or that a PDF reader has open.
#[cfg(windows)]
pub fn refuse_held(file: &Path) -> Result<(), Error> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_AND_WRITE: u32 = 0x0001_0000 | 0x0002;
    match patiently(true, || fs::File::options().access_mode(DELETE_AND_WRITE).open(file)) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::new(
            crate::error::ErrorKind::Files,
            format!("cannot write {}: {cause}", file.display()),
            "close it in the program that has it open, and see that it is not read-only",
        )),
        _ => Ok(()),
    }
}

#[cfg(not(windows))]
pub fn refuse_held(_: &Path) -> Result<(), Error> {
    Ok(())
}

/// A folder may have come from anyone, so a path in its records is not trusted to stay inside it.
pub fn is_inward(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// The file at a recorded path, unless the way to it leads out of the folder or through a link.
pub fn within(folder: &Path, path: &str) -> Option<PathBuf> {
    let is_link = |it: &Path| it != Path::new("") && folder.join(it).is_symlink();
    (is_inward(path) && !Path::new(path).ancestors().any(is_link)).then(|| folder.join(path))
}

/// With links, `..` and the system's other spellings of a name resolved, though its last parts need not exist.
pub fn resolved(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            Component::Normal(name) => real = fs::canonicalize(real.join(name)).unwrap_or_else(|_| real.join(name)),
            _ => real.push(part),
        }
    }
    real
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn a_new_lock_is_open_to_read_and_write_and_not_to_append() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let mut file = lock(&path).unwrap();
        assert_eq!(file.read(&mut [0]).unwrap(), 0);
        assert!(lock_file(&path).unwrap().try_lock().is_err());
        file.write_all(b"ab").unwrap();
        drop(file);
        lock(&path).unwrap().write_all(b"c").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"cb");
    }

    #[test]
    fn a_file_in_use_is_tried_again_only_on_windows() {
        let tries = |is_windows| {
            let mut count = 0;
            _ = patiently(is_windows, || {
                count += 1;
                if count < 3 { Err(io::Error::from_raw_os_error(32)) } else { Ok(()) }
            });
            count
        };
        assert_eq!([true, false].map(tries), [3, 1]);
    }
}
