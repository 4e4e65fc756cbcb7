//! The finished pages as data for `module.typ`, with their pictures.

use std::collections::BTreeMap;

use kurbo::Size;
use rayon::prelude::*;
use serde_json::{Value, json};
use typst::foundations::Bytes;

use super::Edition;
use super::chapter::{CAPTION_PT, Chapter, Kind, room_number};
use super::copy::{Copyist, Destination};
use super::flow::{Page, Slot};
use super::galley::Content;
use super::pictures::{self, Print, SMALLEST_NUMBER_PT};
use super::press::Files;
use crate::book::Anchor;
use crate::draw::{self, Scene};

/// As many as the cover has room for.
const MOST_COMMANDS: usize = 6;

/// A page with more of its height than this to spare is ruled for notes.
const MOST_LEFT_BLANK: f64 = 0.25;
/// Text ends a little higher than it was measured, for want of the page numbers that it turns out not to need.
const SHRINKAGE: f64 = 0.85;

/// Where a heading is.
struct Spot {
    chapter: usize,
    page: usize,
    down: f64,
}

pub struct Pages<'a> {
    edition: &'a Edition<'a>,
    spots: BTreeMap<&'a Anchor, Spot>,
    /// The number in the file of the first page of each chapter that links can lead to.
    starts: BTreeMap<usize, usize>,
}

/// A page, and the pictures on it by their paths.
type Made = (Value, Vec<(String, String)>);

impl<'a> Pages<'a> {
    pub fn new(edition: &'a Edition<'a>, starts: BTreeMap<usize, usize>) -> Self {
        let mut spots = BTreeMap::new();
        for (chapter, Chapter { pages, pieces, .. }) in edition.chapters.iter().enumerate() {
            for (page, set) in pages.iter().enumerate() {
                let headings = set.pieces().filter_map(|(piece, down)| Some((&pieces[piece].heading()?.anchor, down)));
                spots.extend(headings.map(|(anchor, down)| (anchor, Spot { chapter, page, down })));
            }
        }
        Self { edition, spots, starts }
    }

    /// The pages of some chapters, after the cover if it is wanted.
    pub fn make(&self, chapters: &[usize], has_cover: bool) -> (Vec<Value>, Files) {
        let all = chapters.iter().flat_map(|&i| (0..self.edition.chapters[i].pages.len()).map(move |page| (i, page)));
        let pages: Vec<Made> = Vec::from_iter(all).into_par_iter().map(|(i, page)| self.page(i, page)).collect();
        let (pages, pictures): (Vec<_>, Vec<_>) = has_cover.then(|| self.cover()).into_iter().chain(pages).unzip();
        (pages, pictures.into_iter().flatten().map(|(path, svg)| (path, Bytes::from_string(svg))).collect())
    }

    fn cover(&self) -> Made {
        let (book, copyist) = (self.edition.book, Copyist { find: &|_| None });
        let (path, scenes) = (|i: usize| format!("/cover-{i}.svg"), self.edition.cover.iter().enumerate());
        let art: Value =
            scenes.clone().map(|(i, scene)| json!([path(i), scene.view.height() / scene.view.width()])).collect();
        let mut commands = Vec::from_iter(book.commands.iter().take(MOST_COMMANDS).cloned());
        let more = book.commands.len() - commands.len();
        commands.extend((more > 0).then(|| format!("and {more} more, which the end of module.md lists")));
        let cover = json!({
            "title": book.title,
            "subtitle": copyist.runs(&book.subtitle),
            "colophon": copyist.runs(&book.colophon),
            "commands": commands,
            "art": art,
        });
        (
            json!({ "cover": cover }),
            scenes
                .map(|(i, scene)| (path(i), pictures::svg(scene, self.edition.sheet.width() / scene.view.width())))
                .collect(),
        )
    }

    fn destination(&self, to: &Anchor, (chapter, page): (usize, usize)) -> Option<Destination> {
        let spot = self.spots.get(to)?;
        let there = &self.edition.chapters[spot.chapter];
        // Only a level is sure to start on the left, so only there is it known which pages face each other.
        let in_sight = match there.kind {
            Kind::Plain => spot.chapter == chapter && spot.page == page,
            Kind::Level { .. } => spot.chapter == chapter && spot.page / 2 == page / 2,
            Kind::Sheet(_) => true,
        };
        let down = (self.edition.sheet.top + spot.down * SHRINKAGE).floor();
        Some(Destination {
            label: (!in_sight).then(|| label(there, spot.page)),
            spot: self.starts.get(&spot.chapter).map(|start| (start + spot.page, down)),
        })
    }

