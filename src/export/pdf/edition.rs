//! A book broken into pages of one size.
//!
//! Every piece is measured first, then the breaks are chosen, and then each page is set as planned. So the rooms on a
//! spread are known in time to draw their map, and no page reference can move a break.

use std::collections::BTreeMap;

use kurbo::Size;
use rayon::prelude::*;

use super::booklet;
use super::chapter::{Chapter, ChapterDraft, ChapterKind, faults, is_thin, open_levels_on_the_left};
use super::flow::Break;
use super::fonts::Fonts;
use super::frame::PageFrame;
use super::galley::{Content, Galley};
use super::look::Compositor;
use super::measure::{EditionPurpose, labels, measure};
use super::one_shot;
use super::pages::Pages;
use super::press::{self, PrintedPage};
use super::sheet::PageSetup;
use super::text::Setter;
use crate::book::{Block, Book, BookPart, Heading};
use crate::draw::{self, Audience, Look, Scene};
use crate::error::Error;
use crate::geometry::Hex;
use crate::model::{Adventure, MapId};

/// Of the type's usual size: a chapter that is meant for one page takes the largest that keeps it there.
const ONE_PAGE_SCALES: [f64; 7] = [1.3, 1.2, 1.1, 1.0, 0.92, 0.85, 0.8];
/// The scale of its type and the gap above each chapter, in ems. The first that fits one page is taken.
const CONTENTS_SETTINGS: [(f64, f64); 5] = [(1.3, 2.2), (1.3, 1.3), (1.2, 0.7), (1.0, 0.7), (0.85, 0.7)];
const SHEET_SIZES_PT: [f64; 7] = [9.0, 8.2, 7.5, 7.0, 6.6, 6.2, 5.8];
/// A chapter that has a mostly empty page is tried in slightly other type, to do without that page or to fill it.
const CHAPTER_SCALES: [f64; 5] = [1.0, 0.96, 0.91, 1.05, 1.1];
/// For what stands between a level's map and its key: the largest that keeps it to the opening spread.
const OVERVIEW_SCALES: [f64; 4] = [0.9, 0.85, 0.8, 0.75];

/// What every book of an adventure is set with.
#[derive(Clone, Copy)]
pub struct Shop<'a> {
    pub adventure: &'a Adventure,
    pub look: Look,
    pub fonts: &'a Fonts,
}

pub struct Edition<'a> {
    pub adventure: &'a Adventure,
    pub look: Look,
    pub book: &'a Book,
    pub sheet: PageSetup,
    pub chapters: Vec<Chapter<'a>>,
    pub scenes: BTreeMap<MapId, Scene>,
    pub treasure_maps: BTreeMap<Hex, Scene>,
    pub cover: Vec<Scene>,
    /// Whether spare room is ruled for notes.
    pub has_notes: bool,
    /// Whether its reader lacks the other chapters, so that their pages are not given.
    pub stands_alone: bool,
    fonts: &'a Fonts,
}

