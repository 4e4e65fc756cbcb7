//! How each piece of a book looks. Lengths are in points, or in ems where they are multiplied by a size.

use kurbo::{Point, Rect};

use super::frame::{BLACK, Grey, Item, PageFrame, Pen, Type, WHITE};
use super::galley::{Content, GalleyPiece};
use super::table::Row;
use super::text::{Setter, StyledWords, TextWidth};
use super::vectors::VectorDrawing;
use crate::book::{Anchor, Face, Heading, Lines, Outside, Run};
use crate::draw::{Font, Scene};

pub const GREY: Grey = 80;
const TINT: Grey = 236;
const INDENT: f64 = 0.85;
const BETWEEN_LINES: f64 = 0.16;
const TREASURE_MAP_HEIGHT: f64 = 19.0;
const TALLEST_PICTURE: f64 = 26.0;
/// A small picture is no larger than a browser shows it.
const PT_PER_PIXEL: f64 = 0.75;

pub struct Compositor<'a, 'f> {
    pub setter: &'a mut Setter<'f>,
    /// The printed number of an anchor's page, unless it is in sight or the book lacks it.
    pub page_of: &'a dyn Fn(&Anchor) -> Option<String>,
    /// Other words to set a link to an anchor in, for measuring.
    pub stand_in: &'a dyn Fn(&Anchor) -> Option<String>,
}

impl Compositor<'_, '_> {
    /// Nothing for a map, which needs no measuring. A handout keeps room for its `treasure_map` even without it.
    pub fn piece(&mut self, piece: &GalleyPiece, width: f64, treasure_map: Option<&Scene>) -> PageFrame {
        let em = piece.size;
        let mut frame = match &piece.content {
            Content::Title(it) => self.underlined(it, 2.2 * em, 0.25 * em, 1.2, width),
            Content::Section(it) => self.underlined(it, 1.35 * em, 0.1 * em, 0.6, width),
            Content::Entry(it) => self.entry(it, 1.08 * em, width),
            Content::RunIn(it, runs) => {
                let mut spans = vec![Type::new(Font::Bold, em).says(format!("{}. ", it.text))];
                spans.extend(self.spans(runs, Type::new(Font::Plain, em)));
                let measure = TextWidth::of(width);
                self.setter.set(&spans, if em < 7.5 { TextWidth { leading: 0.0, ..measure } } else { measure })
            }
            Content::Paragraph(lines) => self.lines(lines, em, width),
            Content::Bullet(lines) => {
                let mut dot = self.words(Type::new(Font::Plain, em).in_grey(GREY), "•", TextWidth::of(width));
                dot.place((INDENT * em, 0.0), self.lines(lines, em, width - INDENT * em));
                dot
            }
            Content::Indented(lines) => self.lines(lines, em, width - INDENT * em).inset(INDENT * em, 0.0),
            Content::Row(row) => self.row(row, em * row.scale, width),
            Content::Listing(it) => self.listing(it, em, width),
            Content::Handout { cue, text, treasure } => {
                self.handout([cue, text], treasure.map(|_| treasure_map), em, width)
            }
            Content::Map(_) => PageFrame::default(),
            Content::Picture(scene) => {
                let fitted = (width / scene.view.width()).min(TALLEST_PICTURE * em / scene.view.height());
                let scale = fitted.min(PT_PER_PIXEL);
                let corner = Point::new((width - scene.view.width() * scale) / 2.0, 0.0);
                PageFrame {
                    height: scene.view.height() * scale,
                    items: vec![(corner, Item::Drawing(VectorDrawing::of(scene, scale)))],
                }
            }
        };
        if let Some(heading) = piece.heading() {
            frame.push(Item::Target(heading.anchor.clone()));
            let is_listed = !matches!(piece.content, Content::RunIn(..));
            is_listed.then(|| frame.push(Item::Bookmark(heading.depth, heading.text.clone())));
        }
        frame
    }

    pub fn words(&mut self, style: Type, words: &str, measure: TextWidth) -> PageFrame {
        self.setter.set(&[style.says(words)], measure)
    }

    pub fn runs(&mut self, runs: &[Run], style: Type, measure: TextWidth) -> PageFrame {
        self.setter.set(&self.spans(runs, style), measure)
    }

