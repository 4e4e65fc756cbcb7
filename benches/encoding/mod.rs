//! The floor of every picture: its pixels as a PNG, by the `image` crate's quickest settings.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageEncoder};

pub fn quickest(pixels: &DynamicImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up)
        .write_image(pixels.as_bytes(), pixels.width(), pixels.height(), pixels.color().into())
        .unwrap();
    bytes
}
