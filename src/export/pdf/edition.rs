//! A book broken into pages of one size.
//!
//! Typst first measures every piece; the breaks are chosen here; Typst then sets each page as it is told. So the rooms
//! on a spread are known in time to draw their map, and no page reference can move a break.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::{Value, json};
use typst::foundations::Bytes;

use super::chapter::{Chapter, Draft, Kind};
use super::copy::{Copyist, Destination};
use super::flow::{Break, Page};
use super::fonts::Fonts;
use super::galley::{Content, Galley};
use super::pages::Pages;
use super::sheet::Sheet;
use super::{booklet, press};
use crate::book::{Anchor, Block, Book, Heading, Part};
use crate::draw::{self, Audience, Scene, Style};
use crate::error::Error;
use crate::geometry::Hex;
use crate::model::{Adventure, MapId};

const MEASURE: &str = include_str!("../../../assets/book/measure.typ");
const MODULE: &str = include_str!("../../../assets/book/module.typ");
/// Of the type's usual size: a chapter that is meant for one page takes the largest that keeps it there.
const ONE_PAGE_SCALES: [f64; 6] = [1.2, 1.1, 1.0, 0.92, 0.85, 0.8];
const SHEET_SIZES_PT: [f64; 7] = [9.0, 8.2, 7.5, 7.0, 6.6, 6.2, 5.8];
/// A short chapter whose last page is less full than this is tried in slightly smaller type, to do without that page.
const STUB: f64 = 0.4;
const SQUEEZES: [f64; 3] = [1.0, 0.96, 0.91];
const MOST_PAGES_SQUEEZED: usize = 5;
/// For what stands between a level's map and its key, so that it keeps to the opening spread.
const OVERVIEW_SCALE: f64 = 0.9;

/// Typst holds a page for each piece, so this bounds its memory.
const MEASURED_AT_ONCE: usize = 400;

/// What a book is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Module,
    Players,
    Handouts,
    /// Each of its parts is a level, for a sheet of its own.
    Sheets,
}

/// What every book of an adventure is set with.
#[derive(Clone, Copy)]
pub struct Shop<'a> {
    pub adventure: &'a Adventure,
    pub style: Style,
    pub fonts: &'a Fonts,
}

pub struct Edition<'a> {
    pub adventure: &'a Adventure,
    pub style: Style,
    pub book: &'a Book,
    pub sheet: Sheet,
    pub chapters: Vec<Chapter<'a>>,
    pub scenes: BTreeMap<MapId, Scene>,
    pub treasure_maps: BTreeMap<Hex, Scene>,
    pub cover: Vec<Scene>,
    /// Whether spare room is ruled for notes.
    pub has_notes: bool,
    fonts: &'a Fonts,
}

