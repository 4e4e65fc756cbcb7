//! The embedded fonts and the user's own: what they can print.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, FontStyle, FontWeight};
use parley::{FontContext, FontData, FontFamilyName};

use crate::draw::{FONT_FILES, Font};
use crate::error::Error;

const MOST_NAMED: usize = 12;

pub struct Fonts {
    collection: Collection,
    faces: Vec<(FontData, krilla::text::Font)>,
    /// For each embedded font, the families to take a character from: itself, the plain one, and then the user's.
    families: Vec<Vec<FontFamilyName<'static>>>,
}

impl Fonts {
    pub fn with(own: &[PathBuf]) -> Result<Self, Error> {
        let collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let mut fonts = Self { collection, faces: Vec::new(), families: Vec::new() };
        for (position, file) in FONT_FILES.into_iter().enumerate() {
            fonts.add(position, Arc::new(file));
        }
        for (position, path) in (FONT_FILES.len()..).zip(own) {
            let refused = |why: &dyn std::fmt::Display| {
                Error::usage(format!("cannot use the font {}: {why}", path.display()), "give a .ttf, .otf or .ttc file")
            };
            if !path.is_file() {
                return Err(refused(&"there is no such file"));
            }
            if fonts.add(position, Arc::new(std::fs::read(path).map_err(|cause| refused(&cause))?)) == 0 {
                return Err(refused(&"it holds no font"));
            }
        }
        let families = |first: usize| {
            let positions = [first, Font::Plain as usize].into_iter().chain((FONT_FILES.len()..).take(own.len()));
            positions.map(|position| FontFamilyName::Named(position.to_string().into())).collect()
        };
        Ok(Self { families: (0..FONT_FILES.len()).map(families).collect(), ..fonts })
    }

    /// Each file is a family, named by its position. Returns how many faces it holds.
    fn add(&mut self, position: usize, file: Arc<dyn AsRef<[u8]> + Send + Sync>) -> usize {
        let (name, blob, before) = (position.to_string(), Blob::new(file.clone()), self.faces.len());
        let (style, weight) = (Some(FontStyle::Normal), Some(FontWeight::NORMAL));
        let naming = FontInfoOverride { family_name: Some(&name), style, weight, ..Default::default() };
        for face in self.collection.register_fonts(blob.clone(), Some(naming)).into_iter().flat_map(|it| it.1) {
            let embedded = krilla::text::Font::new(file.clone().into(), face.index());
            self.faces.extend(embedded.map(|font| (FontData::new(blob.clone(), face.index()), font)));
        }
        self.faces.len() - before
    }

    pub fn context(&self) -> FontContext {
        FontContext { collection: self.collection.clone(), source_cache: Default::default() }
    }

    pub fn families(&self, font: Font) -> &[FontFamilyName<'static>] {
        &self.families[font as usize]
    }

    pub fn for_pdf(&self, face: &FontData) -> Option<krilla::text::Font> {
        self.faces.iter().find(|(known, _)| known == face).map(|(_, font)| font.clone())
    }

    /// Names the characters of a text that none of the fonts has.
    pub fn warning(&self, text: impl Iterator<Item = char>) -> Option<String> {
        let letters: BTreeSet<char> = text.filter(|letter| !letter.is_ascii() && !letter.is_control()).collect();
        let faces = self.faces.iter().filter_map(|(it, _)| ttf_parser::Face::parse(it.data.data(), it.index).ok());
        let faces = Vec::from_iter(faces);
        let is_missing =
            |&letter: &char| !letter.is_whitespace() && faces.iter().all(|face| face.glyph_index(letter).is_none());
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
