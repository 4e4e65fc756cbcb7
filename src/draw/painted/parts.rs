//! Gives one shape of a prop its material's grain, a bevel, a dark edge and a height.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::canvas::{Canvas, SharedNoise};
use super::field::UprightBox;
use super::lanes::{LANES, Quads, Reals, Widen, Xys, any_above, least, mix, most, saturate, smooth, xys};
use super::maths::{self, Quad, Rgb, SUN, Xy, grey, rgb};
use super::outline::Outline;

use super::solids::{INK, inked};
use super::stamp::{HALO, ink};
use super::textures::{Texture, Textures};
use super::weaves::Weave;
use crate::content::{Material, Paint, Swell};

const BEVEL: f32 = 0.05;
/// How much the dirtiest patches are darkened.
const GRIME: f32 = 0.14;

/// One shape of a prop, in its place.
pub struct PlacedPart {
    pub outline: Outline,
    pub extent: UprightBox,
    pub paint: Paint,
    pub material: Material,
    pub swell: Option<Swell>,
    pub colour: Rgb,
    pub is_tinted: bool,
    /// A wash with none only colours what is under it.
    pub top: Option<f32>,
    /// The radius of the largest circle that fits in it.
    pub girth: f32,
    /// The way that its grain runs.
    pub along: Xy,
    pub shift: Xy,
    /// Moss or snow, and in the fourth part how much of the top it covers.
    pub cap: Rgb,
}

impl PlacedPart {
    #[simd]
    pub fn paint<S: Simd>(&self, canvas: &mut Canvas<S>, textures: &Textures) {
        let Some(window) = canvas.part(self.extent) else { return };
        let simd = canvas.simd;
        let (px, is_line, fibre) = (window.density, self.girth == 0.0, textures.get(Weave::Fibre));
        let is_round = self.swell.is_some() || self.material == Material::Fire;
        let reach = if is_line {
            INK
        } else if is_round {
            self.girth.max(HALO)
        } else {
            HALO
        } + 1.5 / px;
        let (distances, stride) = (self.outline.distances(window.grown(1), reach).values, window.columns + 2);
        let load = |i: usize| Reals::from_slice(simd, &distances[i..i + LANES]);
        let (is_edged, has_shadow) =
            (self.paint != Paint::Wash, self.paint != Paint::Wash && self.material != Material::Fire);
        for row in 0..window.rows {
            for (run, pixel) in canvas.row_of(&window, row).iter_mut().enumerate() {
                let i = (row + 1) * stride + run * LANES + 1;
                let inside = load(i);
                if is_line {
                    let colour = if self.is_tinted { self.colour.wide(simd) } else { ink(pixel.colour) };
                    pixel.lay(colour, self.line(inside, px));
                }
                if is_line || !any_above(inside, -HALO) {
                    continue;
                }
                let facing = xys(load(i - 1) - load(i + 1), load(i - stride) - load(i + stride)).dot(SUN * (px * 0.5));
                let (cover, top) = (saturate(inside * px + 0.5), self.top.map_or(pixel.height, |top| top.wide(simd)));
                if has_shadow {
                    let (close, proud) =
                        (saturate(1.0 + inside * (1.0 / HALO)), saturate((top - pixel.height) * 9.0 + 0.2));
                    pixel.darken(close * close * proud * (0.32 - facing * 0.22));
                }
                if any_above(cover, 0.0) {
                    let colour = self.face(window.middles(simd, run, row), inside, facing, pixel.grain, fibre, px);
                    let rim = saturate(1.0 - inside / self.girth);
                    let sag = if self.swell == Some(Swell::Dome) { self.girth * 0.6 } else { 0.0 };
                    let top = most(top - rim * rim * sag, least(top, pixel.height));
                    pixel.build(colour, Some(top), if is_edged { cover } else { cover * 0.88 });
                }
            }
        }
    }

