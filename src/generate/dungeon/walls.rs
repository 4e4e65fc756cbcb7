//! Niches, apses, buttresses and cave-ins. They are chosen before any door is made secret, and a wall has the whole of
//! a pattern or none of it, so that no gap in one can give a door away.

use crate::content::{PassageDressing, Plan, Role};
use crate::geometry::border::Edge;
use crate::geometry::{Bounds, Cell, Dir, Grid, Point, Shape, Vec2};
use crate::model::{Area, AreaId, Level, WallKind, WallPart};
use crate::seed::Stream;

const NICHE_DEPTH: f64 = 0.36;
const NICHE_WIDTH: f64 = 0.6;

#[derive(Clone, Copy)]
enum Pattern {
    Recesses(WallKind),
    Supports(WallKind),
    Chamfers,
    Plain,
}

/// With their weights.
fn patterns(plan: Plan) -> &'static [(Pattern, u32)] {
    use {Pattern::*, WallKind::*};
    match plan {
        Plan::Catacombs => {
            &[(Recesses(Niche), 6), (Recesses(Apse), 3), (Supports(Buttress), 2), (Chamfers, 1), (Plain, 3)]
        }
        _ => &[
            (Recesses(Niche), 4),
            (Recesses(Apse), 3),
            (Supports(Buttress), 3),
            (Supports(Pilaster), 2),
            (Chamfers, 2),
            (Plain, 2),
        ],
    }
}

struct Mason<'a> {
    owners: Grid<Option<AreaId>>,
    /// Rock that may not be cut.
    spent: Grid<bool>,
    /// Floor that must stay clear: thresholds, water, and whatever runs across it.
    busy: Grid<bool>,
    rng: &'a mut Stream,
}

/// `shafts` pass through the level's rock.
pub fn shape_walls(level: &mut Level, shafts: impl Iterator<Item = Cell>, rng: &mut Stream) {
    let owners = level.owners();
    let (mut spent, mut busy) = (Grid::new(owners.bounds().grown(1), false), Grid::new(owners.bounds(), false));
    let courses = || level.courses.iter().flat_map(|course| course.cells.iter().copied());
    shafts.chain(courses()).for_each(|cell| spent.set(cell, true));
    level.doorways.iter().flat_map(|way| way.edge).chain(courses()).for_each(|cell| busy.set(cell, true));
    for area in &level.areas {
        let chasm = area.chasm.iter().flat_map(|chasm| &chasm.cells).flat_map(|cell| cell.around());
        let stair = area.alcove.iter().map(|alcove| alcove.cells[0].step(alcove.outwards.back()));
        area.water.iter().copied().chain(chasm).chain(stair).for_each(|cell| busy.set(cell, true));
        if area.shape.is_curved() {
            area.body.cells().for_each(|cell| spent.set(cell, true));
        }
    }
    // Rough walls swell into the rock beside them, and a gallery's own niches are cut in it.
    let has_niches = level.passages == Some(PassageDressing::Niches);
    if level.areas.iter().any(|area| area.plan.is_built()) {
        let rough = level.areas.iter().filter(|area| !area.plan.is_built());
        let galleries = level.dressed_passages().filter(|_| has_niches);
        let beside = rough.chain(galleries).flat_map(|area| &area.cells).flat_map(|cell| cell.sides());
        beside.for_each(|cell| spent.set(cell, true));
    }
    let mut mason = Mason { owners, spent, busy, rng };
    for area in &mut level.areas {
        area.walls = match area.plan {
            _ if !area.is_room() => {
                let is_blind = level.doorways.iter().filter(|way| way.touches(area.id)).count() == 1;
                Vec::from_iter(is_blind.then(|| mason.fallen_end(area)).flatten())
            }
            _ if area.is_closet() => Vec::new(),
            Plan::Caves | Plan::Mine => mason.rough(area),
            Plan::Halls | Plan::Catacombs => mason.built(area),
        };
    }
}

/// The cells along one side of a body, from left to right.
fn side_of(body: Bounds, side: Dir) -> Vec<Cell> {
    let first = match side {
        Dir::North => body.min,
        Dir::East => Cell::new(body.max.x, body.min.y),
        Dir::South => body.max,
        Dir::West => Cell::new(body.min.x, body.max.y),
    };
    let length = if side.is_vertical() { body.width() } else { body.height() };
    (0..length).map(|steps| first.go(side.right(), steps)).collect()
}

/// The corner between a side and the next one clockwise: its cell, its point, and the way into the room.
fn corner(body: Bounds, side: Dir) -> (Cell, Point, Vec2) {
    let out = side.vector() + side.right().vector();
    let cell =
        Cell::new(if out.x > 0.0 { body.max.x } else { body.min.x }, if out.y > 0.0 { body.max.y } else { body.min.y });
    (cell, cell.centre() + out * 0.5, -out)
}

