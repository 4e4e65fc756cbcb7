//! How the DM names an area or a door, and where a new door could go.

use super::ground;
use crate::content::DoorKind;
use crate::error::Error;
use crate::geometry::border::Edge;
use crate::geometry::{Cell, Dir, Grid};
use crate::model::{Adventure, Area, AreaId, Doorway, Level, Target};

/// In cells, the most rock that a new door is cut through.
const THICKEST_WALL: i32 = 4;
const HOW_TO_NAME: &str = "name it by its two sides, like 1.4/1.5, by its wall, like 1.4:north, or by a square and its side, like 1:30,27:north";

pub enum DoorSite {
    /// By its place among the level's doorways.
    Doorway(usize),
    /// From a cell of one area, through any rock, to a cell of another.
    Wall(Vec<Cell>),
}

pub fn level(adventure: &Adventure, number: u32) -> Result<usize, Error> {
    adventure.handle(&Target::Level(number)).map(|_| number as usize - 1)
}

/// From a label such as `1.4` or `1.p3`.
pub fn area<'a>(adventure: &'a Adventure, label: &str) -> Result<(usize, &'a Area), Error> {
    let label = label.trim().to_lowercase();
    let mut areas = adventure.levels.iter().enumerate().flat_map(|it| it.1.areas.iter().map(move |area| (it, area)));
    let found = areas.find(|((_, level), area)| level.label(area) == label).map(|((place, _), area)| (place, area));
    let hint = "name a room like 1.4, or a passage like 1.p3, as `export --to plan` lists them";
    found.ok_or_else(|| Error::usage(format!("there is no room or passage {label:?}"), hint))
}

