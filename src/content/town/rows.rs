//! The kinds of row, whose fields `docs/contributing/world.md` explains.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Listing, Price};
use crate::content::{Needs, Prose, Vars};
use crate::dice::Dice;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct GodRow {
    pub domain: String,
    pub title: Prose,
    pub symbol: Prose,
    pub gift: Prose,
    pub ban: Prose,
    pub themes: Vec<String>,
    /// Has no temple above ground.
    #[serde(default)]
    pub shunned: bool,
    /// Of a town that has its temple.
    #[serde(default)]
    pub needs: Needs,
}

/// What a building that is not a plain house was laid out as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Temple,
    Chapel,
    Keep,
    Hall,
    Inn,
    Mill,
    Windmill,
    Tannery,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum QuarterKind {
    Market,
    Crafts,
    Docks,
    Rich,
    Homes,
    Poor,
}

/// Where a trade wants to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Siting {
    Square,
    Graveyard,
    Park,
    Pier,
    Wayside,
    /// A house where a main street leaves town.
    Gate,
    Waterside,
    Outskirts,
    #[serde(untagged)]
    Landmark(Purpose),
    #[serde(untagged)]
    Quarter(QuarterKind),
}

/// Which settlements key a trade, where they can support it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Keyed {
    Always,
    Home,
    #[default]
    Sometimes,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TradeRow {
    pub kind: String,
    pub label: Option<String>,
    #[serde(default)]
    pub keyed: Keyed,
    pub site: Siting,
    /// The fewest people that support it.
    #[serde(default)]
    pub from: u32,
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub hidden: bool,
    /// Has a god.
    #[serde(default)]
    pub holy: bool,
    /// The keeper's. Without one, nobody keeps it.
    pub role: Option<Prose>,
    /// The keeper's figures; then, if they differ, in the home town.
    #[serde(default)]
    pub creature: Vec<String>,
    /// Without one, that of the `[[service]]` of its kind.
    pub name: Option<Prose>,
    /// The home town takes that service's instead.
    pub offer: Option<Prose>,
    pub look: Prose,
    /// By the id of their goods, or `local`.
    #[serde(default)]
    pub stock: BTreeMap<String, Vec<Listing>>,
    /// Does not haggle.
    #[serde(default)]
    pub firm: bool,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct GoodsRow {
    pub id: String,
    pub name: String,
    /// Of a town that makes them.
    #[serde(default)]
    pub needs: Needs,
}

/// What one person is to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Bond {
    Parent,
    Child,
    Sibling,
    Spouse,
    #[default]
    Acquaintance,
}

impl Bond {
    pub fn reversed(self) -> Self {
        match self {
            Self::Parent => Self::Child,
            Self::Child => Self::Parent,
            alike => alike,
        }
    }

    /// For kin, by how many years one can be older than the other.
    pub fn seniority(self) -> Option<RangeInclusive<i32>> {
        match self {
            Self::Parent => Some(19..=38),
            Self::Child => Some(-38..=-19),
            Self::Sibling | Self::Spouse => Some(-9..=9),
            Self::Acquaintance => None,
        }
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TieRow {
    #[serde(default)]
    pub bond: Bond,
    /// As it is for each of the two.
    pub sides: [Prose; 2],
}

/// Someone who matters to the adventure and keeps no place.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct NotableRow {
    /// The part in the story that it fills, where the story has cast nobody.
    pub part: Option<crate::content::CastRole>,
    pub role: String,
    pub creature: String,
    /// Kinds of place, of which the first that the town has is taken.
    pub at: Vec<String>,
    pub age: [u32; 2],
    pub past: Prose,
    pub want: Prose,
    pub secret: Prose,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MysteryRow {
    pub title: Prose,
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub vars: Vars,
    pub hook: Option<Prose>,
    pub truth: Prose,
    /// By the kind of place that has each.
    pub clues: BTreeMap<String, Prose>,
    pub outcome: Prose,
    /// Creatures and their numbers, the weakest first.
    #[serde(default)]
    pub foes: Vec<(String, Dice)>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct HirelingRow {
    pub role: String,
    /// One of these two. An adventurer is of the party's level, and its wage is for each level.
    pub creature: Option<String>,
    pub class: Option<String>,
    pub wage: Price,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct HireRow {
    pub name: String,
    pub wage: Price,
    /// How many people it takes to support one.
    pub per: u32,
    #[serde(default)]
    pub needs: Needs,
    pub note: String,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DishRow {
    pub name: Prose,
    pub price: Price,
    pub count: u32,
    /// The id of the goods that it is marked up with.
    pub goods: Option<String>,
    #[serde(default)]
    pub needs: Needs,
}

/// What differs between rule systems.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SystemRow {
    pub id: String,
    /// Of the listed price of stock and rewards.
    pub percent: u32,
    /// Its own price for a ware, and its own wage for a trade, by name.
    #[serde(default)]
    pub prices: BTreeMap<String, Price>,
    pub haggling: String,
    /// What any temple does, and what only the home town's does.
    pub rites: Vec<Listing>,
    pub high_rites: Vec<Listing>,
}
