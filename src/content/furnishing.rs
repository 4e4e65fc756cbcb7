//! Furniture that a map shows and an entry need not speak of.

use serde::Deserialize;

use super::Needs;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FurnishingRow {
    pub slot: FurnishingSlot,
    /// In lower case. Without any, it is for whatever room it `needs`.
    #[serde(default)]
    pub words: Vec<String>,
    #[serde(default)]
    pub needs: Needs,
    /// How many in a hundred of the rooms that it suits have a `fabric` row.
    #[serde(default = "always")]
    pub percent: u32,
    pub tier: Option<TierKind>,
    /// The tier is only for one of these props, or a variant, and goes under it.
    #[serde(default)]
    pub under: Vec<String>,
    #[serde(default)]
    pub sets: Vec<FurnishingSet>,
}

fn always() -> u32 {
    100
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum FurnishingSlot {
    /// Its words say that a room has no furniture but what its entry names.
    Bare,
    /// For each room whose opening has one of its words.
    Named,
    /// Shows what a room was for. Its words are those of a title.
    Use,
    /// Takes the place of any `use`, for builders who had no such furniture.
    Only,
    /// The camp or den of those who live there.
    Tenants,
    /// Pillars, rock and whatever else is part of the place.
    Fabric,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FurnishingSet {
    /// A loose pattern mixes them, and a regular one takes one.
    pub props: Vec<String>,
    pub place: Arrangement,
    /// In a room of 30 by 30 ft.
    #[serde(default = "one")]
    pub count: [u8; 2],
}

fn one() -> [u8; 2] {
    [1, 1]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Arrangement {
    Head,
    Wall,
    /// Along a wall: end to end, or with room to walk between.
    Line,
    Spaced,
    Heap,
    Scatter,
    Centre,
    Rows,
    Colonnade,
    Recesses,
}

impl Arrangement {
    pub fn is_in_the_open(self) -> bool {
        matches!(self, Self::Centre | Self::Rows | Self::Colonnade)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum TierKind {
    Dais,
    Sunken,
    /// Wide enough to stand and fight on.
    Ledge,
    /// A ledge that is only wide enough to put things on.
    Shelf,
    Balcony,
}

impl FurnishingRow {
    pub fn props(&self) -> impl Iterator<Item = &str> {
        self.sets.iter().flat_map(|set| &set.props).chain(&self.under).map(String::as_str)
    }

    pub fn fault(&self) -> Option<String> {
        let is_word = |word: &&String| word.len() <= LONGEST_WORD && word.bytes().all(|it| it.is_ascii_lowercase());
        let word = self.words.iter().find(|word| !is_word(word));
        let word = word
            .map(|word| format!("a furnishing's `{word}` is not one word of up to {LONGEST_WORD} letters from a to z"));
        word.or_else(|| {
            self.sets.iter().any(|set| set.props.is_empty()).then(|| "a furnishing has a set with no props".to_owned())
        })
    }
}

pub const LONGEST_WORD: usize = 16;
