//! Turns a line with round ends and joins into the polygon that it covers.

use kurbo::{Affine, BezPath, ParamCurve, PathEl, Point, Stroke, StrokeCtx, StrokeOpts, Vec2};

use super::polygon::Polygon;

/// How far a curve of the outline may lie from the true one, in pixels.
const TOLERANCE_PX: f64 = 0.25;

#[derive(Default)]
pub struct Stroker(StrokeCtx);

impl Stroker {
    /// For transforms that keep proportions.
    pub fn outline(&mut self, path: &BezPath, width: f64, to_pixels: Affine) -> Polygon {
        let pen = Stroke::new(width * to_pixels.determinant().abs().sqrt());
        let steps = broken_at_tight_bends(path, width / 2.0).map(|step| to_pixels * step);
        kurbo::stroke_with(steps, &pen, &StrokeOpts::default(), TOLERANCE_PX, &mut self.0);
        Polygon::filling(self.0.output(), Affine::IDENTITY)
    }
}

/// `kurbo` leaves a hole where the inside of a join reaches past the step beside it. Two round ends cover the same.
fn broken_at_tight_bends(path: &BezPath, half_width: f64) -> impl Iterator<Item = PathEl> {
    let mut last: Option<(Point, Vec2)> = None;
    path.segments().flat_map(move |step| {
        let (start, chord) = (step.start(), step.end() - step.start());
        let joins = last.replace((step.end(), chord)).is_some_and(|(end, before)| {
            let (lengths, shorter) = (before.hypot2() * chord.hypot2(), before.hypot2().min(chord.hypot2()));
            let reach = if before.dot(chord) < 0.0 { lengths } else { before.cross(chord).powi(2) };
            end == start && half_width * half_width * reach < shorter * lengths
        });
        (!joins).then_some(PathEl::MoveTo(start)).into_iter().chain([step.as_path_el()])
    })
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
}
