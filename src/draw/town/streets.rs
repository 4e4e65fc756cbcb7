//! Streets, the square, bridges and piers.

use std::collections::BTreeMap;

use kurbo::{BezPath, Point};

use super::country::in_rows;
use super::{View, course, shape};
use crate::draw::{Mark, path};
use crate::geometry::plots::{convex, line};
use crate::geometry::polygon::{self, oblong};
use crate::model::town::{Form, PIER_WIDTH, StreetKind};

pub fn draw(view: &View) -> Vec<Mark> {
    let (layout, tints) = (view.layout, &view.tints);
    let (mut by_width, mut ferries): (BTreeMap<u8, BezPath>, _) = (BTreeMap::new(), BezPath::new());
    for street in &layout.streets {
        if street.kind == StreetKind::Ferry {
            let dashes = line::resampled(&street.line, view.cell * 0.3);
            ferries.extend(path::segments(line::steps(&dashes).step_by(2)));
        } else {
            by_width.entry(street.width).or_default().extend(course(&street.line));
        }
    }
    let mut marks = vec![view.inked(ferries, 1.2)];
    marks.extend(piers(view));
    marks.extend(
        by_width.iter().map(|(&width, lines)| Mark::Line(lines.clone(), tints.kerb, f64::from(width) + view.pen * 1.4)),
    );
    marks.push(Mark::Fill(shape(&layout.square), tints.street));
    marks.extend(by_width.into_iter().map(|(width, lines)| Mark::Line(lines, tints.street, width.into())));
    marks.extend(square(view));
    marks.push(view.inked(parapets(view), 2.2));
    marks
}

fn piers(view: &View) -> Vec<Mark> {
    let (mut decks, mut planks) = (BezPath::new(), BezPath::new());
    for pier in &view.layout.piers {
        decks.extend(shape(&line::band((pier.start(), pier.end()), PIER_WIDTH)));
        let across = |on: line::Station| {
            (on.at + on.along.turn_90() * PIER_WIDTH / 2.0, on.at - on.along.turn_90() * PIER_WIDTH / 2.0)
        };
        planks.extend(path::segments(line::stations(pier, view.pen * 4.0).into_iter().map(across)));
    }
    view.outlined(decks, view.tints.timber, 1.0).into_iter().chain([view.inked(planks, 0.45)]).collect()
}

/// Each side of each bridge, splayed at its ends.
fn parapets(view: &View) -> BezPath {
    let mut sides = BezPath::new();
    for bridge in &view.layout.bridges {
        let (from, to) = (bridge.start(), bridge.end());
        let gap = |line: &[Point]| line::distance(line, from.midpoint(to));
        let street = view.layout.streets.iter().min_by(|a, b| gap(&a.line).total_cmp(&gap(&b.line)));
        let Some(street) = street else { continue };
        let [start, end] = [from, to].map(|at| line::nearest(&street.line, at).distance);
        let on_bridge = line::stations(&street.line, 4.0).into_iter().filter(|on| (start..=end).contains(&on.distance));
        let deck: Vec<Point> = on_bridge.map(|on| on.at).collect();
        for hand in [1.0, -1.0] {
            let splay = |i: usize| if i == 0 || i + 1 == deck.len() { 3.5 } else { 0.0 };
            sides.extend(course(&line::simplified(
                &line::shifted(&deck, |i, _| hand * (f64::from(street.width) / 2.0 + splay(i))),
                0.3,
            )));
        }
    }
    sides
}

/// A green, or a market's stalls; and a well.
fn square(view: &View) -> Vec<Mark> {
    let (square, tints, rng) = (&view.layout.square, &view.tints, &mut view.stream(7));
    let (middle, along) = (convex::middle(square), convex::grain(square));
    let mut marks = Vec::new();
    if view.layout.form == Form::Green {
        marks.extend(Mark::outlined(shape(&convex::inset(square, 7.0)), tints.grass, tints.kerb, view.pen * 0.7));
    } else if view.layout.form == Form::Market {
        let (size, inner) = (3.2 + view.cell * 0.04, convex::inset(square, 4.0));
        let pitches = in_rows(&inner, size * 4.0, size * 3.3);
        let taken =
            pitches.filter(|&at| at.distance(middle) > size * 3.4 && polygon::contains(&inner, at) && rng.percent(70));
        let stalls = taken.flat_map(|at| shape(&oblong(at, along, size * 1.15, size * 0.75)));
        marks.extend(view.outlined(stalls.collect(), tints.timber, 0.7));
    }
    let radius = 3.0 + view.cell * 0.06;
    marks.extend(view.outlined(path::circle(middle, radius), tints.street, 1.0));
    marks.extend(view.outlined(path::circle(middle, radius * 0.55), tints.water, 0.7));
    marks
}
