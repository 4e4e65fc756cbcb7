//! What was laid by hand: flags, cobbles, tiles, boards, carpets and roofs.

use super::canvas::{Grain, Pixel};
use super::ground::{Row, Span};
use super::land::Layer;
use super::maths::{Luck, Quad, Rgb, SUN, Xy, least, mix, most, rgb, saturate, smooth, split, xy};
use super::noise::{NOISE, Noise};
use super::palette::{MOSS, WOOD};
use super::roofs::Roof;
use super::solids::inked;
use super::stage::{Edge, Matter};
use super::textures::Weave;

const BOARDS_TO_A_SQUARE: f32 = 5.0;
/// Boards run across a deck that is no wider than this, as on a bridge.
const NARROW: f32 = 3.1;
const GRIME: Rgb = rgb(0x3c3326);
const CARPETS: [Rgb; 3] = [rgb(0x86262a), rgb(0x7a2430), rgb(0x2f4470)];
const BRAID: Rgb = rgb(0xc49c4a);
const TILES: [[Rgb; 2]; 3] =
    [[rgb(0xb8b09c), rgb(0x74746e)], [rgb(0xb4a484), rgb(0x94684c)], [rgb(0xaeb0a4), rgb(0x667a78)]];

/// One stone of a pattern.
struct Slab {
    luck: Luck,
    /// From its middle.
    offset: Xy,
    half: Xy,
}

impl Slab {
    /// A square is cut into two courses, and most courses into two stones.
    #[inline(always)]
    fn flag(at: Xy, seed: u32) -> Self {
        let ((column, x), (row, y)) = (split(at.x), split(at.y));
        let mut luck = Luck::at(seed, column, row);
        let Quad(turn, course, first, second) = luck.four();
        let (u, v) = if turn > 0.0 { (x, y) } else { (y, x) };
        let part = |value: f32, cut: f32| if value < cut { (0, 0.0, cut) } else { (1, cut, 1.0) };
        let (band, top, bottom) = part(v, 0.5 + course * 0.14);
        let cut = if band == 0 { first } else { second };
        let (stone, left, right) = part(u, if cut > 0.7 { 1.0 } else { 0.52 + cut * 0.22 });
        let (offset, half) =
            (xy(u - (left + right) * 0.5, v - (top + bottom) * 0.5), xy(right - left, bottom - top) * 0.5);
        let back = |it: Xy| if turn > 0.0 { it } else { xy(it.y, it.x) };
        Self { luck: Luck::at(luck.0, band, stone), offset: back(offset), half: back(half) }
    }

    /// Stones of one size, with each course moved along by `bond` of a stone.
    #[inline(always)]
    fn coursed(at: Xy, size: Xy, bond: f32, seed: u32) -> (Self, bool) {
        let (row, y) = split(at.y / size.y);
        let (column, x) = split(at.x / size.x + row as f32 * bond);
        let slab = Self { luck: Luck::at(seed, column, row), offset: xy(x - 0.5, y - 0.5) * size, half: size * 0.5 };
        (slab, (row + column) & 1 == 1)
    }

    /// Its colour and relief. `age` chips its edges and roughens its face.
    #[inline(always)]
    fn dressed(mut self, colour: Rgb, grain: Grain, crack: f32, age: f32, px: f32) -> Quad {
        let Quad(lean, tip, broken, gap) = self.luck.four();
        let margins = self.half - xy(self.offset.x.abs(), self.offset.y.abs());
        let corner = most(0.07 * age - margins.x, 0.0) * most(0.07 * age - margins.y, 0.0) * 9.0;
        let margin = least(margins.x, margins.y) - corner
            + (grain.mottle * 0.016 + grain.speck * 0.008 - gap.abs() * 0.006) * age;
        let shoulder = |margin: f32, side: f32| saturate(1.0 - margin * 15.0).copysign(side);
        let facing = xy(shoulder(margins.x, self.offset.x), shoulder(margins.y, self.offset.y)).dot(SUN);
        let face =
            grain.rough * 0.075 + grain.speck * 0.06 + grain.mottle * 0.04 + self.offset.dot(xy(lean, tip)) * 0.16;
        let crack = if broken * age > 0.55 { smooth(0.07, 0.01, crack) } else { 0.0 };
        let stone = self.luck.vary(colour, 0.085) * (1.0 + facing * 0.24 + face * age - crack * 0.45);
        let stone = stone.and(0.7 + lean * 0.25 - smooth(0.12, 0.0, margin) * 0.4);
        mix(mix(colour * 0.4, GRIME, 0.5), stone, saturate((margin - 0.009) * px + 0.6))
    }
}