impl<'a> Edition<'a> {
    pub fn new(shop: Shop<'a>, book: &'a Book, sheet: Sheet, purpose: Purpose) -> Result<Self, Error> {
        let Shop { adventure, style, fonts } = shop;
        let audience = if purpose == Purpose::Players { Audience::Players } else { Audience::Dm };
        let parts = book.parts();
        let contents = (purpose == Purpose::Module).then(|| contents(&parts, &sheet));
        let drafts = parts.iter().map(|part| draft(part, adventure, &sheet, purpose, &scales(part, &sheet)[..1]));
        let mut drafts: Vec<Draft> = contents.into_iter().chain(drafts).collect();
        let drawn = |map: &MapId| Some((map.clone(), draw::map(adventure, map, audience, style)?.untitled()));
        let labels = labels(&drafts);
        let (measured, scenes): (_, BTreeMap<_, _>) = rayon::join(
            || measure(&mut drafts, &labels, &sheet, fonts),
            || Vec::from_iter(book.maps()).into_par_iter().filter_map(drawn).collect(),
        );
        measured?;
        let mut chapters: Vec<Chapter> = drafts.into_par_iter().map(|draft| draft.paged(&sheet, &scenes)).collect();
        let overrun =
            parts.iter().filter(|part| chapters.iter().any(|it| it.name == part.name && overruns(it, part, &sheet)));
        let mut drafts =
            Vec::from_iter(overrun.map(|part| draft(part, adventure, &sheet, purpose, &scales(part, &sheet)[1..])));
        measure(&mut drafts, &labels, &sheet, fonts)?;
        for squeezed in drafts.into_iter().map(|draft| draft.paged(&sheet, &scenes)) {
            let is_longer = |it: &&mut Chapter| it.name == squeezed.name && it.pages.len() > squeezed.pages.len();
            if let Some(chapter) = chapters.iter_mut().find(is_longer) {
                *chapter = squeezed;
            }
        }
        open_levels_on_the_left(&mut chapters);
        let treasures = book.blocks.iter().filter_map(|block| match block {
            Block::Handout { treasure, .. } => *treasure,
            _ => None,
        });
        let treasure_maps = draw::region::treasure_maps(adventure, &Vec::from_iter(treasures), style);
        let art = |map: &MapId| {
            let audience = if map.has_players_copy() { Audience::Players } else { Audience::Dm };
            draw::map(adventure, map, audience, style).map(Scene::bare)
        };
        let cover = book.cover.iter().filter_map(art).collect();
        let has_notes = matches!(purpose, Purpose::Module | Purpose::Players);
        Ok(Self { adventure, style, book, sheet, chapters, scenes, treasure_maps, cover, has_notes, fonts })
    }

    /// The whole book or one chapter, as single pages or `is_folded` into a booklet.
    pub fn print(self, only: Option<usize>, is_folded: bool) -> Result<Vec<u8>, Error> {
        let (files, fonts) = (self.copy(only, is_folded), self.fonts);
        // Typst needs the memory.
        drop(self);
        press::print(MODULE, files, fonts)
    }

    fn copy(&self, only: Option<usize>, is_folded: bool) -> press::Files {
        let chapters = only.map_or_else(|| Vec::from_iter(0..self.chapters.len()), |chapter| vec![chapter]);
        let has_cover = only.is_none() && !self.cover.is_empty();
        let starts = chapters.iter().scan(1 + usize::from(has_cover), |next, &i| {
            Some((i, std::mem::replace(next, *next + self.chapters[i].pages.len())))
        });
        let (mut pages, mut files) =
            Pages::new(self, starts.filter(|_| !is_folded).collect()).make(&chapters, has_cover);
        let spare = json!({ "bands": [], "furniture": null, "notes": 0.0 });
        if is_folded && only.is_some_and(|chapter| matches!(self.chapters[chapter].kind, Kind::Level { .. })) {
            pages.insert(0, spare.clone());
        }
        let sides = is_folded.then(|| booklet::sides(pages.len()));
        let subject: String = self.book.subtitle.iter().map(|run| run.text.as_str()).collect();
        let data = json!({
            "title": self.book.title, "subject": subject, "sheet": self.sheet, "pages": pages, "sides": sides, "spare": spare,
        });
        files.insert("/book.json".to_owned(), Bytes::from_string(data.to_string()));
        files
    }
}

fn contents<'a>(parts: &[Part<'a>], sheet: &Sheet) -> Draft<'a> {
    let setting = |scale: &f64| {
        let mut galley = Galley::new(sheet.size * scale, sheet.column(), false);
        galley.push(Content::Title(Heading::of_contents()), 0.0, Break::Page);
        for (part, block) in parts.iter().flat_map(|part| part.blocks.iter().map(move |block| (part, block))) {
            match block {
                Block::Heading(it) if it.depth == 1 => galley.push(Content::Listing(it), 0.7, Break::Page),
                Block::Heading(it) if part.level().is_none() && !part.is_one_page() => {
                    galley.push(Content::Listing(it), 0.15, Break::Column);
                }
                _ => {}
            }
        }
        Book::guide_to_print().iter().for_each(|block| galley.add(block));
        galley.pieces
    };
    let settings = ONE_PAGE_SCALES.iter().step_by(2).map(setting).collect();
    Draft { name: "contents".to_owned(), folio: "I".to_owned(), kind: Kind::Plain, settings }
}

