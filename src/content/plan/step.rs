//! One line of a plan's drawing, as it was read.

use serde::Deserialize;

use super::materials::{SiteGround, SiteThingSort, SiteWallKind};
use crate::content::Template;

/// What a lettered spot is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SpotRole {
    Centre,
    Choke,
    Bypass,
    Height,
    Cover,
    Rough,
    Hazard,
    Feature,
    #[serde(skip)]
    Gambit,
}

impl SpotRole {
    pub const ALL: [Self; 9] = [
        Self::Centre,
        Self::Choke,
        Self::Bypass,
        Self::Height,
        Self::Cover,
        Self::Rough,
        Self::Hazard,
        Self::Feature,
        Self::Gambit,
    ];

    /// Its placeholder in the tables, and its name in the key.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Centre => ("centre", "centrepiece"),
            Self::Choke => ("choke", "choke point"),
            Self::Bypass => ("bypass", "way round"),
            Self::Height => ("height", "high ground"),
            Self::Cover => ("cover", "cover"),
            Self::Rough => ("rough", "difficult ground"),
            Self::Hazard => ("hazard", "hazard"),
            Self::Feature => ("feature", "to use"),
            Self::Gambit => ("gambit", "to use"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verb {
    #[default]
    Paint,
    Dig,
    Room,
    Mottle,
    Houses,
    Wall,
    Door,
    Gap,
    Window,
    Steps,
    Link,
    Stair,
    Put,
    Against,
    Row,
    Grid,
    Ring,
    Scatter,
    Party,
    Foes,
    Spot(SpotRole),
    Gambit,
    Area,
    Caption,
    Use,
    Either,
}

/// A number, or a range to roll one from.
#[derive(Clone, Copy, Debug)]
pub struct Amount {
    pub least: f64,
    pub most: f64,
    pub is_whole: bool,
}

pub type PlanPoint = [Amount; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlanShapeKind {
    All,
    Rect,
    Poly,
    Circle,
    Curve,
    Strip,
    Blob,
    Path,
}

#[derive(Debug)]
pub struct PlanShape {
    pub form: PlanShapeKind,
    pub is_taken_away: bool,
    pub points: Vec<PlanPoint>,
    pub numbers: Vec<Amount>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Flag {
    Slope,
    Open,
    Smooth,
    Down,
    Any,
    Out,
    Over,
    Hidden,
    Against,
    Clump,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StepSetting {
    Feet,
    Rough,
    Rim,
    Broken,
    Size,
    Turn,
    Keep,
    Jitter,
}

#[derive(Debug, Default)]
pub struct PlanStep {
    /// As it was written, for messages.
    pub source: String,
    pub chance: u32,
    /// The keyed sites that it is for, as `admits` reads them.
    pub sites: Vec<String>,
    pub verb: Verb,
    /// Alternatives.
    pub names: Vec<String>,
    pub ground: Option<SiteGround>,
    pub wall: Option<SiteWallKind>,
    pub points: Vec<PlanPoint>,
    pub numbers: Vec<Amount>,
    pub outlines: Vec<PlanShape>,
    /// Turns clockwise from south.
    pub facing: Option<f64>,
    pub flags: Vec<Flag>,
    pub measures: Vec<(StepSetting, Amount)>,
    pub on: Vec<SiteGround>,
    pub near: Vec<SiteGround>,
    pub edge: Option<SiteGround>,
    pub texts: Vec<(String, Template)>,
    pub branches: Vec<Vec<PlanStep>>,
}

impl PlanStep {
    pub fn is(&self, flag: Flag) -> bool {
        self.flags.contains(&flag)
    }

    /// A message that quotes it.
    pub fn fault(&self, why: impl std::fmt::Display) -> String {
        format!("`{}`: {why}", String::from_iter(self.source.chars().take(70)))
    }
}

/// Whether a site with these `marks` has one of those that are `wanted`, if any are, and none that follows a `!`.
pub fn admits(wanted: &[String], marks: &[String]) -> bool {
    let (barred, listed): (Vec<_>, Vec<_>) = wanted.iter().partition(|word| word.starts_with('!'));
    !barred.iter().any(|word| marks.iter().any(|mark| *mark == word[1..]))
        && (listed.is_empty() || listed.iter().any(|word| marks.contains(word)))
}

/// The things that are not props.
pub fn natural(name: &str) -> Option<SiteThingSort> {
    Some(match name {
        "broadleaf" => SiteThingSort::Broadleaf,
        "conifer" => SiteThingSort::Conifer,
        "palm" => SiteThingSort::Palm,
        "bush" => SiteThingSort::Bush,
        "rock" => SiteThingSort::Rock,
        _ => return None,
    })
}
