//! The fights of an adventure, and how dangerous each is.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::region::Meeting;
use super::{Adventure, Area, AreaId, Group, Index, Level, LevelGraph, Ref, Text};
use crate::content::Role;
use crate::geometry::Hex;

/// How a fight is likely to go for the party that is expected to meet it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rating {
    /// Won at least 19 times in 20.
    Easy,
    /// Won at least 4 times in 5.
    Fair,
    /// Won at least half the time.
    Hard,
    /// Won less than half the time.
    Deadly,
}

impl Rating {
    pub(crate) fn of(chance_to_win: f64) -> Self {
        let floors = [(0.95, Self::Easy), (0.8, Self::Fair), (0.5, Self::Hard)];
        floors.into_iter().find(|(floor, _)| chance_to_win >= *floor).map_or(Self::Deadly, |(_, rating)| rating)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["easy", "fair", "hard", "deadly"][*self as usize])
    }
}

/// A fight's rating, which its first group carries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Danger {
    pub rating: Rating,
    /// Of the party that it is rated for.
    pub level: u32,
    /// For a deadly fight: what the party notices while it can still turn back, and how to get by without fighting.
    #[serde(default, skip_serializing_if = "Text::is_empty")]
    pub warning: Text,
    #[serde(default, skip_serializing_if = "Text::is_empty")]
    pub way_out: Text,
    /// For a fight that is usually won: what a single bad roll can still cost.
    #[serde(default, skip_serializing_if = "Text::is_empty")]
    pub stakes: Text,
    /// Where the system has a budget: the fight's XP, and its place in that.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub worth: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Venue<'a> {
    Room(Ref),
    /// A level, what its table calls them, and a face of its die.
    Wandering(u32, &'a str, usize),
    Hex(Hex),
    /// A site map's id, and an area's number.
    Site(&'a str, usize),
    /// An encounter table's name, and a face of its die.
    Travelling(&'a str, usize),
    /// Other adventurers, by their name.
    Company(&'a str),
    Town(Hex),
}

pub struct Fight<'a> {
    pub venue: Venue<'a>,
    /// Of the party that is expected there.
    pub level: u32,
    /// Never empty.
    pub groups: &'a [Group],
}

impl Fight<'_> {
    pub fn danger(&self) -> Option<&Danger> {
        self.groups[0].danger.as_ref()
    }

    pub fn label(&self, index: &Index) -> String {
        match self.venue {
            Venue::Room(room) => index.label(room),
            Venue::Wandering(level, what, face) => format!("level {level}, {what} {face}"),
            Venue::Hex(hex) => format!("hex {hex}"),
            Venue::Site(id, area) => format!("site {id}, area {area}"),
            Venue::Travelling(table, face) => format!("{table}, {face}"),
            Venue::Company(name) => name.to_owned(),
            Venue::Town(hex) => index.label(Ref::Town(hex)),
        }
    }
}

impl Level {
    /// What can be reached from the first stair with no key or search, and without entering the lair or these rooms.
    pub fn reach_avoiding(&self, graph: &LevelGraph, avoided: &BTreeSet<AreaId>) -> BTreeSet<AreaId> {
        let may_enter = |id: &AreaId| !avoided.contains(id) && self.area(*id).is_some_and(|it| it.role != Role::Lair);
        let start = self.landings().map(|(area, _)| area.id).take(1).filter(may_enter);
        graph
            .walk(self, start, |doorway, from| doorway.is_free() && may_enter(&doorway.beyond(from)))
            .into_iter()
            .collect()
    }

    /// Whether its stairs and the lair's door are joined without these rooms.
    pub fn is_passable(&self, graph: &LevelGraph, avoided: &BTreeSet<AreaId>) -> bool {
        let safe = self.reach_avoiding(graph, avoided);
        let has_safe_door = |lair: &Area| {
            let mut doors = graph.doorways(lair.id).map(|door| &self.doorways[door]);
            doors.any(|door| (!door.is_secret() || door.is_expected) && safe.contains(&door.beyond(lair.id)))
        };
        self.landings().all(|(area, _)| safe.contains(&area.id))
            && self.areas.iter().filter(|area| area.role == Role::Lair).all(has_safe_door)
    }
}

impl Adventure {
    /// The level of the party that is expected in a hex.
    pub fn level_in(&self, hex: Hex) -> u32 {
        self.settings.danger_at(self.settlements().first().map_or(0, |home| home.hex.distance(hex)))
    }

    pub fn fights(&self) -> Vec<Fight<'_>> {
        let (mut fights, first) = (Vec::new(), self.settings.party_level);
        let mut add = |venue, level, groups| fights.push(Fight { venue, level, groups });
        for level in &self.levels {
            let danger = self.settings.danger(level.number);
            for (area, room) in level.rooms() {
                room.features.iter().for_each(|it| add(Venue::Room(Ref::Area(area.id)), danger, &it.groups));
            }
            for (face, wanderer) in (1..).zip(&level.wanderers) {
                add(Venue::Wandering(level.number, "wanderer", face), danger, std::slice::from_ref(&wanderer.group));
            }
            for (face, patrol) in (1..).zip(&level.patrols) {
                add(Venue::Wandering(level.number, "patrol", face), danger, std::slice::from_ref(&patrol.group));
            }
        }
        for region in self.region.iter() {
            for place in region.places.iter().filter(|place| place.map.is_none()) {
                add(Venue::Hex(place.hex), self.level_in(place.hex), &place.groups);
            }
            for zone in &region.zones {
                for (face, band) in (1..).zip(&zone.rows).filter_map(|(face, row)| Some((face, row.band()?))) {
                    add(Venue::Travelling(&zone.name, face), first, std::slice::from_ref(&band.group));
                }
            }
            region.parties.iter().for_each(|party| add(Venue::Company(&party.name), first, &party.members));
        }
        for map in &self.site_maps {
            let level = map.hex.map_or(first, |hex| self.level_in(hex));
            for (number, area) in (1..).zip(&map.areas) {
                area.features.iter().for_each(|it| add(Venue::Site(&map.id, number), level, &it.groups));
            }
        }
        for town in &self.towns {
            town.mysteries().for_each(|mystery| add(Venue::Town(town.hex), first, &mystery.foes));
        }
        fights.retain(|fight| !fight.groups.is_empty());
        fights
    }

    /// The groups of each of `fights`, in the same order.
    pub fn fights_mut(&mut self) -> Vec<&mut [Group]> {
        let mut fights: Vec<&mut [Group]> = Vec::new();
        for level in &mut self.levels {
            let rooms = level.areas.iter_mut().filter_map(|area| area.room.as_mut());
            fights.extend(rooms.flat_map(|room| &mut room.features).map(|it| &mut it.groups[..]));
            fights.extend(
                level
                    .wanderers
                    .iter_mut()
                    .chain(&mut level.patrols)
                    .map(|wanderer| std::slice::from_mut(&mut wanderer.group)),
            );
        }
        for region in self.region.iter_mut() {
            fights.extend(region.places.iter_mut().filter(|place| place.map.is_none()).map(|it| &mut it.groups[..]));
            fights.extend(region.zones.iter_mut().flat_map(|zone| &mut zone.rows).filter_map(|row| match row {
                Meeting::Band(band) => Some(std::slice::from_mut(&mut band.group)),
                _ => None,
            }));
            fights.extend(region.parties.iter_mut().map(|party| &mut party.members[..]));
        }
        let areas = self.site_maps.iter_mut().flat_map(|map| &mut map.areas);
        fights.extend(areas.flat_map(|area| &mut area.features).map(|it| &mut it.groups[..]));
        for town in &mut self.towns {
            let adventures = town.life.iter_mut().flat_map(|life| &mut life.adventures);
            fights.extend([&mut town.secret].into_iter().chain(adventures).map(|mystery| &mut mystery.foes[..]));
        }
        fights.retain(|groups| !groups.is_empty());
        fights
    }
}
