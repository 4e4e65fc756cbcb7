//! Rows of pixels as a PNG has them before they are compressed.
//!
//! The `png` crate would take a pass to drop the alpha and another to filter, on the one thread that compresses.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use crate::export::raster::PIXEL_BYTES;

/// The codes of the filters. Paeth's makes a map a quarter smaller than the simpler ones do.
const SUB: u8 = 1;
const PAETH: u8 = 4;
/// Eight pixels.
const BLOCK: usize = 32;

/// The first line does not depend on any above it.
pub fn fill<'a>(lines: &mut Vec<u8>, rows: impl ExactSizeIterator<Item = &'a [u8]>, is_grey: bool) {
    let (count, level, mut rows) = (rows.len(), Level::new(), rows.peekable());
    let nothing = vec![0; rows.peek().map_or(0, |row| row.len())];
    let length = 1 + nothing.len() / PIXEL_BYTES * if is_grey { 1 } else { 3 };
    lines.resize(count * length, 0);
    let mut above = &nothing[..];
    for (y, row) in rows.enumerate() {
        // Under a row of nothing, Paeth's guess is the pixel to the left.
        lines[y * length] = if y == 0 { SUB } else { PAETH };
        let line = &mut lines[y * length + 1..(y + 1) * length];
        dispatch!(level, simd => match is_grey {
            true => filter::<_, 1>(simd, row, above, line),
            false => filter::<_, 3>(simd, row, above, line),
        });
        above = row;
    }
}

/// Keeps the first `CHANNELS` of each pixel.
#[inline(always)]
fn filter<S: Simd, const CHANNELS: usize>(simd: S, row: &[u8], above: &[u8], line: &mut [u8]) {
    let (first, line) = line.split_at_mut(CHANNELS);
    (0..CHANNELS).for_each(|i| first[i] = row[i].wrapping_sub(above[i]));
    let last = row.len() - PIXEL_BYTES;
    let [own, left, up, corner] =
        [&row[PIXEL_BYTES..], &row[..last], &above[PIXEL_BYTES..], &above[..last]].map(<[u8]>::as_chunks::<BLOCK>);
    let mut stores = line.chunks_exact_mut(8 * CHANNELS);
    for ((((own, left), up), corner), store) in own.0.iter().zip(left.0).zip(up.0).zip(corner.0).zip(&mut stores) {
        filter_block::<S, CHANNELS>(simd, [own, left, up, corner], store);
    }
    let padded = [own.1, left.1, up.1, corner.1].map(|rest| std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0)));
    let (rest, mut store) = (stores.into_remainder(), [0; BLOCK]);
    filter_block::<S, CHANNELS>(simd, padded.each_ref(), &mut store);
    rest.copy_from_slice(&store[..rest.len()]);
}

#[inline(always)]
fn filter_block<S: Simd, const CHANNELS: usize>(simd: S, [own, left, up, corner]: [&[u8; BLOCK]; 4], store: &mut [u8]) {
    let kept = const {
        let (mut kept, mut i) = ([0; BLOCK], 0);
        while i < BLOCK {
            kept[i] = ((i % 16 / CHANNELS * PIXEL_BYTES + i % 16 % CHANNELS) % 16) as u8;
            i += 1;
        }
        kept
    };
    let guess = paeth(u8x32::simd_from(simd, *left), u8x32::simd_from(simd, *up), u8x32::simd_from(simd, *corner));
    // Each half packs its own four pixels.
    let packed = (u8x32::simd_from(simd, *own) - guess).swizzle_dyn_within_blocks(u8x32::simd_from(simd, kept));
    store[..4 * CHANNELS].copy_from_slice(&packed.as_slice()[..4 * CHANNELS]);
    store[4 * CHANNELS..8 * CHANNELS].copy_from_slice(&packed.as_slice()[16..][..4 * CHANNELS]);
}

/// Whichever of the three is nearest `left + up - corner`, and the first of any that tie.
#[inline(always)]
fn paeth<S: Simd>(left: u8x32<S>, up: u8x32<S>, corner: u8x32<S>) -> u8x32<S> {
    let (to_left, to_up) = (up.max(corner) - up.min(corner), left.max(corner) - left.min(corner));
    let nearer = to_left.min(to_up);
    let side = to_left.simd_eq(nearer).select(left, up);
    // The corner can win only if it lies between the others.
    let is_between = corner.max(left.min(up)).min(left.max(up)).simd_eq(corner);
    let to_corner = to_left.max(to_up) - nearer;
    is_between.select(nearer.min(to_corner).simd_eq(nearer).select(side, corner), side)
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