    fn spans<'r>(&self, runs: &'r [Run], plain: Type) -> Vec<StyledWords<'r>> {
        let bold = Type { font: if plain.font == Font::Italic { Font::BoldItalic } else { Font::Bold }, ..plain };
        let italic = Type { font: Font::Italic, ..plain };
        let mut spans = Vec::with_capacity(runs.len());
        for Run { text, face, link, outside, .. } in runs {
            let style = match face {
                _ if link.as_ref().is_some_and(|to| to.room().is_some()) => bold,
                Face::Plain => plain,
                Face::Bold => bold,
                Face::Italic => italic,
                Face::Code => Type { is_literal: true, ..italic },
                Face::Stats => Type { size: 0.92 * plain.size, ..italic },
            };
            let words = link.as_ref().and_then(self.stand_in).map_or(text.into(), Into::into);
            let address = outside.as_deref().and_then(Outside::on_the_web);
            spans.push(StyledWords { words, style, link: link.as_ref(), address });
            // A creature's stats stand wherever it does, so its page would only be clutter.
            let page = link.as_ref().filter(|to| !to.is_creature()).and_then(self.page_of);
            let small = Type { size: 0.82 * plain.size, grey: GREY, ..plain };
            spans.extend(page.map(|page| small.says(format!("\u{a0}p.\u{a0}{page}"))));
        }
        spans
    }

    fn lines(&mut self, lines: &Lines, em: f64, width: f64) -> PageFrame {
        let (mut frame, plain) = (PageFrame::default(), Type::new(Font::Plain, em));
        for line in lines {
            let set = if line.first().is_some_and(|run| run.face == Face::Stats) {
                let stats = self.runs(line, plain, TextWidth::of(width - 0.45 * em)).inset(0.45 * em, 0.05 * em);
                let bar = Rect::new(0.0, 0.0, 1.4, stats.height);
                stats.over(Item::Fill(bar, 165))
            } else {
                self.runs(line, plain, TextWidth::of(width))
            };
            frame.stack(0.0, BETWEEN_LINES * em, set);
        }
        frame
    }

    fn underlined(&mut self, heading: &Heading, size: f64, gap: f64, rule: f64, width: f64) -> PageFrame {
        let mut frame = self.words(Type::new(Font::Title, size), &heading.text, TextWidth::of(width));
        frame.height += gap;
        frame.rule((0.0, width), frame.height, Pen::new(rule, BLACK));
        frame
    }

    fn entry(&mut self, heading: &Heading, em: f64, width: f64) -> PageFrame {
        let ((key, name), bold, margin) = (heading.key_and_name(), Type::new(Font::Bold, em), 0.35 * em);
        let mut frame = self.words(bold.in_grey(WHITE), key.unwrap_or_default(), TextWidth::of(width));
        let divide = if key.is_some() { self.setter.end() + 2.0 * margin } else { 0.0 };
        frame.place((divide, 0.0), self.words(bold, name, TextWidth::of(width - divide - 2.0 * margin)));
        let frame = frame.inset(margin, 0.1 * em);
        let band = |left, right, grey| Item::Fill(Rect::new(left, 0.0, right, frame.height), grey);
        [band(0.0, divide, 25), band(divide, width, TINT)].into_iter().fold(frame, PageFrame::over)
    }

    fn row(&mut self, row: &Row, em: f64, width: f64) -> PageFrame {
        let mut cell = |(lines, share): (&Lines, &f64)| {
            let mut frame = self.lines(lines, em, share * width - 0.6 * em);
            if lines.is_empty() {
                frame.height = 1.3 * em;
                frame.line(Rect::new(0.0, 0.0, frame.height, frame.height), Pen::new(0.5, BLACK));
            }
            frame.inset(0.3 * em, 0.13 * em)
        };
        let cells = Vec::from_iter(row.cells.iter().zip(&row.shares).map(&mut cell));
        let height = cells.iter().map(|cell| cell.height).fold(0.0, f64::max);
        let (mut frame, mut x) = (PageFrame::default(), 0.0);
        match row.number {
            0 => frame.rule((0.0, width), height, Pen::new(0.6, BLACK)),
            number if number.is_multiple_of(2) => frame.push(Item::Fill(Rect::new(0.0, 0.0, width, height), TINT)),
            _ => {}
        }
        for (cell, share) in cells.into_iter().zip(&row.shares) {
            frame.place((x, if row.number == 0 { height - cell.height } else { 0.0 }), cell);
            x += share * width;
        }
        frame
    }

    fn listing(&mut self, heading: &Heading, em: f64, width: f64) -> PageFrame {
        let (indent, leader_end) = (f64::from(heading.depth - 1) * em, width - 2.6 * em);
        let style = Type::new(if heading.depth == 1 { Font::Bold } else { Font::Plain }, em);
        let mut frame = self.words(style, &heading.text, TextWidth::of(leader_end - indent)).inset(indent, 0.0);
        let (leader, dots) = (indent + self.setter.end() + 0.3 * em, Some([0.5, 1.0]));
        frame.rule(
            (leader.min(leader_end), leader_end),
            frame.height - 0.26 * em,
            Pen { dashes: dots, ..Pen::new(0.5, BLACK) },
        );
        let page = (self.page_of)(&heading.anchor).unwrap_or_default();
        let page = self.words(Type::new(Font::Plain, em), &page, TextWidth::flush_right(width));
        frame.place((0.0, frame.height - page.height), page);
        frame.push(Item::Link(Rect::new(indent, 0.0, width, frame.height), heading.anchor.clone()));
        frame
    }

    fn handout(&mut self, [cue, text]: [&[Run]; 2], map: Option<Option<&Scene>>, em: f64, width: f64) -> PageFrame {
        let (margin, inner) = (1.1 * em, width - 2.2 * em);
        let mut card = PageFrame { height: map.map_or(0.0, |_| TREASURE_MAP_HEIGHT * em), items: Vec::new() };
        if let Some(scene) = map.flatten() {
            let scale = (inner / scene.view.width()).min(card.height / scene.view.height());
            let spare = kurbo::Size::new(inner, card.height) - scene.view.size() * scale;
            card.items.push(((spare / 2.0).to_vec2().to_point(), Item::Drawing(VectorDrawing::of(scene, scale))));
        }
        let roomy = TextWidth { leading: 0.21, ..TextWidth::of(inner) };
        card.stack(0.0, 0.7 * em, self.runs(text, Type::new(Font::Italic, 1.2 * em), roomy));
        let mut card = card.inset(margin, margin);
        card.line(Rect::new(0.0, 0.0, width, card.height), Pen { dashes: Some([3.0, 3.0]), ..Pen::new(0.5, BLACK) });
        let mut frame = self.runs(cue, Type::new(Font::Plain, 0.85 * em).in_grey(GREY), TextWidth::of(width));
        frame.stack(0.0, 0.4 * em, card);
        frame
    }
}
