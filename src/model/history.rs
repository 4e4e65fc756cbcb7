//! The dungeon's past, and the marks that it and the plot leave in rooms.

use serde::{Deserialize, Serialize};

use super::{MarkId, Text};
use crate::content::{Age, Grain, MarkPlace, SeamSign};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// One for each level.
    pub strata: Vec<Stratum>,
    /// The oldest first.
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stratum {
    pub rock: String,
    pub grain: Grain,
    /// Such as `a river`.
    pub seam: String,
    pub sign: SeamSign,
    /// None where nature alone made the level.
    pub builders: Option<Builders>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Builders {
    /// Plural, with its article.
    pub name: String,
    pub founder: String,
    pub culture: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub age: Age,
    pub level: u32,
    /// Who it befell: the ancient thing, or the builders.
    pub actor: String,
    pub title: String,
    pub text: Text,
    pub traces: Vec<MarkId>,
}

/// A feature that the story owes to a level. A reroll finds it another room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoryMark {
    pub id: MarkId,
    pub level: u32,
    pub place: MarkPlace,
    pub prop: Option<String>,
    pub look: Text,
    pub detail: Text,
    /// The thing itself, in its author's words, as a card for the players.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handout: Option<Text>,
}
