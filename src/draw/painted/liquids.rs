//! Water with its bed and banks, ice, and lava.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::canvas::{Pixels, SharedNoise};
use super::ground::{NEVER, PixelRuns, TileRow};
use super::land::MeasuredSurface;
use super::lanes::{Quads, Reals, any_above, below, least, mix, most, saturate, smooth, zigzag};
use super::maths::{Quad, Rgb, grey, rgb};
use super::stage::SurfaceEdge;
use super::weaves::Weave;

/// How far water and lava lie below their banks.
const FREEBOARD: f32 = 0.3;
/// How far from water the ground is wet.
const BANK: f32 = 0.55;
const BED: Rgb = rgb(0x8a7c5c);

const SCUM: Rgb = rgb(0x6c7c3a);
const ICE: [Rgb; 2] = [rgb(0x7aa2b8), rgb(0xc4dae4)];
/// From the crust to the hottest.
const LAVA: [Rgb; 4] = [rgb(0x2a1a18), rgb(0xb42408).and(0.9), rgb(0xf87a12).and(1.0), rgb(0xffd860).and(1.0)];

/// The distance into a liquid, whose edge wanders where it is blended.
#[inline(always)]
fn lapped<S: Simd>(layer: &MeasuredSurface, inside: Reals<S>, grain: SharedNoise<S>, near: Reals<S>) -> Reals<S> {
    if layer.edge != SurfaceEdge::Blended {
        inside
    } else {
        inside + grain.blotch * 0.2 + grain.mottle * 0.06 + near * 0.2 + 0.04
    }
}

#[inline(always)]
fn frozen<S: Simd>(veins: Quads<S>, grain: SharedNoise<S>, frost: Reals<S>) -> Quads<S> {
    let colour = mix(ICE[0], ICE[1], saturate(frost + veins.2 * 0.2 + grain.blotch * 0.25 + grain.rough * 0.07));
    let hairline = smooth(0.09, 0.0, veins.1) * smooth(0.0, 0.4, grain.blotch) * 0.4;
    let crack = smooth(0.07, 0.0, veins.0) * smooth(-0.5, 0.3, -grain.blotch) * 0.7;
    mix(colour * (1.0 - smooth(0.4, 0.0, veins.0) * 0.06), rgb(0xf0f8fc), most(crack, hairline))
}

