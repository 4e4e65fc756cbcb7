//! What stands above or below the ground: slopes, cliffs, crags, cave walls and chasms.

use kurbo::{Affine, BezPath};

use super::brush::{Brush, FINE, GroundArea, LEE, OUTLINE, WHITE, sliver};
use crate::draw::level::ground::drop;
use crate::draw::{Colour, hatch, path};
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell, Point};
use crate::model::site::{Rise, SiteGround};

/// The dungeon's hatching is made for 10 ft cells, and is enlarged this much for 5 ft squares.
const HATCH_SCALE: f64 = 1.6;

impl Brush {
    /// Strokes that taper downhill from the edge of a rise.
    fn hachures(&mut self, rim: &[(Point, kurbo::Vec2)], length: f64, colour: Colour) {
        let mut strokes = BezPath::new();
        for (i, &(point, out)) in rim.iter().enumerate() {
            let reach = length * self.rng.real(0.8, 1.1) * if i % 2 == 0 { 1.0 } else { 0.55 };
            strokes.extend(sliver(point, point + out * reach, 0.06));
        }
        self.fill(strokes, colour);
    }

    pub(super) fn slope(&mut self, area: &GroundArea) {
        if self.is_colour() {
            self.fill(area.path.clone(), Colour::rgb(0xfff6c8).faded(52));
        }
        self.hachures(&area.rim(0.16), 0.62, self.palette.ink.faded(if self.is_colour() { 135 } else { 255 }));
    }

    /// Ground that lies below what is round it.
    pub(super) fn hollow(&mut self, area: &GroundArea, rise: &Rise) {
        let rim = Vec::from_iter(area.rim(0.18).into_iter().map(|(point, out)| (point, -out)));
        self.within(&area.path, |brush| brush.line(area.path.clone(), brush.palette.ink.faded(46), 0.6));
        self.hachures(&rim, if *rise == Rise::Gentle { 0.55 } else { 0.26 }, self.palette.ink.faded(170));
        if *rise != Rise::Gentle {
            self.outline(area.path.clone(), 0.08);
        }
    }

    /// A sheer edge, broken by steps at each way up.
    pub(super) fn cliff(&mut self, ground: SiteGround, area: &GroundArea, rise: &Rise) {
        let Rise::Sheer(ways) = rise else { return self.slope(area) };
        if self.is_colour() {
            self.fill(area.path.clone(), Colour::rgb(0xfff6dc).faded(40));
        }
        let (rim, ink) = (area.rim(0.2), self.palette.ink);
        let (mut face, mut brink) = (BezPath::new(), BezPath::new());
        for ring in &area.rings {
            let mut points = line::evenly(ring, 0.2);
            let mut normals = polygon::normals(&points);
            points.extend(points.first().copied());
            normals.extend(normals.first().copied());
            let edge: Vec<_> = points.into_iter().zip(normals).collect();
            for stretch in edge.split(|(point, _)| !rise.is_sheer_at(*point)) {
                let foot =
                    stretch.iter().rev().map(|&(point, out)| point + out * (0.36 + 0.13 * self.noise.at(point, 0.9)));
                face.extend(path::polygon(stretch.iter().map(|(point, _)| *point).chain(foot)));
                brink.extend(path::polyline(stretch.iter().map(|(point, _)| *point)));
            }
        }
        if !ground.is_built() {
            self.fill(face.clone(), self.tint(0x8b7d69, 0xdddddd));
            self.line(face, ink, FINE);
            let sheer: Vec<_> = rim.iter().copied().filter(|(point, _)| rise.is_sheer_at(*point)).collect();
            self.hachures(&sheer, 0.34, ink);
        }
        self.outline(brink, 0.08);
        for way in ways.iter().map(|&way| Point::from(way)) {
            let Some(&(at, out)) = rim.iter().min_by(|a, b| a.0.distance(way).total_cmp(&b.0.distance(way))) else {
                continue;
            };
            let (half, colour) = (Rise::RAMP - 0.1, if ground == SiteGround::Planks { 0xd0a875 } else { 0xbdb29a });
            for step in [2.0, 1.0, 0.0] {
                let tread = polygon::oblong(
                    at + out * (step * 0.2 - 0.02),
                    out,
                    if ground.is_built() { 0.11 } else { 0.16 },
                    half - step * 0.06,
                );
                let worn = polygon::sample(&tread, 0.4).map(|corner| corner + out * 0.09 * self.noise.at(corner, 0.7));
                let tread = if ground.is_built() {
                    path::polygon(tread.iter().copied())
                } else {
                    path::rounded(&worn.collect::<Ring>())
                };
                self.solid(tread, self.tint(colour, WHITE), 0.03);
            }
        }
    }

