//! A map for a screen: its picture, and what can be pressed on it.

use kurbo::Rect;
use serde::{Deserialize, Serialize};

use super::svg;
use crate::book::Anchor;
use crate::draw::Scene;
use crate::model::{Adventure, MapId};

/// The side, in cells, of what can be pressed round a number.
const SMALLEST_TARGET: f64 = 1.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapFigure {
    pub title: String,
    pub size_px: (u32, u32),
    /// Each with its left, top, width and height in hundredths of a percent. The last is on top.
    pub spots: Vec<(Anchor, [i32; 4])>,
    /// Those of its letters that a font might lack.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub letters: String,
    #[serde(skip)]
    pub svg: String,
}

impl MapFigure {
    pub fn of(adventure: &Adventure, map: &MapId, scene: &Scene) -> Self {
        let spots = spots(adventure, map, scene).into_iter().map(|(anchor, at)| (anchor, share_of(scene, at)));
        Self {
            title: scene.title.clone(),
            size_px: scene.size_px(),
            spots: spots.collect(),
            letters: scene.letters(),
            svg: svg::write(scene),
        }
    }
}

/// A patch of a scene, in the form of a spot.
pub fn share_of(Scene { view, .. }: &Scene, at: Rect) -> [i32; 4] {
    let [left, wide] = [at.x0 - view.x0, at.width()].map(|cells| cells / view.width());
    let [top, high] = [at.y0 - view.y0, at.height()].map(|cells| cells / view.height());
    [left, top, wide, high].map(|share| (share * 10_000.0).round() as i32)
}

/// A level's whole rooms, or any other map's numbers, with their buildings in a town. The largest are beneath.
fn spots(adventure: &Adventure, map: &MapId, scene: &Scene) -> Vec<(Anchor, Rect)> {
    let mut towns = adventure.settlements().iter().zip(&adventure.towns);
    let town = towns.find(|(settlement, _)| *map == MapId::Town(settlement.id.clone())).map(|(_, town)| town);
    let building = |key: &str| {
        let (layout, place) = (&town?.layout, town?.place(key.parse().ok()?)?);
        Some(Rect::from_center_size((layout.spot(place.site)?.to_vec2() / layout.cell()).to_point(), (1.0, 1.0)))
    };
    let number = |(key, at): (&str, Rect)| {
        let at = at.union(Rect::from_center_size(at.center(), (SMALLEST_TARGET, SMALLEST_TARGET)));
        Some((Anchor::of_key(adventure, map, key)?, building(key).map_or(at, |building| building.union(at))))
    };
    let mut spots: Vec<(Anchor, Rect)> = match *map {
        MapId::Level(number) => {
            let rooms = adventure.level(number).into_iter().flat_map(|level| level.rooms());
            rooms.map(|(area, _)| (Anchor::of_room(number, area.number), area.body.rect())).collect()
        }
        _ => scene.numbers().into_iter().filter_map(number).collect(),
    };
    spots.sort_by(|a, b| b.1.area().total_cmp(&a.1.area()));
    spots
}
