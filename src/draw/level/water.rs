//! Standing and running water.

use kurbo::{BezPath, Point};

use super::patch::patch;
use super::{View, courses, outline};
use crate::draw::style::Palette;
use crate::draw::{Mark, path};
use crate::geometry::Cell;
use crate::geometry::border::Wear;
use crate::geometry::polygon::{self, Ring};
use crate::model::{Area, Doorway};
use crate::seed::Stream;

const SHORE: Wear = Wear { rounding: 1.0, bulge: 0.0, swell: 0.16, grit: 0.04 };

/// Each body of water, with the cells in which it stands. Its shore may reach into the walls.
pub fn bodies(view: &View) -> Vec<(Vec<Ring>, Vec<Cell>)> {
    let (built, rock): (Vec<&Area>, Vec<&Area>) =
        view.areas.iter().filter(|area| !area.water.is_empty()).partition(|area| area.plan.is_built());
    // Water runs on from cave to cave, so theirs is one.
    let in_rock: Vec<Cell> = rock.iter().flat_map(|area| area.water.iter().copied()).collect();
    let in_masonry = built.iter().map(|area| match area.is_flooded() {
        true => (polygon::union(&outline::masonry(area)), area.water.clone()),
        false => (patch(view, &area.water, true, SHORE), area.water.clone()),
    });
    let pools = in_masonry.chain([(patch(view, &in_rock, false, SHORE), in_rock.clone())]);
    let pools = Vec::from_iter(pools.filter(|(_, cells)| !cells.is_empty()));
    if !view.is_to_scale {
        return pools;
    }
    let (shores, cells): (Vec<_>, Vec<_>) = pools.into_iter().unzip();
    let cells = cells.concat();
    let is_awash = |way: &&Doorway| !way.is_secret() && way.edge.iter().all(|cell| cells.contains(cell));
    let sills = view.doorways.iter().filter(is_awash).map(|way| outline::opening(way, 0.5));
    let all = polygon::union(&Vec::from_iter(shores.concat().into_iter().chain(sills).chain(courses::banks(view))));
    if all.is_empty() { Vec::new() } else { vec![(all, cells)] }
}

pub fn draw(view: &View, palette: &Palette) -> Vec<Mark> {
    let drawn = bodies(view).into_iter().flat_map(|(shore, cells)| {
        let is_open_water = |cell: &&Cell| cell.sides().iter().filter(|side| cells.contains(side)).count() >= 3;
        let waves = cells.iter().filter(is_open_water).filter_map(|cell| {
            let mut rng = Stream::from_number(view.ink ^ (cell.x * 1000 + cell.y) as u32);
            let at = cell.centre() + (rng.real(-0.2, 0.2), rng.real(-0.25, 0.25));
            rng.percent(55).then(|| wave(at))
        });
        pool(path::rings(&shore), waves.flatten().collect(), palette)
    });
    drawn.collect()
}

/// Water within a shore, with ripples that follow it.
pub fn pool(shore: BezPath, waves: BezPath, palette: &Palette) -> [Mark; 3] {
    let ripple = |distance: f64, width: f64| {
        [
            Mark::Line(shore.clone(), palette.ripple, 2.0 * (distance + width)),
            Mark::Line(shore.clone(), palette.water, 2.0 * distance),
        ]
    };
    let ripples =
        [Mark::Line(waves, palette.ripple, 0.025)].into_iter().chain(ripple(0.3, 0.014)).chain(ripple(0.13, 0.022));
    [
        Mark::Fill(shore.clone(), palette.water),
        Mark::Clip(shore.clone(), ripples.collect()),
        Mark::Line(shore.clone(), palette.ink, 0.045),
    ]
}

pub fn wave(at: Point) -> BezPath {
    let mut wave = path::polyline([at - (0.24, 0.0)]);
    wave.quad_to(at + (-0.12, 0.12), at);
    wave.quad_to(at + (0.12, 0.12), at + (0.24, 0.0));
    wave
}
