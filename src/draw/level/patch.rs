//! The outline of a patch of floor.

use std::collections::BTreeSet;

use super::View;
use crate::geometry::border::{Edge, Wear};
use crate::geometry::polygon::Ring;
use crate::geometry::{Cell, Dir, border};

/// Reaches under the wall, which the floor's clip then trims.
pub const UNDER_ROCK: Wear = Wear { rounding: 0.0, bulge: 0.48, swell: 0.0, grit: 0.0 };
pub const AT_THIN_WALL: Wear = Wear { rounding: 0.0, bulge: 0.0, swell: 0.0, grit: 0.0 };

/// The outline of some cells of floor: free where it crosses the floor, and hidden where it meets a wall.
pub fn patch(view: &View, cells: &[Cell], is_built: bool, free: Wear) -> Vec<Ring> {
    let mut covered: BTreeSet<Cell> = cells.iter().copied().collect();
    // Cave walls cut across the rock in an inner corner.
    let is_inner_corner = |cell: &Cell| {
        let is_covered = |side: Dir| cells.contains(&cell.step(side));
        view.owners.get(*cell).is_none() && Dir::ALL.iter().any(|&side| is_covered(side) && is_covered(side.right()))
    };
    let corners: BTreeSet<Cell> =
        cells.iter().flat_map(|cell| cell.sides()).filter(|cell| !is_built && is_inner_corner(cell)).collect();
    covered.extend(&corners);
    let wear = |(cell, out): Edge| match view.owners.get(cell.step(out)) {
        _ if corners.contains(&cell) => AT_THIN_WALL,
        None => UNDER_ROCK,
        Some(owner) if is_built && Some(owner) != view.owners.get(cell) => AT_THIN_WALL,
        Some(_) => free,
    };
    border::trace_set(&Vec::from_iter(covered)).iter().map(|edges| border::worn(edges, &view.noise, wear)).collect()
}
