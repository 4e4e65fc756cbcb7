//! A LevelDB database that holds one record, which is what Foundry keeps an Adventure pack in.
//!
//! It is only a log, as a database is before its first compaction. LevelDB's `doc/log_format.md` has the layout.

const BLOCK: usize = 32_768;
/// A checksum, a length and a sort.
const HEADER: usize = 7;
const MANIFEST: &str = "MANIFEST-000002";

/// Each file's name and bytes.
pub fn database(key: &str, value: &[u8]) -> [(&'static str, Vec<u8>); 3] {
    // Tagged fields: the comparator; then the numbers of the log, the one before it, the next file and the last write.
    let version = [&[1], &sized(b"leveldb.BytewiseComparator")[..], &[2, 3, 9, 0, 3, 4, 4, 0]].concat();
    // The first write, of one entry, which is a value.
    let batch = [&1_u64.to_le_bytes()[..], &1_u32.to_le_bytes(), &[1], &sized(key.as_bytes()), &sized(value)].concat();
    [("CURRENT", format!("{MANIFEST}\n").into()), (MANIFEST, log(&version)), ("000003.log", log(&batch))]
}

/// After their length, seven bits to a byte.
fn sized(bytes: &[u8]) -> Vec<u8> {
    let (mut all, mut length) = (Vec::new(), bytes.len());
    while length >= 0x80 {
        all.push(length as u8 | 0x80);
        length >>= 7;
    }
    all.push(length as u8);
    all.extend(bytes);
    all
}

/// One record, in pieces that each fill a block.
fn log(record: &[u8]) -> Vec<u8> {
    let (mut file, last) = (Vec::new(), (record.len() - 1) / (BLOCK - HEADER));
    for (i, piece) in record.chunks(BLOCK - HEADER).enumerate() {
        let sort = match (i == 0, i == last) {
            (true, true) => 1,
            (true, false) => 2,
            (false, false) => 3,
            (false, true) => 4,
        };
        let masked = crc32c([sort].iter().chain(piece)).rotate_right(15).wrapping_add(0xa282_ead8);
        file.extend(masked.to_le_bytes());
        file.extend((piece.len() as u16).to_le_bytes());
        file.push(sort);
        file.extend(piece);
    }
    file
}

fn crc32c<'a>(bytes: impl Iterator<Item = &'a u8>) -> u32 {
    let table: [u32; 256] =
        std::array::from_fn(|byte| (0..8).fold(byte as u32, |crc, _| (crc >> 1) ^ ((crc & 1) * 0x82f6_3b78)));
    !bytes.fold(!0_u32, |crc, &byte| (crc >> 8) ^ table[usize::from(crc as u8 ^ byte)])
}
