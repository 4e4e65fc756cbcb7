//! Trees, bushes, thickets and boulders.

use super::land::{MeasuredSurface, PaintedLand};
use super::maths::{EAST, Luck, Rgb, SUN, Xy, least, mix, most, rgb, smooth, xy};
use super::palette::{BARK, SNOW};
use super::stage::{ClumpKind, Growth, Matter};
use super::stamp::{Stamp, StampShape};
use super::textures::CLUMP_RADII;

const NEEDLES: [Rgb; 3] = [rgb(0x405c36), rgb(0x4a6034), rgb(0x3a5638)];
const THORN: [Rgb; 2] = [rgb(0x0e180e), rgb(0x587434)];
const PALM: Rgb = rgb(0x62883a);

pub fn plant(land: &PaintedLand, growths: &[Growth], stamps: &mut Vec<Stamp>) {
    for layer in land.layers.iter().filter(|layer| layer.matter == Matter::Thicket) {
        thicket(land, layer, stamps);
    }
    let mut growths = Vec::from_iter(growths);
    let is_tree = |growth: &Growth| !matches!(growth.kind, ClumpKind::Bush | ClumpKind::Boulder);
    growths.sort_by(|a, b| is_tree(a).cmp(&is_tree(b)).then(a.radius.total_cmp(&b.radius)));
    for growth in growths {
        let (at, radius) = (Xy::from(growth.at), most(growth.radius as f32, 0.1));
        let luck = Luck::at(land.seed, (at.x * 50.0) as i32, (at.y * 50.0) as i32);
        let mut plant = Plant { land, at, radius, floor: land.floor.nearest(at), luck, stamps };
        match growth.kind {
            ClumpKind::Boulder => plant.boulder(),
            ClumpKind::Bush => plant.crown(0.25),
            ClumpKind::Broadleaf if land.palette.is_snowy => plant.boughs(4),
            ClumpKind::Broadleaf => {
                plant.boughs(1);
                plant.crown(1.5);
            }
            ClumpKind::Conifer => plant.conifer(),
            ClumpKind::Palm => plant.palm(),
        }
    }
}

fn clump(at: Xy, size: usize, [shade, sun]: [Rgb; 2], light: f32) -> Stamp {
    let radius = CLUMP_RADII[size];
    // Leaves in the shade turn blue as well as dark.
    let lit = mix(mix(shade, sun, 0.42) * rgb(0xd8f0ff), sun * 1.14, light);
    Stamp::new(StampShape::Clump, at, EAST, xy(radius, radius), shade * (0.8 + light * 0.6)).capped(lit)
}

fn thicket(land: &PaintedLand, layer: &MeasuredSurface, stamps: &mut Vec<Stamp>) {
    let first = stamps.len();
    for (at, mut luck) in land.spots(layer.outline.extent(), 0.33, layer.seed) {
        let (inside, floor) = (layer.inside.at(at), land.floor.nearest(at));
        if inside < 0.05 || land.matter.nearest(at) != Matter::Thicket {
            continue;
        }
        let lump = super::noise::NOISE.at(at * 0.7).0;
        let top = floor + 0.45 + smooth(0.0, 0.8, inside) * 0.45 + lump * 0.4 + luck.real(0.0, 0.15);
        let light = 0.5 + lump * 0.6 - layer.inside.slope(at).dot(SUN) * 0.22 + luck.real(-0.15, 0.15);
        let season = land.palette.crowns[0].map(rgb);
        let colours =
            [THORN[0], luck.vary(mix(THORN[1], season[1], if land.palette.is_snowy { 0.7 } else { 0.2 }), 0.1)];
        stamps.push(clump(at, usize::from(inside > 0.2), colours, light.clamp(0.0, 1.0)).standing(top));
        if luck.chance(0.45) {
            let (way, bend) = (luck.way(), luck.real(-0.9, 0.9));
            let (knee, colour) = (at + way * 0.22, luck.vary(rgb(0x6a4c38), 0.2));
            for ends in [[at, knee], [knee, knee + way.veered(bend) * 0.2]] {
                stamps.push(Stamp::between(StampShape::Limb(0.7), ends, 0.028, colour).standing(top + 0.12));
            }
        }
    }
    stamps[first..].sort_by(|a, b| a.top.unwrap_or_default().total_cmp(&b.top.unwrap_or_default()));
}

struct Plant<'a> {
    land: &'a PaintedLand,
    at: Xy,
    radius: f32,
    floor: f32,
    luck: Luck,
    stamps: &'a mut Vec<Stamp>,
}

