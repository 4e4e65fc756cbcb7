//! Sets the pages as they were planned, with their pictures and the page numbers of their references.

use std::collections::BTreeMap;

use kurbo::{Rect, Size};

use super::Edition;
use super::chapter::{CAPTION_PT, Chapter, ChapterKind, room_number};
use super::flow::{MapSlot, SetPage};
use super::frame::{BLACK, Item, PageFrame, Pen, Type};
use super::galley::Content;
use super::look::{Compositor, GREY};
use super::pictures::{Print, SMALLEST_NUMBER_PT};
use super::press::PrintedPage;
use super::text::{Setter, TextWidth};
use super::vectors::VectorDrawing;
use crate::book::Anchor;
use crate::draw::{self, Font, Scene};
use crate::model::{Level, MapId};

/// Of a page's height: more room than this to spare is ruled for notes.
const MOST_LEFT_BLANK: f64 = 0.25;
const ABOVE_SPARE_ROOM: f64 = 16.0;
const CAPTION_SIZE: f64 = 7.5;

pub type Scenes = BTreeMap<MapId, Scene>;

pub struct Pages<'a> {
    edition: &'a Edition<'a>,
    /// The chapter and page of each heading.
    spots: BTreeMap<&'a Anchor, (usize, usize)>,
}

impl<'a> Pages<'a> {
    pub fn new(edition: &'a Edition<'a>) -> Self {
        let mut spots = BTreeMap::new();
        for (chapter, Chapter { pages, pieces, .. }) in edition.chapters.iter().enumerate() {
            for (page, set) in pages.iter().enumerate() {
                let headings = set.pieces().filter_map(|piece| pieces[piece].heading());
                spots.extend(headings.map(|heading| (&heading.anchor, (chapter, page))));
            }
        }
        Self { edition, spots }
    }

    fn page_of(&self, to: &Anchor, here: (usize, usize)) -> Option<String> {
        let &(chapter, page) = self.spots.get(to)?;
        let there = &self.edition.chapters[chapter];
        // Only a level is sure to start on the left, so only there is it known which pages face each other.
        let spread = |(chapter, page): (usize, usize)| (self.edition.chapters[chapter].pages_before + page).div_ceil(2);
        let in_sight = match there.kind {
            _ if self.edition.book.is_one_shot => spread((chapter, page)) == spread(here),
            _ if self.edition.stands_alone && chapter != here.0 => return None,
            ChapterKind::Plain => (chapter, page) == here,
            ChapterKind::Level { .. } => (chapter, page / 2) == (here.0, here.1 / 2),
            ChapterKind::Sheet(_) => true,
        };
        (!in_sight).then(|| label(there, page))
    }

    /// From the top left corner of the sheet's text. A map that is not among the `scenes` is left blank.
    pub fn page(&self, setter: &mut Setter, position: usize, number: usize, scenes: &Scenes) -> PrintedPage {
        let (chapter, sheet) = (&self.edition.chapters[position], &self.edition.sheet);
        let page = &chapter.pages[number];
        let compositor =
            &mut Compositor { setter, page_of: &|to| self.page_of(to, (position, number)), stand_in: &|_| None };
        let is_numbered = !matches!(chapter.kind, ChapterKind::Sheet(_));
        let mut frame = match is_numbered {
            true => compositor.running_head(running_title(chapter, number), &keys(chapter, page), sheet),
            false => PageFrame::default(),
        };
        let mut earlier = Vec::from_iter(chapter.pages[..number].iter().flat_map(SetPage::pieces));
        for band in &page.bands {
            let width = if band.columns.len() == 1 { sheet.width() } else { sheet.column() };
            for (i, slots) in band.columns.iter().enumerate() {
                let mut column = PageFrame::default();
                for slot in slots {
                    let set = match slot.piece {
                        Some(piece) => self.piece(compositor, chapter, piece, &earlier, width, scenes),
                        None => self.key_map(compositor, chapter, number, slot),
                    };
                    column.stack(0.0, slot.gap, set);
                    earlier.extend(slot.piece);
                }
                frame.place((i as f64 * (sheet.width() - width), band.top), column);
            }
        }
        if let Some(level) = self.level_after(position).filter(|_| page.bands.is_empty()) {
            let rooms = Vec::from_iter(level.rooms().map(|(area, _)| level.label(area)));
            frame.place((0.0, 0.0), compositor.record(level.number, &rooms, sheet));
        } else if self.edition.has_notes {
            self.rule_for_notes(compositor, &mut frame, chapter);
        }
        is_numbered.then(|| frame.place((0.0, 0.0), compositor.page_number(&label(chapter, number), sheet)));
        PrintedPage { frame, label: is_numbered.then(|| (chapter.folio.clone(), chapter.pages_before + number + 1)) }
    }

