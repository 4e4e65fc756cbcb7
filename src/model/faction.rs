//! Factions: who they are is in the brief, and the rooms that they hold are in their levels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Area, AreaId, FEET_PER_CELL, FactionId, Level, StairId, Text};
use crate::content::Pronoun;
use crate::geometry::{Bounds, Cell, Grid};

/// A level with fewer rooms has too few monsters for a faction.
pub const FACTION_LEVEL: u32 = 9;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Faction {
    pub id: FactionId,
    pub name: String,
    pub creature: String,
    /// With a rank.
    pub leader: String,
    #[serde(default)]
    pub pronoun: Pronoun,
    /// One, or two that its stair joins. The leader is on the first.
    pub levels: Vec<u32>,
    /// The stair between its levels, or the way out, that it holds.
    pub stair: Option<StairId>,
    /// What it does with that stair.
    pub reach: Text,
    pub want: Text,
    pub fear: Text,
    pub offer: Text,
    /// Whether its leader is the villain's lieutenant.
    pub serves_villain: bool,
    /// Its part in the scheme, or how it stands with the villain.
    pub villain: Text,
    pub stances: Vec<Text>,
    /// At most one for each of its levels.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub situations: Vec<Situation>,
}

/// A faction's trouble on one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Situation {
    pub level: u32,
    /// The id of its row, and the choices made for that row's vars.
    pub row: String,
    pub words: BTreeMap<String, String>,
    pub summary: Text,
}

impl Faction {
    pub fn situation_on(&self, level: u32) -> Option<&Situation> {
        self.situations.iter().find(|situation| situation.level == level)
    }
}

/// A faction's ground on one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holding {
    pub faction: FactionId,
    /// Rooms and passages, all joined.
    pub areas: Vec<AreaId>,
    /// The rooms that it occupies. The first is its seat here.
    pub posts: Vec<FactionPost>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FactionPost {
    pub room: AreaId,
    /// Whether it watches the border.
    pub is_guard: bool,
    /// The other posts, each with the rounds that it needs to answer an alarm here. The quickest is first.
    pub help: Vec<(AreaId, u32)>,
}

impl Holding {
    /// The walk in feet from the middle of one of its rooms to each of the others, within its own ground.
    pub fn distances(&self, level: &Level, from: AreaId) -> BTreeMap<AreaId, u32> {
        let areas = || self.areas.iter().filter_map(|&id| level.area(id));
        let mut owners = Grid::new(Bounds::of(areas().flat_map(|area| area.cells.iter().copied())), None);
        areas().for_each(|area| area.cells.iter().for_each(|&cell| owners.set(cell, Some(area.id))));
        let middle = |id| {
            level
                .area(id)
                .and_then(|area| area.cells.iter().copied().min_by_key(|cell| cell.distance(area.body.middle())))
        };
        let is_way = |edge: [Cell; 2]| {
            level.doorways.iter().any(|way| way.is_free() && (way.edge == edge || way.edge == [edge[1], edge[0]]))
        };
        let can_enter = |cell: Cell, next: Cell| {
            owners.get(next).is_some() && (owners.get(next) == owners.get(cell) || is_way([cell, next]))
        };
        let steps = Grid::of_steps(owners.bounds(), middle(from), Cell::sides, can_enter);
        areas().filter_map(|area| Some((area.id, steps.get(middle(area.id)?)? * FEET_PER_CELL))).collect()
    }

    /// The same, with all the rooms and passages that nobody else is in.
    pub fn with_free_ground(&self, level: &Level) -> Self {
        let is_free = |area: &&Area| area.room.iter().all(|room| room.groups().next().is_none());
        let areas = level.areas.iter().filter(|area| is_free(area) || self.areas.contains(&area.id));
        Self { areas: areas.map(|area| area.id).collect(), ..self.clone() }
    }

    /// Whether a doorway leads out of its ground from a room, or from a passage of its own beside that room.
    pub fn borders(&self, level: &Level, room: AreaId) -> bool {
        let beside =
            |area: AreaId| level.doorways.iter().filter(move |way| way.touches(area)).map(move |way| way.beyond(area));
        let is_passage = |id: &AreaId| level.area(*id).is_some_and(|area| !area.is_room());
        let has_stair = level.area(room).is_some_and(|area| area.alcove.is_some());
        has_stair
            || beside(room)
                .chain(beside(room).filter(is_passage).flat_map(beside))
                .any(|other| !self.areas.contains(&other))
    }
}

/// Who moves in when rooms are cleared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Restock {
    pub cleared: Text,
    pub then: Text,
}
