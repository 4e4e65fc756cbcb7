//! Sheets of tokens to cut out, at one inch to the square.

use std::collections::BTreeSet;

use kurbo::{Size, Vec2};

use super::frame::{Item, PageFrame, Type};
use super::press::PrintedPage;
use super::text::{Setter, TextWidth};
use super::tiles::{GRIP, PT_PER_INCH};
use super::vectors::VectorDrawing;
use crate::draw::token::TokenFace;
use crate::draw::{Colour, Font, OwnFonts, Scene};
use crate::geometry::{Bounds, Cell};

/// In inches, for the line that says whose initials are whose.
const KEY: f64 = 0.5;

/// Each token so many times, on pages of this size in inches. The largest are first, and the rest fill their gaps.
pub fn pages(
    mut tokens: Vec<(TokenFace, usize)>,
    page: Size,
    is_ink: bool,
    fonts: &OwnFonts,
    setter: &mut Setter,
) -> Vec<PrintedPage> {
    let room = page - Size::new(2.0 * GRIP, 2.0 * GRIP + KEY);
    let squares = Bounds::sized(Cell::new(0, 0), (room.width + 1e-6) as i32, (room.height + 1e-6) as i32);
    let left = (page.width - f64::from(squares.width())) / 2.0;
    tokens.sort_by_key(|(token, _)| (-token.span(), token.name.clone()));
    let mut sheets: Vec<(BTreeSet<Cell>, PageFrame, BTreeSet<String>)> = Vec::new();
    for (token, count) in tokens {
        let (span, picture) = (token.span(), Scene { paper: Colour::rgb(0xffffff), ..token.picture(is_ink, fonts) });
        let space = |free: &BTreeSet<Cell>| {
            squares.cells().map(|it| Bounds::sized(it, span, span)).find(|it| it.cells().all(|it| free.contains(&it)))
        };
        for _ in 0..count {
            let found = sheets.iter().enumerate().find_map(|(i, (free, ..))| Some((i, space(free)?)));
            let (sheet, place) = found.unwrap_or_else(|| {
                sheets.push((squares.cells().collect(), PageFrame::default(), BTreeSet::new()));
                (sheets.len() - 1, Bounds::sized(squares.min, span, span))
            });
            let (free, frame, key) = &mut sheets[sheet];
            free.retain(|square| !place.contains(*square));
            let at = (place.rect().origin().to_vec2() + Vec2::new(left, GRIP)) * PT_PER_INCH;
            frame
                .items
                .push((at.to_point(), Item::Drawing(VectorDrawing::of(&picture, f64::from(span) * PT_PER_INCH))));
            key.insert(format!("{} {}", token.initials(), token.name).replace(' ', "\u{a0}"));
        }
    }
    let leaf = |(_, mut frame, key): (_, PageFrame, BTreeSet<String>)| {
        let key = Vec::from_iter(key).join(" · ");
        let spans = [Type::new(Font::Bold, 7.0).says("Print at 100%. "), Type::new(Font::Plain, 7.0).says(key)];
        let at = Vec2::new(GRIP, GRIP + f64::from(squares.height()) + 0.03) * PT_PER_INCH;
        frame.place(at, setter.set(&spans, TextWidth::of(room.width * PT_PER_INCH)));
        PrintedPage { frame, label: None }
    };
    sheets.into_iter().map(leaf).collect()
}
