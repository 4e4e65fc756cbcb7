//! A creature as one rule system has it.

use std::sync::Arc;

use super::stats::Stats;
use super::{BxFigures, DtgFigures, FigureSet, Figures, HitDice, convert, powers};
use crate::content::{Combat, Creature, Prose, Ruleset, fact, row_for};
use crate::dice::Dice;

const RISEN_HIT_DICE: u32 = 2;
const FEET_PER_SPACE: u32 = 5;

#[derive(Debug)]
pub struct Version {
    pub figures: Figures,
    /// Its row on the monster level matrix.
    pub level: u32,
    /// What it takes of a fight's budget: its XP where the system has a `budget`, and else its Hit Dice, with special
    /// abilities counted in.
    pub strength: f64,
    /// Its place on a scale that runs with the levels of characters.
    pub hit_dice: u32,
    pub hit_points: Dice,
    /// Those of a leader.
    pub most_hit_points: u32,
    pub feet_a_round: u32,
    /// The level whose printed wandering table lists it.
    pub table: Option<u32>,
    /// Whether its figures hold all that it can do, so that the row's `special`, `spells` and `combat` are not read.
    pub is_whole: bool,
}

impl Version {
    pub(in crate::content) fn of(creature: &Creature, is_risen: bool, rules: &Ruleset) -> Self {
        match rules.figures {
            FigureSet::Bx => Self::of_bx(creature, is_risen, rules),
            FigureSet::Dtg => Self::of_dtg(creature, is_risen),
            FigureSet::Stats => Self::of_stats(creature, is_risen, rules),
        }
    }

    fn of_bx(creature: &Creature, is_risen: bool, rules: &Ruleset) -> Self {
        let mut bx = creature.bx.clone();
        if is_risen {
            let hd = HitDice { dice: bx.hd.dice + RISEN_HIT_DICE, plus: 0, stars: 1 };
            bx = BxFigures { hd, fly: None, save: format!("F{}", hd.dice), morale: 12, xp: hd.xp(), ..bx };
        }
        let hit_points = bx.hd.hit_points();
        Self {
            level: rules.level_for_xp(bx.xp),
            strength: weighed(hit_points.mean() / 4.5, bx.hd.stars),
            hit_dice: bx.hd.dice,
            hit_points,
            most_hit_points: highest(hit_points),
            feet_a_round: bx.speed / 3,
            table: None,
            is_whole: false,
            figures: Figures::Bx(bx),
        }
    }

    fn of_dtg(creature: &Creature, is_risen: bool) -> Self {
        let mut dtg = DtgFigures { flies: creature.facts.any(fact!("flies")), ..creature.dtg.clone() };
        if is_risen {
            dtg = DtgFigures { hd: dtg.hd + RISEN_HIT_DICE, table: None, flies: false, ..dtg };
        }
        let hit_points = Dice::new(dtg.hd, 6, 0);
        let has_special = creature.row.special.is_some() || creature.row.dtg_special.is_some();
        Self {
            level: dtg.table.unwrap_or(dtg.hd.clamp(1, 10)),
            strength: weighed(dtg.hd.into(), has_special.into()),
            hit_dice: dtg.hd,
            hit_points,
            most_hit_points: highest(hit_points),
            feet_a_round: dtg.speed.saturating_mul(FEET_PER_SPACE),
            table: dtg.table,
            is_whole: false,
            figures: Figures::Dtg(dtg),
        }
    }

    fn of_stats(creature: &Creature, is_risen: bool, rules: &Ruleset) -> Self {
        let (row, none) = (&creature.row, Stats::default());
        let own = rules.block(&row.id).unwrap_or(&none);
        let known = rules.block(&own.like).unwrap_or(own);
        let older = row.has_older_figures().then_some(&creature.bx);
        let mut stats = convert::completed(known, creature.facts, older, &rules.stats);
        if is_risen {
            stats = convert::risen(&stats, &rules.stats);
        } else if row.villain.is_some() {
            convert::make_legendary(&mut stats, &rules.stats);
        }
        let (xp, hp) = (stats.xp.unwrap_or(0), stats.average_hp());
        let level = rules.level_for_xp(xp);
        Self {
            level,
            strength: if rules.budget.is_empty() { level.into() } else { xp.max(1).into() },
            hit_dice: level,
            // Budgets are reckoned on the average.
            hit_points: Dice::new(0, 1, hp.min(100_000) as i32),
            most_hit_points: hp.saturating_add(hp / 4),
            feet_a_round: stats.speed.walk.max(stats.speed.fly),
            table: None,
            is_whole: known.entries().next().is_some(),
            figures: Figures::Stats(Arc::new(stats)),
        }
    }

    pub fn special<'c>(&self, creature: &'c Creature) -> Option<&'c Prose> {
        let own = creature.row.dtg_special.as_ref().filter(|_| matches!(self.figures, Figures::Dtg(_)));
        own.or(creature.row.special.as_ref()).filter(|_| !self.is_whole)
    }

    /// What the simulator plays out. `written` is the creature's own, or that of the risen dead.
    pub fn combat(&self, written: &Combat) -> Combat {
        match &self.figures {
            Figures::Bx(_) => written.under(FigureSet::Bx),
            Figures::Dtg(_) => written.under(FigureSet::Dtg),
            Figures::Stats(stats) if self.is_whole => powers::of(stats),
            Figures::Stats(stats) => powers::converted(written.under(FigureSet::Bx), stats),
        }
    }

    /// Its five saving throws, in a system that has `save_rows`.
    pub fn saving_throws(&self, rules: &Ruleset) -> Option<[u32; 5]> {
        let Figures::Bx(BxFigures { save, .. }) = &self.figures else { return None };
        let class = save.trim_end_matches(|c: char| c.is_ascii_digit());
        let level = save[class.len()..].parse().unwrap_or(0);
        let [_, saves @ ..] = *row_for(rules.save_rows.get(class)?, level, |row| row[0]);
        Some(saves)
    }
}

fn weighed(dice: f64, abilities: u32) -> f64 {
    dice.max(0.5) * (1.0 + f64::from(abilities) * 0.4)
}

fn highest(dice: Dice) -> u32 {
    (dice.count * dice.sides).saturating_add_signed(dice.plus).max(1)
}
