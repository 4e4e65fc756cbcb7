//! Shapes styled text and breaks it into lines, with Parley. Lengths are in points.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use krilla::text::{GlyphId, KrillaGlyph};
use kurbo::{Point, Rect};
use parley::setting::Tag;
use parley::{
    Alignment, AlignmentOptions, FontContext, FontFeature, FontFeatures, Layout, LayoutContext, LineBreakContext,
    OverflowWrap,
};

use super::fonts::Fonts;
use super::frame::{Glyphs, Item, PageFrame, Type};
use crate::book::Anchor;

/// In ems of a paragraph's largest type.
const ASCENT: f64 = 0.8;
const DESCENT: f64 = 0.26;
const LEADING: f64 = 0.1;
/// A word too long for its line is divided, except in a cell as narrow as this, where it may run into the padding.
const NARROW: f64 = 9.0;

const FEATURES: [FontFeature; 3] = [
    FontFeature::new(Tag::new(b"lnum"), 1),
    FontFeature::new(Tag::new(b"liga"), 0),
    FontFeature::new(Tag::new(b"calt"), 0),
];

pub struct StyledWords<'a> {
    pub words: Cow<'a, str>,
    pub style: Type,
    pub link: Option<&'a Anchor>,
    /// On the web.
    pub address: Option<&'a str>,
}

impl Type {
    pub fn says<'a>(self, words: impl Into<Cow<'a, str>>) -> StyledWords<'a> {
        StyledWords { words: words.into(), style: self, link: None, address: None }
    }
}

/// The room that a paragraph is set in.
#[derive(Clone, Copy)]
pub struct TextWidth {
    pub width: f64,
    pub alignment: Alignment,
    /// Between lines, in ems.
    pub leading: f64,
}

impl TextWidth {
    pub fn of(width: f64) -> Self {
        Self { width, alignment: Alignment::Left, leading: LEADING }
    }

    pub fn centred(width: f64) -> Self {
        Self { alignment: Alignment::Center, ..Self::of(width) }
    }

    pub fn flush_right(width: f64) -> Self {
        Self { alignment: Alignment::Right, ..Self::of(width) }
    }
}

pub struct Setter<'f> {
    fonts: &'f Fonts,
    font_context: FontContext,
    /// Each brush is the position of a span.
    context: LayoutContext<usize>,
    layout: Layout<usize>,
}

impl<'f> Setter<'f> {
    pub fn new(fonts: &'f Fonts) -> Self {
        Self { fonts, font_context: fonts.context(), context: LayoutContext::new(), layout: Layout::new() }
    }

    pub fn set(&mut self, spans: &[StyledWords], measure: TextWidth) -> PageFrame {
        let text = self.lay_out(spans, measure);
        let em = spans.iter().map(|span| span.style.size).fold(0.0, f64::max);
        let mut frame = PageFrame::default();
        for (number, line) in self.layout.lines().enumerate().filter(|_| !text.is_empty()) {
            let top = number as f64 * (ASCENT + DESCENT + measure.leading) * em;
            frame.height = top + (ASCENT + DESCENT) * em;
            let mut x = f64::from(line.metrics().offset);
            for run in line.runs() {
                let mut clusters = run.visual_clusters().peekable();
                while let Some(position) = clusters.peek().map(|cluster| cluster.style().brush) {
                    let (StyledWords { style, link, address, .. }, left, mut glyphs) =
                        (&spans[position], x, Vec::new());
                    while let Some(cluster) = clusters.next_if(|cluster| cluster.style().brush == position) {
                        add_cluster(&mut glyphs, cluster.glyphs(), cluster.text_range(), run.font_size());
                        x += cluster.glyphs().map(|glyph| f64::from(glyph.advance)).sum::<f64>();
                    }
                    let (font, text) = (self.fonts.for_pdf(run.font()), text.clone());
                    let glyphs = font.map(|font| Item::Glyphs(Glyphs { font, style: *style, glyphs, text }));
                    frame.items.extend(glyphs.map(|it| (Point::new(left, top + ASCENT * em), it)));
                    let area = Rect::new(left, top, x, frame.height);
                    link.iter().for_each(|&to| frame.push(Item::Link(area, to.clone())));
                    address.iter().for_each(|&to| frame.push(Item::WebLink(area, to.to_owned())));
                }
            }
        }
        frame
    }

    /// Where the last line of the text that was set last ends.
    pub fn end(&self) -> f64 {
        self.layout.lines().last().map_or(0.0, |line| f64::from(line.metrics().offset + line.metrics().advance))
    }

    fn lay_out(&mut self, spans: &[StyledWords], measure: TextWidth) -> Arc<str> {
        let (mut text, mut ranges) = (String::new(), Vec::with_capacity(spans.len()));
        for span in spans {
            let start = text.len();
            text.extend(span.words.chars().map(|letter| if letter.is_control() { ' ' } else { letter }));
            ranges.push(start..text.len());
        }
        let mut builder = self.context.style_run_builder(&mut self.font_context, &text, 1.0, false);
        let is_literal = spans.iter().any(|span| span.style.is_literal);
        builder.set_line_break_override(Some(if is_literal { &only_at_spaces } else { &not_within_odds }));
        for (position, (StyledWords { style, .. }, range)) in spans.iter().zip(ranges).enumerate() {
            if !range.is_empty() {
                let style = builder.push_style(parley::TextStyle {
                    font_family: self.fonts.families(style.font).into(),
                    font_size: style.size as f32,
                    font_features: FontFeatures::from(&FEATURES[..if style.is_literal { 3 } else { 1 }]),
                    overflow_wrap: if measure.width < NARROW * style.size {
                        OverflowWrap::Normal
                    } else {
                        OverflowWrap::Anywhere
                    },
                    brush: position,
                    ..Default::default()
                });
                builder.push_style_run(style, range);
            }
        }
        if text.is_empty() {
            self.layout.clear();
        } else {
            builder.build_into(&mut self.layout, &text);
            self.layout.set_alignment(measure.alignment, AlignmentOptions::default());
            self.layout.break_all_lines(Some(measure.width as f32));
        }
        text.into()
    }
}

fn only_at_spaces(at: LineBreakContext) -> Option<bool> {
    (at.before != ' ').then_some(false)
}

/// Such as `2-in-6`.
fn not_within_odds(at: LineBreakContext) -> Option<bool> {
    (at.before == '-' && !at.before_before.is_some_and(char::is_alphabetic)).then_some(false)
}

/// A cluster with no glyphs is the rest of a ligature, whose glyph stands for its text too.
fn add_cluster(all: &mut Vec<KrillaGlyph>, glyphs: impl Iterator<Item = parley::Glyph>, text: Range<usize>, size: f32) {
    let before = all.len();
    all.extend(glyphs.map(|glyph| KrillaGlyph {
        glyph_id: GlyphId::new(glyph.id),
        text_range: text.clone(),
        x_advance: glyph.advance / size,
        x_offset: glyph.x / size,
        y_offset: -glyph.y / size,
        y_advance: 0.0,
        location: None,
    }));
    if let Some(ligature) = all.last().map(|last| last.text_range.clone()).filter(|_| all.len() == before) {
        let own = all.iter_mut().rev().take_while(|glyph| glyph.text_range == ligature);
        own.for_each(|glyph| glyph.text_range = ligature.start.min(text.start)..ligature.end.max(text.end));
    }
}
