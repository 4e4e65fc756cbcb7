//! The shape of the ground: where the sea and the lakes lie, and how high the rest stands.

use crate::geometry::hex::HexMap;
use crate::geometry::{Hex, Noise, Point, Vec2, heading};
use crate::model::{RegionKind, RegionSettings, Terrain};
use crate::seed::Stream;

/// In hexes: the spacing of ranges, and the size of the bumps on them.
const RANGE_WAVELENGTH: f64 = 17.0;
const BUMP_WAVELENGTH: f64 = 4.5;
const LARGEST_LAKE: i32 = 5;

pub struct Relief {
    /// From 0 for the lowest land to 1 for the highest.
    pub height: HexMap<f64>,
    /// Sea, lake, mountains, hills, or else clear.
    pub terrain: HexMap<Terrain>,
    /// From -1 on the side that the land falls from, to 1 on the side that it falls to.
    pub seaward: HexMap<f64>,
}

/// The percent of the map under the sea (for an island, of what is within the edge), then of the land in mountains and in hills.
fn shares(kind: RegionKind) -> [usize; 3] {
    match kind {
        RegionKind::Valley => [0, 17, 19],
        RegionKind::Coast => [25, 11, 17],
        RegionKind::Island => [26, 11, 18],
        RegionKind::Frontier => [0, 12, 17],
    }
}

/// The hexes from the lowest value to the highest.
pub fn ranked(hexes: impl Iterator<Item = Hex>, value: impl Fn(Hex) -> f64) -> Vec<Hex> {
    let mut valued: Vec<(f64, Hex)> = hexes.map(|hex| (value(hex), hex)).collect();
    valued.sort_by(|a, b| a.0.total_cmp(&b.0));
    valued.into_iter().map(|(_, hex)| hex).collect()
}

pub fn raise(settings: RegionSettings, land_per_lake: u32, rng: &mut Stream) -> Relief {
    let fall = heading(f64::from(rng.range(0, 3)) / 4.0 + rng.real(-0.07, 0.07));
    let [bends, ranges, bumps] = [(); 3].map(|()| Noise::new(rng.number()));
    let [columns, rows] = settings.size.map(f64::from);
    let span = (columns * rows).sqrt();
    // From -1 to 1 over the map, with x the way that the land falls.
    let place = HexMap::new(settings.size, |hex| {
        let (x, y) = (f64::from(hex.column) - 0.5, hex.centre().y - 0.75);
        let square = Vec2::new(2.0 * x / columns - 1.0, 2.0 * y / rows - 1.0);
        Vec2::new(square.dot(fall), square.cross(fall))
    });
    let bump = |at: Point| bumps.at(at, BUMP_WAVELENGTH);
    let shelf = place.with(|hex| {
        let (Vec2 { x, y }, at) = (place[hex], hex.centre());
        let bend = bends.at(at, span * 0.6) + bump(at) * (5.0 / span).min(0.35);
        match settings.kind {
            RegionKind::Valley => (y + bend * 0.25).abs() * 1.1 - x * 0.3,
            RegionKind::Coast => bend * 0.35 - x * 0.8,
            // The sea deepens fast towards the map's edge, which would otherwise cut the coast straight.
            RegionKind::Island => bend * 0.28 - place[hex].length() - (x.abs().max(y.abs()) - 0.78).max(0.0) * 1.6,
            RegionKind::Frontier => bend * 0.15 - x * 0.5 + y.abs() * 0.15,
        }
    });
    let [sea, mountains, hills] = shares(settings.kind);
    let mut terrain = flood_sea(&shelf, sea, settings.kind == RegionKind::Island);

    let rough = |hex: Hex| {
        let at = hex.centre();
        let crest = 1.0 - ranges.at(at, RANGE_WAVELENGTH.min(span * 1.3)).abs();
        // The middle is kept low for the home town, and an island's heights stand to one side.
        let basin = (1.0 - f64::from(hex.distance(place.middle())) / 4.0).max(0.0);
        let lean = if settings.kind == RegionKind::Island { place[hex].x * 0.4 } else { 0.0 };
        shelf[hex] + crest * crest * 0.6 + bump(at) * 0.1 - basin * 0.3 - lean
    };
    let land = ranked(terrain.hexes().filter(|&hex| terrain[hex] != Terrain::Sea), rough);
    let mut height = place.with(|_| 0.0);
    for (rank, &hex) in land.iter().enumerate() {
        height[hex] = (rank + 1) as f64 / land.len() as f64;
        terrain[hex] = match (land.len() - 1 - rank) * 100 / land.len() {
            above if above < mountains => Terrain::Mountains,
            above if above < mountains + hills => Terrain::Hills,
            _ => Terrain::Clear,
        };
    }
    let mut relief = Relief { height, terrain, seaward: place.with(|hex| place[hex].x) };
    let lakes = (land.len() as u32 + rng.range(0, land_per_lake as i32 - 1) as u32) / land_per_lake.max(1);
    relief.sink_lakes(lakes, rng);
    relief
}

