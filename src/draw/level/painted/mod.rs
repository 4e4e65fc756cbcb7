//! A level in the painted style. It is set on a stage from the same views as the drawn map, so it can show no more.

mod decor;
mod floors;
mod stairs;
#[cfg(test)]
mod tests;
mod walls;

use std::sync::Arc;

use kurbo::{Point, Rect, Vec2};

pub use decor::Decor;

use super::symbols::{self, Symbol};
use super::{SQUARES_TO_A_CELL, View, ground, outline};
use crate::content::Prop;
use crate::draw::painted::paint;
use crate::draw::painted::stage::{Glow, Matter, Placed, Stage, StageWall, Surface, SurfaceEdge, WallBuild};
use crate::draw::style::Palette;
use crate::draw::{Bitmap, Colour, Look, Mark, path};
use crate::geometry::polygon::{self, Ring};
use crate::model::FEET_PER_CELL;

const SQUARES: f64 = SQUARES_TO_A_CELL as f64;
/// The rock is cut off a little below the tops of the walls that face it.
const ROCK_FEET: f64 = 7.5;
const GRID: Colour = Colour::rgb(0x0c0a08).faded(130);

/// A part of a level, and the outline of its floor.
pub type LevelPart<'a> = (&'a View<'a>, &'a [Ring]);

/// The painting of a map's sheet, with its grid and with signs on the doors that will not simply open.
pub fn plan_layers(
    view: &View,
    decor: &Decor,
    window: Rect,
    look: Look,
    cell_px: u32,
) -> Vec<(&'static str, Vec<Mark>)> {
    let floor = outline::floor(view);
    let grid = look.grid.then(|| Mark::Clip(path::rings(&floor), ground::grid(view, GRID)));
    vec![
        ("painting", vec![painting(&stage(&[(view, &floor)], decor, window), window, look, cell_px)]),
        ("grid", Vec::from_iter(grid)),
        ("doors", symbols::doors(view, Symbol::is_for_dm, &Palette::of(look))),
    ]
}

/// `window` is what the stage covers, in whole cells.
pub fn painting(stage: &Stage, window: Rect, look: Look, cell_px: u32) -> Mark {
    let (size, pixels) = paint(stage, look, cell_px / SQUARES_TO_A_CELL);
    Mark::Bitmap(Arc::new(Bitmap::rgb(size, pixels)), window)
}

/// Where two parts share a wall, it is built as the first would have it alone.
pub fn stage(parts: &[LevelPart], decor: &Decor, window: Rect) -> Stage {
    let (size, seed) = (window.size().to_vec2() * SQUARES, parts.first().map_or(0, |(view, _)| view.ink));
    let stage = Stage { size, seed, is_underground: true, stone: Some(decor.stone), ..Stage::default() };
    let mut set = Set { stage, decor, corner: window.origin(), elsewhere: Vec::new() };
    let whole = vec![polygon::corners(window)];
    set.lay(Surface::new(decor.cave_floor, whole.clone()));
    let mut open = Vec::new();
    for (i, &(view, floor)) in parts.iter().enumerate().filter(|(_, (view, _))| !view.areas.is_empty()) {
        let others = parts.iter().enumerate().filter(|(other, _)| *other != i);
        set.elsewhere = others.flat_map(|(_, (_, floor))| floor.iter().cloned()).collect();
        floors::lay(&mut set, view);
        stairs::build(&mut set, view);
        walls::hang_doors(&mut set, view);
        for &(prop, placed) in view.furniture.iter().chain(&view.props) {
            set.place(
                prop.clone(),
                placed.at.centre(),
                placed.backwards(),
                placed.scale(prop) * f64::from(FEET_PER_CELL),
            );
        }
        open.extend(floor.iter().cloned().chain(polygon::union(&ground::cracks(view))));
    }
    set.elsewhere.clear();
    set.lay(Surface { height: Some(ROCK_FEET), ..Surface::new(Matter::Rock, polygon::difference(&whole, &open)) });
    walls::raise(&mut set, parts);
    set.stage
}

/// A stage that is being set. It is given lengths in the level's cells, and heights in feet.
struct Set<'a> {
    stage: Stage,
    decor: &'a Decor,
    corner: Point,
    /// The floor of the other parts, on which nothing of this one may spill.
    elsewhere: Vec<Ring>,
}

impl Set<'_> {
    fn point(&self, at: Point) -> Point {
        ((at - self.corner) * SQUARES).to_point()
    }

    fn line(&self, line: &[Point]) -> Vec<Point> {
        line.iter().map(|&at| self.point(at)).collect()
    }

    fn lay(&mut self, surface: Surface) {
        let rings = polygon::difference(&surface.rings, &self.elsewhere);
        let rings = Vec::from_iter(rings.iter().map(|ring| self.line(ring)));
        let ways_up = self.line(&surface.ways_up);
        self.stage.surfaces.extend((!rings.is_empty()).then_some(Surface { rings, ways_up, ..surface }));
    }

    /// A floor with a sharp edge, at a height of its own.
    fn lay_at(&mut self, matter: Matter, rings: Vec<Ring>, feet: f64) {
        self.lay(Surface { height: Some(feet), edge: SurfaceEdge::Cut, ..Surface::new(matter, rings) });
    }

    fn wall(&mut self, build: WallBuild, line: &[Point]) {
        self.stage.walls.push(StageWall { build, line: self.line(line) });
    }

    fn place(&mut self, prop: Prop, at: Point, top: Vec2, scale: f64) {
        self.stage.props.push(Placed { prop, at: self.point(at), top, scale });
    }

    fn glow(&mut self, at: Point, radius: f64, colour: u32) {
        self.stage.glows.push(Glow { at: self.point(at), radius: radius * SQUARES, colour });
    }
}

/// Each side of a floor's outline moved outwards, with the corners between them kept sharp.
fn swollen(ring: &[Point], by: f64) -> Ring {
    let out = |from: Point, to: Point| -crate::geometry::plots::line::unit(to - from).turn_90();
    let corner = |i: usize| {
        let [before, at, after] = [i + ring.len() - 1, i, i + 1].map(|i| ring[i % ring.len()]);
        let (first, second) = (out(before, at), out(at, after));
        at + (first + second) * (by / (1.0 + first.dot(second)).max(0.5))
    };
    (0..ring.len()).map(corner).collect()
}
