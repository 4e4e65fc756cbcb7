//! How far a table has got with an adventure.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::site::SiteMap;
use super::{Area, Level};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Play {
    /// The rooms that the players may see.
    pub revealed: BTreeSet<RoomMark>,
    pub cleared: BTreeSet<RoomMark>,
    /// How many turns have gone by.
    pub turn: u32,
    /// How many steps the scheme has taken.
    pub clock: u32,
    /// The stem of the map on the players' screen.
    pub map: Option<String>,
    /// The id of the handout that lies over it.
    pub handout: Option<String>,
}

/// A room or an area of a site, on one drawing of its map. A new map has other rooms under the same numbers, so what
/// was revealed does not carry over to it, and comes back if the reroll is undone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoomMark(String);

impl RoomMark {
    pub fn of_room(level: &Level, room: &Area) -> Self {
        Self(format!("{}@{:x}", level.label(room), level.ink))
    }

    pub fn of_site_area(map: &SiteMap, number: usize) -> Self {
        Self(format!("{}/{number}@{:x}", map.id, map.plan.ink))
    }
}
