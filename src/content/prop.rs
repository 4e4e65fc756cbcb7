//! Drawings of furniture and formations, in feet.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub id: String,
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
    pub draw: Arc<[Stroke]>,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Figure {
    /// Left, top, width, height.
    Rect([f64; 4]),
    /// Centre and radius.
    Circle([f64; 3]),
    Path(String),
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
}

impl Prop {
    /// Arcs are refused, since they would bring in the platform's own trigonometry.
    pub fn is_drawable(&self) -> bool {
        let is_readable = |data: &str| !data.contains(['a', 'A']) && kurbo::BezPath::from_svg(data).is_ok();
        self.draw.iter().all(|stroke| !matches!(&stroke.figure, Figure::Path(data) if !is_readable(data)))
    }
}
