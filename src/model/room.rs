//! A keyed room. Each feature carries both its words and its props, so map and key cannot disagree.

use serde::{Deserialize, Serialize};

use super::{AreaId, Danger, Dressing, KeyId, MarkId, Rating, Text};
use crate::content::{Contents, Prop};
use crate::geometry::{Dir, Point, Rect, Vec2, heading};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    /// The id of the room kind that it was made as, if it is not one of its works' own rooms.
    pub kind: String,
    pub title: String,
    pub contents: Contents,
    /// Of its ceiling, in feet, or 0 if nothing settles that.
    #[serde(default)]
    pub height: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub threads: Vec<Thread>,
    /// The cards of the threads' rows that it shows, which no other room of its level may.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<u32>,
    /// Its present use, and its smell and sound. Only the rooms of a stored format 1 adventure open with these.
    #[serde(default, skip_serializing_if = "Text::is_empty")]
    pub now: Text,
    #[serde(default, skip_serializing_if = "Text::is_empty")]
    pub sense: Text,
    pub features: Vec<Feature>,
    /// The last sentence of its opening: a motif, a sign of the scheme, or a trace of its neighbours.
    #[serde(default, skip_serializing_if = "Text::is_empty")]
    pub sign: Text,
    /// What is heard from outside.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub noise: Option<String>,
    pub treasure: Treasure,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub finds: Vec<Find>,
    /// The clear floor kept for its number.
    pub number_at: Spot,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trap_at: Option<Spot>,
    #[serde(default, skip_serializing_if = "Dressing::is_empty")]
    pub dressing: Dressing,
}

impl Room {
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.features.iter().flat_map(|feature| &feature.groups)
    }

    pub fn is_deadly(&self) -> bool {
        self.groups().filter_map(|group| group.danger.as_ref()).any(|danger| danger.rating == Rating::Deadly)
    }

    pub fn props(&self) -> impl Iterator<Item = &PlacedProp> {
        self.keyed_props().chain(&self.dressing.props)
    }

    /// Those that its entry speaks of.
    pub fn keyed_props(&self) -> impl Iterator<Item = &PlacedProp> {
        self.features.iter().flat_map(|feature| &feature.props)
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let features = self.features.iter().flat_map(|feature| [&feature.look, &feature.detail]);
        [&self.now, &self.sense, &self.sign].into_iter().chain(features)
    }

    /// Its own prose, without its sign.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        self.features.iter_mut().flat_map(|feature| [&mut feature.look, &mut feature.detail])
    }

    pub fn is_worth_a_visit(&self) -> bool {
        self.contents != Contents::Empty || self.treasure.gp() > 0 || !self.finds.is_empty()
    }
}

/// Which of a level's ideas a room shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Thread {
    Works,
    Scheme,
    Tenants,
    /// It has nothing to do with the rest.
    Oddity,
}

/// Something that the story depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Find {
    Key(KeyId),
    Weakness,
    Clue,
    Mark(MarkId),
}

/// The totals of what a room's text describes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Treasure {
    pub hoard_gp: u32,
    pub unguarded_gp: u32,
    /// Small finds in its features.
    pub loose_gp: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<MagicItem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MagicItem {
    pub name: String,
    /// What it does. None if that names a place, since only the room's own words are mended when a place changes.
    pub about: Option<String>,
}

impl MagicItem {
    pub fn new(name: String, about: &Text) -> Self {
        let names_a_place = about.0.iter().any(|span| matches!(span, super::Span::Room { .. }));
        Self { name, about: (!names_a_place).then(|| about.words().trim_end_matches('.').to_owned()) }
    }
}

impl Treasure {
    pub fn gp(&self) -> u32 {
        self.hoard_gp.saturating_add(self.unguarded_gp).saturating_add(self.loose_gp)
    }
}

/// A thing in a room: the sentence in which the party notices it and, if it is bold there, its bullet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    pub subject: Subject,
    pub look: Text,
    pub label: String,
    pub detail: Text,
    /// The thing itself, in its author's words, as a card for the players.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handout: Option<Text>,
    /// In the place of a look, a few words for the line that gives the room's size.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub props: Vec<PlacedProp>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Group>,
    /// The room whose special this is the far half of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub half_of: Option<AreaId>,
    /// In a site, where the prop of the map that shows it stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drawn_at: Option<super::site::SiteDot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// What the room is like. It has no bullet.
    Setting,
    Creatures,
    Chasm,
    Water,
    #[default]
    Thing,
    Special,
    Trap,
    Stair,
    /// A cache that nothing gives away, so it has no look.
    Hidden,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedProp {
    pub prop: String,
    pub at: Spot,
    /// The side that its back is on.
    pub back: Dir,
    /// Left off the players' map, like the lid of a pit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// In degrees, how far it is turned clockwise about its middle.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub askew: i8,
}

fn is_zero(degrees: &i8) -> bool {
    *degrees == 0
}

impl PlacedProp {
    /// The unit vector from its middle to its back.
    pub fn backwards(&self) -> Vec2 {
        match self.askew {
            0 => self.back.vector(),
            degrees => heading((f64::from(self.back as u8) - 1.0) / 4.0 + f64::from(degrees) / 360.0),
        }
    }

    /// Cells to a foot of its drawing.
    pub fn scale(&self, prop: &Prop) -> f64 {
        self.at.rect().size().max_side().max(0.01) / prop.size[0].max(prop.size[1]).max(0.01)
    }
}

/// A patch of floor: left, top, right and bottom, in hundredths of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot([i32; 4]);

impl Spot {
    pub fn new(rect: Rect) -> Self {
        Self([rect.x0, rect.y0, rect.x1, rect.y1].map(|side| (side * 100.0).round() as i32))
    }

    pub fn rect(self) -> Rect {
        let [x0, y0, x1, y1] = self.0.map(|side| f64::from(side) / 100.0);
        Rect::new(x0, y0, x1, y1)
    }

    pub fn centre(self) -> Point {
        self.rect().center()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.rect().intersect(other.rect()).area() > 0.0
    }
}

/// Creatures of one sort.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub creature: String,
    /// One entry for each creature.
    pub hp: Vec<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spells: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub danger: Option<Danger>,
}

impl Group {
    /// Those of them who go wandering.
    pub fn weaker_half(&self) -> Self {
        Self { hp: self.hp[self.hp.len() / 2..].to_vec(), danger: None, ..self.clone() }
    }
}
