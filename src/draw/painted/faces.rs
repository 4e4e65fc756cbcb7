//! Stamps of the ground's sheer faces: ledges that fall away from a brink, and the water that pours over one.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::canvas::Canvas;
use super::lanes::{Quads, Xys, any_above, below, fraction, least, mix, most, saturate, smooth, xys};
use super::maths::{Luck, SUN, xy};
use super::stamp::Stamp;
use super::textures::Textures;
use super::weaves::Weave;

/// A face's ragged foot reaches this many of its widths from the brink, at most.
pub const FOOT: f32 = 1.3;
/// What lies this far below the top is not the top.
const STEP: f32 = 0.1;
/// The width of a ledge, in squares.
const LEDGE: f32 = 0.24;

impl Stamp {
    /// From the nearest point of its middle line.
    #[inline(always)]
    fn beside<S: Simd>(&self, at: Xys<S>) -> Xys<S> {
        let local = self.local(at);
        xys(local.x - most(least(local.x, self.half.x), -self.half.x), local.y)
    }

    /// Each pixel keeps the stretch that stands highest there, which is the nearest, so that no seam shows.
    #[simd]
    pub(super) fn face<S: Simd>(&self, canvas: &mut Canvas<S>, textures: &Textures, drop: f32, ruggedness: f32) {
        let (px, width, sun) = (canvas.window.density, self.half.y, SUN.seen_along(self.along));
        let (brink, veins) = (self.top.unwrap_or_default() - STEP, textures.get(Weave::Veins));
        let (ragged, lip) = (width.min(0.6), 0.02 + ruggedness * 0.12);
        canvas.each(
            self.extent(),
            #[inline(always)]
            |at, pixel| {
                let (gap, grain) = (self.beside(at), pixel.grain);
                let (far, is_low) = (gap.length(), below(pixel.height, brink));
                let height = brink - 0.01 - far * (drop * 0.5 / width);
                let on_face = below(pixel.height, height) * below(far, width * FOOT);
                let on_top = (1.0 - is_low) * below(far, lip * 2.5) * below(pixel.height, brink + STEP * 3.0);
                if !any_above(on_face + on_top, 0.0) {
                    return;
                }
                let Quads(cleft, crack, block, chip) = veins.at(at, false);
                let broken = ((block - 0.5) * 0.42 + (chip - 0.5) * 0.26) * ruggedness;
                let jog = (broken + grain.blotch * 0.2 + grain.mottle * 0.09) * ragged;
                let out = (far + jog) * is_low - lip * 0.3;
                let (down, ledge) = (saturate(out * (1.0 / width)), fraction(most(out, 0.0) * (1.0 / LEDGE)));
                // Each ledge starts in the shade of the one above, and catches the light at its edge.
                let tread = smooth(0.0, 0.75, ledge) * smooth(1.0, 0.9, ledge) - 0.7;
                let cracks = most(smooth(0.1, 0.02, cleft), smooth(0.13, 0.03, crack) * 0.55) * ruggedness;
                let sheer = 0.86 + gap.dot(sun) / (far + 1e-4) * 0.1 + tread * (0.22 + ruggedness * 0.4);
                let level = saturate(0.5 - out * px);
                let tone = mix(sheer, 1.14, level)
                    + broken * 0.4
                    + grain.rough * 0.16
                    + grain.speck * (0.3 - ruggedness * 0.18);
                let colour = mix(self.colour * (tone * (1.0 - cracks * 0.5)), self.cap, down * (0.55 + down * 0.35));
                let bare =
                    smooth(0.03, -0.03, far + (grain.blotch + grain.mottle * 0.8 + grain.speck * 0.4 - 1.0) * lip);
                pixel.lay(colour, bare * on_top * (0.3 + ruggedness * 0.6));
                let cover = saturate((width - out) * px * 0.4) * smooth(width * FOOT, width * (FOOT - 0.1), far);
                pixel.build(colour, Some(height), cover * on_face);
            },
        );
    }

    /// It falls to the right of its line, looking along it.
    #[simd]
    pub(super) fn fall<S: Simd>(&self, canvas: &mut Canvas<S>, textures: &Textures) {
        let (fibre, shift, width) = (textures.get(Weave::Fibre), Luck(self.seed).within(4.0), self.half.y);
        canvas.each(
            self.extent(),
            #[inline(always)]
            |at, pixel| {
                let (local, gap) = (self.local(at), self.beside(at));
                let streak = fibre.at(xys(local.y, local.x) * xy(0.8, 0.6) + shift, false).0 - 1.0;
                let down = local.y * (1.0 / width) + streak * 0.25;
                let sheet = smooth(-0.3, 0.05, down) * smooth(1.05, 0.8, down) * smooth(0.16, 0.0, gap.x.abs());
                let white = saturate(0.3 + down * 0.5 + streak * 0.8);
                pixel.build(
                    mix(self.colour, self.cap, white),
                    self.top.map(|top| mix(top, pixel.height, smooth(0.1, 0.7, down))),
                    sheet * 0.92,
                );
            },
        );
    }
}
