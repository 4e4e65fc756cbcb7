//! Finds a sheet's heading row, and what each column is for.

use std::collections::BTreeMap;

use super::super::fault::{Fault, guess_or};
use super::super::read::Notes;
use super::dice::is_date;
use super::{Die, Record, Sheet, Span};

/// A heading row lies within this many rows of the top.
const MOST_TITLE_ROWS: usize = 10;
const ROLL: [&str; 12] =
    ["roll", "rolls", "range", "die", "dice", "d", "no", "nr", "dieroll", "diceroll", "rollrange", "dierange"];
const WEIGHT: [&str; 9] =
    ["weight", "weights", "weighting", "odds", "chance", "frequency", "probability", "percent", "wt"];
#[rustfmt::skip]
const WORDS: [&str; 14] = [
    "text", "result", "results", "entry", "entries", "name", "names", "description", "outcome", "value", "effect",
    "item", "encounter", "event",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Roll,
    /// The top of a range whose foot is in the column before.
    RollTo,
    Weight,
    Needs,
    Words,
    /// Its heading starts with `#`.
    Skipped,
}

pub struct Grid {
    /// That of the heading row, or else the first.
    pub line: u32,
    pub title: String,
    pub headings: Vec<String>,
    pub columns: Vec<Column>,
    pub records: Vec<Record>,
}

