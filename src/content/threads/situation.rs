//! A faction's trouble, which decides what each of its groups is doing.

use serde::Deserialize;

use super::{SceneRow, ThingRow};
use crate::content::row_texts::RowTexts;
use crate::content::{Needs, Prose, Vars};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SituationRow {
    pub id: String,
    /// Of the faction's folk.
    #[serde(default)]
    pub needs: Needs,
    /// Whether it is for a faction that works for the villain.
    #[serde(default)]
    pub serves: bool,
    #[serde(default)]
    pub vars: Vars,
    pub summary: Prose,
    pub want: Prose,
    pub fear: Prose,
    pub offer: Prose,
    pub errands: Option<Prose>,
    pub sentry: SceneRow,
    pub chief: SceneRow,
    pub living: Option<SceneRow>,
    pub work: Option<SceneRow>,
    /// In a room of theirs that nobody is in.
    pub larder: Option<ThingRow>,
    /// It is chosen before the others. A pack's new situations are, unless they say otherwise.
    #[serde(default)]
    pub favoured: bool,
}

impl SituationRow {
    pub(super) fn texts(&self) -> impl Iterator<Item = RowTexts<'_>> {
        let own = RowTexts::new([&self.summary, &self.want, &self.fear, &self.offer].into_iter().chain(&self.errands));
        let own = own.vars(&self.vars).needs(&self.needs).own(&["band", "leader", "he", "him", "his"]);
        let scenes = [&self.sentry, &self.chief].into_iter().chain(&self.living).chain(&self.work);
        let larder = self.larder.iter().map(|row| row.thing().texts(&self.vars));
        [own].into_iter().chain(scenes.map(|scene| scene.texts(&self.vars))).chain(larder)
    }
}
