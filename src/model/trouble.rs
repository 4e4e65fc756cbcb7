//! How the villain's scheme shows above ground. It is written with the story, so a reroll of a town or hex keeps it.

use serde::{Deserialize, Serialize};

use super::{Ref, Text};
use crate::content::{Pronoun, Truth};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trouble {
    /// Those whom the plot names, the patron first.
    pub people: Vec<Townsperson>,
    pub signs: Vec<Sign>,
    /// What a local can tell of the villain's deeds and reasons, to follow the local's name.
    pub clues: Vec<Text>,
    /// What is said of the villain, and what is wrong with it.
    pub rumours: Vec<(Truth, Text, Text)>,
    /// The sorts of subject whose usual rumours would not suit the plot.
    pub unspoken: Vec<String>,
    /// Whether the plot speaks of the home town's walls or gates.
    pub is_walled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Townsperson {
    /// The plot's var that names them, such as `patron`.
    pub part: String,
    pub name: String,
    pub pronoun: Pronoun,
    pub role: String,
    /// Kinds of place, of which the first that the town has is taken.
    pub at: Vec<String>,
    /// How they govern, if they do.
    pub rules: Option<Text>,
    pub age: u32,
    pub creature: Option<String>,
    pub look: Text,
    pub manner: Text,
    pub past: Text,
    pub want: Text,
    pub secret: Text,
}

/// Something to see or be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sign {
    pub suits: Whereabouts,
    /// The entry that it joins. None where the adventure has no such place.
    pub at: Option<Ref>,
    pub text: Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Whereabouts {
    /// A kind of place in the home town.
    Town(String),
    /// The dungeon's hex.
    Door,
    /// The way to a site near the home town.
    Wild,
    /// The nearest other settlement's hex.
    Neighbour,
}

impl Trouble {
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let people = self.people.iter().flat_map(|it| [&it.look, &it.manner, &it.past, &it.want, &it.secret]);
        let rumours = self.rumours.iter().flat_map(|(_, text, fact)| [text, fact]);
        people.chain(self.signs.iter().map(|sign| &sign.text)).chain(&self.clues).chain(rumours)
    }
}
