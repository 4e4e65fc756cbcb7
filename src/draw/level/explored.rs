//! The painting of what a party has explored of a level. The rest is dark, and is not even set on the stage.

use std::collections::BTreeSet;

use super::painted::{self, Decor};
use super::{View, outline};
use crate::draw::darkness::{self, DARK, halo};
use crate::draw::{Look, Mark, Scene, path};
use crate::geometry::search::breadth_first;
use crate::geometry::{Bounds, Cell, Grid, polygon};
use crate::model::{Adventure, Area, AreaId, Doorway, Level, LevelGraph};

/// How far beyond the lit floor each veil begins, in cells, and how thick it is. The last lets nothing through.
const VEILS: [(f64, u8); 5] = [(0.3, 60), (0.38, 80), (0.46, 110), (0.54, 150), (0.62, 255)];
/// The fewest cells across and down.
const SMALLEST: (i32, i32) = (14, 8);

/// Nothing, if no room is revealed. The picture shows only as much of the plane as the lit part needs.
pub fn explored(adventure: &Adventure, level: &Level, rooms: &BTreeSet<AreaId>, look: Look) -> Option<Scene> {
    let known = LevelGraph::new(level).known_floor(level);
    let is_plain = |way: &&Doorway| !way.is_secret() && known.get(way.edge[0]) == known.get(way.edge[1]);
    let ways = Vec::from_iter(level.doorways.iter().filter(is_plain));
    let lit = with_passages(level, &ways, rooms);
    let doors = Vec::from_iter(ways.iter().copied().filter(|way| lit.contains(&way.a) != lit.contains(&way.b)));
    // A door is hung only between two floors.
    let beyond = BTreeSet::from_iter(doors.iter().flat_map(|way| [way.a, way.b]).filter(|id| !lit.contains(id)));
    let cells = |ids: &BTreeSet<AreaId>| {
        Vec::from_iter(ids.iter().filter_map(|&id| level.area(id)).flat_map(|area| in_sight(area, &known)))
    };
    // Light spills from cave to cave, but must not pass a wall or a door.
    let is_shut = |&id: &AreaId| {
        level.area(id).is_some_and(|area| area.plan.is_built())
            || doors.iter().any(|way| way.touches(id) && way.kind.has_leaf())
    };
    let shut = cells(&beyond.iter().copied().filter(is_shut).collect());
    let (lit, beyond) = (Some(cells(&lit)).filter(|cells| !cells.is_empty())?, cells(&beyond));
    let seen = Grid::marking(lit.iter().chain(&beyond).copied());
    let mut view = View::for_players(adventure, level, &seen);
    view.stairs.retain(|stair| lit.contains(&stair.at));

    let (window, cell_px) = darkness::frame(&lit, SMALLEST);

    let unlit = Vec::from_iter(shut.iter().map(|&cell| polygon::corners(Bounds::of([cell]).rect())));
    let veil = |(reach, thickness): (f64, u8)| {
        let glow = polygon::difference(&Vec::from_iter(lit.iter().map(|&cell| halo(cell, reach))), &unlit);
        let thresholds = doors.iter().map(|way| {
            let (cell, out) = way.side(way.a);
            polygon::oblong(cell.edge(out), out.vector(), reach / 2.0, 0.5 - outline::INSET)
        });
        let dark = polygon::difference(&[polygon::corners(window.inflate(1.0, 1.0))], &glow);
        Mark::Fill(path::rings(&polygon::difference(&dark, &Vec::from_iter(thresholds))), DARK.faded(thickness))
    };
    let mut layers = painted::plan_layers(&view, &Decor::of(adventure, level), window, look, cell_px);
    layers.push(("dark", VEILS.map(veil).into()));
    Some(darkness::scene(window, cell_px, layers))
}

/// The rooms, the passages that open on them with no door between, and those that lead from one of them to another.
fn with_passages(level: &Level, ways: &[&Doorway], rooms: &BTreeSet<AreaId>) -> BTreeSet<AreaId> {
    let exits = |id: AreaId| ways.iter().filter(move |way| way.touches(id));
    let is_passage = |id: &AreaId| level.area(*id).is_some_and(|area| !area.is_room());
    let onward = |from: AreaId| exits(from).map(move |way| way.beyond(from));
    let mut kept = BTreeSet::from_iter(level.areas.iter().map(|area| area.id).filter(is_passage));
    let leads_on = |id: AreaId, kept: &BTreeSet<AreaId>| {
        BTreeSet::from_iter(onward(id).filter(|to| kept.contains(to) || rooms.contains(to))).len() > 1
    };
    while let Some(dead_end) = kept.iter().copied().find(|&id| !leads_on(id, &kept)) {
        kept.remove(&dead_end);
    }
    let mut lit = rooms.clone();
    // A ring of passages outlasts the pruning, though it may touch only one of the rooms, or none.
    while let Some(&first) = kept.first() {
        let group =
            Vec::from_iter(breadth_first([first], onward, |visit| kept.remove(&visit.at)).map(|visit| visit.at));
        let ends = BTreeSet::from_iter(group.iter().flat_map(|&id| onward(id)).filter(|to| rooms.contains(to)));
        lit.extend(group.into_iter().filter(|_| ends.len() > 1));
    }
    let open = |&id: &AreaId| exits(id).filter(|way| !way.kind.has_leaf()).map(move |way| way.beyond(id));
    lit.extend(rooms.iter().flat_map(open).filter(is_passage));
    lit
}

/// Its cells, less any stub that leads only to a secret door. An area that lies wholly behind one keeps them all.
fn in_sight(area: &Area, known: &Grid<bool>) -> Vec<Cell> {
    let is_known = area.cells.iter().any(|&cell| known.get(cell));
    area.cells.iter().copied().filter(|&cell| known.get(cell) == is_known).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Style;
    use crate::draw::tests::{THEMES, add_hidden_wing, change_the_key, dungeon};

    #[test]
    fn what_is_revealed_is_painted_the_same_whatever_is_hidden() {
        for theme in THEMES.into_iter().take(3) {
            let plain = dungeon("hidden", theme, 12);
            let layers = |adventure: &Adventure| {
                let level = &adventure.levels[0];
                let rooms = level.landings().map(|(area, _)| area.id).take(1).collect();
                explored(adventure, level, &rooms, Style::Painted.into()).unwrap().layers
            };
            for change in [add_hidden_wing, change_the_key] {
                let mut other = plain.clone();
                change(&mut other.levels[0]);
                assert!(layers(&plain) == layers(&other), "{theme}");
            }
        }
    }
}
