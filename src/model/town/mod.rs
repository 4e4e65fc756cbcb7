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
