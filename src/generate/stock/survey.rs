//! What the walls and doors of a level settle about each of its rooms. Every later stage reads it, and none changes it.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Surroundings, lore};
use crate::content::{
    Content, Context, Role, RoomSize, Ruleset, SchemeRow, StationRow, Theme, WorksRole, WorksRow, fact,
};
use crate::model::{Area, AreaId, Cite, Find, Level, LevelGraph, Ref, Room, Station};

/// The most rooms that an entry looks through for something to point at.
const NEIGHBOURHOOD: usize = 60;
/// In feet, the least heights for the facts of these names.
const TALL: u32 = 15;
const LOFTY: u32 = 30;

pub struct Survey<'a, 'c> {
    pub content: &'c Content,
    pub rules: &'c Ruleset,
    pub frame: Surroundings<'a>,
    pub theme: &'c Theme,
    pub scheme: Option<&'c SchemeRow>,
    pub level: &'a Level,
    pub graph: LevelGraph,
    /// The level at which tables are read.
    pub danger: u32,
    /// In walking order. The stages know a room by its place here.
    pub rooms: Vec<Chamber<'a, 'c>>,
    /// For each of the level's areas, its place among the rooms.
    places: Vec<Option<usize>>,
    /// Whether some rooms stay as they are.
    pub is_partial: bool,
}

pub struct Chamber<'a, 'c> {
    /// In a restock, it has the entry that the room had.
    pub area: &'a Area,
    /// Its entry, if a restock leaves it as it is. The other rooms may still speak of it.
    pub kept: Option<&'a Room>,
    /// The wing that it lies in, and the role that it was dug for.
    pub works: Option<&'c WorksRow>,
    pub role: Option<&'c WorksRole>,
    /// Whether it has a part of a device whose other parts the level has too.
    pub is_device: bool,
    /// In feet, if it differs from the level's own.
    pub height: Option<u32>,
    pub context: Context<'c>,
    /// Whether it can be reached from the way in with no key and no search, and not by way of the lair.
    pub is_open: bool,
    pub is_dead_end: bool,
    /// The other rooms, nearest first.
    pub by_distance: Vec<usize>,
    /// The rooms that its unhidden doorways lead to first.
    pub neighbours: Vec<usize>,
}

impl Chamber<'_, '_> {
    pub fn is_landmark(&self) -> bool {
        matches!(self.area.role, Role::Landmark | Role::Lair)
    }

    pub fn is_lair(&self) -> bool {
        self.area.role == Role::Lair
    }

    /// Its floor in cells, less any chasm.
    pub fn footing(&self) -> usize {
        self.area.floor_cells() - self.area.chasm.as_ref().map_or(0, |chasm| chasm.cells.len())
    }
}

impl<'a, 'c> Survey<'a, 'c> {
    pub fn of(
        level: &'a Level,
        frame: Surroundings<'a>,
        theme: &'c Theme,
        kept: &BTreeSet<AreaId>,
        content: &'c Content,
        rules: &'c Ruleset,
    ) -> Self {
        let (graph, danger) = (LevelGraph::new(level), frame.settings.danger(level.number));
        let (scheme, is_partial) = (content.scheme(&frame.story.plot), !kept.is_empty());
        let mut count = 0..;
        let places = level.areas.iter().map(|area| area.is_room().then(|| count.next()).flatten()).collect();
        let mut survey =
            Self { content, rules, frame, theme, scheme, level, graph, danger, rooms: Vec::new(), places, is_partial };
        let is_lair = |id| level.area(id).is_some_and(|area| area.role == Role::Lair);
        let starts = level.landings().map(|(area, _)| area.id).take(1);
        let open = survey.graph.walk(level, starts, |way, from| way.is_free() && !is_lair(way.beyond(from)));
        let open = BTreeSet::from_iter(open);
        let rooms = Vec::from_iter(level.areas.iter().filter(|area| area.is_room()));
        survey.rooms = rooms.into_par_iter().map(|area| survey.chamber(area, open.contains(&area.id), kept)).collect();
        survey
    }

