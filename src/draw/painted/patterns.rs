//! The recipes of the textures that were laid by hand: flags, cobbles, boards and roofs.

use super::maths::{Luck, Quad, SUN, Xy, grey, least, mix, most, saturate, smooth, split, xy};
use super::noise::{self, NoiseTile};
use super::weaves::{SPAN, bent, relief};

const JOINT: Quad = Quad(0.42, 0.39, 0.35, 0.0);
const BOARDS_TO_A_SQUARE: f32 = 5.0;
const ROOF_COURSES: i32 = 36;

/// One stone of a pattern.
pub struct Slab {
    luck: Luck,
    /// From its middle.
    offset: Xy,
    half: Xy,
}

impl Slab {
    /// A square is cut into two courses, and most courses into two stones.
    pub fn flag(at: Xy) -> Self {
        let ((column, x), (row, y)) = (split(at.x), split(at.y));
        let mut luck = Luck::at(3, column, row);
        let Quad(turn, course, first, second) = luck.four();
        let (u, v) = if turn > 0.0 { (x, y) } else { (y, x) };
        let part = |value: f32, cut: f32| if value < cut { (0, 0.0, cut) } else { (1, cut, 1.0) };
        let (band, top, bottom) = part(v, 0.5 + course * 0.14);
        let cut = if band == 0 { first } else { second };
        let (stone, left, right) = part(u, if cut > 0.7 { 1.0 } else { 0.52 + cut * 0.22 });
        let (offset, size) = (xy(u - (left + right) * 0.5, v - (top + bottom) * 0.5), xy(right - left, bottom - top));
        let back = |it: Xy| if turn > 0.0 { it } else { xy(it.y, it.x) };
        Self { luck: Luck::at(luck.0, band, stone), offset: back(offset), half: back(size * 0.5) }
    }

    /// So many stones to a tile each way, with each course moved along by `bond` of a stone.
    pub fn coursed(at: Xy, [columns, rows]: [i32; 2], bond: f32) -> Self {
        let size = xy(SPAN / columns as f32, SPAN / rows as f32);
        let (row, y) = split(at.y / size.y);
        let (column, x) = split(at.x / size.x + row as f32 * bond);
        Self { luck: Luck::at(5, column % columns, row), offset: xy(x - 0.5, y - 0.5) * size, half: size * 0.5 }
    }

    /// `age` chips its edges, roughens its face and cracks it.
    pub fn dressed(mut self, noise: &NoiseTile, at: Xy, age: f32, px: f32) -> Quad {
        let (Quad(lean, tip, broken, gap), mottle) = (self.luck.four(), noise.at(at * 3.0).1);
        let (margins, speck) = (self.half - xy(self.offset.x.abs(), self.offset.y.abs()), noise.at(at * 11.0).2);
        let corner = most(0.08 * age - margins.x, 0.0) * most(0.08 * age - margins.y, 0.0) * 9.0;
        let margin = least(margins.x, margins.y) - corner + (mottle * 0.018 + speck * 0.008 - gap.abs() * 0.006) * age;
        let shoulder = |margin: f32, side: f32| saturate(1.0 - margin * 15.0).copysign(side);
        let facing = xy(shoulder(margins.x, self.offset.x), shoulder(margins.y, self.offset.y)).dot(SUN);
        let face = relief(noise, at * 2.0) * 0.07 + speck * 0.07 + mottle * 0.06 + self.offset.dot(xy(lean, tip)) * 0.2;
        let split = self.offset.dot(xy(tip, -lean).unit()) + mottle * 0.09 + gap * 0.08;
        let crack = if broken * age > 0.58 { smooth(0.016, 0.002, split.abs()) } else { 0.0 };
        let stone = self.luck.vary(grey(1.0), 0.1) * (1.0 + facing * 0.22 + face * age - crack * 0.45);
        let stone = stone.and(0.7 + lean * 0.25 - smooth(0.12, 0.0, margin) * 0.4 - crack * 0.3);
        mix(JOINT, stone, saturate((margin - 0.007) * px + 0.6))
    }
}

