//! What makes a level more than flat boxes: the shape of its walls, the heights of its floors, and what runs through it.

use serde::{Deserialize, Serialize};

use super::{PlacedProp, Spot};
pub use crate::content::TierKind;
use crate::geometry::{Cell, Dir, Point, Rect, Vec2};

/// A point or a vector, in hundredths of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dot([i32; 2]);

impl Dot {
    pub fn new(Point { x, y }: Point) -> Self {
        Self([x, y].map(|length| (length * 100.0).round() as i32))
    }

    pub fn point(self) -> Point {
        Point::new(f64::from(self.0[0]) / 100.0, f64::from(self.0[1]) / 100.0)
    }
}

/// Where an area's wall leaves the line of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WallPart {
    pub kind: WallKind,
    /// The middle of its foot, on the wall's own line.
    pub at: Dot,
    /// From there to its far side.
    pub reach: Dot,
    /// In hundredths of a cell.
    pub width: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WallKind {
    /// A square recess, and a round one.
    Niche,
    Apse,
    Buttress,
    /// Half a column, against the wall.
    Pilaster,
    /// A corner that is cut across. Its reach is that along both walls.
    Chamfer,
    /// A cave-in as wide as its reach all round, with rubble at its foot.
    Fall,
    /// A pillar of living rock, of the same measure.
    Stack,
}

impl WallKind {
    /// What the entry of a room with a fall says beside its size.
    pub const FALL_NOTE: &str = "cave-in";
}

impl WallPart {
    pub fn new(kind: WallKind, at: Point, reach: Vec2, width: f64) -> Self {
        Self { kind, at: Dot::new(at), reach: Dot::new(reach.to_point()), width: (width * 100.0).round() as u8 }
    }

    pub fn reach(&self) -> Vec2 {
        self.reach.point().to_vec2()
    }

    pub fn width(&self) -> f64 {
        f64::from(self.width) / 100.0
    }

    /// Whether it adds to the floor. The others take from it.
    pub fn is_recess(&self) -> bool {
        matches!(self.kind, WallKind::Niche | WallKind::Apse)
    }

    /// All that it covers, with the heavier part of a fall's rubble.
    pub fn bounds(&self) -> Rect {
        let (at, reach) = (self.at.point(), self.reach());
        let around = |radius: f64| Rect::from_center_size(at, (2.0 * radius, 2.0 * radius));
        match self.kind {
            WallKind::Chamfer => Rect::from_points(at, at + reach),
            WallKind::Fall => around(reach.length() + 0.25),
            WallKind::Stack => around(reach.length() * 1.2),
            _ => {
                let aside = reach.turn_90() * (self.width() / 2.0 / reach.length().max(0.01));
                Rect::from_points(at - aside, at + aside + reach)
                    .union(Rect::from_points(at + aside, at - aside + reach))
            }
        }
    }
}

/// What the map shows in a room beside the things of its entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dressing {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tiers: Vec<Tier>,
    /// Furniture that hides nothing and is worth nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub props: Vec<PlacedProp>,
}

impl Dressing {
    pub fn is_empty(&self) -> bool {
        self.tiers.is_empty() && self.props.is_empty()
    }
}

/// A part of a room's floor that lies above or below the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tier {
    pub kind: TierKind,
    /// Below zero, it is sunken.
    pub feet: i8,
    pub extent: FloorPatch,
    /// The side of the room that it lies against, if any does.
    pub back: Dir,
    /// A low one has none, since its whole edge is steps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<Steps>,
}

/// It may reach into the walls, which then bound it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FloorPatch {
    Oblong(Spot),
    Oval(Spot),
    /// With a ragged edge.
    Rock(Vec<Cell>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    pub at: Spot,
    pub up: Dir,
}

/// One unbroken line of rails or running water. A branch starts on the line that it leaves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub kind: CourseKind,
    /// Each beside the last. Where water enters or leaves by a wall, the cell at that end is rock.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CourseKind {
    Rails,
    Channel,
    Stream,
}

impl CourseKind {
    pub fn is_water(self) -> bool {
        self != Self::Rails
    }
}

impl Course {
    pub fn crosses(&self, [a, b]: [Cell; 2]) -> bool {
        self.cells.windows(2).any(|pair| pair == [a, b] || pair == [b, a])
    }
}
