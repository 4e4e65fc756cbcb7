//! A book as Markdown for the Homebrewery, which sets two columns to a page but never starts a new page by itself.
//!
//! So the pages are filled by an estimate of each piece's height in its default theme. Lengths are in its pixels.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::markdown::{MarkdownPage, escaped};
use super::{File, map_path, png};
use crate::book::{Anchor, Block, Book, Heading, Lines, Run};
use crate::draw::{self, Audience, Look, OwnFonts};
use crate::error::Error;
use crate::model::{Adventure, MapId};

const NOTE: &str = include_str!("../../assets/notes/homebrewery.txt");
/// Keeps a heading off the foot of a column.
const STYLE: &str = "<style>\n.page h3, .page h4 { break-after: avoid; }\n</style>\n\n";
const COLUMN: f64 = 915.0;
const LINE: f64 = 16.1;
const GAP: f64 = 12.5;
/// The letters that fill a line of a column, at the least.
const LETTERS: usize = 52;
/// By depth, the letters to a line of a heading, and the height of one. A chapter's spans the page.
const HEADINGS: [(usize, f64); 3] = [(34, 46.0), (28, 29.0), (34, 24.0)];

/// What is kept in one column.
struct Piece<'a> {
    body: Body<'a>,
    height: f64,
}

enum Body<'a> {
    Heading(&'a Heading),
    Paragraph(&'a [Run]),
    Bullet(&'a Lines),
    Rows(&'a [String], &'a [Vec<Lines>]),
    /// A creature's entry, in a frame as wide as a column or as the page.
    Frame(&'a Block, bool),
    Map(&'a MapId, &'a str),
}

fn letters(runs: &[Run]) -> usize {
    runs.iter().map(|run| run.text.chars().count()).sum()
}

fn height(lines: &[Vec<Run>], letters_to_a_line: usize) -> f64 {
    lines.iter().map(|line| letters(line).div_ceil(letters_to_a_line.max(1)).max(1)).sum::<usize>() as f64 * LINE
}

fn heading(heading: &Heading) -> Piece<'_> {
    let (letters, line) = HEADINGS[heading.depth.clamp(1, 3) as usize - 1];
    Piece { body: Body::Heading(heading), height: heading.text.chars().count().div_ceil(letters) as f64 * line + GAP }
}

fn paragraph(runs: &[Run]) -> Piece<'_> {
    Piece { body: Body::Paragraph(runs), height: letters(runs).div_ceil(LETTERS) as f64 * LINE + GAP / 2.0 }
}

fn bullets(items: &[Lines]) -> impl Iterator<Item = Piece<'_>> {
    items.iter().enumerate().map(|(i, lines)| {
        let after = if i + 1 == items.len() { GAP } else { 0.0 };
        Piece { body: Body::Bullet(lines), height: height(lines, LETTERS - 3) + after }
    })
}

/// In stretches of at most a third of a column, each under the head.
fn table<'a>(head: &'a [String], rows: &'a [Vec<Lines>]) -> Vec<Piece<'a>> {
    let longest = |column: usize| {
        let lines = rows.iter().filter_map(|row| row.get(column)).flatten();
        lines.map(|line| letters(line)).fold(head[column].chars().count(), usize::max) + 2
    };
    // A short column gets all that it needs, and the rest share what is left.
    let wanted = Vec::from_iter((0..head.len()).map(longest));
    let (short, long): (Vec<usize>, Vec<usize>) = wanted.iter().partition(|&&it| it <= 8);
    let (left, long) = ((LETTERS + 4).saturating_sub(short.iter().sum()), long.iter().sum::<usize>().max(1));
    let widths = Vec::from_iter(wanted.iter().map(|&it| if it <= 8 { it } else { (it * left / long).max(6) }));
    let tall = |row: &Vec<Lines>| row.iter().zip(&widths).map(|(cell, &it)| height(cell, it)).fold(LINE, f64::max);
    let (mut pieces, mut start, top) = (Vec::new(), 0, 2.0 * LINE + GAP);
    let mut used = top;
    for (i, row) in rows.iter().enumerate() {
        used += tall(row);
        if rows.get(i + 1).is_none_or(|next| used + tall(next) > COLUMN / 3.0) {
            pieces.push(Piece { body: Body::Rows(head, &rows[start..=i]), height: used });
            (start, used) = (i + 1, top);
        }
    }
    pieces
}

fn pieces(block: &Block) -> Vec<Piece<'_>> {
    match block {
        Block::Heading(own) => vec![heading(own)],
        Block::Paragraph { runs } | Block::Handout { text: runs, .. } => vec![paragraph(runs)],
        Block::Bullets { items } => bullets(items).collect(),
        Block::Entry { heading: own, opening, bullets: items } => {
            let parts = Vec::from_iter([heading(own), paragraph(opening)].into_iter().chain(bullets(items)));
            let height = parts.iter().map(|it| it.height).sum::<f64>() + GAP * (4 + items.len()) as f64;
            let is_framed = own.anchor.is_creature() && height < 1.6 * COLUMN;
            if is_framed { vec![Piece { body: Body::Frame(block, height > COLUMN), height }] } else { parts }
        }
        Block::Table { head, rows } => table(head, rows),
        Block::Map { map, caption } => vec![Piece { body: Body::Map(map, caption), height: COLUMN }],
    }
}

