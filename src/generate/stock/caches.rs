//! Decides which rooms hold treasure, keys, clues, the story's marks and the weakness.

use super::allot::Allotment;
use super::cast::{Cast, Occupants};
use super::marks;
use super::survey::Survey;
use super::territory::Garrison;
use crate::content::{Contents, Habit, Role, fact};
use crate::model::{FULL_LEVEL, Find};
use crate::seed::Stream;

const DEAD_ENDS_WORTH_A_VISIT: usize = 3;
/// A vault's share of the hoards. Creatures' shares are scaled against it.
pub const VAULT_SHARE: u32 = 100;

#[derive(Clone, Default)]
pub struct Cache {
    pub finds: Vec<Find>,
    /// Its part of the level's hoards, against other rooms'.
    pub hoard_share: u32,
    /// Whether it has a roll on the table of unguarded treasure, or one small valuable.
    pub has_unguarded: bool,
    pub has_trinket: bool,
}

impl Cache {
    /// How its hoard is kept. Nobody could carry a vault's.
    pub fn habit(&self, these: Option<&Occupants>) -> Habit {
        if self.hoard_share >= VAULT_SHARE { Habit::Hoard } else { habit(these) }
    }

    /// Whether it has treasure that no creature carries.
    pub fn has_stowed(&self, these: Option<&Occupants>) -> bool {
        let is_heap = matches!(self.habit(these), Habit::Hoard | Habit::None);
        self.has_unguarded || self.has_trinket || (self.hoard_share > 0 && is_heap)
    }
}

fn habit(these: Option<&Occupants>) -> Habit {
    match these {
        Some(these) if these.species.risen => Habit::Bones,
        Some(these) => match these.species.creature.row.treasure {
            Habit::Worn | Habit::Carried if these.species.facts().any(fact!("bodiless")) => Habit::Bones,
            habit => habit,
        },
        None => Habit::Hoard,
    }
}

/// About how many things a room has so far, so that the next can go where there are few.
pub fn load(survey: &Survey, room: usize, lot: &Allotment, cache: &Cache) -> usize {
    let chamber = &survey.rooms[room];
    let is_its_special = chamber.is_device || !lot.stations.is_empty();
    let has_contents = lot.contents != Contents::Empty && !(lot.contents == Contents::Special && is_its_special);
    let others = [has_contents, chamber.is_device, chamber.area.chasm.is_some(), cache.hoard_share >= VAULT_SHARE / 3];
    cache.finds.len() + others.into_iter().filter(|&has| has).count() + 3 * usize::from(lot.is_quiet)
}

pub fn choose(
    survey: &Survey,
    bands: &[Garrison],
    lots: &[Allotment],
    cast: &Cast,
    is_safe: &[bool],
    rng: &mut Stream,
) -> Vec<Cache> {
    let cache = |room: usize| {
        let stations = lots[room].stations.iter().map(|station| Find::Mark(station.mark));
        let finds = if survey.is_partial { survey.owed(room).to_vec() } else { stations.collect() };
        Cache { finds, hoard_share: hoard_share(survey, room, bands, cast[room].as_ref()), ..Cache::default() }
    };
    let mut caches = Vec::from_iter(survey.all().map(cache));
    if caches.iter().all(|cache| cache.hoard_share < VAULT_SHARE / 3) {
        // Nobody here hoards, so the builders' own store is still hidden in the furthest room.
        let furthest = survey.rooms[0].by_distance.iter().rfind(|&&room| !lots[room].is_quiet);
        caches[furthest.copied().unwrap_or(0)].hoard_share = VAULT_SHARE;
    }
    if !survey.is_partial {
        let (brief, number) = (survey.frame.brief, survey.level.number);
        let weakness = (brief.weakness_level == number).then_some(Find::Weakness);
        let clues = std::iter::repeat_n(Find::Clue, brief.levels[number as usize - 1].clues as usize);
        let keys = survey.level.keys.iter().map(|(key, _)| Find::Key(*key));
        for find in weakness.into_iter().chain(clues).chain(keys) {
            let weights =
                survey.all().map(|room| (room, appeal(survey, room, &lots[room], &caches[room], find, is_safe[room])));
            if let Some(room) = rng.weighted(weights) {
                caches[room].finds.push(find);
            }
        }
        marks::place(survey, bands, lots, &mut caches, rng);
    }
    choose_unguarded(survey, lots, &mut caches, rng);
    reward_dead_ends(survey, lots, &mut caches);
    caches
}

