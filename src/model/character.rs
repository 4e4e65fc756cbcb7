//! Characters built by a rule system's own rules.

use serde::{Deserialize, Serialize};

use super::{Hand, SheetFigures, Weapon};
use crate::content::RuleNote;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadyMade {
    pub notes: Vec<RuleNote>,
    pub characters: Vec<Character>,
    pub hand: Hand,
}

/// A sheet. Its figures count in everything that always applies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub name: String,
    /// Such as "hedge wizard" or "dwarf fighter".
    pub class: String,
    pub level: u32,
    pub alignment: String,
    /// In the order of `Ability`.
    pub abilities: [i32; 6],
    pub hp: u32,
    pub figures: SheetFigures,
    #[serde(rename = "move")]
    pub speed: i32,
    /// The melee weapon in hand is first.
    pub weapons: Vec<Weapon>,
    /// Attacks in a round.
    pub blows: u32,
    pub turns_undead: bool,
    pub talents: Vec<RuleNote>,
    /// Those memorised, or with `spells_a_day` those known.
    pub spells: Vec<String>,
    pub spells_a_day: Option<u32>,
    pub scroll: Option<String>,
    /// Fields of knowledge and their branches, with the chance in six.
    pub backgrounds: Vec<(String, u32)>,
    pub gear: Vec<String>,
    pub gp: u32,
    /// Looks and motives, for a ready-made character.
    pub about: String,
}

impl Character {
    /// The spells that the book must explain.
    pub fn named_spells(&self) -> impl Iterator<Item = &String> {
        self.spells.iter().chain(&self.scroll)
    }
}