/// A heading's letters and figures, in lower case.
pub fn key(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

fn column_for(heading: &str) -> Column {
    let key = key(heading);
    let names_dice = heading.split(|letter: char| !letter.is_alphanumeric() && letter != '%').all(|word| {
        word.is_empty()
            || word.parse::<u32>().is_ok()
            || Die::parse(word).is_some()
            || ROLL.contains(&word.to_lowercase().as_str())
            || word == "a"
    });
    match key.as_str() {
        "" if heading == "#" => Column::Roll,
        "" if heading == "%" => Column::Weight,
        "appearing" | "att" | "attacks" | "at" if heading.starts_with('#') => Column::Words,
        _ if heading.starts_with('#') => Column::Skipped,
        "min" | "from" | "low" => Column::Roll,
        "max" | "to" | "high" => Column::RollTo,
        "needs" => Column::Needs,
        key if ROLL.contains(&key) || names_dice && Die::within(heading).is_some() => Column::Roll,
        key if WEIGHT.contains(&key) => Column::Weight,
        _ => Column::Words,
    }
}

pub fn is_text_heading(cell: &str) -> bool {
    WORDS.contains(&key(cell).as_str())
}

pub fn is_heading(cell: &str) -> bool {
    let is_figures = ["hd", "hitdice"].contains(&key(cell).as_str());
    cell.len() < 40
        && (matches!(column_for(cell), Column::Roll | Column::Weight) || is_text_heading(cell) || is_figures)
}

fn starts_with_range(record: &Record) -> bool {
    record.cells.len() > 1 && (Span::parse(record.cell(0)).is_some() || is_date(record.cell(0)))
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
    let merit = |record: &Record| match is_wide {
        true if filled(record) < 2 => 0,
        _ => record.cells.iter().filter(|cell| is_heading(cell)).count().min(2),
    };
    let best = (0..above.len()).rev().max_by_key(|&at| merit(&above[at])).filter(|&at| merit(&above[at]) > 0);
    let first_wide = top.iter().position(|record| filled(record) > 1).unwrap_or(0);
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

impl Grid {
    pub fn of(
        Sheet { mut title, is_headed, mut records, .. }: Sheet,
        name: &str,
        notes: &mut Notes,
    ) -> Result<Self, Fault> {
        without_empty_columns(&mut records);
        let (start, is_headed) =
            if is_headed { (records.len().min(1), true) } else { find_start(&records, name, notes) };
        let mut above: Vec<Record> = records.drain(..start).collect();
        let heading = if is_headed { above.pop() } else { None };
        let line = heading.as_ref().or(records.first()).map_or(1, |record| record.line);
        if records.is_empty() {
            return Err(Fault::new(line, "the table has no rows", "give it some, or take it out of the pack"));
        }
        for record in above {
            notes.push((record.line, format!("\"{}\" is taken for a title", record.cells.join(" ").trim())));
            title += &format!(" {}", record.cells.join(" "));
        }
        let ranged = records.iter().filter(|record| starts_with_range(record)).count();
        let (is_ranged, usual_width) =
            (ranged * 2 > records.len(), commonest(records.iter().map(|record| record.cells.len())));
        let mut headings = heading.map_or(Vec::new(), |record| record.cells);
        if !headings.is_empty() {
            // A long table may repeat its heading row on each page.
            records.retain(|record| record.cells.len() < 2 || record.cells != headings);
        }
        if headings.len() < 2 {
            headings.resize(usual_width.max(headings.len()), String::new());
        }
        if let Some(record) = records.iter().find(|record| record.cells.len() > headings.len()) {
            let hint = "give every column a heading, and put quotes round a cell that holds a comma";
            return Err(Fault::new(record.line, "this row has more cells than the table has columns", hint));
        }
        let mut columns: Vec<Column> = headings.iter().map(|heading| column_for(heading)).collect();
        if is_ranged
            && columns[0] == Column::Words
            && !columns.contains(&Column::Roll)
            && !columns.contains(&Column::Weight)
        {
            columns[0] = Column::Roll;
        }
        // A lone column under its dice holds the results, unless they have been left out.
        if columns == [Column::Roll] && !records.iter().all(|record| Span::parse(record.cell(0)).is_some()) {
            columns[0] = Column::Words;
            title += &format!(" {}", headings[0]);
        }
        let mut grid = Self { line, title, headings, columns, records };
        grid.stack_halves();
        Ok(grid)
    }

    /// A table that is printed in two or more halves, side by side, becomes one.
    fn stack_halves(&mut self) {
        let Some(width) = self.columns_of(Column::Roll).nth(1).filter(|_| self.columns[0] == Column::Roll) else {
            return;
        };
        if !self.columns.chunks(width).all(|half| half == &self.columns[..width]) {
            return;
        }
        let half = |at: usize| {
            self.records
                .iter()
                .filter_map(move |record| Record::new(record.line, record.cells.iter().skip(at).take(width)))
        };
        self.records = (0..self.columns.len()).step_by(width).flat_map(half).collect();
        self.columns.truncate(width);
        self.headings.truncate(width);
    }

    pub fn columns_of(&self, wanted: Column) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(move |&at| self.columns[at] == wanted)
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        self.headings.iter().any(|heading| keys.contains(&key(heading).as_str()))
    }

    /// Gives each column of words to a field. Each of `known` is a field's name and then its other headings.
    pub fn fields(&self, known: &[&[&'static str]]) -> Result<Fields, Fault> {
        let mut fields = BTreeMap::new();
        for at in self.columns_of(Column::Words).chain(self.columns_of(Column::Needs)) {
            let heading = &self.headings[at];
            let Some(names) = known.iter().find(|names| names.contains(&key(heading).as_str())) else {
                let names = known.iter().map(|names| names[0]);
                let all = format!(
                    "start its heading with # to leave it out, or use one of: {}",
                    Vec::from_iter(names.clone()).join(", ")
                );
                return Err(Fault::new(
                    self.line,
                    format!("unknown column `{heading}`"),
                    guess_or(heading, names, &all),
                ));
            };
            if let Some(other) = fields.insert(names[0], at) {
                let message =
                    format!("the columns `{}` and `{heading}` both give the {}", self.headings[other], names[0]);
                return Err(Fault::new(self.line, message, "join them, or start one's heading with # to leave it out"));
            }
        }
        Ok(Fields(fields))
    }
}

pub struct Fields(BTreeMap<&'static str, usize>);

impl Fields {
    /// None if there is no such column, or the cell is empty or a dash.
    pub fn get<'r>(&self, record: &'r Record, field: &str) -> Option<&'r str> {
        Some(record.cell(*self.0.get(field)?)).filter(|cell| !matches!(*cell, "" | "-" | "–" | "—"))
    }
}

/// The smallest, of those that are as common as any.
fn commonest(widths: impl Iterator<Item = usize>) -> usize {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_default() += 1);
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or(1, |(width, _)| width)
}
