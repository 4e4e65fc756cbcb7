//! The plan's view of the towns.

use serde_json::{Value, json};

use crate::draw::Audience;
use crate::export::map_path;
use crate::model::town::Town;
use crate::model::{Adventure, MapId, Settlement};

pub fn list(adventure: &Adventure) -> Value {
    adventure.settlements().iter().zip(&adventure.towns).map(|(settlement, town)| plan(settlement, town)).collect()
}

fn plan(settlement: &Settlement, town: &Town) -> Value {
    let (layout, map) = (&town.layout, MapId::Town(settlement.id.clone()));
    let places = town.numbered().map(|(number, place)| {
        let people = town.people_at(number).map(|it| json!({ "name": it.name, "role": it.role, "age": it.age }));
        json!({
            "number": number,
            "kind": place.kind,
            "name": crate::content::english::capitalised(&place.name),
            "at": layout.spot(place.site).map(|at| [at.x as i32, at.y as i32]),
            "hidden": place.is_hidden,
            "people": people.collect::<Value>(),
        })
    });
    json!({
        "id": settlement.id,
        "name": settlement.name,
        "hex": settlement.hex,
        "size": settlement.size,
        "population": settlement.population,
        "buildings": layout.buildings.len(),
        "outline": layout.outline,
        "river": layout.river.is_some(),
        "shore": layout.shore.is_some(),
        "gates": layout.wall.as_ref().map_or(0, |wall| wall.gates.len()),
        "image": { "file": map_path(&map, Audience::Dm, "png"), "player_file": map_path(&map, Audience::Players, "png") },
        "places": places.collect::<Value>(),
    })
}
