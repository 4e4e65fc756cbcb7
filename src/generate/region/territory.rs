//! Who holds which land, and how much of it the locals know.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::country::Country;
use super::residents::HexCasting;
use crate::geometry::Hex;
use crate::model::region::{Land, SiteType, Territory};
use crate::model::{Settlement, Terrain};
use crate::seed::Stream;

/// A step through the ground that a holder likes costs about this much of its reach, and through other ground more.
const EASY_STEP: u32 = 10;
const HARD_STEP: u32 = 19;

/// All seats spread at once, each fastest over its own kind of ground.
pub fn claim(country: &Country, castings: &[HexCasting], rng: &mut Stream) -> Vec<Territory> {
    let land = country.land;
    let is_small = land.is_small();
    let towns = country.settlements.iter().map(|town| (town.hex, None, 15 + town.size as u32 * 8));
    let sites = castings.iter().filter(|casting| casting.row.site_type.holds_territory()).map(|casting| {
        let reach = if casting.row.site_type == SiteType::Curse { 30 } else { 24 };
        (casting.hex, Some(casting.row.site_type), if is_small { 22 } else { reach })
    });
    let holders: Vec<(Hex, Option<SiteType>, u32)> = towns.chain(sites).collect();
    let mut territories: Vec<_> = holders.iter().map(|&(seat, ..)| Territory { seat, hexes: Vec::new() }).collect();
    let mut is_held = land.tiles.with(|_| false);
    let mut queue = BinaryHeap::from_iter(holders.iter().enumerate().map(|(i, holder)| Reverse((0, i, holder.0))));
    // A curse goes round other creatures' homes, since nobody would stay on cursed ground.
    let mut has_residents = land.tiles.with(|_| false);
    let is_home = |casting: &&HexCasting| casting.folk.is_some() || casting.row.site_type == SiteType::Dwelling;
    castings.iter().filter(is_home).for_each(|casting| has_residents[casting.hex] = true);
    while let Some(Reverse((spent, i, hex))) = queue.pop() {
        if std::mem::replace(&mut is_held[hex], true) {
            continue;
        }
        territories[i].hexes.push(hex);
        let (seat, site_type, reach) = holders[i];
        for next in land.tiles.neighbours(hex) {
            let terrain = land.terrain(next);
            let is_liked = match site_type {
                None | Some(SiteType::Castle) => !terrain.is_wild() || country.links[next].best_way().is_some(),
                Some(_) => false,
            };
            let is_barred = terrain.is_water()
                || (site_type.is_some_and(SiteType::is_hostile) && terrain == Terrain::Farmland)
                || (site_type == Some(SiteType::Curse) && has_residents[next])
                || (site_type.is_none() && matches!(terrain, Terrain::Mountains | Terrain::Swamp));
            let step = if is_liked || terrain == land.terrain(seat) { EASY_STEP } else { HARD_STEP };
            let total = spent + step + rng.range(0, 3) as u32;
            if !is_barred && total <= reach {
                queue.push(Reverse((total, i, next)));
            }
        }
    }
    territories.iter_mut().for_each(|territory| territory.hexes.sort());
    territories
}

/// Locals know their own fields, what can be seen from the roads, and the sea with its shores.
pub fn mark_known(land: &mut Land, settlements: &[Settlement]) {
    let is_small = land.is_small();
    let towns = settlements.iter().map(|town| (town.hex, if is_small { 1 } else { 2 }));
    let roads = land.roads.iter().flat_map(|road| &road.course).map(|&hex| (hex, u8::from(!is_small)));
    let sea = land.tiles.hexes().filter(|&hex| land.terrain(hex) == Terrain::Sea);
    let seen = towns.chain(roads).chain(sea.map(|hex| (hex, u8::from(!is_small))));
    let mut known: Vec<Hex> = seen.flat_map(|(hex, radius)| land.tiles.around(hex, radius)).collect();
    known.extend(land.tiles.hexes().filter(|&hex| land.terrain(hex) == Terrain::Farmland));
    known.into_iter().for_each(|hex| land.tiles[hex].known = true);
    // A lake that is known at all is known all over.
    for lake in land.tracts.iter().filter(|tract| tract.terrain == Terrain::Lake) {
        let is_known = lake.hexes.iter().any(|&hex| land.tiles[hex].known);
        lake.hexes.iter().for_each(|&hex| land.tiles[hex].known = is_known);
    }
}
