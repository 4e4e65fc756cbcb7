//! Text as outlines, so that a map needs no fonts and looks the same in every viewer.

use kurbo::{Affine, BezPath, Point};
use ttf_parser::gsub::{SingleSubstitution, SubstitutionSubtable};
use ttf_parser::{Face, GlyphId, OutlineBuilder, Tag};

use super::fonts::{FACES, Font, OwnFonts, as_written};
use super::{Colour, Mark};

/// A line of text at a size, with its origin at the left end of its baseline.
pub struct Lettering {
    words: String,
    outline: BezPath,
    size: f64,
    pub width: f64,
}

/// The height of capitals and figures, in ems.
const CAP_HEIGHT: f64 = 0.64;

impl Lettering {
    /// For figures and the map's own words, which need only the embedded fonts.
    pub fn new(words: &str, font: Font, size: f64) -> Self {
        Self::of_name(words, font, size, &OwnFonts::default())
    }

    /// For words that a user may have written.
    pub fn of_name(words: &str, font: Font, size: f64, fonts: &OwnFonts) -> Self {
        // The title's font has only the letters of western Europe.
        let has_all = |face: &&Face| words.chars().all(|letter| face.glyph_index(letter).is_some());
        let usual = Some(&FACES[font as usize]).filter(has_all).unwrap_or(&FACES[Font::Bold as usize]);
        let (mut pen, mut width) = (Pen(BezPath::with_capacity(48 * words.len()), Affine::IDENTITY), 0.0);
        let mut set = |face: &Face, glyph: GlyphId| {
            let scale = size / f64::from(face.units_per_em());
            pen.1 = Affine::new([scale, 0.0, 0.0, -scale, width, 0.0]);
            face.outline_glyph(glyph, &mut pen);
            width += f64::from(face.glyph_hor_advance(glyph).unwrap_or(0)) * scale;
        };
        for letter in as_written(words).into_iter().map(|letter| if letter.is_whitespace() { ' ' } else { letter }) {
            match usual.glyph_index(letter) {
                Some(glyph) if letter.is_ascii_digit() => set(usual, lining(usual, glyph).unwrap_or(glyph)),
                Some(glyph) => set(usual, glyph),
                None => match fonts.find(letter) {
                    Some((face, glyph)) => set(&face, glyph),
                    None => set(usual, GlyphId::default()),
                },
            }
        }
        Self { words: words.to_owned(), outline: pen.0, size, width }
    }

    /// Smaller, if it must be to fit.
    pub fn within(mut self, widest: f64) -> Self {
        if self.width > widest {
            self.outline.apply_affine(Affine::scale(widest / self.width));
            (self.size, self.width) = (self.size * widest / self.width, widest);
        }
        self
    }

    /// Starts at `left`, with its capitals centred on that height.
    pub fn starting(self, left: Point, colour: Colour, halo: Option<Colour>) -> Mark {
        let mut outline = self.outline;
        outline.apply_affine(Affine::translate((left.x, left.y + self.size * CAP_HEIGHT / 2.0)));
        let halo = halo.map(|halo| Mark::Line(outline.clone(), halo, self.size * 0.22));
        Mark::Words(self.words, halo.into_iter().chain([Mark::Fill(outline, colour)]).collect())
    }

    /// With the middle of its capitals at the origin.
    pub fn into_outline(self) -> BezPath {
        Affine::translate((-self.width / 2.0, self.size * CAP_HEIGHT / 2.0)) * self.outline
    }

    pub fn centred(self, centre: Point, colour: Colour, halo: Option<Colour>) -> Mark {
        let left = centre - (self.width / 2.0, 0.0);
        self.starting(left, colour, halo)
    }
}

/// The figure of even height, since old-style ones are hard to read at map size.
fn lining(face: &Face, figure: GlyphId) -> Option<GlyphId> {
    let table = face.tables().gsub?;
    let lookups = table.features.into_iter().find(|feature| feature.tag == Tag::from_bytes(b"lnum"))?.lookup_indices;
    let mut subtables =
        lookups.into_iter().filter_map(|i| table.lookups.get(i)).flat_map(|lookup| lookup.subtables.into_iter());
    subtables.find_map(|subtable| match subtable {
        SubstitutionSubtable::Single(SingleSubstitution::Format1 { coverage, delta }) => {
            coverage.get(figure).map(|_| GlyphId(figure.0.wrapping_add_signed(delta)))
        }
        SubstitutionSubtable::Single(SingleSubstitution::Format2 { coverage, substitutes }) => {
            substitutes.get(coverage.get(figure)?)
        }
        _ => None,
    })
}

/// With the place and size of the letter that it is on.
struct Pen(BezPath, Affine);

impl Pen {
    fn at(&self, x: f32, y: f32) -> Point {
        self.1 * Point::from((x, y))
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(self.at(x1, y1), self.at(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to(self.at(x1, y1), self.at(x2, y2), self.at(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
