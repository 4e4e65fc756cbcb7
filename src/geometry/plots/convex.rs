//! Cutting and comparing convex rings, which run clockwise on the page.

use kurbo::{Point, Vec2};

use super::line::unit;
use crate::geometry::polygon::{Ring, sides};

fn signed_area(ring: &[Point]) -> f64 {
    sides(ring).map(|(a, b)| a.to_vec2().cross(b.to_vec2())).sum::<f64>() / 2.0
}

pub fn area(ring: &[Point]) -> f64 {
    signed_area(ring).abs()
}

pub fn clockwise(mut ring: Ring) -> Ring {
    if signed_area(&ring) < 0.0 {
        ring.reverse();
    }
    ring
}

/// The middle of its bounds along its longest side and across it.
pub fn middle(ring: &[Point]) -> Point {
    let along = grain(ring);
    let halfway = |axis: Vec2| {
        let (low, high) = span(ring, axis);
        axis * (low + high) / 2.0
    };
    if ring.is_empty() { Point::ZERO } else { (halfway(along) + halfway(along.turn_90())).to_point() }
}

/// The direction of its longest side.
pub fn grain(ring: &[Point]) -> Vec2 {
    let longest = sides(ring).map(|(a, b)| b - a).max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    unit(longest.unwrap_or_default())
}

/// The least and the most of it along an axis.
pub fn span(ring: &[Point], axis: Vec2) -> (f64, f64) {
    let along = ring.iter().map(|point| point.to_vec2().dot(axis));
    along.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
}

pub fn extent(ring: &[Point], axis: Vec2) -> f64 {
    let (low, high) = span(ring, axis);
    high - low
}

/// The part on the side of `through` that `keep` points to.
pub fn cut(ring: &[Point], through: Point, keep: Vec2) -> Ring {
    let mut kept = Vec::with_capacity(ring.len() + 1);
    for (a, b) in sides(ring) {
        let (from, to) = ((a - through).dot(keep), (b - through).dot(keep));
        if from >= 0.0 {
            kept.push(a);
        }
        if from * to < 0.0 {
            kept.push(a.lerp(b, from / (from - to)));
        }
    }
    kept
}

pub fn inset(ring: &[Point], by: f64) -> Ring {
    sides(ring).fold(ring.to_vec(), |rest, (a, b)| {
        let inward = unit(b - a).turn_90();
        cut(&rest, a + inward * by, inward)
    })
}

/// Whether one must move more than `slack` to clear the other.
pub fn overlap(a: &[Point], b: &[Point], slack: f64) -> bool {
    sides(a).chain(sides(b)).all(|(from, to)| {
        let across = unit(to - from).turn_90();
        let ((a_low, a_high), (b_low, b_high)) = (span(a, across), span(b, across));
        (a_high - b_low).min(b_high - a_low) > slack
    })
}

/// The most of `ring` that one straight cut, square to a side of either, can leave clear of `other`.
pub fn clear_of(ring: &[Point], other: &[Point]) -> Ring {
    let outward = |(a, b): (Point, Point)| -unit(b - a).turn_90();
    let ways = sides(other).map(outward).chain(sides(ring).map(|side| -outward(side)));
    let cuts = ways.map(|way| (way, span(other, way).1)).filter(|&(way, at)| span(ring, way).1 > at);
    let parts = cuts.map(|(way, at)| cut(ring, (way * at).to_point(), way)).map(|part| (area(&part), part));
    parts.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, part)| part).unwrap_or_default()
}

/// Without the corners that lie within `least` of the line between their neighbours.
pub fn blunted(mut ring: Ring, least: f64) -> Ring {
    let mut i = 0;
    while i < ring.len() && ring.len() > 3 {
        let (before, after) = (ring[(i + ring.len() - 1) % ring.len()], ring[(i + 1) % ring.len()]);
        if unit(after - before).cross(ring[i] - before).abs() < least {
            ring.remove(i);
        } else {
            i += 1;
        }
    }
    ring
}

/// Where the line through a point enters and leaves it.
pub fn chord(ring: &[Point], through: Point, along: Vec2) -> Option<(Point, Point)> {
    let crossings = sides(ring).filter_map(|(a, b)| {
        let (from, to) = (along.cross(a - through), along.cross(b - through));
        ((from < 0.0) != (to < 0.0)).then(|| (a.lerp(b, from / (from - to)) - through).dot(along))
    });
    let (low, high) = crossings.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)));
    (low < high).then(|| (through + along * low, through + along * high))
}
