//! What the players' pictures of an explored level and of an explored site share: the frame, and the edge of the light.

use super::{Colour, Mark, Scene};
use crate::geometry::polygon::Ring;
use crate::geometry::{Bounds, Cell, Rect, Vec2, circle};

pub const DARK: Colour = Colour::rgb(0x000000);
const LARGEST_PX: (i32, i32) = (2200, 1400);
/// The painter keeps its textures for each scale, so there are few.
const CELL_PX: [i32; 6] = [96, 64, 48, 32, 16, 8];

/// As much of the plane as the `lit` cells need, and the pixels to a cell. It is no smaller than `least` cells across
/// and down, so that a first room is not blown up to fill a television.
pub fn frame(lit: &[Cell], least: (i32, i32)) -> (Rect, u32) {
    let extent = Bounds::of(lit.iter().copied()).grown(1);
    let [wider, taller] = [least.0 - extent.width(), least.1 - extent.height()].map(|lack| (lack.max(0) + 1) / 2);
    let corner = Cell::new(extent.min.x - wider, extent.min.y - taller);
    let frame = Bounds::sized(corner, extent.width() + 2 * wider, extent.height() + 2 * taller);
    let fits = |px: &i32| px * frame.width() <= LARGEST_PX.0 && px * frame.height() <= LARGEST_PX.1;
    (frame.rect(), CELL_PX.into_iter().find(fits).unwrap_or(4).unsigned_abs())
}

/// It has no title, since the players are not to be told where they are.
pub fn scene(view: Rect, cell_px: u32, layers: Vec<(&'static str, Vec<Mark>)>) -> Scene {
    Scene { title: String::new(), view, cell_px, number_size: 1.0, paper: DARK, is_grey: false, layers }
}

/// All within `reach` of a cell.
pub fn halo(cell: Cell, reach: f64) -> Ring {
    let out = |to: Vec2| cell.centre() + Vec2::new(to.x.signum(), to.y.signum()) * 0.5 + to * reach;
    circle::<24>().into_iter().skip(1).step_by(2).map(out).collect()
}
