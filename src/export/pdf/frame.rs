//! Text, rules and pictures at their places on a page, or on a part of one. Lengths are in points.

use std::sync::Arc;

use krilla::text::KrillaGlyph;
use kurbo::{BezPath, Point, Rect, Shape, Vec2};

use super::vectors::VectorDrawing;
use crate::book::Anchor;
use crate::draw::Font;

/// From 0 for black to 255 for white.
pub type Grey = u8;
pub const BLACK: Grey = 0;
pub const WHITE: Grey = 255;

#[derive(Clone, Copy)]
pub struct Pen {
    pub width: f64,
    pub grey: Grey,
    /// The lengths of a dash and a gap.
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    pub const fn new(width: f64, grey: Grey) -> Self {
        Self { width, grey, dashes: None }
    }
}

pub enum Item {
    /// From the left end of their baseline.
    Glyphs(Glyphs),
    Fill(Rect, Grey),
    Line(BezPath, Pen),
    Drawing(VectorDrawing),
    Png(Vec<u8>, Rect),
    /// It does nothing in a file that lacks its target.
    Link(Rect, Anchor),
    WebLink(Rect, String),
    Target(Anchor),
    /// Its depth, from 1, and its words.
    Bookmark(u32, String),
}

/// Its items are in the order that they are drawn, which is also the order that their text is read.
#[derive(Default)]
pub struct PageFrame {
    pub height: f64,
    pub items: Vec<(Point, Item)>,
}

impl PageFrame {
    pub fn push(&mut self, item: Item) {
        self.items.push((Point::ZERO, item));
    }

    pub fn line(&mut self, shape: impl Shape, pen: Pen) {
        self.push(Item::Line(shape.to_path(0.1), pen));
    }

    /// Across from `left` to `right`, at the height `y`.
    pub fn rule(&mut self, (left, right): (f64, f64), y: f64, pen: Pen) {
        self.line(kurbo::Line::new((left, y), (right, y)), pen);
    }

    /// It grows to hold the other.
    pub fn place(&mut self, at: impl Into<Vec2>, other: Self) {
        let at = at.into();
        self.height = self.height.max(at.y + other.height);
        self.items.extend(other.items.into_iter().map(|(point, item)| (point + at, item)));
    }

    /// Below all that it holds, after a gap unless it is the first thing.
    pub fn stack(&mut self, x: f64, gap: f64, other: Self) {
        self.place((x, if self.height > 0.0 { self.height + gap } else { 0.0 }), other);
    }

    /// With a margin at its left, and one above and below.
    pub fn inset(self, x: f64, y: f64) -> Self {
        let mut outer = Self { height: self.height + 2.0 * y, items: Vec::new() };
        outer.place((x, y), self);
        outer
    }

    pub fn over(mut self, backdrop: Item) -> Self {
        self.items.insert(0, (Point::ZERO, backdrop));
        self
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Type {
    pub font: Font,
    pub size: f64,
    pub grey: Grey,
    /// For what is to be typed: each character keeps its own glyph, and no word is divided.
    pub is_literal: bool,
}

impl Type {
    pub const fn new(font: Font, size: f64) -> Self {
        Self { font, size, grey: BLACK, is_literal: false }
    }

    pub const fn in_grey(self, grey: Grey) -> Self {
        Self { grey, ..self }
    }
}

/// A stretch of one line, in one font and colour.
pub struct Glyphs {
    pub font: krilla::text::Font,
    pub style: Type,
    pub glyphs: Vec<KrillaGlyph>,
    /// Of the whole paragraph.
    pub text: Arc<str>,
}
