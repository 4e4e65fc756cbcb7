//! Makes a sketch fit to be a level: in one piece, with rooms of a size that can be stocked.

use super::sketch::{Sketch, SketchCell, at_most};
use crate::content::english::counted;
use crate::geometry::search::{Visit, breadth_first, way_back};
use crate::geometry::{Bounds, Cell, Dir, Grid, Shape, polygon};
use crate::model::WIDEST_ROOM;

const FEWEST_ROOMS: usize = 3;
const MOST_ROOMS: usize = 500;
const MOST_AREAS: usize = 3000;
const MOST_FLIGHTS: usize = 200;
/// A map in more pieces than this is taken to be damaged.
const MOST_PIECES: usize = 4;
/// In cells: the least floor of a room, and the most of a rim that is counted with its cave.
const SMALLEST_ROOM: usize = 4;
const WIDEST_RIM: usize = 12;

/// Returns what it had to change.
pub fn tidy(sketch: &mut Sketch) -> Result<Vec<String>, String> {
    at_most(MOST_AREAS, sketch.areas().len() + sketch.doors.len(), "rooms, passages and doors")?;
    at_most(MOST_FLIGHTS, sketch.flights.len(), "stairs")?;
    let mut remarks = join_pieces(sketch)?;
    if sketch.is_cave {
        take_in_rims(sketch);
    }
    let divided = divide_vast_rooms(sketch);
    remarks.extend(
        (divided > 0).then(|| {
            format!("{} over {WIDEST_ROOM} squares across had to be keyed in parts", counted(divided, "room"))
        }),
    );
    round_corners(sketch);
    let ground = &sketch.ground;
    sketch.doors.retain(|door| matches!(ground.get(door.at), SketchCell::Passage(_)));
    sketch.flights.retain(|flight| flight.cells.iter().all(|&cell| ground.get(cell) != SketchCell::Rock));
    sketch.water.retain(|&cell| ground.get(cell) != SketchCell::Rock);
    sketch.water.sort();
    sketch.water.dedup();
    let rooms = sketch.rooms().len();
    at_most(MOST_ROOMS, rooms, "rooms")?;
    match rooms {
        ..FEWEST_ROOMS => Err(format!("it has {}, and a level needs {FEWEST_ROOMS}", counted(rooms, "room"))),
        _ => Ok(remarks),
    }
}

/// Digs a passage to any rooms that no way leads to, and drops any floor that has none.
fn join_pieces(sketch: &mut Sketch) -> Result<Vec<String>, String> {
    let has_a_room = |piece: &Vec<Cell>| piece.iter().any(|&cell| sketch.ground.get(cell).is_room());
    let (pieces, strays): (Vec<_>, Vec<_>) = sketch.pieces(|_| ()).into_iter().partition(has_a_room);
    sketch.fill(&strays.concat(), SketchCell::Rock);
    let apart = format!("it falls into {} pieces with no way between them", pieces.len());
    if pieces.len() > MOST_PIECES {
        return Err(apart);
    }
    while let [first, _, ..] = sketch.pieces(|_| ()).as_slice() {
        let way = shortest_way_out(sketch, first).ok_or_else(|| apart.clone())?;
        sketch.fill(&way, SketchCell::CORRIDOR);
    }
    let joined = (pieces.len() > 1).then(|| format!("{apart}, so passages were added to join them"));
    let lost = strays.iter().map(Vec::len).sum();
    let dropped =
        (lost > 0).then(|| format!("{} of floor with no way to any room had to be left out", counted(lost, "square")));
    Ok(joined.into_iter().chain(dropped).collect())
}

/// The rock between a piece and the nearest other, clear of every door and stair.
fn shortest_way_out(sketch: &Sketch, piece: &[Cell]) -> Option<Vec<Cell>> {
    let bounds = sketch.ground.bounds();
    let (mut came_from, mut barred) = (Grid::new(bounds, None), Grid::new(bounds, false));
    let stairs = sketch.flights.iter().flat_map(|flight| flight.cells.iter().copied());
    sketch.doors.iter().map(|door| door.at).chain(stairs).flat_map(Cell::sides).for_each(|cell| barred.set(cell, true));
    let enters = |Visit { at, from, steps }: Visit<Cell>| {
        let is_open = || bounds.grown(-3).contains(at) && (sketch.is_floor(at) || !barred.get(at));
        let is_new = came_from.get(at).is_none() && (steps == 0 || is_open());
        if is_new {
            came_from.set(at, Some(from));
        }
        is_new
    };
    let end =
        breadth_first(piece.iter().copied(), Cell::sides, enters).find(|it| it.steps > 0 && sketch.is_floor(it.at))?;
    Some(way_back(end.from, |cell| came_from.get(cell)).take_while(|&cell| !sketch.is_floor(cell)).collect())
}

