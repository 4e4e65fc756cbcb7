//! Tiles of turf, stone, boards and leaves, each painted once for a scale and then kept.

use std::array::from_fn;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::field::{Field, Window};
use super::lanes::{LANES, Quads, Reals, Words, Xys, below, fraction, least, mix};
use super::maths::{Luck, Quad, split, xy};
use super::weaves::{self, Weave};

/// Finer pictures stretch textures of this scale, which bounds their memory.
const FINEST: u32 = 140;
const SCALES_KEPT: usize = 3;
/// In squares. There are several clumps of each.
pub const CLUMP_RADII: [f32; 3] = [0.17, 0.26, 0.37];
const CLUMP_VARIANTS: usize = 8;

/// A square that repeats. Each texel is four bytes, which stand for 0 to 2.
pub struct Texture {
    texels: Vec<i32>,
    side: usize,
    /// Texels to a square.
    density: f32,
}

#[inline(always)]
fn unpack<S: Simd>(simd: S, texels: [i32; LANES]) -> Quads<S> {
    let texels = Words::simd_from(simd, texels);
    let part = |bytes: Words<S>| (bytes & 255).to_float::<Reals<S>>() * (1.0 / 127.5);
    Quads(part(texels), part(texels >> 8), part(texels >> 16), part(texels >> 24))
}

impl Texture {
    fn of(field: Field<Quad>) -> Self {
        let byte = |value: f32| (value * 127.5 + 0.5) as u8;
        let texel = |&Quad(a, b, c, d): &Quad| i32::from_le_bytes([byte(a), byte(b), byte(c), byte(d)]);
        Self {
            texels: field.values.iter().map(texel).collect(),
            side: field.window.columns,
            density: field.window.density,
        }
    }

    /// Its side, in squares.
    pub fn span(&self) -> f32 {
        self.side as f32 / self.density
    }

    /// Whether a picture of this scale would show its texels as blocks.
    pub fn is_coarse_for(&self, px: f32) -> bool {
        self.density < px
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, column: Reals<S>, row: Reals<S>) -> Quads<S> {
        let places = (row * self.side as f32 + column).to_int::<Words<S>>().to_array();
        unpack(row.simd, from_fn(|lane| self.texels[places[lane] as usize]))
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, at: Xys<S>, is_blended: bool) -> Quads<S> {
        let (side, shift) = (self.side as f32, if is_blended { 0.5 / self.density } else { 0.0 });
        let wrapped = |value: Reals<S>| least(fraction((value - shift) * (self.density / side)) * side, side - 0.01);
        let (x, y) = (wrapped(at.x), wrapped(at.y));
        let (west, north) = (x.floor(), y.floor());
        if !is_blended {
            return self.gather(west, north);
        }
        let (east, south) = ((west + 1.0) * below(west, side - 1.5), (north + 1.0) * below(north, side - 1.5));
        let upper = mix(self.gather(west, north), self.gather(east, north), x - west);
        mix(upper, mix(self.gather(west, south), self.gather(east, south), x - west), y - north)
    }

    /// As `at`, for a run of pixels as fine as its texels. Beyond its sides it gives other texels, or none.
    #[inline(always)]
    pub fn run<S: Simd>(&self, at: Xys<S>) -> Quads<S> {
        let [column, row] = [at.x, at.y].map(|side| split(side.as_array()[0] * self.density).0);
        let texels = self.texels.get((row * self.side as i32 + column) as usize..).and_then(<[i32]>::first_chunk);
        unpack(at.x.simd, texels.copied().unwrap_or_default())
    }

    /// The texel of a picture's pixel, when it is moved by some whole squares.
    fn place(&self, pixel: usize, squares: u8) -> usize {
        (pixel + usize::from(squares) * self.density as usize) % self.side
    }

    /// Brings what the rest of a tile needs into the cache at once, which is quicker than waiting for each row.
    pub fn fetch(&self, tile: &Window, from_row: usize, [east, south]: [u8; 2]) {
        const CACHE_LINE: usize = 16;
        let (left, mut sum) = (self.place(tile.left as usize, east), 0);
        for row in (from_row..tile.rows).filter(|_| self.density == tile.density) {
            let line = &self.texels[self.place(tile.top as usize + row, south) * self.side..][left..self.side];
            sum = line.iter().take(tile.columns + CACHE_LINE).step_by(CACHE_LINE).fold(sum, |sum, texel| sum ^ texel);
        }
        std::hint::black_box(sum);
    }

    /// Its values along a row of a tile, when it is moved by some whole squares.
    #[simd]
    pub fn row<S: Simd>(
        &self,
        simd: S,
        tile: &Window,
        row: usize,
        [east, south]: [u8; 2],
        first_run: usize,
        out: &mut [Quads<S>],
    ) {
        if self.density != tile.density {
            let shift = xy(east.into(), south.into());
            for (run, values) in (first_run..).zip(out) {
                *values = self.at(tile.middles(simd, run, row) + shift, self.is_coarse_for(tile.density));
            }
            return;
        }

        let line = &self.texels[self.place(tile.top as usize + row, south) * self.side..][..self.side];
        let mut column = self.place(tile.left as usize + first_run * LANES, east);
        for values in out {
            *values = unpack(
                simd,
                match line[column..].first_chunk() {
                    Some(&texels) => texels,
                    None => from_fn(|lane| line[(column + lane) % self.side]),
                },
            );
            column += LANES;
            column -= if column >= self.side { self.side } else { 0 };
        }
    }
}

#[derive(Default)]
pub struct Textures {
    pub density: f32,
    tiles: [OnceLock<Texture>; Weave::COUNT],
    clumps: OnceLock<Vec<Texture>>,
}

impl Textures {
    pub fn for_scale(cell_px: u32) -> Arc<Self> {
        static KEPT: Mutex<Vec<Arc<Textures>>> = Mutex::new(Vec::new());
        let (mut kept, density) = (KEPT.lock().unwrap_or_else(PoisonError::into_inner), cell_px.min(FINEST) as f32);
        let known = kept.iter().position(|textures| textures.density == density).map(|i| kept.remove(i));
        let textures = known.unwrap_or_else(|| Arc::new(Self { density, ..Self::default() }));
        kept.insert(0, textures.clone());
        kept.truncate(SCALES_KEPT);
        textures
    }

    pub fn get(&self, weave: Weave) -> &Texture {
        self.tiles[weave as usize].get_or_init(|| Texture::of(weaves::weave(weave, self)))
    }

    /// A spray of leaves: how bright it is, times how much it covers, and last how much it covers.
    pub fn clump(&self, radius: f32, seed: u32) -> &Texture {
        let paint = |i: usize| Texture::of(weaves::clump(CLUMP_RADII[i / CLUMP_VARIANTS], &mut Luck(i as u32), self));
        let clumps = self.clumps.get_or_init(|| (0..CLUMP_RADII.len() * CLUMP_VARIANTS).map(paint).collect());
        let size = CLUMP_RADII.iter().rposition(|&size| size <= radius).unwrap_or(0);
        &clumps[size * CLUMP_VARIANTS + seed as usize % CLUMP_VARIANTS]
    }
}
