//! Paths for simple figures. Circles avoid `kurbo`'s, which use the platform's trigonometry.

use kurbo::{BezPath, PathEl, Point, Rect, Shape, Vec2};

use crate::geometry::Dir;
use crate::geometry::polygon::{Ring, sides};

pub fn polyline(points: impl IntoIterator<Item = impl Into<Point>>) -> BezPath {
    let points = points.into_iter();
    // With room to close it.
    let mut elements = Vec::with_capacity(points.size_hint().0 + 1);
    elements.extend(
        points.enumerate().map(|(i, to)| if i == 0 { PathEl::MoveTo(to.into()) } else { PathEl::LineTo(to.into()) }),
    );
    BezPath::from_vec(elements)
}

pub fn polygon(points: impl IntoIterator<Item = impl Into<Point>>) -> BezPath {
    let mut path = polyline(points);
    if !path.elements().is_empty() {
        path.close_path();
    }
    path
}

pub fn rings(rings: &[Ring]) -> BezPath {
    rings.iter().flat_map(|ring| polygon(ring.iter().copied())).collect()
}

pub fn segments<P: Into<Point>>(ends: impl IntoIterator<Item = (P, P)>) -> BezPath {
    let ends = ends.into_iter();
    let mut elements = Vec::with_capacity(2 * ends.size_hint().0);
    ends.for_each(|(from, to)| elements.extend([PathEl::MoveTo(from.into()), PathEl::LineTo(to.into())]));
    BezPath::from_vec(elements)
}

pub fn rectangle(x0: f64, y0: f64, x1: f64, y1: f64) -> BezPath {
    Rect::new(x0, y0, x1, y1).to_path(0.1)
}

pub fn circle(centre: impl Into<Point>, radius: f64) -> BezPath {
    const HANDLE: f64 = 0.552_284_75;
    let centre = centre.into();
    let mut path = polyline([centre + Vec2::new(0.0, -radius)]);
    for dir in Dir::ALL {
        let (from, to) = (dir.vector() * radius, dir.right().vector() * radius);
        path.curve_to(centre + from + to * HANDLE, centre + to + from * HANDLE, centre + to);
    }
    path.close_path();
    path
}

/// Sets a drawing whose top points north so that its top points `top`, with its origin at `at`.
pub fn turned(at: Point, top: Vec2, scale: f64) -> kurbo::Affine {
    let (right, down) = (top.turn_90() * scale, -top * scale);
    kurbo::Affine::new([right.x, right.y, down.x, down.y, at.x, at.y])
}

/// A closed curve that rounds every corner.
pub fn rounded(ring: &[Point]) -> BezPath {
    let mut curve = polyline(ring.first().zip(ring.last()).map(|(first, last)| first.midpoint(*last)));
    sides(ring).for_each(|(corner, next)| curve.quad_to(corner, corner.midpoint(next)));
    curve.close_path();
    curve
}
