//! Reads the JSON of Watabou's One Page Dungeon.

use serde::Deserialize;
use serde_json::Value;

use super::sketch::{
    Leads, Sketch, SketchCell, SketchDoor, SketchNote, SketchStair, WIDEST_MAP, at_most, material_in, one_line,
};
use crate::content::{DoorKind, DoorMaterial};
use crate::geometry::{Bounds, Cell, Dir, Point, Shape, Vec2};

const MOST_ITEMS: usize = 5000;
const MOST_NOTES: usize = 500;
const LONGEST_NOTE: usize = 2000;
/// In cells, how far from the origin anything may lie.
const FURTHEST: f64 = 10_000.0;
/// The type of the door that a note describes.
const GREAT_DOOR: i32 = 5;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Whole(i32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        match number.fract() == 0.0 && number.abs() <= FURTHEST {
            true => Ok(Self(number as i32)),
            false => Err(format!("{number} should be a whole number from -{FURTHEST} to {FURTHEST}")),
        }
    }
}

#[derive(Deserialize)]
struct File {
    title: Option<String>,
    story: Option<String>,
    rects: Vec<Oblong>,
    doors: Vec<Way>,
    notes: Option<Vec<Label>>,
    columns: Option<Vec<Place>>,
    water: Option<Vec<Place>>,
}

#[derive(Deserialize)]
struct Oblong {
    x: Whole,
    y: Whole,
    w: Whole,
    h: Whole,
    rotunda: Option<bool>,
    ending: Option<bool>,
}

#[derive(Deserialize)]
struct Way {
    x: Whole,
    y: Whole,
    dir: Place,
    #[serde(rename = "type")]
    sort: Whole,
}

#[derive(Deserialize)]
struct Label {
    text: String,
    pos: Place,
}

#[derive(Clone, Copy, Deserialize)]
struct Place {
    x: f64,
    y: f64,
}

impl Place {
    fn point(self) -> Point {
        Point::new(self.x.clamp(-FURTHEST, FURTHEST), self.y.clamp(-FURTHEST, FURTHEST))
    }
}

impl Oblong {
    fn bounds(&self) -> Bounds {
        Bounds::sized(Cell::new(self.x.0, self.y.0), self.w.0, self.h.0)
    }
}

impl Way {
    fn cell(&self) -> Cell {
        Cell::new(self.x.0, self.y.0)
    }
}

pub fn read(json: &Value) -> Result<Sketch, String> {
    let file: File = super::fields_of(json)?;
    let (notes, columns) = (file.notes.unwrap_or_default(), file.columns.unwrap_or_default());
    at_most(MOST_ITEMS, file.rects.len(), "rects")?;
    at_most(MOST_ITEMS, file.doors.len(), "doors")?;
    at_most(MOST_ITEMS, columns.len(), "columns")?;
    at_most(MOST_NOTES, notes.len(), "notes")?;
    let mut sketch = floor(&file.rects)?;
    for (i, way) in file.doors.iter().enumerate() {
        add_way(&mut sketch, way).map_err(|why| format!("doors[{i}] {why}"))?;
    }
    (sketch.title, sketch.story) = (words(file.title.as_deref())?, words(file.story.as_deref())?);
    sketch.columns = columns.into_iter().map(Place::point).collect();
    sketch.water = file.water.into_iter().flatten().map(|place| Cell::containing(place.point())).collect();
    for note in notes {
        let (at, text) = (Cell::containing(note.pos.point()), words(Some(&note.text))?);
        sketch.notes.extend((!text.is_empty()).then_some(SketchNote { at, text, opens: None }));
    }
    describe_great_doors(&mut sketch, &file.doors);
    Ok(sketch)
}

fn words(text: Option<&str>) -> Result<String, String> {
    let text = one_line(text.unwrap_or_default());
    at_most(LONGEST_NOTE, text.chars().count(), "characters in one text").map(|()| text)
}

