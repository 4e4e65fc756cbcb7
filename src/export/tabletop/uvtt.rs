//! The Universal VTT format. Importers fail on a missing key, so every one is written.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::{Image, rounded};
use crate::draw::tabletop::{Tabletop, TabletopDoor};
use crate::export::File;
use crate::geometry::{Cell, Point};
use crate::model::site::FEET_PER_SQUARE;

fn point(at: Point) -> Value {
    json!({ "x": rounded(at.x), "y": rounded(at.y) })
}

fn portal(door: &TabletopDoor) -> Value {
    let [from, to] = door.ends;
    json!({
        "position": point(from.midpoint(to)),
        "bounds": [point(from), point(to)],
        "rotation": rounded(libm::atan2(to.y - from.y, to.x - from.x)),
        // Importers take an open portal for a window.
        "closed": true,
        "freestanding": false,
    })
}

fn document(map: &Tabletop, square_px: u32, picture: &[u8]) -> String {
    let light = |&(at, feet): &(Point, f64)| {
        let range = feet / f64::from(FEET_PER_SQUARE);
        json!({ "position": point(at), "range": range, "intensity": 1, "color": "ffeccd8b", "shadows": true })
    };
    // The format has no secret doors, so each is a short wall of its own, which the DM can remove.
    let (secret, plain): (Vec<&TabletopDoor>, Vec<&TabletopDoor>) =
        map.doors.iter().partition(|door| door.secret.is_some());
    let walls = map.walls.iter().map(Vec::as_slice).chain(secret.into_iter().map(|door| &door.ends[..]));
    let document = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": { "x": 0, "y": 0 },
            "map_size": { "x": map.columns, "y": map.rows },
            "pixels_per_grid": square_px,
        },
        "line_of_sight": walls.map(|wall| wall.iter().copied().map(point).collect::<Value>()).collect::<Value>(),
        "objects_line_of_sight": [],
        "portals": plain.into_iter().map(portal).collect::<Value>(),
        "lights": map.lights.iter().map(light).collect::<Value>(),
        "environment": { "baked_lighting": false, "ambient_light": if map.is_dark { "ff000000" } else { "ffffffff" } },
        "image": STANDARD.encode(picture),
    });
    serde_json::to_string(&document).unwrap_or_default()
}

pub fn file(map: &Tabletop, image: &Image) -> File {
    let file = File::new(format!("{}.uvtt", map.stem), document(map, image.square_px, &image.bytes));
    File { note: image.note.clone(), ..file }
}

/// What to do with the files of an export.
pub fn note() -> File {
    File::new("README.txt", include_str!("../../../assets/notes/uvtt.txt"))
}

/// Roll20 takes the picture and the walls apart. The picture's name has its size, which Owlbear Rodeo reads.
pub fn with_roll20_copy(map: &Tabletop, image: Image) -> Vec<File> {
    let walls = File::new(format!("roll20/{}.txt", map.stem), document(map, image.square_px, &[]));
    let picture = format!("roll20/{} [{}x{}].{}", map.stem, map.columns, map.rows, image.ending);
    let files = [file(map, &image), walls, File::new(picture, image.bytes)];
    files.into_iter().chain(secret_doors(map)).collect()
}

/// The DM's list of the walls that are secret doors, if there are any.
fn secret_doors(map: &Tabletop) -> Option<File> {
    let row = |door: &TabletopDoor| {
        let square = Cell::containing(door.ends[0].midpoint(door.ends[1]));
        Some(format!("| The {} | {} | {} |\n", door.secret.as_ref()?, square.x + 1, square.y + 1))
    };
    let rows = Some(String::from_iter(map.doors.iter().filter_map(row))).filter(|rows| !rows.is_empty())?;
    let list = format!(
        "# Secret doors: {}\n\nFor the DM. Each is a short piece of wall. When it is found, delete it or make it a door.\n\
         Squares are counted from 1, from the top left corner of the picture.\n\n\
         | Where | Column | Row |\n| --- | --- | --- |\n{rows}",
        map.public_name
    );
    Some(File::new(format!("{}-secret-doors.md", map.stem), list))
}
