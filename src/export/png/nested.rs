//! Two PNGs, of which one shows the other within a margin and under a few marks. What they share is compressed once.

use super::stitch::Stretch;
use super::{Encoder, failed};
use crate::error::Error;
use crate::export::raster::Band;

impl Encoder {
    /// Adds the next rows to each, in order from the top.
    ///
    /// The second has the `band` so far from its `left`, under `patches` that run from one side to the other with gaps
    /// between. Beside a gap, a patch's pixels must be the band's.
    pub fn add_nested(pngs: [&Self; 2], band: &Band, left: u32, patches: &[Band]) -> Result<(), Error> {
        let (lines, rows) = (pngs[0].lines_of(band), band.span().len());
        let patch_lines = Vec::from_iter(patches.iter().map(|patch| pngs[1].lines_of(patch)));
        let (channels, [mut inner, mut outer]) = (if pngs[0].is_grey { 1 } else { 3 }, pngs.map(Self::stream));
        let (mut done, mut stretch) = (0, Stretch::default());
        let mut add = |outers_own: &[u8], start: usize, end: usize| {
            inner.stitched.add(stretch.compress(&lines[done..start])?);
            outer.stitched.add(stretch.compress(outers_own)?);
            stretch.compress(&lines[start..end])?;
            inner.stitched.add(&stretch);
            outer.stitched.add(&stretch);
            done = end;
            Ok(())
        };
        let mut waiting = Vec::new();
        for y in 0..rows {
            let place = |column: u32| y * (lines.len() / rows) + 1 + channels * (column - left) as usize;
            let line = |i: usize| &patch_lines[i][y * (patch_lines[i].len() / rows)..][..patch_lines[i].len() / rows];
            waiting.extend_from_slice(line(0));
            for i in 1..patches.len() {
                // A patch's first pixel was filtered as if none came before it, so the band's is taken instead.
                add(&waiting, place(patches[i - 1].columns().end), place(patches[i].columns().start + 1))
                    .map_err(failed)?;
                waiting.clear();
                waiting.extend_from_slice(&line(i)[1 + channels..]);
            }
        }
        add(&waiting, lines.len(), lines.len()).map_err(failed)?;
        inner.spare_lines.push(lines);
        outer.spare_lines.extend(patch_lines);
        (inner.next_row, outer.next_row) = (inner.next_row + rows as u32, outer.next_row + rows as u32);
        Ok(())
    }
}
