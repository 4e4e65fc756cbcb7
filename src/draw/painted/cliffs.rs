//! Faces of broken rock: cliffs, crags, cave walls and the lips of chasms, built of slabs in tiers.

use super::ground::CHASM_DEPTH;
use super::land::{Land, Layer};
use super::maths::{Luck, Rgb, Xy, least, mix, most, smooth, xy};
use super::outline::pieces;
use super::palette::{SNOW, VOID};
use super::stage::{Edge, Matter};
use super::stamp::{Form, Stamp};

/// A lesser step is no cliff.
const LEAST_DROP: f32 = 0.15;
/// Rock needs no face of its own this near to a wall.
const WALLED: f32 = 0.3;

/// A stretch of an edge.
struct Stretch {
    at: Xy,
    along: Xy,
    inwards: Xy,
    length: f32,
}

pub fn raise(land: &Land, stamps: &mut Vec<Stamp>) {
    for layer in land.layers.iter().filter(|layer| layer.edge == Edge::Cliff) {
        let (first, luck) = (stamps.len(), &mut Luck(layer.seed));
        let face = &mut Face { land, layer, luck, stamps };
        match layer.matter {
            Matter::Rock if land.is_underground => face.cave_wall(),
            Matter::Rock => face.crag(),
            Matter::Chasm => face.chasm(),
            _ => face.cliff(),
        }
        stamps[first..].sort_by(|a, b| a.top.unwrap_or(f32::MIN).total_cmp(&b.top.unwrap_or(f32::MIN)));
    }
}

struct Face<'a> {
    land: &'a Land,
    layer: &'a Layer,
    luck: &'a mut Luck,
    stamps: &'a mut Vec<Stamp>,
}

