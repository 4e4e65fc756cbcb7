//! Gives words to a door that the DM has hung, and finds a place for what her change has left without one.

use std::collections::BTreeSet;

use super::survey::Survey;
use super::words::{label_of, secret, the_weakness};
use super::{Surroundings, lore};
use crate::content::{Role, Theme};
use crate::generate::prose::{Writer, WritingScope};
use crate::model::{AreaId, Feature, Find, Handle, Level, Ref, Subject, Thread, text};

pub struct Joiner<'a, 'c> {
    level: &'a mut Level,
    frame: Surroundings<'a>,
    theme: &'c Theme,
    locked: &'a BTreeSet<Handle>,
    writer: &'a mut Writer<'c>,
}

impl<'a, 'c> Joiner<'a, 'c> {
    pub fn new(
        level: &'a mut Level,
        frame: Surroundings<'a>,
        theme: &'c Theme,
        locked: &'a BTreeSet<Handle>,
        writer: &'a mut Writer<'c>,
    ) -> Self {
        lore::recall(level, frame, theme, writer);
        Self { level, frame, theme, locked, writer }
    }

    fn survey(&self) -> Survey<'_, 'c> {
        Survey::of(self.level, self.frame, self.theme, &BTreeSet::new(), self.writer.content, self.writer.rules)
    }

    /// Its leaf, its key and its secret, where those have no words yet.
    pub fn describe(&mut self, door: usize) {
        let level = WritingScope::new(lore::context(self.frame, self.theme, self.writer.content));
        lore::describe_doors(self.level, &level, self.writer);
        let way = &self.level.doorways[door];
        if way.secret.as_ref().is_some_and(|how| how.is_empty()) {
            let survey = self.survey();
            let room = survey.room_of(way.a).or(survey.room_of(way.b));
            let scope = room.map_or(level, |room| WritingScope::new(survey.rooms[room].context));
            self.level.doorways[door].secret = Some(secret(&scope, self.writer).unwrap_or_default());
        }
        self.level.hand.cards.extend(self.writer.deck.take_hand().cards);
    }

    /// Puts a key, the weakness or a mark of the story in a room that can be come to safely, `near` another but not in it.
    pub fn hide(&mut self, find: Find, near: AreaId) -> Option<AreaId> {
        let (id, context) = {
            let survey = self.survey();
            let deadly = self.level.rooms().filter(|(_, room)| room.is_deadly()).map(|(area, _)| area.id).collect();
            let safe = self.level.reach_avoiding(&survey.graph, &deadly);
            let nearest = survey.graph.walk(self.level, [near], |_, _| true);
            let chamber = survey.rooms.iter().min_by_key(|chamber| {
                let (area, entry) = (chamber.area, chamber.area.room.as_ref());
                let is_unfit = area.is_closet() || area.is_flooded() || area.role == Role::Entry;
                let must_not =
                    (!chamber.is_open, !safe.contains(&area.id), self.locked.contains(&Handle::Room(area.id)));
                let distance = nearest.iter().position(|&id| id == area.id).unwrap_or(usize::MAX);
                (must_not, area.id == near, is_unfit, entry.map(|room| room.finds.len()), distance)
            })?;
            (chamber.area.id, chamber.context)
        };
        let mut hidden = |what| {
            let detail = text![self.writer.line("hide", &mut WritingScope::new(context)), ": ", what];
            Feature { subject: Subject::Hidden, label: "Hidden".into(), detail, ..Feature::default() }
        };
        let feature = match find {
            Find::Key(key) => {
                let (_, name) = self.level.keys.iter().find(|(known, _)| *known == key)?;
                hidden(text![name.as_str(), ", for the locked door of ", Ref::Lock(key), "."])
            }
            Find::Weakness => hidden(the_weakness(self.frame.story)),
            Find::Mark(mark) => {
                let mark = self.frame.brief.mark(mark)?;
                let (look, detail, handout) = (mark.look.clone(), mark.detail.clone(), mark.handout.clone());
                Feature { label: label_of(&look), look, detail, handout, ..Feature::default() }
            }
            // The town makes up for a clue that is lost.
            Find::Clue => return None,
        };
        let place = self.level.position(id)?;
        let room = self.level.areas[place].room.as_mut()?;
        let is_station = self.frame.brief.stations.iter().any(|station| Find::Mark(station.mark) == find);
        if is_station && !room.threads.contains(&Thread::Scheme) {
            room.threads.push(Thread::Scheme);
            room.threads.sort();
        }
        room.finds.push(find);
        match room.features.iter_mut().find(|it| it.subject == Subject::Hidden && it.label == feature.label) {
            Some(cache) if feature.subject == Subject::Hidden => cache.detail.push_sentence(feature.detail),
            _ => room.features.push(feature),
        }
        self.level.hand.cards.extend(self.writer.deck.take_hand().cards);
        Some(id)
    }
}
