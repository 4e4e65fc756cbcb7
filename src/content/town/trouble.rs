//! Rows for how a plot shows above ground.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::content::Prose;
use crate::content::row_texts::RowTexts;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TroubleRow {
    /// The id of its plot, whose vars it shares.
    pub plot: String,
    /// The ids of the events that could have brought the villain. Without any, all could.
    #[serde(default)]
    pub arrivals: Vec<String>,
    #[serde(default)]
    pub is_walled: bool,
    #[serde(default)]
    pub unspoken: Vec<String>,
    pub tavern: Prose,
    pub smithy: Prose,
    pub temple: Prose,
    pub trader: Prose,
    /// By kind of place.
    #[serde(default)]
    pub elsewhere: BTreeMap<String, Prose>,
    pub door: Prose,
    pub wild: Prose,
    pub neighbour: Prose,
    #[serde(default)]
    pub clues: Vec<Prose>,
    pub rumours: Option<VillainRumours>,
    #[serde(default, rename = "person")]
    pub people: Vec<TownspersonRow>,
}

/// One that is not wholly true comes with what is wrong with it.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct VillainRumours {
    pub r#true: Prose,
    pub partly: [Prose; 2],
    pub r#false: [Prose; 2],
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TownspersonRow {
    /// The plot's var that holds the name.
    pub var: String,
    pub role: Prose,
    pub at: Vec<String>,
    pub rules: Option<Prose>,
    pub age: u32,
    pub creature: Option<String>,
    pub look: Prose,
    pub manner: Prose,
    pub past: Prose,
    pub want: Prose,
    pub secret: Prose,
}

impl TroubleRow {
    /// By kind of place, the four services first.
    pub fn in_town(&self) -> impl Iterator<Item = (&str, &Prose)> {
        let services =
            [("tavern", &self.tavern), ("smithy", &self.smithy), ("temple", &self.temple), ("trader", &self.trader)];
        services.into_iter().chain(self.elsewhere.iter().map(|(kind, prose)| (kind.as_str(), prose)))
    }

    pub(super) fn texts(&self) -> RowTexts<'_> {
        let signs = self.in_town().map(|(_, prose)| prose).chain([&self.door, &self.wild, &self.neighbour]);
        let rumours = self.rumours.iter().flat_map(|it| [&it.r#true].into_iter().chain(&it.partly).chain(&it.r#false));
        let people = self.people.iter().flat_map(|it| {
            [&it.role, &it.look, &it.manner, &it.past, &it.want, &it.secret].into_iter().chain(&it.rules)
        });
        RowTexts::new(signs.chain(&self.clues).chain(rumours).chain(people))
            .of_plot(&self.plot)
            .own(&["what", "epithet"])
    }
}
