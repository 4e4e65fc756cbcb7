//! Makes a table of a grid of cells: finds its heading row, what each column holds and the odds of each row.

mod actions;
mod attacks;
mod cell;
mod columns;
mod creatures;
mod dice;
mod entry;
mod fifth;
mod figures;
mod heading;
mod items;
mod names;
mod odds;
mod older;
mod record;
mod sections;
mod split;
mod stat;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::fault::{Fault, Notes};
use super::naming::slug;
use super::shelf::TEXT;
use super::{Address, Row, Table, TableShape, TableShelf};
pub use cell::UNTRIMMED;
use columns::CellTable;
pub use dice::{Die, RollRange, is_date};
use heading::Column;
pub use heading::is_text_heading;
pub use record::{Record, Worksheet};

/// A table's name may end in this word.
const REPLACE: &str = "replace";

/// Whether a cell, standing alone, shows that its row has been split in the right places.
pub fn is_telling(cell: &str) -> bool {
    RollRange::parse(cell).is_some() || heading::is_heading(cell)
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Creatures,
    Items,
    Text,
}

/// `names` are what the table may be called, the likeliest first.
pub fn read(sheet: Worksheet, names: &[String], notes: &mut Notes) -> Result<Vec<Table>, Fault> {
    let named_die = names.iter().find_map(|name| Die::within(&name.replace(['-', '_'], " ")));
    let names: Vec<(String, bool)> = names.iter().map(|name| plain_name(name)).collect();
    let (whole, replaces) = (names[0].0.as_str(), names.iter().any(|(_, replaces)| *replaces));
    let grids = CellTable::of(sheet, whole, notes)?;
    let (is_stacked, mut read) = (grids.len() > 1, Vec::new());
    for mut grid in grids {
        let holds = match () {
            () if creatures::is_sheet_of(&grid, &names) => Holds::Creatures,
            () if items::is_sheet_of(&grid, &names) => Holds::Items,
            () => Holds::Text,
        };
        if holds != Holds::Text {
            grid.keep_odds_apart(notes);
        }
        if let Some(die) = named_die.filter(|_| !grid.columns.contains(&Column::Roll)) {
            grid.title += &format!(" {die}");
        }
        read.push(grid.overflows().map(|()| Vec::new()));
        let apart = |part: CellTable| if holds == Holds::Text { part.by_column(whole, is_stacked) } else { vec![part] };
        for part in grid.by_dice(whole).into_iter().flat_map(apart) {
            let own = [plain_name(&part.name)];
            let tables = tables(&part, holds, if part.name.is_empty() { &names[..] } else { &own[..] }, notes);
            read.push(tables.map(|tables| {
                let clearing = (replaces || own[0].1).then(|| Table::clearing(tables[0].address.clone(), part.line));
                Vec::from_iter(clearing.into_iter().chain(tables))
            }));
        }
    }
    Ok(Fault::each(read)?.into_iter().flatten().collect())
}

fn tables(grid: &CellTable, holds: Holds, names: &[(String, bool)], notes: &mut Notes) -> Result<Vec<Table>, Fault> {
    let weights = odds::weights(grid, notes);
    let known = weights.as_ref().ok().and_then(Option::as_ref);
    let records = grid.records.iter().enumerate().map(|(i, record)| (record, known.map(|all| all[i])));
    let (never, records): (Vec<_>, Vec<_>) = records.partition(|(_, weight)| *weight == Some(0));
    notes.extend(
        never.iter().map(|(record, _)| (record.line, "this row has a weight of 0, so it never comes up".to_owned())),
    );
    let table = |kind: &str, rows: Vec<Row>| Table::new(Address::of(&[kind]), grid.line, rows);
    let tables = match holds {
        Holds::Creatures => creatures::rows(grid, &records, notes).map(|(creatures, blocks)| {
            let blocks = (!blocks.is_empty()).then(|| table("stats", blocks));
            Vec::from_iter([table("creature", creatures)].into_iter().chain(blocks))
        }),
        Holds::Items => items::rows(grid, &records, notes).map(|rows| vec![table("item", rows)]),
        Holds::Text => {
            let known = names.iter().find_map(|(name, _)| builtin_text(name));
            let address = known.unwrap_or_else(|| Address::of(&[TEXT, &names[0].0]));
            let words: Vec<&str> = grid.columns_of(Column::Words).map(|at| grid.headings[at].as_str()).collect();
            if words.len() > 1 {
                let words = words.join(", ");
                let note =
                    format!("the columns of words are joined ({words}); a heading that starts with # leaves one out");
                notes.push((grid.line, note));
            }
            lines(grid, &records, &address).map(|rows| vec![Table::new(address.clone(), grid.line, rows)])
        }
    };
    Fault::both(weights, tables).map(|(_, tables)| tables)
}

/// The built-in table that a sheet of text with this name joins.
pub fn builtin_text(name: &str) -> Option<Address> {
    TableShelf::builtin().find(&plain_name(name).0).filter(Address::takes_text)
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
fn lines(grid: &CellTable, records: &[(&Record, Option<u32>)], address: &Address) -> Result<Vec<Row>, Fault> {
    let (mut merged, mut places): (Vec<(u32, String, String, u32)>, _) = (Vec::new(), BTreeMap::new());
    let mut faults = Vec::new();
    for &(record, weight) in records {
        let cells = |wanted: Column| {
            grid.columns_of(wanted).map(|at| record.cell(at)).filter(|cell| !cell.is_empty()).collect::<Vec<_>>()
        };
        let (text, needs) = (cells(Column::Words).join("; "), cells(Column::Needs).join(",").to_lowercase());
        faults.extend(cells(Column::Words).into_iter().filter_map(|text| cell::error_in(text, record.line)));
        if text.is_empty() {
            faults.push(Fault::new(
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
    Fault::all(faults)?;
    let weights = odds::in_lowest_terms(merged.iter().map(|row| row.3.into()).collect());
    let row = |((line, text, needs, _), weight): ((u32, String, String, u32), u32)| {
        let needs: Vec<&str> = needs.split([',', ';']).map(str::trim).filter(|need| !need.is_empty()).collect();
        let text = if address.0.contains(&"list".to_owned()) && address.shape() == TableShape::Strings {
            slug(&text)
        } else {
            cell::template(&text)
        };
        let mut value = json!({ "text": text, "weight": weight, "needs": needs });
        value
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|_, field| *field != 1 && *field != json!([])));
        if address.shape() == TableShape::Strings || value.as_object().is_some_and(|fields| fields.len() == 1) {
            value = Value::from(text);
        }
        Row { odds: Some(weight), ..Row::new(value, line) }
    };
    Ok(merged.into_iter().zip(weights).map(row).collect())
}
