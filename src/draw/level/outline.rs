//! The line where a level's floor meets its walls.

use rustc_hash::FxHashSet;

use super::View;
use crate::content::{DoorKind, PassageDressing, Plan};
use crate::geometry::border::{self, Edge, Wear};
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Cell, Dir, Point, Rect, Shape, Vec2, circle, heading};
use crate::model::{Area, Doorway, WallKind, WallPart};

/// Each area is drawn this far inside its cells, which leaves a wall between neighbours.
pub const INSET: f64 = 0.09;
/// Half the width of a doorway between its jambs.
pub const DOOR_HALF_WIDTH: f64 = 0.3;

const CAVERN: Wear = Wear { rounding: 1.0, bulge: 0.13, swell: 0.2, grit: 0.07 };
const QUARRIED: Wear = Wear { rounding: 1.0, bulge: 0.06, swell: 0.06, grit: 0.09 };
const HEWN: Wear = Wear { rounding: 0.3, bulge: -0.02, swell: 0.03, grit: 0.055 };
/// Where rock meets another area, it must not break through.
const PINCHED: Wear = Wear { rounding: 0.3, bulge: -INSET, swell: 0.0, grit: 0.0 };

pub fn floor(view: &View) -> Vec<Ring> {
    let mut rings: Vec<Ring> = view.areas.iter().filter(|area| area.plan.is_built()).flat_map(masonry).collect();
    rings.extend(rock(view));
    for doorway in view.doorways.iter().filter(|doorway| !doorway.is_secret() && !is_gap_in_rock(view, doorway)) {
        let half_width = if doorway.kind == DoorKind::Open { 0.5 - INSET } else { DOOR_HALF_WIDTH };
        rings.push(opening(doorway, half_width));
    }
    rings.extend(wide_openings(view));
    if view.passages == Some(PassageDressing::Niches) {
        rings.extend(view.dressed_passages().flat_map(|gallery| niches(view, gallery)));
    }
    let solids =
        view.areas.iter().flat_map(|area| area.walls.iter().filter(|it| !it.is_recess()).map(move |it| (area, it)));
    let solids = Vec::from_iter(solids.map(|(area, part)| solid(view, area, part)));
    if solids.is_empty() { polygon::union(&rings) } else { polygon::difference(&rings, &solids) }
}

/// Takes out the post between two open doorways that lie side by side.
fn wide_openings(view: &View) -> Vec<Ring> {
    let open = || view.doorways.iter().filter(|way| way.kind == DoorKind::Open && !is_gap_in_rock(view, way));
    let sides: FxHashSet<Edge> = open().flat_map(|way| [way.side(way.a), way.side(way.b)]).collect();
    let is_one_floor = |cell: Cell, along: Dir| view.owners.get(cell) == view.owners.get(cell.step(along));
    let goes_on = |&(cell, out): &Edge| {
        sides.contains(&(cell.step(out.right()), out))
            && is_one_floor(cell, out.right())
            && is_one_floor(cell.step(out), out.right())
    };
    let post = |(cell, out): Edge| polygon::oblong(cell.edge(out) + out.right().vector() * 0.5, out.vector(), 0.3, 0.3);
    open().flat_map(|way| [way.side(way.a), way.side(way.b)]).filter(goes_on).map(post).collect()
}

/// A part that is square or round at its far side. It starts `lead` before its foot.
fn figure(part: &WallPart, lead: f64) -> Ring {
    let (at, reach, half_width) = (part.at.point(), part.reach(), part.width() / 2.0);
    let (out, depth) = (line::unit(reach), reach.length());
    let (foot, aside) = (at - out * lead, out.turn_90() * half_width);
    if matches!(part.kind, WallKind::Niche | WallKind::Buttress) {
        return vec![foot - aside, at + reach - aside, at + reach + aside, foot + aside];
    }
    let radius = half_width.min(depth + INSET);
    let arc = (-6..=6).map(|step| heading(f64::from(step) / 24.0));
    let arc = arc.map(|to| at + out * (depth - radius + to.x * radius) + aside * to.y);
    [foot - aside].into_iter().chain(arc).chain([foot + aside]).collect()
}

/// The floor that a part takes from its area.
fn solid(view: &View, area: &Area, part: &WallPart) -> Ring {
    let (at, reach) = (part.at.point(), part.reach());
    match part.kind {
        WallKind::Chamfer => vec![at, at + (reach.x, 0.0), at + (0.0, reach.y)],
        WallKind::Stack if area.plan.is_built() => circle::<20>().map(|to| at + to * reach.length()).into(),
        WallKind::Fall | WallKind::Stack => {
            // Masonry may have another room just behind it.
            let is_walled = area.plan.is_built() && area.is_room();
            let Rect { x0, y0, x1, y1 } = area.body.grown(if is_walled { 0 } else { 3 }).rect();
            let ragged = |to: Vec2| {
                let on_circle = at + to * reach.length();
                let swell = 0.2 * view.noise.at(on_circle, 1.1) + 0.1 * view.noise.at(on_circle, 0.3);
                let Point { x, y } = on_circle + to * swell * reach.length().min(0.9);
                Point::new(x.clamp(x0, x1), y.clamp(y0, y1))
            };
            circle::<36>().map(ragged).into()
        }
        _ => figure(part, 0.0),
    }
}

