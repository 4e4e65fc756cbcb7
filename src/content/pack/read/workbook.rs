//! Excel workbooks: a table on each sheet.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};

use super::super::fault::{Fault, Notes};
use super::super::sheet::{Record, Worksheet};
use super::super::{MOST_ROWS, too_many_rows};
use super::{LARGEST_FILE, too_large};

/// Its parts may come to this much once they are unpacked.
const LARGEST_UNPACKED: usize = 100 << 20;
const MOST_COLUMNS: u32 = 100;
/// Sheets that hold no table.
const REMARKS: [&str; 5] = ["readme", "notes", "about", "instructions", "credits"];

fn unreadable(cause: impl std::fmt::Display) -> Fault {
    Fault::new(
        0,
        format!("it cannot be read as a workbook: {cause}"),
        "save it again as .xlsx or .csv, without a password",
    )
}

pub fn read(name: &str, bytes: &[u8], notes: &mut Notes) -> Result<Vec<Worksheet>, Fault> {
    if unpacked_size(bytes).map_err(unreadable)? > LARGEST_UNPACKED {
        return Err(too_large(name, LARGEST_UNPACKED));
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut sheets, mut size, mut row_count) = (Vec::new(), 0, 0);
    let tabs = workbook.sheet_names();
    for tab in tabs.clone() {
        if tabs.len() > 1 && (tab.starts_with('#') || REMARKS.contains(&tab.to_lowercase().replace(' ', "").as_str())) {
            notes.push((0, format!("the sheet {tab} is taken for remarks, and left out")));
            continue;
        }
        let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        let on_sheet = |fault: Fault| fault.in_file(&format!("{name}, sheet {tab}"));
        let mut cells = match workbook.worksheet_cells_reader(&tab) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            cells => cells.map_err(unreadable)?,
        };
        // Cell by cell: one stray cell in a far corner would make a whole range vast.
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (line, column) = (cell.get_position().0.saturating_add(1), cell.get_position().1);
            let text = text_of(cell.get_value());
            if text.trim().is_empty() {
                continue;
            }
            size += text.len();
            row_count += usize::from(!rows.contains_key(&line));
            match () {
                () if size > LARGEST_FILE => return Err(too_large(name, LARGEST_FILE)),
                () if row_count > MOST_ROWS + 1 => return Err(on_sheet(too_many_rows(line))),
                () if column >= MOST_COLUMNS => {
                    return Err(on_sheet(Fault::new(
                        line,
                        format!("a cell lies beyond column {MOST_COLUMNS}"),
                        "move or clear it",
                    )));
                }
                () => {}
            }
            let row = rows.entry(line).or_default();
            row.resize(row.len().max(column as usize + 1), String::new());
            row[column as usize] = text;
        }
        let records: Vec<Record> = rows.into_iter().filter_map(|(line, cells)| Record::new(line, cells)).collect();
        sheets.extend((!records.is_empty()).then(|| Worksheet { name: tab.clone(), records, ..Worksheet::default() }));
    }
    Ok(sheets)
}

/// Measured, since an archive may misstate it, but only until it is past the limit.
fn unpacked_size(bytes: &[u8]) -> io::Result<usize> {
    let (mut archive, mut size) = (zip::ZipArchive::new(Cursor::new(bytes))?, 0);
    for part in 0..archive.len() {
        let allowed = (LARGEST_UNPACKED as u64 + 1) - size;
        size += io::copy(&mut archive.by_index(part)?.take(allowed), &mut io::sink())?;
    }
    Ok(size as usize)
}

fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::Int(whole) => whole.to_string(),
        // A spreadsheet shows no more places than this, and hides the error of binary fractions.
        DataRef::Float(real) => format!("{real:.10}").trim_end_matches('0').trim_end_matches('.').to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(when) => match when.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if when.as_f64() < 1.0 => format!("{hour}:{minute:02}"),
            (year, month, day, ..) => format!("{year}-{month:02}-{day:02}"),
        },
        // The sheet refuses it, if its column is read.
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}
