//! Hipped and gabled roofs of tile, slate, shingle and thatch.

use fearless_simd::prelude::*;

use super::canvas::SharedNoise;
use super::land::MeasuredSurface;
use super::lanes::{Quads, Reals, Xys, below, fraction, least, mix, saturate, smooth, xys};
use super::maths::{Luck, Rgb, SUN, rgb};
use super::outline::TurnedBox;
use super::textures::{Texture, Textures};
use super::weaves::Weave;

pub const PITCH: f32 = 0.45;
const RIDGE: f32 = 0.075;
const COVERINGS: [(Weave, u32); 5] = [
    (Weave::Pantiles, 0x8a6046),
    (Weave::Pantiles, 0x7a5240),
    (Weave::Slates, 0x5e646a),
    (Weave::Shingles, 0x725c46),
    (Weave::Thatch, 0x86744e),
];

pub struct Roof<'a> {
    frame: TurnedBox,
    covering: &'a Texture,
    colour: Rgb,
    is_hipped: bool,
}

impl<'a> Roof<'a> {
    /// Most of a place's roofs are covered alike.
    pub fn of(layer: &MeasuredSurface, place: u32, textures: &'a Textures) -> Self {
        let luck = &mut Luck(layer.seed);
        let (weave, colour) = if luck.chance(0.5) { Luck(place).pick(&COVERINGS) } else { luck.pick(&COVERINGS) };
        let (colour, is_hipped) = (luck.vary(rgb(colour), 0.08), luck.chance(0.45));
        Self { frame: layer.frame, covering: textures.get(weave), colour, is_hipped }
    }

    /// Its colour and relief, how far it stands above its eaves, and how much light its pitch loses.
    #[inline(always)]
    pub fn at<S: Simd>(&self, at: Xys<S>, grain: SharedNoise<S>, px: f32) -> (Quads<S>, Reals<S>, Reals<S>) {
        let TurnedBox { centre, along, half } = self.frame;
        let (local, sun) = ((at - centre).seen_along(along), SUN.seen_along(along));
        let (from_end, from_side) = (half.x - local.x.abs(), half.y - local.y.abs());
        let on_hip = if self.is_hipped { below(from_end, from_side) } else { Reals::splat(at.x.simd, 0.0) };
        let place = mix(xys(local.x + centre.x, from_side), xys(local.y, from_end), on_hip);
        let one = Reals::splat(at.x.simd, 1.0);
        let facing = mix(one.copysign(local.y) * sun.y, one.copysign(local.x) * sun.x, on_hip);
        let face = self.covering.at(place, self.frame.is_turned() || self.covering.is_coarse_for(px));
        let hip = if self.is_hipped { (from_end - from_side).abs() * 0.7 } else { from_end };
        let on_ridge = below(local.y.abs(), hip) * (1.0 - on_hip);
        let (from_crest, run) = (least(hip, mix(hip, local.y.abs(), on_ridge)), mix(local.y * 1.4, local.x, on_ridge));
        let slope = 0.9 + facing * 0.27 + place.y * (0.14 / half.y) + grain.blotch * 0.12 + grain.speck * 0.08;
        let colour =
            (face * self.colour * (slope * (1.0 - smooth(RIDGE + 0.06, RIDGE, from_crest) * 0.45))).and(face.3);
        let crest = 1.2 - smooth(0.02, RIDGE, from_crest) * 0.35 - smooth(0.16, 0.0, fraction(run * 3.4)) * 0.35;
        (
            mix(colour, (self.colour * crest).and(1.0), saturate((RIDGE - from_crest) * px + 0.5)),
            place.y * PITCH,
            0.1 - facing * 0.2 + smooth(RIDGE * 1.6, 0.0, from_crest) * 0.08,
        )
    }
}
