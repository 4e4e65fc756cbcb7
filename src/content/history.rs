//! Rows for a dungeon's past: its rocks, and the events of its ages.

use serde::{Deserialize, Serialize};

use super::row_texts::RowTexts;
use super::{Content, Prose, Sight, Vars};

/// How a rock is shaded in the section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Grain {
    Bricks,
    Dots,
    Dashes,
    Folds,
    Crosses,
    Columns,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RockRow {
    pub name: String,
    pub grain: Grain,
    pub depth: [u32; 2],
    pub seams: Vec<String>,
}

/// How a seam is drawn in the section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SeamSign {
    Hollows,
    Water,
    Vein,
    Crystals,
    Fire,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SeamRow {
    pub id: String,
    pub name: String,
    pub sign: SeamSign,
    pub wild: Option<String>,
    pub worked: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Age {
    Stone,
    Ancient,
    Builders,
    Fall,
    Settlers,
    Villain,
}

/// The sort of room that a mark of the story goes in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum MarkPlace {
    #[default]
    Quiet,
    /// By a stair.
    Gate,
    Hoard,
    /// Among a faction's rooms.
    Held,
    /// Where no key or search is needed.
    Open,
    /// Where no creatures are, for someone who is not their prisoner.
    Apart,
}

/// A thing that the story puts in a room.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MarkRow {
    #[serde(default)]
    pub place: MarkPlace,
    pub prop: Option<String>,
    pub look: Prose,
    pub detail: Prose,
    pub handout: Option<Prose>,
}

impl MarkRow {
    pub(super) fn add_to<'c>(&'c self, mut texts: RowTexts<'c>) -> RowTexts<'c> {
        texts.templates.extend([&self.detail].into_iter().chain(&self.handout).flat_map(Prose::templates));
        texts.sight(Some(Sight { look: &self.look, prop: self.prop.as_deref(), count: None, place: None }))
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct EventRow {
    /// By which a plot's trouble can choose how its villain came.
    pub id: Option<String>,
    pub age: Age,
    #[serde(default)]
    pub vars: Vars,
    pub title: Prose,
    pub text: Prose,
    #[serde(rename = "trace")]
    pub traces: Vec<MarkRow>,
    /// What the age of stone made.
    pub seam: Option<String>,
    /// Of the ancient thing, or the builders.
    pub name: Option<Prose>,
    pub culture: Option<String>,
    #[serde(default)]
    pub seeks: Vec<String>,
    #[serde(default)]
    pub themes: Vec<String>,
    /// A seam, or `nest`, that the builders must have dug near to fall in this way.
    pub needs_seam: Option<String>,
    /// The theme that the fall leaves its level in.
    pub turns: Option<String>,
}

impl Content {
    pub(super) fn history_texts(&self) -> Vec<RowTexts<'_>> {
        const OWN: &[&str] = &["level", "other", "rock", "seam", "ancient", "band", "folk", "epithet", "what"];
        let texts = self.events.iter().map(|row| {
            let texts = RowTexts::new([&row.title, &row.text].into_iter().chain(&row.name)).vars(&row.vars).own(OWN);
            row.traces.iter().fold(texts, |texts, trace| trace.add_to(texts))
        });
        texts.collect()
    }

    /// The ids that its rows name, as `kind id`.
    pub(super) fn wanted_by_history(&self) -> Vec<(&'static str, &str)> {
        let from_events = self.events.iter().flat_map(|row| row.themes.iter().chain(&row.turns));
        let themes = from_events.chain(self.seams.iter().flat_map(|row| row.wild.iter().chain(&row.worked)));
        let needed = self.events.iter().filter_map(|row| row.needs_seam.as_ref()).filter(|seam| *seam != "nest");
        let seams = self.events.iter().flat_map(|row| row.seeks.iter().chain(&row.seam)).chain(needed);
        let seams = seams.chain(self.rocks.iter().flat_map(|row| &row.seams));
        let cultures = self.events.iter().filter_map(|row| row.culture.as_ref());
        let named = themes.map(|id| ("theme", id)).chain(seams.map(|id| ("seam", id)));
        named.chain(cultures.map(|id| ("culture", id))).map(|(kind, id)| (kind, id.as_str())).collect()
    }
}
