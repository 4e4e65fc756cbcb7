//! The embedded fonts, and the user's own, which supply the letters that those lack.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use ttf_parser::{Face, GlyphId};

use crate::error::Error;

const MOST_NAMED: usize = 12;

/// The contents of their files, in the order that they were given.
#[derive(Clone, Default)]
pub struct OwnFonts(Vec<Arc<Vec<u8>>>);

fn faces_of(file: &[u8]) -> impl Iterator<Item = Face<'_>> {
    (0..ttf_parser::fonts_in_collection(file).unwrap_or(1)).map_while(|index| Face::parse(file, index).ok())
}

impl OwnFonts {
    pub fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        let read = |path: &PathBuf| {
            let refused = |why: &dyn std::fmt::Display| {
                Error::usage(format!("cannot use the font {}: {why}", path.display()), "give a .ttf, .otf or .ttc file")
            };
            if !path.is_file() {
                return Err(refused(&"there is no such file"));
            }
            let file = std::fs::read(path).map_err(|cause| refused(&cause))?;
            if faces_of(&file).next().is_none() {
                return Err(refused(&"it holds no font"));
            }
            Ok(Arc::new(file))
        };
        paths.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    #[cfg(feature = "pdf")]
    pub fn files(&self) -> &[Arc<Vec<u8>>] {
        &self.0
    }

    /// The first font that has a letter: the plain embedded one, and then the user's.
    pub(super) fn find(&self, letter: char) -> Option<(Face<'_>, GlyphId)> {
        let plain = std::iter::once_with(|| FACES[Font::Plain as usize].clone());
        let mut faces = plain.chain(self.0.iter().flat_map(|file| faces_of(file)));
        faces.find_map(|face| face.glyph_index(letter).map(|glyph| (face, glyph)))
    }

    /// Names the characters of a text that none of the fonts has.
    pub fn warning(&self, text: impl IntoIterator<Item = char>) -> Option<String> {
        let missing = named(text, |letter| self.find(letter).is_none())?;
        Some(format!("no font has {missing}; supply one with --font FILE"))
    }

    /// The same for a map, whose letters are set one by one.
    pub fn warning_for_map(&self, letters: &str) -> Option<String> {
        self.warning(letters.chars()).or_else(|| {
            let joining = named(letters.chars(), is_joined)?;
            Some(format!("a map cannot join {joining} to the letters beside them, so check its names"))
        })
    }
}

/// Lists the characters beyond ASCII that pass a test, if there are any.
fn named(text: impl IntoIterator<Item = char>, is_wanted: impl Fn(char) -> bool) -> Option<String> {
    let is_unusual = |letter: &char| !letter.is_ascii() && !letter.is_control() && !letter.is_whitespace();
    let letters = BTreeSet::from_iter(text.into_iter().filter(is_unusual)).into_iter().filter(|&it| is_wanted(it));
    let all = Vec::from_iter(letters.map(|letter| format!("{letter} (U+{:04X})", u32::from(letter))));
    let more = match all.len().saturating_sub(MOST_NAMED) {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    (!all.is_empty()).then(|| all[..all.len().min(MOST_NAMED)].join(", ") + &more)
}

/// Whether its shape or place depends on its neighbours, as in Arabic and the scripts of India and beyond.
fn is_joined(letter: char) -> bool {
    matches!(letter, '\u{600}'..='\u{dff}' | '\u{f00}'..='\u{109f}' | '\u{1780}'..='\u{18af}')
}

/// A line's letters from left to right. What is written from right to left is turned, with the spaces within it.
pub(super) fn as_written(words: &str) -> Vec<char> {
    let runs_left = |letter: &char| matches!(letter, '\u{590}'..='\u{8ff}');
    let (mut letters, mut done) = (Vec::from_iter(words.chars()), 0);
    while let Some(start) = letters[done..].iter().position(runs_left).map(|skipped| done + skipped) {
        let reach = letters[start..].iter().take_while(|it| runs_left(it) || !it.is_alphanumeric()).count();
        done = start + letters[start..start + reach].iter().rposition(runs_left).unwrap_or(0) + 1;
        letters[start..done].reverse();
    }
    letters
}

/// In the order of `Font`.
pub static FONT_FILES: [&[u8]; 5] = [
    include_bytes!("../../assets/fonts/Alegreya-Regular.ttf"),
    include_bytes!("../../assets/fonts/Alegreya-Bold.ttf"),
    include_bytes!("../../assets/fonts/Alegreya-BoldItalic.ttf"),
    include_bytes!("../../assets/fonts/IMFellEnglishSC-Regular.ttf"),
    include_bytes!("../../assets/fonts/Alegreya-Italic.ttf"),
];

pub(super) static FACES: LazyLock<[Face<'static>; 5]> =
    LazyLock::new(|| FONT_FILES.map(|file| Face::parse(file, 0).expect("the embedded fonts are sound")));

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Font {
    Plain,
    Bold,
    BoldItalic,
    Title,
    Italic,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_characters_beyond_latin_greek_and_cyrillic_are_missing() {
        let fonts = OwnFonts::default();
        assert_eq!(fonts.warning("Þórðr Łęcki Nguyễn Şişli Ἀθηνᾶ Ψυχή Їжак Ђорђе Ёлка".chars()), None);
        assert!(fonts.warning("a 龍".chars()).unwrap().contains("has 龍 (U+9F8D);"));
    }

    #[test]
    fn a_hebrew_name_reads_from_the_right_within_english() {
        assert_eq!(String::from_iter(as_written("To אב גד (3)")), "To דג בא (3)");
    }
}