/// What is one square wide is a passage.
fn floor(rects: &[Oblong]) -> Result<Sketch, String> {
    if let Some(i) = rects.iter().position(|rect| rect.w.0 < 1 || rect.h.0 < 1) {
        return Err(format!("rects[{i}] has no width or no height"));
    }
    let mut sketch = Sketch::new(Bounds::of(rects.iter().flat_map(|rect| [rect.bounds().min, rect.bounds().max])))?;
    if rects.iter().map(|rect| rect.bounds().area()).sum::<i32>() > 2 * WIDEST_MAP * WIDEST_MAP {
        return Err("its rects lie on top of each other".to_owned());
    }
    for (number, rect) in (1..).zip(rects) {
        let is_room = rect.w.0 > 1 && rect.h.0 > 1;
        let cells = Vec::from_iter(rect.bounds().cells().filter(|&cell| !sketch.ground.get(cell).is_room()));
        sketch.fill(&cells, if is_room { SketchCell::Room(number) } else { SketchCell::CORRIDOR });
        if is_room && rect.rotunda == Some(true) {
            sketch.curves.insert(number, Shape::Round);
        }
        if rect.ending == Some(true) {
            sketch.ending = Some(rect.bounds().middle());
        }
    }
    Ok(sketch)
}

fn add_way(sketch: &mut Sketch, way: &Way) -> Result<(), String> {
    let (at, heading) = (way.cell(), Dir::nearest(Vec2::new(way.dir.x, way.dir.y)));
    if !sketch.is_floor(at) {
        return Err(format!("is at {},{}, where there is no rect", at.x, at.y));
    }
    let (door, flight) =
        (|kind| SketchDoor::new(at, kind), |outwards, leads| SketchStair { cells: vec![at], outwards, leads });
    match way.sort.0 {
        0 => {}
        1 | GREAT_DOOR => sketch.doors.push(door(DoorKind::Door)),
        2 => sketch.doors.push(door(DoorKind::Arch)),
        3 if at == Cell::default() => sketch.flights.push(flight(heading.back(), Leads::Up)),
        3 => sketch.flights.push(flight(heading.back(), Leads::Out)),
        4 => sketch.doors.push(door(DoorKind::Gate)),
        6 => sketch.doors.push(SketchDoor { is_secret: true, ..door(DoorKind::Door) }),
        7 => sketch.doors.push(SketchDoor { material: DoorMaterial::Iron, ..door(DoorKind::Door) }),
        8 => sketch.flights.push(flight(heading, Leads::Down)),
        9 => sketch.flights.push(flight(heading, Leads::On)),
        other => return Err(format!("has the type {other}, and only 0 to 9 are known")),
    }
    Ok(())
}

/// Only the notes say what a great door is made of, that it is locked, and where its keys lie.
fn describe_great_doors(sketch: &mut Sketch, ways: &[Way]) {
    let has_word = |note: &SketchNote, wanted: &[&str]| {
        note.text.to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(|word| wanted.contains(&word))
    };
    let mut locked = None;
    for note in sketch.notes.iter().filter(|note| has_word(note, &["door", "gate", "keyhole", "keyholes"])) {
        let is_beside =
            |cell: &Cell| cell.sides().into_iter().any(|side| sketch.ground.get(side) == sketch.ground.get(note.at));
        let great = ways.iter().filter(|way| way.sort.0 == GREAT_DOOR).map(Way::cell);
        let nearest = great.filter(is_beside).min_by_key(|cell| cell.distance(note.at));
        let Some(door) = sketch.doors.iter_mut().find(|door| Some(door.at) == nearest) else { continue };
        door.material = material_in(&note.text).unwrap_or(door.material);
        if has_word(note, &["keyhole", "keyholes"]) {
            (door.kind, locked) = (DoorKind::Locked, nearest);
        }
    }
    sketch.notes.iter_mut().filter(|note| has_word(note, &["key"])).for_each(|note| note.opens = locked);
}
