//! Turns a file's bytes into tables. Each format but our own becomes sheets of cells first.

mod delimited;
mod foundry;
mod generators;
mod links;
mod list;
mod markdown;
mod monsters;
mod ours;
mod workbook;

pub(super) use links::follow;

use std::collections::BTreeMap;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use unicode_normalization::UnicodeNormalization;

use super::fault::{Fault, Notes, place, printable};
use super::{Address, MOST_ROWS, Table, TableShelf, sheet, too_many_rows};

pub const LARGEST_FILE: usize = 20 << 20;
pub const LARGEST_TOTAL: usize = 40 << 20;
/// A row may take several lines, and have blank ones round it.
const MOST_LINES: usize = 5 * MOST_ROWS;
const ENDINGS: [&str; 9] = ["toml", "csv", "tsv", "tab", "xlsx", "md", "markdown", "txt", "json"];

fn stem_and_ending(name: &str) -> (&str, String) {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    file.rsplit_once('.').map_or((file, String::new()), |(stem, ending)| (stem, ending.to_lowercase()))
}

pub fn is_readable(name: &str) -> bool {
    ENDINGS.contains(&stem_and_ending(name).1.as_str())
}

pub fn too_large(name: &str, limit: usize) -> Fault {
    let what = if limit == LARGEST_TOTAL { "the packs come to" } else { "it holds" };
    Fault::new(0, format!("{what} more than {} MB", limit >> 20), "that is the limit: leave some tables out")
        .in_file(name)
}

pub fn file(name: &str, bytes: &[u8], notes: &mut Vec<String>) -> Result<Vec<Table>, Fault> {
    if bytes.len() > LARGEST_FILE {
        return Err(too_large(name, LARGEST_FILE));
    }
    let (stem, ending) = stem_and_ending(name);
    let mut passed_over = Notes::new();
    let sheets = match ending.as_str() {
        "toml" => {
            let tables = text_of(bytes).and_then(|text| ours::read(&text)).map_err(|fault| fault.in_file(name))?;
            return Ok(tables
                .into_iter()
                .map(|table| Table { file: name.to_owned(), is_ours: true, ..table })
                .collect());
        }
        "xlsx" => workbook::read(name, bytes, &mut passed_over),
        "csv" => text_of(bytes).and_then(|text| delimited::read(&text, b',')),
        "tsv" | "tab" => text_of(bytes).and_then(|text| delimited::read(&text, b'\t')),
        "md" | "markdown" => text_of(bytes).and_then(|text| markdown::read(&text, stem, &mut passed_over)),
        "json" => text_of(bytes).and_then(|text| foundry::read(&text)),
        "txt" | "" => text_of(bytes).and_then(|text| match generators::read(&text, stem, &mut passed_over) {
            Some(sheets) => sheets,
            None if delimited::has_tabbed_columns(&text) => delimited::read(&text, b'\t'),
            None => list::read((1..).zip(text.lines()), stem, &mut passed_over).map(|sheet| vec![sheet]),
        }),
        _ => Err(Fault::new(
            0,
            format!("a .{ending} file cannot be read"),
            format!("save it as one of: {}", ENDINGS.join(", ")),
        )),
    };
    let sheets = sheets.map_err(|fault| fault.in_file(name))?;
    if sheets.is_empty() {
        return Err(Fault::new(1, "there is no table or list in it", "give it some rows, or take it out of the pack")
            .in_file(name));
    }
    let mut note =
        |file: &str, (line, note): (u32, String)| notes.push(printable(&format!("{}: {note}", place(file, line))));
    passed_over.into_iter().for_each(|it| note(name, it));
    let (is_alone, mut tables, mut faults, mut seen) = (sheets.len() == 1, Vec::new(), Vec::new(), BTreeMap::new());
    for mut sheet in sheets {
        let file =
            if ending == "xlsx" && !is_alone { format!("{name}, sheet {}", sheet.name) } else { name.to_owned() };
        let names = if is_alone || sheet.name.is_empty() {
            vec![stem.to_owned(), sheet.name.clone()]
        } else {
            vec![sheet.name.clone()]
        };
        let mut assumed = Notes::new();
        let mut anchors = std::mem::take(&mut sheet.anchors);
        anchors.extend(is_alone.then(|| links::anchor(stem, "")));
        let read = sheet::read(sheet, &names, &mut assumed).map_err(|fault| faults.push(fault.in_file(&file)));
        let read = read.unwrap_or_default();
        if read.iter().filter(|table| !table.replace).count() > 1 {
            anchors.clear();
        }
        for mut table in read {
            keep_apart(&mut table, &mut seen, &mut assumed);
            tables.push(Table { file: file.clone(), anchors: anchors.clone(), ..table });
        }
        assumed.into_iter().for_each(|it| note(&file, it));
    }
    Fault::all(faults).map(|()| tables)
}

/// Two tables of one name in a file have their own odds, so the later one is numbered.
fn keep_apart(table: &mut Table, seen: &mut BTreeMap<Address, u32>, notes: &mut Notes) {
    if table.replace || !table.address.takes_text() {
        return;
    }
    let count = *seen.entry(table.address.clone()).and_modify(|count| *count += 1).or_insert(1);
    let name = table.address.name();
    if count > 1 && TableShelf::builtin().holds(&table.address) {
        notes.push((table.line, format!("this table is pooled with the one above it that joins `{name}`")));
    } else if let Some(last) = table.address.0.last_mut().filter(|_| count > 1) {
        *last += &format!("-{count}");
        notes.push((table.line, format!("there is a table `{name}` above, so this one is `{last}`")));
    }
}

pub fn decoded(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A Western domain makes Windows-1252 the likeliest of the old encodings.
    detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes).0
}

fn text_of(bytes: &[u8]) -> Result<String, Fault> {
    if bytes.iter().filter(|&&byte| byte == b'\n').count() > MOST_LINES {
        return Err(too_many_rows(0));
    }
    let text = decoded(bytes);
    if text.contains('\0') {
        return Err(Fault::new(1, "it is not text", "save it again as UTF-8 text, or as CSV UTF-8 from a spreadsheet"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").nfc().collect())
}
