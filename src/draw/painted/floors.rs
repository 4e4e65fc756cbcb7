//! What was laid by hand: flags, cobbles, tiles, boards, carpets and roofs.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::canvas::{Pixels, SharedNoise};
use super::ground::{PixelRuns, TileRow};
use super::land::MeasuredSurface;
use super::lanes::{Quads, Reals, Widen, Xys, any_above, below, fraction, mix, most, saturate, smooth, zigzag};
use super::maths::{Luck, Quad, Rgb, grey, rgb};
use super::palette::MOSS;
use super::roofs::Roof;
use super::solids::inked;
use super::stage::{Matter, SurfaceEdge};
use super::weaves::Weave;

/// Boards run across a deck that is no wider than this, as on a bridge.
const NARROW: f32 = 3.1;
const KERB: f32 = 0.14;
/// Darker than furniture, which stands out against it.
const BOARDS: Rgb = rgb(0x72604a);
const GRIME: Rgb = rgb(0x463c2e);
const CARPETS: [Rgb; 3] = [rgb(0x7a2a2a), rgb(0x7a2430), rgb(0x2f4470)];
const BRAID: Rgb = rgb(0xc49c4a);
/// The darker squares of a chequer, beside the lighter.
const CHEQUERS: [Rgb; 3] = [Quad(0.76, 0.76, 0.77, 1.0), Quad(0.86, 0.75, 0.68, 1.0), Quad(0.75, 0.79, 0.75, 1.0)];

#[inline(always)]
fn stripe<S: Simd>(inside: Reals<S>, middle: f32, half: f32) -> Reals<S> {
    smooth(half + 0.008, half - 0.008, (inside - middle).abs())
}

#[inline(always)]
fn carpet<S: Simd>(local: Xys<S>, inside: Reals<S>, colour: Rgb, grain: SharedNoise<S>) -> Quads<S> {
    let lozenge = (zigzag(local.x * 1.5) + zigzag(local.y * 1.5 + 0.5)) * 0.5;
    let figure = smooth(0.06, 0.03, (lozenge - 0.36).abs()) * 0.2 + smooth(0.12, 0.08, lozenge) * 0.45;
    let field = mix(colour * 0.68, mix(colour, BRAID, figure), smooth(0.22, 0.235, inside));
    let pile = 1.0 + grain.speck * 0.16 + grain.blotch * 0.14;
    (mix(field, BRAID, (stripe(inside, 0.075, 0.022) + stripe(inside, 0.21, 0.01)) * 0.85) * pile).and(0.9)
}

