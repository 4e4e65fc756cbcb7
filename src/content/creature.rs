//! The bestiary's rows.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::system::{BxFigures, DtgFigures, Version, convert};
use super::{Facts, Prose, Ruleset, SpellList, fact};
use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Habitat {
    Dungeon,
    Cave,
    Tomb,
    Mine,
    Sewer,
    Fungal,
    Ice,
    Fire,
    Water,
    Fey,
    Arcane,
    Temple,
    Clear,
    Forest,
    Hills,
    Mountains,
    Swamp,
    Desert,
    Jungle,
    Barrens,
    River,
    Sea,
    Town,
}

impl Habitat {
    pub fn is_underground(self) -> bool {
        self <= Self::Temple
    }
}

/// How a creature comes to have treasure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Habit {
    None,
    Gut,
    Bones,
    Worn,
    Carried,
    Hoard,
    Body,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Pronoun {
    #[default]
    It,
    He,
    She,
    Either,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Parts {
    pub name: String,
    pub gp: u32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Casting {
    pub list: SpellList,
    pub level: u32,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CreatureRow {
    pub id: String,
    pub name: String,
    pub plural: String,
    pub kinds: Vec<String>,
    pub mind: String,
    pub size: String,
    #[serde(default)]
    pub traits: Vec<String>,
    /// Words of the tables' own choosing, for other rows' `needs`.
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub pronoun: Pronoun,
    /// Whose names its leaders bear, if not those usual for its kinds.
    pub culture: Option<String>,
    pub habitat: Vec<Habitat>,
    pub group: Dice,
    pub treasure: Habit,
    pub parts: Option<Parts>,
    /// What one and several are taken for at first sight.
    pub guise: Option<[String; 2]>,
    pub look: Prose,
    pub wants: Prose,
    pub fights: Prose,
    pub signs: Prose,
    pub noise: Option<Prose>,
    pub special: Option<Prose>,
    /// Takes the place of `special` where the `dtg` figures are read.
    pub dtg_special: Option<Prose>,
    pub spells: Option<Casting>,
    #[serde(default)]
    pub pets: Vec<String>,
    /// The only systems under which it is met; any, if none.
    #[serde(default)]
    pub systems: Vec<String>,
    pub bx: Option<BxFigures>,
    pub dtg: Option<DtgFigures>,
    #[serde(default)]
    pub combat: super::Combat,
    pub villain: Option<String>,
    #[serde(default)]
    pub coven: bool,
    /// It starts no fights, so it is never the foe of a battle map.
    #[serde(default)]
    pub peaceable: bool,
    /// Its hit points are the most that its dice can give, as a hydra's are.
    #[serde(default)]
    pub full_hit_points: bool,
    /// It is only met as itself. Scenes assume creatures that can see, can be looked at and can give way.
    #[serde(default)]
    pub unscripted: bool,
    /// It is met before others of its level. A pack's new creatures are, unless they say otherwise.
    #[serde(default)]
    pub favoured: bool,
}

/// A row with its facts worked out and its figures in the two older systems. The generator reads its `version`.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "CreatureRow"))]
#[serde(try_from = "CreatureRow")]
pub struct Creature {
    pub row: CreatureRow,
    pub facts: Facts,
    pub bx: BxFigures,
    pub dtg: DtgFigures,
    /// For each system, living and risen.
    versions: Vec<[OnceLock<Version>; 2]>,
}

impl CreatureRow {
    pub(super) fn has_older_figures(&self) -> bool {
        self.bx.is_some() || self.dtg.is_some()
    }

    /// Whether it can be given a part in a scene or a faction.
    pub fn can_take_a_part(&self) -> bool {
        !(self.coven || self.peaceable || self.unscripted)
    }
}

impl Creature {
    /// One that has only a block, and is met under any system, gets the older figures from that.
    pub(super) fn link(&mut self, rulesets: &[Ruleset]) {
        self.versions.resize_with(rulesets.len(), Default::default);
        if self.row.has_older_figures() || !self.row.systems.is_empty() {
            return;
        }
        let block = |rules: &Ruleset| {
            let own = rules.block(&self.row.id)?;
            Some(convert::to_older(rules.block(&own.like).unwrap_or(own), self.facts, &rules.stats))
        };
        if let Some(bx) = rulesets.iter().find_map(block) {
            (self.dtg, self.bx) = (DtgFigures::converted(&bx), bx);
        }
    }

    pub fn is_in(&self, rules: &Ruleset) -> bool {
        // Its block may have been sifted out of the tables.
        let has_figures = || self.row.has_older_figures() || rules.block(&self.row.id).is_some();
        self.row.systems.is_empty() || self.row.systems.contains(&rules.id) && has_figures()
    }

    pub fn version(&self, is_risen: bool, rules: &Ruleset) -> &Version {
        self.versions[rules.place()][usize::from(is_risen)].get_or_init(|| Version::of(self, is_risen, rules))
    }

    pub fn noun(&self, count: u32) -> &str {
        if count == 1 { &self.row.name } else { &self.row.plural }
    }
}

impl TryFrom<CreatureRow> for Creature {
    type Error = String;

    fn try_from(row: CreatureRow) -> Result<Self, String> {
        let facts = Facts::parse_all("kind:", &row.kinds)?
            | Facts::parse_all("", row.traits.iter().chain([&row.mind, &row.size]))?
            | fact!("caster").when(row.spells.is_some());
        let abilities = u32::from(row.special.is_some()) + u32::from(row.spells.is_some());
        let (bx, dtg) = match (&row.bx, &row.dtg) {
            (Some(bx), Some(dtg)) => (bx.clone(), dtg.clone()),
            (Some(bx), None) => (bx.clone(), DtgFigures::converted(bx)),
            (None, Some(dtg)) => (BxFigures::converted(dtg, facts, abilities), dtg.clone()),
            (None, None) => (BxFigures::converted(&DtgFigures::none(), facts, 0), DtgFigures::none()),
        };
        Ok(Self { row, facts, bx, dtg, versions: Vec::new() })
    }
}
