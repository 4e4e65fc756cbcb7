//! Outlines of sets of cells: square for masonry, worn for rock and water.

use rustc_hash::FxHashSet;

use super::polygon::{self, Ring};
use super::{Cell, Dir, Noise};

/// One side of a cell, facing out of the set.
pub type Edge = (Cell, Dir);

/// Every loop of walls round `cells`, clockwise. `open` says whether a cell's side leads on into the set.
pub fn trace(cells: &[Cell], open: impl Fn(Cell, Dir) -> bool) -> Vec<Vec<Edge>> {
    let mut seen = FxHashSet::default();
    let mut loops = Vec::new();
    for start in cells.iter().flat_map(|&cell| Dir::ALL.map(|dir| (cell, dir))) {
        let mut edges = Vec::new();
        let (mut cell, mut out) = start;
        while !open(cell, out) && seen.insert((cell, out)) {
            edges.push((cell, out));
            out = out.right();
            // At most three open sides meet at a corner with a wall in it.
            for _ in 0..3 {
                if open(cell, out) {
                    (cell, out) = (cell.step(out), out.left());
                }
            }
        }
        if !edges.is_empty() {
            loops.push(edges);
        }
    }
    loops
}

pub fn trace_set(cells: &[Cell]) -> Vec<Vec<Edge>> {
    let set: FxHashSet<Cell> = cells.iter().copied().collect();
    trace(cells, |cell, dir| set.contains(&cell.step(dir)))
}

/// The corners of a loop, drawn in by `inset`.
pub fn square(edges: &[Edge], inset: f64) -> Ring {
    let turns = edges.iter().zip(edges.iter().cycle().skip(1)).filter(|(a, b)| a.1 != b.1);
    turns
        .map(|(&(cell, out), &(_, next))| {
            cell.edge(out) + out.right().vector() * 0.5 - (out.vector() + next.vector()) * inset
        })
        .collect()
}

/// How a stretch of wall departs from the grid.
#[derive(Clone, Copy, PartialEq)]
pub struct Wear {
    /// 0 keeps the corners; 1 rounds them off.
    pub rounding: f64,
    /// How far out it lies on average.
    pub bulge: f64,
    pub swell: f64,
    pub grit: f64,
}

/// An irregular outline for a loop. It depends only on position, so a wall looks the same on every map that shows it.
pub fn worn(edges: &[Edge], noise: &Noise, wear: impl Fn(Edge) -> Wear) -> Ring {
    const ALONG: [f64; 4] = [-0.375, -0.125, 0.125, 0.375];
    let count = edges.len();
    let middle = |i: usize| edges[i % count].0.edge(edges[i % count].1);
    let mut base = Vec::with_capacity(count * ALONG.len());
    let mut wears = Vec::with_capacity(base.capacity());
    for (i, &edge) in edges.iter().enumerate() {
        let wear = wear(edge);
        let (before, here, after) = (middle(i + count - 1), middle(i), middle(i + 1));
        let (from, to) = (before.midpoint(here), here.midpoint(after));
        for along in ALONG {
            let t = along + 0.5;
            let rounded = from.lerp(here, t).lerp(here.lerp(to, t), t);
            base.push((here + edge.1.right().vector() * along).lerp(rounded, wear.rounding));
            wears.push(wear);
        }
    }
    let normals = polygon::normals(&base);
    let shift = |i: usize| {
        let Wear { bulge, swell, grit, .. } = wears[i];
        base[i] + normals[i] * (bulge + swell * noise.at(base[i], 3.1) + grit * noise.at(base[i], 0.83))
    };
    (0..base.len()).map(shift).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Bounds, Point};

    #[test]
    fn a_ring_of_cells_has_an_outside_and_a_hole() {
        let cells: Vec<Cell> = Bounds::sized(Cell::new(0, 0), 3, 3).cells().filter(|&c| c != Cell::new(1, 1)).collect();
        let loops = trace_set(&cells);
        assert_eq!(loops.iter().map(Vec::len).collect::<Vec<_>>(), [12, 4]);
        assert_eq!(square(&loops[0], 0.25)[0], Point::new(2.75, 0.25));
    }

    #[test]
    fn cells_that_meet_at_a_corner_stay_apart() {
        assert_eq!(trace_set(&[Cell::new(0, 0), Cell::new(1, 1)]).len(), 2);
    }
}
