//! Reads the files of packs. Nothing but the named file, or what lies within the named folder, is opened.

use std::fs;
use std::io::Read;
use std::path::Path;

use walkdir::WalkDir;

use crate::content::pack::{LARGEST_FILE, LARGEST_TOTAL, Packs, is_readable, too_large};
use crate::error::{Error, ErrorKind};

const MOST_FILES: usize = 2000;
/// Files that tell of a pack, and hold none of its tables.
const PAPERS: [&str; 5] = ["readme", "license", "licence", "changelog", "credits"];

impl Packs {
    /// Reads packs, each a file or a folder of files. Later packs take effect over earlier ones.
    pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let mut reader = Reader { notes: Vec::new(), bytes_left: LARGEST_TOTAL };
        let packs = paths.into_iter().map(|path| reader.pack(path.as_ref())).collect::<Result<Vec<_>, Error>>()?;
        Ok(Self::from_files(&packs)?.with_notes(reader.notes))
    }
}

struct Reader {
    notes: Vec<String>,
    bytes_left: usize,
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Files,
        format!("cannot read {}: {cause}", path.display()),
        "name a file or a folder of tables",
    )
}

fn refused(path: &Path, why: &str, hint: &str) -> Error {
    Error::new(ErrorKind::Pack, format!("{}: {why}", path.display()), hint)
}

impl Reader {
    fn pack(&mut self, root: &Path) -> Result<Vec<(String, Vec<u8>)>, Error> {
        if !root.is_dir() {
            return Ok(vec![self.file(root)?]);
        }
        // Hidden files, and those with which Excel marks a workbook as open.
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~'])
        };
        let mut files = Vec::new();
        for (count, entry) in
            WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_shown).enumerate().skip(1)
        {
            let entry = entry.map_err(|cause| unreadable(root, cause))?;
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
            if count > MOST_FILES {
                return Err(refused(
                    root,
                    &format!("it holds more than {MOST_FILES} files"),
                    "name a folder of tables alone",
                ));
            } else if entry.path_is_symlink() {
                return Err(refused(
                    path,
                    "it is a link, and a pack may read nothing outside itself",
                    "put a copy of the file in its place",
                ));
            } else if entry.file_type().is_dir()
                || name
                    .split(|letter: char| !letter.is_alphanumeric())
                    .next()
                    .is_some_and(|word| PAPERS.contains(&word))
                || name.ends_with(".schema.json")
            {
                continue;
            } else if is_readable(&name) {
                files.push(self.file(path)?);
            } else {
                self.notes.push(format!("{}: passed over, as no table comes in such a file", path.display()));
            }
        }
        if files.is_empty() {
            return Err(refused(
                root,
                "there are no tables in it",
                "put .toml, .csv, .tsv, .xlsx, .md, .txt or .json files there",
            ));
        }
        Ok(files)
    }

    fn file(&mut self, path: &Path) -> Result<(String, Vec<u8>), Error> {
        let (name, about) = (path.display().to_string(), fs::metadata(path).map_err(|cause| unreadable(path, cause))?);
        if !about.is_file() {
            return Err(unreadable(path, "it is not an ordinary file"));
        }
        if about.len() > LARGEST_FILE as u64 {
            return Err(too_large(&name, LARGEST_FILE).into());
        }
        let mut bytes = Vec::new();
        let read = fs::File::open(path).and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|cause| unreadable(path, cause))?;
        self.bytes_left = self.bytes_left.checked_sub(bytes.len()).ok_or_else(|| too_large(&name, LARGEST_TOTAL))?;
        Ok((name, bytes))
    }
}
