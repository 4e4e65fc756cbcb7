//! Parts the tables that stand one under another on a worksheet.

use super::RollRange;
use super::heading::{Column, column_for};
use super::record::Record;

/// A heading row, and the rows beneath it.
pub struct Section {
    pub line: u32,
    pub title: String,
    pub headings: Vec<String>,
    pub records: Vec<Record>,
}

pub fn first_roll(record: &Record) -> Option<u32> {
    RollRange::parse(record.cell(0)).map(|span| span.low)
}

/// A new heading row starts a new section. A long table may repeat its own on each page.
pub fn sections(mut first: Section) -> Vec<Section> {
    let is_rule =
        |record: &Record| record.cells.iter().all(|it| it.len() > 2 && it.chars().all(|it| "-:".contains(it)));
    let mut records = std::mem::take(&mut first.records).into_iter().filter(|record| !is_rule(record)).peekable();
    let (mut done, mut open) = (Vec::new(), first);
    while let Some(record) = records.next() {
        let start = open.records.first().and_then(first_roll);
        let is_repeat = record.cells.len() > 1 && record.cells == open.headings;
        let is_new = match is_repeat {
            true => start.is_some() && records.peek().and_then(first_roll) == start,
            false => {
                let is_dice = || first_roll(&record).is_none() && column_for(record.cell(0)) == Column::Roll;
                start.is_some() && record.cells.len() > 1 && is_dice() && records.peek().and_then(first_roll).is_some()
            }
        };
        if is_new {
            let title = open.records.pop_if(|last| last.cells.len() == 1 && first_roll(last).is_none());
            let title = title.map_or(String::new(), |title| title.cells.concat());
            let next = Section { line: record.line, title, headings: record.cells, records: Vec::new() };
            done.push(std::mem::replace(&mut open, next));
        } else if !is_repeat {
            open.records.push(record);
        }
    }
    done.push(open);
    done
}
