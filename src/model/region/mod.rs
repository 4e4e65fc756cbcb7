//! The wilderness round the dungeon.

mod land;
mod places;
mod travel;

use serde::{Deserialize, Serialize};

pub use land::*;
pub use places::*;
pub use travel::*;

use super::{Group, Hand, Journey, Ref, Settlement, SiteBrief, Text};
use crate::content::region::Procedure;
use crate::geometry::Hex;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub name: String,
    /// Seeds the symbols and wavering lines of its maps.
    pub ink: u32,
    pub land: Land,
    /// The home town is first.
    pub settlements: Vec<Settlement>,
    /// The keyed hexes, in the order of their numbers.
    pub places: Vec<HexPlace>,
    pub territories: Vec<Territory>,
    /// The quickest walk from the home town to the dungeon, with both ends.
    pub way_in: Vec<Hex>,
    /// From each settlement, in their order.
    pub to_dungeon: Vec<Journey>,
    pub goings: Goings,
    pub procedures: Vec<Procedure>,
    pub zones: Vec<Zone>,
    pub parties: Vec<RivalParty>,
    pub weather: Weather,
    /// How to arrive by sea, where there is one.
    pub voyage: Text,
    /// The spells that its text names.
    pub spells: Vec<String>,
    pub hand: Hand,
}

impl Region {
    pub fn place(&self, hex: Hex) -> Option<&HexPlace> {
        self.places.binary_search_by_key(&hex, |place| place.hex).ok().map(|i| &self.places[i])
    }

    pub fn settlement(&self, hex: Hex) -> Option<&Settlement> {
        self.settlements.iter().find(|town| town.hex == hex)
    }

    /// The name of the site or settlement in a hex.
    pub fn name_at(&self, hex: Hex) -> Option<&str> {
        self.place(hex).map(|place| &place.name).or_else(|| Some(&self.settlement(hex)?.name)).map(String::as_str)
    }

    pub fn entrance(&self) -> Option<&HexPlace> {
        self.places.iter().find(|place| place.site_type == SiteType::Entrance)
    }

    pub fn is_door_near(&self) -> bool {
        self.to_dungeon.first().is_some_and(|journey| journey.half_days == 0)
    }

    /// As the crow flies.
    pub fn miles(&self, from: Hex, to: Hex) -> u32 {
        let is_to_the_door = self.is_door_near() && (self.way_in == [from, to] || self.way_in == [to, from]);
        if is_to_the_door { NEAR_DOOR_MILES } else { from.distance(to) * MILES_PER_HEX }
    }

    pub fn meetings(&self) -> impl Iterator<Item = &Meeting> {
        self.zones.iter().flat_map(|zone| &zone.rows)
    }

    /// Every group of creatures, with its hex if it has one.
    pub fn groups(&self) -> Vec<(Option<Ref>, &Group)> {
        let residents =
            self.places.iter().flat_map(|place| place.groups.iter().map(|group| (Some(Ref::Hex(place.hex)), group)));
        let wanderers = self.meetings().filter_map(|meeting| meeting.band().map(|band| &band.group));
        let members = self.parties.iter().flat_map(|party| &party.members);
        residents.chain(wanderers.chain(members).map(|group| (None, group))).collect()
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let errands = self.meetings().filter_map(|meeting| meeting.band().map(|band| &band.errand));
        let parties = self.parties.iter().flat_map(|party| [&party.about, &party.gear]);
        self.places.iter().flat_map(HexPlace::texts).chain(errands).chain(parties).chain([&self.voyage])
    }

    pub fn mapped_sites(&self) -> Vec<SiteBrief> {
        let brief = |place: &HexPlace| {
            Some(SiteBrief {
                kind: place.map?,
                id: place.id.clone(),
                name: place.name.clone(),
                hex: place.hex,
                terrain: self.land.terrain(place.hex),
                groups: place.groups.clone(),
                treasure: place.treasure.clone(),
            })
        };
        self.places.iter().filter_map(brief).collect()
    }
}
