//! The wilderness round the dungeon.

use serde::{Deserialize, Serialize};

use super::{Group, Hand, Ref, Settlement, SiteBrief};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Region {
    /// The home town is first.
    pub settlements: Vec<Settlement>,
    /// The spells that its text names.
    pub spells: Vec<String>,
    pub hand: Hand,
}

impl Region {
    /// Every group of creatures, with its hex if it has one.
    pub fn groups(&self) -> Vec<(Option<Ref>, &Group)> {
        Vec::new()
    }

    pub fn mapped_sites(&self) -> Vec<SiteBrief> {
        Vec::new()
    }
}
