//! Natural ground: earth, grass, rough going and water.

use kurbo::BezPath;

use super::brush::{Brush, FINE, GroundArea, OUTLINE, WHITE, sliver};
use crate::draw::level::ground::wave;
use crate::draw::{Colour, path};
use crate::geometry::{Point, Vec2, heading};
use crate::model::site::SiteGround;

impl Brush {
    /// Lays a colour with a soft edge. In ink, it clears what is below and dots the edge.
    pub(super) fn wash(&mut self, area: &GroundArea, colour: u32, grey: u32) {
        let colour = self.tint(colour, grey);
        if self.is_colour() {
            self.line(area.path.clone(), colour.faded(70), 0.36);
            self.line(area.path.clone(), colour.faded(110), 0.16);
        }
        self.fill(area.path.clone(), colour);
    }

    pub(super) fn dashed_edge(&mut self, area: &GroundArea) {
        let mut dashes = BezPath::new();
        for (point, out) in area.rim(0.3) {
            let half = out.turn_90() * self.rng.real(0.03, 0.13);
            dashes.extend(path::polyline([point - half, point + half]));
        }
        self.line(dashes, self.tint(0x4a3a26, 0x333333).faded(if self.is_colour() { 80 } else { 255 }), FINE * 1.2);
    }

    pub(super) fn tufts(&mut self, places: Vec<Point>, height: f64, colour: Colour) {
        let mut blades = BezPath::new();
        for at in places {
            let count = self.rng.range(2, 4);
            for blade in 0..count {
                let lean = f64::from(2 * blade + 1 - count) * 0.5;
                let foot = at + (lean * 0.045, 0.0);
                blades.extend(sliver(foot, foot + Vec2::new(lean * 0.38, -self.rng.real(0.6, 1.1)) * height, 0.032));
            }
        }
        self.fill(blades, colour);
    }

    pub(super) fn specks(&mut self, places: Vec<Point>, radius: f64, colour: Colour) {
        let mut speck = |at: Point| {
            let size = radius * self.rng.real(0.6, 1.4);
            path::polygon([at - (size, 0.0), at - (0.0, size * 0.8), at + (size, 0.0), at + (0.0, size * 0.8)])
        };
        let specks = places.into_iter().flat_map(&mut speck).collect();
        self.fill(specks, colour);
    }

    pub(super) fn stones(&mut self, places: Vec<Point>, (least, most): (f64, f64), colour: u32) {
        let mut lots = [BezPath::new(), BezPath::new()];
        for (i, at) in places.into_iter().enumerate() {
            let radius = least + (most - least) * self.rng.real(0.0, 1.0) * self.rng.real(0.0, 1.0);
            lots[i % 2].extend(path::polygon(self.lump(at, radius, 5, 0.25)));
        }
        for (stones, shade) in lots.into_iter().zip([0x141414, 0]) {
            self.fill(kurbo::Affine::translate((0.025, 0.035)) * stones.clone(), self.palette.ink.faded(90));
            self.fill(stones.clone(), self.tint(colour - shade, WHITE));
            self.line(stones, self.palette.ink.faded(if self.is_colour() { 150 } else { 255 }), FINE);
        }
    }

    pub(super) fn cracks(&mut self, places: Vec<Point>, colour: Colour) {
        let mut cracks = BezPath::new();
        for at in places {
            let (mut end, turn) = (at, self.rng.real(0.0, 1.0));
            let mut step = |_| {
                end += heading(turn + self.rng.real(-0.13, 0.13)) * self.rng.real(0.1, 0.28);
                end
            };
            let line: Vec<Point> = (0..5).map(&mut step).collect();
            cracks.extend(path::polyline([line[2], line[2] + heading(turn + 0.2) * 0.25]));
            cracks.extend(path::polyline(line));
        }
        self.line(cracks, colour, FINE);
    }

    pub(super) fn ripples(&mut self, places: Vec<Point>, length: f64, colour: Colour) {
        let mut lines = BezPath::new();
        for at in places {
            let along = heading(-0.06 + 0.07 * self.noise.at(at, 9.0)) * length * self.rng.real(0.6, 1.2);
            let bend = along.turn_90() * 0.4;
            lines.move_to(at - along);
            lines.curve_to(at - bend, at + bend, at + along);
        }
        self.line(lines, colour, FINE * 1.2);
    }