    fn level_after(&self, position: usize) -> Option<&'a Level> {
        let ChapterKind::Level { number, .. } = self.edition.chapters.get(position + 1)?.kind else { return None };
        self.edition.adventure.level(number)
    }

    /// A large map is one piece, set once for each of its sheets, so those that were set `earlier` tell which is next.
    fn piece(
        &self,
        compositor: &mut Compositor,
        chapter: &Chapter,
        i: usize,
        earlier: &[usize],
        width: f64,
        scenes: &Scenes,
    ) -> PageFrame {
        let (piece, edition) = (&chapter.pieces[i], self.edition);
        match (&piece.content, chapter.prints.get(&i)) {
            (Content::Map(map), Some(prints)) => {
                let nth = earlier.iter().filter(|&&other| other == i).count();
                let anchor = |key: &str| Anchor::of_key(edition.adventure, map, key);
                let blank = || PageFrame { height: prints[nth].size().height, items: Vec::new() };
                let mut frame = scenes.get(*map).map_or_else(blank, |scene| picture(scene, &prints[nth], &anchor));
                if prints.len() > 1 {
                    let words = format!("Sheet {} of {}, in rows from the north-west", nth + 1, prints.len());
                    caption(compositor, &mut frame, &words, prints[nth].size().width);
                }
                frame.inset((width - prints[nth].size().width) / 2.0, 0.0)
            }
            (Content::Handout { treasure: Some(hex), .. }, _) => {
                compositor.piece(piece, width, edition.treasure_maps.get(hex))
            }
            _ => compositor.piece(piece, width, None),
        }
    }

    fn key_map(&self, compositor: &mut Compositor, chapter: &Chapter, page: usize, slot: &MapSlot) -> PageFrame {
        let Edition { adventure, look, ref sheet, .. } = *self.edition;
        let rooms_on = |spread: &[SetPage]| {
            Vec::from_iter(
                spread.iter().flat_map(SetPage::pieces).filter_map(|piece| room_number(&chapter.pieces[piece])),
            )
        };
        // A long overview may push every room off the spread, whose map then looks ahead.
        let rooms = chapter.pages[page..].chunks(2).map(rooms_on).find(|rooms| !rooms.is_empty()).unwrap_or_default();
        let (ChapterKind::Level { number, .. } | ChapterKind::Sheet(number), Some(&first), Some(&last)) =
            (chapter.kind, rooms.first(), rooms.last())
        else {
            return PageFrame::default();
        };
        let Some(level) = adventure.level(number) else { return PageFrame::default() };
        let room = Size::new(if slot.is_wide { sheet.width() } else { sheet.column() }, slot.height - CAPTION_PT);
        let scene = draw::level::excerpt(adventure, level, first..=last, room.width / room.height, look);
        let mut print = Print::fitted(scene.view, Some(scene.number_size), room);
        print.enlarged = print.enlarged.max((SMALLEST_NUMBER_PT + 1.0) / (scene.number_size * print.scale));
        let mut frame = picture(&scene, &print, &|key| Some(Anchor::of_room(number, key)));
        frame.line(print.size().to_rect(), Pen::new(0.6, BLACK));
        let rooms = match first == last {
            true => format!("Room {number}.{first}"),
            false => format!("Rooms {number}.{first} to {number}.{last}"),
        };
        caption(
            compositor,
            &mut frame,
            &format!("{rooms}. North is up, and a square is {}.", adventure.settings.wishes.units.apply("10 ft")),
            print.size().width,
        );
        frame.inset((room.width - print.size().width) / 2.0, 0.0)
    }

    fn rule_for_notes(&self, compositor: &mut Compositor, frame: &mut PageFrame, chapter: &Chapter) {
        let sheet = &self.edition.sheet;
        let spare = sheet.height() - frame.height - ABOVE_SPARE_ROOM;
        if spare > MOST_LEFT_BLANK * sheet.height() {
            let notes = compositor.notes(spare, matches!(chapter.kind, ChapterKind::Level { .. }), sheet);
            frame.stack(0.0, ABOVE_SPARE_ROOM, notes);
        }
    }
}

/// A map, each of whose numbers is a link to its entry.
fn picture(scene: &Scene, print: &Print, anchor: &dyn Fn(&str) -> Option<Anchor>) -> PageFrame {
    let (scene, mut frame) = (print.of(scene), PageFrame { height: print.size().height, items: Vec::new() });
    frame.push(Item::Drawing(VectorDrawing::of(&scene, print.scale)));
    let on_page = |at: Rect| (at - scene.view.origin().to_vec2()).scale_from_origin(print.scale).inflate(2.0, 2.0);
    for (key, at) in scene.numbers().into_iter().filter(|(_, at)| scene.view.contains_rect(*at)) {
        anchor(key).into_iter().for_each(|to| frame.push(Item::Link(on_page(at), to)));
    }
    frame
}

fn caption(compositor: &mut Compositor, picture: &mut PageFrame, words: &str, width: f64) {
    let style = Type::new(Font::Italic, CAPTION_SIZE).in_grey(GREY);
    picture.stack(0.0, 2.0, compositor.words(style, words, TextWidth::centred(width)));
}

fn label(chapter: &Chapter, page: usize) -> String {
    let number = chapter.pages_before + page + 1;
    if chapter.folio.is_empty() { number.to_string() } else { format!("{}-{number}", chapter.folio) }
}

/// The title that is in force at the top of a page.
fn running_title<'a>(chapter: &Chapter<'a>, page: usize) -> &'a str {
    let first = chapter.pages[page].pieces().next().unwrap_or(chapter.pieces.len() - 1);
    let title = chapter.pieces[..=first].iter().rev().find(|piece| piece.is_wide());
    title.and_then(|piece| piece.heading()).map_or("", |heading| &heading.text)
}

/// Such as `3.5–3.14`.
fn keys(chapter: &Chapter, page: &SetPage) -> String {
    let entries = page.pieces().map(|i| &chapter.pieces[i]).filter(|it| matches!(it.content, Content::Entry(_)));
    let keys: Vec<&str> = entries.filter_map(|piece| piece.heading()?.key_and_name().0).collect();
    match keys[..] {
        [] => String::new(),
        [only] => only.to_owned(),
        [first, .., last] => format!("{}–{last}", first.trim_end_matches('.')),
    }
}
