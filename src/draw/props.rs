//! Draws a prop from its row.

use kurbo::{BezPath, ParamCurve, Point, Shape, Vec2};

use super::look::Style;
use super::style::Palette;
use super::{Colour, Mark, path};
use crate::content::{Paint, Prop};

/// A shape's outline is no wider than this share of its girth, so that ink does not fill in a small thing.
const OUTLINE_SHARE: f64 = 0.13;
/// The thinnest outline, and the width of a fine line, as shares of a full outline.
const THINNEST: f64 = 0.42;

/// `scale` takes the drawing's feet to the map's cells, and `line` is the width of its outline in cells.
pub fn draw(prop: &Prop, centre: Point, back: Vec2, scale: f64, line: f64, palette: &Palette) -> Vec<Mark> {
    let (place, full) = (path::turned(centre, back, scale), line / scale);
    let (thin, is_colour) = (full * THINNEST, palette.style == Style::Colour);
    let mut marks = Vec::with_capacity(2 * prop.draw.len());
    for stroke in prop.draw.iter().filter(|it| is_colour || !matches!(it.paint, Paint::Grain | Paint::Wash)) {
        let figure = stroke.figure.outline();
        let outline = (girth(&figure) * OUTLINE_SHARE).max(thin).min(full);
        let tint = stroke.tint.filter(|_| is_colour).map(Colour::rgb);
        let fill = tint.unwrap_or_else(|| palette.fill(stroke.material.or(prop.material)));
        match stroke.paint {
            // A speck would be a blot of ink.
            Paint::Solid | Paint::Shade if figure.bounding_box().size().max_side() < thin * 2.0 => {
                marks.extend(is_colour.then_some(Mark::Fill(figure, fill)));
            }
            Paint::Solid => marks.extend(Mark::outlined(figure, fill, palette.ink, outline)),
            Paint::Shade if is_colour => {
                marks.push(Mark::Fill(figure.clone(), fill));
                marks.extend(Mark::outlined(figure, palette.ink.faded(60), palette.ink, outline));
            }
            Paint::Shade => marks.extend(Mark::outlined(figure, palette.shade, palette.ink, outline)),
            Paint::Black => marks.push(Mark::Fill(figure, palette.ink)),
            Paint::Wash => marks.push(Mark::Fill(figure, fill)),
            Paint::Line => marks.push(Mark::Line(figure, tint.unwrap_or(palette.ink), full * 0.75)),
            Paint::Fine => marks.push(Mark::Line(figure, tint.unwrap_or(palette.ink), thin)),
            Paint::Grain => marks.push(Mark::Line(figure, tint.unwrap_or(palette.ink.faded(80)), thin * 0.8)),
        }
    }
    marks.into_iter().map(|mark| mark.transformed(place)).collect()
}

/// The side of a square, and about twice the width of a thin bar or ring.
fn girth(figure: &BezPath) -> f64 {
    let round: f64 = figure.segments().map(|side| side.start().distance(side.end())).sum();
    4.0 * figure.area().abs() / round.max(f64::EPSILON)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;

    fn line_widths(id: &str, style: Style) -> Vec<f64> {
        let prop = Content::builtin().unwrap().prop(id).unwrap();
        let marks = draw(prop, Point::ZERO, Vec2::new(0.0, -1.0), 1.0, 0.4, &Palette::of(style));
        marks.iter().filter_map(|mark| if let Mark::Line(_, _, width) = mark { Some(*width) } else { None }).collect()
    }

    #[test]
    fn ink_outlines_a_small_thing_thinly_and_leaves_out_its_grain() {
        let (table, stool) = (line_widths("table", Style::Ink), line_widths("stool", Style::Ink));
        assert_eq!(table, [0.4]);
        assert!(stool.len() == 1 && stool[0] < 0.25, "{stool:?}");
        assert!(line_widths("table", Style::Colour).len() > 1);
    }
}
