//! Simulated fights, which give the ratings, and a quick estimate for choosing foes (see `docs/contributing/systems.md`). It only reads.

mod bout;
#[cfg(test)]
mod calibration;
mod coverage;
mod estimate;
mod fighter;
mod lineup;
mod profile;
mod report;
mod rules;
#[cfg(test)]
mod tests;
mod trials;
mod turn;
mod worth;

use rayon::prelude::*;

pub use coverage::Coverage;
pub use estimate::estimate;
pub use report::{Outcome, Playtest};
pub use trials::{is_deadly, rating, vouched_odds};

use crate::model::{Adventure, Copies, Fight, Group, Index};
use trials::{TRIALS, simulate};

pub fn playtest(adventure: &Adventure) -> Playtest {
    let (index, copies, fights) = (Index::new(adventure), &adventure.copies, adventure.fights());
    let outcome = |fight: &Fight| {
        let (place, party) = (fight.label(&index), copies.party(fight.level));
        let tally = simulate(party, fight.groups, copies, TRIALS);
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
            simulated: trials::earned(&tally, party, copies),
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
        assumptions: coverage::assumptions(copies),
        abilities,
        spells,
    }
}

fn foes(group: &Group, copies: &Copies) -> String {
    format!("{} {}", group.hp.len(), copies.noun(group))
}
