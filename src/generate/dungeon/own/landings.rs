//! Gives each stair of the dungeon a recess off a room of a sketch: where the map has a flight, or else a new one.

use std::collections::BTreeMap;

use super::sketch::{Leads, Sketch, SketchCell, SketchStair};
use crate::geometry::{Bounds, Cell, Dir, Grid};
use crate::model::{Alcove, StairId};

/// By the number of their room in the sketch.
pub type Alcoves = BTreeMap<u32, Alcove>;

/// Takes the flights that it uses out of the sketch. None if a stair has no place.
pub fn seat(sketch: &mut Sketch, stairs: &[(StairId, Leads)]) -> Option<Alcoves> {
    let mut alcoves = Alcoves::new();
    for &(stair, leads) in stairs {
        // A map with only a back way in is entered by that.
        let sorts = [leads, if leads == Leads::Down { leads } else { Leads::Out }, Leads::Up];
        let sorts = &sorts[..if leads == Leads::Down { 1 } else { 3 }];
        let flights = sketch.flights.clone();
        let drawn = sorts.iter().flat_map(|&sort| flights.iter().enumerate().filter(move |it| it.1.leads == sort));
        let drawn = { drawn }.find_map(|(i, flight)| Some((i, fitted(sketch, flight, &alcoves)?)));
        drawn.iter().for_each(|(i, _)| _ = sketch.flights.remove(*i));
        let (cells, outwards) = drawn.map(|(_, place)| place).or_else(|| dug(sketch, &alcoves))?;
        let inner = cells[0].step(outwards.back());
        // A stair at the end of a passage needs an entry, so the square before it becomes a landing.
        let room = if let SketchCell::Room(room) = sketch.ground.get(inner) { room } else { sketch.next_number() };
        sketch.fill(&[&cells[..], &[inner]].concat(), SketchCell::Room(room));
        alcoves.insert(room, Alcove { stair, cells, outwards });
    }
    Some(alcoves)
}

/// Whether the map has walls on three sides of a flight, so that nothing lies beyond it.
pub fn is_walled(sketch: &Sketch, cells: &[Cell], outwards: Dir) -> bool {
    let sides = cells.iter().flat_map(|cell| [cell.step(outwards.left()), cell.step(outwards.right())]);
    sides.chain(cells.last().map(|end| end.step(outwards))).all(|cell| !sketch.is_floor(cell))
}

/// The flight itself or, where its room has a stair already, the same a square further out.
fn fitted(sketch: &Sketch, flight: &SketchStair, alcoves: &Alcoves) -> Option<(Vec<Cell>, Dir)> {
    let (out, end) = (flight.outwards, *flight.cells.last()?);
    let further = if flight.cells.len() > 1 { flight.cells[1..].to_vec() } else { vec![end.step(out)] };
    let will_do = |cells: &Vec<Cell>| {
        let inner = cells[0].step(out.back());
        let is_free = match sketch.ground.get(inner) {
            SketchCell::Room(room) => !alcoves.contains_key(&room),
            SketchCell::Passage(_) => sketch.doors.iter().all(|door| door.at != inner),
            SketchCell::Rock => false,
        };
        is_free && cells.iter().all(|&cell| !sketch.ground.get(cell).is_room()) && is_walled(sketch, cells, out)
    };
    [flight.cells.clone(), further].into_iter().find(will_do).map(|cells| (cells, out))
}

/// In the middle of a wall of the room that is furthest from the other stairs. The first is at the south end.
fn dug(sketch: &Sketch, alcoves: &Alcoves) -> Option<(Vec<Cell>, Dir)> {
    let bounds = sketch.ground.bounds();
    let stairs = alcoves.values().map(|alcove| alcove.cells[0]);
    let steps = Grid::of_steps(sketch.ground.bounds(), stairs, Cell::sides, |_, next| sketch.is_floor(next));
    let is_free =
        |cells: &Vec<Cell>| matches!(sketch.ground.get(cells[0]), SketchCell::Room(it) if !alcoves.contains_key(&it));
    let mut rooms = Vec::from_iter(sketch.rooms().into_iter().filter(is_free));
    rooms.sort_by_cached_key(|cells| match alcoves.is_empty() {
        true => -cells.iter().map(|cell| cell.y).max().unwrap_or(0),
        false => -cells.iter().map(|&cell| steps.get(cell).map_or(-1, |it| it as i32)).min().unwrap_or(0),
    });
    rooms.into_iter().find_map(|cells| {
        let middle = Bounds::of(cells.iter().copied()).rect().center();
        let walls = cells.iter().flat_map(|&cell| Dir::ALL.map(|out| (cell.step(out), out)));
        let is_rock = |&(cell, out): &(Cell, Dir)| {
            let cut = Bounds::of([cell.step(out.left()), cell.step(out).step(out.right())]);
            bounds.contains(cell.step(out)) && cut.cells().all(|cell| !sketch.is_floor(cell))
        };
        let aside = |&(cell, out): &(Cell, Dir)| (2.0 * (cell.centre() - middle).cross(out.vector()).abs()) as u32;
        walls.filter(is_rock).min_by_key(aside).map(|(cell, out)| (vec![cell], out))
    })
}
