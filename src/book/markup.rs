//! A DM's Markdown as blocks. Links, pictures and HTML stay text.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use unicode_normalization::UnicodeNormalization;

use super::{Block, Face, Lines, Run};

/// More than a column of the book has room for. A wider table is set as a list.
const MOST_COLUMNS: usize = 6;

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    /// Of the paragraph, bullet or cell being read.
    lines: Lines,
    faces: Vec<Face>,
    /// The next number of each open list that has numbers.
    lists: Vec<Option<u64>>,
    items: Vec<Lines>,
    rows: Vec<Vec<Lines>>,
    addresses: Vec<String>,
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    let (markdown, mut reader) = (String::from_iter(markdown.nfc()), Reader::default());
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_WIKILINKS) {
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

impl Reader {
    fn write(&mut self, words: &str, face: Option<Face>) {
        let face = face.or(self.faces.last().copied()).unwrap_or(Face::Plain);
        for (i, words) in words.split('\n').enumerate() {
            if i > 0 || self.lines.is_empty() {
                self.lines.push(Vec::new());
            }
            let Some(line) = self.lines.last_mut().filter(|_| !words.is_empty()) else { continue };
            match line.last_mut().filter(|last| last.face == face) {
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
            Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. } => {
                let is_shown = matches!(link_type, LinkType::Autolink | LinkType::Email | LinkType::WikiLink { .. });
                self.addresses.push(if is_shown { String::new() } else { format!(" ({dest_url})") });
            }
            _ => {}
        }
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
            TagEnd::Link | TagEnd::Image => {
                let address = self.addresses.pop().unwrap_or_default();
                self.write(&address, None);
            }
            _ => {}
        }
    }
}

/// Markdown cannot write bold or italics that start or end with a space.
fn with_spaces_apart(run: Run) -> Vec<Run> {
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
