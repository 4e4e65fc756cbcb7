//! A DM's own tables (see `docs/packs.md`).
//!
//! Every format is read into rows of the shape that our TOML has. They are merged with the built-in rows as plain
//! values, and only then typed, so a new kind of row needs nothing here.

pub mod catalogue;
mod fault;
mod idle;
mod merge;
mod naming;
mod norms;
mod reach;
mod read;
#[cfg(test)]
mod schema;
mod sheet;
mod shelf;
mod show;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::english::{in_figures, listed};
use super::{Content, Cut};
use crate::error::{Error, ErrorKind};
use fault::Fault;
use merge::Merged;
pub use naming::slug;
pub use read::{LARGEST_FILE, LARGEST_TOTAL, decoded, is_readable, too_large};
pub use shelf::{Address, TableShape, TableShelf};

const MOST_ROWS: usize = 100_000;
/// Creatures, rooms and the like are searched at every draw.
const MOST_OF_A_KIND: usize = 5000;

/// Rows, each with its weight.
type Weighted<'r> = Vec<(&'r Value, u32)>;

type CutTables = (Cut, Arc<Content>);

/// A DM's own tables, over the built-in ones. The default is no packs.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Packs {
    /// In the order in which they take effect.
    tables: Arc<Vec<Table>>,
    #[serde(skip)]
    notes: Vec<String>,
    #[serde(skip)]
    merged: Arc<OnceLock<Result<Merged, Fault>>>,
    /// The last that was asked for, since every map of a batch asks for the same.
    #[serde(skip)]
    last_cut: Arc<Mutex<Option<CutTables>>>,
}

/// What one file adds to one table.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Table {
    #[serde(rename = "table")]
    address: Address,
    /// Whether the rows before it are dropped.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    replace: bool,
    rows: Vec<Row>,
    #[serde(skip)]
    file: String,
    #[serde(skip)]
    line: u32,
    /// Whether it was named in a file of our own format, where a name that nothing uses is a mistake.
    #[serde(skip)]
    is_ours: bool,
    /// The links that lead to it.
    #[serde(skip)]
    anchors: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
struct Row {
    value: Value,
    #[serde(skip)]
    line: u32,
    /// Its keys and strings that lie on later lines.
    #[serde(skip)]
    marks: Vec<(String, u32)>,
    /// Its odds in a sheet of creatures or items.
    #[serde(skip)]
    odds: Option<u32>,
}

impl Table {
    fn new(address: Address, line: u32, rows: Vec<Row>) -> Self {
        Self { address, replace: false, rows, file: String::new(), line, is_ours: false, anchors: Vec::new() }
    }

    /// Empties a table.
    fn clearing(address: Address, line: u32) -> Self {
        Self { replace: true, ..Self::new(address, line, Vec::new()) }
    }

    fn fault(&self, line: u32, message: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault::new(line, message, hint).in_file(&self.file)
    }
}

impl Row {
    fn new(value: Value, line: u32) -> Self {
        Self { value, line, marks: Vec::new(), odds: None }
    }
}

