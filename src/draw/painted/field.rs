//! Values sampled on a grid that is usually much coarser than the pixels.

use super::maths::{Blend, Xy, least, mix, most, split, xy};

/// An upright box.
#[derive(Clone, Copy, Debug)]
pub struct UprightBox {
    pub low: Xy,
    pub high: Xy,
}

impl UprightBox {
    pub fn round(centre: Xy, half: Xy) -> Self {
        Self { low: centre - half, high: centre + half }
    }

    pub fn of(points: impl IntoIterator<Item = Xy>) -> Self {
        let nothing = Self { low: xy(1e6, 1e6), high: xy(-1e6, -1e6) };
        points.into_iter().fold(nothing, |Self { low, high }, at| Self {
            low: xy(least(low.x, at.x), least(low.y, at.y)),
            high: xy(most(high.x, at.x), most(high.y, at.y)),
        })
    }

    pub fn grown(self, by: f32) -> Self {
        Self { low: self.low - xy(by, by), high: self.high + xy(by, by) }
    }

    pub fn size(self) -> Xy {
        self.high - self.low
    }
}

/// Some of the cells of a grid that starts at the stage's corner. Each is sampled at its middle.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub left: i32,
    pub top: i32,
    pub columns: usize,
    pub rows: usize,
    /// Cells to a square.
    pub density: f32,
}

impl Window {
    pub fn over(size: Xy, density: f32) -> Self {
        let [columns, rows] = [size.x, size.y].map(|side| ((side * density - 0.01).ceil() as usize).max(1));
        Self { left: 0, top: 0, columns, rows, density }
    }

    pub fn extent(&self) -> UprightBox {
        let low = xy(self.left as f32, self.top as f32) * (1.0 / self.density);
        UprightBox { low, high: low + xy(self.columns as f32, self.rows as f32) * (1.0 / self.density) }
    }

    /// The cells that a box touches.
    pub fn part(&self, extent: UprightBox) -> Option<Self> {
        let cell = |value: f32| split((value * self.density).clamp(-1e8, 1e8)).0;
        let (left, top) = (cell(extent.low.x).max(self.left), cell(extent.low.y).max(self.top));
        let right = (cell(extent.high.x) + 1).min(self.left + self.columns as i32);
        let bottom = (cell(extent.high.y) + 1).min(self.top + self.rows as i32);
        let size = || Self { left, top, columns: (right - left) as usize, rows: (bottom - top) as usize, ..*self };
        (left < right && top < bottom).then(size)
    }

    pub fn grown(self, by: usize) -> Self {
        let (left, top) = (self.left - by as i32, self.top - by as i32);
        Self { left, top, columns: self.columns + 2 * by, rows: self.rows + 2 * by, ..self }
    }

    #[inline(always)]
    pub fn middle(&self, column: usize, row: usize) -> Xy {
        xy((self.left + column as i32) as f32 + 0.5, (self.top + row as i32) as f32 + 0.5) * (1.0 / self.density)
    }

    /// Where one of the rows of a part of it starts.
    #[inline(always)]
    pub fn start_of(&self, part: &Self, row: usize) -> usize {
        ((part.top - self.top) as usize + row) * self.columns + (part.left - self.left) as usize
    }
}

#[derive(Clone)]
pub struct Field<T> {
    pub window: Window,
    pub values: Vec<T>,
}

impl<T: Copy> Field<T> {
    pub fn filled(window: Window, value: T) -> Self {
        Self { window, values: vec![value; window.columns * window.rows] }
    }

    pub fn from_fn(window: Window, mut value: impl FnMut(usize, Xy) -> T) -> Self {
        let mut values = Vec::with_capacity(window.columns * window.rows);
        for row in 0..window.rows {
            let start = row * window.columns;
            values.extend((0..window.columns).map(|column| value(start + column, window.middle(column, row))));
        }
        Self { window, values }
    }

