//! What placeholders mean in one place.

use smol_str::SmolStr;

use crate::content::{Context, Facts, Needs, Pronoun, Prose, Vars, fact, link_fact};
use crate::model::{Faction, Ref};

#[derive(Clone, Debug)]
pub enum Meaning {
    Words(SmolStr),
    Room(Ref),
}

#[derive(Clone, Default)]
pub struct WritingScope<'c> {
    pub context: Context<'c>,
    /// Which side of `{lies/lie}` to take.
    pub plural: bool,
    pub(super) vars: Option<&'c Vars>,
    /// Later entries hide earlier ones.
    meanings: Vec<(&'c str, Meaning)>,
    made_up: Vec<(String, Meaning)>,
}

impl<'c> WritingScope<'c> {
    pub fn new(context: Context<'c>) -> Self {
        Self { context, ..Self::default() }
    }

    /// A scope for one row, whose vars are not yet chosen.
    pub fn for_row(&self, vars: &'c Vars) -> Self {
        let mut meanings = Vec::with_capacity(self.meanings.len() + vars.len() + 2);
        meanings.extend_from_slice(&self.meanings);
        vars.keys().for_each(|var| meanings.retain(|(name, _)| name != var));
        Self { vars: Some(vars), meanings, made_up: Vec::new(), ..*self }
    }

    /// Takes on the choices of `vars` that another scope has made.
    pub fn share_choices(&mut self, other: &Self, vars: &Vars) {
        self.meanings.extend(other.meanings.iter().filter(|(name, _)| vars.contains_key(*name)).cloned());
    }

    /// A scope for a row whose vars were chosen earlier, and stored.
    pub fn recalling<'w>(&self, vars: &'c Vars, stored: impl Fn(&str) -> Option<&'w String>) -> Self {
        let mut scope = self.for_row(vars);
        vars.keys().for_each(|name| stored(name).into_iter().for_each(|words| scope.set(name, words.as_str())));
        scope
    }

    /// Makes `{band}`, `{leader}` and `{he}` speak of a faction and its leader.
    pub fn speak_of_faction(&mut self, faction: &Faction) {
        let words = if faction.pronoun == Pronoun::She { ["she", "her", "her"] } else { ["he", "him", "his"] };
        ["he", "him", "his"].into_iter().zip(words).for_each(|(name, word)| self.set(name, word));
        self.set("band", faction.name.as_str());
        self.set("leader", faction.leader.as_str());
    }

    pub fn set(&mut self, name: &'c str, words: impl Into<SmolStr>) {
        self.meanings.push((name, Meaning::Words(words.into())));
    }

    pub fn link(&mut self, name: &'c str, room: Ref) {
        self.context.facts |= link_fact(name);
        self.meanings.push((name, Meaning::Room(room)));
    }

    /// The same for a placeholder whose name is made up, such as `at.kiln`.
    pub fn link_by(&mut self, name: &str, room: Ref) {
        self.made_up.push((name.to_owned(), Meaning::Room(room)));
    }

    pub fn has(&self, name: &str) -> bool {
        self.meaning(name).is_some()
    }

    pub(super) fn meaning(&self, name: &str) -> Option<&Meaning> {
        let known = self.meanings.iter().rfind(|(known, _)| *known == name).map(|(_, meaning)| meaning);
        known.or_else(|| self.made_up.iter().find(|(known, _)| known == name).map(|(_, meaning)| meaning))
    }

    /// Makes `{the}`, `{they}` and verbs speak of these creatures.
    pub fn speak_of(&mut self, the: String, count: usize, pronoun: Pronoun, facts: Facts) {
        self.plural = count > 1;
        self.context.facts |= facts | fact!("occupied") | if self.plural { fact!("group") } else { fact!("alone") };
        let [they, them, their] = match pronoun {
            _ if self.plural => ["they", "them", "their"],
            Pronoun::It => ["it", "it", "its"],
            Pronoun::She => ["she", "her", "her"],
            Pronoun::He | Pronoun::Either => ["he", "him", "his"],
        };
        self.set("the", the);
        for (name, word) in [("they", they), ("them", them), ("their", their)] {
            self.set(name, word);
        }
    }

    /// Whether a row's conditions hold here, and each of its fields has a text whose links can be made.
    #[inline]
    pub fn allows<'p>(&self, needs: &Needs, vars: &'p Vars, fields: impl IntoIterator<Item = &'p Prose>) -> bool {
        let fits = |prose: &Prose| prose.fits(self.context.facts);
        needs.hold(self.context) && fields.into_iter().all(fits) && vars.values().all(fits)
    }
}
