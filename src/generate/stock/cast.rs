//! Chooses who lives in each room, how many of them, and which thread has brought them there.

use std::collections::BTreeSet;

use super::allot::Allotment;
use super::favourites;
use super::folk::{COVEN, Fauna, answers, bearable, fits, number_met};
use super::survey::Survey;
use super::territory::Garrison;
use crate::content::{Contents, Pronoun, SceneRow, fact, row_for};
use crate::generate::bestiary::Species;
use crate::generate::prose::Dealer;
use crate::model::{Group, Room};
use crate::seed::Stream;

const PETS_PERCENT: u32 = 50;
/// The last fight may go over a high budget, since the party can bring the weakness to it.
pub const CLIMAX_BUDGET: f64 = 1.25;
/// Unless they are thinned to keep a way open.
const FEWEST_AT_A_POST: u32 = 2;
/// A level has a group of the villain's servants for each this many rooms, or part of it.
const ROOMS_PER_ERRAND: usize = 40;

/// Who is in each room.
pub type Cast<'c> = Vec<Option<Occupants<'c>>>;

#[derive(Clone)]
pub struct Occupants<'c> {
    pub species: Species<'c>,
    pub group: Group,
    pub pronoun: Pronoun,
    /// Pets, or a villain's guards.
    pub followers: Option<(Species<'c>, Group)>,
    pub calling: Calling<'c>,
}

#[derive(Clone, Copy)]
pub enum Calling<'c> {
    Villain,
    /// With their faction's place among the level's.
    Post(usize),
    Minion(&'c SceneRow),
    Denizen(&'c SceneRow),
    Stray,
}

impl Occupants<'_> {
    pub fn count(&self) -> usize {
        self.group.hp.len()
    }

    pub fn band(&self) -> Option<usize> {
        if let Calling::Post(band) = self.calling { Some(band) } else { None }
    }

    pub fn groups(&self) -> Vec<Group> {
        [&self.group].into_iter().chain(self.followers.iter().map(|(_, group)| group)).cloned().collect()
    }
}

pub fn cast<'c>(
    survey: &Survey<'_, 'c>,
    bands: &[Garrison<'_, 'c>],
    lots: &[Allotment],
    dealer: &mut Dealer,
) -> Cast<'c> {
    let settled = |room: usize| match (survey.rooms[room].kept, lots[room].band) {
        (Some(kept), band) => recall(survey, room, kept, band),
        (None, Some(band)) => Some(man_post(survey, room, &bands[band], band, &mut dealer.rng)),
        (None, None) if survey.rooms[room].is_lair() => villain(survey, room, bands, dealer),
        (None, None) => None,
    };
    let mut cast: Cast = survey.all().map(settled).collect();
    let mut rooms = survey.outwards();
    rooms.retain(|&room| {
        let chamber = &survey.rooms[room];
        lots[room].contents == Contents::Enemy && cast[room].is_none() && chamber.kept.is_none() && !chamber.is_lair()
    });
    // Servants are found first where the scheme is.
    rooms.sort_by_key(|&room| lots[room].stations.is_empty());
    let mut errands = survey.rooms.len().div_ceil(ROOMS_PER_ERRAND);
    let mut shown = survey.shown();
    for (&room, level) in rooms.iter().zip(levels_left_over(survey, bands, rooms.len(), &mut dealer.rng)) {
        let fauna = Fauna::of(survey, Some(room));
        let has_errand = errands > 0 || !lots[room].stations.is_empty();
        let chosen = favourites::draw(survey, Some(room), level, |it| fits(survey, it.creature, room), dealer)
            .map(|species| (species, Calling::Stray))
            .or_else(|| has_errand.then(|| minions(survey, room, level, &shown, dealer)).flatten())
            .or_else(|| denizens(survey, room, level, &shown, dealer))
            .or_else(|| Some((fauna.near(level, |it| fits(survey, it.creature, room), dealer)?, Calling::Stray)));
        // A pack's few creatures may have none that can live here.
        let Some((species, calling)) = chosen else { continue };
        if let Calling::Minion(scene) | Calling::Denizen(scene) = calling {
            dealer.deck.spend(!scene.detail.card());
            shown.insert(scene.detail.card());
        }
        errands = errands.saturating_sub(usize::from(matches!(calling, Calling::Minion(_))));
        cast[room] = Some(settle(survey, room, species, calling, &mut dealer.rng));
    }
    cast
}

