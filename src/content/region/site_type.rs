//! The sorts of site, and of map for one.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SiteType {
    Entrance,
    Castle,
    Hold,
    Clan,
    Monster,
    Curse,
    Legend,
    Cache,
    Lair,
    Camp,
    Ruin,
    Shrine,
    Dwelling,
    Hazard,
    Resource,
    Wonder,
}

impl SiteType {
    pub fn name(self) -> &'static str {
        #[rustfmt::skip]
        const NAMES: [&str; 16] = [
            "dungeon", "castle", "hold", "clan", "monster", "curse", "legend", "treasure", "lair", "camp", "ruin",
            "shrine", "dwelling", "hazard", "resource", "wonder",
        ];
        NAMES[self as usize]
    }

    pub fn holds_territory(self) -> bool {
        matches!(self, Self::Castle | Self::Hold | Self::Clan | Self::Monster | Self::Curse)
    }

    /// Whether the rest of the region is built round it, so that a reroll keeps its type.
    pub fn is_fixed(self) -> bool {
        self <= Self::Cache
    }

    /// Whether its creatures roam, and so have a row on an encounter table.
    pub fn roams(self) -> bool {
        self.holds_territory() || matches!(self, Self::Lair | Self::Camp)
    }

    /// Whether no settlement would put up with it among the fields.
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Clan | Self::Monster | Self::Curse | Self::Lair | Self::Camp)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SiteMapKind {
    Cave,
    Camp,
    Tower,
    Keep,
    Barrow,
    Treetops,
}

impl SiteMapKind {
    pub const ALL: [Self; 6] = [Self::Cave, Self::Camp, Self::Tower, Self::Keep, Self::Barrow, Self::Treetops];
}
