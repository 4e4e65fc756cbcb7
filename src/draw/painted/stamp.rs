//! The marks that all standing and strewn things are made of: a stone, a board, a leaf, a spray of leaves.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::canvas::{Canvas, Pixels, SharedNoise};
use super::faces::FOOT;
use super::field::UprightBox;
use super::lanes::{Quads, Reals, Xys, below, mix, most, saturate, smooth};
use super::maths::{Quad, Rgb, SUN, Xy, least, xy};
use super::textures::Textures;

#[derive(Clone, Copy, PartialEq)]
pub enum StampShape {
    /// A soft patch of colour, as strong as its cap's fourth part.
    Stain,
    Blade,
    Leaf,
    Pebble,
    /// A round rod whose far end is this much of its width.
    Limb(f32),
    /// Needles or leaflets on a rib, cut this much of the way in.
    Frond(f32),
    /// Leaves, from its colour in the shade to its cap's in the sun.
    Clump,
    Rock,
    Block,
    Board,
    /// The end of a log.
    Post,
    /// A stretch of a brink, with a face as wide as its half width, which darkens to its cap's colour.
    Face {
        drop: f32,
        ruggedness: f32,
    },
    /// The same under falling water, which whitens to its cap's colour.
    Fall,
}

#[derive(Clone, Copy)]
pub struct Stamp {
    pub form: StampShape,
    pub at: Xy,
    /// A unit vector.
    pub along: Xy,
    /// Of its length and its width.
    pub half: Xy,
    pub colour: Rgb,
    /// Moss or snow, and in the fourth part how much of the top it covers.
    pub cap: Rgb,
    /// It is hidden by what is higher. With none it lies flat on whatever has been painted, and casts no long shadow.
    pub top: Option<f32>,
    pub seed: u32,
}

/// How far a thing darkens what is round it, in squares.
pub const HALO: f32 = 0.07;

impl Stamp {
    pub fn new(form: StampShape, at: Xy, along: Xy, half: Xy, colour: Rgb) -> Self {
        let seed = at.x.to_bits().wrapping_mul(0x85eb_ca6b) ^ at.y.to_bits().wrapping_mul(0xc2b2_ae35).rotate_left(15);
        Self { form, at, along, half, colour, cap: Rgb::default(), top: None, seed: seed ^ seed >> 16 }
    }

    pub fn between(form: StampShape, [from, to]: [Xy; 2], width: f32, colour: Rgb) -> Self {
        Self::new(form, (from + to) * 0.5, (to - from).veered(0.0), xy((to - from).length(), width) * 0.5, colour)
    }

    pub fn standing(self, top: f32) -> Self {
        Self { top: Some(top), ..self }
    }

    pub fn capped(self, cap: Rgb) -> Self {
        Self { cap, ..self }
    }

    pub fn extent(&self) -> UprightBox {
        let (x, y, Xy { x: long, y: wide }) = (self.along.x.abs(), self.along.y.abs(), self.half);
        let square = xy(x * long + y * wide, y * long + x * wide);
        let oval = xy(xy(x * long, y * wide).length(), xy(y * long, x * wide).length());
        let (half, margin) = match self.form {
            StampShape::Blade => (oval, 0.005),
            StampShape::Stain => (oval, 0.0),
            StampShape::Leaf | StampShape::Pebble | StampShape::Frond(_) => (oval, 0.035),
            StampShape::Limb(_) => (xy(x * long + wide, y * long + wide), 0.035),
            StampShape::Clump => (oval, 0.1),
            StampShape::Face { .. } | StampShape::Fall => (xy(x * long, y * long), (wide * FOOT).max(0.35)),
            StampShape::Rock => (oval * 1.15, least(wide * 0.6, HALO) + 0.01),
            StampShape::Block | StampShape::Board | StampShape::Post => (square, HALO),
        };
        UprightBox::round(self.at, half).grown(margin)
    }

