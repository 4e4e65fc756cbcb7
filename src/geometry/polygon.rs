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

/// The cells of `within` whose middles the rings cover.
pub fn covered(rings: &[Ring], within: Bounds) -> Vec<Cell> {
    let (mut cells, mut crossings, limits) = (Vec::new(), Vec::new(), within.rect());
    for row in within.min.y..=within.max.y {
        let y = f64::from(row) + 0.5;
        crossings.clear();
        for ring in rings {
            let mut a = ring.last().copied().unwrap_or_default();
            for &b in ring {
                if (a.y > y) != (b.y > y) {
                    crossings.push(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x));
                }
                a = b;
            }
        }
        crossings.sort_by(f64::total_cmp);
        for pair in crossings.chunks_exact(2) {
            let [from, to] = [pair[0], pair[1]].map(|x| (x - 0.5).ceil().clamp(limits.x0, limits.x1) as i32);
            cells.extend((from..to).map(|column| Cell::new(column, row)));
        }
    }
    cells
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
