//! A book as one web page that needs no other file.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use base64::Engine;
use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use rayon::prelude::*;

use super::MapFigure;
use crate::book::{Anchor, Block, Book, Face, Heading, Lines, Outside, OutsideSort, Run};
use crate::model::MapId;

pub const STYLE: &str = include_str!("../../assets/book/html/module.css");
const SEARCH: &str = include_str!("../../assets/book/html/search.js");

pub struct HtmlPage<'a> {
    /// The stat lines under each heading.
    stats: BTreeMap<&'a Anchor, Vec<&'a str>>,
    headings: BTreeMap<&'a Anchor, &'a Heading>,
    figures: &'a BTreeMap<MapId, MapFigure>,
    /// The entries that a map leads to.
    mapped: BTreeSet<&'a Anchor>,
}

/// Part of a page. A map is megabytes, so it is encoded only once its place in the page is known.
enum Piece<'a> {
    Markup(String),
    Base64(&'a str),
}

fn joined(pieces: &[Piece]) -> Vec<u8> {
    let length = |piece: &Piece| match piece {
        Piece::Markup(markup) => markup.len(),
        Piece::Base64(text) => text.len().div_ceil(3) * 4,
    };
    let mut bytes = vec![0; pieces.iter().map(length).sum()];
    let mut rest = bytes.as_mut_slice();
    let places = Vec::from_iter(pieces.iter().filter_map(|piece| rest.split_off_mut(..length(piece))));
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    let engine = base64::engine::Simd::standard(Default::default());
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let engine = base64::prelude::BASE64_STANDARD;
    places.into_par_iter().zip(pieces).with_max_len(16).for_each(|(place, piece)| match piece {
        Piece::Markup(markup) => place.copy_from_slice(markup.as_bytes()),
        Piece::Base64(text) => _ = engine.encode_slice(text, place),
    });
    bytes
}

pub fn write(book: &Book, figures: &BTreeMap<MapId, MapFigure>) -> Vec<u8> {
    let page = HtmlPage::new(book, figures);
    let chapters = book.headings().filter(|heading| heading.depth == 1);
    let contents: String =
        chapters.map(|it| format!("<li>{}</li>", page.link(&it.anchor, &encode_text(&it.text)))).collect();
    let line = |block| page.pieces(block).into_iter().chain([Piece::Markup("\n".to_owned())]);
    let body: Vec<Piece> = book.blocks.par_iter().flat_map_iter(line).collect();
    let (title, commands) = (encode_text(&book.title), book.commands.join("\n"));
    let head = format!(
        r##"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{STYLE}</style>
</head>
<body>
<header><a href="#contents">Contents</a><input id="search" type="search" placeholder="Search" aria-label="Search"><ol id="found"></ol></header>
<main>
<h1>{title}</h1>
<p>{subtitle}</p>
<nav id="contents"><ul>{contents}</ul></nav>
"##,
        subtitle = page.runs(&book.subtitle),
    );
    let foot = format!(
        r##"</main>
<footer><p>{colophon}</p><pre>{commands}</pre></footer>
<script type="module">{SEARCH}</script>
</body>
</html>
"##,
        colophon = page.runs(&book.colophon),
        commands = encode_text(&commands),
    );
    joined(&Vec::from_iter([Piece::Markup(head)].into_iter().chain(body).chain([Piece::Markup(foot)])))
}

fn stats<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Vec<&'a str> {
    runs.into_iter().filter(|run| run.face == Face::Stats).map(|run| run.text.as_str()).collect()
}