fn recall<'c>(survey: &Survey<'_, 'c>, room: usize, kept: &Room, band: Option<usize>) -> Option<Occupants<'c>> {
    let mut groups = kept.groups().filter_map(|group| {
        Some((Species::by_id(survey.content, &group.creature)?, Group { danger: None, ..group.clone() }))
    });
    let (species, group) = groups.next()?;
    let calling =
        if survey.rooms[room].is_lair() { Calling::Villain } else { band.map_or(Calling::Stray, Calling::Post) };
    Some(Occupants { species, group, pronoun: species.pronoun(), followers: groups.next(), calling })
}

fn man_post<'c>(
    survey: &Survey<'_, 'c>,
    room: usize,
    band: &Garrison<'_, 'c>,
    place: usize,
    rng: &mut Stream,
) -> Occupants<'c> {
    let mut these = settle(survey, room, band.species, Calling::Post(place), rng);
    if band.is_home && band.posts[0] == room {
        these.group.hp[0] = band.species.most_hit_points(survey.rules);
        // A leader who is alone is all that `{they}` can mean.
        these.pronoun = if band.faction.pronoun == Pronoun::She { Pronoun::She } else { Pronoun::He };
    }
    these
}

fn villain<'c>(
    survey: &Survey<'_, 'c>,
    lair: usize,
    bands: &[Garrison<'_, 'c>],
    dealer: &mut Dealer,
) -> Option<Occupants<'c>> {
    let band = bands.iter().find(|band| band.faction.serves_villain).map(|band| band.species);
    let may_attend = |it: Species| {
        is_servant(survey, lair, it) && it.creature.row.group.mean() > 1.0 && fits(survey, it.creature, lair)
    };
    let lesser = survey.danger.saturating_sub(1).clamp(1, 10);
    let attendants = band.or_else(|| Fauna::of(survey, Some(lair)).living(lesser, may_attend, dealer));
    let rng = &mut dealer.rng;
    let (villain, content, rules) = (&survey.frame.story.villain, survey.content, survey.rules);
    let species = Species::living(content.creature(&villain.creature)?);
    let mut group = species.roll(1, content, rules, rng);
    // Of two rolls the villain keeps the better.
    group.hp[0] = group.hp[0].max(species.roll(1, content, rules, rng).hp[0]);
    group.name = Some(villain.name.clone());
    let guards = attendants.and_then(|guards| {
        // Without a band there is one servant, and more if the fight would be a walkover.
        let count = if band.is_some() { number_met(survey, guards, Some(lair), rng).div_ceil(2) } else { 1 };
        let count = count.min(room_for(survey, guards, (species, 1), CLIMAX_BUDGET));
        (count > 0).then(|| (guards, guards.roll(count, content, rules, rng)))
    });
    Some(Occupants { species, group, pronoun: villain.pronoun, followers: guards, calling: Calling::Villain })
}

/// How many followers can join some creatures within this many times a high budget. Any number, without a budget.
pub fn room_for(survey: &Survey, followers: Species, (species, count): (Species, usize), times: f64) -> u32 {
    let rules = survey.rules;
    let most = times * bearable(rules, survey.frame.settings.matched_size(), survey.danger);
    let spare = (most - species.strength(rules) * count as f64) / followers.strength(rules);
    if rules.budget.is_empty() { u32::MAX } else { spare as u32 }
}

/// Deals the matrix for all the monster rooms, and takes out what the factions have filled.
fn levels_left_over(survey: &Survey, bands: &[Garrison], rooms: usize, rng: &mut Stream) -> Vec<u32> {
    let faces = row_for(&survey.rules.matrix, survey.danger, |row| row.from).faces.iter().map(|&level| (level, 1));
    let held =
        Vec::from_iter(bands.iter().flat_map(|band| band.posts.iter().map(|_| band.species.level(survey.rules))));
    let mut levels = rng.deal(&faces.collect::<Vec<_>>(), rooms + held.len());
    for held in held {
        if let Some(filled) = levels.iter().position(|&level| level == held) {
            levels.remove(filled);
        }
    }
    rng.shuffled(levels)
}