/// A board's colour and relief. They run along x.
#[inline(always)]
fn board(at: Xy, colour: Rgb, length: f32, seed: u32, noise: &Noise, px: f32) -> Quad {
    let (row, across) = split(at.y * BOARDS_TO_A_SQUARE);
    let (column, along) = split(at.x / length + Luck::at(seed, 0, row).real(0.0, 1.0));
    let luck = &mut Luck::at(seed, column, row);
    let Quad(x, y, gap, _) = luck.four();
    let Quad(figure, wear, ..) = noise.at(xy(at.x * 0.5, at.y * 9.0) + xy(x, y) * 4.0);
    let (side, end) = (least(across, 1.0 - across) / BOARDS_TO_A_SQUARE, least(along, 1.0 - along) * length);
    let nail = saturate((0.012 - xy(end - 0.05, side - 0.055).length()) * px + 0.4);
    let lines = (split(figure * 4.0).1 - 0.5).abs();
    let light = 0.98 + wear * 0.13 + lines * 0.17 - smooth(0.05, 0.0, side) * 0.1 - nail * 0.45;
    let wood = (luck.vary(colour, 0.12) * light).and(0.7);
    mix(colour * 0.3, wood, saturate((least(side, end) - 0.004 - gap * 0.003) * px + 0.45))
}

#[inline(always)]
fn carpet(local: Xy, inside: f32, colour: Rgb, grain: Grain) -> Quad {
    let wave = |value: f32| (split(value).1 - 0.5).abs();
    let lozenge = wave(local.x * 1.5) + wave(local.y * 1.5 + 0.5);
    let figure = smooth(0.06, 0.03, (lozenge - 0.36).abs()) * 0.22 + smooth(0.12, 0.08, lozenge) * 0.5;
    let band = |middle: f32, half: f32| smooth(half + 0.008, half - 0.008, (inside - middle).abs());
    let field = mix(colour * 0.68, mix(colour, BRAID, figure), smooth(0.22, 0.235, inside));
    (mix(field, BRAID, (band(0.075, 0.022) + band(0.21, 0.01)) * 0.85)
        * (1.0 + grain.speck * 0.16 + grain.blotch * 0.14))
        .and(0.9)
}

