//! What one fighter does with its turn.

use super::fighter::{Fighter, Fitness, roll};
use super::rules;
use crate::content::system::{Critical, FightRules};
use crate::content::{Does, Power, When};
use crate::dice::Dice;
use crate::seed::Stream;

const MOST_HASTES: i32 = 3;

pub struct Turn<'t, 'a> {
    pub rules: &'a FightRules,
    pub allies: &'t mut [Fighter<'a>],
    pub me: usize,
    /// Creatures are in order from the weakest.
    pub enemies: &'t mut [Fighter<'a>],
    /// The party chooses its targets; creatures take whoever comes.
    pub is_party: bool,
    pub rng: &'t mut Stream,
}

impl<'a> Turn<'_, 'a> {
    /// True if it took a place in the melee.
    pub fn take(&mut self, has_room: bool) -> bool {
        let profile = self.allies[self.me].profile;
        for power in profile.powers(When::Round) {
            if self.comes_up(power) {
                self.unleash(power, false);
            }
        }
        if self.squeeze() {
            return true;
        }
        if self.act() || !has_room {
            return false;
        }
        (0..=self.allies[self.me].hastes.min(MOST_HASTES)).for_each(|_| self.attack());
        true
    }

    fn comes_up(&mut self, power: &Power) -> bool {
        power.in_six.is_none_or(|chance| self.rng.range(1, 6) as u32 <= chance)
    }

    /// Hurts whomever it grips. True if that is all that it does.
    fn squeeze(&mut self) -> bool {
        let me = &mut self.allies[self.me];
        me.grip = me.grip.filter(|&(victim, _)| self.enemies[victim].stands());
        let Some((victim, power)) = me.grip else { return false };
        self.enemies[victim].hurt(me.roll_damage(power, self.rng));
        power.does == Does::Cling
    }

    /// Uses the best spell or power that has anything to work on.
    fn act(&mut self) -> bool {
        let profile = self.allies[self.me].profile;
        for (i, action) in profile.actions.iter().enumerate() {
            let (me, power) = (&self.allies[self.me], action.power);
            let uses = if power.does == Does::Aid { 1 } else { action.uses };
            let is_spent = me.used[i] >= uses || (action.is_spell && me.cast >= profile.castings);
            let is_charged = power.recharges && me.used[i] == 0;
            if is_spent || !self.has_use_for(power) || !(is_charged || self.comes_up(power)) {
                continue;
            }
            let me = &mut self.allies[self.me];
            me.used[i] += 1;
            me.cast += u32::from(action.is_spell);
            let is_spoilt = action.is_spell && me.is_hurt && self.rules.spoils_spells;
            match power.does {
                _ if is_spoilt => {}
                Does::Heal => self.heal(power),
                Does::Aid => self.aid(power),
                // A cleric who fails may not try again.
                Does::Turn if !self.turn_undead(power) => self.allies[self.me].used[i] = u32::MAX,
                Does::Turn => {}
                _ => self.unleash(power, action.is_spell),
            }
            return true;
        }
        false
    }

    fn has_use_for(&self, power: &Power) -> bool {
        let user = self.allies[self.me].profile;
        match power.does {
            Does::Heal => self.allies.iter().any(|ally| match self.is_party && self.rules.dying {
                // Where the fallen can be brought round, healing is kept for them.
                true => ally.state == Fitness::Dead,
                false => ally.stands() && 2 * ally.hp <= ally.most_hp,
            }),
            Does::Aid => true,
            _ => self.enemies.iter().any(|it| it.stands() && rules::affects(power, user, it.profile)),
        }
    }

    fn heal(&mut self, power: &Power) {
        let hp = power.damage.map_or(i32::MAX, |dice| roll(dice, self.rng));
        let wanted = if self.is_party && self.rules.dying { Fitness::Dead } else { Fitness::Standing };
        let hurt = self.allies.iter_mut().filter(|ally| ally.state == wanted);
        if let Some(ally) = hurt.max_by_key(|ally| ally.most_hp - ally.hp) {
            ally.heal(hp);
            ally.state = Fitness::Standing;
        }
    }

    fn aid(&mut self, power: &Power) {
        let count = match power.targets {
            _ if power.all => usize::MAX,
            Some(dice) => roll(dice, self.rng) as usize,
            None => return self.allies[self.me].receive_aid(power, self.rng),
        };
        self.allies.iter_mut().filter(|it| it.stands()).take(count).for_each(|ally| ally.receive_aid(power, self.rng));
    }

    fn turn_undead(&mut self, power: &Power) -> bool {
        let (cleric, rolled) = (self.allies[self.me].profile, self.rng.range(1, 6) + self.rng.range(1, 6));
        let (mut left, mut has_worked) = (power.hit_dice.map_or(0, |dice| roll(dice, self.rng)), false);
        for undead in self.enemies.iter_mut().filter(|it| it.stands() && rules::affects(power, cleric, it.profile)) {
            left -= undead.profile.level;
            if rolled >= rules::to_turn(cleric, undead.profile) && (left >= 0 || !has_worked) {
                has_worked = undead.suffer(power, cleric, 0, self.rng);
            }
        }
        has_worked
    }

    /// A roll of Hit Dice catches the weakest first. Otherwise the party aims at the strongest.
    pub fn unleash(&mut self, power: &Power, is_spell: bool) {
        let (me, count) = (&self.allies[self.me], self.enemies.len());
        if count == 0 {
            return;
        }
        let damage = me.roll_damage(power, self.rng);
        let reach = power.hit_dice.or(power.targets);
        let mut left = if power.all { i32::MAX } else { reach.map_or(1, |dice| roll(dice, self.rng)) };
        let start = if self.is_party { 0 } else { self.rng.index(count) };
        for step in 0..count {
            let i = if self.is_party && power.hit_dice.is_none() { count - 1 - step } else { (start + step) % count };
            let target = &mut self.enemies[i];
            if !target.stands() || !rules::affects(power, me.profile, target.profile) {
                continue;
            }
            left -= if power.hit_dice.is_some() { target.profile.level } else { 1 };
            if left < 0 {
                break;
            }
            let shrugs = target.profile.combat.shrugs_spells;
            if !(is_spell && shrugs > 0 && self.rng.range(1, 6) as u32 <= shrugs) {
                target.suffer(power, me.profile, damage, self.rng);
            }
        }
    }

    /// The party finishes off the weakest that it can hurt. Creatures mostly meet the front rank.
    fn pick_target(&mut self) -> Option<usize> {
        if self.is_party {
            let blow = self.allies[self.me].profile.blows.first()?;
            return self.enemies.iter().position(|it| it.stands() && rules::wound(blow, it.profile).is_some());
        }
        let exposure = |it: &Fighter| if it.stands() { it.profile.exposure as i32 } else { 0 };
        let mut left = self.rng.range(1, self.enemies.iter().map(exposure).sum());
        self.enemies.iter().position(|it| {
            left -= exposure(it);
            left <= 0
        })
    }

    /// All its blows fall on one enemy, until that one is down.
    fn attack(&mut self) {
        let me = &self.allies[self.me];
        let (profile, mut count) = (me.profile, me.profile.blows.len());
        if profile.combat.heads {
            count = (count * me.hp as usize).div_ceil(me.most_hp as usize);
        }
        let (mut target, mut landed) = (None, 0);
        for number in 0..count {
            if target.is_none_or(|i: usize| !self.enemies[i].stands()) {
                (target, landed) = (self.pick_target(), 0);
            }
            let Some(victim) = target else { return };
            landed += u32::from(self.strike(number, victim));
            if number == 1 && landed == 2 {
                profile.powers(When::BothHit).for_each(|power| self.follow_through(power, victim));
            }
        }
    }

    fn strike(&mut self, number: usize, victim: usize) -> bool {
        let (me, target) = (&self.allies[self.me], &mut self.enemies[victim]);
        let blow = &me.profile.blows[number];
        if target.images > 0 {
            target.images -= 1;
            return false;
        }
        let (die, least) = rules::to_hit(self.rules, blow, me.attack - me.weakness, target.profile, target.cover);
        let rolled = self.rng.range(1, die);
        let Some((dice, is_halved)) = rules::wound(blow, target.profile).filter(|_| rolled >= least) else {
            return false;
        };
        if !dice.is_empty() {
            let critical = rules::critical(self.rules, rolled);
            let times = 1 + u32::from(critical == Some(Critical::Dice));
            let rolls = dice.iter().map(|&dice| roll(Dice { count: dice.count * times, ..dice }, self.rng));
            let damage = (rolls.sum::<i32>() + me.damage).max(1);
            let damage = damage * (1 + i32::from(critical == Some(Critical::Damage))) / (1 + i32::from(is_halved));
            target.hurt((damage - target.profile.combat.soaks).max(0));
        }
        for power in blow.riders.iter().filter(|power| rolled as u32 >= power.natural) {
            self.follow_through(power, victim);
        }
        true
    }

    fn follow_through(&mut self, power: &'a Power, victim: usize) {
        let (me, target) = (&mut self.allies[self.me], &mut self.enemies[victim]);
        if target.stands() && rules::affects(power, me.profile, target.profile) {
            let has_failed = target.suffer(power, me.profile, me.roll_damage(power, self.rng), self.rng);
            if has_failed && matches!(power.does, Does::Cling | Does::Swallow) {
                me.grip = Some((victim, power));
            }
        }
    }
}
