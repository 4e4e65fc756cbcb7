//! The part of a region that a map is drawn from. The players' holds only what the locals know.

use crate::draw::Audience;
use crate::geometry::Hex;
use crate::model::region::{HexPlace, Land, Landmark, Region, River, SiteType, Territory, Tile, Tract};
use crate::model::{Settlement, Terrain};

/// Fewer known hexes than this do not show where a tract lies, unless they are all of it.
const FEWEST_NAMED: usize = 3;

pub struct RegionView<'a> {
    pub audience: Audience,
    pub ink: u32,
    /// Only its known tiles are drawn.
    pub land: Land,
    pub settlements: &'a [Settlement],
    /// In the order of their numbers.
    pub places: Vec<ChartedSite<'a>>,
    pub territories: &'a [Territory],
}

pub struct ChartedSite<'a> {
    pub name: &'a String,
    pub hex: Hex,
    pub site_type: SiteType,
    pub landmark: Landmark,
    pub is_mapped: bool,
}

impl<'a> RegionView<'a> {
    pub fn of(region: &'a Region, audience: Audience) -> Self {
        let is_for_dm = audience == Audience::Dm;
        let site = |place: &'a HexPlace| ChartedSite {
            name: &place.name,
            hex: place.hex,
            site_type: place.site_type,
            landmark: place.landmark.unwrap_or(Landmark::usual(place.site_type, place.map)),
            is_mapped: is_for_dm && place.map.is_some(),
        };
        Self {
            audience,
            ink: region.ink,
            land: if is_for_dm { whole(&region.land) } else { known(&region.land) },
            settlements: &region.settlements,
            places: region.places.iter().filter(|place| is_for_dm || place.known).map(site).collect(),
            territories: if is_for_dm { &region.territories } else { &[] },
        }
    }

    /// All the country and none of its sites, as one who had crossed it would draw it.
    pub fn of_traveller(region: &'a Region) -> Self {
        Self { land: whole(&region.land), places: Vec::new(), ..Self::of(region, Audience::Players) }
    }

    pub fn place(&self, hex: Hex) -> Option<&ChartedSite<'a>> {
        self.places.binary_search_by_key(&hex, |place| place.hex).ok().map(|i| &self.places[i])
    }

    pub fn settlement(&self, hex: Hex) -> Option<&Settlement> {
        self.settlements.iter().find(|town| town.hex == hex)
    }
}

fn whole(land: &Land) -> Land {
    Land { tiles: land.tiles.with(|hex| Tile { known: true, ..land.tiles[hex] }), ..land.clone() }
}

/// Every road is known, and so is every crossing.
fn known(land: &Land) -> Land {
    let is_known = |hex: Hex| land.tiles[hex].known;
    let blank = Tile { terrain: Terrain::Clear, elevation: 0, known: false };
    let mut rivers = Vec::new();
    for river in &land.rivers {
        let mut inlet = river.inlet;
        for stretch in river.course.chunk_by(|a, b| is_known(a.hex) == is_known(b.hex)) {
            if is_known(stretch[0].hex) {
                rivers.push(River { name: river.name.clone(), inlet, course: stretch.to_vec() });
            }
            inlet = stretch.last().map(|reach| reach.out.opposite());
        }
    }
    let tract = |tract: &Tract| {
        let hexes = Vec::from_iter(tract.hexes.iter().copied().filter(|&hex| is_known(hex)));
        let is_seen_whole = !hexes.is_empty() && hexes.iter().all(|&hex| land.tiles.neighbours(hex).all(is_known));
        (hexes.len() >= FEWEST_NAMED || is_seen_whole).then(|| Tract { name: tract.name.clone(), hexes, ..*tract })
    };
    Land {
        tiles: land.tiles.with(|hex| if is_known(hex) { land.tiles[hex] } else { blank }),
        rivers,
        roads: land.roads.clone(),
        crossings: land.crossings.clone(),
        tracts: land.tracts.iter().filter_map(tract).collect(),
    }
}
