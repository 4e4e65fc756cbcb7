//! A scene as pixels, and pixels as a PNG.

use std::ops::Range;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use kurbo::{Affine, Point, Rect};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::peniko::ImageAlphaType;
use vello_cpu::{PixelMetadata, Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};

use super::stroke::Stroker;
use crate::draw::{Colour, Mark, Scene};
use crate::error::Error;

/// So many bytes of pixels are repacked at a time, which stay in the processor's cache.
const PACKED_AT_ONCE: usize = 1 << 15;

pub fn write(scene: &Scene) -> Result<Vec<u8>, Error> {
    Pixels::of(scene).encode()
}

/// The bottom layers that the two have in common are drawn once.
pub fn write_both(first: &Scene, second: &Scene) -> Result<[Vec<u8>; 2], Error> {
    let (first, second) = match first.layers_in_common(second) {
        0 => rayon::join(|| write(first), || write(second)),
        shared => {
            let finish = |mut pixels: Pixels, scene: &Scene| {
                pixels.draw(scene, shared..scene.layers.len(), TargetInit::SrcOver);
                Pixels { is_grey: scene.is_grey, ..pixels }.encode()
            };
            let base = Pixels::of_bottom(first, shared);
            let copy = base.clone();
            rayon::join(|| finish(base, first), || finish(copy, second))
        }
    };
    Ok([first?, second?])
}

#[derive(Clone)]
pub struct Pixels {
    pub(super) pixmap: Pixmap,
    pub(super) is_grey: bool,
}

impl Pixels {
    pub fn of(scene: &Scene) -> Self {
        Self::of_bottom(scene, scene.layers.len())
    }

    fn of_bottom(scene: &Scene, layers: usize) -> Self {
        let mut pixels = Self::blank(scene.size_px(), scene.is_grey);
        pixels.draw(scene, 0..layers, TargetInit::Clear(paint(scene.paper)));
        pixels
    }

    fn blank((width, height): (u32, u32), is_grey: bool) -> Self {
        Self { pixmap: Pixmap::new(width as u16, height as u16), is_grey }
    }

    /// These pixels at `place` on a larger scene's paper, beneath its marks. It saves drawing them twice.
    pub fn under(&self, sheet: &Scene, place: Rect) -> Self {
        let ((width, height), own) = (sheet.size_px(), self.pixmap.data_as_u8_slice());
        let corner = ((place.origin() - sheet.view.origin()) * f64::from(sheet.cell_px)).round();
        let (paper, mut bytes) =
            (sheet.paper.0.repeat(width as usize), Vec::with_capacity(width as usize * height as usize * 4));
        let (left, mut rows) = (corner.x as usize * 4, own.chunks(self.size().0 as usize * 4));
        for y in 0..height {
            let row = (y >= corner.y as u32).then(|| rows.next()).flatten().unwrap_or_default();
            [&paper[..left], row, &paper[left + row.len()..]].iter().for_each(|part| bytes.extend_from_slice(part));
        }
        let opaque = PixelMetadata { alpha_type: ImageAlphaType::AlphaPremultiplied, may_have_transparency: false };
        let pixmap = Pixmap::from_parts(bytes, width as u16, height as u16, opaque);
        let mut pixels = Self { pixmap, is_grey: sheet.is_grey };
        pixels.draw(sheet, 0..sheet.layers.len(), TargetInit::SrcOver);
        pixels
    }

    pub fn size(&self) -> (u32, u32) {
        (self.pixmap.width().into(), self.pixmap.height().into())
    }

    /// `other` must fit.
    pub fn paste(&mut self, other: &Self, at: Point) {
        let (width, left) = (usize::from(self.pixmap.width()), at.x.round() as usize);
        let rows = self.pixmap.data_mut().chunks_exact_mut(width).skip(at.y.round() as usize);
        for (row, pasted) in rows.zip(other.pixmap.data().chunks_exact(other.pixmap.width().into())) {
            row[left..left + pasted.len()].copy_from_slice(pasted);
        }
    }

