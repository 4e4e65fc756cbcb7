//! Water with its bed and banks, ice, and lava.

use super::canvas::Pixel;
use super::ground::{Row, Span};
use super::land::Layer;
use super::maths::{Quad, Rgb, least, mix, most, rgb, saturate, smooth, xy};
use super::noise::NOISE;
use super::stage::Edge;
use super::textures::Weave;

/// How far water and lava lie below their banks.
const FREEBOARD: f32 = 0.3;
const BED: Rgb = rgb(0x8a7c5c);
const FOAM: Rgb = rgb(0xdcebe6);
const SCUM: Rgb = rgb(0x76883a);
const ICE: [Rgb; 2] = [rgb(0x6ea2bc), rgb(0xbcd8e4)];
/// From the crust to the hottest.
const LAVA: [Rgb; 4] = [rgb(0x2a1a18), rgb(0xb42408).and(0.9), rgb(0xf87a12).and(1.0), rgb(0xffd860).and(1.0)];

/// The distance into a liquid, whose edge wanders unless it is cut.
#[inline(always)]
fn lapped(layer: &Layer, inside: f32, pixel: &Pixel, near: f32) -> f32 {
    let wander = pixel.grain.blotch * 0.17 + pixel.grain.mottle * 0.05 + near * 0.16 + 0.04;
    if layer.edge == Edge::Cut { inside } else { inside + wander }
}

#[inline(always)]
fn frozen(veins: Quad, pixel: &Pixel, frost: f32) -> Rgb {
    let grain = pixel.grain;
    let colour = mix(ICE[0], ICE[1], saturate(frost + veins.2 * 0.22 + grain.blotch * 0.25 + grain.rough * 0.07));
    let hairline = smooth(0.09, 0.0, veins.1) * smooth(0.0, 0.4, grain.blotch) * 0.4;
    mix(
        colour * (1.0 - smooth(0.4, 0.0, veins.0) * 0.07),
        rgb(0xf0f8fc),
        most(smooth(0.07, 0.0, veins.0) * 0.7, hairline),
    )
}