impl<S: Simd> TileRow<'_, S> {
    #[simd]
    pub fn floor(
        &mut self,
        simd: S,
        layer: &MeasuredSurface,
        inside: &[Reals<S>],
        span: PixelRuns,
        pixels: &mut [Pixels<S>],
    ) {
        let (px, palette, matter, frame) = (self.window.density, &self.land.palette, layer.matter, layer.frame);
        // One place has one quarry and one weaver.
        let (place, stone) =
            (&mut Luck(self.land.seed), if matter == Matter::Masonry { palette.masonry } else { palette.paving });
        let (chequer, cloth) = (place.pick(&CHEQUERS), place.pick(&CARPETS));
        let is_narrow = frame.half.y * 2.0 <= NARROW;
        let (weave, colour) = match matter {
            Matter::Flags => (Weave::Flags, stone * 0.86),
            Matter::Tiles => (Weave::Tiles, stone * 0.98),
            Matter::Cobbles => (Weave::Cobbles, stone * Quad(0.82, 0.8, 0.78, 0.0)),
            Matter::Masonry => (Weave::Ashlar, stone * 0.66),
            Matter::Planks => {
                (if is_narrow { Weave::Decking } else { Weave::Boards }, Luck(layer.seed).vary(BOARDS, 0.05))
            }
            _ => (Weave::Grain, cloth),
        };
        let (colour, texture) = (layer.tint.unwrap_or(colour).and(1.0), self.textures.get(weave));
        let lie = if matter == Matter::Planks && is_narrow { frame.along.across() } else { frame.along };
        let roof = (matter == Matter::Roof).then(|| Roof::of(layer, self.land.seed, self.textures));
        if matches!(matter, Matter::Flags | Matter::Tiles | Matter::Cobbles) {
            self.load(0, weave, &span);
        }
        let has_kerb = layer.height.is_some() && !matches!(matter, Matter::Roof | Matter::Carpet);
        let mossiness = f32::from(!palette.is_barren && matter != Matter::Planks);
        for i in span {
            let (pixel, spot, inside) = (&mut pixels[i], &mut self.spots[i], inside[i]);
            let (Quads(broad, near, wear, damp), sky, grain, at) =
                (self.mood[i], self.weather[i].2, pixel.grain, spot.at);
            let mut laid = match (matter, &roof) {
                (_, Some(roof)) => {
                    let ((colour, rise, pitched), cover) = (roof.at(at, grain, px), saturate(inside * px + 0.5));
                    pixel.height += rise * cover;
                    spot.pitched = mix(spot.pitched, pitched + smooth(0.1, 0.0, inside) * 0.35, cover);
                    colour
                }
                (Matter::Planks | Matter::Masonry, _) => {
                    texture.at(at.seen_along(lie), frame.is_turned() || texture.is_coarse_for(px)) * colour
                }
                (Matter::Carpet, _) => carpet((at - frame.centre).seen_along(lie), inside, colour, grain),
                (Matter::Tiles, _) => {
                    let is_odd = below(0.25, fraction(((at.x * 2.0).floor() + (at.y * 2.0).floor()) * 0.5));
                    self.weaves[0][i] * mix(colour, colour * chequer, is_odd)
                }
                _ => self.weaves[0][i] * colour,
            };
            let is_at_edge = any_above(-inside, -0.3);
            if has_kerb && is_at_edge {
                let kerb =
                    if matter == Matter::Planks { (colour * 1.12).wide(simd) } else { mix(stone * 1.2, laid, 0.3) };
                let kerb = (kerb * (1.0 + grain.mottle * 0.1 + grain.speck * 0.1)).and(0.8);
                laid = mix(
                    laid * (1.0 - smooth(KERB + 0.035, KERB, inside) * 0.5),
                    kerb,
                    saturate((KERB - inside) * px + 0.5),
                );
            }
            // Dirt fills the joints and creeps out from the walls, and out of doors it turns to moss.
            let dirt = smooth(0.0, 0.9, wear * 0.8 + damp * 0.5 + grain.blotch * 0.25 + 0.38 - laid.3 * 0.55);
            let filth =
                mix(GRIME, MOSS * 0.8, sky * saturate(0.4 + near * 2.0) * mossiness) * (1.0 + grain.speck * 0.3);
            let mut colour = mix(laid.and(0.0) * (1.0 + broad * 0.16 + near * 0.1), filth, dirt * (0.48 + sky * 0.22));
            // Feet rub it pale, away from the walls.
            let rubbed = smooth(0.0, 0.5, grain.blotch * 0.25 + grain.speck * 0.2 - wear - damp) * laid.3;
            colour = colour + (colour * 0.14 + grey(0.035)) * (rubbed * f32::from(roof.is_none()));
            let mut cover = Reals::splat(simd, 1.0);
            if layer.edge != SurfaceEdge::Cut {
                cover = smooth(-0.04, 0.04, inside + grain.blotch * 0.4 + (laid.3 - 0.55) * 0.9);
            } else if is_at_edge {
                pixel.darken(if has_kerb {
                    smooth(-0.2, 0.02, inside) * 0.42
                } else {
                    smooth(-0.07, 0.0, inside) * 0.22
                });
                (colour, cover) = (colour * (1.0 - inked(inside, px) * 0.7), saturate(inside * px + 0.5));
            }
            pixel.lay(colour, cover);
            spot.relief = mix(spot.relief, laid.3, cover);
            spot.swept = mix(spot.swept, if roof.is_some() { 0.33 } else { 0.45 }, cover);
            (spot.decked, spot.sunk) = (most(spot.decked, cover), spot.sunk * (1.0 - cover));
        }
    }
}
