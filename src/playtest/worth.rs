//! What an attack or a power is worth on average, in the enemy's hit points.

use super::lineup::Lineup;
use super::profile::{Action, Blow, Profile};
use super::rules::{self, is_resisted};
use crate::content::{Does, Power, Scale, When};
use crate::dice::Dice;

/// How long a spell that helps or hinders is taken to matter.
const ROUNDS_LEFT: f64 = 3.0;
/// Losing this many rounds is as bad as losing the fight.
const LONG_FIGHT: f64 = 6.0;

/// What a spell adds to an attacker, or to its target.
#[derive(Clone, Copy, Default)]
pub struct Advantage {
    attack: i32,
    damage: i32,
    cover: i32,
}

pub fn pool(side: &[Profile]) -> f64 {
    side.iter().map(Profile::total_hp).sum::<f64>().max(1.0)
}

fn chance(sides: i32, least: i32) -> f64 {
    f64::from((sides + 1 - least).clamp(0, sides)) / f64::from(sides)
}

fn mean(dice: Option<Dice>) -> Option<f64> {
    dice.map(|dice| dice.mean())
}

/// A round of one fighter's attacks. Every foe has to be beaten, so the hardest to hurt counts for most.
pub fn of_attacks(lineup: &Lineup, side: usize, user: &Profile, edge: Advantage) -> f64 {
    let enemies = &lineup.sides[1 - side];
    let against = |target: &Profile| {
        let blows: f64 = user.blows.iter().map(|blow| of_blow(lineup, user, blow, target, edge)).sum();
        let lands = |blow| {
            let (die, least) = rules::to_hit(&lineup.rules, blow, edge.attack, target, edge.cover);
            chance(die, least)
        };
        let hugs: f64 = user.powers(When::BothHit).map(|power| on_one(power, user, target)).sum();
        blows + hugs * user.blows.iter().take(2).map(lands).product::<f64>()
    };
    pool(enemies) / enemies.iter().map(|target| target.total_hp() / against(target).max(1e-3)).sum::<f64>().max(1e-3)
}

fn of_blow(lineup: &Lineup, user: &Profile, blow: &Blow, target: &Profile, edge: Advantage) -> f64 {
    let Some((dice, is_halved)) = rules::wound(blow, target) else { return 0.0 };
    let (die, least) = rules::to_hit(&lineup.rules, blow, edge.attack, target, edge.cover);
    let rolled = dice.iter().map(Dice::mean).sum::<f64>() + f64::from(edge.damage);
    let damage = (rolled / if is_halved { 2.0 } else { 1.0 } - f64::from(target.combat.soaks)).max(0.0);
    let critical = if rules::critical(&lineup.rules, die).is_some() { chance(die, die) } else { 0.0 };
    let hp = target.total_hp() / target.count();
    // Some of the blow that fells a creature is wasted, and a rider only matters to one that is left standing.
    let useful = damage * hp / (hp + 0.4 * damage);
    let riders = blow.riders.iter().map(|it| chance(die, least.max(it.natural as i32)) * on_one(it, user, target));
    (chance(die, least) + critical) * useful + riders.sum::<f64>() * (1.0 - useful / hp).max(0.0)
}

fn on_one(power: &Power, user: &Profile, target: &Profile) -> f64 {
    if !rules::affects(power, user, target) {
        return 0.0;
    }
    let hp = target.total_hp() / target.count();
    let damage = match power.scale {
        Some(Scale::HitPoints) => 0.85 * user.total_hp() / user.count(),
        _ => mean(power.damage).unwrap_or(0.0) * f64::from(rules::rolls(power, user)),
    };
    let failed = match power.does {
        Does::Kill | Does::Rout => hp,
        Does::Hold => damage + hp * mean(power.rounds).map_or(1.0, |rounds| rounds / LONG_FIGHT),
        Does::Turn => hp * rules::two_dice_reach(rules::to_turn(user, target)),
        Does::Weaken => damage + hp * 0.05 * f64::from(power.attack),
        Does::Drain => hp * f64::from(power.levels) / f64::from(target.level),
        Does::Cling | Does::Swallow => damage * 1.5,
        _ => damage,
    };
    let saved = chance(20, rules::to_save(power, user, target));
    // It keeps its resolve for what would stop it fighting.
    let saved = if target.combat.resolve > 0 && is_resisted(power) { 1.0 } else { saved };
    (1.0 - saved) * failed.min(hp) + saved * if power.half { (damage / 2.0).min(hp) } else { 0.0 }
}

/// One use of a power against the enemy.
pub fn of_power(power: &Power, user: &Profile, enemies: &[Profile], is_spell: bool) -> f64 {
    let mut left = if power.all { f64::MAX } else { mean(power.hit_dice.or(power.targets)).unwrap_or(1.0) };
    let mut worth = 0.0;
    let mut targets: Vec<&Profile> = enemies.iter().filter(|it| rules::affects(power, user, it)).collect();
    if power.hit_dice.is_none() {
        targets.reverse();
    }
    for target in targets {
        let cost = if power.hit_dice.is_some() { f64::from(target.level) } else { 1.0 };
        // What is left over of a roll of Hit Dice is half a creature on average.
        let caught = (left / cost - (cost - 1.0) / (2.0 * cost)).clamp(0.0, target.count());
        let caught = if power.does == Does::Turn { caught.max(1.0) } else { caught };
        let shrugged = if is_spell { f64::from(target.combat.shrugs_spells) / 6.0 } else { 0.0 };
        worth += caught * on_one(power, user, target) * (1.0 - shrugged);
        left -= caught * cost;
    }
    worth
}

pub fn of_action(lineup: &Lineup, side: usize, user: &Profile, action: &Action) -> f64 {
    let (power, allies, enemies) = (action.power, &lineup.sides[side], &lineup.sides[1 - side]);
    let exchange = pool(enemies) / pool(allies);
    let heads = |side: &[Profile]| side.iter().map(Profile::count).sum::<f64>().max(1.0);
    let output = |side: usize, edge| {
        lineup.sides[side].iter().map(|it| it.count() * of_attacks(lineup, side, it, edge)).sum::<f64>()
    };
    match power.does {
        Does::Heal => {
            mean(power.damage).unwrap_or(f64::MAX).min(0.6 * pool(allies) / heads(allies)) * exchange.min(1.0)
        }
        Does::Aid => {
            let share = if power.all { 1.0 } else { (mean(power.targets).unwrap_or(1.0) / heads(allies)).min(1.0) };
            let (ours, theirs) = (output(side, Advantage::default()), output(1 - side, Advantage::default()));
            let armed = output(side, Advantage { attack: power.attack, damage: power.bonus_damage, cover: 0 });
            let gained = armed * f64::from(1 + power.blows) - ours;
            let spared = theirs - output(1 - side, Advantage { cover: power.defence, ..Advantage::default() });
            let decoys = mean(power.images).unwrap_or(0.0) * theirs / heads(enemies) * share;
            let rounds = ROUNDS_LEFT.min(pool(enemies) / ours.max(1e-3) - 1.0).max(0.0);
            rounds * share * (gained + spared * exchange) + decoys * exchange
        }
        _ => of_power(power, user, enemies, action.is_spell),
    }
}
