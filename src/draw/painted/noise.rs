//! Noise that tiles, so that it can be worked out once and looked up.

use std::sync::LazyLock;

use super::maths::{Luck, Quad, Xy, mix, split, xy};

/// It repeats after this many hills.
pub const PERIOD: f32 = 8.0;
const SIDE: usize = 256;
/// Hills to a side, and their height.
const OCTAVES: [(usize, f32); 4] = [(8, 1.25), (17, 0.7), (35, 0.38), (71, 0.2)];
const BROAD_OCTAVES: usize = 2;

/// With all its octaves, and with only the broadest.
pub struct NoiseTile([Vec<Quad>; 2]);

pub static NOISE: LazyLock<NoiseTile> = LazyLock::new(|| {
    let (mut values, mut broad) = (vec![Quad::default(); SIDE * SIDE], Vec::new());
    for (octave, (hills, height)) in OCTAVES.into_iter().enumerate() {
        if octave == BROAD_OCTAVES {
            broad.clone_from(&values);
        }
        let luck = &mut Luck(hills as u32);
        let slopes: Vec<[Quad; 2]> = (0..hills * hills).map(|_| [luck.four(), luck.four()]).collect();
        let place = |i: usize| {
            let (whole, part) = split((i * hills) as f32 / SIDE as f32 + 0.37);
            (whole as usize % hills, (whole as usize + 1) % hills, part, part * part * (3.0 - 2.0 * part))
        };
        let places: Vec<_> = (0..SIDE).map(place).collect();
        for (row, &(north, south, y, down)) in values.chunks_mut(SIDE).zip(&places) {
            for (value, &(west, east, x, across)) in row.iter_mut().zip(&places) {
                let from = |corner: usize, x: f32, y: f32| slopes[corner][0] * x + slopes[corner][1] * y;
                let side = |row: usize, y| mix(from(row + west, x, y), from(row + east, x - 1.0, y), across);
                *value = *value + mix(side(north * hills, y), side(south * hills, y - 1.0), down) * height;
            }
        }
    }
    NoiseTile([values, broad])
});

impl NoiseTile {
    /// Four unrelated noises, mostly within 0.6 of zero, with about one hill to a unit of length.
    #[inline(always)]
    pub fn at(&self, at: Xy) -> Quad {
        Self::sample(&self.0[0], at)
    }

    /// The same, without the fine detail.
    #[inline(always)]
    pub fn broad(&self, at: Xy) -> Quad {
        Self::sample(&self.0[1], at)
    }

    #[inline(always)]
    fn sample(values: &[Quad], at: Xy) -> Quad {
        const SCALE: f32 = SIDE as f32 / PERIOD;
        let ((column, east), (row, south)) = (split(at.x * SCALE), split(at.y * SCALE));
        let value = |column: i32, row: i32| values[(row as usize % SIDE) * SIDE + column as usize % SIDE];
        let side = |row: i32| mix(value(column, row), value(column + 1, row), east);
        mix(side(row), side(row + 1), south)
    }
}

/// One of the cells round points that are strewn one to a unit square.
pub struct NoiseCell {
    pub luck: Luck,
    /// How far it is to the cell's edge, and which way.
    pub margin: f32,
    pub outwards: Xy,
}

/// The pattern repeats once each way, after `period` cells. `disorder` is from 0, for courses of bricks, to 1.
pub fn cell(at: Xy, period: i32, disorder: f32) -> NoiseCell {
    let (column, row) = (split(at.x).0, split(at.y).0);
    let wrapped = |i: i32| i + period * (i32::from(i < 0) - i32::from(i >= period));
    let mut nearest = [(f32::MAX, Xy::default(), Luck(0)); 2];
    for row in row - 1..=row + 1 {
        for column in column - 1..=column + 1 {
            let mut luck = Luck::at(7, wrapped(column), wrapped(row));
            let (Quad(x, y, ..), stagger) = (luck.four(), (row & 1) as f32 - 0.5);
            let shift = xy(x * disorder + stagger * (1.0 - disorder), y * disorder) * 0.5;
            let gap = xy(column as f32 + 0.5, row as f32 + 0.5) + shift - at;
            let point = (gap.dot(gap), gap, luck);
            if point.0 < nearest[0].0 {
                nearest = [point, nearest[0]];
            } else if point.0 < nearest[1].0 {
                nearest[1] = point;
            }
        }
    }
    let [(_, own, luck), (_, other, _)] = nearest;
    let outwards = (other - own).unit();
    NoiseCell { luck, margin: ((own + other) * 0.5).dot(outwards), outwards }
}
