//! Digs a room or a passage, joins it to what it touches, and stocks a room to suit its level.

use std::collections::BTreeSet;

use super::{Done, done, doors, ground, label, places, routes};
use crate::check::GROUND;
use crate::content::english::listed;
use crate::content::{DoorKind, DoorMaterial};
use crate::error::Error;
use crate::generate::prose::Writer;
use crate::generate::stock::{self, Surroundings};
use crate::generate::theme_of;
use crate::geometry::{Bounds, Cell, Dir, Grid};
use crate::model::{Adventure, AreaId, Leaf, Level, WIDEST_ROOM};
use crate::seed::Seed;

/// In cells: how far from the rest of the level one may dig, and how much at once.
const FURTHEST: i32 = 40;
const MOST_CELLS: usize = 400;
/// The longest passage that is dug to a room which touches nothing.
const LONGEST_LINK: i32 = 8;
const MOST_AREAS: usize = 5000;
const MOST_ROOMS: usize = 1000;

pub fn dig(
    adventure: &mut Adventure,
    (number, what): (u32, &str),
    cells: &[[i32; 2]],
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Done, Error> {
    let place = places::level(adventure, number)?;
    let cells = within_reach(&adventure.levels[place], cells)?;
    match what {
        "room" => dig_room(adventure, place, (cells, None), seed, writer),
        "passage" => dig_passage(adventure, place, &cells),
        _ => Err(Error::usage(format!("a {what:?} cannot be dug"), "dig a room or a passage")),
    }
}

/// A new room of so many squares across and down, beyond one wall of another.
pub fn annex(
    adventure: &mut Adventure,
    (name, side): (&str, &str),
    size: [u32; 2],
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Done, Error> {
    let (place, from) = places::area(adventure, name)?;
    let side = places::side(side)
        .ok_or_else(|| Error::usage(format!("{side:?} is no wall"), "give north, east, south or west"))?;
    if size.iter().any(|&squares| !(1..=WIDEST_ROOM as u32).contains(&squares)) {
        return Err(Error::usage(
            "a room cannot be of that size",
            format!("give from 1 to {WIDEST_ROOM} squares each way"),
        ));
    }
    let level = &adventure.levels[place];
    let found = routes::annex(from, side, size.map(|squares| squares as i32), &routes::taken(level, &adventure.brief));
    let crowded = format!("there is not enough rock {} of {}", side.name(), level.label(from));
    let (body, way) = found.ok_or_else(|| Error::usage(crowded, "try another wall, or a smaller room"))?;
    let cells = within_reach(level, &Vec::from_iter(body.cells().map(<[i32; 2]>::from)))?;
    dig_room(adventure, place, (cells, Some(way)), seed, writer)
}

/// A passage between two areas, by the best way through the rock.
pub fn join(adventure: &mut Adventure, from: &str, to: &str) -> Result<Done, Error> {
    let (place, [from, to]) = places::two_areas(adventure, from, to)?;
    let level = &adventure.levels[place];
    let hemmed_in = format!("no way through the rock joins {} and {}", level.label(from), level.label(to));
    let way = routes::passage(from, to, &routes::taken(level, &adventure.brief));
    let way = way.ok_or_else(|| Error::usage(hemmed_in, "join one of them to a room or passage that lies between"))?;
    let first_door = level.doorways.len();
    ground::open(adventure, place, &way)?;
    let (level, id) = (&adventure.levels[place], AreaId(adventure.counters.area));
    let said = format!("The passage {} is new{}.", label(level, id), joined_to(level, first_door, id));
    Ok(done(place, vec![said]))
}

/// In their order, each once.
fn within_reach(level: &Level, cells: &[[i32; 2]]) -> Result<Vec<Cell>, Error> {
    if level.areas.len() >= MOST_AREAS || level.rooms().count() >= MOST_ROOMS {
        return Err(Error::usage(format!("level {} has no space for more", level.number), "remove something first"));
    }
    if !(1..=MOST_CELLS).contains(&cells.len()) {
        let message = format!("{} squares cannot be dug at once", cells.len());
        return Err(Error::usage(message, format!("give from 1 to {MOST_CELLS}")));
    }
    let (Bounds { min, max }, mut seen) = (level.bounds(), BTreeSet::new());
    let cells = Vec::from_iter(cells.iter().map(|&[x, y]| Cell::new(x, y)).filter(|&cell| seen.insert(cell)));
    match cells.iter().find(|&&cell| !GROUND.contains(cell) || !Bounds { min, max }.grown(FURTHEST).contains(cell)) {
        Some(Cell { x, y }) => Err(Error::usage(
            format!("the square {x},{y} is too far from the rest of level {}", level.number),
            format!("dig near the level, which lies from {},{} to {},{}", min.x, min.y, max.x, max.y),
        )),
        None => Ok(cells),
    }
}

/// The area whose floor or curved wall takes a cell.
fn holder(level: &Level, cell: Cell) -> Option<AreaId> {
    let mut areas = level.areas.iter();
    areas.find(|area| area.cells.contains(&cell) || area.shape.is_curved() && area.body.contains(cell)).map(|it| it.id)
}

/// Without a `way` into it, it is joined to all that it touches.
fn dig_room(
    adventure: &mut Adventure,
    place: usize,
    (cells, mut way): (Vec<Cell>, Option<Vec<Cell>>),
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Done, Error> {
    let (level, body) = (&adventure.levels[place], Bounds::of(cells.iter().copied()));
    if let Some(id) = cells.iter().find_map(|&cell| holder(level, cell)) {
        return Err(Error::usage(format!("the new room would lie over {}", label(level, id)), "draw it in the rock"));
    }
    let is_whole = Grid::marking(cells.iter().copied()).take_patch(cells[0]).len() == cells.len();
    if !is_whole || cells.len() < 2 || body.width().max(body.height()) > WIDEST_ROOM {
        let hint = format!("draw one piece of at least 2 squares, and at most {WIDEST_ROOM} across");
        return Err(Error::usage("those squares do not make a room", hint));
    }
    let (kept, first_door) = (level.rooms().map(|(area, _)| area.id).collect(), level.doorways.len());
    let id = ground::add_area(adventure, place, cells, true)?;
    while let Some(way) = way.take().or_else(|| next_way(&adventure.levels[place], id, first_door)) {
        let door = ground::open(adventure, place, &way)?;
        let level = &mut adventure.levels[place];
        if level.area(id).is_some_and(|room| room.plan.is_built()) {
            level.doorways[door].kind = DoorKind::Door;
            level.doorways[door].leaf = Some(Leaf { material: DoorMaterial::Wood, look: String::new() });
        }
    }
    let Adventure { settings, story, brief, levels, .. } = adventure;
    let (level, theme) = (&mut levels[place], theme_of(writer.content, brief, place as u32 + 1)?);
    let way_in = level.doorways[first_door..].iter().find(|way| way.touches(id)).map(|way| way.side(id).1.back());
    level.areas.iter_mut().filter(|area| area.id == id).for_each(|room| room.facing = way_in.unwrap_or_default());
    stock::restock(level, Surroundings { settings, story, brief }, (theme, false), kept, seed, writer)
        .ok_or_else(|| Error::generation("the new room could not be stocked"))?;
    (first_door..adventure.levels[place].doorways.len())
        .try_for_each(|it| doors::settle(adventure, place, it, writer))?;
    let level = &adventure.levels[place];
    let title = level.area(id).and_then(|area| area.room.as_ref()).map_or("", |room| &room.title);
    let said = format!("{} is new: \"{title}\"{}.", label(level, id), joined_to(level, first_door, id));
    Ok(done(place, vec![said]))
}

/// To an area that a new room touches and has no doorway to. Failing any, to the nearest in a straight line.
fn next_way(level: &Level, id: AreaId, first_door: usize) -> Option<Vec<Cell>> {
    let (room, new) = (level.area(id)?, &level.doorways[first_door..]);
    let is_apart = |other: AreaId, _: Dir| new.iter().all(|way| !way.touches(other));
    let link = || places::wall_between(level, room, is_apart, LONGEST_LINK).filter(|_| new.is_empty());
    let mut way = places::wall_between(level, room, is_apart, 0).or_else(link)?;
    // A doorway's first side is the one nearer the way in, and a long passage has its door at the room.
    if way.len() == 2 {
        way.reverse();
    }
    Some(way)
}

/// It may be drawn from within a room, or across one. Each stretch in the rock is joined up at its two ends.
fn dig_passage(adventure: &mut Adventure, place: usize, cells: &[Cell]) -> Result<Done, Error> {
    let rock = Vec::from_iter(cells.iter().copied().filter(|&cell| holder(&adventure.levels[place], cell).is_none()));
    if rock.is_empty() {
        return Err(Error::usage("all those squares are floor already", "draw the passage through the rock"));
    }
    let (mut left, mut said) = (Grid::marking(rock.iter().copied()), Vec::new());
    for &start in &rock {
        let stretch = left.take_patch(start);
        let Some(&end) = rock.iter().rfind(|cell| stretch.contains(cell)) else { continue };
        let first_door = adventure.levels[place].doorways.len();
        let id = ground::add_area(adventure, place, stretch, false)?;
        for tip in [start, end] {
            let way = way_out(&adventure.levels[place], tip, cells, first_door);
            way.map(|way| ground::open(adventure, place, &way)).transpose()?;
        }
        let level = &adventure.levels[place];
        said.push(format!("The passage {} is new{}.", label(level, id), joined_to(level, first_door, id)));
    }
    Ok(done(place, said))
}

/// From an area into a passage's tip: where the line was `drawn` on, or else straight ahead, or else to one side.
fn way_out(level: &Level, tip: Cell, drawn: &[Cell], first_door: usize) -> Option<Vec<Cell>> {
    let owners = level.owners();
    let is_new = |way: &Vec<Cell>| level.doorways[first_door..].iter().all(|it| it.edge != [way[1], way[0]]);
    let ways = Dir::ALL.into_iter().filter_map(|out| Some((out, places::through(level, &owners, (tip, out), 0)?)));
    let miss = |(out, way): &(Dir, Vec<Cell>)| (!drawn.contains(&way[1]), owners.get(tip.step(out.back())).is_none());
    ways.filter(|(_, way)| is_new(way)).min_by_key(miss).map(|(_, way)| vec![way[1], way[0]])
}

fn joined_to(level: &Level, first_door: usize, id: AreaId) -> String {
    let ends = level.doorways[first_door..].iter().flat_map(|way| [way.a, way.b]).filter(|&other| other < id);
    match Vec::from_iter(BTreeSet::from_iter(ends).into_iter().map(|other| label(level, other))).as_slice() {
        [] => ", with no way to it yet".to_owned(),
        labels => format!(", joined to {}", listed(labels)),
    }
}
