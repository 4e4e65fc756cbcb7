//! Curves as straight steps. `kurbo` finds slightly fewer, but takes longer over it than they take to paint.

use kurbo::{Affine, BezPath, CubicBez, ParamCurve, PathEl, Point, QuadBez};

/// So that no curve of a user's drawing can take long.
const MOST_STEPS: f64 = 256.0;

/// Gives `take` moves, lines and closes, in pixels, that lie within `tolerance` of the path.
#[inline]
pub fn flatten(path: &BezPath, to_pixels: Affine, tolerance: f64, mut take: impl FnMut(PathEl)) {
    let bend = |a: Point, b: Point, c: Point| ((a - b) + (c - b)).hypot2();
    let (mut pen, mut start) = (Point::ZERO, Point::ZERO);
    for &element in path.elements() {
        let element = to_pixels * element;
        // Wang's formula bounds how far a curve strays from its chord. It falls with the square of the steps.
        let (curve, stray) = match element {
            PathEl::QuadTo(b, c) => (QuadBez::new(pen, b, c).raise(), bend(pen, b, c).sqrt() / 4.0),
            PathEl::CurveTo(b, c, d) => (CubicBez::new(pen, b, c, d), bend(pen, b, c).max(bend(b, c, d)).sqrt() * 0.75),
            _ => {
                pen = element.end_point().unwrap_or(start);
                start = if matches!(element, PathEl::MoveTo(_)) { pen } else { start };
                take(element);
                continue;
            }
        };
        let steps = (stray / tolerance).sqrt().min(MOST_STEPS) as u32 + 1;
        (1..steps).for_each(|step| take(PathEl::LineTo(curve.eval(f64::from(step) / f64::from(steps)))));
        pen = curve.p3;
        take(PathEl::LineTo(pen));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::plots::line;
    use crate::seed::Stream;

    #[test]
    fn no_point_of_a_curve_is_further_from_its_steps_than_the_tolerance() {
        let rng = &mut Stream::from_number(1);
        for size in 1..100 {
            let [a, b, c, d, e, f] = [(); 6].map(|()| Point::new(rng.real(0.0, size.into()), rng.real(0.0, 30.0)));
            let path = BezPath::from_vec(vec![PathEl::MoveTo(a), PathEl::QuadTo(b, c), PathEl::CurveTo(d, e, f)]);
            let mut steps = Vec::new();
            flatten(&path, Affine::scale(2.0), 0.25, |element| steps.extend(element.end_point()));
            let scaled = Affine::scale(2.0) * path;
            let mut points = scaled.segments().flat_map(|curve| (0..=50).map(move |i| curve.eval(f64::from(i) / 50.0)));
            assert!(points.all(|point| line::distance(&steps, point) <= 0.25) && steps.len() < 60);
        }
    }
}
