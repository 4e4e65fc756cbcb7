//! Scenes: a picture, with walls, doors, windows and lights, and in a module also pins, tokens and stairs.

use serde_json::{Value, json};

use super::journal::JournalPages;
use super::module::{DocumentKind, Module};
use super::{id, stamp, with};
use crate::book::Anchor;
use crate::content::{DoorKind, Stature};
use crate::draw::overland::{Overland, Ruling};
use crate::draw::standing::StandingGroup;
use crate::draw::tabletop::{Landing, Tabletop, TabletopDoor};
use crate::draw::token::TokenFace;
use crate::export::File;
use crate::export::tabletop::{Image, rounded};
use crate::geometry::{Bounds, Point, Vec2};
use crate::model::Copies;
use crate::model::region::MILES_PER_HEX;
use crate::model::site::FEET_PER_SQUARE;

const BLOCKED: u32 = 20;
const SMALLEST_PIN_PX: u32 = 32;
/// Foundry's numbers for no grid, for squares, and for columns of hexes of which the first is raised.
const GRIDLESS: u32 = 0;
const SQUARES: u32 = 1;
const ODD_COLUMNS: u32 = 4;

/// The page that a key on a map stands for.
pub type KeyedPage<'a> = &'a dyn Fn(&str) -> Option<Anchor>;

fn pixels(squares: f64, image: &Image) -> i64 {
    (squares * f64::from(image.square_px)).round() as i64
}

fn with_ids(sort: &str, documents: impl Iterator<Item = Value>) -> Value {
    documents.enumerate().map(|(i, document)| with(document, json!({ "_id": id(&format!("{sort} {i}")) }))).collect()
}

/// A wall's ends, in pieces that say whether they are a window's.
fn glazed([from, to]: [Point; 2], windows: &[[Point; 2]]) -> Vec<([Point; 2], bool)> {
    let (length, along) = (from.distance(to), (to - from).normalize());
    // The stretch within the circle round a window, so that one in a curved wall is found too.
    let stretch = |&[left, right]: &[Point; 2]| {
        let (off, radius) = (left.midpoint(right) - from, left.distance(right) / 2.0);
        let (middle, half) = (off.dot(along), (radius * radius - off.cross(along) * off.cross(along)).sqrt());
        let is_in_line = (right - left).normalize().dot(along).abs() > 0.7 && off.cross(along).abs() < radius / 2.0;
        Some([(middle - half).max(0.0), (middle + half).min(length)]).filter(|[start, end]| is_in_line && start < end)
    };
    let panes = Vec::from_iter(windows.iter().filter_map(stretch));
    let mut cuts = Vec::from_iter(panes.iter().flatten().copied().chain([0.0, length]));
    cuts.sort_by(f64::total_cmp);
    let at = |cut: f64| if cut >= length { to } else { from + along * cut };
    let is_pane = |cut: &[f64]| panes.iter().any(|&[start, end]| start <= cut[0] && cut[1] <= end);
    cuts.windows(2).map(|cut| ([at(cut[0]), at(cut[1])], is_pane(cut))).collect()
}

fn walls(map: &Tabletop, image: &Image) -> Value {
    let wall = |[from, to]: [Point; 2], is_clear: bool, door: Option<&TabletopDoor>| {
        let sight = if is_clear { 0 } else { BLOCKED };
        let is_locked = door.is_some_and(|door| {
            matches!(door.kind, DoorKind::Locked | DoorKind::Barred | DoorKind::Stuck | DoorKind::Gate)
        });
        json!({
            "c": ([from.x, from.y, to.x, to.y].map(|it| pixels(it, image))),
            "move": BLOCKED, "sight": sight, "light": sight, "sound": sight,
            "door": door.map_or(0, |door| 1 + u32::from(door.secret.is_some())),
            "ds": if is_locked { 2 } else { 0 },
        })
    };
    let sides = map.walls.iter().flat_map(|line| line.windows(2));
    let walls = sides.flat_map(|ends| glazed([ends[0], ends[1]], &map.windows));
    let walls = walls.map(|(ends, is_window)| wall(ends, is_window, None));
    let walls = walls.filter(|wall| (&wall["c"][0], &wall["c"][1]) != (&wall["c"][2], &wall["c"][3]));
    let doors = map.doors.iter().map(|it| wall(it.ends, it.kind == DoorKind::Gate && it.secret.is_none(), Some(it)));
    with_ids("wall", walls.chain(doors))
}

