//! A small copy of a picture.

use fearless_simd::{Level, dispatch};

use crate::draw::Bitmap;

/// In fixed point, so that a pixel takes no division.
const ONE: u32 = 1 << 24;

/// Each pixel is the mean of those that it covers. It must be no larger than the `whole`, and no less than a 250th of it.
pub fn thumbnail(whole: &Bitmap, (width, height): (u32, u32)) -> Bitmap {
    let covered = |i: u32, of: u32, whole: u32| (i + 1) * whole / of - i * whole / of;
    let widths = Vec::from_iter((0..width).map(|x| covered(x, width, whole.size.0) as usize));
    let (mut rows, mut sums) = (whole.rows(), vec![0u16; whole.size.0 as usize * whole.channels]);
    let mut bytes = Vec::with_capacity((width * height) as usize * whole.channels);
    for count in (0..height).map(|y| covered(y, height, whole.size.1)) {
        sums.fill(0);
        for row in rows.by_ref().take(count as usize) {
            dispatch!(Level::new(), _ => sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += u16::from(value)));
        }
        match whole.channels {
            1 => add_row::<1>(sums.as_chunks().0, &widths, count, &mut bytes),
            _ => add_row::<3>(sums.as_chunks().0, &widths, count, &mut bytes),
        }
    }
    Bitmap::new((width, height), whole.channels, bytes)
}

/// Each of the `columns` is a sum of so many `rows`.
fn add_row<const CHANNELS: usize>(mut columns: &[[u16; CHANNELS]], widths: &[usize], rows: u32, bytes: &mut Vec<u8>) {
    let narrower = columns.len() / widths.len();
    let shares = [narrower, narrower + 1].map(|width| ONE / (rows * width as u32));
    for &width in widths {
        let add =
            |total: [u32; CHANNELS], column: &[u16; CHANNELS]| std::array::from_fn(|i| total[i] + u32::from(column[i]));
        let total = columns.split_off(..width).unwrap_or_default().iter().fold([0; CHANNELS], add);
        bytes.extend(total.map(|sum| ((sum * shares[usize::from(width > narrower)] + ONE / 2) >> ONE.ilog2()) as u8));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pixel_is_the_mean_of_those_that_it_covers() {
        let greys = [0, 40, 200, 200, 80, 120, 100, 100, 9, 9, 7, 7, 9, 9, 7, 7];
        assert_eq!(thumbnail(&Bitmap::new((4, 4), 1, greys.into()), (2, 2)).bytes, [60, 150, 9, 7]);
        let colours = Bitmap::rgb((4, 4), greys.map(|grey| [grey, 255, 0]).as_flattened().into());
        assert_eq!(thumbnail(&colours, (2, 2)).bytes, [60, 255, 0, 150, 255, 0, 9, 255, 0, 7, 255, 0]);
    }
}