    fn chamber(&self, area: &'a Area, is_open: bool, kept: &BTreeSet<AreaId>) -> Chamber<'a, 'c> {
        let (level, content) = (self.level, self.content);
        let reached = self.graph.walk(level, [area.id], |_, _| true);
        let wings = &self.frame.brief.levels[level.number as usize - 1].works;
        let mut nearest = reached.iter().filter_map(|&id| level.area(id)?.duty.as_ref()).map(|duty| &duty.works);
        let works = nearest.find(|id| wings.contains(id)).or(wings.first()).and_then(|id| content.works(id));
        let role = area.duty.as_ref().and_then(|duty| content.role_for(&duty.works, &duty.role));
        let is_great = works.is_none() && matches!(area.role, Role::Landmark | Role::Lair);
        let height = role.and_then(|role| role.height).or(is_great.then_some(LOFTY));
        let feet = height.or(works.map(|works| works.height)).unwrap_or(0);

        let mut context = lore::context(self.frame, self.theme, content);
        // In a blend, the rooms take their other rows from each theme in turn.
        let blended = &self.theme.blended;
        blended.get(area.id.0 as usize % (blended.len() + 1)).into_iter().for_each(|theme| context.theme = theme);
        let is_dry = area.water.is_empty() && level.courses_in(area).all(|(kind, _)| !kind.is_water());
        let water = if is_dry { fact!("dry") } else { fact!("wet") };
        context.facts |= area.plan.facts() | water | fact!("flooded").when(area.is_flooded());
        context.facts |= RoomSize::of(area.floor_cells()).fact();
        context.facts |= fact!("tall").when(feet >= TALL) | fact!("lofty").when(feet >= LOFTY);
        context.facts |=
            fact!("dead-end").when(self.graph.is_dead_end(area)) | fact!("chasm").when(area.chasm.is_some());
        context.tags = [works.map_or(&[], |works| &works.tags), role.map_or(&[], |role| &role.tags), &[]];

        let doorways = self.graph.doorways(area.id).map(|i| &level.doorways[i]).filter(|way| !way.is_secret());
        let first_beyond = |way| self.room_of(*self.graph.rooms_beyond(level, area.id, way).first()?);
        let has_every_part = |works: &WorksRow| works.device().all(|part| self.dug_for(works, part).is_some());
        Chamber {
            area,
            kept: area.room.as_ref().filter(|_| kept.contains(&area.id)),
            works,
            role,
            is_device: role.is_some_and(|role| role.device.is_some()) && works.is_some_and(has_every_part),
            height,
            context,
            is_open,
            is_dead_end: self.graph.is_dead_end(area),
            by_distance: reached.iter().skip(1).filter_map(|&id| self.room_of(id)).take(NEIGHBOURHOOD).collect(),
            neighbours: doorways.filter_map(first_beyond).collect(),
        }
    }

    /// The room that has one of a works' roles.
    pub fn dug_for(&self, works: &WorksRow, role: usize) -> Option<AreaId> {
        let is_its = |area: &&Area| area.duty.iter().any(|it| it.works == works.id && it.role == works.roles[role].id);
        self.level.areas.iter().find(is_its).map(|area| area.id)
    }

    pub fn room_of(&self, area: AreaId) -> Option<usize> {
        self.places[self.level.position(area)?]
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.rooms.len()
    }

    /// The rooms that are being stocked: all but those that a restock keeps.
    pub fn fresh(&self) -> impl Iterator<Item = usize> {
        self.all().filter(|&room| self.rooms[room].kept.is_none())
    }

    /// Every room, from the landmark outwards.
    pub fn outwards(&self) -> Vec<usize> {
        let heart = self.rooms.iter().position(Chamber::is_landmark).unwrap_or(0);
        let near = Vec::from_iter([heart].into_iter().chain(self.rooms[heart].by_distance.iter().copied()));
        near.iter().copied().chain(self.all().filter(|room| !near.contains(room))).collect()
    }

    /// What a room must hold as it did. Beside kept rooms, which may speak of them, the finds stay where they were.
    pub fn owed(&self, room: usize) -> &'a [Find] {
        self.rooms[room].area.room.as_ref().filter(|_| self.is_partial).map_or(&[], |old| &old.finds)
    }

    /// The cards of the rows that the level may not show again: the kept rooms', and those that a room which is being
    /// rerolled by itself had.
    pub fn shown(&self) -> BTreeSet<u32> {
        let is_alone = self.fresh().nth(1).is_none();
        let entries = self.rooms.iter().filter_map(|it| if is_alone { it.area.room.as_ref() } else { it.kept });
        entries.flat_map(|entry| entry.rows.iter().copied()).collect()
    }

    pub fn station_row(&self, station: &Station) -> Option<&'c StationRow> {
        self.content.stations_of(&self.frame.story.plot).find(|row| row.id == station.row)
    }

    /// Whether a room's role offers what a station asks for.
    pub fn can_host(&self, room: usize, station: Option<&StationRow>) -> bool {
        self.rooms[room].role.zip(station).is_some_and(|(role, row)| role.host_for(row.thing()).is_some())
    }

    pub fn link(&self, room: usize) -> Ref {
        Ref::Area(self.rooms[room].area.id)
    }

    pub fn cite(&self, room: usize, cite: Cite) -> Ref {
        Ref::Cited(self.rooms[room].area.id, cite)
    }
}
