//! Finds a sheet's heading row, and what each column is for.

use std::collections::BTreeMap;

use super::super::fault::{Fault, Notes};
use super::super::naming::{field_key, key};
use super::dice::is_date;
use super::heading::{Column, column_for, is_heading};
use super::record::{Record, Worksheet};
use super::sections::{Section, sections};
use super::{Die, RollRange, cell};

/// A heading row lies within this many rows of the top.
const MOST_TITLE_ROWS: usize = 10;
const TOTALS: [&str; 5] = ["total", "totals", "sum", "subtotal", "grandtotal"];

pub struct CellTable {
    /// Empty, unless it is one of several tables on its sheet.
    pub name: String,
    /// That of the heading row, or else the first.
    pub line: u32,
    pub title: String,
    pub headings: Vec<String>,
    pub columns: Vec<Column>,
    pub records: Vec<Record>,
}

fn starts_with_range(record: &Record) -> bool {
    record.cells.len() > 1 && (RollRange::parse(record.cell(0)).is_some() || is_date(record.cell(0)))
}

/// Drops the columns that are empty from top to bottom, such as a margin.
fn without_empty_columns(records: &mut [Record]) {
    let mut is_used = vec![false; records.iter().map(|record| record.cells.len()).max().unwrap_or(0)];
    for record in records.iter() {
        record.cells.iter().zip(&mut is_used).for_each(|(cell, is_used)| *is_used |= !cell.is_empty());
    }
    for record in records {
        let mut is_used = is_used.iter();
        record.cells.retain(|_| is_used.next() == Some(&true));
    }
}

/// Where the rows begin, and whether the record before them is a heading row.
fn find_start(records: &[Record], name: &str, notes: &mut Notes) -> (usize, bool) {
    let filled = |record: &Record| record.cells.iter().filter(|cell| !cell.is_empty()).count();
    let is_wide = records.iter().filter(|record| filled(record) > 1).count() * 2 > records.len()
        || records.last().is_some_and(starts_with_range);
    let top = &records[..records.len().min(MOST_TITLE_ROWS)];
    let first_range = top.iter().position(starts_with_range);
    let above = &top[..first_range.unwrap_or(top.len())];
    let first_wide = top.iter().position(|record| filled(record) > 1).unwrap_or(0);
    let merit = |at: usize| {
        // Further down, dice beside other words are a result.
        let counts = |(column, cell): &(usize, &String)| {
            is_heading(cell) && (at == first_wide || *column == 0 || Die::within(cell).is_none())
        };
        if is_wide && filled(&above[at]) < 2 {
            0
        } else {
            above[at].cells.iter().enumerate().filter(counts).count().min(2)
        }
    };
    let best = (0..above.len()).rev().max_by_key(|&at| merit(at)).filter(|&at| merit(at) > 0);
    let is_ranged =
        records.iter().filter(|record| starts_with_range(record)).count() * 2 >= records.len() - above.len();
    match (best, first_range.filter(|_| is_ranged)) {
        (Some(at), _) => (at + 1, true),
        (None, Some(at)) => (at, at > 0 && filled(&top[at - 1]) > 1),
        (None, None) if is_wide => {
            let heading = &top[first_wide];
            notes.push((heading.line, format!("\"{}\" is taken for the heading row", heading.cells.join(", "))));
            (first_wide + 1, true)
        }
        (None, None) => {
            let is_name =
                records.len() > 1 && key(records[0].cell(0)).trim_end_matches('s') == key(name).trim_end_matches('s');
            (usize::from(is_name), is_name)
        }
    }
}

/// Whether the first record ends a heading of two rows. One of the two names the dice, the upper has a gap where a
/// cell spans several columns, and the ranges begin beneath them.
fn continues_heading(upper: &[String], records: &[Record]) -> bool {
    let [lower, first, ..] = records else { return false };
    let over = |at: usize| upper.get(at).map_or("", String::as_str);
    let names_dice = |cell: &str| column_for(cell) == Column::Roll || Die::within(cell).is_some();
    let has_dice = matches!((over(0), lower.cell(0)), ("", cell) | (cell, "") if names_dice(cell));
    let has_gap = (1..lower.cells.len()).any(|at| over(at).is_empty() && !lower.cell(at).is_empty());
    has_dice && has_gap && starts_with_range(first)
}

/// Whether a column holds the ranges of a die that its heading names, or ranges that run on from each other.
fn holds_rolls(heading: &str, records: &[Record], at: usize) -> bool {
    let cells = records.iter().map(|record| record.cell(at)).filter(|text| !cell::is_blank(text));
    let Some(spans) = cells.map(RollRange::parse).collect::<Option<Vec<RollRange>>>() else { return false };
    let run_on = spans.windows(2).all(|pair| [0, pair[0].high + 1].contains(&pair[1].low));
    spans.first().is_some_and(|first| {
        Die::within(heading).is_some() || run_on && first.low <= 1 && spans.iter().any(|span| span.low < span.high)
    })
}

