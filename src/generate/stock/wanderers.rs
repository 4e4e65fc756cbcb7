//! A level's wandering table, with a row for each face of its die.

use super::Stocker;
use super::creatures::FROM;
use crate::content::{Creature, Role, at_level, fact, link_fact};
use crate::generate::bestiary::Species;
use crate::generate::prose::Scope;
use crate::model::{Cite, FULL_LEVEL, Group, Wanderer, text};

impl<'c> Stocker<'_, 'c> {
    pub(super) fn roll_wanderers(&mut self) {
        let faces = if self.chambers.len() >= FULL_LEVEL { 8 } else { 6 };
        let printed = self.printed_table();
        let has_own_table = printed.is_none();
        let patrols = self.patrols(if has_own_table { faces / 2 } else { 4 });
        let others = printed.unwrap_or_else(|| self.strays(faces - patrols.len()));
        let others: Vec<Wanderer> = others
            .into_iter()
            .map(|(species, home)| {
                home.and_then(|home| self.abroad_from(home)).unwrap_or_else(|| {
                    let group = species.roll_group(self.number_met(species, None), self.writer);
                    self.wanderer(species, group, None)
                })
            })
            .collect();
        (self.level.wanderers, self.level.patrols) =
            if has_own_table { ([patrols, others].concat(), Vec::new()) } else { (others, patrols) };
        self.writer.loose_gp = 0;
    }

    /// From each faction in turn.
    fn patrols(&mut self, count: usize) -> Vec<Wanderer> {
        let patrol = |turn: usize| {
            let band = &self.bands[turn.checked_rem(self.bands.len())?];
            let home = band.posts[band.posts.len() - 1 - turn / self.bands.len() % band.posts.len()];
            Some(Wanderer { faction: Some(band.faction.id), ..self.abroad_from(home)? })
        };
        (0..count).filter_map(patrol).collect()
    }

    /// The weaker half of those who live in a room.
    fn abroad_from(&mut self, home: usize) -> Option<Wanderer> {
        let roster = self.chambers[home].occupants.clone()?;
        let group = Group { hp: roster.group.hp[roster.group.hp.len() / 2..].to_vec(), ..roster.group };
        Some(self.wanderer(roster.species, group, Some(home)))
    }

    fn wanderer(&mut self, species: Species<'c>, group: Group, home: Option<usize>) -> Wanderer {
        let count = group.hp.len() as u32;
        // Errands point at rooms as seen from the way in, and must suit a passage.
        let mut scope = self.chambers[0]
            .scope
            .for_passage(self.level_scope().context.facts | self.theme.plans[0].facts() | fact!("dry"));
        species.introduce(count as usize, &mut scope);
        self.link_strangers(&mut scope, species);
        let mut errand = self.writer.line("errand", &mut scope);
        if let Some(home) = home {
            errand.push(text![FROM[0], self.cite(home, Cite::Home), FROM[1]]);
        }
        Wanderer { group, errand, faction: None }
    }

    /// An errand to the nearest den or camp must not lead to the wanderers' own kind.
    fn link_strangers(&self, scope: &mut Scope<'c>, species: Species) {
        for (link, who) in [("lair", "lair.who"), ("camp", "camp.who")] {
            let suits = |room: &usize| {
                let chamber = &self.chambers[*room];
                let is_kin = chamber.occupants.iter().any(|these| these.species.id() == species.id());
                !is_kin && if link == "camp" { chamber.is_camp() } else { chamber.is_den() }
            };
            match self.chambers[0].by_distance.iter().copied().find(suits) {
                Some(room) => {
                    scope.link(link, self.cite(room, Cite::Creatures));
                    scope.set(who, self.who_lives_in(room).unwrap_or_default());
                }
                None => scope.context.facts = scope.context.facts.without(link_fact(link)),
            }
        }
    }

    /// The rule system's own table for this depth, if it has one and no pack has taken rows from it.
    fn printed_table(&self) -> Option<Vec<(Species<'c>, Option<usize>)>> {
        let dice = Some(&self.writer.rules.wandering_dice).filter(|dice| !dice.is_empty())?;
        let table = self.writer.danger.min(dice.len() as u32);
        let listed = self.writer.content.creatures.iter().filter(|creature| creature.dtg.table == Some(table));
        let faces = *at_level(dice, table) as usize;
        let rows: Vec<_> = listed.take(faces).map(|creature| (Species::living(creature), None)).collect();
        (rows.len() == faces).then_some(rows)
    }

    /// Up to half are the level's inhabitants who are in no faction; the rest are from elsewhere.
    fn strays(&mut self, faces: usize) -> Vec<(Species<'c>, Option<usize>)> {
        let can_wander =
            |creature: &Creature| !creature.facts.any(fact!("rooted", "aquatic", "huge")) && !creature.row.coven;
        let mut rows: Vec<(Species, Option<usize>)> = Vec::new();
        for room in self.writer.rng.shuffled(0..self.chambers.len()) {
            let chamber = &self.chambers[room];
            let Some(occupants) =
                chamber.occupants.as_ref().filter(|_| chamber.is_open && chamber.area.role != Role::Lair)
            else {
                continue;
            };
            let is_new = rows.iter().all(|(listed, _)| listed.id() != occupants.group.creature);
            if rows.len() < faces / 2 && is_new && occupants.band.is_none() && can_wander(occupants.species.creature) {
                rows.push((occupants.species, Some(room)));
            }
        }
        while rows.len() < faces {
            let level = self.roll_monster_level();
            let is_new = |creature: &Creature| rows.iter().all(|(listed, _)| listed.creature.row.id != creature.row.id);
            let stray = self.new_species(level, None, |creature| can_wander(creature) && is_new(creature));
            // A pack may leave fewer creatures than the die has faces.
            let Some(stray) = stray.or_else(|| self.new_species(level, None, can_wander)) else { break };
            rows.push((stray, None));
        }
        rows
    }
}
