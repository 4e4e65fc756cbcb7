//! Rows for making characters: classes, peoples, talents and arms (see `docs/contributing/systems.md`).

use std::collections::BTreeMap;

use serde::Deserialize;

use super::SpellList;
use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Ability {
    Str,
    Int,
    Wis,
    Dex,
    Con,
    Cha,
}

/// How one rule system makes characters.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Creation {
    pub system: String,
    pub alignments: BTreeMap<String, u32>,
    /// Nothing is rolled: a character has its class's standard scores, and average hit points.
    #[serde(default)]
    pub fixed: bool,
    /// By level.
    #[serde(default)]
    pub proficiency: Vec<i32>,
    /// The levels at which the first of a class's prime abilities that is under 20 rises by 2.
    #[serde(default)]
    pub raises: Vec<u32>,
    /// Gold at first level.
    pub purse: Dice,
    /// The chance, for each level above the first, of each sort of magic item.
    pub magic_percent: u32,
    /// The levels from which magic arms are +1, +2 and so on.
    pub magic_arms: Vec<u32>,
    /// The classes of the party that fights are rated for, in the order in which it grows.
    pub party: Vec<String>,
    /// The classes of the ready-made characters: one from each list.
    pub ready_made: Vec<Vec<String>>,
    pub pack: Vec<Goods>,
    /// One or two are bought with what is left.
    pub extras: Vec<Goods>,
    /// Each field of background knowledge, and its branches.
    #[serde(default)]
    pub backgrounds: BTreeMap<String, Vec<String>>,
    /// What the players need to be told of their sheets.
    pub notes: Vec<super::RuleNote>,
    #[serde(rename = "class")]
    pub classes: Vec<Class>,
    #[serde(default, rename = "people")]
    pub peoples: Vec<People>,
    #[serde(rename = "talent")]
    pub talents: Vec<TalentRow>,
    pub arms: BTreeMap<String, Arm>,
}

/// A thing, and its price in gold.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Goods(pub String, pub u32);

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub id: String,
    pub name: String,
    /// The id of the like class of another system, which finds this one too.
    pub like: Option<String>,
    pub culture: Option<String>,
    pub prime: Vec<Ability>,
    #[serde(default)]
    pub least: BTreeMap<Ability, i32>,
    pub top_level: Option<u32>,
    pub hit_die: u32,
    /// Hit points for each level after the ninth, in place of a die.
    pub fixed_hp: Option<u32>,
    /// Its rows of the ruleset's `save_rows`.
    pub saves_as: Option<String>,
    /// How many levels it takes to improve by 2 to hit.
    pub attack_step: Option<u32>,
    /// The saves that it is proficient in.
    #[serde(default)]
    pub saves: Vec<Ability>,
    /// Each with its ability, and how many times its proficiency counts.
    #[serde(default)]
    pub skills: Vec<(String, Ability, i32)>,
    /// What it saves against at +4.
    #[serde(default)]
    pub resists: Vec<String>,
    pub magic: Option<Magic>,
    /// Talents of its choice: at first level, and at each later one.
    #[serde(default)]
    pub picks: [u32; 2],
    /// Sets of arms, the melee weapon first.
    pub kits: Vec<Vec<String>>,
    #[serde(default)]
    pub gear: Vec<Goods>,
    /// The item tables that it may have something from.
    #[serde(default)]
    pub items: Vec<String>,
    pub standard: Option<Standard>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Magic {
    pub list: SpellList,
    /// By level, in place of the ruleset's `spell_slots`.
    pub slots: Option<Vec<Vec<u32>>>,
    /// For a caster who picks spells as talents: spells a day over its level, and the ability that adds to them.
    pub a_day: Option<(u32, Ability)>,
    /// For a caster who has those of its class's favourites that its slots reach: the ability that sets their DC.
    pub ability: Option<Ability>,
}

