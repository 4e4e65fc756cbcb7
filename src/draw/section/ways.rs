//! Every stair, shaft, chute and tunnel.

use super::{Cut, PASSAGE_HEIGHT, SKY, WIDTH};
use crate::draw::lettering::{Font, Lettering};
use crate::draw::{Mark, path};
use crate::geometry::polygon::{self, Ring, corners};
use crate::geometry::{Point, Rect};
use crate::model::{SURFACE, StairKind};

/// Ways that would be drawn closer than this are moved apart.
const APART: f64 = 2.4;

#[derive(Default)]
pub struct Ways {
    pub hollows: Vec<Ring>,
    pub fittings: Vec<Mark>,
    pub labels: Vec<Mark>,
    pub entrance_x: f64,
}

impl Cut<'_> {
    pub(super) fn ways(&self) -> Ways {
        let (mut ways, ink) = (Ways::default(), self.palette.ink);
        let mut placed: Vec<(f64, u32, u32)> = Vec::new();
        for stair in &self.adventure.brief.stairs {
            let (true_x, foot) = (self.x(stair.at.centre().x), self.floor(stair.to));
            if stair.kind == StairKind::Tunnel {
                let (edge, label_x) = if true_x < WIDTH / 2.0 { (-1.0, 2.6) } else { (WIDTH + 1.0, WIDTH - 2.6) };
                ways.hollows.push(corners(Rect::from_points((edge, foot - PASSAGE_HEIGHT), (true_x, foot))));
                let label = Lettering::new("second entrance", Font::BoldItalic, 0.68);
                ways.labels.push(label.centred(Point::new(label_x, foot + 0.5), ink, Some(self.palette.floor)));
                continue;
            }
            let is_clear = |x: &f64| {
                placed
                    .iter()
                    .all(|&(other, from, to)| from >= stair.to || to <= stair.from || (other - x).abs() >= APART)
            };
            let nudges = (0..24).flat_map(|step| [1.0, -1.0].map(|side| true_x + side * f64::from(step) * 0.4));
            let x = nudges.filter(|x| (1.5..WIDTH - 1.5).contains(x)).find(is_clear).unwrap_or(true_x);
            placed.push((x, stair.from, stair.to));
            let head = if stair.from == SURFACE { SKY - 0.4 } else { self.floor(stair.from) };
            for floor in [head, foot] {
                ways.hollows
                    .push(corners(Rect::from_points((x, floor - PASSAGE_HEIGHT), (true_x, floor)).inflate(1.0, 0.0)));
            }
            let well = corners(Rect::new(x - 0.32, head - 0.1, x + 0.32, foot));
            let steps = |spacing: f64| {
                (0..((foot - head) / spacing) as u32).map(move |step| head + spacing * (f64::from(step) + 0.5))
            };
            let (hollow, fitting) = match stair.kind {
                StairKind::Spiral => {
                    (vec![well], path::segments(steps(0.34).map(|y| ((x - 0.32, y), (x + 0.32, y + 0.22)))))
                }
                StairKind::Shaft => (vec![well], path::segments([((x, head - PASSAGE_HEIGHT), (x, foot - 0.25))])),
                StairKind::Chute => (
                    vec![well],
                    steps(0.6).flat_map(|y| path::polyline([(x - 0.17, y), (x, y + 0.22), (x + 0.17, y)])).collect(),
                ),
                _ => flights(x, head, foot),
            };
            ways.hollows.extend(hollow);
            ways.fittings.push(Mark::Line(fitting, ink, 0.05));
            if stair.from == SURFACE {
                ways.entrance_x = x - 0.9;
            }
        }
        ways
    }
}

/// Stairs that turn back on themselves: their hollows and their steps.
fn flights(x: f64, head: f64, foot: f64) -> (Vec<Ring>, kurbo::BezPath) {
    const STEPS: u32 = 6;
    let count = ((foot - head) / 1.9).round().max(1.0);
    let turn = |i: f64| Point::new(x + if i % 2.0 == 0.0 { -0.9 } else { 0.9 }, head + (foot - head) * i / count);
    let (mut hollows, mut steps) = (Vec::new(), kurbo::BezPath::new());
    for (from, to) in (0..count as u32).map(f64::from).map(|i| (turn(i), turn(i + 1.0))) {
        let above = (0.0, PASSAGE_HEIGHT + 0.25);
        hollows.extend(polygon::union(&[vec![from - above, to - above, to + (0.0, 0.05), from + (0.0, 0.05)]]));
        let nosings = (0..=STEPS).map(|step| from.lerp(to, f64::from(step) / f64::from(STEPS)));
        steps.extend(path::polyline(
            nosings.flat_map(|at| [Point::new(at.x, at.y - (to.y - from.y) / f64::from(STEPS)), at]),
        ));
    }
    (hollows, steps)
}
