//! Props that are made of other props.

use kurbo::Affine;
use serde::{Deserialize, Serialize};

use super::{Paint, Prop, Stroke};

/// How deep groups may lie within groups. A group that holds itself goes deeper.
const DEEPEST: u32 = 4;
const MOST_SHAPES: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PropPart {
    pub prop: String,
    /// Where its centre lies in the group.
    #[serde(default)]
    pub at: [f64; 2],
    /// Degrees clockwise.
    #[serde(default)]
    pub turn: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
    /// The height of what it stands on.
    #[serde(default)]
    pub lift: f64,
}

/// Finds a row by its id.
type Find<'f, 'c> = &'f dyn Fn(&str) -> Option<&'c Prop>;

impl PropPart {
    fn stand(&self, stroke: &Stroke, of: &Prop) -> Stroke {
        let scale = self.scale.unwrap_or(1.0);
        let (sin, cos) = libm::sincos(self.turn.to_radians());
        let place = Affine::new([cos * scale, sin * scale, -sin * scale, cos * scale, self.at[0], self.at[1]]);
        let is_body = matches!(stroke.paint, Paint::Solid | Paint::Shade | Paint::Black);
        let height = stroke.height.or(of.height.filter(|_| is_body));
        Stroke {
            figure: stroke.figure.placed(place),
            material: stroke.material.or(of.material),
            height: height.map(|feet| ((feet * scale + self.lift) * 100.0).round() / 100.0),
            ..*stroke
        }
    }
}

impl Prop {
    /// With its parts' shapes after its own. It shines as its brightest part does, unless it gives a light of its own.
    pub(in crate::content) fn flattened(&self, find: Find) -> Self {
        let (mut draw, mut light) = (self.draw.to_vec(), None);
        for part in &self.parts {
            let Some(prop) = find(&part.prop).map(|row| row.flattened(find)) else { continue };
            draw.extend(prop.draw.iter().map(|stroke| part.stand(stroke, &prop)));
            light = light.into_iter().chain(prop.light).reduce(f64::max);
        }
        let height = self.height.or_else(|| draw.iter().filter_map(|stroke| stroke.height).reduce(f64::max));
        Self { draw: draw.into(), parts: Vec::new(), light: self.light.or(light), height, ..self.clone() }
    }

    /// Its first fault. In merged tables, a pack may have changed a prop from under its built-in variants.
    pub(in crate::content) fn check(&self, find: Find, is_merged: bool) -> Result<(), String> {
        let id = &self.id;
        if !self.is_drawable() {
            return Err(format!(
                "prop `{id}` has a path that is not SVG path data without arcs, or a blob of fewer than three whole points"
            ));
        }
        if let Some(like) = self.like.as_ref().filter(|_| !is_merged) {
            let model = find(like).ok_or_else(|| format!("there is no prop `{like}`"))?;
            if model.like.is_some() {
                return Err(format!("prop `{id}` is like `{like}`, which is itself a variant"));
            }
            if !self.fits_in(model) {
                return Err(format!("prop `{id}` is bigger than `{like}`, which it is like"));
            }
        }
        self.count_shapes(find, id, 0, &mut 0)
    }

    fn count_shapes(&self, find: Find, group: &str, depth: u32, count: &mut usize) -> Result<(), String> {
        *count += self.draw.len();
        if self.draw.is_empty() && self.parts.is_empty() {
            return Err(format!("prop `{}` has neither `draw` nor `parts`", self.id));
        }
        if depth > DEEPEST {
            return Err(format!("prop `{group}` holds itself, or has groups more than {DEEPEST} deep"));
        }
        if depth > 0 && *count > MOST_SHAPES {
            return Err(format!("the parts of prop `{group}` have more than {MOST_SHAPES} shapes"));
        }
        self.parts.iter().try_for_each(|part| {
            let prop = find(&part.prop).ok_or_else(|| format!("there is no prop `{}`", part.prop))?;
            if part.scale.is_some_and(|scale| scale <= 0.0) {
                return Err(format!("the `scale` of a part of prop `{}` is not above 0", self.id));
            }
            prop.count_shapes(find, group, depth + 1, count)
        })
    }
}