    /// Visits the cells that a box touches, each with its middle.
    #[inline(always)]
    pub fn each(&mut self, extent: UprightBox, mut visit: impl FnMut(Xy, &mut T)) {
        let Some(part) = self.window.part(extent) else { return };
        for row in 0..part.rows {
            let values = &mut self.values[self.window.start_of(&part, row)..][..part.columns];
            for (column, value) in values.iter_mut().enumerate() {
                visit(part.middle(column, row), value);
            }
        }
    }

    /// Beyond its edges, a field keeps the values that it has at them.
    #[inline(always)]
    pub fn cell(&self, column: i32, row: i32) -> T {
        let Window { columns, rows, .. } = self.window;
        self.values[row.max(0).min(rows as i32 - 1) as usize * columns + column.max(0).min(columns as i32 - 1) as usize]
    }

    pub fn nearest(&self, at: Xy) -> T {
        let Window { left, top, density, .. } = self.window;
        self.cell((at.x * density) as i32 - left, (at.y * density) as i32 - top)
    }
}

impl<T: Blend> Field<T> {
    pub fn at(&self, at: Xy) -> T {
        let Window { left, top, density, .. } = self.window;
        let ((column, east), (row, south)) = (split(at.x * density - 0.5), split(at.y * density - 0.5));
        let down =
            |column: i32| mix(self.cell(column - left, row - top), self.cell(column - left, row - top + 1), south);
        mix(down(column), down(column + 1), east)
    }

    /// Spread by about `radius` squares each way, by two box filters.
    pub fn blurred(mut self, radius: f32) -> Self {
        let reach = ((radius * self.window.density * 0.6).round() as usize).max(1);
        let (Window { columns, rows, .. }, share) = (self.window, 1.0 / (2 * reach + 1) as f32);
        let mut across = self.values.clone();
        for _ in 0..2 {
            for (from, to) in self.values.chunks(columns).zip(across.chunks_mut(columns)) {
                let mut sum = (0..reach).fold(from[0] * (reach + 1) as f32, |sum, i| sum + from[i.min(columns - 1)]);
                for (i, value) in to.iter_mut().enumerate() {
                    sum = sum + (from[(i + reach).min(columns - 1)] - from[i.saturating_sub(reach + 1)]);
                    *value = sum * share;
                }
            }
            let line = |row: usize| &across[row.min(rows - 1) * columns..][..columns];
            let mut sums: Vec<T> = line(0).iter().map(|&value| value * (reach + 1) as f32).collect();
            (0..reach).for_each(|row| sums.iter_mut().zip(line(row)).for_each(|(sum, &value)| *sum = *sum + value));
            for (row, to) in self.values.chunks_mut(columns).enumerate() {
                let changes = line(row + reach).iter().zip(line(row.saturating_sub(reach + 1)));
                for ((value, sum), (&gained, &lost)) in to.iter_mut().zip(&mut sums).zip(changes) {
                    *sum = *sum + (gained - lost);
                    *value = *sum * share;
                }
            }
        }
        self
    }
}

impl Field<f32> {
    /// The way uphill, as long as the slope is steep.
    pub fn slope(&self, at: Xy) -> Xy {
        let step = 1.0 / self.window.density;
        let rise = |way: Xy| self.at(at + way) - self.at(at - way);
        xy(rise(xy(step, 0.0)), rise(xy(0.0, step))) * (0.5 / step)
    }

    /// The least and the greatest of its values in a box, if it reaches the box.
    pub fn range(&self, extent: UprightBox) -> Option<(f32, f32)> {
        let part = self.window.part(extent.grown(1.0 / self.window.density))?;
        let values = (0..part.rows).flat_map(|row| &self.values[self.window.start_of(&part, row)..][..part.columns]);
        Some(values.fold((f32::MAX, f32::MIN), |(low, high), &value| (least(low, value), most(high, value))))
    }
}
