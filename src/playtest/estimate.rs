//! The chance of winning a fight, from averages alone. It is quick enough to choose foes by.
//!
//! A side's strength is what it deals in a round times what it can take before it stops dealing it (Lanchester's
//! square law). The ratio of the two strengths goes through a logistic curve that is calibrated against the simulator.

use super::bout::MOST_ROUNDS;
use super::lineup::{CROWD, FOES, Lineup, PARTY};
use super::profile::Profile;
use super::{rules, worth};
use crate::content::{Does, When};
use crate::model::{Character, Copies, Group};

/// The share of a fight's rounds in which someone needs healing.
const ROUNDS_WITH_A_PATIENT: f64 = 0.2;

pub fn estimate(party: &[Character], groups: &[Group], copies: &Copies) -> f64 {
    of_lineups(&Lineup::both(party, groups, copies))
}

pub(super) fn of_lineups(lineups: &[Lineup; 2]) -> f64 {
    lineups.iter().map(chance_to_win).sum::<f64>() / 2.0
}

/// One side's averages.
struct Strength<'a> {
    profiles: &'a [Profile<'a>],
    /// For each profile: how many of them reach the enemy, and what one deals by attacks and by standing powers.
    attacks: Vec<(f64, f64, f64)>,
    heads: f64,
    pool: f64,
}

impl<'a> Strength<'a> {
    fn of(lineup: &'a Lineup<'a>, side: usize) -> Self {
        let (profiles, enemies) = (&lineup.sides[side], &lineup.sides[1 - side]);
        let mut room = if side == FOES { (CROWD * enemies.len()) as f64 } else { f64::MAX };
        let attack = |it: &Profile| {
            let engaged = it.count().min(room);
            room -= engaged;
            let standing = it
                .powers(When::Round)
                .map(|power| worth::of_power(power, it, enemies, false) * f64::from(power.in_six.unwrap_or(6)) / 6.0);
            let attacks = worth::of_attacks(lineup, side, it, Default::default());
            (engaged, if it.combat.heads { attacks * 0.6 } else { attacks }, standing.sum())
        };
        let mut attacks: Vec<_> = profiles.iter().rev().map(attack).collect();
        attacks.reverse();
        Self { profiles, attacks, heads: profiles.iter().map(Profile::count).sum(), pool: worth::pool(profiles) }
    }

    /// What it deals in an average round of a fight of this length, and the share that comes from actions.
    fn output(&self, rounds: f64) -> (f64, f64) {
        let (mut total, mut burst) = (0.0, 0.0);
        for (profile, &(engaged, attacks, standing)) in self.profiles.iter().zip(&self.attacks) {
            let (mut left, mut castings) = (rounds, f64::from(profile.castings));
            for action in &profile.actions {
                let uses = match action.power.does {
                    // A second does not add to the first.
                    Does::Aid | Does::Weaken => 1.0,
                    Does::Heal => f64::from(action.uses).min(left * ROUNDS_WITH_A_PATIENT),
                    _ => f64::from(action.uses),
                };
                let uses = uses.min(left * f64::from(action.power.in_six.unwrap_or(6)) / 6.0);
                let uses = if action.is_spell { uses.min(castings) } else { uses };
                burst += profile.count() * uses * action.worth;
                left -= uses;
                castings -= if action.is_spell { uses } else { 0.0 };
            }
            total += engaged * left * attacks + profile.count() * rounds * standing;
        }
        ((total + burst) / rounds, burst / (total + burst).max(1e-3))
    }

    /// The harm that it takes to beat this share of it, with each point weighed by how much of it is still fighting.
    fn staying_power(&self, share: f64) -> f64 {
        let engaged: f64 = self.attacks.iter().map(|it| it.0).sum();
        let reserve = (1.0 - engaged / self.heads).min(share);
        let thinned = share - reserve;
        self.pool * (share - thinned * thinned * (engaged - 1.0) / (2.0 * engaged * (1.0 - reserve)))
    }
}

fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-x))
}

fn chance_to_win(lineup: &Lineup) -> f64 {
    if lineup.sides.iter().any(Vec::is_empty) {
        return f64::from(u8::from(lineup.sides[FOES].is_empty()));
    }
    let (party, foes) = (Strength::of(lineup, PARTY), Strength::of(lineup, FOES));
    let at_sight = foes.profiles.iter().flat_map(|it| it.powers(When::Sight).map(move |power| (it, power)));
    let shaken: f64 = at_sight.map(|(it, power)| worth::of_power(power, it, party.profiles, false)).sum();
    let steady = (1.0 - shaken / party.pool).max(0.05);
    let regained = foes.profiles.iter().map(|it| f64::from(it.combat.regenerates)).fold(0.0, f64::max);
    let longest = f64::from(MOST_ROUNDS);
    let stamina = longest * (party.output(longest).0 * steady - regained).max(1e-3);
    let fit = &lineup.rules.estimate;

    let beats = |share: f64| {
        let (mut rounds, mut ours, mut theirs) = (2.0, (0.0, 0.0), (0.0, 0.0));
        for _ in 0..4 {
            (ours, theirs) = (party.output(rounds), foes.output(rounds));
            (ours.0, theirs.0) = ((ours.0 * steady - regained).max(0.02), theirs.0.max(0.02));
            rounds = (1.3 * (foes.pool * share / ours.0).min(party.pool / theirs.0)).clamp(1.0, longest);
        }
        let ratio = ours.0 * party.staying_power(1.0) * steady / (theirs.0 * foes.staying_power(share));
        // Whatever the foes can do, a party that runs out of ways to hurt them does not win.
        let finishes = logistic(4.0 * libm::log(stamina / (foes.pool * share)));
        let slope =
            fit.slope + fit.per_round * libm::log(rounds) + fit.per_fighter * libm::log(party.heads + foes.heads);
        let shift = fit.bias + fit.per_foe * libm::log(foes.heads) + fit.burst[0] * ours.1 + fit.burst[1] * theirs.1;
        finishes * logistic(slope * (libm::log(ratio) + shift))
    };
    let morale = foes.profiles.iter().filter_map(|it| it.morale).max().filter(|_| lineup.rules.morale);
    let breaks = morale.map_or(0.0, |morale| rules::two_dice_reach(morale + 1));
    let checks = match foes.heads {
        heads if heads < 3.0 => vec![0.5],
        heads => vec![1.0 / heads, (heads / 2.0).ceil() / heads],
    };
    let (mut holds, mut chance) = (1.0, 0.0);
    for share in checks.into_iter().filter(|_| breaks > 0.0) {
        chance += holds * breaks * beats(share);
        holds *= 1.0 - breaks;
    }
    chance + holds * beats(1.0)
}