/// Hidden drawings, since players can see a map note that has no journal entry.
fn labels<'a>(labels: impl Iterator<Item = (&'a str, Point)>, image: &Image) -> Value {
    let px = |squares| pixels(squares, image);
    let label = |(text, at): (&str, Point)| {
        let corner = at - Vec2::new(1.5, 0.5);
        json!({
            "x": px(corner.x), "y": px(corner.y), "shape": { "type": "r", "width": px(3.0), "height": px(1.0) },
            "text": text, "fontSize": px(0.8).clamp(8, 256), "textColor": "#d02020", "strokeWidth": 0, "hidden": true,
        })
    };
    with_ids("label", labels.map(label))
}

fn document(map: &Tabletop, image: &Image, src: &str) -> Value {
    let px = |squares| pixels(squares, image);
    let lights = map.lights.iter().map(|&(at, feet)| {
        let config = json!({ "dim": feet, "bright": feet / 2.0, "color": "#eccd8b", "alpha": 0.2 });
        json!({ "x": px(at.x), "y": px(at.y), "config": config })
    });
    let alpha = if image.wants_grid { json!(0.2) } else { json!(0) };
    json!({
        "name": map.title,
        "navigation": false,
        "navName": map.public_name,
        "width": px(map.columns.into()),
        "height": px(map.rows.into()),
        "padding": 0,
        "background": { "src": src },
        "grid": { "type": SQUARES, "size": image.square_px, "distance": FEET_PER_SQUARE, "units": "ft", "alpha": alpha },
        "tokenVision": true,
        "environment": { "globalLight": { "enabled": !map.is_dark } },
        "walls": walls(map, image),
        "lights": with_ids("light", lights),
    })
}

/// It links to nothing, since an import gives each file's document a new id.
pub fn loose_scene(map: &Tabletop, image: Image, folder: &str) -> Vec<File> {
    let src = format!("{folder}/{}.{}", map.stem, image.ending);
    let drawings = labels(map.labels.iter().map(|(text, at)| (text.as_str(), *at)), &image);
    let scene = with(document(map, &image, &src), json!({ "_id": id(&src), "drawings": drawings, "_stats": stamp() }));
    vec![
        File::new(format!("{}.json", map.stem), format!("{scene}\n")),
        File { note: image.note, ..File::new(src, image.bytes) },
    ]
}

impl Module {
    /// Players see a note only if they may read its page.
    fn pin(&mut self, key: &str, at: Point, side: u32, (pages, keyed): (&JournalPages, KeyedPage)) -> Option<Value> {
        let page = pages.get(&keyed(key)?)?;
        Some(json!({
            "_id": id(&format!("pin {key}")),
            "entryId": page.entry, "pageId": page.id, "text": page.name,
            "x": at.x.round() as i64, "y": at.y.round() as i64,
            "iconSize": side.max(SMALLEST_PIN_PX), "fontSize": 24,
            "texture": { "src": self.pin_picture(key.rsplit('.').next()?) },
        }))
    }

    fn tokens(&mut self, band: &StandingGroup, copies: &Copies, image: &Image) -> Vec<Value> {
        let token = |(i, (place, &hp)): (usize, (&Bounds, &u32))| {
            let token = TokenFace::of(copies, &band.group).spanning(place.width());
            let (key, (actor, system)) = (format!("token {} {i}", band.key), self.actor_with(copies, &band.group, hp));
            let margin = if token.likeness.stature == Stature::Tiny { 0.25 } else { 0.0 };
            let [x, y] = [place.min.x, place.min.y].map(|it| pixels(f64::from(it) + margin, image));
            let name = band.number.map_or_else(|| token.name.clone(), |first| format!("{} {}", token.name, first + i));
            let delta = json!({ "_id": id(&format!("delta of {key}")), "system": system, "items": [], "effects": [] });
            let placed = json!({
                "_id": id(&key), "name": name, "x": x, "y": y, "hidden": true, "actorId": actor, "delta": delta,
            });
            with(self.prototype(&token), placed)
        };
        band.squares.iter().zip(&band.group.hp).enumerate().map(token).collect()
    }

