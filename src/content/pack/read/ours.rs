//! Our own TOML.

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::super::fault::{Fault, LineFinder};
use super::super::naming::slug;
use super::super::shelf::TEXT;
use super::super::{Address, Row, Table, TableShape, TableShelf};

const REPLACE: &str = "replace";

pub fn read(text: &str) -> Result<Vec<Table>, Fault> {
    let mut reader = Reader { lines: LineFinder::of(text), tables: Vec::new() };
    let document = DeTable::parse(text).map_err(|error| {
        let line = error.span().map_or(1, |span| reader.lines.at(span.start));
        Fault::new(line, error.message(), "look for a missing quote, comma or bracket on this line or the one before")
    })?;
    for (key, value) in document.get_ref() {
        let line = reader.lines.at(key.span().start);
        match key.get_ref().as_ref() {
            REPLACE => reader.replace(value, line)?,
            key => reader.descend(vec![key.to_owned()], value, line)?,
        }
    }
    if reader.tables.is_empty() {
        return Err(Fault::new(
            1,
            "there is no table in it",
            "start from one that `delvewright tables show NAME` prints",
        ));
    }
    reader.tables.sort_by_key(|table| table.line);
    Ok(reader.tables)
}

struct Reader {
    lines: LineFinder,
    tables: Vec<Table>,
}

impl Reader {
    fn replace(&mut self, value: &Spanned<DeValue>, line: u32) -> Result<(), Fault> {
        for name in entries(value) {
            let misuse = || Fault::new(line, "`replace` lists tables by name", "write it like: replace = [\"smell\"]");
            let name = name.get_ref().as_str().ok_or_else(misuse)?;
            let address = TableShelf::builtin().find(name).unwrap_or_else(|| own_table(name));
            self.tables.push(Table::clearing(address, line));
        }
        Ok(())
    }

    fn descend(&mut self, keys: Vec<String>, value: &Spanned<DeValue>, line: u32) -> Result<(), Fault> {
        let (builtin, name) = (TableShelf::builtin(), keys.join("."));
        if keys.last().is_some_and(|key| key == REPLACE) {
            return Err(Fault::new(line, "`replace` is under a heading", "move it to the top of the file"));
        }
        let address = match keys.iter().position(|key| key == TEXT).filter(|at| at + 1 < keys.len()) {
            Some(0) => {
                let name = keys[1..].join(".");
                let is_text = |address: &Address| address.shape() != TableShape::Rows;
                builtin
                    .find(&format!("{TEXT}.{name}"))
                    .or(builtin.find(&name).filter(is_text))
                    .filter(|found| {
                        // A plural is the DM's own table, which their text names in braces.
                        found.0.join(".").ends_with(&slug(&name))
                    })
                    .unwrap_or_else(|| own_table(&name))
            }
            Some(at) => Address([&keys[..=at], &[keys[at + 1..].join(".")]].concat()),
            None => Address(keys.clone()),
        };
        if let Some(inner) = value.get_ref().as_table() {
            if builtin.holds(&address) && address.shape() == TableShape::Rows {
                return Err(Fault::new(
                    line,
                    format!("`{name}` holds many rows"),
                    format!("head each row with [[{name}]]"),
                ));
            }
            return inner.iter().try_for_each(|(key, value)| {
                let line = self.lines.at(key.span().start);
                self.descend([&keys[..], &[key.get_ref().to_string()]].concat(), value, line)
            });
        }
        let is_new_list = address.shape() == TableShape::Strings
            && (address.culture().is_some() || keys.contains(&"list".to_owned()));
        if !builtin.holds(&address) && address.placeholder().is_none() && !is_new_list {
            let name = if keys.len() > 1 && builtin.addresses().iter().all(|known| known.0[0] != keys[0]) {
                &keys[0]
            } else {
                &name
            };
            let hint = format!("{}; lists of text go under [table]", builtin.hint_for(name));
            return Err(Fault::new(line, format!("there is no table `{name}`"), hint));
        }
        let rows = entries(value).iter().map(|entry| {
            let mut row = Row::new(Value::Null, self.lines.at(entry.span().start));
            row.value = self.plain(entry, &mut row)?;
            Ok(row)
        });
        let rows = rows.collect::<Result<Vec<Row>, Fault>>()?;
        if rows.is_empty() {
            return Err(Fault::new(line, format!("`{}` has no rows", address.name()), "give it some, or remove it"));
        }
        self.tables.push(Table::new(address, line, rows));
        Ok(())
    }

    fn plain(&self, value: &Spanned<DeValue>, row: &mut Row) -> Result<Value, Fault> {
        let line = self.lines.at(value.span().start);
        let odd = || Fault::new(line, "this is a date, or a number out of range", "put text in quotes");
        Ok(match value.get_ref() {
            DeValue::String(text) => {
                row.marks.extend((line != row.line).then(|| (text.to_string(), line)));
                text.as_ref().into()
            }
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).map_err(|_| odd())?.into(),
            DeValue::Float(real) => {
                real.as_str().parse().ok().filter(|real: &f64| real.is_finite()).ok_or_else(odd)?.into()
            }
            DeValue::Boolean(truth) => (*truth).into(),
            DeValue::Datetime(_) => return Err(odd()),
            DeValue::Array(items) => items.iter().map(|item| self.plain(item, row)).collect::<Result<_, _>>()?,
            DeValue::Table(fields) => {
                let field = |(key, value): (&Spanned<toml::de::DeString>, _)| {
                    let (name, line) = (key.get_ref().to_string(), self.lines.at(key.span().start));
                    row.marks.extend((line != row.line).then(|| (name.clone(), line)));
                    Ok((name, self.plain(value, row)?))
                };
                Value::Object(fields.iter().map(field).collect::<Result<_, Fault>>()?)
            }
        })
    }
}

/// One value stands for a list of one.
fn entries<'v, 'i>(value: &'v Spanned<DeValue<'i>>) -> &'v [Spanned<DeValue<'i>>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}

/// A table that only a pack has: text, or the names of a pack's culture.
fn own_table(name: &str) -> Address {
    let names = Address(name.splitn(2, '.').map(str::to_owned).collect());
    if names.culture().is_some() { names } else { Address::of(&[TEXT, name]) }
}
