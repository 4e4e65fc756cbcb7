//! The walls, tiers and courses of a stored level must be of a size that can be drawn.

use crate::geometry::Bounds;
use crate::model::{Area, Course, FloorPatch, Level, Spot, Tier};

/// In cells, how far a chasm's cracks may run from its room.
const LONGEST_CRACK: i32 = 8;

/// Whether all that shapes an area lies `near` it.
pub fn is_sound(area: &Area, near: Bounds) -> bool {
    let holds = |spot: &Spot| near.grown(2).rect().contains_rect(spot.rect().abs());
    let is_near = |tier: &Tier| {
        tier.steps.iter().all(|steps| holds(&steps.at))
            && match &tier.extent {
                FloorPatch::Oblong(spot) | FloorPatch::Oval(spot) => holds(spot),
                FloorPatch::Rock(cells) => cells.iter().all(|&cell| near.contains(cell)),
            }
    };
    let mut cracks = area.chasm.iter().flat_map(|chasm| chasm.cracks.iter().flatten());
    area.walls.iter().all(|part| near.rect().contains(part.at.point()) && (0.01..3.0).contains(&part.reach().length()))
        && area.room.iter().flat_map(|room| &room.dressing.tiers).all(is_near)
        && cracks.all(|end| near.grown(LONGEST_CRACK).rect().contains(end.point()))
}

pub fn is_a_line(course: &Course, level: &Level) -> bool {
    let near = level.bounds().grown(1);
    course.cells.len() >= 2
        && course.cells.iter().all(|&cell| near.contains(cell))
        && course.cells.windows(2).all(|pair| pair[0].towards(pair[1]).is_some())
}
