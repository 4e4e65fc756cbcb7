//! The embedded fonts and the user's own: what they can print.

use std::path::PathBuf;
use std::sync::Arc;

use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, FontStyle, FontWeight};
use parley::{FontContext, FontData, FontFamilyName};

use crate::draw::{FONT_FILES, Font, OwnFonts};
use crate::error::Error;

pub struct Fonts {
    pub own: OwnFonts,
    collection: Collection,
    faces: Vec<(FontData, krilla::text::Font)>,
    /// For each embedded font, the families to take a character from: itself, the plain one, and then the user's.
    families: Vec<Vec<FontFamilyName<'static>>>,
}

impl Fonts {
    pub fn with(own: &[PathBuf]) -> Result<Self, Error> {
        let collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let mut fonts = Self { own: OwnFonts::read(own)?, collection, faces: Vec::new(), families: Vec::new() };
        for (position, file) in FONT_FILES.into_iter().enumerate() {
            fonts.add(position, Arc::new(file));
        }
        for (position, file) in (FONT_FILES.len()..).zip(fonts.own.files().to_vec()) {
            fonts.add(position, file);
        }
        let families = |first: usize| {
            let positions = [first, Font::Plain as usize].into_iter().chain((FONT_FILES.len()..).take(own.len()));
            positions.map(|position| FontFamilyName::Named(position.to_string().into())).collect()
        };
        Ok(Self { families: (0..FONT_FILES.len()).map(families).collect(), ..fonts })
    }

    /// Each file is a family, named by its position.
    fn add(&mut self, position: usize, file: Arc<dyn AsRef<[u8]> + Send + Sync>) {
        let (name, blob) = (position.to_string(), Blob::new(file.clone()));
        let (style, weight) = (Some(FontStyle::Normal), Some(FontWeight::NORMAL));
        let naming = FontInfoOverride { family_name: Some(&name), style, weight, ..Default::default() };
        for face in self.collection.register_fonts(blob.clone(), Some(naming)).into_iter().flat_map(|it| it.1) {
            let embedded = krilla::text::Font::new(file.clone().into(), face.index());
            self.faces.extend(embedded.map(|font| (FontData::new(blob.clone(), face.index()), font)));
        }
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
}
