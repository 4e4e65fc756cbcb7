//! A rule system: its stat line, stocking odds, saves and treasure.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Contents {
    Enemy,
    Trap,
    Special,
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum DoorKind {
    Open,
    Arch,
    Door,
    Barred,
    Locked,
    Stuck,
    Gate,
}

impl DoorKind {
    pub fn has_leaf(self) -> bool {
        matches!(self, Self::Door | Self::Barred | Self::Locked | Self::Stuck)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum DoorMaterial {
    Wood,
    Stone,
    Iron,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DoorwayRow {
    pub kind: DoorKind,
    #[serde(default)]
    pub secret: bool,
    #[serde(default)]
    pub trapped: bool,
    pub weight: u32,
}

/// Which of a creature's two sets of figures a system reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum FigureSet {
    Bx,
    Dtg,
}

/// A row of a table that is read by level: it holds from `from` until the next row.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MatrixRow {
    pub from: u32,
    /// The monster level for each face of the die.
    pub faces: Vec<u32>,
}

/// With this percent chance, this many.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Chance {
    pub percent: u32,
    pub dice: Dice,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct UnguardedRow {
    pub from: u32,
    pub silver: Dice,
    pub gold: Chance,
    pub gems: Chance,
    pub jewellery: Chance,
    pub magic: u32,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ItemTables {
    pub from: u32,
    pub weights: BTreeMap<String, u32>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TreasureRules {
    /// Gold that each character should win on a level, by the level at which tables are read.
    pub per_character: Vec<u32>,
    /// The chance in six of unguarded treasure, by a room's contents.
    pub unguarded_in_six: BTreeMap<Contents, u32>,
    pub unguarded: Vec<UnguardedRow>,
    /// What a gem and a piece of jewellery from that table are worth.
    pub gem_gp: Vec<[u32; 2]>,
    pub jewellery_gp: Dice,
    /// Magic items in the hoards of a level of thirty rooms.
    pub items_per_level: Dice,
    pub item_tables: Vec<ItemTables>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RuleNote {
    pub name: String,
    pub text: String,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Ruleset {
    pub id: String,
    pub name: String,
    pub figures: FigureSet,
    pub stat_line: String,
    pub contents: BTreeMap<Contents, u32>,
    pub doorways: Vec<DoorwayRow>,
    pub door_materials: BTreeMap<DoorMaterial, u32>,
    /// At most one doorway in this many is secret, or trapped.
    pub secret_one_in: Option<usize>,
    pub trapped_one_in: Option<usize>,
    /// The most XP of a creature of each monster level. Without it, a creature's level is its `dtg` table or Hit Dice.
    #[serde(default)]
    pub level_xp: Vec<u32>,
    pub matrix: Vec<MatrixRow>,
    /// The die of each level's printed wandering table. Without it, a table is drawn up for each level.
    #[serde(default)]
    pub wandering_dice: Vec<u32>,
    pub wandering_check: String,
    pub damage: BTreeMap<String, Vec<Dice>>,
    pub saves: BTreeMap<String, String>,
    /// Its wording of placeholders such as `check.force` and `time.short`. One that it lacks is worded as in `bx`.
    #[serde(default)]
    pub words: BTreeMap<String, String>,
    /// By class letter: rows of the first level that they hold for, then the five saving throws.
    #[serde(default)]
    pub save_rows: BTreeMap<String, Vec<[u32; 6]>>,
    /// By spell list and caster level: how many spells of each level. Without it, casters know one a level, and two more.
    #[serde(default)]
    pub spell_slots: BTreeMap<String, Vec<Vec<u32>>>,
    pub treasure: TreasureRules,
    pub notes: Vec<RuleNote>,
    /// Pages for the appendix, by id: `rules`, `options` and `turn`.
    #[serde(default)]
    pub reference: Vec<super::region::Procedure>,
}

impl Ruleset {
    pub fn level_for_xp(&self, xp: u32) -> u32 {
        1 + self.level_xp.iter().filter(|&&most| xp > most).count() as u32
    }
}

/// The entry for a level counted from 1, capped at the last.
pub fn at_level<T>(entries: &[T], level: u32) -> &T {
    &entries[(level.max(1) as usize).min(entries.len()) - 1]
}

/// The last row that starts at or before `level`.
pub fn row_for<T>(rows: &[T], level: u32, from: impl Fn(&T) -> u32) -> &T {
    rows.iter().rfind(|row| from(row) <= level).unwrap_or(&rows[0])
}
