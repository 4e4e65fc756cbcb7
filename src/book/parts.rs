//! Divides a book into the parts that start a page and number their pages apart.

use super::{Anchor, Block, Book};
use crate::error::Error;
use crate::model::MapId;

/// `I` is kept for the contents and `L` for the levels, and `O` would be read as a figure.
const LETTERS: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ";
const ONE_PAGE: [&str; 8] =
    ["opening", "scheme", "summary", "first-evening", "rules", "optional-rules", "dungeon-turn", "letter"];

/// A chapter, with any short ones that run on from it.
pub struct BookPart<'a> {
    /// As `--part` takes it, such as `level:3`.
    pub name: String,
    /// What its page numbers start with. Empty in a one-shot.
    pub folio: String,
    /// The first is its heading.
    pub blocks: &'a [Block],
}

impl BookPart<'_> {
    pub fn level(&self) -> Option<u32> {
        self.name.strip_prefix("level:")?.parse().ok()
    }

    pub fn is_one_page(&self) -> bool {
        ONE_PAGE.contains(&self.name.as_str())
    }

    /// Whether a one-shot prints it only if it has a page to spare. The players' book has the same.
    pub fn is_spare(&self) -> bool {
        self.folio.is_empty() && self.name == "characters"
    }

    pub fn has(&self, anchor: &Anchor) -> bool {
        self.blocks.iter().filter_map(Block::heading).any(|heading| heading.anchor == *anchor)
    }
}

/// The name of the part that these blocks start, if they start one.
fn name(blocks: &[Block]) -> Option<String> {
    let Block::Heading(heading) = blocks.first()? else { return None };
    let Anchor(anchor) = &heading.anchor;
    let map = blocks
        .iter()
        .skip(1)
        .take(2)
        .find_map(|block| if let Block::Map { map, .. } = block { Some(map) } else { None });
    let by_map = || {
        Some(match map? {
            MapId::Section => "story".to_owned(),
            MapId::Region => "wilderness".to_owned(),
            MapId::Town(id) => format!("town:{id}"),
            MapId::Site(id) => format!("site:{id}"),
            MapId::Level(number) => format!("level:{number}"),
        })
    };
    let by_anchor = (anchor.strip_prefix("chapter-").map(str::to_owned))
        .or_else(|| Some(format!("level:{}", anchor.strip_prefix("level-")?)));
    by_anchor.or_else(by_map).filter(|_| heading.depth == 1)
}

/// A to Z, then AA.
fn letters(position: usize) -> String {
    let last = char::from(LETTERS[position % LETTERS.len()]);
    (position / LETTERS.len()).checked_sub(1).map_or_else(String::new, letters) + &last.to_string()
}

impl Book {
    pub fn parts(&self) -> Vec<BookPart<'_>> {
        let starts: Vec<_> = (0..self.blocks.len()).filter_map(|i| Some((i, name(&self.blocks[i..])?))).collect();
        let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([self.blocks.len()]);
        let mut lettered = (0..).map(letters);
        let part = |((start, name), end): (&(usize, String), usize)| {
            let folio = name.strip_prefix("level:").map(|n| format!("L{n}")).or_else(|| lettered.next());
            BookPart {
                folio: folio.filter(|_| !self.is_one_shot).unwrap_or_default(),
                name: if self.is_one_shot && name.starts_with("town:") { "village".to_owned() } else { name.clone() },
                blocks: &self.blocks[*start..end],
            }
        };
        starts.iter().zip(ends).map(part).collect()
    }

    /// The part of that name, or the one that has the entry for a hex, a site or a room.
    pub fn part(&self, name: &str) -> Result<BookPart<'_>, Error> {
        let wanted = name.to_lowercase().split(':').map(str::trim).collect::<Vec<_>>().join(":").replace(' ', "-");
        let (kind, which) = wanted.split_once(':').unwrap_or_default();
        let mut parts = self.parts();
        let tag = format!(" site:{which}.");
        let names_site = |block: &Block| match block {
            Block::Entry { opening, .. } => opening.first().is_some_and(|run| run.text.contains(&tag)),
            _ => false,
        };
        let holds = |part: &BookPart| match kind {
            "level" => which.parse().is_ok_and(|number| part.level() == Some(number)),
            "hex" => part.has(&Anchor(format!("hex-{which:0>4}"))),
            "room" => part.has(&Anchor(format!("room-{which}"))),
            "site" => part.blocks.iter().any(names_site),
            _ => false,
        };
        match parts.iter().position(|part| part.name == wanted).or_else(|| parts.iter().position(holds)) {
            Some(found) => Ok(parts.swap_remove(found)),
            None => {
                let names: Vec<String> = parts.into_iter().map(|part| part.name).collect();
                Err(Error::usage(
                    format!("the book has no part {name:?}"),
                    format!("choose from: {}", names.join(", ")),
                ))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_run_on_past_the_alphabet() {
        assert_eq!([0, 8, 22, 23, 24, 46].map(letters), ["A", "J", "Z", "AA", "AB", "BA"]);
    }
}