    /// Each pixel is the mean of those that it covers. It must be no larger than this, and no less than a 250th.
    pub fn shrunk(&self, width: u32, height: u32) -> Self {
        let mut small = Self::blank((width, height), self.is_grey);
        let (wide, high) = (usize::from(self.pixmap.width()), usize::from(self.pixmap.height()));
        let covered = |i: usize, of: u32, whole: usize| i * whole / of as usize..(i + 1) * whole / of as usize;
        let mut sums = vec![0u16; wide * 4];
        for (y, row) in small.pixmap.data_as_u8_slice_mut().chunks_exact_mut(width as usize * 4).enumerate() {
            let rows = covered(y, height, high);
            sums.fill(0);
            for line in self.pixmap.data_as_u8_slice()[rows.start * wide * 4..rows.end * wide * 4].chunks(wide * 4) {
                sums.iter_mut().zip(line).for_each(|(sum, &value)| *sum += u16::from(value));
            }
            for (x, pixel) in row.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                let columns = &sums.as_chunks::<4>().0[covered(x, width, wide)];
                let (share, mut total) = (1.0 / (rows.len() * columns.len()) as f32, [0u32; 4]);
                for column in columns {
                    total.iter_mut().zip(column).for_each(|(total, &sum)| *total += u32::from(sum));
                }
                pixel.iter_mut().zip(total).for_each(|(value, total)| *value = (total as f32 * share + 0.5) as u8);
            }
        }
        small
    }

    fn draw(&mut self, scene: &Scene, layers: Range<usize>, target_init: TargetInit) {
        let mut context = RenderContext::new(self.pixmap.width(), self.pixmap.height());
        context.set_transform(Affine::scale(scene.cell_px.into()) * Affine::translate(-scene.view.origin().to_vec2()));
        let mut stroker = Stroker::default();
        scene.layers[layers].iter().for_each(|(_, marks)| draw(&mut context, &mut stroker, marks));
        context.flush();
        context.render_with(
            &mut self.pixmap,
            &mut Resources::new(),
            RasterizerSettings { target_init, ..Default::default() },
        );
    }

    pub fn encode(mut self) -> Result<Vec<u8>, Error> {
        let ((width, height), rgba) = (self.size(), self.pixmap.data_as_u8_slice_mut());
        let (pixels, channels) = match self.is_grey {
            true => (packed_in_place(rgba, greys), ExtendedColorType::L8),
            false => (packed_in_place(rgba, without_alpha), ExtendedColorType::Rgb8),
        };
        let mut file = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Up);
        encoder
            .write_image(pixels, width, height, channels)
            .map_err(|cause| Error::generation(format!("cannot encode a PNG: {cause}")))?;
        Ok(file)
    }
}

/// A second buffer of the picture's size would cost more than the packing does.
fn packed_in_place(rgba: &mut [u8], pack: fn(&[u8]) -> Vec<u8>) -> &[u8] {
    let mut length = 0;
    for start in (0..rgba.len()).step_by(PACKED_AT_ONCE) {
        let packed = pack(&rgba[start..rgba.len().min(start + PACKED_AT_ONCE)]);
        rgba[length..][..packed.len()].copy_from_slice(&packed);
        length += packed.len();
    }
    &rgba[..length]
}

fn greys(rgba: &[u8]) -> Vec<u8> {
    rgba.as_chunks::<4>().0.iter().map(|&pixel| u32::from_le_bytes(pixel) as u8).collect()
}

