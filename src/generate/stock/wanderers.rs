//! Chooses a level's wandering table, with a row for each face of its die.

use super::cast::Calling;
use super::favourites;
use super::folk::{Fauna, answers, number_met, roll_on_matrix, suits_air};
use super::plan::RoomCasting;
use super::survey::Survey;
use crate::content::{at_level, fact};
use crate::generate::bestiary::Species;
use crate::generate::prose::Dealer;
use crate::model::{FULL_LEVEL, Group};

/// One row of a table.
pub struct Rover<'c> {
    pub species: Species<'c>,
    pub group: Group,
    /// The room whose creatures they are some of.
    pub home: Option<usize>,
    /// Their faction's place among the level's.
    pub band: Option<usize>,
    pub serves_villain: bool,
}

pub struct Abroad<'c> {
    pub wanderers: Vec<Rover<'c>>,
    /// The factions' rows, where the rule system's printed table has no place for them.
    pub patrols: Vec<Rover<'c>>,
}

pub fn choose<'c>(of: RoomCasting<'_, '_, 'c>, dealer: &mut Dealer) -> Abroad<'c> {
    let faces = if of.survey.rooms.len() >= FULL_LEVEL { 8 } else { 6 };
    let own = favourites_abroad(of.survey, faces / 2, dealer);
    match printed_table(of.survey) {
        Some(mut listed) => {
            listed.truncate(listed.len().saturating_sub(own.len()));
            let listed = listed.into_iter().map(|species| from_elsewhere(of.survey, species, false, dealer));
            Abroad { wanderers: listed.chain(own).collect(), patrols: patrols(of, 4) }
        }
        None => {
            let mut wanderers = patrols(of, faces / 2);
            wanderers.extend(own);
            wanderers.extend(strays(of, faces - wanderers.len(), dealer));
            Abroad { wanderers, patrols: Vec::new() }
        }
    }
}

/// Those of the DM's own creatures for which no room was left.
fn favourites_abroad<'c>(survey: &Survey<'_, 'c>, most: usize, dealer: &mut Dealer) -> Vec<Rover<'c>> {
    let rows = favourites::waiting(survey, dealer.deck).min(most);
    let row = |_| {
        let species = favourites::draw(survey, None, survey.danger, |it| can_wander(survey, it), dealer)?;
        Some(from_elsewhere(survey, species, false, dealer))
    };
    (0..rows).map_while(row).collect()
}

pub fn can_wander(survey: &Survey, Species { creature, .. }: Species) -> bool {
    !creature.facts.any(fact!("rooted", "aquatic", "huge"))
        && !creature.row.coven
        && suits_air(creature, survey.theme.air())
}

/// From each faction in turn.
fn patrols<'c>(of: RoomCasting<'_, '_, 'c>, count: usize) -> Vec<Rover<'c>> {
    let patrol = |turn: usize| {
        let band = &of.bands[turn.checked_rem(of.bands.len())?];
        // The leader stays at home.
        let away = &band.posts[usize::from(band.posts.len() > 1)..];
        abroad_from(of, away[away.len() - 1 - turn / of.bands.len() % away.len()])
    };
    (0..count).filter_map(patrol).collect()
}

pub fn abroad_from<'c>(of: RoomCasting<'_, '_, 'c>, home: usize) -> Option<Rover<'c>> {
    let roster = of.cast[home].as_ref()?;
    let group = roster.group.weaker_half();
    let band = roster.band();
    let serves_villain =
        matches!(roster.calling, Calling::Minion(_)) || band.is_some_and(|band| of.bands[band].faction.serves_villain);
    Some(Rover { species: roster.species, group, home: Some(home), band, serves_villain })
}

fn from_elsewhere<'c>(survey: &Survey, species: Species<'c>, serves_villain: bool, dealer: &mut Dealer) -> Rover<'c> {
    let count = number_met(survey, species, None, &mut dealer.rng);
    let group = species.roll(count, survey.content, survey.rules, &mut dealer.rng);
    Rover { species, group, home: None, band: None, serves_villain }
}

/// The rule system's own table for this depth, if it has one and no pack has taken rows from it.
fn printed_table<'c>(survey: &Survey<'_, 'c>) -> Option<Vec<Species<'c>>> {
    let dice = Some(&survey.rules.wandering_dice).filter(|dice| !dice.is_empty())?;
    let table = survey.danger.min(dice.len() as u32);
    let listed =
        survey.content.creatures_in(survey.rules).filter(|it| it.version(false, survey.rules).table == Some(table));
    let faces = *at_level(dice, table) as usize;
    Some(Vec::from_iter(listed.take(faces).map(Species::living))).filter(|rows| rows.len() == faces)
}

/// Up to half are the level's inhabitants who are in no faction. The rest are from elsewhere, and the first of those
/// is on an errand for the villain.
pub fn strays<'c>(of: RoomCasting<'_, '_, 'c>, faces: usize, dealer: &mut Dealer) -> Vec<Rover<'c>> {
    let survey = of.survey;
    let can_wander = |it: Species| can_wander(survey, it);
    let is_new = |rows: &[Rover], it: Species| rows.iter().all(|row| !std::ptr::eq(row.species.creature, it.creature));
    let mut rows = Vec::new();
    for room in dealer.rng.shuffled(survey.all().filter(|&room| survey.rooms[room].is_open)) {
        // A works' denizens are bound to what they do there.
        let these = of.cast[room].as_ref().filter(|it| matches!(it.calling, Calling::Stray | Calling::Minion(_)));
        if rows.len() < faces / 2 && these.is_some_and(|it| can_wander(it.species) && is_new(&rows, it.species)) {
            rows.extend(abroad_from(of, room));
        }
    }
    let (fauna, mut has_errand) = (Fauna::of(survey, None), survey.scheme.is_some());
    while rows.len() < faces {
        let level = roll_on_matrix(survey.rules, survey.danger, &mut dealer.rng);
        let will_do = |it: Species| can_wander(it) && is_new(&rows, it);
        let can_serve = |it: Species| {
            let is_servant = survey.scheme.is_some_and(|scheme| answers(&scheme.servants, it, Default::default()));
            is_servant && it.facts().all(fact!("hands", "talks")) && !it.facts().any(fact!("kindly")) && will_do(it)
        };
        let servant = std::mem::take(&mut has_errand).then(|| fauna.living(level, can_serve, dealer)).flatten();
        // What is a match for a great party is mostly too large for the passages, so it meets what fewer would.
        let mut for_fewer = (1..=fauna.party.0).rev().map(|size| Fauna { party: (size, fauna.party.1), ..fauna });
        let species = servant.or_else(|| for_fewer.find_map(|fauna| fauna.near(level, will_do, dealer)));
        // A pack may leave fewer creatures than the die has faces.
        let species = species.or_else(|| fauna.near(level, can_wander, dealer));
        let Some(species) = species else { break };
        rows.push(from_elsewhere(survey, species, servant.is_some(), dealer));
    }
    rows
}
