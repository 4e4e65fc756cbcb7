//! Rows for valuables, magic items, relics and spells.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Needs, Prose, Vars};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum ValuableKind {
    Gem,
    Jewellery,
    Goods,
    Art,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ValuableRow {
    pub kind: ValuableKind,
    pub text: Prose,
    pub gp: [u32; 2],
    /// It is too big for a chest or a nook, so it is never a `{prize}`, and stands beside the rest of a hoard.
    #[serde(default)]
    pub bulky: bool,
    #[serde(default)]
    pub needs: Needs,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ItemRow {
    pub name: Prose,
    pub article: Option<String>,
    /// Such as `wand`, where the system sorts its items.
    pub kind: Option<String>,
    pub rarity: Option<String>,
    #[serde(default)]
    pub attunement: bool,
    pub effect: Prose,
    pub tables: BTreeMap<String, u32>,
    /// The least party level for which it is found.
    #[serde(default)]
    pub from: u32,
    #[serde(default)]
    pub cursed: bool,
    /// It is found before others. A pack's new items are, unless they say otherwise.
    #[serde(default)]
    pub favoured: bool,
    #[serde(default)]
    pub vars: Vars,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RelicRow {
    pub name: Prose,
    pub look: Prose,
    pub past: Prose,
    pub effect: Prose,
    #[serde(default)]
    pub vars: Vars,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SpellList {
    Mage,
    Priest,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SpellRow {
    pub system: String,
    pub list: SpellList,
    pub level: u32,
    pub name: String,
    pub effect: String,
    /// Of use in a fight, so that monsters prefer it.
    #[serde(default)]
    pub combat: bool,
    /// What it does in a simulated fight.
    pub power: Option<super::Power>,
}
