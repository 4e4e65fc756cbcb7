//! Every table as plain values, and the names by which a DM knows them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fault::guess_or;
use super::naming::key;

/// The key under which text tables lie.
pub const TEXT: &str = "table";
/// A culture's fields that can be named as lists of their own, such as `names.goblin`.
const NAME_LISTS: [(&str, &str); 2] = [("names", "person"), ("places", "place")];

/// The keys that lead to a table in our TOML.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Address(pub Vec<String>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableShape {
    /// Texts, which may have weights and conditions.
    Lines,
    /// Bare texts or ids.
    Strings,
    /// Rows with fields.
    Rows,
    /// One number.
    Figure,
}

impl Address {
    pub fn of(keys: &[&str]) -> Self {
        Self(keys.iter().map(|&key| key.to_owned()).collect())
    }

    pub fn is(&self, kind: &str) -> bool {
        self.0 == [kind]
    }

    /// Its keys with dots between, less `table` wherever that leaves no doubt.
    pub fn name(&self) -> String {
        let mut short = self.clone();
        if self.shape() == TableShape::Lines {
            short.0.remove(self.0.len() - 2);
        }
        if TableShelf::builtin().0.contains_key(&short) { self.0.join(".") } else { short.0.join(".") }
    }

    /// The name that text gives it in braces, if it can be drawn on in that way.
    pub fn placeholder(&self) -> Option<&str> {
        matches!(self.0.as_slice(), [first, _] if first == TEXT).then(|| self.0[1].as_str())
    }

    /// For a list of names: the culture's id and its field.
    pub fn culture(&self) -> Option<(&str, &'static str)> {
        let [list, id] = self.0.as_slice() else { return None };
        NAME_LISTS.iter().find(|(name, _)| name == list).map(|&(_, field)| (id.as_str(), field))
    }

    pub fn shape(&self) -> TableShape {
        match self.0.as_slice() {
            [.., under, _] if under == TEXT => TableShape::Lines,
            _ if self.culture().is_some() => TableShape::Strings,
            _ => match TableShelf::builtin().model_for(self).first() {
                Some(Value::String(_)) => TableShape::Strings,
                Some(Value::Number(_)) => TableShape::Figure,
                _ => TableShape::Rows,
            },
        }
    }

    /// Whether a sheet of plain text can give its rows.
    pub fn takes_text(&self) -> bool {
        matches!(self.shape(), TableShape::Lines | TableShape::Strings)
    }

    /// What makes a row the same as an earlier one, which it then replaces.
    pub fn identity(&self, row: &Value) -> Option<String> {
        let fields: &[&str] = match self.0.join(".").as_str() {
            // Fifth edition has its own of many an item, and only those have a rarity.
            "item" if row["rarity"].is_string() => &["name", "rarity"],
            "item" | "relic" => &["name"],
            "spell" => &["system", "list", "name"],
            "stats" => &["system", "id"],
            "creation" => &["system"],
            "service" => &["kind"],
            "scheme" => &["plot"],
            "station" => &["plot", "id"],
            _ => &["id"],
        };
        let word = |field: &&str| row[field].as_str().or(row[field][0].as_str()).map(str::to_lowercase);
        Some(fields.iter().map(word).collect::<Option<Vec<_>>>()?.join(" "))
    }

    /// A document that holds just these rows.
    pub fn document(&self, mut rows: Vec<Value>) -> Value {
        let inmost = if self.shape() == TableShape::Figure { rows.pop().unwrap_or_default() } else { rows.into() };
        self.0.iter().rfold(inmost, |inner, key| Value::Object([(key.clone(), inner)].into_iter().collect()))
    }
}

#[derive(Clone, Default)]
pub struct TableShelf(BTreeMap<Address, Vec<Value>>);