impl Row<'_> {
    pub fn floor(&mut self, layer: &Layer, inside: &[f32], span: Span, pixels: &mut [Pixel]) {
        let (px, noise, palette, matter) = (self.window.density, &*NOISE, &self.land.palette, layer.matter);
        match matter {
            Matter::Cobbles => self.load(0, Weave::Cobbles),
            Matter::Flags | Matter::Tiles | Matter::Masonry => self.load(0, Weave::Veins),
            _ => {}
        }
        // One place has one quarry and one weaver.
        let (place, own) = (&mut Luck(self.land.seed), &mut Luck(layer.seed));
        let (tiles, cloth, wood) = (place.pick(&TILES), place.pick(&CARPETS), own.vary(WOOD * 1.04, 0.05));
        let (stone, frame, roof) = (palette.masonry * 0.9, layer.frame, Roof::of(layer, self.land.seed));
        let is_narrow = frame.half.y * 2.0 <= NARROW;
        let (grain_of_boards, board_length) = if is_narrow { (frame.along.across(), 40.0) } else { (frame.along, 2.3) };
        let (is_cut, has_kerb) =
            (layer.edge == Edge::Cut, layer.height.is_some() && !matches!(matter, Matter::Roof | Matter::Carpet));
        for i in span {
            let (pixel, spot, inside) = (&mut pixels[i], &mut self.spots[i], inside[i]);
            let (Quad(broad, near, wear, damp), sky, grain) = (self.mood[i], self.weather[i].2, pixel.grain);
            let (at, weave) = (spot.at, self.weaves[0][i]);
            if inside < -0.6 / px && is_cut {
                pixel.darken(smooth(-0.07, 0.0, inside) * 0.22);
                continue;
            }
            let mut laid = match matter {
                Matter::Flags => Slab::flag(at, self.land.seed).dressed(stone, grain, weave.0, 1.0, px),
                Matter::Masonry => Slab::coursed(frame.local(at), xy(0.62, 0.36), 0.43, layer.seed).0.dressed(
                    stone * 0.8,
                    grain,
                    weave.0,
                    1.0,
                    px,
                ),
                Matter::Tiles => {
                    let (slab, is_odd) = Slab::coursed(at, xy(0.5, 0.5), 0.0, self.land.seed);
                    slab.dressed(tiles[usize::from(is_odd)], grain, weave.0, 0.62, px)
                }
                Matter::Cobbles => weave * (stone * Quad(0.92, 0.9, 0.9, 0.0)).and(1.0),
                Matter::Planks => {
                    let weathered = mix(wood, wood * Quad(0.95, 1.02, 1.2, 0.0), sky);
                    board(at.seen_along(grain_of_boards), weathered, board_length, layer.seed, noise, px)
                }
                Matter::Carpet => carpet(frame.local(at), inside, cloth, grain),
                _ => {
                    let (colour, rise) = roof.at(at, grain, noise, px);
                    pixel.height += rise * saturate(inside * px + 0.5);
                    colour
                }
            };
            if has_kerb && inside < 0.2 {
                let kerb = if matter == Matter::Planks { wood * 0.82 } else { mix(stone * 1.16, laid, 0.3) };
                let kerb = (kerb * (1.0 + grain.mottle * 0.1 + grain.speck * 0.1)).and(0.8);
                laid =
                    mix(laid * (1.0 - smooth(0.16, 0.125, inside) * 0.5), kerb, saturate((0.125 - inside) * px + 0.5));
            }
            // Dirt fills the joints and creeps out from the walls, and out of doors it turns to moss.
            let dirt = smooth(0.0, 0.9, wear * 0.75 + damp * 0.5 + grain.blotch * 0.25 + 0.36 - laid.3 * 0.55);
            let is_mossy = !palette.is_barren && matter != Matter::Planks;
            let filth =
                if is_mossy { mix(GRIME * 1.25, MOSS * 0.85, sky * saturate(0.5 + near * 2.0)) } else { GRIME * 1.25 };
            let colour = laid.and(0.0) * (1.0 + broad * 0.13 + near * 0.07);
            let mut colour = mix(colour, filth * (1.0 + grain.speck * 0.3), dirt * (0.45 + sky * 0.25));
            let cover = if is_cut {
                colour = colour * (1.0 - inked(inside, px) * 0.7);
                saturate(inside * px + 0.5)
            } else {
                smooth(-0.04, 0.04, inside + grain.blotch * 0.4 + (laid.3 - 0.55) * 0.9)
            };
            pixel.lay(colour, cover);
            spot.relief = mix(spot.relief, laid.3, cover);
            spot.swept = mix(spot.swept, if matter == Matter::Roof { 0.2 } else { 0.45 }, cover);
            (spot.decked, spot.sunk) = (most(spot.decked, cover), spot.sunk * (1.0 - cover));
        }
    }
}