pub fn cobble(noise: &NoiseTile, at: Xy, px: f32) -> Quad {
    let mut stone = noise::cell(bent(noise, at * 2.0, 0.07) * 2.0, 32, 0.55);
    let margin = stone.margin - 0.045 + noise.at(at * 6.0).0 * 0.035;
    let shoulder = smooth(0.26, 0.0, margin);
    let light = 1.08 + shoulder * (stone.outwards.dot(SUN) * 0.2 - 0.12) + noise.at(at * 9.0).1 * 0.09;
    let top = stone.luck.vary(grey(light), 0.15).and(stone.luck.real(0.55, 1.0) - shoulder * 0.4);
    mix(JOINT * 1.35, top, saturate(margin * px / 4.0 + 0.5))
}

/// They run east, and there are `lengths` of them to a tile.
pub fn board(noise: &NoiseTile, at: Xy, lengths: Option<i32>, px: f32) -> Quad {
    let ((row, across), count) = (split(at.y * BOARDS_TO_A_SQUARE), lengths.unwrap_or(1));
    let length = SPAN / count as f32;
    let (column, along) = split(at.x / length + Luck::at(1, 0, row).real(0.0, 1.0));
    let luck = &mut Luck::at(2, column % count, row);
    let Quad(x, y, gap, _) = luck.four();
    let Quad(figure, wear, ..) = noise.at(xy(at.x, at.y * 9.0) + xy(x, y) * 4.0);
    let side = least(across, 1.0 - across) / BOARDS_TO_A_SQUARE;
    let end = lengths.map_or(1.0, |_| least(along, 1.0 - along) * length);
    let nail = saturate((0.012 - xy(end - 0.05, side - 0.055).length()) * px + 0.4);
    let lines = (split(figure * 3.0).1 - 0.5).abs();
    let light = 0.98 + wear * 0.15 + lines * 0.17 - smooth(0.05, 0.0, side) * 0.1 - nail * 0.45;
    let wood = (luck.vary(grey(1.0), 0.15) * light).and(0.7);
    mix(grey(0.33), wood, saturate((least(side, end) - 0.004 - gap * 0.003) * px + 0.45))
}

/// The eaves are to the north. `scallop` rounds each tile's tail.
pub fn roof_tile(at: Xy, columns: i32, scallop: f32, px: f32) -> Quad {
    let size = xy(SPAN / columns as f32, SPAN / ROOF_COURSES as f32);
    let (mut course, mut part) = split(at.y / size.y);
    let place = |course: i32| {
        let (column, across) = split(at.x / size.x + course as f32 * 0.5);
        let mut luck = Luck::at(4, column.rem_euclid(columns), course.rem_euclid(ROOF_COURSES));
        let tail = (across - 0.5) * (across - 0.5) * scallop + luck.real(0.0, 0.16);
        (luck, across, tail)
    };
    let (mut luck, mut across, mut tail) = place(course);
    // Below its tail, the course beneath shows, in its shadow.
    if part < tail {
        (course, part) = (course - 1, part + 1.0);
        (luck, across, tail) = place(course);
    }
    let margin = least(least(across, 1.0 - across) * size.x, (part - tail) * size.y);
    let light = (1.14 - smooth(0.4, 1.25, part) * 0.42) * mix(0.5, 1.0, saturate(margin * px * 0.9));
    (luck.vary(grey(1.0), 0.15) * light).and(1.1 - part * 0.7)
}

pub fn thatch(noise: &NoiseTile, at: Xy) -> Quad {
    let straw = noise.at(xy(at.x * 12.0, at.y * 2.0)).0;
    let layer = split(at.y * 2.0 + straw * 0.35 + noise.at(at).1 * 0.2).1;
    grey(1.06 + straw * 0.34 - smooth(0.55, 1.0, layer) * 0.26).and(1.0 - layer * 0.6)
}
