//! Turns a plan's shapes into outlines. What leaves the sheet runs on to the edge of any map.

use kurbo::{CubicBez, ParamCurve};

use super::field::Worksite;
use super::script::{PlacedStep, roll};
use crate::content::plan::{PlanShape, PlanShapeKind, StepSetting};
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring, corners};
use crate::geometry::{Point, Rect, Vec2, heading};

/// The distance between the points of a curve.
const STEP: f64 = 0.3;
/// How far ground runs on past the edge of the map, so that no end of it shows.
const BLEED: f64 = 3.0;
/// The most that a river or a shore strays from its course beyond the sheet.
const MEANDER: f64 = 4.0;

fn circle(centre: Point, radius: f64) -> Ring {
    let sides = (radius * 3.5).ceil().max(4.0) * 4.0;
    (0..sides as u32).map(|i| centre + heading(f64::from(i) / sides) * radius).collect()
}

/// A curve through the points. One that is given twice is a sharp corner.
pub fn spline(through: &[Point], is_closed: bool) -> Vec<Point> {
    let count = through.len() as i32;
    let point = |i: i32| through[if is_closed { i.rem_euclid(count) } else { i.clamp(0, count - 1) } as usize];
    let mut line = Vec::new();
    for i in 0..count - i32::from(!is_closed) {
        let [before, from, to, after] = [i - 1, i, i + 1, i + 2].map(point);
        let length = from.distance(to);
        let tangent = |a: Point, b: Point, c: Point| {
            if a == b || b == c {
                return (to - from) / 3.0;
            }
            let reach = length.min(1.5 * a.distance(b).min(b.distance(c)));
            line::unit(line::unit(b - a) + line::unit(c - b)) * reach * 0.36
        };
        let curve = CubicBez::new(from, from + tangent(before, from, to), to - tangent(from, to, after), to);
        let steps = (length / STEP).ceil();
        line.extend((0..steps as u32).map(|step| curve.eval(f64::from(step) / steps)));
    }
    line.extend(through.last().filter(|_| !is_closed));
    line
}

/// Square ends and mitred corners.
fn strip(line: &[Point], width: f64) -> Vec<Ring> {
    let joints = line.windows(3).flat_map(|three| {
        let [into, onward] = [three[1] - three[0], three[2] - three[1]].map(|way| line::unit(way).turn_90());
        let mitre = (into + onward) / (1.0 + into.dot(onward)).max(0.4);
        [-0.5, 0.5].map(|side| Vec::from([Vec2::ZERO, into, mitre, onward].map(|out| three[1] + out * side * width)))
    });
    let pieces = line::steps(line).map(|ends| line::band(ends, width)).chain(joints);
    pieces.flat_map(|ring| polygon::union(&[ring])).collect()
}

/// Round ends, and widths that are spread evenly over the part that lies on the sheet.
fn ribbon(line: &[Point], widths: &[f64], sheet: Rect) -> Ring {
    let Some(last) = line.len().checked_sub(1).filter(|&last| last > 0) else { return Vec::new() };
    let from = line.iter().position(|&point| sheet.contains(point)).unwrap_or(0);
    let to = line.iter().rposition(|&point| sheet.contains(point)).unwrap_or(last).max(from + 1);
    let half = |i: usize| {
        let along = (i.clamp(from, to) - from) as f64 / (to - from) as f64 * (widths.len() - 1) as f64;
        let (before, after) = (widths[along as usize], widths[(along as usize + 1).min(widths.len() - 1)]);
        (before + (after - before) * along.fract()) / 2.0
    };
    let cap = |i: usize, out: Vec2| {
        let out = line::unit(out) * half(i);
        (1..10).map(move |step| line[i] + line::turned(out, f64::from(step) / 20.0 - 0.25))
    };
    let (left, right) = (line::shifted(line, |i, _| -half(i)), line::shifted(line, |i, _| half(i)));
    let ring = left.into_iter().chain(cap(last, line[last] - line[last - 1])).chain(right.into_iter().rev());
    ring.chain(cap(0, line[0] - line[1])).collect()
}

