//! The cells of a room that has no place yet. Most rooms that are tried are never dug, so it must be cheap to copy.

use crate::geometry::{Bounds, Cell};

const SIDE: usize = crate::model::WIDEST_ROOM as usize;

/// A bit for each cell from (0, 0), with the lowest in column 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stencil([u16; SIDE]);

fn bits_of(place: Bounds) -> u16 {
    ((1u32 << (place.max.x + 1)) - (1 << place.min.x)) as u16
}

impl Stencil {
    /// All the cells of any of the places.
    pub fn of(places: impl IntoIterator<Item = Bounds>) -> Self {
        let mut rows = [0; SIDE];
        for place in places {
            rows[place.min.y as usize..=place.max.y as usize].iter_mut().for_each(|row| *row |= bits_of(place));
        }
        Self(rows)
    }

    /// The cells that join `start` side to side.
    pub fn patch(&self, start: Cell) -> Self {
        let mut patch = Self::of([Bounds::of([start])]).0;
        loop {
            let beside = |y: usize| patch.get(y).copied().unwrap_or(0);
            let spread =
                |y: usize| patch[y] | patch[y] << 1 | patch[y] >> 1 | beside(y + 1) | beside(y.wrapping_sub(1));
            let grown = std::array::from_fn(|y| spread(y) & self.0[y]);
            if grown == patch {
                return Self(patch);
            }
            patch = grown;
        }
    }

    /// Moved to touch row 0 and column 0, with its width and depth. Its rows must have no gap between them.
    pub fn trimmed(&self) -> (Self, i32, i32) {
        let columns = self.0.iter().fold(0, |all, row| all | row);
        let (mut rows, mut depth, left) = ([0; SIDE], 0, columns.trailing_zeros());
        for row in self.0.iter().filter(|&&row| row != 0) {
            (rows[depth], depth) = (row >> left, depth + 1);
        }
        (Self(rows), (u16::BITS - columns.leading_zeros() - left) as i32, depth as i32)
    }

    pub fn columns_of(&self, row: i32) -> impl Iterator<Item = i32> + Clone + use<> {
        let mut left = self.0[row as usize];
        std::iter::from_fn(move || {
            let column = (left != 0).then(|| left.trailing_zeros() as i32);
            left &= left.wrapping_sub(1);
            column
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_leaves_out_what_touches_only_at_a_corner() {
        let place = |x, y, width, height| Bounds::sized(Cell::new(x, y), width, height);
        let stencil = Stencil::of([place(13, 2, 3, 1), place(15, 3, 1, 2), place(11, 3, 2, 2)]);
        let (patch, width, depth) = stencil.patch(Cell::new(15, 4)).trimmed();
        assert_eq!((width, depth), (3, 3));
        assert_eq!([0, 1, 2, 3].map(|row| Vec::from_iter(patch.columns_of(row))), [&[0, 1, 2][..], &[2], &[2], &[]]);
    }
}
