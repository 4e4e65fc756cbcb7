//! A DM's Markdown as blocks. HTML stays text, and so do links and pictures outside a note.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use unicode_normalization::UnicodeNormalization;

use super::{Block, Face, Lines, Outside, OutsideSort, Run};
use crate::model::Note;

/// More than a column of the book has room for. A wider table is set as a list.
const MOST_COLUMNS: usize = 6;

#[derive(Default)]
struct Reader<'n> {
    blocks: Vec<Block>,
    /// Of the paragraph, bullet or cell being read.
    lines: Lines,
    faces: Vec<Face>,
    /// The next number of each open list that has numbers.
    lists: Vec<Option<u64>>,
    items: Vec<Lines>,
    rows: Vec<Vec<Lines>>,
    /// The open links and pictures, each with what is printed after its words.
    open: Vec<(Outside, String)>,
    note: Option<&'n Note>,
}

fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_WIKILINKS)
}

/// Whether it is on the web or in a mailbox. None for any other scheme or an absolute path, which are never linked.
fn is_on_the_web(address: &str) -> Option<bool> {
    match address.split_once(':').filter(|(scheme, _)| !scheme.contains('/')) {
        Some((scheme, _)) => ["http", "https", "mailto"].contains(&scheme.to_lowercase().as_str()).then_some(true),
        None => (!address.is_empty() && !address.starts_with(['/', '\\', '#'])).then_some(false),
    }
}

#[cfg(feature = "pdf")]
impl Outside {
    /// Its address, unless that is a file or a page of the DM's vault.
    pub fn on_the_web(&self) -> Option<&str> {
        (!matches!(self.sort, OutsideSort::Wiki) && is_on_the_web(&self.address)?).then_some(self.address.as_str())
    }
}

/// The addresses of the pictures that are in files.
pub fn pictures_in(markdown: &str) -> Vec<String> {
    let markdown = if markdown.contains("![") { String::from_iter(markdown.nfc()) } else { String::new() };
    let address =
        |event| if let Event::Start(Tag::Image { dest_url, .. }) = event { Some(dest_url.to_string()) } else { None };
    parser(&markdown).filter_map(address).filter(|address| is_on_the_web(address) == Some(false)).collect()
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    read(markdown, None)
}

pub fn of_note(note: &Note) -> Vec<Block> {
    read(note.body(), Some(note))
}

fn read(markdown: &str, note: Option<&Note>) -> Vec<Block> {
    let (markdown, mut reader) = (String::from_iter(markdown.nfc()), Reader { note, ..Reader::default() });
    for event in parser(&markdown) {
        match event {
            Event::Start(tag) => reader.start(tag),
            Event::End(tag) => reader.end(tag),
            Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => reader.write(&words, None),
            Event::Code(words) => reader.write(&words, Some(Face::Code)),
            // As in Obsidian, a line ends where it was typed to.
            Event::SoftBreak | Event::HardBreak => reader.lines.push(Vec::new()),
            _ => {}
        }
    }
    reader.blocks
}

