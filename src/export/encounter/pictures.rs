//! An encounter's two PNGs, for which its picture is painted and compressed once.

use crate::draw::Scene;
use crate::error::Error;
use crate::export::png::Encoder;
use crate::export::raster::{Band, Shapes, Thumbnail, bands};

/// The DM's and the players'. The `sheet` goes over the `picture`, whose rows the `thumbnail` is given as well.
pub fn write(picture: &Scene, sheet: &Scene, mut thumbnail: Option<&mut Thumbnail>) -> Result<[Vec<u8>; 2], Error> {
    let corner = ((picture.view.origin() - sheet.view.origin()) * f64::from(sheet.cell_px)).round();
    let (left, top) = (corner.x as u32, corner.y as u32);
    let ((width, height), (sheet_width, sheet_height)) = (picture.size_px(), sheet.size_px());
    let (place, marks) = (Shapes::of(picture), Shapes::of(sheet));
    let (players, dms) = (Encoder::new(picture)?, Encoder::new(sheet)?);
    let (mut inner, mut outer) = (Band::new(width), Band::new(sheet_width));
    let under = top..top + height;
    for rows in [0..under.start, under.clone(), under.end..sheet_height].into_iter().flat_map(bands) {
        if under.contains(&rows.start) {
            inner.paint(rows.start - top..rows.end - top, picture.paper, &place);
            thumbnail.iter_mut().for_each(|thumbnail| thumbnail.add(inner.rows()));
            outer.surround(rows, sheet.paper, &inner, left);
            outer.paint_over(&marks);
            Encoder::add_nested([&players, &dms], [&inner, &outer], left)?;
        } else {
            outer.paint(rows, sheet.paper, &marks);
            dms.add(&outer)?;
        }
    }
    Ok([dms.finish()?, players.finish()?])
}
