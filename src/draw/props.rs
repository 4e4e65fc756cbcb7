//! Draws a prop from its row.

use kurbo::{Affine, BezPath};

use super::style::{Palette, Style};
use super::{Mark, path};
use crate::content::{Figure, Paint, Prop};

/// In feet.
const OUTLINE: f64 = 0.46;
const FINE: f64 = 0.27;

/// `place` takes the drawing's feet to the map's cells.
pub fn draw(prop: &Prop, place: Affine, palette: &Palette) -> Vec<Mark> {
    let mut marks = Vec::new();
    for stroke in &prop.draw {
        let figure = match &stroke.figure {
            Figure::Rect([x, y, width, height]) => path::rectangle(*x, *y, x + width, y + height),
            Figure::Circle([x, y, radius]) => path::circle((*x, *y), *radius),
            Figure::Path(data) => BezPath::from_svg(data).unwrap_or_default(),
        };
        let fill = palette.fill(stroke.material.or(prop.material));
        match stroke.paint {
            Paint::Solid => marks.extend(Mark::outlined(figure, fill, palette.ink, OUTLINE)),
            Paint::Shade if palette.style == Style::Colour => {
                marks.push(Mark::Fill(figure.clone(), fill));
                marks.extend(Mark::outlined(figure, palette.ink.faded(60), palette.ink, OUTLINE));
            }
            Paint::Shade => marks.extend(Mark::outlined(figure, palette.shade, palette.ink, OUTLINE)),
            Paint::Black => marks.push(Mark::Fill(figure, palette.ink)),
            Paint::Line => marks.push(Mark::Line(figure, palette.ink, OUTLINE)),
            Paint::Fine => marks.push(Mark::Line(figure, palette.ink, FINE)),
        }
    }
    marks.into_iter().map(|mark| mark.transformed(place)).collect()
}
