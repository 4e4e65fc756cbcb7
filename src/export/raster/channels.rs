//! Between the rasteriser's rows, which have four bytes to a pixel, and a bitmap's.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::PIXEL_BYTES;

/// `kept` has one channel or three.
pub fn narrow(row: &[u8], kept: &mut [u8]) {
    let pixels = row.as_chunks::<PIXEL_BYTES>().0;
    dispatch!(Level::new(), simd => match kept.len() == pixels.len() {
        true => kept.iter_mut().zip(pixels).for_each(|(grey, &pixel)| *grey = u32::from_le_bytes(pixel) as u8),
        false => drop_alpha(simd, row, kept),
    });
}

/// `kept` has one channel or three.
pub fn widen(kept: &[u8], row: &mut [u8]) {
    dispatch!(Level::new(), simd => match kept.len() * PIXEL_BYTES == row.len() {
        true => row.as_chunks_mut().0.iter_mut().zip(kept).for_each(|(pixel, &grey)| *pixel = [grey, grey, grey, 255]),
        false => add_alpha(simd, kept, row),
    });
}

/// How many fours of pixels can be moved 16 bytes at a time without passing the end of a row of three channels.
fn fours(rgb: &[u8]) -> usize {
    rgb.len().saturating_sub(4) / 12
}

#[inline(always)]
fn drop_alpha<S: Simd>(simd: S, row: &[u8], rgb: &mut [u8]) {
    let (order, fours) = (u8x16::simd_from(simd, [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0]), fours(rgb));
    for (i, &four) in row.as_chunks().0[..fours].iter().enumerate() {
        let packed = u8x16::simd_from(simd, four).swizzle_dyn_within_blocks(order);
        rgb[12 * i..12 * i + 16].copy_from_slice(packed.as_slice());
    }
    let rest = rgb[12 * fours..].as_chunks_mut().0.iter_mut().zip(row[16 * fours..].as_chunks().0);
    rest.for_each(|(to, &[red, green, blue, _])| *to = [red, green, blue]);
}

#[inline(always)]
fn add_alpha<S: Simd>(simd: S, rgb: &[u8], row: &mut [u8]) {
    let (order, fours) = (u8x16::simd_from(simd, [0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0]), fours(rgb));
    let opaque = u8x16::simd_from(simd, [0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255]);
    for (i, four) in row.as_chunks_mut::<16>().0[..fours].iter_mut().enumerate() {
        *four = (u8x16::from_slice(simd, &rgb[12 * i..12 * i + 16]).swizzle_dyn_within_blocks(order) | opaque).into();
    }
    let rest = row[16 * fours..].as_chunks_mut().0.iter_mut().zip(rgb[12 * fours..].as_chunks().0);
    rest.for_each(|(to, &[red, green, blue])| *to = [red, green, blue, 255]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_of_any_width_is_widened_and_narrowed_back() {
        for (width, channels) in (0..40).flat_map(|width| [(width, 1), (width, 3)]) {
            let kept = Vec::from_iter((0..width * channels).map(|i| i as u8));
            let (mut row, mut again) = (vec![0; width * PIXEL_BYTES], vec![0; kept.len()]);
            widen(&kept, &mut row);
            let expected = kept.chunks(channels).flat_map(|it| [it[0], it[1 % channels], it[2 % channels], 255]);
            assert_eq!(row, Vec::from_iter(expected));
            narrow(&row, &mut again);
            assert_eq!(again, kept);
        }
    }
}
