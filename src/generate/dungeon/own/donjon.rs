//! Reads donjon's dungeons: the JSON, and the table of letters that it calls TSV.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::sketch::{Leads, Sketch, SketchCell, SketchDoor, WIDEST_MAP, at_most, material_in, one_line};
use crate::content::DoorKind;
use crate::geometry::{Bounds, Cell, Dir, Grid, Shape};

const LONGEST_TITLE: usize = 200;
const MOST_WAYS_OUT: usize = 100;

#[derive(Deserialize)]
struct File {
    cell_bit: BTreeMap<String, f64>,
    cells: Vec<Vec<f64>>,
}

/// Some numbers are written as text.
fn number(value: &Value) -> Option<i32> {
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok())?;
    (number.abs() <= f64::from(10 * WIDEST_MAP)).then_some(number as i32)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn from_json(json: &Value) -> Result<Sketch, String> {
    let File { cell_bit, cells: rows } = super::fields_of(json)?;
    let bit = |name: &str| cell_bit.get(name).map_or(0, |&bit| bit as i64);
    if let Some(name) = ["room", "corridor", "room_id", "door"].into_iter().find(|name| bit(name) <= 0) {
        return Err(format!("its `cell_bit` has no `{name}`"));
    }
    let width = rows.first().map_or(0, Vec::len);
    if let Some(row) = rows.iter().position(|row| row.len() != width) {
        return Err(format!("cells[{row}] has {} squares, and the first row has {width}", rows[row].len()));
    }
    let side = |length: usize| i32::try_from(length).unwrap_or(i32::MAX);
    let mut sketch = Sketch::new(Bounds::sized(Cell::default(), side(width), side(rows.len())))?;
    let mut stairs = Vec::new();
    for (at, flags) in
        (0..).zip(&rows).flat_map(|(y, row)| (0..).zip(row).map(move |(x, it)| (Cell::new(x, y), *it as i64)))
    {
        let has = |name: &str| flags & bit(name) != 0;
        let door = door_in(at, has);
        let leads = [("stair_up", Leads::Up), ("stair_down", Leads::Down)].into_iter().find(|it| has(it.0));
        if door.is_none() && has("room") {
            let id = (flags & bit("room_id")) >> bit("room_id").trailing_zeros();
            sketch.ground.set(at, SketchCell::Room(u32::from(id as u16)));
        } else if door.is_some() || leads.is_some() || has("corridor") {
            sketch.ground.set(at, SketchCell::CORRIDOR);
        }
        sketch.doors.extend(door);
        stairs.extend(leads.map(|(_, leads)| (at, leads)));
    }
    sketch.flights = stairs.into_iter().filter_map(|(at, leads)| sketch.flight_to(at, 1, leads)).collect();
    add_details(&mut sketch, json)?;
    Ok(sketch)
}

fn door_in(at: Cell, has: impl Fn(&str) -> bool) -> Option<SketchDoor> {
    let kinds = [("arch", DoorKind::Arch), ("portcullis", DoorKind::Gate), ("locked", DoorKind::Locked)];
    let plain = ["door", "secret", "trapped"].map(|name| (name, DoorKind::Door));
    let (_, kind) = kinds.into_iter().chain(plain).find(|(name, _)| has(name))?;
    Some(SketchDoor { is_secret: has("secret"), is_trapped: has("trapped"), ..SketchDoor::new(at, kind) })
}

