//! A tile of the picture before the shadows and lamps fall on it.

use super::field::Field;
use super::maths::{Quad, Rgb, mix};

pub type Canvas = Field<Pixel>;

#[derive(Clone, Copy, Default)]
pub struct Pixel {
    pub colour: Rgb,
    pub grain: Grain,
    pub height: f32,
}

/// Noise of several sizes, which every material may use.
#[derive(Clone, Copy, Default)]
pub struct Grain {
    /// About a square across.
    pub blotch: f32,
    /// About a foot.
    pub mottle: f32,
    /// A few inches.
    pub speck: f32,
    /// The brightness of a rough face under the sun.
    pub rough: f32,
}

impl From<Quad> for Grain {
    #[inline(always)]
    fn from(Quad(blotch, mottle, speck, rough): Quad) -> Self {
        Self { blotch, mottle, speck, rough }
    }
}

impl Pixel {
    #[inline(always)]
    pub fn lay(&mut self, colour: Rgb, cover: f32) {
        self.colour = mix(self.colour, colour, cover);
    }

    #[inline(always)]
    pub fn build(&mut self, colour: Rgb, height: f32, cover: f32) {
        self.lay(colour, cover);
        self.height = mix(self.height, height, cover);
    }

    /// Shade takes more red than blue.
    #[inline(always)]
    pub fn darken(&mut self, by: f32) {
        self.colour = self.colour - self.colour * (Quad(1.0, 0.98, 0.9, 0.0) * by);
    }
}
