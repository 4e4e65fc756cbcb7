//! Turns a line with round ends and joins into the polygon that it covers.
//!
//! The rasteriser's time goes with the number of edges. `kurbo`'s stroker gives five or six to each corner and eight to a
//! plain stroke, and a furnished map is little else. This gives two and four wherever the difference cannot be seen.

use std::f64::consts::FRAC_PI_4;

use kurbo::{Affine, BezPath, PathEl, Point, Vec2};

use super::flatten::flatten;
use super::polygon::Polygon;

/// How far an edge may lie from the true one, in pixels.
const TOLERANCE_PX: f64 = 0.22;
/// On a thinner line a round end differs from a square one of the same area by less than a pixel of ink.
pub const FINE_LINE_PX: f64 = 2.4;

#[derive(Default)]
pub struct Stroker {
    outline: Polygon,
    points: Vec<Point>,
    half: f64,
}

impl Stroker {
    /// For transforms that keep proportions.
    pub fn outline(&mut self, path: &BezPath, width: f64, to_pixels: Affine) -> Polygon {
        self.half = width * to_pixels.determinant().abs().sqrt() / 2.0;
        self.outline = Polygon::with_room_for(2 * path.elements().len());
        let (nothing, mut has_step) = (TOLERANCE_PX * TOLERANCE_PX / 100.0, false);
        flatten(path, to_pixels, TOLERANCE_PX, |element| match element {
            PathEl::LineTo(to) => {
                has_step = true;
                if self.points.last().is_none_or(|last| last.distance_squared(to) > nothing) {
                    self.points.push(to);
                }
            }
            PathEl::MoveTo(to) => {
                self.finish(std::mem::take(&mut has_step), false);
                self.points.push(to);
            }
            _ => {
                if self.points.len() > 1
                    && self.points[0].distance_squared(self.points[self.points.len() - 1]) <= nothing
                {
                    self.points.pop();
                }
                self.finish(std::mem::take(&mut has_step), true);
            }
        });
        self.finish(has_step, false);
        std::mem::take(&mut self.outline)
    }

    fn finish(&mut self, has_step: bool, is_closed: bool) {
        let mut points = std::mem::take(&mut self.points);
        if let [only] = points[..] {
            points.push(only + (TOLERANCE_PX / 10.0, 0.0));
        }
        if let ([from, to], true) = (&points[..], has_step && self.is_fine()) {
            let along = (*to - *from) * (self.half / from.distance(*to));
            let (out, end) = (along.turn_90(), along * FRAC_PI_4);
            self.outline.add_ring([*from + out - end, *to + out + end, *to - out + end, *from - out - end]);
        } else if has_step && !points.is_empty() {
            let is_ring = is_closed && points.len() > 2;
            for is_first_side in [true, false] {
                self.side(&points, is_ring);
                if is_ring || !is_first_side {
                    self.outline.close();
                }
                points.reverse();
            }
        }
        points.clear();
        self.points = points;
    }

    fn is_fine(&self) -> bool {
        2.0 * self.half < FINE_LINE_PX
    }

    /// Along the right of the points, from half way round the first end to half way round the last.
    fn side(&mut self, points: &[Point], is_ring: bool) {
        let step = |from: Point, to: Point| {
            let length = from.distance(to).max(f64::MIN_POSITIVE);
            ((to - from) / length, length)
        };
        let (first, last, half) = (points[0], points[points.len() - 1], self.half);
        let (is_fine, mut pen) = (self.is_fine(), Pen { outline: &mut self.outline, half });
        let square_end = if is_fine { half * FRAC_PI_4 } else { 0.0 };
        let mut before = if is_ring { step(last, first) } else { step(first, points[1]) };
        if !is_ring {
            pen.to(first + before.0.turn_90() * half - before.0 * square_end);
        }
        for i in if is_ring { 0..points.len() } else { 1..points.len() - 1 } {
            let after = step(points[i], *points.get(i + 1).unwrap_or(&first));
            pen.corner(points[i], before, after);
            before = after;
        }
        if !is_ring {
            let (along, out) = (before.0, before.0.turn_90());
            pen.to(last + out * half + along * square_end);
            if !is_fine {
                pen.arc(last, out, along);
                pen.arc(last, along, -out);
            }
        }
    }
}

