//! The pictures of the DM's notes, as they are printed.

use std::io::Cursor;
use std::sync::Arc;

use image::{DynamicImage, ImageDecoder, ImageReader};
use kurbo::Rect;

use crate::book::{OutsideSort, Run};
use crate::draw::{Bitmap, Colour, Mark, Scene};

/// More than a column needs at 300 to the inch.
const LONGEST_SIDE_PX: u32 = 1400;
/// A small file may hold a vast picture.
const MOST_PIXELS: u64 = 64_000_000;

/// A cell of it is a pixel. None if the run is no picture in the folder, or if that is damaged: its address is then printed.
pub fn of(run: &Run) -> Option<Scene> {
    let OutsideSort::Picture(Some(picture)) = &run.outside.as_ref()?.sort else { return None };
    let mut decoder =
        ImageReader::new(Cursor::new(&picture.bytes[..])).with_guessed_format().ok()?.into_decoder().ok()?;
    let ((width, height), orientation) = (decoder.dimensions(), decoder.orientation().ok()?);
    if !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return None;
    }
    let mut image = DynamicImage::from_decoder(decoder).ok()?;
    if width.max(height) > LONGEST_SIDE_PX {
        image = image.thumbnail(LONGEST_SIDE_PX, LONGEST_SIDE_PX);
    }
    image.apply_orientation(orientation);
    let image = image.into_rgba8();
    let on_white = |&image::Rgba([red, green, blue, alpha]): &image::Rgba<u8>| {
        [red, green, blue].map(|shade| 255 - (u16::from(255 - shade) * u16::from(alpha) / 255) as u8)
    };
    let view = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
    let bitmap = Bitmap::rgb(image.dimensions(), image.pixels().flat_map(on_white).collect());
    let layers = vec![("picture", vec![Mark::Bitmap(Arc::new(bitmap), view)])];
    let paper = Colour::rgb(0xffffff);
    Some(Scene { title: String::new(), view, cell_px: 1, number_size: 1.0, paper, is_grey: false, layers })
}
