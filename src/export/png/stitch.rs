//! A zlib stream put together from stretches that `fdeflate` has compressed apart, so that one can serve two files.
//!
//! It gives every stream a single block with the same codes, and refers back to nothing outside a stretch. So the bits
//! between one's header and its end mark mean the same in any other. Its version is pinned for that reason.

use std::io;
use std::ops::Range;

const HEADER_BITS: usize = 429;
/// The last of them is set.
const END_MARK_BITS: usize = 12;
const ADLER_BASE: u64 = 65_521;

#[derive(Default)]
pub struct Stretch {
    /// A whole stream but for its checksum, and then a word of zeros.
    bytes: Vec<u8>,
    end_mark: usize,
    checksum: u32,
    plain_length: usize,
}

impl Stretch {
    /// Takes the place of what it held, in the same memory.
    pub fn compress(&mut self, plain: &[u8]) -> io::Result<&Self> {
        self.bytes.clear();
        self.bytes.reserve(plain.len() / 4);
        let mut compressor = fdeflate::Compressor::new(std::mem::take(&mut self.bytes))?;
        compressor.write_data(plain)?;
        self.bytes = compressor.finish()?;
        let [.., last, a, b, c, d] = self.bytes[..] else { return Err(io::ErrorKind::UnexpectedEof.into()) };
        let length = self.bytes.len() - 4;
        self.end_mark = 8 * length - last.leading_zeros() as usize - END_MARK_BITS;
        (self.checksum, self.plain_length) = (u32::from_be_bytes([a, b, c, d]), plain.len());
        self.bytes.truncate(length);
        self.bytes.extend([0; 8]);
        Ok(self)
    }
}

pub struct Stitched {
    bytes: Vec<u8>,
    /// How many of their bits count.
    bits: usize,
    /// The two halves of the checksum.
    sums: (u64, u64),
    /// It lends its header and its end mark.
    empty: Stretch,
}

impl Stitched {
    pub fn with_room_for(bytes: usize) -> io::Result<Self> {
        let (bytes, mut empty) = (Vec::with_capacity(bytes), Stretch::default());
        empty.compress(&[])?;
        let mut stitched = Self { bytes, bits: 0, sums: (1, 0), empty: Stretch::default() };
        stitched.copy(&empty, 0..HEADER_BITS);
        Ok(Self { empty, ..stitched })
    }

    pub fn add(&mut self, stretch: &Stretch) {
        self.copy(stretch, HEADER_BITS..stretch.end_mark);
        let (low, high) = (u64::from(stretch.checksum & 0xffff), u64::from(stretch.checksum >> 16));
        let before = self.sums.0 + ADLER_BASE - 1;
        self.sums =
            ((before + low) % ADLER_BASE, (self.sums.1 + high + before * stretch.plain_length as u64) % ADLER_BASE);
    }

    pub fn finish(mut self) -> Vec<u8> {
        let empty = std::mem::take(&mut self.empty);
        self.copy(&empty, HEADER_BITS..HEADER_BITS + END_MARK_BITS);
        self.bytes.extend(((self.sums.1 << 16 | self.sums.0) as u32).to_be_bytes());
        self.bytes
    }

    fn copy(&mut self, from: &Stretch, bits: Range<usize>) {
        // It starts early by the bits that the last byte has already, so that every byte is shifted alike.
        let (first, held) = (self.bits / 8, self.bits % 8);
        let (start, kept) = (bits.start - held, self.bytes.get(first).copied().unwrap_or(0));
        let source = &from.bytes[start / 8..][..(held + bits.len()).div_ceil(8) + 1];
        let shifted = |(&low, &high): (&u8, &u8)| (u16::from_le_bytes([low, high]) >> (start % 8)) as u8;
        self.bytes.truncate(first);
        self.bytes.extend(source.iter().zip(&source[1..]).map(shifted));
        if let Some(byte) = self.bytes.get_mut(first) {
            *byte = *byte & (0xff << held) | kept & !(0xff << held);
        }
        self.bits += bits.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Stream;

    #[test]
    fn stretches_of_any_length_unpack_as_one_stream_with_the_right_checksum() {
        let (rng, mut stretch) = (&mut Stream::from_number(1), Stretch::default());
        for count in 0..100 {
            let (mut stitched, mut plain) = (Stitched::with_room_for(0).unwrap(), Vec::new());
            for _ in 0..count % 10 {
                let (length, busy) = (*rng.pick(&[0, 1, 7, 60, 7000]) + rng.index(2), *rng.pick(&[0, 10, 100]));
                let bytes = Vec::from_iter((0..length).map(|_| rng.number() as u8 * u8::from(rng.percent(busy))));
                stitched.add(stretch.compress(&bytes).unwrap());
                plain.extend(bytes);
            }
            assert!(fdeflate::decompress_to_vec(&stitched.finish()).unwrap() == plain);
        }
    }
}
