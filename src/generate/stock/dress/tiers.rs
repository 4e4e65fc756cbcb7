//! Finds places for daises, ledges, balconies and sunken floors, round what stands in a room already.

use super::space::{FreeFloor, overlap};
use crate::geometry::polygon;
use crate::geometry::{Bounds, Cell, Dir, Point, Rect, Shape, Vec2};
use crate::model::{FloorPatch, Spot, Steps, Tier, TierKind};
use crate::seed::Stream;

/// In feet, what is left between a tier and the ceiling, and how high a balcony is.
const HEADROOM: u32 = 6;
const BALCONY_FEET: u32 = 10;
/// In cells: how far a tier reaches into its wall, so that it fills any recess there, and the width of its steps.
const INTO_WALL: f64 = 1.2;
const RIM: f64 = 0.3;

pub struct Builder<'s, 'a> {
    pub space: &'s mut FreeFloor<'a>,
    pub ceiling: u32,
    pub rng: &'s mut Stream,
}

/// A straight piece of wall.
#[derive(Clone, Copy)]
struct Stretch {
    middle: Point,
    length: f64,
    side: Dir,
}

impl Stretch {
    /// The floor between two distances from it. Those below zero are in the wall.
    fn strip(self, from: f64, to: f64) -> Rect {
        let (half, inwards) = (self.side.left().vector() * self.length / 2.0, -self.side.vector());
        Rect::from_points(self.middle - half + inwards * from, self.middle + half + inwards * to)
    }

    /// So much of it, at its end to the left (1) or the right (-1), or in its middle (0).
    fn part(self, length: f64, end: f64) -> Self {
        Self { middle: self.middle + self.side.left().vector() * end * (self.length - length) / 2.0, length, ..self }
    }
}

/// The four strips along a rectangle's sides, from a little outside it to `width` within.
fn rim(rect: Rect, width: f64) -> [Rect; 4] {
    let (Rect { x0, y0, x1, y1 }, width) = (rect.inflate(0.04, 0.04), width + 0.04);
    [
        Rect::new(x0, y0, x1, y0 + width),
        Rect::new(x0, y1 - width, x1, y1),
        Rect::new(x0, y0, x0 + width, y1),
        Rect::new(x1 - width, y0, x1, y1),
    ]
}

impl Builder<'_, '_> {
    /// Against the wall on `side`, if one is asked for.
    pub fn build(&mut self, kind: TierKind, side: Option<Dir>) -> Option<Tier> {
        let is_built = self.space.area.plan.is_built();
        match kind {
            TierKind::Shelf => self.shelf(side),
            TierKind::Dais if is_built => self.dais(side),
            TierKind::Sunken if is_built => self.sunken(),
            TierKind::Ledge if is_built => self.ledge(side),
            TierKind::Balcony if is_built => self.balcony(side),
            TierKind::Balcony => self.rock(TierKind::Ledge, side),
            _ => self.rock(kind, side),
        }
    }

    /// The longest first. A curved wall has the lines of its body.
    fn stretches(&mut self, wanted: Option<Dir>, has_chords: bool) -> Vec<Stretch> {
        let straight =
            polygon::sides(&self.space.outline).filter(|(a, b)| (a.x - b.x).abs().min((a.y - b.y).abs()) < 1e-6);
        let stretch = |(a, b): (Point, Point)| Stretch {
            middle: a.midpoint(b),
            length: a.distance(b),
            side: Dir::nearest(b - a).left(),
        };
        let mut all = self.rng.shuffled(straight.map(stretch).filter(|it| it.length > 0.7));
        all.sort_by_key(|it| -(it.length as i32));
        all.extend(
            Dir::ALL
                .into_iter()
                .filter(|_| has_chords && self.space.area.shape.is_curved())
                .map(|side| self.chord(side)),
        );
        all.retain(|it| wanted.is_none_or(|side| side == it.side));
        all
    }

    fn chord(&self, side: Dir) -> Stretch {
        let body = self.space.area.body;
        let length = f64::from(if side.is_vertical() { body.width() } else { body.height() });
        Stretch { middle: self.space.middle_of(side), length: length + 1.0, side }
    }

    /// Takes a low tier's steps. Whatever is within them then stands on it.
    fn take_rim(&mut self, rect: Rect) -> Option<()> {
        let rim = rim(rect, RIM);
        rim.iter().all(|&strip| self.space.is_unused(strip)).then(|| self.space.taken.extend(rim))
    }

