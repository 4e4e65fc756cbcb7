//! One level: its areas, the doorways between them, and its wanderers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{AreaId, FactionId, Feature, Group, Hand, Holding, KeyId, Restock, Room, StairId, Text};
use super::{Course, CourseKind, Dot, OwnParts, WallPart};
use crate::content::{Contents, DoorKind, DoorMaterial, PassageDressing, Plan, Role};
use crate::geometry::{Bounds, Cell, Dir, Grid, Shape};

/// In cells. None that is made is over 14.
pub const WIDEST_ROOM: i32 = 16;

pub const FEET_PER_CELL: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub number: u32,
    pub title: String,
    pub past: Text,
    pub feel: Text,
    pub situation: Text,
    /// Its builders, founder, god and materials, by placeholder.
    pub lore: BTreeMap<String, String>,
    pub passages: Option<PassageDressing>,
    /// Seeds the wobble of its rock and hatching.
    pub ink: u32,
    /// Whether its props are at their true size. An older level's are enlarged, and its rails and channels keep to its passages.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_to_scale: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub courses: Vec<Course>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own: Option<OwnParts>,
    /// In walking order, and then any that the DM has added. Their ids rise, as do their numbers.
    pub areas: Vec<Area>,
    pub doorways: Vec<Doorway>,
    /// The keys that lie on it, and what they look like.
    pub keys: Vec<(KeyId, String)>,
    pub wanderers: Vec<Wanderer>,
    /// Met half the time, where the rule system's printed table leaves the factions no rows.
    pub patrols: Vec<Wanderer>,
    pub holdings: Vec<Holding>,
    pub restock: Vec<Restock>,
    /// The spells that its text names.
    pub spells: Vec<String>,
    pub hand: Hand,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub id: AreaId,
    /// Rooms and passages are counted apart, from 1.
    pub number: u32,
    pub plan: Plan,
    pub shape: Shape,
    pub role: Role,
    /// The bounds of its shape, without the alcove of a stair.
    pub body: Bounds,
    /// Away from the way in, as it was built.
    pub facing: Dir,
    pub cells: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alcove: Option<Alcove>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub water: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chasm: Option<Chasm>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub walls: Vec<WallPart>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duty: Option<Duty>,
    /// Passages have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<Room>,
}

/// The role in a works that a room was dug for, by their ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duty {
    pub works: String,
    pub role: String,
}

impl Area {
    pub fn is_room(&self) -> bool {
        self.shape != Shape::Passage
    }

    /// Too small to fight in, or to have had any but a lesser use.
    pub fn is_closet(&self) -> bool {
        self.is_room() && self.floor_cells() <= 2
    }

    /// No more than the foot or head of a stair.
    pub fn is_mere_landing(&self) -> bool {
        self.alcove.is_some() && self.is_closet()
    }

    pub fn is_flooded(&self) -> bool {
        self.water.len() >= self.floor_cells()
    }

    pub fn floor_cells(&self) -> usize {
        if self.alcove.is_some() { self.floor().count() } else { self.cells.len() }
    }

    /// Its cells but for a stair's alcove.
    pub fn floor(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells
            .iter()
            .copied()
            .filter(|cell| !self.alcove.as_ref().is_some_and(|alcove| alcove.cells.contains(cell)))
    }
}

/// The recess that holds one end of a stair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alcove {
    pub stair: StairId,
    /// From the room outwards. The last is the stair's own cell.
    pub cells: Vec<Cell>,
    pub outwards: Dir,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chasm {
    pub cells: Vec<Cell>,
    /// Its first and last cell over the drop, and the way that it runs.
    pub bridge: [Cell; 2],
    pub crossing: Dir,
    /// Where it runs on into the rock, each from its mouth to its tip.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cracks: Vec<[Dot; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doorway {
    pub a: AreaId,
    pub b: AreaId,
    /// `a`'s cell, then `b`'s. A bar is on `b`'s side.
    pub edge: [Cell; 2],
    pub kind: DoorKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leaf: Option<Leaf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<KeyId>,
    /// How it shows and opens.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trap: Option<Text>,
    /// Locked or secret on the DM's own map, where so much lies beyond it that the party is taken to get past.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_expected: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leaf {
    pub material: DoorMaterial,
    pub look: String,
}

impl Doorway {
    pub fn open(a: AreaId, b: AreaId, edge: [Cell; 2]) -> Self {
        Self { a, b, edge, kind: DoorKind::Open, leaf: None, key: None, secret: None, trap: None, is_expected: false }
    }

    pub fn is_secret(&self) -> bool {
        self.secret.is_some()
    }

    /// Whether it takes a key or a search.
    pub fn is_barrier(&self) -> bool {
        self.is_secret() || self.kind == DoorKind::Locked
    }

    /// Whether any party is taken to get through.
    pub fn is_free(&self) -> bool {
        !self.is_barrier() || self.is_expected
    }

    pub fn touches(&self, area: AreaId) -> bool {
        self.a == area || self.b == area
    }

    pub fn beyond(&self, area: AreaId) -> AreaId {
        if self.a == area { self.b } else { self.a }
    }

