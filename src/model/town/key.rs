//! What a settlement's key holds: places, people, prices and mysteries.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::content::Pronoun;
use crate::content::town::{Bond, Price};
use crate::geometry::Hex;
use crate::model::{Group, Text};

/// How many places are keyed in the home town, and in any other.
pub const HOME_PLACES: RangeInclusive<usize> = 15..=40;
pub const OUTLYING_PLACES: RangeInclusive<usize> = 3..=8;
/// The kinds of place that the home town is never without.
pub const SERVICES: [&str; 4] = ["tavern", "smithy", "temple", "trader"];
/// The age at which people are put to a trade.
pub const WORKING_AGE: u32 = 12;

/// Where on the map a place is. Each number is a position in the layout's list of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlaceOnMap {
    Building(u32),
    Yard(u32),
    Pier(u32),
    Square,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TownPlace {
    /// Such as `tavern`.
    pub kind: String,
    /// Its kind as the key words it.
    pub label: String,
    /// As it stands in a sentence, such as `the Drowned Bell`.
    pub name: String,
    pub site: PlaceOnMap,
    /// Whether the players' map leaves it out.
    pub is_hidden: bool,
    pub look: Text,
    /// What a party can do here.
    pub offer: Text,
    pub stock: Vec<Ware>,
    /// The percentage that its keeper adds to a price before haggling.
    pub overcharge: u32,
    pub haggling: Text,
    /// The name of the god who is worshipped here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub god: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ware {
    pub name: String,
    /// With any mark-up.
    pub price: Price,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_imported: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub pronoun: Pronoun,
    pub role: String,
    /// The number of the place where they are found.
    pub place: u32,
    pub age: u32,
    /// For how long they have had their role.
    pub years: u32,
    pub look: Text,
    pub manner: Text,
    pub past: Text,
    pub want: Text,
    pub secret: Text,
    pub ties: Vec<Tie>,
    pub group: Group,
}

impl Person {
    pub fn surname(&self) -> &str {
        self.name.rsplit(' ').next().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tie {
    /// A position in the town's people.
    pub to: u32,
    /// What this person is to that one.
    pub bond: Bond,
    pub text: Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub ruler: Text,
    pub watch: Text,
    /// One patrol.
    pub watchmen: Group,
    pub laws: Vec<Text>,
    pub tax: Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commerce {
    pub exports: Vec<String>,
    /// Each with the percentage that it is marked up by.
    pub imports: Vec<(String, u32)>,
    pub fares: Vec<Fare>,
}

/// Passage for one person to a settlement that this one has a journey to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fare {
    pub to: Hex,
    pub overland: Voyage,
    pub by_boat: Option<Voyage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voyage {
    pub price: Price,
    pub half_days: u32,
    /// Such as `weekly`.
    pub leaves: String,
}

/// A town's secret, or a small adventure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mystery {
    pub title: String,
    /// A secret has none.
    pub hook: Text,
    pub truth: Text,
    pub clues: Vec<TownClue>,
    /// The reward, or what comes of knowing.
    pub outcome: Text,
    pub foes: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TownClue {
    /// The number of a place.
    pub place: u32,
    pub text: Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Life {
    /// How haggling goes in the rule system.
    pub haggling: String,
    pub menu: Vec<Ware>,
    pub patrons: Vec<Text>,
    pub hirelings: Vec<Hireling>,
    pub mercenaries: Vec<Hire>,
    pub specialists: Vec<Hire>,
    pub at_the_gate: Vec<Text>,
    pub in_the_street: Vec<Text>,
    pub adventures: Vec<Mystery>,
}

/// Someone who will go below with the party.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hireling {
    pub name: String,
    pub role: String,
    /// For a day.
    pub wage: Price,
    pub about: Text,
    /// An adventurer has a sheet, and anyone else a creature's figures.
    pub character: Option<crate::model::Character>,
    pub group: Option<Group>,
}

/// People of one calling who can be had by the month.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hire {
    pub name: String,
    pub count: u32,
    pub wage: Price,
    pub note: String,
}
