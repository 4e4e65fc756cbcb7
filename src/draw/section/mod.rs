//! The dungeon from the side, looking north: strata, levels, stairs and shafts, water and entrances.

mod rock;
mod surface;
mod ways;

use super::lettering::{Font, Lettering};
use super::sheet::Sheet;
use super::style::Palette;
use super::{Mark, OwnFonts, Scene, Style, path};
use crate::content::Role;
use crate::content::english::capitalised;
use crate::geometry::polygon::{self, Ring, corners};
use crate::geometry::{Bounds, Cell, Noise, Point, Rect, heading};
use crate::model::{Adventure, Area, Level};

/// Of the rock. The levels' names stand to its right.
const WIDTH: f64 = 32.0;
const NAMES_WIDTH: i32 = 12;
const SKY: f64 = 4.0;
/// Rock between the ground and the first stratum's top.
const SOIL: f64 = 0.8;
const STRATUM: f64 = 4.0;
const PASSAGE_HEIGHT: f64 = 0.6;
const NAME_SIZE: f64 = 0.8;

/// Places the dungeon's cells on the page.
struct Cut<'a> {
    adventure: &'a Adventure,
    palette: Palette,
    noise: Noise,
    cells: Rect,
}

impl Cut<'_> {
    fn x(&self, cells: f64) -> f64 {
        2.5 + (cells - self.cells.x0) / self.cells.width() * (WIDTH - 5.0)
    }

    /// Where a level's stratum begins; that of the level after the last is the foot of the rock.
    fn top(&self, level: u32) -> f64 {
        SKY + SOIL + STRATUM * f64::from(level - 1)
    }

    fn floor(&self, level: u32) -> f64 {
        self.top(level) + STRATUM * 0.66
    }

    /// The rooms that are drawn, which are the most important of those that hide no other.
    fn chambers<'l>(&self, level: &'l Level) -> Vec<(&'l Area, Rect)> {
        let mut rooms: Vec<&Area> = level.areas.iter().filter(|area| area.is_room()).collect();
        rooms.sort_by_key(|area| {
            (
                area.role != Role::Lair,
                area.role != Role::Landmark,
                area.water.is_empty(),
                std::cmp::Reverse(area.cells.len()),
            )
        });
        let mut shown: Vec<(&Area, Rect)> = Vec::new();
        for area in rooms {
            let (body, floor) = (area.body.rect(), self.floor(level.number));
            let height = (0.75 + (area.cells.len() as f64).sqrt() * 0.17).min(STRATUM * 0.56);
            let room = Rect::new(self.x(body.x0), floor - height, self.x(body.x1).max(self.x(body.x0) + 1.0), floor);
            if shown.iter().all(|(_, other)| other.inflate(0.55, 0.0).intersect(room).area() == 0.0) {
                shown.push((area, room));
            }
        }
        shown
    }

    fn outline(&self, area: &Area, room: Rect) -> Ring {
        let (spring, half) =
            (if area.plan.is_built() { room.y0 + room.height() * 0.42 } else { room.y1 - 0.2 }, room.width() / 2.0);
        let arch = (0..=20).map(|step| {
            let way = heading(0.5 + f64::from(step) / 40.0);
            let point = Point::new(room.center().x + way.x * half, spring + way.y * (spring - room.y0));
            point + way * if area.plan.is_built() { 0.0 } else { 0.2 * self.noise.at(point, 0.9) }
        });
        let sump = if area.water.is_empty() { 0.0 } else { 0.4 };
        arch.chain(
            [
                (room.x1, room.y1),
                (room.x1 - sump, room.y1 + sump),
                (room.x0 + sump, room.y1 + sump),
                (room.x0, room.y1),
            ]
            .map(Point::from),
        )
        .collect()
    }

    /// A level's hollows, and what is drawn in them.
    fn level(&self, level: &Level) -> (Vec<Ring>, Vec<Mark>) {
        let (extent, floor, palette) = (level.bounds().rect(), self.floor(level.number), &self.palette);
        let mut hollows = vec![corners(Rect::new(self.x(extent.x0), floor - PASSAGE_HEIGHT, self.x(extent.x1), floor))];
        let mut marks = Vec::new();
        for (area, room) in self.chambers(level) {
            hollows.push(self.outline(area, room));
            if !area.water.is_empty() {
                marks.push(Mark::Fill(path::rectangle(room.x0, floor, room.x1, floor + 0.5), palette.water));
                marks.push(Mark::Line(path::segments([((room.x0, floor), (room.x1, floor))]), palette.ripple, 0.05));
            }
            let posts = (1..(room.width() / 0.9) as u32)
                .map(|post| room.x0 + room.width() * f64::from(post) / (room.width() / 0.9).floor());
            for x in posts.filter(|_| matches!(area.role, Role::Landmark | Role::Lair) && area.plan.is_built()) {
                marks.extend(Mark::outlined(
                    path::rectangle(x - 0.08, room.y0, x + 0.08, floor + 0.5),
                    palette.shade,
                    palette.ink,
                    0.03,
                ));
            }
        }
        (hollows, marks)
    }

    /// Under the lair's floor, where no stair runs.
    fn lair_name(&self, level: &Level) -> Option<Mark> {
        let (_, room) = self.chambers(level).into_iter().find(|(area, _)| area.role == Role::Lair)?;
        let words = format!("lair of {}", self.adventure.story.villain.name);
        let name = Lettering::of_name(&words, Font::BoldItalic, 0.7, &self.palette.fonts);
        Some(name.centred(Point::new(room.center().x, room.y1 + 0.8), self.palette.ink, Some(self.palette.floor)))
    }

    fn names(&self, level: &Level) -> [Mark; 3] {
        let stratum = self.adventure.brief.history.strata.get(level.number as usize - 1);
        let rock = stratum
            .map_or_else(String::new, |stratum| format!("{}, with {}", capitalised(&stratum.rock), stratum.seam));
        let lines = [
            (format!("Level {}", level.number), Font::Bold, 1.0),
            (level.title.clone(), Font::BoldItalic, 0.95),
            (rock, Font::Plain, 0.9),
        ];
        let mut y = self.top(level.number);
        lines.map(|(words, font, share)| {
            y += 1.0;
            let name = Lettering::of_name(&words, font, NAME_SIZE * share, &self.palette.fonts);
            name.within(f64::from(NAMES_WIDTH) - 0.8).starting(Point::new(WIDTH + 0.8, y), self.palette.ink, None)
        })
    }
}

