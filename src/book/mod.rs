//! Adventure to book: headings, entries and resolved references, for any format to set. It decides no content.

// Some of what a book says of itself matters only on paper.
#![cfg_attr(not(feature = "pdf"), allow(dead_code))]

mod anchor;
mod appendix;
mod blocks;
mod changes;
mod characters;
mod encounter;
mod entry;
mod evening;
mod exits;
mod factions;
mod front;
mod index;
mod level;
pub mod markup;
mod notes;
mod one_shot;
mod own_map;
mod parts;
mod players;
#[cfg(feature = "pdf")]
mod print;
mod region;
mod remake;
mod repeats;
mod site;
mod story;
mod town;
mod whole_block;

pub use anchor::Anchor;
pub use blocks::{Block, Book, Face, Heading, Lines, Outside, OutsideSort, Repeat, Run};
pub use changes::changes;
pub use encounter::encounter;
pub use one_shot::one_shot;
pub use parts::BookPart;
pub use players::{for_players, handouts};
#[cfg(feature = "pdf")]
pub use print::sheets;

use std::collections::BTreeSet;

use crate::model::{Adventure, Cite, Handle, Index, Ref, Span, Text};

struct Composer<'a> {
    adventure: &'a Adventure,
    index: Index<'a>,
    blocks: Vec<Block>,
    is_one_shot: bool,
    /// Whether a table repeats a stat line that an earlier row has.
    is_unabridged: bool,
}

pub fn compose(adventure: &Adventure) -> Book {
    whole(Composer::new(adventure))
}

/// For a screen, where each row of a table may be seen alone.
pub fn unabridged(adventure: &Adventure) -> Book {
    whole(Composer { is_unabridged: true, ..Composer::new(adventure) })
}

fn whole(mut composer: Composer) -> Book {
    let adventure = composer.adventure;
    composer.introduction();
    composer.first_evening();
    composer.story();
    composer.home_base();
    composer.towns();
    adventure.region.iter().for_each(|region| composer.region(region));
    composer.sites();
    adventure.levels.iter().for_each(|level| composer.level(level));
    composer.ready_made();
    composer.appendices();
    composer.show_trouble();
    composer.into_book()
}

/// The heading of each part that has one.
pub fn anchors(adventure: &Adventure, handles: impl Iterator<Item = Handle>) -> Vec<(Anchor, Handle)> {
    let composer = Composer::new(adventure);
    handles.filter_map(|handle| Some((composer.anchor_of(&handle)?, handle))).collect()
}

fn seed_run(seed: &str) -> Run {
    if seed.trim().is_empty() { Run::new(Face::Plain, "(blank)") } else { Run::new(Face::Code, seed) }
}

fn level_anchor(number: u32) -> Anchor {
    Anchor(format!("level-{number}"))
}

impl<'a> Composer<'a> {
    fn new(adventure: &'a Adventure) -> Self {
        Self { adventure, index: Index::new(adventure), blocks: Vec::new(), is_one_shot: false, is_unabridged: false }
    }

    fn into_book(mut self) -> Book {
        if !self.is_unabridged {
            repeats::shorten_in_tables(&mut self.blocks);
        }
        self.link_back();
        self.convert_measures();
        self.add_notes();
        self.orphaned_notes();
        Book {
            title: self.adventure.story.title.clone(),
            subtitle: self.subtitle(),
            colophon: self.colophon(),
            commands: remake::commands(self.adventure),
            cover: self.cover(),
            blocks: self.blocks,
            is_one_shot: self.is_one_shot,
        }
    }

    fn convert_measures(&mut self) {
        self.blocks = blocks::in_units(self.adventure.settings.wishes.units, std::mem::take(&mut self.blocks));
    }

    fn anchors(&self) -> BTreeSet<Anchor> {
        self.blocks.iter().filter_map(Block::heading).map(|heading| heading.anchor.clone()).collect()
    }

    /// Starts a part of the book that has no map to name it by.
    fn chapter(&mut self, name: &str, title: impl Into<String>) {
        self.blocks.push(Block::Heading(Heading { depth: 1, text: title.into(), anchor: Anchor::of_chapter(name) }));
    }

    fn runs(&self, text: &Text) -> Vec<Run> {
        let run = |span: &Span| match span {
            Span::Plain(words) => Run::new(Face::Plain, words),
            Span::Bold { bold } => Run::new(Face::Bold, bold),
            Span::Room { room: who @ Ref::Cited(_, Cite::Name | Cite::OpeningName) } => {
                Run::new(Face::Plain, self.index.label(*who))
            }
            Span::Room { room } => self.link(*room),
        };
        text.0.iter().map(run).collect()
    }

    fn link(&self, to: Ref) -> Run {
        Run { link: Some(self.anchor(to)), ..Run::new(Face::Plain, self.index.label(to)) }
    }

    /// For the heading of a place. A link to a place that has none is set as plain text.
    fn anchor(&self, of: Ref) -> Anchor {
        Anchor(match self.index.place_of(of) {
            Ref::Local(number) => format!("service-{number}"),
            Ref::Hex(hex) | Ref::Site(hex) => format!("hex-{hex}"),
            Ref::Town(hex) => format!("town-{hex}"),
            Ref::Place(hex, number) => format!("place-{hex}-{number}"),
            _ => format!("room-{}", self.index.label(of)),
        })
    }

    /// A bold label, a colon, and the text.
    fn labelled(&self, label: &str, text: &Text) -> Vec<Run> {
        [Run::new(Face::Bold, format!("{label}:")), Run::new(Face::Plain, " ")]
            .into_iter()
            .chain(self.runs(text))
            .collect()
    }

    fn heading(&mut self, depth: u32, text: impl Into<String>) {
        let anchor = Anchor(format!("part-{}", self.blocks.len()));
        self.blocks.push(Block::Heading(Heading { depth, text: text.into(), anchor }));
    }

    fn paragraph(&mut self, text: &Text) {
        if !text.is_empty() {
            self.blocks.push(Block::Paragraph { runs: self.runs(text) });
        }
    }

    fn labelled_bullets<L: AsRef<str>>(&mut self, items: impl IntoIterator<Item = (L, Text)>) {
        let items = items.into_iter().map(|(label, text)| vec![self.labelled(label.as_ref(), &text)]).collect();
        self.blocks.push(Block::Bullets { items });
    }
}

/// "a, b and c".
fn listed(items: Vec<Text>) -> Text {
    let mut text = Text::default();
    let count = items.len();
    for (i, item) in items.into_iter().enumerate() {
        text.push(crate::content::english::list_joint(i, count));
        text.push(item);
    }
    text
}

/// Such as "half a day" or "2½ days".
fn days(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (0, 0) => "an hour".to_owned(),
        (0, _) => "half a day".to_owned(),
        (whole, 0) => crate::content::english::counted(whole as usize, "day"),
        (whole, _) => format!("{whole}½ days"),
    }
}

fn cell(words: impl Into<String>) -> Lines {
    vec![vec![Run::new(Face::Plain, words)]]
}