/// Only water that is open to the map's edge is sea.
fn flood_sea(shelf: &HexMap<f64>, percent: usize, is_all_round: bool) -> HexMap<Terrain> {
    let is_edge = |hex| shelf.way_off(hex).is_some();
    let mut is_under = shelf.with(|hex| is_all_round && is_edge(hex));
    let lowest = ranked(shelf.hexes(), |hex| if is_under[hex] { f64::MIN } else { shelf[hex] });
    let rim = lowest.iter().filter(|&&hex| is_under[hex]).count();
    // A small island has no land to spare for bays.
    let percent = if rim * 3 > lowest.len() { percent / 2 } else { percent };
    lowest.iter().take(rim + (lowest.len() - rim) * percent / 100).for_each(|&hex| is_under[hex] = true);
    let mut terrain = shelf.with(|_| Terrain::Clear);
    let waters = shelf.patches(|hex| is_under[hex].then_some(()));
    let sea = waters.into_iter().filter(|water| water.iter().any(|&hex| is_edge(hex))).max_by_key(Vec::len);
    sea.into_iter().flatten().for_each(|hex| terrain[hex] = Terrain::Sea);
    terrain
}

impl Relief {
    /// Each starts in a hollow, and spreads over the lowest ground next to it.
    fn sink_lakes(&mut self, count: u32, rng: &mut Stream) {
        let (terrain, height) = (&mut self.terrain, &mut self.height);
        let is_inland = |terrain: &HexMap<Terrain>, hex: Hex| {
            terrain[hex] == Terrain::Clear
                && terrain.way_off(hex).is_none()
                && hex.distance(terrain.middle()) > 1
                && terrain.neighbours(hex).all(|next| !terrain[next].is_water())
        };
        let depth = |hex: Hex| height[hex] * 6.0 - height.neighbours(hex).map(|next| height[next]).sum::<f64>();
        let hollows = ranked(terrain.hexes().filter(|&hex| is_inland(terrain, hex)), depth);
        let largest = LARGEST_LAKE.min(hollows.len() as i32 / 12);
        let mut left = count;
        for hollow in hollows {
            if left == 0
                || terrain.around(hollow, 4).any(|hex| terrain[hex] == Terrain::Lake)
                || !is_inland(terrain, hollow)
            {
                continue;
            }
            left -= 1;
            let mut lake = vec![hollow];
            for _ in 1..rng.range(1, largest) {
                let shore = lake.iter().flat_map(|&hex| terrain.neighbours(hex));
                let shore = shore.filter(|hex| !lake.contains(hex) && is_inland(terrain, *hex));
                // Low ground runs in lines, and a lake that only followed it would look like a canal.
                let touching = |hex: Hex| lake.iter().filter(|wet| wet.distance(hex) == 1).count().min(2) as f64;
                let lowest = ranked(shore, |hex| height[hex] - touching(hex) * 0.2);
                lake.extend(lowest.first());
            }
            for hex in lake {
                (terrain[hex], height[hex]) = (Terrain::Lake, height[hollow]);
            }
        }
    }
}
