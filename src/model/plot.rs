//! What ties the dungeon, the land and the town into one story.

use serde::{Deserialize, Serialize};

use super::{Character, Hand, Ref, Text, Trouble};
use crate::content::{CastRole, Truth};

/// Each thing that the party must learn has this many clues, in different places.
pub const FEWEST_CLUES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    /// Besides the story's own.
    pub hooks: Vec<Text>,
    /// The first hook, as the players get it.
    pub letter: Text,
    pub clock: Vec<Text>,
    /// The `Ref::Local` who serves the villain, and how.
    pub agent: (u32, Text),
    /// Why prisoners are kept.
    pub captives: Text,
    /// None if the tables had nothing for its plot, or it was made in format 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trouble: Option<Trouble>,
    pub cast: Vec<Personage>,
    pub clues: Vec<Clue>,
    pub rumours: Vec<Rumour>,
    pub quests: Vec<Quest>,
    pub hand: Hand,
}

/// Someone with a part to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Personage {
    pub role: CastRole,
    pub name: String,
    /// The name of a rival's band.
    pub band: Option<String>,
    pub about: Text,
    /// Its own sheet and then its followers'. A captive has none.
    pub characters: Vec<Character>,
    pub at: Ref,
}

/// What the party must learn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Secret {
    Entrance,
    Villain,
    Weakness,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clue {
    pub about: Secret,
    pub at: Ref,
    /// Empty in a room, whose entry has it.
    pub text: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handout: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rumour {
    pub text: Text,
    pub truth: Truth,
    /// What is wrong with it.
    pub fact: Text,
    pub about: Ref,
    pub teller: Ref,
    /// All that it takes for granted. If a reroll changes that, it is replaced.
    pub subject: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quest {
    pub title: String,
    pub giver: Ref,
    pub target: Ref,
    pub ask: Text,
    pub twist: Text,
    pub reward: Text,
    /// As for a rumour; none if its target is a mark of its own.
    pub subject: Option<String>,
}

impl Plot {
    /// The townsperson of this name, if the plot names one.
    pub fn townsperson(&self, name: &str) -> Option<&super::Townsperson> {
        self.trouble.as_ref()?.people.iter().find(|person| person.name == name)
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let rumours = self.rumours.iter().flat_map(|rumour| [&rumour.text, &rumour.fact]);
        let quests = self.quests.iter().flat_map(|quest| [&quest.ask, &quest.twist, &quest.reward]);
        let frame = self.hooks.iter().chain(&self.clock).chain([&self.letter, &self.agent.1, &self.captives]);
        let found = self.cast.iter().map(|figure| &figure.about).chain(self.clues.iter().map(|clue| &clue.text));
        frame.chain(found).chain(rumours).chain(quests).chain(self.trouble.iter().flat_map(Trouble::texts))
    }

    /// Every place that it gives a part to.
    pub fn places(&self) -> impl Iterator<Item = Ref> {
        let rumours = self.rumours.iter().flat_map(|rumour| [rumour.about, rumour.teller]);
        let quests = self.quests.iter().flat_map(|quest| [quest.giver, quest.target]);
        let found = self.cast.iter().map(|figure| figure.at).chain(self.clues.iter().map(|clue| clue.at));
        let signs = self.trouble.iter().flat_map(|trouble| &trouble.signs).filter_map(|sign| sign.at);
        found.chain(rumours).chain(quests).chain(signs).chain([Ref::Local(self.agent.0)])
    }
}
