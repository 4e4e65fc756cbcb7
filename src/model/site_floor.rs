//! Where one can walk on a site's finished map.

use std::collections::BTreeSet;

use super::site::{Site, SiteGround, points};
use crate::geometry::search::{Visit, breadth_first};
use crate::geometry::{Bounds, Cell, Point, polygon};

pub struct SiteFloor {
    squares: BTreeSet<Cell>,
    /// Each straight piece of a wall, and each door.
    pub walls: Vec<(Point, Point)>,
}

impl SiteFloor {
    pub fn of(site: &Site, is_floor: impl Fn(SiteGround) -> bool) -> Self {
        let rows = polygon::covered(&site.covered_by(is_floor), site.bounds());
        let lines = site.walls.iter().map(|wall| points(&wall.line)).chain(site.doors.iter().map(|door| points(door)));
        let walls = lines.flat_map(|line| Vec::from_iter(line.windows(2).map(|ends| (ends[0], ends[1]))));
        Self { squares: rows.into_iter().flat_map(Bounds::cells).collect(), walls: walls.collect() }
    }

    pub fn has(&self, square: Cell) -> bool {
        self.squares.contains(&square)
    }

    /// Whether a wall or a door lies between the middles of two squares.
    pub fn is_walled(&self, from: Cell, to: Cell) -> bool {
        self.walls.iter().any(|&wall| polygon::crosses((from.centre(), to.centre()), wall))
    }

    /// Whether it is floor that no wall cuts across.
    pub fn is_whole(&self, square: Cell) -> bool {
        let inner = polygon::corners(Bounds::of([square]).rect().inflate(-0.1, -0.1));
        self.has(square) && !polygon::sides(&inner).any(|side| self.walls.iter().any(|&it| polygon::crosses(side, it)))
    }

    /// The squares that so many steps lead to without passing a door, nearest first.
    pub fn within(&self, start: Cell, steps: u32) -> Vec<Cell> {
        let mut seen = BTreeSet::new();
        let enters = |Visit { at, from, steps: taken }: Visit<Cell>| {
            let is_open = || taken <= steps && self.has(at) && !self.is_walled(from, at);
            !seen.contains(&at) && (taken == 0 || is_open()) && seen.insert(at)
        };
        breadth_first([start], Cell::sides, enters).map(|visit| visit.at).collect()
    }
}
