//! What age leaves on a floor: rubble, scree, grit, cracks and worn flags. It comes from the level's `ink` and from
//! position alone, so that it is the same on every map, and none of it could be taken for anything in the key.

use kurbo::{BezPath, Point, Vec2};

use super::View;
use crate::content::{Material, Plan};
use crate::draw::look::Style;
use crate::draw::style::Palette;
use crate::draw::{Mark, path};
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Cell, Dir, Grid, heading};
use crate::model::{Area, WallKind, WallPart};
use crate::seed::Stream;

/// A loose stone: its middle and its radius.
pub type Stone = (Point, f64);

fn stream_at(view: &View, cell: Cell, salt: u32) -> Stream {
    Stream::from_number((view.ink ^ salt).wrapping_add((cell.x * 1000 + cell.y) as u32))
}

/// The dry cells of the floor, each with its area.
fn dry_cells<'a>(view: &'a View) -> impl Iterator<Item = (&'a Area, Cell)> {
    let is_crossed = |cell: &Cell| view.crossed.get(*cell);
    view.areas.iter().flat_map(move |area| {
        let is_drop = move |cell: &Cell| area.chasm.as_ref().is_some_and(|chasm| chasm.cells.contains(cell));
        let cells = area.floor().filter(move |cell| !area.water.contains(cell) && !is_crossed(cell) && !is_drop(cell));
        cells.map(move |cell| (area, cell))
    })
}

/// The cells in which furniture stands, and would be lost among scree or flags.
fn furnished(view: &View) -> Grid<bool> {
    Grid::marking(view.furniture.iter().map(|(_, placed)| Cell::containing(placed.at.centre())))
}

/// The sides of a cell that have rock beyond them.
fn walls_of(view: &View, cell: Cell) -> impl Iterator<Item = Dir> {
    Dir::ALL.into_iter().filter(move |&side| view.owners.get(cell.step(side)).is_none())
}

/// The rubble under each cave-in, and the scree along rough walls.
pub fn stones(view: &View) -> Vec<Stone> {
    let mut all = Vec::new();
    for area in &view.areas {
        // In masonry, a stack is a column.
        let is_rough =
            |part: &&WallPart| part.kind == WallKind::Fall || part.kind == WallKind::Stack && !area.plan.is_built();
        let falls = area.walls.iter().filter(is_rough);
        falls.for_each(|part| all.extend(rubble(view, area, part)));
    }
    let furnished = furnished(view);
    for (area, cell) in dry_cells(view).filter(|&(_, cell)| !furnished.get(cell)) {
        let Some(side) = walls_of(view, cell).next() else { continue };
        let least = if area.plan.is_built() { 0.55 } else { 0.05 };
        let plenty = view.noise.at(cell.centre() + (31.0, 17.0), 3.7) - least;
        let (rng, mut heap) = (&mut stream_at(view, cell, 1), Vec::new());
        for _ in 0..(plenty * 16.0) as i32 {
            let out = rng.real(0.0, 1.0) * rng.real(0.2, 1.0);
            let at = cell.edge(side) - side.vector() * (0.1 + 0.5 * out) + side.left().vector() * rng.real(-0.42, 0.42);
            let largest = if area.plan.is_built() { 0.075 } else { 0.125 };
            drop_stone(&mut heap, (at, 0.03 + (largest - 0.03) * (1.0 - out) * rng.real(0.1, 1.0)));
        }
        all.extend(heap);
    }
    all
}

fn drop_stone(heap: &mut Vec<Stone>, (at, radius): Stone) {
    if heap.iter().all(|(other, size)| other.distance(at) > (radius + size) * 0.92) {
        heap.push((at, radius));
    }
}

/// Largest at the foot of the fall, and thinning out from there.
fn rubble(view: &View, area: &Area, part: &WallPart) -> Vec<Stone> {
    let (centre, foot) = (part.at.point(), part.reach().length());
    let (tries, spread, largest) = if part.kind == WallKind::Fall { (520, 0.85, 0.16) } else { (14, 0.3, 0.07) };
    let (rng, mut heap) = (&mut stream_at(view, Cell::containing(centre), 2), Vec::new());
    for i in 0..tries {
        let out = rng.real(0.0, 1.0) * rng.real(0.0, 1.0) * f64::from(i + tries / 4) / f64::from(tries) * 0.8;
        let at = centre + heading(rng.real(0.0, 1.0)) * (foot + out * spread * 1.6);
        if view.owners.get(Cell::containing(at)) == Some(area.id) {
            drop_stone(&mut heap, (at, (largest * (1.0 - 1.6 * out) * rng.real(0.4, 1.0)).max(0.028)));
        }
    }
    heap
}

/// Its angular outline.
pub fn outline_of((at, radius): Stone) -> Ring {
    let rng = &mut Stream::from_number((at.x * 977.0 + at.y * 7919.0).abs() as u32);
    let (corners, mut out) = (if radius < 0.05 { 4 } else { 6 }, heading(rng.real(0.0, 1.0)));
    let step = heading(1.0 / f64::from(corners));
    let corner = |_| {
        out = Vec2::new(out.x * step.x - out.y * step.y, out.x * step.y + out.y * step.x);
        at + out * radius * rng.real(0.72, 1.18)
    };
    (0..corners).map(corner).collect()
}

