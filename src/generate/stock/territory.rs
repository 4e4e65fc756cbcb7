//! Gives each faction of a level joined rooms, posts its members in them, and works out who answers an alarm.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Stocker;
use crate::content::english::{capitalised, in_words};
use crate::content::{Role, fact};
use crate::generate::bestiary::Species;
use crate::model::{Area, AreaId, Faction, Holding, Post, Ref, Restock, Text, text};

const MOST_POSTS: usize = 4;
/// In feet a round, for creatures that are slower or have no legs.
const SLOWEST: u32 = 20;

/// A faction as one level has it. Its `Holding` has the same place in the level's list.
pub struct Band<'c> {
    pub faction: Faction,
    pub species: Species<'c>,
    /// Its rooms, with its seat first.
    pub posts: Vec<usize>,
    /// Whether its leader is on this level.
    pub is_home: bool,
}

impl<'c> Stocker<'_, 'c> {
    /// The factions share at most `posts` rooms, and each has at least one.
    pub(super) fn claim_territories(&mut self, posts: usize) {
        let number = self.level.number;
        let mut factions: Vec<&Faction> =
            self.frame.brief.factions.iter().filter(|faction| faction.levels.contains(&number)).collect();
        let landing = |faction: &Faction| {
            self.level.landings().find(|(_, alcove)| Some(alcove.stair) == faction.stair).map(|(area, _)| area.id)
        };
        let landings: Vec<Option<AreaId>> = {
            factions.sort_by_key(|faction| (faction.stair.is_none(), !faction.serves_villain));
            factions.iter().map(|faction| landing(faction)).collect()
        };
        let lair =
            self.chambers.iter().filter(|chamber| chamber.area.role == Role::Lair).map(|chamber| chamber.area.id);
        let mut taken: BTreeSet<AreaId> = landings.iter().flatten().copied().chain(lair).collect();
        let mut left = posts;
        for (i, (faction, landing)) in factions.iter().zip(landings).enumerate() {
            let Some(species) = Species::by_id(self.writer.content, &faction.creature) else { continue };
            let Some(start) = landing.or_else(|| self.free_ground(species, &taken)) else { continue };
            let wanted = left.div_ceil(factions.len() - i).clamp(1, MOST_POSTS);
            // On a small level, each faction that is still to come must be left a room.
            let is_free = |area: &&Area| area.id != start && area.role != Role::Vault && !taken.contains(&area.id);
            let free = self.chambers.iter().map(|chamber| &chamber.area).filter(is_free).count();
            let to_come = factions[i + 1..].iter().filter(|faction| faction.stair.is_none()).count();
            let areas = self.spread(start, 1 + wanted.min(free.saturating_sub(to_come)), &taken);
            let mut rooms: Vec<usize> = areas.iter().filter_map(|&area| self.chamber_of(area)).collect();
            let merit = |room: usize| {
                (self.chambers[room].area.id == start, self.fits(species.creature, room), self.chambers[room].footing())
            };
            rooms.sort_by_key(|&room| std::cmp::Reverse(merit(room)));
            rooms.truncate(wanted);
            let rooms: Vec<usize> = rooms.iter().copied().filter(|&room| merit(room).0 || merit(room).1).collect();
            left = left.saturating_sub(rooms.len());
            taken.extend(&areas);
            self.hold(faction, species, areas, rooms);
        }
    }

    /// The great room or the nearest to it, and after that the room furthest from what is taken.
    fn free_ground(&self, species: Species, taken: &BTreeSet<AreaId>) -> Option<AreaId> {
        let is_free = |area: &AreaId| {
            !taken.contains(area)
                && self.chamber_of(*area).is_some_and(|room| self.chambers[room].area.role != Role::Vault)
        };
        let is_good = |area: &AreaId| {
            self.chamber_of(*area)
                .filter(|&room| self.fits(species.creature, room))
                .map(|room| &self.chambers[room])
                .is_some_and(|chamber| {
                    chamber.is_open
                        && chamber.area.alcove.is_none()
                        && !chamber.area.is_flooded()
                        && chamber.footing() >= 6
                })
        };
        let heart = self.chambers.iter().find(|chamber| chamber.is_landmark()).unwrap_or(&self.chambers[0]).area.id;
        let mut order = self.graph.walk(self.level, [heart], |_, _| true);
        if self.bands.iter().any(|band| band.faction.stair.is_none()) {
            order = self.graph.walk(self.level, taken.iter().copied(), |_, _| true);
            order.reverse();
        }
        order.retain(is_free);
        order.iter().copied().find(is_good).or(order.first().copied())
    }

    /// The nearest rooms to `start` by unhidden, unlocked ways, and the passages that join them.
    fn spread(&self, start: AreaId, rooms: usize, taken: &BTreeSet<AreaId>) -> Vec<AreaId> {
        let (mut came_from, mut waiting) = (BTreeMap::from([(start, start)]), VecDeque::from([start]));
        let (mut held, mut found) = (BTreeSet::new(), 0);
        while let Some(area) = waiting.pop_front().filter(|_| found < rooms) {
            if self.chamber_of(area).is_some() {
                found += 1;
                let mut back = area;
                while held.insert(back) {
                    back = came_from[&back];
                }
            }
            for way in self.graph.doorways(area).map(|way| &self.level.doorways[way]).filter(|way| way.is_free()) {
                let next = way.beyond(area);
                let is_vault = self.level.area(next).is_some_and(|next| next.role == Role::Vault);
                if !taken.contains(&next) && !is_vault && !came_from.contains_key(&next) {
                    came_from.insert(next, area);
                    waiting.push_back(next);
                }
            }
        }
        held.into_iter().collect()
    }

    fn hold(&mut self, faction: &Faction, species: Species<'c>, areas: Vec<AreaId>, mut rooms: Vec<usize>) {
        let mut holding = Holding { faction: faction.id, areas, posts: Vec::new() };
        let id = |room: usize| self.chambers[room].area.id;
        rooms.sort_by_key(|&room| {
            (self.chambers[room].area.alcove.is_some(), std::cmp::Reverse(self.chambers[room].footing()))
        });
        let feet_a_round = (species.creature.bx.speed / 3).max(SLOWEST);
        // Rooms are numbered from the way in, so the lowest on the border is the first that strangers come to.
        let on_border = |room: &usize| holding.borders(self.level, id(*room));
        let guard = rooms[1..].iter().copied().filter(on_border).min().or(rooms.iter().copied().find(on_border));
        let post = |&room: &usize| {
            let feet = holding.distances(self.level, id(room));
            let others = rooms.iter().filter(|&&other| other != room).map(|&other| id(other));
            // A round to take up arms, and then the walk.
            let mut help: Vec<(AreaId, u32)> =
                others.filter_map(|other| Some((other, 1 + feet.get(&other)?.div_ceil(feet_a_round)))).collect();
            help.sort_by_key(|&(other, rounds)| (rounds, other));
            Post { room: id(room), is_guard: guard == Some(room), help }
        };
        holding.posts = rooms.iter().map(post).collect();
        self.level.holdings.push(holding);
        self.bands.push(Band {
            faction: faction.clone(),
            species,
            posts: rooms,
            is_home: faction.levels[0] == self.level.number,
        });
    }

    /// What a post's entry says of its faction, its duty and its alarm.
    pub(super) fn describe_post(&mut self, band: usize, room: usize) -> Text {
        let Band { faction, posts, is_home, .. } = &self.bands[band];
        let place = posts.iter().position(|&post| post == room).unwrap_or(0);
        let (post, scope) = (&self.level.holdings[band].posts[place], &mut self.chambers[room].scope.clone());
        scope.set("leader", faction.leader.clone());
        let mut words = text![format!("Part of {} (", faction.name), Ref::Seat(faction.id), ")."];
        if place == 0 && *is_home {
            let hp = self.chambers[room].occupants.as_ref().map_or(0, |these| these.group.hp[0]);
            words = format!("{} ({hp} hp) leads {} from here.", faction.leader, faction.name).into();
            scope.set("leader", "the leader");
            words.push_sentence(self.writer.line("leader", scope));
        } else if post.is_guard {
            words.push_sentence(self.writer.line("faction.guard", scope));
        }
        for (i, &(other, rounds)) in post.help.iter().enumerate() {
            let (before, unit) = if i == 0 { (" An alarm brings ", " rounds") } else { (", ", "") };
            words.push(text![
                before,
                other,
                format!(" in {}{unit}", in_words(rounds)),
                if i + 1 == post.help.len() { "." } else { "" }
            ]);
        }
        words
    }

    /// A row for each faction, and one for the rest of the level.
    pub(super) fn plan_restocking(&mut self) {
        for (i, band) in self.bands.iter().enumerate() {
            let scope = &mut self.level_scope();
            let neighbours = self.chambers[band.posts[0]]
                .by_distance
                .iter()
                .filter_map(|&room| Some((room, self.chambers[room].occupants.as_ref()?)));
            let mut heirs = neighbours.filter(|(room, these)| {
                these.band != Some(i)
                    && self.chambers[*room].area.role != Role::Lair
                    && !these.species.facts().any(fact!("rooted", "aquatic", "huge"))
            });
            let then = match heirs.next() {
                Some((room, these)) => {
                    scope.set("who", these.species.the(these.group.hp.len() as u32));
                    these.band.into_iter().for_each(|other| scope.set("band", self.bands[other].faction.name.clone()));
                    let table = if these.band.is_some() { "restock.rival" } else { "restock.beast" };
                    text![self.writer.line(table, scope), " (from ", self.room_ref(room), ")"]
                }
                None => self.writer.line("restock.other", scope),
            };
            self.level.restock.push(Restock { cleared: capitalised(&band.faction.name).into(), then });
        }
        let then = self.writer.line("restock.other", &mut self.level_scope());
        self.level
            .restock
            .push(Restock { cleared: if self.bands.is_empty() { "Any room" } else { "Any other room" }.into(), then });
    }
}
