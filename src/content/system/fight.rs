//! How a system's fights are rolled, as far as the simulator plays them (see `docs/contributing/systems.md`).

use serde::{Deserialize, Serialize};

use super::{FigureSet, SheetFigures};
use crate::content::Content;

/// What the highest roll of the attack die doubles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Critical {
    Damage,
    Dice,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FightRules {
    /// For attacks. With the attacker's bonus it must reach the target's ascending armour class.
    pub die: i32,
    /// If given, there is no bonus. An attacker whose own does not beat the armour rolls this die instead.
    pub lesser_die: Option<i32>,
    /// If given, this many more armour classes are hit on the highest roll, and better ones not at all.
    pub repeats: Option<i32>,
    pub critical: Option<Critical>,
    /// Each side rolls it: with its best bonus, or if `each_round` with none, when a tie means that both act at once.
    pub initiative: i32,
    pub each_round: bool,
    pub morale: bool,
    /// Whether a caster who is hurt first loses the spell.
    pub spoils_spells: bool,
    /// Whether a character at 0 hit points can be healed, and dies only if the fight is lost.
    pub dying: bool,
    /// If given, a fight is at least fair, and hard, when it costs these shares of the party's hit points.
    pub costs: Option<[f64; 2]>,
    pub estimate: Fit,
}

/// The terms of the curve that estimates a fight. `docs/contributing/systems.md` says how to measure their fit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Fit {
    pub bias: f64,
    /// Luck counts for less in a long fight, and in a large one.
    pub slope: f64,
    pub per_round: f64,
    pub per_fighter: f64,
    pub per_foe: f64,
    /// The weight of the share of each side's harm that comes from spells and powers.
    pub burst: [f64; 2],
}

impl Default for FightRules {
    fn default() -> Self {
        Self {
            die: 20,
            lesser_die: None,
            repeats: None,
            critical: None,
            initiative: 20,
            each_round: false,
            morale: false,
            spoils_spells: false,
            dying: false,
            costs: None,
            estimate: Fit {
                bias: 0.5,
                slope: 1.7,
                per_round: 0.5,
                per_fighter: 0.15,
                per_foe: 0.0,
                burst: [-0.5, 0.1],
            },
        }
    }
}

impl FightRules {
    /// Those of the built-in system that reads these figures, for a system or a stored adventure that gives none.
    pub fn usual_with(figures: FigureSet) -> Self {
        let rulesets = Content::straight().map_or(&[][..], |content| &content.rulesets);
        rulesets.iter().filter(|rules| rules.figures == figures).find_map(|rules| rules.fight).unwrap_or_default()
    }

    pub fn usual_for(sheet: &SheetFigures) -> Self {
        Self::usual_with(match sheet {
            SheetFigures::Bx { .. } => FigureSet::Bx,
            SheetFigures::Dtg { .. } => FigureSet::Dtg,
            SheetFigures::Stats(_) => FigureSet::Stats,
        })
    }

    pub fn is_sound(&self) -> bool {
        [self.die, self.initiative].iter().chain(&self.lesser_die).all(|die| (2..=100).contains(die))
            && super::are_small(&self.repeats)
    }
}
