//! The book's tables that start with a die, as roll tables.

use serde_json::{Value, json};

use super::html::{Html, link, text};
use super::id;
use super::journal::{JournalPage, JournalPages};
use super::module::{DocumentKind, Module};
use crate::book::{Block, Face, Lines, Run};
use crate::dice::Dice;

pub struct RollTable<'a> {
    key: String,
    name: String,
    dice: Dice,
    page: &'a JournalPage<'a>,
    pub block: &'a Block,
    head: &'a [String],
    /// Each with its least and its greatest roll.
    rows: Vec<([i32; 2], &'a [Lines])>,
}

/// Of a cell such as `7`, `3–5`, `2 or less` or `12+`.
fn range(cell: &Lines, dice: Dice) -> Option<[i32; 2]> {
    let words = String::from_iter(cell.iter().flatten().map(|run| run.text.as_str()));
    let figures = Vec::from_iter(words.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse::<i32>().ok()));
    let (first, last) = (*figures.first()?, *figures.last()?);
    let least = if words.contains("less") { first.min(dice.count as i32) } else { first };
    Some([least, last]).filter(|_| least <= last)
}

pub fn all<'a>(pages: &'a JournalPages<'a>) -> Vec<RollTable<'a>> {
    let mut tables: Vec<RollTable> = Vec::new();
    for page in &pages.all {
        for block in page.blocks {
            let Block::Table { head, rows } = block else { continue };
            let dice = head
                .first()
                .filter(|it| it.contains('d'))
                .map(|it| if it.starts_with('d') { format!("1{it}") } else { it.clone() });
            let Some(dice) = dice.and_then(|it| it.parse::<Dice>().ok()).filter(|it| it.times == 1) else { continue };
            let row = |row: &'a Vec<Lines>| Some((range(row.first()?, dice)?, &row[1..]));
            let Some(rows) = rows.iter().map(row).collect::<Option<Vec<_>>>() else { continue };
            let count = 1 + tables.iter().filter(|it| it.page.id == page.id).count();
            let within = if page.name == page.entry_name { String::new() } else { format!(" ({})", page.entry_name) };
            let again = if count > 1 { format!(" {count}") } else { String::new() };
            let (key, name) = (format!("{} {count}", page.key), format!("{}{again}{within}", page.name));
            tables.push(RollTable { key, name, dice, page, block, head: &head[1..], rows });
        }
    }
    tables
}

/// A roll goes to the chat, so this leaves out the stats below a first line, and the verdict after a rumour.
fn told(cell: &Lines) -> &[Run] {
    let line = cell.first().map_or(&[][..], Vec::as_slice);
    let verdict = line.windows(2).position(|pair| pair[0].text.ends_with("” ") && pair[1].face == Face::Bold);
    &line[..verdict.map_or(line.len(), |before| before + 1)]
}

impl RollTable<'_> {
    pub fn link(&self, module: &Module) -> String {
        link(&format!("RollTable.{}", module.id_of(DocumentKind::RollTable, &self.key)), &format!("Roll {}", self.dice))
    }

    fn result(&self, ([least, most], cells): ([i32; 2], &[Lines]), html: &Html) -> Value {
        let said = self.head.iter().zip(cells).map(|(name, cell)| match self.head.len() {
            1 => html.runs(told(cell)),
            _ => format!("<strong>{}:</strong> {}", text(name), html.runs(told(cell))),
        });
        let stats = cells.iter().flatten().flatten().filter_map(|run| run.repeat.as_deref());
        let more = stats.filter_map(html.actor).chain([link(&self.page.uuid(), &format!("Row {least}"))]);
        let words = Vec::from_iter(said.chain(more)).join(" ");
        json!({
            "_id": id(&format!("result {least}")), "type": "text", "weight": most - least + 1, "range": [least, most],
            // Version 12 reads the first, and later ones the second.
            "text": words, "description": words,
        })
    }
}

impl Module {
    pub(super) fn add_tables(&mut self, tables: &[RollTable], html: &Html) {
        for (place, table) in (1..).zip(tables) {
            let results = Vec::from_iter(table.rows.iter().map(|&row| table.result(row, html)));
            let document = json!({
                "name": table.name, "formula": table.dice.to_string(), "replacement": true, "displayRoll": true,
                "results": results,
            });
            self.add(DocumentKind::RollTable, &table.key, None, place, document);
        }
    }
}
