//! Adventure to book: headings, entries and resolved references, for any format to set. It decides no content.

mod characters;
mod encounter;
mod entry;
mod exits;
mod factions;
mod front;
mod level;
mod region;
mod site;
mod story;
mod town;

use serde::Serialize;

pub use encounter::encounter;

use crate::model::{Adventure, Index, MapId, Ref, Span, Text};

#[derive(Serialize)]
pub struct Book {
    pub title: String,
    pub subtitle: Vec<Run>,
    /// How it was made.
    pub colophon: Vec<Run>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Anchor(String);

#[derive(Serialize)]
pub struct Heading {
    /// 1 for a chapter.
    pub depth: u32,
    pub text: String,
    pub anchor: Anchor,
}

/// A bullet or a table's cell: one or more lines.
pub type Lines = Vec<Vec<Run>>;

#[derive(Serialize)]
#[serde(tag = "block", rename_all = "lowercase")]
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
    /// Straight after a chapter's heading it has a page to itself; elsewhere it shares one.
    Map {
        #[serde(serialize_with = "stem")]
        map: MapId,
        caption: String,
    },
}

fn stem<S: serde::Serializer>(map: &MapId, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&map.stem())
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Face {
    Plain,
    Bold,
    Italic,
    Stats,
    Code,
}

#[derive(Clone, Serialize)]
pub struct Run {
    pub text: String,
    pub face: Face,
    pub link: Option<Anchor>,
}

impl Run {
    fn new(face: Face, text: impl Into<String>) -> Self {
        Self { text: text.into(), face, link: None }
    }
}

impl Book {
    pub fn headings(&self) -> impl Iterator<Item = &Heading> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Heading(heading) | Block::Entry { heading, .. } => Some(heading),
            _ => None,
        })
    }
}

struct Composer<'a> {
    adventure: &'a Adventure,
    index: Index<'a>,
    blocks: Vec<Block>,
}

pub fn compose(adventure: &Adventure) -> Book {
    let mut composer = Composer { adventure, index: Index::new(adventure), blocks: Vec::new() };
    composer.introduction();
    composer.story();
    composer.towns();
    adventure.region.iter().for_each(|region| composer.region(region));
    composer.sites();
    adventure.levels.iter().for_each(|level| composer.level(level));
    composer.ready_made();
    composer.appendix();
    composer.link_back();
    Book {
        title: adventure.story.title.clone(),
        subtitle: composer.subtitle(),
        colophon: composer.colophon(),
        blocks: composer.blocks,
    }
}

fn seed_run(seed: &str) -> Run {
    if seed.trim().is_empty() { Run::new(Face::Plain, "(blank)") } else { Run::new(Face::Code, seed) }
}

fn level_anchor(number: u32) -> Anchor {
    Anchor(format!("level-{number}"))
}

impl Composer<'_> {
    fn runs(&self, text: &Text) -> Vec<Run> {
        let run = |span: &Span| match span {
            Span::Plain(words) => Run::new(Face::Plain, words),
            Span::Bold { bold } => Run::new(Face::Bold, bold),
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
