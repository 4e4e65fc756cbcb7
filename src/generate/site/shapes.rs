//! Outlines and lines for ground that nobody built.

use super::field::Field;
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring, corners};
use crate::geometry::{Cell, Point, Rect, Vec2, heading};

/// The distance between the points of a line or outline.
const STEP: f64 = 0.34;
/// How far ground runs on past the edge of the map, so that no end of it shows.
pub const BLEED: f64 = 2.5;

/// A line that parts the two sides, and its two gaps.
pub struct Divide {
    pub line: Vec<Point>,
    pub choke: Point,
    pub bypass: Point,
}

impl Divide {
    /// The stretches of the line that lie further than these from the choke and the bypass.
    pub fn pieces(&self, choke: f64, bypass: f64) -> Vec<Vec<Point>> {
        split(&self.line, |point| point.distance(self.choke) < choke || point.distance(self.bypass) < bypass)
    }
}

pub fn nearest(line: &[Point], to: Point) -> usize {
    (0..line.len()).min_by(|&a, &b| line[a].distance_squared(to).total_cmp(&line[b].distance_squared(to))).unwrap_or(0)
}

pub fn closest(line: &[Point], to: Point) -> Point {
    line.get(nearest(line, to)).copied().unwrap_or(to)
}

pub fn split(line: &[Point], is_gap: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    crate::geometry::plots::line::runs(line, |point| !is_gap(point))
}

pub fn snapped(point: Point) -> Point {
    Cell::containing(point).centre()
}

/// A ring as a line that ends where it began, with a point at every quarter square of a side that follows the grid.
pub fn circuit(ring: &[Point]) -> Vec<Point> {
    polygon::sample(ring, 0.25).chain(ring.first().copied()).collect()
}

/// The floor of a straight way, a square wide.
pub fn corridor(from: Point, to: Point) -> Ring {
    corners(Rect::from_points(from, to).inflate(0.5, 0.5))
}

pub fn circle(centre: Point, radius: f64) -> Ring {
    let sides = (radius * 14.0).ceil().max(12.0);
    (0..sides as u32).map(|i| centre + heading(f64::from(i) / sides) * radius).collect()
}

