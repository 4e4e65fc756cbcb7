//! Rows for battle maps, and for the wilderness sites that have a map of their own.

use serde::{Deserialize, Serialize};

use super::row_texts::RowTexts;
use super::{Content, Needs, Prose, Sight};

/// A lettered spot that any plan may name by its id.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SpotRow {
    pub id: String,
    pub name: Prose,
    pub rule: Prose,
}

/// A hazard or thing to use, for a plan that has a place for one.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct GambitRow {
    pub setting: String,
    pub prop: String,
    /// Whether it has to be noticed, and so is on the DM's map alone.
    #[serde(default)]
    pub hidden: bool,
    pub name: Prose,
    pub rule: Prose,
}

/// What an area of a site is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum PartRole {
    Approach,
    Watch,
    Common,
    Leader,
    Store,
    Captive,
    Odd,
}

impl PartRole {
    pub const ALL: [Self; 7] =
        [Self::Approach, Self::Watch, Self::Common, Self::Leader, Self::Store, Self::Captive, Self::Odd];

    /// What a key's texts may name: the area of each role, in order, and then its creatures.
    pub const PLACEHOLDERS: [&str; 9] = [
        "area.approach",
        "area.watch",
        "area.common",
        "area.leader",
        "area.store",
        "area.captive",
        "area.odd",
        "who",
        "leader",
    ];

    /// Its name in a plan.
    pub fn id(self) -> &'static str {
        Self::PLACEHOLDERS[self as usize].trim_start_matches("area.")
    }
}

/// The `site` of the areas that serve a site which has none of its own.
pub const ANY_SITE: &str = "any";

/// Which of a site's creatures are in an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Post {
    /// Those that its hex shows, doing what it says.
    Seen,
    /// The others, where there are five or more in all.
    Rest,
    Leader,
}

/// The creatures of an area.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PostRow {
    pub post: Post,
    pub look: Prose,
    pub detail: Prose,
}

/// A keyed area of a site.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PartRow {
    /// The id of the site that it is written for. Without one, it may turn up in any.
    pub site: Option<String>,
    pub map: String,
    pub role: PartRole,
    pub name: Prose,
    #[serde(default)]
    pub needs: Needs,
    pub prop: String,
    /// Whether its prop has to be noticed, and so is on the DM's map alone.
    #[serde(default)]
    pub hidden: bool,
    pub look: Prose,
    pub detail: Prose,
    pub folk: Option<PostRow>,
}

impl Content {
    pub(super) fn site_texts(&self) -> Vec<RowTexts<'_>> {
        let spots = self.spots.iter().map(|row| RowTexts::new([&row.name, &row.rule]));
        let gambits = self.gambits.iter().map(|row| RowTexts::new([&row.name, &row.rule]));
        let parts = self.parts.iter().map(|row| {
            let sight = Sight { look: &row.look, prop: Some(&row.prop), count: None, place: None };
            let folk = row.folk.iter().flat_map(|folk| [&folk.look, &folk.detail]);
            RowTexts::new(folk.chain([&row.name, &row.detail]))
                .sight(Some(sight))
                .needs(&row.needs)
                .own(&PartRole::PLACEHOLDERS)
        });
        spots.chain(gambits).chain(parts).collect()
    }
}
