//! Tokens as round pictures.

use std::collections::BTreeMap;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use kurbo::Vec2;
use rayon::prelude::*;

use super::{digest, slug};
use crate::draw::token::{RADIUS, TokenFace};
use crate::draw::{OwnFonts, Scene};
use crate::error::Error;
use crate::export::{File, raster};

/// Twice a usual square, for those who zoom in.
const SQUARE_PX: u32 = 140;
const MOST_PX: u32 = 280;

/// Safe in an address. The same picture always has the same name, which tells no more than the picture does.
pub fn plain_name(token: &TokenFace) -> String {
    format!("{}.png", &digest(&format!("{} {} {:?}", token.initials(), token.is_named, token.likeness))[..12])
}

/// For a DM to find it by, with its size in squares if it has several.
fn telling_name(token: &TokenFace) -> String {
    let (folder, span) = (if token.is_named { "tokens/named" } else { "tokens" }, token.span());
    let stem =
        Some(slug(&token.name)).filter(|it| token.name.is_ascii() && !it.is_empty() && !crate::filename::is_device(it));
    let stem = stem.unwrap_or_else(|| format!("{}-{}", slug(&token.name), &digest(&token.name)[..6]));
    let size = if span > 1 { format!(" [{span}x{span}]") } else { String::new() };
    format!("{folder}/{}{size}.png", stem.trim_start_matches('-'))
}

pub fn loose(tokens: impl IntoIterator<Item = TokenFace>, fonts: &OwnFonts) -> Result<Vec<File>, Error> {
    files(tokens.into_iter().map(|token| (telling_name(&token), token)).collect(), fonts)
}

/// Each at its path.
pub fn files(tokens: BTreeMap<String, TokenFace>, fonts: &OwnFonts) -> Result<Vec<File>, Error> {
    let file = |(path, token): (String, TokenFace)| {
        let side = (SQUARE_PX * token.span() as u32).min(MOST_PX);
        Ok(File::new(path, round_png(token.picture(false, fonts), side)?))
    };
    Vec::from_iter(tokens).into_par_iter().map(file).collect()
}

/// Clear outside its disc.
pub fn round_png(scene: Scene, side: u32) -> Result<Vec<u8>, Error> {
    let (pixels, middle) = (raster::pixels(&Scene { cell_px: side, ..scene }), f64::from(side) / 2.0 - 0.5);
    let with_alpha = |(i, &[red, green, blue]): (u32, &[u8; 3])| {
        let out = Vec2::new(f64::from(i % side) - middle, f64::from(i / side) - middle).length();
        [red, green, blue, ((RADIUS * f64::from(side) - out + 0.5).clamp(0.0, 1.0) * 255.0) as u8]
    };
    let (bytes, mut file) = (Vec::from_iter((0..).zip(pixels.bytes.as_chunks().0).flat_map(with_alpha)), Vec::new());
    PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Sub)
        .write_image(&bytes, side, side, ExtendedColorType::Rgba8)
        .map_err(|cause| Error::generation(format!("cannot encode a PNG: {cause}")))?;
    Ok(file)
}
