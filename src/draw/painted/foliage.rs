//! Stamps of leaves in the mass: clumps, and fronds of needles or leaflets.

use super::canvas::Canvas;
use super::maths::{Quad, SUN, least, mix, most, saturate, split};
use super::stamp::Stamp;
use super::textures::{Texture, Textures};

impl Stamp {
    pub(super) fn clump(&self, canvas: &mut Canvas, textures: &Textures) {
        let (Texture(leaves), radius) = (textures.clump(self.half.x, self.seed), self.half.x);
        let (scale, shadow) = (leaves.window.density, self.at - SUN * 0.07);
        let (column, row) =
            (split(self.at.x * scale).0 + leaves.window.left, split(self.at.y * scale).0 + leaves.window.top);
        let (is_stretched, spread) = (canvas.window.density > scale, 1.0 / (radius * radius * 1.3));
        let (shade, gain) = (self.colour.and(0.0), (self.cap - self.colour).and(0.0));
        let texel = |x: i32, y: i32| Texture::unpack(leaves.cell(x - column, y - row));
        canvas.each(self.extent(), |at, pixel| {
            let near = 1.0 - (at - shadow).dot(at - shadow) * spread;
            if near < -1.0 || self.top.is_some_and(|top| top < pixel.height - 0.3) {
                return;
            }
            let Quad(light, _, _, cover) = if is_stretched {
                let ((x, east), (y, south)) = (split(at.x * scale - 0.5), split(at.y * scale - 0.5));
                mix(mix(texel(x, y), texel(x + 1, y), east), mix(texel(x, y + 1), texel(x + 1, y + 1), east), south)
            } else {
                texel((at.x * scale) as i32, (at.y * scale) as i32)
            };
            let cover = least(cover, 1.0);
            pixel.colour =
                pixel.colour * ((1.0 - cover) * (1.0 - saturate(near * 1.6) * 0.36)) + shade * cover + gain * light;
            pixel.height = mix(pixel.height, most(self.top.unwrap_or(f32::MIN), pixel.height), cover);
        });
    }

    pub(super) fn frond(&self, canvas: &mut Canvas, cut: f32) {
        let (px, sun) = (canvas.window.density, SUN.seen_along(self.along));
        let (shrink, teeth) = (0.5 / self.half.x, least(2.6 / self.half.y, 17.0));
        canvas.each(self.extent(), |at, pixel| {
            let local = self.local(at);
            let (out, side) = (local.x * shrink + 0.5, local.y.abs());
            let width = self.half.y * least(0.25 + out * 1.7, (1.0 - out) * (1.0 + out) * 1.45);
            if side > width + 0.035 || out < 0.0 || self.top.is_some_and(|top| top < pixel.height - 0.3) {
                return;
            }
            let grain = pixel.grain;
            let tooth = (split((local.x - side * 1.1) * teeth + grain.mottle * 0.7).1 - 0.5).abs() * 2.0;
            let inside = width * (1.0 - cut * tooth + grain.speck * 0.25) - side;
            pixel.darken(0.36 * saturate((width - side) * 22.0 + 0.7));
            let fold = if local.y * sun.y > 0.0 { 0.1 } else { -0.1 } * sun.y.abs();
            let light = 0.62 + out * 0.62 + fold - tooth * 0.3 + grain.speck * 0.16;
            let colour = self.weathered(self.colour * light, grain, 1.1 - tooth * 0.5 - side / self.half.y * 0.5);
            let height = most(self.top.unwrap_or(f32::MIN), pixel.height);
            pixel.build(colour, height, saturate(inside * px * 0.8 + 0.5));
        });
    }
}
