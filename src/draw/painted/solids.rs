//! Stamps of stone and timber: faceted, bevelled and edged with a thin dark line.

use super::canvas::Canvas;
use super::maths::{Luck, Quad, SUN, Xy, least, mix, most, saturate, smooth, split, xy};
use super::noise::NOISE;
use super::stamp::{Form, HALO, Stamp};

/// The width of a thing's dark edge, in squares.
pub const INK: f32 = 0.016;
const FACES: usize = 8;
const ROOT_HALF: f32 = std::f32::consts::FRAC_1_SQRT_2;
const COMPASS: [Xy; FACES] = [
    xy(1.0, 0.0),
    xy(ROOT_HALF, ROOT_HALF),
    xy(0.0, 1.0),
    xy(-ROOT_HALF, ROOT_HALF),
    xy(-1.0, 0.0),
    xy(-ROOT_HALF, -ROOT_HALF),
    xy(0.0, -1.0),
    xy(ROOT_HALF, -ROOT_HALF),
];

/// How much of a pixel is ink, at a distance inside a shape.
#[inline(always)]
pub fn inked(inside: f32, px: f32) -> f32 {
    saturate((INK - inside) * px + 0.5) * least(INK * px, 0.9)
}

impl Stamp {
    /// A heap of sloping planes under a tilted top.
    pub(super) fn rock(&self, canvas: &mut Canvas) {
        let (px, luck, Xy { x: long, y: wide }) = (canvas.window.density, &mut Luck(self.seed), self.half);
        let [mut east, mut south, mut reach, mut steep, mut light] = [[0.0; FACES]; 5];
        for (i, way) in COMPASS.into_iter().enumerate() {
            let Quad(veer, far, pitch, tone) = luck.four();
            let way = (way * xy(wide.sqrt(), long.sqrt())).unit().veered(veer * 0.36);
            let out = self.along * way.x + self.along.across() * way.y;
            (east[i], south[i]) = (out.x, out.y);
            reach[i] = (way * self.half).length() * (0.88 + far * 0.12);
            steep[i] = (2.1 + pitch * 1.05) / wide;
            light[i] = 0.86 + out.dot(SUN) * 0.33 + tone * 0.07;
        }
        let (tilt, halo) = (luck.way() * (0.42 / long), least(wide * 0.6, HALO));
        let (crest, wobble, edge) =
            (1.06 - tilt.unit().dot(SUN) * 0.06, least(wide * 0.2, 0.085), least(wide * 9.0, 1.0));
        let strata = saturate(wide * 5.0 - 0.5) * 0.2;
        canvas.each(self.extent(), |at, pixel| {
            let grain = pixel.grain;
            let gap = at - self.at + xy(grain.mottle, grain.blotch + grain.speck * 0.2) * wobble;
            let insides: [f32; FACES] = std::array::from_fn(|i| reach[i] - gap.x * east[i] - gap.y * south[i]);
            let inside = lowest(insides);
            if inside < -halo || self.top.is_some_and(|top| top < pixel.height) {
                return;
            }
            if inside * px < 0.5 {
                let near = saturate(1.0 + inside / halo);
                pixel.darken(near * near * (0.36 - gap.unit().dot(SUN) * 0.24));
            }
            if inside * px < -0.5 {
                return;
            }
            let rises: [f32; FACES] = std::array::from_fn(|i| insides[i] * steep[i]);
            let top = 0.95 + gap.dot(tilt) + grain.mottle * 0.14;
            let rise = least(lowest(rises), top);
            let weights: [f32; FACES] = rises.map(|face| most(rise + 0.13 - face, 0.0));
            let level = most(rise + 0.13 - top, 0.0);
            let whole = total(weights) + level;
            let (lit, level) =
                ((total(std::array::from_fn(|i| weights[i] * light[i])) + level * crest) / whole, level / whole);
            let bed = smooth(0.55, 1.0, split(rise * 2.6 + grain.blotch).1) * (1.0 - level) * strata;
            let worn = (whole - 0.13) * 0.5;
            let tone = lit + worn - bed + grain.rough * 0.1 + grain.speck * 0.09 + grain.blotch * 0.07;
            let colour = self.weathered(self.colour * tone, grain, saturate(rise * 0.6 + level * 0.45));
            let height =
                self.top.map_or(pixel.height, |top| most(top - (1.0 - least(rise, 1.0)) * wide * 0.7, pixel.height));
            pixel.build(
                mix(colour, Self::ink(self.colour), inked(inside, px) * edge),
                height,
                saturate(inside * px + 0.5),
            );
        });
    }

