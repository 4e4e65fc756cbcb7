//! Decides which rooms hold treasure, keys, clues and the weakness, and writes them into their entries.

use super::Stocker;
use super::chamber::Chamber;
use crate::content::{Contents, Habit, Role, Slot, TrapSite, at_level, fact};
use crate::generate::loot::{self, Loot};
use crate::model::{FULL_LEVEL, Feature, Find, Ref, Subject, Text, text};

/// The rooms of the level for which the budget and the count of magic items are stated.
const STANDARD_LEVEL: u32 = 30;
const RELIC_LEVEL: usize = 8;
const TRAPPED_CONTAINER_PERCENT: u32 = 20;
const DEAD_ENDS_WORTH_A_VISIT: usize = 3;
/// A vault's share of the hoards. Creatures' shares are scaled against it.
const VAULT_SHARE: u32 = 100;

fn habit(chamber: &Chamber) -> Habit {
    match &chamber.occupants {
        Some(occupants) if occupants.species.risen => Habit::Bones,
        Some(occupants) => occupants.species.creature.row.treasure,
        None => Habit::Hoard,
    }
}

impl<'c> Stocker<'_, 'c> {
    pub(super) fn choose_caches(&mut self) {
        self.share_hoards();
        let (brief, number) = (self.frame.brief, self.level.number);
        let weakness = (brief.weakness_level == number).then_some(Find::Weakness);
        let clues = std::iter::repeat_n(Find::Clue, brief.levels[number as usize - 1].clues as usize);
        let keys: Vec<Find> = self.level.keys.iter().map(|(key, _)| Find::Key(*key)).collect();
        // Beside kept rooms, which may speak of them, the finds stay where they were.
        if self.kept.is_empty() {
            weakness.into_iter().chain(clues).chain(keys).for_each(|find| self.choose_room_for(find));
        }
        self.choose_unguarded();
    }

    fn share_hoards(&mut self) {
        let seats: Vec<usize> = self.bands.iter().filter(|band| band.is_home).map(|band| band.posts[0]).collect();
        let fair_fight = f64::from(self.frame.settings.party_size * self.writer.danger.min(12));
        for (room, chamber) in self.chambers.iter_mut().enumerate() {
            let greed = match habit(chamber) {
                Habit::None => 0.0,
                Habit::Gut | Habit::Bones => 12.0,
                Habit::Worn | Habit::Body | Habit::Carried => 20.0,
                Habit::Hoard => 70.0,
            };
            let strength = chamber
                .occupants
                .as_ref()
                .map_or(0.0, |these| these.species.strength(self.writer.rules) * these.group.hp.len() as f64);
            chamber.hoard_share = match chamber.area.role {
                Role::Vault => VAULT_SHARE,
                Role::Lair => 2 * VAULT_SHARE,
                _ if seats.contains(&room) && greed > 0.0 => VAULT_SHARE / 2,
                _ => (greed * (strength / fair_fight).min(1.2)).ceil() as u32,
            };
        }
    }

    /// Always a room that can be reached with no key and no search, and never the lair.
    /// Only a clue may lie beyond a deadly fight.
    fn choose_room_for(&mut self, find: Find) {
        let is_locked_by = |chamber: &Chamber| {
            self.graph.doorways(chamber.area.id).any(|door| self.level.doorways[door].key.map(Find::Key) == Some(find))
        };
        let weight = |chamber: &Chamber| {
            let appeal = match (find, chamber.contents) {
                (Find::Weakness, _) if chamber.area.is_flooded() || chamber.area.alcove.is_some() => 1,
                (Find::Weakness, Contents::Trap | Contents::Enemy) => 20 * chamber.footing() as u32,
                (Find::Clue, Contents::Empty) => 100,
                (Find::Key(_), _) if is_locked_by(chamber) || chamber.area.alcove.is_some() => 1,
                (Find::Key(_), Contents::Enemy) => 60,
                _ => 20,
            };
            let crowding = if chamber.finds.is_empty() { 30 } else { 1 };
            u32::from(chamber.is_open && (find != Find::Clue || !chamber.finds.contains(&find)))
                * appeal
                * crowding
                * if chamber.is_safe { 20 } else { u32::from(find == Find::Clue) }
                * if chamber.is_dead_end { 4 } else { 1 }
        };
        if let Some(room) = self.writer.rng.weighted(self.chambers.iter().map(weight).enumerate()) {
            self.chambers[room].finds.push(find);
        }
    }

    /// The odds say how many rooms have it; hidden rooms and dead ends are served first.
    fn choose_unguarded(&mut self) {
        for (&contents, &in_six) in &self.writer.rules.treasure.unguarded_in_six {
            let is_free = |it: &&mut Chamber| it.contents == contents && it.hoard_share == 0 && !it.is_kept;
            let mut rooms = self.writer.rng.shuffled(self.chambers.iter_mut().filter(is_free));
            let count = self
                .writer
                .rng
                .deal(&[(true, in_six), (false, 6 - in_six.min(6))], rooms.len())
                .into_iter()
                .filter(|&has| has)
                .count();
            rooms.sort_by_key(|chamber| (chamber.is_open, !chamber.is_dead_end));
            rooms.into_iter().take(count).for_each(|chamber| chamber.has_unguarded = true);
        }
    }

    pub(super) fn add_container(&mut self, room: usize) {
        const CONTAINED_PERCENT: u32 = 45;
        let chamber = &self.chambers[room];
        let is_hoard =
            chamber.hoard_share > 0 && (habit(chamber) == Habit::Hoard || chamber.hoard_share >= VAULT_SHARE / 2);
        if is_hoard || (chamber.has_unguarded && self.writer.rng.percent(CONTAINED_PERCENT)) {
            self.chambers[room].container = self.add_feature(room, Slot::Container);
        }
    }

    pub(super) fn fill_caches(&mut self) {
        for room in self.fresh() {
            if self.chambers[room].has_unguarded {
                let loot = loot::unguarded(self.writer, &self.chambers[room].scope);
                self.chambers[room].treasure.unguarded_gp = loot.gp;
                self.stow(room, loot);
            }
            self.write_keys(room);
            self.price_parts(room);
        }
        self.reward_dead_ends();
        self.fill_hoards();
    }

    /// Every hidden room, and the first few dead ends, repay the trouble with something.
    fn reward_dead_ends(&mut self) {
        let is_bare = |chamber: &Chamber| {
            chamber.contents == Contents::Empty
                && chamber.treasure.gp() == 0
                && chamber.finds.is_empty()
                && chamber.hoard_share == 0
        };
        let mut worthwhile = self.chambers.iter().filter(|chamber| chamber.is_dead_end && !is_bare(chamber)).count();
        for room in self.fresh() {
            let chamber = &self.chambers[room];
            let is_needed =
                !chamber.is_open || (worthwhile < DEAD_ENDS_WORTH_A_VISIT && self.chambers.len() >= FULL_LEVEL);
            if chamber.is_dead_end && is_bare(chamber) && is_needed {
                let loot = loot::trinket(self.writer, &chamber.scope);
                self.chambers[room].treasure.loose_gp += loot.gp;
                self.stow(room, loot);
                worthwhile += 1;
            }
        }
    }

    /// The hoards make up what the rest of the level leaves of its budget.
    fn fill_hoards(&mut self) {
        let rules = &self.writer.rules.treasure;
        let rooms = self.chambers.len() as u32;
        let needed = u64::from(at_level(&rules.per_character, self.writer.danger) * self.frame.settings.party_size);
        let budget = needed * 3 / 2 * u64::from(rooms) / u64::from(STANDARD_LEVEL);
        let spent: u64 = self.chambers.iter().map(|it| u64::from(it.treasure.gp() - it.treasure.hoard_gp)).sum();
        let mut left = budget.saturating_sub(spent).max(budget / 5);
        if self.chambers.iter().all(|chamber| chamber.hoard_share < VAULT_SHARE / 3) {
            // Nobody here hoards, so the builders' own store is still hidden in the furthest room.
            let furthest = self.chambers[0].by_distance.last().copied().unwrap_or(0);
            self.chambers[furthest].hoard_share = VAULT_SHARE;
        }
        let mut hoards: Vec<usize> =
            (0..self.chambers.len()).filter(|&room| self.chambers[room].hoard_share > 0).collect();
        hoards.sort_by_key(|&room| self.chambers[room].hoard_share);
        let items = (rules.items_per_level.roll(&mut self.writer.rng) * rooms).div_ceil(STANDARD_LEVEL);
        let holders: Vec<Option<usize>> = (0..items)
            .map(|_| self.writer.rng.weighted(hoards.iter().map(|&room| (room, 15 + self.chambers[room].hoard_share))))
            .collect();
        let mut shares: u64 = hoards.iter().map(|&room| u64::from(self.chambers[room].hoard_share)).sum();
        for (i, &room) in hoards.iter().enumerate() {
            let chamber = &self.chambers[room];
            let gp = left * u64::from(chamber.hoard_share) / shares;
            if chamber.is_kept {
                (left, shares) = (left - gp, shares - u64::from(chamber.hoard_share));
                continue;
            }
            let habit = if chamber.container.is_some() || chamber.hoard_share >= VAULT_SHARE {
                Habit::Hoard
            } else {
                habit(chamber)
            };
            let mut loot = loot::hoard(self.writer, &chamber.scope, habit, gp as u32);
            for _ in holders.iter().filter(|&&holder| holder == Some(room)) {
                loot.add_item(self.writer, &chamber.scope);
            }
            if i + 1 == hoards.len() && self.chambers.len() >= RELIC_LEVEL {
                loot.add_relic(self.writer, &chamber.scope);
            }
            (left, shares) = (left.saturating_sub(loot.gp.into()), shares - u64::from(chamber.hoard_share));
            self.chambers[room].treasure.hoard_gp = loot.gp;
            match habit {
                Habit::Hoard | Habit::None => self.stow(room, loot),
                _ => self.give(room, habit, loot),
            }
            self.credit_finds(room);
        }
    }

    /// Puts treasure in the room's container, or hides it.
    fn stow(&mut self, room: usize, loot: Loot) {
        self.chambers[room].treasure.items.extend(loot.items());
        let Some(container) = self.chambers[room].container else { return self.conceal(room, loot.into_text()) };
        let is_trapped =
            self.chambers[room].contents != Contents::Trap && self.writer.rng.percent(TRAPPED_CONTAINER_PERCENT);
        let trap = (is_trapped && self.chambers[room].scope.context.facts.any(fact!("hands")))
            .then(|| self.small_trap(room, &[TrapSite::Container]));
        let detail = &mut self.chambers[room].features[container].detail;
        detail.push_sentence(text!["Treasure: ", loot.into_text()]);
        if let Some(trap) = trap.flatten() {
            detail.push_sentence(text!["Trapped: ", trap]);
        }
    }

    /// Puts treasure on, in or around the room's creatures.
    fn give(&mut self, room: usize, habit: Habit, loot: Loot) {
        self.chambers[room].treasure.items.extend(loot.items());
        self.give_text(room, habit, loot.into_text());
    }

    fn give_text(&mut self, room: usize, habit: Habit, what: Text) {
        let chamber = &mut self.chambers[room];
        let place = self.writer.line(loot::place_table(habit), &mut chamber.scope);
        if let Some(creatures) = chamber.features.iter_mut().find(|feature| feature.subject == Subject::Creatures) {
            creatures.detail.push_sentence(text![place, ": ", what]);
        }
    }

    /// Hides something in one of the room's features or, failing that, in a cache with a bullet of its own.
    pub(super) fn conceal(&mut self, room: usize, what: Text) {
        let chamber = &mut self.chambers[room];
        if let Some((feature, nook)) = chamber.nooks.pop() {
            return chamber.features[feature].detail.push_sentence(text![nook, ": ", what]);
        }
        let place = self.writer.line("hide", &mut chamber.scope);
        match chamber.features.iter_mut().find(|feature| feature.look.is_empty()) {
            Some(cache) => cache.detail.push_sentence(text![place, ": ", what]),
            None => {
                _ = chamber.add(Feature {
                    subject: Subject::Hidden,
                    label: "Hidden".into(),
                    detail: text![place, ": ", what],
                    ..Feature::default()
                })
            }
        }
    }

    fn write_keys(&mut self, room: usize) {
        for find in self.chambers[room].finds.clone() {
            let Some((key, name)) = self.level.keys.iter().find(|(key, _)| Find::Key(*key) == find) else { continue };
            let what = text![name.clone(), ", for the locked door of ", Ref::Lock(*key), "."];
            let facts = self.chambers[room].scope.context.facts;
            if facts.all(fact!("hands", "talks")) && !facts.any(fact!("bodiless")) {
                self.give_text(room, Habit::Carried, what)
            } else {
                self.conceal(room, what)
            }
        }
    }

    /// Pelts and glands have prices, but are no part of the budget: few parties stop to skin.
    fn price_parts(&mut self, room: usize) {
        let chamber = &mut self.chambers[room];
        let price = chamber.occupants.as_ref().and_then(|these| these.species.price_of_parts(these.group.hp.len()));
        let creatures = chamber.features.iter_mut().find(|feature| feature.subject == Subject::Creatures);
        if let Some((price, creatures)) = price.zip(creatures) {
            creatures.detail.push_sentence(price);
        }
    }
}
