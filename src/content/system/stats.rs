//! The general stat block, and the table of ranks by which a system fills one in.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::are_small;
use crate::content::power::{is_default, sparse};
use crate::dice::Dice;

/// The order of a block's `abilities`.
pub const ABILITIES: [Score; 6] = [Score::Str, Score::Dex, Score::Con, Score::Int, Score::Wis, Score::Cha];
const USUAL_LEGENDARY_USES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Score {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

impl Score {
    pub fn name(self) -> &'static str {
        ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"][self as usize]
    }

    pub fn short(self) -> &'static str {
        &self.name()[..3]
    }
}

pub fn modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

/// Such as `1d6+2 piercing`. The type may be left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String", into = "String")]
pub struct Damage {
    pub dice: Dice,
    pub kind: String,
}

impl TryFrom<String> for Damage {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (dice, kind) = text.split_once(' ').unwrap_or((&text, ""));
        Ok(Self { dice: dice.parse()?, kind: kind.to_owned() })
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.dice, if self.kind.is_empty() { "" } else { " " }, self.kind)
    }
}

impl From<Damage> for String {
    fn from(damage: Damage) -> Self {
        damage.to_string()
    }
}

/// The traits that the simulator knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Knack {
    LegendaryResistance,
    MagicResistance,
    PackTactics,
}

sparse! {
    /// In feet a round.
    Speed {
        walk: u32,
        burrow: u32,
        climb: u32,
        fly: u32,
        swim: u32,
        hover: bool,
    }
}

sparse! {
    /// A trait, or an action of any sort.
    Entry {
        name: String,
        /// The least roll of 1d6 that brings it back.
        recharge: u32,
        per_day: u32,
        /// Any other words for the brackets after its name.
        limit: String,
        hit: Option<i32>,
        reach: u32,
        range: String,
        /// What every hit deals.
        damage: Vec<Damage>,
        save: Option<Score>,
        dc: i32,
        area: String,
        /// What a failed save costs.
        fail: Vec<Damage>,
        half: bool,
        /// For the simulator: what a hit or a failed save inflicts, and for how long.
        condition: String,
        rounds: u32,
        /// The actions that it is made of, and how many of each.
        makes: BTreeMap<String, u32>,
        /// By how often they can be cast.
        spells: BTreeMap<String, Vec<String>>,
        spell_hit: Option<i32>,
        does: Option<Knack>,
        /// Hit points regained each round.
        heals: i32,
        text: String,
    }
}

sparse! {
    /// A creature's block in one system. Only `system`, `id` and either `cr` or `like` must be given.
    Stats {
        system: String,
        /// The creature's.
        id: String,
        /// The creature whose block it shares.
        like: String,
        /// What the system's own books call it.
        name: String,
        size: String,
        #[serde(rename = "type")]
        kind: String,
        alignment: String,
        ac: i32,
        initiative: Option<i32>,
        hp: Option<Dice>,
        speed: Speed,
        /// Str, Dex, Con, Int, Wis and Cha.
        abilities: Option<[i32; 6]>,
        saves: BTreeMap<Score, i32>,
        skills: BTreeMap<String, i32>,
        vulnerable: Vec<String>,
        resists: Vec<String>,
        immune: Vec<String>,
        senses: String,
        languages: String,
        gear: String,
        cr: String,
        xp: Option<u32>,
        proficiency: i32,
        /// Of its `special` and its spells, where it has no figure of its own.
        dc: i32,
        traits: Vec<Entry>,
        actions: Vec<Entry>,
        bonus_actions: Vec<Entry>,
        reactions: Vec<Entry>,
        legendary_uses: u32,
        legendary: Vec<Entry>,
        lair: Vec<Entry>,
    }
}

/// A block as a table gives it, which may have gaps.
pub type StatsRow = Stats;

/// What is usual for creatures of one challenge rating.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rank {
    pub cr: String,
    pub xp: u32,
    /// The least `bx` XP of a creature that is converted to it. None is, if it has none.
    pub from: Option<u32>,
    pub ac: i32,
    pub hp: u32,
    pub hit: i32,
    /// In a round.
    pub damage: u32,
    pub dc: i32,
    #[serde(default)]
    pub pb: i32,
}

/// What a system that reads `stats` must give.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct StatsRules {
    /// From the weakest.
    pub ranks: Vec<Rank>,
    /// Whether the appendix prints whole blocks, and not only the stat line.
    pub whole_blocks: bool,
    /// For converted attacks: each type of damage, and the words of attacks' names that deal it.
    pub damage_types: BTreeMap<String, Vec<String>>,
    /// The type of any other.
    pub usual_damage: String,
    /// For converted creatures: a type and the kind that has it, of which the first that fits is taken.
    pub types: Vec<[String; 2]>,
    /// What converted creatures of a type are immune to.
    pub immunities: BTreeMap<String, Vec<String>>,
    /// The legendary actions of a villain who has none, and no lair actions. The first is one of its attacks.
    pub villain: Vec<Entry>,
}

