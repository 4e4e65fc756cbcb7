//! A room's floor while it is dressed: its walls as they are drawn, and what is taken. Lengths are in cells.

use std::sync::LazyLock;

use crate::geometry::border::{self, Edge};
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell, Dir, Grid, Point, Rect, Shape, Vec2};
use crate::model::{Area, Level, Room, WallKind};

/// How far inside its cells a wall's face lies, at most.
const MASONRY: f64 = 0.1;
const HEWN: f64 = 0.16;
const CAVE: f64 = 0.18;
/// The floor that is kept clear inside a doorway: its depth, and half its width.
const THRESHOLD: (f64, f64) = (0.72, 0.42);

/// The places round a point at which a number is tried, nearest first.
static AROUND: LazyLock<Vec<Vec2>> = LazyLock::new(|| {
    let mut steps = Vec::from_iter(Bounds::default().grown(9).cells());
    steps.sort_by_key(|step| step.x * step.x + step.y * step.y);
    steps.into_iter().map(|step| Vec2::new(step.x.into(), step.y.into()) * 0.27).collect()
});

pub struct FreeFloor<'a> {
    pub area: &'a Area,
    /// The face of its walls, clockwise.
    pub outline: Ring,
    pub girth: f64,
    /// How far round the walls each corner after the first is, and then the first again.
    corners_at: Vec<f64>,
    pub thresholds: Vec<Rect>,
    /// Buttresses and the like, which a tier may run behind.
    supports: Vec<Rect>,
    pub taken: Vec<Rect>,
    /// Floor on which no furniture may stand: in a cave's mouths, and before a blank wall.
    pub kept_clear: Vec<Rect>,
}

pub fn overlap(a: Rect, b: Rect) -> bool {
    // Each side is a toss-up, but all four seldom hold, so one branch is guessed far better than four.
    (a.x0 < b.x1) & (b.x0 < a.x1) & (a.y0 < b.y1) & (b.y0 < a.y1)
}

fn square(cell: Cell) -> Rect {
    Bounds::of([cell]).rect()
}

pub fn threshold((cell, out): Edge) -> Rect {
    let (sill, aside) = (cell.edge(out), out.left().vector() * THRESHOLD.1);
    Rect::from_points(sill - aside, sill + aside - out.vector() * THRESHOLD.0)
}

/// A way out of a cave is drawn wider than its cell, since the rock beside it is worn away.
pub fn mouth((cell, out): Edge) -> Rect {
    let (sill, aside) = (cell.edge(out), out.left().vector() * 1.05);
    Rect::from_points(sill - aside, sill + aside - out.vector() * 0.8)
}

fn outline(area: &Area) -> Ring {
    let inset = if area.plan.is_built() { MASONRY } else { HEWN };
    if area.shape == Shape::Rectangle {
        return polygon::corners(area.body.rect().inset(-inset));
    }
    area.shape.curve(area.body, area.facing, inset).unwrap_or_else(|| {
        let (floor, first) = (Grid::marking(area.floor()), Vec::from_iter(area.floor().min()));
        let edges = border::trace(&first, |cell, side| floor.get(cell.step(side))).swap_remove(0);
        if area.shape != Shape::Cavern {
            return border::square(&edges, inset);
        }
        let middles = Vec::from_iter(edges.iter().map(|&(cell, out)| cell.edge(out)));
        middles.iter().zip(polygon::normals(&middles)).map(|(&at, out)| at - out * CAVE).collect()
    })
}

