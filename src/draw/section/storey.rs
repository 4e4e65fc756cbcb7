//! Which of a level's rooms the cut passes through. It steps back and forth to take in those that matter most.

use std::cmp::Reverse;

use super::Scale;
use crate::content::Role;
use crate::geometry::{Bounds, Cell, Rect};
use crate::model::{Area, Brief, Level, SURFACE};

/// Rock that is left between two rooms, over the highest, and under the floor.
const PARTY_WALL: f64 = 0.14;
const ROOF: f64 = 0.9;
const BED: f64 = 2.1;
/// In feet. A room that is higher is drawn no taller.
const HIGHEST: u32 = 60;
/// Enough for the level's name.
const LEAST_HEADROOM: f64 = 1.4;
const STAIR_WORTH: u32 = 5;

pub struct CutRoom<'a> {
    pub area: &'a Area,
    /// From wall to wall, and from its ceiling to its floor.
    pub rect: Rect,
}

pub struct Storey<'a> {
    pub level: &'a Level,
    pub floor: f64,
    pub bottom: f64,
    /// From left to right.
    pub cut: Vec<CutRoom<'a>>,
    /// Those that lie off the cut, the tallest first.
    pub behind: Vec<CutRoom<'a>>,
}

/// In feet. Where nothing settles it, it is what suits the room's size.
fn height(area: &Area) -> u32 {
    let stated = area.room.as_ref().map(|room| room.height).filter(|&feet| feet > 0);
    stated.unwrap_or((6 + 2 * area.cells.len().isqrt() as u32).min(30)).min(HIGHEST)
}

/// How much it matters that a room is cut open.
fn worth(area: &Area, brief: &Brief) -> u32 {
    let stair = area.alcove.as_ref().and_then(|alcove| brief.stair(alcove.stair));
    let way = stair.map_or(0, |stair| if stair.from == SURFACE { 9 } else { STAIR_WORTH });
    let role = match area.role {
        Role::Lair => 12,
        Role::Landmark => 6,
        _ => 0,
    };
    role + way + 3 * u32::from(area.chasm.is_some()) + u32::from(!area.water.is_empty())
}

impl<'a> Storey<'a> {
    pub fn worth(&self, brief: &Brief) -> u32 {
        self.cut.iter().map(|room| 1 + worth(room.area, brief)).sum()
    }

    pub fn new(level: &'a Level, brief: &Brief, scale: Scale, top: f64) -> Self {
        let mut rooms: Vec<&Area> = level.areas.iter().filter(|area| area.is_room()).collect();
        let tallest = f64::from(rooms.iter().map(|area| height(area)).max().unwrap_or(0)) * scale.foot;
        let floor = top + ROOF + tallest.max(LEAST_HEADROOM);
        rooms.sort_by_key(|area| (Reverse(worth(area, brief)), Reverse(height(area)), area.cells.len()));
        let (mut cut, mut behind): (Vec<CutRoom>, Vec<CutRoom>) = (Vec::new(), Vec::new());
        for area in rooms {
            let [left, right] = scale.span(Bounds::of(area.floor()));
            let wall = (PARTY_WALL / 2.0).min((right - left) / 4.0);
            let rect = Rect::new(left + wall, floor - f64::from(height(area)) * scale.foot, right - wall, floor);
            let is_apart = |other: &CutRoom| {
                // A lesser room gives way to another's stair too, which would seem to be its own.
                let [from, to] = match worth(area, brief) < STAIR_WORTH && other.area.alcove.is_some() {
                    true => scale.span(Bounds::of(other.area.cells.iter().copied())),
                    false => [other.rect.x0, other.rect.x1],
                };
                to < rect.x0 || rect.x1 < from
            };
            let is_clear = cut.iter().all(is_apart);
            if is_clear { &mut cut } else { &mut behind }.push(CutRoom { area, rect });
        }
        cut.sort_by(|a, b| a.rect.x0.total_cmp(&b.rect.x0));
        behind.sort_by(|a, b| a.rect.y0.total_cmp(&b.rect.y0));
        Self { level, floor, bottom: floor + BED, cut, behind }
    }
}

/// What the cut finds in a room's floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloorCut {
    Solid,
    Water,
    Chasm,
}

impl CutRoom<'_> {
    /// The stretches of water and chasm, from and to in cells, along the row that shows the most of what the room has.
    pub fn breaks(&self, scale: Scale) -> Vec<(FloorCut, [f64; 2])> {
        let area = self.area;
        if area.water.is_empty() && area.chasm.is_none() {
            return Vec::new();
        }
        let turned = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| scale.turned(cell)));
        let (water, chasm) = (turned(&area.water), area.chasm.as_ref().map_or_else(Vec::new, |it| turned(&it.cells)));
        let footing = |cell: Cell| match () {
            () if chasm.contains(&cell) => FloorCut::Chasm,
            () if water.contains(&cell) => FloorCut::Water,
            () => FloorCut::Solid,
        };
        let plan = Bounds::of(area.floor().map(|cell| scale.turned(cell)));
        let row = |y: i32| Vec::from_iter((plan.min.x..=plan.max.x).map(|x| (x, footing(Cell::new(x, y)))));
        let interest = |row: &Vec<(i32, FloorCut)>| {
            let count = |wanted| row.iter().filter(|(_, found)| *found == wanted).count();
            (count(FloorCut::Chasm) > 0, count(FloorCut::Water), count(FloorCut::Solid))
        };
        let best = (plan.min.y..=plan.max.y).map(row).max_by_key(interest).unwrap_or_default();
        let runs = best.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 != FloorCut::Solid);
        runs.map(|run| (run[0].1, [run[0].0, run[run.len() - 1].0 + 1].map(f64::from))).collect()
    }
}
