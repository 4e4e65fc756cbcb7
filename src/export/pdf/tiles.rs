//! A battle map over several pages, at one inch to the square.

use kurbo::{Circle, Line, Point, Rect, Size, Vec2};

use super::fonts::Fonts;
use super::frame::{BLACK, Frame, Item, Pen, WHITE};
use super::press::{self, Leaf};
use super::text::{Measure, Setter, Type};
use super::vectors::Drawing;
use crate::draw::{Font, Mark, Scene};
use crate::error::Error;
use crate::export::{Paper, png};

const PT_PER_INCH: f64 = 72.0;
const MM_PER_INCH: f64 = 25.4;
/// What a page keeps for its marks, its label and the printer's grip, across and down.
const MARGINS_INCHES: (f64, f64) = (0.85, 1.2);
/// How far each tile runs on past its own squares.
const OVERLAP_INCHES: f64 = 0.2;
const DOTS_PER_INCH: u32 = 150;
/// A painting is held whole, so a very large one has fewer dots.
const MOST_DOTS: u32 = 60_000_000;

/// The pixels to a square at which to draw a map of this size for printing.
pub fn square_px((columns, rows): (u32, u32)) -> u32 {
    DOTS_PER_INCH.min((MOST_DOTS / (columns * rows)).isqrt())
}

pub fn write(picture: &Scene, name: &str, paper: Paper) -> Result<Vec<u8>, Error> {
    let (map, (short, long)) = (picture.view, paper.size_mm());
    let divide = |(width, height): (f64, f64)| {
        let fit = |mm: f64, margins: f64| (mm / MM_PER_INCH - margins - 2.0 * OVERLAP_INCHES).floor();
        let step = (fit(width, MARGINS_INCHES.0), fit(height, MARGINS_INCHES.1));
        ((map.width() / step.0).ceil() as u32, (map.height() / step.1).ceil() as u32, step, (width, height))
    };
    let [upright, turned] = [(short, long), (long, short)].map(divide);
    let (columns, rows, step, (width, height)) =
        if turned.0 * turned.1 < upright.0 * upright.1 { turned } else { upright };
    let (page, step) = (Size::new(width, height) / MM_PER_INCH, Size::new(step.0, step.1));
    let corner = (page - step).to_vec2() / 2.0 - Vec2::new(0.0, 0.1);
    let fonts = Fonts::with(&[])?;
    let mut setter = Setter::new(&fonts);
    let mut tile = |(row, column): (u32, u32)| {
        let own = Rect::from_origin_size((f64::from(column) * step.width, f64::from(row) * step.height), step);
        let (own, mut frame) = (own.intersect(map), Frame::default());
        let shown = own.inflate(OVERLAP_INCHES, OVERLAP_INCHES).intersect(map);
        let on_page = |part: Rect| (part - own.origin().to_vec2() + corner).scale_from_origin(PT_PER_INCH);
        let part = Scene { cell_px: DOTS_PER_INCH, ..picture.cropped(shown) };
        // Pages share a painting. A drawing becomes pixels, since each page would otherwise carry most of its paths.
        if part.layers.iter().flat_map(|(_, marks)| marks).any(|mark| matches!(mark, Mark::Bitmap(..))) {
            frame.items.push((on_page(shown).origin(), Item::Drawing(Drawing::of(&part, PT_PER_INCH))));
        } else {
            frame.push(Item::Png(png::write(&part)?, on_page(shown)));
        }
        let Rect { x0, y0, x1, y1 } = on_page(own);
        [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].into_iter().for_each(|at| cross(&mut frame, at.into()));
        let (row, column) = (row + 1, column + 1);
        let advice = "Print at 100%, trim to the crosses and lay cross on cross.";
        let label = [
            Type::new(Font::Bold, 8.5).says(format!("{name}: ")),
            Type::new(Font::Plain, 8.5).says(format!("row {row} of {rows}, column {column} of {columns}. {advice}")),
        ];
        let at = (corner + Vec2::new(0.15, step.height + 0.3)) * PT_PER_INCH;
        frame.place(at, setter.set(&label, Measure::of(step.width * PT_PER_INCH)));
        Ok(Leaf { frame, label: None })
    };
    let tiles = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))).map(&mut tile);
    press::print(
        tiles.collect::<Result<_, Error>>()?,
        page * PT_PER_INCH,
        name,
        "A battle map, at one inch to the square",
    )
}

/// Neighbouring tiles have these on the same spots of the map.
fn cross(frame: &mut Frame, at: Point) {
    for pen in [Pen::new(2.0, WHITE), Pen::new(0.5, BLACK)] {
        for arm in [Vec2::new(23.0, 0.0), Vec2::new(0.0, 23.0)] {
            frame.line(Line::new(at - arm, at + arm), pen);
        }
        frame.line(Circle::new(at, 5.8), pen);
    }
}
