//! A region on its way to being a map, and the wavering lines that its hexes become.

use std::collections::BTreeSet;

use kurbo::{Point, Rect, Vec2};

use super::survey::RegionView;
use super::tints::RegionTints;
use crate::draw::{Audience, Mark, Style, path};
use crate::geometry::hex::{HEX_RADIUS, HexMap};
use crate::geometry::plots::line;
use crate::geometry::polygon::{Ring, sides};
use crate::geometry::{Hex, HexSide, Noise};
use crate::model::region::{Land, Links};
use crate::model::{Climate, Terrain};
use crate::seed::Stream;

/// Between the outermost hexes and the ruled border.
const MARGIN: f64 = 0.07;
/// The side in hexes of a map that fills a page with lettering of full size.
const FULL_SIZE: f64 = 17.0;
/// The wavelength and height of the bend that all lines share, so that it brings none across another.
const SWAY: (f64, f64) = (1.5, 0.085);

pub struct RegionChart<'a> {
    pub region: RegionView<'a>,
    pub climate: Climate,
    pub links: HexMap<Links>,
    pub frame: Rect,
    pub tints: RegionTints,
    /// Of lettering and signs. A small map is printed larger, so they take less of a hex.
    pub scale: f64,
    noises: [Noise; 2],
}

pub fn frame(land: &Land) -> Rect {
    let [columns, rows] = land.tiles.size();
    let [left, right] = [1, columns as u8].map(|column| Hex { column, row: 1 }.centre().x);
    Rect::new(left - HEX_RADIUS, 0.5, right + HEX_RADIUS, f64::from(rows) + 1.0).inflate(MARGIN, MARGIN)
}

impl<'a> RegionChart<'a> {
    pub fn new(region: RegionView<'a>, climate: Climate, style: Style) -> Self {
        let frame = frame(&region.land);
        let noises = [0, 1].map(|axis| Noise::new(region.ink.wrapping_add(axis)));
        let scale = (frame.size().max_side() / FULL_SIZE).sqrt().clamp(0.7, 1.0);
        Self {
            scale,
            climate,
            links: region.land.links(),
            region,
            frame,
            tints: RegionTints::of(style, climate),
            noises,
        }
    }

    pub fn is_for_dm(&self) -> bool {
        self.region.audience == Audience::Dm
    }

    /// The terrain shown in a hex. Off the map, it carries on as at the edge.
    pub fn terrain(&self, hex: Hex) -> Option<Terrain> {
        let tiles = &self.region.land.tiles;
        let [columns, rows] = tiles.size().map(|side| side as u8);
        let tile = tiles[Hex { column: hex.column.clamp(1, columns), row: hex.row.clamp(1, rows) }];
        tile.known.then_some(tile.terrain)
    }

    /// The same for a hex whatever else the map holds, so that a reroll redraws little.
    pub fn stream(&self, hex: Hex) -> Stream {
        Stream::from_number(self.region.ink ^ u32::from_be_bytes([0, 0, hex.column, hex.row]))
    }

    pub fn waver(&self, at: Point, (wavelength, height): (f64, f64)) -> Vec2 {
        Vec2::new(self.noises[0].at(at, wavelength), self.noises[1].at(at, wavelength)) * height
    }

    pub fn swayed(&self, at: Point) -> Point {
        at + self.waver(at, SWAY)
    }