    fn ferns(&mut self, area: &GroundArea) {
        for (colour, per_square) in [(0x3f6a38, 2.6), (0x8db85a, 1.8)] {
            let mut fronds = BezPath::new();
            for at in self.scatter(area, if self.is_colour() { per_square } else { 1.3 }) {
                let radius = self.rng.real(0.17, 0.3);
                for tip in self.lump(at, radius, 7, 0.2) {
                    let half = (tip - at).turn_90() * 0.14;
                    fronds.extend(path::polygon([at, at.lerp(tip, 0.55) - half, tip, at.lerp(tip, 0.55) + half]));
                }
            }
            self.fill(fronds, self.tint(colour, 0x6a6a6a));
        }
    }

    fn clutter(&mut self, area: &GroundArea) {
        self.fill(area.path.clone(), self.palette.ink.faded(34));
        self.dashed_edge(area);
        for at in self.scatter(area, 4.5) {
            let (way, length) = (heading(self.rng.real(0.0, 1.0)), self.rng.real(0.1, 0.3));
            let (piece, colour) = match self.rng.range(0, 2) {
                0 => (path::circle(at, length * 0.4), 0xd9cba6),
                _ => (path::polygon(crate::geometry::polygon::oblong(at, way, length, 0.04)), 0xa67a48),
            };
            self.solid(piece, self.tint(colour, WHITE), FINE);
        }
    }

    pub(super) fn shallows(&mut self, area: &GroundArea, [water, foam]: [u32; 2]) {
        let (water, foam) = (self.tint(water, 0xeeeeee), self.tint(foam, 0x777777));
        if self.is_colour() {
            self.line(area.path.clone(), self.palette.ink.faded(36), 0.34);
        }
        self.fill(area.path.clone(), water);
        self.within(&area.path, |brush| {
            brush.line(area.path.clone(), foam.faded(170), 0.36);
            brush.line(area.path.clone(), water, 0.31);
            let places = brush.scatter(area, 0.5);
            brush.ripples(places, 0.25, foam.faded(190));
        });
        self.line(area.path.clone(), self.tint(0x35575c, 0x141414), OUTLINE);
    }

    fn deep_water(&mut self, area: &GroundArea, [water, waves]: [u32; 2]) {
        self.wash(area, water, 0xcfcfcf);
        if !self.is_colour() {
            self.outline(area.path.clone(), FINE);
        }
        let mut places = self.drifts(area, 0.9);
        places.retain(|&at| [-0.3, 0.3].iter().all(|&x| area.contains(at + (x, 0.0))));
        self.line(places.into_iter().flat_map(wave).collect(), self.tint(waves, 0x444444), 0.028);
    }

    /// A swamp's water, with reeds in the shallows and lily pads on the deeps.
    pub(super) fn murk(&mut self, ground: SiteGround, area: &GroundArea) {
        if ground == SiteGround::Shallows {
            self.shallows(area, [0x7f9f84, 0xb9cba6]);
            let reeds = self.drifts(area, 2.6);
            return self.tufts(reeds, 0.42, self.tint(0x405a2e, 0x333333));
        }
        self.deep_water(area, [0x4c7468, 0x86a894]);
        let pads =
            self.drifts(area, 1.0).into_iter().flat_map(|at| path::rounded(&self.lump(at, 0.14, 6, 0.25))).collect();
        self.solid(pads, self.tint(0x86ad5a, WHITE), FINE * 0.7);
    }

