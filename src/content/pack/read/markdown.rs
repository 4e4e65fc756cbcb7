//! The tables and lists of a Markdown page, each named by the heading above it.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::super::Shelf;
use super::super::fault::{Fault, Lines};
use super::super::sheet::{Record, Sheet};
use super::{Notes, list};

/// A list, under its heading: each item's line, its marker and its words.
type List = (String, Vec<(u32, String, String)>);

#[derive(Default)]
struct Page {
    tables: Vec<Sheet>,
    lists: Vec<List>,
    heading: String,
    /// The words of the block being read.
    words: String,
    cells: Vec<String>,
    last_cell_end: usize,
    list_depth: u32,
}

pub fn read(source: &str, notes: &mut Notes) -> Result<Vec<Sheet>, Fault> {
    let source = with_tables_joined(source);
    let (lines, mut page) = (Lines::of(&source), Page::default());
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
        | Options::ENABLE_WIKILINKS;
    for (event, span) in Parser::new_ext(&source, options).into_offset_iter() {
        page.take(event, lines.at(span.start), span, &source)?;
    }
    // Beside tables, a list is a table only if its heading says so.
    let has_tables = !page.tables.is_empty();
    for (heading, items) in page.lists {
        let Some((first_line, first_marker, _)) = items.first() else { continue };
        if has_tables && Shelf::builtin().find(&heading).is_none() {
            notes.push((*first_line, "this list is taken for a remark on the tables, and left out".to_owned()));
            continue;
        }
        // Markdown counts for a list whose items all bear one number.
        let is_counted = items.iter().all(|(_, marker, _)| marker == first_marker);
        let typed = |(line, marker, words): &(u32, String, String)| {
            (*line, format!("{} {words}", if is_counted { "-" } else { marker }))
        };
        let typed: Vec<(u32, String)> = items.iter().map(typed).collect();
        let sheet = list::read(typed.iter().map(|(line, text)| (*line, text.as_str())), "", notes)?;
        page.tables.push(Sheet { title: heading.clone(), name: heading, ..sheet });
    }
    Ok(page.tables)
}

impl Page {
    fn take(&mut self, event: Event, line: u32, span: Range<usize>, source: &str) -> Result<(), Fault> {
        match event {
            Event::Text(words) | Event::Code(words) => self.words += &words,
            Event::InlineHtml(tag) if tag.to_lowercase().starts_with("<br") => self.words.push(' '),
            Event::InlineHtml(words) | Event::Html(words) if !words.starts_with("<!--") => self.words += &words,
            Event::SoftBreak | Event::HardBreak => self.words.push(' '),
            Event::Start(Tag::Paragraph) => {
                if let Some(stray) = source[span].lines().position(|text| text.trim_start().starts_with('|')) {
                    let hint = "under a table's heading row goes a row of dashes with as many cells, like |---|---|";
                    return Err(Fault::new(line + stray as u32, "this row is in no table", hint));
                }
                self.words.push(' ');
            }
            Event::Start(Tag::Heading { .. } | Tag::TableCell) => self.words.clear(),
            Event::End(TagEnd::Heading(_)) => self.heading = std::mem::take(&mut self.words),
            Event::Start(Tag::Table(_)) => {
                self.tables.push(Sheet {
                    name: self.heading.clone(),
                    title: self.heading.clone(),
                    is_headed: true,
                    records: Vec::new(),
                });
            }
            Event::End(TagEnd::TableCell) => {
                self.cells.push(std::mem::take(&mut self.words));
                self.last_cell_end = span.end;
            }
            Event::End(end @ (TagEnd::TableHead | TagEnd::TableRow)) => {
                // Markdown drops the cells that have no heading.
                if source
                    .get(self.last_cell_end..span.end)
                    .is_some_and(|rest| rest.contains(|c: char| c != '|' && !c.is_whitespace()))
                {
                    return Err(Fault::new(
                        line,
                        "this row has more cells than the heading",
                        "write \\| for a | within a cell",
                    ));
                }
                let record = Record::new(line, std::mem::take(&mut self.cells));
                let Some(table) = self.tables.last_mut() else { return Ok(()) };
                table.is_headed &= end == TagEnd::TableRow || record.is_some();
                // Obsidian's `^id` may follow the last row.
                table
                    .records
                    .extend(record.filter(|record| record.cells.len() > 1 || !record.cells[0].starts_with('^')));
            }
            Event::Start(Tag::List(_)) => {
                self.list_depth += 1;
                if self.lists.last().is_none_or(|(heading, _)| *heading != self.heading) {
                    self.lists.push((self.heading.clone(), Vec::new()));
                }
            }
            Event::End(TagEnd::List(_)) => self.list_depth -= 1,
            Event::Start(Tag::Item) if self.list_depth == 1 => self.words.clear(),
            Event::Start(Tag::Item) => self.words += if self.words.trim_end().ends_with(':') { " " } else { "; " },
            Event::End(TagEnd::Item) if self.list_depth == 1 => {
                let marker = source[span].split_whitespace().next().unwrap_or("-").to_owned();
                let item = (line, marker, std::mem::take(&mut self.words));
                self.lists.last_mut().into_iter().for_each(|(_, items)| items.push(item.clone()));
            }
            _ => {}
        }
        Ok(())
    }
}

/// A blank line would end a table, so one between two rows becomes an empty row.
fn with_tables_joined(source: &str) -> String {
    let mut lines: Vec<&str> = source.lines().collect();
    let is_row = |line: &str| line.trim_start().starts_with('|');
    let is_rule = |line: &str| line.contains('-') && line.chars().all(|letter| "|-: \t".contains(letter));
    let filled: Vec<usize> = (0..lines.len()).filter(|&at| !lines[at].trim().is_empty()).collect();
    for pair in filled.windows(2) {
        let (above, below) = (pair[0], pair[1]);
        let starts_table = lines.get(below + 1).is_some_and(|next| is_row(next) && is_rule(next));
        if is_row(lines[above]) && is_row(lines[below]) && !starts_table {
            lines[above + 1..below].fill("| |");
        }
    }
    // Indented rows would be read as code.
    lines.iter().map(|&line| if is_row(line) { line.trim() } else { line }).collect::<Vec<_>>().join("\n") + "\n"
}
