//! What the ground, the walls and the things of a site can be.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SiteGround {
    Grass,
    Marsh,
    Earth,
    Sand,
    Stone,
    Moss,
    Gravel,
    Snow,
    Ash,
    Flags,
    Cobbles,
    Planks,
    Tiles,
    Carpet,
    Undergrowth,
    Mud,
    Dune,
    Rubble,
    Clutter,
    Crops,
    /// Deep snow.
    Drift,
    Ice,
    /// Shallow enough to wade.
    Sewage,
    Shallows,
    Water,
    Lava,
    Chasm,
    Thicket,
    Rock,
    /// Solid stonework, such as a pier or a curtain wall.
    Masonry,
    Roof,
    /// The page between the floors of a tower.
    Blank,
}

impl SiteGround {
    pub fn is_rough(self) -> bool {
        (Self::Undergrowth..=Self::Shallows).contains(&self)
    }

    pub fn is_walkable(self) -> bool {
        self <= Self::Shallows
    }

    pub fn blocks_sight(self) -> bool {
        self >= Self::Thicket
    }

    pub fn is_built(self) -> bool {
        matches!(
            self,
            Self::Flags | Self::Cobbles | Self::Planks | Self::Tiles | Self::Carpet | Self::Masonry | Self::Roof
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SiteWallKind {
    Masonry,
    Timber,
    Palisade,
    /// Breast high, of dry stone.
    Low,
    /// Breast high, of dressed stone.
    Parapet,
    Rail,
    /// Of iron, and too high to vault.
    Bars,
}

impl SiteWallKind {
    pub fn blocks_sight(self) -> bool {
        self <= Self::Palisade
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SiteThingSort {
    Broadleaf,
    Conifer,
    Palm,
    Bush,
    Rock,
    Prop(String),
}

impl SiteThingSort {
    pub fn is_tree(&self) -> bool {
        matches!(self, Self::Broadleaf | Self::Conifer | Self::Palm)
    }
}
