//! An encounter's two PNGs, for which its picture is painted and compressed once.

use std::ops::Range;

use kurbo::{Rect, Shape};

use crate::draw::{Mark, Scene};
use crate::error::Error;
use crate::export::png::Encoder;
use crate::export::raster::{Band, Shapes, Thumbnail, bands, to_pixels};

/// Room for a mark's smoothed edge, and for a pixel beyond that it leaves alone.
const CLEARANCE_PX: f64 = 3.0;
/// Less is quicker to paint again than to share.
const NARROWEST_GAP_PX: u32 = 48;

/// The DM's and the players'. The `sheet` goes over the `picture`, whose rows the `thumbnail` is given as well.
pub fn write(picture: &Scene, sheet: &Scene, mut thumbnail: Option<&mut Thumbnail>) -> Result<[Vec<u8>; 2], Error> {
    let corner = (to_pixels(sheet) * picture.view.origin()).round();
    let (left, top) = (corner.x as u32, corner.y as u32);
    let ((width, height), (sheet_width, sheet_height)) = (picture.size_px(), sheet.size_px());
    let (place, marks, marked) = (Shapes::of(picture), Shapes::of(sheet), marked_pixels(sheet));
    let (players, dms) = (Encoder::new(picture)?, Encoder::new(sheet)?);
    let (mut inner, mut outer, mut patches) = (Band::new(width), Band::new(sheet_width), Vec::new());
    // A border along the picture's top and bottom leaves nothing to share, so those rows are bands of their own.
    let (under, rim) = (top..top + height, (sheet.cell_px / 16 + CLEARANCE_PX as u32 + 1).min(height / 2));
    let cuts = [0, under.start, under.start + rim, under.end - rim, under.end, sheet_height];
    for rows in cuts.windows(2).flat_map(|pair| bands(pair[0]..pair[1])) {
        if !under.contains(&rows.start) {
            outer.paint(rows, sheet.paper, &marks);
            dms.add(&outer)?;
            continue;
        }
        inner.paint(rows.start - top..rows.end - top, picture.paper, &place);
        thumbnail.iter_mut().for_each(|thumbnail| thumbnail.add(inner.rows()));
        let spans = unshared_columns(&marked, &rows, left..left + width, sheet_width);
        patches.resize_with(patches.len().max(spans.len()), || Band::new(1));
        for (patch, columns) in patches.iter_mut().zip(&spans) {
            patch.cut(rows.clone(), columns.clone(), sheet.paper, &inner, left);
            patch.paint_over(&marks);
        }
        Encoder::add_nested([&players, &dms], &inner, left, &patches[..spans.len()])?;
    }
    Ok([dms.finish()?, players.finish()?])
}

/// Boxes round all that a scene marks, which leave out the inside of a frame.
fn marked_pixels(scene: &Scene) -> Vec<Rect> {
    fn boxes(mark: &Mark) -> Vec<Rect> {
        match mark {
            Mark::Fill(path, _) => vec![path.control_box()],
            Mark::Line(path, _, width) => {
                path.segments().map(|step| step.bounding_box().inflate(width / 2.0, width / 2.0)).collect()
            }
            Mark::Words(_, marks) => marks.iter().flat_map(boxes).reduce(|a, b| a.union(b)).into_iter().collect(),
            _ => vec![mark.bounds()],
        }
    }
    let in_pixels = |cells| to_pixels(scene).transform_rect_bbox(cells).inflate(CLEARANCE_PX, CLEARANCE_PX).expand();
    scene.layers.iter().flat_map(|(_, marks)| marks).flat_map(boxes).map(in_pixels).collect()
}

/// From left to right, where these rows of a sheet may differ from the `picture` in it.
fn unshared_columns(marked: &[Rect], rows: &Range<u32>, picture: Range<u32>, width: u32) -> Vec<Range<u32>> {
    let reached = marked.iter().filter(|it| it.y0 < rows.end.into() && it.y1 > rows.start.into());
    let mut spans = Vec::from_iter(reached.map(|it| (it.x0 as u32).min(width)..(it.x1 as u32).min(width)));
    spans.extend([0..picture.start + 1, picture.end - 1..width]);
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, span| {
        let is_near = next.start < span.end + NARROWEST_GAP_PX;
        span.end = if is_near { span.end.max(next.end) } else { span.end };
        is_near
    });
    spans
}

#[cfg(test)]
mod tests {
    use kurbo::Point;

    use super::*;
    use crate::draw::{Colour, path};
    use crate::export::png;
    use crate::seed::Stream;

    /// Of every sort, some fine and some past the edge.
    fn marks(rng: &mut Stream, count: usize, view: Rect) -> Vec<Mark> {
        let mark = |_| {
            let at = Point::new(rng.real(view.x0 - 1.0, view.x1 + 1.0), rng.real(view.y0, view.y1));
            let (colour, size) = (Colour::rgb(0x010101 * rng.index(200) as u32).faded(200), rng.real(0.1, 1.0));
            let line = Mark::Line(path::rectangle(at.x, at.y, at.x + 4.0 * size, at.y + size), colour, size / 8.0);
            let disc = Mark::Fill(path::circle(at, size), colour);
            let within = Mark::Clip(path::circle(at, 0.5), vec![disc.clone()]);
            rng.pick(&[Mark::Words(String::new(), vec![line.clone(), disc.clone()]), line, disc, within]).clone()
        };
        (0..count).map(mark).collect()
    }

    #[test]
    fn both_pictures_look_as_they_do_when_each_is_painted_whole() {
        let (rng, view) = (&mut Stream::from_number(1), Rect::new(0.0, 0.0, 20.0, 8.0));
        for (round, margin) in (0..12).zip([0.0, 1.0, 3.0].into_iter().cycle()) {
            let own = marks(rng, 40, view);
            let picture = Scene {
                title: String::new(),
                view,
                cell_px: 10 + 3 * round,
                number_size: 1.0,
                paper: Colour::rgb(0xffeedd),
                is_grey: round % 4 == 0,
                layers: vec![("", own.clone())],
            };
            let view = view.inflate(margin, margin);
            let sheet = Scene { view, layers: vec![("", marks(rng, round as usize, view))], ..picture.clone() };
            let mut whole = sheet.clone();
            whole.layers.insert(0, ("", vec![Mark::Clip(picture.view.to_path(0.1), own)]));
            for (made, scene) in write(&picture, &sheet, None).unwrap().iter().zip([&whole, &picture]) {
                let [made, expected] =
                    [made, &png::write(scene).unwrap()].map(|png| image::load_from_memory(png).unwrap().into_bytes());
                assert_eq!(made.len(), expected.len());
                assert!(made.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "round {round}");
            }
        }
    }

    #[test]
    fn only_the_margins_and_what_is_marked_go_unshared() {
        let marked = [(90.0, 110.0), (500.0, 520.0), (540.0, 560.0)].map(|(x0, x1)| Rect::new(x0, 0.0, x1, 50.0));
        assert_eq!(unshared_columns(&marked, &(0..64), 100..900, 1000), [0..110, 500..560, 899..1000]);
        assert_eq!(unshared_columns(&marked, &(64..128), 100..900, 1000), [0..101, 899..1000]);
    }
}
