//! A rule system: its stat line, stocking odds, saves and treasure.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Prose;
use super::system::{FightRules, FigureSet, Stats, StatsRules};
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

/// How hard a fight is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Low,
    Moderate,
    High,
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
    /// The chance that a lasting item has a curse besides; 6 if omitted.
    pub cursed_percent: Option<u32>,
    /// 5 if omitted.
    pub gp_per_platinum: Option<u32>,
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
    /// What every book must print.
    #[serde(default)]
    pub credit: String,
    pub figures: FigureSet,
    #[serde(default)]
    pub stats: StatsRules,
    /// Without it, fights are rolled as in the built-in system that reads the same figures.
    pub fight: Option<FightRules>,
    /// By level, the XP for each character of a low, a moderate and a high fight. Without it, groups go by Hit Dice.
    #[serde(default)]
    pub budget: Vec<[u32; 3]>,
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
    /// Its wording of placeholders such as `check.force` and `time.short`. A list goes by level.
    /// One that it lacks is worded as in `bx`.
    #[serde(default)]
    pub words: BTreeMap<String, Prose>,
    /// What it adds to the book's traps, puzzles, doors and levels, if anything. A list goes by level.
    #[serde(default)]
    pub rulings: BTreeMap<String, Prose>,
    /// By class letter: rows of the first level that they hold for, then the five saving throws.
    #[serde(default)]
    pub save_rows: BTreeMap<String, Vec<[u32; 6]>>,
    /// By spell list and caster level: how many spells of each level. Without it, casters know one a level, and two more.
    #[serde(default)]
    pub spell_slots: BTreeMap<String, Vec<Vec<u32>>>,
    pub treasure: TreasureRules,
    pub notes: Vec<RuleNote>,
    /// Pages for the appendix, by id: `rules`, `options` and `turn`. `land` and `sea` replace the wilderness's.
    #[serde(default)]
    pub reference: Vec<super::region::Procedure>,
    #[serde(skip)]
    blocks: Blocks,
}

#[derive(Debug, Default)]
struct Blocks {
    /// The system's place in its tables.
    place: usize,
    rows: Vec<Stats>,
    /// Files of more, as JSON.
    unread: Vec<&'static str>,
    read: OnceLock<BTreeMap<String, Stats>>,
}

impl Ruleset {
    pub(super) fn take_blocks(&mut self, place: usize, rows: Vec<Stats>, unread: Vec<&'static str>) {
        self.blocks = Blocks { place, rows, unread, read: OnceLock::new() };
    }

    pub(super) fn place(&self) -> usize {
        self.blocks.place
    }

    /// A creature's own block, as the tables give it.
    pub(super) fn block(&self, id: &str) -> Option<&Stats> {
        let read = self.blocks.read.get_or_init(|| {
            // The tests prove that the embedded files can be read.
            let files = self.blocks.unread.iter().filter_map(|text| serde_json::from_str::<super::Content>(text).ok());
            let rows = files.flat_map(|file| file.stats).chain(self.blocks.rows.iter().cloned());
            rows.map(|row| (row.id.clone(), row)).collect()
        });
        read.get(id)
    }

    pub fn fight(&self) -> FightRules {
        self.fight.unwrap_or_else(|| FightRules::usual_with(self.figures))
    }

    /// The strength of the creatures in a fight, for each character of a level.
    pub fn strength_for(&self, grade: Grade, level: u32) -> f64 {
        if self.budget.is_empty() {
            f64::from(level) + [0.0, 0.5, 0.75][grade as usize]
        } else {
            at_level(&self.budget, level)[grade as usize].into()
        }
    }

    /// A strength, in the levels of the characters who would be a match for it.
    pub fn in_levels(&self, strength: f64, level: u32) -> f64 {
        strength * (f64::from(level) / self.strength_for(Grade::Low, level).max(1.0))
    }

    /// Its wording of a placeholder, and what stands for the `#` in that.
    pub fn wording<'n>(&self, name: &'n str) -> Option<(&Prose, &'n str)> {
        let with_argument = || {
            let (stem, argument) = name.split_once(' ')?;
            Some((self.words.get(&format!("{stem} #"))?, argument))
        };
        self.words.get(name).map(|words| (words, "")).or_else(with_argument)
    }

    pub(super) fn faults(&self) -> impl Iterator<Item = String> {
        let lacks_ranks = self.figures == FigureSet::Stats && self.stats.ranks.is_empty();
        let TreasureRules { per_character, unguarded, item_tables, .. } = &self.treasure;
        let has_empty_list = [per_character.len(), unguarded.len(), item_tables.len(), self.matrix.len()].contains(&0)
            || self.matrix.iter().any(|row| row.faces.is_empty())
            || self.damage.values().any(Vec::is_empty)
            || self.spell_slots.values().any(Vec::is_empty)
            || self.save_rows.values().any(Vec::is_empty);
        let faults = [
            (has_empty_list, "has a list that goes by level, with no entry"),
            (self.contents.values().all(|&weight| weight == 0), "gives no `contents` a weight"),
            (self.doorways.iter().all(|row| row.weight == 0), "gives no `doorways` a weight"),
            ([self.secret_one_in, self.trapped_one_in].contains(&Some(0)), "allows one door in 0"),
            (lacks_ranks, "reads `stats`, and has no `stats.ranks`"),
            (!self.fight.is_none_or(|fight| fight.is_sound()), "needs dice of 2 to 100 sides in `fight`"),
            (self.budget.iter().flatten().any(|&xp| xp == 0), "has a `budget` of 0"),
            (self.treasure.gp_per_platinum == Some(0), "has a `gp_per_platinum` of 0"),
        ];
        faults.into_iter().filter(|(holds, _)| *holds).map(|(_, fault)| format!("the ruleset `{}` {fault}", self.id))
    }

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