    #[inline(always)]
    fn line<S: Simd>(&self, inside: Reals<S>, px: f32) -> Reals<S> {
        let (width, strength) = match self.paint {
            Paint::Line => (INK * 0.7, 0.9),
            Paint::Fine => (INK * 0.45, 0.7),
            _ => (INK * 0.35, 0.36),
        };
        let strength = if self.is_tinted { strength + 0.1 } else { strength };
        saturate((inside + width) * px + 0.55) * (strength * (width * px * 2.5).min(1.0))
    }

    #[inline(always)]
    fn fibres<S: Simd>(&self, at: Xys<S>, fibre: &Texture) -> Quads<S> {
        fibre.at(at.seen_along(self.along) + self.shift, false) - grey(1.0)
    }

    #[inline(always)]
    fn face<S: Simd>(
        &self,
        at: Xys<S>,
        inside: Reals<S>,
        facing: Reals<S>,
        grain: SharedNoise<S>,
        fibre: &Texture,
        px: f32,
    ) -> Quads<S> {
        let simd = inside.simd;
        if self.paint == Paint::Black {
            return rgb(0x171310).wide(simd);
        }
        let rim = saturate(1.0 - inside / self.girth);
        let (texture, shine) = match self.material {
            Material::Wood => (self.fibres(at, fibre).0 * 0.27 + grain.blotch * 0.1, 0.0),
            Material::Straw => (self.fibres(at, fibre).1 * 0.4 + grain.mottle * 0.1, 0.0),
            Material::Cloth | Material::Leather => (self.fibres(at, fibre).2 * 0.15 + grain.speck * 0.07, 0.0),
            Material::Stone | Material::Earth | Material::Char => {
                (grain.rough * 0.11 + (grain.speck + grain.blotch) * 0.11, 0.0)
            }
            Material::Plant => (grain.speck * 0.32 + grain.mottle * 0.2, 0.0),
            Material::Metal | Material::Gold => (grain.mottle * 0.16 + grain.speck * 0.07, 0.2),
            Material::Water | Material::Glass | Material::Ice | Material::Magic => {
                ((grain.rough + grain.mottle) * 0.1, 0.2)
            }
            Material::Bone | Material::Paper | Material::Clay => (grain.mottle * 0.09 + grain.speck * 0.05, 0.04),
            Material::Fire => {
                let heat = smooth(0.1, 1.1, 1.0 - rim + grain.speck * 0.5);
                let heart = maths::mix(self.colour, rgb(0xfff0a8), 0.75);
                return mix(self.colour * Quad(1.0, 0.75, 0.6, 0.0), heart, heat).and(1.0);
            }
        };
        let slope = match self.swell {
            Some(Swell::Dome) => facing * rim * 0.38 - rim * rim * 0.24 + 0.1,
            Some(Swell::Bowl) => rim * (0.08 - facing * 0.36) - 0.14,
            None if self.paint == Paint::Wash => Reals::splat(simd, 0.0),
            None => (facing * 0.36 - 0.04) * saturate(1.25 - inside / BEVEL.min(self.girth)),
        };
        let mut colour = self.colour
            * (1.0 + texture + slope - smooth(-0.1, 0.6, grain.blotch + grain.mottle * 0.6) * GRIME)
            + grey(shine) * smooth(0.12, 0.3, slope);
        if self.cap.3 > 0.0 {
            let lying = self.cap.3 + grain.speck * 0.12 + grain.blotch * 0.5 + grain.mottle * 0.35
                - smooth(0.1, 0.0, inside) * 0.5;
            colour = mix(colour, self.cap.and(0.0) * (1.0 + slope * 0.4), smooth(0.36, 0.66, lying));
        }
        let glow = if self.material == Material::Magic { 0.8 } else { 0.0 };
        // A small thing would be all edge.
        let edge = if self.paint == Paint::Wash { 0.0 } else { (0.3 + self.girth * 9.0).min(1.0) };
        let edge = if self.material == Material::Plant { edge * 0.45 } else { edge };
        mix(colour.and(glow), ink(self.colour.wide(simd)), inked(inside, px) * edge)
    }
}
