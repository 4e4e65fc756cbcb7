//! Names the quarters, and the streets that the map or the key will mention.

use std::collections::BTreeSet;

use super::Clerk;
use crate::content::town::QuarterKind;
use crate::geometry::plots::line;
use crate::model::town::{StreetKind, TownForm};

/// Besides those that have a keyed place.
const NAMED_LANES: usize = 9;
const TRIES: u32 = 40;

impl Clerk<'_, '_> {
    pub(super) fn name_streets(&mut self) {
        let streets = &self.layout.streets;
        let mut lanes: Vec<usize> = (0..streets.len()).filter(|&i| streets[i].kind == StreetKind::Lane).collect();
        lanes.sort_by_key(|&i| -(line::length(&streets[i].line) as i64));
        let keyed = self.places.iter().filter_map(|place| self.layout.street_of(place.site));
        let wanted: BTreeSet<usize> = lanes.into_iter().take(NAMED_LANES).chain(keyed).collect();
        let mut used = BTreeSet::new();
        for i in 0..self.layout.streets.len() {
            let table = match (self.layout.streets[i].kind, self.layout.form) {
                (StreetKind::Square, TownForm::Market) => "street.square",
                (StreetKind::Square, TownForm::Green) => "street.green",
                (StreetKind::Square, _) => "street.cross",
                (StreetKind::Main, _) => "street.main",
                (StreetKind::Waterside, _) => "street.waterside",
                (StreetKind::Ring, _) => "street.ring",
                (StreetKind::Bridge, _) => "street.bridge",
                (StreetKind::Lane, _) if wanted.contains(&i) => "street.lane",
                (StreetKind::Track, _) if wanted.contains(&i) => "street.track",
                _ => continue,
            };
            self.layout.streets[i].name = self.fresh_name(table, &mut used);
        }
        for i in 0..self.layout.quarters.len() {
            let table = match self.layout.quarters[i].kind {
                QuarterKind::Market => "quarter.market",
                QuarterKind::Crafts => "quarter.crafts",
                QuarterKind::Docks => "quarter.docks",
                QuarterKind::Rich => "quarter.rich",
                QuarterKind::Homes => "quarter.homes",
                QuarterKind::Poor => "quarter.poor",
            };
            self.layout.quarters[i].name = self.fresh_name(table, &mut used);
        }
        let mains = self.layout.streets.iter().filter(|street| street.kind == StreetKind::Main);
        self.scope.set(
            "street",
            mains.chain(&self.layout.streets).map(|street| street.name.as_str()).next().unwrap_or_default(),
        );
    }

    /// One that shares no leading word with those used, so that Goose Lane is not taken for Goose Street.
    fn fresh_name(&mut self, table: &str, used: &mut BTreeSet<String>) -> String {
        let mut name = String::new();
        for attempt in 0..TRIES * 2 {
            name = self.line(if attempt < TRIES { table } else { "street.lane" }, &self.scope.clone()).words();
            let leading = name.trim_start_matches("the ").split(' ').next().unwrap_or_default();
            if used.insert(leading.to_owned()) {
                break;
            }
        }
        name
    }
}
