//! Square cells, the four directions and dense grids.

use kurbo::{Point, Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::search::{Trail, Visit, breadth_first};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i16; 2]", into = "[i32; 2]")]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn containing(point: Point) -> Self {
        // `floor` is a library call on most targets.
        let floor = |value: f64| (value as i32).saturating_sub(i32::from(value < f64::from(value as i32)));
        Self::new(floor(point.x), floor(point.y))
    }

    #[inline]
    pub fn go(self, dir: Dir, steps: i32) -> Self {
        let (dx, dy) = dir.offset();
        Self::new(self.x + dx * steps, self.y + dy * steps)
    }

    #[inline]
    pub fn step(self, dir: Dir) -> Self {
        self.go(dir, 1)
    }

    pub fn sides(self) -> [Self; 4] {
        [self.step(Dir::North), self.step(Dir::East), self.step(Dir::South), self.step(Dir::West)]
    }

    #[inline]
    pub fn around(self) -> [Self; 8] {
        let by = |dx, dy| Self::new(self.x + dx, self.y + dy);
        [by(-1, -1), by(0, -1), by(1, -1), by(-1, 0), by(1, 0), by(-1, 1), by(0, 1), by(1, 1)]
    }

    /// King's moves.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The direction of `other`, if it shares a side with this cell.
    pub fn towards(self, other: Self) -> Option<Dir> {
        Dir::ALL.into_iter().find(|&dir| self.step(dir) == other)
    }

    #[inline]
    pub fn centre(self) -> Point {
        Point::new(f64::from(self.x) + 0.5, f64::from(self.y) + 0.5)
    }

    /// The middle of one side.
    pub fn edge(self, dir: Dir) -> Point {
        self.centre() + dir.vector() * 0.5
    }
}

// Stored cells are 16-bit, so that no sum of them can overflow.
impl From<[i16; 2]> for Cell {
    fn from([x, y]: [i16; 2]) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dir {
    #[default]
    North,
    East,
    South,
    West,
}

impl Dir {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    #[inline]
    pub fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    #[inline]
    pub fn back(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    #[inline]
    pub fn left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    #[inline]
    pub fn is_vertical(self) -> bool {
        matches!(self, Self::North | Self::South)
    }

    #[inline]
    fn offset(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    #[inline]
    pub fn vector(self) -> Vec2 {
        let (dx, dy) = self.offset();
        Vec2::new(dx.into(), dy.into())
    }

    pub fn nearest(vector: Vec2) -> Self {
        match (vector.x.abs() > vector.y.abs(), vector.x > 0.0, vector.y > 0.0) {
            (true, true, _) => Self::East,
            (true, false, _) => Self::West,
            (false, _, true) => Self::South,
            (false, _, false) => Self::North,
        }
    }

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

/// A rectangle of cells; both corners belong to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Cell,
    pub max: Cell,
}

impl Bounds {
    #[inline]
    pub fn sized(min: Cell, width: i32, height: i32) -> Self {
        Self { min, max: Cell::new(min.x + width - 1, min.y + height - 1) }
    }

    pub fn centred(centre: Cell, width: i32, height: i32) -> Self {
        Self::sized(Cell::new(centre.x - width / 2, centre.y - height / 2), width, height)
    }

    /// The least bounds that hold the cells; the cell at the origin if there are none.
    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().map(|cell| Self { min: cell, max: cell });
        cells
            .reduce(|a, b| Self {
                min: Cell::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
                max: Cell::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
            })
            .unwrap_or_default()
    }

    #[inline]
    pub fn width(&self) -> i32 {
        self.max.x - self.min.x + 1
    }

    #[inline]
    pub fn height(&self) -> i32 {
        self.max.y - self.min.y + 1
    }

    pub fn area(&self) -> i32 {
        self.width() * self.height()
    }

    pub fn middle(&self) -> Cell {
        Cell::new(self.min.x + self.width() / 2, self.min.y + self.height() / 2)
    }

    #[inline]
    pub fn grown(&self, by: i32) -> Self {
        Self { min: Cell::new(self.min.x - by, self.min.y - by), max: Cell::new(self.max.x + by, self.max.y + by) }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.x <= other.max.x && other.min.x <= self.max.x && self.min.y <= other.max.y && other.min.y <= self.max.y
    }

    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let mut next = if self.width() > 0 { self.min } else { Cell::new(self.min.x, self.max.y + 1) };
        std::iter::from_fn(move || {
            let cell = next;
            next = if cell.x < self.max.x { Cell::new(cell.x + 1, cell.y) } else { Cell::new(self.min.x, cell.y + 1) };
            (cell.y <= self.max.y).then_some(cell)
        })
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::new(self.min.x.into(), self.min.y.into(), (self.max.x + 1).into(), (self.max.y + 1).into())
    }
}

/// A value for each cell. Outside its bounds it reads as `outside` and ignores writes.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    bounds: Bounds,
    outside: T,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(bounds: Bounds, fill: T) -> Self {
        Self { bounds, outside: fill, values: vec![fill; bounds.area() as usize] }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline]
    fn position(&self, cell: Cell) -> Option<usize> {
        let (Bounds { min, .. }, width) = (self.bounds, self.bounds.width() as usize);
        // A cell before the first wraps round to a large number. One past the last row is past the values' end.
        let (x, y) = (cell.x.wrapping_sub(min.x) as u32 as usize, cell.y.wrapping_sub(min.y) as u32 as usize);
        (x < width).then(|| y.saturating_mul(width).saturating_add(x))
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> T {
        *self.position(cell).and_then(|position| self.values.get(position)).unwrap_or(&self.outside)
    }

    /// Whether a test holds of every cell of `place`.
    #[inline]
    pub fn all(&self, place: Bounds, holds: impl Fn(T) -> bool) -> bool {
        let is_within = self.bounds.contains(place.min) && self.bounds.contains(place.max);
        match self.position(place.min).filter(|_| is_within && place.width() > 0 && place.height() > 0) {
            Some(first) => (0..place.height() as usize).all(|row| {
                let start = first + row * self.bounds.width() as usize;
                self.values[start..start + place.width() as usize].iter().all(|&value| holds(value))
            }),
            None => place.cells().all(|cell| holds(self.get(cell))),
        }
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(place) = self.position(cell).and_then(|position| self.values.get_mut(position)) {
            *place = value;
        }
    }
}

impl Grid<bool> {
    /// True of just these cells.
    pub fn marking(cells: impl Iterator<Item = Cell> + Clone) -> Self {
        let mut grid = Self::new(Bounds::of(cells.clone()), false);
        cells.for_each(|cell| grid.set(cell, true));
        grid
    }