fn without_alpha(rgba: &[u8]) -> Vec<u8> {
    let (fours, rest) = rgba.as_chunks::<16>();
    // Four pixels at a time, as one number, is several times quicker than byte by byte.
    let packed = |four: &[u8; 16]| {
        let all = u128::from_le_bytes(*four);
        let kept = (0..4).fold(0u128, |kept, pixel| kept | ((all >> (32 * pixel)) & 0xff_ffff) << (24 * pixel));
        *kept.to_le_bytes().first_chunk::<12>().unwrap_or(&[0; 12])
    };
    let mut rgb = Vec::with_capacity(fours.len() + 1);
    rgb.extend(fours.iter().map(packed));
    let mut rgb = rgb.into_flattened();
    rgb.extend(rest.chunks(4).flat_map(|pixel| &pixel[..3]));
    rgb
}

fn paint(Colour([red, green, blue, alpha]): Colour) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(red, green, blue, alpha)
}

fn draw(context: &mut RenderContext, stroker: &mut Stroker, marks: &[Mark]) {
    for mark in marks {
        match mark {
            Mark::Fill(path, colour) => {
                context.set_paint(paint(*colour));
                context.fill_path(path);
            }
            Mark::Line(path, colour, width) => {
                context.set_paint(paint(*colour));
                let pixel = 1.0 / context.transform().determinant().abs().sqrt();
                context.fill_path(stroker.outline(path, *width, pixel));
            }
            Mark::Clip(path, marks) => {
                context.push_clip_path(path);
                draw(context, stroker, marks);
                context.pop_clip();
            }
            Mark::Words(_, marks) => draw(context, stroker, marks),
            Mark::Stamp(marks, place) => {
                let outer = *context.transform();
                context.set_transform(outer * *place);
                draw(context, stroker, marks);
                context.set_transform(outer);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use kurbo::Shape;

    use super::*;

    #[test]
    fn alpha_is_dropped_whatever_the_length() {
        for pixels in [0, 3, 4, 9, PACKED_AT_ONCE + 1] {
            let mut rgba = Vec::from_iter((0..pixels * 4).map(|byte| byte as u8));
            let rgb = Vec::from_iter(rgba.iter().copied().filter(|byte| byte % 4 != 3));
            assert_eq!(packed_in_place(&mut rgba, without_alpha), rgb);
        }
    }

    #[test]
    fn pictures_that_share_layers_look_as_they_do_alone() {
        let disc = |x: f64, hex: u32| {
            let outline = kurbo::Circle::new((x, 2.0), 1.5).to_path(0.01);
            ("disc", vec![Mark::Fill(outline, Colour::rgb(hex).faded(200))])
        };
        let scene = |top: u32, paper: u32| Scene {
            title: String::new(),
            view: Rect::new(0.0, 0.0, 6.0, 4.0),
            cell_px: 10,
            number_size: 1.0,
            paper: Colour::rgb(paper),
            is_grey: false,
            layers: vec![disc(2.0, 0x204060), disc(3.0, top), disc(4.0, 0x808000)],
        };
        let pixels = |png: &[u8]| image::load_from_memory(png).unwrap().into_bytes();
        let first = scene(0xff0000, 0xffffff);
        for (second, shared) in [(scene(0x00ff00, 0xffffff), 1), (scene(0xff0000, 0xeeddcc), 0), (first.clone(), 3)] {
            assert_eq!(first.layers_in_common(&second), shared);
            for (png, scene) in write_both(&first, &second).unwrap().iter().zip([&first, &second]) {
                let differences = pixels(png).into_iter().zip(pixels(&write(scene).unwrap()));
                assert!(differences.map(|(a, b)| a.abs_diff(b)).max().unwrap() <= 2);
            }
        }
    }

    #[test]
    fn a_shrunk_pixel_is_the_mean_of_those_that_it_covers() {
        let mut pixels = Pixels::blank((4, 2), true);
        let greys = [0, 40, 200, 200, 80, 120, 100, 100];
        pixels.pixmap.data_as_u8_slice_mut().copy_from_slice(greys.map(|grey| [grey; 4]).as_flattened());
        assert_eq!(pixels.shrunk(2, 1).pixmap.data_as_u8_slice(), [[60; 4], [150; 4]].as_flattened());
    }
}
