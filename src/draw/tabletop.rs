//! A map for a virtual tabletop: the players' picture, and what blocks and gives light in it.

use super::level::SQUARES_TO_A_CELL;
use super::level::tabletop::{Playable, Shut};
use super::standing::{self, StandingGroup};
use super::token::TokenFace;
use super::{Look, Scene, level, site};
use crate::content::english::capitalised;
use crate::content::{DoorKind, Prop};
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell, Point, Rect};
use crate::model::site::{Site, SiteGround, SiteThingSort, points};
use crate::model::{Adventure, Alcove, Area, Copies, Level, MapId, SURFACE, SiteFloor, Stair};

/// How far a wall may stray from the drawn outline, in squares, to need fewer points.
const TOLERANCE: f64 = 0.04;
/// Doors reach this far into their jambs, so that no crack opens when an importer thins away a jamb's corner.
const DOOR_OVERLAP: f64 = 0.15;

/// Lengths are in 5 ft squares from the picture's top left corner.
#[derive(Default)]
pub struct Tabletop {
    pub stem: String,
    /// What the players may be told that it is.
    pub public_name: String,
    /// What the DM calls it.
    pub title: String,
    pub columns: u32,
    pub rows: u32,
    pub is_dark: bool,
    pub walls: Vec<Vec<Point>>,
    pub doors: Vec<TabletopDoor>,
    /// Each with its radius in feet.
    pub lights: Vec<(Point, f64)>,
    /// The key's numbers or letters.
    pub labels: Vec<(String, Point)>,
    /// Each lies on a wall, which runs on unbroken beneath it.
    pub windows: Vec<[Point; 2]>,
    pub traps: Vec<Point>,
    pub bands: Vec<StandingGroup>,
    pub landings: Vec<Landing>,
}

/// One end of a stair between two maps, or between two floors of one.
pub struct Landing {
    /// Tells it from the others of its map.
    pub key: String,
    pub name: String,
    pub place: Rect,
    /// The stem of the map that has its other end, and that end's key, unless it cannot be climbed from here.
    pub leads_to: Option<[String; 2]>,
}

impl Landing {
    /// The end of one of the dungeon's stairs that is on a `level`. The surface is the region's map.
    pub fn of(stair: &Stair, level: u32, place: Rect) -> Self {
        let far = stair.other_end(level);
        let (map, name) = match far {
            SURFACE => (MapId::Region, "the surface".to_owned()),
            _ => (MapId::Level(far), format!("level {far}")),
        };
        let key = |level: u32| if level == SURFACE { "entrance".to_owned() } else { format!("stair {}", stair.id.0) };
        let leads_to = (!stair.one_way() || stair.from == level).then(|| [map.stem(), key(far)]);
        let name = format!("{:?} {} {name}", stair.kind, if leads_to.is_some() { "to" } else { "from" });
        Self { key: key(level), name, place, leads_to }
    }
}

impl Tabletop {
    /// The token of each band, and how many of it stand on the map.
    pub fn tokens(&self, copies: &Copies) -> impl Iterator<Item = (TokenFace, usize)> {
        self.bands.iter().filter_map(|band| {
            Some((TokenFace::of(copies, &band.group).spanning(band.squares.first()?.width()), band.squares.len()))
        })
    }
}

pub struct TabletopDoor {
    pub ends: [Point; 2],
    pub kind: DoorKind,
    /// For a secret door, how the DM can tell which it is.
    pub secret: Option<String>,
}

impl TabletopDoor {
    fn across([from, to]: [Point; 2], kind: DoorKind, secret: Option<String>) -> Self {
        let overlap = (to - from).normalize() * DOOR_OVERLAP;
        Self { ends: [from - overlap, to + overlap], kind, secret }
    }
}

/// Draws a tabletop's picture, at so many pixels to a square.
pub type Easel<'a> = Box<dyn Fn(Look, u32) -> Scene + 'a>;

pub fn of_map<'a>(adventure: &'a Adventure, id: &MapId) -> Option<(Tabletop, Easel<'a>)> {
    match id {
        MapId::Level(number) => {
            let level = adventure.level(*number)?;
            let playable = level::tabletop::playable(adventure, level);
            let map = of_level(adventure, level, &playable);
            Some((map, Box::new(move |look, square_px| playable.picture(look, square_px * SQUARES_TO_A_CELL))))
        }
        MapId::Site(site_id) => {
            let (map, props) = (adventure.site_map(site_id)?, &adventure.copies.props);
            let labels = (1..).zip(&map.areas).map(|(number, area): (u32, _)| (number.to_string(), area.at.centre()));
            let names = [id.stem(), site::public_name(map), capitalised(&map.name)];
            let easel = move |look, square_px| site::picture(&map.plan, "", props, look, square_px);
            let bands = standing::on_site(map, &adventure.copies);
            Some((Tabletop { bands, ..of_site(names, &map.plan, props, labels.collect()) }, Box::new(easel)))
        }
        MapId::Section | MapId::Region | MapId::Town(_) => None,
    }
}

