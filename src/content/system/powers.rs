//! What a block's traits and actions do in a simulated fight.

use super::stats::{Damage, Entry, Knack, Score, Stats};
use crate::content::english::listed;
use crate::content::{Bane, Combat, Does, Element, Halves, Power, Save, When};
use crate::dice::Dice;

/// What advantage is worth on 1d20, and on the attacks of a pack, which does not always have it.
const ADVANTAGE: i32 = 4;
const IN_A_PACK: i32 = 3;
/// The DC that is as hard to meet as an attack at +0 is to escape.
pub(super) const DC_OF_NO_BONUS: i32 = 8;
const HOLDS: [&str; 6] = ["paralyzed", "stunned", "petrified", "unconscious", "incapacitated", "charmed"];
const HINDRANCES: [&str; 4] = ["frightened", "poisoned", "restrained", "blinded"];
const AREAS: [&str; 7] = ["cone", "line", "sphere", "cube", "cylinder", "emanation", "each"];
const ELEMENTS: [(&str, Element); 8] = [
    ("fire", Element::Fire),
    ("cold", Element::Cold),
    ("lightning", Element::Lightning),
    ("acid", Element::Acid),
    ("poison", Element::Poison),
    ("exhaustion", Element::Sleep),
    ("charmed", Element::Charm),
    ("paralyzed", Element::Hold),
];

pub(super) fn of(stats: &Stats) -> Combat {
    let knack = |knack| stats.traits.iter().find(|it| it.does == Some(knack));
    let routine = stats.routine();
    let riders = routine
        .iter()
        .filter_map(|(_, attack)| Some(Power { when: When::Hit, with: Some(attack.name.clone()), ..effect(attack)? }));
    // What a multiattack includes is used besides attacking.
    let is_besides = |entry: &Entry| stats.actions.iter().any(|it| it.makes.contains_key(&entry.name));
    let actions = stats.actions.iter().filter(|it| it.hit.is_none()).filter_map(|entry| {
        let when = if is_besides(entry) && entry.per_day == 0 { When::Round } else { When::Action };
        Some(Power { when, ..effect(entry)? })
    });
    let odds = Some((6 / stats.lair.len().max(1) as u32).max(1));
    let lair = stats.lair.iter().filter_map(|it| Some(Power { when: When::Round, in_six: odds, ..effect(it)? }));
    let powers = Vec::from_iter(riders.chain(actions).chain(legendary(stats)).chain(lair));
    let is_modelled = |entry: &&Entry| {
        let is_attack = entry.hit.is_some() || !entry.makes.is_empty() || !entry.spells.is_empty();
        is_attack || entry.does.is_some() || entry.heals > 0 || powers.iter().any(|power| power.name == entry.name)
    };
    let left_out = Vec::from_iter(stats.entries().filter(|it| !is_modelled(it)).map(|it| it.name.to_lowercase()));
    Combat {
        halves: stats.resists.iter().any(|it| it == "slashing").then_some(Halves::Weapons),
        immune: immunities(stats).collect(),
        regenerates: stats.traits.iter().map(|it| it.heals).max().unwrap_or(0).max(0),
        attack: knack(Knack::PackTactics).map_or(0, |_| IN_A_PACK),
        wards: knack(Knack::MagicResistance).map_or(0, |_| ADVANTAGE),
        resolve: knack(Knack::LegendaryResistance).map_or(0, |it| it.per_day),
        left_out: listed(&left_out),
        powers,
        ..Combat::default()
    }
}