pub fn map(adventure: &Adventure, style: Style, fonts: &OwnFonts) -> Scene {
    let cells =
        adventure.levels.iter().map(|level| level.bounds().rect()).reduce(|a, b| a.union(b)).unwrap_or_default();
    let palette = Palette::lettered(if style == Style::Classic { Style::Ink } else { style }, fonts);
    let cut = Cut { adventure, palette, noise: Noise::new(crate::content::card_for(&adventure.seed)), cells };
    let (mut hollows, mut within): (Vec<Ring>, Vec<Mark>) = (Vec::new(), Vec::new());
    let (ways, mut labels) = (cut.ways(), Vec::new());
    for (rings, marks) in adventure.levels.iter().map(|level| cut.level(level)).chain([(ways.hollows, ways.fittings)]) {
        hollows.extend(rings);
        within.extend(marks);
    }
    labels.extend(adventure.levels.iter().flat_map(|level| cut.names(level)).chain(ways.labels));
    labels.extend(adventure.levels.last().and_then(|level| cut.lair_name(level)));
    let (void, palette) =
        (path::rings(&polygon::intersection(&polygon::union(&hollows), &[cut.ground()])), &cut.palette);
    let foot = cut.top(adventure.settings.levels + 1);
    let sheet = Sheet::bare(Bounds::sized(Cell::new(0, 0), WIDTH as i32 + NAMES_WIDTH, foot.ceil() as i32));
    let title = capitalised(&adventure.story.dungeon);
    Scene {
        title: format!("{title}, from the side"),
        view: sheet.view,
        cell_px: 40,
        number_size: NAME_SIZE,
        paper: palette.paper,
        is_grey: palette.style == Style::Ink,
        layers: vec![
            ("strata", cut.strata()),
            ("surface", cut.surface(ways.entrance_x)),
            (
                "levels",
                vec![
                    Mark::Line(void.clone(), palette.ink, 0.24),
                    Mark::Fill(void.clone(), palette.floor),
                    Mark::Clip(void, within),
                ],
            ),
            ("labels", labels),
            ("title", sheet.title("From the side, looking north", &title, palette)),
        ],
    }
}
