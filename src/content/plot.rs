//! Rows for what ties an adventure together: stances, roles, rumours and quests.

use serde::{Deserialize, Serialize};

use super::row_texts::RowTexts;
use super::{Content, MarkRow, Prose, Vars};

/// The two sides of how one faction stands with another.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct StanceRow {
    #[serde(default)]
    pub vars: Vars,
    pub forth: Prose,
    pub back: Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum CastRole {
    Mentor,
    Captive,
    Rival,
    Thief,
    Lord,
    Assassin,
    Mourner,
    Rescuer,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RoleRow {
    pub role: CastRole,
    #[serde(default)]
    pub vars: Vars,
    pub about: Prose,
    pub mark: Option<MarkRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Truth {
    True,
    Partly,
    False,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RumourRow {
    /// A sort of subject.
    pub about: String,
    pub truth: Truth,
    #[serde(default)]
    pub vars: Vars,
    pub text: Prose,
    pub fact: Option<Prose>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct QuestRow {
    /// A sort of subject, or `item` for one that brings its own.
    pub target: String,
    #[serde(default)]
    pub vars: Vars,
    pub title: Prose,
    pub ask: Prose,
    pub twist: Prose,
    pub reward: Prose,
    pub mark: Option<MarkRow>,
}

/// What a subject of a rumour, quest or clue may have.
#[rustfmt::skip]
pub const SUBJECT_WORDS: &[&str] = &[
    "what", "epithet", "weakness", "depth", "level", "band", "folk", "leader", "wants", "fears", "ancient", "room", "gp",
    "thing", "site", "way", "agent", "captive", "giver", "part", "person",
];

impl Content {
    pub(super) fn plot_texts(&self) -> Vec<RowTexts<'_>> {
        fn with_mark<'c>(texts: RowTexts<'c>, mark: &'c Option<MarkRow>) -> RowTexts<'c> {
            mark.iter().fold(texts, |texts, mark| mark.add_to(texts))
        }
        let stances = self.stances.iter().map(|row| RowTexts::new([&row.forth, &row.back]).vars(&row.vars));
        let roles = self.roles.iter().map(|row| with_mark(RowTexts::new([&row.about]).vars(&row.vars), &row.mark));
        let rumours =
            self.rumours.iter().map(|row| RowTexts::new([&row.text].into_iter().chain(&row.fact)).vars(&row.vars));
        let quests = self.quests.iter().map(|row| {
            with_mark(RowTexts::new([&row.title, &row.ask, &row.twist, &row.reward]).vars(&row.vars), &row.mark)
        });
        stances.chain(roles).chain(rumours).chain(quests).map(|texts| texts.own(SUBJECT_WORDS)).collect()
    }
}