fn of_level(adventure: &Adventure, level: &Level, Playable { extent, floor, doors, .. }: &Playable) -> Tabletop {
    let (view, scale) = (extent.rect(), f64::from(SQUARES_TO_A_CELL));
    let place = |point: Point| ((point - view.origin()) * scale).to_point();
    let owners = level.owners();
    let label = |cell| {
        owners.get(cell).and_then(|id| level.area(id)).filter(|area| area.is_room()).map(|area| level.label(area))
    };
    let doors = doors.iter().map(|&Shut { side: (cell, out), ends, kind, is_secret }| {
        let wall = || match [cell, cell.step(out)].map(label) {
            [Some(room), _] => format!("{} wall of {room}", out.name()),
            [_, Some(room)] => format!("{} wall of {room}", out.back().name()),
            _ => format!("{} wall of a passage", out.name()),
        };
        TabletopDoor::across(ends.map(place), kind, is_secret.then(wall))
    });
    let doors = Vec::from_iter(doors);
    let props = level.rooms().flat_map(|(_, room)| room.keyed_props()).filter(|placed| !placed.hidden);
    let lights =
        props.filter_map(|placed| Some((place(placed.at.centre()), adventure.copies.props.get(&placed.prop)?.light?)));
    let wall =
        |ring: &Ring| line::simplified(&line::closed(&Vec::from_iter(ring.iter().copied().map(place))), TOLERANCE);
    let landing = |(_, alcove): (&Area, &Alcove)| {
        let has_surface = adventure.region.as_ref().is_some_and(|region| region.entrance().is_some());
        let stair = adventure.brief.stair(alcove.stair).filter(|stair| has_surface || !stair.ends_on(SURFACE))?;
        Some(Landing::of(stair, level.number, standing::squares_of(*alcove.cells.last()?, extent.min).rect()))
    };
    let in_squares = Vec::from_iter(floor.iter().map(|ring| Ring::from_iter(ring.iter().copied().map(place))));
    Tabletop {
        windows: Vec::new(),
        traps: level.rooms().filter_map(|(_, room)| Some(place(room.trap_at?.centre()))).collect(),
        bands: standing::on_level(level, &adventure.copies, &in_squares, *extent),
        landings: level.landings().filter_map(landing).collect(),
        stem: MapId::Level(level.number).stem(),
        public_name: format!("Level {}", level.number),
        columns: (view.width() * scale) as u32,
        rows: (view.height() * scale) as u32,
        title: format!("Level {}: {}", level.number, level.title),
        is_dark: true,
        walls: floor.iter().flat_map(|ring| cut_at_jambs(&wall(ring), &doors)).collect(),
        doors,
        lights: lights.collect(),
        labels: level.rooms().map(|(area, room)| (level.label(area), place(room.number_at.centre()))).collect(),
    }
}

pub fn of_site(
    [stem, public_name, title]: [String; 3],
    site: &Site,
    props: &std::collections::BTreeMap<String, Prop>,
    labels: Vec<(String, Point)>,
) -> Tabletop {
    let map = site.bounds().rect();
    let mut walls: Vec<Vec<Point>> = site.solid().into_iter().flat_map(|ring| inside(ring, map)).collect();
    walls.extend(site.walls.iter().filter(|wall| wall.kind.blocks_sight()).map(|wall| points(&wall.line)));
    let hazards = site.hazards.iter().map(|hazard| ("Hazard".to_owned(), Point::from(hazard.at) + (0.0, 0.8)));
    let lights = site.things.iter().filter_map(|thing| match &thing.sort {
        SiteThingSort::Prop(id) => Some((thing.at.into(), props.get(id)?.light?)),
        _ => None,
    });
    Tabletop {
        landings: site_landings(site, &stem),
        stem,
        public_name,
        title,
        columns: site.columns,
        rows: site.rows,
        is_dark: site.is_dark,
        walls: walls.iter().map(|wall| line::simplified(wall, TOLERANCE)).collect(),
        doors: site
            .doors
            .iter()
            .map(|door| TabletopDoor::across(door.map(Point::from), DoorKind::Door, None))
            .collect(),
        lights: lights.collect(),
        labels: labels.into_iter().chain(hazards).collect(),
        windows: site.windows.iter().map(|window| window.map(Point::from)).collect(),
        ..Tabletop::default()
    }
}

/// A floor that one stair both comes to and goes on from has a square of it for each way.
fn site_landings(site: &Site, stem: &str) -> Vec<Landing> {
    if site.stairs.is_empty() {
        return Vec::new();
    }
    let (floor, mut taken, mut landings) = (SiteFloor::of(site, SiteGround::is_walkable), Vec::new(), Vec::new());
    let to_nearest_thing = |square: &Cell| {
        let distances = site.things.iter().map(|thing| square.centre().distance(thing.at.into()));
        (distances.fold(f64::MAX, f64::min) * 100.0) as u32
    };
    for (number, ends) in (1_u32..).zip(&site.stairs) {
        let key = |end: usize| format!("stair {number}.{end}");
        for (end, &at) in ends.iter().enumerate() {
            let own = Cell::containing(at.into());
            let beside = floor.within(own, 1).into_iter().filter(|square| !taken.contains(square));
            let square = beside.min_by_key(|square| (*square != own, to_nearest_thing(square))).unwrap_or(own);
            taken.push(square);
            let (name, place) = (format!("Stair {number}"), Bounds::of([square]).rect());
            landings.push(Landing { key: key(end), name, place, leads_to: Some([stem.to_owned(), key(1 - end)]) });
        }
    }
    landings
}

/// A wall in pieces that end at each stretch that a door meets. Importers thin a line's corners, but keep its ends.
fn cut_at_jambs(wall: &[Point], doors: &[TabletopDoor]) -> Vec<Vec<Point>> {
    let is_jamb = |i: usize| doors.iter().any(|door| polygon::crosses(door.ends.into(), (wall[i - 1], wall[i])));
    let mut cuts = vec![0];
    cuts.extend((1..wall.len()).filter(|&i| is_jamb(i)).flat_map(|i| [i - 1, i]));
    cuts.push(wall.len().saturating_sub(1));
    cuts.dedup();
    cuts.windows(2).map(|ends| wall[ends[0]..=ends[1]].to_vec()).collect()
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
