//! What lies on a level's floor: grid and chasms, and the grit and rails of a level that is not to scale.

use kurbo::{BezPath, Point, Vec2};

use super::View;
use super::patch::patch;
pub use super::water::{pool, wave};
use crate::content::{PassageDressing, Plan};
use crate::draw::look::Style;
use crate::draw::style::Palette;
use crate::draw::{Colour, Mark, path};
use crate::geometry::border::Wear;
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Cell, Dir, heading};
use crate::seed::Stream;

const BRINK: Wear = Wear { rounding: 0.7, bulge: -0.08, swell: 0.12, grit: 0.13 };

pub fn grid(view: &View, colour: Colour) -> Vec<Mark> {
    let cells = view.areas.iter().flat_map(|area| match area.shape.is_curved() {
        true => area.body.cells().collect(),
        false => area.cells.clone(),
    });
    let (mut cells, mut lines) = (Vec::from_iter(cells), BezPath::new());
    // The west and north sides of each cell, joined into runs.
    for along in [Dir::South, Dir::East] {
        cells.sort_unstable_by_key(|cell| if along.is_vertical() { (cell.x, cell.y) } else { (cell.y, cell.x) });
        for run in cells.chunk_by(|a, b| a.step(along) == *b) {
            let ends = [run[0], run[run.len() - 1].step(along)];
            lines.extend(path::polyline(ends.map(|cell| cell.centre() - (0.5, 0.5))));
        }
    }
    vec![Mark::Line(lines, colour, 0.022)]
}

/// Pebbles and cracks, and the dressing of passages. Too small to be taken for anything in the key.
pub fn wear(view: &View, palette: &Palette) -> Vec<Mark> {
    let (mut pebbles, mut cracks) = (BezPath::new(), BezPath::new());
    for area in &view.areas {
        for cell in area.floor().filter(|cell| !area.water.contains(cell)) {
            // A cell looks the same on every map, however much of its passage is shown.
            let mut rng = Stream::from_number(!view.ink ^ (cell.x * 1000 + cell.y) as u32);
            let by_wall = Dir::ALL.into_iter().find(|&side| view.owners.get(cell.step(side)) != Some(area.id));
            let at = by_wall.map_or(cell.centre(), |side| cell.centre() + side.vector() * 0.2);
            let mut near = |spread: f64| at + Vec2::new(rng.real(-spread, spread), rng.real(-spread, spread));
            let (spots, kinks) = ([near(0.25), near(0.25), near(0.3)], [near(0.3), near(0.12), near(0.2)]);
            let percent = if area.plan.is_built() { 9 } else { 22 } * if by_wall.is_some() { 2 } else { 1 };
            match (rng.percent(percent), area.plan.is_built() && rng.percent(40), by_wall) {
                (true, true, Some(side)) => {
                    cracks.extend(path::polyline([cell.edge(side), kinks[1], kinks[0] - side.vector() * 0.2]))
                }
                (true, ..) => {
                    spots.iter().take(rng.range(1, 3) as usize).for_each(|&spot| pebbles.extend(pebble(spot, &mut rng)))
                }
                _ => {}
            }
        }
    }
    let grit = match palette.style {
        Style::Ink => Some(palette.ripple),
        Style::Colour | Style::Painted => Some(palette.ink.faded(120)),
        Style::Classic => None,
    };
    cracks.extend(pebbles);
    let mut marks = Vec::from_iter(grit.map(|colour| Mark::Line(cracks, colour, 0.022)));
    marks.extend(passage_dressing(view, palette));
    marks
}

pub fn pebble(centre: Point, rng: &mut Stream) -> BezPath {
    let (radius, turn) = (rng.real(0.02, 0.06), rng.real(0.0, 1.0));
    path::polygon((0..5).map(|corner| centre + heading(turn + f64::from(corner) / 5.0) * radius * rng.real(0.7, 1.3)))
}

/// The start and the way of each stretch of rails or channel. It joins two cells of a straight run of three or more.
pub fn stretches(view: &View) -> Vec<(Point, Vec2)> {
    let stretches = view.dressed_passages().flat_map(|passage| {
        let has = |cell: Cell| passage.cells.contains(&cell);
        let along = if passage.body.width() > passage.body.height() { Dir::East } else { Dir::South };
        let is_run =
            move |cell: &&Cell| has(cell.step(along)) && (has(cell.go(along, 2)) || has(cell.step(along.back())));
        passage.cells.iter().filter(is_run).map(move |cell| (cell.centre(), along.vector()))
    });
    stretches.collect()
}

