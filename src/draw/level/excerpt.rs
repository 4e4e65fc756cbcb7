//! A few of a level's rooms, drawn in full among pale shapes of the rest.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use kurbo::{Rect, Size};

use super::{CELL_PX, View, key_layers, labels, outline, plan_layers};
use crate::draw::style::Palette;
use crate::draw::{Look, Mark, Scene, Style, path};
use crate::geometry::Bounds;
use crate::model::{Adventure, Area, AreaId, Level};

/// The fewest cells across, so that a lone room is shown with its neighbours.
const NARROWEST: f64 = 26.0;

/// The picture is `shape` times as wide as it is high.
pub fn excerpt(adventure: &Adventure, level: &Level, numbers: RangeInclusive<u32>, shape: f64, look: Look) -> Scene {
    let rooms = level.areas.iter().filter(|area| area.is_room() && numbers.contains(&area.number));
    let ids: BTreeSet<AreaId> = rooms.clone().map(|area| area.id).collect();
    let extent = Bounds::of(rooms.flat_map(|area| area.cells.iter().copied())).grown(1).rect();
    let width = extent.width().max(extent.height() * shape).max(NARROWEST).max(NARROWEST * shape * 0.75);
    let window = Rect::from_center_size(extent.center(), Size::new(width, width / shape));

    let is_near = |area: &Area| area.cells.iter().any(|cell| window.inflate(1.0, 1.0).contains(cell.centre()));
    let mut whole = View::for_dm(adventure, level, is_near);
    whole.doorways.retain(|doorway| window.inflate(1.0, 1.0).contains(doorway.edge[0].centre()));
    let touched: BTreeSet<AreaId> = level
        .doorways
        .iter()
        .filter(|it| ids.contains(&it.a) || ids.contains(&it.b))
        .flat_map(|it| [it.a, it.b])
        .collect();
    let is_shown = |area: &Area| ids.contains(&area.id) || (!area.is_room() && touched.contains(&area.id));
    let mut view = View::for_dm(adventure, level, is_shown);
    view.stairs.retain(|stair| view.areas.iter().any(|area| area.cells.contains(&stair.at)));

    let palette = Palette::of(look);
    let mut layers = plan_layers(&view, &palette);
    // Hatching would close up at this size, so the other rooms take its layer.
    let rest = path::rings(&outline::floor(&whole));
    layers[0].1 = vec![Mark::Fill(rest, palette.grid.faded(90))];
    layers.extend(key_layers(&view, &palette));
    Scene {
        title: format!("Part of level {}", level.number),
        view: window,
        cell_px: CELL_PX,
        number_size: labels::number_size(&view),
        paper: palette.paper,
        is_grey: look.style == Style::Ink,
        layers,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_walls_of_a_cave_do_not_run_on_round_its_neighbours() {
        let adventure = crate::generate::tests::adventure("excerpt", |options| {
            (options.levels, options.theme) = (Some(1), Some("caverns".to_owned()));
        });
        let level = &adventure.levels[0];
        for (room, _) in level.rooms() {
            let is_joined = |id| level.doorways.iter().any(|way| way.touches(id) && way.touches(room.id));
            let shown = level.areas.iter().filter(|it| it.id == room.id || !it.is_room() && is_joined(it.id));
            let reach = Bounds::of(shown.flat_map(|area| area.cells.iter().copied())).grown(1).rect();
            let scene = excerpt(&adventure, level, room.number..=room.number, 1.0, Style::Ink.into());
            let walls = &scene.layers.iter().find(|(name, _)| *name == "walls").unwrap().1;
            assert!(reach.contains_rect(walls[0].bounds()), "room {}", room.number);
        }
    }
}
