//! What grows on the ground, in belts that follow the rain.

use super::relief::{Relief, ranked};
use crate::content::region::ClimateRow;
use crate::geometry::Hex;
use crate::geometry::hex::HexMap;
use crate::model::Terrain;
use crate::model::region::{River, Tile};

pub fn grow(relief: &Relief, rain: &HexMap<f64>, rivers: &[River], climate: &ClimateRow) -> HexMap<Terrain> {
    let mut terrain = relief.terrain.clone();
    let mut is_watered = terrain.with(|hex| terrain.neighbours(hex).any(|next| terrain[next].is_water()));
    rivers.iter().flat_map(|river| &river.course).for_each(|reach| is_watered[reach.hex] = true);
    let damp = |hex: Hex| rain[hex] + terrain.around(hex, 1).filter(|&near| is_watered[near]).count() as f64 * 0.03;
    let lowland = ranked(terrain.hexes().filter(|&hex| terrain[hex] == Terrain::Clear), damp);
    let boggiest = ranked(lowland.iter().copied(), |hex| relief.height[hex] * 2.0 - damp(hex));

    let total: u32 = climate.belts.iter().map(|(_, share)| share).sum();
    let mut drier = 0;
    for &(ground, share) in &climate.belts {
        let belt = Terrain::ALL.into_iter().find(|terrain| terrain.fact() == ground.0).unwrap_or(Terrain::Clear);
        lowland
            .iter()
            .skip(lowland.len() * drier as usize / total.max(1) as usize)
            .for_each(|&hex| terrain[hex] = belt);
        drier += share;
    }
    let swamps = lowland.len() * climate.swamp_percent as usize / 100;
    boggiest.iter().take(swamps).for_each(|&hex| terrain[hex] = Terrain::Swamp);
    for hex in terrain.hexes() {
        if terrain[hex] == Terrain::Desert
            && terrain.neighbours(hex).any(|next| terrain[next].clashes_with(Terrain::Desert))
        {
            terrain[hex] = Terrain::Clear;
        }
    }
    terrain
}

/// A hex of lowland with no neighbour like it joins the commonest lowland next to it.
pub fn despeckle(tiles: &mut HexMap<Tile>) {
    use Terrain::*;
    let is_cover = |terrain| matches!(terrain, Clear | Woods | Swamp | Desert | Jungle | Barrens);
    for hex in tiles.hexes() {
        let own = tiles[hex].terrain;
        let near: Vec<Terrain> = tiles.neighbours(hex).map(|next| tiles[next].terrain).collect();
        if near.contains(&own) || !(is_cover(own) || own == Hills && !near.contains(&Mountains)) {
            continue;
        }
        let fits = |new: &&Terrain| is_cover(**new) && near.iter().all(|other| !other.clashes_with(**new));
        let commonest = near.iter().filter(fits).max_by_key(|&new| near.iter().filter(|&other| other == new).count());
        tiles[hex].terrain = commonest.copied().unwrap_or(own);
    }
}
