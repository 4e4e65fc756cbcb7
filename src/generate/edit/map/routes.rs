//! Finds rock for a room or a passage that the DM has asked for without drawing it.

use std::collections::BTreeMap;

use super::ground;
use crate::check::GROUND;
use crate::geometry::border::Edge;
use crate::geometry::search::{cheapest_first, way_back};
use crate::geometry::{Bounds, Cell, Dir, Grid};
use crate::model::{Area, Brief, Level};

/// In cells, the longest passage to a new room.
const FURTHEST: i32 = 12;
const BEND: u32 = 3;
const BESIDE_FLOOR: u32 = 6;

/// What may not be dug: floor, the corners of round rooms, and passing shafts.
pub fn taken(level: &Level, brief: &Brief) -> Grid<bool> {
    let curves = level.areas.iter().filter(|area| area.shape.is_curved()).flat_map(|area| area.body.cells());
    let shafts = brief.stairs.iter().filter(|stair| stair.passes(level.number)).map(|stair| stair.at);
    Grid::marking(level.areas.iter().flat_map(|area| area.cells.iter().copied()).chain(curves).chain(shafts))
}

fn walls<'a>(area: &'a Area, taken: &'a Grid<bool>) -> impl Iterator<Item = Edge> + 'a {
    let sides = area.floor().flat_map(|cell| Dir::ALL.map(|out| (cell, out)));
    sides.filter(move |&(cell, out)| !taken.get(cell.step(out)) && ground::could_open(area, (cell, out)))
}

/// A room with rock all round it beyond one wall of another, and the straight way into it.
pub fn annex(from: &Area, side: Dir, [width, height]: [i32; 2], taken: &Grid<bool>) -> Option<(Bounds, Vec<Cell>)> {
    let mut sites = Vec::from_iter(walls(from, taken).filter(|site| site.1 == side).map(|site| site.0));
    sites.sort_by_key(|cell| (2.0 * (cell.centre() - from.body.rect().center()).cross(side.vector()).abs()) as u32);
    let (breadth, depth) = if side.is_vertical() { (width, height) } else { (height, width) };
    let mut doorsteps = Vec::from_iter(0..breadth);
    doorsteps.sort_by_key(|step| (2 * step + 1 - breadth).abs());
    (1..=FURTHEST).flat_map(|gap| sites.iter().map(move |&site| (gap, site))).find_map(|(gap, site)| {
        let way = Vec::from_iter((0..=gap + 1).map(|steps| site.go(side, steps)));
        let mut bodies = doorsteps.iter().map(|&step| {
            let corner = site.go(side, gap + 1).go(side.left(), step);
            Bounds::of([corner, corner.go(side, depth - 1).go(side.right(), breadth - 1)])
        });
        let is_rock = |body: &Bounds| {
            GROUND.contains(body.min) && GROUND.contains(body.max) && taken.all(body.grown(1), |it| !it)
        };
        let body = way[1..].iter().all(|&cell| !taken.get(cell)).then(|| bodies.find(is_rock))??;
        Some((body, way))
    })
}

/// From a cell of one area through the rock to a cell of another: short, straight and clear of other floor.
pub fn passage(from: &Area, to: &Area, taken: &Grid<bool>) -> Option<Vec<Cell>> {
    let (within, ends) = (taken.bounds().grown(3), Vec::from_iter(walls(to, taken)));
    let onward = move |(cell, heading): Edge| {
        let next = cell.step(heading);
        let is_rock = within.contains(next) && GROUND.contains(next) && !taken.get(next);
        [heading, heading.left(), heading.right()].into_iter().filter(move |_| is_rock).map(move |turn| {
            let sides = Dir::ALL.into_iter().filter(|&side| side != turn && side != heading.back());
            let beside = sides.filter(|&side| taken.get(next.step(side))).count() as u32;
            ((next, turn), 1 + BEND * u32::from(turn != heading) + BESIDE_FLOOR * beside)
        })
    };
    let arrives = |(cell, heading): Edge| ends.contains(&(cell.step(heading), heading.back()));
    let mut trail: BTreeMap<Edge, (u32, Edge)> = BTreeMap::new();
    let last = cheapest_first(&mut trail, walls(from, taken), onward, arrives)?;
    let back = way_back(last, |step| Some(trail[&step].1)).map(|(cell, _)| cell);
    let mut way = Vec::from_iter([last.0.step(last.1)].into_iter().chain(back));
    way.reverse();
    Some(way)
}
