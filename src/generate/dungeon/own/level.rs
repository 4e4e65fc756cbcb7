//! Turns a sketch into a level's areas and doorways.

use petgraph::graph::NodeIndex;

use super::landings::{self, Alcoves};
use super::roles;
use super::sketch::{Leads, Sketch, SketchCell, SketchDoor};
use crate::content::{DoorKind, Plan, Role};
use crate::generate::dungeon::draft::{DugSpace, Excavation, Spaces};
use crate::generate::dungeon::finish::numbered;
use crate::geometry::{Bounds, Cell, Dir, Grid, Shape, Vec2};
use crate::model::{Area, Counters, Doorway, Leaf, Level, LooseStair, MapNote, OwnParts, StairId, Text};
use crate::model::{StairWay, WallKind, WallPart};

/// In cells.
const COLUMN_RADIUS: f64 = 0.17;

/// The first of `stairs` is the way in. None if there is no place for them, or for a lair beside them.
pub fn lay_out(sketch: &Sketch, stairs: &[(StairId, Leads)], has_lair: bool, counters: &mut Counters) -> Option<Level> {
    let mut sketch = sketch.clone();
    let alcoves = landings::seat(&mut sketch, stairs)?;
    set_doors_apart(&mut sketch);
    let mut spaces = spaces(&sketch, &alcoves);
    let is_way_in = |space: &DugSpace| space.alcove.as_ref().is_some_and(|alcove| alcove.stair == stairs[0].0);
    let start = spaces.node_indices().find(|&node| is_way_in(&spaces[node]))?;
    let level_of = |spaces: &Spaces, counters: &mut Counters| {
        let (areas, doorways) = numbered(spaces, start, counters);
        let mut level = Level { is_to_scale: true, areas, doorways, ..Level::default() };
        sketch.doors.iter().for_each(|door| _ = hang(door, &mut level));
        level
    };
    // The lair is numbered last, so the roles are chosen on a trial.
    let trial = level_of(&spaces, &mut Counters::default());
    for (area, role) in roles::choose(&trial, sketch.ending, has_lair)? {
        let is_it = |space: &&mut DugSpace| space.footing.cells.contains(&area.cells[0]);
        spaces.node_weights_mut().filter(is_it).for_each(|space| space.role = role);
    }
    let mut level = level_of(&spaces, counters);
    face_onwards(&mut level);
    furnish(&mut level, &sketch);
    let stairs = sketch.flights.iter().map(|flight| LooseStair {
        cells: flight.cells.clone(),
        outwards: flight.outwards,
        way: match flight.leads {
            Leads::Up | Leads::Out => StairWay::Up,
            Leads::Down => StairWay::Down,
            Leads::On => StairWay::Steps,
        },
    });
    let (title, story, notes) = (sketch.title.clone(), sketch.story.clone(), notes(&mut level, &sketch, counters));
    level.own = Some(OwnParts { title, story, notes, stairs: stairs.collect() });
    roles::expect_barriers(&mut level);
    Some(level)
}

/// A doorway lies between two areas, so a door in the middle of a passage has a piece of it to itself.
fn set_doors_apart(sketch: &mut Sketch) {
    for at in Vec::from_iter(sketch.doors.iter().map(|door| door.at)) {
        if !at.sides().iter().any(|&side| sketch.ground.get(side).is_room()) {
            let number = sketch.next_number();
            sketch.ground.set(at, SketchCell::Passage(number));
        }
    }
}

