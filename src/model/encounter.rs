//! A battle map with its fight. It is made afresh from its seed, and never stored.

use serde::{Deserialize, Serialize};

use super::site::Site;
use super::{Copies, Group, Text};
use crate::geometry::{Bounds, Cell, Point};

/// Where a fight takes place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Setting {
    /// A clearing among trees and thickets
    #[value(aliases = ["clearing", "woods"])]
    Forest,
    /// An ambush where a road narrows
    #[value(alias = "ambush")]
    Road,
    /// A ford, a ferry or a mill
    #[value(alias = "ford")]
    River,
    /// Pools, mud and a boardwalk
    #[value(alias = "marsh")]
    Swamp,
    /// A mountain track
    #[value(aliases = ["mountain", "mountains", "mountain-pass"])]
    Pass,
    /// Dunes and outcrops
    Desert,
    /// A beach under a bluff
    #[value(aliases = ["beach", "coast"])]
    Shore,
    /// Roofless walls
    #[value(alias = "ruins")]
    Ruin,
    /// Graves within a wall
    #[value(alias = "cemetery")]
    Graveyard,
    /// Tents in a stockade
    #[value(alias = "stockade")]
    Camp,
    /// Linked caverns
    #[value(aliases = ["caves", "lair"])]
    Cave,
    /// Built rooms underground
    #[value(alias = "dungeon")]
    Crypt,
    /// A taproom and its back rooms
    #[value(alias = "inn")]
    Tavern,
    /// A town street and its alleys
    #[value(alias = "town")]
    Street,
    /// A ship's deck
    #[value(alias = "deck")]
    Ship,
    /// A crossing over water or a gorge
    Bridge,
    /// A god's house
    #[value(aliases = ["shrine", "church"])]
    Temple,
    /// Drains under a town
    #[value(alias = "sewers")]
    Sewer,
    /// Galleries, rails and shafts
    #[value(alias = "mines")]
    Mine,
    /// A yard, barns and fields
    #[value(alias = "farmstead")]
    Farm,
    /// Quays, piers and warehouses
    #[value(aliases = ["dock", "harbour", "harbor"])]
    Docks,
    /// A tower's floors
    Tower,
    /// A ruler's hall
    #[value(alias = "throne")]
    ThroneRoom,
    /// Molten rock and cinders
    #[value(alias = "volcano")]
    Lava,
    /// Snow, floes and crevasses
    #[value(aliases = ["snow", "glacier"])]
    Ice,
}

impl Setting {
    pub(crate) fn id(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// As a heading has it.
    pub(crate) fn name(self) -> String {
        crate::content::english::capitalised(&self.id().replace('-', " "))
    }

    /// The name of a map's files, without `-player` or an ending.
    pub(crate) fn stem(self, number: u32) -> String {
        format!("{number:04}-{}", self.id())
    }
}

pub struct Encounter {
    pub number: u32,
    pub setting: Setting,
    /// The id of the plan that it was drawn from.
    pub plan: String,
    pub title: String,
    /// Whom it was made for, and from what seed.
    pub party: String,
    pub seed: String,
    pub units: super::Units,
    pub site: Site,
    pub reason: Text,
    pub conditions: Text,
    /// Each group with the squares that it starts on.
    pub foes: Vec<(Group, Vec<Token>)>,
    /// How they use this map once a fight starts.
    pub tactics: Text,
    /// What they do instead if they know that the party is coming. It may be empty.
    pub ambush: Text,
    /// The centrepiece is first.
    pub notes: Vec<LetteredSpot>,
    /// The rules of the ground that no note covers.
    pub terrain: Vec<Text>,
    pub treasure: Text,
    pub party_start: Bounds,
    pub copies: Copies,
}

/// The squares that one creature starts on.
#[derive(Clone, Copy, Debug)]
pub struct Token(pub Bounds);

impl Token {
    pub fn centre(&self) -> Point {
        self.0.rect().center()
    }
}

/// A lettered spot of the DM's map.
pub struct LetteredSpot {
    pub letter: char,
    /// What it is good for, such as "Cover".
    pub role: &'static str,
    pub name: String,
    pub at: Cell,
    pub rule: Text,
}

impl Encounter {
    pub fn stem(&self) -> String {
        self.setting.stem(self.number)
    }

    pub fn foe_squares(&self) -> impl Iterator<Item = Cell> {
        self.foes.iter().flat_map(|(_, tokens)| tokens).flat_map(|token| token.0.cells())
    }

    /// The numbers on each group's tokens, in the order of its hit points.
    pub fn foe_numbers(&self) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> {
        self.foes.iter().scan(0, |before, (group, _)| {
            *before += group.hp.len();
            Some(*before + 1 - group.hp.len()..=*before)
        })
    }
}
