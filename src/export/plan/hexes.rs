//! The plan's view of the region.

use serde_json::{Value, json};

use crate::geometry::Hex;
use crate::model::Adventure;
use crate::model::region::{Region, Way};

pub fn list(adventure: &Adventure) -> Value {
    adventure.region.iter().flat_map(hexes).collect()
}

fn hexes(region: &Region) -> Vec<Value> {
    let (land, links) = (&region.land, region.land.links());
    let (mut holders, mut zones) = (links.with(|_| None), links.with(|_| None));
    region.territories.iter().for_each(|held| held.hexes.iter().for_each(|&hex| holders[hex] = Some(held.seat)));
    region.zones.iter().for_each(|zone| zone.hexes.iter().for_each(|&hex| zones[hex] = Some(&zone.kind)));
    let entry = |hex: Hex| {
        let (tile, here, place) = (land.tiles[hex], &links[hex], region.place(hex));
        let river_to = |to: Hex| if links.contains(to) { to.to_string() } else { "edge".to_owned() };
        let ways = |wanted: &[Way]| {
            let sides = here.roads().filter(|(_, way)| wanted.contains(way));
            Vec::from_iter(sides.map(|(side, _)| hex.step(side)).filter(|&to| links.contains(to)))
        };
        json!({
            "id": hex,
            "terrain": tile.terrain,
            "elevation": tile.elevation,
            "tract": here.tract.map(|tract| &land.tracts[tract].name),
            "river": here.river.map(|(river, _)| &land.rivers[river].name),
            "river_to": here.river.map(|(_, reach)| river_to(reach.next())),
            "river_width": here.river.map(|(_, reach)| reach.width),
            "roads_to": ways(&[Way::Road, Way::Trail]),
            "trails_to": ways(&[Way::Trail]),
            "crossing": land.crossings.iter().find(|(at, _)| *at == hex).map(|(_, crossing)| crossing),
            "town": region.settlement(hex).map(|town| &town.id),
            "site": place.map(|place| &place.id),
            "site_name": place.map(|place| &place.name),
            "site_type": place.map(|place| place.site_type.name()),
            "leads_to": Vec::from_iter(place.iter().flat_map(|place| &place.leads).map(|lead| lead.to)),
            "held_by": holders[hex],
            "zone": zones[hex],
            "known": tile.known,
        })
    };
    links.hexes().map(entry).collect()
}
