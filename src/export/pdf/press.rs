//! Runs Typst on a template and its data. Text reaches it only as data, so it can never become markup.

use std::collections::BTreeMap;

use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration, Smart};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;

use super::fonts::Fonts;
use crate::error::Error;
use crate::model::GENERATOR;

/// By their paths, which start with `/`.
pub type Files = BTreeMap<String, Bytes>;

/// How every piece of a book looks. Any template may import it.
const PIECES: (&str, &str) = ("/pieces.typ", include_str!("../../../assets/book/pieces.typ"));

fn failed(why: impl std::fmt::Display) -> Error {
    Error::generation(format!("cannot typeset the PDF: {why}"))
}

fn first(faults: impl AsRef<[SourceDiagnostic]>) -> Error {
    failed(faults.as_ref().first().map_or("", |fault| &fault.message))
}

fn compile(template: &str, files: Files, fonts: &Fonts) -> Result<PagedDocument, Error> {
    let source = |(path, text): (&str, &str)| {
        let path = VirtualPath::new(path).map_err(failed)?;
        Ok::<_, Error>(Source::new(RootedPath::new(VirtualRoot::Project, path).intern(), text.to_owned()))
    };
    let press = Press {
        library: LazyHash::new(Library::default()),
        font_book: LazyHash::new(FontBook::from_fonts(fonts.all())),
        fonts: fonts.all(),
        sources: [source(("/main.typ", template))?, source(PIECES)?],
        files,
    };
    let document = typst::compile::<PagedDocument>(&press).output.map_err(first);
    // Typst would otherwise keep every page that this process has set.
    typst::comemo::evict(0);
    document
}

/// The height of each page, in points.
pub fn heights(template: &str, files: Files, fonts: &Fonts) -> Result<Vec<f64>, Error> {
    Ok(compile(template, files, fonts)?.pages().iter().map(|page| page.frame.height().to_pt()).collect())
}

pub fn print(template: &str, files: Files, fonts: &Fonts) -> Result<Vec<u8>, Error> {
    let creator = Smart::Custom(Some(GENERATOR.to_owned()));
    let options = typst_pdf::PdfOptions { tagged: false, creator, ..Default::default() };
    let pdf = typst_pdf::pdf(&compile(template, files, fonts)?, &options).map_err(first);
    typst::comemo::evict(0);
    pdf
}

/// All that Typst can see: no disk, no clock and no system fonts.
struct Press<'a> {
    library: LazyHash<Library>,
    font_book: LazyHash<FontBook>,
    fonts: &'a [Font],
    /// The template is first.
    sources: [Source; 2],
    files: Files,
}

impl World for Press<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.font_book
    }

    fn main(&self) -> FileId {
        self.sources[0].id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        self.sources.iter().find(|source| source.id() == id).cloned().ok_or(FileError::AccessDenied)
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        self.files.get(id.vpath().get_with_slash()).cloned().ok_or(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.get(index).cloned()
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
