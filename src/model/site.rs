//! A place drawn in 5 ft squares: a battle map, or a site of the wilderness. Lengths are in squares.

use serde::{Deserialize, Serialize};

use super::{Feature, Hand, Text};
use crate::content::PartRole;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell, Hex, Point, Vec2};

pub use crate::content::plan::{SiteGround, SiteThingSort, SiteWallKind};

pub const FEET_PER_SQUARE: u32 = 5;

/// A site of the wilderness with its key, or the home town's tavern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteMap {
    pub id: String,
    pub name: String,
    /// The tavern has none.
    pub hex: Option<Hex>,
    pub plan: Site,
    pub areas: Vec<SiteArea>,
    /// It lies with the leader.
    pub treasure: Text,
    /// The spells that its text names.
    pub spells: Vec<String>,
    pub hand: Hand,
}

impl SiteMap {
    /// The place in `areas` of the one with this role. A site that was stored without roles has one area for each.
    pub fn area_of(&self, role: PartRole) -> Option<usize> {
        match self.areas.iter().all(|area| area.roles.is_empty()) {
            true => Some(role as usize).filter(|&place| place < self.areas.len()),
            false => self.areas.iter().position(|area| area.roles.contains(&role)),
        }
    }

    /// Format 1 stored these traps among the things that anyone can see.
    pub fn hide_format_1_hazards(&mut self) {
        const TRAPS: [(&str, &str); 4] =
            [("Peg and wire", "snare"), ("Net", "net"), ("Mat for visitors", "trapdoor"), ("Mat", "trapdoor")];
        for area in &self.areas {
            for (_, prop) in TRAPS.iter().filter(|(label, _)| area.features.iter().any(|it| it.label == *label)) {
                let is_it = |thing: &mut SiteThing| {
                    thing.sort == SiteThingSort::Prop(prop.to_string())
                        && Cell::containing(thing.at.into()).distance(area.at) <= 2
                };
                self.plan.hazards.extend(self.plan.things.extract_if(.., is_it));
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteArea {
    pub title: String,
    /// The square of its number.
    pub at: Cell,
    /// The parts of its hex's story that are here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<PartRole>,
    pub features: Vec<Feature>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub columns: u32,
    pub rows: u32,
    /// Seeds its textures.
    pub ink: u32,
    pub is_dark: bool,
    /// From the bottom up. The first covers the whole map.
    pub patches: Vec<Patch>,
    pub walls: Vec<SiteWall>,
    pub doors: Vec<[SiteDot; 2]>,
    /// Each lies on a wall, which runs on unbroken beneath it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub windows: Vec<[SiteDot; 2]>,
    /// They lie over all the patches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<SiteSteps>,
    /// The two ends of each stair or ladder between floors that are drawn apart. The lower is first, where that is known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stairs: Vec<[SiteDot; 2]>,
    /// The outlines of what has a roof or rock overhead, where no snow or moonlight falls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub indoors: Vec<Vec<SiteDot>>,
    pub things: Vec<SiteThing>,
    /// What nobody sees until it is noticed or sprung. The picture is drawn without them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hazards: Vec<SiteThing>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub captions: Vec<(String, SiteDot)>,
}

impl Site {
    pub fn bounds(&self) -> Bounds {
        Bounds::sized(Cell::new(0, 0), self.columns as i32, self.rows as i32)
    }

    /// The outline, within the map, of the ground that blocks sight.
    pub fn solid(&self) -> Vec<Ring> {
        polygon::intersection(&self.covered_by(SiteGround::blocks_sight), &[polygon::corners(self.bounds().rect())])
    }

    /// The outline of where the uppermost ground passes a test.
    pub fn covered_by(&self, is_wanted: impl Fn(SiteGround) -> bool) -> Vec<Ring> {
        let runs = self.patches.chunk_by(|a, b| is_wanted(a.ground) == is_wanted(b.ground));
        runs.fold(Vec::new(), |found, run| {
            let rings = || Vec::from_iter(run.iter().flat_map(Patch::rings));
            match is_wanted(run[0].ground) {
                true => polygon::union(&[found, rings()].concat()),
                false if found.is_empty() => found,
                false => polygon::difference(&found, &rings()),
            }
        })
    }

    pub fn props(&self) -> impl Iterator<Item = &String> {
        let all = self.things.iter().chain(&self.hazards);
        all.filter_map(|thing| if let SiteThingSort::Prop(id) = &thing.sort { Some(id) } else { None })
    }
}

/// A point in hundredths, so that it is stored exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SiteDot(i16, i16);

impl From<Point> for SiteDot {
    fn from(point: Point) -> Self {
        Self((point.x * 100.0).round() as i16, (point.y * 100.0).round() as i16)
    }
}

impl From<SiteDot> for Point {
    fn from(SiteDot(x, y): SiteDot) -> Self {
        Self::new(f64::from(x) / 100.0, f64::from(y) / 100.0)
    }
}

pub fn points(dots: &[SiteDot]) -> Vec<Point> {
    dots.iter().map(|&dot| dot.into()).collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    pub ground: SiteGround,
    /// Outer rings run clockwise and holes the other way.
    pub outline: Vec<Vec<SiteDot>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rise: Option<Rise>,
    /// How far its top is above the map's own level, or below it. Without one, it lies on whatever is beneath it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feet: Option<i16>,
}

/// A straight flight of steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteSteps {
    pub ground: SiteGround,
    /// The two ends of its lowest step, and those of its highest in the same order.
    pub foot: [SiteDot; 2],
    pub head: [SiteDot; 2],
    /// The heights of its foot and its head.
    pub feet: [i16; 2],
}

impl Patch {
    pub fn rings(&self) -> Vec<Ring> {
        self.outline.iter().map(|ring| points(ring)).collect()
    }
}

/// How a patch stands above what is round it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rise {
    Gentle,
    /// To be climbed, but for its ways up.
    Sheer(Vec<SiteDot>),
}

impl Rise {
    /// How far to each side of its point a way up reaches.
    pub const RAMP: f64 = 0.95;

    pub fn is_sheer_at(&self, point: Point) -> bool {
        matches!(self, Self::Sheer(ways) if ways.iter().all(|&way| point.distance(way.into()) > Self::RAMP))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteWall {
    pub kind: SiteWallKind,
    pub line: Vec<SiteDot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteThing {
    pub sort: SiteThingSort,
    pub at: SiteDot,
    /// Points the way that its top does. Its length is its radius or, for a prop, its scale.
    pub reach: SiteDot,
}

impl SiteThing {
    pub fn reach(&self) -> Vec2 {
        Point::from(self.reach).to_vec2()
    }
}
