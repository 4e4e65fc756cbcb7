//! Rows for the frame of an adventure: plots, weaknesses, entrances, services and cultures.

use serde::Deserialize;

use super::{Needs, Prose, Vars};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PlotRow {
    /// The name by which the rows of its scheme know it.
    #[serde(default)]
    pub id: String,
    /// The kind, such as `hag`, which its creatures and weaknesses name too.
    pub villain: String,
    pub culture: String,
    #[serde(default)]
    pub vars: Vars,
    pub epithet: Prose,
    pub title: Prose,
    pub background: Prose,
    pub hook: Prose,
    pub stakes: Prose,
    /// How it is won, if not just by beating the villain.
    pub ending: Option<Prose>,
    pub scene: Prose,
    pub parley: Prose,
    pub hooks: Vec<Prose>,
    pub letter: Prose,
    pub clock: Vec<Prose>,
    pub agent: Prose,
    pub lieutenants: Vec<Prose>,
    pub captives: Prose,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct WeaknessRow {
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub vars: Vars,
    pub name: Prose,
    pub look: Prose,
    pub why: Prose,
    pub effect: Prose,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct EntranceRow {
    pub id: String,
    pub themes: Vec<String>,
    pub approach: Prose,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ServiceRow {
    pub kind: String,
    pub name: Prose,
    pub keeper: Prose,
    pub offer: Prose,
    pub prices: Prose,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Culture {
    pub id: String,
    pub person: Prose,
    pub place: Prose,
    pub parts: Vars,
}
