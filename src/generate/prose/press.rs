//! All that passes from one stage's text to the next: what has been drawn, and the names of the story.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use super::{Deck, Writer};
use crate::content::{Content, Ruleset};
use crate::error::Error;
use crate::model::{Settings, Story};
use crate::seed::Stream;

pub struct Press<'c> {
    content: &'c Content,
    rules: &'c Ruleset,
    deck: Deck,
    /// Those that the story names go to the appendix with the next part that keeps its own.
    spells: BTreeSet<String>,
    names: BTreeMap<String, String>,
    party_level: u32,
}

impl<'c> Press<'c> {
    pub fn new(content: &'c Content, rules: &'c Ruleset, settings: &Settings, deck: Deck) -> Self {
        let per_level = if settings.levels > 1 { " a level" } else { "" };
        let names = [("per-level".to_owned(), per_level.to_owned())].into();
        Self { content, rules, deck, spells: BTreeSet::new(), names, party_level: settings.party_level }
    }

    /// Later stages can speak of its `{villain}`, `{town}` and `{dungeon}`.
    pub fn knowing(mut self, story: &Story) -> Self {
        let names = [("villain", &story.villain.name), ("town", &story.town.name), ("dungeon", &story.dungeon)];
        self.names.extend(names.map(|(placeholder, name)| (placeholder.to_owned(), name.clone())));
        self
    }

    /// Runs a stage with a writer of its own, so that no depth, culture or lore is left over from another.
    pub fn stage<T>(
        &mut self,
        rng: Stream,
        write: impl FnOnce(&mut Writer<'c>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut writer = Writer::new(self.content, self.rules, take(&mut self.deck), rng);
        (writer.words, writer.danger, writer.spells) = (self.names.clone(), self.party_level, take(&mut self.spells));
        let written = write(&mut writer).and_then(|written| writer.within_limits().map(|()| written));
        (self.deck, self.spells) = (writer.deck, writer.spells);
        written
    }

    /// The same, for a stage that can fail only by passing the limits on a text.
    pub fn run<T>(&mut self, rng: Stream, write: impl FnOnce(&mut Writer<'c>) -> T) -> Result<T, Error> {
        self.stage(rng, |writer| Ok(write(writer)))
    }
}
