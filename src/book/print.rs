//! What only a printed book has: the guide to its pages, and the levels that go on one sheet each.

use std::sync::LazyLock;

use super::{Anchor, Block, Book, Composer, Face, Heading, Lines, Run};
use crate::model::{Adventure, Level};

const GUIDE: [(&str, &str); 5] = [
    (
        "Pages",
        "are numbered by chapter, so that one chapter can be printed again: L3-4 is the fourth page of level 3. A reference with no page is to something in sight.",
    ),
    ("Entries", "start with what the party notices. Each bold thing then has a bullet, which is for the DM alone."),
    ("Stats", "stand beside a grey bar wherever a creature does, with its hit points already rolled."),
    ("Levels", "open on their map. Each later spread has a small map of the rooms on it."),
    ("The players", "get players.pdf at the start, and the cards in handouts.pdf as they find them."),
];

impl Heading {
    pub fn of_contents() -> &'static Self {
        static CONTENTS: LazyLock<Heading> =
            LazyLock::new(|| Heading { depth: 1, text: "Contents".to_owned(), anchor: Anchor::of_chapter("contents") });
        &CONTENTS
    }
}

impl Book {
    pub fn guide_to_print() -> &'static [Block] {
        static BLOCKS: LazyLock<[Block; 2]> = LazyLock::new(|| {
            let item =
                |(label, text)| vec![vec![Run::new(Face::Bold, label), Run::new(Face::Plain, format!(" {text}"))]];
            let heading = Heading { depth: 2, text: "Using This Book".to_owned(), anchor: Anchor("guide".to_owned()) };
            [Block::Heading(heading), Block::Bullets { items: GUIDE.map(item).into() }]
        });
        &*BLOCKS
    }
}

/// The least that is needed to run each level. The sheet's map is made from its entries.
pub fn sheets(adventure: &Adventure, levels: &[&Level]) -> Book {
    let mut composer = Composer::new(adventure);
    for level in levels {
        composer.level_heading(level);
        composer.level_notes(level);
        composer.key(level);
    }
    for block in &mut composer.blocks {
        if let Block::Entry { bullets, .. } = block {
            bullets.retain(|lines| !is_on_the_map(lines));
        }
    }
    composer.convert_measures();
    composer.add_notes();
    Book {
        title: adventure.story.title.clone(),
        subtitle: composer.subtitle(),
        blocks: composer.blocks,
        ..Book::default()
    }
}

/// Whether a bullet is a list of exits with no key, trap or secret among them.
fn is_on_the_map(lines: &Lines) -> bool {
    let words: String = lines.iter().flatten().map(|run| run.text.as_str()).collect();
    words.starts_with("Exits:")
        && !["key in", " trap", "(trap", "secret", "barred"].iter().any(|note| words.contains(note))
}