    /// Smooth rings round the hexes that pass a test, roughened by each wavelength and height.
    pub fn outline(&self, is_inside: impl Fn(Hex) -> bool, roughness: &[(f64, f64)], spacing: f64) -> Vec<Ring> {
        let [columns, rows] = self.links.size().map(|side| side as u8);
        let is_inside = |hex: Hex| hex.column <= columns + 1 && hex.row <= rows + 1 && is_inside(hex);
        let hexes = (0..=columns + 1).flat_map(|column| (0..=rows + 1).map(move |row| Hex { column, row }));
        let soften = |ring: Ring| {
            // The middles of the sides run straight where the corners would zigzag.
            let middles: Ring = sides(&ring).map(|(a, b)| a.midpoint(b)).collect();
            let cut = |ring: Ring| sides(&ring).flat_map(|(a, b)| [a.lerp(b, 0.22), a.lerp(b, 0.78)]).collect();
            let rough = |at: Point| roughness.iter().fold(self.swayed(at), |to, &wave| to + self.waver(at, wave));
            line::evenly(&cut(cut(middles)), spacing).into_iter().map(rough).collect()
        };
        corners_round(hexes.filter(|&hex| is_inside(hex)), is_inside).into_iter().map(soften).collect()
    }

    pub fn grid(&self) -> Vec<Mark> {
        use HexSide::*;
        let lines = self.links.hexes().flat_map(|hex| {
            let top = [hex.edge(NorthWest)[0], hex.edge(North)[0], hex.edge(North)[1], hex.edge(NorthEast)[1]];
            let rest =
                [SouthEast, South, SouthWest].into_iter().filter(move |&side| !self.links.contains(hex.step(side)));
            path::polyline(top).into_iter().chain(rest.flat_map(move |side| path::polyline(hex.edge(side))))
        });
        vec![Mark::Line(lines.collect(), self.tints.grid, 0.009)]
    }
}

/// The corners along the boundary of some hexes, clockwise.
pub fn corners_round(hexes: impl Iterator<Item = Hex>, is_inside: impl Fn(Hex) -> bool) -> Vec<Ring> {
    let edges = hexes.flat_map(|hex| HexSide::ALL.map(|side| (hex, side)));
    let mut open: BTreeSet<_> = edges.filter(|&(hex, side)| !is_inside(hex.step(side))).collect();
    let mut rings = Vec::new();
    while let Some((mut hex, mut side)) = open.pop_first() {
        let mut ring = Vec::new();
        loop {
            ring.push(hex.edge(side)[0]);
            let ahead = hex.step(side.turned(1));
            (hex, side) = if is_inside(ahead) { (ahead, side.turned(5)) } else { (hex, side.turned(1)) };
            if !open.remove(&(hex, side)) {
                break;
            }
        }
        rings.push(ring);
    }
    rings
}

/// A Catmull-Rom curve through the knots, as points about `spacing` apart.
pub fn curve(knots: &[Point], spacing: f64) -> Vec<Point> {
    let way = |i: usize| line::unit(knots[(i + 1).min(knots.len() - 1)] - knots[i.saturating_sub(1)]);
    let stretch = |(i, (from, to)): (usize, (Point, Point))| {
        let pull = from.distance(to) * 0.36;
        let bend = kurbo::CubicBez::new(from, from + way(i) * pull, to - way(i + 1) * pull, to);
        (0..8).map(move |step| kurbo::ParamCurve::eval(&bend, f64::from(step) / 8.0))
    };
    let points: Vec<Point> = line::steps(knots).enumerate().flat_map(stretch).chain(knots.last().copied()).collect();
    line::resampled(&points, spacing)
}

/// The outline of a stroke whose width at each point is given.
pub fn ribbon(points: &[Point], width: impl Fn(usize) -> f64) -> kurbo::BezPath {
    let [left, right] = [-0.5, 0.5].map(|side| line::shifted(points, |i, _| width(i) * side));
    path::polygon(left.into_iter().chain(right.into_iter().rev()))
}

/// Rings without the points that stray less than `slack` from a straight course.
pub fn plain(rings: &[Ring], slack: f64) -> kurbo::BezPath {
    // In stretches, since the method's cost grows faster than a line's length.
    let fewer = |ring: &Ring| path::polygon(ring.chunks(40).flat_map(|stretch| line::simplified(stretch, slack)));
    rings.iter().flat_map(fewer).collect()
}
