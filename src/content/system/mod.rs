//! The shapes that a rule system's figures can have. Nothing outside this module asks which one is in use.
//!
//! `bx` and `dtg` are the stat lines of two older games, which stored adventures hold. `stats` is the general one:
//! a system that reads it gives all its numbers and words as data (see `docs/contributing/systems.md`).

mod combatant;
pub mod convert;
mod fight;
mod figures;
mod layout;
mod line;
mod powers;
mod sheet;
mod stats;
#[cfg(test)]
mod tests;
mod version;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use combatant::{Combatant, SAVES};
pub use fight::{Critical, FightRules};
pub use figures::{ASCENDING_BASE, BxFigures, DtgFigures, HitDice};
pub use layout::Labelled;
pub use sheet::{CharacterBuild, CharacterSheet, SheetFigures, Weapon};
pub use stats::{ABILITIES, Damage, Entry, Knack, Score, Stats, StatsRow, StatsRules, modifier};
pub use version::Version;

/// Which shape of figures a system reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum FigureSet {
    Bx,
    Dtg,
    Stats,
}

/// A creature's figures in one system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Figures {
    Bx(BxFigures),
    Dtg(DtgFigures),
    Stats(Arc<Stats>),
}

const LARGEST_FIGURE: i32 = 1000;

/// Fights are worked out in plain integers, so their figures must be of a sane size.
pub fn are_small<'a>(figures: impl IntoIterator<Item = &'a i32>) -> bool {
    figures.into_iter().all(|figure| (-LARGEST_FIGURE..=LARGEST_FIGURE).contains(figure))
}

impl Figures {
    pub fn is_sound(&self) -> bool {
        match self {
            Self::Bx(bx) => are_small(&[bx.ac]) && bx.morale <= LARGEST_FIGURE as u32,
            Self::Dtg(dtg) => are_small(&[dtg.ab, dtg.db]) && dtg.hd <= LARGEST_FIGURE as u32,
            Self::Stats(stats) => stats.is_sound(),
        }
    }

    /// What beating one earns, where the system says.
    pub fn xp(&self) -> u32 {
        match self {
            Self::Bx(bx) => bx.xp,
            Self::Dtg(_) => 0,
            Self::Stats(stats) => stats.xp.unwrap_or(0),
        }
    }

    /// Its challenge rating, where the system has them.
    pub fn rank(&self) -> Option<&str> {
        self.stats().map(|stats| stats.cr.as_str())
    }

    pub fn bx(&self) -> Option<&BxFigures> {
        if let Self::Bx(bx) = self { Some(bx) } else { None }
    }

    pub fn stats(&self) -> Option<&Stats> {
        if let Self::Stats(stats) = self { Some(stats) } else { None }
    }
}