struct Pen<'a> {
    outline: &'a mut Polygon,
    half: f64,
}

impl Pen<'_> {
    fn to(&mut self, point: Point) {
        self.outline.push(point);
    }

    /// Each step is its direction and its length.
    fn corner(&mut self, at: Point, (a, before): (Vec2, f64), (b, after): (Vec2, f64)) {
        let (from, to, straightness) = (a.turn_90(), b.turn_90(), 1.0 + a.dot(b));
        let is_inner = a.cross(b) > 0.0;
        let is_mitred = match is_inner {
            true => self.half * a.cross(b) < straightness * before.min(after) / 2.0,
            false => 2.0 * self.half * self.half < straightness * (self.half + TOLERANCE_PX).powi(2),
        };
        if is_mitred {
            return self.to(at + (from + to) * (self.half / straightness));
        }
        self.to(at + from * self.half);
        if is_inner {
            self.to(at);
            self.to(at + to * self.half);
        } else if straightness < 1.0 {
            let tip = (a - b).normalize();
            self.arc(at, from, tip);
            self.arc(at, tip, to);
        } else {
            self.arc(at, from, to);
        }
    }

    /// Between unit vectors no more than a quarter turn apart. The pen is at the first already.
    fn arc(&mut self, centre: Point, from: Vec2, to: Vec2) {
        let middle = (from + to) / 2.0;
        if self.half * (1.0 - middle.length()) > TOLERANCE_PX.max(self.half / 1e4) {
            self.arc(centre, from, middle.normalize());
            self.arc(centre, middle.normalize(), to);
        } else {
            self.to(centre + to * self.half);
        }
    }
}

#[cfg(test)]
mod tests {
    use kurbo::Shape;

    use super::*;
    use crate::geometry::plots::line;
    use crate::seed::Stream;

    #[test]
    fn an_outline_covers_just_what_is_within_half_the_width() {
        let (rng, mut stroker) = (&mut Stream::from_number(1), Stroker::default());
        let anywhere = |rng: &mut Stream| Point::new(rng.real(0.0, 40.0), rng.real(0.0, 40.0));
        for _ in 0..300 {
            let (width, reach, mut points) = (rng.real(3.0, 14.0), rng.real(0.5, 15.0), vec![anywhere(rng)]);
            for _ in 0..rng.range(1, 9) {
                points.push(points[points.len() - 1] + (rng.real(-reach, reach), rng.real(-reach, reach)));
            }
            let mut path = BezPath::from_iter([PathEl::MoveTo(points[0])]);
            points[1..].iter().for_each(|&point| path.line_to(point));
            if rng.percent(50) {
                path.close_path();
                points.push(points[0]);
            }
            let outline = stroker.outline(&path, width, Affine::IDENTITY).path(0..40);
            for _ in 0..200 {
                let point = anywhere(rng);
                let beyond = line::distance(&points, point) - width / 2.0;
                assert!(beyond.abs() < 0.3 || outline.contains(point) == (beyond < 0.0), "{point} of {points:?}");
            }
        }
    }

    #[test]
    fn a_fine_stroke_has_four_corners_and_the_area_of_a_round_ended_one() {
        let stroke = BezPath::from_iter([PathEl::MoveTo(Point::ZERO), PathEl::LineTo(Point::new(6.0, 8.0))]);
        let outline = Stroker::default().outline(&stroke, 2.0, Affine::IDENTITY).path(0..8);
        assert_eq!(outline.segments().count(), 4);
        assert!((outline.area().abs() - 20.0 - std::f64::consts::PI).abs() < 1e-4);
    }
}
