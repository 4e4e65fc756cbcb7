//! The small pictures that stand for terrain. Each is about one unit wide, and stands on the origin.

use kurbo::{BezPath, Point, Vec2};

use super::chart::{curve, ribbon};
use super::tints::RegionTints;
use crate::draw::{Colour, Mark, path};
use crate::geometry::heading;
use crate::seed::Stream;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Glyph {
    Peak,
    SnowPeak,
    Hill,
    Mesa,
    Broadleaf,
    Conifer,
    Palm,
    DeadTree,
    Reeds,
    Dune,
    Stones,
    Tuft,
    Field,
    Wave,
}

impl Glyph {
    /// A different one at each call.
    pub fn draw(self, tints: &RegionTints, rng: &mut Stream) -> Vec<Mark> {
        let ink = tints.ink;
        match self {
            Self::Peak | Self::SnowPeak => peak(self == Self::SnowPeak, tints, rng),
            Self::Hill => hill(tints, rng),
            Self::Mesa => mesa(tints, rng),
            Self::Broadleaf => broadleaf(tints, rng),
            Self::Conifer => conifer(tints, rng),
            Self::Palm => palm(tints, rng),
            Self::DeadTree => dead_tree(ink, rng),
            Self::Reeds => reeds(tints, rng),
            Self::Dune => dune(tints, rng),
            Self::Stones => stones(tints, rng),
            Self::Tuft => vec![Mark::Line(blades(3, 0.55, rng), ink.faded(150), 0.1)],
            Self::Field => field(ink.faded(140), rng),
            Self::Wave => {
                let crests = points(&[(-0.5, 0.0), (-0.25, -0.1), (0.0, 0.0), (0.25, -0.1), (0.5, 0.0)], 0.02, rng);
                vec![Mark::Fill(pen(&curve(&crests, 0.07), 0.055), tints.ripple)]
            }
        }
    }
}

/// Each moved by up to `shake`.
fn points(places: &[(f64, f64)], shake: f64, rng: &mut Stream) -> Vec<Point> {
    places.iter().map(|&(x, y)| Point::new(x + rng.real(-shake, shake), y + rng.real(-shake, shake))).collect()
}

/// A pen stroke that swells in the middle.
fn pen(line: &[Point], width: f64) -> BezPath {
    ribbon(line, |i| {
        let along = i as f64 / (line.len() - 1) as f64;
        width * (0.22 + 3.1 * along * (1.0 - along))
    })
}

fn peak(has_snow: bool, tints: &RegionTints, rng: &mut Stream) -> Vec<Mark> {
    let top = Point::new(rng.real(-0.1, 0.1), -rng.real(0.56, 0.8));
    // From the summit down, hollowed a little, and on some with a shoulder.
    let mut slope = |foot: f64| {
        let shoulder = rng.range(1, 5);
        let mut slope = vec![top];
        for step in 1..=5 {
            let part = f64::from(step) / 5.0;
            let at = Point::new(top.x + (foot - top.x) * part * (0.72 + 0.28 * part), top.y * (1.0 - part));
            slope.push(at + Vec2::new(rng.real(-0.018, 0.018), rng.real(-0.02, 0.02)));
            slope.extend((step == shoulder && step < 4).then(|| at + Vec2::new(foot * 0.1, -0.035)));
        }
        slope
    };
    let (west, east) = (slope(-0.52), slope(0.52));
    let zigzag = |step: i32| {
        let (part, sway) = (f64::from(step) / 5.0, if step % 2 == 0 { 0.045 } else { -0.03 } * rng.real(0.3, 1.5));
        Point::new(top.x + part * 0.07 + sway, top.y * (1.0 - part) + part * 0.06)
    };
    let ridge: Vec<Point> = [top].into_iter().chain((1..=5).map(zigzag)).collect();
    let skyline: Vec<Point> = west.iter().rev().chain(&east[1..]).copied().collect();
    let body = path::polygon(skyline.iter().copied().chain([ridge[5]]));
    let mut marks = vec![Mark::Fill(body, tints.rock[0])];
    marks.push(Mark::Fill(path::polygon(east.iter().chain(ridge.iter().rev()).copied()), tints.rock[1]));
    if has_snow {
        let hem = [west[2], west[2].midpoint(ridge[1]), ridge[2] - (0.04, 0.0), ridge[1], top, west[1]];
        marks.push(Mark::Fill(path::polygon(hem), Colour::rgb(0xffffff)));
    }
    let gullies = (1..9).map(|i| {
        let from = ridge[i / 2].lerp(ridge[i.div_ceil(2)], 0.5) + (0.025, 0.03);
        (from, from + Vec2::new(0.6, 0.72) * (0.06 + i as f64 * 0.017) * rng.real(0.7, 1.3))
    });
    let gullies: Vec<_> = gullies.collect();
    let crags = [2, 3].map(|i| west[i].lerp(ridge[i + 1], rng.real(0.35, 0.6))).map(|at| (at, at + (-0.05, 0.075)));
    marks.push(Mark::Line(path::segments(gullies.into_iter().chain(crags)), tints.ink, 0.012));
    marks.push(Mark::Fill(ribbon(&ridge, |i| 0.026 - i as f64 * 0.004), tints.ink));
    marks.push(Mark::Fill(pen(&skyline, 0.036), tints.ink));
    marks
}

