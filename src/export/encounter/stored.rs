//! Exports an encounter from its files, when its seed no longer gives it.

use super::volume::Volume;
use crate::book::{Anchor, Block, Book, Heading, markup};
use crate::draw::tabletop::Tabletop;
use crate::export::tabletop::Image;
use crate::export::tabletop::picture::SMALLEST_GRID_PX;
use crate::export::{Export, File};
use crate::geometry::Point;
use crate::model::Copies;

/// What a folder holds of one encounter.
pub struct StoredEncounter {
    pub number: u32,
    pub stem: String,
    pub map: Tabletop,
    pub image: Image,
    /// The file that the map was read from, unless that was a bare picture.
    pub uvtt: Option<Vec<u8>>,
    /// The fight, in Markdown.
    pub notes: Option<String>,
}

impl StoredEncounter {
    /// Adds it to a volume, and returns its own files. It has no creatures.
    pub fn export(self, volume: &Volume) -> Vec<File> {
        let Self { number, stem, mut map, mut image, uvtt: stored, notes } = self;
        (map.stem, map.public_name) = (stem, format!("Encounter {number}"));
        if volume.to != Export::Foundry {
            let mut files = volume.add(number, &map, image, &Copies::default(), None);
            // As it is, with whatever another program has added to it.
            if let Some((file, stored)) = files.iter_mut().find(|file| file.path.ends_with(".uvtt")).zip(stored) {
                file.bytes = stored;
            }
            return files;
        }
        let book = notes.as_deref().map(|notes| book(notes, &map.public_name));
        map.title = format!("{number:04} {}", book.as_ref().map_or(&map.public_name, |book| &book.title));
        map.labels = notes.iter().flat_map(|notes| notes.lines()).filter_map(label).collect();
        // Foundry stretches a picture to fill its scene.
        image.square_px = image.square_px.max(SMALLEST_GRID_PX);
        volume.add(number, &map, image, &Copies::default(), book.as_ref())
    }
}

/// An encounter's Markdown without the lines that show its pictures.
pub fn without_pictures(notes: &str) -> String {
    Vec::from_iter(notes.lines().filter(|line| !line.starts_with("![") && !line.starts_with("[Players"))).join("\n")
}

fn words(markdown: &str) -> String {
    markup::blocks(markdown).iter().flat_map(Block::runs).map(|run| run.text.as_str()).collect()
}

fn book(notes: &str, untitled: &str) -> Book {
    let notes = without_pictures(notes.trim_start_matches('\u{feff}'));
    let mut sections = notes.split("\n## ");
    let top = sections.next().unwrap_or_default();
    let (title, top) = match top.split_once('\n').unwrap_or((top, "")) {
        (first, rest) if first.starts_with("# ") => (words(first), rest),
        _ => (untitled.to_owned(), top),
    };
    let mut blocks = markup::blocks(top);
    let subtitle = match blocks.first_mut() {
        Some(Block::Paragraph { runs }) => std::mem::take(runs),
        _ => Vec::new(),
    };
    blocks.retain(|block| !matches!(block, Block::Paragraph { runs } if runs.is_empty()));
    for (place, section) in sections.enumerate() {
        let (name, body) = section.split_once('\n').unwrap_or((section, ""));
        let (text, anchor) = (words(&format!("## {name}")), Anchor::of_chapter(&place.to_string()));
        blocks.push(Block::Heading(Heading { depth: 1, text, anchor }));
        blocks.extend(markup::blocks(body));
    }
    Book { title, subtitle, blocks, ..Book::default() }
}

/// The letter and square of a bullet such as `- **A. Front door** (choke point; column 3, row 3): …`.
fn label(line: &str) -> Option<(String, Point)> {
    let (letter, rest) = line.strip_prefix("- **")?.split_once(". ").filter(|(letter, _)| letter.len() == 1)?;
    let (column, row) = rest.split_once("; column ")?.1.split_once(')')?.0.split_once(", row ")?;
    let centre = |counted: &str| counted.parse::<u32>().ok().map(|it| f64::from(it) - 0.5);
    Some((letter.to_owned(), Point::new(centre(column)?, centre(row)?)))
}
