//! A fight's trials. Their dice depend on the fight alone, so stocking, the book and the playtest all see the same.

use super::bout::{Bout, Tally};
use super::estimate::of_lineups;
use super::lineup::Lineup;
use crate::content::card_for;
use crate::model::{Character, Copies, Group, Rating};
use crate::seed::Stream;

pub const TRIALS: u32 = 300;
/// Wins that lead losses by this many standard deviations of an even fight show that a fight is not deadly.
const SURE: f64 = 3.5;
/// A fight whose estimate is this good is hardly ever deadly, so a smaller lead shows as much.
const GOOD_ODDS: f64 = 0.9;
const SURE_OF_GOOD_ODDS: f64 = 2.4;

pub fn simulate(party: &[Character], groups: &[Group], copies: &Copies, trials: u32) -> Tally {
    fight_out(&Lineup::both(party, groups, copies), groups, trials, |_, _| false)
}

/// `is_enough` is asked after each trial, with the wins and the trials so far.
fn fight_out(
    lineups: &[Lineup; 2],
    groups: &[Group],
    trials: u32,
    mut is_enough: impl FnMut(u32, u32) -> bool,
) -> Tally {
    let figures = groups.iter().flat_map(|group| group.hp.iter().copied().chain([card_for(&group.creature)]));
    let rng = &mut Stream::from_number(figures.fold(0, |all: u32, figure| all.wrapping_mul(31).wrapping_add(figure)));
    let mut tally = Tally::default();
    let mut bouts = lineups.each_ref().map(Bout::new);
    for trial in 1..=trials {
        bouts[trial as usize % 2].fight(rng, &mut tally);
        if is_enough(tally.wins, trial) {
            break;
        }
    }
    tally
}

/// `odds` are the estimate's.
fn is_survivable(wins: u32, trials: u32, odds: f64) -> bool {
    let lead = f64::from(2 * wins) - f64::from(trials);
    let sure = if odds >= GOOD_ODDS { SURE_OF_GOOD_ODDS } else { SURE };
    2 * wins >= TRIALS || lead > 0.0 && lead * lead >= sure * sure * f64::from(trials)
}

/// For most fights that are not deadly, a few trials show it.
fn proves_survivable(lineups: &[Lineup; 2], groups: &[Group], odds: f64) -> bool {
    let mut is_spared = false;
    fight_out(lineups, groups, TRIALS, |wins, trials| {
        is_spared = is_survivable(wins, trials, odds);
        is_spared
    });
    is_spared
}

/// Whether `rating` is deadly.
pub fn is_deadly(party: &[Character], groups: &[Group], copies: &Copies) -> bool {
    let lineups = Lineup::both(party, groups, copies);
    !proves_survivable(&lineups, groups, of_lineups(&lineups))
}

/// The estimate. Nothing, if it is `least` or more and the fight is deadly all the same.
pub fn vouched_odds(party: &[Character], groups: &[Group], copies: &Copies, least: f64) -> Option<f64> {
    let lineups = Lineup::both(party, groups, copies);
    Some(of_lineups(&lineups)).filter(|&odds| odds < least || proves_survivable(&lineups, groups, odds))
}

/// A fight that its first trials showed to be survivable is never deadly, since stocking has relied on them.
pub fn rating(party: &[Character], groups: &[Group], copies: &Copies) -> Rating {
    let lineups = Lineup::both(party, groups, copies);
    let (odds, mut is_spared) = (of_lineups(&lineups), false);
    let tally = fight_out(&lineups, groups, TRIALS, |wins, trials| {
        is_spared |= is_survivable(wins, trials, odds);
        false
    });
    earned(&tally, party, copies).min(if is_spared { Rating::Hard } else { Rating::Deadly })
}

/// By the wins of all the trials and, where the system says so, by what they cost.
pub fn earned(tally: &Tally, party: &[Character], copies: &Copies) -> Rating {
    let hp = party.iter().map(|character| f64::from(character.hp)).sum::<f64>() * f64::from(TRIALS);
    let steps = copies.fight_rules(party).costs.into_iter().flatten().zip([Rating::Fair, Rating::Hard]);
    let by_cost = steps.filter(|(share, _)| tally.hp_lost as f64 >= share * hp).map(|(_, rating)| rating);
    by_cost.fold(Rating::of(f64::from(tally.wins) / f64::from(TRIALS)), Rating::max)
}