fn hoard_share(survey: &Survey, room: usize, bands: &[Garrison], these: Option<&Occupants>) -> u32 {
    let greed = match habit(these) {
        Habit::None => 0.0,
        Habit::Gut | Habit::Bones => 12.0,
        Habit::Worn | Habit::Body | Habit::Carried => 20.0,
        Habit::Hoard => 70.0,
    };
    let fair_fight = f64::from(survey.frame.settings.party_size * survey.danger.min(12));
    let strength = these.map_or(0.0, |these| these.species.strength(survey.rules) * these.count() as f64);
    let strength = survey.rules.in_levels(strength, survey.danger);
    // Only a dragon lies on its hoard, if there is a vault to keep it in.
    let has = |role: Role| survey.rooms.iter().any(|chamber| chamber.area.role == role);
    let is_in_vault = survey.rooms[room].area.role != Role::Plain
        && survey.frame.story.villain.kind != "dragon"
        && has(Role::Lair)
        && has(Role::Vault);
    match (survey.rooms[room].area.role, these.and_then(Occupants::band)) {
        (Role::Vault, _) if is_in_vault => 3 * VAULT_SHARE,
        (Role::Lair, _) if is_in_vault => 0,
        (Role::Vault, _) => VAULT_SHARE,
        (Role::Lair, _) => 2 * VAULT_SHARE,
        // A faction keeps its wealth at its seat.
        (_, Some(band)) => u32::from(bands[band].posts[0] == room && greed > 0.0) * VAULT_SHARE / 2,
        _ => (greed * (strength / fair_fight).min(1.2)).ceil() as u32,
    }
}

/// Always a room that can be reached with no key and no search, and never the lair.
/// Only a clue may lie beyond a deadly fight.
fn appeal(survey: &Survey, room: usize, lot: &Allotment, cache: &Cache, find: Find, is_safe: bool) -> u32 {
    let (chamber, doorways) = (&survey.rooms[room], &survey.level.doorways);
    let is_behind_it =
        survey.graph.doorways(chamber.area.id).any(|door| doorways[door].key.map(Find::Key) == Some(find));
    // Keys and the weakness should be won, and a clue found in peace. Water, stairs and the far side of a
    // key's own door are last resorts.
    let appeal = match (find, lot.contents) {
        (Find::Weakness, _) if chamber.area.is_flooded() || chamber.area.alcove.is_some() => 1,
        (Find::Weakness, Contents::Trap | Contents::Enemy) => 200,
        (Find::Clue, Contents::Empty) => 100,
        (Find::Key(_), _) if is_behind_it || chamber.area.alcove.is_some() => 1,
        (Find::Key(_), Contents::Enemy) => 400,
        _ => 20,
    };
    // What the party has come for is not found on the doormat, nor a key beside its lock.
    let is_too_soon = find != Find::Clue && chamber.area.role == Role::Entry || is_behind_it;
    let space = 1 << (12 - 4 * (load(survey, room, lot, cache) + 2 * usize::from(is_too_soon)).min(3));
    u32::from(chamber.is_open && !chamber.area.is_closet() && !cache.finds.contains(&find))
        * appeal
        * space
        * if is_safe { 20 } else { u32::from(find == Find::Clue) }
        * if chamber.is_dead_end { 4 } else { 1 }
}

/// The odds say how many rooms have it; hidden rooms and dead ends are served first.
fn choose_unguarded(survey: &Survey, lots: &[Allotment], caches: &mut [Cache], rng: &mut Stream) {
    for (&contents, &in_six) in &survey.rules.treasure.unguarded_in_six {
        let is_free = |&room: &usize| lots[room].contents == contents && caches[room].hoard_share == 0;
        let mut rooms = rng.shuffled(survey.fresh().filter(is_free));
        let dealt = rng.deal(&[(true, in_six), (false, 6 - in_six.min(6))], rooms.len());
        rooms.sort_by_key(|&room| {
            let chamber = &survey.rooms[room];
            (chamber.is_open, load(survey, room, &lots[room], &caches[room]).max(1), !chamber.is_dead_end)
        });
        rooms.into_iter().zip(dealt).for_each(|(room, has)| caches[room].has_unguarded = has);
    }
}

/// Every hidden room, and the first few dead ends, repay the trouble with something.
fn reward_dead_ends(survey: &Survey, lots: &[Allotment], caches: &mut [Cache]) {
    let is_bare = |room: usize, cache: &Cache| match survey.rooms[room].kept {
        Some(kept) => !kept.is_worth_a_visit(),
        None => {
            lots[room].contents == Contents::Empty
                && cache.finds.is_empty()
                && cache.hoard_share == 0
                && !cache.has_unguarded
        }
    };
    let mut ends = Vec::from_iter(survey.all().filter(|&room| survey.rooms[room].is_dead_end));
    let mut worthwhile = ends.iter().filter(|&&room| !is_bare(room, &caches[room])).count();
    ends.sort_by_key(|&room| lots[room].is_quiet);
    for room in ends.into_iter().filter(|&room| survey.rooms[room].kept.is_none()) {
        let is_short = worthwhile < DEAD_ENDS_WORTH_A_VISIT && survey.rooms.len() >= FULL_LEVEL;
        if is_bare(room, &caches[room]) && (is_short || !survey.rooms[room].is_open) {
            caches[room].has_trinket = true;
            worthwhile += 1;
        }
    }
}