pub fn draw_stones(stones: impl IntoIterator<Item = Stone>, palette: &Palette) -> [Mark; 2] {
    let outlines = stones.into_iter().flat_map(|stone| path::polygon(outline_of(stone)));
    Mark::outlined(outlines.collect(), palette.fill(Some(Material::Stone)), palette.ink, 0.026)
}

/// The props and cap beams of a mine's drifts: the middle of each set, and the way across.
pub fn timber_sets(view: &View) -> Vec<(Point, Vec2)> {
    let drifts = view.areas.iter().filter(|area| area.plan == Plan::Mine && !area.is_room());
    let set = |&cell: &Cell| {
        let is_rock = |side: Dir| view.owners.get(cell.step(side)).is_none();
        let across = [Dir::East, Dir::South].into_iter().find(|&side| is_rock(side) && is_rock(side.back()))?;
        let is_open = !is_rock(across.left()) && !is_rock(across.right());
        (is_open && (cell.x + cell.y) % 2 == 0).then(|| (cell.centre(), across.vector()))
    };
    drifts.flat_map(|drift| &drift.cells).filter_map(set).collect()
}

pub fn draw(view: &View, palette: &Palette) -> Vec<Mark> {
    let (mut flags, mut cracks, mut grit) = (BezPath::new(), BezPath::new(), Vec::new());
    let furnished = furnished(view);
    for (area, cell) in dry_cells(view).filter(|&(_, cell)| palette.style != Style::Classic && !furnished.get(cell)) {
        let (rng, wall) = (&mut stream_at(view, cell, 3), walls_of(view, cell).next());
        if area.plan.is_built() {
            worn_flags(view, cell, rng, &mut flags);
        }
        if let Some(side) = wall.filter(|_| rng.percent(if area.plan.is_built() { 11 } else { 7 })) {
            crack(cell.edge(side) + side.left().vector() * rng.real(-0.3, 0.3), -side.vector(), rng, &mut cracks);
        }
        let specks = rng.range(-2, 2) + if area.plan.is_built() { 0 } else { 2 + 3 * i32::from(wall.is_some()) };
        let middle = cell.centre() + wall.map_or(Vec2::ZERO, |side| side.vector() * 0.2);
        for _ in 0..specks {
            let at = middle + (rng.real(-0.36, 0.36), rng.real(-0.36, 0.36));
            grit.push((at, at + (rng.real(0.004, 0.03), rng.real(-0.015, 0.015))));
        }
    }
    let faint = if palette.style == Style::Ink { palette.ripple } else { palette.ink.faded(130) };
    let ends = |(at, across): (Point, Vec2)| [-0.42, 0.42].map(|side| (at + across * side, across));
    let posts =
        timber_sets(view).into_iter().flat_map(ends).map(|(at, across)| polygon::oblong(at, across, 0.11, 0.075));
    let mut marks = vec![
        Mark::Line(flags, faint.faded(150), 0.02),
        Mark::Line(cracks, faint, 0.026),
        Mark::Hatching(path::segments(grit), faint, 0.034),
    ];
    marks.extend(draw_stones(stones(view), palette));
    marks.extend(Mark::outlined(
        posts.flat_map(path::polygon).collect(),
        palette.fill(Some(Material::Wood)),
        palette.ink,
        0.036,
    ));
    marks
}

/// Where the dust has worn off, the joints of a few flagstones show.
fn worn_flags(view: &View, cell: Cell, rng: &mut Stream, flags: &mut BezPath) {
    const COURSES: i32 = 3;
    let (corner, side) = (cell.centre() - (0.5, 0.5), 1.0 / f64::from(COURSES));
    if view.noise.at(cell.centre() + (7.0, 43.0), 2.9) < 0.1 {
        return;
    }
    for row in 0..COURSES {
        let (y, mut x) = (corner.y + f64::from(row) * side, corner.x);
        while x < corner.x + 0.9 {
            let end = x + rng.real(0.28, 0.52);
            let end = if end > corner.x + 0.8 { corner.x + 1.0 } else { end };
            if view.noise.at(Point::new((x + end) / 2.0 + 7.0, y + side / 2.0 + 43.0), 2.9) + rng.real(-0.2, 0.2) > 0.52
            {
                flags.extend(path::rectangle(x + 0.025, y + 0.025, end - 0.025, y + side - 0.025));
            }
            x = end;
        }
    }
}

/// It runs out from a wall, and forks once.
fn crack(from: Point, out: Vec2, rng: &mut Stream, cracks: &mut BezPath) {
    let mut points = vec![from];
    for _ in 0..rng.range(3, 5) {
        points.push(points[points.len() - 1] + out * rng.real(0.09, 0.18) + out.turn_90() * rng.real(-0.13, 0.13));
    }
    let fork = points[2] + out * 0.07 + out.turn_90() * *rng.pick(&[-0.15, 0.15]);
    cracks.extend(path::polyline([points[2], fork, fork + out * 0.13]));
    cracks.extend(path::polyline(points));
}
