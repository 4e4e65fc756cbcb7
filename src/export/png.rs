//! Scenes and pixels as PNGs.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::raster;
use crate::draw::{Bitmap, Scene};
use crate::error::Error;

pub fn write(scene: &Scene) -> Result<Vec<u8>, Error> {
    encode(&raster::pixels(scene))
}

/// The bottom layers that the two have in common are drawn once.
pub fn write_both(first: &Scene, second: &Scene) -> Result<[Vec<u8>; 2], Error> {
    let (first, second) = match raster::pixels_of_both(first, second) {
        Some([first, second]) => rayon::join(move || encode(&first), move || encode(&second)),
        None => rayon::join(|| write(first), || write(second)),
    };
    Ok([first?, second?])
}

pub fn encode(Bitmap { size, channels, bytes, .. }: &Bitmap) -> Result<Vec<u8>, Error> {
    let (mut file, colours) =
        (Vec::new(), if *channels == 1 { ExtendedColorType::L8 } else { ExtendedColorType::Rgb8 });
    // Paeth's filter makes an ink map a quarter smaller than the simpler ones do, and trying them all gains little more.
    PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Paeth)
        .write_image(bytes, size.0, size.1, colours)
        .map_err(|cause| Error::generation(format!("cannot encode a PNG: {cause}")))?;
    Ok(file)
}