impl<'a> Edition<'a> {
    pub fn new(shop: Shop<'a>, book: &'a Book, sheet: PageSetup, purpose: EditionPurpose) -> Result<Self, Error> {
        let Shop { adventure, look, fonts } = shop;
        let audience = if purpose == EditionPurpose::Players { Audience::Players } else { Audience::Dm };
        let parts = book.parts();
        let labels = labels(&parts, purpose);
        let drawn =
            |map: &MapId| Some((map.clone(), draw::map(adventure, map, audience, look, &fonts.own)?.untitled()));
        let scenes: BTreeMap<_, _> = Vec::from_iter(book.maps()).into_par_iter().filter_map(drawn).collect();
        let chapters_on = |sheet: PageSetup| {
            let paged = |mut draft: ChapterDraft<'a>| {
                measure(&mut draft, &labels, &sheet, fonts);
                draft.paged(&sheet, &scenes)
            };
            let chapter = |part: &BookPart<'a>| {
                let (usual, others) = scales(part, &sheet).split_at(1);
                let first = paged(draft(part, adventure, &sheet, purpose, usual));
                let is_needed = needs_other_type(&first, part, &sheet);
                let again = is_needed.then(|| paged(draft(part, adventure, &sheet, purpose, others)));
                let faults = |it: &Chapter| faults(&it.pages, &it.pieces, it.kind, &sheet);
                again.filter(|again| faults(again) < faults(&first)).unwrap_or(first)
            };
            let has_contents = purpose == EditionPurpose::Module && !book.is_one_shot;
            let mut chapters = Vec::from_iter(has_contents.then(|| paged(contents(&parts, &sheet))));
            chapters.par_extend(parts.par_iter().with_max_len(1).map(chapter));
            match parts.iter().position(BookPart::is_spare) {
                Some(spare) => one_shot::gather(&mut chapters, spare),
                None => open_levels_on_the_left(&mut chapters),
            }
            (sheet, chapters)
        };
        let usual = chapters_on(sheet);
        let fits = |(_, chapters): &(PageSetup, Vec<Chapter>)| one_shot::fits(chapters);
        let smaller = one_shot::SCALES.iter().filter(|_| book.is_one_shot && !sheet.is_small() && !fits(&usual));
        let smaller = smaller.map(|scale| chapters_on(sheet.scaled(*scale))).find(fits);
        let (sheet, chapters) = smaller.unwrap_or(usual);
        let treasures = book.blocks.iter().filter_map(|block| match block {
            Block::Handout { treasure, .. } => *treasure,
            _ => None,
        });
        let treasure_maps = draw::region::treasure_maps(adventure, &Vec::from_iter(treasures), look.style.in_lines());
        let art = |map: &MapId| {
            let audience = if map.has_players_copy() { Audience::Players } else { Audience::Dm };
            draw::map(adventure, map, audience, look, &fonts.own).map(Scene::bare)
        };
        let cover = book.cover.iter().filter_map(art).collect();
        let has_notes = matches!(purpose, EditionPurpose::Module | EditionPurpose::Players);
        Ok(Self {
            adventure,
            look,
            book,
            sheet,
            chapters,
            scenes,
            treasure_maps,
            cover,
            has_notes,
            stands_alone: false,
            fonts,
        })
    }

    /// The whole book or one chapter, as single pages or `is_folded` into a booklet.
    pub fn print(&self, only: Option<usize>, is_folded: bool) -> Result<Vec<u8>, Error> {
        let (sheet, mut leaves) = (&self.sheet, self.leaves(only));
        let mut size = Size::new(sheet.paper.0, sheet.paper.1);
        if is_folded {
            if only.is_some_and(|chapter| matches!(self.chapters[chapter].kind, ChapterKind::Level { .. })) {
                leaves.insert(0, PrintedPage::default());
            }
            leaves = booklet::impose(leaves, size.width);
            size.width *= 2.0;
        }
        let subject: String = self.book.subtitle.iter().map(|run| run.text.as_str()).collect();
        press::print(leaves, size, &self.book.title, &subject)
    }

    fn leaves(&self, only: Option<usize>) -> Vec<PrintedPage> {
        let (pages, mut leaves) = (Pages::new(self), Vec::new());
        if only.is_none() && !self.cover.is_empty() {
            let mut compositor =
                Compositor { setter: &mut Setter::new(self.fonts), page_of: &|_| None, stand_in: &|_| None };
            leaves.push(PrintedPage { frame: compositor.cover(self.book, &self.cover, &self.sheet), label: None });
        }
        let chapters = only.map_or(0..self.chapters.len(), |chapter| chapter..chapter + 1);
        let all = Vec::from_iter(chapters.flat_map(|i| (0..self.chapters[i].pages.len()).map(move |page| (i, page))));
        let set = |setter: &mut Setter, (chapter, page)| pages.page(setter, chapter, page);
        leaves.par_extend(all.into_par_iter().with_max_len(8).map_init(|| Setter::new(self.fonts), set));
        let on_paper = |PrintedPage { frame, label }| PrintedPage {
            frame: PageFrame::inset(frame, self.sheet.side, self.sheet.top),
            label,
        };
        leaves.into_iter().map(on_paper).collect()
    }
}

fn contents<'a>(parts: &[BookPart<'a>], sheet: &PageSetup) -> ChapterDraft<'a> {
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

fn draft<'a>(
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
fn scales(part: &BookPart, sheet: &PageSetup) -> &'static [f64] {
    match part.is_one_page() {
        true if sheet.is_small() => &ONE_PAGE_SCALES[2..],
        true if part.folio.is_empty() => &ONE_PAGE_SCALES[1..],
        true => &ONE_PAGE_SCALES,
        false if part.level().is_some() => &OVERVIEW_SCALES,
        false => &CHAPTER_SCALES,
    }
}

fn needs_other_type(Chapter { pages, pieces, kind, .. }: &Chapter, part: &BookPart, sheet: &PageSetup) -> bool {
    match kind {
        ChapterKind::Plain if part.folio.is_empty() && pages.len() > 2 => true,
        ChapterKind::Plain => pages.len() > 1 && (part.is_one_page() || pages.iter().any(|page| is_thin(page, sheet))),
        ChapterKind::Level { .. } => faults(pages, pieces, *kind, sheet) > 0,
        ChapterKind::Sheet(_) => false,
    }
}