/// A scrap of tunnel that touches only one cave is a bulge in its wall.
fn take_in_rims(sketch: &mut Sketch) {
    let is_fitting = |sketch: &Sketch, cell: Cell| {
        sketch.doors.iter().any(|door| door.at == cell) || sketch.flights.iter().any(|it| it.cells.contains(&cell))
    };
    for scrap in sketch.areas().into_iter().filter(|cells| cells.len() <= WIDEST_RIM) {
        let own = sketch.ground.get(scrap[0]);
        let beside = scrap.iter().flat_map(|cell| cell.sides()).map(|cell| sketch.ground.get(cell));
        let mut others = Vec::from_iter(beside.filter(|&ground| ground != own && ground != SketchCell::Rock));
        others.dedup();
        if let ([cave @ SketchCell::Room(_)], SketchCell::Passage(_)) = (others.as_slice(), own)
            && !scrap.iter().any(|&cell| is_fitting(sketch, cell))
        {
            sketch.fill(&scrap, *cave);
        }
    }
}

/// Also gives each room a number of its own. Returns how many were too wide.
fn divide_vast_rooms(sketch: &mut Sketch) -> usize {
    let is_vast = |cells: &[Cell]| {
        let body = Bounds::of(cells.iter().copied());
        body.width().max(body.height()) > WIDEST_ROOM
    };
    let mut waiting = sketch.rooms();
    let count = waiting.iter().filter(|cells| is_vast(cells)).count();
    while let Some(cells) = waiting.pop() {
        if is_vast(&cells) {
            waiting.extend(halves(&cells));
            continue;
        }
        let (was, number) = (sketch.ground.get(cells[0]), sketch.next_number());
        let body = Bounds::of(cells.iter().copied());
        let is_square = body.width() == body.height() && body.width() >= 3 && body.area() as usize == cells.len();
        if let (SketchCell::Room(old), true) = (was, is_square)
            && let Some(shape) = sketch.curves.remove(&old)
        {
            sketch.curves.insert(number, shape);
        }
        sketch.fill(&cells, if cells.len() < SMALLEST_ROOM { SketchCell::CORRIDOR } else { SketchCell::Room(number) });
    }
    count
}

/// The pieces that a cut across the narrowest place near its middle leaves.
fn halves(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let (body, floor) = (Bounds::of(cells.iter().copied()), Grid::marking(cells.iter().copied()));
    let (onwards, length) =
        if body.width() >= body.height() { (Dir::East, body.width()) } else { (Dir::South, body.height()) };
    let depth = |cell: &Cell| if onwards == Dir::East { cell.x - body.min.x } else { cell.y - body.min.y };
    let mut widths = vec![0; length as usize];
    cells.iter().filter(|cell| floor.get(cell.step(onwards.back()))).for_each(|cell| widths[depth(cell) as usize] += 1);
    let cuts = length / 3..=length - length / 3;
    let cut = cuts.min_by_key(|&cut| (widths[cut as usize], (2 * cut - length).abs())).unwrap_or(length / 2);
    let pieces = |is_near: bool| {
        let half = Vec::from_iter(cells.iter().copied().filter(|cell| (depth(cell) < cut) == is_near));
        let mut left = Grid::marking(half.iter().copied());
        let mut patches = Vec::new();
        for cell in half {
            if left.get(cell) {
                patches.push(left.take_patch(cell));
            }
        }
        patches
    };
    [pieces(true), pieces(false)].concat()
}

/// A corner that has a way out stays square.
fn round_corners(sketch: &mut Sketch) {
    for cells in sketch.rooms() {
        let SketchCell::Room(number) = sketch.ground.get(cells[0]) else { continue };
        let body = Bounds::of(cells.iter().copied());
        let curve = sketch.curves.get(&number).and_then(|&shape: &Shape| shape.curve(body, Dir::North, 0.1));
        let Some(curve) = curve else { continue };
        let corners = Vec::from_iter(cells.iter().copied().filter(|cell| !polygon::contains(&curve, cell.centre())));
        let mut left = Grid::marking(corners.iter().copied());
        for corner in corners.iter().map(|&cell| left.take_patch(cell)) {
            let mut beside = corner.iter().flat_map(|cell| cell.sides());
            if !beside.any(|cell| !body.contains(cell) && sketch.is_floor(cell)) {
                sketch.fill(&corner, SketchCell::Rock);
            }
        }
    }
}
