//! A scene as a PNG.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use kurbo::{Affine, Stroke};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::{Pixmap, RenderContext, Resources};

use crate::draw::{Colour, Mark, Scene};
use crate::error::Error;

pub fn write(scene: &Scene) -> Result<Vec<u8>, Error> {
    let (width, height) = scene.size_px();
    let mut context = RenderContext::new(width as u16, height as u16);
    context.set_transform(Affine::scale(scene.cell_px.into()) * Affine::translate(-scene.view.origin().to_vec2()));
    context.set_paint(paint(scene.paper));
    context.fill_rect(&scene.view.inflate(1.0, 1.0));
    scene.layers.iter().for_each(|(_, marks)| draw(&mut context, marks));
    context.flush();
    let mut pixmap = Pixmap::new(width as u16, height as u16);
    context.render(&mut pixmap, &mut Resources::new());

    let rgba = pixmap.data_as_u8_slice().as_chunks::<4>().0.iter();
    let (pixels, channels): (Vec<u8>, _) = match scene.is_grey {
        true => (rgba.map(|pixel| pixel[0]).collect(), ExtendedColorType::L8),
        false => (
            rgba.map(|&[red, green, blue, _]| [red, green, blue]).collect::<Vec<_>>().into_flattened(),
            ExtendedColorType::Rgb8,
        ),
    };
    let mut file = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Up);
    encoder
        .write_image(&pixels, width, height, channels)
        .map_err(|cause| Error::generation(format!("cannot encode a PNG: {cause}")))?;
    Ok(file)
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
                context.set_stroke(Stroke::new(*width));
                context.stroke_path(path);
            }
            Mark::Clip(path, marks) => {
                context.push_clip_path(path);
                draw(context, marks);
                context.pop_clip();
            }
            Mark::Words(_, marks) => draw(context, marks),
        }
    }
}
