//! Writes a table as a pack to start from.

use serde_json::{Map, Value};

use super::shelf::TEXT;
use super::{Address, TableShape, TableShelf};

/// The fields that say which row this is come first.
const LEADING: [&str; 6] = ["id", "name", "plural", "kind", "type", "text"];
const WIDEST_LINE: usize = 110;

impl TableShelf {
    pub fn show(&self, address: &Address) -> String {
        let (name, rows, shape) = (address.name(), self.rows(address), address.shape());
        let mut page = format!("# The table `{name}`. Edit it, save it as {name}.toml and give that to --pack.\n");
        if shape != TableShape::Figure {
            page += "# Without the next line, these rows are added to the built-in ones.\n";
            page += &format!("replace = [{}]\n", quoted(&name));
        }
        if shape == TableShape::Rows {
            rows.iter().filter_map(Value::as_object).for_each(|row| write_row(&address.0.join("."), row, &mut page));
            return page;
        }
        let (section, entry) = match address.0.split_last() {
            Some((last, outer)) if address.culture().is_none() => (outer.join("."), last.as_str()),
            _ => (TEXT.to_owned(), name.as_str()),
        };
        let value = if shape == TableShape::Figure { rows.iter().map(inline).collect() } else { upright(rows) };
        page + &format!("\n[{section}]\n{} = {value}\n", key(entry))
    }
}

fn write_row(header: &str, row: &Map<String, Value>, page: &mut String) {
    *page += &format!("\n[[{header}]]\n");
    let mut parts = Vec::new();
    for (name, value) in ordered(row) {
        let line = inline(value);
        match value.as_array().filter(|_| name.len() + line.len() > WIDEST_LINE) {
            Some(items) if items.iter().all(|item| item.is_object() && inline(item).len() > WIDEST_LINE) => {
                parts.extend(items.iter().filter_map(Value::as_object).map(|part| (name, part)));
            }
            Some(items) => *page += &format!("{} = {}\n", key(name), upright(items)),
            None => *page += &format!("{} = {line}\n", key(name)),
        }
    }
    parts.into_iter().for_each(|(name, part)| write_row(&format!("{header}.{}", key(name)), part, page));
}

fn ordered(row: &Map<String, Value>) -> Vec<(&String, &Value)> {
    let mut fields = Vec::from_iter(row);
    fields.sort_by_key(|(name, _)| LEADING.iter().position(|leading| leading == name).unwrap_or(LEADING.len()));
    fields
}

fn upright(items: &[Value]) -> String {
    format!("[\n{}]", items.iter().map(|item| format!("  {},\n", inline(item))).collect::<String>())
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            let fields = ordered(fields).into_iter().map(|(name, value)| format!("{} = {}", key(name), inline(value)));
            format!("{{ {} }}", fields.collect::<Vec<_>>().join(", "))
        }
        // JSON writes strings, numbers and truth as TOML does.
        plain => plain.to_string(),
    }
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

fn key(name: &str) -> String {
    let is_bare =
        !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    if is_bare { name.to_owned() } else { quoted(name) }
}