    fn dais(&mut self, wanted: Option<Dir>) -> Option<Tier> {
        let (area, facing) = (self.space.area, self.space.area.facing);
        let sides = wanted.map_or([facing, facing.left(), facing.right()], |side| [side; 3]);
        sides.into_iter().find_map(|side| {
            let (wall, length) = (self.chord(side), self.chord(side.left()).length - 1.0);
            let depth = (length * 0.3).clamp(1.0, 2.4);
            let is_whole = area.shape == Shape::Apse && side == facing || self.rng.percent(25) && length >= 4.0;
            let wall = if is_whole { wall } else { wall.part((wall.length - 2.2).clamp(1.4, 4.0), 0.0) };
            let is_round = !is_whole && self.rng.percent(40);
            let front = wall.part(if is_whole { 1.0 } else { wall.length }, 0.0).strip(depth - 0.1, depth + 0.5);
            let rect =
                wall.strip(-if is_round { depth + 0.2 } else { INTO_WALL }, depth + if is_round { 0.2 } else { 0.0 });
            let has_wall = self.space.contains(wall.middle - side.vector() * 0.3);
            (length >= 2.0 && has_wall && self.space.has_all(front)).then_some(())?;
            // The corners of its bounds are floor, and so only what is in its middle is sure to be on it.
            let corners = [-1.0, 1.0].map(|end| wall.part(wall.length * 0.26, end).strip(0.0, depth));
            (!is_round || corners.iter().all(|&it| self.space.is_unused(it))).then_some(())?;
            self.take_rim(rect)?;
            self.space.taken.extend(corners.into_iter().filter(|_| is_round));
            let extent = if is_round { FloorPatch::Oval } else { FloorPatch::Oblong }(Spot::new(rect));
            Some(Tier {
                kind: TierKind::Dais,
                feet: if length >= 4.0 { 2 } else { 1 },
                extent,
                back: side,
                steps: None,
            })
        })
    }

    /// A dais, or a shelf, for something that stands already.
    pub fn under(&mut self, kind: TierKind, thing: Rect, back: Dir) -> Option<Tier> {
        let (body, is_large) = (self.space.area.body.rect(), self.space.area.floor_cells() >= 20);
        let margin = if kind == TierKind::Shelf {
            0.12
        } else if is_large {
            0.7
        } else {
            0.36
        };
        let Rect { x0, y0, x1, y1 } = thing.inflate(margin, margin);
        let is_round =
            kind == TierKind::Dais && (self.space.area.shape == Shape::Round || !self.space.area.plan.is_built());
        let reach = |edge: f64, wall: f64, out: f64| {
            if (wall - edge) * out < 0.25 && !is_round { wall + out * 0.45 } else { edge }
        };
        let rect = Rect::new(
            reach(x0, body.x0, -1.0),
            reach(y0, body.y0, -1.0),
            reach(x1, body.x1, 1.0),
            reach(y1, body.y1, 1.0),
        );
        let rect = if is_round { rect.inflate(0.15, 0.15) } else { rect };
        let is_other = |other: &&Rect| !other.contains_rect(thing);
        if self.space.taken.iter().filter(is_other).chain(&self.space.thresholds).any(|&other| overlap(rect, other)) {
            return None;
        }
        self.space.taken.push(rect);
        let extent = if is_round { FloorPatch::Oval } else { FloorPatch::Oblong }(Spot::new(rect));
        Some(Tier {
            kind,
            feet: if kind == TierKind::Shelf { 3 } else { 1 + i8::from(is_large) },
            extent,
            back,
            steps: None,
        })
    }

    fn sunken(&mut self) -> Option<Tier> {
        let area = self.space.area;
        let breadth = area.body.width().min(area.body.height());
        let is_round = matches!(area.shape, Shape::Round | Shape::Octagon);
        let walks: &[f64] = if breadth >= 9 {
            &[2.0, 3.0]
        } else if breadth >= 7 {
            &[2.0, 1.5]
        } else if breadth >= 4 {
            &[1.0, 1.5]
        } else {
            &[0.8]
        };
        let rect = walks.iter().map(|walk| area.body.rect().inset(-walk)).find(|&rect| {
            let is_within = is_round || self.space.has_all(rect.inflate(0.25, 0.25));
            breadth >= 3 && is_within && self.take_rim(rect).is_some()
        })?;
        if is_round {
            let corners =
                polygon::corners(rect).into_iter().map(|it| Rect::from_points(it, it.lerp(rect.center(), 0.5)));
            self.space.taken.extend(corners);
        }
        let extent = if is_round { FloorPatch::Oval } else { FloorPatch::Oblong }(Spot::new(rect));
        Some(Tier {
            kind: TierKind::Sunken,
            feet: if breadth >= 4 { -2 } else { -1 },
            extent,
            back: area.facing,
            steps: None,
        })
    }

