//! The names that the DM has changed, and each place where one of them is mentioned.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{AreaId, Hand};
use crate::geometry::Hex;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Names {
    /// The oldest first. Renames that cancel each other are left out.
    pub log: Vec<Renaming>,
    /// In order of owner and given name.
    pub changed: Vec<Renamed>,
    /// By the path of the stored text that holds them, such as `/story/hook/0`.
    pub mentions: BTreeMap<String, Vec<Mention>>,
}

impl Names {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The DM's own names, which a reroll must not give to anyone else.
    pub fn hand(&self) -> Hand {
        Hand { names: self.changed.iter().map(|it| it.now.clone()).collect(), ..Hand::default() }
    }
}

/// All that is needed to repeat a rename.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Renaming {
    /// How many rerolls came before it.
    pub rerolls: usize,
    pub old: String,
    pub new: String,
    /// A fingerprint of `Names::changed` as it was before.
    pub from: u32,
}

/// One person or place, known for good by its owner and the name that the generator gave it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Renamed {
    pub owner: Owner,
    pub given: String,
    pub now: String,
    /// Phrases of the tables that start with the given name, and mean the ordinary word.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spared: Vec<String>,
}

/// Whose a name is, which settles whose text can mention it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Owner {
    Story,
    Region,
    /// The services of an adventure without a town.
    HomeBase,
    Town(Hex),
    Level(u32),
    /// What follows this given name, of the villain or a god.
    Epithet(String),
    Title,
    LevelTitle(u32),
    Room(AreaId),
    /// A site map's id, and an area's number.
    SiteArea(String, usize),
}

/// Words of a text that stand for a renamed person or place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    /// In bytes.
    pub start: usize,
    pub shown: String,
    /// What the generator wrote there.
    pub given: String,
}
