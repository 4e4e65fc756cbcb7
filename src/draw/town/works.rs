//! The wall with its towers and gates, the moles, and the yards: graves, baileys, tan pits, markets and parks.

use kurbo::{Affine, BezPath, Point};

use super::country::in_rows;
use super::{View, around, course, shape};
use crate::draw::{Mark, path};
use crate::geometry::heading;
use crate::geometry::plots::{convex, line};
use crate::geometry::polygon::oblong;
use crate::model::town::{LandUse, MOLE_WIDTH, PlaceOnMap, Yard, YardKind};

pub fn wall(view: &View) -> Vec<Mark> {
    let mut marks = Vec::new();
    for bailey in view.layout.yards.iter().filter(|yard| yard.kind == YardKind::Bailey) {
        let (ring, thickness) = (&bailey.shape, convex::area(&bailey.shape).sqrt() * 0.045);
        let [first, second, rest @ ..] = &ring[..] else { continue };
        let curtain = [&[second.lerp(*first, 0.36), *second], rest, &[*first, first.lerp(*second, 0.36)]].concat();
        let towers = ring.iter().flat_map(|&corner| path::circle(corner, thickness * 1.5)).collect();
        marks.extend(masonry(view, course(&curtain), towers, thickness));
    }
    for mole in &view.layout.moles {
        let (width, light) = (MOLE_WIDTH.max(view.cell * 0.25), mole.end());
        marks.extend(masonry(view, course(mole), path::circle(light, width * 1.05), width * 0.8));
        marks.extend(view.outlined(path::circle(light, width * 0.5), view.tints.street, 1.0));
    }
    let Some(wall) = &view.layout.wall else { return marks };
    // On a small scale it is drawn larger than life, so that it stands out from the streets.
    let (radius, thickness) =
        (wall.tower_radius().max(view.cell * 0.3), f64::from(wall.thickness).max(view.cell * 0.2));
    let square =
        |at: Point, along| shape(&oblong(at, along, radius * 0.85, radius * if wall.is_stone { 1.2 } else { 0.85 }));
    let tower =
        |&at: &Point| if wall.is_stone { path::circle(at, radius) } else { square(at, line::unit(at.to_vec2())) };
    let mut towers: BezPath = wall.towers.iter().flat_map(tower).collect();
    for gate in &wall.gates {
        towers.extend(
            gate.posts.iter().flat_map(|&post| square(post, line::unit(gate.posts.end() - gate.posts.start()))),
        );
    }
    if wall.is_stone {
        marks.extend(masonry(
            view,
            wall.stretches.iter().flat_map(|stretch| course(stretch)).collect(),
            towers,
            thickness,
        ));
    } else {
        marks.extend(stakes(view, wall.stretches.iter().map(|stretch| &stretch[..]), thickness, view.pen));
        marks.extend(view.outlined(towers, view.tints.timber, 1.6));
    }
    marks
}

fn masonry(view: &View, curtain: BezPath, towers: BezPath, thickness: f64) -> Vec<Mark> {
    let (tints, fall) = (&view.tints, Affine::translate((thickness * 0.45, thickness * 0.6)));
    let mut marks = vec![
        Mark::Line(fall * curtain.clone(), tints.shadow, thickness + view.pen * 2.0),
        Mark::Fill(fall * towers.clone(), tints.shadow),
        Mark::Line(curtain.clone(), tints.ink, thickness + view.pen * 2.4),
        Mark::Line(curtain, tints.stone, thickness - view.pen * 1.2),
    ];
    marks.extend(view.outlined(towers, tints.stone, 2.0));
    marks
}

/// The tops of a palisade's logs.
pub fn stakes<'a>(view: &View, lines: impl Iterator<Item = &'a [Point]>, thickness: f64, pen: f64) -> [Mark; 2] {
    let logs = lines.flat_map(|line| line::resampled(line, thickness * 1.15));
    let dots = path::segments(logs.map(|at| (at, at + (thickness * 0.06, 0.0))));
    [
        Mark::Line(dots.clone(), view.tints.ink, thickness + pen * 1.5),
        Mark::Line(dots, view.tints.timber, thickness - pen * 0.7),
    ]
}

pub fn yards(view: &View) -> Vec<Mark> {
    let tints = &view.tints;
    let mut marks = Vec::new();
    for (yard, number) in view.layout.yards.iter().zip(0..) {
        let outline = shape(&yard.shape);
        match yard.kind {
            YardKind::Graveyard => {
                marks.extend(view.outlined(outline, tints.grass, 1.3));
                marks.push(view.inked(graves(view, yard), 0.7));
            }
            YardKind::Bailey => marks.push(Mark::Fill(outline, tints.street)),
            YardKind::Market => {
                marks.extend(Mark::outlined(outline, tints.street, tints.kerb, view.pen * 0.7));
                marks.extend(super::streets::stalls(view, &yard.shape));
            }
            YardKind::Park => marks.extend(view.outlined(outline, tints.grass, 0.7)),
            YardKind::Tanpits => {
                marks.extend(view.outlined(outline, tints.yards, 0.7));
                marks.extend(view.outlined(
                    in_rows(&yard.shape, 9.0, 10.0).flat_map(|at| path::circle(at, 3.0)).collect(),
                    tints.stone,
                    0.6,
                ));
            }
            YardKind::Wayside if view.places.iter().any(|(_, place)| place.site == PlaceOnMap::Yard(number)) => {
                let middle = convex::middle(&yard.shape);
                let stones = (0..7).flat_map(|i| path::circle(middle + heading(f64::from(i) / 7.0) * 9.0, 1.9));
                marks.extend(view.outlined(stones.collect(), tints.stone, 0.6));
                marks.extend(view.outlined(shape(&around(middle, 3.2)), tints.keyed[1], 0.8));
            }
            YardKind::Wayside => {}
        }
    }
    marks
}

fn graves(view: &View, yard: &Yard) -> BezPath {
    let (size, rng) = (1.6 + view.cell * 0.03, &mut view.stream(9));
    let is_turf = |&at: &Point| {
        view.plots.under(&around(at, size * 1.6), 0.0).all(|plot| !matches!(plot.what, LandUse::Building(_)))
    };
    in_rows(&yard.shape, size * 3.4, size * 4.0)
        .filter(is_turf)
        .filter(|_| rng.percent(75))
        .flat_map(|at| cross(at, size))
        .collect()
}

pub fn cross(at: Point, size: f64) -> BezPath {
    path::segments([
        (at - (0.0, size), at + (0.0, size)),
        (at - (size * 0.6, size * 0.35), at + (size * 0.6, -size * 0.35)),
    ])
}
