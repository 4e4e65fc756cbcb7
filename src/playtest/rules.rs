//! The rolls of each rule system, and what a blow or a power can do to whom.

use super::lineup::{Blow, Profile};
use crate::content::{Bane, Does, Element, FigureSet, Halves, Power, Scale};
use crate::dice::Dice;

/// A silver dagger or a torch, for what an ordinary weapon cannot hurt.
static LAST_RESORT: [Dice; 1] = [Dice::new(1, 4, 0)];
/// In the Expert table five armour classes in a row are hit on a 20.
const REPEATED_TWENTIES: i32 = 4;
const DTG_HIT: i32 = 10;

/// The die for an attack, and the least roll that hits. `bonus` and `cover` are what spells have added.
pub fn to_hit(system: FigureSet, blow: &Blow, bonus: i32, target: &Profile, cover: i32) -> (i32, i32) {
    let bonus = blow.bonus + bonus - target.combat.defence - cover;
    match system {
        FigureSet::Bx => {
            let gap = blow.skill + target.armour;
            let listed = if gap > 20 { (gap - REPEATED_TWENTIES).max(20) } else { gap };
            (20, (listed - bonus).clamp(2, listed.max(20)))
        }
        FigureSet::Dtg => (if blow.skill + bonus > target.armour { 20 } else { 12 }, DTG_HIT),
    }
}

pub fn is_critical(system: FigureSet, roll: i32) -> bool {
    system == FigureSet::Dtg && roll == 20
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

/// The least roll of 1d20 that saves; over 20 if no save is allowed.
pub fn to_save(power: &Power, target: &Profile) -> i32 {
    power.save.map_or(21, |save| target.saves[save as usize] - power.save_bonus)
}

/// How many times a power's damage is rolled.
pub fn rolls(power: &Power, user: &Profile) -> i32 {
    const HIGHEST_CASTER: i32 = 40;
    let level = user.caster_level.min(HIGHEST_CASTER);
    match power.scale {
        Some(Scale::Level) => level,
        Some(Scale::Darts) => 1 + 2 * ((level - 1) / 5),
        _ => 1,
    }
}

/// The chance that 2d6 is at least this.
pub fn two_dice_reach(least: i32) -> f64 {
    f64::from((least.max(2)..=12).map(|sum| 6 - (sum - 7).abs()).sum::<i32>()) / 36.0
}