impl StatsRules {
    pub fn rank(&self, cr: &str) -> Option<&Rank> {
        self.ranks.iter().find(|rank| rank.cr == cr)
    }
}

impl Entry {
    /// The mean damage of a hit.
    pub fn harm(&self) -> f64 {
        self.damage.iter().map(|it| it.dice.mean()).sum()
    }
}

impl Stats {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        [&self.traits, &self.actions, &self.bonus_actions, &self.reactions, &self.legendary, &self.lair]
            .into_iter()
            .flatten()
    }

    pub fn score(&self, score: Score) -> i32 {
        self.abilities.map_or(10, |all| all[score as usize])
    }

    pub fn save(&self, score: Score) -> i32 {
        self.saves.get(&score).copied().unwrap_or_else(|| modifier(self.score(score)))
    }

    pub fn initiative(&self) -> i32 {
        self.initiative.unwrap_or_else(|| modifier(self.score(Score::Dex)))
    }

    pub fn average_hp(&self) -> u32 {
        self.hp.map_or(1, |dice| dice.mean().max(1.0) as u32)
    }

    pub fn legendary_uses(&self) -> u32 {
        if self.legendary_uses == 0 { USUAL_LEGENDARY_USES } else { self.legendary_uses }
    }

    /// The actions that an entry is made of.
    pub fn parts_of<'s>(&'s self, entry: &'s Entry) -> impl Iterator<Item = (u32, &'s Entry)> {
        self.actions.iter().filter_map(|action| Some((*entry.makes.get(&action.name)?, action)))
    }

    /// The attacks of its usual round: those of its multiattack, or else its best, in melee if it has any.
    pub fn routine(&self) -> Vec<(u32, &Entry)> {
        let attacks = |entry| Vec::from_iter(self.parts_of(entry).filter(|(_, part)| part.hit.is_some()));
        let several = self.actions.iter().filter(|it| it.recharge == 0).map(attacks).find(|parts| !parts.is_empty());
        several.unwrap_or_else(|| {
            let each = self.actions.iter().rev().filter(|it| it.hit.is_some() && it.recharge + it.per_day == 0);
            let is_melee = |it: &Entry| it.reach > 0 || it.range.is_empty();
            let best = each.max_by(|a, b| is_melee(a).cmp(&is_melee(b)).then(a.harm().total_cmp(&b.harm())));
            Vec::from_iter(best.map(|best| (1, best)))
        })
    }

    /// Each once.
    pub fn spells(&self) -> Vec<String> {
        let mut all = Vec::new();
        for name in self.entries().flat_map(|entry| entry.spells.values().flatten()) {
            all.extend((!all.contains(name)).then(|| name.clone()));
        }
        all
    }

    pub(super) fn is_sound(&self) -> bool {
        let entry = |it: &Entry| {
            let counts = it.makes.values().chain([&it.recharge, &it.per_day, &it.rounds]);
            are_small(it.hit.iter().chain([&it.dc, &it.heals]))
                && counts.copied().all(|count| count <= 100)
                && it.damage.len() + it.fail.len() < 10
        };
        let figures = self.abilities.iter().flatten().chain(self.saves.values()).chain(self.skills.values());
        are_small(figures.chain(&self.initiative).chain([&self.ac, &self.dc]))
            && self.legendary_uses <= 100
            && self.entries().all(entry)
    }

    /// What is wrong with a row, whatever its system.
    pub(in crate::content) fn faults(&self) -> Vec<String> {
        let id = &self.id;
        let parts = self.entries().flat_map(|entry| entry.makes.keys());
        let unknown = parts.filter(|part| self.actions.iter().all(|action| action.name != **part));
        let no_dc = self.entries().filter(|entry| entry.save.is_some() && entry.dc == 0);
        let has_no_rank = self.cr.is_empty() == self.like.is_empty();
        (unknown.map(|part| format!("`{part}` is not one of the actions of `{id}`")))
            .chain(no_dc.map(|entry| format!("`{}` of `{id}` has a save, and no `dc`", entry.name)))
            .chain(has_no_rank.then(|| format!("the stats of `{id}` need either `cr` or `like`")))
            .chain((!self.is_sound()).then(|| format!("the stats of `{id}` have figures far out of range")))
            .collect()
    }
}
