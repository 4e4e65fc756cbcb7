//! Each chapter's pieces, in the sizes of type that it may be tried in.

use super::chapter::{Chapter, ChapterDraft, ChapterKind, faults, is_thin};
use super::flow::Break;
use super::galley::{Content, Galley};
use super::measure::EditionPurpose;
use super::sheet::PageSetup;
use crate::book::{Block, Book, BookPart, Heading};
use crate::model::Adventure;

/// Of the type's usual size: a chapter that is meant for one page takes the largest that keeps it there.
const ONE_PAGE_SCALES: [f64; 7] = [1.3, 1.2, 1.1, 1.0, 0.92, 0.85, 0.8];
/// The scale of its type and the gap above each chapter, in ems. The first that fits one page is taken.
const CONTENTS_SETTINGS: [(f64, f64); 5] = [(1.3, 2.2), (1.3, 1.3), (1.2, 0.7), (1.0, 0.7), (0.85, 0.7)];
const SHEET_SIZES_PT: [f64; 7] = [9.0, 8.2, 7.5, 7.0, 6.6, 6.2, 5.8];
/// A chapter that has a mostly empty page is tried in slightly other type, to do without that page or to fill it.
const CHAPTER_SCALES: [f64; 5] = [1.0, 0.96, 0.91, 1.05, 1.1];
/// For what stands between a level's map and its key: the largest that keeps it to the opening spread.
const OVERVIEW_SCALES: [f64; 4] = [0.9, 0.85, 0.8, 0.75];

pub fn contents<'a>(parts: &[BookPart<'a>], sheet: &PageSetup) -> ChapterDraft<'a> {
    let setting = |(scale, gap): (f64, f64)| {
        let mut galley = Galley::new(sheet.size * scale, sheet.column(), false);
        galley.push(Content::Title(Heading::of_contents()), 0.0, Break::Page);
        for (part, block) in parts.iter().flat_map(|part| part.blocks.iter().map(move |block| (part, block))) {
            match block {
                Block::Heading(it) if it.depth == 1 => galley.push(Content::Listing(it), gap, Break::Page),
                Block::Heading(it) if part.level().is_none() && !part.is_one_page() => {
                    galley.push(Content::Listing(it), gap / 5.0, Break::Column);
                }
                _ => {}
            }
        }
        Book::guide_to_print().iter().for_each(|block| galley.add(block));
        galley.pieces
    };
    let settings = CONTENTS_SETTINGS.map(setting).into();
    ChapterDraft { name: "contents".to_owned(), folio: "I".to_owned(), kind: ChapterKind::Plain, settings }
}

pub fn draft<'a>(
    part: &BookPart<'a>,
    adventure: &Adventure,
    sheet: &PageSetup,
    purpose: EditionPurpose,
    scales: &[f64],
) -> ChapterDraft<'a> {
    let kind = match part.level() {
        Some(number) if purpose == EditionPurpose::Sheets => ChapterKind::Sheet(number),
        Some(number) => ChapterKind::Level { number, is_last: adventure.brief.is_last(number) },
        None => ChapterKind::Plain,
    };
    let setting = |size: f64, is_index_brief: bool| {
        let mut galley = Galley::new(size, sheet.column(), purpose == EditionPurpose::Sheets);
        let key = part.blocks.iter().position(|block| matches!(block, Block::Entry { .. })).unwrap_or(0);
        for (i, block) in part.blocks.iter().enumerate() {
            let is_usual = matches!(kind, ChapterKind::Level { .. }) && !(1..key).contains(&i);
            galley.size = if is_usual { sheet.size } else { size };
            match block {
                Block::Table { rows, .. } if is_index_brief && i + 1 == key => galley.add_run_in(rows),
                _ => galley.add(block),
            }
        }
        galley.pieces
    };
    let sizes = scales.iter().map(|scale| sheet.size * scale);
    let settings = match kind {
        ChapterKind::Sheet(_) => SHEET_SIZES_PT.map(|size| setting(size, false)).into(),
        // As a last resort, the index of rooms gives only their names.
        ChapterKind::Level { .. } if scales.len() > 1 => {
            sizes.clone().map(|size| setting(size, false)).chain(sizes.map(|size| setting(size, true))).collect()
        }
        _ => sizes.map(|size| setting(size, false)).collect(),
    };
    ChapterDraft { name: part.name.clone(), folio: part.folio.clone(), kind, settings }
}

/// Of its type, or of a level's overview. The rest are tried only if it `needs_other_type`.
pub fn scales(part: &BookPart, sheet: &PageSetup) -> &'static [f64] {
    match part.is_one_page() {
        true if sheet.is_small() => &ONE_PAGE_SCALES[2..],
        true if part.folio.is_empty() => &ONE_PAGE_SCALES[1..],
        true => &ONE_PAGE_SCALES,
        false if part.level().is_some() => &OVERVIEW_SCALES,
        false => &CHAPTER_SCALES,
    }
}

pub fn needs_other_type(Chapter { pages, pieces, kind, .. }: &Chapter, part: &BookPart, sheet: &PageSetup) -> bool {
    match kind {
        ChapterKind::Plain if part.folio.is_empty() && pages.len() > 2 => true,
        ChapterKind::Plain => pages.len() > 1 && (part.is_one_page() || pages.iter().any(|page| is_thin(page, sheet))),
        ChapterKind::Level { .. } => faults(pages, pieces, *kind, sheet) > 0,
        ChapterKind::Sheet(_) => false,
    }
}