    /// Clears the true cells that join `start` side to side, and returns them. The outside must be false.
    pub fn take_patch(&mut self, start: Cell) -> Vec<Cell> {
        let take = |visit: Visit<Cell>| {
            let is_left = self.get(visit.at);
            self.set(visit.at, false);
            is_left
        };
        breadth_first([start], Cell::sides, take).map(|visit| visit.at).collect()
    }
}

impl Grid<Option<u32>> {
    /// The fewest steps from any start to each cell. `can_enter` is asked about a step, and never about a start.
    pub fn of_steps<I: IntoIterator<Item = Cell>>(
        bounds: Bounds,
        starts: impl IntoIterator<Item = Cell>,
        onward: impl Fn(Cell) -> I,
        can_enter: impl Fn(Cell, Cell) -> bool,
    ) -> Self {
        let mut counts = Self::new(bounds, None);
        let enters = |Visit { at, from, steps }: Visit<Cell>| {
            let is_new = counts.get(at).is_none() && (steps == 0 || can_enter(from, at));
            if is_new {
                counts.set(at, Some(steps));
            }
            is_new
        };
        breadth_first(starts, onward, enters).for_each(drop);
        counts
    }
}

/// It keeps only the costs, and `u32::MAX` where there is no way.
impl Trail<Cell> for Grid<u32> {
    fn cost(&self, to: Cell) -> Option<u32> {
        Some(self.get(to)).filter(|&cost| cost != u32::MAX)
    }

    fn offer(&mut self, to: Cell, _: Cell, cost: u32) -> bool {
        let is_better = cost < self.get(to);
        if is_better {
            self.set(to, cost);
        }
        is_better
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_reads_as_outside_beyond_each_of_its_sides() {
        let bounds = Bounds::sized(Cell::new(-1, 2), 3, 2);
        let mut grid = Grid::new(bounds, false);
        bounds.grown(2).cells().for_each(|cell| grid.set(cell, true));
        assert_eq!(bounds.grown(2).cells().count(), 42);
        assert!(bounds.grown(2).cells().all(|cell| grid.get(cell) == bounds.contains(cell)));
        assert!(grid.all(bounds, |it| it) && !grid.all(bounds.grown(1), |it| it));
        grid.set(bounds.max, false);
        assert!(!grid.all(bounds, |it| it) && grid.all(Bounds::sized(bounds.min, 2, 2), |it| it));
        assert_eq!(Bounds::sized(bounds.min, 0, 2).cells().count(), 0);
    }
}
