//! What a level that was drawn in another program keeps of it, besides its areas and doorways.

use serde::{Deserialize, Serialize};

use super::{Area, AreaId, KeyId, Level, Stair};
use crate::geometry::{Cell, Dir};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnParts {
    pub title: String,
    pub story: String,
    pub notes: Vec<MapNote>,
    pub stairs: Vec<LooseStair>,
}

/// It is kept apart from its room's entry, so that a restock can put it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapNote {
    pub room: AreaId,
    pub text: String,
    /// The key that it tells of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<KeyId>,
}

impl MapNote {
    /// That of its bullet.
    pub const LABEL: &str = "On your map";
}

/// A flight that leads to no other level of the adventure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LooseStair {
    /// From the floor outwards.
    pub cells: Vec<Cell>,
    pub outwards: Dir,
    pub way: StairWay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StairWay {
    Up,
    Down,
    /// A few, between two parts of the level.
    Steps,
}

impl Level {
    /// A door with several keyholes has one key in the model, and a note for each of its pieces.
    pub fn keyed_notes(&self, key: KeyId) -> impl Iterator<Item = &MapNote> {
        self.own.iter().flat_map(|own| &own.notes).filter(move |note| note.key == Some(key))
    }

    pub fn loose_stairs(&self) -> impl Iterator<Item = &LooseStair> {
        self.own.iter().flat_map(|own| &own.stairs)
    }

    pub fn loose_stairs_in<'a>(&'a self, area: &'a Area) -> impl Iterator<Item = &'a LooseStair> {
        self.loose_stairs().filter(|stair| stair.cells.iter().any(|cell| area.cells.contains(cell)))
    }

    /// Where a stair meets it. On the DM's own map, the top of one may not lie over its foot.
    pub fn stair_cell(&self, stair: &Stair) -> Cell {
        let alcove = self.landings().find(|(_, alcove)| alcove.stair == stair.id);
        alcove.and_then(|(_, alcove)| alcove.cells.last().copied()).unwrap_or(stair.at)
    }
}
