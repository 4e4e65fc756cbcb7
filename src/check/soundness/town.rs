//! The towns: their sizes, and that their parts lie near their maps.

use crate::geometry::{Point, Rect};
use crate::model::Adventure;
use crate::model::town::{HOME_PLACES, Points, Town, TownLayout};

/// The largest is about twice a great city's.
const FEET_PER_CELL: std::ops::RangeInclusive<f64> = 10.0..=250.0;
/// How many times the map's width its water and roads may run on from the square.
const OVERRUN: f64 = 3.0;
const MOST_ROOFS: usize = 8;

pub fn soundness(adventure: &Adventure) -> Result<(), String> {
    for (settlement, town) in adventure.settlements().iter().zip(&adventure.towns) {
        let misplaced = (town.hex != settlement.hex).then_some("has the streets of another hex");
        let miscounted = (!settlement.size.people().contains(&settlement.population))
            .then_some("has too many or too few people for its size");
        let overrun =
            (settlement.roads.len() > crate::geometry::HexSide::ALL.len()).then_some("has more roads than sides");
        if let Some(fault) =
            misplaced.or(miscounted).or(overrun).or_else(|| layout_fault(&town.layout)).or_else(|| key_fault(town))
        {
            return Err(format!("the town {} {fault}", settlement.id));
        }
    }
    Ok(())
}

pub fn layout_fault(layout: &TownLayout) -> Option<&'static str> {
    let (bounds, wall) = (Rect::ZERO.inset(f64::from(layout.width) * OVERRUN), layout.wall.iter());
    let rings = [&layout.edge, &layout.square].into_iter().chain(&layout.shore);
    let rings =
        rings.chain(layout.yards.iter().map(|yard| &yard.shape)).chain(layout.fields.iter().map(|field| &field.shape));
    let rings = rings.chain(layout.buildings.iter().flat_map(|building| &building.roofs));
    let lines = layout.streets.iter().map(|street| &street.line).chain(&layout.bridges).chain(&layout.piers);
    let lines = lines
        .chain(&layout.moles)
        .chain(layout.river.iter().flat_map(|river| &river.0))
        .chain(wall.clone().flat_map(|wall| &wall.stretches));
    let lines = lines.chain(wall.clone().flat_map(|wall| &wall.gates).map(|gate| &gate.posts));
    let spots = wall.clone().map(|wall| &wall.towers).chain(layout.quarters.iter().map(|quarter| &quarter.heart));
    let is_sound =
        |fewest: usize| move |points: &Points| points.len() >= fewest && points.iter().all(|&at| bounds.contains(at));
    let fronted =
        layout.buildings.iter().map(|building| building.street).chain(layout.yards.iter().map(|yard| yard.street));
    match () {
        () if !FEET_PER_CELL.contains(&layout.cell()) => Some("has a scale that cannot be drawn"),
        () if !layout.frame().contains(Point::ZERO) || u32::from(layout.slope) > layout.width / 2 => {
            Some("has a square or a hill that is off its map")
        }
        () if !({ rings }.all(is_sound(3)) && { lines }.all(is_sound(2)) && { spots }.all(is_sound(0))) => {
            Some("has a shape with too few points, or far out of bounds")
        }
        () if !layout.buildings.iter().all(|building| (1..=MOST_ROOFS).contains(&building.roofs.len())) => {
            Some("has a building with no roof, or too many")
        }
        () if layout.streets.is_empty() || !{ fronted }.all(|street| (street as usize) < layout.streets.len()) => {
            Some("has a building on a street that does not exist")
        }
        () => None,
    }
}

fn key_fault(town: &Town) -> Option<&'static str> {
    let clues = town.mysteries().flat_map(|mystery| &mystery.clues).map(|clue| clue.place);
    let mut ties = town.people.iter().flat_map(|person| &person.ties);
    match () {
        () if town.places.len() > HOME_PLACES.end() * 2 => Some("has more places than its map can list"),
        () if !town.places.iter().all(|place| town.layout.spot(place.site).is_some()) => {
            Some("keys a place that is not on its map")
        }
        () if !town
            .people
            .iter()
            .map(|person| person.place)
            .chain(clues)
            .all(|number| town.place(number).is_some()) =>
        {
            Some("has a person or a clue at a place that does not exist")
        }
        () if !ties.all(|tie| (tie.to as usize) < town.people.len()) => Some("has a tie to nobody"),
        () => None,
    }
}
