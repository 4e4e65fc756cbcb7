//! What lies on each small square of the map, so that symbols and labels can keep clear of it.

use kurbo::{Affine, Point, Rect};

use crate::geometry::polygon::{Ring, covered};
use crate::geometry::{Bounds, Cell, Grid};

const SQUARES_PER_HEX: f64 = 24.0;

pub const WATER: u8 = 1;
/// A shore, river or road.
pub const LINE: u8 = 2;
/// A site's symbol or number, or a crossing.
pub const SIGN: u8 = 4;
pub const LABEL: u8 = 8;
/// The small number of a hex that is not keyed, which gives way to a label.
pub const NUMBER: u8 = 16;

pub struct LabelSpace {
    frame: Rect,
    squares: Grid<u8>,
}

fn squares_of(rect: Rect) -> Bounds {
    let square = |x: f64, y: f64| Cell::new((x * SQUARES_PER_HEX).floor() as i32, (y * SQUARES_PER_HEX).floor() as i32);
    Bounds { min: square(rect.x0, rect.y0), max: square(rect.x1, rect.y1) }
}

impl LabelSpace {
    pub fn new(frame: Rect) -> Self {
        Self { frame, squares: Grid::new(squares_of(frame), 0) }
    }

    fn mark(&mut self, squares: impl IntoIterator<Item = Cell>, with: u8) {
        for square in squares {
            if self.squares.bounds().contains(square) {
                self.squares.set(square, self.squares.get(square) | with);
            }
        }
    }

    pub fn claim(&mut self, rect: Rect, with: u8) {
        self.mark(squares_of(rect).cells(), with);
    }

    /// The points must be no further apart than the width.
    pub fn claim_line(&mut self, points: &[Point], width: f64) {
        points.iter().for_each(|&at| self.claim(Rect::from_center_size(at, (width, width)), LINE));
    }

    pub fn flood(&mut self, shores: &[Ring]) {
        let scaled = |ring: &Ring| ring.iter().map(|&at| Affine::scale(SQUARES_PER_HEX) * at).collect();
        let runs = covered(&Vec::from_iter(shores.iter().map(scaled)), self.squares.bounds());
        self.mark(runs.into_iter().flat_map(Bounds::cells), WATER);
    }

    pub fn is_wet(&self, at: Point) -> bool {
        self.squares.get(squares_of(Rect::from_points(at, at)).min) & WATER != 0
    }

    /// Whether it lies within the border and holds none of these.
    pub fn is_clear(&self, rect: Rect, of: u8) -> bool {
        self.frame.contains_rect(rect) && squares_of(rect).cells().all(|square| self.squares.get(square) & of == 0)
    }

    /// The share of it that holds any of these.
    pub fn share(&self, rect: Rect, of: u8) -> f64 {
        let squares = squares_of(rect);
        squares.cells().filter(|&square| self.squares.get(square) & of != 0).count() as f64 / f64::from(squares.area())
    }
}
