//! The tables and lists of a Markdown page, each named by the heading above it.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::super::fault::{Fault, LineFinder, Notes};
use super::super::sheet::{Die, Record, Worksheet, builtin_text, is_text_heading};
use super::links::{anchor, with_inline_rolls};
use super::{list, monsters};

#[derive(Default)]
struct List {
    heading: String,
    /// Obsidian's `^id`.
    id: Option<String>,
    /// Each one's line, marker and words.
    items: Vec<(u32, String, String)>,
}

#[derive(Default)]
struct Page {
    /// Each with any `^id`.
    tables: Vec<(Worksheet, Option<String>)>,
    lists: Vec<List>,
    heading: String,
    /// The words of the block being read.
    words: String,
    cells: Vec<String>,
    last_cell_end: usize,
    list_depth: u32,
    /// Whether nothing has come since the last list.
    is_after_list: bool,
}

pub fn read(source: &str, file: &str, notes: &mut Notes) -> Result<Vec<Worksheet>, Fault> {
    let source = with_tables_joined(source);
    let (lines, mut page) = (LineFinder::of(&source), Page::default());
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
        | Options::ENABLE_WIKILINKS;
    let events = Parser::new_ext(&source, options).into_offset_iter();
    Fault::all(events.filter_map(|(event, span)| page.take(event, lines.at(span.start), span, &source).err()))?;
    let mut sheets = monsters::read(&source, options, file, notes)?;
    if !sheets.is_empty() {
        // The rest of a monster's note tells of it, but for tables that are rolled on.
        page.lists.clear();
        page.tables.retain(|(table, _)| table.records.first().is_some_and(|top| Die::within(&top.cells[0]).is_some()));
    }
    // Beside tables, a list is a table only if its heading or its id says so.
    let has_tables = !page.tables.is_empty();
    for List { heading, id, items } in page.lists {
        let Some((first_line, first_marker, _)) = items.first() else { continue };
        if has_tables && id.is_none() && builtin_text(&heading).is_none() {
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
        page.tables.push((Worksheet { title: heading.clone(), name: heading, ..sheet }, id));
    }
    sheets.extend(named(page.tables, file));
    let mut faults = Vec::new();
    for sheet in &mut sheets {
        let headings = usize::from(sheet.is_headed);
        for (nth, record) in sheet.records.iter_mut().enumerate() {
            for cell in record.cells.iter_mut().filter(|cell| cell.contains('`')) {
                let read =
                    if nth < headings { Ok(cell.replace('`', "")) } else { with_inline_rolls(cell, file, record.line) };
                *cell = read.map_err(|fault| faults.push(fault)).unwrap_or_default();
            }
        }
    }
    Fault::all(faults).map(|()| sheets)
}

/// A table that has no heading to itself goes by its id or, failing that, by its last column.
fn named(tables: Vec<(Worksheet, Option<String>)>, file: &str) -> Vec<Worksheet> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    tables.iter().for_each(|(table, _)| *counts.entry(table.name.clone()).or_default() += 1);
    let name = |(mut table, id): (Worksheet, Option<String>)| {
        let has_own = !table.name.is_empty() && counts[&table.name] == 1;
        table.anchors.extend(id.iter().chain(has_own.then_some(&table.name)).map(|id| anchor(file, id)));
        if !has_own && builtin_text(if table.name.is_empty() { file } else { &table.name }).is_none() {
            let column = table.records.first().filter(|_| table.is_headed).and_then(|top| top.cells.last());
            let own = id.or(column.filter(|column| !is_text_heading(column)).cloned());
            table.name = own.unwrap_or(table.name);
        }
        table
    };
    tables.into_iter().map(name).collect()
}

fn block_id(words: &str) -> Option<String> {
    let id = words.trim().strip_prefix('^')?;
    (!id.is_empty() && id.chars().all(|letter| letter.is_alphanumeric() || letter == '-')).then(|| id.to_owned())
}

impl Page {
    fn take(&mut self, event: Event, line: u32, span: Range<usize>, source: &str) -> Result<(), Fault> {
        match event {
            Event::Code(roll) if roll.starts_with("dice") && roll.contains(':') => self.words += &format!("`{roll}`"),
            Event::Text(words) | Event::Code(words) => self.words += &words,
            Event::InlineHtml(tag) if tag.to_lowercase().starts_with("<br") => self.words.push(' '),
            Event::InlineHtml(words) | Event::Html(words) if !words.starts_with("<!--") => self.words += &words,
            Event::SoftBreak | Event::HardBreak => self.words.push(' '),
            Event::Start(Tag::Paragraph) => {
                let is_row = |text: &str| text.trim_start().starts_with('|') && text.matches('|').count() > 1;
                if let Some(stray) = source[span].lines().position(is_row) {
                    let hint = "under a table's heading row goes a row of dashes with as many cells, like |---|---|";
                    return Err(Fault::new(line + stray as u32, "this row is in no table", hint));
                }
                self.words = if self.list_depth == 0 { String::new() } else { format!("{} ", self.words) };
            }
            Event::End(TagEnd::Paragraph) if self.list_depth == 0 => {
                let last = match std::mem::take(&mut self.is_after_list) {
                    true => self.lists.last_mut().map(|list| &mut list.id),
                    false => self.tables.last_mut().map(|(_, id)| id),
                };
                if let Some(id) = last.filter(|id| id.is_none()) {
                    *id = block_id(&self.words);
                }
            }
            Event::Start(Tag::Heading { .. } | Tag::TableCell) => self.words.clear(),
            Event::End(TagEnd::Heading(_)) => self.heading = std::mem::take(&mut self.words),
            Event::Start(Tag::Table(_)) => {
                let (name, title) = (self.heading.clone(), self.heading.clone());
                self.tables.push((Worksheet { name, title, is_headed: true, ..Worksheet::default() }, None));
                self.is_after_list = false;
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
                let Some((table, id)) = self.tables.last_mut() else { return Ok(()) };
                table.is_headed &= end == TagEnd::TableRow || record.is_some();
                // Obsidian's `^id` may follow the last row.
                match record.as_ref().filter(|record| record.cells.len() == 1).and_then(|it| block_id(&it.cells[0])) {
                    Some(own) => *id = Some(own),
                    None => table.records.extend(record),
                }
            }
            Event::Start(Tag::List(_)) => {
                self.list_depth += 1;
                if !self.is_after_list || self.lists.last().is_none_or(|list| list.heading != self.heading) {
                    self.lists.push(List { heading: self.heading.clone(), ..List::default() });
                }
                self.is_after_list = true;
            }
            Event::End(TagEnd::List(_)) => self.list_depth -= 1,
            Event::Start(Tag::Item) if self.list_depth == 1 => self.words.clear(),
            Event::Start(Tag::Item) => self.words += if self.words.trim_end().ends_with(':') { " " } else { "; " },
            Event::End(TagEnd::Item) if self.list_depth == 1 => {
                let marker = source[span].split_whitespace().next().unwrap_or("-").to_owned();
                let (mut words, Some(list)) = (std::mem::take(&mut self.words), self.lists.last_mut()) else {
                    return Ok(());
                };
                if let Some((at, id)) = words.rfind(" ^").and_then(|at| Some((at, block_id(&words[at..])?))) {
                    words.truncate(at);
                    list.id = Some(id);
                }
                list.items.push((line, marker, words));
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
