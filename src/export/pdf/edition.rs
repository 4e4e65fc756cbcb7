//! A book broken into pages of one size.
//!
//! Every piece is measured first, then the breaks are chosen, and then each page is set as planned. So the rooms on a
//! spread are known in time to draw their map, and no page reference can move a break.

use std::collections::BTreeMap;

use kurbo::Size;
use rayon::prelude::*;

use super::booklet;
use super::chapter::{Chapter, ChapterDraft, ChapterKind, faults, open_levels_on_the_left};
use super::drafts::{contents, draft, needs_other_type, scales};
use super::fonts::Fonts;
use super::galley::Content;
use super::look::Compositor;
use super::measure::{EditionPurpose, labels, measure};
use super::one_shot;
use super::pages::{Pages, Scenes};
use super::pictures::MapSize;
use super::press::{self, Destinations, PrintedPage};
use super::sheet::PageSetup;
use super::text::Setter;
use crate::book::{Block, Book, BookPart};
use crate::draw::{self, Audience, Look, Scene};
use crate::error::Error;
use crate::export::bulk;
use crate::geometry::Hex;
use crate::model::{Adventure, MapId};

/// For a shop that is sparing.
const MAPS_AT_ONCE: usize = 2;
const PAGES_AT_ONCE: usize = 16;

/// What every book of an adventure is set with.
#[derive(Clone, Copy)]
pub struct Shop<'a> {
    pub adventure: &'a Adventure,
    pub look: Look,
    pub fonts: &'a Fonts,
    /// Whether to do some of the work twice, so as to hold only a few maps and pages at a time.
    pub is_sparing: bool,
}

impl<'a> Shop<'a> {
    pub fn new(adventure: &'a Adventure, look: Look, fonts: &'a Fonts) -> Self {
        Self { adventure, look, fonts, is_sparing: bulk::is_vast(adventure) }
    }

    fn draw(&self, map: &MapId, audience: Audience) -> Option<(MapId, Scene)> {
        Some((map.clone(), draw::map(self.adventure, map, audience, self.look, &self.fonts.own)?.untitled()))
    }
}

pub struct Edition<'a> {
    pub adventure: &'a Adventure,
    pub look: Look,
    pub book: &'a Book,
    pub sheet: PageSetup,
    pub chapters: Vec<Chapter<'a>>,
    pub treasure_maps: BTreeMap<Hex, Scene>,
    pub cover: Vec<Scene>,
    /// Whether spare room is ruled for notes.
    pub has_notes: bool,
    /// Whether its reader lacks the other chapters, so that their pages are not given.
    pub stands_alone: bool,
    /// None are kept by a shop that is sparing.
    scenes: Scenes,
    audience: Audience,
    shop: Shop<'a>,
}

