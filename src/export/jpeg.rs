//! Painted pixels as JPEGs. The `image` crate's encoder takes three times as long.

use std::sync::Arc;

use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

use super::raster;
use crate::draw::{Bitmap, Scene};

const QUALITY: u8 = 85;

pub fn write(scene: &Scene) -> Vec<u8> {
    encode(&raster::pixels(scene))
}

/// It is encoded once, however many files hold it.
pub fn of(bitmap: &Bitmap) -> Arc<Vec<u8>> {
    bitmap.jpeg.get_or_init(|| Arc::new(encode(bitmap))).clone()
}

fn encode(Bitmap { size, channels, bytes, .. }: &Bitmap) -> Vec<u8> {
    let mut file = Vec::with_capacity(bytes.len() / 8);
    let mut encoder = Encoder::new(&mut file, QUALITY);
    encoder.set_sampling_factor(SamplingFactor::R_4_2_0);
    encoder
        .encode(bytes, size.0 as u16, size.1 as u16, if *channels == 1 { ColorType::Luma } else { ColorType::Rgb })
        .expect("a bitmap has as many bytes as its size says, and memory takes any write");
    file
}