/// Creatures that suit the villain, at one of the scheme's tasks that the adventure has not had.
fn is_servant(survey: &Survey, room: usize, species: Species) -> bool {
    survey.scheme.is_some_and(|scheme| answers(&scheme.servants, species, survey.rooms[room].context))
        && !species.facts().any(fact!("kindly", "rooted", "aquatic"))
}

fn minions<'c>(
    survey: &Survey<'_, 'c>,
    room: usize,
    level: u32,
    shown: &BTreeSet<u32>,
    dealer: &mut Dealer,
) -> Option<(Species<'c>, Calling<'c>)> {
    let scheme = survey.scheme?;
    let scenes = dealer.rng.shuffled(scheme.minions.iter().filter(|it| dealer.deck.uses(!it.detail.card()) == 0));
    let (species, scene) = players_for(survey, room, level, scenes, shown, |it| is_servant(survey, room, it), dealer)?;
    Some((species, Calling::Minion(scene)))
}

/// The builders' guardian, or else what the work has drawn here.
fn denizens<'c>(
    survey: &Survey<'_, 'c>,
    room: usize,
    level: u32,
    shown: &BTreeSet<u32>,
    dealer: &mut Dealer,
) -> Option<(Species<'c>, Calling<'c>)> {
    let scenes = survey.rooms[room].works?.denizens.iter().collect();
    let (species, scene) = players_for(survey, room, level, scenes, shown, |_| true, dealer)?;
    Some((species, Calling::Denizen(scene)))
}

/// The first scene that the level has not `shown`, and that creatures of this monster level can play.
fn players_for<'c>(
    survey: &Survey<'_, 'c>,
    room: usize,
    level: u32,
    scenes: Vec<&'c SceneRow>,
    shown: &BTreeSet<u32>,
    is_wanted: impl Fn(Species) -> bool,
    dealer: &mut Dealer,
) -> Option<(Species<'c>, &'c SceneRow)> {
    scenes.into_iter().filter(|scene| !shown.contains(&scene.detail.card())).find_map(|scene| {
        let can_play = |it: Species| {
            answers(&scene.needs, it, survey.rooms[room].context)
                && is_wanted(it)
                && it.creature.row.can_take_a_part()
                && fits(survey, it.creature, room)
        };
        Some((Fauna::of(survey, Some(room)).living(level, can_play, dealer)?, scene))
    })
}

pub fn settle<'c>(
    survey: &Survey<'_, 'c>,
    room: usize,
    species: Species<'c>,
    calling: Calling<'c>,
    rng: &mut Stream,
) -> Occupants<'c> {
    let (row, content, rules) = (&species.creature.row, survey.content, survey.rules);
    let (rolls, fewest) = if matches!(calling, Calling::Post(_)) {
        (1 + u32::from(rules.budget.is_empty()), FEWEST_AT_A_POST)
    } else {
        (1, 1)
    };
    let count = (0..rolls).map(|_| if row.coven { COVEN } else { number_met(survey, species, Some(room), rng) }).max();
    let group = species.roll(count.unwrap_or(1).max(fewest), content, rules, rng);
    // A scene has no part for a pet.
    let has_pets = matches!(calling, Calling::Stray) && !species.risen && rng.percent(PETS_PERCENT);
    let pet =
        rng.choose(&row.pets).and_then(|id| content.creature(id)).filter(|pet| has_pets && fits(survey, pet, room));
    let followers = pet.filter(|pet| pet.is_in(rules)).map(Species::living).and_then(|pet| {
        let count = number_met(survey, pet, Some(room), rng).div_ceil(3);
        let count = count.min(room_for(survey, pet, (species, group.hp.len()), 1.0));
        (count > 0).then(|| (pet, pet.roll(count, content, rules, rng)))
    });
    let pronoun = match species.pronoun() {
        Pronoun::Either => *rng.pick(&[Pronoun::He, Pronoun::She]),
        pronoun => pronoun,
    };
    Occupants { species, group, pronoun, followers, calling }
}
