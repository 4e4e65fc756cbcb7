//! A scene's marks as polygons in pixels, which are made once for all the bands.

use std::ops::Range;

use kurbo::Affine;
use rayon::prelude::*;

use super::hatching::Hatching;
use super::polygon::Polygon;
use super::stroke::{FINE_LINE_PX, Stroker};
use super::to_pixels;
use crate::draw::{Colour, Mark, Scene};

/// Marks that are ready to be painted.
#[derive(Default)]
pub struct Shapes(pub(super) Vec<Shape>);

pub(super) enum Shape {
    Fill(Polygon, Colour),
    Clip(Polygon, Shapes),
    /// Never within a clip.
    Hatching(Hatching),
}

impl Shape {
    pub fn reaches(&self, rows: &Range<u32>) -> bool {
        match self {
            Self::Fill(polygon, _) => polygon.reaches(rows),
            Self::Clip(polygon, inside) => polygon.reaches(rows) && inside.0.iter().any(|shape| shape.reaches(rows)),
            Self::Hatching(hatching) => hatching.reaches(rows),
        }
    }
}

impl Shapes {
    pub fn of(scene: &Scene) -> Self {
        let (mut shapes, mut stroker) = (Self::default(), Stroker::default());
        let marks = scene.layers.iter().flat_map(|(_, marks)| marks);
        marks.for_each(|mark| shapes.add_unclipped(mark, to_pixels(scene), &mut stroker));
        shapes
    }

    /// Made on all cores.
    pub fn of_layers(scene: &Scene, layers: Range<usize>) -> Self {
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
                self.0.push(Shape::Hatching(Hatching::new(path, width * cell_px, *colour, to_pixels)));
            }
            _ => self.add(mark, to_pixels, stroker),
        }
    }

    fn add(&mut self, mark: &Mark, to_pixels: Affine, stroker: &mut Stroker) {
        match mark {
            Mark::Fill(path, colour) => self.0.push(Shape::Fill(Polygon::filling(path, to_pixels), *colour)),
            Mark::Line(path, colour, width) | Mark::Hatching(path, colour, width) => {
                self.0.push(Shape::Fill(stroker.outline(path, *width, to_pixels), *colour));
            }
            Mark::Clip(path, marks) => {
                let mut inside = Self::default();
                marks.iter().for_each(|mark| inside.add(mark, to_pixels, stroker));
                self.0.push(Shape::Clip(Polygon::filling(path, to_pixels), inside));
            }
            Mark::Words(_, marks) => marks.iter().for_each(|mark| self.add(mark, to_pixels, stroker)),
            Mark::Stamp(marks, place) => marks.iter().for_each(|mark| self.add(mark, to_pixels * *place, stroker)),
        }
    }
}