pub fn two_areas<'a>(adventure: &'a Adventure, one: &str, other: &str) -> Result<(usize, [&'a Area; 2]), Error> {
    match (area(adventure, one)?, area(adventure, other)?) {
        ((place, near), (same, far)) if place == same && near.id != far.id => Ok((place, [near, far])),
        _ => Err(Error::usage(
            format!("{one} and {other} are not two places on one level"),
            "name two, like 1.4 and 1.5",
        )),
    }
}

pub fn side(name: &str) -> Option<Dir> {
    Dir::ALL.into_iter().find(|side| side.name().eq_ignore_ascii_case(name.trim()))
}

pub fn door(adventure: &Adventure, name: &str) -> Result<(usize, DoorSite), Error> {
    if let Some((label, out)) = name.split_once(':').and_then(|(label, wall)| Some((label, side(wall)?))) {
        let (place, room) = area(adventure, label)?;
        return site_in(&adventure.levels[place], room, out).map(|site| (place, site));
    }
    if let Some((near, far)) = name.split_once('/') {
        let (place, [near, far]) = two_areas(adventure, near, far)?;
        let level = &adventure.levels[place];
        let site = doorway_between(level, near.id, far.id).map(DoorSite::Doorway);
        let site = site.or_else(|| wall_between(level, near, |id, _| id == far.id, THICKEST_WALL).map(DoorSite::Wall));
        let message = format!("{} and {} have no door or wall in common", level.label(near), level.label(far));
        return Ok((place, site.ok_or_else(|| Error::usage(message, "dig a passage between them"))?));
    }
    let (number, edge) =
        side_named(name).ok_or_else(|| Error::usage(format!("{name:?} names no door"), HOW_TO_NAME))?;
    let place = level(adventure, number)?;
    site_at(&adventure.levels[place], edge).map(|site| (place, site))
}

fn side_named(name: &str) -> Option<(u32, Edge)> {
    let [level, x, y, out]: [&str; 4] = Vec::from_iter(name.split([':', ',']).map(str::trim)).try_into().ok()?;
    Some((level.parse().ok()?, (Cell::from([x.parse::<i16>().ok()?, y.parse().ok()?]), side(out)?)))
}

/// Directly or by one passage. Of several, one that has a door, and then the nearer.
fn doorway_between(level: &Level, near: AreaId, far: AreaId) -> Option<usize> {
    let ways = |id: AreaId| level.doorways.iter().enumerate().filter(move |(_, way)| way.touches(id));
    let direct = ways(near).filter(|(_, way)| way.touches(far)).map(|(door, _)| door);
    let is_passage = |id: AreaId| level.area(id).is_some_and(|area| !area.is_room());
    let ends = ways(near).filter(|(_, way)| is_passage(way.beyond(near))).flat_map(|(door, way)| {
        ways(way.beyond(near)).filter(|(_, other)| other.touches(far)).flat_map(move |(other, _)| [door, other])
    });
    let is_open = |door: &usize| level.doorways[*door].kind == DoorKind::Open;
    direct.min_by_key(is_open).or_else(|| ends.min_by_key(is_open))
}

/// The one doorway in a wall or, if it has none, the best place for one.
fn site_in(level: &Level, room: &Area, out: Dir) -> Result<DoorSite, Error> {
    let wall = format!("the {} wall of {}", out.name(), level.label(room));
    let is_in_it =
        |door: &usize| level.doorways[*door].touches(room.id) && level.doorways[*door].side(room.id).1 == out;
    match Vec::from_iter((0..level.doorways.len()).filter(is_in_it)).as_slice() {
        [] => wall_between(level, room, |_, side| side == out, THICKEST_WALL).map(DoorSite::Wall).ok_or_else(|| {
            Error::usage(format!("a door in {wall} would lead nowhere"), "dig a room or a passage there first")
        }),
        // The door of a short passage may hang at its far end.
        [door] => {
            let way = &level.doorways[*door];
            let stub = level.area(way.beyond(room.id)).filter(|it| !it.is_room() && it.cells.len() <= 2);
            let is_far_door =
                |other: &Doorway| stub.is_some_and(|it| other.touches(it.id)) && other.kind != DoorKind::Open;
            let far = level.doorways.iter().position(is_far_door).filter(|_| way.kind == DoorKind::Open);
            Ok(DoorSite::Doorway(far.unwrap_or(*door)))
        }
        _ => Err(Error::usage(format!("{wall} has several doorways"), HOW_TO_NAME)),
    }
}

fn site_at(level: &Level, (cell, out): Edge) -> Result<DoorSite, Error> {
    let is_there = |edge: [Cell; 2]| edge.contains(&cell) && edge.contains(&cell.step(out));
    if let Some(door) = level.doorways.iter().position(|way| is_there(way.edge)) {
        return Ok(DoorSite::Doorway(door));
    }
    let owners = level.owners();
    let side = if owners.get(cell).is_some() { (cell, out) } else { (cell.step(out), out.back()) };
    let place = format!("the {} side of {},{}", out.name(), cell.x, cell.y);
    match (owners.get(side.0), owners.get(side.0.step(side.1))) {
        (near, far) if near == far => {
            Err(Error::usage(format!("{place} is not a wall"), "choose a wall of a room or passage"))
        }
        _ => through(level, &owners, side, THICKEST_WALL).map(DoorSite::Wall).ok_or_else(|| {
            let hint = "choose a straight wall with a room or passage close behind it, or dig one there first";
            Error::usage(format!("a door in {place} would lead nowhere"), hint)
        }),
    }
}

/// Straight on from a wall to the next area, if both could have a door there.
pub fn through(level: &Level, owners: &Grid<Option<AreaId>>, (cell, out): Edge, most: i32) -> Option<Vec<Cell>> {
    let steps = (1..=most + 1).find(|&steps| owners.get(cell.go(out, steps)).is_some())?;
    let (way, end) = (Vec::from_iter((0..=steps).map(|step| cell.go(out, step))), cell.go(out, steps));
    let (near, far) = (level.area(owners.get(cell)?)?, level.area(owners.get(end)?)?);
    let is_sound = near.id != far.id
        && ground::could_open(near, (cell, out))
        && ground::could_open(far, (end, out.back()))
        && way[1..way.len() - 1].iter().all(|&rock| !ground::is_in_a_curve(level, rock));
    is_sound.then_some(way)
}

/// The thinnest place in an area's walls with one that is `wanted` behind it, as near their middles as may be.
pub fn wall_between(level: &Level, near: &Area, wanted: impl Fn(AreaId, Dir) -> bool, most: i32) -> Option<Vec<Cell>> {
    let owners = level.owners();
    let sides = near.floor().flat_map(|cell| Dir::ALL.map(|out| (cell, out)));
    let ways = sides.filter_map(|side| Some((side, through(level, &owners, side, most)?)));
    let cost = |((cell, out), way): &(Edge, Vec<Cell>)| {
        let far = level.area(owners.get(*way.last()?).filter(|&id| wanted(id, *out))?)?;
        let aside = |area: &Area| (cell.centre() - area.body.rect().center()).cross(out.vector()).abs();
        Some((way.len(), (2.0 * (aside(near) + aside(far))) as u32))
    };
    ways.filter_map(|way| Some((cost(&way)?, way.1))).min_by_key(|(cost, _)| *cost).map(|(_, way)| way)
}