    fn page(&self, position: usize, number: usize) -> Made {
        let (chapter, sheet) = (&self.edition.chapters[position], &self.edition.sheet);
        let (page, mut pictures) = (&chapter.pages[number], Vec::new());
        let find = |to: &Anchor| self.destination(to, (position, number));
        let mut sheets_here = BTreeMap::new();
        let mut item = |slot: &Slot| {
            let mut store = |scene: &Scene, scale: f64| {
                let path = format!("/{position}-{number}-{}.svg", pictures.len());
                pictures.push((path.clone(), pictures::svg(scene, scale)));
                path
            };
            let Some(i) = slot.piece else {
                let size = Size::new(if slot.is_wide { sheet.width() } else { sheet.column() }, slot.height);
                return self.key_map(chapter, number, size, &find, &mut store);
            };
            let piece = &chapter.pieces[i];
            let mut data = Copyist { find: &find }.piece(piece);
            match (&piece.content, chapter.prints.get(&i)) {
                (Content::Map(map), Some(prints)) => {
                    let earlier = chapter.pages[..number].iter().flat_map(Page::pieces).filter(|it| it.0 == i).count();
                    let nth = *sheets_here.entry(i).and_modify(|nth| *nth += 1).or_insert(earlier);
                    let scene = prints[nth].of(&self.edition.scenes[*map]);
                    let anchor = |key: &str| Anchor::of_key(self.edition.adventure, map, key);
                    data = picture(&scene, &prints[nth], store(&scene, prints[nth].scale), &|key| find(&anchor(key)?));
                    if prints.len() > 1 {
                        data["caption"] =
                            format!("Sheet {} of {}, in rows from the north-west", nth + 1, prints.len()).into();
                    }
                }
                (Content::Handout { treasure: Some(hex), .. }, _) => {
                    data["map"] = self
                        .edition
                        .treasure_maps
                        .get(hex)
                        .map(|scene| store(scene, sheet.column() / scene.view.width()))
                        .into();
                }
                _ => {}
            }
            data
        };
        let mut column = |slots: &Vec<Slot>| Value::from_iter(slots.iter().map(|slot| json!([slot.gap, item(slot)])));
        let band = |band: &super::flow::Band| json!([band.top, Value::from_iter(band.columns.iter().map(&mut column))]);
        let bands: Value = page.bands.iter().map(band).collect();
        let is_spare = self.edition.has_notes && 1.0 - page.used / sheet.height() > MOST_LEFT_BLANK;
        let furniture = (!matches!(chapter.kind, Kind::Sheet(_))).then(|| {
            json!({ "chapter": running_title(chapter, number), "keys": keys(chapter, page), "label": label(chapter, number) })
        });
        (json!({ "bands": bands, "furniture": furniture, "notes": is_spare.then_some(page.used) }), pictures)
    }

    fn key_map(
        &self,
        chapter: &Chapter,
        page: usize,
        size: Size,
        find: &dyn Fn(&Anchor) -> Option<Destination>,
        store: &mut dyn FnMut(&Scene, f64) -> String,
    ) -> Value {
        let spread = chapter.pages.iter().skip(page).take(2).flat_map(Page::pieces);
        let rooms: Vec<u32> = spread.filter_map(|(piece, _)| room_number(&chapter.pieces[piece])).collect();
        let (Kind::Level { number, .. } | Kind::Sheet(number), Some(&first), Some(&last)) =
            (chapter.kind, rooms.first(), rooms.last())
        else {
            return json!({ "kind": "nothing" });
        };
        let Edition { adventure, style, .. } = *self.edition;
        let Some(level) = adventure.level(number) else { return json!({ "kind": "nothing" }) };
        let room = Size::new(size.width, size.height - CAPTION_PT);
        let scene = draw::level::excerpt(adventure, level, first..=last, room.width / room.height, style);
        let mut print = Print::fitted(scene.view, Some(scene.number_size), room);
        print.enlarged = print.enlarged.max((SMALLEST_NUMBER_PT + 1.0) / (scene.number_size * print.scale));
        let scene = print.of(&scene);
        let mut data = picture(&scene, &print, store(&scene, print.scale), &|key| find(&Anchor::of_room(number, key)));
        let rooms = if first == last {
            format!("Room {number}.{first}")
        } else {
            format!("Rooms {number}.{first} to {number}.{last}")
        };
        data["caption"] = format!("{rooms}. North is up, and a square is 10 ft.").into();
        data["is-framed"] = true.into();
        data
    }
}

/// A map, each of whose numbers is a link to its entry.
fn picture(scene: &Scene, print: &Print, path: String, find: &dyn Fn(&str) -> Option<Destination>) -> Value {
    let links = scene.numbers().into_iter().filter(|(_, at)| scene.view.contains_rect(*at)).filter_map(|(key, at)| {
        let at = (at - scene.view.origin().to_vec2()).scale_from_origin(print.scale).inflate(2.0, 2.0).round();
        Some(json!([at.x0, at.y0, at.width(), at.height(), find(key)?.spot?]))
    });
    let Size { width, height } = print.size();
    json!({ "kind": "picture", "file": path, "width": width, "height": height, "links": Value::from_iter(links) })
}

fn label(chapter: &Chapter, page: usize) -> String {
    format!("{}-{}", chapter.folio, page + 1)
}

/// The title that is in force at the top of a page.
fn running_title<'a>(chapter: &Chapter<'a>, page: usize) -> &'a str {
    let first = chapter.pages[page].pieces().map(|(piece, _)| piece).next().unwrap_or(chapter.pieces.len() - 1);
    let title = chapter.pieces[..=first].iter().rev().find(|piece| piece.is_wide());
    title.and_then(|piece| piece.heading()).map_or("", |heading| &heading.text)
}

/// Such as `3.5–3.14`.
fn keys(chapter: &Chapter, page: &Page) -> String {
    let entries = page.pieces().map(|(i, _)| &chapter.pieces[i]).filter(|it| matches!(it.content, Content::Entry(_)));
    let keys: Vec<&str> = entries.filter_map(|piece| piece.heading()?.key_and_name().0).collect();
    match keys[..] {
        [] => String::new(),
        [only] => only.to_owned(),
        [first, .., last] => format!("{}–{last}", first.trim_end_matches('.')),
    }
}
