//! Paints a tile's surfaces from the bottom up, a row at a time.

use super::canvas::{Canvas, Pixel};
use super::field::{Field, Window};
use super::land::{Land, Layer};
use super::maths::{Luck, Quad, Xy, least, mix, most, saturate, smooth, split};
use super::palette::{SNOW, Soil, VOID};
use super::stage::{Edge, Matter};
use super::textures::{Textures, Weave};

/// Beyond this from its outline, a blended surface covers all or nothing.
const FRINGE: f32 = 1.3;
/// Likewise for one that is cut to its outline.
const TRIM: f32 = 0.25;
pub const CHASM_DEPTH: f32 = 3.0;

/// What is known of a pixel while its ground is laid.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub at: Xy,
    /// Of what has been laid, from 0 in its joints to 1 on its crests. What comes next fills the joints first.
    pub relief: f32,
    /// How far it is into water.
    pub shore: f32,
    /// How much of it a deck or floor hides from that water.
    pub decked: f32,
    /// How far it lies below its banks, until something spans it.
    pub sunk: f32,
    /// How well it keeps clear of snow and leaves.
    pub swept: f32,
    /// The lowest layer that shows.
    first: usize,
}

/// One row of a tile, with the coarse fields sampled along it.
pub struct Row<'a> {
    pub land: &'a Land,
    pub textures: &'a Textures,
    pub window: Window,
    pub number: usize,
    pub spots: Vec<Spot>,
    pub mood: Vec<Quad>,
    pub weather: Vec<Quad>,
    pub weaves: [Vec<Quad>; 2],
}

/// A layer that reaches a tile.
struct Coat<'a> {
    layer: &'a Layer,
    /// Its distances at every pixel, where a cut edge crosses the tile.
    exact: Option<Field<f32>>,
    inside: Vec<f32>,
    margin: f32,
}

pub fn paint(land: &Land, textures: &Textures, window: Window) -> Canvas {
    let (columns, mut coats) = (window.columns, Vec::new());
    for layer in &land.layers {
        let margin = if layer.edge == Edge::Cut { TRIM } else { FRINGE };
        if let Some((low, _)) = layer.inside.range(window.extent()).filter(|(_, high)| *high > -margin) {
            let exact = (layer.edge == Edge::Cut && low < margin).then(|| layer.outline.distances(window, TRIM * 1.5));
            coats.push(Coat { layer, exact, inside: vec![0.0; columns], margin });
        }
    }
    let [mood, weather, first, second] = std::array::from_fn(|_| vec![Quad::default(); columns]);
    let spots = vec![Spot::default(); columns];
    let mut row = Row { land, textures, window, number: 0, spots, mood, weather, weaves: [first, second] };
    let mut canvas = Canvas::filled(window, Pixel { colour: VOID, ..Pixel::default() });
    for (number, pixels) in canvas.values.chunks_mut(columns).enumerate() {
        row.start(number, pixels);
        for (i, Coat { layer, exact, inside, margin }) in coats.iter_mut().enumerate() {
            match exact {
                Some(exact) => inside.copy_from_slice(&exact.values[number * columns..][..columns]),
                None => layer.inside.row(&window, number, inside),
            }
            if !layer.matter.is_water() && !matches!(layer.matter, Matter::Rubble | Matter::Clutter | Matter::Chasm) {
                let hidden = row.spots.iter_mut().zip(&*inside).filter(|(_, inside)| **inside > *margin);
                hidden.for_each(|(spot, _)| spot.first = i);
            }
        }
        coats.iter().enumerate().for_each(|(i, coat)| row.lay(coat, i, pixels));
        row.strew_leaves(pixels);
        row.flood(pixels);
        if land.palette.is_snowy {
            row.snow(pixels);
        }
        pixels.iter_mut().zip(&row.spots).for_each(|(pixel, spot)| pixel.height -= spot.sunk);
    }
    canvas
}

