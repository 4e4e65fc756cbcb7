//! A book as an Obsidian vault: a note for each chapter, place, person and creature.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::markdown::{MarkdownPage, escaped};
use super::{File, map_path, svg};
use crate::book::{Anchor, Block, Book, BookPart, Heading, Lines};
use crate::draw::{self, Audience, Look, OwnFonts};
use crate::filename::{folded, is_device};
use crate::model::{Adventure, MapId};

const LONGEST_NAME: usize = 60;
/// A name may have 255 on most systems, with its ending and any marks that are added.
const MOST_BYTES: usize = 180;

struct Note<'a> {
    folder: &'static str,
    name: String,
    /// The note of the chapter that it was taken from.
    parent: Option<usize>,
    blocks: Vec<&'a Block>,
}

/// Without the characters that a file's name or a link's target cannot hold.
fn plain(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_control() || r#" *"\/<>:|?#^[]%"#.contains(letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn file_name(title: &str) -> String {
    let name: String = plain(title).nfc().take(LONGEST_NAME).collect();
    match name[..name.floor_char_boundary(MOST_BYTES)].trim_matches(['.', ' ']) {
        "" => "Note".to_owned(),
        name if is_device(name) => format!("_{name}"),
        name => name.to_owned(),
    }
}

fn folder_of(part: &BookPart) -> &'static str {
    match part.name.split_once(':') {
        Some(("level", _)) => "Levels",
        Some(("town", _)) => "Towns",
        Some(_) => "Sites",
        None => "Chapters",
    }
}

/// The title page is first. No two names differ only in case, since Obsidian finds a note by its name alone.
fn notes(book: &Book) -> Vec<Note<'_>> {
    let (mut notes, mut taken) = (Vec::new(), BTreeSet::new());
    let mut add = |notes: &mut Vec<_>, folder, title: &str, parent| {
        let name = file_name(title);
        let mut names = [name.clone()].into_iter().chain((2..).map(|count| format!("{name} ({count})")));
        let name = names.find(|name| taken.insert(folded(name))).unwrap_or_default();
        notes.push(Note { folder, name, parent, blocks: Vec::new() });
        notes.len() - 1
    };
    add(&mut notes, "", &book.title, None);
    for part in book.parts() {
        let mut chapter = 0;
        for block in part.blocks {
            match block.heading() {
                Some(it) if it.depth == 1 => chapter = add(&mut notes, folder_of(&part), &it.text, Some(0)),
                Some(Heading { anchor, text, .. }) => {
                    let kinds = [
                        (anchor.is_place(), "Places"),
                        (anchor.is_person(), "People"),
                        (anchor.is_creature(), "Creatures"),
                    ];
                    if let Some((_, folder)) = kinds.into_iter().find(|(is_so, _)| *is_so) {
                        let note = add(&mut notes, folder, text, Some(chapter));
                        notes[note].blocks.push(block);
                    }
                }
                None => {}
            }
            notes[chapter].blocks.push(block);
        }
    }
    notes
}