fn hill(tints: &RegionTints, rng: &mut Stream) -> Vec<Mark> {
    let (x, high) = (rng.real(-0.09, 0.07), rng.real(0.3, 0.42));
    let knots = [(-0.52, 0.0), (x - 0.25, -high * 0.66), (x, -high), (x + 0.26, -high * 0.62), (0.52, 0.0)];
    let skyline = curve(&points(&knots, 0.015, rng), 0.07);
    let lee = &skyline[skyline.len() * 11 / 20..];
    let shade = path::polygon(lee.iter().copied().chain([Point::new(0.16, 0.03), Point::new(x + 0.15, -high * 0.5)]));
    let strokes =
        lee.iter().skip(1).take(lee.len() - 3).map(|&at| (at + (-0.02, 0.04), at + (-0.07, rng.real(0.1, 0.15))));
    vec![
        Mark::Fill(path::polygon(skyline.iter().copied().chain([Point::new(0.0, 0.04)])), tints.turf[0]),
        Mark::Fill(shade, tints.turf[1]),
        Mark::Line(path::segments(strokes), tints.ink, 0.016),
        Mark::Fill(pen(&skyline, 0.048), tints.ink),
    ]
}

fn mesa(tints: &RegionTints, rng: &mut Stream) -> Vec<Mark> {
    let (half, high) = (rng.real(0.13, 0.26), -rng.real(0.32, 0.44));
    let knots = [(-0.5, 0.0), (-half - 0.06, -0.17), (-half, high), (half, high), (half + 0.06, -0.17), (0.5, 0.0)];
    let skyline = points(&knots, 0.015, rng);
    let shade = skyline[3..]
        .iter()
        .copied()
        .chain([(half - 0.02, 0.03), (half - 0.08, -0.17), (half - 0.1, high)].map(Point::from));
    let cracks =
        [-0.6, -0.1, 0.45].map(|part| ((half * part, high + 0.05), (half * part * 1.2, rng.real(-0.22, -0.12))));
    vec![
        Mark::Fill(path::polygon(skyline.clone()), tints.turf[0]),
        Mark::Fill(path::polygon(shade), tints.turf[1]),
        Mark::Line(path::segments(cracks), tints.ink, 0.018),
        Mark::Fill(pen(&skyline, 0.046), tints.ink),
    ]
}

/// A shape in two tones, lit from the upper left, with its outline.
fn shaded(shape: BezPath, light: BezPath, [lit, shade]: [Colour; 2], ink: Colour) -> [Mark; 3] {
    [Mark::Fill(shape.clone(), shade), Mark::Fill(light, lit), Mark::Line(shape, ink, 0.07)]
}

fn broadleaf(tints: &RegionTints, rng: &mut Stream) -> Vec<Mark> {
    let (lobes, start, tall) = (rng.range(6, 8), rng.real(0.0, 1.0), rng.real(0.9, 1.12));
    let rim = |lobe: f64, far: f64| {
        let way = heading(start + lobe / f64::from(lobes)) * far;
        Point::new(way.x, way.y * tall - 0.66)
    };
    let mut crown = path::polyline([rim(0.0, 0.4)]);
    (0..lobes)
        .map(f64::from)
        .for_each(|lobe| crown.quad_to(rim(lobe + 0.5, rng.real(0.52, 0.66)), rim(lobe + 1.0, 0.4)));
    let light =
        kurbo::Affine::translate((-0.075, -0.075)) * kurbo::Affine::scale_about(0.8, (0.0, -0.66)) * crown.clone();
    let trunk = Mark::Line(path::segments([((0.0, -0.3), (rng.real(-0.04, 0.04), 0.02))]), tints.ink, 0.11);
    [trunk].into_iter().chain(shaded(crown, light, tints.leaf, tints.ink)).collect()
}

fn conifer(tints: &RegionTints, rng: &mut Stream) -> Vec<Mark> {
    let top = Point::new(rng.real(-0.04, 0.04), -rng.real(1.25, 1.5));
    let tiers = [(0.2, -0.85), (0.1, -0.85), (0.31, -0.5), (0.18, -0.5), (0.42, -0.16)];
    let [west, east] = [-1.0, 1.0].map(|side| points(&tiers.map(|(x, y)| (x * side, y)), 0.025, rng));
    let shape = path::polygon([top].into_iter().chain(east).chain(west.iter().rev().copied()));
    let light = path::polygon([top].into_iter().chain(west).chain([Point::new(0.06, -0.16)]));
    let trunk = Mark::Line(path::segments([((0.0, -0.2), (0.0, 0.03))]), tints.ink, 0.1);
    [trunk].into_iter().chain(shaded(shape, light, tints.needle, tints.ink)).collect()
}

