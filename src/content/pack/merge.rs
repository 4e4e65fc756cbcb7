//! Lays packs over the built-in tables, and finds the row that is to blame if the result is unsound.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::{Value, json};

use super::fault::{Complaint, Fault, guess_or, nearest, printable};
use super::norms::Norms;
use super::reach::Nesting;
use super::{Address, Row, Table, TableShape, TableShelf, idle};
use crate::content::english::counted;
use crate::content::validate::{Known, is_reserved};
use crate::content::{Content, FullLine};

/// The kinds whose new rows are dealt before the hundreds of built-in ones.
const FAVOURED: [&str; 5] = ["creature", "item", "works", "station", "tenants"];
/// Each row that is blamed costs a search for what it meant.
const MOST_BLAMED: usize = 200;
const TABLE_HINT: &str =
    "name a table from `delvewright tables list --all` or from your pack, or write \\{ to print a brace";

pub struct Merged {
    pub shelf: TableShelf,
    pub content: Content,
    /// What each file does, a line for each table.
    pub effects: Vec<String>,
    /// The tables that the packs' other tables draw on.
    pub named_by_packs: BTreeSet<String>,
    /// The places of the tables that no adventure draws on.
    pub idle: Vec<usize>,
    /// A table that no adventure would use, and whose name looks like a mistake. It can still be rolled.
    pub misnamed: Option<Fault>,
}

pub fn merge(tables: &[Table]) -> Result<Merged, Fault> {
    let mut shelf = TableShelf::builtin().clone();
    let (mut typed, mut effects, mut norms) = (Vec::new(), Vec::new(), BTreeMap::new());
    for table in tables {
        let norms = norms.entry(&table.address).or_insert_with(|| Norms::of(&table.address));
        typed.push(blame(table, |rows| type_rows(&table.address, rows, &shelf))?);
        blame(table, |rows| rows.iter().try_for_each(|row| norms.hold_for(&row.value)))?;
        effects.push(lay_over(table, &mut shelf)?);
    }
    for table in tables.iter().filter(|table| table.replace) {
        let fault = norms[&table.address].leaves_enough(shelf.rows(&table.address)).err();
        fault.map_or(Ok(()), |(message, hint)| Err(table.fault(table.line, message, hint)))?;
    }
    let unsound = |message: String| {
        let table = tables.iter().find(|table| table.replace).unwrap_or(&tables[0]);
        let hint = "keep a row with that id, or replace only the rows that you give, by their ids";
        table.fault(table.line, format!("the built-in tables need what the packs take away: {message}"), hint)
    };
    let content = serde_path_to_error::deserialize::<_, Content>(shelf.document());
    let mut content = content.map_err(|error| unsound(error.inner().to_string()))?.linked(&[]);
    let is_given = |name: &&str| {
        let address = Address::of(&["table", name]);
        shelf.rows(&address) != TableShelf::builtin().rows(&address)
    };
    content.own_senses = ["smell", "sound"].into_iter().filter(is_given).collect();
    let known = Known::of(std::slice::from_ref(&content));
    let mut reach = Nesting::of(&content);
    let mut faults = Vec::new();
    for (table, typed) in tables.iter().zip(&typed) {
        let mut vet = |typed: &Content| match known.faults_in(typed).into_iter().next() {
            Some(message) => Err(unknown(message, &shelf)),
            None => reach.allows(typed),
        };
        if vet(typed).is_err() {
            faults.extend(blame(table, |rows| vet(&type_rows(&table.address, rows, &shelf)?)).err());
            // Tables of our own format lean on each other, so that one mistake would be blamed on them all.
            if table.is_ours {
                break;
            }
        }
    }
    Fault::all(faults)?;
    known.faults_in(&content).into_iter().next().map_or(Ok(()), |message| Err(unsound(message)))?;

    let named_by = |(table, typed): (&Table, &Content)| {
        let mut names = typed.placeholders();
        names.retain(|name| table.address.placeholder() != Some(name));
        names
    };
    let named_by_packs: BTreeSet<String> = tables.iter().zip(&typed).flat_map(named_by).collect();
    let is_idle = |table: &Table| {
        let name = table.address.placeholder().filter(|_| !TableShelf::builtin().holds(&table.address));
        name.is_some_and(|name| !named_by_packs.contains(name) || is_reserved(name))
    };
    // A stored table has no file. It was sound when it was stored, whatever has become of the table that it joined.
    let misnamed = tables.iter().filter(|table| is_idle(table) && !table.file.is_empty()).find_map(misnamed);
    let described = tables.iter().zip(effects).map(|(table, effect)| {
        let advice = if is_idle(table) { idle::advice(&table.address.name()) } else { String::new() };
        printable(&format!("{}: {effect}{advice}", table.file))
    });
    let idle = (0..tables.len()).filter(|&at| is_idle(&tables[at])).collect();
    Ok(Merged { effects: described.collect(), shelf, content, named_by_packs, idle, misnamed })
}

