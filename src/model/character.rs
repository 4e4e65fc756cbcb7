//! Characters built by a rule system's own rules.

use serde::{Deserialize, Serialize};

use super::Hand;
use crate::content::RuleNote;
use crate::dice::Dice;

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
    /// In the order of `ABILITY_NAMES`.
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SheetFigures {
    Bx { ac: i32, thac0: i32, saves: [i32; 5] },
    Dtg { db: i32, initiative: i32, save: i32, resists: Vec<String> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub name: String,
    /// Added to the attack roll in B/X; the AB in Dungeons To Go.
    pub bonus: i32,
    pub damage: Vec<Dice>,
    pub missile: bool,
    pub magic: bool,
}

impl Character {
    /// The spells that the book must explain.
    pub fn named_spells(&self) -> impl Iterator<Item = &String> {
        self.spells.iter().chain(&self.scroll)
    }
}
