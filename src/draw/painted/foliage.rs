//! Stamps of growing things: leaves, limbs, clumps, and fronds of needles or leaflets.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::canvas::Canvas;
use super::lanes::{Quads, Reals, any_above, below, least, mix, most, saturate, xys, zigzag};
use super::maths::{SUN, xy};
use super::stamp::Stamp;
use super::textures::Textures;

impl Stamp {
    #[simd]
    pub(super) fn leaf<S: Simd>(&self, canvas: &mut Canvas<S>, shadow: f32) {
        let (px, sun, shrink) = (canvas.window.density, SUN.seen_along(self.along), 1.0 / self.half.x);
        let inside = |x: Reals<S>, y: Reals<S>| (1.0 - x * x * (shrink * shrink)) * self.half.y - y.abs();
        // One that is thinner than a pixel is fainter.
        let body = (self.half.y * px * 2.0).min(1.0);
        canvas.each(
            self.extent(),
            #[inline(always)]
            |at, pixel| {
                let local = self.local(at);
                if shadow > 0.0 {
                    pixel.darken(
                        saturate(inside(local.x + sun.x * 0.016, local.y + sun.y * 0.016) * 45.0 + 0.6) * shadow,
                    );
                }
                let light = 0.93 + below(0.0, local.y * sun.y) * 0.14 + local.x * (shrink * 0.1);
                pixel.lay(
                    (self.colour * light).and(self.colour.3),
                    saturate(inside(local.x, local.y) * px + 0.4) * body,
                );
            },
        );
    }

    #[simd]
    pub(super) fn limb<S: Simd>(&self, canvas: &mut Canvas<S>, taper: f32) {
        let (px, sun, long) = (canvas.window.density, SUN.seen_along(self.along), self.half.x.max(1e-4));
        canvas.each(
            self.extent(),
            #[inline(always)]
            |at, pixel| {
                let local = self.local(at);
                let spine = most(least(local.x, long), -long);
                let (radius, gap) =
                    (mix(1.0, taper, spine * (0.5 / long) + 0.5) * self.half.y, xys(local.x - spine, local.y));
                let inside = radius - gap.length();
                if !any_above(inside, -0.035) {
                    return;
                }
                let body = least(radius * (px * 2.0), 1.0) * self.shows(pixel, 0.05);
                pixel.darken(body * saturate((radius - (gap + sun * 0.018).length()) * 50.0 + 0.5) * 0.3);
                let rim = saturate(1.0 - inside / radius);
                let light = 1.05 + gap.dot(sun) / radius * 0.24 - rim * rim * 0.35 + pixel.grain.speck * 0.16;
                let colour = self.weathered(self.colour * light, pixel.grain, 1.0 - rim);
                pixel.build(colour, self.top, saturate(inside * px + 0.5) * body);
            },
        );
    }

    #[simd]
    pub(super) fn clump<S: Simd>(&self, canvas: &mut Canvas<S>, textures: &Textures) {
        let (leaves, radius) = (textures.clump(self.half.x, self.seed), self.half.x);
        let (half, is_blended) = (leaves.span() * 0.5, leaves.is_coarse_for(canvas.window.density));
        let is_direct = textures.density == canvas.window.density;
        let (shade, gain) = (self.colour.and(0.0), (self.cap - self.colour).and(0.0));
        let (spread, reach) = (1.0 / (radius * radius * 1.3), (radius + 0.09) * (radius + 0.09));
        canvas.each(
            self.extent(),
            #[inline(always)]
            |at, pixel| {
                let gap = at - self.at;
                let shows = self.shows(pixel, 0.3) * below(gap.dot(gap), reach);
                if !any_above(shows, 0.0) {
                    return;
                }
                let place = gap + xy(half, half);
                let Quads(light, _, _, cover) =
                    if is_direct { leaves.run(place) } else { leaves.at(place, is_blended) } * shows;
                let (lee, cover) = (gap + SUN * 0.07, least(cover, 1.0));
                let kept = (1.0 - cover) * (1.0 - saturate((1.0 - lee.dot(lee) * spread) * 1.6) * shows * 0.36);
                pixel.colour = pixel.colour * kept + shade * cover + gain * light;
                if let Some(top) = self.top {
                    pixel.height += most(top - pixel.height, 0.0) * cover;
                }
            },
        );
    }

    #[simd]
    pub(super) fn frond<S: Simd>(&self, canvas: &mut Canvas<S>, cut: f32) {
        let (px, sun) = (canvas.window.density, SUN.seen_along(self.along));
        let (shrink, teeth) = (0.5 / self.half.x, (2.6 / self.half.y).min(17.0));
        canvas.each(
            self.extent(),
            #[inline(always)]
            |at, pixel| {
                let (local, grain) = (self.local(at), pixel.grain);
                let (out, side) = (local.x * shrink + 0.5, local.y.abs());
                let width = least(least(out * 12.0, 0.25 + out * 1.7), (1.0 - out) * (1.0 + out) * 1.45) * self.half.y;
                if !any_above(width - side, -0.035) {
                    return;
                }
                let (tooth, shows) =
                    (zigzag((local.x - side * 1.1) * teeth + grain.mottle * 0.7), self.shows(pixel, 0.3));
                let inside = width * (1.0 - tooth * cut + grain.speck * 0.25) - side;
                let shows = shows * below(-0.035, width - side);
                pixel.darken(saturate((width - side) * 22.0 + 0.7) * shows * 0.36);
                let fold = (below(0.0, local.y * sun.y) - 0.5) * (0.2 * sun.y.abs());
                let light = 0.62 + out * 0.62 + fold - tooth * 0.3 + grain.speck * 0.16;
                let colour = self.weathered(self.colour * light, grain, 1.1 - tooth * 0.5 - side * (0.5 / self.half.y));
                pixel.build(
                    colour,
                    self.top.map(|top| most(top, pixel.height)),
                    saturate(inside * (px * 0.8) + 0.5) * shows,
                );
            },
        );
    }
}