impl Worksite<'_> {
    /// All the map, and a little more.
    pub fn everywhere(&self) -> Vec<Ring> {
        vec![corners(self.squares.bounds().rect().inflate(BLEED, BLEED))]
    }

    /// The same point if it is on the sheet, and otherwise one well past the map's edge.
    pub fn run_on(&self, point: Point) -> Point {
        let (sheet, far) = (self.sheet.rect(), self.squares.bounds().rect().inset(BLEED + MEANDER + 1.0));
        let push = |at: f64, (start, end): (f64, f64), low: f64, high: f64| match at {
            _ if at < start => low.min(at),
            _ if at > end => high.max(at),
            _ => at,
        };
        Point::new(
            push(point.x, (sheet.x0, sheet.x1), far.x0, far.x1),
            push(point.y, (sheet.y0, sheet.y1), far.y0, far.y1),
        )
    }

    pub fn line_run_on(&self, line: &[Point]) -> Vec<Point> {
        let beyond = |end: Option<&Point>| end.map(|&end| self.run_on(end)).filter(|far| Some(far) != end);
        beyond(line.first()).into_iter().chain(line.iter().copied()).chain(beyond(line.last())).collect()
    }

    fn ring_run_on(&self, ring: &[Point]) -> Ring {
        let way_out = |point: Point| self.run_on(point) - point;
        let skirts = |a: Point, b: Point| way_out(a).x * way_out(b).x > 0.0 || way_out(a).y * way_out(b).y > 0.0;
        let corner = |i: usize| {
            let (at, far) = (ring[i], self.run_on(ring[i]));
            match [ring.len() - 1, 1].map(|step| skirts(at, ring[(i + step) % ring.len()])) {
                [false, false] => vec![at],
                [false, true] => vec![at, far, far],
                [true, false] => vec![far, far, at],
                [true, true] => vec![far, far],
            }
        };
        (0..ring.len()).flat_map(corner).collect()
    }

    fn drift(&self, point: Point, wavelength: f64) -> Vec2 {
        Vec2::new(self.noise.at(point, wavelength), self.noise.at(point + (91.7, 37.3), wavelength))
    }

    /// Where nature has moved a point to. It depends on the point alone, so shapes that were drawn to meet still do.
    pub fn worn(&self, point: Point, rough: f64) -> Point {
        let sheet = self.sheet.rect();
        let beyond = (sheet.x0 - point.x).max(sheet.y0 - point.y).max(point.x - sheet.x1).max(point.y - sheet.y1);
        let meander =
            if beyond > 1.0 { self.drift(point, 34.0) * (beyond * 0.3 - 0.3).min(MEANDER) } else { Vec2::ZERO };
        let fine = self.drift(point, 4.2) * 0.3 + self.drift(point, 1.5) * 0.11;
        point + meander + self.drift(point, 12.0) * 0.5 * rough.min(1.0) + fine * rough
    }

    pub fn roughened(&self, ring: &[Point], rough: f64) -> Ring {
        ring.iter().map(|&point| self.worn(point, rough)).collect()
    }

    /// A lopsided lump, for a shape that is given only a middle and radii.
    fn lump(&mut self, centre: Point, radii: &[f64]) -> Ring {
        let (across, down, start) = (radii[0], radii[radii.len() - 1], self.rng.real(0.0, 1.0));
        let corner = |i: u32| {
            let out = heading(start + (f64::from(i) + self.rng.real(-0.25, 0.25)) / 8.0) * self.rng.real(0.62, 1.25);
            centre + (out.x * across, out.y * down)
        };
        (0..8).map(corner).collect()
    }

    pub fn outline(&mut self, outline: &PlanShape, order: &PlacedStep, rough: f64) -> Vec<Ring> {
        let points = order.place(&outline.points, &mut self.rng);
        let numbers = Vec::from_iter(outline.numbers.iter().map(|&amount| roll(amount, &mut self.rng).abs()));
        let rings = match outline.form {
            PlanShapeKind::All => self.everywhere(),
            PlanShapeKind::Rect => {
                let [a, b] = [points[0], points[1]].map(|corner| order.frame.inverse() * corner);
                let ring = corners(Rect::from_points(a, b)).into_iter().map(|corner| order.frame * corner);
                vec![self.ring_run_on(&ring.collect::<Ring>())]
            }
            PlanShapeKind::Poly => vec![self.ring_run_on(&points)],
            PlanShapeKind::Circle => vec![circle(points[0], numbers[0])],
            PlanShapeKind::Curve => vec![spline(&points, true)],
            PlanShapeKind::Strip => strip(&self.line_run_on(&points), numbers[0]),
            PlanShapeKind::Blob => {
                let through =
                    if numbers.is_empty() { self.ring_run_on(&points) } else { self.lump(points[0], &numbers) };
                vec![self.roughened(&spline(&through, true), rough)]
            }
            PlanShapeKind::Path => {
                let ring = ribbon(&spline(&self.line_run_on(&points), false), &numbers, self.sheet.rect());
                vec![self.roughened(&ring, rough)]
            }
        };
        polygon::intersection(&rings, &self.everywhere())
    }

    /// All its shapes together. Without any, it is everywhere.
    pub fn region(&mut self, order: &PlacedStep) -> Vec<Ring> {
        let rough = order.measure(StepSetting::Rough, &mut self.rng).unwrap_or(1.0);
        let (mut whole, mut less) = (Vec::new(), Vec::new());
        for outline in &order.step.outlines {
            if outline.is_taken_away { &mut less } else { &mut whole }.extend(self.outline(outline, order, rough));
        }
        let is_everywhere = order.step.outlines.iter().all(|outline| outline.is_taken_away);
        polygon::difference(&if is_everywhere { self.everywhere() } else { whole }, &less)
    }

    /// The rings with a margin of uneven width, about `by`.
    pub fn widened(&self, rings: &[Ring], by: f64) -> Vec<Ring> {
        let wider = |ring: &Ring| {
            let points = line::evenly(ring, STEP);
            let margin = |point: Point| by * (1.0 + 0.6 * self.noise.at(point + (17.0, 53.0), 6.0));
            polygon::normals(&points).into_iter().zip(points).map(|(out, at)| at + out * margin(at)).collect()
        };
        polygon::union(&[polygon::union(&Vec::from_iter(rings.iter().map(wider))), rings.to_vec()].concat())
    }
}