pub fn write(adventure: &Adventure, book: &Book, look: Look, fonts: &OwnFonts) -> Vec<File> {
    let notes = notes(book);
    let mut targets: BTreeMap<&Anchor, String> = BTreeMap::new();
    // An entry's own note comes after its chapter's, and so has the last word.
    for note in &notes {
        for (i, heading) in note.blocks.iter().filter_map(|block| block.heading()).enumerate() {
            let within = if i == 0 { String::new() } else { format!("#{}", plain(&heading.text)) };
            targets.insert(&heading.anchor, format!("{}{within}", note.name));
        }
    }
    let page = MarkdownPage::of_vault(&targets);
    let text = |(position, note): (usize, &Note)| {
        let mut parts = Vec::from_iter(note.parent.map(|parent| format!("Part of [[{}]]", notes[parent].name)));
        if position == 0 {
            let chapters = notes.iter().filter(|it| it.parent == Some(0)).map(|it| format!("- [[{}]]", it.name));
            parts.extend([page.runs(&book.subtitle), Vec::from_iter(chapters).join("\n"), page.runs(&book.colophon)]);
        }
        for (i, &block) in note.blocks.iter().enumerate() {
            let own_note =
                block.heading().and_then(|it| targets.get(&it.anchor)).filter(|to| i > 0 && !to.contains('#'));
            parts.push(match (block, own_note) {
                (Block::Entry { heading, .. }, Some(name)) if heading.depth > 2 => format!("- [[{name}]]"),
                (_, Some(name)) => format!("![[{name}]]"),
                (Block::Map { map, .. }, _) => format!("![[{}]]", map_path(map, Audience::Dm, "svg")),
                (Block::Entry { heading, .. }, _) if heading.anchor.is_person() => {
                    let told = told_of(heading, block, book)
                        .into_iter()
                        .map(|lines| page.bullets(std::slice::from_ref(lines)));
                    Vec::from_iter([page.block(block)].into_iter().chain(told)).join("\n\n")
                }
                _ => page.block(block),
            });
        }
        let tag = if note.folder.is_empty() { "adventure".to_owned() } else { note.folder.to_lowercase() };
        let path = format!("{}/{}.md", note.folder, note.name).trim_start_matches('/').to_owned();
        let title = if position == 0 { format!("# {}\n\n", escaped(&book.title)) } else { String::new() };
        File::new(path, format!("---\ntags: [{tag}]\n---\n{title}{}\n", parts.join("\n\n")))
    };
    let picture = |map: &MapId| {
        let scene = draw::map(adventure, map, Audience::Dm, look, fonts)?;
        let file = File::new(map_path(map, Audience::Dm, "svg"), svg::write(&scene));
        Some(File { note: fonts.warning_for_map(&scene.letters()), ..file })
    };
    let pictures: Vec<File> = Vec::from_iter(book.maps()).into_par_iter().filter_map(picture).collect();
    let own = adventure.notes.iter().flat_map(|note| note.pictures.values());
    let own = BTreeMap::from_iter(own.map(|picture| (&picture.path, &picture.bytes)));
    let own = own.into_iter().map(|(path, bytes)| File::new(path.clone(), bytes.to_vec()));
    let note = File::new("README.txt", include_str!("../../assets/notes/obsidian.txt"));
    notes.iter().enumerate().map(text).chain(pictures).chain([note]).chain(own).collect()
}

/// The bullets about a person: those that start with the name, or that name them in the entry where they are found.
fn told_of<'a>(person: &Heading, entry: &Block, book: &'a Book) -> Vec<&'a Lines> {
    let homes: Vec<&Anchor> = entry.runs().into_iter().filter_map(|run| run.link.as_ref()).collect();
    let mut told = Vec::new();
    for block in &book.blocks {
        let (Block::Entry { bullets, .. } | Block::Bullets { items: bullets }) = block else { continue };
        let is_home = block.heading().is_some_and(|heading| homes.contains(&&heading.anchor));
        let opens_with_name =
            |line: &Vec<crate::book::Run>| line.first().is_some_and(|run| run.text.starts_with(&person.text));
        told.extend(
            bullets
                .iter()
                .filter(|lines| lines.iter().take(if is_home { lines.len() } else { 1 }).any(opens_with_name)),
        );
    }
    told
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_has_a_name_that_every_system_allows() {
        let titles = ["Con", "aux. of Lod", "COM¹", "Conrad", "What? A <b>: c|d...", "..", "Rene\u{301}"];
        assert_eq!(titles.map(file_name), ["_Con", "_aux. of Lod", "_COM¹", "Conrad", "What A b c d", "Note", "René"]);
        assert_eq!(file_name(&"🐉".repeat(60)).len(), MOST_BYTES);
        assert_eq!(folded("RENE\u{301} ΟΔΟΣ"), folded("René οδοσ"));
    }
}