fn draft<'a>(part: &Part<'a>, adventure: &Adventure, sheet: &Sheet, purpose: Purpose, scales: &[f64]) -> Draft<'a> {
    let kind = match part.level() {
        Some(number) if purpose == Purpose::Sheets => Kind::Sheet(number),
        Some(number) => Kind::Level { number, is_last: adventure.brief.is_last(number) },
        None => Kind::Plain,
    };
    let sizes = match kind {
        Kind::Sheet(_) => SHEET_SIZES_PT.to_vec(),

        _ => scales.iter().map(|scale| sheet.size * scale).collect(),
    };
    let setting = |size: f64| {
        let mut galley = Galley::new(size, sheet.column(), purpose == Purpose::Sheets);
        let key = part.blocks.iter().position(|block| matches!(block, Block::Entry { .. })).unwrap_or(0);
        for (i, block) in part.blocks.iter().enumerate() {
            let is_overview = matches!(kind, Kind::Level { .. }) && (1..key).contains(&i);
            galley.size = if is_overview { size * OVERVIEW_SCALE } else { size };
            galley.add(block);
        }
        galley.pieces
    };
    Draft {
        name: part.name.clone(),
        folio: part.folio.clone(),
        kind,
        settings: sizes.into_iter().map(setting).collect(),
    }
}

/// Of its type. The rest are tried only if it `overruns` in the first.
fn scales(part: &Part, sheet: &Sheet) -> &'static [f64] {
    match part.is_one_page() {
        true if sheet.is_small() => &ONE_PAGE_SCALES[2..],
        true => &ONE_PAGE_SCALES,
        false => &SQUEEZES,
    }
}

fn overruns(chapter: &Chapter, part: &Part, sheet: &Sheet) -> bool {
    let is_short = chapter.kind == Kind::Plain && (2..=MOST_PAGES_SQUEEZED).contains(&chapter.pages.len());
    is_short && (part.is_one_page() || chapter.pages.last().is_some_and(|last| last.used < STUB * sheet.height()))
}

type Labels<'a> = BTreeMap<&'a Anchor, Option<String>>;

/// Every link is measured with a page number of two figures, so that a piece can only get shorter when it is set.
fn labels<'a>(drafts: &[Draft<'a>]) -> Labels<'a> {
    let mut labels = Labels::new();
    for draft in drafts {
        let label = (!matches!(draft.kind, Kind::Sheet(_))).then(|| format!("{}-00", draft.folio));
        labels.extend(draft.settings[0].iter().filter_map(|piece| Some((&piece.heading()?.anchor, label.clone()))));
    }
    labels
}

fn measure(drafts: &mut [Draft], labels: &Labels, sheet: &Sheet, fonts: &Fonts) -> Result<(), Error> {
    let find = |to: &Anchor| Some(Destination { label: labels.get(to)?.clone(), spot: None });
    let mut pieces = Vec::from_iter(drafts.iter_mut().flat_map(|draft| draft.settings.iter_mut().flatten()));
    pieces.par_chunks_mut(MEASURED_AT_ONCE).try_for_each(|pieces| {
        let copy: Value = pieces.iter().map(|it| json!([it.is_wide(), Copyist { find: &find }.piece(it)])).collect();
        let data = json!({ "widths": [sheet.column(), sheet.width()], "pieces": copy });
        let files = [("/pieces.json".to_owned(), Bytes::from_string(data.to_string()))];
        pieces
            .iter_mut()
            .zip(press::heights(MEASURE, files.into(), fonts)?)
            .for_each(|(it, height)| it.height = height);
        Ok(())
    })
}

/// The cover is the first page, so even pages are on the left. A page that must be added is ruled for notes.
fn open_levels_on_the_left(chapters: &mut [Chapter]) {
    let mut pages = 1;
    for i in 1..chapters.len() {
        pages += chapters[i - 1].pages.len();
        if matches!(chapters[i].kind, Kind::Level { .. }) && pages.is_multiple_of(2) {
            chapters[i - 1].pages.push(Page::default());
            pages += 1;
        }
    }
}
