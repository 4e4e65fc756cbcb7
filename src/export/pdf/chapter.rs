//! Tries a chapter with several sizes of type and map, and keeps the pages that waste least.

use std::collections::BTreeMap;

use kurbo::Size;

use super::flow::{self, Break, MapSlot, SetPage};
use super::galley::{Content, GalleyPiece};
use super::pictures::{self, MOST_ENLARGED, MapSize, Print};
use super::repeats;
use super::sheet::PageSetup;
use crate::model::MapId;

/// Of the page's height, for a chapter's opening map.
const MAP_SHARES: [f64; 6] = [1.0, 0.88, 0.76, 0.66, 0.56, 0.46];
/// For the map of a spread's rooms: whether it is as wide as the page, and its share of the height.
const KEY_MAPS: [(bool, f64); 7] =
    [(false, 0.33), (false, 0.27), (false, 0.4), (true, 0.34), (true, 0.41), (true, 0.48), (true, 0.55)];
const SHEET_MAP: f64 = 0.27;
/// A map is not shrunk so far that its numbers must be enlarged more than this.
const COMFORTABLY_ENLARGED: f64 = 1.2;
/// A page with less of its height used than this is mostly empty.
const THIN: f64 = 0.58;
/// Under one of a large map's sheets.
pub const CAPTION_PT: f64 = 12.0;

/// What a chapter is, to the page that it is set on.
#[derive(Clone, Copy, PartialEq)]
pub enum ChapterKind {
    Plain,
    /// It opens on a left-hand page, and each spread has a map. Unless it is the last, another level follows it.
    Level {
        number: u32,
        is_last: bool,
    },
    /// A level and its map on a single sheet.
    Sheet(u32),
}

impl ChapterKind {
    /// How many pages are sure to be in sight together. Only a level is known to start on the left.
    fn pages_in_sight(self) -> usize {
        if matches!(self, Self::Level { .. }) { 2 } else { 1 }
    }
}

pub struct ChapterDraft<'a> {
    pub name: String,
    /// What its page numbers start with.
    pub folio: String,
    pub kind: ChapterKind,
    /// Its pieces in each size of type that it may take, the best first.
    pub settings: Vec<Vec<GalleyPiece<'a>>>,
}

pub struct Chapter<'a> {
    pub name: String,
    pub folio: String,
    pub kind: ChapterKind,
    pub pieces: Vec<GalleyPiece<'a>>,
    /// By piece: the sheets of each map.
    pub prints: BTreeMap<usize, Vec<Print>>,
    pub pages: Vec<SetPage>,
    /// How many pages come before it, in a book whose pages are numbered straight through.
    pub pages_before: usize,
}

/// The number of the room that a piece is the heading of.
pub fn room_number(piece: &GalleyPiece) -> Option<u32> {
    piece.heading()?.anchor.room().map(|(_, number)| number)
}

struct Trial {
    prints: BTreeMap<usize, Vec<Print>>,
    key_map: (bool, f64),
    pages: Vec<SetPage>,
    cost: f64,
}

impl<'a> ChapterDraft<'a> {
    pub fn paged(self, sheet: &PageSetup, sizes: &BTreeMap<MapId, MapSize>) -> Chapter<'a> {
        let Self { name, folio, kind, mut settings } = self;
        let tried = |pieces: &Vec<GalleyPiece>| evened(best(pieces, kind, sheet, sizes), pieces, kind, sheet);
        let mut trials: Vec<Trial> = settings.iter().map(tried).collect();
        let chosen = (0..trials.len()).min_by_key(|&i| faults(&trials[i].pages, &settings[i], kind, sheet));
        let chosen = chosen.unwrap_or_default();
        let Trial { prints, pages, .. } = trials.swap_remove(chosen);
        let mut pieces = settings.swap_remove(chosen);
        let spreads = pages.chunks(kind.pages_in_sight()).map(|pages| pages.iter().flat_map(SetPage::pieces).collect());
        repeats::shorten(&mut pieces, spreads);
        Chapter { name, folio, kind, pieces, prints, pages, pages_before: 0 }
    }
}

