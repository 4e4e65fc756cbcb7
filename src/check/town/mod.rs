//! Invariants of the towns, which `docs/contributing/checks.md` lists.

mod key;
mod layout;
#[cfg(test)]
mod tests;

use super::{Invariant, failing, soundness};
use crate::model::town::{Town, TownLayout};
use crate::model::{Adventure, Settlement};

/// Whether something holds, and what to say if not.
type Finding = (bool, &'static str);

pub const INVARIANTS: [(&str, Invariant); 10] = [
    ("town-buildings", |adventure, _| in_layouts(adventure, layout::buildings)),
    ("town-streets", |adventure, _| in_layouts(adventure, layout::streets)),
    ("town-matches-hex", |adventure, _| {
        let is_alike = |town: &Town| {
            (town.layout.crossing == adventure.crossing_in(town.hex), "does not cross its river as its hex does")
        };
        in_towns(adventure, |settlement, town| {
            [layout::matches_hex(settlement, &town.layout), vec![is_alike(town)]].concat()
        })
    }),
    ("town-defences", |adventure, _| in_layouts(adventure, layout::defences)),
    ("town-landmarks", |adventure, _| in_layouts(adventure, layout::landmarks)),
    ("town-key", |adventure, _| in_towns(adventure, key::places)),
    ("town-people", |adventure, _| in_towns(adventure, key::people)),
    ("town-mysteries", |adventure, _| in_towns(adventure, key::mysteries)),
    ("town-references", key::references),
    ("town-names", key::names),
];

fn in_towns(adventure: &Adventure, findings: impl Fn(&Settlement, &Town) -> Vec<Finding>) -> Vec<String> {
    let towns = adventure.settlements().iter().zip(&adventure.towns);
    towns.flat_map(|(settlement, town)| failing(&settlement.name, findings(settlement, town))).collect()
}

fn in_layouts(adventure: &Adventure, findings: fn(&Settlement, &TownLayout) -> Vec<Finding>) -> Vec<String> {
    in_towns(adventure, |settlement, town| findings(settlement, &town.layout))
}

/// All that is wrong with one layout.
pub fn layout_faults(settlement: &Settlement, layout: &TownLayout) -> Vec<&'static str> {
    let all = [layout::buildings, layout::streets, layout::matches_hex, layout::defences, layout::landmarks];
    let findings = all.into_iter().flat_map(|findings| findings(settlement, layout));
    soundness::layout_fault(layout)
        .into_iter()
        .chain(findings.filter(|(holds, _)| !holds).map(|(_, fault)| fault))
        .collect()
}
