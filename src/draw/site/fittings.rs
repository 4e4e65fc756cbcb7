//! The finer work of a building: doors, windows, steps, tiles and carpets.

use super::brush::{Brush, FINE, GroundArea, OUTLINE, WHITE};
use crate::draw::path;
use crate::geometry::{Point, polygon};
use crate::model::site::{SiteGround, SiteSteps};

/// The depth of a step, in squares.
const TREAD: f64 = 0.27;

impl Brush {
    /// One wider than a square has two leaves.
    pub(super) fn door(&mut self, [from, to]: [Point; 2]) {
        let (middle, along, half) = (from.midpoint(to), (to - from).normalize(), from.distance(to) / 2.0);
        self.solid(
            path::polygon(polygon::oblong(middle, along, half - 0.08, 0.11)),
            self.tint(0xc98f4c, WHITE),
            OUTLINE,
        );
        if half > 0.7 {
            self.outline(path::polyline([-0.11, 0.11].map(|side| middle + along.turn_90() * side)), OUTLINE);
        }
        let jambs = [from, to].map(|end| path::polygon(polygon::oblong(end, along, 0.1, 0.2)));
        self.fill(jambs.into_iter().flatten().collect(), self.palette.ink);
    }

    pub(super) fn window(&mut self, [from, to]: [Point; 2]) {
        let pane = polygon::oblong(from.midpoint(to), (to - from).normalize(), from.distance(to) / 2.0, 0.13);
        self.solid(path::polygon(pane), self.tint(0xcfe3e6, WHITE), OUTLINE);
        self.outline(path::polyline([from, to]), FINE);
    }

    /// Its steps darken towards its foot.
    pub(super) fn flight(&mut self, flight: &SiteSteps) {
        let (foot, head) = (flight.foot.map(Point::from), flight.head.map(Point::from));
        let count = (foot[0].distance(head[0]) / TREAD).round().max(2.0);
        let colour = self.tint(if flight.ground == SiteGround::Planks { 0xd0a875 } else { 0xc6bfae }, WHITE);
        for step in (0..count as u32).map(f64::from) {
            let corner = |side: usize, step: f64| foot[side].lerp(head[side], step / count);
            let tread = path::polygon([corner(0, step), corner(1, step), corner(1, step + 1.0), corner(0, step + 1.0)]);
            self.solid(tread.clone(), colour, 0.03);
            self.fill(tread, self.palette.ink.faded((70.0 * (1.0 - (step + 1.0) / count)) as u8));
        }
    }

    pub(super) fn stonework(&mut self, area: &GroundArea) {
        self.shadow(&area.path, 0.5);
        self.solid(area.path.clone(), self.tint(0x77726a, 0x8c8c8c), 0.08);
        let joints = area.rim(0.5).into_iter().map(|(point, out)| (point, point - out * 0.28));
        self.outline(path::segments(joints), FINE);
    }

    pub(super) fn tiles(&mut self, area: &GroundArea) {
        let dark = area.squares.keys().flat_map(|cell| [-0.5, 0.5].map(|way| (cell.centre(), way)));
        let dark = dark.flat_map(|(at, way)| path::polygon([at, at + (way, 0.0), at + (way, way), at + (0.0, way)]));
        self.fill(dark.collect(), self.tint(0xa79a88, 0xececec));
    }

    pub(super) fn carpet(&mut self, area: &GroundArea) {
        self.line(area.path.clone(), self.tint(0xd2ab55, 0x999999), 0.36);
        self.line(area.path.clone(), self.tint(0x6f2a2a, WHITE), 0.24);
    }
}
