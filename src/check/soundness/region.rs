//! The region: its size, and the hexes that it names.

use crate::check::failing;
use crate::geometry::Hex;
use crate::model::region::{Meeting, Region, WIDEST_RIVER};
use crate::model::{Adventure, is_slug};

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
