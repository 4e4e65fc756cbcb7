//! What a plot's villain is doing in the dungeon. Its texts share the plot's vars.

use serde::Deserialize;

use super::{SceneRow, Thing, ThingRow, thing_row};
use crate::content::row_texts::RowTexts;
use crate::content::{NO_VARS, Needs, Placement, Prose, Sight};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SchemeRow {
    pub plot: String,
    /// What is true of the creatures that suit its villain.
    #[serde(default)]
    pub servants: Needs,
    pub errands: Option<Prose>,
    /// From the faintest, near the way in, to the strongest, near the lair.
    #[serde(default)]
    pub signs: Vec<Prose>,
    /// The thing that the last fight is about.
    pub lair: Option<ThingRow>,
    #[serde(default, rename = "minion")]
    pub minions: Vec<SceneRow>,
    #[serde(default, rename = "trap")]
    pub traps: Vec<ThingRow>,
}

thing_row!(
    /// A room where one part of a scheme goes on.
    StationRow {
        pub plot: String,
        pub id: String,
        /// Whether the plot's own words speak of it, so that every dungeon must have it.
        #[serde(default)]
        pub told: bool,
        /// Which of the plot's lieutenants keeps it, counted from 1.
        pub lieutenant: Option<u32>,
        /// What that lieutenant's band is doing at it.
        pub staff: Option<SceneRow>,
        /// It is in every dungeon of its plot. A pack's new stations are, unless they say otherwise.
        #[serde(default)]
        pub favoured: bool,
    }
);

impl StationRow {
    pub fn is_in_every_dungeon(&self) -> bool {
        self.told || self.favoured || self.lieutenant == Some(1)
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = RowTexts<'_>> {
        let staff = self.staff.iter().map(|scene| scene.texts(&NO_VARS));
        [self.thing().texts(&NO_VARS)].into_iter().chain(staff).map(|texts| texts.of_plot(&self.plot))
    }
}

impl SchemeRow {
    pub(super) fn texts(&self) -> impl Iterator<Item = RowTexts<'_>> {
        let own = RowTexts::new(self.errands.iter().chain(&self.signs)).needs(&self.servants);
        let things = self.lair.iter().chain(&self.traps).map(|row| row.thing().texts(&NO_VARS));
        let scenes = self.minions.iter().map(|scene| scene.texts(&NO_VARS));
        [own].into_iter().chain(things).chain(scenes).map(|texts| texts.of_plot(&self.plot))
    }
}
