//! A scene's marks as polygons in pixels, which are made once for all the bands.

use std::ops::Range;

use kurbo::Affine;
use rayon::prelude::*;

use super::hatching::Hatching;
use super::placed::{Pasted, ScaledPicture};
use super::polygon::Polygon;
use super::stroke::{FINE_LINE_PX, Stroker};
use super::to_pixels;
use crate::draw::{Colour, Mark, Scene};

/// The furniture of a small picture has many parts narrower than this, which would cost as much as any to paint.
const SPECK_PX: f64 = 1.5;

/// Marks that are ready to be painted.
#[derive(Default)]
pub struct Shapes(pub(super) Vec<RasterShape>);

pub(super) enum RasterShape {
    Fill(Polygon, Colour),
    Clip(Polygon, Shapes),
    /// Never within a clip.
    Hatching(Hatching),
    /// Never within a clip.
    Pasted(Pasted),
    Stretched(Box<ScaledPicture>),
}

impl RasterShape {
    pub fn reaches(&self, rows: &Range<u32>) -> bool {
        match self {
            Self::Fill(polygon, _) => polygon.reaches(rows),
            Self::Clip(polygon, inside) => polygon.reaches(rows) && inside.0.iter().any(|shape| shape.reaches(rows)),
            Self::Hatching(hatching) => hatching.reaches(rows),
            Self::Pasted(bitmap) => bitmap.reaches(rows),
            Self::Stretched(bitmap) => bitmap.reaches(rows),
        }
    }
}

impl Shapes {
    /// Made on all cores.
    pub fn of(scene: &Scene, layers: Range<usize>) -> Self {
        let marks = Vec::from_iter(scene.layers[layers].iter().flat_map(|(_, marks)| marks));
        let add = |(mut shapes, mut stroker): (Self, Stroker), mark| {
            shapes.add_unclipped(mark, to_pixels(scene), &mut stroker);
            (shapes, stroker)
        };
        Self(marks.into_par_iter().fold(Default::default, add).flat_map_iter(|(shapes, _)| shapes.0).collect())
    }

    fn add_unclipped(&mut self, mark: &Mark, to_pixels: Affine, stroker: &mut Stroker) {
        let cell_px = to_pixels.as_coeffs()[0];
        match mark {
            Mark::Hatching(path, colour, width) if width * cell_px < FINE_LINE_PX => {
                self.0.push(RasterShape::Hatching(Hatching::new(path, width * cell_px, *colour, to_pixels)));
            }
            Mark::Bitmap(bitmap, place) => match Pasted::at(bitmap, to_pixels.transform_rect_bbox(*place)) {
                Some(pasted) => self.0.push(RasterShape::Pasted(pasted)),
                None => self.add(mark, to_pixels, stroker),
            },
            _ => self.add(mark, to_pixels, stroker),
        }
    }

    fn add(&mut self, mark: &Mark, to_pixels: Affine, stroker: &mut Stroker) {
        match mark {
            Mark::Fill(path, colour) => self.0.push(RasterShape::Fill(Polygon::filling(path, to_pixels), *colour)),
            Mark::Line(path, colour, width) | Mark::Hatching(path, colour, width) => {
                self.0.push(RasterShape::Fill(stroker.outline(path, *width, to_pixels), *colour));
            }
            Mark::Clip(path, marks) => {
                let mut inside = Self::default();
                marks.iter().for_each(|mark| inside.add(mark, to_pixels, stroker));
                self.0.push(RasterShape::Clip(Polygon::filling(path, to_pixels), inside));
            }
            Mark::Words(_, marks) => marks.iter().for_each(|mark| self.add(mark, to_pixels, stroker)),
            Mark::Stamp(marks, place) => {
                let placed = to_pixels * *place;
                let speck = SPECK_PX / placed.determinant().abs().sqrt();
                marks.iter().filter(|it| !is_within(it, speck)).for_each(|mark| self.add(mark, placed, stroker));
            }
            Mark::Bitmap(bitmap, place) => {
                self.0.push(RasterShape::Stretched(Box::new(ScaledPicture::over(
                    bitmap,
                    to_pixels.transform_rect_bbox(*place),
                ))));
            }
        }
    }
}

fn is_within(mark: &Mark, side: f64) -> bool {
    matches!(mark, Mark::Fill(path, _) | Mark::Line(path, ..) if path.control_box().size().max_side() < side)
}