pub fn opening(doorway: &Doorway, half_width: f64) -> Ring {
    let (cell, out) = doorway.side(doorway.a);
    polygon::oblong(cell.edge(out), out.vector(), 0.45, half_width)
}

pub fn masonry(area: &Area) -> Vec<Ring> {
    let recesses = area.walls.iter().filter(|part| part.is_recess()).map(|part| figure(part, 0.3));
    let Some(curve) = area.shape.curve(area.body, area.facing, INSET) else {
        return border::trace_set(&area.cells)
            .iter()
            .map(|edges| border::square(edges, INSET))
            .chain(recesses)
            .collect();
    };
    let alcove = area.alcove.iter().filter_map(|alcove| {
        let (mouth, end, out) =
            (alcove.cells.first()?.centre(), alcove.cells.last()?.centre(), alcove.outwards.vector());
        let (from, to) = (mouth - out * 1.2, end + out * (0.5 - INSET));
        Some(polygon::oblong(from.midpoint(to), out, from.distance(to) / 2.0, 0.5 - INSET))
    });
    // On the DM's own map, a round room may have a door in a corner, which is then square.
    let (body, middle) = (area.body.rect().inset(-INSET), area.body.rect().center());
    let corners = [(body.x0, body.y0), (body.x1, body.y0), (body.x1, body.y1), (body.x0, body.y1)].map(Point::from);
    let is_floor = |corner: &Point| area.cells.contains(&Cell::containing(*corner));
    let is_cut = |corner: &Point| !polygon::contains(&curve, Cell::containing(*corner).centre());
    let squared = corners.into_iter().filter(is_floor).filter(is_cut);
    let squared = Vec::from_iter(squared.map(|corner| polygon::corners(Rect::from_points(corner, middle))));
    alcove.chain([curve]).chain(squared).chain(recesses).collect()
}

fn is_gap_in_rock(view: &View, doorway: &Doorway) -> bool {
    // A cave that is not shown must not be traced.
    let is_rock = |id| view.area(id).is_some_and(|area| !area.plan.is_built());
    doorway.kind == DoorKind::Open && is_rock(doorway.a) && is_rock(doorway.b)
}

/// Caves and mines are traced as one, so that they run into each other.
fn rock(view: &View) -> Vec<Ring> {
    let gaps = view.doorways.iter().filter(|doorway| is_gap_in_rock(view, doorway));
    let gaps: FxHashSet<Edge> = gaps.flat_map(|doorway| [doorway.side(doorway.a), doorway.side(doorway.b)]).collect();
    let cells: Vec<Cell> =
        view.areas.iter().filter(|area| !area.plan.is_built()).flat_map(|area| area.cells.iter().copied()).collect();
    let owner = |cell: Cell| view.owners.get(cell);
    let open = |cell: Cell, dir: Dir| owner(cell) == owner(cell.step(dir)) || gaps.contains(&(cell, dir));
    let wear = |(cell, out): Edge| {
        let beyond = cell.step(out);
        let is_joined = |side: Dir| open(cell, side) && open(cell.step(side), out);
        let meets_another = owner(beyond).is_some()
            || [out.left(), out.right()].into_iter().any(|side| owner(beyond.step(side)).is_some() && !is_joined(side));
        match owner(cell).and_then(|id| view.area(id)) {
            _ if meets_another => PINCHED,
            Some(area) if area.alcove.as_ref().is_some_and(|alcove| alcove.cells.contains(&cell)) => HEWN,
            Some(area) if area.plan == Plan::Caves => CAVERN,
            Some(area) if area.shape == Shape::Cavern => QUARRIED,
            _ => HEWN,
        }
    };
    border::trace(&cells, open).iter().map(|edges| border::worn(edges, &view.noise, wear)).collect()
}

fn niches(view: &View, gallery: &Area) -> Vec<Ring> {
    let is_solid = |cell: Cell, side: Dir| {
        let wall = cell.step(side);
        [wall, wall.step(side.left()), wall.step(side.right())].iter().all(|&near| view.owners.get(near).is_none())
    };
    let is_straight = |cell: Cell, side: Dir| {
        [side.left(), side.right()].iter().all(|&along| view.owners.get(cell.step(along)).is_some())
    };
    let walls = gallery.cells.iter().flat_map(|&cell| Dir::ALL.map(|side| (cell, side)));
    walls
        .filter(|&(cell, side)| is_straight(cell, side) && is_solid(cell, side))
        .map(|(cell, side)| polygon::oblong(cell.edge(side), side.vector(), 0.26, 0.29))
        .collect()
}