impl Row<'_> {
    fn start(&mut self, number: usize, pixels: &mut [Pixel]) {
        self.number = number;
        self.land.mood.row(&self.window, number, &mut self.mood);
        self.land.weather.row(&self.window, number, &mut self.weather);
        self.load(0, Weave::Grain);
        for (column, (pixel, spot)) in pixels.iter_mut().zip(&mut self.spots).enumerate() {
            pixel.grain = (self.weaves[0][column] - Quad(1.0, 1.0, 1.0, 1.0)).into();
            *spot = Spot { at: self.window.middle(column, number), shore: -FRINGE, ..Spot::default() };
        }
    }

    pub fn load(&mut self, slot: usize, weave: Weave) {
        let shift = Luck::at(self.land.seed, weave as i32, 1).number();
        let shift = [shift as u16, (shift >> 16) as u16];
        self.textures.get(weave).row(&self.window, self.number, shift, &mut self.weaves[slot]);
    }

    fn lay(&mut self, Coat { layer, inside, margin, .. }: &Coat, index: usize, pixels: &mut [Pixel]) {
        let px = self.window.density;
        if let Some(height) = layer.height {
            for ((pixel, spot), &inside) in pixels.iter_mut().zip(&self.spots).zip(inside) {
                pixel.height = mix(pixel.height, height, layer.lift(spot.at, inside, px));
            }
        }
        let shows = |&i: &usize| inside[i] > -margin && self.spots[i].first <= index;
        let Some(first) = (0..inside.len()).find(shows) else { return };
        let span = first..(first..inside.len()).rfind(shows).unwrap_or(first) + 1;
        match (layer.matter, self.land.palette.soil(layer.matter)) {
            (_, Some(soil)) => self.soil(layer, &soil, inside, span, pixels),
            (Matter::Clutter, _) => {}
            (matter, _) if matter.is_built() => self.floor(layer, inside, span, pixels),
            (matter, _) if matter.is_water() => self.pour(layer, inside, span, pixels),
            (Matter::Ice, _) => self.ice(layer, inside, span, pixels),
            (Matter::Lava, _) => self.lava(layer, inside, span, pixels),
            _ => self.mass(layer, inside, span, pixels),
        }
    }

    fn soil(&mut self, layer: &Layer, soil: &Soil, inside: &[f32], span: Span, pixels: &mut [Pixel]) {
        let (worn_weave, worn_colour, wear) = soil.worn;
        self.load(0, soil.weave);
        self.load(1, worn_weave);
        let (fray, fade, bite) = match layer.edge {
            Edge::Blended => (soil.fray, soil.fade, 0.12 + soil.fade * 1.1),
            Edge::Cliff => (0.1, 0.03, 0.05),
            Edge::Cut => (0.0, 0.5 / self.window.density, 0.0),
        };
        let is_track =
            matches!(layer.matter, Matter::Earth | Matter::Mud | Matter::Gravel) && !layer.outline.sides.is_empty();
        let (swept, is_strewn) = (if is_track { 0.5 } else { 0.0 }, layer.matter == Matter::Rubble);
        let softness = if soil.weave == Weave::Turf { 0.16 } else { 0.22 };
        for i in span {
            let (pixel, spot, Quad(broad, near, worn, damp)) = (&mut pixels[i], &mut self.spots[i], self.mood[i]);
            let (own, under, grain) = (self.weaves[0][i], self.weaves[1][i], pixel.grain);
            let ragged = inside[i] + fray * (grain.blotch * 0.6 + grain.mottle * 0.25 + near * 0.7);
            let mut cover = smooth(-fade, fade, ragged + (own.3 - spot.relief) * bite);
            if is_strewn {
                cover *= saturate(0.35 + own.3 * 0.6);
            }
            let trodden = if is_track { least(inside[i], 0.8) * 0.4 - 0.2 } else { 0.0 };
            let tone = saturate(0.5 + broad * 0.95 + near * 0.4 + grain.blotch * 0.22 - damp * 0.3 + trodden);
            let bare = wear + worn * 0.75 + grain.blotch * 0.2 + damp * 0.22 + (under.3 - own.3) * 0.22;
            let bare = smooth(0.5 - softness, 0.5 + softness, bare);
            let colour =
                mix(own * mix(soil.colours[0], soil.colours[1], tone), under * worn_colour * (0.9 + tone * 0.2), bare);
            pixel.lay(colour, cover);
            spot.relief = mix(spot.relief, mix(own.3, under.3, bare), cover);
            spot.swept = mix(spot.swept, swept, cover);
            if !is_strewn {
                spot.shore = least(spot.shore, -(inside[i] + (ragged - inside[i]) * 0.4));
                spot.sunk *= 1.0 - cover;
                spot.decked *= 1.0 - cover;
            }
        }
        if layer.matter == Matter::Crops {
            for ((pixel, spot), &inside) in pixels.iter_mut().zip(&self.spots).zip(inside) {
                let furrow = (split(layer.frame.local(spot.at).y * 2.0 + pixel.grain.mottle * 0.1).1 - 0.5).abs();
                pixel.darken(smooth(0.2, 0.5, furrow) * smooth(0.0, 0.2, inside) * 0.35);
            }
        }
    }

    /// Rock, chasm and void, whose broken edges are stamped on afterwards.
    fn mass(&mut self, layer: &Layer, inside: &[f32], span: Span, pixels: &mut [Pixel]) {
        self.load(0, Weave::Bedrock);
        let (px, rock) = (self.window.density, self.land.palette.rock);
        for i in span {
            let (pixel, spot, cover) = (&mut pixels[i], &mut self.spots[i], saturate(inside[i] * px + 0.5));
            let (stone, far) = (self.weaves[0][i] * rock, inside[i] + pixel.grain.blotch * 0.25);
            let (colour, swept) = match layer.matter {
                Matter::Rock if self.land.is_underground => {
                    (mix(stone * 0.45, VOID + stone * 0.07, smooth(0.0, 1.1, far)), 9.0)
                }
                Matter::Rock => (stone * 0.8, 0.2),
                Matter::Chasm => (mix(stone * 0.4, VOID, smooth(0.0, 1.0, far)), 9.0),
                _ => (VOID, 9.0),
            };
            pixel.lay(colour, cover);
            spot.swept = mix(spot.swept, swept, cover);
            spot.decked = most(spot.decked, cover);
            spot.sunk = mix(spot.sunk, if layer.matter == Matter::Chasm { CHASM_DEPTH } else { 0.0 }, cover);
        }
    }

    fn strew_leaves(&mut self, pixels: &mut [Pixel]) {
        let Some((colour, amount)) = self.land.palette.litter() else { return };
        if self.weather.iter().all(|weather| weather.3 < 0.02) {
            return;
        }
        self.load(0, Weave::Litter);
        for (i, (pixel, spot)) in pixels.iter_mut().zip(&self.spots).enumerate() {
            let (leaf, Quad(_, _, sky, fallen)) = (self.weaves[0][i], self.weather[i]);
            let heap = fallen * sky * (amount + self.mood[i].1 * 0.5 + pixel.grain.blotch * 0.35) - spot.swept * 0.3;
            pixel.lay(leaf * colour, smooth(1.0, 1.15, heap + leaf.3));
        }
    }

    fn snow(&mut self, pixels: &mut [Pixel]) {
        self.load(0, Weave::Powder);
        for (i, (pixel, spot)) in pixels.iter_mut().zip(&self.spots).enumerate() {
            let (Quad(broad, near, _, lee), Quad(_, _, sky, trees), grain) =
                (self.mood[i], self.weather[i], pixel.grain);
            let drift = 0.82 + near * 0.5 + grain.blotch * 0.22 + grain.speck * 0.08 + lee * 0.25 - trees * 0.22;
            let cover = smooth(0.0, 0.42, drift - spot.relief * 0.36 - spot.swept * 0.85);
            let dry = most(smooth(0.0, -0.16, spot.shore + grain.mottle * 0.1), spot.decked);
            let colour = self.weaves[0][i] * mix(SNOW * Quad(0.88, 0.92, 0.97, 0.0), SNOW, saturate(0.6 + broad));
            pixel.lay(colour, cover * sky * dry);
        }
    }
}

/// Columns of a row.
pub type Span = std::ops::Range<usize>;
