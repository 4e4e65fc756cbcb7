//! Cuts a chapter's blocks into pieces, each of which is set whole.

use super::flow::Break;
use super::{illustration, table};
use crate::book::{Block, Face, Heading, Lines, Run};
use crate::draw::Scene;
use crate::geometry::Hex;
use crate::model::MapId;

/// Longer text is cut at its next stop, so that no piece is taller than the shortest column.
const LONGEST_PIECE: usize = 1300;
/// A table of no more characters than this is kept on one page.
const SHORT_TABLE: usize = 1500;

pub enum Content<'a> {
    Title(&'a Heading),
    Section(&'a Heading),
    /// The heading of a keyed entry.
    Entry(&'a Heading),
    /// A heading, with its text on the same line.
    RunIn(&'a Heading, Vec<Run>),
    Paragraph(Lines),
    Bullet(Lines),
    /// The rest of a long bullet.
    Indented(Lines),
    Row(table::Row),
    /// A line of the contents.
    Listing(&'a Heading),
    Map(&'a MapId),
    /// One from a note.
    Picture(Scene),
    Handout {
        cue: &'a [Run],
        text: &'a [Run],
        treasure: Option<Hex>,
    },
}

pub struct GalleyPiece<'a> {
    pub content: Content<'a>,
    /// Of its type, in points.
    pub size: f64,
    /// Above it, in ems.
    pub gap: f64,
    pub before: Break,
    /// The position of its table's head.
    pub head: Option<usize>,
    /// In points, once it has been measured.
    pub height: f64,
    pub stat_lines: Vec<StatLine>,
}

impl<'a> GalleyPiece<'a> {
    pub fn heading(&self) -> Option<&'a Heading> {
        match self.content {
            Content::Title(it) | Content::Section(it) | Content::Entry(it) | Content::RunIn(it, _) => Some(it),
            _ => None,
        }
    }

    pub fn is_wide(&self) -> bool {
        matches!(self.content, Content::Title(_))
    }
}

pub struct Galley<'a> {
    pub pieces: Vec<GalleyPiece<'a>>,
    pub size: f64,
    /// In points.
    column: f64,
    /// Whether each entry is one paragraph, to save room.
    is_dense: bool,
}

impl<'a> Galley<'a> {
    pub fn new(size: f64, column: f64, is_dense: bool) -> Self {
        Self { pieces: Vec::new(), size, column, is_dense }
    }

    pub fn push(&mut self, content: Content<'a>, gap: f64, before: Break) {
        let follows_heading = self
            .pieces
            .last()
            .is_some_and(|last| matches!(last.content, Content::Title(_) | Content::Section(_) | Content::Entry(_)));
        let is_under_title = self.pieces.last().is_some_and(GalleyPiece::is_wide);
        let gap = if follows_heading && !is_under_title { gap.min(0.3) } else { gap };
        let before = if follows_heading { Break::Never } else { before };
        self.pieces.push(GalleyPiece {
            content,
            size: self.size,
            gap,
            before,
            head: None,
            height: 0.0,
            stat_lines: Vec::new(),
        });
    }

    pub fn add(&mut self, block: &'a Block) {
        match block {
            Block::Heading(heading) if heading.depth == 1 => self.push(Content::Title(heading), 1.8, Break::Page),
            Block::Heading(heading) => self.push(Content::Section(heading), 1.1, Break::Page),
            Block::Paragraph { runs } => self.paragraph(runs, 0.5, Break::Page),
            Block::Bullets { items } => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(i, it)| self.bullet(it, if i == 0 { 0.5 } else { 0.3 }, Break::Page));
            }
            // A creature's whole block keeps its lines.
            Block::Entry { heading, opening, bullets } if heading.depth > 2 && bullets.len() > 1 => {
                self.push(Content::RunIn(heading, opening.clone()), 0.9, Break::Page);
                let before = |i| if i == 0 { Break::Never } else { Break::Page };
                bullets.iter().enumerate().for_each(|(i, bullet)| self.bullet(bullet, 0.15, before(i)));
            }
            Block::Entry { heading, opening, bullets } if heading.depth > 2 || self.is_dense => {
                let space = [Run::new(Face::Plain, " ")];
                let lines = bullets.iter().flatten().flat_map(|line| space.iter().chain(line));
                let mut lines = [opening.iter().chain(lines).cloned().collect()];
                let pictures = self.take_pictures(&mut lines);
                let mut parts = cut(&lines).into_iter();
                self.push(Content::RunIn(heading, parts.next().unwrap_or_default().concat()), 0.4, Break::Page);
                parts.for_each(|rest| self.push(Content::Paragraph(rest), 0.0, Break::Column));
                self.pictures(pictures);
            }
            Block::Entry { heading, opening, bullets } => {
                self.push(Content::Entry(heading), 1.0, Break::Page);
                self.paragraph(opening, 0.3, Break::Never);
                bullets.iter().for_each(|bullet| self.bullet(bullet, 0.22, Break::Column));
            }
            Block::Table { head, rows } => {
                let mut rows = rows.clone();
                let pictures = Vec::from_iter(rows.iter_mut().flatten().flat_map(|cell| self.take_pictures(cell)));
                self.table(head, &rows);
                self.pictures(pictures);
            }
            Block::Map { map, .. } => self.push(Content::Map(map), 1.2, Break::Page),
            Block::Handout { cue, text, treasure } => {
                self.push(Content::Handout { cue, text, treasure: *treasure }, 1.2, Break::Page);
            }
        }
    }

    /// A table as one paragraph, of the first words of each cell.
    pub fn add_run_in(&mut self, rows: &[Vec<Lines>]) {
        let mut runs = Vec::new();
        for row in rows {
            let words = Vec::from_iter(row.iter().filter_map(|cell| Some(cell.first()?.first()?.text.as_str())));
            let Some((key, rest)) = words.split_first() else { continue };
            runs.extend([Run::new(Face::Bold, *key), Run::new(Face::Plain, format!("\u{a0}{}. ", rest.join(" ")))]);
        }
        self.paragraph(&runs, 0.3, Break::Page);
    }

    fn paragraph(&mut self, runs: &[Run], gap: f64, before: Break) {
        let mut lines = [runs.to_vec()];
        let pictures = self.take_pictures(&mut lines);
        for (i, part) in cut(&lines).into_iter().enumerate() {
            self.push(Content::Paragraph(part), gap, if i == 0 { before } else { Break::Column });
        }
        self.pictures(pictures);
    }

    fn bullet(&mut self, lines: &Lines, gap: f64, before: Break) {
        let mut lines = lines.clone();
        let pictures = self.take_pictures(&mut lines);
        let mut parts = cut(&lines).into_iter();
        if let Some(first) = parts.next().filter(|first| pictures.is_empty() || first.iter().any(|it| !it.is_empty())) {
            self.push(Content::Bullet(first), gap, before);
        }
        parts.for_each(|rest| self.push(Content::Indented(rest), 0.1, Break::Column));
        self.pictures(pictures);
    }

    /// Each is set under its text, which keeps its label. A dense sheet has no room for any, and prints their addresses.
    fn take_pictures(&self, lines: &mut [Vec<Run>]) -> Vec<Scene> {
        let take = |run: &mut Run| {
            let picture = illustration::of(run)?;
            run.text = run.outside.take()?.label;
            Some(picture)
        };
        lines.iter_mut().flatten().filter(|_| !self.is_dense).filter_map(take).collect()
    }

    fn pictures(&mut self, pictures: Vec<Scene>) {
        pictures.into_iter().for_each(|picture| self.push(Content::Picture(picture), 0.4, Break::Column));
    }

    fn table(&mut self, head: &[String], rows: &[Vec<Lines>]) {
        let lines = rows.iter().flatten().flatten();
        let length: usize = lines.map(|line| 12 + line.iter().map(|run| run.text.len()).sum::<usize>()).sum();
        let between = if length <= SHORT_TABLE { Break::Column } else { Break::Page };
        let first = self.pieces.len();
        for (i, row) in table::rows(head, rows, self.column / self.size).into_iter().enumerate() {
            let (gap, before) = [(0.7, Break::Page), (0.0, Break::Never)].get(i).copied().unwrap_or((0.0, between));
            self.push(Content::Row(row), gap, before);
            self.pieces[first + i].head = (i > 0).then_some(first);
        }
    }
}