/// A picture in the folder becomes part of the page. One on the web is only linked, so the page still fetches nothing.
fn outside(Outside { label, address, sort }: &Outside) -> String {
    match sort {
        OutsideSort::Picture(Some(picture)) => {
            let data = base64::engine::general_purpose::STANDARD.encode(&picture.bytes);
            format!(r#"<img class="own" alt="{}" src="data:{};base64,{data}">"#, attribute(label), picture.media_type)
        }
        OutsideSort::Wiki => encode_text(label).into_owned(),
        _ => {
            let words = encode_text(if label.is_empty() { address } else { label });
            format!(r#"<a href="{}" target="_blank" rel="noreferrer">{words}</a>"#, attribute(address))
        }
    }
}

/// Words that show stat lines while they are pointed at or have been tapped.
fn with_card(words: &str, stats: &[&str]) -> String {
    format!(r#"<span class="creature" tabindex="0" data-stats="{}">{words}</span>"#, attribute(&stats.join("\n")))
}

impl<'a> HtmlPage<'a> {
    /// A map that has no figure is left out.
    pub fn new(book: &'a Book, figures: &'a BTreeMap<MapId, MapFigure>) -> Self {
        let stats = book.blocks.iter().filter_map(|block| Some((&block.heading()?.anchor, stats(block.runs()))));
        let headings = book.headings().map(|heading| (&heading.anchor, heading)).collect();
        let shown = book.maps().filter_map(|map| figures.get(map));
        let mapped = shown.flat_map(|figure| &figure.spots).map(|(anchor, _)| anchor).collect();
        Self { stats: stats.collect(), headings, figures, mapped }
    }

    fn figure(&self, MapFigure { title, size_px: (width, height), spots, svg, .. }: &'a MapFigure) -> Vec<Piece<'a>> {
        let before = format!(
            r#"<figure><img alt="{}" width="{width}" height="{height}" loading="lazy" src="data:image/svg+xml;base64,"#,
            attribute(title)
        );
        let mut after = "\">".to_owned();
        for (anchor, at) in spots {
            let Some(heading) = self.headings.get(anchor) else { continue };
            let (id, [left, top, wide, high]) = (attribute(anchor.as_str()), at.map(|share| f64::from(share) / 100.0));
            let about: Vec<&str> = [heading.text.as_str()].into_iter().chain(self.stats[anchor].clone()).collect();
            _ = write!(
                after,
                r##"<a id="map-{id}" href="#{id}" title="{}" style="left:{left}%;top:{top}%;width:{wide}%;height:{high}%"></a>"##,
                attribute(&about.join("\n"))
            );
        }
        vec![Piece::Markup(before), Piece::Base64(svg), Piece::Markup(after + "</figure>")]
    }

    fn link(&self, to: &Anchor, words: &str) -> String {
        format!(r##"<a href="#{}">{words}</a>"##, attribute(to.as_str()))
    }

    fn heading(&self, Heading { depth, text, anchor }: &Heading) -> String {
        let (tag, id) = (depth + 1, attribute(anchor.as_str()));
        let back = self
            .mapped
            .contains(anchor)
            .then(|| format!(r##"<a class="to-map" href="#map-{id}" aria-label="Show on the map"></a>"##));
        format!(r#"<h{tag} id="{id}">{}{}</h{tag}>"#, encode_text(text), back.unwrap_or_default())
    }

    pub fn block(&self, block: &Block) -> String {
        String::from_utf8_lossy(&joined(&self.pieces(block))).into_owned()
    }

    fn pieces(&self, block: &Block) -> Vec<Piece<'a>> {
        let markup = match block {
            Block::Heading(heading) => self.heading(heading),
            Block::Paragraph { runs } | Block::Handout { text: runs, .. } => format!("<p>{}</p>", self.runs(runs)),
            Block::Bullets { items } => self.bullets(items),
            Block::Entry { heading, opening, bullets } => {
                let opening: String = opening.iter().map(|run| self.noticed(run, bullets)).collect();
                format!("<article>{}<p>{opening}</p>{}</article>", self.heading(heading), self.bullets(bullets))
            }
            Block::Table { head, rows } => {
                let head: String = head.iter().map(|name| format!("<th>{}</th>", encode_text(name))).collect();
                let cell = |lines: &Lines| match lines.is_empty() {
                    true => r#"<td><input type="checkbox" aria-label="Done"></td>"#.to_owned(),
                    false => format!("<td>{}</td>", self.lines(lines)),
                };
                let rows: String =
                    rows.iter().map(|row| format!("<tr>{}</tr>", String::from_iter(row.iter().map(cell)))).collect();
                format!("<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>")
            }
            Block::Map { map, .. } => return self.figures.get(map).map_or_else(Vec::new, |figure| self.figure(figure)),
        };
        vec![Piece::Markup(markup)]
    }

    /// A bold thing in an entry's opening has the stats that its bullet has.
    fn noticed(&self, run: &Run, bullets: &[Lines]) -> String {
        let words = self.runs(std::slice::from_ref(run));
        if run.face != Face::Bold {
            return words;
        }
        let label = format!("{}:", run.text.to_lowercase());
        let is_its_own =
            |bullet: &&Lines| bullet.iter().flatten().next().is_some_and(|it| it.text.to_lowercase() == label);
        let found = stats(bullets.iter().filter(is_its_own).flatten().flatten());
        if found.is_empty() { words } else { with_card(&words, &found) }
    }

    fn bullets(&self, items: &[Lines]) -> String {
        let items: String = items.iter().map(|lines| ["<li>", &self.lines(lines), "</li>"].concat()).collect();
        if items.is_empty() { items } else { ["<ul>", &items, "</ul>"].concat() }
    }

    fn lines(&self, lines: &Lines) -> String {
        lines.iter().map(|line| ["<p>", &self.runs(line), "</p>"].concat()).collect::<Vec<_>>().join(" ")
    }

    fn runs(&self, runs: &[Run]) -> String {
        let mut markup = String::with_capacity(runs.iter().map(|run| run.text.len() + 8).sum());
        for run in runs {
            if let Some(link) = &run.outside {
                markup.push_str(&outside(link));
                continue;
            }
            let [open, close] = match run.face {
                Face::Plain => ["", ""],
                Face::Bold => ["<b>", "</b>"],
                Face::Italic => ["<i>", "</i>"],
                Face::Stats => [r#"<i class="stats">"#, "</i>"],
                Face::Code => ["<code>", "</code>"],
            };
            let words = [open, &encode_text(&run.text), close];
            match run.link.as_ref().and_then(|to| Some((to, self.stats.get(to)?))) {
                Some((to, stats)) if to.is_creature() => markup.push_str(&with_card(&words.concat(), stats)),
                Some((to, _)) => markup.push_str(&self.link(to, &words.concat())),
                None => markup.extend(words),
            }
        }
        markup
    }
}
