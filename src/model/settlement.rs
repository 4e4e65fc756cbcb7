//! What the region settles for the parts that lie in it: each town's situation, and the sites that get a map.

use serde::{Deserialize, Serialize};

use super::{Group, Text, TownSize};
pub use crate::content::region::SiteMapKind;
use crate::geometry::{Hex, HexSide};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Terrain {
    Clear,
    Farmland,
    Woods,
    Hills,
    Mountains,
    Swamp,
    Desert,
    Jungle,
    Barrens,
    Lake,
    Sea,
}

/// A town as its hex has it. Its streets and key honour this, and a reroll leaves it alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settlement {
    /// Its name in lower-case ASCII letters and dashes.
    pub id: String,
    pub name: String,
    pub hex: Hex,
    pub size: TownSize,
    pub population: u32,
    /// Whether there is danger enough for a palisade or wall.
    pub walled: bool,
    /// The terrain of its own hex, then of its neighbours.
    pub terrain: Vec<Terrain>,
    pub river: Option<RiverReach>,
    pub shore: Option<Shore>,
    /// One for each side that a road or trail leaves by.
    pub roads: Vec<RoadOut>,
    /// The way to each other settlement, nearest first.
    pub journeys: Vec<Journey>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RiverReach {
    pub name: String,
    /// The side that its main stream comes in by, or rises towards.
    pub from: HexSide,
    pub to: HexSide,
    /// From 1, a stream, to 3, a great river.
    pub width: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shore {
    pub name: String,
    /// `Lake` or `Sea`.
    pub water: Terrain,
    /// The side that the water lies on: the river's way out, if it ends there.
    pub side: HexSide,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoadOut {
    pub side: HexSide,
    pub is_trail: bool,
    /// The name of the first place along it.
    pub towards: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Journey {
    pub to: Hex,
    pub miles: u32,
    /// On foot, in half days. None at all is an hour.
    pub half_days: u32,
    /// Whether a boat can go all the way.
    pub by_water: bool,
}

/// A keyed hex that has a map of its own. The map's key shares out its creatures and holds its treasure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteBrief {
    /// Lower-case ASCII letters, figures and dashes.
    pub id: String,
    pub name: String,
    pub hex: Hex,
    pub terrain: Terrain,
    pub kind: SiteMapKind,
    /// At least one. A named group is a leader.
    pub groups: Vec<Group>,
    pub treasure: Text,
}
