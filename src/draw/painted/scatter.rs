//! Small things, gathered where they would gather: by walls, trunks, paths and water.

use super::land::{MeasuredSurface, PaintedLand};
use super::maths::{EAST, Luck, Quad, Rgb, Xy, mix, rgb, smooth, xy};
use super::palette::{BARK, WOOD};
use super::stage::Matter;
use super::stamp::{Stamp, StampShape};
use crate::draw::Season;

const PETALS: [Rgb; 4] = [rgb(0xeeeadc), rgb(0xe8c84a), rgb(0x9a8ad0), rgb(0xeeeadc)];
const WIND: Xy = xy(0.2, -0.3);
const STRAW: Rgb = rgb(0xb49c5a);

pub fn strew(land: &PaintedLand, stamps: &mut Vec<Stamp>) {
    let mut hand = Hand { land, stamps, at: Xy::default(), luck: Luck(0) };
    for (at, luck) in land.spots(land.floor.window.extent(), 0.42, 1) {
        (hand.at, hand.luck) = (at, luck);
        hand.anywhere();
    }
    for (index, layer) in land.layers.iter().enumerate() {
        let spacing = match layer.matter {
            Matter::Rubble | Matter::Crops => 0.17,
            Matter::Clutter | Matter::Undergrowth => 0.3,
            _ => continue,
        };
        for (at, luck) in land.spots(layer.outline.extent().grown(0.7), spacing, layer.seed) {
            (hand.at, hand.luck) = (at, luck);
            hand.within(layer, index);
        }
    }
}

struct Hand<'a> {
    land: &'a PaintedLand,
    stamps: &'a mut Vec<Stamp>,
    at: Xy,
    luck: Luck,
}

