//! Tells an adventure whose files must be made a little at a time, lest they fill the memory.

use crate::model::{Adventure, MapId};

/// About three times a default adventure's rooms, and eight times its hexes.
const MOST_ROOMS: usize = 1_000;
const MOST_HEXES: u32 = 2_500;

pub fn is_vast(adventure: &Adventure) -> bool {
    let rooms: usize = adventure.levels.iter().map(|level| level.rooms().count()).sum();
    let hexes = adventure.region.as_ref().map_or(0, |region| region.land.tiles.size().into_iter().product::<u32>());
    rooms > MOST_ROOMS || hexes > MOST_HEXES
}

/// Whether a map grows with its adventure. The largest take some hundreds of megabytes to paint.
pub fn can_be_vast(map: &MapId) -> bool {
    matches!(map, MapId::Section | MapId::Region | MapId::Level(_))
}
