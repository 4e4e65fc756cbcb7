//! The kinds of keyed site.

use serde::{Deserialize, Serialize};

use super::Landmark;
use super::site_type::{SiteMapKind, SiteType};
use crate::content::row_texts::RowTexts;
use crate::content::{Needs, Prose, Vars};
use crate::dice::Dice;

/// A `leader` who is of the same kind as the folk.
pub const SAME: &str = "same";

/// The sort of place that a lead points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    Town,
    Dungeon,
    Cache,
    Castle,
    /// People who can be visited.
    Friends,
    /// People who raid.
    Foes,
    Beast,
    /// Somewhere with a past.
    Old,
    /// Any site but buried treasure.
    Any,
}

impl Aim {
    pub fn suits(self, site: SiteType) -> bool {
        use SiteType::*;
        match self {
            Self::Town => false,
            Self::Dungeon => site == Entrance,
            Self::Cache => site == Cache,
            Self::Castle => site == Castle,
            Self::Friends => matches!(site, Castle | Hold | Dwelling),
            Self::Foes => matches!(site, Clan | Camp),
            Self::Beast => matches!(site, Lair | Monster),
            Self::Old => matches!(site, Ruin | Shrine | Legend | Wonder | Curse),
            Self::Any => site != Cache,
        }
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SiteRow {
    pub id: String,
    #[serde(rename = "type")]
    pub site_type: SiteType,
    #[serde(default)]
    pub needs: Needs,
    /// Whether it lies in a hex of sea or lake, where no other row may.
    #[serde(default)]
    pub afloat: bool,
    /// The kind of map that it may be given.
    pub map: Option<SiteMapKind>,
    /// What the region's map draws for it. Without one, the usual for its map or type.
    pub landmark: Option<Landmark>,
    #[serde(default)]
    pub vars: Vars,
    pub name: Prose,
    /// Whose names its people bear, if not their kind's.
    pub culture: Option<String>,
    /// One of these creatures lives here.
    #[serde(default)]
    pub folk: Vec<String>,
    /// Without it, there is one.
    pub number: Option<Dice>,
    /// A creature's id, or `same` for the biggest of the folk.
    pub leader: Option<String>,
    /// For a curse: whether what wanders in it has risen from the dead.
    #[serde(default)]
    pub raises: bool,
    pub look: Prose,
    /// One for each bold phrase of the look.
    pub details: Vec<Prose>,
    /// Where its treasure is.
    pub hoard: Option<Prose>,
    /// What holds throughout its territory.
    pub domain: Option<Prose>,
    pub points: Aim,
    /// How it points at another place.
    pub lead: Prose,
}

impl SiteRow {
    pub(super) fn texts(&self) -> RowTexts<'_> {
        let fields = [&self.name, &self.look, &self.lead].into_iter().chain(&self.details);
        let own: &[&str] = match (self.site_type, self.folk.is_empty(), self.leader.is_some()) {
            (SiteType::Legend, ..) => &["there", "deity", "tract", "tail", "miles", "way"],
            (_, true, _) => &["there", "deity"],
            (_, false, false) => &["there", "deity", "who"],
            (_, false, true) => &["there", "deity", "who", "leader"],
        };
        RowTexts::new(fields.chain(&self.hoard).chain(&self.domain)).vars(&self.vars).needs(&self.needs).own(own)
    }
}