/// An older creature's abilities, as the placeholders in its `special` word them.
pub(super) fn converted(mut combat: Combat, stats: &Stats) -> Combat {
    if combat.harmed_by.take_if(|bane| *bane != Bane::Fire).is_some() {
        combat.halves = Some(Halves::Weapons);
    }
    for power in &mut combat.powers {
        let mut attacks = stats.actions.iter().filter(|it| it.hit.is_some()).map(|it| &it.name);
        let stem = power.with.take().map(|word| word.trim_end_matches('s').to_owned());
        power.with = stem.and_then(|stem| attacks.find(|name| name.to_lowercase().contains(&stem)).cloned());
        if power.does == Does::Drain {
            (power.does, power.damage) = (Does::Harm, Some(Dice::new(power.levels.clamp(1, 10) as u32, 10, 0)));
        }
        // As the words `{kills}` and `{chokes}` have it, a venom does the blow's damage again.
        if matches!(power.does, Does::Kill | Does::Doom) && matches!(power.save, Some(Save::Poison | Save::Death)) {
            let mut blows = stats.actions.iter().filter(|it| power.with.as_ref().is_none_or(|name| *name == it.name));
            (power.does, power.damage) = (Does::Harm, blows.find_map(|it| Some(it.damage.first()?.dice)));
        }
    }
    combat.immune.extend(immunities(stats));
    combat.powers.extend(legendary(stats));
    combat
}

fn immunities(stats: &Stats) -> impl Iterator<Item = Element> {
    stats.immune.iter().filter_map(|word| element(word))
}

fn element(word: &str) -> Option<Element> {
    ELEMENTS.iter().find(|(name, _)| *name == word).map(|(_, element)| *element)
}

/// Each use is a save that it has not yet forced in the round, or else its best attack.
fn legendary(stats: &Stats) -> impl Iterator<Item = Power> {
    let attack = |entry: &Entry| {
        let part = stats.parts_of(entry).map(|(_, part)| part).chain([entry]).find(|it| it.hit.is_some())?;
        let dc = part.hit.map(|hit| DC_OF_NO_BONUS + hit);
        Some(Power { name: entry.name.clone(), aimed: true, dc, damage: sum(&part.damage), ..Power::default() })
    };
    let harm = |power: &Power| power.damage.map_or(0.0, |dice| dice.mean());
    let best = stats.legendary.iter().filter_map(attack).max_by(|a, b| harm(a).total_cmp(&harm(b)));
    let saves = stats.legendary.iter().filter(|it| it.hit.is_none()).filter_map(effect);
    let uses = saves.chain(best.into_iter().cycle()).take(stats.legendary_uses() as usize);
    uses.map(|power| Power { when: When::Round, ..power })
}

/// The first dice, with the average of the rest.
fn sum(damage: &[Damage]) -> Option<Dice> {
    let (first, rest) = damage.split_first()?;
    let more = rest.iter().map(|it| it.dice.mean()).sum::<f64>() as i32;
    Some(Dice { plus: first.dice.plus.saturating_add(more), ..first.dice })
}

/// What it does beyond the damage of a hit.
fn effect(entry: &Entry) -> Option<Power> {
    let (condition, rounds) = (entry.condition.as_str(), entry.rounds.max(1));
    let does = match () {
        () if HOLDS.contains(&condition) => Does::Hold,
        () if HINDRANCES.contains(&condition) => Does::Weaken,
        () if entry.fail.is_empty() => return None,
        () => Does::Harm,
    };
    let area = entry.area.to_lowercase();
    let save = |score: Score| [Save::Str, Save::Dex, Save::Con, Save::Int, Save::Wis, Save::Cha][score as usize];
    Some(Power {
        name: entry.name.clone(),
        does,
        damage: sum(&entry.fail),
        element: entry.fail.first().and_then(|it| element(&it.kind)),
        targets: AREAS.iter().any(|shape| area.contains(shape)).then_some(Dice::new(1, 2, 1)),
        save: entry.save.map(save),
        dc: entry.save.map(|_| entry.dc),
        half: entry.half,
        rounds: (does == Does::Hold).then_some(Dice::new(0, 1, rounds as i32)),
        // A hindrance lasts for the whole of a simulated fight, so a short one is made slight.
        attack: if does == Does::Weaken { (rounds as i32).min(ADVANTAGE) } else { 0 },
        uses: Some(entry.per_day).filter(|&uses| uses > 0),
        in_six: (entry.recharge > 0).then(|| 7 - entry.recharge.min(6)),
        recharges: entry.recharge > 0,
        ..Power::default()
    })
}