/// A chapter starts a page. A map or a wide frame has one to itself, after the page that it falls on.
fn paginate(book: &Book) -> Vec<Vec<Body<'_>>> {
    let all = Vec::from_iter(book.blocks.iter().flat_map(pieces));
    // A heading needs room for what follows it.
    let needs = Vec::from_iter((0..all.len()).map(|i| {
        let headings = all[i..].iter().take_while(|it| matches!(it.body, Body::Heading(_))).count();
        let kept =
            all[i..].iter().take(headings + 1).filter(|it| !matches!(it.body, Body::Map(..) | Body::Frame(_, true)));
        kept.map(|it| it.height).sum::<f64>()
    }));
    let (mut pages, mut open): (Vec<Vec<Body>>, usize) = (vec![Vec::new()], 0);
    let (mut room, mut used, mut is_second) = (COLUMN, 0.0, false);
    for (Piece { body, height }, need) in all.into_iter().zip(needs) {
        let is_chapter = matches!(body, Body::Heading(Heading { depth: 1, .. }));
        if matches!(body, Body::Map(..) | Body::Frame(_, true)) {
            pages.push(vec![body]);
            continue;
        }
        let is_full = used + need > room;
        if (is_chapter || (is_full && (is_second || need > room))) && !pages[open].is_empty() {
            (open, room, used, is_second) = (pages.len(), COLUMN, 0.0, false);
            pages.push(Vec::new());
        } else if is_full {
            (used, is_second) = (0.0, true);
        }
        *(if is_chapter { &mut room } else { &mut used }) += if is_chapter { -height } else { height };
        pages[open].push(body);
    }
    pages
}

/// Without the marks that mean more to the Homebrewery than to Markdown: blocks, superscripts, lists and icons.
fn tamed(markdown: &str) -> String {
    let mut safe = String::with_capacity(markdown.len());
    let mut rest = markdown.chars().peekable();
    while let Some(letter) = rest.next() {
        let is_loud = letter == ':' && (safe.is_empty() || rest.peek().is_some_and(|next| !matches!(next, ' ' | '*')));
        match letter {
            _ if is_loud || matches!(letter, '{' | '}' | '^') => safe.push_str(&format!("&#{};", u32::from(letter))),
            _ => safe.push(letter),
        }
    }
    safe
}

fn markdown(body: &Body, page: &MarkdownPage) -> String {
    match *body {
        Body::Heading(Heading { depth, text, .. }) => {
            format!("{} {}\n\n", "#".repeat(*depth as usize + usize::from(*depth > 1)), tamed(&escaped(text)))
        }
        Body::Paragraph(runs) => tamed(&page.runs(runs)) + "\n\n",
        Body::Bullet(lines) => tamed(&page.bullets(std::slice::from_ref(lines))) + "\n",
        Body::Rows(head, rows) => tamed(&page.table(head, rows)) + "\n\n",
        Body::Frame(block, is_wide) => {
            let Block::Entry { heading, opening, bullets } = block else { return String::new() };
            let lines = |lines: &Lines| Vec::from_iter(lines.iter().map(|it| tamed(&page.runs(it)))).join("  \n");
            let parts = String::from_iter(bullets.iter().map(|it| format!("\n___\n{}\n", lines(it))));
            let (name, wide) = (tamed(&escaped(&heading.text)), if is_wide { ",wide" } else { "" });
            format!("{{{{monster,frame{wide}\n## {name}\n{}\n{parts}}}}}\n\n", tamed(&page.runs(opening)))
        }
        Body::Map(map, caption) => {
            let (caption, path) = (tamed(&escaped(caption)), map_path(map, Audience::Dm, "png"));
            format!("{{{{wide\n![{caption}]({path}){{width:100%,height:900px,object-fit:contain}}\n}}}}\n\n")
        }
    }
}

fn brew(book: &Book) -> String {
    // After the title page.
    let pages = Vec::from_iter((2..).zip(paginate(book)));
    let headings = pages.iter().flat_map(|(number, bodies): &(u32, Vec<Body>)| {
        bodies.iter().filter_map(move |body| match body {
            Body::Heading(heading) => Some((*heading, *number)),
            Body::Frame(block, _) => Some((block.heading()?, *number)),
            _ => None,
        })
    });
    let targets: BTreeMap<&Anchor, String> = headings.clone().map(|(it, at)| (&it.anchor, format!("p{at}"))).collect();
    let page = MarkdownPage::linking_to(&targets);
    let chapters = headings.filter(|(heading, _)| heading.depth == 1);
    let contents =
        String::from_iter(chapters.map(|(it, at)| format!("- [{}](#p{at}), page {at}\n", escaped(&it.text))));
    let (title, subtitle, colophon) = (escaped(&book.title), page.runs(&book.subtitle), page.runs(&book.colophon));
    let front = format!("# {title}\n\n##### {subtitle}\n\n### Contents\n\n{contents}\n{colophon}\n\n");
    let mut text = STYLE.to_owned() + &tamed(&front);
    for (_, bodies) in &pages {
        text.push_str("\\page\n\n");
        for body in bodies {
            let ends_a_list = !text.ends_with("\n\n") && !matches!(body, Body::Bullet(_));
            text.extend([if ends_a_list { "\n" } else { "" }, &markdown(body, &page)]);
        }
        text.push_str("\n{{pageNumber,auto}}\n\n");
    }
    text
}

pub fn write(adventure: &Adventure, book: &Book, look: Look, fonts: &OwnFonts) -> Result<Vec<File>, Error> {
    let picture = |map: &MapId| {
        let scene = draw::map(adventure, map, Audience::Dm, look, fonts)?;
        let (path, note) = (map_path(map, Audience::Dm, "png"), fonts.warning_for_map(&scene.letters()));
        Some(png::write(&scene).map(|bytes| File { note, ..File::new(path, bytes) }))
    };
    let mut maps = Vec::from_iter(book.maps());
    maps.sort();
    maps.dedup();
    let pictures = maps.into_par_iter().filter_map(picture).collect::<Result<Vec<_>, _>>()?;
    Ok([File::new("brew.md", brew(book)), File::new("README.txt", NOTE)].into_iter().chain(pictures).collect())
}
