//! One line of a plan's drawing, as it was read.

use serde::Deserialize;

use super::materials::{Ground, Sort, WallKind};
use crate::content::Template;

/// What a lettered spot is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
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

impl Role {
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
    Spot(Role),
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

pub type Place = [Amount; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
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
pub struct Outline {
    pub form: Form,
    pub is_taken_away: bool,
    pub points: Vec<Place>,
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
pub enum Measure {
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
pub struct Step {
    /// As it was written, for messages.
    pub source: String,
    pub chance: u32,
    /// The keyed sites that it is for, as `admits` reads them.
    pub sites: Vec<String>,
    pub verb: Verb,
    /// Alternatives.
    pub names: Vec<String>,
    pub ground: Option<Ground>,
    pub wall: Option<WallKind>,
    pub points: Vec<Place>,
    pub numbers: Vec<Amount>,
    pub outlines: Vec<Outline>,
    /// Turns clockwise from south.
    pub facing: Option<f64>,
    pub flags: Vec<Flag>,
    pub measures: Vec<(Measure, Amount)>,
    pub on: Vec<Ground>,
    pub near: Vec<Ground>,
    pub edge: Option<Ground>,
    pub texts: Vec<(String, Template)>,
    pub branches: Vec<Vec<Step>>,
}

impl Step {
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
pub fn natural(name: &str) -> Option<Sort> {
    Some(match name {
        "broadleaf" => Sort::Broadleaf,
        "conifer" => Sort::Conifer,
        "palm" => Sort::Palm,
        "bush" => Sort::Bush,
        "rock" => Sort::Rock,
        _ => return None,
    })
}
