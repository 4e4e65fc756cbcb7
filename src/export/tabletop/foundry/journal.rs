//! A book as journal entries, with a page for each heading.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::html::Html;
use super::module::{DocumentKind, Module};
use super::{id, stamp};
use crate::book::{Anchor, Block, Book, Heading};
use crate::export::File;

pub struct JournalPage<'a> {
    /// What its own id and its entry's are made from. Neither changes when other pages come or go.
    pub key: String,
    entry_key: String,
    pub id: String,
    pub entry: String,
    pub name: &'a str,
    pub entry_name: &'a str,
    depth: u32,
    pub blocks: &'a [Block],
}

impl JournalPage<'_> {
    pub fn uuid(&self) -> String {
        format!("JournalEntry.{}.JournalEntryPage.{}", self.entry, self.id)
    }

    fn document(&self, place: u32, content: String) -> Value {
        json!({
            "_id": self.id, "name": name(self.name), "type": "text", "sort": place * 1000,
            "title": { "show": true, "level": self.depth },
            "text": { "format": 1, "content": content },
        })
    }
}

/// Foundry refuses a blank one.
fn name(words: &str) -> &str {
    if words.trim().is_empty() { "Untitled" } else { words }
}

pub struct JournalPages<'a> {
    book: &'a Book,
    /// The first is the title page.
    pub all: Vec<JournalPage<'a>>,
    places: BTreeMap<&'a Anchor, usize>,
}

impl<'a> JournalPages<'a> {
    /// All in one entry, or else with an entry for each chapter.
    pub fn of(book: &'a Book, module: &Module, key: &str, is_one_entry: bool) -> Self {
        let starts = book.blocks.iter().enumerate().filter_map(|(i, block)| Some((i, Some(block.heading()?))));
        let starts = Vec::from_iter([(0, None)].into_iter().chain(starts));
        let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([book.blocks.len()]);
        let (mut pages, mut taken) = (Self { book, all: Vec::new(), places: BTreeMap::new() }, BTreeSet::new());
        let (mut entry_key, mut entry_name) = (key.to_owned(), book.title.as_str());
        for (&(start, heading), end) in starts.iter().zip(ends) {
            let lasting = |it: &'a Heading| if it.anchor.is_counted() { it.text.as_str() } else { it.anchor.as_str() };
            let own = heading.map_or("", lasting);
            if let Some(chapter) = heading.filter(|it| it.depth == 1 && !is_one_entry) {
                (entry_key, entry_name) = (format!("{key}/{own}"), &chapter.text);
            }
            let mut keys = (1_u32..).map(|count| format!("{entry_key}/{own}/{count}"));
            let key = keys.find(|key| taken.insert(key.clone())).unwrap_or_default();
            pages.places.extend(heading.map(|it| (&it.anchor, pages.all.len())));
            pages.all.push(JournalPage {
                id: id(&key),
                key,
                entry: module.id_of(DocumentKind::JournalEntry, &entry_key),
                entry_key: entry_key.clone(),
                name: heading.map_or(&book.title, |it| &it.text),
                entry_name,
                depth: heading.map_or(1, |it| it.depth),
                blocks: &book.blocks[start..end],
            });
        }
        pages
    }

    pub fn get(&self, anchor: &Anchor) -> Option<&JournalPage<'a>> {
        self.places.get(anchor).map(|&place| &self.all[place])
    }

    /// `more` is what follows a block.
    fn documents(&self, html: &Html, more: &dyn Fn(&JournalPage, Option<&Block>) -> String) -> Vec<Value> {
        let document = |(place, page): (u32, &JournalPage)| {
            let top = (place == 1).then(|| html.paragraph(&self.book.subtitle));
            let blocks = page.blocks.iter().map(|block| html.block(block) + &more(page, Some(block)));
            page.document(place, top.into_iter().chain(blocks).chain([more(page, None)]).collect())
        };
        (1..).zip(&self.all).map(document).collect()
    }
}

impl Module {
    /// Its entries are ordered from `place`. `more` gives what follows a block of a page, or with none its last.
    pub(super) fn add_journal(
        &mut self,
        pages: &JournalPages,
        (folder, place): (Option<&'static str>, u32),
        html: &Html,
        more: &dyn Fn(&JournalPage, Option<&Block>) -> String,
    ) {
        let mut documents = pages.documents(html, more).into_iter();
        for (place, own) in (place..).zip(pages.all.chunk_by(|a, b| a.entry == b.entry)) {
            let mut entry = json!({ "name": name(own[0].entry_name) });
            entry["pages"] = documents.by_ref().take(own.len()).collect();
            self.add(DocumentKind::JournalEntry, &own[0].entry_key, folder, place, entry);
        }
    }
}

/// Its links are relative, so they survive the new id that an import gives it.
pub fn loose_journal(path: &str, book: &Book) -> File {
    let pages = JournalPages::of(book, &Module::new("", 1), "", true);
    let html = Html { page: &|anchor| Some(format!(".{}", pages.get(anchor)?.id)), actor: &|_| None };
    let documents = pages.documents(&html, &|_, _| String::new());
    let journal = json!({ "_id": id(&book.title), "name": name(&book.title), "pages": documents, "_stats": stamp() });
    File::new(path, format!("{journal}\n"))
}
