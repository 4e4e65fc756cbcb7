//! The wilderness round the dungeon.

mod land;
mod travel;

use serde::{Deserialize, Serialize};

pub use land::*;
pub use travel::*;

use super::{Group, Hand, Ref, Settlement, SiteBrief};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub land: Land,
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
