//! Hex Describe's `[same table]`, `[capitalize table]` and `[table [other]]`.

use std::collections::BTreeMap;

use super::{Writer, WritingScope};
use crate::content::english::capitalised;
use crate::content::pack::slug;
use crate::content::{Content, Line, NAMED_BY, SAME_AGAIN, WITH_CAPITAL};

#[derive(Default)]
pub struct Memory<'c> {
    /// The tables that are asked for again, and what each last gave within the outermost text.
    last: BTreeMap<&'c str, Option<String>>,
    /// Words that were to end a table's name, and end none.
    pub unknown: Option<String>,
}

fn table_in(row: &Line) -> Option<&str> {
    row.text.placeholders().first().copied()
}

impl<'c> Memory<'c> {
    pub fn of(content: &'c Content) -> Self {
        let askers = content.tables.range(SAME_AGAIN.to_owned()..).take_while(|(name, _)| name.starts_with(SAME_AGAIN));
        Self { last: askers.filter_map(|(_, rows)| Some((table_in(rows.first()?)?, None))).collect(), unknown: None }
    }

    pub fn forget(&mut self) {
        self.last.values_mut().for_each(|words| *words = None);
    }
}

impl<'c> Writer<'c> {
    /// None if no row fits.
    pub(super) fn write_table(&mut self, name: &str, scope: &mut WritingScope<'c>, out: &mut String) -> Option<()> {
        let (content, start) = (self.content, out.len());
        if name.starts_with(SAME_AGAIN) {
            let row = content.table(name).first()?;
            match self.memory.last.get(table_in(row)?).and_then(Option::as_ref) {
                Some(words) => out.push_str(words),
                None => self.write_template(&row.text, scope, out),
            }
        } else if name.starts_with(WITH_CAPITAL) {
            self.write_template(&content.table(name).first()?.text, scope, out);
            let words = out.split_off(start);
            out.push_str(&capitalised(&words));
        } else if name.starts_with(NAMED_BY) {
            let (key, rows) = content.table(name).split_first()?;
            self.write_template(&key.text, scope, out);
            let words = out.split_off(start);
            let ending = format!("-{}", slug(&words));
            let named = rows.iter().filter_map(|row| Some((table_in(row).filter(|it| it.ends_with(&ending))?, row)));
            match named.min_by_key(|(table, _)| table.len()) {
                Some((_, row)) => self.write_template(&row.text, scope, out),
                None => self.memory.unknown = Some(words),
            }
        } else {
            let template = self.draw_line(name, scope)?;
            self.write_template(template, scope, out);
        }
        if let Some(last) = self.memory.last.get_mut(name) {
            *last = Some(out[start..].to_owned());
        }
        Some(())
    }
}