    /// Takes the floor for a tier that is too high for a doorway or a thing of the entry to be on it.
    fn raise(&mut self, kind: TierKind, feet: u32, wall: Stretch, depth: f64, steps: Steps) -> Option<Tier> {
        let (top, flight) = (wall.strip(0.0, depth + 0.2), steps.at.rect());
        let foot = flight + steps.up.vector() * -0.35;
        let is_clear =
            [top, flight, foot].iter().all(|&it| self.space.is_unused(it)) && self.space.has_all(foot.inset(-0.03));
        is_clear.then(|| {
            self.space.taken.extend([
                wall.strip(depth - 0.08, depth + 0.2),
                flight.inflate(0.04, 0.04),
                foot,
                flight + steps.up.vector() * 0.4,
            ]);
            self.space.taken.extend([-1.0, 1.0].map(|end| wall.part(0.1, end).strip(0.0, depth)));
            let extent = FloorPatch::Oblong(Spot::new(wall.strip(-INTO_WALL, depth)));
            Tier { kind, feet: feet as i8, extent, back: wall.side, steps: Some(steps) }
        })
    }

    fn ledge(&mut self, wanted: Option<Dir>) -> Option<Tier> {
        let feet = self.ceiling.saturating_sub(HEADROOM).clamp(2, 5).min(self.rng.range(3, 5) as u32);
        self.stretches(wanted, false).into_iter().find_map(|wall| {
            let across = self.chord(wall.side.left()).length - 1.0;
            let depth = if across >= 5.0 { 1.4 } else { 0.9 };
            let flight = wall.part(if wall.length > 3.5 { 1.0 } else { 0.6 }, 0.0).strip(depth, depth + 0.42);
            (wall.length >= 1.7 && across >= 3.0).then_some(())?;
            self.raise(TierKind::Ledge, feet, wall, depth, Steps { at: Spot::new(flight), up: wall.side })
        })
    }

    /// Its stair runs up beside the wall, or straight at it where the wall curves.
    fn balcony(&mut self, wanted: Option<Dir>) -> Option<Tier> {
        const DEPTH: f64 = 0.9;
        const FLIGHT: f64 = 1.1;
        let area = self.space.area;
        (self.ceiling >= BALCONY_FEET + HEADROOM && area.body.width().min(area.body.height()) >= 3).then_some(())?;
        self.stretches(wanted, true).into_iter().find_map(|wall| {
            if !self.space.contains(wall.part(0.2, 1.0).strip(0.0, 0.1).center()) {
                let flight = Spot::new(wall.part(0.7, 0.0).strip(1.5, 1.5 + FLIGHT));
                return self.raise(TierKind::Balcony, BALCONY_FEET, wall, 1.5, Steps { at: flight, up: wall.side });
            }
            let lengths = [wall.length - 0.9, wall.length / 2.0 - 0.9].into_iter().filter(|&it| it >= FLIGHT + 0.8);
            lengths.flat_map(|length| [(length, 1.0), (length, -1.0)]).find_map(|(length, end)| {
                let both = wall.part(length, end);
                let up = if end > 0.0 { wall.side.left() } else { wall.side.right() };
                let steps = Steps { at: Spot::new(both.part(FLIGHT, -end).strip(0.0, DEPTH - 0.25)), up };
                self.raise(TierKind::Balcony, BALCONY_FEET, both.part(length - FLIGHT, end), DEPTH, steps)
            })
        })
    }

