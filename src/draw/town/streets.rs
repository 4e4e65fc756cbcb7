//! Streets, the square, bridges and piers.

use std::collections::BTreeMap;

use kurbo::{BezPath, Point};

use super::country::{in_rows, ploughed};
use super::{View, course, shape, water};
use crate::draw::{Mark, path};
use crate::geometry::plots::{convex, line};
use crate::geometry::polygon::{self, oblong};
use crate::model::region::Crossing;
use crate::model::town::{PIER_WIDTH, StreetKind, TownForm};

/// With the water, which may lie over them or under.
pub fn draw(view: &View) -> Vec<Mark> {
    let (layout, tints) = (view.layout, &view.tints);
    let (mut by_width, mut ferries): (BTreeMap<u8, BezPath>, _) = (BTreeMap::new(), BezPath::new());
    for street in &layout.streets {
        if street.kind == StreetKind::Ferry {
            ferries.extend(dashed(&street.line, view.cell * 0.3));
        } else {
            by_width.entry(street.width).or_default().extend(course(&street.line));
        }
    }
    let kerbs =
        by_width.iter().map(|(&width, lines)| Mark::Line(lines.clone(), tints.kerb, f64::from(width) + view.pen * 1.4));
    let mut paving: Vec<Mark> = kerbs.chain([Mark::Fill(shape(&layout.square), tints.street)]).collect();
    paving.extend(by_width.into_iter().map(|(width, lines)| Mark::Line(lines, tints.street, width.into())));
    paving.extend(square(view));
    let afloat = [vec![view.inked(ferries, 1.2)], piers(view)].concat();
    // Without a bridge, the water runs over the road.
    let [under, over] = if layout.crossing == Crossing::Bridge {
        [[water::draw(view), afloat].concat(), paving]
    } else {
        [paving, [water::draw(view), afloat].concat()]
    };
    [under, over, crossings(view)].concat()
}

pub fn dashed(line: &[Point], dash: f64) -> BezPath {
    path::segments(line::steps(&line::resampled(line, dash)).step_by(2))
}

fn piers(view: &View) -> Vec<Mark> {
    let (mut decks, mut planks) = (BezPath::new(), BezPath::new());
    for pier in &view.layout.piers {
        decks.extend(shape(&line::band((pier.start(), pier.end()), PIER_WIDTH)));
        let across = |on: line::LinePoint| {
            (on.at + on.along.turn_90() * PIER_WIDTH / 2.0, on.at - on.along.turn_90() * PIER_WIDTH / 2.0)
        };
        planks.extend(path::segments(line::stations(pier, view.pen * 4.0).into_iter().map(across)));
    }
    view.outlined(decks, view.tints.timber, 1.0).into_iter().chain([view.inked(planks, 0.45)]).collect()
}

/// A bridge's parapets, splayed at their ends; a ford's shallows and stepping stones; or a ferry's rope and raft.
fn crossings(view: &View) -> Vec<Mark> {
    let (tints, mut marks) = (&view.tints, Vec::new());
    for bridge in &view.layout.bridges {
        let (from, to) = (bridge.start(), bridge.end());
        let gap = |line: &[Point]| line::distance(line, from.midpoint(to));
        let street = view.layout.streets.iter().min_by(|a, b| gap(&a.line).total_cmp(&gap(&b.line)));
        let Some(street) = street else { continue };
        let [start, end] = [from, to].map(|at| line::nearest(&street.line, at).distance);
        let on_bridge = line::stations(&street.line, 4.0).into_iter().filter(|on| (start..=end).contains(&on.distance));
        let deck: Vec<Point> = on_bridge.map(|on| on.at).collect();
        let (half_width, middle, along) = (f64::from(street.width) / 2.0, from.midpoint(to), line::unit(to - from));
        let side = |hand: f64, splay: f64| {
            let out = |i: usize| half_width + if i == 0 || i + 1 == deck.len() { splay } else { 0.0 };
            line::simplified(&line::shifted(&deck, |i, _| hand * out(i)), 0.3)
        };
        match view.layout.crossing {
            Crossing::Bridge => marks.extend([1.0, -1.0].map(|hand| view.inked(course(&side(hand, 3.5)), 2.2))),
            Crossing::Ford => {
                marks.push(Mark::Line(
                    course(&line::simplified(&deck, 0.3)),
                    tints.street.faded(130),
                    half_width * 2.0,
                ));
                marks.push(view.inked(dashed(&side(1.0, 0.0), 3.0), 0.8));
                let stones = line::resampled(&side(-1.0, 0.0), 5.5).into_iter().flat_map(|at| path::circle(at, 1.7));
                marks.extend(view.outlined(stones.collect(), tints.stone, 0.7));
            }
            Crossing::Ferry => {
                marks.push(view.inked(dashed(&[from, to], 3.0), 1.0));
                let raft = oblong(middle, along, 11.0, 6.5);
                marks.extend(view.outlined(shape(&raft), tints.timber, 1.0));
                marks.push(view.inked(ploughed(&raft, 3.2), 0.45));
            }
        }
    }
    marks
}

/// In rows, with the middle left clear.
pub fn stalls(view: &View, market: &[Point]) -> [Mark; 2] {
    let (middle, along, rng) = (convex::middle(market), convex::grain(market), &mut view.stream(7));
    let (size, inner) = (3.2 + view.cell * 0.04, convex::inset(market, 4.0));
    let pitches = in_rows(&inner, size * 4.0, size * 3.3);
    let taken =
        pitches.filter(|&at| at.distance(middle) > size * 3.4 && polygon::contains(&inner, at) && rng.percent(70));
    let stalls = taken.flat_map(|at| shape(&oblong(at, along, size * 1.15, size * 0.75)));
    view.outlined(stalls.collect(), view.tints.timber, 0.7)
}

/// A green, or a market's stalls; and a well.
fn square(view: &View) -> Vec<Mark> {
    let (square, tints) = (&view.layout.square, &view.tints);
    let middle = convex::middle(square);
    let mut marks = Vec::new();
    if view.layout.form == TownForm::Green {
        marks.extend(Mark::outlined(shape(&convex::inset(square, 7.0)), tints.grass, tints.kerb, view.pen * 0.7));
    } else if view.layout.form == TownForm::Market {
        marks.extend(stalls(view, square));
    }
    let radius = 3.0 + view.cell * 0.06;
    marks.extend(view.outlined(path::circle(middle, radius), tints.street, 1.0));
    marks.extend(view.outlined(path::circle(middle, radius * 0.55), tints.water, 0.7));
    marks
}
