//! Keeps one way through a level free of deadly fights. Those off that way stay as they were rolled.

use std::collections::BTreeSet;

use super::Stocker;
use super::chamber::Chamber;
use crate::content::{Role, fact};
use crate::generate::bestiary::Species;
use crate::generate::copies;
use crate::generate::prose::Writer;
use crate::model::{AreaId, Copies, Find, Group};
use crate::playtest::{estimate, is_deadly};

/// A fight that cannot be avoided is eased to these odds, by the estimate.
const FORCED_ODDS: f64 = 0.6;
/// How many other creatures are tried in a room where even one of the first is too much.
const RECASTS: u32 = 40;

/// Estimates fights for the party of one level.
pub struct Gauge {
    level: u32,
    copies: Copies,
}

impl Gauge {
    pub fn new(party_size: u32, writer: &Writer) -> Self {
        let mut copies = Copies::default();
        copies::keep_parties(&mut copies, [writer.danger].into(), party_size, writer);
        Self { level: writer.danger, copies }
    }

    /// Whether a fight with the strongest of a kind, alone, could be forced on the party.
    pub fn can_beat_one<'c>(&mut self, species: Species<'c>, writer: &mut Writer<'c>) -> bool {
        let champion = Group { hp: vec![species.most_hit_points(writer.rules)], ..species.roll_group(1, writer) };
        self.odds(&[champion], writer) >= FORCED_ODDS
    }

    /// Below `FORCED_ODDS` for any fight that the book will mark deadly, if its groups stay as they are.
    fn odds(&mut self, groups: &[Group], writer: &Writer) -> f64 {
        copies::add_fighters(&mut self.copies, groups, writer);
        let (party, copies) = (self.copies.party(self.level), &self.copies);
        let odds = estimate(party, groups, copies);
        if odds >= FORCED_ODDS && is_deadly(party, groups, copies) { 0.5 } else { odds }
    }
}

impl<'c> Stocker<'_, 'c> {
    /// Joins the stairs and the lair's door without a deadly fight, and marks the rooms that can be reached so.
    pub(super) fn clear_the_way(&mut self) {
        let mut gauge = Gauge::new(self.frame.settings.party_size, self.writer);
        let odds: Vec<f64> = (0..self.chambers.len()).map(|room| self.odds(room, &mut gauge)).collect();
        let areas = || self.chambers.iter().zip(&odds).filter(|(chamber, _)| chamber.area.role != Role::Lair);
        let mut risky: Vec<(AreaId, f64)> =
            areas().filter(|(_, odds)| **odds < FORCED_ODDS).map(|(it, &odds)| (it.area.id, odds)).collect();
        // The worst come first, so they are the likeliest to stay. Those that a restock keeps must.
        risky.sort_by(|a, b| self.kept.contains(&b.0).cmp(&self.kept.contains(&a.0)).then(a.1.total_cmp(&b.1)));
        let is_needed = |chamber: &&Chamber| chamber.finds.iter().any(|it| matches!(it, Find::Key(_) | Find::Weakness));
        let needed: BTreeSet<AreaId> = self.chambers.iter().filter(is_needed).map(|it| it.area.id).collect();
        let mut avoided = BTreeSet::new();
        for (area, _) in risky {
            avoided.insert(area);
            let cuts_off = !needed.is_empty() && !needed.is_subset(&self.level.reach_avoiding(&self.graph, &avoided));
            if cuts_off || !self.level.is_passable(&self.graph, &avoided) {
                avoided.remove(&area);
                let room = self.chamber_of(area).filter(|_| !self.kept.contains(&area));
                room.into_iter().for_each(|room| self.ease(room, &mut gauge));
            }
        }

        let safe = self.level.reach_avoiding(&self.graph, &avoided);
        self.chambers.iter_mut().for_each(|chamber| chamber.is_safe = safe.contains(&chamber.area.id));
    }

    fn odds(&self, room: usize, gauge: &mut Gauge) -> f64 {
        let Some(occupants) = &self.chambers[room].occupants else { return 1.0 };
        let followers = occupants.followers.iter().map(|(_, group)| group);
        gauge.odds(&Vec::from_iter([&occupants.group].into_iter().chain(followers).cloned()), self.writer)
    }

    /// Sends creatures away one by one, and if the last is still too much, finds the room weaker ones.
    fn ease(&mut self, room: usize, gauge: &mut Gauge) {
        for attempt in 0..=RECASTS {
            while self.odds(room, gauge) < FORCED_ODDS && self.thin(room) {}
            if self.odds(room, gauge) >= FORCED_ODDS || self.chambers[room].occupants.iter().any(|it| it.band.is_some())
            {
                return;
            }
            self.evict(room);
            let level = self.writer.danger.min(10).saturating_sub(attempt / 2).max(1);
            let Some(species) = self.new_species(level, Some(room), |creature| !creature.row.coven) else { break };
            self.settle(room, species, None);
        }
        self.evict(room);
        self.chambers[room].leave_empty();
    }

    /// False if there is nobody left to spare. A coven is three or none.
    fn thin(&mut self, room: usize) -> bool {
        let chamber = &mut self.chambers[room];
        let Some(occupants) = chamber.occupants.as_mut().filter(|it| !it.species.creature.row.coven) else {
            return false;
        };
        let (species, count) = (occupants.species, occupants.group.hp.len());
        match &mut occupants.followers {
            Some((_, followers)) if followers.hp.len() > 1 => _ = followers.hp.pop(),
            Some(_) => occupants.followers = None,
            None if count > 1 => {
                occupants.group.hp.pop();
                let facts = &mut chamber.scope.context.facts;
                *facts = facts.without(fact!("group"));
                species.introduce(count - 1, &mut chamber.scope);
            }
            // A faction cannot be recast, so the last of a post is a poor specimen.
            None if occupants.band.is_some() && occupants.group.hp[0] > 1 => {
                occupants.group.hp[0] = occupants.group.hp[0] * 3 / 4;
                occupants.group.spells.pop();
            }
            None => return false,
        }
        true
    }

    fn evict(&mut self, room: usize) {
        let chamber = &mut self.chambers[room];
        let own = chamber.occupants.take().map(|it| it.species).map(Species::facts).unwrap_or_default();
        let facts = &mut chamber.scope.context.facts;
        *facts = facts.without(own | fact!("occupied", "group", "alone"));
    }
}
