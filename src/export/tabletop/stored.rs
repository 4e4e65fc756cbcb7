//! Reads a tabletop's map back from the files that were written of it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;

use super::Image;
use crate::content::DoorKind;
use crate::draw::tabletop::{Tabletop, TabletopDoor};
use crate::geometry::Point;
use crate::model::site::FEET_PER_SQUARE;

#[derive(Deserialize)]
struct Document {
    resolution: Resolution,
    line_of_sight: Vec<Vec<Pair<f64>>>,
    portals: Vec<Portal>,
    lights: Vec<Light>,
    environment: Environment,
    image: String,
}

#[derive(Clone, Copy, Deserialize)]
struct Pair<T> {
    x: T,
    y: T,
}

#[derive(Deserialize)]
struct Resolution {
    map_size: Pair<u32>,
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Pair<f64>; 2],
}

#[derive(Deserialize)]
struct Light {
    position: Pair<f64>,
    range: f64,
}

#[derive(Deserialize)]
struct Environment {
    ambient_light: String,
}

/// A map in daylight, without names or walls.
pub fn of_picture(bytes: Vec<u8>, (columns, rows): (u32, u32)) -> Option<(Tabletop, Image)> {
    let map = Tabletop { columns, rows, ..Tabletop::default() };
    Some((map, Image::stored(bytes, columns)?))
}

/// The same, with the file's walls, doors and lights.
pub fn of_uvtt(bytes: &[u8]) -> Option<(Tabletop, Image)> {
    let document: Document = serde_json::from_slice(bytes).ok()?;
    let size = document.resolution.map_size;
    let (bare, image) = of_picture(STANDARD.decode(&document.image).ok()?, (size.x, size.y))?;
    let point = |Pair { x, y }: Pair<f64>| Point::new(x, y);
    let door = |portal: &Portal| TabletopDoor { ends: portal.bounds.map(point), kind: DoorKind::Door, secret: None };
    let light = |light: &Light| (point(light.position), light.range * f64::from(FEET_PER_SQUARE));
    let map = Tabletop {
        is_dark: document.environment.ambient_light.ends_with("000000"),
        walls: document.line_of_sight.into_iter().map(|wall| wall.into_iter().map(point).collect()).collect(),
        doors: document.portals.iter().map(door).collect(),
        lights: document.lights.iter().map(light).collect(),
        ..bare
    };
    Some((map, image))
}
