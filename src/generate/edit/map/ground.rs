//! Cuts floor and doorways out of a level's rock, and moves what stands in the way.

use crate::content::{Plan, Role};
use crate::error::Error;
use crate::geometry::border::Edge;
use crate::geometry::{Bounds, Cell, Dir, Rect, Shape, Vec2, polygon};
use crate::model::{Adventure, Area, AreaId, Course, Doorway, Level, Room, Spot, WallKind, WallPart};

/// In cells, how far a keyed prop is moved to clear a doorway.
const FURTHEST_NUDGE: i32 = 2;

/// Whether a wall is straight enough for a door, and has floor before it.
pub fn could_open(area: &Area, (cell, out): Edge) -> bool {
    let is_drop = area.chasm.as_ref().is_some_and(|chasm| chasm.cells.contains(&cell));
    let curve = area.shape.curve(area.body, area.facing, 0.0);
    area.floor().any(|it| it == cell) && !is_drop && Shape::is_flat_at(curve.as_ref(), area.body, (cell, out))
}

/// The corners outside a round room are drawn as part of its wall.
pub fn is_in_a_curve(level: &Level, cell: Cell) -> bool {
    level.areas.iter().any(|area| area.shape.is_curved() && area.body.contains(cell))
}

/// The cells must be rock, and in one piece.
pub fn add_area(adventure: &mut Adventure, place: usize, mut cells: Vec<Cell>, is_room: bool) -> Result<AreaId, Error> {
    let level = &mut adventure.levels[place];
    let mut shafts = adventure.brief.stairs.iter().filter(|stair| stair.passes(level.number));
    if let Some(shaft) = shafts.find(|shaft| cells.contains(&shaft.at)) {
        let message = format!("the shaft from level {} to {} passes there", shaft.from, shaft.to);
        return Err(Error::usage(message, format!("leave out the square {},{}", shaft.at.x, shaft.at.y)));
    }
    cells.sort();
    let body = Bounds::of(cells.iter().copied());
    let nearest = level.areas.iter().min_by_key(|area| area.cells.iter().map(|it| it.distance(body.middle())).min());
    let plan = nearest.map_or(Plan::Halls, |area| area.plan);
    let shape = match is_room {
        false => Shape::Passage,
        true if plan != Plan::Caves && body.area() as usize == cells.len() => Shape::Rectangle,
        true => Shape::Cavern,
    };
    make_way(level, &cells);
    let numbers = level.areas.iter().filter(|area| area.is_room() == is_room).map(|area| area.number);
    adventure.counters.area += 1;
    let (id, number) = (AreaId(adventure.counters.area), numbers.max().unwrap_or(0) + 1);
    level.areas.push(Area {
        id,
        number,
        plan,
        shape,
        role: Role::Plain,
        body,
        facing: Dir::North,
        cells,
        alcove: None,
        water: Vec::new(),
        chasm: None,
        walls: Vec::new(),
        duty: None,
        room: None,
    });
    Ok(id)
}

/// Takes out the recesses, cracks and outfalls that reach into rock which is about to be dug.
fn make_way(level: &mut Level, cells: &[Cell]) {
    let is_dug = |rect: Rect| cells.iter().any(|&cell| overlap(rect, Bounds::of([cell]).rect().inset(-0.05)));
    cut_courses(level, |pair| pair.iter().any(|cell| cells.contains(cell)));
    for area in &mut level.areas {
        remove_parts(area, |part| part.is_recess() && is_dug(part.bounds()));
        let cracks = area.chasm.iter_mut().map(|chasm| &mut chasm.cracks);
        cracks.for_each(|all| {
            all.retain(|[from, to]| !is_dug(Rect::from_points(from.point(), to.point()).inflate(0.3, 0.3)))
        });
    }
}

/// Rails and water stop where they would cross between two cells that are `parted`.
pub fn cut_courses(level: &mut Level, is_parted: impl Fn([Cell; 2]) -> bool) {
    let pieces = level.courses.iter().flat_map(|course| {
        let pieces = course.cells.chunk_by(|&a, &b| !is_parted([a, b])).filter(|cells| cells.len() > 1);
        pieces.map(|cells| Course { kind: course.kind, cells: cells.to_vec() })
    });
    level.courses = pieces.collect();
}

