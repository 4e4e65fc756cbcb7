//! The embedded fonts and the user's own: what they can print, and how wide.

use std::collections::BTreeSet;
use std::path::PathBuf;

use typst::foundations::Bytes;
use typst::text::Font;

use crate::draw::FONT_FILES;
use crate::error::Error;

const MOST_NAMED: usize = 12;

/// Typst takes each character from the text's own font if it can, and otherwise from another of these.
pub struct Fonts(Vec<Font>);

impl Fonts {
    pub fn with(own: &[PathBuf]) -> Result<Self, Error> {
        let mut fonts: Vec<Font> = FONT_FILES.iter().filter_map(|&file| Font::new(Bytes::new(file), 0)).collect();
        for path in own {
            let refused = |why: &dyn std::fmt::Display| {
                Error::usage(format!("cannot use the font {}: {why}", path.display()), "give a .ttf, .otf or .ttc file")
            };
            if !path.is_file() {
                return Err(refused(&"there is no such file"));
            }
            let count = fonts.len();
            fonts.extend(Font::iter(Bytes::new(std::fs::read(path).map_err(|cause| refused(&cause))?)));
            if fonts.len() == count {
                return Err(refused(&"it holds no font"));
            }
        }
        Ok(Self(fonts))
    }

    pub fn all(&self) -> &[Font] {
        &self.0
    }

    /// Names the characters of a text that none of the fonts has.
    pub fn warning(&self, text: impl Iterator<Item = char>) -> Option<String> {
        let letters: BTreeSet<char> = text.filter(|letter| !letter.is_control() && !letter.is_whitespace()).collect();
        let is_missing = |letter: &char| !self.0.iter().any(|font| font.info().coverage.contains(u32::from(*letter)));
        let named = |letter: char| format!("{letter} (U+{:04X})", u32::from(letter));
        let missing: Vec<String> = letters.into_iter().filter(is_missing).map(named).collect();
        let more = match missing.len().saturating_sub(MOST_NAMED) {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let listed = missing[..missing.len().min(MOST_NAMED)].join(", ");
        (!missing.is_empty()).then(|| format!("no font has {listed}{more}; supply one with --font FILE"))
    }
}

/// About how many ems a text takes in the book's font. It errs on the wide side.
pub fn width(text: &str) -> f64 {
    let advance = |letter: char| match letter {
        ' ' | ',' | '.' | ':' | ';' | '\'' => 0.23,
        'i' | 'j' | 'l' | 'f' | 't' | 'I' | '(' | ')' | '-' => 0.34,
        'm' | 'w' | 'M' | 'W' | '%' => 0.88,
        'A'..='Z' => 0.66,
        ..'\u{2e80}' => 0.52,
        _ => 1.0,
    };
    text.chars().map(advance).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_characters_beyond_latin_greek_and_cyrillic_are_missing() {
        let fonts = Fonts::with(&[]).unwrap();
        assert_eq!(fonts.warning("Þórðr Łęcki Nguyễn Şişli Ἀθηνᾶ Ψυχή Їжак Ђорђе Ёлка".chars()), None);
        assert!(fonts.warning("a 龍".chars()).unwrap().contains("has 龍 (U+9F8D);"));
    }
}
