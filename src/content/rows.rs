//! A list whose embedded rows are read only when they are first asked for, since a command needs few of them.

use std::ops::Index;
use std::sync::OnceLock;

use serde::{Deserialize, Deserializer};

use super::{Content, card_for};

#[derive(Debug)]
pub struct Rows<T>(Vec<Slot<T>>);

#[derive(Debug)]
enum Slot<T> {
    Read(Box<T>),
    /// `cards` are the hashes of its keys.
    Unread {
        entry: Unread,
        cards: Vec<u32>,
        list: fn(Content) -> Rows<T>,
        row: OnceLock<Box<T>>,
    },
}

/// One row, as `folder::split` leaves it.
#[derive(Clone, Copy, Debug)]
pub struct Unread {
    /// The words that it is looked up by, with a space between.
    pub keys: &'static str,
    pub document: &'static str,
}

impl<T> Slot<T> {
    fn row(&self) -> &T {
        match self {
            Self::Read(row) => row,
            Self::Unread { entry, list, row, .. } => row.get_or_init(|| {
                match serde_json::from_str(entry.document).ok().and_then(|file| list(file).0.pop()) {
                    Some(Self::Read(row)) => row,
                    _ => unreachable!("the tests read every embedded row, `{}` too", entry.keys),
                }
            }),
        }
    }
}

impl<T> Rows<T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// This reads them all.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.0.iter().map(Slot::row)
    }

    /// Passes over the embedded rows that lack this key, without reading them. The caller still tests the rest.
    pub fn that_may_be<'r>(&'r self, key: &str) -> impl DoubleEndedIterator<Item = &'r T> + Clone + use<'r, T> {
        let card = card_for(key);
        let may_be = move |slot: &&Slot<T>| !matches!(slot, Slot::Unread { cards, .. } if !cards.contains(&card));
        self.0.iter().filter(may_be).map(Slot::row)
    }

    /// Those of an embedded row.
    pub(super) fn keys(&self, place: usize) -> Option<impl Iterator<Item = &'static str>> {
        if let Slot::Unread { entry, .. } = &self.0[place] { Some(entry.keys.split(' ')) } else { None }
    }

    pub(super) fn reserve_exact(&mut self, more: usize) {
        self.0.reserve_exact(more);
    }

    pub(super) fn append(&mut self, other: &mut Self) {
        self.0.append(&mut other.0);
    }

    /// `list` takes these rows out of the tables.
    pub(super) fn add_unread(&mut self, entry: Unread, list: fn(Content) -> Self) {
        let cards = entry.keys.split(' ').map(card_for).collect();
        self.0.push(Slot::Unread { entry, cards, list, row: OnceLock::new() });
    }
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Index<usize> for Rows<T> {
    type Output = T;

    fn index(&self, place: usize) -> &T {
        self.0[place].row()
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Rows<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Vec::deserialize(source).map(|rows| Self(rows.into_iter().map(Slot::Read).collect()))
    }
}

#[cfg(test)]
impl<T: schemars::JsonSchema> schemars::JsonSchema for Rows<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        Vec::<T>::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Vec::<T>::json_schema(generator)
    }
}