/// Opens a way from the first cell's area to the last one's, by a passage through any rock between them.
/// Returns the place of the doorway that a door would hang in: a room's, for choice.
pub fn open(adventure: &mut Adventure, place: usize, way: &[Cell]) -> Result<usize, Error> {
    if way.len() > 2 {
        add_area(adventure, place, way[1..way.len() - 1].to_vec(), false)?;
    }
    let level = &mut adventure.levels[place];
    let (owners, first) = (level.owners(), level.doorways.len());
    for pair in way.windows(2) {
        let ends = owners.get(pair[0]).zip(owners.get(pair[1])).filter(|(a, b)| a != b);
        let Some(doorway) = ends.map(|(a, b)| Doorway::open(a, b, [pair[0], pair[1]])) else { continue };
        level.doorways.push(doorway.clone());
        [doorway.a, doorway.b].into_iter().for_each(|id| clear_threshold(level, id, doorway.side(id)));
    }
    let has_room = |door: &usize| {
        let way = &level.doorways[*door];
        [way.a, way.b].into_iter().any(|id| level.area(id).is_some_and(Area::is_room))
    };
    Ok((first..level.doorways.len()).find(has_room).unwrap_or(first))
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.intersect(b).area() > 0.0
}

fn threshold((cell, out): Edge) -> Rect {
    let (sill, aside) = (cell.edge(out), out.left().vector() * 0.4);
    Rect::from_points(sill - aside + out.vector() * 0.1, sill + aside - out.vector() * 0.7)
}

/// With any furniture that stood in them.
fn remove_parts(area: &mut Area, is_lost: impl Fn(&WallPart) -> bool) {
    let lost = Vec::from_iter(area.walls.extract_if(.., |part| is_lost(part)));
    let Some(room) = area.room.as_mut().filter(|_| !lost.is_empty()) else { return };
    let was_in_one = |at: Spot| lost.iter().any(|part| part.is_recess() && part.bounds().contains(at.centre()));
    room.dressing.props.retain(|placed| !was_in_one(placed.at));
    if area.walls.iter().all(|part| part.kind != WallKind::Fall) {
        room.features.retain(|feature| feature.note != WallKind::FALL_NOTE);
    }
}

fn clear_threshold(level: &mut Level, id: AreaId, side: Edge) {
    let ways = level.doorways.iter().filter(|way| way.touches(id));
    let thresholds = Vec::from_iter(ways.map(|way| threshold(way.side(id))));
    let (Some(place), clear) = (level.position(id), threshold(side)) else { return };
    let area = &mut level.areas[place];
    remove_parts(area, |part| overlap(part.bounds(), clear));
    let Some(mut room) = area.room.take() else { return };
    room.dressing.props.retain(|placed| !overlap(placed.at.rect(), clear));
    while let Some((from, to)) = nudge(area, &room, clear, &thresholds) {
        let keyed = room.features.iter_mut().flat_map(|feature| &mut feature.props);
        keyed.filter(|placed| placed.at == from).for_each(|placed| placed.at = to);
        room.dressing.props.retain(|placed| !placed.at.overlaps(to));
    }
    area.room = Some(room);
}

/// A keyed prop that stands in the `clear` floor, and the nearest free place for it. One that has none stays.
fn nudge(area: &Area, room: &Room, clear: Rect, thresholds: &[Rect]) -> Option<(Spot, Spot)> {
    let curve = area.shape.curve(area.body, area.facing, 0.1);
    let is_floor = |corner| {
        let cell = Cell::containing(corner);
        let is_drop = area.chasm.as_ref().is_some_and(|chasm| chasm.cells.contains(&cell));
        area.floor().any(|it| it == cell) && !is_drop && curve.as_ref().is_none_or(|it| polygon::contains(it, corner))
    };
    let mut steps = Vec::from_iter(Bounds::default().grown(4 * FURTHEST_NUDGE).cells());
    steps.sort_by_key(|step| step.x * step.x + step.y * step.y);
    room.keyed_props().map(|placed| placed.at).filter(|at| overlap(at.rect(), clear)).find_map(|from| {
        let others = room.keyed_props().map(|placed| placed.at).filter(|&at| at != from);
        let others = others.chain(room.trap_at).chain([room.number_at]).map(Spot::rect);
        let solids = area.walls.iter().filter(|part| !part.is_recess()).map(WallPart::bounds);
        let taken = Vec::from_iter(others.chain(solids).chain(thresholds.iter().copied()));
        let places = steps.iter().map(|step| Spot::new(from.rect() + Vec2::new(step.x.into(), step.y.into()) / 4.0));
        let is_free = |to: &Spot| {
            polygon::corners(to.rect().inflate(0.05, 0.05)).into_iter().all(is_floor)
                && area.body.rect().contains_rect(to.rect())
                && taken.iter().all(|&other| !overlap(other, to.rect()))
        };
        { places }.find(is_free).map(|to| (from, to))
    })
}