/// The class's member of the party that fights are rated for. It has the first kit with a shield, if any has one.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Standard {
    pub abilities: [i32; 6],
    /// Talents and spells, best first.
    #[serde(default)]
    pub favourites: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct People {
    pub id: String,
    pub culture: String,
    pub weight: u32,
    pub classes: Vec<String>,
    #[serde(default)]
    pub abilities: [i32; 6],
    #[serde(rename = "move")]
    pub speed: i32,
    #[serde(default)]
    pub resists: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TalentRow {
    pub name: String,
    /// `#` stands for the entry of `by_level`.
    pub text: String,
    /// The classes and peoples that have it from `level` on.
    #[serde(default)]
    pub innate: Vec<String>,
    /// Those that may pick it; `any` is everyone.
    #[serde(default)]
    pub open_to: Vec<String>,
    #[serde(default)]
    pub level: u32,
    #[serde(default)]
    pub by_level: Vec<u32>,
    /// A tag of the arms that `adds` works with, or `first` for the weapon in hand.
    pub with: Option<String>,
    #[serde(default)]
    pub adds: Adds,
}

/// What a talent adds to the sheet's figures.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Adds {
    pub attack: i32,
    pub damage: i32,
    pub damage_dice: Option<Dice>,
    pub defence: i32,
    pub hp: i32,
    pub hp_a_level: i32,
    /// The sides of the dice, as many as `by_level` gives, that it adds to one hit in a round.
    pub once_a_turn: u32,
    pub initiative: i32,
    #[serde(rename = "move")]
    pub speed: i32,
    pub blows: i32,
    pub saves: i32,
    pub spells: i32,
    pub ability: Option<Ability>,
    pub turning: bool,
}

/// A weapon, a suit of armour or a shield.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Arm {
    pub damage: Option<Dice>,
    #[serde(default)]
    pub defence: i32,
    /// The most that Dexterity adds to its wearer's defence.
    pub most_dex: Option<i32>,
    /// What it takes off the wearer's move.
    #[serde(default)]
    pub slows: i32,
    #[serde(default)]
    pub gp: u32,
    /// The least level at which a character has it.
    #[serde(default)]
    pub level: u32,
    #[serde(default)]
    pub tags: Vec<String>,
}

impl Arm {
    pub fn is(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }
}

impl Creation {
    pub fn class(&self, id: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.id == id || class.like.as_deref() == Some(id))
    }

    fn arms_a_beginner(&self, class: &Class) -> bool {
        class.kits.iter().any(|kit| kit.iter().all(|id| self.arms.get(id).is_some_and(|arm| arm.level <= 1)))
    }

    /// It may have lost classes or kits to words that were left out.
    pub fn can_make_a_party(&self) -> bool {
        self.party.iter().any(|id| self.class(id).is_some_and(|class| class.standard.is_some()))
            && self.classes.iter().all(|class| self.arms_a_beginner(class))
    }

    /// Names that its rows use and it does not define.
    pub(super) fn faults(&self) -> Vec<String> {
        let talents = self.talents.iter().flat_map(|talent| talent.innate.iter().chain(&talent.open_to));
        let takers = talents.filter(|id| *id != "any" && self.peoples.iter().all(|people| people.id != **id));
        let classes = takers
            .chain(self.ready_made.iter().flatten())
            .chain(self.peoples.iter().flat_map(|people| &people.classes))
            .filter(|id| self.class(id).is_none())
            .map(|id| format!("there is no class `{id}`"));
        let party = self.party.iter().filter(|id| self.class(id).is_none_or(|class| class.standard.is_none()));
        let is_kit = |kit: &Vec<String>| {
            kit.iter().all(|arm| self.arms.contains_key(arm))
                && kit.first().is_some_and(|first| self.arms[first].damage.is_some())
        };
        let is_armed = |class: &Class| class.kits.iter().all(is_kit) && self.arms_a_beginner(class);
        let unarmed = self.classes.iter().filter(|class| !is_armed(class));
        classes
            .chain(party.map(|id| format!("class `{id}` is in the party, and has no `standard`")))
            .chain(unarmed.map(|class| {
                format!("class `{}` needs kits of known arms, a weapon first, and one for level 1", class.id)
            }))
            .chain(self.party.is_empty().then(|| format!("`{}` has no party", self.system)))
            .collect()
    }
}
