//! The list of a room's ways out.

use super::{Composer, Lines, listed};
use crate::content::DoorKind;
use crate::content::english::capitalised;
use crate::geometry::Dir;
use crate::model::{Area, AreaId, Doorway, FEET_PER_CELL, Level, LevelGraph, Ref, Text, text};

/// The most rooms that are named for one passage.
const MOST_NAMED: usize = 4;

impl Composer<'_> {
    pub(super) fn exits(&self, level: &Level, graph: &LevelGraph, area: &Area) -> Lines {
        let doorways = doorways_of(level, graph, area.id);
        let mut list = Text::default();
        let mut traps = Vec::new();
        for &doorway in &doorways {
            let wall = wall_name(area.id, doorway, &doorways);
            list.push(text![
                if list.is_empty() { "" } else { "; " },
                wall.clone(),
                ", ",
                self.exit(level, graph, area, doorway)
            ]);
            let is_told_here = |trap: &&Text| {
                where_told(level, graph, trap).is_some_and(|(room, way)| room == area.id && std::ptr::eq(way, doorway))
            };
            let label = format!("{} trap", capitalised(&wall));
            traps.extend(doorway.trap.as_ref().filter(is_told_here).map(|trap| self.labelled(&label, trap)));
        }
        let list = if list.is_empty() { "none".into() } else { list };
        let beyond = self.doors_beyond(level, graph, area.id, &doorways);
        [self.labelled("Exits", &text![list, "."])].into_iter().chain(traps).chain(beyond).collect()
    }

    fn exit(&self, level: &Level, graph: &LevelGraph, area: &Area, doorway: &Doorway) -> Text {
        let beyond = level.area(doorway.beyond(area.id));
        let way = beyond
            .filter(|other| !other.is_room())
            .map(|passage| if passage.plan.is_built() { "passage" } else { "tunnel" });
        let is_long = beyond.is_some_and(|passage| passage.cells.len() > 2 || graph.doorways(passage.id).count() > 2);
        // At the end of a step or two, the door is as good as this room's own.
        let far_door =
            beyond.filter(|_| way.is_some() && !is_long && doorway.kind == DoorKind::Open).and_then(|stub| {
                graph
                    .doorways(stub.id)
                    .map(|door| &level.doorways[door])
                    .find(|far| !far.touches(area.id) && far.kind != DoorKind::Open && !far.is_secret())
            });
        let door = far_door.unwrap_or(doorway);
        let near_side = if far_door.is_some() { doorway.beyond(area.id) } else { area.id };
        let is_passage = |id| level.area(id).is_some_and(|area| !area.is_room());
        let joins_passage =
            |stub: &Area| graph.doorways(stub.id).any(|door| is_passage(level.doorways[door].beyond(stub.id)));
        // Round a corner, the two rooms name walls that do not face each other.
        let bends = |stub: &Area| {
            let mut others =
                graph.doorways(stub.id).map(|door| &level.doorways[door]).filter(|it| !it.touches(area.id));
            others.any(|other| other.side(stub.id).1 != doorway.side(area.id).1)
        };
        let is_far = is_long || (way.is_some() && beyond.is_some_and(|stub| joins_passage(stub) || bends(stub)));
        let name = match (door_name(door), way) {
            (Some(door), Some(way)) if is_far => format!("{door} and {way}"),
            (Some(door), _) => door,
            (None, way) => way.unwrap_or("opening").to_owned(),
        };

        let mut rooms = graph.rooms_beyond(level, area.id, doorway);
        let mut hidden = graph.walk(level, [doorway.beyond(area.id)], |_, from| is_passage(from));
        hidden.retain(|&other| other != area.id && !is_passage(other) && !rooms.contains(&other));
        let has_more = rooms.len() > MOST_NAMED;
        rooms.truncate(MOST_NAMED);
        rooms.sort();
        let mut named: Vec<Text> = rooms.iter().map(|&room| room.into()).collect();
        if level.own.is_some() {
            let mut passages =
                graph.walk(level, [doorway.beyond(area.id)], |way, from| is_passage(from) && !way.is_secret());
            passages.retain(|&other| is_passage(other));
            named.extend(super::own_map::loose_stairs(level, &passages));
        }
        named.extend(has_more.then(|| "further rooms".into()));
        let is_concealed = named.is_empty() && !hidden.is_empty() && graph.conceals(level, doorway);
        let name = if is_concealed { format!("concealed {name}") } else { name };
        let mut exit = text![name, " to ", if named.is_empty() { "a dead end".into() } else { listed(named) }];

        let mut notes = self.door_notes(level, area.id, door, near_side);
        notes.extend([doorway].into_iter().chain(far_door).find_map(|way| trap_note(level, graph, area.id, way)));
        notes.extend(
            (!hidden.is_empty() && !has_more).then(|| {
                text!["secret way to ", listed(hidden.into_iter().take(MOST_NAMED).map(Text::from).collect())]
            }),
        );
        let felt = graph.felt_through(level, area.id, doorway);
        let noises = felt.iter().filter(|it| it.1).filter_map(|it| level.area(it.0)?.room.as_ref()?.noise.as_ref());
        notes.extend(noises.map(|noise| format!("heard: {noise}").into()));
        let deadly =
            Vec::from_iter(rooms.iter().filter(|&&room| felt.contains(&(room, false))).map(|&room| Text::from(room)));
        notes.extend((!deadly.is_empty()).then(|| text!["warning signs: see ", listed(deadly)]));
        for (i, note) in notes.iter().enumerate() {
            exit.push(text![
                if i == 0 { " (" } else { "; " },
                note.clone(),
                if i + 1 == notes.len() { ")" } else { "" }
            ]);
        }
        exit
    }

    /// How a door is got past, as told in a `room`.
    fn door_notes(&self, level: &Level, room: AreaId, door: &Doorway, near_side: AreaId) -> Vec<Text> {
        let mut notes: Vec<Text> = Vec::from_iter(door.secret.clone().filter(|how| !how.is_empty()));
        notes.extend(door.key.map(|key| match self.index.find(Ref::Key(key)) {
            _ if level.keyed_notes(key).nth(1).is_some() => {
                text!["keys in ", listed(level.keyed_notes(key).map(|note| note.room.into()).collect())]
            }
            Some((_, holder)) if holder.id == room => "key here".into(),
            _ => text!["key in ", Ref::Key(key)],
        }));
        notes.extend((door.kind == DoorKind::Locked && door.key.is_none()).then(|| "no key".into()));
        notes.extend(
            (door.kind == DoorKind::Barred)
                .then(|| if door.b == near_side { "bar on this side" } else { "bar on the far side" }.into()),
        );
        let kinds = [door.is_secret().then_some("secret"), ruling_for(door.kind)];
        let danger = self.adventure.settings.danger(level.number);
        notes.extend(kinds.into_iter().filter_map(|kind| self.adventure.copies.ruling(kind?, danger)).map(Text::from));
        notes
    }

    /// A line for each secret or locked door in mid-passage that is nearest to one of a room's `exits`.
    fn doors_beyond(&self, level: &Level, graph: &LevelGraph, room: AreaId, exits: &[&Doorway]) -> Lines {
        let is_passage = |id| level.area(id).is_some_and(|area| !area.is_room());
        let line = |door: &Doorway| {
            let (_, exit) = graph.nearest_exit(level, door).filter(|(nearest, _)| *nearest == room)?;
            let (from, to) = (exit.side(room).0, door.edge[0]);
            let feet = from.distance(to).unsigned_abs() * FEET_PER_CELL;
            let mut words = text![format!("{feet} ft to the {}", Dir::nearest(to.centre() - from.centre()).name())];
            self.door_notes(level, room, door, door.a).into_iter().for_each(|note| words.push(text!["; ", note]));
            let label = format!("{} past the {} exit", capitalised(&door_name(door)?), wall_name(room, exit, exits));
            Some(self.labelled(&label, &text![words, "."]))
        };
        let doors = level.doorways.iter().filter(|way| way.is_barrier() && is_passage(way.a) && is_passage(way.b));
        doors.filter_map(line).collect()
    }
}

