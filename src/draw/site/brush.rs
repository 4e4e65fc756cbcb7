//! The marks that every part of a site's picture is made of, in colour or in ink. The sun is in the north-west.

use std::collections::BTreeMap;

use kurbo::{Affine, BezPath};

use crate::draw::style::Palette;
use crate::draw::{Colour, Mark, Style, path};
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell, Noise, Point, Vec2, heading};
use crate::model::site::Site;
use crate::seed::Stream;

/// The way that shadows fall.
pub const LEE: Vec2 = Vec2::new(0.6, 0.8);
pub const OUTLINE: f64 = 0.04;
pub const FINE: f64 = 0.02;
pub const WHITE: u32 = 0xffffff;

/// A stretch of ground, with the squares of the map that it touches.
pub struct GroundArea {
    pub rings: Vec<Ring>,
    pub path: BezPath,
    /// True of the squares that its edge runs through.
    pub squares: BTreeMap<Cell, bool>,
}

impl GroundArea {
    pub fn new(rings: Vec<Ring>, map: Bounds) -> Self {
        let mut squares: BTreeMap<Cell, bool> =
            polygon::covered(&rings, map).into_iter().flat_map(Bounds::cells).map(|cell| (cell, false)).collect();
        let edge = rings.iter().flat_map(|ring| polygon::sample(ring, 0.3)).map(Cell::containing);
        squares.extend(edge.filter(|&cell| map.contains(cell)).map(|cell| (cell, true)));
        Self { path: path::rings(&rings), rings, squares }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.squares.get(&Cell::containing(point)).is_some_and(|&is_edge| {
            !is_edge || self.rings.iter().filter(|ring| polygon::contains(ring, point)).count() % 2 == 1
        })
    }

    /// Points of its edge that are on the map, each with the way out.
    pub fn rim(&self, spacing: f64) -> Vec<(Point, Vec2)> {
        let along = self.rings.iter().flat_map(|ring| {
            let points = line::evenly(ring, spacing);
            polygon::normals(&points).into_iter().zip(points).map(|(out, point)| (point, out))
        });
        along.filter(|(point, _)| self.squares.contains_key(&Cell::containing(*point))).collect()
    }
}

pub struct Brush {
    pub palette: Palette,
    pub rng: Stream,
    pub noise: Noise,
    pub map: Bounds,
    marks: Vec<Mark>,
}

impl Brush {
    pub fn new(site: &Site, palette: Palette) -> Self {
        Self {
            palette,
            rng: Stream::from_number(site.ink),
            noise: Noise::new(site.ink),
            map: site.bounds(),
            marks: Vec::new(),
        }
    }

    pub fn is_colour(&self) -> bool {
        self.palette.style == Style::Colour
    }

    pub fn tint(&self, colour: u32, ink: u32) -> Colour {
        Colour::rgb(if self.is_colour() { colour } else { ink })
    }

    /// What has been drawn since the last call.
    pub fn take(&mut self) -> Vec<Mark> {
        std::mem::take(&mut self.marks)
    }

    pub fn add(&mut self, marks: impl IntoIterator<Item = Mark>) {
        self.marks.extend(marks);
    }

    pub fn fill(&mut self, path: BezPath, colour: Colour) {
        self.marks.push(Mark::Fill(path, colour));
    }

    pub fn line(&mut self, path: BezPath, colour: Colour, width: f64) {
        self.marks.push(Mark::Line(path, colour, width));
    }

    pub fn outline(&mut self, path: BezPath, width: f64) {
        self.line(path, self.palette.ink, width);
    }

    pub fn solid(&mut self, path: BezPath, colour: Colour, outline: f64) {
        self.marks.extend(Mark::outlined(path, colour, self.palette.ink, outline));
    }

    pub fn within(&mut self, clip: &BezPath, draw: impl FnOnce(&mut Self)) {
        let from = self.marks.len();
        draw(self);
        let inside = self.marks.split_off(from);
        self.marks.push(Mark::Clip(clip.clone(), inside));
    }

    /// In colour it fades with distance; in ink it is one pale grey.
    pub fn shadow(&mut self, of: &BezPath, length: f64) {
        let steps: &[(f64, u8)] = if self.is_colour() { &[(1.0, 24), (0.72, 26), (0.42, 30)] } else { &[(0.6, 34)] };
        for &(share, alpha) in steps {
            self.fill(Affine::translate(LEE * length * share) * of.clone(), self.tint(0x141c2a, 0).faded(alpha));
        }
    }

    /// About so many points to a square, spread evenly.
    pub fn scatter(&mut self, area: &GroundArea, per_square: f64) -> Vec<Point> {
        let mut points = Vec::new();
        let across = per_square.sqrt().ceil();
        let share = per_square / (across * across);
        for cell in area.squares.keys() {
            for part in Bounds::sized(Cell::new(0, 0), across as i32, across as i32).cells() {
                let within = Vec2::new(
                    f64::from(part.x) + self.rng.real(0.05, 0.95),
                    f64::from(part.y) + self.rng.real(0.05, 0.95),
                );
                let point = cell.centre() - (0.5, 0.5) + within / across;
                points.extend((self.rng.real(0.0, 1.0) < share && area.contains(point)).then_some(point));
            }
        }
        points
    }

    /// The same, but only in drifts that cover about half the ground.
    pub fn drifts(&mut self, area: &GroundArea, per_square: f64) -> Vec<Point> {
        let mut points = self.scatter(area, per_square);
        points.retain(|&point| self.noise.at(point, 4.5) + self.rng.real(-0.45, 0.45) > 0.05);
        points
    }

    /// An uneven ring with so many corners.
    pub fn lump(&mut self, centre: Point, radius: f64, corners: u32, unevenness: f64) -> Ring {
        let turn = self.rng.real(0.0, 1.0);
        let mut corner = |i: u32| {
            let way = heading(turn + (f64::from(i) + self.rng.real(-0.25, 0.25)) / f64::from(corners));
            centre + way * radius * (1.0 + self.rng.real(-unevenness, unevenness))
        };
        (0..corners).map(&mut corner).collect()
    }
}

/// A closed curve that swells outwards between corners, like a cloud.
pub fn scalloped(ring: &[Point]) -> BezPath {
    let mut curve = path::polyline(ring.first().copied());
    for (from, to) in polygon::sides(ring) {
        let out = -(to - from).turn_90() * 0.5;
        curve.curve_to(from + out, to + out, to);
    }
    curve.close_path();
    curve
}

/// A stroke that tapers to its tip. It is a fill, which is far quicker to draw than a line.
pub fn sliver(foot: Point, tip: Point, width: f64) -> BezPath {
    let half = (tip - foot).turn_90() * (width / 2.0 / foot.distance(tip).max(1e-6));
    path::polygon([foot - half, tip, foot + half])
}
