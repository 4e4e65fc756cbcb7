//! The painted style: a stage, lit from one side, as pixels.
//!
//! The land is surveyed at a few samples to a square, and all that stands on it becomes a list of marks. A rough
//! painting gives the heights that shadows are cast from. Each tile is then painted and lit alone, so neither the
//! number of threads nor the order of tiles reaches the picture.

mod canvas;
mod cliffs;
mod faces;
mod field;
mod floors;
mod foliage;
mod ground;
mod lamps;
mod land;
mod lanes;
mod light;
mod liquids;
mod maths;
mod noise;
mod outline;
mod palette;
mod parts;
mod patterns;
mod props;
mod roofs;
mod scatter;
mod site;
mod soils;
mod solids;
pub mod stage;
mod stamp;
#[cfg(test)]
mod tests;
mod textures;
mod trees;
mod walls;
mod weaves;

use std::sync::Arc;

use fearless_simd::prelude::*;
use rayon::prelude::*;
pub use site::of_site;

use super::Look;
use canvas::Canvas;
use field::{Field, Window};
use land::PaintedLand;
use lanes::with_lanes;
use light::Lighting;
use palette::VOID;
use parts::PlacedPart;
use stage::Stage;
use stamp::Stamp;
use textures::Textures;
use walls::Mason;

/// Rows of pixels in a tile.
const BAND: usize = 64;
const TILE_WIDTH: usize = 128;
/// Samples to a square of the heights that cast shadows, at most.
const SHADOW_DENSITY: u32 = 10;

/// The width and height in pixels, and their red, green and blue row by row.
pub fn paint(stage: &Stage, look: Look, cell_px: u32) -> ((u32, u32), Vec<u8>) {
    let cell_px = cell_px.max(1);
    let scenery = Scenery::new(stage, look, cell_px);
    let heights = scenery.heights((cell_px / 3).clamp(4, SHADOW_DENSITY));
    let lighting = Lighting::new(stage, &scenery.land, look, heights);
    let window = Window::over(scenery.land.size, cell_px as f32);
    let (bands, stride) = (scenery.bands(&window, |_| true), window.columns * 3);
    let mut pixels = vec![0; stride * window.rows];
    pixels.par_chunks_mut(stride * BAND).enumerate().for_each(|(i, rows)| {
        let band = Window { top: (i * BAND) as i32, rows: rows.len() / stride, ..window };
        with_lanes!(simd => scenery.light_band(simd, band, &bands[i], &lighting, rows));
    });
    ((window.columns as u32, window.rows as u32), pixels)
}

enum Mark {
    Stamp(Stamp),
    Part(Box<PlacedPart>),
}

/// All that is painted, before any light falls on it.
struct Scenery {
    land: PaintedLand,
    textures: Arc<Textures>,
    /// From the bottom up.
    marks: Vec<(field::UprightBox, Mark)>,
}

impl Scenery {
    fn new(stage: &Stage, look: Look, cell_px: u32) -> Self {
        let land = PaintedLand::survey(stage, look, cell_px);
        let (mut under, mut over) = (Vec::new(), Vec::new());
        scatter::strew(&land, &mut under);
        cliffs::raise(&land, &mut under);
        Mason::new(&land, &mut under).lay_ways(stage);
        Mason::new(&land, &mut over).build(stage);
        trees::plant(&land, &stage.growths, &mut over);
        let parts = stage.props.iter().flat_map(|placed| props::parts(&land, placed));
        let stamped = |stamp: Stamp| (stamp.extent(), Mark::Stamp(stamp));
        let parts = parts.map(|part| (part.extent, Mark::Part(Box::new(part))));
        let marks = under.into_iter().map(stamped).chain(parts).chain(over.into_iter().map(stamped)).collect();
        Self { land, textures: Textures::for_scale(cell_px), marks }
    }

    fn bands(&self, window: &Window, is_wanted: impl Fn(&Mark) -> bool) -> Vec<Vec<u32>> {
        let mut bands = vec![Vec::new(); window.rows.div_ceil(BAND)];
        for (i, (extent, _)) in (0..).zip(&self.marks).filter(|(_, (_, mark))| is_wanted(mark)) {
            if let Some(Window { top, rows, .. }) = window.part(*extent) {
                let top = top as usize;
                bands[top / BAND..=(top + rows - 1) / BAND].iter_mut().for_each(|band| band.push(i));
            }
        }
        bands
    }

    fn light_band<S: Simd>(&self, simd: S, band: Window, marks: &[u32], lighting: &Lighting, bytes: &mut [u8]) {
        let blank = [VOID.0, VOID.1, VOID.2].map(|part| (part * 255.0 + 0.5) as u8);
        self.tiles(simd, band, marks, |tile, canvas| {
            let rows = bytes.chunks_mut(band.columns * 3);
            let rows = rows.map(|row| &mut row[tile.left as usize * 3..][..tile.columns * 3]);
            match canvas {
                Some(canvas) => lighting.expose(canvas, rows),
                None => rows.for_each(|row| row.as_chunks_mut().0.fill(blank)),
            }
        });
    }

    /// Paints each tile of a band in turn. One that is blank has no canvas.
    fn tiles<S: Simd>(&self, simd: S, band: Window, marks: &[u32], mut take: impl FnMut(Window, Option<&Canvas<S>>)) {
        let mut canvas = Canvas::filled(simd, Window { columns: TILE_WIDTH, ..band }, VOID);
        for left in (0..band.columns).step_by(TILE_WIDTH) {
            canvas.window = Window { left: left as i32, columns: TILE_WIDTH.min(band.columns - left), ..band };
            canvas.runs.truncate(canvas.window.runs() * band.rows);
            let tile = canvas.window.extent().grown(0.01);
            let marks = marks.iter().map(|&i| &self.marks[i as usize]);
            let mut marks =
                marks.filter(|(extent, _)| extent.high.x > tile.low.x && extent.low.x < tile.high.x).peekable();
            if marks.peek().is_none() && self.land.is_blank(tile) {
                take(canvas.window, None);
                continue;
            }
            ground::paint(&mut canvas, &self.land, &self.textures);
            marks.for_each(|(_, mark)| match mark {
                Mark::Stamp(stamp) => stamp.paint(&mut canvas, &self.textures),
                Mark::Part(part) => part.paint(&mut canvas, &self.textures),
            });
            take(canvas.window, Some(&canvas));
        }
    }

    fn heights(&self, density: u32) -> Field<f32> {
        let window = Window::over(self.land.size, density as f32);
        let bands = self.bands(&window, |mark| !matches!(mark, Mark::Stamp(Stamp { top: None, .. })));
        let mut heights = Field::filled(window, 0.0);
        heights.values.par_chunks_mut(window.columns * BAND).enumerate().for_each(|(i, rows)| {
            let band = Window { top: (i * BAND) as i32, rows: rows.len() / window.columns, ..window };
            with_lanes!(simd => self.measure_band(simd, band, &bands[i], rows));
        });
        heights
    }

    fn measure_band<S: Simd>(&self, simd: S, band: Window, marks: &[u32], rows: &mut [f32]) {
        self.tiles(simd, band, marks, |tile, canvas| {
            for (row, heights) in rows.chunks_mut(band.columns).enumerate() {
                for (column, height) in heights[tile.left as usize..][..tile.columns].iter_mut().enumerate() {
                    *height = match canvas.map(|canvas| canvas.find(column, row)) {
                        Some((pixels, lane)) => pixels.height.as_array()[lane],
                        None => self.land.floor.nearest(tile.middle(column, row)),
                    };
                }
            }
        });
    }
}
