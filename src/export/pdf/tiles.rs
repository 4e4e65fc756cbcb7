//! A map over several pages, at one inch to the square.

use kurbo::{Circle, Line, Point, Rect, Size, Vec2};

use super::covering;
use super::frame::{BLACK, Item, PageFrame, Pen, Type, WHITE};
use super::press::PrintedPage;
use super::text::{Setter, TextWidth};
use super::vectors::VectorDrawing;
use crate::draw::{Font, Mark, Scene};
use crate::error::Error;
use crate::export::{Paper, png};
use crate::geometry::{Bounds, Cell};

pub const PT_PER_INCH: f64 = 72.0;
const MM_PER_INCH: f64 = 25.4;
/// In inches: what a printer cannot reach at each edge, and the height of a page's label.
pub const GRIP: f64 = 0.25;
const LABEL: f64 = 0.18;
/// How far each tile runs on past its own squares, if its page has room.
const OVERLAP: f64 = 0.2;
const DOTS_PER_INCH: u32 = 150;
/// A painting is held whole, so a very large one has fewer dots.
const MOST_DOTS: u32 = 60_000_000;

/// The pixels to a square at which to draw a map of this size for printing.
pub fn square_px((columns, rows): (u32, u32)) -> u32 {
    DOTS_PER_INCH.min((MOST_DOTS / (columns * rows)).isqrt())
}

/// Upright.
pub fn inches(paper: Paper) -> Size {
    Size::from(paper.size_mm()) / MM_PER_INCH
}

/// The pages that show the `wanted` squares of a picture whose cells are squares, and their size in inches.
pub fn pages(
    picture: &Scene,
    wanted: &[Cell],
    name: &str,
    paper: Paper,
    setter: &mut Setter,
) -> Result<(Vec<PrintedPage>, Size), Error> {
    let upright = inches(paper);
    let sizes = [upright, Size::new(upright.height, upright.width)];
    let rooms = sizes.map(|page| page - Size::new(2.0 * GRIP, 2.0 * GRIP + LABEL));
    let (way_up, sheets) = covering::sheets(wanted, rooms);
    let (room, whole) = (rooms[way_up], Bounds::of(wanted.iter().copied()).rect());
    let mut leaves = Vec::new();
    // Sheets that do not fill a rectangle are hard to lay without a plan.
    if sheets.len() > 4 && sheets.iter().map(Rect::area).sum::<f64>() < whole.area() {
        leaves.push(plan(wanted, &sheets, room, name, setter));
    }
    for (number, &own) in (1..).zip(&sheets) {
        let spare = (room - own.size()).to_vec2() / 2.0;
        let shown = own.inflate(spare.x.clamp(0.0, OVERLAP), spare.y.clamp(0.0, OVERLAP)).intersect(picture.view);
        let on_page =
            |part: Rect| (part - own.origin().to_vec2() + spare + Vec2::splat(GRIP)).scale_from_origin(PT_PER_INCH);
        let (part, mut frame) = (Scene { cell_px: DOTS_PER_INCH, ..picture.cropped(shown) }, PageFrame::default());
        // Pages share a painting. A drawing becomes pixels, since each page would otherwise carry most of its paths.
        if part.layers.iter().flat_map(|(_, marks)| marks).any(|mark| matches!(mark, Mark::Bitmap(..))) {
            frame.items.push((on_page(shown).origin(), Item::Drawing(VectorDrawing::of(&part, PT_PER_INCH))));
        } else {
            frame.push(Item::Png(png::write(&part)?, on_page(shown)));
        }
        if sheets.len() > 1 {
            let Rect { x0, y0, x1, y1 } = on_page(own);
            [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].into_iter().for_each(|at| cross(&mut frame, at.into()));
        }
        let (corner, count) = (own.origin() - whole.origin(), sheets.len());
        let about = match count {
            1 => "Print at 100%.".to_owned(),
            _ => format!(
                "sheet {number} of {count}, {} in across and {} in down. Print at 100% and trim to the crosses.",
                corner.x, corner.y
            ),
        };
        label(&mut frame, name, about, room, setter);
        leaves.push(PrintedPage { frame, label: None });
    }
    Ok((leaves, sizes[way_up]))
}

/// Under the `room` that a page has for its picture.
fn label(frame: &mut PageFrame, name: &str, about: String, room: Size, setter: &mut Setter) {
    let spans = [Type::new(Font::Bold, 8.0).says(format!("{name}: ")), Type::new(Font::Plain, 8.0).says(about)];
    let at = Vec2::new(GRIP + 0.25, GRIP + room.height + 0.02) * PT_PER_INCH;
    frame.place(at, setter.set(&spans, TextWidth::of((room.width - 0.25) * PT_PER_INCH)));
}

/// The floor in grey, under the outline and the number of each sheet.
fn plan(wanted: &[Cell], sheets: &[Rect], room: Size, name: &str, setter: &mut Setter) -> PrintedPage {
    let (whole, mut frame) = (Bounds::of(wanted.iter().copied()).rect(), PageFrame::default());
    let scale = (room.width / whole.width()).min(room.height / whole.height()) * PT_PER_INCH;
    let on_page =
        |part: Rect| (part - whole.origin().to_vec2()).scale_from_origin(scale) + Vec2::splat(GRIP * PT_PER_INCH);
    wanted
        .iter()
        .for_each(|&it| frame.push(Item::Fill(on_page(Bounds::sized(it, 1, 1).rect()).inflate(0.1, 0.1), 210)));
    for (number, sheet) in (1_u32..).zip(sheets.iter().copied().map(on_page)) {
        frame.line(sheet, Pen::new(0.7, BLACK));
        let number = setter.set(&[Type::new(Font::Bold, 12.0).says(number.to_string())], TextWidth::centred(40.0));
        frame.place(sheet.center().to_vec2() - Vec2::new(20.0, 7.0), number);
    }
    label(&mut frame, name, "where each sheet lies.".to_owned(), room, setter);
    PrintedPage { frame, label: None }
}

/// Neighbouring tiles have these on the same spots of the map.
fn cross(frame: &mut PageFrame, at: Point) {
    for pen in [Pen::new(2.0, WHITE), Pen::new(0.5, BLACK)] {
        for arm in [Vec2::new(12.0, 0.0), Vec2::new(0.0, 12.0)] {
            frame.line(Line::new(at - arm, at + arm), pen);
        }
        frame.line(Circle::new(at, 4.0), pen);
    }
}
