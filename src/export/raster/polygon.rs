//! Closed rings of straight edges, in pixels, from which a band takes only those that reach it.

use std::ops::Range;

use kurbo::{Affine, BezPath, PathEl, Point};

use super::flatten::flatten;

/// How far the edge of a filled curve may lie from the true one, in pixels.
const TOLERANCE_PX: f64 = 0.25;

/// To be filled by the non-zero rule.
#[derive(Default)]
pub struct Polygon {
    points: Vec<[f32; 2]>,
    rings: Vec<Ring>,
    heights: Heights,
}

struct Ring {
    points: Range<u32>,
    heights: Heights,
}

#[derive(Clone, Copy)]
pub struct Heights {
    top: f32,
    bottom: f32,
}

impl Default for Heights {
    fn default() -> Self {
        Self { top: f32::MAX, bottom: f32::MIN }
    }
}

impl Heights {
    pub fn with(self, y: f32) -> Self {
        Self { top: if y < self.top { y } else { self.top }, bottom: if y > self.bottom { y } else { self.bottom } }
    }

    pub fn reach(self, rows: &Range<u32>) -> bool {
        // Either end is a toss-up, but both are seldom within reach, so one branch is guessed far better than two.
        let (above, below) = (rows.end as f32 - self.top, self.bottom - rows.start as f32);
        (if above < below { above } else { below }) > 0.0
    }
}

impl Polygon {
    pub fn with_room_for(points: usize) -> Self {
        Self { points: Vec::with_capacity(points), ..Self::default() }
    }

    pub fn filling(path: &BezPath, to_pixels: Affine) -> Self {
        let mut polygon = Self::with_room_for(path.elements().len());
        flatten(path, to_pixels, TOLERANCE_PX, |element| match element {
            PathEl::LineTo(to) => polygon.push(to),
            PathEl::MoveTo(to) => {
                polygon.close();
                polygon.push(to);
            }
            _ => polygon.close(),
        });
        polygon.close();
        polygon
    }

    #[inline]
    pub fn push(&mut self, corner: Point) {
        self.points.push([corner.x as f32, corner.y as f32]);
    }

    #[inline]
    pub fn add_ring(&mut self, corners: [Point; 4]) {
        self.points.extend(corners.map(|corner| [corner.x as f32, corner.y as f32]));
        self.close();
    }

    /// Makes a ring of the corners pushed since the last.
    #[inline]
    pub fn close(&mut self) {
        let points = self.rings.last().map_or(0, |ring| ring.points.end)..self.points.len() as u32;
        if !points.is_empty() {
            let heights =
                self.points[points.start as usize..].iter().fold(Heights::default(), |all, &[_, y]| all.with(y));
            self.heights = self.heights.with(heights.top).with(heights.bottom);
            self.rings.push(Ring { points, heights });
        }
    }

    pub fn reaches(&self, rows: &Range<u32>) -> bool {
        self.heights.reach(rows)
    }

    /// Adds a path that covers the same pixels of these rows, and may be anything elsewhere.
    pub fn trace(&self, rows: &Range<u32>, path: &mut Vec<PathEl>) {
        let point = |&[x, y]: &[f32; 2]| Point::new(x.into(), y.into());
        let (top, bottom) = (rows.start as f32, rows.end as f32);
        for ring in self.rings.iter().filter(|ring| ring.heights.reach(rows)) {
            let points = &self.points[ring.points.start as usize..ring.points.end as usize];
            path.push(PathEl::MoveTo(point(&points[0])));
            if points.len() <= 8 || (ring.heights.top >= top && ring.heights.bottom <= bottom) {
                path.extend(points[1..].iter().map(|it| PathEl::LineTo(point(it))));
            } else {
                // -1 above the rows and 1 below them. A corner between two others on its own side is not needed.
                let side = |&[_, y]: &[f32; 2]| i32::from(y >= bottom) - i32::from(y <= top);
                let mut sides = [0, side(&points[0]), points.get(1).map_or(0, side)];
                for pair in points[1..].windows(2) {
                    sides = [sides[1], sides[2], side(&pair[1])];
                    if (sides[0] + sides[1] + sides[2]).abs() < 3 {
                        path.push(PathEl::LineTo(point(&pair[0])));
                    }
                }
                path.push(PathEl::LineTo(point(&points[points.len() - 1])));
            }
            path.push(PathEl::ClosePath);
        }
    }

    #[cfg(test)]
    pub fn path(&self, rows: Range<u32>) -> BezPath {
        let mut elements = Vec::new();
        self.trace(&rows, &mut elements);
        BezPath::from_vec(elements)
    }
}

#[cfg(test)]
mod tests {
    use kurbo::Shape;

    use super::*;
    use crate::seed::Stream;

    #[test]
    fn a_band_is_given_fewer_edges_that_wind_round_its_pixels_as_all_do() {
        let rng = &mut Stream::from_number(1);
        let anywhere = |rng: &mut Stream| Point::new(rng.real(0.0, 100.0), rng.real(0.0, 100.0));
        for _ in 0..50 {
            let mut polygon = Polygon::default();
            for _ in 0..4 {
                (0..rng.range(1, 40)).for_each(|_| polygon.push(anywhere(rng)));
                polygon.close();
            }
            let (whole, part) = (polygon.path(0..100), polygon.path(70..80));
            assert!(part.elements().len() < whole.elements().len());
            for _ in 0..100 {
                let point = Point::new(rng.real(0.0, 100.0), rng.real(70.0, 80.0));
                assert_eq!(part.winding(point), whole.winding(point));
            }
        }
    }
}
