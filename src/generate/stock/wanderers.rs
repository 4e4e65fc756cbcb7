//! A level's wandering table, with a row for each face of its die.

use super::Stocker;
use crate::content::{Creature, Role, at_level, fact};
use crate::generate::bestiary::Species;
use crate::model::{FULL_LEVEL, Wanderer, text};

impl<'c> Stocker<'_, 'c> {
    pub(super) fn roll_wanderers(&mut self) {
        let rows = if self.writer.rules.wandering_dice.is_empty() { self.own_table() } else { self.printed_table() };
        for (species, home) in rows {
            let count = self.number_met(species, None).div_ceil(if home.is_some() { 2 } else { 1 });
            // Errands point at rooms as seen from the way in, and must suit a passage.
            let mut scope = self.chambers[0]
                .scope
                .for_passage(self.level_scope().context.facts | self.theme.plans[0].facts() | fact!("dry"));
            scope.speak_of(species.the(count), count as usize, species.pronoun(), species.facts());
            let mut errand = self.writer.line("errand", &mut scope);
            if let Some(home) = home {
                errand.push(text![" (from ", self.room_ref(home), ")"]);
            }
            self.level.wanderers.push(Wanderer { group: species.roll_group(count, self.writer), errand });
        }
        self.writer.loose_gp = 0;
    }

    /// The rule system's own table for this depth.
    fn printed_table(&self) -> Vec<(Species<'c>, Option<usize>)> {
        let dice = &self.writer.rules.wandering_dice;
        let table = self.writer.danger.min(dice.len() as u32);
        let listed = self.writer.content.creatures.iter().filter(|creature| creature.dtg.table == Some(table));
        listed.take(*at_level(dice, table) as usize).map(|creature| (Species::living(creature), None)).collect()
    }

    /// Up to half are the level's own inhabitants; the rest are strays.
    fn own_table(&mut self) -> Vec<(Species<'c>, Option<usize>)> {
        let faces = if self.chambers.len() >= FULL_LEVEL { 8 } else { 6 };
        let can_wander =
            |creature: &Creature| !creature.facts.any(fact!("rooted", "aquatic", "huge")) && !creature.row.coven;
        let mut rows: Vec<(Species, Option<usize>)> = Vec::new();
        let seat = self.band.as_ref().map(|band| band.seat);
        for room in seat.into_iter().chain(self.writer.rng.shuffled(0..self.chambers.len())) {
            let chamber = &self.chambers[room];
            let Some(occupants) =
                chamber.occupants.as_ref().filter(|_| chamber.is_open && chamber.area.role != Role::Lair)
            else {
                continue;
            };
            let is_new = rows.iter().all(|(listed, _)| listed.id() != occupants.group.creature);
            if rows.len() < faces / 2 && is_new && can_wander(occupants.species.creature) {
                rows.push((occupants.species, Some(room)));
            }
        }
        while rows.len() < faces {
            let level = self.roll_monster_level();
            let is_new = |creature: &Creature| rows.iter().all(|(listed, _)| listed.creature.row.id != creature.row.id);
            let Some(stray) = self.new_species(level, None, |creature| can_wander(creature) && is_new(creature)) else {
                break;
            };
            rows.push((stray, None));
        }
        rows
    }
}
