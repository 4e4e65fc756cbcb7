//! A stat line is given once where it can be seen, and later groups of the same creature point to it.

use std::collections::BTreeMap;

use super::blocks::Repeat;
use super::{Block, Face, Run};
use crate::model::{Copies, Group};

impl Repeat {
    /// Whether the group's line would be the same, but for its hit points.
    pub fn is_of(&self, group: &Group) -> bool {
        (&self.creature, &self.name) == (&group.creature, &group.name) && self.spells == spells(group)
    }

    /// `pointer` follows "stats as".
    pub fn pointing(&self, pointer: &str) -> Run {
        Run::new(Face::Stats, format!("{}; stats as {pointer}{}", self.opening, self.spells))
    }
}

impl Run {
    /// Lets a group's stat line be shortened. It may open with `who` they are.
    pub(super) fn of_group(self, copies: &Copies, group: &Group, who: Option<&str>) -> Self {
        let who = who.map_or_else(String::new, |who| format!("{who}: "));
        let repeat = Repeat {
            creature: group.creature.clone(),
            known_as: group.name.clone().unwrap_or_else(|| format!("the {}", copies.noun(group))),
            opening: format!("{who}hp {}", super::entry::hit_points(copies, group)),
            spells: spells(group),
            name: group.name.clone(),
        };
        Self { repeat: Some(Box::new(repeat)), ..self }
    }
}

fn spells(group: &Group) -> String {
    if group.spells.is_empty() { String::new() } else { format!("; spells: {}", group.spells.join(", ")) }
}

/// Shortens the repeats in the numbered tables under each heading.
pub(super) fn shorten_in_tables(blocks: &mut [Block]) {
    let (mut firsts, mut tables) = (BTreeMap::new(), 0);
    for block in blocks {
        if block.heading().is_some() {
            (firsts, tables) = (BTreeMap::new(), 0);
        }
        let Block::Table { rows, .. } = block else { continue };
        tables += 1;
        for (number, row) in (1..).zip(rows) {
            for run in row.iter_mut().flatten().flatten() {
                let Some(repeat) = &run.repeat else { continue };
                match *firsts.entry(repeat.creature.clone()).or_insert((tables, number)) {
                    first if first == (tables, number) => {}
                    (table, row) if table == tables => *run = repeat.pointing(&format!("in row {row}")),
                    (table, row) if table + 1 == tables => {
                        *run = repeat.pointing(&format!("in row {row} of the table above"));
                    }
                    _ => _ = firsts.insert(repeat.creature.clone(), (tables, number)),
                }
            }
        }
    }
}
