//! Turns each room's share of the level's treasure into things, and says where they and the keys lie.

use super::things::the_weakness;
use super::{Draft, Order, passages, scope_in};
use crate::content::{Contents, Habit, Role, TrapSite, at_level, fact};
use crate::generate::loot::{self, Loot};
use crate::generate::prose::Writer;
use crate::generate::stock::cast::Calling;
use crate::generate::stock::plan::{RoomCasting, Voice};
use crate::model::{Feature, Find, Ref, Subject, Text, text};

/// The rooms of the level for which the budget and the count of magic items are stated.
const STANDARD_LEVEL: u32 = 30;
const RELIC_LEVEL: usize = 8;
const TRAPPED_CONTAINER_PERCENT: u32 = 20;
/// The part of a vault's worth that is the builders' own treasure.
const HEIRLOOM_IN_TEN: u32 = 4;

/// One room's draft, as things are put into it.
struct Store<'s, 'a, 'c> {
    of: RoomCasting<'s, 'a, 'c>,
    room: usize,
    draft: &'s mut Draft,
    writer: &'s mut Writer<'c>,
}

pub fn stow<'c>(of: RoomCasting<'_, '_, 'c>, drafts: &mut [Draft], writer: &mut Writer<'c>) {
    for room in of.survey.fresh() {
        let (cache, scope) = (&of.caches[room], &of.scopes[room]);
        let mut store = Store { of, room, draft: &mut drafts[room], writer };
        if cache.has_unguarded {
            let loot = loot::unguarded(store.writer, scope);
            store.draft.treasure.unguarded_gp = loot.gp;
            store.stow(loot);
        }
        if cache.has_trinket {
            let loot = loot::trinket(store.writer, scope);
            store.draft.treasure.loose_gp += loot.gp;
            store.stow(loot);
        }
        cache.finds.iter().for_each(|&find| store.add_find(find));
        store.price_parts();
        store.draft.credit_finds(store.writer);
    }
    fill_hoards(of, drafts, writer);
}

/// The hoards make up what the rest of the level leaves of its budget.
fn fill_hoards<'c>(of: RoomCasting<'_, '_, 'c>, drafts: &mut [Draft], writer: &mut Writer<'c>) {
    let (survey, rules, share) = (of.survey, &of.survey.rules.treasure, |room: usize| of.caches[room].hoard_share);
    let rooms = survey.rooms.len() as u32;
    let settings = survey.frame.settings;
    let needed =
        u64::from(settings.wishes.treasure.of(at_level(&rules.per_character, survey.danger) * settings.party_size));
    let budget = needed * 3 / 2 * u64::from(rooms) / u64::from(STANDARD_LEVEL);
    let had = survey.all().map(|room| survey.rooms[room].kept.map_or(&drafts[room].treasure, |kept| &kept.treasure));
    let spent: u64 = had.map(|it| u64::from(it.gp() - it.hoard_gp)).sum();
    let mut left = budget.saturating_sub(spent).max(budget / 5);
    let mut hoards = Vec::from_iter(survey.all().filter(|&room| share(room) > 0));
    hoards.sort_by_key(|&room| share(room));
    let items = (rules.items_per_level.roll(&mut writer.rng) * rooms).div_ceil(STANDARD_LEVEL);
    let holders =
        Vec::from_iter((0..items).map(|_| writer.rng.weighted(hoards.iter().map(|&it| (it, 15 + share(it))))));
    let mut shares: u64 = hoards.iter().map(|&room| u64::from(share(room))).sum();
    for (i, &room) in hoards.iter().enumerate() {
        let (chamber, scope) = (&survey.rooms[room], &of.scopes[room]);
        let gp = left * u64::from(share(room)) / shares;
        shares -= u64::from(share(room));
        if chamber.kept.is_some() {
            left -= gp;
            continue;
        }
        let habit =
            if drafts[room].container.is_some() { Habit::Hoard } else { of.caches[room].habit(of.cast[room].as_ref()) };
        let own = chamber.works.and_then(|works| works.treasure.as_ref()).filter(|_| chamber.area.role == Role::Vault);
        let heirloom = own.map(|own| writer.say(own, &mut scope_in(of, room, scope, Voice::Works)).words());
        let heirloom = heirloom.map(|words| (words, gp as u32 / 10 * HEIRLOOM_IN_TEN));
        let mut loot = loot::hoard(writer, scope, habit, gp as u32 - heirloom.as_ref().map_or(0, |it| it.1));
        heirloom.into_iter().for_each(|(words, gp)| loot.add_priced(&words, gp));
        holders.iter().filter(|&&holder| holder == Some(room)).for_each(|_| loot.add_item(writer, scope));
        if i + 1 == hoards.len() && survey.rooms.len() >= RELIC_LEVEL {
            loot.add_relic(writer, scope);
        }
        left = left.saturating_sub(loot.gp.into());
        let mut store = Store { of, room, draft: &mut drafts[room], writer };
        store.draft.treasure.hoard_gp = loot.gp;
        match habit {
            _ if store.draft.is_poor => {
                store.draft.treasure.items.extend(loot.items());
                let place = store.writer.line("hide.heap", &mut scope.clone());
                store.put(None, text!["unknown to those here, ", place, ": ", loot.into_brief_text()]);
            }
            Habit::Hoard | Habit::None => store.stow(loot),
            _ => {
                store.draft.treasure.items.extend(loot.items());
                store.give(habit, loot.into_brief_text());
            }
        }
        store.draft.credit_finds(store.writer);
    }
}

