//! Simulated fights, and the quick estimate that is calibrated against them (see `docs/playtest.md`). It only reads.

mod bout;
#[cfg(test)]
mod calibration;
mod coverage;
mod estimate;
mod fighter;
mod lineup;
mod report;
mod rules;
#[cfg(test)]
mod tests;
mod turn;
mod worth;

use rayon::prelude::*;

pub use coverage::Coverage;
pub use estimate::estimate;
pub use report::{Outcome, Playtest};

use crate::model::{Adventure, Character, Copies, Fight, Group, Index, Rating};
use crate::seed::{Seed, Stream};
use bout::{Bout, Tally};
use lineup::Lineup;

const TRIALS: u32 = 300;

pub fn playtest(adventure: &Adventure) -> Playtest {
    let (index, copies, fights) = (Index::new(adventure), &adventure.copies, adventure.fights());
    let outcome = |fight: &Fight| {
        let (place, party) = (fight.label(&index), copies.party(fight.level));
        // By its place, so that a reroll elsewhere does not change a fight's figures.
        let rng = &mut Seed::new(&adventure.seed).stream(format_args!("playtest/{place}"));
        let tally = simulate(party, fight.groups, copies, TRIALS, rng);
        let mean = |sum: f64| (sum / f64::from(TRIALS) * 1000.0).round() / 1000.0;
        Outcome {
            place,
            foes: Vec::from_iter(fight.groups.iter().map(|group| foes(group, copies))).join(", "),
            party_level: fight.level,
            party_hp: party.iter().map(|character| character.hp).sum(),
            wins: mean(tally.wins.into()),
            deaths: mean(tally.deaths.into()),
            hp_lost: mean(tally.hp_lost as f64),
            rounds: mean(tally.rounds.into()),
            simulated: Rating::of(f64::from(tally.wins) / f64::from(TRIALS)),
            marked: fight.danger().map(|danger| danger.rating),
        }
    };
    let (abilities, spells) = coverage::of(&fights, copies);
    Playtest {
        title: adventure.story.title.clone(),
        system: copies.system_name.clone(),
        trials: TRIALS,
        party: copies.parties.values().take(1).flatten().map(|character| character.class.clone()).collect(),
        fights: fights.par_iter().map(outcome).collect(),
        assumptions: coverage::ASSUMPTIONS.map(String::from).into(),
        abilities,
        spells,
    }
}

fn simulate(party: &[Character], groups: &[Group], copies: &Copies, trials: u32, rng: &mut Stream) -> Tally {
    let mut tally = Tally::default();
    for lineup in &Lineup::both(party, groups, copies) {
        let mut bout = Bout::new(lineup);
        (0..trials / 2).for_each(|_| bout.fight(rng, &mut tally));
    }
    tally
}

fn foes(group: &Group, copies: &Copies) -> String {
    format!("{} {}", group.hp.len(), copies.noun(group))
}