impl TableShelf {
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<TableShelf> = LazyLock::new(|| {
            let mut shelf = TableShelf::default();
            // `Content::builtin` reports a file that cannot be read.
            let files = crate::content::files(false).unwrap_or_default();
            let documents = files.iter().filter_map(|(_, text)| serde_json::from_str(text).ok());
            documents.for_each(|document| shelf.take_in(Vec::new(), document));
            shelf
        });
        &BUILTIN
    }

    fn take_in(&mut self, keys: Vec<String>, value: Value) {
        match value {
            Value::Object(fields) => {
                fields.into_iter().for_each(|(key, inner)| self.take_in([keys.clone(), vec![key]].concat(), inner));
            }
            Value::Array(rows) => self.0.entry(Address(keys)).or_default().extend(rows),
            one => _ = self.0.insert(Address(keys), vec![one]),
        }
    }

    pub fn holds(&self, address: &Address) -> bool {
        self.0.contains_key(address) || address.culture().is_some_and(|(id, _)| self.culture(id).is_some())
    }

    /// A table's rows; for a new one in a group such as `region.list`, those of another in the group.
    pub fn model_for(&self, address: &Address) -> &[Value] {
        let is_sibling = |other: &Address| other.0.len() == 3 && address.0.len() == 3 && other.0[..2] == address.0[..2];
        let sibling = || self.0.iter().find(|(other, _)| is_sibling(other)).map(|(_, rows)| rows);
        self.0.get(address).or_else(sibling).map_or(&[], Vec::as_slice)
    }

    pub fn culture(&self, id: &str) -> Option<&Value> {
        self.0.get(&Address::of(&["culture"]))?.iter().find(|row| row["id"] == id)
    }

    pub fn rows(&self, address: &Address) -> &[Value] {
        match address.culture().and_then(|(id, field)| self.culture(id)?.get(field)) {
            Some(Value::Array(names)) => names,
            Some(pattern) => std::slice::from_ref(pattern),
            None => self.0.get(address).map_or(&[], Vec::as_slice),
        }
    }

    /// None for the names of a culture that there is not.
    pub fn rows_mut(&mut self, address: &Address) -> Option<&mut Vec<Value>> {
        let Some((id, field)) = address.culture() else { return Some(self.0.entry(address.clone()).or_default()) };
        let culture = self.0.get_mut(&Address::of(&["culture"]))?.iter_mut().find(|row| row["id"] == id)?;
        let names = culture.get_mut(field)?;
        if !names.is_array() {
            *names = json!([names.take()]);
        }
        names.as_array_mut()
    }

    pub fn addresses(&self) -> Vec<Address> {
        let cultures = self.rows(&Address::of(&["culture"])).iter().filter_map(|row| row["id"].as_str());
        let name_lists = cultures.flat_map(|id| NAME_LISTS.map(|(list, _)| Address::of(&[list, id])));
        self.0.keys().cloned().chain(name_lists).collect()
    }

    /// The table of a name, in any letter case, with any marks between its words, and singular or plural.
    pub fn find(&self, name: &str) -> Option<Address> {
        static BUILTIN: LazyLock<BTreeMap<String, Address>> = LazyLock::new(|| TableShelf::builtin().index());
        let own = (!std::ptr::eq(self, Self::builtin())).then(|| self.index());
        let (index, name) = (own.as_ref().unwrap_or_else(|| &BUILTIN), key(name));
        index.get(&name).or_else(|| index.get(name.strip_suffix('s')?)).cloned()
    }

    fn index(&self) -> BTreeMap<String, Address> {
        let keys = |address: Address| [address.name(), address.0.join(".")].map(|name| (key(&name), address.clone()));
        self.addresses().into_iter().flat_map(keys).collect()
    }

    pub fn hint_for(&self, unknown: &str) -> String {
        guess_or(
            unknown,
            self.addresses().iter().map(Address::name),
            "see `delvewright tables list --all` for the names",
        )
    }

    /// All of it, as one document.
    pub fn document(&self) -> Value {
        let mut whole = json!({});
        for (address, rows) in &self.0 {
            let place = address.0.iter().fold(&mut whole, |outer, key| &mut outer[key]);
            *place = match address.shape() {
                TableShape::Figure => rows.last().cloned().unwrap_or_default(),
                _ => rows.clone().into(),
            };
        }
        whole
    }
}
