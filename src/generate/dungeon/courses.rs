//! Rails, channels and streams, each one network that runs on through the rooms and passages in its way.

use std::cmp::Reverse;

use crate::content::{PassageDressing, Plan, Role, Theme};
use crate::geometry::search::cheapest_first;
use crate::geometry::{Cell, Dir, Grid};
use crate::model::{Area, Course, CourseKind, Level};
use crate::seed::Stream;

/// In cells: the least floor that is left any use by a line across it, and the shortest line worth laying.
const SMALLEST_ROOM: usize = 8;
const SHORTEST: usize = 7;
/// From this share of wet rooms, caves always have a stream.
const STREAMS_FROM: u32 = 12;
const UNREACHED: u32 = u32::MAX;

pub fn add_courses(level: &mut Level, theme: &Theme, rng: &mut Stream) {
    let laid = match theme.passages {
        Some(PassageDressing::Rails) => Some((CourseKind::Rails, Plan::Mine)),
        Some(PassageDressing::Channel) => Some((CourseKind::Channel, Plan::Catacombs)),
        _ => None,
    };
    let stream = rng.percent(100 * theme.water / STREAMS_FROM).then_some((CourseKind::Stream, Plan::Caves));
    for (kind, plan) in laid.into_iter().chain(stream) {
        let lines = Ways::of(level, kind, plan, rng).and_then(|ways| ways.network(level, kind));
        level.courses.extend(lines.into_iter().flatten().map(|cells| Course { kind, cells }));
    }
}

/// The ground that a course may take.
struct Ways<'a> {
    areas: Vec<&'a Area>,
    /// What it costs to enter a cell, or zero if it is barred.
    costs: Grid<u8>,
    /// A bit for each side that leads on.
    open: Grid<u8>,
}

impl<'a> Ways<'a> {
    fn of(level: &'a Level, kind: CourseKind, plan: Plan, rng: &mut Stream) -> Option<Self> {
        let suits = |area: &&Area| {
            let is_shut = matches!(area.role, Role::Lair | Role::Vault) || area.chasm.is_some();
            area.plan == plan && !is_shut && (!area.is_room() || area.floor_cells() >= SMALLEST_ROOM)
        };
        let areas = Vec::from_iter(level.areas.iter().filter(suits));
        areas.get(2)?;
        let owners = level.owners();
        let (mut costs, mut open) = (Grid::new(owners.bounds(), 0), Grid::new(owners.bounds(), 0));
        for area in &areas {
            for cell in area.floor() {
                let within = Dir::ALL.into_iter().filter(|&side| owners.get(cell.step(side)) == Some(area.id));
                let sides = within.fold(0u8, |bits, side| bits | 1 << side as u8);
                let by_wall = if area.is_room() && sides != 0b1111 { 5 } else { 0 };
                let wander = if kind == CourseKind::Stream { rng.range(0, 3) as u8 } else { 0 };
                // Rails and channels keep to the passages where they can.
                costs.set(cell, 1 + u8::from(area.is_room()) + by_wall + wander);
                open.set(cell, sides);
            }
            area.water.iter().for_each(|&cell| costs.set(cell, u8::from(kind != CourseKind::Rails)));
        }
        for (cell, out) in level.doorways.iter().flat_map(|way| [way.side(way.a), way.side(way.b)]) {
            open.set(cell, open.get(cell) | 1 << out as u8);
        }
        Some(Self { areas, costs, open })
    }

    fn onward(&self, cell: Cell) -> impl Iterator<Item = (Dir, Cell)> {
        let sides = Dir::ALL.into_iter().filter(move |&side| self.open.get(cell) & 1 << side as u8 != 0);
        sides.map(move |side| (side, cell.step(side))).filter(|&(_, next)| self.costs.get(next) > 0)
    }

    fn distances(&self, from: &[Cell]) -> Grid<u32> {
        let mut distances = Grid::new(self.costs.bounds(), UNREACHED);
        let onward = |cell: Cell| self.onward(cell).map(|(_, next)| (next, u32::from(self.costs.get(next))));
        cheapest_first(&mut distances, from.iter().copied(), onward, |_| false);
        distances
    }

    /// Where a line could end in each room, the furthest first: rails in the open, and water at a wall.
    fn ends(&self, level: &Level, kind: CourseKind, distances: &Grid<u32>) -> Vec<(Cell, Option<Cell>)> {
        let owners = level.owners();
        let end = |room: &&Area| {
            let reached = room.floor().filter(|&cell| distances.get(cell) != UNREACHED);
            if kind == CourseKind::Rails {
                let inner = reached.filter(|&cell| self.open.get(cell) == 0b1111 && self.costs.get(cell) <= 2);
                return Some((inner.min_by_key(|&cell| distances.get(cell))?, None));
            }
            let (body, middle) = (room.body, room.body.middle());
            let outlets = reached.filter(|cell| cell.x == middle.x || cell.y == middle.y).filter_map(|cell| {
                let out = Dir::nearest(cell.centre() - body.rect().center());
                let is_rock = |aside: i32| owners.get(cell.step(out).go(out.left(), aside)).is_none();
                (is_rock(0) && (room.plan != Plan::Caves || is_rock(-1) && is_rock(1)))
                    .then(|| (cell, Some(cell.step(out))))
            });
            outlets.max_by_key(|&(cell, _)| distances.get(cell))
        };
        let mut ends = Vec::from_iter(self.areas.iter().filter(|area| area.is_room()).filter_map(end));
        ends.sort_by_key(|&(cell, _)| Reverse(distances.get(cell)));
        ends
    }

    /// From a cell back to where the distances start, or to the first cell that is `taken`, with as few bends as may be.
    fn trace(&self, from: Cell, distances: &Grid<u32>, taken: &Grid<bool>) -> Vec<Cell> {
        let (mut line, mut cell, mut heading) = (vec![from], from, None);
        while distances.get(cell) > 0 && !taken.get(cell) {
            let nearer = self
                .onward(cell)
                .min_by_key(|&(side, next)| (!taken.get(next), distances.get(next), Some(side) != heading));
            let Some((side, next)) = nearer else { break };
            (cell, heading) = (next, Some(side));
            line.push(next);
        }
        line
    }

    /// A trunk between the two ends that lie furthest apart, and branches to others.
    fn network(&self, level: &Level, kind: CourseKind) -> Option<Vec<Vec<Cell>>> {
        let largest =
            self.areas.iter().max_by_key(|area| (!area.is_room() || kind == CourseKind::Stream, area.cells.len()))?;
        let start = largest.floor().find(|&cell| self.costs.get(cell) > 0)?;
        let (root, outlet) = *self.ends(level, kind, &self.distances(&[start])).first()?;
        let distances = self.distances(&[root]);
        let ends = self.ends(level, kind, &distances);
        let most = 1 + ends.len() / if kind == CourseKind::Stream { 16 } else { 6 };
        let (mut lines, mut taken) = (Vec::<Vec<Cell>>::new(), Grid::new(self.costs.bounds(), false));
        for (end, inlet) in ends {
            let mut line = self.trace(end, &distances, &taken);
            if lines.len() == most || line.len() < SHORTEST {
                continue;
            }
            let last = line[line.len() - 1];
            // A branch runs a step along its trunk, so that it bends into it.
            let along = lines.iter().flat_map(|it| it.windows(2)).find(|pair| pair[0] == last).map(|pair| pair[1]);
            line.iter().for_each(|&cell| taken.set(cell, true));
            line.extend(if lines.is_empty() { outlet } else { along });
            line.splice(..0, inlet);
            lines.push(line);
        }
        Some(lines)
    }
}
