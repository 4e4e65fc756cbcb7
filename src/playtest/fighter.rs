//! One character or creature in the middle of a fight, and what can happen to it.

use super::lineup::MOST_ACTIONS;
use super::profile::Profile;
use super::rules;
use crate::content::{Does, Element, Power, Scale};
use crate::dice::Dice;
use crate::seed::Stream;

const SWALLOWED_PENALTY: i32 = 4;
/// Keeps sums of edited figures within range.
const LARGEST_ROLL: u32 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fitness {
    Standing,
    Helpless,
    Gone,
    Dead,
}

#[derive(Clone, Copy)]
pub struct Fighter<'a> {
    pub profile: &'a Profile<'a>,
    pub hp: i32,
    pub most_hp: i32,
    pub state: Fitness,
    /// Rounds that it must miss.
    pub idle: i32,
    pub is_doomed: bool,
    levels: i32,
    resolve: u32,
    /// What aids have given it, and the worst that has weakened it.
    pub attack: i32,
    pub damage: i32,
    pub cover: i32,
    pub hastes: i32,
    pub images: u32,
    pub weakness: i32,
    /// How often it has used each of its actions, and how many were spells.
    pub used: [u32; MOST_ACTIONS],
    pub cast: u32,
    /// The enemy that it has fastened on or swallowed.
    pub grip: Option<(usize, &'a Power)>,
    pub is_burnt: bool,
    /// In this round.
    pub is_hurt: bool,
    pub is_ready: bool,
}

pub fn roll(dice: Dice, rng: &mut Stream) -> i32 {
    dice.roll(rng).min(LARGEST_ROLL) as i32
}

impl<'a> Fighter<'a> {
    pub fn new(profile: &'a Profile<'a>, hp: u32) -> Self {
        let hp = hp.clamp(1, LARGEST_ROLL) as i32;
        Self {
            profile,
            hp,
            most_hp: hp,
            state: Fitness::Standing,
            idle: 0,
            is_doomed: false,
            levels: profile.level,
            resolve: profile.combat.resolve,
            attack: 0,
            damage: 0,
            cover: 0,
            hastes: 0,
            images: profile.combat.images,
            weakness: 0,
            used: [0; MOST_ACTIONS],
            cast: 0,
            grip: None,
            is_burnt: false,
            is_hurt: false,
            is_ready: false,
        }
    }

    pub fn stands(&self) -> bool {
        self.state == Fitness::Standing
    }

    pub fn hurt(&mut self, damage: i32) {
        self.hp = (self.hp - damage).max(0);
        self.is_hurt |= damage > 0;
        if self.hp == 0 {
            self.state = Fitness::Dead;
        }
    }

    pub fn heal(&mut self, hp: i32) {
        self.hp = self.hp.saturating_add(hp).min(self.most_hp);
    }

    /// Like aids do not add up.
    pub fn receive_aid(&mut self, power: &Power, rng: &mut Stream) {
        self.attack = self.attack.max(power.attack);
        self.damage = self.damage.max(power.bonus_damage);
        self.cover = self.cover.max(power.defence);
        self.hastes = self.hastes.max(power.blows);
        self.images = self.images.max(power.images.map_or(0, |dice| roll(dice, rng) as u32));
    }

    /// Rolls its save against a power, and takes what follows. False if it saved.
    pub fn suffer(&mut self, power: &Power, user: &Profile, damage: i32, rng: &mut Stream) -> bool {
        let can_escape = power.save.is_some() || power.aimed;
        let mut is_saved = can_escape && rng.range(1, 20) >= rules::to_save(power, user, self.profile);
        if !is_saved && self.resolve > 0 && rules::is_resisted(power) {
            (is_saved, self.resolve) = (true, self.resolve - 1);
        }
        self.is_burnt |= matches!(power.element, Some(Element::Fire | Element::Acid));
        if is_saved {
            self.hurt(if power.half { damage / 2 } else { 0 });
            return false;
        }
        match (power.does, power.rounds) {
            (Does::Kill, _) => self.hurt(self.hp),
            (Does::Doom, _) => self.is_doomed = true,
            (Does::Hold, Some(rounds)) => self.idle = self.idle.max(roll(rounds, rng)),
            (Does::Hold, None) => self.state = Fitness::Helpless,
            (Does::Rout | Does::Turn, _) => self.state = Fitness::Gone,
            (Does::Weaken, _) => self.weakness = self.weakness.max(power.attack),
            (Does::Swallow, _) => self.weakness = self.weakness.max(SWALLOWED_PENALTY),
            (Does::Drain, _) => {
                self.levels -= power.levels;
                self.hurt(if self.levels > 0 { self.most_hp * power.levels / self.profile.level } else { self.hp });
            }
            _ => {}
        }
        if !matches!(power.does, Does::Cling | Does::Swallow) {
            self.hurt(damage);
        }
        true
    }

    /// One roll of a power's damage, which serves for all whom it catches.
    pub fn roll_damage(&self, power: &Power, rng: &mut Stream) -> i32 {
        match (power.scale, power.damage) {
            (Some(Scale::HitPoints), _) => self.hp,
            (_, Some(dice)) => (0..rules::rolls(power, self.profile)).map(|_| roll(dice, rng)).sum(),
            (_, None) => 0,
        }
    }
}
