//! A book as Markdown, with links that work on GitHub.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::map_path;
use crate::book::{Anchor, Block, Book, Face, Heading, Lines, Outside, OutsideSort, Run};
use crate::draw::Audience;

pub struct MarkdownPage<'a> {
    /// What a link to each heading names.
    slugs: &'a BTreeMap<&'a Anchor, String>,
    /// Whether links are in Obsidian's double brackets.
    is_wiki: bool,
    /// The ending of the map files that lie beside it, if any do.
    maps: Option<&'a str>,
}

pub fn write(book: &Book, maps: Option<&str>) -> String {
    let mut slugger = github_slugger::Slugger::default();
    slugger.slug(&book.title);
    let slugs = book.headings().map(|heading| (&heading.anchor, slugger.slug(&heading.text))).collect();
    let page = MarkdownPage { slugs: &slugs, is_wiki: false, maps };
    let chapters = book.headings().filter(|heading| heading.depth == 1);
    let contents: Vec<String> =
        chapters.map(|heading| format!("- [{}](#{})", escaped(&heading.text), page.slugs[&heading.anchor])).collect();
    let mut parts = vec![format!("# {}", escaped(&book.title)), page.runs(&book.subtitle), contents.join("\n")];
    parts.extend(book.blocks.iter().map(|block| page.block(block)).filter(|part| !part.is_empty()));
    let commands = book.commands.iter().map(|line| format!("    {}", line.replace(char::is_control, " ")));
    parts.extend([
        "To make this adventure again:".to_owned(),
        Vec::from_iter(commands).join("\n"),
        page.runs(&book.colophon),
    ]);
    parts.join("\n\n") + "\n"
}

/// A book of one page, with no contents. `pictures` are the paths of the DM's and the players' map.
pub fn write_sheet(book: &Book, pictures: Option<[String; 2]>) -> String {
    let page = MarkdownPage { slugs: &BTreeMap::new(), is_wiki: false, maps: None };
    let top = [format!("# {}", escaped(&book.title)), page.runs(&book.subtitle)].into_iter();
    let parts = top
        .chain(pictures.map(|[dm, players]| map("The DM's map", &dm, Some(&players))))
        .chain(book.blocks.iter().map(|block| page.block(block)));
    parts.chain([page.runs(&book.colophon)]).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn map(caption: &str, dm: &str, players: Option<&String>) -> String {
    let link = players.map_or_else(String::new, |players| format!("\n\n[Players' map]({players})"));
    format!("![{}]({dm}){link}", escaped(caption))
}

pub fn escaped(text: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| matches!(byte, b' '..=b'"' | b'\''..=b')' | b'+'..=b';' | b'?'..=b'Z' | b'a'..=b'z');
    // Most text is, and a fold tests many bytes at a time.
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '&' => safe.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '$' | '~' => safe.extend(['\\', letter]),
            _ => safe.push(if letter.is_control() { ' ' } else { letter }),
        }
    }
    safe.into()
}

/// A link or picture of the DM's, as she wrote it but for where its path starts.
fn outside(Outside { label, address, sort }: &Outside, bar: &str) -> String {
    let plain = |words: &str| words.replace(['[', ']', '|', '<', '\n'], " ");
    let is_unsafe = |letter: char| letter.is_ascii_control() || " ()<>|\\\"`".contains(letter);
    let encoded =
        |letter: char| if is_unsafe(letter) { format!("%{:02X}", u32::from(letter)) } else { letter.to_string() };
    let link =
        format!("[{}]({})", escaped(label), String::from_iter(address.chars().map(encoded)).replace('&', "&amp;"));
    match sort {
        OutsideSort::Wiki if label == address => format!("[[{}]]", plain(address)),
        OutsideSort::Wiki => format!("[[{}{bar}{}]]", plain(address), plain(label)),
        OutsideSort::Link => link,
        OutsideSort::Picture(_) => format!("!{link}"),
    }
}

fn push_words(line: &mut String, run: &Run) {
    match run.face {
        Face::Plain => line.push_str(&escaped(&run.text)),
        Face::Bold => line.extend(["**", &escaped(&run.text), "**"]),
        Face::Italic | Face::Stats => line.extend(["*", &escaped(&run.text), "*"]),
        Face::Code => line.push_str(&code(&run.text)),
    }
}

fn code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{}{pad}{fence}", text.replace(char::is_control, " "))
}

impl<'a> MarkdownPage<'a> {
    pub fn of_vault(targets: &'a BTreeMap<&'a Anchor, String>) -> Self {
        Self { slugs: targets, is_wiki: true, maps: None }
    }

    pub fn linking_to(slugs: &'a BTreeMap<&'a Anchor, String>) -> Self {
        Self { slugs, is_wiki: false, maps: None }
    }

    fn heading(&self, heading: &Heading) -> String {
        format!("{} {}", "#".repeat(heading.depth as usize + 1), escaped(&heading.text))
    }

    pub fn block(&self, block: &Block) -> String {
        match block {
            Block::Heading(heading) => self.heading(heading),
            Block::Paragraph { runs } | Block::Handout { text: runs, .. } => self.runs(runs),
            Block::Bullets { items } => self.bullets(items),
            Block::Entry { heading, opening, bullets } => {
                format!("{}\n\n{}\n\n{}", self.heading(heading), self.runs(opening), self.bullets(bullets))
                    .trim_end()
                    .to_owned()
            }
            Block::Table { head, rows } => self.table(head, rows),
            Block::Map { map, caption } => self.maps.map_or_else(String::new, |ending| {
                let [dm, players] = [Audience::Dm, Audience::Players].map(|audience| map_path(map, audience, ending));
                self::map(caption, &dm, map.has_players_copy().then_some(&players))
            }),
        }
    }

    pub fn table(&self, head: &[String], rows: &[Vec<Lines>]) -> String {
        let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let cell = |lines: &Vec<Vec<Run>>| {
            let words = lines.iter().map(|line| self.line(line, "\\|")).collect::<Vec<_>>().join("<br>");
            if lines.is_empty() { "☐".to_owned() } else { words }
        };
        let top =
            [row(head.iter().map(|name| escaped(name).into()).collect()), row(vec!["---".to_owned(); head.len()])];
        top.into_iter()
            .chain(rows.iter().map(|cells| row(cells.iter().map(cell).collect())))
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn bullets(&self, items: &[Vec<Vec<Run>>]) -> String {
        let item = |lines: &Vec<Vec<Run>>| {
            format!("- {}", lines.iter().map(|line| self.runs(line)).collect::<Vec<_>>().join("  \n  "))
        };
        items.iter().map(item).collect::<Vec<_>>().join("\n")
    }

    pub fn runs(&self, runs: &[Run]) -> String {
        self.line(runs, "|")
    }

    /// `bar` parts a wiki link's target from its words. In a table it must be escaped.
    fn line(&self, runs: &[Run], bar: &str) -> String {
        let mut line = String::with_capacity(runs.iter().map(|run| run.text.len() + 8).sum());
        for run in runs {
            if let Some(link) = &run.outside {
                line.push_str(&outside(link, bar));
                continue;
            }
            match run.link.as_ref().and_then(|anchor| self.slugs.get(anchor)) {
                Some(target) if self.is_wiki => {
                    line.extend(["[[", target, bar, &run.text.replace(['[', ']', '|', '<', '\n'], " "), "]]"]);
                }
                Some(slug) => {
                    line.push('[');
                    push_words(&mut line, run);
                    line.extend(["](#", slug, ")"]);
                }
                None => push_words(&mut line, run),
            }
        }
        line
    }
}