fn passage_dressing(view: &View, palette: &Palette) -> Vec<Mark> {
    let stretches = stretches(view);
    let beside = |offset: f64| {
        stretches
            .iter()
            .map(move |&(from, along)| (from + along.turn_90() * offset, from + along + along.turn_90() * offset))
    };
    match view.passages {
        Some(PassageDressing::Rails) => {
            let sleepers = stretches.iter().flat_map(|&(from, along)| {
                [1.0, 3.0, 5.0]
                    .map(|sixths| from + along * (sixths / 6.0))
                    .map(|at| (at - along.turn_90() * 0.23, at + along.turn_90() * 0.23))
            });
            vec![
                Mark::Line(path::segments(sleepers), palette.shade, 0.08),
                Mark::Line(path::segments(beside(-0.14).chain(beside(0.14))), palette.ink, 0.03),
            ]
        }
        Some(PassageDressing::Channel) => {
            vec![
                Mark::Line(path::segments(beside(0.0)), palette.ripple, 0.36),
                Mark::Line(path::segments(beside(0.0)), palette.water, 0.3),
            ]
        }
        _ => Vec::new(),
    }
}

/// The cracks by which chasms run on through the rock.
pub fn cracks(view: &View) -> Vec<Ring> {
    let crack = |ends: &[crate::model::Dot; 2]| {
        let middle = line::resampled(&ends.map(|end| end.point()), 0.22);
        let middle = line::shifted(&middle, |_, at| 0.22 * view.noise.at(at, 1.9));
        let left = |i: usize| 1.0 - i as f64 / (middle.len() - 1).max(1) as f64;
        let bank = |side: f64| {
            line::shifted(&middle, |i, at| side * left(i) * (0.95 + 0.3 * view.noise.at(at + (side * 5.0, 0.0), 0.5)))
        };
        bank(-1.0).into_iter().chain(bank(1.0).into_iter().rev()).collect()
    };
    view.areas.iter().flat_map(|area| &area.chasm).flat_map(|chasm| &chasm.cracks).map(crack).collect()
}

/// The brink of a chasm, which reaches under the walls.
pub fn brink(view: &View, cells: &[Cell]) -> Vec<Ring> {
    patch(view, cells, false, BRINK)
}

pub fn chasms(view: &View, palette: &Palette) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (area, chasm) in view.areas.iter().filter_map(|area| Some((area, area.chasm.as_ref()?))) {
        marks.extend(drop(&brink(view, &chasm.cells), &mut Stream::from_number(view.ink), palette));
        let middle = chasm.bridge[0].centre().midpoint(chasm.bridge[1].centre());
        marks.extend(bridge(middle, chasm.crossing.vector(), 1.45, 0.3, area.plan == Plan::Mine, palette));
    }
    marks
}

/// A black depth, with its cliffs shown by strokes that taper into it.
pub fn drop(brink: &[Ring], rng: &mut Stream, palette: &Palette) -> Vec<Mark> {
    let edge = path::rings(brink);
    let mut cliffs = BezPath::new();
    for ring in brink {
        let points: Ring = polygon::sample(ring, 0.14).collect();
        for (&point, normal) in points.iter().zip(polygon::normals(&points)) {
            let foot = normal.turn_90() * 0.042;
            cliffs.extend(path::polygon([point - foot, point + foot, point - normal * rng.real(0.25, 0.6)]));
        }
    }
    let walls = vec![Mark::Line(edge.clone(), palette.shade, 0.22), Mark::Fill(cliffs, palette.shadow)];
    vec![Mark::Fill(edge.clone(), palette.deep), Mark::Clip(edge.clone(), walls), Mark::Line(edge, palette.ink, 0.07)]
}

pub fn bridge(
    middle: Point,
    along: Vec2,
    half_length: f64,
    half_width: f64,
    is_timber: bool,
    palette: &Palette,
) -> Vec<Mark> {
    let material = if is_timber { crate::content::Material::Wood } else { crate::content::Material::Stone };
    let deck = path::polygon(polygon::oblong(middle, along, half_length, half_width));
    let joints = (half_length / 0.24) as i32;
    let across = along.turn_90() * half_width;
    let planks =
        (-joints..=joints).map(|joint| middle + along * (f64::from(joint) * 0.22)).map(|at| (at - across, at + across));
    let mut marks = Vec::from(Mark::outlined(deck, palette.fill(Some(material)), palette.ink, 0.055));
    marks.push(Mark::Line(path::segments(planks), palette.ink, 0.025));
    marks
}
