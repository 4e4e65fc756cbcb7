//! What there is to find: keyed sites, and the country that they hold.

use serde::{Deserialize, Serialize};

pub use crate::content::region::{Aim, Landmark, SiteType};
use crate::geometry::Hex;
use crate::model::{Group, Ref, SiteMapKind, Span, Text};

/// Hexes of land to each keyed one.
pub const LAND_PER_PLACE: usize = 6;

/// How many of a region's sites have a map of their own: one of each kind, or a third of a small region's.
pub fn sites_to_map(places: usize) -> usize {
    SiteMapKind::ALL.len().min(places / 3)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HexPlace {
    /// Lower-case ASCII letters, figures and dashes.
    pub id: String,
    pub name: String,
    pub hex: Hex,
    /// The row that it was made from.
    pub kind: String,
    #[serde(rename = "type")]
    pub site_type: SiteType,
    /// With a map, its creatures' stats and its treasure are in the map's key.
    pub map: Option<SiteMapKind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub landmark: Option<Landmark>,
    /// Whether it is on the players' map.
    pub known: bool,
    pub look: Text,
    /// One for each bold phrase of the look.
    pub details: Vec<Detail>,
    /// A named one is a leader.
    pub groups: Vec<Group>,
    pub treasure: Text,
    /// What holds throughout its territory.
    pub domain: Text,
    /// Its own first, then any treasure map.
    pub leads: Vec<Lead>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub label: String,
    pub text: Text,
    /// Whether it tells of the creatures, whose stats then follow it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_folk: bool,
}

/// A reason to go somewhere else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    /// The sort of place that its text takes `to` for.
    pub aim: Aim,
    pub to: Hex,
    pub text: Text,
}

impl Lead {
    /// Points the same words at another place.
    pub fn redirect(&mut self, to: Hex) {
        let from = Span::Room { room: Ref::Site(std::mem::replace(&mut self.to, to)) };
        self.text
            .0
            .iter_mut()
            .filter(|span| **span == from)
            .for_each(|span| *span = Span::Room { room: Ref::Site(to) });
    }
}

impl HexPlace {
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let details = self.details.iter().map(|detail| &detail.text);
        [&self.look, &self.treasure, &self.domain].into_iter().chain(details).chain(self.leads.iter().map(|l| &l.text))
    }

    /// The rank and file, or else the leader.
    pub fn folk(&self) -> Option<&Group> {
        self.groups.iter().find(|group| group.name.is_none()).or(self.groups.first())
    }
}

/// The land that a settlement or a site holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Territory {
    pub seat: Hex,
    /// The seat among them.
    pub hexes: Vec<Hex>,
}
