//! Faces of broken rock: cliffs, crags, cave walls and the lips of chasms.

use super::ground::CHASM_DEPTH;
use super::land::{MeasuredSurface, PaintedLand};
use super::maths::{EAST, Luck, Rgb, Xy, least, mix, most, rgb, smooth, xy};
use super::outline::pieces;
use super::palette::VOID;
use super::stage::{Matter, SurfaceEdge};
use super::stamp::{Stamp, StampShape};

/// A lesser step is no cliff.
const LEAST_DROP: f32 = 0.25;
/// Rock needs no face of its own this near to a wall.
const WALLED: f32 = 0.3;

/// Rock that lava laps.
const EMBER: Rgb = rgb(0x6e1c0a).and(0.8);

/// A stretch of an edge.
struct Stretch {
    at: Xy,
    along: Xy,
    inwards: Xy,
    length: f32,
}

pub fn raise(land: &PaintedLand, stamps: &mut Vec<Stamp>) {
    let (first, falls) = (stamps.len(), &mut Vec::new());
    let has_chasm = land.layers.iter().any(|layer| layer.matter == Matter::Chasm);
    for layer in &land.layers {
        let face = &mut Face { land, layer, luck: &mut Luck(layer.seed), stamps, falls };
        match (layer.edge, layer.matter) {
            (SurfaceEdge::Cliff, Matter::Rock) if land.is_underground => face.cave_wall(),
            (SurfaceEdge::Cliff, Matter::Rock) => face.crag(),
            (SurfaceEdge::Cliff, _) => face.cliff(),
            // It may span the chasm.
            (SurfaceEdge::Blended, _) if has_chasm => face.cliff(),
            _ => {}
        }
    }
    let order = |stamp: &Stamp| (!matches!(stamp.form, StampShape::Face { .. }), stamp.top.unwrap_or(f32::MIN));
    stamps[first..].sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
    stamps.append(falls);
}

struct Face<'a> {
    land: &'a PaintedLand,
    layer: &'a MeasuredSurface,
    luck: &'a mut Luck,
    stamps: &'a mut Vec<Stamp>,
    /// They pour over all the rock.
    falls: &'a mut Vec<Stamp>,
}