    pub fn paint<S: Simd>(&self, canvas: &mut Canvas<S>, textures: &Textures) {
        match self.form {
            StampShape::Stain => self.stain(canvas),
            StampShape::Blade => self.leaf(canvas, 0.0),
            StampShape::Leaf => self.leaf(canvas, 0.34),
            StampShape::Pebble => self.pebble(canvas),
            StampShape::Limb(taper) => self.limb(canvas, taper),
            StampShape::Frond(cut) => self.frond(canvas, cut),
            StampShape::Clump => self.clump(canvas, textures),
            StampShape::Rock => self.rock(canvas),
            StampShape::Block | StampShape::Board => self.block(canvas, textures),
            StampShape::Post => self.post(canvas),
            StampShape::Face { drop, ruggedness } => self.face(canvas, textures, drop, ruggedness),
            StampShape::Fall => self.fall(canvas, textures),
        }
    }

    #[inline(always)]
    pub(super) fn local<S: Simd>(&self, at: Xys<S>) -> Xys<S> {
        (at - self.at).seen_along(self.along)
    }

    /// 0 where something stands more than `slack` above it, and otherwise 1.
    #[inline(always)]
    pub(super) fn shows<S: Simd>(&self, pixel: &Pixels<S>, slack: f32) -> Reals<S> {
        below(pixel.height, self.top.map_or(f32::MAX, |top| top + slack))
    }

    /// With its moss or snow, which keeps off the faces that are not `level`.
    #[inline(always)]
    pub(super) fn weathered<S: Simd>(&self, colour: Quads<S>, grain: SharedNoise<S>, level: Reals<S>) -> Quads<S> {
        if self.cap.3 <= 0.0 {
            return colour;
        }
        let luck = grain.blotch * 0.55 + grain.mottle * 0.4 + grain.speck * 0.25;
        let cover = smooth(0.3, 0.76, luck + level * 0.6 + (self.cap.3 - 0.6));
        mix(colour, self.cap.and(0.0) * (1.0 + grain.speck * (1.0 - self.cap.2) * 0.35), cover)
    }

    #[simd]
    fn stain<S: Simd>(&self, canvas: &mut Canvas<S>) {
        let shrink = xy(1.0 / self.half.x, 1.0 / self.half.y);
        canvas.each(
            self.extent(),
            #[inline(always)]
            |at, pixel| {
                let (local, grain) = (self.local(at) * shrink, pixel.grain);
                let ragged =
                    most(1.0 - local.dot(local), 0.0) * (1.0 + grain.blotch + grain.mottle * 0.9 + grain.speck * 0.4);
                pixel.lay(self.colour, smooth(0.1, 0.9, ragged) * self.cap.3);
            },
        );
    }

    #[simd]
    fn pebble<S: Simd>(&self, canvas: &mut Canvas<S>) {
        let (px, sun) = (canvas.window.density, SUN.seen_along(self.along));
        let (shrink, body) = (xy(1.0 / self.half.x, 1.0 / self.half.y), least(self.half.y * px * 1.5, 1.0));
        canvas.each(
            self.extent(),
            #[inline(always)]
            |at, pixel| {
                let local = self.local(at) * shrink;
                let (out, lee) = (local.length(), (local + sun * 0.4).length());
                pixel.darken(saturate((1.0 - lee) * (self.half.y * 50.0) + 0.55) * (0.4 * body));
                let light = 1.04 + local.dot(sun) * 0.2 - out * out * 0.16;
                pixel.lay(
                    (self.colour * light).and(self.colour.3),
                    saturate((1.0 - out) * (self.half.y * px) + 0.5) * body,
                );
            },
        );
    }
}

/// The colour of a thing's dark edge.
#[inline(always)]
pub fn ink<S: Simd>(colour: Quads<S>) -> Quads<S> {
    colour * Quad(0.24, 0.22, 0.22, 0.0) + Quad(0.02, 0.015, 0.015, 0.0)
}
