//! Foundry's game systems, and what an actor's sheet is filled in from.

use super::html::text;
use crate::content::Stature;
use crate::model::{Copies, StatBlock};

/// A game system of Foundry's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Dnd5e,
    Ose,
}

impl System {
    /// By the shape of the figures, so a DM's own rules that have the same shape get the same.
    pub fn of(copies: &Copies, block: &StatBlock) -> Option<Self> {
        let fifth = block.figures.stats().filter(|_| copies.whole_blocks);
        block.figures.bx().map(|_| Self::Ose).or(fifth.map(|_| Self::Dnd5e))
    }

    pub fn id(self) -> &'static str {
        ["dnd5e", "ose"][self as usize]
    }

    /// The first version that has all the fields which are written.
    pub fn oldest(self) -> &'static str {
        ["4.0.0", "1.8.0"][self as usize]
    }
}

/// What a system's sheet is filled in from.
pub struct ActorFacts<'a> {
    pub block: &'a StatBlock,
    pub stature: Stature,
    /// Each with what it does, as HTML.
    pub spells: Vec<(String, String)>,
    /// As HTML.
    pub about: String,
}

pub fn paragraph(words: &str) -> String {
    format!("<p>{}</p>", text(words))
}
