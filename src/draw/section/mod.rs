//! The dungeon from the side: strata, rooms, stairs and shafts, water and entrances.

mod fittings;
mod rock;
mod rooms;
mod storey;
mod surface;
#[cfg(test)]
mod tests;
mod ways;

use super::fonts::Font;
use super::lettering::Lettering;
use super::sheet::MapSheet;
use super::style::Palette;
use super::{Mark, OwnFonts, Scene, Style, path};
use crate::content::Role;
use crate::content::english::capitalised;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell, Dir, Noise, Point};
use crate::model::{Adventure, FEET_PER_CELL, StairKind};
use storey::Storey;

/// Of the rock. The levels' names stand to its right.
const WIDTH: f64 = 40.0;
const NAMES_WIDTH: i32 = 12;
const SKY: f64 = 4.0;
/// Rock between the ground and the first stratum's top.
const SOIL: f64 = 0.8;
/// The width that is kept for the slope down to a tunnel's mouth.
const HILLSIDE: f64 = 6.5;
const FORECOURT: f64 = 4.4;
const NAME_SIZE: f64 = 0.86;
const NUMBER_SIZE: f64 = 0.7;
/// The most of the page that a cell takes, and what ten feet of height do.
const WIDEST_CELL: f64 = 1.6;
const TEN_FEET: f64 = 1.05;

/// Where a tunnel comes out.
#[derive(Clone, Copy)]
struct Valley {
    is_right: bool,
    level: u32,
}

/// How cells and feet come to the page.
#[derive(Clone, Copy)]
struct Scale {
    /// North or west.
    looking: Dir,
    origin: f64,
    cell: f64,
    foot: f64,
}

impl Scale {
    fn x(&self, cells: f64) -> f64 {
        self.origin + cells * self.cell
    }

    fn across(&self, point: Point) -> f64 {
        self.x(point.to_vec2().dot(self.looking.right().vector()))
    }

    /// A cell as it would lie if the view were north.
    fn turned(&self, cell: Cell) -> Cell {
        if self.looking == Dir::West { Cell::new(-1 - cell.y, cell.x) } else { cell }
    }

    /// The left and right of some cells, on the page.
    fn span(&self, cells: Bounds) -> [f64; 2] {
        let rect = Bounds::of([cells.min, cells.max].map(|cell| self.turned(cell))).rect();
        [self.x(rect.x0), self.x(rect.x1)]
    }
}

/// Places the dungeon on the page.
struct Cut<'a> {
    adventure: &'a Adventure,
    palette: Palette,
    noise: Noise,
    scale: Scale,
    valley: Option<Valley>,
    storeys: Vec<Storey<'a>>,
}

impl<'a> Cut<'a> {
    /// From the side that cuts open more of the rooms that matter.
    fn best(adventure: &'a Adventure, palette: impl Fn() -> Palette) -> Self {
        let [north, west] = [Dir::North, Dir::West].map(|looking| Self::new(adventure, looking, palette()));
        let worth = |cut: &Self| cut.storeys.iter().map(|storey| storey.worth(&adventure.brief)).sum::<u32>();
        if worth(&west) > worth(&north) { west } else { north }
    }

    fn new(adventure: &'a Adventure, looking: Dir, palette: Palette) -> Self {
        let plain = Scale { looking, origin: 0.0, cell: 1.0, foot: TEN_FEET / f64::from(FEET_PER_CELL) };
        let corners = adventure.levels.iter().map(|level| level.bounds()).flat_map(|all| [all.min, all.max]);
        let [first, last] = plain.span(Bounds::of(corners));
        let tunnel = adventure.brief.stairs.iter().find(|stair| stair.kind == StairKind::Tunnel);
        let valley =
            tunnel.map(|it| Valley { is_right: plain.across(it.at.centre()) > first.midpoint(last), level: it.to });
        let margin = |is_right| if valley.is_some_and(|it| it.is_right == is_right) { HILLSIDE } else { 1.2 };
        let (mut left, mut right) = (margin(false), WIDTH - margin(true));
        // What stands over the way in needs level ground on both sides.
        for way_in in adventure.brief.entrances().filter(|stair| stair.kind != StairKind::Tunnel) {
            let share = ((plain.across(way_in.at.centre()) - first) / (last - first).max(1.0)).clamp(0.0, 1.0);
            let (before, after) = ((right - left) * share, (right - left) * (1.0 - share));
            (left, right) = (left + (FORECOURT - before).max(0.0), right - (FORECOURT - after).max(0.0));
        }
        let cell = ((right - left) / (last - first).max(1.0)).min(WIDEST_CELL);
        let scale = Scale { origin: left.midpoint(right) - first.midpoint(last) * cell, cell, ..plain };
        let mut storeys: Vec<Storey> = Vec::new();
        for level in &adventure.levels {
            storeys.push(Storey::new(
                level,
                &adventure.brief,
                scale,
                storeys.last().map_or(SKY + SOIL, |above| above.bottom),
            ));
        }
        Self {
            adventure,
            palette,
            noise: Noise::new(crate::content::card_for(&adventure.seed)),
            scale,
            valley,
            storeys,
        }
    }

