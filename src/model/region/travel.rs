//! What a journey takes and meets.

use serde::{Deserialize, Serialize};

use super::{Land, Links, MILES_PER_HEX, Way};
use crate::content::region::Going;
use crate::geometry::hex::{HexMap, Routes};
use crate::geometry::{Hex, HexSide};
use crate::model::{Group, Terrain, Text};

/// What a laden party on foot covers in a day over clear ground.
pub const MILES_PER_DAY: u32 = 18;
/// The miles of a day's march that a hex of road uses up.
pub const ROAD_COST: u32 = 4;
/// The dice that an encounter table may be rolled on.
pub const DICE: [usize; 6] = [4, 6, 8, 10, 12, 20];
/// An hour's walk, to the near edge of the next hex.
pub const NEAR_DOOR_MILES: u32 = 3;
/// Unless it is near, the dungeon is a day or two from the home town.
pub const DUNGEON_HALF_DAYS: std::ops::RangeInclusive<u32> = 2..=4;

/// The going in each terrain, in the order of `Terrain::ALL`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goings(pub [Going; 11]);

impl Goings {
    pub fn of(&self, terrain: Terrain) -> &Going {
        &self.0[terrain as usize]
    }

    /// The miles of a day's march that a step uses up. Water cannot be walked.
    pub fn step(&self, hex: Hex, side: HexSide, land: &Land, links: &HexMap<Links>) -> Option<u32> {
        let terrain = land.terrain(hex.step(side));
        match links[hex].ways[side as usize] {
            Some(Way::Road) => Some(ROAD_COST),
            Some(Way::Trail) => Some(MILES_PER_HEX),
            None => (!terrain.is_water() && !land.terrain(hex).is_water()).then(|| self.of(terrain).cost),
        }
    }

    /// The quickest ways on foot from a hex.
    pub fn walks(&self, from: Hex, land: &Land, links: &HexMap<Links>) -> Routes {
        land.tiles.routes([from], |hex, side| self.step(hex, side, land, links))
    }
}

/// To the nearest half day.
pub fn half_days(cost: u32) -> u32 {
    const HALF_DAY: u32 = MILES_PER_DAY / 2;
    (cost.saturating_add(HALF_DAY / 2) / HALF_DAY).max(1)
}

/// A stretch of country with its own encounter table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    /// The row that it was made from.
    pub kind: String,
    pub name: String,
    /// The first and last hex of its part of the map, where the map is too large for one table of each kind.
    pub district: Option<[Hex; 2]>,
    pub hexes: Vec<Hex>,
    /// One for each face of its die.
    pub rows: Vec<Meeting>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Meeting {
    Band(Box<Roamers>),
    /// Its place in `Region::parties`.
    Party(usize),
}

impl Meeting {
    pub fn band(&self) -> Option<&Roamers> {
        if let Self::Band(band) = self { Some(band) } else { None }
    }
}

/// Creatures met away from home.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roamers {
    pub group: Group,
    pub errand: Text,
    /// A keyed site, a settlement, or else a den in a hex that has nothing more.
    pub home: Hex,
}

/// Other adventurers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RivalParty {
    pub name: String,
    /// The settlement where they lodge.
    pub home: Hex,
    pub about: Text,
    /// In marching order, each with a name.
    pub members: Vec<Group>,
    pub gear: Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weather {
    pub season: String,
    pub days: Vec<Day>,
    /// What each sky does to a journey, if anything.
    pub effects: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Day {
    pub sky: String,
    /// The roll of 2d6 on the wind chart.
    pub wind: u32,
}
