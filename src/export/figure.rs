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
pub struct Figure {
    pub title: String,
    pub size_px: (u32, u32),
    /// Each with its left, top, width and height in hundredths of a percent. The last is on top.
    pub spots: Vec<(Anchor, [i32; 4])>,
    #[serde(skip)]
    pub svg: String,
}

impl Figure {
    pub fn of(adventure: &Adventure, map: &MapId, scene: &Scene) -> Self {
        let spots = spots(adventure, map, scene).into_iter().map(|(anchor, at)| (anchor, share_of(scene, at)));
        Self { title: scene.title.clone(), size_px: scene.size_px(), spots: spots.collect(), svg: svg::write(scene) }
    }
}

/// A patch of a scene, in the form of a spot.
pub fn share_of(Scene { view, .. }: &Scene, at: Rect) -> [i32; 4] {
    let [left, wide] = [at.x0 - view.x0, at.width()].map(|cells| cells / view.width());
    let [top, high] = [at.y0 - view.y0, at.height()].map(|cells| cells / view.height());
    [left, top, wide, high].map(|share| (share * 10_000.0).round() as i32)
}

/// A level's whole rooms, the largest beneath, or any other map's numbers.
fn spots(adventure: &Adventure, map: &MapId, scene: &Scene) -> Vec<(Anchor, Rect)> {
    if let MapId::Level(number) = *map {
        let rooms = adventure.level(number).into_iter().flat_map(|level| level.rooms());
        let mut spots: Vec<_> =
            rooms.map(|(area, _)| (Anchor::of_room(number, area.number), area.body.rect())).collect();
        spots.sort_by(|a, b| b.1.area().total_cmp(&a.1.area()));
        return spots;
    }
    let target = |at: Rect| at.union(Rect::from_center_size(at.center(), (SMALLEST_TARGET, SMALLEST_TARGET)));
    scene
        .numbers()
        .into_iter()
        .filter_map(|(key, at)| Some((Anchor::of_key(adventure, map, key)?, target(at))))
        .collect()
}
