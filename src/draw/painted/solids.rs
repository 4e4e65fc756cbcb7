//! Stamps of stone and timber: faceted, bevelled and edged with a thin dark line.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::canvas::Canvas;
use super::lanes::{Reals, Widen, any_above, below, fraction, least, mix, most, saturate, smooth, xys};
use super::maths::{Luck, Quad, SUN, Xy, xy};
use super::stamp::{HALO, Stamp, StampShape, ink};
use super::textures::Textures;
use super::weaves::Weave;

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

/// A rock's sides are no wider than this, so a large one is a plate and not a peak.
const WIDEST_SIDE: f32 = 0.62;
/// How far two faces of a rock blend where they meet.
const ARRIS: f32 = 0.13;

/// How much of a pixel is ink, at a distance inside a shape.
#[inline(always)]
pub fn inked<S: Simd>(inside: Reals<S>, px: f32) -> Reals<S> {
    saturate((INK - inside) * px + 0.5) * (INK * px).min(0.9)
}

/// One sloping side of a rock.
struct Face {
    outwards: Xy,
    reach: f32,
    steepness: f32,
    light: f32,
}

impl Stamp {
    fn faces(&self, luck: &mut Luck) -> [Face; FACES] {
        COMPASS.map(|way| {
            let Quad(veer, far, pitch, tone) = luck.four();
            let way = (way * xy(self.half.y.sqrt(), self.half.x.sqrt())).unit().veered(veer * 0.36);
            let outwards = self.along * way.x + self.along.across() * way.y;
            Face {
                outwards,
                reach: (way * self.half).length() * (0.88 + far * 0.12),
                steepness: (2.1 + pitch * 1.05) / self.half.y.min(WIDEST_SIDE),
                light: 0.84 + outwards.dot(SUN) * 0.35 + tone * 0.07,
            }
        })
    }

    /// Sloping faces under a tilted top.
    #[simd]
    pub(super) fn rock<S: Simd>(&self, canvas: &mut Canvas<S>) {
        let (px, luck, Xy { x: long, y: wide }) = (canvas.window.density, &mut Luck(self.seed), self.half);
        let (faces, tilt, halo) = (self.faces(luck), luck.way() * (0.42 / long), (wide * 0.6).min(HALO));
        let (crest, wobble, edge) = (1.06 - tilt.unit().dot(SUN) * 0.06, (wide * 0.2).min(0.13), (wide * 9.0).min(1.0));
        let (strata, line) = ((wide * 5.0 - 0.5).clamp(0.0, 1.0) * 0.22, ink(self.colour.wide(canvas.simd)));
        // Corners are broken off where they would stand outside its extent.
        let (shrink, broken) = (xy(1.0 / long, 1.0 / wide), 1.15);
        canvas.each(
            self.extent(),
            #[inline(always)]
            |at, pixel| {
                let (grain, shows) = (pixel.grain, self.shows(pixel, 0.0));
                let rounded = (broken - (self.local(at) * shrink).length()) * wide;
                if !any_above((rounded + halo) * shows, 0.0) {
                    return;
                }
                let gap = at - self.at + xys(grain.mottle * 0.7, grain.blotch + grain.speck * 0.15) * wobble;
                let (mut rises, mut inside) = ([rounded; FACES], rounded);
                let top = 0.95 + gap.dot(tilt) + grain.mottle * 0.14;
                let mut rise = top;
                for (face, own) in faces.iter().zip(&mut rises) {
                    let margin = face.reach - gap.dot(face.outwards);
                    *own = margin * face.steepness;
                    (inside, rise) = (least(inside, margin), least(rise, *own));
                }
                let near = saturate(1.0 + inside * (1.0 / halo));
                pixel.darken(near * near * shows * (0.36 - gap.dot(SUN) / (gap.length() + 1e-4) * 0.24));
                let cover = saturate(inside * px + 0.5) * shows;
                if !any_above(cover, 0.0) {
                    return;
                }
                let level = most(rise + ARRIS - top, 0.0);
                let (mut whole, mut lit) = (level, level * crest);
                for (face, own) in faces.iter().zip(rises) {
                    let weight = most(rise + ARRIS - own, 0.0);
                    (whole, lit) = (whole + weight, lit + weight * face.light);
                }
                let (share, worn) = (1.0 / whole, (whole - ARRIS) * 0.55);
                let bed = smooth(0.55, 1.0, fraction(rise * 2.6 + grain.blotch)) * (1.0 - level * share) * strata;
                let tone = lit * share + worn - bed + grain.rough * 0.12 + grain.speck * 0.1 + grain.blotch * 0.09;
                let colour = self.weathered(self.colour * tone, grain, saturate(rise * 0.6 + level * share * 0.45));
                let height = self
                    .top
                    .map(|top| most(top - (1.0 - least(rise, 1.0)) * (wide.min(WIDEST_SIDE) * 0.7), pixel.height));
                pixel.build(mix(colour, line, inked(inside, px) * edge), height, cover);
            },
        );
    }

