//! Two PNGs, of which one shows the other within a margin and under a few marks. What they share is compressed once.

use super::stitch::Stretch;
use super::{Encoder, failed};
use crate::error::Error;
use crate::export::raster::Band;

/// In bytes of a row: how finely two pictures are compared.
const COMPARED: usize = 128;

impl Encoder {
    /// Adds the next band to each, in order from the top. The first's starts `left` pixels into the second's.
    pub fn add_nested(pngs: [&Self; 2], bands: [&Band; 2], left: u32) -> Result<(), Error> {
        let lines = [0, 1].map(|i| pngs[i].lines_of(bands[i]));
        let [inner, outer] = lines.each_ref().map(|lines| lines.len() / bands[0].span().len());
        let margin = left as usize * if pngs[0].is_grey { 1 } else { 3 };
        let (mut streams, mut done, mut stretch) = (pngs.map(Self::stream), [0; 2], Stretch::default());
        let mut add_up_to = |starts: [usize; 2], shared: usize| {
            for i in 0..2 {
                streams[i].stitched.add(stretch.compress(&lines[i][done[i]..starts[i]])?);
            }
            stretch.compress(&lines[0][starts[0]..][..shared])?;
            streams.iter_mut().for_each(|stream| stream.stitched.add(&stretch));
            done = starts.map(|start| start + shared);
            Ok(())
        };
        for starts in (0..bands[0].span().len()).map(|row| [row * inner, row * outer + margin]) {
            let [own, other] = [0, 1].map(|i| lines[i][starts[i]..][..inner].as_chunks::<COMPARED>().0);
            let mut at = 0;
            while at < own.len() {
                let same = own[at..].iter().zip(&other[at..]).take_while(|(own, other)| own == other).count();
                if same > 0 {
                    add_up_to(starts.map(|start| start + at * COMPARED), same * COMPARED).map_err(failed)?;
                }
                at += same + 1;
            }
        }
        add_up_to(lines.each_ref().map(Vec::len), 0).map_err(failed)?;
        for ((mut stream, lines), band) in streams.into_iter().zip(lines).zip(bands) {
            stream.next_row = band.span().end;
            stream.spare_lines.push(lines);
        }
        Ok(())
    }
}
