//! A tabletop's picture, in a format and a size that any of them will take.

use std::io::Cursor;

use image::{ImageFormat, ImageReader};

use super::USUAL_SQUARE_PX;
use crate::draw::tabletop::Tabletop;
use crate::draw::{Look, Scene};
use crate::error::Error;
use crate::export::{jpeg, png, raster};

/// Foundry takes no smaller square.
pub const SMALLEST_GRID_PX: u32 = 20;

const LONGEST_SIDE_PX: u32 = 8192;
const LARGEST_BYTES: usize = 10_000_000;
/// It leaves room for the walls, and for the third that base64 adds, in a file of 5 MB.
const COMPACT_BYTES: usize = 3_500_000;

/// A drawing's bytes and their ending. In colour it is a JPEG, which is a third of the size.
pub fn flat(scene: &Scene) -> Result<(Vec<u8>, &'static str), Error> {
    let pixels = raster::pixels(scene);
    Ok(if scene.is_grey { (png::encode(&pixels)?, "png") } else { (jpeg::of(&pixels).to_vec(), "jpg") })
}

pub struct Image {
    pub bytes: Vec<u8>,
    /// `png` or `jpg`.
    pub ending: &'static str,
    pub square_px: u32,
    /// Whether the tabletop should show its own grid.
    pub wants_grid: bool,
    /// Says so, if its squares are smaller than was asked.
    pub note: Option<String>,
}

impl Image {
    /// `draw` is given the pixels to a square, and a look without a grid, since that is the tabletop's to rule.
    pub fn of(map: &Tabletop, look: Look, wanted_px: u32, draw: &dyn Fn(Look, u32) -> Scene) -> Result<Self, Error> {
        let image = Self::within(LARGEST_BYTES, map, look, wanted_px, draw)?;
        let note = (image.square_px < wanted_px).then(|| {
            let limits = format!("{LONGEST_SIDE_PX} px a side and 10 MB");
            format!("its squares are {} px instead of {wanted_px}, to stay within {limits}", image.square_px)
        });
        Ok(Self { note, ..image })
    }

    /// For a map whose user has asked for no size. A painting has smaller squares than usual
    /// if it would have more than `most_pixels`.
    pub fn compact(
        map: &Tabletop,
        look: Look,
        most_pixels: u32,
        draw: &dyn Fn(Look, u32) -> Scene,
    ) -> Result<Self, Error> {
        if !look.is_painted() {
            return Self::of(map, look, USUAL_SQUARE_PX, draw);
        }
        let square_px = USUAL_SQUARE_PX.min((most_pixels / (map.columns * map.rows)).isqrt().max(SMALLEST_GRID_PX));
        Self::within(COMPACT_BYTES, map, look, square_px, draw)
    }

    fn within(
        most_bytes: usize,
        map: &Tabletop,
        look: Look,
        wanted_px: u32,
        draw: &dyn Fn(Look, u32) -> Scene,
    ) -> Result<Self, Error> {
        let encoded = |square_px: u32| {
            let pixels = raster::pixels(&draw(Look { grid: false, ..look }, square_px));
            if look.is_painted() { Ok(jpeg::of(&pixels).to_vec()) } else { png::encode(&pixels) }
        };
        let mut square_px = wanted_px.min(LONGEST_SIDE_PX / map.columns.max(map.rows));
        let mut bytes = encoded(square_px)?;
        while bytes.len() > most_bytes {
            // A picture's size falls more slowly than its area.
            let share = most_bytes as f64 / bytes.len() as f64;
            square_px = (f64::from(square_px) * share.sqrt() * share.sqrt().sqrt() * 0.98) as u32;
            bytes = encoded(square_px)?;
        }
        let ending = if look.is_painted() { "jpg" } else { "png" };
        Ok(Self { bytes, ending, square_px, wants_grid: look.grid, note: None })
    }

    /// One that was written before, of a map so many squares wide. It is taken to have its grid in it.
    pub fn stored(bytes: Vec<u8>, columns: u32) -> Option<Self> {
        let reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format().ok()?;
        let ending = if reader.format()? == ImageFormat::Jpeg { "jpg" } else { "png" };
        let square_px = reader.into_dimensions().ok()?.0.checked_div(columns).filter(|px| *px > 0)?;
        Some(Self { bytes, ending, square_px, wants_grid: false, note: None })
    }
}
