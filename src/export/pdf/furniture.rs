//! What a book has besides its text: the cover, running heads, page numbers and ruled lines. Lengths are in points.

use kurbo::{Point, Rect};

use super::frame::{BLACK, Item, PageFrame, Pen, Type};
use super::look::{Compositor, GREY};
use super::sheet::PageSetup;
use super::text::TextWidth;
use super::vectors::VectorDrawing;
use crate::book::Book;
use crate::draw::{Font, Scene};

/// As many as the cover has room for.
const MOST_COMMANDS: usize = 6;
const BETWEEN_PICTURES: f64 = 12.0;
const RULED_EVERY: f64 = 18.0;
const TRACKED_HOURS: u32 = 4;

/// Each frame starts at the top left corner of the sheet's text.
impl Compositor<'_, '_> {
    pub fn cover(&mut self, book: &Book, art: &[Scene], sheet: &PageSetup) -> PageFrame {
        let (em, whole) = (sheet.size, Rect::new(0.0, 0.0, sheet.width(), sheet.height()));
        let (inner, mut cover) = (whole.inflate(-2.2 * em, 0.0), PageFrame::default());
        let measure = TextWidth::centred(inner.width());
        cover.line(whole, Pen::new(2.0, BLACK));
        cover.line(whole.inset(-4.0), Pen::new(0.5, BLACK));

        let title = Type::new(Font::Title, whole.width() / 11.5);
        let mut head = self.words(title, &book.title, TextWidth { leading: 0.0, ..measure });
        head.rule((0.35 * inner.width(), 0.65 * inner.width()), head.height + em, Pen::new(1.0, BLACK));
        head.stack(0.0, 2.0 * em, self.runs(&book.subtitle, Type::new(Font::Plain, 1.45 * em), measure));

        // An edit quotes all of its text.
        let is_brief = |line: &&String| !line.starts_with("delvewright edit") || line.len() <= 160;
        let mut commands = Vec::from_iter(book.commands.iter().take(MOST_COMMANDS).take_while(is_brief).cloned());
        let more = book.commands.len() - commands.len();
        commands.extend((more > 0).then(|| format!("and {more} more, which the end of module.md lists")));
        let small = Type::new(Font::Plain, em * if commands.concat().len() > 400 { 0.7 } else { 0.9 });
        let mut foot = self.runs(&book.colophon, small, measure);
        for command in commands {
            foot.stack(0.0, 0.15 * em, self.words(Type { is_literal: true, ..small.in_grey(GREY) }, &command, measure));
        }

        let (top, bottom) = (3.2 * em, whole.y1 - 2.0 * em - foot.height);
        let room = Rect::new(inner.x0, top + head.height, inner.x1, bottom).inflate(0.0, -1.8 * em);
        cover.place((inner.x0, top), head);
        cover.items.extend(stacked(art, room));
        cover.place((inner.x0, bottom), foot);
        cover
    }

    /// A chapter's title and the keys of a page's entries.
    pub fn running_head(&mut self, title: &str, keys: &str, sheet: &PageSetup) -> PageFrame {
        let (em, width) = (0.92 * sheet.size, sheet.width());
        let keys = self.words(Type::new(Font::Bold, em), keys, TextWidth::flush_right(width));
        let mut head = self.words(Type::new(Font::Italic, em).in_grey(GREY), title, TextWidth::of(0.85 * width));
        head.place((0.0, 0.0), keys);
        let mut frame = PageFrame::default();
        frame.place((0.0, -em - head.height), head);
        frame
    }

    pub fn page_number(&mut self, label: &str, sheet: &PageSetup) -> PageFrame {
        let em = 0.92 * sheet.size;
        let number = self.words(Type::new(Font::Bold, em), label, TextWidth::centred(sheet.width()));
        number.inset(0.0, sheet.height() + 1.2 * em)
    }

    /// A page on which to keep track of a level: ruled lines in two columns, shared among its `rooms`.
    pub fn record(&mut self, level: u32, rooms: &[String], sheet: &PageSetup) -> PageFrame {
        let (em, title) = (sheet.size, format!("Record of Level {level}"));
        let mut frame = self.words(Type::new(Font::Title, 1.35 * em), &title, TextWidth::of(sheet.width()));
        let (grey, use_for) = (Type::new(Font::Italic, em).in_grey(GREY), "What the party did, took and left alive.");
        frame.stack(0.0, 0.2 * em, self.words(grey, use_for, TextWidth::of(sheet.width())));
        let top = frame.height;
        let to_a_column = ((sheet.height() - top) / RULED_EVERY) as usize;
        let to_a_room = to_a_column / rooms.len().div_ceil(2).max(1);
        for (column, left) in [0.0, sheet.width() - sheet.column()].into_iter().enumerate() {
            // Too many rooms to have a line each are left for the DM to write in.
            let mut own = rooms.iter().skip(column * rooms.len().div_ceil(2)).take(rooms.len().div_ceil(2));
            for line in 0..to_a_column {
                let y = top + (line + 1) as f64 * RULED_EVERY;
                frame.rule((left, left + sheet.column()), y, Pen::new(0.3, 170));
                if let Some(room) = (line.checked_rem(to_a_room) == Some(0)).then(|| own.next()).flatten() {
                    let label = self.words(Type::new(Font::Bold, em), room, TextWidth::of(sheet.column()));
                    frame.place((left, y - label.height), label);
                }
            }
        }
        frame
    }

    /// As many ruled lines as there is room for. In a level they are under boxes for turns, six to the hour.
    pub fn notes(&mut self, height: f64, has_turns: bool, sheet: &PageSetup) -> PageFrame {
        let (em, width) = (sheet.size, sheet.width());
        let mut frame = self.words(Type::new(Font::Title, 1.35 * em), "Notes", TextWidth::of(width));
        if has_turns {
            let (side, gap) = (width / 44.0, 0.6 * em);
            let left = |hour: u32| width + gap - f64::from(TRACKED_HOURS - hour) * (6.0 * side + gap);
            let turns = Type::new(Font::Italic, em).in_grey(GREY);
            frame.place((0.0, 0.2 * em), self.words(turns, "Turns", TextWidth::flush_right(left(0) - gap)));
            for turn in 0..TRACKED_HOURS * 6 {
                let corner = (left(turn / 6) + f64::from(turn % 6) * side, 0.0);
                frame.line(Rect::from_origin_size(corner, (side, side)), Pen::new(0.4, GREY));
            }
        }
        for line in 2..=(height / RULED_EVERY) as u32 {
            frame.rule((0.0, width), f64::from(line) * RULED_EVERY, Pen::new(0.3, 170));
        }
        frame
    }
}

/// One above another in the middle of `room`, all of the greatest width that fits.
fn stacked(art: &[Scene], room: Rect) -> Vec<(Point, Item)> {
    let shape = |scene: &Scene| scene.view.height() / scene.view.width();
    let (tall, gaps) = (art.iter().map(shape).sum::<f64>(), BETWEEN_PICTURES * (art.len() as f64 - 1.0));
    let width = room.width().min((room.height() - gaps) / tall);
    let mut corner = room.center() - (width / 2.0, (width * tall + gaps) / 2.0);
    let mut next = |scene: &Scene| {
        let at = corner;
        corner.y += width * shape(scene) + BETWEEN_PICTURES;
        (at, Item::Drawing(VectorDrawing::of(scene, width / scene.view.width())))
    };
    art.iter().filter(|_| width > 0.0).map(&mut next).collect()
}
