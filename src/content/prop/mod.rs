//! Drawings of furniture and formations, in feet.

mod figure;
mod group;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use figure::Figure;
use group::PropPart;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub id: String,
    /// The prop that it is a variant of, and may stand in for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub like: Option<String>,
    /// Along its back, and out from it.
    pub size: [f64; 2],
    pub place: Placement,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub material: Option<Material>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub light: Option<f64>,
    /// How high its top stands, for the painted style's shadows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    #[serde(default)]
    pub draw: Arc<[Stroke]>,
    /// Other props, drawn over its own shapes. `Content::prop` gives them as part of `draw`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<PropPart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Placement {
    Centre,
    Head,
    Wall,
    Corner,
    Rows,
    Ring,
    Colonnade,
    Scatter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Material {
    Wood,
    Stone,
    Metal,
    Cloth,
    Bone,
    Plant,
    Water,
    Fire,
    Earth,
    Magic,
    Gold,
    Straw,
    Leather,
    Paper,
    Clay,
    Glass,
    Ice,
    Char,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stroke {
    #[serde(flatten)]
    pub figure: Figure,
    #[serde(default)]
    pub paint: Paint,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub material: Option<Material>,
    /// How high this part stands, if not at the prop's own height. Below zero it is a hole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub swell: Option<Swell>,
    /// Red, green and blue as `0xRRGGBB`, in place of its material's own colour.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tint: Option<u32>,
}

/// How a part that is not flat curves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Swell {
    Dome,
    Bowl,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Paint {
    #[default]
    Solid,
    Shade,
    Black,
    Line,
    Fine,
    /// A faint line, which ink leaves out.
    Grain,
    /// Colour with no outline, which ink leaves out.
    Wash,
}

impl Prop {
    pub fn is_drawable(&self) -> bool {
        self.draw.iter().all(|stroke| stroke.figure.is_drawable())
    }

    /// Whether it needs no more floor than `other`.
    pub fn fits_in(&self, other: &Self) -> bool {
        self.size[0] <= other.size[0] && self.size[1] <= other.size[1]
    }
}
