//! Trims each side's starting area to a box that lies wholly on open ground.

use super::field::Field;
use super::tactics::FEWEST_STARTING_SQUARES;
use crate::geometry::polygon::{self, Ring, corners};
use crate::geometry::{Bounds, Cell, Dir};

/// How far into a square rock may reach, which is less than the width of its outline.
const GRAZE: f64 = 0.05;

impl Field<'_> {
    /// `None` if either is left too small.
    pub fn square_off_starts(&mut self) -> Option<()> {
        let solid = self.site.solid();
        let [party, foes] = [&self.tactics.party, &self.tactics.foes].map(|cells| self.largest_box(cells, &solid));
        let (party, foes) = party.zip(foes)?;
        self.tactics.party.retain(|&cell| party.contains(cell));
        self.tactics.foes.retain(|&cell| foes.contains(cell));
        Some(())
    }

    fn largest_box(&self, cells: &[Cell], solid: &[Ring]) -> Option<Bounds> {
        let near = polygon::intersection(solid, &[corners(Bounds::of(cells.iter().copied()).rect())]);
        let is_clear = |area: &Bounds| {
            near.is_empty() || polygon::intersection(&near, &[corners(area.rect().inset(-GRAZE))]).is_empty()
        };
        let clear = Vec::from_iter(cells.iter().copied().filter(|&cell| is_clear(&Bounds::of([cell]))));
        let is_whole = |area: &Bounds| {
            let is_parted = |cell: Cell, side| area.contains(cell.step(side)) && self.is_walled(cell, side);
            area.cells()
                .all(|cell| clear.contains(&cell) && !is_parted(cell, Dir::East) && !is_parted(cell, Dir::South))
        };
        let boxes = clear.iter().flat_map(|&from| clear.iter().map(move |&to| Bounds::of([from, to])));
        let mut boxes =
            Vec::from_iter(boxes.filter(|area| area.area() as usize >= FEWEST_STARTING_SQUARES).filter(is_whole));
        boxes.sort_by_key(Bounds::area);
        // A sliver of rock can lie along the line between two clear squares.
        boxes.into_iter().rfind(is_clear)
    }
}