/// In the order of the exits.
fn doorways_of<'l>(level: &'l Level, graph: &LevelGraph, room: AreaId) -> Vec<&'l Doorway> {
    let mut doorways = Vec::from_iter(graph.doorways(room).map(|door| &level.doorways[door]));
    // A wide opening is a row of doorways, and one exit.
    let all = doorways.clone();
    let is_gap = |way: &Doorway| way.kind == DoorKind::Open && way.trap.is_none();
    doorways.retain(|way| {
        let (beyond, side @ (cell, _)) = (way.beyond(room), way.side(room));
        let comes_before = |other: &&Doorway| other.side(room) < side && other.side(room).0.distance(cell) <= 1;
        !is_gap(way) || !all.iter().filter(|other| is_gap(other) && other.beyond(room) == beyond).any(comes_before)
    });
    doorways.sort_by_key(|doorway| (doorway.side(room).1, doorway.side(room).0));
    doorways
}

/// A door trap is described once, at the first exit that has it.
fn where_told<'l>(level: &'l Level, graph: &LevelGraph, trap: &Text) -> Option<(AreaId, &'l Doorway)> {
    let has_it = |way: &&Doorway| way.trap.as_ref() == Some(trap);
    let ends = level.doorways.iter().filter(has_it).flat_map(|way| [way.a, way.b]).filter_map(|id| level.area(id));
    let first = ends.filter(|area| area.is_room()).min_by_key(|area| area.number)?.id;
    Some((first, doorways_of(level, graph, first).into_iter().find(has_it)?))
}

