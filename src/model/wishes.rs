//! What the DM asked of the story. It is stored, so that rerolls obey it.

use serde::{Deserialize, Serialize};

use super::Hand;
use crate::content::Cut;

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
        Self { tone: Tone::Wry, without: Vec::new(), villain: None, plot: None, town: None, unlike: None }
    }
}

impl Wishes {
    pub fn are_none(&self) -> bool {
        *self == Self::default()
    }
}
