//! Every stair, shaft, chute and tunnel, between the rooms that it joins and behind any other.

use kurbo::BezPath;

use super::rooms::PASSAGE_HEIGHT;
use super::storey::{CutRoom, Storey};
use super::{Cut, SKY, WIDTH};
use crate::draw::{Mark, path};
use crate::geometry::plots::convex;
use crate::geometry::polygon::{self, Ring, corners};
use crate::geometry::{Point, Rect};
use crate::model::{SURFACE, Stair, StairKind};

/// Half the width of a well, and of a stair that turns back on itself.
const WELL: f64 = 0.28;
const FLIGHT: f64 = 0.62;

#[derive(Default)]
pub struct Ways {
    pub hollows: Vec<Ring>,
    pub fittings: Vec<Mark>,
    pub labels: Vec<Mark>,
    pub entrance_x: f64,
}

fn half_width(stair: &Stair) -> f64 {
    if stair.kind == StairKind::Stairs { FLIGHT + 0.25 } else { WELL + 0.1 }
}

impl CutRoom<'_> {
    fn holds(&self, stair: &Stair) -> bool {
        self.area.alcove.as_ref().is_some_and(|alcove| alcove.stair == stair.id)
    }
}

impl Cut<'_> {
    /// Where each way is drawn: in its true place, unless an earlier one would hide it.
    pub(super) fn places(&self) -> Vec<(&Stair, f64)> {
        let mut placed: Vec<(&Stair, f64)> = Vec::new();
        for stair in &self.adventure.brief.stairs {
            let is_clear = |x: &f64| {
                placed.iter().all(|(other, at)| {
                    let is_apart = other.from >= stair.to || other.to <= stair.from || other.kind == StairKind::Tunnel;
                    is_apart
                        || stair.kind == StairKind::Tunnel
                        || (at - x).abs() >= half_width(stair) + half_width(other)
                })
            };
            let true_x = self.scale.across(stair.at.centre());
            let nudges = (0..24).flat_map(|step| [1.0, -1.0].map(|side| true_x + side * f64::from(step) * 0.2));
            let x = nudges.filter(|x| (1.0..WIDTH - 1.0).contains(x)).find(is_clear).unwrap_or(true_x);
            placed.push((stair, x));
        }
        placed
    }

    /// The middle of the wider part of a room that its stair leaves.
    pub(super) fn clear_of_stairs(&self, storey: &Storey, room: &CutRoom) -> f64 {
        let is_in_room = |(stair, _): &(&Stair, f64)| stair.to == storey.level.number && room.holds(stair);
        let (rect, stair) = (room.rect, self.places().into_iter().find(is_in_room));
        let Some((stair, x)) = stair.filter(|(stair, _)| stair.kind != StairKind::Tunnel) else {
            return rect.center().x;
        };
        let middle = match x > rect.center().x {
            true => rect.x0.midpoint((x - half_width(stair)).min(rect.x1)),
            false => rect.x1.midpoint((x + half_width(stair)).max(rect.x0)),
        };
        middle.min(rect.x1 - 0.4).max(rect.x0 + 0.4)
    }

    pub(super) fn ways(&self) -> Ways {
        let (mut ways, ink, headroom) = (Ways::default(), self.palette.ink, PASSAGE_HEIGHT * self.scale.foot);
        for (stair, x) in self.places() {
            let (head, foot) =
                (if stair.from == SURFACE { SKY - 0.4 } else { self.floor(stair.from) }, self.floor(stair.to));
            let well = corners(Rect::new(x - WELL, head - 0.1, x + WELL, foot));
            let steps = |spacing: f64| {
                (0..((foot - head) / spacing) as u32).map(move |step| head + spacing * (f64::from(step) + 0.5))
            };
            let edge = if self.valley.is_some_and(|valley| valley.is_right) { WIDTH } else { 0.0 };
            let (mut hollows, fitting) = match stair.kind {
                StairKind::Tunnel => {
                    (vec![corners(Rect::from_points((edge, foot - headroom), (x, foot)))], BezPath::new())
                }
                StairKind::Spiral => {
                    let treads = steps(0.3).map(|y| ((x - WELL, y), (x + WELL, y + 0.18)));
                    (vec![well], path::segments(treads.chain([((x, head), (x, foot))])))
                }
                StairKind::Shaft => (vec![well], path::segments([((x, head - headroom), (x, foot - 0.25))])),
                StairKind::Chute => (
                    vec![well],
                    steps(0.6).flat_map(|y| path::polyline([(x - 0.15, y), (x, y + 0.2), (x + 0.15, y)])).collect(),
                ),
                StairKind::Stairs => flights(x, head, foot),
            };
            let on_the_way = |storey: &&Storey| stair.ends_on(storey.level.number) || stair.passes(storey.level.number);
            let mut passed: Vec<Ring> = Vec::new();
            for storey in self.storeys.iter().filter(on_the_way) {
                let landing = storey.cut.iter().chain(&storey.behind).find(|room| room.holds(stair));
                if let Some(CutRoom { rect, area }) = landing {
                    let recess =
                        Rect::new(x, storey.floor - headroom, x, storey.floor).inflate(half_width(stair) - 0.1, 0.0);
                    let doorway = Point::new(x.clamp(rect.x0 + 0.25, rect.x1.max(rect.x0 + 0.5) - 0.25), storey.floor);
                    hollows.push(corners(recess.union_pt(doorway)));
                    if stair.from == SURFACE {
                        let (words, at) = match stair.kind {
                            StairKind::Tunnel => ("second entrance", Point::new(edge, foot + 0.75)),
                            _ => ("way in", Point::new(x + if x < WIDTH - 8.0 { 3.6 } else { -3.6 }, SKY + 0.85)),
                        };
                        ways.labels.push(self.note(&format!("{words}, to {}", storey.level.label(area)), at));
                    }
                }
                for room in storey.cut.iter().filter(|room| !room.holds(stair)) {
                    let pits = self.pits(room).into_iter().map(|(_, pit)| pit);
                    let walls = self.outline(&CutRoom { area: room.area, rect: room.rect.inflate(0.1, 0.1) });
                    passed.extend(pits.map(|pit| corners(pit.inflate(0.1, 0.1))).chain([convex::clockwise(walls)]));
                }
            }
            let hollows: Vec<Ring> = hollows.into_iter().map(convex::clockwise).collect();
            let seen = polygon::difference(&hollows, &passed);
            // What runs behind a room shows through it faintly.
            let hidden = path::rings(&polygon::intersection(&hollows, &passed));
            let faint = Mark::Clip(hidden.clone(), vec![Mark::Line(fitting.clone(), ink.faded(70), 0.04)]);
            ways.fittings.extend(Mark::outlined(hidden, ink.faded(20), ink.faded(70), 0.03).into_iter().chain([faint]));
            ways.fittings.push(Mark::Clip(path::rings(&seen), vec![Mark::Line(fitting, ink, 0.05)]));
            ways.hollows.extend(seen);
            if stair.from == SURFACE && stair.kind != StairKind::Tunnel {
                ways.entrance_x = x - FLIGHT;
            }
        }
        ways
    }
}

/// Stairs that turn back on themselves: their hollows and their steps.
fn flights(x: f64, head: f64, foot: f64) -> (Vec<Ring>, BezPath) {
    const STEPS: u32 = 6;
    let count = ((foot - head) / 1.35).round().max(1.0);
    let turn = |i: f64| Point::new(x + if i % 2.0 == 0.0 { -FLIGHT } else { FLIGHT }, head + (foot - head) * i / count);
    let (mut hollows, mut steps) = (Vec::new(), BezPath::new());
    for (from, to) in (0..count as u32).map(f64::from).map(|i| (turn(i), turn(i + 1.0))) {
        hollows.push(vec![from - (0.0, 0.75), to - (0.0, 0.75), to, from]);
        hollows.push(corners(Rect::new(to.x - 0.2, to.y - 0.75, to.x + 0.2, to.y)));
        let rise = (to.y - from.y) / f64::from(STEPS);
        let nosings = (1..=STEPS).map(|step| from.lerp(to, f64::from(step) / f64::from(STEPS)));
        steps.extend(path::polyline([from].into_iter().chain(nosings.flat_map(|at| [at - (0.0, rise), at]))));
    }
    (hollows, steps)
}