impl Mason<'_> {
    fn is_rock(&self, cell: Cell) -> bool {
        self.owners.get(cell).is_none() && !self.spent.get(cell)
    }

    /// The straight stretch of a room's wall on one side of its body.
    fn wall(&self, room: &Area, side: Dir) -> Vec<Cell> {
        let mut cells = side_of(room.body, side);
        let (length, breadth) = (cells.len(), room.body.width().min(room.body.height()) as usize);
        match room.shape {
            Shape::Round => cells.clear(),
            Shape::Octagon => {
                let cut = if breadth < 4 { 1 } else { 2 };
                cells = cells.get(cut..length.saturating_sub(cut)).unwrap_or_default().to_vec();
            }
            Shape::Apse if side == room.facing => cells.clear(),
            Shape::Apse if side != room.facing.back() => {
                let dome = breadth.div_ceil(2);
                cells.retain(|cell| room.body.contains(cell.go(room.facing, dome as i32)));
            }
            _ => cells.retain(|&cell| self.owners.get(cell) == Some(room.id)),
        }
        cells
    }

    fn built(&mut self, room: &Area) -> Vec<WallPart> {
        let mut parts: Vec<WallPart> = Vec::new();
        if matches!(room.shape, Shape::Round | Shape::Octagon) && self.rng.percent(75) {
            return self.diagonal_recesses(room);
        }
        let is_great = matches!(room.role, Role::Landmark | Role::Lair);
        if !is_great && room.role != Role::Vault && self.rng.percent(13) {
            parts.extend(self.fallen_corner(room));
        }
        if self.rng.percent(45) {
            parts.extend(self.bay(room));
        }
        // A great room is given more chances, since it would show most if it were plain.
        for _ in 0..if is_great { 4 } else { 2 } {
            let pattern = self.rng.weighted_of(patterns(room.plan), |it| it.1).map_or(Pattern::Plain, |it| it.0);
            let made = match pattern {
                _ if parts.iter().any(|part| part.kind == WallKind::Fall) => break,
                Pattern::Plain if !is_great => break,
                Pattern::Plain => continue,
                Pattern::Recesses(kind) => self.recesses(room, kind),
                Pattern::Supports(kind) => self.supports(room, kind),
                Pattern::Chamfers => self.chamfers(room),
            };
            // A buttress across the mouth of a bay would have no wall behind it.
            let is_in_the_bay = |part: &WallPart| {
                parts.iter().any(|bay| bay.bounds().inflate(0.05, 0.05).intersect(part.bounds()).area() > 0.0)
            };
            if !made.is_empty() && !made.iter().any(is_in_the_bay) {
                parts.extend(made);
                break;
            }
        }
        parts
    }

    /// Down two facing walls, evenly about the middle of each, which is left for a door.
    fn recesses(&mut self, room: &Area, kind: WallKind) -> Vec<WallPart> {
        let places = |side: Dir| {
            let wall = self.wall(room, side);
            let is_used = |i: usize| {
                let from_end = i.min(wall.len() - 1 - i);
                2 * i + 1 != wall.len() && (wall.len() < 6 || from_end % 2 == 1 || room.plan == Plan::Catacombs)
            };
            Vec::from_iter((0..wall.len()).filter(|&i| is_used(i)).map(|i| (wall[i], side)))
        };
        let pair = |side: Dir| [places(side), places(side.back())].concat();
        let choices = [pair(room.facing.left()), places(room.facing)];
        let is_free =
            |places: &Vec<Edge>| places.len() >= 2 && places.iter().all(|&(cell, out)| self.is_rock(cell.step(out)));
        let chosen = choices.into_iter().find(is_free).unwrap_or_default();
        chosen.iter().for_each(|&(cell, out)| self.spent.set(cell.step(out), true));
        let recess = |(cell, out): Edge| WallPart::new(kind, cell.edge(out), out.vector() * NICHE_DEPTH, NICHE_WIDTH);
        chosen.into_iter().map(recess).collect()
    }

    /// One wide recess in the wall that faces the way in.
    fn bay(&mut self, room: &Area) -> Option<WallPart> {
        let (wall, out) = (self.wall(room, room.facing), room.facing);
        let margin = wall.len().checked_sub(2)?.saturating_sub(1) / 2;
        let mouth = &wall[margin..wall.len() - margin];
        let (first, last) = (mouth[0], mouth[mouth.len() - 1]);
        let cut = Bounds::of([first.step(out), last.step(out)]);
        let beyond = Bounds::of([first.go(out, 2), last.go(out, 2)]);
        let is_clear =
            cut.cells().all(|cell| self.is_rock(cell)) && beyond.cells().all(|it| self.owners.get(it).is_none());
        is_clear.then(|| {
            cut.cells().chain(beyond.cells()).for_each(|cell| self.spent.set(cell, true));
            let (kind, depth) =
                *self.rng.pick(&[(WallKind::Apse, 0.75), (WallKind::Apse, 0.75), (WallKind::Niche, 0.5)]);
            let width = if mouth.len() == 2 { 1.2 } else { 1.7 };
            WallPart::new(kind, first.edge(out).midpoint(last.edge(out)), out.vector() * depth, width)
        })
    }

    /// They stand between cells, where they are clear of any door.
    fn supports(&mut self, room: &Area, kind: WallKind) -> Vec<WallPart> {
        if room.body.width().min(room.body.height()) < 3 {
            return Vec::new();
        }
        let lengthwise = if room.body.width() > room.body.height() { Dir::North } else { Dir::East };
        let (depth, width) = if kind == WallKind::Buttress { (0.36, 0.22) } else { (0.3, 0.34) };
        let along = |side: Dir| {
            let wall = self.wall(room, side);
            let is_used = |i: usize| wall.len() < 6 || i.min(wall.len() - i) % 2 == 1;
            let joints =
                (1..wall.len()).filter(|&i| is_used(i)).map(|i| wall[i - 1].edge(side).midpoint(wall[i].edge(side)));
            Vec::from_iter(joints.map(|at| WallPart::new(kind, at, -side.vector() * depth, width)))
        };
        [along(lengthwise), along(lengthwise.back())].concat()
    }

    fn chamfers(&mut self, room: &Area) -> Vec<WallPart> {
        let corners = Dir::ALL.map(|side| corner(room.body, side));
        let are_clear =
            corners.iter().all(|&(cell, ..)| self.owners.get(cell) == Some(room.id) && !self.busy.get(cell));
        if room.shape != Shape::Rectangle || room.floor_cells() < 6 || !are_clear {
            return Vec::new();
        }
        let cut = if room.floor_cells() < 12 { 0.6 } else { 0.85 };
        corners.map(|(_, at, inwards)| WallPart::new(WallKind::Chamfer, at, inwards * cut, 0.0)).into()
    }

    /// They are cut in the corners of its own body, where no door can be.
    fn diagonal_recesses(&mut self, room: &Area) -> Vec<WallPart> {
        let (rect, breadth) = (room.body.rect(), room.body.width().min(room.body.height()));
        let kind = *self.rng.pick(&[WallKind::Apse, WallKind::Apse, WallKind::Niche]);
        let (depth, width) = if breadth < 5 { (0.3, 0.56) } else { (0.5, 0.95) };
        let recess = |side: Dir| {
            let (_, corner, inwards) = corner(room.body, side);
            let out = -inwards / inwards.length();
            let at = match room.shape {
                Shape::Round => rect.center() + out * rect.width() / 2.0,
                _ => corner + inwards * (Shape::octagon_cut(room.body) / 2.0 + 0.03),
            };
            WallPart::new(kind, at, out * depth, width)
        };
        Dir::ALL.map(recess).into()
    }

    fn fallen_corner(&mut self, room: &Area) -> Option<WallPart> {
        let (cell, at, _) = corner(room.body, *self.rng.pick(&Dir::ALL));
        let radius = if room.floor_cells() < 12 { self.rng.real(0.65, 0.8) } else { self.rng.real(0.95, 1.3) };
        let is_clear = |near: &Cell| match self.owners.get(*near) {
            Some(owner) if owner == room.id => !self.busy.get(*near),
            owner => room.plan.is_built() || owner.is_none(),
        };
        let is_square = !room.shape.is_curved() && self.owners.get(cell) == Some(room.id) && room.floor_cells() >= 6;
        (is_square && !self.busy.get(cell) && cell.around().iter().all(is_clear))
            .then(|| WallPart::new(WallKind::Fall, at, Vec2::new(radius, 0.0), 0.0))
    }

    fn fallen_end(&mut self, passage: &Area) -> Option<WallPart> {
        let tip = passage.cells.iter().find_map(|&cell| {
            let mut ways = Dir::ALL.into_iter().filter(|&side| self.owners.get(cell.step(side)).is_some());
            let back = ways.next().filter(|_| ways.next().is_none() && !self.busy.get(cell))?;
            Some(cell.edge(back.back()))
        });
        tip.filter(|_| self.rng.percent(70)).map(|at| WallPart::new(WallKind::Fall, at, Vec2::new(0.6, 0.0), 0.0))
    }

    /// A mine's corners fall in, and a wide cave's roof rests on pillars of rock.
    fn rough(&mut self, room: &Area) -> Vec<WallPart> {
        if room.shape != Shape::Cavern {
            return Vec::from_iter(
                (0..2).find_map(|_| self.rng.percent(35).then(|| self.fallen_corner(room)).flatten()),
            );
        }
        let mut stacks: Vec<WallPart> = Vec::new();
        for _ in 0..room.cells.len() / 6 {
            let cell = *self.rng.pick(&room.cells);
            let is_open = Bounds::of([cell])
                .grown(1)
                .cells()
                .all(|it| self.owners.get(it) == Some(room.id) && !self.busy.get(it));
            let is_apart = stacks.iter().all(|other| other.at.point().distance(cell.centre()) > 2.5);
            if is_open && is_apart && cell.distance(room.body.middle()) >= 2 && stacks.len() < room.cells.len() / 22 {
                let at = cell.centre() + (self.rng.real(-0.25, 0.25), self.rng.real(-0.25, 0.25));
                stacks.push(WallPart::new(WallKind::Stack, at, Vec2::new(self.rng.real(0.3, 0.6), 0.0), 0.0));
            }
        }
        stacks
    }
}