impl Face<'_> {
    fn stretches(&mut self, length: f32) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for run in self.layer.outline.sides.chunk_by(|a, b| a[1] == b[0]) {
            let line: Vec<Xy> = [run[0][0]].into_iter().chain(run.iter().map(|side| side[1])).collect();
            for [from, to] in pieces(&line, || length * self.luck.real(0.55, 1.5)) {
                let (at, along) = ((from + to) * 0.5, (to - from).unit());
                let side = self.layer.inside.slope(at).dot(along.across()).signum();
                if self.land.walls.at(at) < -WALLED && !self.layer.is_way_up(at) {
                    stretches.push(Stretch { at, along, inwards: along.across() * side, length: (to - from).length() });
                }
            }
        }
        stretches
    }

    fn slab(&mut self, stretch: &Stretch, inwards: f32, width: f32, top: f32, colour: Rgb, cap: Rgb) {
        let at = stretch.at + stretch.inwards * (inwards + self.luck.real(-0.25, 0.25) * width);
        let half = xy(most(stretch.length * 0.72, width), width * self.luck.real(0.8, 1.2));
        let along = stretch.along.veered(self.luck.real(-0.22, 0.22));
        let slab = Stamp::new(Form::Rock, at, along, half, self.luck.vary(colour, 0.09));
        self.stamps.push(slab.standing(top + self.luck.real(0.0, 0.1)).capped(cap));
    }

    fn scree(&mut self, stretch: &Stretch, inwards: f32, spread: f32) {
        for _ in 0..self.luck.pick(&[0, 1, 2, 4, 6]) {
            let at = stretch.at + stretch.inwards * (inwards + self.luck.size(0.0, spread)) + self.luck.within(0.3);
            let (half, ground) = (xy(1.0, 0.75) * self.luck.size(0.035, 0.17), self.land.matter.nearest(at));
            if !matches!(ground, Matter::Chasm | Matter::Void | Matter::Water | Matter::Planks) {
                let colour = self.luck.vary(self.land.palette.rock, 0.14);
                self.stamps.push(Stamp::new(Form::Rock, at, self.luck.way(), half, colour));
            }
        }
    }

    fn cliff(&mut self) {
        let (land, palette) = (self.land, &self.land.palette);
        let is_icy = self.layer.matter == Matter::Ice;
        let rock = if is_icy { mix(SNOW, palette.water[1], 0.25) } else { palette.rock };
        for tier in 0..4 {
            for stretch in self.stretches(0.75) {
                let [inner, outer] = [0.3, -0.3].map(|side| land.floor.nearest(stretch.at + stretch.inwards * side));
                let (high, drop, down) = (most(inner, outer), (inner - outer).abs(), (outer - inner).signum());
                let tiers = (drop * 0.9 + 1.6).clamp(2.0, 4.0) as u32;
                let above = land.matter.nearest(stretch.at - stretch.inwards * (down * 0.3));
                let is_spanned = above.is_built() && above != self.layer.matter;
                if drop < LEAST_DROP || tier >= tiers || is_spanned || above.is_solid() {
                    continue;
                }
                let (fallen, out) = (tier as f32 / tiers as f32, tier as f32 * 0.19 - 0.03);
                let cap = match (tier, palette.soil(above)) {
                    (0, Some(soil)) if !palette.is_snowy && above != Matter::Stone => {
                        mix(soil.colours[0], soil.colours[1], 0.5).and(0.5)
                    }
                    _ => palette.weathering(land.is_outdoors(stretch.at), 0.2),
                };
                self.slab(&stretch, out * down, 0.2, high + 0.02 - drop * fallen, rock * (1.08 - fallen * 0.36), cap);
                if tier + 1 == tiers {
                    self.scree(&stretch, (out + 0.25) * down, 0.7 * down);
                }
            }
        }
    }

    fn chasm(&mut self) {
        for (tier, dark) in [0.0, 0.35, 0.62, 0.82].into_iter().enumerate() {
            for stretch in self.stretches(0.8) {
                let inwards = tier as f32 * 0.21;
                let at = stretch.at + stretch.inwards * (inwards + 0.15);
                if tier == 0 && self.land.matter.nearest(at) != Matter::Chasm
                    || self.layer.inside.at(at) < inwards * 0.7
                {
                    continue;
                }
                let top = self.land.floor.nearest(at) + 0.01 - CHASM_DEPTH * tier as f32 / 5.0;
                let cap = self.land.palette.weathering(tier == 0 && self.land.is_outdoors(at), 0.35);
                self.slab(&stretch, inwards, 0.19, top, mix(self.land.palette.rock, VOID, dark), cap);
            }
        }
    }

    fn cave_wall(&mut self) {
        let (rock, top) = (self.land.palette.rock, self.layer.height.unwrap_or_default());
        for (inwards, width, rise, dark) in
            [(0.04, 0.17, -0.6, 0.12), (0.26, 0.22, 0.3, 0.0), (0.52, 0.26, 0.15, 0.5), (0.8, 0.3, 0.0, 0.78)]
        {
            for stretch in self.stretches(0.45 + width * 1.2) {
                if self.layer.inside.at(stretch.at + stretch.inwards * inwards) > inwards * 0.7 - 0.1 {
                    self.slab(&stretch, inwards, width, top + rise, mix(rock * 0.95, VOID, dark), Rgb::default());
                }
                if rise < 0.0 {
                    self.scree(&stretch, -0.15, -0.6);
                }
            }
        }
    }

    /// Slabs that grow larger and higher away from the edge.
    fn crag(&mut self) {
        let (land, layer) = (self.land, self.layer);
        let (rock, top) = (land.palette.rock, layer.height.unwrap_or_default());
        for (inwards, width, rise, light) in [(0.02, 0.2, -0.7, 0.82), (0.25, 0.27, 0.05, 0.95)] {
            for stretch in self.stretches(0.8) {
                self.slab(&stretch, inwards, width, top + rise, rock * light, land.palette.weathering(true, 0.25));
                if rise < 0.0 {
                    self.scree(&stretch, -0.2, -0.8);
                }
            }
        }
        let bedding = self.luck.way();
        for (at, mut luck) in land.spots(layer.outline.extent().grown(1.0), 1.25, layer.seed) {
            let (inside, swell) = (layer.inside.at(at), land.mood.at(at).1);
            if inside > 0.6 && land.matter.nearest(at) == Matter::Rock {
                let width = least(inside - 0.2, luck.real(0.7, 1.35));
                let along = (layer.inside.slope(at).across() + bedding * 0.3).veered(luck.real(-0.15, 0.15));
                let rise =
                    0.15 + inside * 0.35 + most(swell + 0.5, 0.0) * smooth(0.5, 1.7, inside) + luck.real(0.0, 0.25);
                let colour = luck.vary(rock * (0.86 + rise * 0.12), 0.05);
                let slab = Stamp::new(Form::Rock, at, along, xy(width * 1.6, width), colour);
                self.stamps.push(slab.standing(top + rise).capped(land.palette.weathering(true, 0.36)));
            }
        }
    }
}
