//! A scene as pixels, and pixels as a PNG.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageBuffer, ImageEncoder, Rgba};
use kurbo::{Affine, Cap, Join, Point, Rect, Stroke};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};

use crate::draw::{Colour, Mark, Scene};
use crate::error::Error;

/// On a thinner line a round end differs from a square one by less than a pixel of ink, and is much slower to draw.
const FINE_LINE_PX: f64 = 2.4;

pub fn write(scene: &Scene) -> Result<Vec<u8>, Error> {
    Pixels::of(scene).encode()
}

pub struct Pixels {
    pub(super) pixmap: Pixmap,
    pub(super) is_grey: bool,
}

impl Pixels {
    pub fn of(scene: &Scene) -> Self {
        let mut pixels = Self::blank(scene.size_px(), scene.is_grey);
        pixels.draw(scene, TargetInit::Clear(paint(scene.paper)));
        pixels
    }

    fn blank((width, height): (u32, u32), is_grey: bool) -> Self {
        Self { pixmap: Pixmap::new(width as u16, height as u16), is_grey }
    }

    /// These pixels at `place` on a larger scene's paper, beneath its marks. It saves drawing them twice.
    pub fn under(&self, sheet: &Scene, place: Rect) -> Self {
        let mut pixels = Self::blank(sheet.size_px(), sheet.is_grey);
        pixels.pixmap.data_as_u8_slice_mut().as_chunks_mut::<4>().0.fill(sheet.paper.0);
        pixels.paste(self, ((place.origin() - sheet.view.origin()) * f64::from(sheet.cell_px)).to_point());
        pixels.draw(sheet, TargetInit::SrcOver);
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

    pub fn shrunk(&self, width: u32, height: u32) -> Self {
        let mut small = Self::blank((width, height), self.is_grey);
        if let Some(whole) =
            ImageBuffer::<Rgba<u8>, _>::from_raw(self.size().0, self.size().1, self.pixmap.data_as_u8_slice())
        {
            small.pixmap.data_as_u8_slice_mut().copy_from_slice(&image::imageops::thumbnail(&whole, width, height));
        }
        small
    }

    fn draw(&mut self, scene: &Scene, target_init: TargetInit) {
        let mut context = RenderContext::new(self.pixmap.width(), self.pixmap.height());
        context.set_transform(Affine::scale(scene.cell_px.into()) * Affine::translate(-scene.view.origin().to_vec2()));
        scene.layers.iter().for_each(|(_, marks)| draw(&mut context, marks));
        context.flush();
        context.render_with(
            &mut self.pixmap,
            &mut Resources::new(),
            RasterizerSettings { target_init, ..Default::default() },
        );
    }

    pub fn encode(&self) -> Result<Vec<u8>, Error> {
        let rgba = self.pixmap.data_as_u8_slice().as_chunks::<4>().0.iter();
        let (pixels, channels): (Vec<u8>, _) = match self.is_grey {
            true => (rgba.map(|pixel| pixel[0]).collect(), ExtendedColorType::L8),
            false => (
                rgba.map(|&[red, green, blue, _]| [red, green, blue]).collect::<Vec<_>>().into_flattened(),
                ExtendedColorType::Rgb8,
            ),
        };
        let mut file = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Up);
        encoder
            .write_image(&pixels, self.size().0, self.size().1, channels)
            .map_err(|cause| Error::generation(format!("cannot encode a PNG: {cause}")))?;
        Ok(file)
    }
}

fn paint(Colour([red, green, blue, alpha]): Colour) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(red, green, blue, alpha)
}

fn draw(context: &mut RenderContext, marks: &[Mark]) {
    for mark in marks {
        match mark {
            Mark::Fill(path, colour) => {
                context.set_paint(paint(*colour));
                context.fill_path(path);
            }
            Mark::Line(path, colour, width) => {
                context.set_paint(paint(*colour));
                let is_fine = width * context.transform().determinant().abs().sqrt() < FINE_LINE_PX;
                let stroke = Stroke::new(*width);
                context.set_stroke(if is_fine { stroke.with_caps(Cap::Square).with_join(Join::Bevel) } else { stroke });
                context.stroke_path(path);
            }
            Mark::Clip(path, marks) => {
                context.push_clip_path(path);
                draw(context, marks);
                context.pop_clip();
            }
            Mark::Words(_, marks) => draw(context, marks),
            Mark::Stamp(marks, place) => {
                let outer = *context.transform();
                context.set_transform(outer * *place);
                draw(context, marks);
                context.set_transform(outer);
            }
        }
    }
}
