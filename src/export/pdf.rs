//! A book as a PDF. Typst gets the book as data for the template in `assets/`, so text can never become markup.

use std::collections::BTreeMap;

use kurbo::Rect;
use serde_json::{Value, json};
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;

use super::{Paper, svg};
use crate::book::Book;
use crate::draw::{FONT_FILES, Scene};
use crate::error::Error;

const TEMPLATE: &str = include_str!("../../assets/book/module.typ");
const SMALLEST_NUMBER_PT: f64 = 7.0;
const MM_PER_PT: f64 = 25.4 / 72.0;
/// Cells that neighbouring sheets of a large map share.
const OVERLAP: f64 = 3.0;
/// What a map page gives up to its margins and its footer.
const MAP_MARGINS_MM: (f64, f64) = (20.0, 28.0);

/// `maps` are the DM's, each with its stem.
pub fn write(book: &Book, maps: &[(String, Scene)], paper: Paper) -> Result<Vec<u8>, Error> {
    let (width, height) = paper.size_mm();
    let mut files = BTreeMap::new();
    let mut sheets_by_map = BTreeMap::new();
    for (stem, scene) in maps {
        let page = (width - MAP_MARGINS_MM.0, height - MAP_MARGINS_MM.1);
        let [upright, turned] = [page, (page.1, page.0)].map(|page| sheets(scene.view, scene.number_size, page));
        let is_turned = scene.view.aspect_ratio_width() > 1.1 && turned.len() <= upright.len();
        let sheets = if is_turned { turned } else { upright };
        let is_whole = sheets.len() == 1;
        let listed = sheets.into_iter().map(|(row, column, view)| {
            let file = format!("/{stem}-{row}-{column}.svg");
            let picture = if is_whole { svg::write(scene) } else { svg::write(&scene.cropped(view)) };
            files.insert(file.clone(), Bytes::from_string(picture));
            json!({ "file": file, "row": row, "column": column, "turned": is_turned, "shape": view.aspect_ratio_width() })
        });
        sheets_by_map.insert(stem, listed.collect::<Value>());
    }
    let anchors: BTreeMap<_, _> = book.headings().map(|heading| (&heading.anchor, true)).collect();
    let data = json!({ "book": book, "width": width, "height": height, "maps": sheets_by_map, "anchors": anchors });
    files.insert("/book.json".to_owned(), Bytes::from_string(data.to_string()));
    typeset(TEMPLATE, files)
}

/// The row, column and view of each page that a map needs for its numbers to be legible.
fn sheets(view: Rect, number_size: f64, (page_width, page_height): (f64, f64)) -> Vec<(u32, u32, Rect)> {
    let smallest_cell_mm = SMALLEST_NUMBER_PT * MM_PER_PT / number_size;
    let divide = |cells: f64, page_mm: f64| {
        let count = ((cells - OVERLAP) / (page_mm / smallest_cell_mm - OVERLAP)).ceil().max(1.0);
        (count as u32, (cells - OVERLAP) / count)
    };
    let ((columns, across), (rows, down)) = (divide(view.width(), page_width), divide(view.height(), page_height));
    let sheet = |row: u32, column: u32| {
        let corner = view.origin() + (f64::from(column) * across, f64::from(row) * down);
        (row + 1, column + 1, Rect::from_origin_size(corner, (across + OVERLAP, down + OVERLAP)))
    };
    (0..rows).flat_map(|row| (0..columns).map(move |column| sheet(row, column))).collect()
}

pub fn typeset(template: &str, files: BTreeMap<String, Bytes>) -> Result<Vec<u8>, Error> {
    let failed = |why: String| Error::generation(format!("cannot typeset the PDF: {why}"));
    let first =
        |faults: &[SourceDiagnostic]| failed(faults.first().map(|fault| fault.message.to_string()).unwrap_or_default());
    let fonts: Vec<Font> = FONT_FILES.iter().filter_map(|&file| Font::new(Bytes::new(file), 0)).collect();
    let path = VirtualPath::new("/main.typ").map_err(|cause| failed(cause.to_string()))?;
    let press = Press {
        library: LazyHash::new(Library::default()),
        font_book: LazyHash::new(FontBook::from_fonts(&fonts)),
        template: Source::new(RootedPath::new(VirtualRoot::Project, path).intern(), template.to_owned()),
        fonts,
        files,
    };
    let document = typst::compile::<PagedDocument>(&press).output.map_err(|faults| first(&faults))?;
    let pdf = typst_pdf::pdf(&document, &typst_pdf::PdfOptions { tagged: false, ..Default::default() })
        .map_err(|faults| first(&faults));
    // Typst would otherwise keep every book that this process has set.
    typst::comemo::evict(0);
    pdf
}

/// All that Typst can see: no disk, no clock and no system fonts.
struct Press {
    library: LazyHash<Library>,
    font_book: LazyHash<FontBook>,
    fonts: Vec<Font>,
    template: Source,
    files: BTreeMap<String, Bytes>,
}

impl World for Press {
    fn library(&self) -> &LazyHash<Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.font_book
    }

    fn main(&self) -> FileId {
        self.template.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        if id == self.main() { Ok(self.template.clone()) } else { Err(FileError::AccessDenied) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_is_tiled_only_when_its_numbers_would_be_too_small() {
        let page = (190.0, 269.0);
        assert_eq!(sheets(Rect::new(0.0, 0.0, 60.0, 80.0), 0.9, page).len(), 1);
        let view = Rect::new(5.0, 5.0, 165.0, 205.0);
        let tiles = sheets(view, 0.9, page);
        assert_eq!(tiles.len(), 9);
        let covered = tiles.iter().map(|tile| tile.2).reduce(|a, b| a.union(b)).unwrap();
        assert!((covered.area() - view.area()).abs() < 1e-6);
        for (_, _, tile) in tiles {
            let cell_mm = (page.0 / tile.width()).min(page.1 / tile.height());
            assert!(cell_mm * 0.9 / MM_PER_PT >= SMALLEST_NUMBER_PT);
        }
    }
}
