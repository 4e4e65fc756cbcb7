//! Natural ground, blended through noise, and the leaves and snow that fall on it.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::canvas::Pixels;
use super::ground::{CHASM_DEPTH, NEVER, PixelRuns, TileRow};
use super::land::MeasuredSurface;
use super::lanes::{Quads, Reals, Widen, any_above, least, mix, most, saturate, smooth, zigzag};
use super::maths::Quad;
use super::palette::{SNOW, Soil, VOID};
use super::stage::{Matter, SurfaceEdge};
use super::weaves::Weave;

impl<S: Simd> TileRow<'_, S> {
    #[simd]
    pub fn soil(
        &mut self,
        simd: S,
        layer: &MeasuredSurface,
        soil: &Soil,
        inside: &[Reals<S>],
        span: PixelRuns,
        pixels: &mut [Pixels<S>],
    ) {
        let ((worn_weave, worn_colour, wear), matter) = (soil.worn, layer.matter);
        self.load(0, soil.weave, &span);
        self.load(1, worn_weave, &span);
        let (fray, fade, bite) = match layer.edge {
            SurfaceEdge::Blended => (soil.fray, soil.fade, 0.12 + soil.fade * 1.1),
            SurfaceEdge::Cliff => (0.1, 0.03, 0.05),
            SurfaceEdge::Cut => (0.0, 0.5 / self.window.density, 0.0),
        };
        let is_track =
            matches!(matter, Matter::Earth | Matter::Mud | Matter::Gravel) && !layer.outline.sides.is_empty();
        let (swept, softness) = (if is_track { 0.5 } else { 0.0 }, if soil.weave == Weave::Turf { 0.16 } else { 0.22 });
        for i in span {
            let (pixel, spot, Quads(broad, near, worn, damp)) = (&mut pixels[i], &mut self.spots[i], self.mood[i]);
            let (own, under, grain, inside) = (self.weaves[0][i], self.weaves[1][i], pixel.grain, inside[i]);
            let wander = (grain.blotch * 0.6 + grain.mottle * 0.25 + near * 0.7) * fray;
            let mut cover = smooth(-fade, fade, inside + wander + (own.3 - spot.relief) * bite);
            if !any_above(cover, 0.0) {
                continue;
            }
            let tone = 0.5 + broad * 0.9 + near * 0.4 + grain.blotch * 0.25 - damp * 0.3;
            let tone = saturate(if is_track { tone + least(inside, 0.8) * 0.5 - 0.25 } else { tone });
            let bare = wear + worn * 0.75 + grain.blotch * 0.2 + damp * 0.22 + (under.3 - own.3) * 0.22;
            let bare = smooth(0.5 - softness, 0.5 + softness, bare);
            let (whole, worn) =
                (own * mix(soil.colours[0], soil.colours[1], tone), under * worn_colour * (0.88 + tone * 0.24));
            let mut colour = mix(whole, worn, bare).and(0.0);
            match matter {
                Matter::Rubble => cover *= saturate(0.35 + own.3 * 0.6),
                // Wheels and feet leave streaks that follow the verge.
                Matter::Earth if is_track => {
                    let rut = smooth(0.35, 1.0, zigzag(inside * 2.3 + grain.blotch * 0.22)) - 0.3;
                    colour = colour
                        * (1.0 - rut * smooth(1.4, 0.7, inside) * smooth(-0.3, 0.3, near + grain.mottle * 0.4) * 0.17);
                }
                // A dune or a drift rises in shade to a sharp crest.
                Matter::Sand | Matter::Snow if layer.height.is_some() && layer.edge == SurfaceEdge::Blended => {
                    let past = inside + near * 0.7 + grain.blotch * 0.08 - 0.55;
                    let light =
                        mix(smooth(-0.9, 0.0, past) * -0.17, smooth(0.9, 0.0, past) * 0.05, smooth(-0.04, 0.03, past));
                    colour = colour + colour * Quad(1.0, 1.0, 0.85, 0.0) * light;
                }
                Matter::Crops => {
                    let furrow = zigzag(
                        (spot.at - layer.frame.centre).dot(layer.frame.along.across()) * 2.0 + grain.mottle * 0.1,
                    );
                    colour = colour * (1.1 - smooth(0.4, 1.0, furrow) * 0.42);
                }
                _ => {}
            }
            pixel.lay(colour, cover);
            spot.relief = mix(spot.relief, mix(own.3, under.3, bare), cover);
            spot.swept = mix(spot.swept, swept, cover);
            if matter != Matter::Rubble {
                spot.shore = mix(spot.shore, least(spot.shore, -inside - wander * 0.4), smooth(0.0, 0.3, cover));
                (spot.sunk, spot.decked) = (spot.sunk * (1.0 - cover), spot.decked * (1.0 - cover));
            }
        }
    }

    /// Rock, chasm and void, whose broken edges are stamped on afterwards.
    #[simd]
    pub fn mass(
        &mut self,
        simd: S,
        layer: &MeasuredSurface,
        inside: &[Reals<S>],
        span: PixelRuns,
        pixels: &mut [Pixels<S>],
    ) {
        // It glows, so that no lamp changes it.
        const DEEP: Quad = VOID.and(1.0);

        let (px, rock, is_chasm) = (self.window.density, self.land.palette.rock, layer.matter == Matter::Chasm);
        self.load(0, if is_chasm { Weave::Pebbles } else { Weave::Bedrock }, &span);
        for i in span {
            let (pixel, spot, cover) = (&mut pixels[i], &mut self.spots[i], saturate(inside[i] * px + 0.5));
            let (stone, far) = (self.weaves[0][i] * rock, inside[i] + pixel.grain.blotch * 0.2);
            let (colour, swept) = match layer.matter {
                Matter::Rock if !self.land.is_underground => (stone * 0.72, 0.2),
                Matter::Rock => (mix(stone * 0.42, DEEP, smooth(0.0, 1.05, far)), NEVER),
                Matter::Chasm => {
                    // Far below lie stones, under drifting haze.
                    let (Quads(broad, near, ..), abyss) = (self.mood[i], self.land.palette.abyss);
                    let haze =
                        smooth(-0.1, 0.8, near + broad * 0.6 + pixel.grain.blotch * 0.25) * smooth(1.1, 1.9, far);
                    (mix(self.weaves[0][i] * abyss, abyss * 2.7, haze * 0.85).and(1.0), NEVER)
                }
                _ => (DEEP.wide(simd), NEVER),
            };
            pixel.lay(colour, cover);
            spot.swept = mix(spot.swept, swept, cover);
            spot.decked = most(spot.decked, cover);
            spot.sunk = mix(spot.sunk, if is_chasm { CHASM_DEPTH } else { 0.0 }, cover);
        }
    }

    #[simd]
    pub fn strew_leaves(&mut self, simd: S, pixels: &mut [Pixels<S>]) {
        let Some((colour, amount)) = self.land.palette.litter() else { return };
        let Some(span) = self.span(|i| any_above(self.weather[i].3, 0.02)) else { return };
        self.load(0, Weave::Litter, &span);
        for i in span {
            let (leaf, Quads(_, _, sky, fallen)) = (self.weaves[0][i], self.weather[i]);
            let heap = fallen * sky * (amount + self.mood[i].1 * 0.5 + pixels[i].grain.blotch * 0.35);
            pixels[i].lay(leaf * colour, smooth(1.0, 1.15, heap + leaf.3 - self.spots[i].swept * 0.3));
        }
    }

    #[simd]
    pub fn snow(&mut self, simd: S, pixels: &mut [Pixels<S>]) {
        self.load(0, Weave::Powder, &(0..pixels.len()));
        for (i, (pixel, spot)) in pixels.iter_mut().zip(&self.spots).enumerate() {
            let (Quads(broad, near, _, lee), Quads(_, _, sky, trees), grain) =
                (self.mood[i], self.weather[i], pixel.grain);
            let drift = 0.82 + near * 0.5 + grain.blotch * 0.22 + grain.speck * 0.08 + lee * 0.25 - trees * 0.22;
            let cover = smooth(0.0, 0.42, drift - spot.relief * 0.36 - spot.swept * 0.85);
            let dry = most(smooth(0.0, -0.16, spot.shore + grain.mottle * 0.1), spot.decked);
            let colour = self.weaves[0][i] * mix(SNOW * Quad(0.88, 0.92, 0.97, 0.0), SNOW, saturate(0.6 + broad));
            pixel.lay(colour - colour * Quad(1.1, 1.0, 0.8, 0.0) * spot.pitched, cover * sky * dry);
        }
    }
}