impl<S: Simd> TileRow<'_, S> {
    /// Only lays its bed and marks where it lies. It is painted once, when all its pools and fords are known.
    #[simd]
    pub fn pour(
        &mut self,
        simd: S,
        layer: &MeasuredSurface,
        inside: &[Reals<S>],
        margin: f32,
        span: PixelRuns,
        pixels: &mut [Pixels<S>],
    ) {
        let bed = self.bed();
        for i in span {
            if layer.matter.is_opaque() {
                let deep = smooth(margin * 0.5, margin, inside[i]);
                pixels[i].lay(bed, deep);
                self.spots[i].relief *= 1.0 - deep;
            }
            let (spot, inside) = (&mut self.spots[i], lapped(layer, inside[i], pixels[i].grain, self.mood[i].1));
            let cover = saturate(inside * self.window.density + 0.5);
            if layer.edge == SurfaceEdge::Cut {
                // It has no bank: the dry ground beside it is as good as a deck.
                let is_new = below(spot.shore, 0.0) * below(-0.1, inside);
                spot.shore = mix(spot.shore, 1.0, most(is_new, cover));
                spot.decked = most(spot.decked, is_new) * (1.0 - cover);
            } else {
                spot.shore = most(spot.shore, inside);
                spot.decked *= smooth(0.0, -0.3, inside);
            }
            spot.sunk *= 1.0 - cover;
        }
    }

    fn bed(&self) -> Rgb {
        match &self.land.palette {
            palette if palette.is_snowy => ICE[1] * 0.85,
            palette if palette.is_stagnant => BED * 0.6,
            _ => BED,
        }
    }

    #[inline(always)]
    fn is_wet(&self, run: usize) -> bool {
        any_above(least(self.spots[run].shore + BANK, 1.0 - self.spots[run].decked), 0.0)
    }

    #[simd]
    pub fn flood(&mut self, simd: S, pixels: &mut [Pixels<S>]) {
        let Some(span) = self.span(
            #[inline(always)]
            |i| self.is_wet(i),
        ) else {
            return;
        };
        [Weave::Pebbles, Weave::Veins, Weave::Swell]
            .into_iter()
            .enumerate()
            .for_each(|(slot, weave)| self.load(slot, weave, &span));
        let bed = self.bed();
        for i in span {
            let (pixel, spot, Quads(_, near, wear, _)) = (&mut pixels[i], self.spots[i], self.mood[i]);
            let (shore, open, grain, pebbles) = (spot.shore, 1.0 - spot.decked, pixel.grain, self.weaves[0][i]);
            let silt = smooth(-0.4, -0.02, shore + wear * 0.35 + (pebbles.3 - spot.relief) * 0.2 - 0.05);
            let silt = silt * smooth(-BANK, -0.3, shore) * mix(0.25, 0.85, self.weather[i].2);
            let stones =
                mix(grey(1.0) * (1.0 + grain.speck * 0.1), pebbles, smooth(-0.35, 0.1, near + grain.blotch * 0.4));
            pixel.lay(stones * bed, silt * open);
            pixel.darken(smooth(-0.3, 0.0, shore) * 0.27 * open);
            let cover = saturate(shore * self.window.density + 0.5) * open;
            if any_above(cover, 0.0) {
                pixel.lay(self.water(i, pixel), cover);
                self.spots[i].sunk = mix(spot.sunk, smooth(-0.1, 0.25, shore) * FREEBOARD, cover);
            }
        }
    }

    #[inline(always)]
    fn water(&self, i: usize, Pixels { colour: bed, grain, .. }: &Pixels<S>) -> Quads<S> {
        let (palette, shore, veins) = (&self.land.palette, self.spots[i].shore, self.weaves[1][i]);
        let (Quads(depth, bank, sky, _), Quads(broad, near, wear, _)) = (self.weather[i], self.mood[i]);
        let Quads(ripple, crest, slow, patchy) = self.weaves[2][i] - Quad(1.0, 1.0, 1.0, 1.0);
        let ([shallow, middling, deep], bank) = (palette.water, most(bank, 0.0));
        let stir = if palette.is_stagnant || self.land.is_underground { 0.7 } else { 1.0 };
        let depth = saturate(depth * (0.95 + near * 0.4 + broad * 0.35) + ripple * 0.03) * smooth(-0.3, 0.5, shore);
        let body = mix(mix(shallow, middling, smooth(0.0, 0.55, depth)), deep, smooth(0.35, 1.1, depth));
        let seen = mix(*bed * (shallow + grey(0.6)), body, least(0.24 + depth * 1.2, 0.95));
        // Lines of flow follow the banks, and part round rocks.
        let flow = smooth(0.72, 1.0, zigzag(bank * 2.7 + slow * 0.55 + near * 0.8));
        let flow = flow * smooth(-0.1, 0.45, patchy + grain.speck * 0.25) * smooth(1.7, 0.2, bank);
        let caustic = smooth(0.3, 0.0, veins.1) * smooth(-0.2, 0.5, grain.blotch + wear) * most(0.8 - depth, 0.0);
        let glint = flow * 0.3 + caustic * 0.16 + crest * most(0.09 + near * 0.2 + broad * 0.15, 0.0);
        let mut colour = mix(seen * (1.0 + ripple * (0.17 * stir)), palette.foam(), glint * stir);
        let edge = least(shore, bank + 0.02 + smooth(0.6, 0.3, shore));
        if any_above(-edge, -0.36) {
            let froth =
                smooth(0.36, 0.0, edge) * (0.55 + wear * 0.7) + grain.speck * 0.24 + smooth(0.5, 0.0, veins.1) * 0.22;
            colour = mix(
                colour,
                palette.foam(),
                (smooth(0.44, 0.85, froth) * 0.55 + smooth(0.04, 0.01, shore) * 0.22) * stir,
            );
        }
        if palette.is_foul {
            let slick = zigzag(near * 2.4 + wear * 1.3 + slow * 0.3) + grain.speck * 0.16;
            colour = mix(colour, palette.foam(), smooth(0.6, 1.05, slick) * smooth(-0.4, 0.4, patchy) * 0.3);
        }
        if palette.is_stagnant {
            let weed =
                wear * 0.8 + grain.blotch * 0.4 + grain.speck * 0.4 + grain.mottle * 0.3 - least(bank, 1.0) * 0.25;
            let scum = if palette.is_foul { palette.foam() * 0.72 } else { SCUM };
            colour = mix(colour, scum * (0.9 + grain.speck * 0.3), smooth(0.2, 0.36, weed) * 0.6);
        }
        if palette.is_snowy {
            let shelf = saturate((0.42 + near * 0.5 + (veins.2 - 0.5) * 0.4 - bank) * (self.window.density * 0.5));
            colour = mix(colour * 0.85, frozen(veins, *grain, 0.75 - bank * 0.6), shelf * sky * 0.9);
        }
        colour.and(0.0)
    }

    #[simd]
    pub fn ice(
        &mut self,
        simd: S,
        layer: &MeasuredSurface,
        inside: &[Reals<S>],
        span: PixelRuns,
        pixels: &mut [Pixels<S>],
    ) {
        self.load(0, Weave::Veins, &span);
        for i in span {
            let (pixel, spot, Quads(broad, near, ..)) = (&mut pixels[i], &mut self.spots[i], self.mood[i]);
            let inside = lapped(layer, inside[i], pixel.grain, near);
            let cover = saturate(inside * (self.window.density * 0.4) + 0.5);
            pixel.darken(smooth(-0.12, 0.0, inside) * 0.14);
            pixel.lay(
                frozen(self.weaves[0][i], pixel.grain, 0.25 + smooth(0.8, 0.0, inside) * 0.45 + broad * 0.6),
                cover,
            );
            (spot.swept, spot.relief) = (mix(spot.swept, 0.95, cover), mix(spot.relief, 0.5, cover));
            (spot.decked, spot.sunk) = (most(spot.decked, cover), spot.sunk * (1.0 - cover));
        }
    }

    #[simd]
    pub fn lava(
        &mut self,
        simd: S,
        layer: &MeasuredSurface,
        inside: &[Reals<S>],
        span: PixelRuns,
        pixels: &mut [Pixels<S>],
    ) {
        self.load(0, Weave::Veins, &span);
        for i in span {
            let (pixel, spot, Quads(_, near, wear, _)) = (&mut pixels[i], &mut self.spots[i], self.mood[i]);
            let (veins, grain) = (self.weaves[0][i], pixel.grain);
            let inside = lapped(layer, inside[i], grain, near);
            let scorch =
                if layer.edge == SurfaceEdge::Cut { Reals::splat(simd, 0.0) } else { smooth(-0.9, 0.0, inside) };
            pixel.darken(scorch * 0.55);
            pixel.lay(LAVA[1], smooth(0.14, 0.0, veins.0) * smooth(0.35, 1.0, scorch + grain.blotch * 0.3) * scorch);
            // Plates of crust float on it, and crowd together by the banks.
            let molten = smooth(-0.1, 1.5, inside) * 0.75 + wear * 0.6 + near * 0.3;
            let plate = smooth(0.12, -0.12, molten - veins.2 * 0.62 - veins.3 * 0.14 - 0.08);
            let crust = plate * smooth(0.02, 0.36, least(veins.0, veins.1 * 1.6 + 0.3 - molten * 0.4));
            let flow = zigzag(inside * 0.9 + near * 2.6 + wear * 1.5 + grain.blotch * 0.3) - 0.5;
            let skin = smooth(0.0, 0.7, veins.1) * smooth(1.0, 0.3, molten) * 0.17;
            let heat = 0.4 + molten * 0.3 + flow * 0.22 - skin + grain.mottle * 0.08 + grain.rough * 0.04;
            let heat = heat * (1.0 - crust) + grain.speck * 0.05;
            let colour = mix(mix(LAVA[0], LAVA[1], smooth(0.0, 0.38, heat)), LAVA[2], smooth(0.35, 0.72, heat));
            let cover = saturate(inside * (self.window.density * 0.5) + 0.5);
            pixel.lay(mix(colour, LAVA[3], smooth(0.68, 1.05, heat)), cover);
            spot.swept = most(spot.swept, scorch * 3.0 + cover * NEVER);
            (spot.decked, spot.sunk) = (most(spot.decked, cover), mix(spot.sunk, FREEBOARD, cover));
        }
    }
}