impl<'a> Edition<'a> {
    pub fn new(shop: Shop<'a>, book: &'a Book, sheet: PageSetup, purpose: EditionPurpose) -> Result<Self, Error> {
        let Shop { adventure, look, fonts, is_sparing } = shop;
        let audience = if purpose == EditionPurpose::Players { Audience::Players } else { Audience::Dm };
        let parts = book.parts();
        let labels = labels(&parts, purpose);
        let (maps, mut scenes, mut sizes) = (Vec::from_iter(book.maps()), Scenes::new(), BTreeMap::new());
        for maps in maps.chunks(if is_sparing { MAPS_AT_ONCE } else { usize::MAX }) {
            let drawn: Scenes = maps.par_iter().filter_map(|map| shop.draw(map, audience)).collect();
            sizes.extend(drawn.iter().map(|(map, scene)| (map.clone(), MapSize::of(scene))));
            scenes.extend(drawn.into_iter().filter(|_| !is_sparing));
        }
        let chapters_on = |sheet: PageSetup| {
            let paged = |mut draft: ChapterDraft<'a>| {
                measure(&mut draft, &labels, &sheet, fonts);
                draft.paged(&sheet, &sizes)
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
            audience,
            shop,
        })
    }

    /// The whole book or one chapter, as single pages or `is_folded` into a booklet.
    pub fn print(&self, only: Option<usize>, is_folded: bool) -> Result<Vec<u8>, Error> {
        let (title, mut size) = (&self.book.title, Size::new(self.sheet.paper.0, self.sheet.paper.1));
        let subject: String = self.book.subtitle.iter().map(|run| run.text.as_str()).collect();
        let (pages, chapters) = (Pages::new(self), only.map_or(0..self.chapters.len(), |it| it..it + 1));
        let cover = || self.cover_page().filter(|_| only.is_none());
        let in_turn = |has_maps: bool| {
            let pages = &pages;
            cover().into_iter().chain(chapters.clone().flat_map(move |it| self.set_in_turn(pages, it, has_maps)))
        };
        let mut leaves = match self.shop.is_sparing {
            // A link may lead to a later page, so they are all set once to find where each heading falls.
            true if !is_folded => {
                let headings = Vec::from_iter(in_turn(false).map(PrintedPage::only_headings));
                return press::print_in_turn(Destinations::of(&headings), || in_turn(true), size, title, &subject);
            }
            true => Vec::from_iter(in_turn(true)),
            false => {
                let all = Vec::from_iter(chapters.clone().flat_map(|chapter| self.pages_of(chapter)));
                Vec::from_iter(cover().into_iter().chain(self.set(&pages, &all, &self.scenes)))
            }
        };
        if is_folded {
            if only.is_some_and(|chapter| matches!(self.chapters[chapter].kind, ChapterKind::Level { .. })) {
                leaves.insert(0, PrintedPage::default());
            }
            leaves = booklet::impose(leaves, size.width);
            size.width *= 2.0;
        }
        press::print(leaves, size, title, &subject)
    }

    fn cover_page(&self) -> Option<PrintedPage> {
        (!self.cover.is_empty()).then(|| {
            let mut compositor =
                Compositor { setter: &mut Setter::new(self.shop.fonts), page_of: &|_| None, stand_in: &|_| None };
            self.on_paper(PrintedPage { frame: compositor.cover(self.book, &self.cover, &self.sheet), label: None })
        })
    }

    fn pages_of(&self, chapter: usize) -> Vec<(usize, usize)> {
        (0..self.chapters[chapter].pages.len()).map(|page| (chapter, page)).collect()
    }

    /// Each page is given by its chapter and its place there.
    fn set(&self, pages: &Pages, which: &[(usize, usize)], scenes: &Scenes) -> Vec<PrintedPage> {
        let set = |setter: &mut Setter, &(chapter, page): &(usize, usize)| {
            self.on_paper(pages.page(setter, chapter, page, scenes))
        };
        which.par_iter().with_max_len(8).map_init(|| Setter::new(self.shop.fonts), set).collect()
    }

    /// A chapter's pages, a few at a time. Its maps are drawn for them, or else left blank.
    fn set_in_turn(&self, pages: &Pages, chapter: usize, has_maps: bool) -> impl Iterator<Item = PrintedPage> {
        let (Chapter { pieces, pages: planned, .. }, mut scenes) = (&self.chapters[chapter], Scenes::new());
        let batches = Vec::from_iter(self.pages_of(chapter).chunks(PAGES_AT_ONCE).map(<[_]>::to_vec));
        batches.into_iter().flat_map(move |batch| {
            let shown = batch.iter().filter(|_| has_maps).flat_map(|&(_, page)| planned[page].pieces());
            let mut kept = Scenes::new();
            for piece in shown {
                if let Content::Map(map) = pieces[piece].content
                    && !kept.contains_key(map)
                {
                    kept.extend(scenes.remove_entry(map).or_else(|| self.shop.draw(map, self.audience)));
                }
            }
            scenes = kept;
            self.set(pages, &batch, &scenes)
        })
    }

    fn on_paper(&self, PrintedPage { frame, label }: PrintedPage) -> PrintedPage {
        PrintedPage { frame: frame.inset(self.sheet.side, self.sheet.top), label }
    }
}
