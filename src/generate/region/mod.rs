//! Makes the wilderness.

mod cover;
mod names;
mod relief;
mod rivers;
mod roads;
mod settle;

use super::prose::Writer;
use crate::content::Context;
use crate::error::Error;
use crate::geometry::Hex;
use crate::model::region::{Goings, Land, Region, Tile};
use crate::model::{Adventure, Terrain};
use crate::seed::Seed;

pub fn make(adventure: &Adventure, seed: &Seed, writer: &mut Writer) -> Result<Region, Error> {
    let missing = |what: &str| Error::generation(format!("the tables have no {what}"));
    let settings = adventure.settings.region.ok_or_else(|| missing("region"))?;
    let tables = &writer.content.region;
    let context = Context { facts: settings.climate.fact(), theme: "" };
    let climate = tables.climate.iter().find(|row| row.needs.hold(context)).ok_or_else(|| missing("climate"))?;
    let rows = Terrain::ALL.map(|terrain| tables.terrain.iter().find(|row| row.id.0 == terrain.fact()).unwrap());
    let goings = Goings(rows.map(|row| row.going));

    let relief = relief::raise(settings, climate.land_per_lake, &mut seed.stream("relief"));
    let rain = rivers::rain(&relief, &mut seed.stream("rain"));
    let drainage = rivers::drain(&relief, &mut seed.stream("drainage"));
    let rivers = drainage.rivers(&relief, &rain, climate.land_per_river);
    let terrain = cover::grow(&relief, &rain, &rivers, climate);
    let tiles = terrain.with(|hex| Tile { terrain: terrain[hex], elevation: drainage.elevation[hex], known: false });
    let mut land = Land { tiles, rivers, roads: Vec::new(), crossings: Vec::new(), tracts: Vec::new() };

    writer.rng = seed.stream("settlements");
    let mut works = roads::Roadworks { links: land.links(), land: &mut land, roadwork: rows.map(|row| row.roadwork) };
    let hexes = settle::choose_hexes(&works, settings.kind, &relief.seaward, &mut writer.rng);
    let mut settlements = settle::found(&hexes, &works, (&adventure.story.town.name, settings.town_size), writer);
    settle::till(works.land, &settlements, &mut writer.rng);
    cover::despeckle(&mut works.land.tiles);
    settle::connect(&mut works, &settlements, settings.kind, &relief.seaward, writer);
    land.crossings = works.crossings(&settlements);
    names::name_country(&mut land, context.facts, writer);
    settle::situate(&mut settlements, &land, &goings, settings, &mut writer.rng);
    Ok(Region { land, settlements, spells: Vec::new(), hand: writer.deck.take_hand() })
}

/// The hex of the keyed site with this id.
pub fn find_site(_adventure: &Adventure, id: &str) -> Result<Hex, Error> {
    Err(Error::usage(format!("there is no site {id:?}"), ""))
}

/// Returns what changed, a sentence each.
pub fn reroll(_adventure: &mut Adventure, _hex: Hex, _seed: &Seed, _writer: &mut Writer) -> Result<Vec<String>, Error> {
    Ok(Vec::new())
}