/// What another size of type may mend: a level's overview that overruns, or any other chapter's length and thin pages.
pub fn faults(pages: &[SetPage], pieces: &[GalleyPiece], kind: ChapterKind, sheet: &PageSetup) -> usize {
    match kind {
        ChapterKind::Level { .. } => spills(pages, pieces).into(),
        ChapterKind::Sheet(_) => pages.len(),
        ChapterKind::Plain => {
            pages.len() + 2 * pages.iter().filter(|page| pages.len() > 1 && is_thin(page, sheet)).count()
        }
    }
}

/// Whether what comes before a level's key runs past its first spread.
fn spills(pages: &[SetPage], pieces: &[GalleyPiece]) -> bool {
    let overview = pieces.iter().position(|piece| room_number(piece).is_some()).unwrap_or(pieces.len());
    pages.iter().skip(2).flat_map(SetPage::pieces).any(|piece| piece < overview)
}

pub fn is_thin(page: &SetPage, sheet: &PageSetup) -> bool {
    page.used < THIN * sheet.height()
}

/// If the last page is mostly empty, the others end a little sooner to give it more.
fn evened(full: Trial, pieces: &[GalleyPiece], kind: ChapterKind, sheet: &PageSetup) -> Trial {
    let is_thin = |page: &SetPage| is_thin(page, sheet);
    if matches!(kind, ChapterKind::Sheet(_)) || !full.pages.last().is_some_and(is_thin) {
        return full;
    }
    let fills = (1..=15).map(|step| 1.0 - 0.03 * f64::from(step));
    let (prints, key_map) = (full.prints.clone(), full.key_map);
    let mut trials = fills.map(|fill| trial(pieces, kind, sheet, prints.clone(), key_map, fill));
    let is_even = |it: &Trial| {
        it.pages.len() == full.pages.len() && !it.pages.iter().any(|page| is_thin(page) || starts_within(page))
    };
    trials.find(is_even).unwrap_or(full)
}

fn best(pieces: &[GalleyPiece], kind: ChapterKind, sheet: &PageSetup, sizes: &BTreeMap<MapId, MapSize>) -> Trial {
    let key_maps = &KEY_MAPS[..if matches!(kind, ChapterKind::Level { .. }) { KEY_MAPS.len() } else { 1 }];
    let mut best = trial(pieces, kind, sheet, prints(pieces, 1.0, sheet, sizes), KEY_MAPS[0], 1.0);
    let full = best.prints.clone();
    for share in MAP_SHARES.into_iter().take(if full.is_empty() { 0 } else { MAP_SHARES.len() }) {
        let prints = prints(pieces, share, sheet, sizes);
        let opening = |prints: &BTreeMap<usize, Vec<Print>>| prints.values().next().map(|all| (all.len(), all[0]));
        let Some(((count, print), (_, largest))) = opening(&prints).zip(opening(&full)) else { break };
        if share < 1.0 && (count > 1 || print.enlarged > largest.enlarged.max(COMFORTABLY_ENLARGED)) {
            break;
        }
        for (i, &key_map) in key_maps.iter().enumerate() {
            let mut next = trial(pieces, kind, sheet, prints.clone(), key_map, 1.0);
            next.cost += 1.2 * (1.0 - print.scale / largest.scale) + 0.01 * i as f64;
            if next.cost < best.cost {
                best = next;
            }
        }
    }
    best
}

/// The first map opens the chapter and takes `share` of the page. Any other goes in a column, if it can be read there.
fn prints(
    pieces: &[GalleyPiece],
    share: f64,
    sheet: &PageSetup,
    sizes: &BTreeMap<MapId, MapSize>,
) -> BTreeMap<usize, Vec<Print>> {
    let mut prints = BTreeMap::new();
    for (i, piece) in pieces.iter().enumerate() {
        let Content::Map(map) = piece.content else { continue };
        let Some(&MapSize { view, number_size }) = sizes.get(map) else { continue };
        // It shares its page with the chapter's title and at most one line more, or else may start a page of its own.
        let above: f64 = pieces[..if i <= 2 { i } else { 0 }].iter().map(|piece| piece.height + 1.3 * piece.size).sum();
        let room = Size::new(sheet.width(), (sheet.height() - above - CAPTION_PT) * share);
        let in_column = Print::fitted(view, number_size, Size::new(sheet.column(), sheet.height() / 2.0));
        let is_inset = !prints.is_empty() && in_column.enlarged <= MOST_ENLARGED;
        prints.insert(i, if is_inset { vec![in_column] } else { pictures::sheets(view, number_size, room) });
    }
    prints
}

