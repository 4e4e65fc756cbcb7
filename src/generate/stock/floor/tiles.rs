//! A set of a room's tiles, with a bit for each, so that a whole row is tested at once.

use crate::geometry::{Bounds, Cell, Dir, Point};

#[derive(Clone)]
pub struct Tiles {
    bounds: Bounds,
    /// The lowest bit is the westmost tile.
    rows: Vec<u64>,
}

impl Tiles {
    /// None of the tiles of `bounds`, which `WIDEST_ROOM` keeps within a row's bits.
    pub fn none(bounds: Bounds) -> Self {
        Self { bounds, rows: vec![0; bounds.height() as usize] }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The rows and the bits of as much of a place as is within the bounds.
    #[inline]
    fn span(&self, place: Bounds) -> (std::ops::Range<usize>, u64) {
        let Bounds { min, max } = self.bounds;
        let (west, east) = (place.min.x.max(min.x) - min.x, place.max.x.min(max.x) - min.x);
        let (north, south) = (place.min.y.max(min.y) - min.y, place.max.y.min(max.y) - min.y);
        if west > east || north > south {
            return (0..0, 0);
        }
        (north as usize..south as usize + 1, (u64::MAX >> (63 - (east - west))) << west)
    }

    pub fn add(&mut self, place: Bounds) {
        let (rows, bits) = self.span(place);
        self.rows[rows].iter_mut().for_each(|row| *row |= bits);
    }

    pub fn remove(&mut self, place: Bounds) {
        let (rows, bits) = self.span(place);
        self.rows[rows].iter_mut().for_each(|row| *row &= !bits);
    }

    pub fn has_all(&self, place: Bounds) -> bool {
        let (rows, bits) = self.span(place);
        let is_within = self.bounds.contains(place.min) && self.bounds.contains(place.max);
        is_within && self.rows[rows].iter().all(|row| row & bits == bits)
    }

    #[cfg(test)]
    fn has_any(&self, place: Bounds) -> bool {
        let (rows, bits) = self.span(place);
        self.rows[rows].iter().any(|row| row & bits != 0)
    }

    /// The bits of a row's tiles that have one of these so many steps to one side.
    fn seen_from(&self, row: usize, side: Dir, steps: usize) -> u64 {
        let other = |row: Option<usize>| row.and_then(|row| self.rows.get(row)).copied().unwrap_or(0);
        match side {
            Dir::North => other(row.checked_sub(steps)),
            Dir::South => other(Some(row + steps)),
            Dir::East => self.rows[row].unbounded_shr(steps as u32),
            Dir::West => self.rows[row].unbounded_shl(steps as u32),
        }
    }

    fn map_rows(&self, row: impl FnMut(usize) -> u64) -> Self {
        Self { bounds: self.bounds, rows: (0..self.rows.len()).map(row).collect() }
    }

    /// The north-west corners of the rectangles of this size that it has all of.
    pub fn corners(&self, width: i32, height: i32) -> Self {
        // Each pass doubles the run of tiles that a bit stands for.
        let passes = |length: i32| {
            let runs = std::iter::successors(Some(1), |run| Some(2 * run)).take_while(move |&run| run < length);
            runs.map(move |run| run.min(length - run) as usize)
        };
        let mut rows = self.rows.clone();
        for by in passes(height) {
            (0..rows.len()).for_each(|row| rows[row] &= rows.get(row + by).copied().unwrap_or(0));
        }
        passes(width).for_each(|by| rows.iter_mut().for_each(|row| *row &= row.unbounded_shr(by as u32)));
        Self { bounds: self.bounds, rows }
    }

    /// Less the tiles that have one of `others`, which has the same bounds, at any of these offsets.
    pub fn clear_of(mut self, others: &Self, Bounds { min, max }: Bounds) -> Self {
        for (y, row) in (0..).zip(&mut self.rows).filter(|(_, row)| **row != 0) {
            let rows = (y + min.y..=y + max.y).filter_map(|y| others.rows.get(usize::try_from(y).ok()?));
            let tall = rows.fold(0, |any, row| any | row);
            let mut seen = if min.x < 0 { tall.unbounded_shl(-min.x as u32) } else { tall.unbounded_shr(min.x as u32) };
            (min.x..max.x).for_each(|_| seen |= seen >> 1);
            *row &= !seen;
        }
        self
    }

    /// Less the tiles whose distances from a wall across and a wall down come to four or less.
    pub fn with_corners_rounded(&self) -> Self {
        self.map_rows(|row| {
            let wall_at =
                |side: Dir, steps| !(self.seen_from(row, side, steps) & self.seen_from(row, side.back(), steps));
            let pairs = (1..4).flat_map(|across| (1..=4 - across).map(move |down| (across, down)));
            pairs.fold(self.rows[row], |kept, (across, down)| {
                kept & !(wall_at(Dir::East, across) & wall_at(Dir::South, down))
            })
        })
    }

    /// Its tile whose north-west corner is nearest a point, and how far that is.
    pub fn nearest(&self, to: Point) -> Option<(Cell, f64)> {
        let (min, mut best) = (self.bounds.min, (None, f64::INFINITY));
        let west = u64::MAX >> (63 - (Cell::containing(to).x - min.x).clamp(0, 63));
        for (y, row) in (min.y..).zip(&self.rows).filter(|(_, row)| **row != 0) {
            for column in [(row & west).checked_ilog2(), (row & !west > 0).then(|| (row & !west).trailing_zeros())] {
                let Some(x) = column.map(|column| min.x + column as i32) else { continue };
                let distance = to.distance_squared(Point::new(x.into(), y.into()));
                best = if distance < best.1 { (Some(Cell::new(x, y)), distance) } else { best };
            }
        }
        best.0.map(|tile| (tile, best.1.sqrt()))
    }

    /// Its tiles within `place`, row by row.
    pub fn within(&self, place: Bounds) -> impl Iterator<Item = Cell> {
        let ((rows, bits), min) = (self.span(place), self.bounds.min);
        rows.flat_map(move |row| {
            let left = std::iter::successors(Some(self.rows[row] & bits), |left| Some(left & left.wrapping_sub(1)));
            left.take_while(|&left| left != 0)
                .map(move |left| Cell::new(min.x + left.trailing_zeros() as i32, min.y + row as i32))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Stream;

    #[test]
    fn corners_are_those_of_the_rectangles_that_are_whole() {
        let (bounds, rng) = (Bounds::sized(Cell::new(-8, 4), 64, 12), &mut Stream::from_number(1));
        let mut tiles = Tiles::none(bounds);
        tiles.add(bounds.grown(3));
        let holes = Vec::from_iter(bounds.cells().filter(|_| rng.percent(5)));
        holes.iter().for_each(|&hole| tiles.remove(Bounds::of([hole])));
        let is_whole = |place: Bounds| place.cells().all(|tile| bounds.contains(tile) && !holes.contains(&tile));
        let expected = Vec::from_iter(bounds.cells().filter(|&corner| is_whole(Bounds::sized(corner, 3, 2))));
        assert_eq!(Vec::from_iter(tiles.corners(3, 2).within(bounds)), expected);
        let places = bounds.grown(2).cells().map(|corner| Bounds::sized(corner, 2, 3));
        assert!(places.into_iter().all(|place| tiles.has_all(place) == is_whole(place)));
    }

    #[test]
    fn tiles_are_kept_only_if_clear_of_others_at_every_offset() {
        let (bounds, rng) = (Bounds::sized(Cell::new(-8, 4), 40, 12), &mut Stream::from_number(1));
        let (mut all, mut others) = (Tiles::none(bounds), Tiles::none(bounds));
        all.add(bounds);
        bounds.cells().filter(|_| rng.percent(10)).for_each(|tile| others.add(Bounds::of([tile])));
        for (x, y, width, height) in [(-1, 0, 1, 3), (0, -1, 4, 1), (3, 0, 1, 2), (1, 2, 1, 1)] {
            let is_clear =
                |tile: &Cell| !others.has_any(Bounds::sized(Cell::new(tile.x + x, tile.y + y), width, height));
            let kept = all.clone().clear_of(&others, Bounds::sized(Cell::new(x, y), width, height));
            assert_eq!(Vec::from_iter(kept.within(bounds)), Vec::from_iter(bounds.cells().filter(is_clear)));
        }
    }

    #[test]
    fn no_tile_is_nearer_than_the_nearest() {
        let (bounds, rng) = (Bounds::sized(Cell::new(-8, 4), 64, 12), &mut Stream::from_number(1));
        let mut tiles = Tiles::none(bounds);
        assert!(tiles.nearest(Point::ZERO).is_none());
        bounds.cells().filter(|_| rng.percent(3)).for_each(|tile| tiles.add(Bounds::of([tile])));
        for to in (0..200).map(|_| Point::new(rng.real(-10.0, 58.0), rng.real(4.0, 16.0))) {
            let distance = |tile: &Cell| to.distance_squared(tile.centre() - (0.5, 0.5));
            let expected = tiles.within(bounds).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            assert_eq!(tiles.nearest(to).map(|(tile, _)| tile), expected);
        }
    }

    #[test]
    fn rounding_takes_six_tiles_from_each_corner() {
        let bounds = Bounds::sized(Cell::new(0, 0), 12, 8);
        let mut tiles = Tiles::none(bounds);
        tiles.add(bounds);
        assert_eq!(tiles.with_corners_rounded().within(bounds).count(), 96 - 4 * 6);
    }
}
