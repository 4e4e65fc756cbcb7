//! The rows of a sheet whose columns are fields. Every cell is tried, so that one run finds all their faults.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::super::fault::{Fault, Notes, nearest};
use super::super::naming::field_key;
use super::cell;
use super::columns::CellTable;
use super::dice::is_date;
use super::figures::Read;
use super::heading::{Column, Headings};
use super::odds::date_fault;
use super::record::Record;
use super::stat::Stat;

/// Each field's column and heading.
pub struct Fields(BTreeMap<&'static str, (usize, String)>);

/// The heading of a field that this one is a slip for. Short words are too often alike by chance.
pub fn slip_for(heading: &str, names: Headings) -> Option<&'static str> {
    let typed = field_key(heading);
    let alike = names.iter().copied().filter(|name| typed.len() > 4 && typed.starts_with(&name[..1]));
    nearest(&typed, alike)
}

impl Fields {
    /// The faults are those of the headings.
    pub fn of(grid: &CellTable, known: &[Headings], notes: &mut Notes) -> (Self, Vec<Fault>) {
        let (mut fields, mut unknown, mut faults) = (BTreeMap::new(), Vec::new(), Vec::new());
        for at in grid.columns_of(Column::Words).chain(grid.columns_of(Column::Needs)) {
            let heading = &grid.headings[at];
            let Some(names) = known.iter().find(|names| names.contains(&field_key(heading).as_str())) else {
                unknown.push((at, heading));
                continue;
            };
            if let Some((_, other)) = fields.insert(names[0], (at, heading.clone())) {
                let message = format!("the columns `{other}` and `{heading}` both give the {}", names[0]);
                faults.push(Fault::new(grid.line, message, "join them, or start one's heading with # to leave it out"));
            }
        }
        let mut passed_over = Vec::new();
        for (at, heading) in unknown {
            let mut lacking = known.iter().filter(|names| !fields.contains_key(names[0]));
            match lacking.find_map(|names| Some((names[0], slip_for(heading, names)?))) {
                Some((field, meant)) => {
                    let meant = meant.replace("hitdi", "hit di").replace("class", " class");
                    let hint = format!("did you mean `{meant}`? If not, start its heading with # to leave it out");
                    faults.push(Fault::new(grid.line, format!("unknown column `{heading}`"), hint));
                    fields.insert(field, (at, heading.clone()));
                }
                None if heading.is_empty() => passed_over.push("one with no heading"),
                None => passed_over.push(heading.as_str()),
            }
        }
        if !passed_over.is_empty() {
            notes.push((grid.line, format!("these columns are passed over: {}", passed_over.join(", "))));
        }
        (Self(fields), faults)
    }

    pub fn has(&self, field: &str) -> bool {
        self.0.contains_key(field)
    }

    /// None if there is no such column, or the cell is blank.
    pub fn get<'r>(&self, record: &'r Record, field: &str) -> Option<&'r str> {
        Some(record.cell(self.0.get(field)?.0)).filter(|text| !cell::is_blank(text))
    }

    /// Makes something of each row. No two may have the same id, which `make` returns first.
    pub fn each<T>(
        &self,
        records: &[(&Record, Option<u32>)],
        notes: &mut Notes,
        make: impl Fn(&Entry, Option<u32>) -> (String, T),
    ) -> Result<Vec<T>, Fault> {
        let mut seen = BTreeMap::new();
        Fault::each(records.iter().map(|&(record, odds)| {
            let errors = self.0.values().filter_map(|(at, _)| cell::error_in(record.cell(*at), record.line));
            let entry = Entry {
                fields: self,
                record,
                faults: RefCell::new(errors.collect()),
                notes: RefCell::default(),
                remarks: RefCell::default(),
            };
            let (id, made) = make(&entry, odds);
            if let Some(other) = seen.insert(id.clone(), record.line).filter(|_| !id.is_empty()) {
                entry.refuse(format!("`{id}` is also in row {other}"), "rename one of them, or remove it");
            }
            let name = self.get(record, "name").unwrap_or("");
            notes.extend(entry.notes.take().into_iter().map(|note| (record.line, format!("{name}: {note}"))));
            Fault::all(entry.faults.take().into_iter().map(|fault| fault.named(name))).map(|()| made)
        }))
    }
}

pub struct Entry<'e> {
    fields: &'e Fields,
    pub record: &'e Record,
    faults: RefCell<Vec<Fault>>,
    notes: RefCell<Vec<String>>,
    /// The cells that say more than their figures, each with its heading.
    remarks: RefCell<Vec<(String, String)>>,
}

impl Entry<'_> {
    pub fn text(&self, field: &str) -> Option<&str> {
        self.fields.get(self.record, field).filter(|text| cell::error_in(text, 0).is_none())
    }

    pub fn refuse(&self, message: String, hint: &str) {
        self.faults.borrow_mut().push(Fault::new(self.record.line, message, hint));
    }

    /// Tells of something that was assumed.
    pub fn note(&self, note: String) {
        self.notes.borrow_mut().push(note);
    }

    /// Keeps a cell as it was typed, to print with the figures.
    pub fn remark(&self, field: &str) {
        if let Some((text, (_, heading))) = self.text(field).zip(self.fields.0.get(field)) {
            self.remarks.borrow_mut().push((heading.clone(), text.to_owned()));
        }
    }

    pub fn take_remarks(&self) -> Vec<(String, String)> {
        self.remarks.take()
    }

    /// A missing column is the fault of the whole sheet, and not of each row.
    pub fn required(&self, field: &str) -> &str {
        if self.fields.has(field) && self.fields.get(self.record, field).is_none() {
            self.refuse(format!("this row has no {field}"), &format!("fill in the column `{field}`"));
        }
        self.text(field).unwrap_or("")
    }

    /// None if the cell is empty or at fault.
    pub fn read<T>(&self, field: &str, parse: impl Fn(&str) -> Read<T>) -> Option<T> {
        let text = self.text(field)?;
        if is_date(text) {
            self.faults.borrow_mut().push(date_fault(self.record.line, text));
            return None;
        }
        parse(text).map_err(|hint| self.refuse(format!("`{text}` cannot be read as the {field}"), hint)).ok()
    }

    /// A figure that cannot be done without. A cell that says more is kept as a remark.
    pub fn needed_figure<T>(&self, field: &str, parse: impl Fn(&Stat) -> Read<T>) -> Option<T> {
        let stat = Stat::of(self.text(field)?);
        if stat.says_more() {
            self.remark(field);
        }
        self.read(field, |_| parse(&stat))
    }

    /// The same, but the cell may have words in place of its figure.
    pub fn figure<T>(&self, field: &str, parse: impl Fn(&Stat) -> Read<T>) -> Option<T> {
        let text = self.text(field)?;
        if text.contains(|letter: char| letter.is_alphabetic()) && Stat::of(text).is_remark() {
            self.note(format!("`{text}` gives no figure for the {field}, so the usual one is printed with it"));
            self.remark(field);
            return None;
        }
        self.needed_figure(field, parse)
    }
}
