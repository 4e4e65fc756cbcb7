//! What the levels owe each other. It is settled before any is built, and a reroll leaves it alone.

use serde::{Deserialize, Serialize};

use super::{Faction, FactionId, History, KeyId, MarkId, StairId, StoryMark, Text};
use crate::geometry::{Bounds, Cell};

/// The level number of the open air.
pub const SURFACE: u32 = 0;

/// From this many rooms, a level has loops, dead ends, a landmark and two ways down.
pub const FULL_LEVEL: usize = 15;
pub const FEWEST_LOOPS: usize = 3;
pub const FEWEST_DEAD_ENDS: usize = 2;
/// The least floor of a full level's landmark, in cells.
pub const LANDMARK_CELLS: usize = 45;
/// From this many levels, a shaft skips one and there is a second entrance.
pub const DEEP_DUNGEON: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Brief {
    pub levels: Vec<LevelBrief>,
    pub stairs: Vec<Stair>,
    pub locks: Vec<Lock>,
    pub weakness_level: u32,
    pub history: History,
    pub factions: Vec<Faction>,
    pub marks: Vec<StoryMark>,
    #[serde(default)]
    pub stations: Vec<Station>,
}

/// A part of the villain's scheme that a level owes the story. Its mark finds it a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Station {
    /// The id of its row.
    pub row: String,
    pub mark: MarkId,
    /// The lieutenant's faction, in whose seat it is.
    pub keeper: Option<FactionId>,
    /// Whether the summary, the hooks or the clock speak of it.
    pub is_told: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelBrief {
    pub theme: String,
    /// The ids of what it was built as: its own works, and then one for each further wing.
    #[serde(default)]
    pub works: Vec<String>,
    pub rooms: u32,
    /// The ground that it starts to build on. All levels share one frame.
    pub footprint: Bounds,
    /// How many clues to the weakness it holds.
    pub clues: u32,
    /// Whether a reroll changed its size. It keeps the stairs and factions that were counted for the first size.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_resized: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StairKind {
    Stairs,
    Spiral,
    Shaft,
    Chute,
    /// Runs level from a hillside, so it passes through no other level.
    Tunnel,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stair {
    pub id: StairId,
    pub kind: StairKind,
    pub from: u32,
    pub to: u32,
    pub at: Cell,
    pub note: Text,
}

impl Stair {
    pub fn one_way(&self) -> bool {
        self.kind == StairKind::Chute
    }

    pub fn ends_on(&self, level: u32) -> bool {
        self.from == level || self.to == level
    }

    pub fn passes(&self, level: u32) -> bool {
        self.kind != StairKind::Tunnel && self.from < level && level < self.to
    }

    pub fn other_end(&self, level: u32) -> u32 {
        if self.from == level { self.to } else { self.from }
    }
}

/// The lock of a level's vault, or of the lair on the last level, whose key may lie higher up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    pub key: KeyId,
    pub key_name: String,
    pub key_level: u32,
    pub level: u32,
}

impl Brief {
    pub fn stair(&self, id: StairId) -> Option<&Stair> {
        self.stairs.iter().find(|stair| stair.id == id)
    }

    pub fn mark(&self, id: MarkId) -> Option<&StoryMark> {
        self.marks.iter().find(|mark| mark.id == id)
    }

    pub fn faction(&self, id: FactionId) -> Option<&Faction> {
        self.factions.iter().find(|faction| faction.id == id)
    }

    pub fn stairs_on(&self, level: u32) -> impl Iterator<Item = &Stair> {
        self.stairs.iter().filter(move |stair| stair.ends_on(level))
    }

    pub fn stations_on(&self, level: u32) -> impl Iterator<Item = &Station> {
        self.stations.iter().filter(move |station| self.mark(station.mark).is_some_and(|mark| mark.level == level))
    }

    pub fn entrances(&self) -> impl Iterator<Item = &Stair> {
        self.stairs_on(SURFACE)
    }

    pub fn is_last(&self, level: u32) -> bool {
        level as usize == self.levels.len()
    }
}
