//! One fight, from the first sight of the foes to its end: initiative, rounds and morale.

use super::fighter::{Fighter, Fitness};
use super::lineup::{CROWD, FOES, Lineup, PARTY};
use super::profile::Profile;
use super::turn::Turn;
use crate::content::system::FightRules;
use crate::content::{Strikes, When};
use crate::seed::Stream;

/// A fight that lasts this long is given up, and is not won.
pub const MOST_ROUNDS: u32 = 50;

/// Sums over one or more fights.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub wins: u32,
    pub deaths: u32,
    pub hp_lost: u64,
    pub rounds: u32,
}

pub struct Bout<'a> {
    rules: &'a FightRules,
    fresh: [Vec<Fighter<'a>>; 2],
    sides: [Vec<Fighter<'a>>; 2],
    /// The places in a round at which any creature acts.
    has_first: bool,
    has_last: bool,
    /// How many of the two morale checks have been made.
    checks: u32,
}

impl<'a> Bout<'a> {
    pub fn new(lineup: &'a Lineup<'a>) -> Self {
        let muster = |side: &'a Vec<Profile<'a>>| {
            Vec::from_iter(side.iter().flat_map(|it| it.hp.iter().rev().map(move |&hp| Fighter::new(it, hp))))
        };
        let strikes = |when| lineup.sides[FOES].iter().any(|it| it.combat.strikes == Some(when));
        Self {
            rules: &lineup.rules,
            fresh: lineup.sides.each_ref().map(muster),
            sides: Default::default(),
            has_first: strikes(Strikes::First),
            has_last: strikes(Strikes::Last),
            checks: 0,
        }
    }

    pub fn fight(&mut self, rng: &mut Stream, tally: &mut Tally) {
        self.sides.iter_mut().zip(&self.fresh).for_each(|(side, fresh)| side.clone_from(fresh));
        self.checks = 0;
        self.first_sight(rng);
        let lasting_lead = (!self.rules.each_round).then(|| self.lasting_lead(rng));
        let die = self.rules.initiative;
        for _ in 0..MOST_ROUNDS {
            if !(self.stands(PARTY) && self.stands(FOES)) {
                break;
            }
            let lead = lasting_lead.unwrap_or_else(|| rng.range(1, die) - rng.range(1, die));
            self.round(lead, rng);
            tally.rounds += 1;
        }
        let (survives, is_overrun) = (self.stands(PARTY), !self.stands(PARTY) && self.stands(FOES));
        tally.wins += u32::from(survives && !self.stands(FOES));
        for character in &self.sides[PARTY] {
            let is_left_behind = is_overrun && character.state == Fitness::Helpless;
            let is_lost = character.state == Fitness::Dead && (!self.rules.dying || !survives);
            let is_dead = is_lost || character.is_doomed || is_left_behind;
            tally.deaths += u32::from(is_dead);
            tally.hp_lost += (character.most_hp - if is_dead { 0 } else { character.hp }) as u64;
        }
    }

    fn stands(&self, side: usize) -> bool {
        self.sides[side].iter().any(Fighter::stands)
    }

    /// Each side rolls once, with its best bonus.
    fn lasting_lead(&self, rng: &mut Stream) -> i32 {
        let best = |side: usize| self.sides[side].iter().map(|it| it.profile.initiative).max().unwrap_or(0);
        let (bonus, die) = (best(PARTY) - best(FOES), self.rules.initiative);
        std::iter::repeat_with(|| rng.range(1, die) + bonus - rng.range(1, die)).find(|&lead| lead != 0).unwrap_or(1)
    }

    fn turn<'t>(&'t mut self, side: usize, me: usize, rng: &'t mut Stream) -> Turn<'t, 'a> {
        let [party, foes] = &mut self.sides;
        let (allies, enemies) = if side == PARTY { (party, foes) } else { (foes, party) };
        Turn { rules: self.rules, allies, me, enemies, is_party: side == PARTY, rng }
    }

    /// One save serves against all the creatures of a group.
    fn first_sight(&mut self, rng: &mut Stream) {
        let mut first = 0;
        while let Some(profile) = self.sides[FOES].get(first).map(|it| it.profile) {
            profile.powers(When::Sight).for_each(|power| self.turn(FOES, first, rng).unleash(power, false));
            first += profile.hp.len();
        }
    }

    /// With a `lead` of 0 the sides act at once, so those who fall still strike.
    fn round(&mut self, lead: i32, rng: &mut Stream) {
        for fighter in self.sides.iter_mut().flatten() {
            (fighter.is_hurt, fighter.is_ready) = (false, fighter.stands());
            if fighter.is_ready && !fighter.is_burnt {
                fighter.heal(fighter.profile.combat.regenerates);
            }
        }
        if self.has_first {
            self.phase(FOES, Some(Strikes::First), false, rng);
        }
        for side in if lead < 0 { [FOES, PARTY] } else { [PARTY, FOES] } {
            self.phase(side, None, lead == 0 && side == FOES, rng);
            if lead != 0 && side == PARTY {
                self.check_morale(rng);
            }
        }
        if lead == 0 {
            self.check_morale(rng);
        }
        if self.has_last {
            self.phase(FOES, Some(Strikes::Last), false, rng);
        }
    }

    /// The strongest creatures get to the party first.
    fn phase(&mut self, side: usize, strikes: Option<Strikes>, is_simultaneous: bool, rng: &mut Stream) {
        let targets = self.sides[1 - side].iter().filter(|it| it.stands()).count();
        let mut room = if side == FOES { CROWD * targets } else { usize::MAX };
        for me in (0..self.sides[side].len()).rev().take_while(|_| targets > 0) {
            let fighter = &mut self.sides[side][me];
            let is_able = if is_simultaneous { fighter.is_ready } else { fighter.stands() };
            if !is_able || fighter.profile.combat.strikes != strikes {
                continue;
            }
            fighter.is_hurt &= !is_simultaneous;
            if fighter.idle > 0 {
                fighter.idle -= 1;
            } else {
                room = room.saturating_sub(self.turn(side, me, rng).take(room > 0).into());
            }
        }
    }

    /// At the first loss, and at half strength: for a lone creature, half its hit points.
    fn check_morale(&mut self, rng: &mut Stream) {
        let foes = &mut self.sides[FOES];
        if !self.rules.morale || self.checks == 2 {
            return;
        }
        let lost = foes.iter().filter(|it| !it.stands()).count();
        let due = match &foes[..] {
            [lone] if 2 * lone.hp <= lone.most_hp => 2,
            _ => u32::from(lost > 0) + u32::from(2 * lost >= foes.len()),
        };
        if due > self.checks {
            self.checks = due;
            let rolled = rng.range(1, 6) + rng.range(1, 6);
            let breaks = |it: &&mut Fighter| it.stands() && it.profile.morale.is_some_and(|morale| rolled > morale);
            foes.iter_mut().filter(breaks).for_each(|fighter| fighter.state = Fitness::Gone);
        }
    }
}