impl Face<'_> {
    fn stretches(&mut self, length: f32) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for run in self.layer.outline.sides.chunk_by(|a, b| a[1] == b[0]) {
            let line: Vec<Xy> = [run[0][0]].into_iter().chain(run.iter().map(|side| side[1])).collect();
            for [from, to] in pieces(&line, || length * self.luck.real(0.55, 1.5)) {
                let (at, along) = ((from + to) * 0.5, (to - from).unit());
                let side = self.layer.inside.slope(at).dot(along.across()).signum();
                let is_walled = |at: Xy| self.land.walls.at(at) >= -WALLED;
                let is_faced = is_walled(at) || is_walled(from) && is_walled(to);
                if !is_faced && !self.layer.is_way_up(at) {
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
        let slab = Stamp::new(StampShape::Rock, at, along, half, self.luck.vary(colour, 0.09));
        self.stamps.push(slab.standing(top + self.luck.real(0.0, 0.1)).capped(cap));
    }

    fn scree(&mut self, stretch: &Stretch, inwards: f32, spread: f32, stone: Rgb) {
        for _ in 0..self.luck.pick(&[0, 1, 2, 4, 6]) {
            let at = stretch.at + stretch.inwards * (inwards + self.luck.size(0.0, spread)) + self.luck.within(0.3);
            let (half, ground) = (xy(1.0, 0.75) * self.luck.size(0.035, 0.17), self.land.matter.nearest(at));
            if !matches!(ground, Matter::Chasm | Matter::Void | Matter::Water | Matter::Lava | Matter::Planks) {
                let colour = self.luck.vary(stone, 0.14);
                self.stamps.push(Stamp::new(StampShape::Rock, at, self.luck.way(), half, colour));
            }
        }
    }

    /// Wherever its outline parts high ground from low.
    fn cliff(&mut self) {
        let (land, layer, palette) = (self.land, self.layer, &self.land.palette);
        for stretch in self.stretches(0.6) {
            let side = |way: f32| {
                let at = stretch.at + stretch.inwards * (way * 0.25);
                let matter = land.matter.nearest(at);
                (land.floor.nearest(at) - if matter == Matter::Chasm { CHASM_DEPTH } else { 0.0 }, matter, way)
            };
            let mut sides = [side(1.0), side(-1.0)];
            sides.sort_by(|a, b| a.0.total_cmp(&b.0));
            let [(low, below, down), (high, above, _)] = sides;
            let (drop, is_abyss) = (high - low, below == Matter::Chasm);
            let is_spanned = above.is_solid() || above.is_built() && above != layer.matter;
            if drop < LEAST_DROP || is_spanned || below.is_solid() || layer.edge != SurfaceEdge::Cliff && !is_abyss {
                continue;
            }
            let out = stretch.inwards * down;
            // A narrow cleft must still be dark in the middle.
            let span =
                (1..9).take_while(|&i| land.matter.nearest(stretch.at + out * (i as f32 * 0.4)) == Matter::Chasm);
            let width = if is_abyss { 0.25 + span.count() as f32 * 0.125 } else { least(0.1 + drop * 0.34, 1.0) };
            let stamp = |form, colour| {
                Stamp::new(form, stretch.at, -out.across(), xy(stretch.length * 0.5, width), colour).standing(high)
            };
            if above.is_water() && land.matter.nearest(stretch.at - out * 0.9).is_water() {
                self.falls.push(stamp(StampShape::Fall, palette.water[0]).capped(palette.spray()));
                self.spray(stretch.at + out * (width * 1.15), width);
                continue;
            }
            let (colour, ruggedness) = palette.face(above, drop);
            let foot = match below {
                Matter::Chasm => palette.abyss,
                Matter::Lava => EMBER,
                _ => colour * palette.face_shade(),
            };
            self.stamps.push(stamp(StampShape::Face { drop, ruggedness }, colour).capped(foot));
            if ruggedness < 0.5
                && !palette.is_snowy
                && matches!(above, Matter::Grass | Matter::Marsh | Matter::Undergrowth)
            {
                self.overhang(&stretch, out);
            }
            if drop > 0.7 && !is_abyss && self.luck.chance(ruggedness) {
                self.scree(&stretch, (width + 0.05) * down, 0.7 * down, colour * 0.85);
                if self.luck.chance(0.3) {
                    let (out, size) = (self.luck.real(0.3, 0.9), self.luck.real(0.1, 0.14 + width * 0.14));
                    let (top, colour) = (high - drop * out * 0.4, colour * (1.0 - out * 0.25));
                    self.slab(&stretch, out * width * down, size, top, colour, Rgb::default());
                }
            }
        }
    }

    /// Grass hangs over the top of a bank.
    fn overhang(&mut self, stretch: &Stretch, out: Xy) {
        let ([lush, dry], luck) = (self.land.palette.grass, &mut *self.luck);
        for _ in 0..luck.pick(&[0, 1, 2, 2]) {
            let tuft = stretch.at + stretch.along * (stretch.length * luck.real(-0.5, 0.5)) - out * 0.06;
            for _ in 0..7 {
                let root = tuft + luck.within(0.08);
                let ends = [root, root + out.veered(luck.real(-0.9, 0.9)) * luck.real(0.1, 0.22)];
                self.stamps.push(Stamp::between(
                    StampShape::Blade,
                    ends,
                    0.036,
                    luck.vary(mix(lush, dry, 0.5) * 1.1, 0.16),
                ));
            }
        }
    }

    fn spray(&mut self, foot: Xy, width: f32) {
        let (foam, radius) = (self.land.palette.spray(), 0.35 + width * 0.45);
        let cloud = Stamp::new(StampShape::Stain, foot + self.luck.within(0.15), EAST, xy(radius, radius), foam);
        self.falls.insert(0, cloud.capped(foam.and(0.5)));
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
                    self.scree(&stretch, -0.15, -0.6, rock);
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
                    self.scree(&stretch, -0.2, -0.8, rock);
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
                let slab = Stamp::new(StampShape::Rock, at, along, xy(width * 1.6, width), colour);
                self.stamps.push(slab.standing(top + rise).capped(land.palette.weathering(true, 0.3)));
            }
        }
    }
}
