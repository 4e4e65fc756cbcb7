//! Rows of pixels as a PNG has them before they are compressed.
//!
//! The `png` crate would take a pass to drop the alpha and another to filter, on the one thread that compresses.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32};

use crate::export::raster::PIXEL_BYTES;

/// The codes of the filters. Paeth's makes a map a quarter smaller than the simpler ones do.
const SUB: u8 = 1;
const PAETH: u8 = 4;
const BLOCK: usize = 32;

/// The first line does not depend on any above it.
pub fn fill<'a>(lines: &mut Vec<u8>, rows: impl ExactSizeIterator<Item = &'a [u8]>, is_grey: bool) {
    let (count, level, mut rows) = (rows.len(), Level::new(), rows.peekable());
    let channels = if is_grey { 1 } else { 3 };
    let length = rows.peek().map_or(0, |row| row.len()) / PIXEL_BYTES * channels;
    // Each starts with a pixel of nothing, and has room after it to be worked on in whole blocks.
    let [mut own, mut above] = [(); 2].map(|()| vec![0; channels + length + BLOCK]);
    lines.resize(count * (1 + length) + BLOCK, 0);
    for (y, row) in rows.enumerate() {
        // Under a row of nothing, Paeth's guess is the pixel to the left.
        lines[y * (1 + length)] = if y == 0 { SUB } else { PAETH };
        let line = &mut lines[y * (1 + length) + 1..][..length.next_multiple_of(BLOCK)];
        dispatch!(level, simd => {
            if is_grey { keep_grey(row, &mut own[channels..]) } else { drop_alpha(simd, row, &mut own[channels..]) }
            filter(simd, [&own[channels..], &own, &above[channels..], &above], line);
        });
        std::mem::swap(&mut own, &mut above);
    }
    lines.truncate(count * (1 + length));
}

#[inline(always)]
fn keep_grey(row: &[u8], kept: &mut [u8]) {
    kept.iter_mut().zip(row.as_chunks().0).for_each(|(grey, &pixel)| *grey = u32::from_le_bytes(pixel) as u8);
}

/// It may write a few bytes past the last pixel.
#[inline(always)]
fn drop_alpha<S: Simd>(simd: S, row: &[u8], mut kept: &mut [u8]) {
    let order = u8x16::simd_from(simd, [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0]);
    let (sixteens, rest) = row.as_chunks::<{ 16 * PIXEL_BYTES }>();
    for pixels in sixteens {
        let place = &mut kept[..16 * 3 + 4];
        for (i, &four) in pixels.as_chunks().0.iter().enumerate() {
            let packed = u8x16::simd_from(simd, four).swizzle_dyn_within_blocks(order);
            place[4 * 3 * i..][..16].copy_from_slice(packed.as_slice());
        }
        kept = &mut kept[16 * 3..];
    }
    let pixels = rest.as_chunks::<PIXEL_BYTES>().0;
    kept.as_chunks_mut().0.iter_mut().zip(pixels).for_each(|(to, &[red, green, blue, _])| *to = [red, green, blue]);
}

#[inline(always)]
fn filter<S: Simd>(simd: S, near: [&[u8]; 4], line: &mut [u8]) {
    let line = line.as_chunks_mut::<BLOCK>().0;
    let [own, left, up, corner] = near.map(|bytes| &bytes.as_chunks::<BLOCK>().0[..line.len()]);
    for (i, block) in line.iter_mut().enumerate() {
        let (left, up) = (u8x32::simd_from(simd, left[i]), u8x32::simd_from(simd, up[i]));
        *block = (u8x32::simd_from(simd, own[i]) - paeth(left, up, u8x32::simd_from(simd, corner[i]))).into();
    }
}

/// Whichever of the three is nearest `left + up - corner`. The corner loses a tie.
#[inline(always)]
fn paeth<S: Simd>(left: u8x32<S>, up: u8x32<S>, corner: u8x32<S>) -> u8x32<S> {
    let (low, high) = (left.min(up), left.max(up));
    let (to_low, to_high) = (high.saturating_sub(corner), corner.saturating_sub(low));
    // The corner is as far off as the difference of these, so each must be at most half the other to win.
    let (twice_to_low, twice_to_high) = (to_low.saturating_add(to_low), to_high.saturating_add(to_high));
    let other = twice_to_high.min(to_low).simd_eq(twice_to_high).select(high, corner);
    twice_to_low.min(to_high).simd_eq(twice_to_low).select(low, other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Stream;

    #[test]
    fn each_byte_is_filtered_as_the_standard_says() {
        let rng = &mut Stream::from_number(1);
        for (width, most) in (1..40).flat_map(|width| [(width, 5), (width, 255)]) {
            let rows = [(); 2].map(|()| Vec::from_iter((0..width * 4).map(|_| rng.range(0, most) as u8)));
            let at = |y: usize, i: Option<usize>| i.map_or(0, |i| i32::from(rows[y][i]));
            let bytes = || (0..width * 4).filter(|i| i % 4 < 3);
            let mut expected = vec![SUB];
            expected.extend(bytes().map(|i| (at(0, Some(i)) - at(0, i.checked_sub(4))) as u8));
            expected.push(PAETH);
            expected.extend(bytes().map(|i| {
                let near @ [left, up, corner] = [at(1, i.checked_sub(4)), at(0, Some(i)), at(0, i.checked_sub(4))];
                (at(1, Some(i)) - near.into_iter().min_by_key(|it| (left + up - corner - it).abs()).unwrap()) as u8
            }));
            let mut lines = vec![7; 9];
            fill(&mut lines, rows.iter().map(Vec::as_slice), false);
            assert_eq!(lines, expected);
        }
    }
}
