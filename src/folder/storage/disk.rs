//! A real file system, under the rules of Windows and macOS as well as Linux.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};
use std::{fs, thread};

use atomic_write_file::AtomicWriteFile;

use super::{About, Flush, Kind, Storage};
use crate::export::Format;

/// Windows's errors for a file that another program has open: access denied, and a sharing or lock violation.
const IN_USE: [i32; 3] = [5, 32, 33];
const PAUSES_MS: [u64; 6] = [10, 20, 50, 100, 300, 500];

pub struct Disk;

fn about(found: &fs::Metadata) -> About {
    let kinds = [(found.is_file(), Kind::File), (found.is_dir(), Kind::Folder), (found.is_symlink(), Kind::Link)];
    let changed = found.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    About {
        kind: kinds.into_iter().find(|(is_so, _)| *is_so).map_or(Kind::Other, |(_, kind)| kind),
        length: found.len(),
        changed: changed.map_or(0, |since| since.as_secs()),
    }
}

/// Windows locks only a file that is open to read or write, not to append, and NFS only one that is open to write.
/// Where it cannot be written it is read, so that such a folder can still be opened.
fn lock_file(path: &Path) -> io::Result<fs::File> {
    let opened = fs::File::options().read(true).write(true).create(!path.is_symlink()).truncate(false).open(path);
    opened.or_else(|cause| fs::File::open(path).map_err(|_| cause))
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

impl Storage for Disk {
    type Lock = fs::File;

    const DEFERRED: &[Format] = &[Format::Pdf];

    fn about(path: &Path) -> io::Result<About> {
        fs::metadata(path).map(|found| about(&found))
    }

    fn about_itself(path: &Path) -> io::Result<About> {
        fs::symlink_metadata(path).map(|found| about(&found))
    }

    fn entries(folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.file_name()).collect())
    }

    fn read(path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn open(path: &Path) -> io::Result<impl Read + Seek> {
        fs::File::open(path)
    }

    fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::write(path, bytes)
    }

    fn write_and_flush(path: &Path, bytes: &[u8]) -> io::Result<Flush> {
        let mut file = fs::File::create(path)?;
        file.write_all(bytes)?;
        let flush = thread::Builder::new().spawn(move || file.sync_all())?;
        Ok(Box::new(move || flush.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    }

    fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    }

    fn probe(folder: &Path) -> io::Result<()> {
        tempfile::tempfile_in(folder).map(drop)
    }

    fn rename(from: &Path, to: &Path) -> io::Result<()> {
        patiently(cfg!(windows), || fs::rename(from, to))
    }

    fn create_dir(path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn create_dir_all(path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn remove_file(path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn remove_dir(path: &Path) -> io::Result<()> {
        fs::remove_dir(path)
    }

    fn remove_dir_all(path: &Path) -> io::Result<()> {
        patiently(cfg!(windows), || fs::remove_dir_all(path))
    }

    fn lock(path: &Path) -> io::Result<fs::File> {
        lock_file(path).and_then(|file| file.lock().map(|()| file))
    }

    fn try_lock(path: &Path) -> Option<fs::File> {
        lock_file(path).ok().filter(|file| file.try_lock().is_ok())
    }

    fn is_locked(path: &Path) -> io::Result<bool> {
        Ok(fs::File::open(path)?.try_lock_shared().is_err())
    }
}

#[cfg(windows)]
impl Disk {
    /// Fails for a file that is read-only, or that another program has open.
    pub fn open_to_replace(file: &Path) -> io::Result<fs::File> {
        use std::os::windows::fs::OpenOptionsExt;
        const DELETE_AND_WRITE: u32 = 0x0001_0000 | 0x0002;
        patiently(true, || fs::File::options().access_mode(DELETE_AND_WRITE).open(file))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_lock_is_open_to_read_and_write_and_not_to_append() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let mut file = Disk::lock(&path).unwrap();
        assert_eq!(file.read(&mut [0]).unwrap(), 0);
        assert!(lock_file(&path).unwrap().try_lock().is_err());
        file.write_all(b"ab").unwrap();
        drop(file);
        Disk::lock(&path).unwrap().write_all(b"c").unwrap();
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
