//! Woods, orchards and the trees between houses.

use kurbo::{Affine, BezPath, Point};

use super::View;
use super::country::{Gardens, in_rows};
use crate::draw::{Mark, path};
use crate::geometry::heading;
use crate::geometry::plots::convex;
use crate::geometry::polygon;
use crate::model::Terrain;
use crate::model::town::{Crop, TownForm, YardKind};
use crate::seed::Stream;

pub fn draw(view: &View, gardens: &Gardens) -> Vec<Mark> {
    let (layout, rng) = (view.layout, &mut view.stream(6));
    // Trees are drawn larger than life on a small scale, or they would be specks.
    let (wild, tame) = (view.cell * 0.36 + 7.5, view.cell * 0.11 + 6.5);
    let mut trees: Vec<(Point, f64)> = Vec::new();
    for at in view.scatter(wild * 1.4, rng) {
        let wooded = match view.terrain_at(at) {
            Terrain::Woods | Terrain::Jungle => 0.55,
            Terrain::Desert | Terrain::Barrens => -1.0,
            _ => -0.42,
        };
        let depth = view.noise.at(at, view.cell * 13.0)
            + wooded
            + (at.distance(layout.frame().center()) / view.cell - 24.0) / 40.0;
        let radius = wild * if depth > 0.0 { rng.real(0.85, 1.2) } else { rng.real(0.55, 0.85) };
        let is_wanted = depth > 0.0 || rng.percent(if depth > -0.2 { 18 } else { 2 });
        if is_wanted && !view.is_in_town(at) && view.is_open(at, radius * 0.9) && !gardens.touch(at, radius * 0.6) {
            trees.push((at, radius));
        }
    }
    for at in view.scatter(tame * 2.6, rng).into_iter().filter(|&at| view.is_in_town(at)) {
        let radius = tame * rng.real(0.75, 1.25);
        let chance = 24.0 + 42.0 * view.noise.at(at, tame * 16.0);
        if rng.percent(chance as u32) && view.is_open(at, radius * 0.8) && !gardens.touch(at, radius * 0.4) {
            trees.push((at, radius));
        }
    }
    let mut planted = |plot: &[Point], count: u32, rng: &mut Stream| {
        let rim: Vec<Point> = polygon::sample(&convex::inset(plot, tame * 1.4), tame * 2.0).collect();
        trees.extend(rng.shuffled(rim).into_iter().take(count as usize).map(|at| (at, tame * rng.real(0.8, 1.2))));
    };
    layout.yards.iter().filter(|yard| yard.kind == YardKind::Park).for_each(|park| planted(&park.shape, 11, rng));
    if layout.form == TownForm::Green {
        planted(&layout.square, 3, rng);
    }
    let mut storeys: [BezPath; 3] = Default::default();
    trees.into_iter().for_each(|(at, radius)| storeys[rng.index(3)].extend(crown(at, radius, rng)));
    let mut marks = Vec::new();
    // The outline goes under the fill, so that crowns of one height run together.
    for (crowns, fill) in storeys.into_iter().zip(view.tints.trees) {
        marks.push(Mark::Fill(Affine::translate((view.pen * 2.6, view.pen * 3.2)) * crowns.clone(), view.tints.shadow));
        marks.extend([view.inked(crowns.clone(), 1.6), Mark::Fill(crowns, fill)]);
    }
    marks.extend(orchards(view));
    marks
}

/// A ring of bulges.
pub fn crown(at: Point, radius: f64, rng: &mut Stream) -> BezPath {
    let (lobes, first) = (rng.range(6, 7), rng.real(0.0, 1.0));
    let point = |lobe: f64, reach: f64| at + heading(first + lobe / f64::from(lobes)) * radius * reach;
    let mut crown = path::polyline([point(0.0, 0.84)]);
    for lobe in (0..lobes).map(f64::from) {
        crown.quad_to(point(lobe + 0.5, rng.real(1.15, 1.35)), point(lobe + 1.0, 0.84));
    }
    crown
}

/// Rows of round dots, which cost far less to store than crowns.
fn orchards(view: &View) -> [Mark; 2] {
    let spacing = view.cell * 0.42 + 8.0;
    let orchards = view.layout.fields.iter().filter(|field| field.crop == Crop::Orchard);
    let trees = orchards.flat_map(|field| in_rows(&field.shape, spacing, spacing * 1.15));
    let dots = path::segments(trees.map(|at| (at, at + (view.cell * 0.01, 0.0))));
    [
        Mark::Line(dots.clone(), view.tints.ink, spacing * 0.52 + view.pen * 1.5),
        Mark::Line(dots, view.tints.trees[1], spacing * 0.52),
    ]
}
