//! Closed outlines. Outer rings run clockwise on the page and holes the other way.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use kurbo::{Point, Rect, Vec2};

use super::{Bounds, Cell};

pub type Ring = Vec<Point>;

pub fn sides(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    (0..ring.len()).map(|i| (ring[i], ring[if i + 1 == ring.len() { 0 } else { i + 1 }]))
}

pub fn contains(ring: &[Point], point: Point) -> bool {
    let (mut is_inside, mut a) = (false, ring.last().copied().unwrap_or_default());
    for &b in ring {
        is_inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
        a = b;
    }
    is_inside
}

/// A clockwise rectangle that reaches `half_length` along the unit vector `along` each way, and `half_width` across.
pub fn oblong(centre: Point, along: Vec2, half_length: f64, half_width: f64) -> Ring {
    let (long, wide) = (along * half_length, along.turn_90() * half_width);
    vec![centre - long - wide, centre + long - wide, centre + long + wide, centre - long + wide]
}

pub fn corners(rect: Rect) -> Ring {
    oblong(rect.center(), Vec2::new(1.0, 0.0), rect.width() / 2.0, rect.height() / 2.0)
}

/// The cells of `within` whose middles the rings cover, as runs of a row, in reading order.
pub fn covered(rings: &[Ring], within: Bounds) -> Vec<Bounds> {
    // The first cell whose middle is at or past a point, across and down.
    let next_cell = |point: Point| {
        let Cell { x, y } = Cell::containing(Point::new(0.5 - point.x, 0.5 - point.y));
        let (x, y) = (x.saturating_neg(), y.saturating_neg());
        Cell::new(x.max(within.min.x).min(within.max.x + 1), y.max(within.min.y).min(within.max.y + 1))
    };
    let mut crossings = Vec::with_capacity(2 * within.height().max(0) as usize);
    for ring in rings {
        let mut a = ring.last().copied().unwrap_or_default();
        let mut from = next_cell(a).y;
        for &b in ring {
            let to = next_cell(b).y;
            for row in from.min(to)..from.max(to) {
                let x = a.x + (f64::from(row) + 0.5 - a.y) / (b.y - a.y) * (b.x - a.x);
                crossings.push((row, next_cell(Point::new(x, 0.0)).x));
            }
            (a, from) = (b, to);
        }
    }
    crossings.sort_unstable_by_key(|&(row, column)| (i64::from(row) << 32) + i64::from(column));
    let run = |&[(row, from), (_, to)]: &[(i32, i32); 2]| Bounds::sized(Cell::new(from, row), to - from, 1);
    let mut runs = Vec::from_iter(crossings.as_chunks().0.iter().map(run));
    runs.retain(|run| run.width() > 0);
    runs
}

fn to_contours(rings: &[Ring]) -> Vec<Vec<[f64; 2]>> {
    rings.iter().map(|ring| ring.iter().map(|p| [p.x, p.y]).collect()).collect()
}

fn to_rings(shapes: Vec<Vec<Vec<[f64; 2]>>>) -> Vec<Ring> {
    shapes.into_iter().flatten().map(|ring| ring.into_iter().map(|[x, y]| Point::new(x, y)).collect()).collect()
}

/// The outline of all that the rings cover.
pub fn union(rings: &[Ring]) -> Vec<Ring> {
    to_rings(to_contours(rings).simplify_shape(FillRule::NonZero))
}

pub fn difference(rings: &[Ring], less: &[Ring]) -> Vec<Ring> {
    to_rings(to_contours(rings).overlay(&to_contours(less), OverlayRule::Difference, FillRule::NonZero))
}

pub fn intersection(rings: &[Ring], within: &[Ring]) -> Vec<Ring> {
    to_rings(to_contours(rings).overlay(&to_contours(within), OverlayRule::Intersect, FillRule::NonZero))
}

/// Whether two segments meet. One that ends on the other counts on one side only, so a chain of them leaves no gap.
pub fn crosses((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
    let parts = |from: Point, to: Point, ends: [Point; 2]| {
        let [first, second] = ends.map(|end| (to - from).cross(end - from) > 0.0);
        first != second
    };
    parts(a, b, [c, d]) && parts(c, d, [a, b])
}

/// The unit vector at each corner that points out of the enclosed area.
pub fn normals(ring: &[Point]) -> Vec<Vec2> {
    let count = ring.len();
    let normal = |i: usize| {
        let along = ring[(i + 1) % count] - ring[(i + count - 1) % count];
        -along.turn_90() / along.length().max(1e-9)
    };
    (0..count).map(normal).collect()
}

/// Points along the ring, at most `spacing` apart.
pub fn sample(ring: &[Point], spacing: f64) -> impl Iterator<Item = Point> + '_ {
    sides(ring).flat_map(move |(a, b)| {
        let steps = (a.distance(b) / spacing).ceil().max(1.0);
        (0..steps as u32).map(move |i| a.lerp(b, f64::from(i) / steps))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Stream;

    #[test]
    fn the_cells_covered_are_those_whose_middles_are_inside() {
        let (rng, within) = (&mut Stream::from_number(1), Bounds::sized(Cell::new(-4, -3), 9, 7));
        for corners in 0..40 {
            let ring = Vec::from_iter((0..corners).map(|_| Point::new(rng.real(-7.0, 7.0), rng.real(-7.0, 7.0))));
            let inside = Vec::from_iter(within.cells().filter(|cell| contains(&ring, cell.centre())));
            assert_eq!(Vec::from_iter(covered(&[ring], within).into_iter().flat_map(Bounds::cells)), inside);
        }
    }

    #[test]
    fn a_union_keeps_the_winding_and_drops_inner_walls() {
        let square = |x| oblong(Point::new(x, 0.0), Vec2::new(1.0, 0.0), 1.0, 1.0);
        let joined = union(&[square(0.0), square(1.0)]);
        assert_eq!((joined.len(), joined[0].len()), (1, 4));
        for (corner, normal) in joined[0].iter().zip(normals(&joined[0])) {
            assert!(contains(&joined[0], *corner - normal * 0.1) && !contains(&joined[0], *corner + normal * 0.1));
        }
    }
}
