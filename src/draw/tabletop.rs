//! A map for a virtual tabletop: the players' picture, and what blocks and gives light in it.

use super::{Scene, Style, level, site};
use crate::content::{DoorKind, Prop};
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Point, Rect};
use crate::model::site::{FEET_PER_SQUARE, Site, Sort, points};
use crate::model::{Adventure, FEET_PER_CELL, Level, MapId};

/// How far a wall may stray from the drawn outline, in squares, to need fewer points.
const TOLERANCE: f64 = 0.04;
/// Doors reach this far into their jambs, so that no rounding opens a crack.
const DOOR_OVERLAP: f64 = 0.08;

/// Lengths are in 5 ft squares from the picture's top left corner.
pub struct Tabletop {
    pub stem: String,
    pub picture: Scene,
    pub columns: u32,
    pub rows: u32,
    pub is_dark: bool,
    pub walls: Vec<Vec<Point>>,
    pub doors: Vec<Door>,
    /// Each with its radius in feet.
    pub lights: Vec<(Point, f64)>,
    /// The key's numbers or letters.
    pub labels: Vec<(String, Point)>,
}

pub struct Door {
    pub ends: [Point; 2],
    pub kind: DoorKind,
    pub is_secret: bool,
}

impl Door {
    fn across([from, to]: [Point; 2], kind: DoorKind, is_secret: bool) -> Self {
        let overlap = (to - from).normalize() * DOOR_OVERLAP;
        Self { ends: [from - overlap, to + overlap], kind, is_secret }
    }
}

pub fn of_map(adventure: &Adventure, id: &MapId, style: Style) -> Option<Tabletop> {
    match id {
        MapId::Level(number) => Some(of_level(adventure, adventure.level(*number)?, style)),
        MapId::Site(site_id) => {
            let (map, props) = (adventure.site_map(site_id)?, &adventure.copies.props);
            let labels = (1..).zip(&map.areas).map(|(number, area): (u32, _)| (number.to_string(), area.at.centre()));
            Some(of_site(
                id.stem(),
                &map.plan,
                site::picture(&map.plan, &map.name, props, style, 1),
                props,
                labels.collect(),
            ))
        }
        MapId::Section | MapId::Region | MapId::Town(_) => None,
    }
}

fn of_level(adventure: &Adventure, level: &Level, style: Style) -> Tabletop {
    let (picture, floor) = level::for_tabletop(adventure, level, style);
    let (view, scale) = (picture.view, f64::from(FEET_PER_CELL / FEET_PER_SQUARE));
    let place = |point: Point| ((point - view.origin()) * scale).to_point();
    let shut =
        level.doorways.iter().filter(|way| way.is_secret() || !matches!(way.kind, DoorKind::Open | DoorKind::Arch));
    let doors = shut.map(|way| {
        let (cell, out) = way.side(way.a);
        let ends =
            [out.left(), out.right()].map(|side| cell.edge(out) + side.vector() * level::outline::DOOR_HALF_WIDTH);
        Door::across(ends.map(place), way.kind, way.is_secret())
    });
    let props = level.rooms().flat_map(|(_, room)| room.props()).filter(|placed| !placed.hidden);
    let lights =
        props.filter_map(|placed| Some((place(placed.at.centre()), adventure.copies.props.get(&placed.prop)?.light?)));
    let wall = |ring: Ring| line::simplified(&line::closed(&Vec::from_iter(ring.into_iter().map(place))), TOLERANCE);
    Tabletop {
        stem: MapId::Level(level.number).stem(),
        columns: (view.width() * scale) as u32,
        rows: (view.height() * scale) as u32,
        picture,
        is_dark: true,
        walls: floor.into_iter().map(wall).collect(),
        doors: doors.collect(),
        lights: lights.collect(),
        labels: level.rooms().map(|(area, room)| (level.label(area), place(room.number_at.centre()))).collect(),
    }
}

pub fn of_site(
    stem: String,
    site: &Site,
    picture: Scene,
    props: &std::collections::BTreeMap<String, Prop>,
    labels: Vec<(String, Point)>,
) -> Tabletop {
    let map = site.bounds().rect();
    let mut walls: Vec<Vec<Point>> = site.solid().into_iter().flat_map(|ring| inside(ring, map)).collect();
    walls.extend(site.walls.iter().filter(|wall| wall.kind.blocks_sight()).map(|wall| points(&wall.line)));
    let lights = site.things.iter().filter_map(|thing| match &thing.sort {
        Sort::Prop(id) => Some((thing.at.into(), props.get(id)?.light?)),
        _ => None,
    });
    Tabletop {
        stem,
        picture,
        columns: site.columns,
        rows: site.rows,
        is_dark: site.is_dark,
        walls: walls.iter().map(|wall| line::simplified(wall, TOLERANCE)).collect(),
        doors: site.doors.iter().map(|door| Door::across(door.map(Point::from), DoorKind::Door, false)).collect(),
        lights: lights.collect(),
        labels,
    }
}

/// The stretches of a ring that do not run along the map's edge, where the picture shows no wall.
fn inside(ring: Ring, map: Rect) -> Vec<Vec<Point>> {
    let edges = |point: Point| {
        [point.x - map.x0, point.x - map.x1, point.y - map.y0, point.y - map.y1].map(|off| off.abs() < 1e-3)
    };
    let mut stretches: Vec<Vec<Point>> = Vec::new();
    for (from, to) in polygon::sides(&ring) {
        match stretches.last_mut() {
            _ if edges(from).into_iter().zip(edges(to)).any(|(first, second)| first && second) => {}
            Some(stretch) if stretch.last() == Some(&from) => stretch.push(to),
            _ => stretches.push(vec![from, to]),
        }
    }
    stretches
}