fn slots(pieces: &[GalleyPiece], prints: &BTreeMap<usize, Vec<Print>>, sheet: &PageSetup) -> Vec<MapSlot> {
    let mut slots = Vec::new();
    for (i, piece) in pieces.iter().enumerate() {
        let head = piece.head.map(|head| (head, pieces[head].height));
        let (gap, before) = (piece.gap * piece.size, piece.before);
        let slot = MapSlot { piece: Some(i), height: piece.height, gap, before, is_wide: piece.is_wide(), head };
        match prints.get(&i) {
            None => slots.push(slot),
            Some(sheets) => slots.extend(sheets.iter().enumerate().map(|(nth, print)| MapSlot {
                height: print.size().height + if sheets.len() > 1 { CAPTION_PT } else { 0.0 },
                is_wide: prints.keys().next() == Some(&i) || print.size().width > sheet.column() + 0.01,
                before: if nth == 0 { before } else { Break::Page },
                ..slot
            })),
        }
    }
    slots
}

/// Whether a page starts in the middle of an entry.
fn starts_within(page: &SetPage) -> bool {
    page.bands[0].columns[0].iter().find(|it| it.piece.is_some()).is_some_and(|it| it.before < Break::Page)
}

/// `fill` is the share of each page's height that may be used, except on a level's first spread.
fn trial(
    pieces: &[GalleyPiece],
    kind: ChapterKind,
    sheet: &PageSetup,
    prints: BTreeMap<usize, Vec<Print>>,
    key: (bool, f64),
    fill: f64,
) -> Trial {
    let (mut slots, height) = (slots(pieces, &prints, sheet), sheet.height());
    let is_room = |slot: &MapSlot| slot.piece.is_some_and(|i| room_number(&pieces[i]).is_some());
    let key_map =
        MapSlot { piece: None, height: key.1 * height, gap: 14.0, before: Break::Page, is_wide: key.0, head: None };
    if let ChapterKind::Sheet(_) = kind {
        slots.insert(1.min(slots.len()), MapSlot { height: SHEET_MAP * height, ..key_map });
    }
    let has_stats = pieces.iter().any(|piece| !piece.stat_lines.is_empty());
    let opener = |page: usize, rest: &mut [MapSlot]| {
        if has_stats && page.is_multiple_of(kind.pages_in_sight()) {
            repeats::resize(rest, pieces, (2 * kind.pages_in_sight()) as f64 * height);
        }
        let opens_spread =
            matches!(kind, ChapterKind::Level { .. }) && page > 0 && page.is_multiple_of(2) && !rest[0].is_wide;
        let before_room: f64 = rest[..rest.iter().position(is_room)?].iter().map(|slot| slot.gap + slot.height).sum();
        (opens_spread && before_room + key_map.height * if key.0 { 2.0 } else { 1.0 } < 3.3 * height).then_some(key_map)
    };
    let opening = if matches!(kind, ChapterKind::Level { .. }) { 2 } else { 0 };
    let pages = flow::paginate(&slots, |page| if page < opening { height } else { fill * height }, opener);
    // A little white at the foot of a page is no fault.
    let mut cost: f64 = pages.iter().map(|page| 2.0 * (0.8 - page.used / height).max(0.0)).sum();
    cost += 0.15 * pages.len() as f64 + 2.0 * pages.iter().filter(|page| starts_within(page)).count() as f64;
    if let ChapterKind::Level { is_last, .. } = kind {
        cost += 3.0 * f64::from(spills(&pages, pieces)) + 2.0 * f64::from(!is_last && !pages.len().is_multiple_of(2));
    }
    Trial { prints, key_map: key, pages, cost }
}

/// The cover is the first page, so even pages are on the left. A page that must be added is spare room.
pub fn open_levels_on_the_left(chapters: &mut [Chapter]) {
    let mut pages = 1;
    for i in 1..chapters.len() {
        pages += chapters[i - 1].pages.len();
        if matches!(chapters[i].kind, ChapterKind::Level { .. }) && pages.is_multiple_of(2) {
            chapters[i - 1].pages.push(SetPage::default());
            pages += 1;
        }
    }
}
