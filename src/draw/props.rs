//! Draws a prop from its row.

use kurbo::{BezPath, Point, Vec2};

use super::style::{Palette, Style};
use super::{Colour, Mark, path};
use crate::content::{Figure, Paint, Prop};

/// `scale` takes the drawing's feet to the map's cells, and `line` is the width of its outline in cells.
pub fn draw(prop: &Prop, centre: Point, back: Vec2, scale: f64, line: f64, palette: &Palette) -> Vec<Mark> {
    let (place, outline) = (path::turned(centre, back, scale), line / scale);
    let mut marks = Vec::new();
    for stroke in prop.draw.iter() {
        let figure = match &stroke.figure {
            Figure::Rect([x, y, width, height]) => path::rectangle(*x, *y, x + width, y + height),
            Figure::Circle([x, y, radius]) => path::circle((*x, *y), *radius),
            Figure::Path(data) => BezPath::from_svg(data).unwrap_or_default(),
        };
        let tint = stroke.tint.filter(|_| palette.style == Style::Colour).map(Colour::rgb);
        let fill = tint.unwrap_or_else(|| palette.fill(stroke.material.or(prop.material)));
        match stroke.paint {
            Paint::Solid => marks.extend(Mark::outlined(figure, fill, palette.ink, outline)),
            Paint::Shade if palette.style == Style::Colour => {
                marks.push(Mark::Fill(figure.clone(), fill));
                marks.extend(Mark::outlined(figure, palette.ink.faded(60), palette.ink, outline));
            }
            Paint::Shade => marks.extend(Mark::outlined(figure, palette.shade, palette.ink, outline)),
            Paint::Black => marks.push(Mark::Fill(figure, palette.ink)),
            Paint::Line => marks.push(Mark::Line(figure, palette.ink, outline)),
            Paint::Fine => marks.push(Mark::Line(figure, palette.ink, outline * 0.58)),
        }
    }
    marks.into_iter().map(|mark| mark.transformed(place)).collect()
}
