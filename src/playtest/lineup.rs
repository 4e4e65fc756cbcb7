//! The two sides of a fight, in the same terms whether they are characters or creatures.

use std::sync::LazyLock;

use super::profile::{Action, Blow, Profile};
use super::worth;
use crate::content::system::{Combatant, FightRules};
use crate::content::{Combat, Does, Nature, Power, When};
use crate::dice::Dice;
use crate::model::{Character, Copies, Group};

pub const PARTY: usize = 0;
pub const FOES: usize = 1;
/// No more of one fighter's spells and powers than this are ever used.
pub const MOST_ACTIONS: usize = 8;
/// No more creatures than this can reach one character.
pub const CROWD: usize = 3;
const MOST_BLOWS: u32 = 20;

static ORDINARY: LazyLock<Combat> = LazyLock::new(Combat::default);
static TURNING: LazyLock<Power> = LazyLock::new(|| Power {
    does: Does::Turn,
    only: Some(Nature::Undead),
    hit_dice: Some(Dice::new(2, 6, 0)),
    ..Power::default()
});

pub struct Lineup<'a> {
    pub rules: FightRules,
    pub sides: [Vec<Profile<'a>>; 2],
}

impl<'a> Lineup<'a> {
    /// The party is halfway through its day: each lineup has the spells that the other lacks.
    pub fn both(party: &'a [Character], groups: &'a [Group], copies: &'a Copies) -> [Self; 2] {
        let rules = copies.fight_rules(party);
        let mut foes: Vec<Profile> = groups.iter().filter_map(|group| creatures(group, copies)).collect();
        foes.sort_by_key(|profile| profile.level);
        [0, 1].map(|half| {
            let mut members: Vec<Profile> = party.iter().map(|it| character(it, half, copies)).collect();
            members.sort_by_key(|member| -member.armour);
            members.iter_mut().take(party.len().div_ceil(2)).for_each(|front_rank| front_rank.exposure = 3);
            let mut lineup = Self { rules, sides: [members, foes.clone()] };
            lineup.rank_actions();
            lineup
        })
    }

    fn rank_actions(&mut self) {
        for side in [PARTY, FOES] {
            for i in 0..self.sides[side].len() {
                let mut actions = std::mem::take(&mut self.sides[side][i].actions);
                let user = &self.sides[side][i];
                let attack = worth::of_attacks(self, side, user, Default::default());
                actions.iter_mut().for_each(|action| action.worth = worth::of_action(self, side, user, action));
                // A creature with a set chance of using a power uses it, wisely or not.
                actions
                    .retain(|action| action.worth > attack || action.power.in_six.is_some() && !action.power.recharges);
                actions.sort_by(|a, b| b.worth.total_cmp(&a.worth));
                actions.truncate(MOST_ACTIONS);
                self.sides[side][i].actions = actions;
            }
        }
    }
}

fn action(power: &Power, uses: u32, is_spell: bool) -> Action<'_> {
    Action { power, uses, is_spell, worth: 0.0 }
}

fn character<'a>(character: &'a Character, half: usize, copies: &'a Copies) -> Profile<'a> {
    let Combatant { armour, attacks, saves, potency, initiative, casts, .. } = character.figures.combatant();
    let blow = |number: u32| {
        let (weapon, own) = (character.weapons.first()?, attacks.first()?);
        let more = own.damage.iter().filter(|_| number == 0);
        let damage = weapon.damage.iter().chain(more).copied().collect();
        Some(Blow { skill: own.skill, bonus: weapon.bonus, damage, magic: weapon.magic, riders: Vec::new() })
    };
    let spells = character.spells.iter().enumerate().filter_map(|(slot, name)| {
        let power = copies.powers.get(name)?;
        let is_single = character.spells_a_day.is_none() || power.uses.is_some();
        let in_a_day = casts.get(slot).copied().unwrap_or(if is_single { 1 } else { u32::MAX });
        let uses = in_a_day / 2 + in_a_day % 2 * u32::from(slot % 2 == half);
        (uses > 0).then(|| action(power, uses, true))
    });
    Profile {
        hp: std::slice::from_ref(&character.hp),
        level: character.level as i32,
        caster_level: character.level as i32,
        armour,
        blows: (0..character.blows.min(MOST_BLOWS)).filter_map(blow).collect(),
        saves,
        potency,
        morale: None,
        initiative,
        natures: &[Nature::Living, Nature::Person, Nature::ManSized],
        turning_rank: 0,
        combat: &ORDINARY,
        actions: spells.chain(character.turns_undead.then(|| action(&TURNING, u32::MAX, false))).collect(),
        castings: character.spells_a_day.map_or(u32::MAX, |count| (count + half as u32) / 2),
        exposure: 1,
    }
}

fn creatures<'a>(group: &'a Group, copies: &'a Copies) -> Option<Profile<'a>> {
    let block = copies.creatures.get(&group.creature).filter(|_| !group.hp.is_empty())?;
    let combat = &block.combat;
    let Combatant { level, armour, attacks, saves, potency, morale, initiative, turning_rank, .. } =
        block.figures.combatant(block.saves);
    let blows = attacks.into_iter().flat_map(|attack| {
        let (count, name, skill, damage) = (attack.count, attack.name, attack.skill, attack.damage);
        let carries = |it: &&Power| it.when == When::Hit && it.with.as_ref().is_none_or(|word| name.contains(word));
        let riders = combat.powers.iter().filter(carries).collect();
        let blow = Blow { skill, bonus: combat.attack, damage, magic: false, riders };
        std::iter::repeat_n(blow, count.min(MOST_BLOWS) as usize)
    });
    let own = combat.powers.iter().filter(|power| power.when == When::Action);
    let spells = group.spells.iter().filter_map(|name| copies.powers.get(name)).map(|power| action(power, 1, true));
    Some(Profile {
        hp: &group.hp,
        level: level.max(1),
        caster_level: block.caster_level.max(1) as i32,
        armour,
        blows: blows.take(MOST_BLOWS as usize).collect(),
        saves,
        potency,
        morale,
        initiative,
        natures: &block.natures,
        turning_rank: combat.turned_as.map_or(turning_rank, |rank| rank as i32),
        combat,
        actions: own.map(|power| action(power, power.uses.unwrap_or(u32::MAX), false)).chain(spells).collect(),
        castings: u32::MAX,
        exposure: 1,
    })
}
