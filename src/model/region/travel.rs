//! What a journey takes and meets.

use serde::{Deserialize, Serialize};

use super::{Land, Links, MILES_PER_HEX, Way};
use crate::content::region::Going;
use crate::geometry::Hex;
use crate::geometry::hex::{HexMap, Routes};
use crate::model::Terrain;

/// What a laden party on foot covers in a day over clear ground.
pub const MILES_PER_DAY: u32 = 18;
/// The miles of a day's march that a hex of road uses up.
pub const ROAD_COST: u32 = 4;
/// The dungeon is a day or two from the home town.
pub const DUNGEON_HALF_DAYS: std::ops::RangeInclusive<u32> = 2..=4;

/// The going in each terrain, in the order of `Terrain::ALL`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goings(pub [Going; 11]);

impl Goings {
    pub fn of(&self, terrain: Terrain) -> &Going {
        &self.0[terrain as usize]
    }

    /// The quickest ways on foot from a hex, in miles of a day's march.
    pub fn walks(&self, from: Hex, land: &Land, links: &HexMap<Links>) -> Routes {
        land.tiles.routes([from], |hex, side| {
            let terrain = land.terrain(hex.step(side));
            match links[hex].ways[side as usize] {
                Some(Way::Road) => Some(ROAD_COST),
                Some(Way::Trail) => Some(MILES_PER_HEX),
                None => (!terrain.is_water()).then(|| self.of(terrain).cost),
            }
        })
    }
}

/// To the nearest half day.
pub fn half_days(cost: u32) -> u32 {
    const HALF_DAY: u32 = MILES_PER_DAY / 2;
    (cost.saturating_add(HALF_DAY / 2) / HALF_DAY).max(1)
}