impl CellTable {
    /// One for each heading row.
    pub fn of(
        Worksheet { mut title, is_headed, mut records, .. }: Worksheet,
        name: &str,
        notes: &mut Notes,
    ) -> Result<Vec<Self>, Fault> {
        without_empty_columns(&mut records);
        let (start, is_headed) =
            if is_headed { (records.len().min(1), true) } else { find_start(&records, name, notes) };
        let mut above: Vec<Record> = records.drain(..start).collect();
        let heading = if is_headed { above.pop() } else { None };
        let line = heading.as_ref().or(records.first()).map_or(1, |record| record.line);
        for record in above {
            notes.push((record.line, format!("\"{}\" is taken for a title", record.cells.join(" ").trim())));
            title += &format!(" {}", record.cells.join(" "));
        }
        let mut headings = heading.map_or(Vec::new(), |record| record.cells);
        if is_headed && continues_heading(&headings, &records) {
            let lower = records.remove(0);
            notes.push((lower.line, "this row is taken for the second line of the heading".to_owned()));
            headings.resize(headings.len().max(lower.cells.len()), String::new());
            headings.iter_mut().zip(lower.cells).filter(|(_, own)| !own.is_empty()).for_each(|(over, own)| *over = own);
        }
        Fault::each(sections(Section { line, title, headings, records }).into_iter().enumerate().map(
            |(nth, section)| {
                let name = if nth == 0 { String::new() } else { section.title.clone() };
                Self::headed(section, name, notes)
            },
        ))
    }

    fn headed(section: Section, name: String, notes: &mut Notes) -> Result<Self, Fault> {
        let Section { line, mut title, mut headings, mut records } = section;
        let is_total = |record: &mut Record| {
            let says_so = |cell: &String| cell.len() < 15 && TOTALS.contains(&key(cell).as_str());
            let is_rolled =
                headings.first().is_some_and(|it| column_for(it) == Column::Roll) && starts_with_range(record);
            headings.len() > 1 && !is_rolled && record.cells.iter().take(2).any(says_so)
        };
        let totals = records.extract_if(.., is_total);
        notes.extend(totals.map(|record| (record.line, "this row is taken for a total, and left out".to_owned())));
        if records.is_empty() {
            return Err(Fault::new(line, "the table has no rows", "give it some, or take it out of the pack"));
        }
        let ranged = records.iter().filter(|record| starts_with_range(record)).count();
        let (is_ranged, usual_width) =
            (ranged * 2 > records.len(), commonest(records.iter().map(|record| record.cells.len())));
        if headings.len() < 2 {
            headings.resize(usual_width.max(headings.len()), String::new());
        }
        let mut columns: Vec<Column> = headings.iter().map(|heading| column_for(heading)).collect();
        if is_ranged
            && columns[0] == Column::Words
            && !columns.contains(&Column::Roll)
            && !columns.contains(&Column::Weight)
        {
            columns[0] = Column::Roll;
        }
        for at in 0..columns.len().saturating_sub(1) {
            if columns[at] == Column::Words && holds_rolls(&headings[at], &records, at) {
                columns[at] = Column::Roll;
            } else if columns[at] != Column::Roll {
                break;
            }
        }
        // A lone column under its dice holds the results, unless they have been left out.
        if columns == [Column::Roll] && !records.iter().all(|record| RollRange::parse(record.cell(0)).is_some()) {
            columns[0] = Column::Words;
            title += &format!(" {}", headings[0]);
        }
        Ok(Self { name, line, title, headings, columns, records })
    }

    /// Rows that have more cells than there are columns.
    pub fn overflows(&self) -> Result<(), Fault> {
        let hint = "give every column a heading, and put quotes round a cell that holds a comma";
        let long = self.records.iter().filter(|record| record.cells.len() > self.headings.len());
        Fault::all(
            long.map(|record| Fault::new(record.line, "this row has more cells than the table has columns", hint)),
        )
    }

    /// Among monsters and items, a weight is in pounds, a first column of numbers may be a figure, and `No.` is how
    /// many are met, unless it counts the rows.
    pub fn keep_odds_apart(&mut self, notes: &mut Notes) {
        for at in 0..self.columns.len() {
            let key = key(&self.headings[at]);
            let is_counted = || (1u32..).zip(&self.records).all(|(nth, record)| record.cell(at).parse() == Ok(nth));
            let is_figure = column_for(&self.headings[at]) == Column::Words
                && !key.is_empty()
                && Die::within(&self.headings[at]).is_none();
            if ["weight", "wt", "frequency"].contains(&key.as_str()) && self.columns[at] == Column::Weight {
                self.columns[at] = Column::Skipped;
                let note = format!("`{}` is passed over; if it gives the odds, head it Odds", self.headings[at]);
                notes.push((self.line, note));
            } else if self.columns[at] == Column::Roll && (key == "no" && !is_counted() || is_figure) {
                self.columns[at] = Column::Words;
            }
        }
    }

    pub fn columns_of(&self, wanted: Column) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(move |&at| self.columns[at] == wanted)
    }

    /// What a row is known by.
    pub fn words_of<'r>(&self, record: &'r Record) -> &'r str {
        self.columns_of(Column::Words).next().map_or("", |at| record.cell(at))
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        self.headings
            .iter()
            .any(|heading| keys.contains(&field_key(heading).as_str()) && column_for(heading) != Column::Skipped)
    }
}

/// The smallest, of those that are as common as any.
fn commonest(widths: impl Iterator<Item = usize>) -> usize {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_default() += 1);
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or(1, |(width, _)| width)
}