impl Row<'_> {
    /// Only marks where water lies. It is painted once, when all its pools and fords are known.
    pub fn pour(&mut self, layer: &Layer, inside: &[f32], span: Span, pixels: &[Pixel]) {
        let (px, is_cut) = (self.window.density, layer.edge == Edge::Cut);
        for i in span {
            let (spot, inside) = (&mut self.spots[i], lapped(layer, inside[i], &pixels[i], self.mood[i].1));
            let cover = saturate(inside * px + 0.5);
            // A cut edge has no bank: the ground outside it is as good as a deck.
            if is_cut && spot.shore < 0.0 {
                (spot.shore, spot.decked) = (1.0, 1.0);
            }
            spot.shore = most(spot.shore, inside);
            spot.decked *= 1.0 - if is_cut { cover } else { smooth(-0.3, 0.0, inside) };
            spot.sunk *= 1.0 - cover;
        }
    }

    pub fn flood(&mut self, pixels: &mut [Pixel]) {
        const BANK: f32 = 0.55;
        if self.spots.iter().all(|spot| spot.shore <= -BANK || spot.decked >= 1.0) {
            return;
        }
        self.load(0, Weave::Pebbles);
        self.load(1, Weave::Veins);
        let (px, noise, palette) = (self.window.density, &*NOISE, &self.land.palette);
        let ([shallow, middling, deep], is_still) = (palette.water, palette.is_stagnant);
        let stir = if is_still || self.land.is_underground { 0.35 } else { 1.0 };
        for (i, (pixel, spot)) in pixels.iter_mut().zip(&mut self.spots).enumerate() {
            let (shore, open, grain) = (spot.shore, 1.0 - spot.decked, pixel.grain);
            if shore <= -BANK || open <= 0.0 {
                continue;
            }
            let (Quad(depth, bank, sky, _), Quad(broad, near, wear, _)) = (self.weather[i], self.mood[i]);
            let (pebbles, veins) = (self.weaves[0][i], self.weaves[1][i]);
            let silt = smooth(-0.4, -0.02, shore + wear * 0.35 + (pebbles.3 - spot.relief) * 0.2 - 0.05);
            let silt = silt * smooth(-BANK, -0.3, shore) * mix(0.25, 0.85, sky);
            let bed = mix(BED * (1.0 + grain.speck * 0.1), pebbles * BED, smooth(-0.3, 0.2, near + grain.blotch * 0.4));
            pixel.lay(if is_still { bed * 0.62 } else { bed }, silt * open);
            pixel.darken(smooth(-0.3, 0.0, shore) * 0.27 * open);
            let cover = saturate(shore * px + 0.5) * open;
            if cover <= 0.0 {
                continue;
            }
            let depth =
                saturate(depth * (1.0 + near * 0.35 + broad * 0.3) + grain.blotch * 0.04) * smooth(-0.3, 0.5, shore);
            let body = mix(mix(shallow, middling, smooth(0.0, 0.5, depth)), deep, smooth(0.4, 1.1, depth));
            let seen = mix(pixel.colour * (shallow + Quad(0.6, 0.6, 0.6, 0.0)), body, least(0.3 + depth * 1.35, 0.95));
            // Lines of flow follow the banks, and part round rocks.
            let along = (spot.at.x + spot.at.y * 0.8) * 0.22;
            let flow = noise.at(xy(bank * 2.4 + grain.blotch * 0.22, along)).0 * smooth(1.7, 1.0, bank);
            let swell = noise
                .at(xy(spot.at.x * 0.55 + spot.at.y * 0.25, spot.at.y * 1.7 - spot.at.x * 0.4 + grain.blotch * 0.3));
            let caustic = smooth(0.3, 0.0, veins.1) * smooth(-0.2, 0.5, grain.blotch + wear) * (1.1 - depth);
            let glint = smooth(0.3, 0.62, flow + swell.1 * 0.75) * 0.17 + caustic * 0.14;
            let mut colour = mix(seen * (1.0 + (flow * 0.1 + swell.1 * 0.17) * stir), FOAM, glint * stir);
            let edge = least(shore, most(bank, 0.0) + 0.03 + smooth(0.6, 0.3, shore));
            let froth =
                smooth(0.3, 0.0, edge) * (0.55 + wear * 0.7) + grain.speck * 0.22 + smooth(0.5, 0.0, veins.1) * 0.22;
            colour = mix(colour, FOAM, (smooth(0.42, 0.85, froth) * 0.55 + smooth(0.04, 0.01, shore) * 0.22) * stir);
            if is_still {
                let weed =
                    wear * 0.8 + grain.blotch * 0.4 + grain.speck * 0.4 + grain.mottle * 0.3 - least(bank, 1.0) * 0.25;
                colour = mix(colour, SCUM * (0.9 + grain.speck * 0.3), smooth(0.14, 0.3, weed) * 0.7);
            }
            if palette.is_snowy {
                let shelf = 0.42 + near * 0.5 + (veins.2 - 0.5) * 0.4 - most(bank, 0.0);
                colour =
                    mix(colour * 0.85, frozen(veins, pixel, 0.75 - bank * 0.6), saturate(shelf * px * 0.5) * sky * 0.9);
            }
            pixel.lay(colour, cover);
            spot.sunk = mix(spot.sunk, FREEBOARD * smooth(-0.1, 0.25, shore), cover);
        }
    }

    pub fn ice(&mut self, layer: &Layer, inside: &[f32], span: Span, pixels: &mut [Pixel]) {
        self.load(0, Weave::Veins);
        for i in span {
            let (pixel, spot, Quad(broad, near, ..)) = (&mut pixels[i], &mut self.spots[i], self.mood[i]);
            let inside = lapped(layer, inside[i], pixel, near);
            let cover = saturate(inside * self.window.density * 0.4 + 0.5);
            pixel.darken(smooth(-0.12, 0.0, inside) * 0.14);
            pixel.lay(frozen(self.weaves[0][i], pixel, 0.25 + smooth(0.8, 0.0, inside) * 0.45 + broad * 0.6), cover);
            (spot.swept, spot.relief) = (mix(spot.swept, 0.95, cover), mix(spot.relief, 0.5, cover));
            (spot.decked, spot.sunk) = (most(spot.decked, cover), spot.sunk * (1.0 - cover));
        }
    }

    pub fn lava(&mut self, layer: &Layer, inside: &[f32], span: Span, pixels: &mut [Pixel]) {
        self.load(0, Weave::Veins);
        for i in span {
            let (pixel, spot, Quad(_, near, wear, _)) = (&mut pixels[i], &mut self.spots[i], self.mood[i]);
            let (inside, veins, grain) = (lapped(layer, inside[i], pixel, near), self.weaves[0][i], pixel.grain);
            let scorch = if layer.edge == Edge::Cut { 0.0 } else { smooth(-0.9, 0.0, inside) };
            pixel.darken(scorch * 0.55);
            pixel.lay(LAVA[1], smooth(0.14, 0.0, veins.0) * smooth(0.35, 1.0, scorch + grain.blotch * 0.3) * scorch);
            // Plates of crust float on it, and crowd together by the banks.
            let molten = smooth(-0.1, 1.1, inside) * 0.85 + wear * 0.75 + grain.blotch * 0.2;
            let crust = smooth(0.0, 0.5, least(veins.1, veins.0 * 1.5) - molten * 1.05 + 0.12);
            let heat =
                (0.52 + molten * 0.3 + grain.mottle * 0.14 + grain.rough * 0.06) * (1.0 - crust) + grain.speck * 0.06;
            let colour = mix(mix(LAVA[0], LAVA[1], smooth(0.0, 0.38, heat)), LAVA[2], smooth(0.35, 0.72, heat));
            let cover = saturate(inside * self.window.density * 0.5 + 0.5);
            pixel.lay(mix(colour, LAVA[3], smooth(0.68, 1.05, heat)), cover);
            spot.swept = most(spot.swept, scorch * 3.0 + cover * 9.0);
            (spot.decked, spot.sunk) = (most(spot.decked, cover), mix(spot.sunk, FREEBOARD, cover));
        }
    }
}