fn spaces(sketch: &Sketch, alcoves: &Alcoves) -> Spaces {
    let (mut spaces, mut owners) = (Spaces::default(), Grid::<Option<NodeIndex>>::new(sketch.ground.bounds(), None));
    let plan = if sketch.is_cave { Plan::Caves } else { Plan::Halls };
    for cells in sketch.areas() {
        let room = if let SketchCell::Room(number) = sketch.ground.get(cells[0]) { Some(number) } else { None };
        let alcove = room.and_then(|room| alcoves.get(&room)).cloned();
        let is_floor = |cell: &Cell| alcove.as_ref().is_none_or(|alcove| !alcove.cells.contains(cell));
        let floor = Vec::from_iter(cells.iter().copied().filter(is_floor));
        let body = Bounds::of(floor.iter().copied());
        let shape = match room.map(|room| sketch.curves.get(&room)) {
            None => Shape::Passage,
            Some(Some(&curved)) => curved,
            Some(None) if floor.len() == 1 || !sketch.is_cave && body.area() as usize == floor.len() => {
                Shape::Rectangle
            }
            Some(None) => Shape::Cavern,
        };
        cells.iter().for_each(|&cell| owners.set(cell, Some(NodeIndex::new(spaces.node_count()))));
        let footing = Excavation { plan, shape, facing: Dir::North, body, cells };
        spaces.add_node(DugSpace { footing, role: Role::Plain, alcove, duty: None, sites: Vec::new() });
    }
    for cell in owners.bounds().cells() {
        for next in [cell.step(Dir::East), cell.step(Dir::South)] {
            if let Some((a, b)) = owners.get(cell).zip(owners.get(next)).filter(|(a, b)| a != b) {
                spaces.add_edge(a, b, [cell, next]);
            }
        }
    }
    spaces
}

/// In a wall of its square: a room's for choice, and of two rooms the nearer the way in.
fn hang(door: &SketchDoor, level: &mut Level) -> Option<()> {
    let has_room = |way: &Doorway| [way.a, way.b].into_iter().any(|id| level.area(id).is_some_and(Area::is_room));
    let free = level.doorways.iter().enumerate().filter(|(_, way)| way.kind == DoorKind::Open);
    let (place, way) = free.filter(|(_, way)| way.edge.contains(&door.at)).min_by_key(|(_, way)| !has_room(way))?;
    let is_trapped = door.is_trapped && has_room(way);
    let way = &mut level.doorways[place];
    way.kind = door.kind;
    way.leaf = (door.kind.has_leaf() && !door.is_secret).then(|| Leaf { material: door.material, look: String::new() });
    (way.secret, way.trap) = (door.is_secret.then(Text::default), is_trapped.then(Text::default));
    Some(())
}

/// A room's head is the wall that faces the way into it.
fn face_onwards(level: &mut Level) {
    for area in &mut level.areas {
        let way_in = level.doorways.iter().find(|way| way.b == area.id).map(|way| way.side(area.id).1);
        area.facing = way_in.or(area.alcove.as_ref().map(|alcove| alcove.outwards)).map_or(area.facing, Dir::back);
    }
}

fn furnish(level: &mut Level, sketch: &Sketch) {
    let owners = level.owners();
    for area in &mut level.areas {
        area.water = area.floor().filter(|cell| sketch.water.binary_search(cell).is_ok()).collect();
        let is_within = |at: crate::geometry::Point| {
            let corners = [(-0.3, -0.3), (0.3, -0.3), (-0.3, 0.3), (0.3, 0.3)];
            corners.into_iter().all(|corner| owners.get(Cell::containing(at + corner)) == Some(area.id))
        };
        let columns = sketch.columns.iter().copied().filter(|&at| area.is_room() && is_within(at));
        area.walls = columns.map(|at| WallPart::new(WallKind::Stack, at, Vec2::new(COLUMN_RADIUS, 0.0), 0.0)).collect();
    }
}

/// Each goes to the nearest room. A door whose key one tells of is given that key.
fn notes(level: &mut Level, sketch: &Sketch, counters: &mut Counters) -> Vec<MapNote> {
    let mut notes = Vec::new();
    for note in &sketch.notes {
        let rooms = level.areas.iter().filter(|area| area.is_room());
        let nearest = rooms.min_by_key(|area| area.cells.iter().map(|cell| cell.distance(note.at)).min());
        let Some(room) = nearest.map(|area| area.id) else { continue };
        let is_its =
            |way: &&mut Doorway| way.kind == DoorKind::Locked && way.edge.iter().any(|&it| Some(it) == note.opens);
        let key = level.doorways.iter_mut().find(is_its).map(|way| *way.key.get_or_insert_with(|| counters.next_key()));
        notes.push(MapNote { room, text: note.text.clone(), key });
    }
    notes.sort_by_key(|note| note.room);
    notes
}