    pub(super) fn block(&self, canvas: &mut Canvas) {
        let (px, sun, noise) = (canvas.window.density, SUN.seen_along(self.along), &*NOISE);
        let (is_wood, Quad(x, y, lean, tip)) = (self.form == Form::Board, Luck(self.seed).four());
        let (round, chipped, bevel) = if is_wood { (0.008, 0.006, 0.04) } else { (0.035, 0.022, 0.065) };
        let round = least(round, self.half.y * 0.5);
        canvas.each(self.extent(), |at, pixel| {
            if self.top.is_some_and(|top| top < pixel.height - 0.02) {
                return;
            }
            let (local, grain) = (self.local(at), pixel.grain);
            let over = xy(local.x.abs(), local.y.abs()) - self.half + xy(round, round);
            let outside = xy(most(over.x, 0.0), most(over.y, 0.0)).length() + least(most(over.x, over.y), 0.0);
            let inside = round - outside + (grain.mottle + grain.speck * 0.5) * chipped;
            if inside * px < 0.5 && self.top.is_none_or(|top| top > pixel.height + 0.03) {
                let near = saturate(1.0 + inside / HALO);
                pixel.darken(near * near * 0.3);
            }
            if inside * px < -0.5 {
                return;
            }
            let shoulder = |over: f32, side: f32| saturate(1.0 + (over - round) / bevel).copysign(side);
            let facing = xy(shoulder(over.x, local.x), shoulder(over.y, local.y)).dot(sun);
            let face = match is_wood {
                true => noise.at(local * xy(0.7, 13.0) + xy(x, y) * 4.0).0 * 0.26,
                false => grain.rough * 0.11 + grain.speck * 0.09 + local.dot(xy(lean, tip)) * 0.25,
            };
            let colour = self.colour * (1.0 + facing * 0.42 + face + grain.blotch * 0.1);
            let colour =
                mix(self.weathered(colour, grain, saturate(inside * 14.0)), Self::ink(self.colour), inked(inside, px));
            pixel.build(colour, self.top.unwrap_or(pixel.height), saturate(inside * px + 0.5));
        });
    }

    pub(super) fn post(&self, canvas: &mut Canvas) {
        let (px, radius) = (canvas.window.density, self.half.x);
        canvas.each(self.extent(), |at, pixel| {
            let (gap, grain) = (at - self.at, pixel.grain);
            let inside = radius * (1.0 + grain.mottle * 0.14) - gap.length();
            if inside < -HALO || self.top.is_some_and(|top| top < pixel.height - 0.1) {
                return;
            }
            let near = saturate(1.0 + inside / HALO);
            pixel.darken(near * near * 0.35);
            let cut = smooth(0.2, 0.36, inside / radius);
            let tone = 0.68 + cut * 0.5 + gap.unit().dot(SUN) * 0.24 + grain.speck * 0.16;
            let colour = mix(self.weathered(self.colour * tone, grain, cut), Self::ink(self.colour), inked(inside, px));
            pixel.build(colour, self.top.unwrap_or(pixel.height), saturate(inside * px + 0.5));
        });
    }
}

/// In pairs, which the processor can take four at a time.
#[inline(always)]
fn lowest([a, b, c, d, e, f, g, h]: [f32; FACES]) -> f32 {
    least(least(least(a, e), least(c, g)), least(least(b, f), least(d, h)))
}

#[inline(always)]
fn total([a, b, c, d, e, f, g, h]: [f32; FACES]) -> f32 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
