//! Lettering set from stamps, since a town's map has some two thousand letters and only a few dozen shapes.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Affine, Point, Vec2};

use crate::draw::fonts::{Font, as_written};
use crate::draw::lettering::Lettering;
use crate::draw::{Colour, Mark, OwnFonts, path};
use crate::geometry::plots::line;

/// In ems.
const HALO: f64 = 0.28;

/// A letter in a font and colour, and whether it is the halo that goes behind.
type Sort = (char, u8, [u8; 4], bool);

pub struct TypeCase {
    fonts: OwnFonts,
    sorts: BTreeMap<Sort, (Arc<[Mark]>, f64)>,
}

#[derive(Clone, Copy)]
pub struct LetterStyle {
    pub font: Font,
    pub size: f64,
    pub ink: Colour,
    pub halo: Option<Colour>,
}

impl TypeCase {
    pub fn new(fonts: &OwnFonts) -> Self {
        Self { fonts: fonts.clone(), sorts: BTreeMap::new() }
    }

    /// A letter one unit in size, centred on the origin, and its width.
    fn sort(&mut self, letter: char, font: Font, colour: Colour, is_halo: bool) -> (Arc<[Mark]>, f64) {
        let cast = || {
            let lettering = Lettering::of_name(&letter.to_string(), font, 1.0, &self.fonts);
            let (width, outline) = (lettering.width, lettering.into_outline());
            (Arc::from([if is_halo { Mark::Line(outline, colour, HALO) } else { Mark::Fill(outline, colour) }]), width)
        };
        self.sorts.entry((letter, font as u8, colour.0, is_halo)).or_insert_with(cast).clone()
    }

    pub fn width(&mut self, words: &str, how: LetterStyle) -> f64 {
        words.chars().map(|letter| self.sort(letter, how.font, how.ink, false).1).sum::<f64>() * how.size
    }

    /// Level, and centred on a point.
    pub fn centred(&mut self, words: &str, how: LetterStyle, at: Point) -> Mark {
        let half = self.width(words, how) / 2.0;
        self.set(words, how, |along| (at + (along - half, 0.0), Vec2::new(1.0, 0.0)))
    }

    /// Centred on a line, with each letter turned to follow it.
    pub fn following(&mut self, words: &str, how: LetterStyle, course: &[Point]) -> Mark {
        let stations = line::stations(course, how.size / 40.0);
        let indent = (line::length(course) - self.width(words, how)) / 2.0;
        self.set(words, how, |along| {
            let next = stations.partition_point(|on| on.distance < indent + along);
            let on = stations.get(next).or(stations.last()).copied().unwrap_or_default();
            // Small letters sit lower than capitals, and it is they that should look centred.
            (on.at - on.along.turn_90() * how.size * 0.05, on.along)
        })
    }

    /// `place` gives the position and direction at a distance from the start of the words.
    fn set(&mut self, words: &str, how: LetterStyle, place: impl Fn(f64) -> (Point, Vec2)) -> Mark {
        let mut marks = Vec::new();
        for (colour, is_halo) in how.halo.map(|halo| (halo, true)).into_iter().chain([(how.ink, false)]) {
            let mut walked = 0.0;
            for letter in as_written(words) {
                let (stamp, width) = self.sort(letter, how.font, colour, is_halo);
                let (at, along) = place((walked + width / 2.0) * how.size);
                let placing: Affine = path::turned(at, -along.turn_90(), how.size);
                marks.extend((letter != ' ').then_some(Mark::Stamp(stamp, placing)));
                walked += width;
            }
        }
        Mark::Words(words.to_owned(), marks)
    }
}