impl Field<'_> {
    /// A lumpy ellipse.
    pub fn blob(&self, centre: Point, across: f64, down: f64) -> Ring {
        let size = across.max(down);
        let sides = (size * 6.3 / STEP).ceil().max(14.0);
        let corner = |i: u32| {
            let out = heading(f64::from(i) / sides);
            let out = Vec2::new(out.x * across, out.y * down);
            let swell = 0.17 * self.noise.at(centre + out, size * 2.1)
                + 0.13 * self.noise.at(centre + out, size * 0.9) * (4.0 / size).min(1.0);
            centre + out * (1.0 + swell + 0.1 / size.max(1.0) * self.noise.at(centre + out, 1.7))
        };
        (0..sides as u32).map(corner).collect()
    }

    /// A line through the points that rounds their corners and strays by up to `stray` between them.
    pub fn wander(&self, through: &[Point], stray: f64) -> Vec<Point> {
        let mut line = Vec::new();
        for i in 0..through.len() - 1 {
            let [before, from, to, after] =
                [i.max(1) - 1, i, i + 1, (i + 2).min(through.len() - 1)].map(|i| through[i]);
            let (length, side) = (from.distance(to).max(STEP), (to - from).turn_90());
            let handle = |along: Vec2| along * (length / 3.0 / along.length().max(STEP));
            let curve = kurbo::CubicBez::new(from, from + handle(to - before), to - handle(after - from), to);
            let steps = (length / STEP).ceil();
            line.extend((0..steps as u32).map(|step| {
                let t = f64::from(step) / steps;
                let point = kurbo::ParamCurve::eval(&curve, t);
                let free = (t.min(1.0 - t) * length / 5.0).min(1.0);
                point + side / length * stray * free * free * (3.0 - 2.0 * free) * self.noise.at(point, 15.0)
            }));
        }
        line.extend(through.last());
        line
    }

    /// The ground within about `half` of a line, with rounded ends. `rough` is how much its edges vary.
    pub fn ribbon(&self, line: &[Point], half: f64, rough: f64) -> Vec<Ring> {
        let last = line.len() - 1;
        let mut run = vec![0.0];
        line.windows(2).for_each(|pair| run.push(run[run.len() - 1] + pair[0].distance(pair[1])));
        let bank = |i: usize, side: f64| {
            let along = line[(i + 2).min(last)] - line[i.max(2) - 2];
            let out = along.turn_90() * side / along.length().max(1e-6);
            let short = 1.0 - (run[i].min(run[last] - run[i]) / half.min(1.2)).min(0.92) - 0.08;
            let edge = line[i] + out * half;
            let uneven = rough * (self.noise.at(edge, 6.0) + 0.35 * self.noise.at(edge, 1.5));
            line[i] + out * (half + uneven).max(0.3) * (1.0 - short * short).sqrt()
        };
        polygon::union(&[(0..=last).map(|i| bank(i, -1.0)).chain((0..=last).rev().map(|i| bank(i, 1.0))).collect()])
    }

    pub fn ribbons(&self, lines: &[Vec<Point>], half: f64, rough: f64) -> Vec<Ring> {
        polygon::union(&lines.iter().flat_map(|line| self.ribbon(line, half, rough)).collect::<Vec<_>>())
    }

    /// The same outline, with the edge of broken rock.
    pub fn jagged(&self, rings: &[Ring]) -> Vec<Ring> {
        let shift = |point: Point| 0.26 * self.noise.at(point, 2.6) + 0.12 * self.noise.at(point, 0.8);
        let worn = |ring: &Ring| {
            let points = line::evenly(ring, STEP);
            polygon::normals(&points)
                .into_iter()
                .zip(points)
                .map(|(out, point)| point + out * (shift(point) + 0.05))
                .collect()
        };
        polygon::union(&rings.iter().map(worn).collect::<Vec<_>>())
    }

    /// All the map, and a little more.
    pub fn everywhere(&self) -> Vec<Ring> {
        vec![corners(Rect::new(0.0, 0.0, self.width, self.height).inflate(BLEED, BLEED))]
    }

    /// A line from the north edge to the south, with the choke near the middle and the bypass off to the south.
    pub fn divide_across(&mut self) -> Divide {
        let (middle, lean) =
            (self.rng.real(0.42, 0.55), self.rng.real(-0.45, 0.45) * self.height.min(self.width) / self.width);
        let x = |down: f64| middle + lean * (down - 0.5);
        let (high, low) = (self.rng.real(0.25, 0.5), self.rng.real(0.76, 0.88));
        let (choke, bypass) = (snapped(self.at(x(high), high)), snapped(self.at(x(low), low)));
        let ends =
            [(0.0, -BLEED), (1.0, BLEED)].map(|(down, past)| self.at(x(down), down) + (self.rng.real(-1.5, 1.5), past));
        Divide { line: self.wander(&[ends[0], choke, bypass, ends[1]], 1.6 * self.scale), choke, bypass }
    }

    /// A ring round the foes, with the choke towards the party and the bypass on a flank.
    pub fn divide_round(&mut self, ring: &[Point], centre: Point) -> Divide {
        let turns = [self.rng.real(0.45, 0.55), self.rng.real(0.17, 0.3)];
        let reach = ring.iter().map(|point| point.distance(centre)).fold(f64::MAX, f64::min);
        let [choke, bypass] = turns.map(|turns| {
            let aim = |point: &&Point| (**point - centre).normalize().dot(heading(turns));
            let line = circuit(ring);
            line.iter().max_by(|a, b| aim(a).total_cmp(&aim(b))).copied().unwrap_or(centre + heading(turns) * reach)
        });
        // It starts and ends at the bypass, where a seam does not show.
        let mut line = circuit(ring);
        line.pop();
        let start = nearest(&line, bypass);
        line.rotate_left(start);
        line.push(line[0]);
        Divide { line, choke, bypass }
    }

    /// The middle and radii of a ring in the east that leaves a way round its south side.
    pub fn enclosure(&mut self, largest: f64) -> (Point, f64, f64) {
        let down = (self.height * self.rng.real(0.34, 0.42)).min(self.height / 2.0 - 1.4).min(largest);
        let across = (self.width * self.rng.real(0.26, 0.33)).min(down * 1.6);
        let east = (self.width - across - self.rng.real(0.6, 2.0) * self.scale).min(self.width * 0.68);
        (Point::new(east, self.height / 2.0 - self.rng.real(0.5, 1.0)), across, down)
    }
}