impl Plant<'_> {
    fn snow(&self, amount: f32) -> Rgb {
        SNOW.and(if self.land.palette.is_snowy && self.land.is_outdoors(self.at) { amount } else { 0.0 })
    }

    fn boulder(&mut self) {
        let (palette, radius, luck) = (&self.land.palette, self.radius, &mut self.luck);
        let cap = palette.weathering(self.land.is_outdoors(self.at), luck.real(0.1, 0.45));
        let colour = luck.vary(palette.rock * 1.1, 0.06);
        for (out, size) in [(1.15, 0.14), (1.1, 0.2), (0.95, 0.3), (0.6, 0.55), (0.08, 0.98)] {
            let (at, half) = (self.at + luck.way() * (radius * out), xy(1.1, luck.real(0.75, 0.98)) * (radius * size));
            let rock = Stamp::new(StampShape::Rock, at, luck.way(), half, luck.vary(colour, 0.06));
            self.stamps.push(rock.standing(self.floor + radius * size * 1.25).capped(cap));
        }
    }

    /// Lobes of clumps round a dome, each lobe lit on the side of the sun.
    fn crown(&mut self, trunk: f32) {
        let (radius, luck, first) = (self.radius, &mut self.luck, self.stamps.len());
        let [shade, sun] = luck.pick(self.land.palette.crowns).map(rgb);
        let (sun, size) = (luck.vary(sun, 0.07), usize::from(radius > 0.55) + usize::from(radius > 1.5));
        let (leaf, start) = (CLUMP_RADII[size], luck.real(0.0, 1.0));
        let rim = (4.0 + radius * 2.2) as u32;
        let mut lobes = vec![(SUN * (radius * 0.08), radius * 0.52, 1.0)];
        for i in 0..rim {
            let (way, width) =
                (Xy::heading(start + (i as f32 + luck.real(-0.25, 0.25)) / rim as f32), luck.real(0.34, 0.46));
            lobes.push((way * (radius * (luck.real(0.92, 1.08) - width)), radius * width, luck.real(0.35, 0.7)));
        }
        for (middle, width, rank) in lobes {
            let (spread, hue) = (most(width - leaf * 0.6, 0.03), luck.vary(sun, 0.07));
            let (count, twist) = ((spread * spread / (leaf * leaf) * 2.6) as u32 + 2, luck.real(0.0, 1.0));
            for i in 0..count {
                const GOLDEN_TURN: f32 = 0.381_966;
                let out = ((i as f32 + 0.5) / count as f32).sqrt();
                let offset = Xy::heading(twist + i as f32 * GOLDEN_TURN) * out + luck.within(0.16);
                let (at, dome) = (middle + offset * spread, 1.0 - out * out);
                let light = 0.2 + rank * 0.36 + dome * 0.16 + offset.dot(SUN) * 0.24 + at.dot(SUN) / radius * 0.24;
                let top = self.floor + trunk + least(radius, 1.6) * rank * 0.75 + dome * width * 0.4;
                let size = size - usize::from(size > 0 && out > 0.8 && luck.chance(0.5));
                let light = (light + luck.real(-0.07, 0.07)).clamp(0.0, 1.1);
                self.stamps.push(clump(self.at + at, size, [shade, hue], light).standing(top));
            }
        }
        self.stamps[first..].sort_by(|a, b| a.top.unwrap_or_default().total_cmp(&b.top.unwrap_or_default()));
    }

    fn boughs(&mut self, forks: u32) {
        let (start, girth) = (self.luck.real(0.0, 1.0), 0.07 + self.radius * 0.085);
        for i in 0..6 {
            let way = Xy::heading(start + (i as f32 + self.luck.real(-0.25, 0.25)) / 6.0);
            self.bough(self.at, way, self.radius * 0.36, girth, forks);
        }
        let trunk = Stamp::new(StampShape::Limb(1.0), self.at, EAST, xy(0.01, girth * 0.95), BARK);
        self.stamps.push(trunk.standing(self.floor + 1.2).capped(self.snow(0.6)));
    }

    fn bough(&mut self, from: Xy, way: Xy, length: f32, girth: f32, forks: u32) {
        const TAPER: f32 = 0.64;
        let to = from + way * (length * self.luck.real(0.75, 1.15));
        for side in [-1.0, 1.0].into_iter().filter(|_| forks > 0) {
            let way = way.veered(side * self.luck.real(0.12, 0.85));
            self.bough(to, way, length * 0.73, girth * TAPER, forks - 1);
        }
        let limb = Stamp::between(StampShape::Limb(TAPER), [from, to], girth, BARK).capped(self.snow(0.4));
        // Twigs are too thin to cast shadows.
        self.stamps.push(if girth > 0.06 { limb.standing(self.floor + 1.2) } else { limb });
    }

    fn conifer(&mut self) {
        let (colour, tiers) = (self.luck.pick(&NEEDLES), (3.0 + self.radius * 1.6) as u32);
        for tier in 0..tiers {
            let up = tier as f32 / tiers as f32;
            let (reach, start) = (self.radius * 1.08 * (1.0 - up * 0.92), self.luck.real(0.0, 1.0));
            let count = (7.0 + reach * 9.0) as u32;
            for i in 0..count {
                let way = Xy::heading(start + (i as f32 + self.luck.real(-0.3, 0.3)) / count as f32);
                let length = reach * self.luck.real(0.68, 1.08);
                let ends = [self.at + way * most(length - 0.85, 0.0), self.at + way * length];
                let colour = self.luck.vary(colour, 0.08) * (0.72 + up * 0.62 + way.dot(SUN) * 0.24);
                let bough = Stamp::between(StampShape::Frond(0.68), ends, least(0.2 + reach * 0.3, 0.5), colour);
                self.stamps.push(bough.standing(self.floor + 1.0 + up * (0.8 + self.radius)).capped(self.snow(0.62)));
            }
        }
    }

    fn palm(&mut self) {
        for (count, reach, light) in [(9, 1.1, 0.85), (7, 0.8, 1.15)] {
            let start = self.luck.real(0.0, 1.0);
            for i in 0..count {
                let way = Xy::heading(start + (i as f32 + self.luck.real(-0.25, 0.25)) / count as f32);
                let ends = [self.at, self.at + way * (self.radius * reach * self.luck.real(0.85, 1.1))];
                let colour = self.luck.vary(PALM, 0.1) * (light + way.dot(SUN) * 0.15);
                let frond = Stamp::between(StampShape::Frond(0.8), ends, self.radius * 0.42, colour);
                self.stamps.push(frond.standing(self.floor + 1.0 + light * 0.6).capped(self.snow(0.3)));
            }
        }
    }
}