    /// A lump of rock with a lit top and a shaded lee.
    pub(super) fn boulder(&mut self, at: Point, radius: f64, colour: u32) {
        let outline = self.lump(at, radius, if radius > 0.5 { 8 } else { 6 }, 0.14);
        let peak = at - LEE * radius * self.rng.real(0.2, 0.45);
        let top: Ring = outline.iter().map(|corner| corner.lerp(peak, self.rng.real(0.3, 0.5))).collect();
        let (mut lee, mut edges) = (BezPath::new(), BezPath::new());
        for (i, (from, to)) in polygon::sides(&outline).enumerate() {
            let (above, next) = (top[i], top[(i + 1) % top.len()]);
            if (from.midpoint(to) - at).dot(LEE) > 0.0 {
                lee.extend(path::polygon([from, to, next, above]));
                edges.extend(path::polyline([from, above, next]));
            }
        }
        self.fill(path::polygon(outline.iter().copied()), self.tint(colour, WHITE));
        self.fill(lee, self.tint(0x1c2030, 0).faded(if self.is_colour() { 70 } else { 45 }));
        if self.is_colour() {
            self.fill(path::polygon(top), Colour::rgb(0xfff8e4).faded(60));
        }
        self.line(edges, self.palette.ink.faded(170), FINE);
        self.outline(path::polygon(outline), OUTLINE);
    }

    /// Rock in the open air, as a jumble of blocks.
    pub(super) fn crag(&mut self, area: &GroundArea, colour: u32) {
        self.shadow(&area.path, 0.75);
        self.fill(area.path.clone(), self.tint(0x4c463f, 0xb8b8b8));
        let mut blocks: Vec<(Point, f64)> =
            area.rim(0.85).into_iter().map(|(point, out)| (point - out * 0.38, 0.62)).collect();
        let is_deep = |at: Point| Cell::containing(at).sides().iter().all(|near| area.squares.get(near) != Some(&true));
        for at in self.scatter(area, 0.75) {
            let radius = if is_deep(at) { 1.35 } else { 0.8 };
            if blocks.iter().all(|&(other, size)| at.distance(other) > (radius + size) * 0.42) {
                blocks.push((at, radius));
            }
        }
        blocks.sort_by(|a, b| a.1.total_cmp(&b.1));
        self.within(&area.path, |brush| {
            for (at, radius) in blocks {
                let (radius, shade) = (radius * brush.rng.real(0.85, 1.2), 0x060606 * brush.rng.range(0, 4) as u32);
                brush.boulder(at, radius, colour - shade);
            }
        });
        self.outline(area.path.clone(), 0.09);
    }

    /// Rock underground, hatched as on a dungeon's map.
    pub(super) fn cave_wall(&mut self, area: &GroundArea) {
        self.shadow(&area.path, 0.5);
        self.fill(area.path.clone(), self.tint(0x57504a, WHITE));
        let shrink = |ring: &Ring| ring.iter().rev().map(|point| (point.to_vec2() / HATCH_SCALE).to_point()).collect();
        let floor: Vec<Ring> = area.rings.iter().map(shrink).collect();
        let extent =
            Bounds::of([self.map.min, Cell::containing((self.map.max.centre().to_vec2() / HATCH_SCALE).to_point())]);
        let strokes = hatch::band(&floor, extent, &self.noise);
        self.within(&area.path, |brush| {
            brush.line(area.path.clone(), brush.tint(0x7a7167, 0xededed), 1.5);
            strokes.into_iter().for_each(|strokes| brush.outline(Affine::scale(HATCH_SCALE) * strokes, 0.04));
            brush.outline(area.path.clone(), 0.34);
        });
        self.outline(area.path.clone(), 0.06);
    }

    pub(super) fn chasm(&mut self, area: &GroundArea) {
        let marks = drop(&area.rings, &mut self.rng, &self.palette);
        self.add(marks);
    }
}
