//! Writes what a room's creatures are doing, what they want, how they fight, and the traces that they leave.

use super::Stocker;
use super::cast::Occupants;
use super::furnish::label_of;
use crate::content::english::{BOLD, article, capitalised};
use crate::content::{Contents, Prose, Role, fact};
use crate::generate::bestiary::Species;
use crate::generate::prose::Scope;
use crate::model::{Cite, Feature, Ref, Subject, Text, text};

/// The words round a cited room, which go with it when a restock makes it untrue.
pub const AS_IN: [&str; 2] = ["as in ", "."];
pub const ALLIES: [&str; 2] = [" A fight draws ", " in two rounds."];
pub const FROM: [&str; 2] = [" (from ", ")"];

impl<'c> Stocker<'_, 'c> {
    pub(super) fn describe_creatures(&mut self) {
        for room in self.fresh() {
            let Some(occupants) = self.chambers[room].occupants.clone() else { continue };
            let is_villain = self.chambers[room].area.role == Role::Lair;
            let (look, mut detail) =
                if is_villain { self.villain(room, &occupants) } else { self.inhabitants(room, &occupants) };
            if let Some((species, group)) = &occupants.followers {
                let (number, noun) = species.counted(group.hp.len());
                let role = match self.servants().filter(|_| is_villain) {
                    Some(band) => format!("of {} on guard", band.faction.name),
                    None if species.facts().any(fact!("talks")) => "in attendance".to_owned(),
                    None => "at heel".to_owned(),
                };
                detail.push_sentence(format!("Also {number} {noun} {role}."));
            }
            let groups = [occupants.group].into_iter().chain(occupants.followers.map(|(_, group)| group)).collect();
            self.chambers[room].add(Feature {
                subject: Subject::Creatures,
                label: label_of(&look),
                look,
                detail,
                groups,
                ..Feature::default()
            });
            self.credit_finds(room);
        }
        let (old, fresh) = (&self.level.situation, self.fresh());
        if fresh.len() > 1 || old.refs().any(|to| fresh.iter().any(|&room| to == self.room_ref(room))) {
            self.level.situation = self.situation().unwrap_or_default();
        }
    }

    fn inhabitants(&mut self, room: usize, occupants: &Occupants<'c>) -> (Text, Text) {
        let Occupants { species, ref group, band, .. } = *occupants;
        let row = &species.creature.row;
        let (number, noun) = species.counted(group.hp.len());
        let scope = &mut self.chambers[room].scope.clone();
        scope.set("who", format!("{number} {BOLD}{noun}{BOLD}"));
        let look = self.writer.line("activity", scope).capitalised();

        let is_kin = |other: &usize| {
            self.chambers[*other].occupants.as_ref().is_some_and(|kin| kin.group.creature == group.creature)
        };
        let first_met = (0..room).find(is_kin);
        let allies =
            self.chambers[room].neighbours.iter().copied().find(|other| is_kin(other) && self.chambers[*other].is_open);
        let mut detail = match first_met {
            Some(other) => text![AS_IN[0], self.cite(other, Cite::Look), AS_IN[1]],
            None => self.look_of(species, scope),
        };
        match band {
            Some(band) => detail.push_sentence(self.describe_post(band, room)),
            None if row.coven => detail.push_sentence(self.writer.line("coven", scope)),
            None => {}
        }
        // A faction's wants are told once, with the faction.
        for (own, table) in
            [(&row.wants, "want"), (&row.fights, "tactic")].into_iter().skip(usize::from(band.is_some()))
        {
            let sentence = self.own_words(species, own, scope).unwrap_or_else(|| self.writer.line(table, scope));
            detail.push_sentence(sentence);
        }
        if let Some(allies) = allies.filter(|_| band.is_none()) {
            detail.push(text![ALLIES[0], self.cite(allies, Cite::Allies), ALLIES[1]]);
        }
        (look, detail)
    }

    pub(super) fn look_of(&mut self, species: Species<'c>, scope: &mut Scope<'c>) -> Text {
        lowered(match species.risen {
            true => self.writer.line("risen.look", scope),
            false => self.writer.say(&species.creature.row.look, scope),
        })
    }

    /// A creature's own sentence, if it has one left. The risen keep none of their habits.
    fn own_words(&mut self, species: Species, prose: &'c Prose, scope: &mut Scope<'c>) -> Option<Text> {
        if species.risen { None } else { self.writer.say_fresh(prose, scope) }
    }

    fn villain(&mut self, room: usize, occupants: &Occupants<'c>) -> (Text, Text) {
        let story = self.frame.story;
        let (villain, row) = (&story.villain, &occupants.species.creature.row);
        let scope = &mut self.chambers[room].scope.clone();
        let mut detail =
            text![format!("{} {}, ", article(&row.name), row.name), "called ", villain.epithet.clone(), "."];
        detail.push_sentence(self.writer.say(&row.look, scope));
        detail.push_sentence(villain.parley.clone());
        detail.push_sentence(self.writer.say(&row.fights, scope));
        detail.push_sentence(text![format!("Weakness: {} (", story.weakness.name), Ref::Weakness, ")."]);
        detail.push_sentence(story.weakness.effect.clone());
        self.chambers[room].now = format!("the lair of {}", villain.name).into();
        (villain.scene.clone(), detail)
    }

    fn situation(&mut self) -> Option<Text> {
        let band = self.bands.iter().find(|band| band.is_home)?;
        let mut scope = self.chambers[band.posts[0]].scope.clone();
        scope.set("band", band.faction.name.clone());
        scope.set("leader", band.faction.leader.clone());
        scope.link("seat", self.room_ref(band.posts[0]));
        let danger = |room: usize| {
            let chamber = &self.chambers[room];
            let others =
                chamber.occupants.as_ref().filter(|others| others.band.is_none() && chamber.area.role != Role::Lair)?;
            Some(((others.species.strength(self.writer.rules) * others.group.hp.len() as f64) as u32, room))
        };
        if let Some((_, room)) = (0..self.chambers.len()).filter_map(danger).max() {
            scope.set("threat", self.who_lives_in(room)?);
            scope.link("threat.room", self.room_ref(room));
        }
        let text = self.writer.line("situation", &mut scope).capitalised();
        self.writer.loose_gp = 0;
        Some(text)
    }

    /// In a quiet room, a trace of the creatures next door.
    pub(super) fn sign_of_neighbours(&mut self, room: usize) -> Text {
        let chamber = &self.chambers[room];
        if chamber.contents != Contents::Empty
            || !chamber.is_open
            || chamber.area.is_flooded()
            || chamber.features.len() > 2
        {
            return Text::default();
        }
        let mut scope = chamber.scope.clone();
        let trace = chamber.neighbours.clone().into_iter().find_map(|other| {
            let species = self.chambers[other].occupants.as_ref()?.species;
            let sign = self.own_words(species, &species.creature.row.signs, &mut scope)?;
            Some(text![
                sign.capitalised(),
                format!(" ({}, ", capitalised(&self.who_lives_in(other)?)),
                self.cite(other, Cite::Creatures),
                ".)"
            ])
        });
        trace.unwrap_or_default()
    }

    pub(super) fn noise(&mut self, room: usize) -> Option<String> {
        let chamber = &mut self.chambers[room];
        let species = chamber.occupants.as_ref()?.species;
        species
            .creature
            .row
            .noise
            .as_ref()
            .filter(|_| !species.risen)
            .map(|noise| self.writer.say(noise, &mut chamber.scope).words())
    }
}

/// For a sentence that follows a label's colon.
fn lowered(mut text: Text) -> Text {
    if let Some(crate::model::Span::Plain(words)) = text.0.first_mut() {
        *words = crate::content::english::uncapitalised(words);
    }
    text
}
