//! A settlement's streets and key.

use serde::{Deserialize, Serialize};

use super::{Group, Hand, Ref};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Town {
    /// The spells that its text names.
    pub spells: Vec<String>,
    pub hand: Hand,
}

impl Town {
    /// Everyone who has a stat line, with their place if they have one.
    pub fn groups(&self) -> Vec<(Option<Ref>, &Group)> {
        Vec::new()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct God {
    pub name: String,
    pub title: String,
    pub domain: String,
    pub symbol: String,
    /// What its priests can do, after "Priests".
    pub gift: String,
    /// What they may not, after "never".
    pub ban: String,
    /// The themes of the levels whose builders might have worshipped it.
    pub themes: Vec<String>,
}
