//! A small copy of a picture, made as its rows go by.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x4};

use super::{Band, PIXEL_BYTES, Shapes, bands};
use crate::draw::Scene;

/// In fixed point, so that a pixel takes no division.
const ONE: u32 = 1 << 24;

/// Each pixel is the mean of those that it covers.
pub struct Thumbnail {
    pub size: (u32, u32),
    whole: (u32, u32),
    pixels: Vec<u8>,
    /// Of the rows that the next row covers, so far.
    sums: Vec<u16>,
    rows_seen: u32,
    /// How many of the whole's columns each of its own covers.
    widths: Vec<u8>,
}

/// The first pixel of `whole` that pixel `i` of `of` covers.
fn first_covered(i: u32, of: u32, whole: u32) -> u32 {
    i * whole / of
}

impl Thumbnail {
    /// It must be no larger than the `whole`, and no less than a 250th of it.
    pub fn new(size: (u32, u32), whole: (u32, u32)) -> Self {
        let pixels = Vec::with_capacity((size.0 * size.1) as usize * PIXEL_BYTES);
        let width = |x: u32| (first_covered(x + 1, size.0, whole.0) - first_covered(x, size.0, whole.0)) as u8;
        let widths = (0..size.0).map(width).collect();
        Self { size, whole, pixels, sums: vec![0; whole.0 as usize * PIXEL_BYTES], rows_seen: 0, widths }
    }

    /// Of a scene that is small already.
    pub fn of(scene: &Scene) -> Self {
        let (size, shapes) = (scene.size_px(), Shapes::of(scene));
        let (mut thumbnail, mut band) = (Self::new(size, size), Band::new(size.0));
        for rows in bands(0..size.1) {
            band.paint(rows, scene.paper, &shapes);
            thumbnail.add(band.rows());
        }
        thumbnail
    }

    /// The whole's next rows.
    pub fn add<'a>(&mut self, rows: impl Iterator<Item = &'a [u8]>) {
        for row in rows {
            dispatch!(Level::new(), _ => {
                self.sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += u16::from(value));
            });
            self.rows_seen += 1;
            let y = self.rows().len() as u32;
            let [first, end] = [y, y + 1].map(|y| first_covered(y, self.size.1, self.whole.1));
            if self.rows_seen == end {
                dispatch!(Level::new(), simd => self.finish_row(simd, end - first));
            }
        }
    }

    #[inline(always)]
    fn finish_row<S: Simd>(&mut self, simd: S, rows: u32) {
        let (mut columns, narrower) = (self.sums.as_chunks::<PIXEL_BYTES>().0, self.whole.0 / self.size.0);
        let shares = [narrower, narrower + 1].map(|width| ONE / (rows * width));
        for &width in &self.widths {
            let mut total = u32x4::splat(simd, 0);
            for column in columns.split_off(..usize::from(width)).unwrap_or_default() {
                total += u32x4::simd_from(simd, column.map(u32::from));
            }
            let mean = (total * shares[usize::from(u32::from(width) > narrower)] + ONE / 2) >> ONE.ilog2();
            self.pixels.extend_from_slice(&<[u32; PIXEL_BYTES]>::from(mean).map(|channel| channel as u8));
        }
        self.sums.fill(0);
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.pixels.chunks_exact(self.size.0 as usize * PIXEL_BYTES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pixel_is_the_mean_of_those_that_it_covers() {
        let greys = [0, 40, 200, 200, 80, 120, 100, 100, 9, 9, 7, 7, 9, 9, 7, 7].map(|grey| [grey; 4]);
        let mut thumbnail = Thumbnail::new((2, 2), (4, 4));
        greys.as_flattened().chunks(16).for_each(|row| thumbnail.add([row].into_iter()));
        assert_eq!(thumbnail.pixels, [[60; 4], [150; 4], [9; 4], [7; 4]].as_flattened());
    }
}
