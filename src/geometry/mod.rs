//! Grids, room shapes and polygons. Lengths are in cells, with y pointing south.

pub mod border;
mod grid;
pub mod hex;
pub mod plots;
pub mod polygon;
pub mod search;
mod shape;

pub use grid::{Bounds, Cell, Dir, Grid};
pub use hex::{Hex, HexSide};
pub use kurbo::{Point, Rect, Vec2};
pub use shape::Shape;

/// A unit vector, `turns` of a full circle clockwise from east. Uses `libm`, so it is the same everywhere.
pub fn heading(turns: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(turns * std::f64::consts::TAU);
    Vec2::new(cos, sin)
}

/// Evenly spaced headings, the first to the east.
pub fn circle<const COUNT: usize>() -> [Vec2; COUNT] {
    std::array::from_fn(|i| heading(i as f64 / COUNT as f64))
}

/// Smooth noise from -1 to 1, with about one hill to a unit of length.
pub struct Noise(fastnoise_lite::FastNoiseLite);

impl Noise {
    pub fn new(seed: u32) -> Self {
        let mut noise = fastnoise_lite::FastNoiseLite::with_seed(seed as i32);
        noise.set_frequency(Some(1.0));
        Self(noise)
    }

    pub fn at(&self, point: Point, wavelength: f64) -> f64 {
        self.0.get_noise_2d((point.x / wavelength) as f32, (point.y / wavelength) as f32).into()
    }
}
