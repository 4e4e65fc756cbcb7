//! The painting of what a party has explored of a site. An area has no outline, so it is lit as far as it is the nearest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::content::Prop;
use crate::draw::darkness::{self, DARK, halo};
use crate::draw::{Look, Mark, Scene, path};
use crate::geometry::{Cell, Grid, Point, polygon};
use crate::model::SiteFloor;
use crate::model::site::{Site, SiteGround, SiteMap, points};

/// How far beyond the lit squares each veil begins, and how thick it is. The last is just past the middle of a wall.
const VEILS: [(f64, u8); 3] = [(0.14, 70), (0.22, 130), (0.3, 255)];
/// The fewest squares across and down.
const SMALLEST: (i32, i32) = (24, 14);
/// The whole site is painted, however little of it is shown.
const MOST_SQUARE_PX: u32 = 64;
/// In squares, how far under its floor a caption may be.
const CAPTION_REACH: f64 = 2.5;

/// What it costs an area to take in a square: by a step straight or aslant, and then for what the step passes.
const STRAIGHT: u32 = 5;
const ASLANT: u32 = 7;
const THRESHOLD: u32 = 300;
const BARRIER: u32 = 10_000;

/// Nothing, if no area is revealed. `areas` are places in the key.
pub fn explored(map: &SiteMap, areas: &BTreeSet<usize>, props: &BTreeMap<String, Prop>, look: Look) -> Option<Scene> {
    let lit = Some(lit_squares(map, areas)).filter(|squares| !squares.is_empty())?;
    let (window, square_px) = darkness::frame(&lit, SMALLEST);
    let is_read = |at: Point| lit.iter().any(|it| it.centre().y < at.y && it.centre().distance(at) < CAPTION_REACH);
    let mut site = map.plan.clone();
    site.captions.retain(|(_, at)| is_read((*at).into()));
    let Scene { mut layers, cell_px, view, .. } = super::picture(&site, "", props, look, square_px.min(MOST_SQUARE_PX));
    let veil = |(reach, thickness): (f64, u8)| {
        let glow = Vec::from_iter(lit.iter().map(|&square| halo(square, reach)));
        let dark = polygon::difference(&[polygon::corners(window.union(view).inflate(1.0, 1.0))], &glow);
        Mark::Fill(path::rings(&dark), DARK.faded(thickness))
    };
    let captions = layers.iter().position(|(name, _)| *name == "captions").unwrap_or(layers.len());
    layers.insert(captions, ("dark", VEILS.map(veil).into()));
    Some(darkness::scene(window, cell_px, layers))
}

/// The squares of these areas, with the face of the rock round them. Under the sky, all that is solid is seen.
fn lit_squares(map: &SiteMap, areas: &BTreeSet<usize>) -> Vec<Cell> {
    let (site, open) = (&map.plan, SiteFloor::of(&map.plan, |ground| !ground.blocks_sight()));
    let (page, owners) = (SiteFloor::of(site, |ground| ground == SiteGround::Blank), owners(map, &open));
    let is_theirs = |square: Cell| owners.get(square).is_some_and(|owner| areas.contains(&owner));
    let is_lit = |&square: &Cell| {
        let is_face = || square.around().into_iter().any(|next| open.has(next) && is_theirs(next));
        match () {
            () if open.has(square) => is_theirs(square),
            () if page.has(square) => is_face(),
            () => is_face() || !site.is_dark && is_theirs(square),
        }
    };
    site.bounds().cells().filter(is_lit).collect()
}

fn under_a_roof(site: &Site) -> Grid<bool> {
    let (rings, mut grid) =
        (Vec::from_iter(site.indoors.iter().map(|ring| points(ring))), Grid::new(site.bounds(), false));
    let rows = polygon::covered(&polygon::union(&rings), site.bounds());
    rows.into_iter().flat_map(|row| row.cells()).for_each(|square| grid.set(square, true));
    grid
}

/// Each square goes to the area that is nearest on foot. One behind a door or a wall goes to an area on its own side if
/// there is any, and otherwise to the nearest through it. A floor that has no area goes with the foot of its stair.
fn owners(map: &SiteMap, open: &SiteFloor) -> Grid<Option<usize>> {
    let (site, indoors) = (&map.plan, under_a_roof(&map.plan));
    let cost = |from: Cell, to: Cell| {
        let is_aslant = from.x != to.x && from.y != to.y;
        let is_squeezed = is_aslant && !open.has(Cell::new(from.x, to.y)) && !open.has(Cell::new(to.x, from.y));
        let barriers =
            u32::from(open.is_walled(from, to) || is_squeezed) + 2 * u32::from(open.has(from) != open.has(to));
        let threshold = u32::from(indoors.get(from) != indoors.get(to));
        barriers * BARRIER + threshold * THRESHOLD + if is_aslant { ASLANT } else { STRAIGHT }
    };
    let stairs = site.stairs.iter().map(|ends| ends.map(|end| Cell::containing(end.into())));
    let stairs = Vec::from_iter(stairs.flat_map(|[foot, head]| [(foot, head), (head, foot)]));
    let mut owners = Grid::new(site.bounds(), None);
    let mut waiting = BinaryHeap::from_iter(map.areas.iter().enumerate().map(|(i, area)| Reverse((0, i, area.at))));
    while let Some(Reverse((spent, owner, square))) = waiting.pop() {
        if owners.get(square).is_some() || !site.bounds().contains(square) {
            continue;
        }
        owners.set(square, Some(owner));
        let around = square.around().into_iter().filter(|&next| owners.get(next).is_none());
        let climbs = stairs.iter().filter(|(from, _)| *from == square).map(|&(_, to)| (to, 2 * BARRIER));
        let steps = around.map(|next| (next, cost(square, next))).chain(climbs);
        waiting.extend(steps.map(|(next, cost)| Reverse((spent + cost, owner, next))));
    }
    owners
}
