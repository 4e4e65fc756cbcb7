//! The captions of a contact sheet.

use crate::draw::fonts::Font;
use crate::draw::lettering::Lettering;
use crate::draw::{Colour, Scene};
use crate::geometry::{Point, Rect};

const COLUMNS: usize = 5;
const GAP_PX: f64 = 16.0;
const CAPTION_PX: f64 = 30.0;
const NARROWEST_PX: f64 = 150.0;

/// A sheet whose unit is a pixel, and the place of each picture on it.
pub fn contact_sheet(captions: &[&str], (width, height): (u32, u32)) -> (Scene, Vec<Rect>) {
    let size = (f64::from(width), f64::from(height));
    let step = (size.0.max(NARROWEST_PX) + GAP_PX, size.1 + CAPTION_PX + GAP_PX);
    let corner = |i: usize| Point::new(GAP_PX + step.0 * (i % COLUMNS) as f64, GAP_PX + step.1 * (i / COLUMNS) as f64);
    let places: Vec<Rect> = (0..captions.len()).map(|i| Rect::from_origin_size(corner(i), size)).collect();
    let lettered = captions.iter().zip(&places).map(|(caption, place)| {
        Lettering::new(caption, Font::Bold, 20.0).starting(
            Point::new(place.x0, place.y1 + CAPTION_PX / 2.0),
            Colour::rgb(0x141414),
            None,
        )
    });
    let (columns, rows) = (captions.len().clamp(1, COLUMNS) as f64, captions.len().div_ceil(COLUMNS) as f64);
    let sheet = Scene {
        title: "Contact sheet".to_owned(),
        view: Rect::new(0.0, 0.0, GAP_PX + step.0 * columns, GAP_PX + step.1 * rows),
        cell_px: 1,
        number_size: CAPTION_PX,
        paper: Colour::rgb(0xffffff),
        is_grey: false,
        layers: vec![("captions", lettered.collect())],
    };
    (sheet, places)
}
