//! Invariants of the region, which `docs/wilderness.md` lists.

mod land;
mod places;
#[cfg(test)]
mod tests;

use super::Invariant;
use crate::geometry::Hex;
use crate::model::region::{Meeting, Region, WIDEST_RIVER};
use crate::model::{Adventure, is_slug};

/// Makes invariants of functions that take the region. An adventure without one passes them all.
macro_rules! of_region {
    ($($name:literal => $faults:path,)*) => {
        [$(($name, |adventure, index| adventure.region.iter().flat_map(|region| $faults(region, adventure, index)).collect())),*]
    };
}

pub const INVARIANTS: [(&str, Invariant); 13] = of_region! {
    "terrain" => land::terrain,
    "rivers" => land::rivers,
    "roads" => land::roads,
    "crossings" => land::crossings,
    "home-town" => land::home_town,
    "dungeon-hex" => land::dungeon_hex,
    "one-use-a-hex" => places::one_use,
    "enough-sites" => places::enough_sites,
    "site-entries" => places::entries,
    "leads" => places::leads,
    "territories" => places::territories,
    "encounter-tables" => places::encounter_tables,
    "region-references" => places::references,
};

/// The faults among tests of one thing. Each test is whether it holds, and what to say if not.
fn failing<const N: usize>(subject: impl std::fmt::Display, tests: [(bool, &str); N]) -> Vec<String> {
    tests.into_iter().filter(|(holds, _)| !holds).map(|(_, fault)| format!("{subject} {fault}")).collect()
}

/// What must hold of the stored region before anything else may safely read it.
pub fn soundness(adventure: &Adventure) -> Result<(), String> {
    let Some((region, settings)) = adventure.region.as_ref().zip(adventure.settings.region) else { return Ok(()) };
    let (land, places) = (&region.land, &region.places);
    let reaches = || land.rivers.iter().flat_map(|river| &river.course);
    let is_party = |meeting: &Meeting| !matches!(meeting, Meeting::Party(number) if *number >= region.parties.len());
    let faults = failing(
        "its region",
        [
            (land.tiles.is_whole() && land.tiles.size() == settings.size, "has the wrong number of hexes"),
            (hexes_named(region).all(|hex| land.tiles.contains(hex)), "names a hex that is off the map"),
            (!region.settlements.is_empty(), "has no home town"),
            (reaches().all(|reach| (1..=WIDEST_RIVER).contains(&reach.width)), "has a river of no known width"),
            (places.is_sorted_by_key(|place| place.hex), "has its sites out of order"),
            (places.iter().all(|place| is_slug(&place.id)), "has a site whose id is not fit for a file's name"),
            (region.zones.iter().all(|zone| !zone.hexes.is_empty()), "has an encounter table for nowhere"),
            (region.meetings().all(is_party), "has an encounter with a party that does not exist"),
        ],
    );
    faults.into_iter().next().map_or(Ok(()), Err)
}

fn hexes_named(region: &Region) -> impl Iterator<Item = Hex> {
    let land = &region.land;
    let lists = (land.roads.iter().map(|road| &road.course))
        .chain(land.tracts.iter().map(|tract| &tract.hexes))
        .chain(region.territories.iter().map(|held| &held.hexes))
        .chain(region.zones.iter().map(|zone| &zone.hexes))
        .chain([&region.way_in]);
    (lists.flatten().copied())
        .chain(land.rivers.iter().flat_map(|river| &river.course).map(|reach| reach.hex))
        .chain(land.crossings.iter().map(|(hex, _)| *hex))
        .chain(region.settlements.iter().map(|town| town.hex))
        .chain(region.places.iter().map(|place| place.hex))
        .chain(region.places.iter().flat_map(|place| &place.leads).map(|lead| lead.to))
        .chain(region.meetings().filter_map(Meeting::band).map(|band| band.home))
}