    #[simd]
    pub(super) fn block<S: Simd>(&self, canvas: &mut Canvas<S>, textures: &Textures) {
        let (px, sun, line) = (canvas.window.density, SUN.seen_along(self.along), ink(self.colour.wide(canvas.simd)));
        let (fibre, Quad(x, y, lean, tip)) =
            ((self.form == StampShape::Board).then(|| textures.get(Weave::Fibre)), Luck(self.seed).four());
        let (round, chipped, bevel) = if fibre.is_some() { (0.008_f32, 0.006, 0.04) } else { (0.035, 0.022, 0.065) };
        let round = round.min(self.half.y * 0.5);
        canvas.each(
            self.extent(),
            #[inline(always)]
            |at, pixel| {
                let (local, grain, shows) = (self.local(at), pixel.grain, self.shows(pixel, 0.02));
                let over = local.abs() - (self.half - xy(round, round));
                let outside = xys(most(over.x, 0.0), most(over.y, 0.0)).length() + least(most(over.x, over.y), 0.0);
                let inside = round - outside + (grain.mottle + grain.speck * 0.5) * chipped;
                let (near, cover) = (saturate(1.0 + inside * (1.0 / HALO)), saturate(inside * px + 0.5) * shows);
                pixel.darken(near * near * self.shows(pixel, -0.03) * 0.3);
                if !any_above(cover, 0.0) {
                    return;
                }
                let shoulder =
                    |over: Reals<S>, side: Reals<S>| saturate(1.0 + (over - round) * (1.0 / bevel)).copysign(side);
                let facing = xys(shoulder(over.x, local.x), shoulder(over.y, local.y)).dot(sun);
                let face = match fibre {
                    Some(fibre) => (fibre.at(local + xy(x, y) * 4.0, false).0 - 1.0) * 0.26,
                    None => grain.rough * 0.11 + grain.speck * 0.09 + local.dot(xy(lean, tip)) * 0.25,
                };
                let colour = self.colour * (1.0 + facing * 0.42 + face + grain.blotch * 0.1);
                let colour = self.weathered(colour, grain, saturate(inside * 14.0));
                pixel.build(mix(colour, line, inked(inside, px)), self.top, cover);
            },
        );
    }

    #[simd]
    pub(super) fn post<S: Simd>(&self, canvas: &mut Canvas<S>) {
        let (px, radius, line) = (canvas.window.density, self.half.x, ink(self.colour.wide(canvas.simd)));
        canvas.each(
            self.extent(),
            #[inline(always)]
            |at, pixel| {
                let (gap, grain, shows) = (at - self.at, pixel.grain, self.shows(pixel, 0.1));
                let inside = (1.0 + grain.mottle * 0.14) * radius - gap.length();
                let (near, cut) = (saturate(1.0 + inside * (1.0 / HALO)), smooth(0.2 * radius, 0.36 * radius, inside));
                pixel.darken(near * near * shows * 0.35);
                let facing = gap.dot(SUN) / (gap.length() + 1e-4);
                let tone = 0.68 + cut * 0.5 + facing * 0.24 + grain.speck * 0.16 - below(radius * 0.9, inside) * 0.1;
                let colour = mix(self.weathered(self.colour * tone, grain, cut), line, inked(inside, px));
                pixel.build(colour, self.top, saturate(inside * px + 0.5) * shows);
            },
        );
    }
}
