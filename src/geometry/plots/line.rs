//! Open lines of straight steps.

use kurbo::{Point, Vec2};

use crate::geometry::heading;
use crate::geometry::polygon::{Ring, oblong};

/// East, for a vector of no length.
pub fn unit(vector: Vec2) -> Vec2 {
    let length = vector.length();
    if length > 1e-9 { vector / length } else { Vec2::new(1.0, 0.0) }
}

pub fn turned(vector: Vec2, turns: f64) -> Vec2 {
    let by = heading(turns);
    vector * by.x + vector.turn_90() * by.y
}

pub fn steps(line: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    line.windows(2).map(|pair| (pair[0], pair[1]))
}

pub fn length(line: &[Point]) -> f64 {
    steps(line).map(|(a, b)| a.distance(b)).sum()
}

/// The ground that one step covers.
pub fn band((a, b): (Point, Point), width: f64) -> Ring {
    oblong(a.midpoint(b), unit(b - a), a.distance(b) / 2.0, width / 2.0)
}

/// A place on a line.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinePoint {
    pub at: Point,
    pub along: Vec2,
    /// From the line's start.
    pub distance: f64,
}

/// From end to end, evenly, at most `spacing` apart.
pub fn stations(line: &[Point], spacing: f64) -> Vec<LinePoint> {
    let total = length(line);
    let count = (total / spacing).ceil().max(1.0);
    let (mut found, mut walked) = (Vec::new(), 0.0);
    for (a, b) in steps(line) {
        let (along, end) = (unit(b - a), walked + a.distance(b));
        while found.len() as f64 <= count && found.len() as f64 * total / count <= end + 1e-6 {
            let distance = found.len() as f64 * total / count;
            found.push(LinePoint { at: a + along * (distance - walked), along, distance });
        }
        walked = end;
    }
    found
}

pub fn resampled(line: &[Point], spacing: f64) -> Vec<Point> {
    stations(line, spacing).iter().map(|station| station.at).collect()
}

/// The same round a ring.
pub fn evenly(ring: &[Point], spacing: f64) -> Ring {
    let mut points = resampled(&closed(ring), spacing);
    points.pop();
    points
}

pub fn nearest(line: &[Point], to: Point) -> LinePoint {
    let (mut best, mut least, mut walked) = (LinePoint::default(), f64::MAX, 0.0);
    for (a, b) in steps(line) {
        let (along, length) = (unit(b - a), a.distance(b));
        let part = (to - a).dot(along).clamp(0.0, length);
        let at = a + along * part;
        if at.distance_squared(to) < least {
            (best, least) = (LinePoint { at, along, distance: walked + part }, at.distance_squared(to));
        }
        walked += length;
    }
    best
}

pub fn distance(line: &[Point], to: Point) -> f64 {
    nearest(line, to).at.distance(to)
}

/// Cuts its corners, and keeps its ends.
pub fn smoothed(line: &[Point], rounds: u32) -> Vec<Point> {
    (0..rounds).fold(line.to_vec(), |line, _| {
        let inner = steps(&line).flat_map(|(a, b)| [a.lerp(b, 0.25), a.lerp(b, 0.75)]);
        line.first().copied().into_iter().chain(inner).chain(line.last().copied()).collect()
    })
}

/// Each point moved to its right by what `by` gives for it.
pub fn shifted(line: &[Point], by: impl Fn(usize, Point) -> f64) -> Vec<Point> {
    let right = |i: usize| unit(line[(i + 1).min(line.len() - 1)] - line[i.saturating_sub(1)]).turn_90();
    line.iter().enumerate().map(|(i, &point)| point + right(i) * by(i, point)).collect()
}

/// Run on straight at both ends.
pub fn lengthened(line: &[Point], by: f64) -> Vec<Point> {
    let beyond = |(end, before): (Point, Point)| end + unit(end - before) * by;
    let (start, end) = (steps(line).next().map(beyond), steps(line).last().map(|(a, b)| beyond((b, a))));
    start.into_iter().chain(line.iter().copied()).chain(end).collect()
}

/// Its unbroken stretches of points that pass a test.
pub fn runs(line: &[Point], keep: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    line.split(|&point| !keep(point)).filter(|run| run.len() > 1).map(<[Point]>::to_vec).collect()
}

/// Without the points that lie within `slack` of a straight course.
pub fn simplified(line: &[Point], slack: f64) -> Vec<Point> {
    let [first, inner @ .., last] = line else { return line.to_vec() };
    let (along, length) = (unit(*last - *first), first.distance(*last));
    let stray = |&point: &Point| (*first + along * (point - *first).dot(along).clamp(0.0, length)).distance(point);
    let strays = inner.iter().map(stray).zip(1..);
    match strays.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(stray, _)| stray > slack) {
        Some((_, i)) => [&simplified(&line[..=i], slack), &simplified(&line[i..], slack)[1..]].concat(),
        None => vec![*first, *last],
    }
}

pub fn crossing((a, b): (Point, Point), (c, d): (Point, Point)) -> Option<Point> {
    let turn = (b - a).cross(d - c);
    let (first, second) = ((c - a).cross(d - c) / turn, (c - a).cross(b - a) / turn);
    ((0.0..=1.0).contains(&first) && (0.0..=1.0).contains(&second)).then(|| a.lerp(b, first))
}

/// A ring as a line that ends where it starts.
pub fn closed(ring: &[Point]) -> Vec<Point> {
    ring.iter().chain(ring.first()).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stations_reach_both_ends_and_simplifying_undoes_them() {
        let corner = [(0.0, 0.0), (30.0, 0.0), (30.0, 20.0)].map(Point::from);
        let points = resampled(&corner, 10.0);
        assert_eq!((points.len(), points[5]), (6, corner[2]));
        assert_eq!(simplified(&points, 0.1), corner);
        assert_eq!(nearest(&corner, Point::new(50.0, 5.0)).distance, 35.0);
    }
}
