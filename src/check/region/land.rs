//! Invariants of the ground: its terrain, rivers and roads, and where the town and the dungeon lie.

use super::failing;
use crate::geometry::Hex;
use crate::model::region::{DUNGEON_HALF_DAYS, Reach, Region, River, Road, SiteType, half_days, near_middle};
use crate::model::{Adventure, Index, Terrain};

pub fn terrain(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let land = &region.land;
    let deserts = land.tiles.hexes().filter(|&hex| land.terrain(hex) == Terrain::Desert);
    let is_by_green =
        |&hex: &Hex| land.tiles.neighbours(hex).any(|next| land.terrain(next).clashes_with(Terrain::Desert));
    deserts.filter(is_by_green).map(|hex| format!("the desert in {hex} lies beside forest or swamp")).collect()
}

pub fn rivers(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let (land, links) = (&region.land, region.land.links());
    let river_faults = |(i, river): (usize, &River)| {
        let below = |reach: &Reach| links.get(reach.next()).and_then(|next| next.river);
        let falls = |reach: &Reach| {
            land.tiles.get(reach.next()).is_none_or(|next| next.elevation < land.tiles[reach.hex].elevation)
        };
        let ends = |reach: &Reach| {
            land.tiles.get(reach.next()).is_none_or(|next| next.terrain.is_water())
                || below(reach).is_some_and(|(other, _)| other != i)
        };
        let course = &river.course;
        failing(
            &river.name,
            [
                (course.windows(2).all(|pair| pair[0].next() == pair[1].hex), "has a gap"),
                (
                    course.iter().all(|reach| links[reach.hex].river == Some((i, *reach))),
                    "shares a hex with another river",
                ),
                (course.iter().all(|reach| !land.terrain(reach.hex).is_water()), "runs through open water"),
                (course.iter().all(falls), "runs uphill"),
                (course.iter().all(|reach| below(reach).is_none_or(|(_, next)| next.width >= reach.width)), "narrows"),
                (course.last().is_some_and(ends), "ends on dry land"),
            ],
        )
    };
    let faults = land.rivers.iter().enumerate().flat_map(river_faults);
    faults.chain(failing("the region", [(!land.rivers.is_empty(), "has no river")])).collect()
}

pub fn roads(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let (land, links) = (&region.land, region.land.links());
    let road_faults = |road: &Road| {
        let is_dry_step =
            |pair: &[Hex]| pair[0].side_to(pair[1]).is_some_and(|side| !links[pair[0]].water[side as usize]);
        failing(
            format!("the road from {}", road.course.first().map(Hex::to_string).unwrap_or_default()),
            [
                (road.course.windows(2).all(is_dry_step), "has a gap, or runs up a river's bed"),
                (road.course.iter().all(|&hex| !land.terrain(hex).is_water()), "runs over open water"),
            ],
        )
    };
    let by_road = links.routes([region.settlements[0].hex], |hex, side| links[hex].ways[side as usize].map(|_| 1));
    let cut_off = region.settlements.iter().filter(|town| by_road.cost(town.hex).is_none());
    land.roads
        .iter()
        .flat_map(road_faults)
        .chain(cut_off.map(|town| format!("no road leads to {}", town.name)))
        .collect()
}

pub fn crossings(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let links = region.land.links();
    let faults = |hex: Hex| {
        let (is_needed, is_there) =
            (links[hex].road_crosses_river(), region.land.crossings.iter().any(|(at, _)| *at == hex));
        failing(
            hex,
            [
                (is_there || !is_needed, "has no bridge, ford or ferry for its road"),
                (is_needed || !is_there, "has a crossing where no road crosses a river"),
            ],
        )
    };
    links.hexes().flat_map(faults).collect()
}

pub fn home_town(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let (land, home) = (&region.land, &region.settlements[0]);
    let here = land.links()[home.hex];
    let is_on_shore = land.borders(home.hex, Terrain::Sea) || land.borders(home.hex, Terrain::Lake);
    failing(
        &home.name,
        [
            (
                home.hex.distance(land.tiles.middle()) <= near_middle(land.tiles.size()),
                "is far from the middle of the map",
            ),
            (is_on_shore || here.river.is_some() || here.best_way().is_some(), "is on neither water nor a road"),
        ],
    )
}

pub fn dungeon_hex(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let entrances = Vec::from_iter(region.places.iter().filter(|place| place.site_type == SiteType::Entrance));
    let [entrance] = entrances[..] else { return vec![format!("{} hexes hold the dungeon", entrances.len())] };
    let (land, home) = (&region.land, region.settlements[0].hex);
    if region.is_door_near() {
        let is_next_door = home.distance(entrance.hex) == 1 && region.way_in == [home, entrance.hex];
        return failing(
            format!("the dungeon in {}", entrance.hex),
            [(is_next_door, "is not an hour from the home town")],
        );
    }
    let time = region.goings.walks(home, land, &land.links()).cost(entrance.hex).map(half_days);
    failing(
        format!("the dungeon in {}", entrance.hex),
        [
            (time.is_some_and(|time| DUNGEON_HALF_DAYS.contains(&time)), "is not a day or two from the home town"),
            (land.terrain(entrance.hex).is_wild(), "is not in wild country"),
            (
                region.way_in.first().zip(region.way_in.last()) == Some((&home, &entrance.hex)),
                "is not where the way to it leads",
            ),
            (region.to_dungeon.first().map(|journey| journey.half_days) == time, "has the wrong travel time"),
        ],
    )
}