/// The text in parts of about `LONGEST_PIECE` or less. Nearly all text is one part.
fn cut(lines: &[Vec<Run>]) -> Vec<Lines> {
    let (mut parts, mut part, mut length) = (Vec::new(), Lines::new(), 0);
    for line in lines.iter().filter(|line| !line.is_empty()) {
        part.push(Vec::new());
        for run in line {
            let mut rest = run.text.as_str();
            while !rest.is_empty() {
                let is_stop = |&(i, _): &(usize, &str)| {
                    length + i > LONGEST_PIECE + if rest[..i].ends_with(['.', ';', ',']) { 0 } else { 200 }
                };
                // Some scripts have no spaces.
                let forced = (LONGEST_PIECE + 400).saturating_sub(length).max(1);
                let forced = (forced..rest.len()).find(|&i| rest.is_char_boundary(i));
                let spaces = rest[..forced.unwrap_or(rest.len())].match_indices(' ').find(is_stop).map(|(i, _)| i + 1);
                let stop = spaces.or(forced).filter(|_| run.link.is_none());
                let (words, after) = rest.split_at(stop.unwrap_or(rest.len()));
                if part.is_empty() {
                    part.push(Vec::new());
                }
                // A stat line that is cut in two is left as it is.
                let (text, repeat) = (words.to_owned(), run.repeat.clone().filter(|_| words == run.text));
                let piece = Run { text, face: run.face, link: run.link.clone(), repeat, outside: run.outside.clone() };
                if let Some(line) = part.last_mut() {
                    line.push(piece);
                }
                // A link brings its page number with it.
                (rest, length) = (after, length + words.len() + if run.link.is_some() { 8 } else { 0 });
                if stop.is_some() {
                    parts.push(std::mem::take(&mut part));
                    length = 0;
                }
            }
        }
    }
    parts.extend((!part.is_empty()).then_some(part));
    parts
}

/// A piece's stat line, in their order.
#[derive(Clone)]
pub struct StatLine {
    /// The same for all the lines of one creature in a chapter.
    pub creature: usize,
    /// How much shorter its piece is without it, in points.
    pub saving: f64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_without_spaces_is_cut_too() {
        let parts = cut(&[vec![Run::new(Face::Plain, "龍".repeat(3000))]]);
        let lengths = Vec::from_iter(parts.iter().map(|part| part[0][0].text.len()));
        assert!(lengths.iter().sum::<usize>() == 9000 && lengths.iter().all(|&length| length < 2 * LONGEST_PIECE));
    }

    #[test]
    fn long_text_is_cut_at_stops_and_loses_nothing() {
        let text = "One clause of it, and then another. ".repeat(200);
        let parts = cut(&[vec![Run::new(Face::Bold, "Label: "), Run::new(Face::Plain, &text)]]);
        let words: Vec<String> =
            parts.iter().map(|part| part.concat().into_iter().map(|run| run.text).collect()).collect();
        assert_eq!(words.concat(), format!("Label: {text}"));
        assert!(words.iter().all(|part| part.len() < LONGEST_PIECE + 40 && part.trim_end().ends_with([',', '.'])));
    }
}