fn palm(tints: &RegionTints, rng: &mut Stream) -> Vec<Mark> {
    let top = Point::new(rng.real(-0.18, 0.18), -rng.real(0.95, 1.2));
    let trunk = curve(&[Point::ZERO, Point::new(top.x * 0.15, top.y * 0.5), top], 0.2);
    let mut fronds = BezPath::new();
    for (x, y) in [(-0.5, 0.3), (0.5, 0.3), (-0.56, -0.08), (0.56, -0.08), (-0.25, -0.36), (0.27, -0.34)] {
        let tip = top + (x + rng.real(-0.05, 0.05), y + rng.real(-0.05, 0.05));
        fronds.move_to(top);
        fronds.quad_to(top.midpoint(tip) + (x * 0.1, -0.3), tip);
        fronds.quad_to(top.midpoint(tip) + (0.0, 0.02), top);
    }
    let trunk = Mark::Line(path::polyline(trunk), tints.ink, 0.09);
    [trunk].into_iter().chain(Mark::outlined(fronds, tints.leaf[0], tints.ink, 0.055)).collect()
}

fn dead_tree(ink: Colour, rng: &mut Stream) -> Vec<Mark> {
    let limbs: [&[(f64, f64)]; 4] = [
        &[(0.0, 0.0), (0.03, -0.4), (-0.04, -0.75), (0.06, -1.15)],
        &[(0.0, -0.38), (-0.28, -0.58), (-0.36, -0.92)],
        &[(0.0, -0.55), (0.28, -0.7), (0.42, -1.0)],
        &[(0.26, -0.68), (0.48, -0.64)],
    ];
    let limb =
        |(limb, width): (&[(f64, f64)], f64)| ribbon(&points(limb, 0.04, rng), |i| width * (1.0 - i as f64 * 0.27));
    vec![Mark::Fill(limbs.into_iter().zip([0.17, 0.1, 0.1, 0.06]).flat_map(limb).collect(), ink)]
}

/// A fan of strokes.
fn blades(count: i32, tall: f64, rng: &mut Stream) -> BezPath {
    path::segments((0..count).map(|blade| {
        let lean = f64::from(blade) / f64::from(count - 1) - 0.5;
        ((lean * tall * 0.7, 0.0), (lean * tall * 1.5, -tall * (1.0 - lean.abs()) * rng.real(0.8, 1.25)))
    }))
}

fn reeds(tints: &RegionTints, rng: &mut Stream) -> Vec<Mark> {
    let pools = [(0.5, 0.05), (0.28, 0.2)].map(|(half, y)| {
        let x = rng.real(-0.12, 0.12);
        ((x - half, y), (x + half, y))
    });
    vec![Mark::Line(path::segments(pools), tints.bank, 0.045), Mark::Line(blades(5, 0.42, rng), tints.ink, 0.05)]
}

fn dune(tints: &RegionTints, rng: &mut Stream) -> Vec<Mark> {
    let crest = Point::new(rng.real(0.0, 0.18), -rng.real(0.15, 0.22));
    let windward = curve(&[Point::new(-0.5, 0.0), Point::new(-0.15, crest.y * 0.62), crest], 0.08);
    let lee = curve(&[crest, Point::new(crest.x + 0.14, crest.y * 0.4), Point::new(0.52, 0.0)], 0.08);
    let slip = [Point::new(crest.x - 0.05, 0.06), Point::new(crest.x + 0.03, crest.y * 0.4)];
    let grains = points(&[(-0.3, 0.08), (-0.16, 0.02), (0.3, 0.1), (-0.1, 0.14)], 0.04, rng);
    vec![
        Mark::Fill(path::polygon(lee.iter().copied().chain(slip)), tints.turf[1].faded(170)),
        Mark::Fill(pen(&[&windward[..], &lee[1..]].concat(), 0.032), tints.ink),
        Mark::Line(path::segments(grains.into_iter().map(|at| (at, at + (0.01, 0.0)))), tints.ink, 0.026),
    ]
}

fn stones(tints: &RegionTints, rng: &mut Stream) -> Vec<Mark> {
    let big = points(&[(-0.32, 0.0), (-0.24, -0.26), (0.0, -0.34), (0.14, 0.0)], 0.06, rng);
    let small = points(&[(0.1, 0.06), (0.2, -0.12), (0.34, -0.1), (0.4, 0.06)], 0.03, rng);
    let ground =
        Mark::Line(path::segments([((-0.55, 0.02), (-0.4, 0.02)), ((0.48, 0.08), (0.62, 0.08))]), tints.ink, 0.05);
    let stone = |(stone, fill)| Mark::outlined(path::polyline(stone), fill, tints.ink, 0.06);
    [big, small].into_iter().zip(tints.rock).flat_map(stone).chain([ground]).collect()
}

/// Furrows, running one of two ways.
fn field(ink: Colour, rng: &mut Stream) -> Vec<Mark> {
    let along = heading(if rng.percent(50) { -0.04 } else { 0.2 } + rng.real(-0.02, 0.02));
    let furrows = (-2..=2).map(|furrow| {
        let middle = Point::new(0.0, -0.4) + along.turn_90() * (f64::from(furrow) * 0.18);
        (middle - along * rng.real(0.36, 0.44), middle + along * rng.real(0.36, 0.44))
    });
    vec![Mark::Line(path::segments(furrows), ink, 0.045)]
}