    /// A token that steps on it is asked whether it goes on. Its lengths are each so many pixels.
    fn stair(&self, landing: &Landing, stem: &str, px: u32) -> Value {
        let region = |stem: &str, key: &str| id(&format!("{key} on {stem}"));
        let behaviour = |[far, key]: &[String; 2]| {
            let destination = format!("Scene.{}.Region.{}", self.id_of(DocumentKind::Scene, far), region(far, key));
            json!({
                "_id": id("teleport"), "name": landing.name, "type": "teleportToken",
                "system": { "destination": destination, "choice": true },
            })
        };
        let at = landing.place;
        let [x, y, width, height] =
            [at.x0, at.y0, at.width(), at.height()].map(|it| (it * f64::from(px)).round() as i64);
        json!({
            "_id": region(stem, &landing.key), "name": landing.name, "color": "#3c78c8",
            "shapes": [{ "type": "rectangle", "x": x, "y": y, "width": width, "height": height }],
            "behaviors": Vec::from_iter(landing.leads_to.iter().map(behaviour)),
        })
    }

    /// Its `place` orders it among the others.
    pub fn add_scene(
        &mut self,
        map: &Tabletop,
        image: &Image,
        copies: &Copies,
        place: u32,
        key: (&JournalPages, KeyedPage),
    ) {
        let src = self.picture(&format!("maps/{}.{}", map.stem, image.ending), image.bytes.clone());
        let (mut notes, mut plain) = (Vec::new(), Vec::from_iter(map.traps.iter().map(|&at| ("Trap", at))));
        for (text, at) in &map.labels {
            let in_pixels = (at.to_vec2() * f64::from(image.square_px)).to_point();
            match self.pin(text, in_pixels, image.square_px * 4 / 5, key) {
                Some(pin) => notes.push(pin),
                // A foe's number is in its token's name.
                None if text.parse::<u32>().is_ok() => {}
                None => plain.push((text, *at)),
            }
        }
        let tokens = Vec::from_iter(map.bands.iter().flat_map(|band| self.tokens(band, copies, image)));
        let regions =
            Vec::from_iter(map.landings.iter().map(|landing| self.stair(landing, &map.stem, image.square_px)));
        let more = json!({
            "journal": notes.first().map(|pin| &pin["entryId"]), "notes": notes, "tokens": tokens, "regions": regions,
            "drawings": labels(plain.into_iter(), image),
        });
        self.add(DocumentKind::Scene, &map.stem, None, place, with(document(map, image, &src), more));
    }

    /// `names` are its key among the scenes, its title, and its picture's address.
    pub(super) fn add_overland(
        &mut self,
        map: &Overland,
        names: [&str; 3],
        place: u32,
        key: (&JournalPages, KeyedPage),
    ) {
        let ([stem, title, src], (width, height), cell_px) = (names, map.picture.size_px(), map.picture.cell_px);
        // The picture has its own hexes. A pin covers a hex's number, and leaves its sign in sight.
        let (grid, side, aside) = match map.ruling {
            Ruling::Hexes(size) => {
                let grid =
                    json!({ "type": ODD_COLUMNS, "size": size, "distance": MILES_PER_HEX, "units": "mi", "alpha": 0 });
                (grid, size / 3, Vec2::new(0.0, f64::from(size) * -0.32))
            }
            Ruling::Free(feet) => {
                let distance = rounded(feet);
                (json!({ "type": GRIDLESS, "size": cell_px, "distance": distance, "units": "ft" }), 0, Vec2::ZERO)
            }
        };
        let notes = Vec::from_iter(map.places.iter().filter_map(|(text, at)| self.pin(text, *at + aside, side, key)));
        let scene = json!({
            "name": title, "navigation": false, "navName": map.public_name,
            "width": width, "height": height, "padding": 0, "background": { "src": src }, "grid": grid,
            "tokenVision": false, "fog": { "exploration": false },
            "regions": Vec::from_iter(map.landing.iter().map(|landing| self.stair(landing, stem, 1))),
            "journal": notes.first().map(|pin| &pin["entryId"]), "notes": notes,
        });
        self.add(DocumentKind::Scene, stem, None, place, scene);
    }
}
