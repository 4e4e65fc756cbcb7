//! Makes the wilderness: the land, who lives in it, what there is to find, and what a journey meets.

mod country;
mod cover;
mod entry;
mod leads;
mod names;
mod parties;
mod relief;
mod reroll;
mod residents;
mod rivers;
mod roads;
mod settle;
mod siting;
mod situate;
mod territory;
#[cfg(test)]
pub mod tests;
mod weather;
mod zones;

pub use reroll::{reroll, retable};

use super::prose::{Writer, WritingScope};
use crate::content::Content;
use crate::content::region::{ClimateRow, TerrainRow};
use crate::error::Error;
use crate::geometry::{Hex, HexSide};
use crate::model::region::{Goings, Land, MILES_PER_HEX, NEAR_DOOR_MILES, Region, Tile, half_days};
use crate::model::{Adventure, Hand, Journey, Ref, RegionKind, RegionSettings, Settlement, Terrain, Text};
use crate::seed::Seed;
use country::Country;

/// The rows that one region is made from.
#[derive(Clone, Copy)]
struct Nature<'c> {
    settings: RegionSettings,
    climate: &'c ClimateRow,
    /// In the order of `Terrain::ALL`.
    terrains: [&'c TerrainRow; 11],
}

fn missing(what: &str) -> Error {
    Error::generation(format!("the tables have no {what}"))
}

impl<'c> Nature<'c> {
    fn of(adventure: &Adventure, content: &'c Content) -> Result<Self, Error> {
        let settings = adventure.settings.region.ok_or_else(|| missing("region"))?;
        let (tables, context) = (&content.region, country::context(settings.climate.fact()));
        let climate = tables.climate.iter().find(|row| row.needs.hold(context)).ok_or_else(|| missing("climate"))?;
        let rows = Terrain::ALL.iter().filter_map(|ground| tables.terrain.iter().find(|row| row.id.0 == ground.fact()));
        let terrains = Vec::from_iter(rows).try_into().map_err(|_| missing("row for some terrain"))?;
        Ok(Self { settings, climate, terrains })
    }

    fn goings(self) -> Goings {
        Goings(self.terrains.map(|row| row.going))
    }
}

pub fn make(adventure: &Adventure, seed: &Seed, writer: &mut Writer) -> Result<Region, Error> {
    let nature = Nature::of(adventure, writer.content)?;
    let (goings, settings) = (nature.goings(), nature.settings);
    let (mut land, mut settlements) = settled_land(nature, &adventure.story.town.name, seed, writer);
    settlements[0].walled |= adventure.plot.trouble.as_ref().is_some_and(|trouble| trouble.is_walled);
    let kind = format!("region.name.{:?}", settings.kind).to_lowercase();
    let name = names::from_table(&kind, settings.climate.fact(), writer);
    territory::mark_known(&mut land, &settlements);
    let country = Country::new(adventure, nature, &land, &settlements, writer.content);

    writer.rng = seed.stream("siting");
    let near = adventure.settings.is_one_evening().then(|| siting::next_door(&country, &mut writer.rng)).flatten();
    let way_in = near.map_or_else(|| siting::way_in(&country, &goings, &mut writer.rng), |it| vec![country.home(), it]);
    let dungeon = way_in[way_in.len() - 1];
    let castings = siting::cast_all(&country, dungeon, writer);
    let territories = territory::claim(&country, &castings, &mut seed.stream("territories"));
    writer.rng = seed.stream("places");
    let places = entry::write_all(&country, &castings, writer);
    writer.rng = seed.stream("parties");
    let parties = parties::roll(&country, &places, writer);
    writer.rng = seed.stream("zones");
    let zones = zones::draw_up(&country, &places, &territories, parties.len(), writer);
    writer.rng = seed.stream("weather");
    let weather = weather::roll(nature, writer.content, &mut writer.rng);
    let has_sea = matches!(settings.kind, RegionKind::Coast | RegionKind::Island);
    let procedures = writer.content.region.procedure.iter().filter(|rules| has_sea || rules.id != "sea");
    let own = &writer.rules.reference;
    let procedures = procedures.map(|usual| own.iter().find(|page| page.id == usual.id).unwrap_or(usual));
    let mut region = Region {
        name,
        ink: seed.stream("ink").number(),
        procedures: procedures.cloned().collect(),
        voyage: voyage(&country, writer),
        to_dungeon: journeys_to(dungeon, &country, &goings),
        land,
        settlements,
        places,
        territories,
        way_in,
        goings,
        zones,
        parties,
        weather,
        spells: Vec::new(),
        hand: Hand::default(),
    };
    if near.is_some() {
        (region.to_dungeon[0].miles, region.to_dungeon[0].half_days) = (NEAR_DOOR_MILES, 0);
    }
    take_notes(&mut region, writer);
    Ok(region)
}

