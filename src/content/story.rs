//! Rows for the frame of an adventure: plots, weaknesses, entrances, services and cultures.

use serde::{Deserialize, Serialize};

use super::{Facts, Needs, Prose, Vars, fact};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum VillainKind {
    Sorcerer,
    Priest,
    Dragon,
    Demon,
}

impl VillainKind {
    pub fn fact(self) -> Facts {
        match self {
            Self::Sorcerer => fact!("villain:sorcerer"),
            Self::Priest => fact!("villain:priest"),
            Self::Dragon => fact!("villain:dragon"),
            Self::Demon => fact!("villain:demon"),
        }
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PlotRow {
    /// The name by which the rows of its scheme know it.
    #[serde(default)]
    pub id: String,
    pub villain: VillainKind,
    pub culture: String,
    #[serde(default)]
    pub vars: Vars,
    pub epithet: Prose,
    pub title: Prose,
    pub background: Prose,
    pub hook: Prose,
    pub stakes: Prose,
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
