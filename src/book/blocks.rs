//! What a book is made of.

use super::Anchor;
use crate::geometry::Hex;
use crate::model::{MapId, Picture, Units};

#[derive(Default)]
pub struct Book {
    pub title: String,
    pub subtitle: Vec<Run>,
    /// How it was made.
    pub colophon: Vec<Run>,
    /// The command lines that make it again.
    pub commands: Vec<String>,
    /// The maps whose drawings, without their lettering, are on the cover.
    pub cover: Vec<MapId>,
    pub blocks: Vec<Block>,
    /// Whether it is short enough to do without contents, and to number its pages straight through.
    pub is_one_shot: bool,
}

pub struct Heading {
    /// 1 for a chapter; 3 for a short entry in a list of many.
    pub depth: u32,
    pub text: String,
    pub anchor: Anchor,
}

/// A bullet or a table's cell: one or more lines. A cell with none is a box to tick.
pub type Lines = Vec<Vec<Run>>;

pub enum Block {
    Heading(Heading),
    Paragraph {
        runs: Vec<Run>,
    },
    Bullets {
        items: Vec<Lines>,
    },
    Entry {
        heading: Heading,
        opening: Vec<Run>,
        bullets: Vec<Lines>,
    },
    Table {
        head: Vec<String>,
        rows: Vec<Vec<Lines>>,
    },
    /// A chapter's first map is printed large, and any other small.
    Map {
        map: MapId,
        caption: String,
    },
    /// A card for the players, with a map of the way to any `treasure`. The `cue` tells the DM when to hand it over.
    Handout {
        cue: Vec<Run>,
        text: Vec<Run>,
        treasure: Option<Hex>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Plain,
    Bold,
    Italic,
    Stats,
    Code,
}

#[derive(Clone)]
pub struct Run {
    pub text: String,
    pub face: Face,
    pub link: Option<Anchor>,
    /// For a stat line that may be shortened.
    pub repeat: Option<Box<Repeat>>,
    /// For a link or picture in a note. A format that has neither prints the text, which gives the address.
    pub outside: Option<Box<Outside>>,
}

#[derive(Clone)]
pub struct Outside {
    pub label: String,
    /// On the web, or a path from the adventure's folder.
    pub address: String,
    pub sort: OutsideSort,
}

#[derive(Clone)]
pub enum OutsideSort {
    Link,
    /// To a page of the DM's own vault.
    Wiki,
    /// With the picture itself, if it lies in the folder.
    Picture(Option<Picture>),
}

impl Run {
    pub fn new(face: Face, text: impl Into<String>) -> Self {
        Self { text: text.into(), face, link: None, repeat: None, outside: None }
    }
}

impl Heading {
    /// Its number on the map, if it starts with one, and the rest.
    pub fn key_and_name(&self) -> (Option<&str>, &str) {
        match self.text.split_once(' ') {
            Some((key, name)) if key.contains(|letter: char| letter.is_ascii_digit()) => (Some(key), name),
            _ => (None, &self.text),
        }
    }
}

impl Block {
    pub fn heading(&self) -> Option<&Heading> {
        match self {
            Self::Heading(heading) | Self::Entry { heading, .. } => Some(heading),
            _ => None,
        }
    }

    pub fn runs(&self) -> Vec<&Run> {
        match self {
            Self::Heading(_) | Self::Map { .. } => Vec::new(),
            Self::Paragraph { runs } => runs.iter().collect(),
            Self::Bullets { items } => items.iter().flatten().flatten().collect(),
            Self::Entry { opening, bullets, .. } => opening.iter().chain(bullets.iter().flatten().flatten()).collect(),
            Self::Table { rows, .. } => rows.iter().flatten().flatten().flatten().collect(),
            Self::Handout { cue, text, .. } => cue.iter().chain(text).collect(),
        }
    }

    pub(super) fn runs_mut(&mut self) -> Vec<&mut Run> {
        match self {
            Self::Heading(_) | Self::Map { .. } => Vec::new(),
            Self::Paragraph { runs } => runs.iter_mut().collect(),
            Self::Bullets { items } => items.iter_mut().flatten().flatten().collect(),
            Self::Entry { opening, bullets, .. } => {
                opening.iter_mut().chain(bullets.iter_mut().flatten().flatten()).collect()
            }
            Self::Table { rows, .. } => rows.iter_mut().flatten().flatten().flatten().collect(),
            Self::Handout { cue, text, .. } => cue.iter_mut().chain(text).collect(),
        }
    }

    pub fn letters(&self) -> impl Iterator<Item = char> {
        let heading = self.heading().map(|heading| &heading.text);
        heading.into_iter().chain(self.runs().into_iter().map(|run| &run.text)).flat_map(|text| text.chars())
    }
}

/// Gives their measures in the units that the DM uses.
pub(super) fn in_units(units: Units, mut blocks: Vec<Block>) -> Vec<Block> {
    let convert = |text: &mut String| *text = units.apply(text).into_owned();
    for block in blocks.iter_mut().filter(|_| units != Units::Feet) {
        block.runs_mut().into_iter().for_each(|run| convert(&mut run.text));
        match block {
            Block::Table { head, .. } => head.iter_mut().for_each(convert),
            Block::Map { caption, .. } => convert(caption),
            _ => {}
        }
    }
    blocks
}

impl Book {
    pub fn headings(&self) -> impl Iterator<Item = &Heading> {
        self.blocks.iter().filter_map(Block::heading)
    }

    pub fn maps(&self) -> impl Iterator<Item = &MapId> {
        self.blocks.iter().filter_map(|block| if let Block::Map { map, .. } = block { Some(map) } else { None })
    }

    pub fn letters(&self) -> impl Iterator<Item = char> {
        let cover = self.subtitle.iter().chain(&self.colophon).map(|run| &run.text).chain(&self.commands);
        cover.chain([&self.title]).flat_map(|text| text.chars()).chain(self.blocks.iter().flat_map(Block::letters))
    }
}

/// What a stat line must keep if its creature's figures are already in sight.
#[derive(Clone)]
pub struct Repeat {
    pub creature: String,
    /// What another line calls it, such as "the ghouls".
    pub known_as: String,
    /// Who they are, if the line says so, and their hit points.
    pub opening: String,
    pub spells: String,
    pub name: Option<String>,
}