/// What the cells do not say. A map can do without any of it.
fn add_details(sketch: &mut Sketch, json: &Value) -> Result<(), String> {
    let settings = &json["settings"];
    sketch.title = one_line(settings["name"].as_str().unwrap_or_default()).chars().take(LONGEST_TITLE).collect();
    sketch.is_cave = settings["dungeon_layout"] == "Cavernous";
    // The cells are padded, and the places that the rest of the file gives are not.
    let bleed = number(&settings["bleed"]).unwrap_or(0);
    let cell_of = |item: &Value| Some(Cell::new(number(&item["col"])? + bleed, number(&item["row"])? + bleed));
    let mut described = BTreeMap::new();
    for (id, room) in (0..).zip(items(&json["rooms"])) {
        let curve = match room["shape"].as_str() {
            Some("circle") => Some(Shape::Round),
            Some("polygon") => Some(Shape::Octagon),
            _ => None,
        };
        sketch.curves.extend(curve.map(|shape| (id, shape)));
        let doors = room["doors"].as_object().into_iter().flat_map(|walls| walls.values()).flat_map(items);
        described.extend(doors.filter_map(|door| Some((cell_of(door)?, door["desc"].as_str()?))));
    }
    for door in &mut sketch.doors {
        let Some(words) = described.get(&door.at) else { continue };
        door.material = material_in(words).unwrap_or(door.material);
        door.is_trapped |= words.contains("Trapped");
        let held =
            [("Locked", DoorKind::Locked), ("Stuck", DoorKind::Stuck)].into_iter().find(|it| words.contains(it.0));
        if let Some((_, kind)) = held.filter(|_| door.kind == DoorKind::Door && !door.is_secret) {
            door.kind = kind;
        }
    }
    at_most(MOST_WAYS_OUT, items(&json["egress"]).len(), "ways out")?;
    for egress in items(&json["egress"]) {
        let heading = Dir::ALL.into_iter().find(|side| egress["dir"] == side.name());
        let Some((start, heading)) = cell_of(egress).zip(heading) else { continue };
        let end = (0..).map(|steps| start.go(heading, steps)).take_while(|&cell| sketch.is_floor(cell)).last();
        let end = end.filter(|&end| sketch.ground.get(end) == SketchCell::CORRIDOR);
        let flight = end.and_then(|end| sketch.flight_to(end, 1, Leads::Out));
        sketch.flights.extend(flight);
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Letter {
    Floor,
    Door(DoorKind),
    Secret,
    /// The half of a flight that is nearer the floor, and the further half.
    Near(Leads),
    Far(Leads),
}

fn letter(word: &str) -> Option<Letter> {
    let word = word.to_ascii_uppercase();
    // The last letter of a door says which way it opens.
    Some(match word.strip_suffix(['T', 'B', 'L', 'R']).filter(|it| it.starts_with('D')).unwrap_or(&word) {
        "F" => Letter::Floor,
        "D" => Letter::Door(DoorKind::Door),
        "DP" => Letter::Door(DoorKind::Gate),
        "DS" => Letter::Secret,
        "SU" => Letter::Near(Leads::Up),
        "SUU" => Letter::Far(Leads::Up),
        "SD" => Letter::Near(Leads::Down),
        "SDD" => Letter::Far(Leads::Down),
        _ => return None,
    })
}

/// A blank line is a row of rock, which a reader of CSV would drop.
fn letters(text: &str) -> Result<BTreeMap<Cell, Letter>, String> {
    let (text, mut letters) = (text.replace("\r\n", "\n"), BTreeMap::new());
    for (y, line) in (0..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.starts_with("sep=")) {
        let words = line.split(['\t', ',', ';']).map(|word| word.trim().trim_matches('"').trim());
        for (x, word) in (0..).zip(words).filter(|(_, word)| !word.is_empty()) {
            let unknown = || {
                let word = String::from_iter(one_line(word).chars().take(20));
                format!(
                    "row {}, column {} has {word:?}, which is none of donjon's F, D, DS, DP, SU or SD",
                    y + 1,
                    x + 1
                )
            };
            letters.insert(Cell::new(x, y), letter(word).ok_or_else(unknown)?);
            if letters.len() > (WIDEST_MAP * WIDEST_MAP) as usize {
                return Err(format!("it is larger than {WIDEST_MAP} × {WIDEST_MAP} squares"));
            }
        }
    }
    if letters.is_empty() { Err("it is empty".to_owned()) } else { Ok(letters) }
}

pub fn from_table(text: &str) -> Result<Sketch, String> {
    let written = letters(text)?;
    let Bounds { min, max } = Bounds::of(written.keys().copied());
    let from_corner = |cell: Cell| Cell::new(cell.x - min.x, cell.y - min.y);
    let letters = BTreeMap::from_iter(written.into_iter().map(|(cell, letter)| (from_corner(cell), letter)));
    let mut sketch = Sketch::new(Bounds { min: Cell::default(), max: from_corner(max) })?;
    letters.keys().for_each(|&cell| sketch.ground.set(cell, SketchCell::CORRIDOR));
    for (&at, &letter) in &letters {
        let is_beside = |other: Letter| at.sides().iter().any(|side| letters.get(side) == Some(&other));
        let flight = match letter {
            Letter::Far(leads) => sketch.flight_to(at, 1 + i32::from(is_beside(Letter::Near(leads))), leads),
            Letter::Near(leads) if !is_beside(Letter::Far(leads)) => sketch.flight_to(at, 1, leads),
            _ => None,
        };
        sketch.flights.extend(flight);
        sketch.doors.extend(match letter {
            Letter::Door(kind) => Some(SketchDoor::new(at, kind)),
            Letter::Secret => Some(SketchDoor { is_secret: true, ..SketchDoor::new(at, DoorKind::Door) }),
            _ => None,
        });
    }
    let floor = Grid::marking(letters.iter().filter(|it| *it.1 == Letter::Floor).map(|it| *it.0));
    find_rooms(&mut sketch, &floor);
    Ok(sketch)
}

/// The table does not say what is a room, so the wide floor is. A cave has no doors, and its tunnels are wide too.
fn find_rooms(sketch: &mut Sketch, floor: &Grid<bool>) {
    let mark = |sketch: &mut Sketch, side: i32| {
        let blocks = floor.bounds().cells().map(|corner| Bounds::sized(corner, side, side));
        let wide = blocks.filter(|&block| floor.all(block, |is_floor| is_floor)).flat_map(Bounds::cells);
        wide.for_each(|cell| sketch.ground.set(cell, SketchCell::Room(0)));
    };
    let with_rooms = |side: i32| {
        let mut marked = sketch.clone();
        mark(&mut marked, side);
        marked
    };
    let built = with_rooms(2);
    let is_ragged = |cells: &Vec<Cell>| Bounds::of(cells.iter().copied()).area() as usize > cells.len();
    let rooms = built.rooms();
    let is_cave = sketch.doors.is_empty() && 2 * rooms.iter().filter(|cells| is_ragged(cells)).count() > rooms.len();
    let caves = [3, 4, 5].into_iter().filter(|_| is_cave).map(with_rooms).max_by_key(|marked| marked.rooms().len());
    *sketch = caves.filter(|marked| marked.rooms().len() >= rooms.len()).unwrap_or(built);
    sketch.is_cave = is_cave;
}
