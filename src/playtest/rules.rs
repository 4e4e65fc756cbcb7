//! The rolls of a fight, and what a blow or a power can do to whom.

use super::profile::{Blow, Profile};
use crate::content::system::{Critical, FightRules};
use crate::content::{Bane, Does, Element, Halves, Power, Scale};
use crate::dice::Dice;

/// A silver dagger or a torch, for what an ordinary weapon cannot hurt.
static LAST_RESORT: [Dice; 1] = [Dice::new(1, 4, 0)];
/// The roll that hits someone with no armour, and the DC of a power with no potency.
const BASE: i32 = 10;
/// A caster's bonus to hit, over its potency.
const AIM: i32 = 2;

/// The die for an attack, and the least roll that hits. `bonus` and `cover` are what spells have added.
pub fn to_hit(rules: &FightRules, blow: &Blow, bonus: i32, target: &Profile, cover: i32) -> (i32, i32) {
    let (bonus, die) = (blow.bonus + bonus - target.combat.defence - cover, rules.die);
    let gap = BASE + target.armour - blow.skill;
    match (rules.lesser_die, rules.repeats) {
        (Some(lesser), _) => (if blow.skill + bonus > target.armour { die } else { lesser }, BASE),
        (None, Some(repeats)) => {
            let listed = if gap > die { (gap - repeats).max(die) } else { gap };
            (die, (listed - bonus).clamp(2, listed.max(die)))
        }
        (None, None) => (die, (gap - bonus).clamp(2, die)),
    }
}

pub fn critical(rules: &FightRules, roll: i32) -> Option<Critical> {
    rules.critical.filter(|_| roll == rules.die)
}

/// The dice that a blow deals to a target, and whether they are halved. None if it cannot hurt it.
pub fn wound<'a>(blow: &'a Blow, target: &Profile) -> Option<(&'a [Dice], bool)> {
    let dice = match (target.combat.harmed_by, blow.magic) {
        (Some(Bane::Magic), false) => return None,
        (Some(Bane::Fire), _) | (Some(_), false) => &LAST_RESORT,
        _ => &blow.damage[..],
    };
    Some((dice, target.combat.halves.is_some_and(|halves| halves == Halves::Weapons || !blow.magic)))
}

pub fn affects(power: &Power, user: &Profile, target: &Profile) -> bool {
    let is_wasted = target.combat.harmed_by == Some(Bane::Fire) && power.element != Some(Element::Fire);
    power.only.is_none_or(|nature| target.natures.contains(&nature))
        && power.most_hd.is_none_or(|most| target.level <= most as i32)
        && power.element.is_none_or(|element| !target.combat.immune.contains(&element))
        && !(power.below_caster && target.level >= user.caster_level)
        && !(power.does == Does::Harm && is_wasted)
        && (power.does != Does::Turn || to_turn(user, target) <= 11)
}

/// The least roll of 2d6 that turns an undead creature.
pub fn to_turn(cleric: &Profile, undead: &Profile) -> i32 {
    match undead.turning_rank - cleric.level {
        _ if undead.turning_rank == 0 => i32::MAX,
        ..0 => 2,
        above => 7 + 2 * above,
    }
}

/// The least roll of 1d20 that saves, or that escapes what is aimed; over 20 if none does.
pub fn to_save(power: &Power, user: &Profile, target: &Profile) -> i32 {
    let potency = power.dc.map_or(user.potency, |dc| dc - BASE);
    match power.save {
        Some(save) => target.saves[save as usize] + potency - power.save_bonus - target.combat.wards,
        None if power.aimed => 22 - (BASE + target.armour - potency - AIM).clamp(2, 20),
        None => 21,
    }
}

/// How many times a power's damage is rolled.
pub fn rolls(power: &Power, user: &Profile) -> i32 {
    const HIGHEST_CASTER: i32 = 40;
    let level = user.caster_level.min(HIGHEST_CASTER);
    match power.scale {
        Some(Scale::Level) => level,
        Some(Scale::Darts) => 1 + 2 * ((level - 1) / 5),
        Some(Scale::Tier) => [1, 5, 11, 17].into_iter().filter(|&from| level >= from).count() as i32,
        _ => 1,
    }
}

/// The chance that 2d6 is at least this.
pub fn two_dice_reach(least: i32) -> f64 {
    f64::from((least.max(2)..=12).map(|sum| 6 - (sum - 7).abs()).sum::<i32>()) / 36.0
}

/// Whether a creature that can turn a failed save into a success does so.
pub fn is_resisted(power: &Power) -> bool {
    power.save.is_some() && power.does != Does::Harm
}
