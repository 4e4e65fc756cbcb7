//! A tile of the picture before the shadows and lamps fall on it.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::field::{Field, UprightBox, Window};
use super::lanes::{LANES, Quads, Real, Reals, Widen, Xys, mix, saturate, xys};
use super::maths::{Blend, Quad, Rgb, split};

pub struct Canvas<S: Simd> {
    pub simd: S,
    pub window: Window,
    /// Row by row. The last run of each may overhang.
    pub runs: Vec<Pixels<S>>,
}

#[derive(Clone, Copy)]
pub struct Pixels<S: Simd> {
    pub colour: Quads<S>,
    pub grain: SharedNoise<S>,
    pub height: Reals<S>,
}

/// Noise of several sizes, which every material may use.
#[derive(Clone, Copy)]
pub struct SharedNoise<S: Simd> {
    /// About a square across.
    pub blotch: Reals<S>,
    /// About a foot.
    pub mottle: Reals<S>,
    /// A few inches.
    pub speck: Reals<S>,
    /// The brightness of a rough face under the sun.
    pub rough: Reals<S>,
}

impl<S: Simd> Pixels<S> {
    fn flat(colour: Quads<S>) -> Self {
        let zero = Reals::splat(colour.0.simd, 0.0);
        Self { colour, grain: SharedNoise { blotch: zero, mottle: zero, speck: zero, rough: zero }, height: zero }
    }

    #[inline(always)]
    pub fn lay(&mut self, colour: impl Widen<S, Wide = Quads<S>>, cover: Reals<S>) {
        self.colour = mix(self.colour, colour, cover);
    }

    /// With no height, it lies flat.
    #[inline(always)]
    pub fn build(&mut self, colour: Quads<S>, height: Option<impl Real<S>>, cover: Reals<S>) {
        self.lay(colour, cover);
        if let Some(height) = height {
            self.height = mix(self.height, height, cover);
        }
    }

    /// Shade takes more red than blue.
    #[inline(always)]
    pub fn darken(&mut self, by: Reals<S>) {
        let (Quads(red, green, blue, glow), kept) = (self.colour, 1.0 - by);
        self.colour = Quads(red * kept, green * kept, blue * (1.0 - by * 0.9), glow);
    }
}

impl Window {
    pub fn runs(&self) -> usize {
        self.columns.div_ceil(LANES)
    }

    /// The middles of a run's pixels.
    #[inline(always)]
    pub fn middles<S: Simd>(&self, simd: S, run: usize, row: usize) -> Xys<S> {
        let steps = Reals::simd_from(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]);
        xys(steps + (self.left + (run * LANES) as i32) as f32, (self.top + row as i32) as f32 + 0.5)
            * (1.0 / self.density)
    }
}

impl<S: Simd> ExtractToken for Canvas<S> {
    type S = S;

    #[inline(always)]
    fn token(&self) -> S {
        self.simd
    }
}

impl<S: Simd> Canvas<S> {
    pub fn filled(simd: S, window: Window, colour: Rgb) -> Self {
        Self { simd, window, runs: vec![Pixels::flat(colour.wide(simd)); window.runs() * window.rows] }
    }

    /// The whole runs that a box touches.
    pub fn part(&self, extent: UprightBox) -> Option<Window> {
        let part = self.window.part(extent)?;
        let before = (part.left - self.window.left) as usize % LANES;
        Some(Window {
            left: part.left - before as i32,
            columns: (part.columns + before).next_multiple_of(LANES),
            ..part
        })
    }

    #[inline(always)]
    pub fn row_of(&mut self, part: &Window, row: usize) -> &mut [Pixels<S>] {
        let (row, run) = ((part.top - self.window.top) as usize + row, (part.left - self.window.left) as usize / LANES);
        &mut self.runs[row * self.window.runs() + run..][..part.runs()]
    }

    #[inline(always)]
    pub fn each(&mut self, extent: UprightBox, mut visit: impl FnMut(Xys<S>, &mut Pixels<S>)) {
        let Some(part) = self.part(extent) else { return };
        let simd = self.simd;
        for row in 0..part.rows {
            for (run, pixels) in self.row_of(&part, row).iter_mut().enumerate() {
                visit(part.middles(simd, run, row), pixels);
            }
        }
    }

    /// The run that holds a pixel, and its place there.
    pub fn find(&self, column: usize, row: usize) -> (&Pixels<S>, usize) {
        (&self.runs[row * self.window.runs() + column / LANES], column % LANES)
    }

    pub fn colours(&self) -> Field<Rgb> {
        Field::from_fn(self.window, |i, _| {
            let (Pixels { colour, .. }, lane) = self.find(i % self.window.columns, i / self.window.columns);
            Quad(
                colour.0.as_array()[lane],
                colour.1.as_array()[lane],
                colour.2.as_array()[lane],
                colour.3.as_array()[lane],
            )
        })
    }
}

/// A coarse field, drawn out to the width of a tile once, so that each row costs only one blend.
pub struct StretchedField<S: Simd, T: Widen<S>> {
    simd: S,
    lines: Vec<T::Wide>,
    runs: usize,
    /// For each row of the tile, the line above it and how far below that it is.
    rows: Vec<(usize, f32)>,
}

impl<S: Simd, T: Blend + Default + Widen<S>> StretchedField<S, T> {
    #[simd]
    pub fn new(simd: S, field: &Field<T>, tile: &Window) -> Self {
        let (Window { left, top, columns, rows, density }, runs) = (field.window, tile.runs());
        let place = |row: usize| split(tile.middle(0, row).y * density - 0.5);
        let (first, last) = (place(0).0, place(tile.rows - 1).0 + 1);
        let mut lines = vec![T::default().wide(simd); runs * (last - first + 1) as usize];
        for run in 0..runs {
            let places = tile.middles(simd, run, 0).x * density - 0.5;
            let [west, east] = [0, LANES - 1].map(|lane| split(places.as_array()[lane]).0);
            for (line, row) in (first..=last).enumerate() {
                let values = &field.values[(row - top).clamp(0, rows as i32 - 1) as usize * columns..][..columns];
                let value = |column: i32| values[(column - left).max(0).min(columns as i32 - 1) as usize];
                // A run crosses few cells, so adding each one's rise is quicker than a look-up for every pixel.
                let mut sum = value(west).wide(simd);
                for column in west..east + 1 {
                    sum = sum + (value(column + 1) - value(column)).wide(simd) * saturate(places - column as f32);
                }
                lines[line * runs + run] = sum;
            }
        }
        Self {
            simd,
            lines,
            runs,
            rows: (0..tile.rows).map(place).map(|(line, down)| ((line - first) as usize, down)).collect(),
        }
    }

    /// The lines above and below a row, unless they are those of the row before.
    pub fn new_lines(&self, row: usize) -> Option<[&[T::Wide]; 2]> {
        let line = self.rows[row].0;
        (row == 0 || self.rows[row - 1].0 != line)
            .then(|| [line, line + 1].map(|line| &self.lines[line * self.runs..][..self.runs]))
    }

    #[inline(always)]
    pub fn at(&self, run: usize, row: usize) -> T::Wide {
        let (line, down) = self.rows[row];
        let (upper, lower) = (self.lines[line * self.runs + run], self.lines[(line + 1) * self.runs + run]);
        upper + (lower - upper) * Reals::splat(self.simd, down)
    }
}