    fn shelf(&mut self, wanted: Option<Dir>) -> Option<Tier> {
        const SHORTEST_SHELF: f64 = 0.45;
        let is_straight = self.space.area.plan.is_built();
        let depth = if self.space.area.is_closet() { 0.17 } else { 0.27 };
        let mut walls = if is_straight { self.stretches(wanted, false) } else { Vec::new() };
        let straight = walls.len();
        for _ in 0..10 {
            let near = wanted.map(|side| self.space.distance_to(self.space.middle_of(side)) + self.rng.real(-1.0, 1.0));
            let (middle, out) = self.space.wall_at(near.unwrap_or_else(|| self.rng.real(0.0, self.space.girth)));
            walls.push(Stretch { middle, length: 1.2, side: Dir::nearest(out) });
        }
        let tries = walls.into_iter().enumerate().flat_map(|(i, wall)| {
            [wall.part(wall.length.min(2.8), 0.0), wall.part(wall.length.min(0.9), 1.0)].map(|it| (it, i < straight))
        });
        // In a crowded room, any short stretch of wall will do.
        let space = &*self.space;
        let short = (0..(space.girth / SHORTEST_SHELF) as u32 * 2).map(|step| {
            let (middle, out) = space.wall_at(f64::from(step) * SHORTEST_SHELF / 2.0);
            (Stretch { middle, length: SHORTEST_SHELF, side: Dir::nearest(out) }, is_straight)
        });
        let short = short.filter(|(wall, _)| wanted.is_none_or(|side| side == wall.side));
        let (wall, is_square) =
            tries.chain(short).find(|(wall, _)| self.space.is_free(wall.strip(0.0, depth + 0.05)))?;
        self.space.taken.push(wall.strip(-0.3, depth + 0.05));
        let extent = match is_square {
            true => FloorPatch::Oblong(Spot::new(wall.strip(-0.1, depth))),
            false => FloorPatch::Oval(Spot::new(wall.part(wall.length + 0.3, 0.0).strip(-0.55, depth))),
        };
        Some(Tier { kind: TierKind::Shelf, feet: 3, extent, back: wall.side, steps: None })
    }

    /// A step in the living rock, round a point on the wall, or a hollow in the open.
    fn rock(&mut self, kind: TierKind, wanted: Option<Dir>) -> Option<Tier> {
        let (area, floor) = (self.space.area, self.space.area.floor_cells());
        let square = |cell: Cell| Bounds::of([cell]).rect();
        let (cells, out) = (0..10).find_map(|tried: i32| {
            let near = wanted.map(|side| self.space.distance_to(self.space.middle_of(side)));
            let (at, out) = self.space.wall_at(near.unwrap_or_else(|| self.rng.real(0.0, self.space.girth)));
            // A smaller one may fit between the doorways.
            let radius = ((floor as f64).sqrt() * self.rng.real(0.32, 0.48) * (1.0 - 0.05 * f64::from(tried))).max(1.2);
            let (at, radius) =
                if kind == TierKind::Sunken { (at - out * (radius * 0.7 + 0.9), radius * 0.7) } else { (at, radius) };
            let offset = |cell: Cell| cell.centre() - at;
            let is_near = |cell: &Cell| {
                Vec2::new(offset(*cell).dot(out) * 1.15, offset(*cell).cross(out) * 0.8).length_squared()
                    < radius * radius
            };
            let cells = Vec::from_iter(area.floor().filter(is_near));
            let is_whole = |cell: &Cell| cell.sides().iter().any(|side| cells.contains(side));
            let is_clear = |cell: &Cell| self.space.is_unused(square(*cell).inflate(0.15, 0.15));
            (cells.len() >= 2 && cells.len() * 5 <= floor * 2 && cells.iter().all(|it| is_clear(it) && is_whole(it)))
                .then_some((cells, out))
        })?;
        let sides = cells.iter().flat_map(|&cell| Dir::ALL.map(|side| (cell, side)));
        let brink = Vec::from_iter(
            sides.filter(|&(cell, side)| !cells.contains(&cell.step(side)) && area.cells.contains(&cell.step(side))),
        );
        let edge = |&(cell, side): &(Cell, Dir), along: f64, [within, beyond]: [f64; 2]| {
            let aside = side.left().vector() * along;
            Rect::from_points(
                cell.edge(side) - aside - side.vector() * within,
                cell.edge(side) + aside + side.vector() * beyond,
            )
        };
        let cut = brink.iter().find(|it| it.1 == Dir::nearest(-out) && self.space.has_all(edge(it, 0.4, [0.4, 0.6])));
        let cut = cut.filter(|_| kind != TierKind::Sunken && (kind == TierKind::Dais || self.rng.percent(60)));
        let steps = cut.map(|it| Steps { at: Spot::new(edge(it, 0.24, [0.3, 0.25])), up: it.1.back() });
        self.space.taken.extend(brink.iter().map(|it| edge(it, 0.5, [0.26, 0.26])));
        let feet = match kind {
            TierKind::Sunken => -self.rng.range(3, 6),
            TierKind::Dais => 2,
            _ => self.rng.range(4, 10).min(self.ceiling.saturating_sub(HEADROOM).max(2) as i32),
        };
        Some(Tier { kind, feet: feet as i8, extent: FloorPatch::Rock(cells), back: Dir::nearest(out), steps })
    }
}
