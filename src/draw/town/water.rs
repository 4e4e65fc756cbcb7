//! The river and the shore, with ripples, the way of the current, and boats.

use kurbo::{BezPath, Point, Vec2};

use super::{View, around, course};
use crate::draw::{Mark, path};
use crate::geometry::heading;
use crate::geometry::plots::{convex, line};
use crate::geometry::polygon::{self, Ring};
use crate::model::town::{PIER_WIDTH, TownRiver};

pub fn draw(view: &View) -> Vec<Mark> {
    let (layout, tints, cell) = (view.layout, &view.tints, view.cell);
    let bodies = layout.river.iter().map(TownRiver::ring).chain(layout.shore.iter().map(|ring| ring.to_vec()));
    let rings = polygon::union(&bodies.map(convex::clockwise).collect::<Vec<Ring>>());
    if rings.is_empty() {
        return Vec::new();
    }
    let outline: BezPath = rings.iter().flat_map(|ring| path::rounded(ring)).collect();
    let mut on_water = Vec::new();
    // Each ripple is the rim of a wide stroke along the bank that a narrower one has painted over.
    for (reach, fill) in [(1.3, tints.water), (0.68, tints.water), (0.26, tints.shallows)] {
        let ripple = tints.ripple.faded((230.0 - reach * 90.0) as u8);
        on_water.push(Mark::Line(outline.clone(), ripple, reach * cell * 2.0 + view.cell * 0.07));
        on_water.push(Mark::Line(outline.clone(), fill, reach * cell * 2.0));
    }
    on_water.push(Mark::Line(waves(view), tints.ripple, view.pen * 0.7));
    on_water.push(Mark::Line(
        currents(view).iter().flat_map(|shaft| arrow(shaft, cell * 0.32)).collect(),
        tints.ink,
        cell * 0.05,
    ));
    let mut marks = vec![
        Mark::Fill(outline.clone(), tints.water),
        Mark::Clip(outline.clone(), on_water),
        Mark::Line(outline, tints.ink, cell * 0.06),
    ];
    marks.extend(view.outlined(boats(view), tints.timber, 0.9));
    marks
}

fn waves(view: &View) -> BezPath {
    let (mut waves, size) = (BezPath::new(), view.cell * 0.22);
    let is_open_water = |at: &Point| {
        view.layout.is_at_sea(*at) && view.layout.shore.iter().all(|ring| line::distance(ring, *at) > view.cell * 2.2)
    };
    for at in view.scatter(view.cell * 3.1, &mut view.stream(1)).into_iter().filter(is_open_water) {
        waves.move_to(at - (3.0 * size, 0.0));
        [-2.0, 0.0, 2.0].into_iter().for_each(|x| waves.quad_to(at + (x * size, size), at + ((x + 1.0) * size, 0.0)));
    }
    waves
}

/// A short stretch of midstream near each end of the river, for an arrow.
pub fn currents(view: &View) -> Vec<Vec<Point>> {
    let inner = view.layout.frame().inset(-0.8 * view.cell);
    let midstream: Vec<Point> =
        view.layout.river.iter().flat_map(|river| line::resampled(&river.course(), view.cell / 2.0)).collect();
    let mut runs =
        midstream.windows(4).filter(|run| run.iter().all(|&at| inner.contains(at) && !view.layout.is_at_sea(at)));
    let ends = runs.next().into_iter().chain(runs.next_back());
    ends.filter(|run| !view.is_in_town(run[0])).map(<[Point]>::to_vec).collect()
}

fn arrow(shaft: &[Point], size: f64) -> BezPath {
    let [.., before, tip] = *shaft else { return BezPath::new() };
    let back = line::unit(before - tip) * size;
    course(shaft)
        .into_iter()
        .chain(course(&[tip + back + back.turn_90() / 2.0, tip, tip + back - back.turn_90() / 2.0]))
        .collect()
}

fn boats(view: &View) -> BezPath {
    let (mut hulls, rng) = (BezPath::new(), &mut view.stream(2));
    for pier in &view.layout.piers {
        let (along, reach) = (line::unit(pier.end() - pier.start()), pier.start().distance(pier.end()));
        for hand in [1.0, -1.0] {
            let length = if view.layout.shore.is_some() {
                (reach * rng.real(0.14, 0.26)).min(34.0)
            } else {
                rng.real(7.0, 10.0)
            };
            let at = pier.end() - along * length * 0.6 + along.turn_90() * hand * (PIER_WIDTH / 2.0 + length * 0.45);
            if rng.percent(60) {
                hulls.extend(hull(at, line::turned(along, rng.real(-0.015, 0.015)) * length));
            }
        }
    }
    hulls.extend(anchored(view));
    hulls
}

/// The ships that ride in a harbour, all swung the same way.
fn anchored(view: &View) -> BezPath {
    let (layout, rng) = (view.layout, &mut view.stream(12));
    let Some(mole) = layout.moles.first() else { return BezPath::new() };
    let (reach, wind) = (mole.start().distance(Point::ZERO), rng.real(0.0, 1.0));
    let length = (view.cell * 0.62).min(45.0);
    let is_berth = |at: &Point| {
        at.distance(Point::ZERO) < reach * 0.9
            && layout.is_at_sea(*at)
            && view.plots.under(&around(*at, length * 1.3), 0.0).next().is_none()
    };
    let berths = view.scatter(length * 3.6, rng).into_iter().filter(is_berth);
    let berths = rng.shuffled(berths).into_iter().take(view.settlement.population.isqrt() as usize / 5);
    berths.flat_map(|at| hull(at, heading(wind + rng.real(-0.04, 0.04)) * length * rng.real(0.55, 1.0))).collect()
}

/// With a thwart across it. `bow` runs from its middle to its stem.
fn hull(at: Point, bow: Vec2) -> BezPath {
    let beam = bow.turn_90() * 0.5;
    let mut hull = path::polyline([at + bow]);
    hull.quad_to(at + beam * 1.1, at - bow + beam * 0.4);
    hull.line_to(at - bow - beam * 0.4);
    hull.quad_to(at - beam * 1.1, at + bow);
    hull.extend(path::segments([(at - bow * 0.2 + beam * 0.6, at - bow * 0.2 - beam * 0.6)]));
    hull
}