impl<'a> FreeFloor<'a> {
    pub fn new(level: &Level, area: &'a Area, room: &Room, doorways: impl Iterator<Item = Edge>) -> Self {
        let outline = outline(area);
        let stair = area.alcove.iter().map(|alcove| (alcove.cells[0].step(alcove.outwards.back()), alcove.outwards));
        let mut taken = Vec::with_capacity(48);
        taken.extend(room.keyed_props().map(|placed| placed.at.rect().inflate(0.14, 0.14)));
        taken.extend(room.trap_at.map(|spot| spot.rect().inflate(0.01, 0.01)));
        taken.extend(area.water.iter().filter(|_| !area.is_flooded()).map(|&cell| square(cell).inflate(0.12, 0.12)));
        taken.extend(level.courses_in(area).map(|(_, cell)| square(cell).inset(-0.06)));
        if let Some(chasm) = &area.chasm {
            taken.extend(chasm.cells.iter().map(|&cell| square(cell).inflate(0.25, 0.25)));
            taken.push(
                Bounds::of([chasm.bridge[0].step(chasm.crossing.back()), chasm.bridge[1].step(chasm.crossing)]).rect(),
            );
        }
        let mut supports = Vec::new();
        for part in &area.walls {
            match part.kind {
                WallKind::Fall | WallKind::Stack => taken.push(part.bounds()),
                // Nothing stands across the mouth of a recess.
                _ if part.is_recess() => {
                    supports.push(part.bounds().inflate(0.02, 0.02) - part.reach() / part.reach().length() * 0.2)
                }
                _ => supports.push(part.bounds()),
            }
        }
        // A corner that juts into the room could come between a prop's own corners.
        if matches!(area.shape, Shape::Ell | Shape::Tee | Shape::Cross) {
            supports.extend(outline.iter().map(|&corner| Rect::from_center_size(corner, (0.002, 0.002))));
        }
        let mut girth = 0.0;
        let corners_at = Vec::from_iter(polygon::sides(&outline).map(|(a, b)| {
            girth += a.distance(b);
            girth
        }));
        Self {
            area,
            outline,
            girth,
            corners_at,
            thresholds: doorways.chain(stair).map(threshold).collect(),
            supports,
            taken,
            kept_clear: Vec::new(),
        }
    }

    pub fn middle(&self) -> Point {
        self.area.body.rect().center()
    }

    pub fn contains(&self, point: Point) -> bool {
        polygon::contains(&self.outline, point)
    }

    pub fn has_all(&self, Rect { x0, y0, x1, y1 }: Rect) -> bool {
        [(x0, y0), (x1, y1), (x1, y0), (x0, y1)].into_iter().all(|corner| self.contains(corner.into()))
    }

    /// Whether no thing and no doorway needs any of it.
    pub fn is_unused(&self, rect: Rect) -> bool {
        !self.taken.iter().rev().chain(&self.thresholds).any(|&other| overlap(rect, other))
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        self.is_unused(rect) && !self.supports.iter().chain(&self.kept_clear).any(|&other| overlap(rect, other))
    }

    /// The point so far round the walls, and the way out of the room there.
    pub fn wall_at(&self, distance: f64) -> (Point, Vec2) {
        let is_first_round = (0.0..self.girth).contains(&distance);
        let distance = if is_first_round { distance } else { distance.rem_euclid(self.girth) };
        let side = self.corners_at.partition_point(|&at| at <= distance);
        let Some(&end) = self.corners_at.get(side) else { return (self.outline[0], Dir::North.vector()) };
        let (a, b) = (self.outline[side], *self.outline.get(side + 1).unwrap_or(&self.outline[0]));
        let length = end - side.checked_sub(1).map_or(0.0, |before| self.corners_at[before]);
        (b.lerp(a, (end - distance) / length), (a - b).turn_90() / length)
    }

    /// How far round the walls lies the point nearest to another.
    pub fn distance_to(&self, point: Point) -> f64 {
        let (mut walked, mut best) = (0.0, (f64::MAX, 0.0));
        for (a, b) in polygon::sides(&self.outline) {
            let length = a.distance(b).max(1e-6);
            let part = ((point - a).dot(b - a) / length).clamp(0.0, length);
            let gap = a.lerp(b, part / length).distance_squared(point);
            best = if gap < best.0 { (gap, walked + part) } else { best };
            walked += length;
        }
        best.1
    }

    /// The middle of one side of its body.
    pub fn middle_of(&self, side: Dir) -> Point {
        let (rect, out) = (self.area.body.rect(), side.vector());
        rect.center() + Vec2::new(out.x * rect.width(), out.y * rect.height()) / 2.0
    }

    /// The clear place for its number that is nearest the middle.
    pub fn number_place(&self) -> Option<Rect> {
        let size = (0.4 * f64::from(self.area.number.ilog10() + 1), 0.56);
        let central = Rect::from_center_size(self.middle(), size);
        // What is in the way of one place is mostly in the way of the next.
        let mut last = None;
        AROUND.iter().map(|&step| central + step).find(|place| {
            let clear = place.inflate(0.05, 0.05);
            last = last.into_iter().chain(&self.taken).chain(&self.supports).find(|&&other| overlap(clear, other));
            last.is_none() && self.has_all(clear)
        })
    }
}