fn misnamed(table: &Table) -> Option<Fault> {
    let (name, builtin) = (table.address.placeholder()?, TableShelf::builtin());
    let texts = builtin.addresses().into_iter().filter(|address| address.shape() == TableShape::Lines);
    if is_reserved(name) && table.is_ours {
        let message = format!("`{{{name}}}` has a meaning of its own in an adventure, which hides this table");
        return Some(table.fault(table.line, message, "give the table another name"));
    }
    let is_slip = table.is_ours || name.len() > 4 && nearest(name, texts.map(|address| address.name())).is_some();
    let hint = format!("{}, or draw on it from another row as {{{name}}}", builtin.hint_for(name));
    is_slip.then(|| table.fault(table.line, format!("there is no table `{name}`, and nothing draws on it"), hint))
}

/// Tries all of a table's rows together, and only if they fail, one by one.
fn blame<T>(table: &Table, mut test: impl FnMut(&[Row]) -> Result<T, Complaint>) -> Result<T, Fault> {
    test(&table.rows).map_err(|of_all| {
        let of_one = |row: &Row| {
            let (message, hint) = test(std::slice::from_ref(row)).err()?;
            let name = row.value["name"].as_str().filter(|_| !table.is_ours).unwrap_or("");
            Some(table.fault(line_of(row, &message), message, hint).named(name))
        };
        let of_each = Fault::all(table.rows.iter().filter_map(of_one).take(MOST_BLAMED));
        of_each.err().unwrap_or_else(|| table.fault(table.line, of_all.0, of_all.1))
    })
}

/// The line of a row that holds what a message quotes.
fn line_of(row: &Row, message: &str) -> u32 {
    let found = message.split('`').skip(1).step_by(2).find_map(|quoted| {
        let word = quoted.rsplit([':', '.']).next().unwrap_or(quoted);
        let exact = row.marks.iter().find(|(mark, _)| mark == quoted || mark == word);
        exact.or_else(|| row.marks.iter().find(|(mark, _)| quoted.len() > 2 && mark.contains(quoted)))
    });
    found.filter(|_| !message.starts_with("missing")).map_or(row.line, |(_, line)| *line)
}

