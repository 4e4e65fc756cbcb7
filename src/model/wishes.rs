//! What the DM asked of the story. It is stored, so that rerolls obey it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Hand;
use crate::content::Cut;
use crate::content::metres::in_metres;

/// How much the book jokes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tone {
    /// No jokes
    Grim,
    /// Straight adventure, with a joke in one room of five at most
    #[default]
    Classic,
    /// Dry comedy throughout
    Wry,
}

impl Tone {
    /// Whether the room that has this place on its level, counted from 0, may have a joke.
    pub(crate) fn jokes_in(self, room: usize) -> bool {
        const CLASSIC_ROOMS_PER_JOKE: usize = 5;
        match self {
            Self::Grim => false,
            Self::Classic => (room + 1).is_multiple_of(CLASSIC_ROOMS_PER_JOKE),
            Self::Wry => true,
        }
    }

    pub(crate) fn cut(self, without: &[String]) -> Cut {
        Cut { is_straight: self != Self::Wry, without: without.to_vec(), blend: Vec::new() }
    }
}

/// How hard the fights are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// As for a party half the size
    Easy,
    /// As the rules have them
    #[default]
    Normal,
    /// As for a party half as large again
    Hard,
}

impl Difficulty {
    /// The size of party that foes are numbered for.
    pub(crate) fn matched(self, party_size: u32) -> u32 {
        [party_size.div_ceil(2), party_size, (3 * party_size).div_ceil(2)][self as usize]
    }
}

/// How rich the treasure is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Wealth {
    /// Half the usual
    Poor,
    /// As the rules have it
    #[default]
    Normal,
    /// Twice the usual
    Rich,
}

impl Wealth {
    pub(crate) fn of(self, gp: u32) -> u32 {
        [gp / 2, gp, gp.saturating_mul(2)][self as usize]
    }
}

/// The measures of the book and its maps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Units {
    /// Feet, miles and pounds
    #[default]
    Feet,
    /// Metres, kilometres and kilograms
    #[value(aliases = ["meters", "metric"])]
    Metres,
}

impl Units {
    /// The tables and the model are in feet, and a text is converted as it is shown.
    pub(crate) fn apply(self, text: &str) -> Cow<'_, str> {
        if self == Self::Metres { in_metres(text) } else { text.into() }
    }
}

/// What the adventures that a table has played were made of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Played {
    pub plots: Vec<String>,
    pub works: Vec<String>,
    pub hand: Hand,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wishes {
    pub tone: Tone,
    pub fights: Difficulty,
    pub treasure: Wealth,
    pub units: Units,
    /// Topics and words, in lower case.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub villain: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plot: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub town: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unlike: Option<Played>,
}

/// Those of an adventure that has none stored, which was written in the one voice that there was.
impl Default for Wishes {
    fn default() -> Self {
        Self {
            tone: Tone::Wry,
            fights: Difficulty::Normal,
            treasure: Wealth::Normal,
            units: Units::Feet,
            without: Vec::new(),
            villain: None,
            plot: None,
            town: None,
            unlike: None,
        }
    }
}

impl Wishes {
    pub fn are_none(&self) -> bool {
        *self == Self::default()
    }
}