impl Reader<'_> {
    fn write(&mut self, words: &str, face: Option<Face>) {
        if let Some((outside, _)) = self.open.last_mut().filter(|_| self.note.is_some()) {
            return outside.label.push_str(words);
        }
        let face = face.or(self.faces.last().copied()).unwrap_or(Face::Plain);
        for (i, words) in words.split('\n').enumerate() {
            if i > 0 || self.lines.is_empty() {
                self.lines.push(Vec::new());
            }
            let Some(line) = self.lines.last_mut().filter(|_| !words.is_empty()) else { continue };
            match line.last_mut().filter(|last| last.face == face && last.outside.is_none()) {
                Some(last) => last.text.push_str(words),
                None => line.push(Run::new(face, words)),
            }
        }
    }

    fn take_lines(&mut self) -> Lines {
        let lines = self.lines.drain(..).filter(|line| line.iter().any(|run| !run.text.trim().is_empty()));
        lines.map(|line| line.into_iter().flat_map(with_spaces_apart).collect()).collect()
    }

    fn end_item(&mut self) {
        let item = self.take_lines();
        self.items.extend((!item.is_empty()).then_some(item));
    }

    fn end_list(&mut self) {
        self.end_item();
        let items = std::mem::take(&mut self.items);
        self.blocks.extend((!items.is_empty()).then_some(Block::Bullets { items }));
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Heading { .. } | Tag::Strong => self.faces.push(Face::Bold),
            Tag::Emphasis => self.faces.push(Face::Italic),
            Tag::CodeBlock(_) => self.faces.push(Face::Code),
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                self.end_item();
                let number = self.lists.last_mut().and_then(|next| next.replace((*next)? + 1));
                let indent = if self.lists.len() > 1 { "– " } else { "" };
                self.write(&number.map_or(indent.to_owned(), |number| format!("{indent}({number}) ")), None);
            }
            Tag::Table(_) => self.end_list(),
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            Tag::Link { link_type: link_type @ LinkType::WikiLink { .. }, dest_url, .. } => {
                self.open(link_type, &dest_url, OutsideSort::Wiki)
            }
            Tag::Link { link_type, dest_url, .. } => self.open(link_type, &dest_url, OutsideSort::Link),
            Tag::Image { link_type, dest_url, .. } => {
                let picture = self.note.and_then(|note| note.pictures.get(&*dest_url)).cloned();
                self.open(link_type, &dest_url, OutsideSort::Picture(picture));
            }
            _ => {}
        }
    }

    fn open(&mut self, how: LinkType, address: &str, sort: OutsideSort) {
        let is_shown = matches!(how, LinkType::Autolink | LinkType::Email | LinkType::WikiLink { .. });
        let printed = if is_shown { String::new() } else { format!(" ({address})") };
        let address = match (&sort, self.note) {
            (OutsideSort::Picture(Some(picture)), _) => picture.path.clone(),
            (OutsideSort::Wiki, _) => address.to_owned(),
            _ if how == LinkType::Email => format!("mailto:{address}"),
            (_, Some(note)) if is_on_the_web(address) == Some(false) => note.places_of(address).swap_remove(0),
            _ => is_on_the_web(address).map_or_else(String::new, |_| address.to_owned()),
        };
        self.open.push((Outside { label: String::new(), address, sort }, printed));
    }

    fn close(&mut self) {
        let Some((outside, printed)) = self.open.pop() else { return };
        let words = format!("{}{printed}", outside.label);
        // Whatever a path is made to look like, it must not turn into another scheme.
        let is_safe = matches!(outside.sort, OutsideSort::Wiki) || is_on_the_web(&outside.address).is_some();
        if self.note.is_none() || !is_safe || !self.open.is_empty() {
            return self.write(&words, None);
        }
        let face = self.faces.last().copied().unwrap_or(Face::Plain);
        self.write("", None);
        let run = Run { outside: Some(Box::new(outside)), ..Run::new(face, words.trim()) };
        self.lines.last_mut().into_iter().for_each(|line| line.push(run.clone()));
    }

    fn end(&mut self, tag: TagEnd) {
        if matches!(tag, TagEnd::Heading(_) | TagEnd::Strong | TagEnd::Emphasis | TagEnd::CodeBlock) {
            self.faces.pop();
        }
        match tag {
            TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::HtmlBlock if self.lists.is_empty() => {
                let paragraphs = self.take_lines().into_iter().map(|runs| Block::Paragraph { runs });
                self.blocks.extend(paragraphs);
            }
            TagEnd::Paragraph | TagEnd::Heading(_) => self.lines.push(Vec::new()),
            TagEnd::List(_) => {
                self.lists.pop();
                if self.lists.is_empty() {
                    self.end_list();
                }
            }
            TagEnd::TableCell => {
                // A cell without lines would be a box to tick.
                let cell = vec![self.take_lines().concat()];
                self.rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            TagEnd::Table => self.blocks.push(table(std::mem::take(&mut self.rows))),
            TagEnd::Link | TagEnd::Image => self.close(),
            _ => {}
        }
    }
}

/// Markdown cannot write bold or italics that start or end with a space.
fn with_spaces_apart(run: Run) -> Vec<Run> {
    if run.outside.is_some() {
        return vec![run];
    }
    let (start, words) = (run.text.len() - run.text.trim_start().len(), run.text.trim());
    let parts = [(Face::Plain, &run.text[..start]), (run.face, words), (Face::Plain, &run.text[start + words.len()..])];
    parts.into_iter().filter(|(_, words)| !words.is_empty()).map(|(face, words)| Run::new(face, words)).collect()
}

fn table(mut rows: Vec<Vec<Lines>>) -> Block {
    let words = |cell: &Lines| String::from_iter(cell.iter().flatten().map(|run| run.text.as_str()));
    let head: Vec<String> = rows.drain(..rows.len().min(1)).flatten().map(|cell| words(&cell)).collect();
    if head.len() <= MOST_COLUMNS && !rows.is_empty() {
        return Block::Table { head, rows };
    }
    let item =
        |row: &Vec<Lines>| Vec::from_iter(head.iter().zip(row).map(|(name, it)| format!("{name} {}", words(it))));
    let items = if rows.is_empty() { vec![head.clone()] } else { rows.iter().map(item).collect() };
    Block::Bullets { items: items.iter().map(|cells| vec![vec![Run::new(Face::Plain, cells.join("; "))]]).collect() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn words(markdown: &str) -> Vec<String> {
        let words = |block: &Block| String::from_iter(block.runs().into_iter().map(|run| run.text.as_str()));
        blocks(markdown).iter().map(words).collect()
    }

    #[test]
    fn nothing_typed_is_lost() {
        let note = "# Title\nA *b* [c](d) <i>e</i>\n\n3. one\n   - two\n4. three\n\n<script>f</script>\n\n```\ng\n```";
        assert_eq!(words(note), ["Title", "A b c (d) <i>e</i>", "(3) one– two(4) three", "<script>f</script>", "g"]);
        assert!(
            matches!(&blocks("|a|b|\n|-|-|\n|1||")[..], [Block::Table { head, rows }] if *head == ["a", "b"] && rows[0].len() == 2)
        );
    }

    proptest! {
        #![proptest_config(crate::generate::tests::seeded(500))]

        #[test]
        fn any_markup_keeps_its_words(parts in proptest::collection::vec("[-*_#>`\n ]{0,5}x", 1..30)) {
            // The word after a fence names a language, and is not text.
            let note = parts.concat().replace("``", "");
            prop_assert_eq!(words(&note).concat().matches('x').count(), parts.len(), "{:?}", note);
        }
    }
}