    /// `is_whole` of the ground that covers the map, which has no edge.
    pub(super) fn natural(&mut self, ground: SiteGround, area: &GroundArea, is_whole: bool) {
        let dark = self.tint(0x2f2a1c, 0).faded(if self.is_colour() { 90 } else { 150 });
        let (thick, thin) = if self.is_colour() { (1.0, 1.0) } else { (0.35, 0.6) };
        match ground {
            SiteGround::Grass | SiteGround::Marsh => {
                let (colour, height) = if ground == SiteGround::Grass { (0x93ae60, 0.17) } else { (0x80915a, 0.27) };
                self.wash(area, colour, WHITE);
                let [short, pale, flowers] = [3.2 * thick, 2.0, 0.25].map(|per_square| self.drifts(area, per_square));
                self.tufts(short, height, self.tint(0x587f42, 0x555555));
                if self.is_colour() {
                    self.tufts(pale, height, Colour::rgb(0xb9cc7e));
                    self.specks(flowers, 0.035, Colour::rgb(0xf3eccb));
                }
            }
            SiteGround::Earth
            | SiteGround::Sand
            | SiteGround::Stone
            | SiteGround::Ash
            | SiteGround::Gravel
            | SiteGround::Moss => {
                let colours = [
                    (SiteGround::Earth, 0xbda173),
                    (SiteGround::Sand, 0xe5d09b),
                    (SiteGround::Stone, 0xb0a999),
                    (SiteGround::Ash, 0x6f6966),
                    (SiteGround::Gravel, 0xb5ad9a),
                    (SiteGround::Moss, 0x7d9556),
                ];
                self.wash(area, colours.iter().find(|row| row.0 == ground).map_or(WHITE, |row| row.1), WHITE);
                if !is_whole {
                    self.dashed_edge(area);
                }
                let [grit, pebbles, lines] =
                    [6.0 * thin, 0.4 * thin, 0.3].map(|per_square| self.drifts(area, per_square));
                self.specks(grit, 0.017, dark);
                match ground {
                    SiteGround::Sand => self.ripples(lines, 0.45, dark.faded(60)),
                    SiteGround::Stone => self.within(&area.path, |brush| brush.cracks(lines, dark)),
                    SiteGround::Gravel => {
                        let shingle = self.scatter(area, 5.0 * thin);
                        self.stones(shingle, (0.03, 0.08), 0xd2cbb9);
                    }
                    _ => {}
                }
                if ground != SiteGround::Sand {
                    self.stones(pebbles, (0.035, 0.09), 0xc9c0ac);
                }
            }
            SiteGround::Undergrowth => {
                self.wash(area, 0x648c4a, 0xefefef);
                self.ferns(area);
            }
            SiteGround::Mud => {
                self.wash(area, 0x8c7854, 0xe2e2e2);
                self.dashed_edge(area);
                let [puddles, ruts] = [1.1, 2.0].map(|per_square| self.scatter(area, per_square));
                let puddles = puddles
                    .into_iter()
                    .flat_map(|at| path::rounded(&self.lump(at, 0.19, 6, 0.45)))
                    .collect::<BezPath>();
                self.fill(puddles.clone(), self.tint(0x6f6a52, WHITE));
                self.line(puddles, dark, FINE);
                self.ripples(ruts, 0.14, dark);
            }
            SiteGround::Dune => {
                self.wash(area, 0xd6b878, 0xf0f0f0);
                self.dashed_edge(area);
                let lines = self.scatter(area, 3.6);
                self.ripples(lines, 0.3, dark);
            }
            SiteGround::Rubble => {
                self.fill(area.path.clone(), self.palette.ink.faded(if self.is_colour() { 42 } else { 16 }));
                let [grit, stones] = [10.0, 6.0 * thin].map(|per_square| self.scatter(area, per_square));
                self.specks(grit, 0.025, dark);
                self.stones(stones, (0.06, 0.24), 0xc2bcae);
            }
            SiteGround::Clutter => self.clutter(area),
            SiteGround::Shallows => self.shallows(area, [0x84bab6, 0xe6f3ec]),
            _ => self.deep_water(area, [0x4b8ca2, 0xa9d3d6]),
        }
    }

    /// Pools of warm light and cool shade over everything, which keep flat colour from looking flat.
    pub(super) fn dapple(&mut self) {
        let map = self.map.rect();
        for (radius, squares_each) in [(3.6, 70.0), (1.5, 16.0), (0.55, 4.0)] {
            for colour in [Colour::rgb(0xfff2b8).faded(15), Colour::rgb(0x17302c).faded(11)] {
                let mut pool = |_| {
                    let at = Point::new(self.rng.real(0.0, map.x1), self.rng.real(0.0, map.y1));
                    let size = radius * self.rng.real(0.6, 1.2);
                    path::rounded(&self.lump(at, size, 9, 0.42))
                };
                let pools = (0..(map.area() / squares_each).ceil() as u32).flat_map(&mut pool).collect();
                self.fill(pools, colour);
            }
        }
    }
}