impl Store<'_, '_, '_> {
    /// Puts treasure in the room's container, or hides it.
    fn stow(&mut self, loot: Loot) {
        self.draft.treasure.items.extend(loot.items());
        let Some(container) = self.draft.container else {
            return if loot.is_heap() {
                self.bury(loot.into_brief_text())
            } else {
                self.conceal(loot.into_brief_text())
            };
        };
        let scope = &self.of.scopes[self.room];
        let is_trapped = self.of.lots[self.room].contents != Contents::Trap
            && scope.context.facts.any(fact!("hands"))
            && self.writer.rng.percent(TRAPPED_CONTAINER_PERCENT);
        let trap = is_trapped.then(|| passages::small_trap(&[TrapSite::Container], scope, self.writer)).flatten();
        let detail = &mut self.draft.features[container].1.detail;
        trap.into_iter().for_each(|(_, trap)| detail.push_sentence(text!["Trapped: ", trap]));
        detail.push_sentence(text!["Treasure: ", loot.into_brief_text()]);
    }

    fn creatures(&mut self) -> Option<&mut Text> {
        self.draft.features.iter_mut().find(|(order, _)| *order == Order::Creatures).map(|it| &mut it.1.detail)
    }

    /// Puts something on, in or around the room's creatures.
    fn give(&mut self, habit: Habit, what: Text) {
        let scope = &mut self.of.scopes[self.room].clone();
        // One circlet cannot be on three wights.
        if scope.context.facts.any(fact!("group")) && matches!(habit, Habit::Worn | Habit::Body | Habit::Gut) {
            let are_two = self.of.cast[self.room].as_ref().is_some_and(|these| these.count() == 2);
            let bearer = if are_two { "the larger" } else { "the largest" };
            scope.set("them", bearer);
            scope.set("their", format!("{bearer} one's"));
        }
        let place = self.writer.line(loot::place_table(habit), scope);
        self.creatures().into_iter().for_each(|detail| detail.push_sentence(text![place.clone(), ": ", what.clone()]));
    }

    /// Hides something in one of the room's features or, failing that, in a cache with a bullet of its own.
    fn conceal(&mut self, what: Text) {
        let (holder, place) = self.draft.nooks.pop().unzip();
        let place = place.unwrap_or_else(|| self.writer.line("hide", &mut self.of.scopes[self.room].clone()));
        self.put(holder.flatten(), text![place, ": ", what]);
    }

    /// Hides what would not go into a nook.
    fn bury(&mut self, what: Text) {
        let place = self.writer.line("hide.heap", &mut self.of.scopes[self.room].clone());
        self.put(None, text![place, ": ", what]);
    }

    fn put(&mut self, holder: Option<usize>, detail: Text) {
        match holder.or(self.draft.features.iter().position(|(order, _)| *order == Order::Unseen)) {
            Some(holder) => self.draft.features[holder].1.detail.push_sentence(detail),
            None => {
                let cache = Feature { subject: Subject::Hidden, label: "Hidden".into(), detail, ..Feature::default() };
                self.draft.add(Order::Unseen, cache);
            }
        }
    }

    fn add_find(&mut self, find: Find) {
        let survey = self.of.survey;
        if find == Find::Weakness && !self.draft.has_weakness {
            self.conceal(the_weakness(survey.frame.story));
        }
        let Some((key, name)) = survey.level.keys.iter().find(|(key, _)| Find::Key(*key) == find) else { return };
        let what = text![name.as_str(), ", for the locked door of ", Ref::Lock(*key), "."];
        let facts = self.of.scopes[self.room].context.facts;
        if facts.all(fact!("hands", "talks")) && !facts.any(fact!("bodiless")) {
            self.give(Habit::Carried, what)
        } else {
            self.conceal(what)
        }
    }

    /// Pelts and glands have prices, but are no part of the budget: few parties stop to skin.
    fn price_parts(&mut self) {
        let beasts = self.of.cast[self.room]
            .as_ref()
            .filter(|these| matches!(these.calling, Calling::Stray | Calling::Denizen(_)));
        let price = beasts.and_then(|these| these.species.price_of_parts(these.count()));
        price.zip(self.creatures()).into_iter().for_each(|(price, detail)| detail.push_sentence(price));
    }
}
