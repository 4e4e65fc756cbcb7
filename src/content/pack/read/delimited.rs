//! CSV and TSV.

use super::super::fault::{Fault, LineFinder};
use super::super::sheet::{Record, Worksheet, is_telling};
use super::super::{MOST_ROWS, too_many_rows};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How many rows are looked at to find the separator.
const SAMPLE: usize = 50;

/// A spreadsheet saved as text has tabs between its columns.
pub fn has_tabbed_columns(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(SAMPLE).collect();
    let is_tabbed =
        |line: &&&str| line.split_once('\t').is_some_and(|(first, _)| first.starts_with(char::is_alphanumeric));
    lines.iter().filter(is_tabbed).count() * 2 > lines.len()
}

pub fn read(text: &str, usual: u8) -> Result<Vec<Worksheet>, Fault> {
    let declared = text.strip_prefix("sep=").filter(|rest| rest.get(1..2) == Some("\n"));
    let (text, separator) = match declared {
        Some(rest) => (&rest[2..], rest.as_bytes()[0]),
        None => (text, separator_of(text, usual)),
    };
    let text = requoted(text, separator.into())?;
    let records: Vec<Record> = records(&text, separator).take(MOST_ROWS + SAMPLE).collect();
    if records.len() == MOST_ROWS + SAMPLE {
        return Err(too_many_rows(records[MOST_ROWS].line));
    }
    Ok(Vec::from_iter((!records.is_empty()).then(|| Worksheet { records, ..Worksheet::default() })))
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let lines = LineFinder::of(text);
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // A cell of several lines is still in one row.
    let mut within_cells = 0;
    reader.into_records().map_while(Result::ok).filter_map(move |record| {
        // The reader's position is that of any blank lines before the row.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let blanks = text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        let row = lines.at(start + blanks).saturating_sub(within_cells);
        within_cells += record.as_slice().matches('\n').count() as u32;
        Record::new(row, &record)
    })
}

/// The one that sets ranges and headings apart or, failing that, splits every row.
fn separator_of(text: &str, usual: u8) -> u8 {
    let merit = |&separator: &u8| {
        let sample: Vec<Record> = records(text, separator).take(SAMPLE).collect();
        let split = sample.iter().filter(|record| record.cells.len() > 1);
        let telling = split.clone().filter(|record| record.cells.iter().any(|cell| is_telling(cell))).count();
        let is_padding = |line: &str| line.trim_end().ends_with(char::from(separator));
        let splits_all = split.count() == sample.len() || text.lines().take(SAMPLE).all(is_padding);
        (telling, splits_all && separator != b'|', separator == usual)
    };
    SEPARATORS.into_iter().max_by_key(merit).unwrap_or(usual)
}

/// Puts right the quoting of a file that was typed by hand, where the reader would silently drop quotes or run rows
/// together: spaces round a quoted cell, and a cell that merely starts with a quotation.
fn requoted(text: &str, separator: char) -> Result<String, Fault> {
    let ends_cell = |letter: char| letter == separator || letter == '\n';
    let is_padding = |letter: char| letter.is_whitespace() && !ends_cell(letter);
    let (mut out, mut rest) = (String::with_capacity(text.len()), text);
    while !rest.is_empty() {
        rest = rest.trim_start_matches(is_padding);
        let mut end = rest.find(ends_cell).unwrap_or(rest.len());
        if rest.starts_with('"') {
            let closed = closing_quote(rest).map(|at| (at, rest[at..].trim_start_matches(is_padding)));
            match closed {
                Some((at, after)) if after.is_empty() || after.starts_with(ends_cell) => {
                    out += &rest[..at];
                    end = rest.len() - after.len();
                }
                Some((at, _)) if !rest[..at].contains('\n') => {
                    end = rest[at..].find(ends_cell).map_or(rest.len(), |more| at + more);
                    out += &format!("\"{}\"", rest[..end].replace('"', "\"\""));
                }
                _ => {
                    let line = LineFinder::of(text).at(text.len() - rest.len());
                    return Err(Fault::new(
                        line,
                        "a quote is opened and never closed",
                        "end the cell with a \" as well",
                    ));
                }
            }
        } else {
            out += &rest[..end];
        }
        let mut after = rest[end..].chars();
        out.extend(after.next());
        rest = after.as_str();
    }
    Ok(out)
}

/// Just past the quote that closes the one at the start.
fn closing_quote(cell: &str) -> Option<usize> {
    let mut at = 1;
    loop {
        at += cell[at..].find('"')? + 1;
        if !cell[at..].starts_with('"') {
            return Some(at);
        }
        at += 1;
    }
}
