//! The invariants of an adventure, which `docs/contributing/checks.md` lists. It only reads.

mod danger;
mod entries;
mod layout;
mod region;
mod routes;
mod sites;
mod soundness;
mod story;
#[cfg(test)]
mod tests;
mod threads;
mod town;
mod trouble;

use std::fmt;

pub use routes::before_the_lair;
pub use soundness::{GROUND, soundness};
pub use town::layout_faults;

use crate::error::{Error, ErrorKind};
use crate::model::{Adventure, Index};

/// An invariant that does not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// Its name, such as `keys-before-locks`.
    pub invariant: &'static str,
    /// Where and how it fails.
    pub detail: String,
}

/// What we look for in a level of our own. An adventure can be played without any of it.
#[rustfmt::skip]
const TASTE: [&str; 17] = [
    "room-count", "loops", "dead-ends", "landmark", "ways-down", "shortcuts", "deadly-not-forced", "history", "factions",
    "clues", "scheme", "works", "rumours", "site-entries", "leads", "encounter-tables", "trouble-shows",
];

impl Failure {
    /// Whether it is only a matter of taste, such as too few loops, and leaves the adventure playable.
    pub fn is_taste(&self) -> bool {
        TASTE.contains(&self.invariant)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.invariant, self.detail)
    }
}

/// Each gives a line for every fault that it finds.
type Invariant = fn(&Adventure, &Index) -> Vec<String>;

const INVARIANTS: [(&str, Invariant); 17] = [
    ("room-count", layout::room_count),
    ("geometry", layout::geometry),
    ("loops", layout::loops),
    ("dead-ends", layout::dead_ends),
    ("landmark", layout::landmark),
    ("stairs-line-up", layout::stairs_line_up),
    ("ways-down", layout::ways_down),
    ("shortcuts", layout::shortcuts),
    ("reachable", routes::reachable),
    ("keys-before-locks", routes::keys_before_locks),
    ("villain", routes::villain),
    ("weakness", routes::weakness),
    ("no-stranding", routes::no_stranding),
    ("references", entries::references),
    ("map-matches-key", entries::map_matches_key),
    ("contents", entries::contents),
    ("wandering-table", entries::wandering_table),
];

/// All but what the DM has waived.
pub fn check(adventure: &Adventure) -> Vec<Failure> {
    failures(adventure, invariants().filter(|(name, _)| !(adventure.waives_taste() && TASTE.contains(name))))
}

pub fn waived(adventure: &Adventure) -> Vec<Failure> {
    failures(adventure, invariants().filter(|(name, _)| adventure.waives_taste() && TASTE.contains(name)))
}

pub fn every_failure(adventure: &Adventure) -> Vec<Failure> {
    failures(adventure, invariants())
}

/// The errors that an edit can cause. It is quick, since it leaves out the land, the streets and the ratings.
pub fn problems(adventure: &Adventure) -> Vec<Failure> {
    let reached = INVARIANTS.iter().chain(&sites::INVARIANTS).chain(&story::INVARIANTS);
    failures(adventure, reached.filter(|(name, _)| !TASTE.contains(name)))
}

fn failures<'a>(adventure: &Adventure, of: impl Iterator<Item = &'a (&'static str, Invariant)>) -> Vec<Failure> {
    let index = Index::new(adventure);
    let each = |&(invariant, faults): &(&'static str, Invariant)| {
        faults(adventure, &index).into_iter().map(move |detail| Failure { invariant, detail })
    };
    of.flat_map(each).collect()
}

fn invariants() -> impl Iterator<Item = &'static (&'static str, Invariant)> {
    INVARIANTS
        .iter()
        .chain(&danger::INVARIANTS)
        .chain(&region::INVARIANTS)
        .chain(&town::INVARIANTS)
        .chain(&sites::INVARIANTS)
        .chain(&story::INVARIANTS)
        .chain(&trouble::INVARIANTS)
        .chain(&threads::INVARIANTS)
}

/// A book with references to nothing is not worth printing.
pub fn printable(adventure: &Adventure) -> Result<(), Error> {
    let index = Index::new(adventure);
    match [entries::references, story::references].iter().flat_map(|faults| faults(adventure, &index)).next() {
        Some(fault) => Err(Error::new(
            ErrorKind::Format,
            format!("the adventure is damaged: {fault}"),
            "run `delvewright check` to see every fault",
        )),
        None => Ok(()),
    }
}

/// The faults among tests of one thing. Each test is whether it holds, and what to say if not.
fn failing<'a>(subject: impl std::fmt::Display, tests: impl IntoIterator<Item = (bool, &'a str)>) -> Vec<String> {
    tests.into_iter().filter(|(holds, _)| !holds).map(|(_, fault)| format!("{subject} {fault}")).collect()
}