fn type_rows(address: &Address, rows: &[Row], shelf: &TableShelf) -> Result<Content, Complaint> {
    let values: Vec<Value> = rows.iter().map(|row| row.value.clone()).collect();
    if values.is_empty() && (shelf.holds(address) || address.placeholder().is_some() || address.culture().is_some()) {
        return Ok(Content::default());
    }
    let complain = |field: Option<&str>, message: String| {
        let model = format!("see how the built-in rows are written: `delvewright tables show {}`", address.name());
        match (message.split_once(", expected "), field) {
            (Some((unknown, known)), _) if message.starts_with("unknown") => {
                let (word, names) = (unknown.split('`').nth(1).unwrap_or(""), known.split('`').skip(1).step_by(2));
                let all = format!("use one of: {}", Vec::from_iter(names.clone()).join(", "));
                (unknown.replace("variant", "value"), guess_or(word, names, &all))
            }
            (_, Some(field)) if !message.starts_with("missing") => (format!("{message}, in `{field}`"), model),
            _ => (message, model),
        }
    };
    if address.shape() == TableShape::Lines {
        let mut full = values.iter().filter(|value| value.is_object());
        full.try_for_each(|value| FullLine::deserialize(value).map(drop))
            .map_err(|why| complain(None, why.to_string()))?;
    }
    let document = match address.culture() {
        Some((id, _)) => {
            let parts = shelf.culture(id).map_or(json!({}), |culture| culture["parts"].clone());
            json!({ "culture": [{ "id": id, "person": values, "place": "", "parts": parts }] })
        }
        None => address.document(values),
    };
    serde_path_to_error::deserialize(document).map_err(|error| {
        let mut keys = error.path().iter().skip(address.0.len()).filter_map(|step| match step {
            serde_path_to_error::Segment::Map { key } => Some(key.as_str()),
            _ => None,
        });
        complain(keys.next_back(), error.inner().to_string())
    })
}

fn unknown(message: String, shelf: &TableShelf) -> Complaint {
    let word = message.split('`').nth(1).unwrap_or("");
    let kind = message.strip_prefix("there is no ").and_then(|rest| rest.split(' ').next());
    let hint = match (word.strip_prefix('{'), kind) {
        (Some(name), _) => {
            guess_or(name.trim_end_matches('}'), shelf.addresses().iter().map(Address::name), TABLE_HINT)
        }
        (_, Some(kind)) => {
            let ids = shelf.rows(&Address::of(&[kind])).iter().filter_map(|row| row["id"].as_str());
            guess_or(word, ids, &format!("add it to the pack, or take an id from `delvewright tables show {kind}`"))
        }
        _ => "docs/contributing/content.md lists what each field may hold".to_owned(),
    };
    (message, hint)
}

/// Returns what it did, in words.
fn lay_over(table: &Table, shelf: &mut TableShelf) -> Result<String, Fault> {
    let (address, name) = (&table.address, table.address.name());
    let Some(rows) = shelf.rows_mut(address) else {
        return Err(table.fault(table.line, format!("there is no culture for `{name}`"), shelf.hint_for(&name)));
    };
    if table.replace && address.is("creature") {
        rows.iter_mut().for_each(retire);
    } else if table.replace || address.shape() == TableShape::Figure {
        rows.clear();
    }
    if table.replace && table.rows.is_empty() {
        return Ok(format!("replaces the table `{name}`"));
    }
    let places: BTreeMap<String, usize> =
        (0..rows.len()).filter_map(|i| Some((address.identity(&rows[i])?, i))).collect();
    let builtin: BTreeSet<String> =
        TableShelf::builtin().rows(address).iter().filter_map(|row| address.identity(row)).collect();
    let mut replaced = Vec::new();
    for mut value in table.rows.iter().map(|row| row.value.clone()) {
        match address.identity(&value).and_then(|id| places.get_key_value(&id)) {
            Some((id, &place)) => {
                rows[place] = value;
                replaced.push(id.as_str());
            }
            None => {
                let is_new = address.identity(&value).is_some_and(|id| !builtin.contains(&id));
                if let Some(fields) =
                    value.as_object_mut().filter(|_| is_new && FAVOURED.iter().any(|kind| address.is(kind)))
                {
                    fields.entry("favoured").or_insert(true.into());
                }
                rows.push(value);
            }
        }
    }
    let in_place = if replaced.is_empty() { String::new() } else { format!(", replacing {}", replaced.join(", ")) };
    Ok(format!("{} for `{name}`{in_place}", counted(table.rows.len(), "row")))
}

/// Other tables name creatures by id, so a replaced one stays, but lives nowhere.
fn retire(creature: &mut Value) {
    creature["habitat"] = json!([]);
    if let Some(figures) = creature.get_mut("dtg").and_then(Value::as_object_mut) {
        figures.remove("table");
    }
}