impl Packs {
    /// Reads packs from memory. Each is a list of files, as a name and its bytes; a name's ending gives its format.
    /// Later packs take effect over earlier ones.
    pub fn from_files(packs: &[Vec<(String, Vec<u8>)>]) -> Result<Self, Error> {
        let (mut tables, mut notes) = (Vec::new(), Vec::new());
        let (mut bytes_left, mut rows_left) = (LARGEST_TOTAL, MOST_ROWS);
        for files in packs {
            let (mut own, mut faults): (Vec<Table>, _) = (Vec::new(), Vec::new());
            for (name, bytes) in files {
                let read = read::file(name, bytes, &mut notes).map_err(|fault| faults.push(fault)).unwrap_or_default();
                let size = serde_json::to_vec(&read).map_or(0, |stored| stored.len());
                bytes_left = bytes_left.checked_sub(size).ok_or_else(|| too_large(name, LARGEST_TOTAL))?;
                let rows = read.iter().map(|table| table.rows.len()).sum();
                rows_left = rows_left.checked_sub(rows).ok_or_else(|| too_many_rows(0).in_file(name))?;
                own.extend(read);
            }
            Fault::all(faults)?;
            read::follow(&mut own)?;
            // A pack never replaces its own rows, whatever the order of its files.
            own.sort_by_key(|table| (table.address.culture().is_some(), !table.replace));
            refuse_repeats(&own)?;
            tables.extend(own);
        }
        let packs = Self { tables: Arc::new(tables), notes, ..Self::default() };
        packs.merged()?;
        Ok(packs)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    fn merged(&self) -> Result<Option<&Merged>, Error> {
        if self.is_empty() {
            return Ok(None);
        }
        Ok(Some(self.merged.get_or_init(|| merge::merge(&self.tables)).as_ref().map_err(Clone::clone)?))
    }

    pub(crate) fn content(&self) -> Result<&Content, Error> {
        self.merged()?.map_or_else(|| Content::builtin().map_err(Error::generation), |merged| Ok(&merged.content))
    }

    /// The quickest to get of the tables that hold every theme, topic and rule system.
    pub(crate) fn straight(&self) -> Result<&Content, Error> {
        self.merged()?.map_or_else(|| Content::straight().map_err(Error::generation), |merged| Ok(&merged.content))
    }

    fn cut_to(&self, cut: &Cut) -> Result<Arc<Content>, String> {
        let mut last = self.last_cut.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, content)) = last.as_ref().filter(|(known, _)| known == cut) {
            return Ok(Arc::clone(content));
        }
        let merged = self.merged().ok().flatten();
        let mut content = match merged {
            None if cut.without.is_empty() => cut.of_builtin()?,
            _ => cut.of(merged.map_or(TableShelf::builtin(), |merged| &merged.shelf).document())?,
        };
        content.own_senses.extend(merged.iter().flat_map(|merged| &merged.content.own_senses));
        Ok(Arc::clone(&last.insert((cut.clone(), Arc::new(content))).1))
    }

    pub(crate) fn shelf(&self) -> Result<&TableShelf, Error> {
        // The embedded tables are proved by the tests, but those on trial only by reading them.
        if std::env::var_os(super::TRIAL).is_some() {
            Content::builtin().and_then(|_| Content::straight()).map_err(Error::generation)?;
        }
        Ok(self.merged()?.map_or(TableShelf::builtin(), |merged| &merged.shelf))
    }

    /// Runs the generator on the merged tables, cut to its wishes. What goes wrong there is put down to what was left
    /// out, or to the packs, if there is either.
    pub(crate) fn feed<T>(&self, cut: &Cut, make: impl FnOnce(&Content) -> Result<T, Error>) -> Result<T, Error> {
        let too_little = |cause: String| {
            let message = format!("too little is left without {}: {cause}", listed(&cut.without));
            Error::usage(message, "leave out fewer things, or give narrower words")
        };
        self.merged()?.and_then(|merged| merged.misnamed.clone()).map_or(Ok(()), Err)?;
        let owned;
        let content = match cut.is_ready_made() {
            true if !cut.is_straight => self.content()?,
            true if self.is_empty() => self.straight()?,
            _ => {
                owned = self.cut_to(cut).map_err(too_little)?;
                &owned
            }
        };
        if self.is_empty() && cut.without.is_empty() {
            return make(content);
        }
        let cause = match make(content) {
            Err(error) if error.kind() == ErrorKind::Generation => error.to_string(),
            made => return made,
        };
        if !cut.without.is_empty() {
            return Err(too_little(cause));
        }
        let mut replaced: Vec<String> =
            self.tables.iter().filter(|it| it.replace).map(|it| it.address.name()).collect();
        replaced.sort();
        replaced.dedup();
        let hint = match replaced.as_slice() {
            [] => "compare your rows with the built-in ones, which `delvewright tables show NAME` prints".to_owned(),
            names => format!("add rows to what they replace ({}), or add to it without replacing it", names.join(", ")),
        };
        Err(Error::new(ErrorKind::Pack, format!("the packs leave too little to work with: {cause}"), hint))
    }

    /// What each file adds or replaces, a line for each table.
    pub fn summary(&self) -> Vec<String> {
        let effects = self.merged().ok().flatten().into_iter().flat_map(|merged| &merged.effects);
        effects.cloned().collect()
    }

    /// What was assumed or passed over in reading them, a line each.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn with_notes(mut self, notes: Vec<String>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// Whether they have a text table of this name that is not a built-in one.
    pub(crate) fn give_table(&self, name: &str) -> bool {
        self.tables
            .iter()
            .any(|table| table.address.placeholder() == Some(name) && !TableShelf::builtin().holds(&table.address))
    }

    /// The ids of the rows of a kind that the packs hold.
    pub(crate) fn ids(&self, kind: &str) -> Vec<&str> {
        let rows = self.tables.iter().filter(|table| table.address.is(kind)).flat_map(|table| &table.rows);
        rows.filter_map(|row| row.value["id"].as_str()).collect()
    }

    /// The system of each of their stat blocks.
    pub(crate) fn systems_of_blocks(&self) -> impl Iterator<Item = &str> {
        let rows = self.tables.iter().filter(|table| table.address.is("stats")).flat_map(|table| &table.rows);
        rows.filter_map(|row| row.value["system"].as_str())
    }

    /// The names of their magic items.
    pub(crate) fn item_names(&self) -> Vec<&str> {
        let rows = self.tables.iter().filter(|table| table.address.is("item")).flat_map(|table| &table.rows);
        rows.filter_map(|row| row.value["name"].as_str()).collect()
    }

    /// The files that hold just one table, on which no adventure draws, each with the likeliest name for it.
    pub(crate) fn unused_files(&self) -> Vec<(&str, Option<String>)> {
        let unused =
            self.merged().ok().flatten().into_iter().flat_map(|merged| &merged.idle).map(|&at| &self.tables[at]);
        let is_alone =
            |table: &&Table| self.tables.iter().all(|it| it.file != table.file || it.address == table.address);
        let likeliest = |table: &Table| idle::nearest_table(&table.address.name()).filter(Address::takes_text);
        let files = unused.filter(|table| !table.is_ours && !table.replace).filter(is_alone);
        files.map(|table| (table.file.as_str(), likeliest(table).map(|address| address.name()))).collect()
    }

    /// The table that the packs' other tables serve, with the packs' own rows and their weights.
    pub(crate) fn main_table(&self) -> Result<(&Address, Weighted<'_>), Error> {
        let mut addresses: Vec<&Address> = self.tables.iter().map(|table| &table.address).collect();
        // A creature's block goes with it.
        addresses.retain(|address| !address.is("stats") || self.ids("creature").is_empty());
        addresses.sort();
        addresses.dedup();
        let named = self.merged()?.map(|merged| &merged.named_by_packs);
        let is_top = |address: &&Address| named.is_none_or(|named| !named.contains(&address.name()));
        let tops: Vec<&Address> = addresses.iter().copied().filter(is_top).collect();
        let address = match (tops.as_slice(), addresses.as_slice()) {
            ([only], _) | ([], [only]) => *only,
            _ => {
                let names: Vec<String> = addresses.iter().map(|address| address.name()).collect();
                let hint = format!("give one of their names, and the file after --pack: {}", names.join(", "));
                return Err(Error::usage(format!("there are {} tables to choose from", names.len()), hint));
            }
        };
        let rows = self.tables.iter().filter(|table| table.address == *address).flat_map(|table| &table.rows);
        Ok((address, rows.map(|row| (&row.value, row.odds.unwrap_or_else(|| weight_of(&row.value)))).collect()))
    }
}

fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("the pattern is sound")
}

pub fn weight_of(row: &Value) -> u32 {
    row["weight"].as_u64().map_or(1, |weight| weight as u32)
}

fn too_many_rows(line: u32) -> Fault {
    let message = format!("there are more than {} rows", in_figures(MOST_ROWS as u32));
    Fault::new(line, message, "that is the limit for all packs together: leave some out")
}

/// Within one pack, a second row with the same id would silently undo the first.
fn refuse_repeats(tables: &[Table]) -> Result<(), Fault> {
    let (mut seen, mut counts) = (BTreeMap::new(), BTreeMap::new());
    for table in tables.iter().filter(|table| table.address.shape() == TableShape::Rows) {
        for row in &table.rows {
            let count = counts.entry(&table.address).and_modify(|count| *count += 1).or_insert(1);
            if *count > MOST_OF_A_KIND {
                let (most, kind) = (in_figures(MOST_OF_A_KIND as u32), table.address.name());
                let hint = "that is the limit for a pack: leave some out";
                return Err(table.fault(row.line, format!("there are more than {most} rows of `{kind}`"), hint));
            }
            let Some(id) = table.address.identity(&row.value) else { continue };
            if let Some((file, line)) = seen.insert((&table.address, id.clone()), (&table.file, row.line)) {
                let message = format!("the {} `{id}` is also in {}", table.address.name(), fault::place(file, line));
                return Err(table.fault(row.line, message, "rename one of them, or remove it"));
            }
        }
    }
    Ok(())
}

/// By what they hold, wherever it was read from.
impl PartialEq for Packs {
    fn eq(&self, other: &Self) -> bool {
        serde_json::to_vec(self).ok() == serde_json::to_vec(other).ok()
    }
}

impl Eq for Packs {}

impl fmt::Debug for Packs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.tables.iter().map(|table| table.address.name())).finish()
    }
}
