//! Hipped and gabled roofs of tile, slate, shingle and thatch.

use super::canvas::Grain;
use super::land::Layer;
use super::maths::{EAST, Luck, Quad, Rgb, SUN, Xy, least, mix, rgb, saturate, smooth, split, xy};
use super::noise::Noise;
use super::outline::Frame;

const PITCH: f32 = 0.45;
const COURSE: f32 = 0.21;
const RIDGE: f32 = 0.075;

#[derive(Clone, Copy, PartialEq)]
enum Covering {
    Tile,
    Slate,
    Shingle,
    Thatch,
}

pub struct Roof {
    frame: Frame,
    covering: Covering,
    colour: Rgb,
    is_hipped: bool,
    seed: u32,
}

impl Roof {
    /// Most of a place's roofs are covered alike.
    pub fn of(layer: &Layer, place: u32) -> Self {
        const COVERINGS: [(Covering, u32); 5] = [
            (Covering::Tile, 0xa45a38),
            (Covering::Tile, 0x964c34),
            (Covering::Slate, 0x626a74),
            (Covering::Shingle, 0x7c6044),
            (Covering::Thatch, 0xa88c4e),
        ];
        let luck = &mut Luck(layer.seed);
        let (covering, colour) = if luck.chance(0.5) { Luck(place).pick(&COVERINGS) } else { luck.pick(&COVERINGS) };
        let (colour, is_hipped) = (luck.vary(rgb(colour), 0.08), luck.chance(0.45));
        Self { frame: layer.frame, covering, colour, is_hipped, seed: layer.seed }
    }

    /// Its colour and relief, and how far it stands above its eaves.
    #[inline(always)]
    pub fn at(&self, at: Xy, grain: Grain, noise: &Noise, px: f32) -> (Quad, f32) {
        let (local, half) = (self.frame.local(at), self.frame.half);
        let (from_end, from_side) = (half.x - local.x.abs(), half.y - local.y.abs());
        let (up, along, down) = match self.is_hipped && from_end < from_side {
            true => (from_end, local.y, EAST * local.x.signum()),
            false => (from_side, local.x, EAST.across() * local.y.signum()),
        };
        let slope = 0.97 + down.dot(SUN.seen_along(self.frame.along)) * 0.26 + up / half.y * 0.12 - 0.06;
        let face = if self.covering == Covering::Thatch {
            let straw = noise.at(xy(along * 11.0, up * 0.9)).0;
            let layer = split(up * 1.7 + straw * 0.3 + grain.blotch * 0.15).1;
            (self.colour * (1.06 + straw * 0.3 - smooth(0.55, 1.0, layer) * 0.26)).and(1.0 - layer * 0.6)
        } else {
            self.tile(up, along, grain, px)
        };
        let hip = if self.is_hipped { (from_end - from_side).abs() * 0.7 } else { from_end };
        let (from_ridge, run) = if local.y.abs() < hip && (!self.is_hipped || from_end > from_side) {
            (local.y.abs(), local.x)
        } else {
            (hip, local.y * 1.4)
        };
        let joint = smooth(0.16, 0.0, split(run * 3.4).1);
        let crest = self.colour * (1.2 - smooth(0.02, RIDGE, from_ridge) * 0.35 - joint * 0.35 + grain.speck * 0.1);
        let face = (face * (slope * (1.0 - smooth(RIDGE + 0.06, RIDGE, from_ridge) * 0.45))).and(face.3);
        (mix(face, crest.and(1.0), saturate((RIDGE - from_ridge) * px + 0.5)), up * PITCH)
    }

    #[inline(always)]
    fn tile(&self, up: f32, along: f32, grain: Grain, px: f32) -> Quad {
        let (width, scallop) = match self.covering {
            Covering::Tile => (0.19, 1.5),
            Covering::Slate => (0.26, 0.1),
            _ => (0.16, 0.25),
        };
        let (mut course, mut part) = split(up / COURSE);
        let place = |course: i32| {
            let (column, across) = split(along / width + course as f32 * 0.5);
            let mut luck = Luck::at(self.seed, column, course);
            let tail = (across - 0.5) * (across - 0.5) * scallop + luck.real(0.0, 0.16);
            (luck, across, tail)
        };
        let (mut luck, mut across, mut tail) = place(course);
        // Below its tail, the course beneath shows, in its shadow.
        if part < tail {
            (course, part) = (course - 1, part + 1.0);
            (luck, across, tail) = place(course);
        }
        let margin = least(least(across, 1.0 - across) * width, (part - tail) * COURSE);
        let light = 1.14 - smooth(0.4, 1.25, part) * 0.42 + grain.speck * 0.1 + grain.blotch * 0.1;
        (luck.vary(self.colour, 0.12) * (light * mix(0.5, 1.0, saturate(margin * px * 0.9)))).and(1.1 - part * 0.7)
    }
}
