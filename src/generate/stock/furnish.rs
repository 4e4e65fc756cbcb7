//! Features: the bold things of an entry, each drawn from the tables and stood on the floor.

use super::Stocker;
use super::cast::Occupants;
use crate::content::english::{capitalised, in_words};
use crate::content::{Contents, FeatureRow, Odds, Role, Sight, Slot, Vars};
use crate::generate::prose::Scope;
use crate::geometry::Dir;
use crate::model::{Feature, Find, Ref, SURFACE, StairKind, Subject, Text, text};

/// Rows that are tried for a place on the floor before a slot is left empty.
pub const TRIES: usize = 10;
const PRESENT_USE_PERCENT: u32 = 60;
/// Cells of floor for each piece of dressing.
const CELLS_PER_DRESSING: usize = 26;

impl<'c> Stocker<'_, 'c> {
    /// What each room must have, while its floor is still clear.
    pub(super) fn place_essentials(&mut self) {
        for room in self.fresh() {
            let chamber = &self.chambers[room];
            let (has_water, has_chasm) = (!chamber.area.water.is_empty(), chamber.area.chasm.is_some());
            for (slot, subject, present) in
                [(Slot::Water, Subject::Water, has_water), (Slot::Chasm, Subject::Chasm, has_chasm)]
            {
                if let Some(feature) = present.then(|| self.add_feature(room, slot)).flatten() {
                    self.chambers[room].features[feature].subject = subject;
                }
            }
            self.add_stair(room);
            if self.chambers[room].finds.contains(&Find::Weakness) {
                self.add_weakness(room);
            }
            if self.chambers[room].contents != Contents::Trap && self.chambers[room].contents != Contents::Special {
                self.add_former(room);
            }
        }
    }

    pub(super) fn furnish(&mut self) {
        for room in self.fresh() {
            let chamber = &self.chambers[room];
            let (contents, footing, role) = (chamber.contents, chamber.footing(), chamber.area.role);
            if matches!(contents, Contents::Trap | Contents::Special) {
                self.add_former(room);
            }
            if self.chambers[room].finds.contains(&Find::Clue) {
                self.add_clue(room);
            }
            self.add_container(room);
            let is_bare = self.chambers[room].features.iter().all(|feature| feature.subject != Subject::Thing);
            let in_use = match contents {
                Contents::Enemy => role != Role::Lair,
                Contents::Empty => {
                    is_bare || (self.chambers[room].features.len() < 2 && self.writer.rng.percent(PRESENT_USE_PERCENT))
                }
                _ => false,
            };
            if in_use {
                self.add_feature(room, Slot::Present);
            }
            if self.chambers[room].is_landmark() {
                self.add_former(room);
            }
            if footing >= CELLS_PER_DRESSING
                && (self.chambers[room].features.len() < 4 || self.chambers[room].is_landmark())
            {
                self.add_feature(room, Slot::Dressing);
            }
        }
    }

    fn add_former(&mut self, room: usize) {
        if let Some(kind) = self.chambers[room].kind {
            self.add_one_of(room, &Vec::from_iter(&kind.features), None);
        }
    }

    /// Returns the new feature's place in the room's list.
    pub(super) fn add_feature(&mut self, room: usize, slot: Slot) -> Option<usize> {
        let (rows, odds) = self.writer.content.features_for(slot)?;
        self.add_one_of(room, &rows, Some(odds))
    }

    /// One of the least used that suit the room, and have not been `tried` in it.
    fn peek_feature(
        &mut self,
        room: usize,
        rows: &[&FeatureRow],
        odds: Option<&Odds>,
        tried: &[usize],
    ) -> Option<usize> {
        let (scope, deck, rng) = (&self.chambers[room].scope, &self.writer.deck, &mut self.writer.rng);
        let suits = |&i: &usize| {
            let FeatureRow { needs, vars, look, detail, now, .. } = rows[i];
            scope.allows(needs, vars, look.iter().chain([detail]).chain(now)) && !tried.contains(&i)
        };
        let card = |i: usize| !rows[i].detail.card();
        odds.and_then(|odds| odds.roll_for(rng, |i, _| suits(&i) && deck.uses(card(i)) == 0)).or_else(|| {
            let options = (0..rows.len()).filter(suits).map(|i| (i, card(i), rows[i].needs.weight()));
            deck.peek(rng, options).map(|(i, _)| i)
        })
    }

    fn add_one_of(&mut self, room: usize, rows: &[&'c FeatureRow], odds: Option<&Odds>) -> Option<usize> {
        let mut tried = [0; TRIES];
        for count in 0..TRIES {
            tried[count] = self.peek_feature(room, rows, odds, &tried[..count])?;
            let row = rows[tried[count]];
            let Some((mut feature, mut scope)) = self.show(room, row.sight()?, &row.vars, None) else { continue };
            self.writer.deck.spend(!row.detail.card());
            (feature.detail, feature.handout) =
                self.writer.say_with_handout(&row.detail, row.handout.as_ref(), &mut scope);
            let (writer, chamber) = (&mut *self.writer, &mut self.chambers[room]);
            let index = chamber.add(feature);
            let hide = row.hide.as_ref().map(|hide| writer.say(hide, &mut scope)).filter(|nook| !nook.is_empty());
            chamber.nooks.extend(hide.map(|nook| (index, nook)));
            if let Some(now) = &row.now {
                chamber.now = writer.say(now, &mut scope);
            }
            if let Some(epithet) =
                row.epithet.as_ref().filter(|_| chamber.epithet.is_none() || row.slot == Slot::Present)
            {
                chamber.epithet = Some(writer.say(epithet, &mut scope).words());
            }
            self.credit_finds(room);
            return Some(index);
        }
        None
    }

    /// Stands a row's props in the room and writes its look, if they fit. The scope has the row's choices so far;
    /// `chosen` carries them over from the other half of a row.
    pub(super) fn show(
        &mut self,
        room: usize,
        sight: Sight<'c>,
        vars: &'c Vars,
        chosen: Option<&Scope<'c>>,
    ) -> Option<(Feature, Scope<'c>)> {
        let chamber = &mut self.chambers[room];
        let mut scope = chosen.map_or_else(|| chamber.scope.for_row(vars), Scope::clone);
        let (mut props, mut bare_floor) = (Vec::new(), None);
        if let Some(prop) = sight.prop.and_then(|id| self.writer.content.prop(id)) {
            if chamber.has_prop(&prop.id) {
                return None;
            }
            bare_floor = Some(chamber.floor.clone());
            props = chamber.floor.place(
                prop,
                sight.place.unwrap_or(prop.place),
                sight.count.unwrap_or([1, 1]),
                &mut self.writer.rng,
            )?;
        }
        let from_middle =
            props.first().map(|placed| (placed.at.centre() - chamber.area.body.rect().center(), placed.back));
        let wall = match from_middle {
            Some((offset, back)) if offset.dot(back.vector()) > 0.4 => back,
            Some((offset, _)) if offset.length() > 0.4 => Dir::nearest(offset),
            _ => *self.writer.rng.pick(&Dir::ALL),
        };
        scope.set("wall", wall.name());
        let count =
            props.len().max(sight.count.filter(|_| sight.prop.is_none()).map_or(1, |[fewest, _]| fewest as usize));
        scope.set("count", in_words(count as u32));
        let creatures_are_many = std::mem::replace(&mut scope.plural, count > 1);
        let look = self.writer.say(sight.look, &mut scope).capitalised();
        scope.plural = creatures_are_many;
        let label = label_of(&look);
        // Two bullets with one name could not be told apart in the entry.
        let is_creatures_name = |it: &Occupants| is_namesake(&it.species.creature.row.name, &label);
        if chamber.features.iter().any(|feature| is_namesake(&feature.label, &label))
            || chamber.occupants.as_ref().is_some_and(is_creatures_name)
        {
            bare_floor.into_iter().for_each(|floor| chamber.floor = floor);
            return None;
        }
        Some((Feature { label, look, props, ..Feature::default() }, scope))
    }

    fn add_stair(&mut self, room: usize) {
        let chamber = &mut self.chambers[room];
        let Some(alcove) = &chamber.area.alcove else { return };
        let Some(stair) = self.frame.brief.stair(alcove.stair) else { return };
        let (side, goes_down) = (alcove.outwards.name(), stair.from == self.level.number);
        let way = if goes_down { "down" } else { "up" };
        let look = match stair.kind {
            StairKind::Stairs => text![Text::bold("Stairs"), format!(" lead {way}, {side}.")],
            StairKind::Spiral => text![Text::bold("Spiral stairs"), format!(" {way}, {side}.")],
            StairKind::Shaft => text!["A ", Text::bold("shaft"), format!(" {way}, {side}.")],
            StairKind::Chute => {
                text!["A ", Text::bold("chute"), format!(" {}, {side}.", if goes_down { "drops" } else { "ends" })]
            }
            StairKind::Tunnel => text!["A ", Text::bold("tunnel"), format!(" leaves {side}.")],
        };
        let far_end = Ref::Stair(stair.id, stair.other_end(self.level.number));
        let detail = match (stair.from, stair.one_way(), goes_down) {
            (SURFACE, ..) if stair.kind == StairKind::Tunnel => text!["out to the second entrance."],
            (SURFACE, ..) => text!["up to the entrance."],
            (_, true, false) => text!["from ", far_end, "; it cannot be climbed."],
            (_, true, true) => text!["one way only, down to ", far_end, "; ", stair.note.clone(), "."],
            _ => text![format!("{way} to "), far_end, "; ", stair.note.clone(), "."],
        };
        chamber.add(Feature { subject: Subject::Stair, label: label_of(&look), look, detail, ..Feature::default() });
    }

    fn add_weakness(&mut self, room: usize) {
        let story = self.frame.story;
        let found = text![
            story.weakness.name.clone(),
            ", ",
            story.weakness.look.clone(),
            ". It is the weakness of ",
            story.villain.name.clone(),
            " (",
            Ref::Lair,
            ")."
        ];
        match self.add_feature(room, Slot::Resting) {
            Some(feature) => self.chambers[room].features[feature].detail.push_sentence(text!["Here lies ", found]),
            None => self.conceal(room, found),
        }
    }

    fn add_clue(&mut self, room: usize) {
        let scope = &mut self.chambers[room].scope;
        scope.set("weakness", self.frame.story.weakness.name.clone());
        scope.link("weakness.room", Ref::Weakness);
        if self.add_feature(room, Slot::Clue).is_none() {
            self.chambers[room].finds.retain(|find| *find != Find::Clue);
        }
    }
}

pub fn label_of(look: &Text) -> String {
    capitalised(look.bold_phrases().next().unwrap_or_default())
}

fn is_namesake(a: &str, b: &str) -> bool {
    !a.is_empty() && a.trim_end_matches('s').eq_ignore_ascii_case(b.trim_end_matches('s'))
}
