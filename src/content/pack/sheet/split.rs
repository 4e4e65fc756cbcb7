//! One grid may hold several tables: one under another, side by side, or one for each column.

use super::super::naming::key;
use super::columns::CellTable;
use super::heading::{Column, is_text_heading};
use super::record::Record;
use super::sections::first_roll;
use super::{Die, cell};

impl CellTable {
    fn part(&self, columns: &[usize], name: String) -> Self {
        let part = |record: &Record| Record::new(record.line, columns.iter().map(|&at| record.cell(at)));
        Self {
            name,
            line: self.line,
            title: self.title.clone(),
            headings: columns.iter().map(|&at| self.headings[at].clone()).collect(),
            columns: columns.iter().map(|&at| self.columns[at]).collect(),
            records: self.records.iter().filter_map(part).collect(),
        }
    }

    /// Takes the heading of its words for a name, unless that is one that any table may have.
    pub fn named_by_heading(mut self) -> Self {
        let first = self.columns_of(Column::Words).next().map(|at| self.headings[at].clone());
        if let Some(heading) = first.filter(|heading| self.name.is_empty() && !is_text_heading(heading)) {
            self.name = heading;
        }
        self
    }

    /// A table for each column of dice, unless they are the halves of one. `whole` is the sheet's name.
    pub fn by_dice(self, whole: &str) -> Vec<Self> {
        let rolls = Vec::from_iter(self.columns_of(Column::Roll));
        if rolls.len() < 2 || rolls[0] > 0 || self.columns.contains(&Column::RollTo) {
            return vec![self];
        }
        if rolls[rolls.len() - 1] == rolls.len() - 1 {
            return rolls.iter().map(|&at| self.rolled_by(at, rolls.len(), whole)).collect();
        }
        let ends = rolls[1..].iter().copied().chain([self.columns.len()]);
        let part = |(&from, to): (&usize, usize)| self.part(&Vec::from_iter(from..to), String::new());
        let mut parts = Vec::from_iter(rolls.iter().zip(ends).map(part));
        parts.retain(|part| !part.records.is_empty());
        let start = |part: &Self| first_roll(&part.records[0]);
        if parts.iter().skip(1).any(|part| part.columns != parts[0].columns || start(part) == start(&parts[0])) {
            return parts.into_iter().map(Self::named_by_heading).collect();
        }
        let stacked = parts.into_iter().reduce(|mut whole, half| {
            whole.records.extend(half.records);
            whole
        });
        Vec::from_iter(stacked.map(|whole| Self { name: self.name.clone(), ..whole }))
    }

    /// The rows that one of the leading columns of dice can give.
    fn rolled_by(&self, at: usize, rolls: usize, whole: &str) -> Self {
        let words = self.headings[at].split([' ', ':', '(', ')']).filter(|word| Die::parse(word).is_none());
        let label = Vec::from_iter(words).join(" ");
        let label = if key(&label).is_empty() { (at + 1).to_string() } else { label };
        let columns = Vec::from_iter([at].into_iter().chain(rolls..self.columns.len()));
        let mut part = self.part(&columns, format!("{whole} {label}"));
        // A row that no column can give stays, to be refused.
        let has_none = |record: &&Record| (0..rolls).all(|at| cell::is_blank(record.cell(at)));
        let strays = Vec::from_iter(self.records.iter().filter(has_none).map(|record| record.line));
        part.records.retain(|record| !cell::is_blank(record.cell(0)) || strays.binary_search(&record.line).is_ok());
        part
    }

    /// A table for each column of words, if their headings are a series, or if others like them lie beneath.
    pub fn by_column(self, whole: &str, is_stacked: bool) -> Vec<Self> {
        let words = Vec::from_iter(self.columns_of(Column::Words));
        let keys = Vec::from_iter(words.iter().map(|&at| key(&self.headings[at])));
        let stem = |key: &String| key.replace(|letter: char| letter.is_ascii_digit(), "");
        let is_series = keys.iter().all(|key| stem(key) != *key && stem(key) == stem(&keys[0]));
        let are_names = is_stacked && keys.iter().all(|key| !key.is_empty() && !is_text_heading(key));
        if words.len() < 2 || !is_series && !are_names {
            return vec![if is_stacked { self.named_by_heading() } else { self }];
        }
        let part = |&own: &usize| {
            let columns = Vec::from_iter((0..self.columns.len()).filter(|at| *at == own || !words.contains(at)));
            let heading = &self.headings[own];
            self.part(&columns, if is_series { format!("{whole} {heading}") } else { heading.clone() })
        };
        words.iter().map(part).collect()
    }
}