/// Adds to the region the spells and cards that the writer has used for it.
fn take_notes(region: &mut Region, writer: &mut Writer) {
    let hand = writer.deck.take_hand();
    region.hand.cards.extend(hand.cards);
    region.hand.names.extend(hand.names);
    writer.spells.extend(region.spells.drain(..));
    region.spells.extend(std::mem::take(&mut writer.spells));
}

fn settled_land(nature: Nature, home: &str, seed: &Seed, writer: &mut Writer) -> (Land, Vec<Settlement>) {
    let Nature { settings, climate, terrains } = nature;
    let relief = relief::raise(settings, climate.land_per_lake, &mut seed.stream("relief"));
    let rain = rivers::rain(&relief, &mut seed.stream("rain"));
    let drainage = rivers::drain(&relief, &mut seed.stream("drainage"));
    let rivers = drainage.rivers(&relief, &rain, climate.land_per_river);
    let terrain = cover::grow(&relief, &rain, &rivers, climate);
    let tiles = terrain.with(|hex| Tile { terrain: terrain[hex], elevation: drainage.elevation[hex], known: false });
    let mut land = Land { tiles, rivers, roads: Vec::new(), crossings: Vec::new(), tracts: Vec::new() };

    writer.rng = seed.stream("settlements");
    let roadwork = terrains.map(|row| row.roadwork);
    let mut works = roads::Roadworks { links: land.links(), land: &mut land, roadwork };
    let hexes = settle::choose_hexes(&works, home, settings.kind, &relief.seaward, &mut writer.rng);
    let mut settlements = settle::found(&hexes, &works, (home, settings.town_size), writer);
    settle::till(works.land, &settlements, &mut writer.rng);
    cover::despeckle(&mut works.land.tiles);
    settle::connect(&mut works, &settlements, settings.kind, &relief.seaward, writer);
    land.crossings = works.crossings(&settlements);
    names::name_country(&mut land, settings.climate.fact(), writer);
    situate::situate(&mut settlements, &land, &nature.goings(), settings, &mut writer.rng);
    (land, settlements)
}

/// From each settlement. One search outwards serves them all, with every step costed the other way.
fn journeys_to(to: Hex, country: &Country, goings: &Goings) -> Vec<Journey> {
    let inward = |hex: Hex, side: HexSide| goings.step(hex.step(side), side.opposite(), country.land, &country.links);
    let walks = country.links.routes([to], inward);
    let journey = |town: &Settlement| Journey {
        to,
        miles: walks.steps(town.hex) * MILES_PER_HEX,
        half_days: half_days(walks.cost(town.hex).unwrap_or(0)),
        by_water: false,
    };
    country.settlements.iter().map(journey).collect()
}

fn voyage<'c>(country: &Country<'_, 'c>, writer: &mut Writer<'c>) -> Text {
    let Some(port) = country.settlements.iter().find(|town| country.land.borders(town.hex, Terrain::Sea)) else {
        return Text::default();
    };
    let scope = &mut WritingScope::default();
    scope.link("there", Ref::Site(port.hex));
    scope.set("port", writer.name("common", true));
    scope.set("leader", writer.name("common", false));
    let mut text = Text::default();
    ["voyage", "voyage.event"].into_iter().for_each(|part| text.push_sentence(country::say(part, scope, writer)));
    text
}