impl Hand<'_> {
    fn anywhere(&mut self) {
        let (land, at, palette) = (self.land, self.at, &self.land.palette);
        let (Quad(broad, near, wear, damp), Quad(depth, bank, sky, trees)) =
            (land.mood.nearest(at), land.weather.nearest(at));
        let (matter, green) = (land.matter.nearest(at), mix(palette.grass[0], palette.grass[1], 0.5 + broad));
        let (is_outdoors, stony, lush) = (sky > 0.5, smooth(0.1, 0.55, wear), smooth(0.0, 0.5, near));
        let waterside = smooth(0.55, 0.1, (bank + 0.05).abs());
        let (grows, thinned) =
            (is_outdoors && !palette.is_barren, if palette.is_snowy && is_outdoors { 0.25 } else { 1.0 });
        // One roll chooses among all that might lie here.
        let mut roll = self.luck.real(0.0, 1.0) / thinned;
        let mut odds = |share: f32| {
            roll -= share;
            (-share..0.0).contains(&roll)
        };
        match matter {
            Matter::Grass | Matter::Marsh | Matter::Moss => match () {
                () if grows
                    && odds(waterside * lush * 0.7 + if matter == Matter::Marsh { lush * 0.16 } else { 0.0 }) =>
                {
                    self.reeds(green)
                }
                () if odds(0.012 + stony * 0.05 + waterside * 0.22 + damp * 0.1) => self.stones(0.15),
                () if grows && odds(0.05 + lush * 0.2 + damp * 0.3) => self.tuft(green, 0.15),
                () if grows && odds(trees * 0.06 + damp * 0.05) => self.fern(green, 0.24),
                () if grows && odds(0.002 + trees * 0.04) => self.twig(),
                () if grows && odds(smooth(0.2, 0.5, -near) * (1.0 - trees) * self.bloom()) => self.flowers(),
                () if grows && odds(0.004 + lush * 0.02) => self.shrub(green),
                () => {}
            },
            Matter::Earth
            | Matter::Mud
            | Matter::Gravel
            | Matter::Stone
            | Matter::Sand
            | Matter::Ash
            | Matter::Snow => match () {
                () if odds(0.012 + stony * 0.08 + damp * 0.22 + waterside * 0.1) => self.stones(0.14),
                () if grows && odds(0.008 + lush * 0.04 + damp * 0.14) => self.tuft(green, 0.13),
                () if is_outdoors && matter == Matter::Sand && bank < -1.0 && odds(lush * 0.025) => {
                    self.tuft(STRAW * 0.75, 0.16)
                }
                () if grows && odds(0.003 + trees * 0.04) => self.twig(),
                () if land.is_underground && matter == Matter::Stone && odds(damp * lush * 0.07) => self.toadstools(),
                () if matter == Matter::Stone && odds(0.008) => self.stain(rgb(0x2c2a24), 0.3),
                () => {}
            },
            Matter::Flags | Matter::Cobbles | Matter::Tiles => match () {
                () if odds(
                    (0.004 + damp * stony * 0.2) * if is_outdoors || land.is_underground { 1.0 } else { 0.1 },
                ) =>
                {
                    self.stones(0.08)
                }
                () if grows && odds(damp * lush * 0.3 + stony * 0.02) => self.tuft(green, 0.11),
                () if odds(0.006) => self.stain(rgb(0x30281e), 0.28),
                () => {}
            },
            Matter::Planks => match () {
                () if odds(0.008) => self.stain(rgb(0x33200f), 0.3),
                () if !is_outdoors && odds(0.004 + damp * stony * 0.12) => self.straws(),
                () => {}
            },
            Matter::Shallows | Matter::Water if !palette.is_snowy => match () {
                () if grows && odds(waterside * lush * 0.4) => self.reeds(green),
                () if odds(waterside * 0.1) => self.stones(0.16),
                () if grows && palette.is_stagnant && bank > 0.3 && odds(lush * (1.1 - depth) * 0.4) => self.lilies(),
                () => {}
            },
            _ => {}
        }
    }

    fn within(&mut self, layer: &MeasuredSurface, index: usize) {
        let (land, at) = (self.land, self.at);
        let (inside, matter) = (layer.inside.at(at) + land.mood.nearest(at).1 * 0.5, land.matter.nearest(at));
        let is_covered = matter != layer.matter && usize::from(land.uppermost.nearest(at)) > index;
        let is_covered =
            is_covered || layer.matter == Matter::Undergrowth && matter.is_built() && !land.is_outdoors(at);
        if is_covered || matter.is_solid() || matter.is_water() || matches!(matter, Matter::Chasm | Matter::Lava) {
            return;
        }
        let (thick, green) =
            (smooth(-0.7, 0.7, inside), self.luck.vary(mix(land.palette.grass[0], land.palette.grass[1], 0.25), 0.12));
        match layer.matter {
            Matter::Rubble if self.luck.chance(thick * 0.6) => self.rubble(thick),
            Matter::Clutter if self.luck.chance(thick * 0.7) => self.wreckage(),
            Matter::Undergrowth if self.luck.chance(thick * if land.palette.is_snowy { 0.4 } else { 1.0 }) => {
                match self.luck.number() % 5 {
                    0 | 1 => self.fern(green, 0.2 + thick * 0.16),
                    2 => self.shrub(green),
                    _ => self.tuft(green, 0.22),
                }
            }
            Matter::Crops if layer.inside.at(at) > 0.2 && self.luck.chance(0.7) => {
                let local = layer.frame.local(at);
                self.at = layer.frame.place(xy(local.x, (local.y * 2.0).floor() * 0.5 + 0.25));
                match land.palette.season {
                    Season::Winter => self.tuft(STRAW * 0.7, 0.07),
                    Season::Spring => self.tuft(green * 1.2, 0.11),
                    _ if layer.seed.is_multiple_of(3) => self.shrub(green * 1.1),
                    Season::Summer => self.tuft(mix(STRAW, green, 0.12), 0.2),
                    Season::Autumn => self.tuft(STRAW, 0.2),
                }
            }
            _ => {}
        }
    }

    fn bloom(&self) -> f32 {
        match self.land.palette.season {
            Season::Spring => 0.5,
            Season::Summer => 0.16,
            _ => 0.0,
        }
    }

    fn drop(&mut self, form: StampShape, spread: f32, half: Xy, colour: Rgb) {
        let (at, along) = (self.at + self.luck.within(spread), self.luck.way());
        self.stamps.push(Stamp::new(form, at, along, half, self.luck.vary(colour, 0.14)));
    }

    /// Things that spring from one root.
    fn rosette(&mut self, form: StampShape, count: u32, length: f32, width: f32, colour: Rgb) {
        let (lean, start) = (self.luck.within(0.6), self.luck.real(0.0, 1.0));
        for i in 0..count {
            let way = Xy::heading(start + i as f32 * 0.382) + lean;
            // Blades spring from a patch of roots, and lean with the wind.
            let (root, way) = if form == StampShape::Blade {
                (self.at + self.luck.within(length * 0.45), way * 0.75 + WIND)
            } else {
                (self.at, way)
            };
            let ends = [root, root + way * (length * self.luck.real(0.65, 1.15))];
            self.stamps.push(Stamp::between(form, ends, width, self.luck.vary(colour, 0.16)));
        }
    }

    fn shade(&mut self, radius: f32, strength: f32) {
        let shade = Stamp::new(StampShape::Stain, self.at + xy(0.03, 0.04), EAST, xy(radius, radius), rgb(0x141c10));
        self.stamps.push(shade.capped(Rgb::default().and(strength)));
    }

    fn stones(&mut self, largest: f32) {
        for i in 0..self.luck.pick(&[1, 1, 2, 3, 5]) {
            let half = xy(1.0, 0.76) * self.luck.size(0.03, if i == 0 { largest } else { largest * 0.5 });
            self.drop(
                if half.x > 0.05 { StampShape::Rock } else { StampShape::Pebble },
                0.22,
                half,
                self.land.palette.rock * 1.08,
            );
        }
    }

    fn tuft(&mut self, colour: Rgb, length: f32) {
        self.shade(length, 0.34);
        self.rosette(StampShape::Blade, 10, length * 1.1, 0.034, colour * 1.28);
    }

    fn reeds(&mut self, green: Rgb) {
        self.shade(0.24, 0.4);
        self.rosette(StampShape::Blade, 14, 0.32, 0.036, mix(green * 1.3, STRAW, 0.25));
        (0..2).for_each(|_| self.drop(StampShape::Limb(1.0), 0.22, xy(0.03, 0.018), rgb(0x5a3a22)));
    }

    fn fern(&mut self, green: Rgb, length: f32) {
        self.rosette(StampShape::Frond(0.7), 7, length, length * 0.42, green * Quad(1.14, 1.14, 1.05, 0.0));
    }

    fn shrub(&mut self, green: Rgb) {
        let clump = Stamp::new(StampShape::Clump, self.at, EAST, xy(0.17, 0.17), green * 0.35);
        self.stamps.push(clump.capped(self.luck.vary(green * 1.55, 0.12)));
    }

    fn flowers(&mut self) {
        // A drift is all of one kind.
        let colour = Luck::at(self.land.seed, (self.at.x / 5.0) as i32, (self.at.y / 5.0) as i32).pick(&PETALS);
        (0..6).for_each(|_| self.drop(StampShape::Pebble, 0.26, xy(0.023, 0.021), colour));
    }

    fn twig(&mut self) {
        let (way, length) = (self.luck.way(), self.luck.size(0.12, 0.4));
        let (knee, girth) = (self.at + way * length, 0.022 + length * 0.08);
        for (from, to) in [(knee, knee + way.veered(0.6) * (length * 0.5)), (knee, knee + way.veered(-0.3) * length)] {
            self.stamps.push(Stamp::between(StampShape::Limb(0.5), [from, to], girth * 0.75, BARK * 1.15));
        }
        self.stamps.push(Stamp::between(StampShape::Limb(0.75), [self.at, knee], girth, BARK * 1.15));
    }

    fn toadstools(&mut self) {
        let colour = self.luck.pick(&[rgb(0xc8b890), rgb(0xa86a44), rgb(0x7ca8a0)]);
        for _ in 0..5 {
            let radius = self.luck.size(0.028, 0.07);
            self.drop(StampShape::Pebble, 0.18, xy(radius, radius), colour);
        }
    }

    fn lilies(&mut self) {
        for _ in 0..3 {
            let radius = self.luck.real(0.05, 0.1);
            self.drop(StampShape::Pebble, 0.26, xy(radius, radius * 0.92), rgb(0x6c8e3e));
        }
    }

    fn straws(&mut self) {
        (0..6).for_each(|_| self.drop(StampShape::Blade, 0.25, xy(0.08, 0.009), STRAW));
    }

    fn stain(&mut self, colour: Rgb, strength: f32) {
        let half = xy(1.0, 0.7) * self.luck.size(0.2, 0.7);
        self.stamps
            .push(Stamp::new(StampShape::Stain, self.at, self.luck.way(), half, colour).capped(colour.and(strength)));
    }

    /// Near walls, some of it is dressed stone.
    fn rubble(&mut self, thick: f32) {
        let (land, size) = (self.land, self.luck.size(0.04, 0.1 + thick * 0.17));
        let is_dressed = land.walls.at(self.at) > -1.7 && size > 0.1 && self.luck.chance(0.6);
        let (form, colour) = if is_dressed {
            (StampShape::Block, land.palette.masonry)
        } else {
            (StampShape::Rock, land.palette.rock * 1.1)
        };
        let stone = Stamp::new(form, self.at, self.luck.way(), xy(size, size * 0.7), self.luck.vary(colour, 0.14));
        let cap = land.palette.weathering(land.is_outdoors(self.at), 0.15);
        self.stamps.push(stone.standing(land.floor.at(self.at) + size * 1.2).capped(cap));
    }

    fn wreckage(&mut self) {
        let length = self.luck.size(0.1, 0.36);
        match self.luck.number() % 6 {
            0..=2 => self.drop(StampShape::Board, 0.1, xy(length, 0.03 + length * 0.08), WOOD * 1.1),
            3 => (0..3).for_each(|_| self.drop(StampShape::Rock, 0.15, xy(0.055, 0.036), rgb(0xb8825a))),
            4 => self.straws(),
            _ => self.stain(rgb(0x33200f), 0.35),
        }
    }
}