/// Marks a trapped exit, and says where its trap is described if that is not under this exit's own name.
fn trap_note(level: &Level, graph: &LevelGraph, room: AreaId, doorway: &Doorway) -> Option<Text> {
    let (told_in, told_at) = where_told(level, graph, doorway.trap.as_ref()?)?;
    let wall = wall_name(told_in, told_at, &doorways_of(level, graph, told_in));
    let pointer = match told_in == room {
        true if std::ptr::eq(told_at, doorway) => Text::default(),
        true => text![format!(": see the {wall} trap")],
        false => text![format!(": see the {wall} trap in "), told_in],
    };
    Some(text![Text::bold("trapped"), pointer])
}

fn ruling_for(kind: DoorKind) -> Option<&'static str> {
    let hindrances = [
        (DoorKind::Locked, "locked"),
        (DoorKind::Stuck, "stuck"),
        (DoorKind::Barred, "barred"),
        (DoorKind::Gate, "gate"),
    ];
    hindrances.into_iter().find(|(it, _)| *it == kind).map(|(_, name)| name)
}

fn door_name(doorway: &Doorway) -> Option<String> {
    let leaf = doorway.leaf.as_ref().map_or_else(|| "door".to_owned(), |leaf| format!("{} door", leaf.look));
    Some(match doorway.kind {
        _ if doorway.is_secret() => "secret door".to_owned(),
        DoorKind::Open => return None,
        DoorKind::Arch => "arch".to_owned(),
        DoorKind::Gate => "iron gate".to_owned(),
        DoorKind::Door => leaf,
        DoorKind::Barred => format!("barred {leaf}"),
        DoorKind::Locked => format!("locked {leaf}"),
        DoorKind::Stuck => format!("stuck {leaf}"),
    })
}

/// "north", or "north (west)" where that wall has other doorways.
fn wall_name(area: AreaId, doorway: &Doorway, all: &[&Doorway]) -> String {
    let (cell, out) = doorway.side(area);
    let along = |cell: crate::geometry::Cell| if out.is_vertical() { cell.x } else { cell.y };
    let others = || all.iter().map(|other| other.side(area)).filter(|other| other.1 == out).map(|other| along(other.0));
    let ends = if out.is_vertical() { [Dir::West, Dir::East] } else { [Dir::North, Dir::South] };
    match (others().any(|other| other < along(cell)), others().any(|other| other > along(cell))) {
        (false, false) => out.name().to_owned(),
        (true, true) => format!("{} (middle)", out.name()),
        (after, _) => format!("{} ({} end)", out.name(), ends[usize::from(after)].name()),
    }
}
