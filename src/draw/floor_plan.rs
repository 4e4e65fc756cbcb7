//! A level or a room for miniatures: what the players can see, in lines, with a cell of the picture for each 5 ft square.

use kurbo::{Affine, BezPath};

use super::level::{self, SQUARES_TO_A_CELL, tabletop};
use super::standing::squares_of;
use super::style::Palette;
use super::{Audience, Look, Mark, OwnFonts, Scene, path};
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell};
use crate::model::{Adventure, Area, Level, LevelGraph};

/// How much of the wall is shown beyond a room's own cells. Any more would show the next room's floor.
const RIM: f64 = 0.08;
const GRID_LINE: f64 = 0.012;

pub struct FloorPlan {
    pub picture: Scene,
    /// Those that must be printed.
    pub squares: Vec<Cell>,
}

fn unruled(look: Look) -> Look {
    Look { grid: false, ..Look::from(look.style.in_lines()) }
}

/// Without what lies behind its secret doors.
pub fn of_level(adventure: &Adventure, level: &Level, look: Look) -> FloorPlan {
    let known = LevelGraph::new(level).known_floor(level);
    let cells = Vec::from_iter(level.areas.iter().flat_map(|area| &area.cells).copied().filter(|&it| known.get(it)));
    let mut picture = level::map(adventure, level, Audience::Players, unruled(look), &OwnFonts::default()).bare();
    picture.view = Bounds::of(cells.iter().copied()).grown(1).rect();
    in_squares(picture, &cells, &tabletop::playable(adventure, level).floor, look)
}

/// Alone, whether or not it is secret.
pub fn of_room(adventure: &Adventure, level: &Level, area: &Area, look: Look) -> FloorPlan {
    let playable = tabletop::playable(adventure, level);
    let whole = playable.picture(unruled(look), 1);
    let rims = area.cells.iter().map(|&cell| polygon::corners(Bounds::sized(cell, 1, 1).rect().inflate(RIM, RIM)));
    let window = path::rings(&polygon::union(&Vec::from_iter(rims)));
    let own = whole.cropped(Bounds::of(area.cells.iter().copied()).rect().inflate(0.1, 0.1));
    let layers = vec![("room", vec![Mark::Clip(window, own.layers.iter().flat_map(|it| it.1.clone()).collect())])];
    in_squares(Scene { layers, ..own }, &area.cells, &playable.floor, look)
}

fn in_squares(mut picture: Scene, cells: &[Cell], floor: &[Ring], look: Look) -> FloorPlan {
    let scale = Affine::scale(SQUARES_TO_A_CELL.into());
    let squares = Vec::from_iter(cells.iter().flat_map(|&cell| squares_of(cell, Cell::new(0, 0)).cells()));
    for (_, marks) in &mut picture.layers {
        *marks = marks.drain(..).map(|mark| mark.transformed(scale)).collect();
    }
    let sides = squares.iter().flat_map(|&it| path::polygon(polygon::corners(Bounds::sized(it, 1, 1).rect())));
    let grid = Mark::Line(BezPath::from_iter(sides), Palette::of(unruled(look)).ink.faded(110), GRID_LINE);
    picture.layers.extend(look.grid.then(|| ("grid", vec![Mark::Clip(scale * path::rings(floor), vec![grid])])));
    FloorPlan { picture: Scene { view: scale.transform_rect_bbox(picture.view), ..picture }, squares }
}
