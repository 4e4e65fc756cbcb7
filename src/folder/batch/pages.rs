//! A batch's index. Each page's part is kept, so that a later run need not make the page again.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use super::{Run, holds_map};
use crate::error::Error;
use crate::export::encounter::index::{self, IndexEntry, MAPS_TO_A_PAGE};
use crate::folder::fingerprint;
use crate::folder::register::{self, Prints};
use crate::folder::rule;
use crate::folder::storage::{Storage, Store};
use crate::folder::{RECORDS, write_whole};
use crate::generate::encounter::MOST_ENCOUNTERS;
use crate::shunned::proved_encounter;

pub const INDEX: &str = "index.md";
const INDEX_REGISTER: &str = "index";

pub fn page_of(number: u32) -> u32 {
    number.div_ceil(MAPS_TO_A_PAGE)
}

fn on_page(page: u32) -> RangeInclusive<u32> {
    (page - 1) * MAPS_TO_A_PAGE + 1..=page * MAPS_TO_A_PAGE
}

pub fn register_of(page: u32) -> String {
    format!("page{page}")
}

fn sections_path(folder: &Path) -> PathBuf {
    folder.join(RECORDS).join("index")
}

/// Empty if the page has not been written.
pub fn section(folder: &Path, page: u32) -> String {
    Store::read_text(&sections_path(folder).join(page.to_string())).unwrap_or_default()
}

fn index(folder: &Path, seed: &str) -> String {
    let sections = Store::names(&sections_path(folder)).into_iter();
    let mut pages: Vec<u32> = sections.filter_map(|name| name.parse().ok()).collect();
    pages.retain(|page| (1..=page_of(MOST_ENCOUNTERS)).contains(page));
    pages.sort();
    pages.into_iter().fold(index::heading(seed), |all, page| all + &section(folder, page))
}

/// An index with no record is ours if it is just what its pages come to. The lock must be held.
pub fn adopt_index(folder: &Path, seed: &str) -> Result<(), Error> {
    if !Store::exists(&folder.join(INDEX)) || !register::read(folder, INDEX_REGISTER).is_empty() {
        return Ok(());
    }
    register::write(folder, INDEX_REGISTER, &[(INDEX.to_owned(), fingerprint(index(folder, seed).as_bytes()))].into())
}

impl Run<'_> {
    /// Writes its page, if it is the last of the run's maps there.
    pub(super) fn list(&self, number: u32, listing: IndexEntry, prints: Prints) -> Result<(), Error> {
        let page = page_of(number);
        let mut unfinished = self.unfinished.lock().unwrap_or_else(PoisonError::into_inner);
        unfinished.insert(number, (listing, prints));
        if on_page(page).any(|number| self.numbers.contains(&number) && !unfinished.contains_key(&number)) {
            return Ok(());
        }
        let (mut listings, mut prints) = (BTreeMap::new(), Prints::new());
        for (number, (listing, own)) in unfinished.extract_if(on_page(page), |_, _| true) {
            listings.insert(number, listing);
            prints.extend(own);
        }
        drop(unfinished);
        self.write_page(page, listings, prints)
    }

    /// `own` are the listings that are at hand, and `prints` those of the files that have been written.
    pub(super) fn write_page(
        &self,
        page: u32,
        mut own: BTreeMap<u32, IndexEntry>,
        prints: Prints,
    ) -> Result<(), Error> {
        let Self { folder, options, output, .. } = *self;
        // Another job may share the page. Whichever ends last finds all of its maps.
        let _turn = register::lock(folder)?;
        let listed = |number| proved_encounter(options, number).map(|made| IndexEntry::of(&made, output));
        let listings = on_page(page).filter_map(|number| {
            own.remove(&number).map(Ok).or_else(|| holds_map(folder, options, number).then(|| listed(number)))
        });
        let (sheet, section) = index::page(page, &listings.collect::<Result<Vec<_>, Error>>()?, output.style)?;
        let mut all = register::read(folder, &register_of(page));
        all.extend(prints.into_iter().chain([self.write(*on_page(page).start(), &sheet)?]));
        register::write(folder, &register_of(page), &all)?;
        write_whole(&sections_path(folder).join(page.to_string()), section.as_bytes())
    }

    pub(super) fn write_index(&self) -> Result<(), Error> {
        let (folder, _turn) = (self.folder, register::lock(self.folder)?);
        let bytes = index(folder, &self.options.seed).into_bytes();
        let (print, recorded) = (fingerprint(&bytes), || register::read(folder, INDEX_REGISTER).remove(INDEX));
        let found = rule::find(&folder.join(INDEX), &print, recorded)?;
        let kept = rule::replace(folder, INDEX, &found, |to| write_whole(to, &bytes))?;
        self.told.get().kept.extend(kept);
        register::write(folder, INDEX_REGISTER, &[(INDEX.to_owned(), print)].into())
    }
}
