//! Each settlement's situation: its river, shore, roads and journeys.

use std::collections::BTreeSet;

use crate::geometry::hex::HexMap;
use crate::geometry::search::{breadth_first, is_first_visit};
use crate::geometry::{Hex, HexSide};
use crate::model::region::{Goings, Land, Links, MILES_PER_HEX, Way, half_days};
use crate::model::{Journey, RegionKind, RegionSettings, RiverReach, RoadOut, Settlement, Shore, TownSize};
use crate::seed::Stream;

/// Reads each settlement's surroundings off the finished map.
pub fn situate(
    settlements: &mut [Settlement],
    land: &Land,
    goings: &Goings,
    settings: RegionSettings,
    rng: &mut Stream,
) {
    let links = land.links();
    let places: Vec<(Hex, String)> = settlements.iter().map(|town| (town.hex, town.name.clone())).collect();
    let waterways = waterways(land, &links);
    for town in settlements {
        let hex = town.hex;
        town.terrain = [hex].into_iter().chain(land.tiles.neighbours(hex)).map(|hex| land.terrain(hex)).collect();
        let wild = town.terrain.iter().filter(|terrain| terrain.is_wild()).count() as u32;
        let peril = wild * 8 + if settings.kind == RegionKind::Frontier { 45 } else { 0 };
        town.walled = town.size > TownSize::SmallTown || rng.percent(peril + town.size as u32 * 50);
        town.river = river_reach(land, &links, hex);
        town.shore = shore(land, &links, hex);
        let road = |(side, way)| RoadOut {
            side,
            is_trail: way == Way::Trail,
            towards: first_place(land, &links, &places, hex, side),
        };
        town.roads = links[hex].roads().map(road).collect();
        let walks = goings.walks(hex, land, &links);
        let journey = |&(to, _): &(Hex, String)| {
            let cost = walks.cost(to).filter(|_| to != hex)?;
            let miles = walks.steps(to) * MILES_PER_HEX;
            let by_water = waterways(hex).iter().any(|water| waterways(to).contains(water));
            Some((cost, Journey { to, miles, half_days: half_days(cost), by_water }))
        };
        let mut journeys: Vec<_> = places.iter().filter_map(journey).collect();
        journeys.sort_by_key(|&(cost, _)| cost);
        town.journeys = journeys.into_iter().map(|(_, journey)| journey).collect();
    }
}

/// For a hex, the bodies of water that a boat can put out on. A stream is too small for one.
fn waterways(land: &Land, links: &HexMap<Links>) -> impl Fn(Hex) -> Vec<Hex> {
    let is_deep = |hex: Hex| land.terrain(hex).is_water() || links[hex].river.is_some_and(|(_, reach)| reach.width > 1);
    let onward = |hex: Hex| {
        let joins = move |&side: &HexSide| {
            let next = hex.step(side);
            let is_open_water = || land.terrain(hex).is_water() && land.terrain(next).is_water();
            let is_river = || links[hex].water[side as usize] || links[next].water[side.opposite() as usize];
            links.contains(next) && is_deep(next) && (is_open_water() || is_river())
        };
        HexSide::ALL.into_iter().filter(joins).map(move |side| hex.step(side))
    };
    let (mut body, mut seen) = (land.tiles.with(|_| None), land.tiles.with(|_| false));
    for start in land.tiles.hexes().filter(|&hex| is_deep(hex)) {
        for visit in breadth_first([start], onward, |visit| is_first_visit(&mut seen[visit.at])) {
            body[visit.at] = Some(start);
        }
    }
    move |hex| {
        let moorings = land.tiles.around(hex, 1).filter(|&near| near == hex || land.terrain(near).is_water());
        moorings.filter_map(|near| body[near]).collect()
    }
}

fn river_reach(land: &Land, links: &HexMap<Links>, hex: Hex) -> Option<RiverReach> {
    let (index, reach) = links[hex].river?;
    let river = &land.rivers[index];
    let upstream = river.course.iter().find(|above| above.next() == hex).map(|above| above.out.opposite());
    let is_free = |side: &HexSide| {
        links[hex].ways[*side as usize].is_none()
            && land.tiles.get(hex.step(*side)).is_none_or(|tile| !tile.terrain.is_water())
    };
    let spring = [3, 2, 4, 1, 5].map(|turns| reach.out.turned(turns)).into_iter().find(is_free);
    let from = upstream.or(river.inlet).or(spring).unwrap_or(reach.out.opposite());
    Some(RiverReach { name: river.name.clone(), from, to: reach.out, width: reach.width })
}

fn shore(land: &Land, links: &HexMap<Links>, hex: Hex) -> Option<Shore> {
    let water =
        |side: HexSide| land.tiles.get(hex.step(side)).map(|tile| tile.terrain).filter(|terrain| terrain.is_water());
    let is_mouth = |side| links[hex].river.is_some_and(|(_, reach)| reach.out == side);
    let breadth = |side: HexSide| [1, 5].into_iter().filter(|&turns| water(side.turned(turns)).is_some()).count();
    let sides = HexSide::ALL.into_iter().filter(|&side| water(side).is_some());
    let side = sides.max_by_key(|&side| (is_mouth(side), water(side), breadth(side)))?;
    let tract = &land.tracts[links[hex.step(side)].tract?];
    Some(Shore { name: tract.name.clone(), water: tract.terrain, side })
}

/// The nearest named place along a road, on the map or beyond it.
fn first_place(land: &Land, links: &HexMap<Links>, places: &[(Hex, String)], from: Hex, side: HexSide) -> String {
    let beyond = |hex: Hex| {
        let road = land.roads.iter().find(|road| road.beyond.is_some() && road.course.last() == Some(&hex));
        road.and_then(|road| road.beyond.clone()).map(|(_, name)| name)
    };
    let roads = |hex: Hex| links.get(hex).into_iter().flat_map(|it| it.roads()).map(move |(side, _)| hex.step(side));
    let name =
        |hex: Hex| places.iter().find(|place| place.0 == hex).map(|place| place.1.clone()).or_else(|| beyond(hex));
    let mut seen = BTreeSet::from([from]);
    let along = breadth_first([from.step(side)], roads, |visit| seen.insert(visit.at)).map(|visit| visit.at);
    let found = along.take_while(|&hex| links.contains(hex)).find_map(name);
    found.or_else(|| beyond(from)).unwrap_or_else(|| "the wilds".to_owned())
}
