//! A level's masonry, doors and pit props.

use kurbo::Point;
use rustc_hash::FxHashMap;

use super::super::{View, debris, outline};
use super::stairs::{shape, thing};
use super::{LevelPart, Set, swollen};
use crate::content::{DoorKind, DoorMaterial, Figure, Material};
use crate::draw::painted::stage::{StageDoor, StageLeaf, WallBuild};
use crate::geometry::plots::line;
use crate::geometry::polygon;
use crate::geometry::{Bounds, Cell, Vec2};
use crate::model::WallKind;

/// How finely a wall is followed, in cells.
const STEP: f64 = 0.05;

/// Masonry runs round each built floor, with its middle on the line between the cells.
pub fn raise(set: &mut Set, parts: &[LevelPart]) {
    let mut laid = Laid::default();
    for &(view, floor) in parts {
        let falls = view.areas.iter().flat_map(|area| &area.walls).filter(|part| part.kind == WallKind::Fall);
        let falls = Vec::from_iter(falls.map(|fall| (fall.at.point(), fall.reach().length())));
        for ring in floor {
            let middle = swollen(ring, outline::INSET);
            let mut points = Vec::new();
            for ((from, to), (face, _)) in polygon::sides(&middle).zip(polygon::sides(ring)) {
                let steps = (from.distance(to) / STEP).ceil().max(1.0);
                for at in (0..steps as u32).map(|step| from.lerp(to, f64::from(step) / steps)) {
                    let is_fallen = falls.iter().any(|&(centre, radius)| at.distance(centre) < radius * 1.12 + 0.08);
                    let is_wanted = !is_fallen && is_built(view, at + (face - from), line::unit(to - from).turn_90());
                    points.push((at, is_wanted && laid.adds(at)));
                }
            }
            // A ring that is whole joins up, and any other starts at a break.
            match points.iter().position(|(_, is_kept)| !is_kept) {
                Some(gap) => points.rotate_left(gap),
                None => points.extend(points.first().copied()),
            }
            for run in points.split(|(_, is_kept)| !is_kept).filter(|run| run.len() > 2) {
                set.wall(WallBuild::Masonry, &line::simplified(&Vec::from_iter(run.iter().map(|(at, _)| *at)), 0.008));
            }
        }
    }
}

/// Whether the floor at a point of its outline is of a built area. A recess belongs to the nearest one.
fn is_built(view: &View, face: Point, inwards: Vec2) -> bool {
    let at = face + inwards * 0.05;
    let cells = Bounds::of([Cell::containing(at)]).grown(2).cells();
    let owned = cells.filter_map(|cell| Some((cell.centre().distance_squared(at), view.area(view.owners.get(cell)?)?)));
    owned.min_by(|a, b| a.0.total_cmp(&b.0)).is_some_and(|(_, area)| area.plan.is_built())
}

/// Where there is wall already, so that two rooms share one.
#[derive(Default)]
struct Laid {
    /// By their tenths of a cell, each with its number.
    points: FxHashMap<Cell, Vec<(Point, usize)>>,
    count: usize,
}

impl Laid {
    /// Unless another stretch has one there.
    fn adds(&mut self, at: Point) -> bool {
        let tenth = Cell::containing((at.to_vec2() * 10.0).to_point());
        let near = tenth.around().into_iter().chain([tenth]).filter_map(|near| self.points.get(&near)).flatten();
        self.count += 1;
        let is_new =
            near.into_iter().all(|&(other, number)| self.count - number < 8 || other.distance(at) > STEP * 0.7);
        self.points.entry(tenth).or_default().extend(is_new.then_some((at, self.count)));
        is_new
    }
}

pub fn hang_doors(set: &mut Set, view: &View) {
    for way in view.doorways.iter().filter(|way| !way.is_secret() && way.kind != DoorKind::Open) {
        let (cell, out) = way.side(way.a);
        let ends =
            [out.left(), out.right()].map(|jamb| cell.edge(out) + jamb.vector() * (outline::DOOR_HALF_WIDTH + 0.02));
        let leaf = match way.leaf.as_ref().map(|leaf| leaf.material) {
            _ if matches!(way.kind, DoorKind::Arch | DoorKind::Gate) => StageLeaf::Open,
            Some(DoorMaterial::Stone) => StageLeaf::Stone,
            Some(DoorMaterial::Iron) => StageLeaf::Iron,
            Some(DoorMaterial::Wood) | None => StageLeaf::Wood,
        };
        let door = StageDoor { leaf, ends: ends.map(|end| set.point(end)) };
        set.stage.doors.push(door);
        if way.kind == DoorKind::Gate {
            set.wall(WallBuild::Bars, &ends);
        }
    }
    for (at, across) in debris::timber_sets(view) {
        let posts = [-3.9, 3.9].map(|y| shape(Figure::Rect([-0.55, y - 0.55, 1.1, 1.1]), 7.0, None));
        let sill = shape(Figure::Rect([-0.35, -3.9, 0.7, 7.8]), 0.15, Some(0x5c442c));
        set.place(thing(Material::Wood, [sill].into_iter().chain(posts)), at, across, 1.0);
    }
}
