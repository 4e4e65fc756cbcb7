//! Lettering that may be spaced, turned and bent. Each letter is a stamp, so a file holds its outline once.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use crate::draw::fonts::{Font, as_written};
use crate::draw::lettering::Lettering;
use crate::draw::{Colour, Mark, OwnFonts, path};
use crate::geometry::plots::line::unit;

#[derive(Clone, Copy)]
pub struct Typeface {
    pub font: Font,
    pub size: f64,
    /// Extra room between letters, in ems.
    pub spacing: f64,
    pub colour: Colour,
    pub halo: Colour,
}

/// Where a line of lettering lies.
#[derive(Clone, Copy)]
pub struct Baseline {
    pub middle: Point,
    pub along: Vec2,
    /// How far it falls away at a distance of one from its middle.
    pub bend: f64,
}

impl Baseline {
    pub fn level(middle: Point) -> Self {
        Self { middle, along: Vec2::new(1.0, 0.0), bend: 0.0 }
    }
}

/// One em high, round its own middle.
struct Piece {
    outline: BezPath,
    width: f64,
    bounds: Rect,
}

/// Lines of pieces, each with its distance from the middle of its line in ems.
pub struct LabelLines {
    words: String,
    hand: Typeface,
    pieces: Vec<(usize, Vec2)>,
    /// Of its longest line.
    pub width: f64,
}

#[derive(Default)]
pub struct Script {
    fonts: OwnFonts,
    pieces: Vec<Piece>,
    numbers: BTreeMap<(Font, String), usize>,
    /// By piece, colour, and whether it is a halo.
    stamps: BTreeMap<(usize, [u8; 4], bool), Arc<[Mark]>>,
}

impl Script {
    pub fn new(fonts: &OwnFonts) -> Self {
        Self { fonts: fonts.clone(), ..Self::default() }
    }

    fn piece(&mut self, font: Font, letters: &str) -> usize {
        *self.numbers.entry((font, letters.to_owned())).or_insert_with(|| {
            let lettering = Lettering::of_name(letters, font, 1.0, &self.fonts);
            let (width, outline) = (lettering.width, lettering.into_outline());
            // A space still keeps a river from running between two words.
            let least = Rect::from_center_size(Point::new(0.0, 0.08), (width, 0.45));
            self.pieces.push(Piece { bounds: outline.bounding_box().union(least), outline, width });
            self.pieces.len() - 1
        })
    }

    /// A newline in the words starts another line. Figures are cut in pairs, since a hex's number is two of them.
    pub fn phrase(&mut self, words: &str, hand: Typeface) -> LabelLines {
        const LEADING: f64 = 0.95;
        let mut phrase = LabelLines { words: words.replace('\n', " "), hand, pieces: Vec::new(), width: 0.0 };
        let last_line = words.lines().count().saturating_sub(1) as f64;
        for (row, line) in (0..).zip(words.lines()) {
            let letters = as_written(line);
            let cuts = letters.chunks(if letters.iter().all(char::is_ascii_digit) { 2 } else { 1 });
            let pieces: Vec<usize> = cuts.map(|cut| self.piece(hand.font, &String::from_iter(cut))).collect();
            let advance = |piece: usize| self.pieces[piece].width + hand.spacing;
            let width: f64 = pieces.iter().map(|&piece| advance(piece)).sum();
            let mut x = -width / 2.0;
            for piece in pieces {
                phrase
                    .pieces
                    .push((piece, Vec2::new(x + advance(piece) / 2.0, (f64::from(row) - last_line / 2.0) * LEADING)));
                x += advance(piece);
            }
            phrase.width = phrase.width.max(width * hand.size);
        }
        phrase
    }

    /// The box round each of a phrase's letters.
    pub fn boxes<'s>(&'s self, phrase: &'s LabelLines, line: Baseline) -> impl Iterator<Item = Rect> + 's {
        phrase.places(line).map(|(piece, place)| place.transform_rect_bbox(self.pieces[piece].bounds))
    }

    pub fn write(&mut self, phrase: &LabelLines, line: Baseline) -> Mark {
        let mut marks = Vec::new();
        for (colour, is_halo) in [(phrase.hand.halo, true), (phrase.hand.colour, false)] {
            for (piece, place) in phrase.places(line).filter(|(piece, _)| !self.pieces[*piece].outline.is_empty()) {
                let outline = || self.pieces[piece].outline.clone();
                let stamp = self.stamps.entry((piece, colour.0, is_halo)).or_insert_with(|| {
                    [if is_halo { Mark::Line(outline(), colour, 0.2) } else { Mark::Fill(outline(), colour) }].into()
                });
                marks.push(Mark::Stamp(stamp.clone(), place));
            }
        }
        Mark::Words(phrase.words.clone(), marks)
    }
}

impl LabelLines {
    fn places(&self, Baseline { middle, along, bend }: Baseline) -> impl Iterator<Item = (usize, Affine)> + '_ {
        self.pieces.iter().map(move |&(piece, offset)| {
            let (Vec2 { x, y }, down) = (offset * self.hand.size, along.turn_90());
            let top = -unit(along + down * (2.0 * bend * x)).turn_90();
            (piece, path::turned(middle + along * x + down * (y + bend * x * x), top, self.hand.size))
        })
    }
}
