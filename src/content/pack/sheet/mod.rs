//! Makes a table of a grid of cells: finds its heading row, what each column holds and the odds of each row.

mod cell;
mod columns;
mod creatures;
mod dice;
mod figures;
mod items;
mod odds;

pub use columns::key;

use std::collections::BTreeMap;

use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use super::fault::Fault;
use super::read::Notes;
use super::shelf::{TEXT, slug};
use super::{Address, Row, Shape, Shelf, Table};
pub use columns::is_text_heading;
use columns::{Column, Grid};
pub use dice::{Die, Span};

/// A table's name may end in this word.
const REPLACE: &str = "replace";

#[derive(Default)]
pub struct Sheet {
    /// That of its tab, or the heading above it.
    pub name: String,
    /// Words above it, which may name its dice.
    pub title: String,
    /// Whether its first record is known to be its heading row.
    pub is_headed: bool,
    pub records: Vec<Record>,
}

#[derive(Clone)]
pub struct Record {
    pub line: u32,
    /// The last is not empty.
    pub cells: Vec<String>,
}

impl Record {
    /// None if it is blank.
    pub fn new(line: u32, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Self> {
        let tidied = |cell: &str| {
            let visible: String = cell.nfc().filter(|letter| !matches!(letter, '\u{200b}' | '\u{feff}')).collect();
            visible.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let mut cells: Vec<String> = cells.into_iter().map(|cell| tidied(cell.as_ref())).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Self { line, cells })
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// Whether a cell, standing alone, shows that its row has been split in the right places.
pub fn is_telling(cell: &str) -> bool {
    Span::parse(cell).is_some() || columns::is_heading(cell)
}

/// `names` are what the table may be called, the likeliest first.
pub fn read(sheet: Sheet, names: &[String], notes: &mut Notes) -> Result<Vec<Table>, Fault> {
    let names: Vec<(String, bool)> = names.iter().map(|name| plain_name(name)).collect();
    let grid = Grid::of(sheet, &names[0].0, notes)?;
    let weights = odds::weights(&grid, notes)?;
    let records = grid.records.iter().enumerate().map(|(i, record)| (record, weights.as_ref().map(|all| all[i])));
    let (never, records): (Vec<_>, Vec<_>) = records.partition(|(_, weight)| *weight == Some(0));
    notes.extend(
        never.iter().map(|(record, _)| (record.line, "this row has a weight of 0, so it never comes up".to_owned())),
    );

    let (address, rows) = if creatures::is_sheet_of(&grid, &names) {
        (Address::of(&["creature"]), creatures::rows(&grid, &records)?)
    } else if items::is_sheet_of(&grid, &names) {
        (Address::of(&["item"]), items::rows(&grid, &records)?)
    } else {
        let is_for_text = |address: &Address| matches!(address.shape(), Shape::Lines | Shape::Strings);
        let known = names.iter().find_map(|(name, _)| Shelf::builtin().find(name).filter(is_for_text));
        let address = known.unwrap_or_else(|| Address::of(&[TEXT, &names[0].0]));
        let words: Vec<&str> = grid.columns_of(Column::Words).map(|at| grid.headings[at].as_str()).collect();
        if words.len() > 1 {
            let note = format!(
                "the columns of words are joined ({}); a heading that starts with # leaves one out",
                words.join(", ")
            );
            notes.push((grid.line, note));
        }
        let rows = lines(&grid, &records, &address)?;
        (address, rows)
    };
    let clearing = names.iter().any(|(_, replaces)| *replaces).then(|| Table::clearing(address.clone(), grid.line));
    Ok(clearing.into_iter().chain([Table::new(address, grid.line, rows)]).collect())
}

/// A name without its dice, and whether it asks to replace the table.
fn plain_name(typed: &str) -> (String, bool) {
    let whole = slug(typed);
    let bare = whole.strip_suffix(REPLACE).and_then(|name| name.strip_suffix(['-', '.']));
    let words: Vec<&str> = bare.unwrap_or(&whole).split('-').filter(|word| Die::parse(word).is_none()).collect();
    let name = Some(words.join("-")).filter(|name| !name.is_empty());
    (name.unwrap_or_else(|| TEXT.to_owned()), bare.is_some())
}

/// Rows of text. Those that say the same are one row, with their weights together.
fn lines(grid: &Grid, records: &[(&Record, Option<u32>)], address: &Address) -> Result<Vec<Row>, Fault> {
    let (mut merged, mut places): (Vec<(u32, String, String, u32)>, _) = (Vec::new(), BTreeMap::new());
    for &(record, weight) in records {
        let cells = |wanted: Column| {
            grid.columns_of(wanted).map(|at| record.cell(at)).filter(|cell| !cell.is_empty()).collect::<Vec<_>>()
        };
        let (text, needs) = (cells(Column::Words).join("; "), cells(Column::Needs).join(",").to_lowercase());
        if text.is_empty() {
            return Err(Fault::new(
                record.line,
                "this row has no text",
                "fill it in, with \"nothing\" if that is the result",
            ));
        }
        let place = *places.entry((text.clone(), needs.clone())).or_insert(merged.len());
        if place == merged.len() {
            merged.push((record.line, text, needs, 0));
        }
        merged[place].3 = merged[place].3.saturating_add(weight.unwrap_or(1));
    }
    let weights = odds::in_lowest_terms(merged.iter().map(|row| row.3.into()).collect());
    let row = |((line, text, needs, _), weight): ((u32, String, String, u32), u32)| {
        let needs: Vec<&str> = needs.split([',', ';']).map(str::trim).filter(|need| !need.is_empty()).collect();
        let text = if address.0.contains(&"list".to_owned()) && address.shape() == Shape::Strings {
            slug(&text)
        } else {
            cell::template(&text)
        };
        let mut value = json!({ "text": text, "weight": weight, "needs": needs });
        value
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|_, field| *field != 1 && *field != json!([])));
        if address.shape() == Shape::Strings || value.as_object().is_some_and(|fields| fields.len() == 1) {
            value = Value::from(text);
        }
        Row { odds: Some(weight), ..Row::new(value, line) }
    };
    Ok(merged.into_iter().zip(weights).map(row).collect())
}