    /// The cell on `area`'s side, and the way out of it.
    pub fn side(&self, area: AreaId) -> (Cell, Dir) {
        let [near, far] = if self.a == area { self.edge } else { [self.edge[1], self.edge[0]] };
        (near, near.towards(far).unwrap_or_default())
    }
}

/// Ids rise, and have no gaps until the DM adds or removes an area.
pub(super) fn place_among<T>(items: &[T], id: AreaId, id_of: impl Fn(&T) -> AreaId) -> Option<usize> {
    let place = id.0.checked_sub(id_of(items.first()?).0)? as usize;
    let is_there = items.get(place).is_some_and(|item| id_of(item) == id);
    if is_there { Some(place) } else { items.binary_search_by_key(&id, id_of).ok() }
}

/// One face of the wandering die.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wanderer {
    pub group: Group,
    pub errand: Text,
    /// Whose roster they are on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faction: Option<FactionId>,
}

impl Level {
    /// The place of an area in `areas`.
    pub fn position(&self, id: AreaId) -> Option<usize> {
        place_among(&self.areas, id, |area| area.id)
    }

    pub fn area(&self, id: AreaId) -> Option<&Area> {
        self.position(id).map(|position| &self.areas[position])
    }

    pub fn rooms(&self) -> impl Iterator<Item = (&Area, &Room)> {
        self.areas.iter().filter_map(|area| Some((area, area.room.as_ref()?)))
    }

    /// The areas that hold an end of a stair.
    pub fn landings(&self) -> impl Iterator<Item = (&Area, &Alcove)> {
        self.areas.iter().filter_map(|area| Some((area, area.alcove.as_ref()?)))
    }

    /// The passages long enough for the theme's niches, rails or channel.
    pub fn dressed_passages(&self) -> impl Iterator<Item = &Area> {
        let is_dressed = |area: &&Area| self.passages.is_some_and(|dressing| dressing.suits(area.plan));
        self.areas.iter().filter(|area| !area.is_room() && area.cells.len() >= 4).filter(is_dressed)
    }

    /// Whether the map shows the theme's niches, rails or channel.
    pub fn shows_its_passage_dressing(&self) -> bool {
        match self.passages {
            Some(PassageDressing::Rails | PassageDressing::Channel) if self.is_to_scale => {
                self.courses.iter().any(|course| course.kind != CourseKind::Stream)
            }
            _ => self.dressed_passages().next().is_some(),
        }
    }

    /// What runs through an area, and its cells there.
    pub fn courses_in<'a>(&'a self, area: &'a Area) -> impl Iterator<Item = (CourseKind, Cell)> + 'a {
        let cells = self.courses.iter().flat_map(|course| course.cells.iter().map(|&cell| (course.kind, cell)));
        cells.filter(|(_, cell)| area.body.contains(*cell) && area.cells.contains(cell))
    }

    pub fn label(&self, area: &Area) -> String {
        format!("{}.{}{}", self.number, if area.is_room() { "" } else { "p" }, area.number)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.areas.iter().flat_map(|area| area.cells.iter().copied()))
    }

    /// Which area each cell belongs to.
    pub fn owners(&self) -> Grid<Option<AreaId>> {
        let mut owners = Grid::new(self.bounds(), None);
        for area in &self.areas {
            area.cells.iter().for_each(|&cell| owners.set(cell, Some(area.id)));
        }
        owners
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.rooms()
            .flat_map(|(_, room)| room.groups())
            .chain(self.wanderers.iter().chain(&self.patrols).map(|wanderer| &wanderer.group))
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let features = self.rooms().flat_map(|(_, room)| room.texts());
        let doorways = self.doorways.iter().flat_map(|doorway| doorway.secret.iter().chain(&doorway.trap));
        let errands = self
            .wanderers
            .iter()
            .chain(&self.patrols)
            .map(|wanderer| &wanderer.errand)
            .chain(self.restock.iter().map(|row| &row.then));
        [&self.past, &self.feel, &self.situation].into_iter().chain(features).chain(doorways).chain(errands)
    }

    /// A copy without what no map shows: its prose, its creatures and its treasure.
    pub fn without_words(&self) -> Self {
        let mut bare = self.clone();
        (bare.past, bare.feel, bare.situation, bare.hand, bare.spells) = Default::default();
        (bare.wanderers, bare.patrols, bare.holdings, bare.restock) = Default::default();
        bare.doorways
            .iter_mut()
            .flat_map(|way| way.secret.iter_mut().chain(&mut way.trap))
            .for_each(|text| text.0.clear());
        for room in bare.areas.iter_mut().filter_map(|area| area.room.as_mut()) {
            (room.title, room.now, room.sense, room.sign, room.noise, room.treasure) = Default::default();
            room.contents = Contents::Empty;
            let drawn = std::mem::take(&mut room.features).into_iter().filter(|it| !it.props.is_empty());
            room.features =
                drawn.map(|it| Feature { subject: it.subject, props: it.props, ..Feature::default() }).collect();
        }
        bare
    }

    pub fn treasure_gp(&self) -> u32 {
        self.rooms().fold(0, |total, (_, room)| total.saturating_add(room.treasure.gp()))
    }
}