    /// Where a level's stratum begins; that of the level after the last is the foot of the rock.
    fn top(&self, level: u32) -> f64 {
        self.storeys.get((level as usize).wrapping_sub(2)).map_or(SKY + SOIL, |above| above.bottom)
    }

    /// Of the open air, the ground.
    fn floor(&self, level: u32) -> f64 {
        self.storeys.get((level as usize).wrapping_sub(1)).map_or(SKY, |storey| storey.floor)
    }

    fn note(&self, words: &str, at: Point) -> Mark {
        let note = Lettering::of_name(words, Font::BoldItalic, NUMBER_SIZE, &self.palette.fonts).within(WIDTH / 2.0);
        let x = at.x.clamp(note.width / 2.0 + 0.3, WIDTH - note.width / 2.0 - 0.3);
        note.centred(Point::new(x, at.y), self.palette.ink, Some(self.palette.floor))
    }

    /// The number of each room that is cut open and wide enough for it, and under the lair whose it is.
    fn room_labels(&self, storey: &Storey) -> Vec<Mark> {
        let mut marks = Vec::new();
        for room in &storey.cut {
            let (number, rect) = (Lettering::new(&room.area.number.to_string(), Font::Bold, NUMBER_SIZE), room.rect);
            if number.width < rect.width() {
                let at = Point::new(self.clear_of_stairs(storey, room), rect.y1 - (rect.height() / 2.0).min(1.35));
                marks.push(number.centred(at, self.palette.ink, Some(self.palette.floor)));
            }
            if room.area.role == Role::Lair {
                let words = format!("lair of {}", self.adventure.story.villain.name);
                marks.push(self.note(&words, Point::new(rect.center().x, rect.y1 + 0.95)));
            }
        }
        marks
    }

    fn names(&self, storey: &Storey) -> [Mark; 3] {
        let level = storey.level;
        let stratum = self.adventure.brief.history.strata.get(level.number as usize - 1);
        let rock = stratum
            .map_or_else(String::new, |stratum| format!("{}, with {}", capitalised(&stratum.rock), stratum.seam));
        let lines = [
            (format!("Level {}", level.number), Font::Bold, 1.0),
            (level.title.clone(), Font::BoldItalic, 0.95),
            (rock, Font::Plain, 0.9),
        ];
        let mut y = storey.floor - 2.5;
        lines.map(|(words, font, share)| {
            y += 1.05;
            let name = Lettering::of_name(&words, font, NAME_SIZE * share, &self.palette.fonts);
            name.within(f64::from(NAMES_WIDTH) - 0.8).starting(Point::new(WIDTH + 0.8, y), self.palette.ink, None)
        })
    }
}

pub fn map(adventure: &Adventure, style: Style, fonts: &OwnFonts) -> Scene {
    let cut =
        Cut::best(adventure, || Palette::lettered(if style == Style::Classic { Style::Ink } else { style }, fonts));
    let (ways, palette) = (cut.ways(), &cut.palette);
    let (mut hollows, mut within, mut labels): (Vec<Ring>, _, _) = (ways.hollows, Vec::new(), ways.labels);
    for storey in &cut.storeys {
        hollows.extend(cut.hollows(storey));
        within.extend(cut.fittings(storey));
        labels.extend(cut.names(storey).into_iter().chain(cut.room_labels(storey)));
    }
    within.extend(ways.fittings);
    let void = path::rings(&polygon::intersection(&polygon::union(&hollows), &[cut.ground()]));
    let inside = vec![Mark::Line(void.clone(), palette.shadow, 0.22)].into_iter().chain(within).collect();
    let open = vec![
        Mark::Clip(path::polygon(cut.ground()), vec![Mark::Line(void.clone(), palette.ink, 0.2)]),
        Mark::Fill(void.clone(), palette.floor),
        Mark::Clip(void, inside),
    ];
    let foot = cut.top(cut.storeys.len() as u32 + 1);
    let sheet = MapSheet::bare(Bounds::sized(Cell::new(0, 0), WIDTH as i32 + NAMES_WIDTH, foot.ceil() as i32));
    let title = capitalised(&adventure.story.dungeon);
    Scene {
        title: format!("{title}, from the side"),
        view: sheet.view,
        cell_px: 36,
        number_size: NAME_SIZE,
        paper: palette.paper,
        is_grey: palette.style == Style::Ink,
        layers: vec![
            ("surface", cut.surface(ways.entrance_x)),
            ("strata", cut.strata()),
            ("rooms-behind", cut.storeys.iter().flat_map(|storey| cut.behind(storey)).collect()),
            ("levels", open),
            ("labels", labels),
            ("title", sheet.title(&format!("From the side, looking {}", cut.scale.looking.name()), &title, palette)),
        ],
    }
}
