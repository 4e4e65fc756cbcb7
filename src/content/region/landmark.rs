//! What a keyed site looks like from a distance, which the region's map draws.

use serde::{Deserialize, Serialize};

use super::site_type::{SiteMapKind, SiteType};

macro_rules! landmarks {
    ($($sign:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case")]
        pub enum Landmark {
            $($sign,)*
        }

        impl Landmark {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$sign,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$sign => $name,)*
                }
            }
        }
    };
}

landmarks! {
    Castle "castle", RuinedCastle "ruined castle", Tower "tower", RuinedTower "ruined tower",
    Lighthouse "lighthouse", Abbey "abbey", Temple "temple", Ruins "ruins",
    Arches "aqueduct", Wall "great wall", Barrow "barrow", Tomb "tomb",
    Grave "grave", Shrine "shrine", Well "well", Bell "bell",
    Altar "high altar", Stones "stone circle", Portal "portal", Monolith "stone",
    Statue "statue", Head "colossus", Gibbet "gibbet", Battlefield "battlefield",
    Mine "mine", Quarry "quarry", CliffGate "cliff gate", Cottage "cottage",
    Inn "walled house", Mill "mill", Huts "huts", Burrows "burrows",
    Hall "hall", Tents "tents", Stockade "stockade", TreeHuts "tree village",
    Hives "hives", RopeBridge "rope bridge", Wreck "wreck", Drowned "sunken ruin",
    Raft "raft", Cave "cave", DragonCave "dragon cave", Eyrie "eyrie",
    Cliff "cliff", Gorge "gorge", Scree "scree", Boulders "boulders",
    Mounds "mounds", Kilns "kilns", Vents "fumes", Springs "hot springs",
    Crater "crater", Waterfall "waterfall", Pool "pool", Bog "bog",
    Sands "sands", Whirlpool "whirlpool", Skerry "skerry", Isle "isle",
    GreatTree "great tree", DeadTree "dead tree", Grove "grove", Thicket "thicket",
    Flowers "flowers", Toadstools "toadstools", Herd "wild horses", Bones "bones",
}

impl Landmark {
    /// For a site that names none.
    pub fn usual(site_type: SiteType, map: Option<SiteMapKind>) -> Self {
        use SiteType::*;
        match (map, site_type) {
            (Some(SiteMapKind::Tower), Lair | Ruin) => Self::RuinedTower,
            (Some(SiteMapKind::Tower), _) => Self::Tower,
            (Some(SiteMapKind::Keep), Camp | Ruin) => Self::RuinedCastle,
            (Some(SiteMapKind::Barrow), _) => Self::Barrow,
            (Some(SiteMapKind::Treetops), _) => Self::TreeHuts,
            (Some(SiteMapKind::Keep), _) | (None, Castle) => Self::Castle,
            (Some(SiteMapKind::Camp), _) | (None, Clan) => Self::Stockade,
            (Some(SiteMapKind::Cave), _) | (None, Entrance | Monster | Lair) => Self::Cave,
            (None, Hold) => Self::Hall,
            (None, Curse) => Self::DeadTree,
            (None, Legend) => Self::Cliff,
            (None, Cache | Resource) => Self::Boulders,
            (None, Camp) => Self::Tents,
            (None, Ruin) => Self::Ruins,
            (None, Shrine) => Self::Shrine,
            (None, Dwelling) => Self::Cottage,
            (None, Hazard) => Self::Vents,
            (None, Wonder) => Self::Monolith,
        }
    }

    /// Of the dungeon, by the id of its way in.
    pub fn of_entrance(entrance: &str) -> Self {
        match entrance {
            "castle" => Self::RuinedCastle,
            "temple" => Self::Temple,
            "ruins" => Self::Ruins,
            "mine" => Self::Mine,
            "portal" => Self::Portal,
            _ => Self::Cave,
        }
    }
}
