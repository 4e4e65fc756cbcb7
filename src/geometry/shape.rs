//! The shapes of rooms, and the true outlines of those that do not follow the grid.

use std::sync::LazyLock;

use kurbo::{Point, Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::polygon::{self, Ring};
use super::{Bounds, Cell, Dir, circle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Rectangle,
    Ell,
    Tee,
    Cross,
    Octagon,
    Round,
    Apse,
    Cavern,
    Passage,
}

const CIRCLE_SIDES: usize = 48;
static CIRCLE: LazyLock<[Vec2; CIRCLE_SIDES]> = LazyLock::new(circle);

impl Shape {
    pub fn is_curved(self) -> bool {
        matches!(self, Self::Octagon | Self::Round | Self::Apse)
    }

    /// How far along each wall an octagon's corners are cut.
    pub fn octagon_cut(body: Bounds) -> f64 {
        [1.0, 1.4, 2.0][(body.width().min(body.height()) as usize / 2).clamp(1, 3) - 1]
    }

    /// Whether a cell's side lies on a stretch of wall that is straight enough for a door. `curve` is the shape's own.
    pub fn is_flat_at(curve: Option<&Ring>, body: Bounds, (cell, out): (Cell, Dir)) -> bool {
        let jamb = |side: Dir| cell.edge(out) + side.vector() * 0.42 - out.vector() * 0.08;
        curve.is_none_or(|curve| {
            !body.contains(cell.step(out))
                && [out.left(), out.right()].iter().all(|&side| polygon::contains(curve, jamb(side)))
        })
    }

    /// The clockwise outline of a curved shape that fills `body`, drawn in by `inset`. An apse points `facing`.
    pub fn curve(self, body: Bounds, facing: Dir, inset: f64) -> Option<Ring> {
        let rect = body.rect().inset(-inset);
        let arc = |centre: Point, radius: f64, from: usize, sides: usize| {
            (from..from + sides).map(move |i| centre + CIRCLE[i % CIRCLE_SIDES] * radius)
        };
        match self {
            Self::Round => Some(arc(rect.center(), rect.width() / 2.0, 0, CIRCLE_SIDES).collect()),
            Self::Octagon => Some(octagon(rect, Self::octagon_cut(body))),
            Self::Apse => {
                let (ahead, right) = (facing.vector(), facing.right().vector());
                let size = Vec2::new(rect.width(), rect.height());
                let (half_length, radius) = (size.dot(ahead).abs() / 2.0, size.dot(right).abs() / 2.0);
                let foot = rect.center() - ahead * half_length;
                let left = (facing as usize + 2) * CIRCLE_SIDES / 4;
                let dome = arc(rect.center() + ahead * (half_length - radius), radius, left, CIRCLE_SIDES / 2 + 1);
                Some(dome.chain([foot + right * radius, foot - right * radius]).collect())
            }
            _ => None,
        }
    }
}

fn octagon(rect: Rect, cut: f64) -> Ring {
    let Rect { x0, y0, x1, y1 } = rect;
    let corners = [(x0 + cut, y0), (x1 - cut, y0), (x1, y0 + cut), (x1, y1 - cut)];
    let opposite = corners.map(|(x, y)| (x0 + x1 - x, y0 + y1 - y));
    corners.into_iter().chain(opposite).map(Point::from).collect()
}
