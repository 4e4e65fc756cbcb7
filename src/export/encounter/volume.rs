//! What the exported maps of a batch have in common: a module for Foundry, or the tokens for other tabletops.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::book::Book;
use crate::draw::OwnFonts;
use crate::draw::tabletop::Tabletop;
use crate::draw::token::TokenFace;
use crate::error::Error;
use crate::export::tabletop::foundry::{self, Module};
use crate::export::tabletop::{Image, tokens, uvtt};
use crate::export::{Export, File};
use crate::model::Copies;

/// A module is made in memory, and Foundry imports it at one go, so a larger batch has several.
pub const MAPS_TO_A_VOLUME: usize = 200;

/// Any thread may add to it.
pub struct Volume<'a> {
    pub to: Export,
    seed: &'a str,
    /// Counted from 1.
    number: usize,
    gathered: Mutex<(Module, Vec<TokenFace>)>,
}

impl<'a> Volume<'a> {
    /// `source` is all that tells its batch from others.
    pub fn new(to: Export, seed: &'a str, source: &str, number: usize) -> Self {
        Self { to, seed, number, gathered: Mutex::new((Module::new(source, number), Vec::new())) }
    }

    fn gathered(&self) -> MutexGuard<'_, (Module, Vec<TokenFace>)> {
        self.gathered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the map's own files.
    pub fn add(&self, number: u32, map: &Tabletop, image: Image, copies: &Copies, book: Option<&Book>) -> Vec<File> {
        if self.to != Export::Foundry {
            self.gathered().1.extend(map.tokens(copies).map(|(token, _)| token));
            return uvtt::with_roll20_copy(map, image);
        }
        let mut part = self.gathered().0.part();
        part.add_encounter(number, map, &image, copies, book);
        self.gathered().0.join(part);
        let journal = book.map(|book| foundry::loose_journal(&format!("{}-journal.json", map.stem), book));
        foundry::loose_scene(map, image, &foundry::folder_for(self.seed)).into_iter().chain(journal).collect()
    }

    /// The files that its maps share.
    pub fn finish(self, fonts: &OwnFonts) -> Result<Vec<File>, Error> {
        let (module, mut tokens) = self.gathered.into_inner().unwrap_or_else(PoisonError::into_inner);
        if self.to != Export::Foundry {
            // The threads added them in any order, and of two with one name the later counts.
            tokens.sort_by_key(|token| (token.name.clone(), token.likeness.emblem as u8));
            return Ok(tokens::loose(tokens, fonts)?.into_iter().chain([uvtt::note()]).collect());
        }
        let part = if self.number > 1 { format!(", part {}", self.number) } else { String::new() };
        let title = format!("Battle maps: {}{part}", self.seed);
        Ok(vec![module.finish(&title, &format!("battle maps{part}"), fonts)?, foundry::note()])
    }
}
