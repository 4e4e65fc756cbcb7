//! Water and chasms. Water can always be waded and a chasm always has a bridge, so neither cuts a way.

use super::chasms::add_chasms;
use super::courses::add_courses;
use super::walls::shape_walls;
use crate::content::{Content, Role, Theme, Wetness};
use crate::geometry::{Cell, Grid, Noise};
use crate::model::{Area, Brief, CourseKind, Level};
use crate::seed::Stream;

/// From this share of wet rooms, some are flooded from wall to wall.
pub const FLOODS_FROM: u32 = 8;
const LEAST_WATER: usize = 3;
const POOL_TRIES: u32 = 8;
/// How often a stream spreads into a pool in a cave of at least this many cells.
const SPREADS_PERCENT: u32 = 40;
const SPREADS_FROM: usize = 20;

/// A room that was dug for a role has the water that the role asks for, and no other but what runs through it.
pub fn add_terrain(level: &mut Level, brief: &Brief, theme: &Theme, content: &Content, rng: &mut Stream) {
    let noise = Noise::new(rng.number());
    add_chasms(&mut level.areas, &level.doorways, &noise, rng);
    for area in level.areas.iter_mut().filter(|area| area.is_room() && area.chasm.is_none() && !area.is_closet()) {
        area.water = match area.duty.as_ref().map(|duty| content.role_for(&duty.works, &duty.role)?.water) {
            Some(Some(Wetness::Flood)) => area.floor().collect(),
            Some(Some(Wetness::Pool)) => {
                (0..POOL_TRIES).find_map(|_| any_pool(area, &noise, rng)).unwrap_or(vec![area.cells[0]])
            }
            // Water that another theme brings must show, and a small level is nearly all roles.
            Some(None) if !theme.blended.is_empty() && rng.percent(theme.water) => {
                (0..POOL_TRIES).find_map(|_| any_pool(area, &noise, rng)).unwrap_or_default()
            }
            None if rng.percent(theme.water) => standing_water(area, theme, &noise, rng),
            _ => Vec::new(),
        };
    }
    join_waters(level);
    add_courses(level, theme, rng);
    let streams = level.courses.iter().filter(|course| course.kind == CourseKind::Stream);
    let bed = Vec::from_iter(streams.flat_map(|course| course.cells.iter().copied()));
    for area in level.areas.iter_mut().filter(|area| area.is_room() && area.cells.len() >= SPREADS_FROM) {
        let within = bed.iter().copied().filter(|cell| area.body.contains(*cell) && area.cells.contains(cell));
        let deepest = within.min_by_key(|cell| cell.distance(area.body.middle()));
        if let Some(deepest) =
            deepest.filter(|_| area.water.is_empty() && area.duty.is_none() && rng.percent(SPREADS_PERCENT))
        {
            area.water = pool(area, deepest, &noise).unwrap_or_default();
        }
    }
    let number = level.number;
    shape_walls(level, brief.stairs.iter().filter(|stair| stair.passes(number)).map(|stair| stair.at), rng);
}

/// Fills each short passage that has water at all its ends.
fn join_waters(level: &mut Level) {
    const SHORT: usize = 5;
    for i in 0..level.areas.len() {
        let passage = &level.areas[i];
        let is_wet = |way: &&crate::model::Doorway| {
            let beyond = way.beyond(passage.id);
            level.area(beyond).is_some_and(|area| area.water.contains(&way.side(beyond).0))
        };
        let ways = || level.doorways.iter().filter(|way| way.touches(passage.id));
        if !passage.is_room() && passage.cells.len() <= SHORT && ways().all(|way| is_wet(&way)) {
            level.areas[i].water = passage.cells.clone();
        }
    }
}

fn standing_water(area: &Area, theme: &Theme, noise: &Noise, rng: &mut Stream) -> Vec<Cell> {
    // A flood would drain down a stair.
    let can_flood = theme.water >= FLOODS_FROM && area.role != Role::Lair && area.alcove.is_none();
    if can_flood && rng.percent((theme.water * 3 / 2).min(45)) {
        return area.floor().collect();
    }
    any_pool(area, noise, rng).unwrap_or_default()
}

fn any_pool(area: &Area, noise: &Noise, rng: &mut Stream) -> Option<Vec<Cell>> {
    pool(area, area.floor().nth(rng.index(area.floor_cells()))?, noise)
}

fn pool(area: &Area, deepest: Cell, noise: &Noise) -> Option<Vec<Cell>> {
    let reach = ((area.floor_cells() as f64).sqrt() * 0.5).min(2.8);
    let is_wet =
        |cell: &Cell| cell.centre().distance(deepest.centre()) <= reach * (1.0 + 0.35 * noise.at(cell.centre(), 3.0));
    let mut pool = Grid::marking(area.floor().filter(is_wet)).take_patch(deepest);
    pool.sort();
    (LEAST_WATER..area.floor_cells() * 3 / 4).contains(&pool.len()).then_some(pool)
}
