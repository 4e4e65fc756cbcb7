//! An encounter table for each zone: the creatures of its keyed lairs first, then strays from the terrain's lists.

use std::collections::BTreeMap;

use super::country::{Country, context};
use crate::content::region::{PARTY, ZoneRow};
use crate::content::{Habitat, card_for, fact};
use crate::generate::bestiary::Species;
use crate::generate::budget::{ABOVE_GROUND, Budget};
use crate::generate::prose::{Writer, WritingScope};
use crate::geometry::Hex;
use crate::geometry::hex::HexMap;
use crate::model::Terrain;
use crate::model::region::{DICE, HexPlace, Meeting, Roamers, SiteType, Territory, Zone};

/// The largest part of a map that shares its tables, in columns and rows.
const DISTRICT: [u32; 2] = [26, 22];
/// A band is cut down to this many times the strength of the party that its hex is meant for, if it can be.
const STRONGEST_BAND: f64 = 1.6;
const MOST_IN_BAND: u32 = 16;
const CURSED: &str = "cursed";
const RIVER: &str = "river";
/// Strays are sought in this order.
const BUDGETED_ROUNDS: [Fit; 3] = [Fit::Worthy, Fit::Bearable, Fit::Any];

/// How well a stray must suit the system's budget.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Worthy,
    Bearable,
    Any,
}

impl Fit {
    fn holds(self, budget: Budget, species: Species) -> bool {
        match self {
            Self::Worthy => budget.allows(species, 1) && budget.is_filled_by(species, budget.most_together(species)),
            Self::Bearable => budget.allows(species, 1),
            Self::Any => true,
        }
    }
}

pub struct Tabler<'t, 'a, 'c> {
    country: &'t Country<'a, 'c>,
    places: &'t [HexPlace],
    parties: usize,
    /// The hexes that are keyed, settled or denned in.
    taken: HexMap<bool>,
}

pub fn draw_up<'c>(
    country: &Country<'_, 'c>,
    places: &[HexPlace],
    territories: &[Territory],
    parties: usize,
    writer: &mut Writer<'c>,
) -> Vec<Zone> {
    let mut zones = divide(country, places, territories, &writer.content.region.zone);
    let mut tabler = Tabler::new(country, places, parties, []);
    zones.iter_mut().for_each(|zone| tabler.fill(zone, writer));
    zones
}

/// Every hex lies in one zone, with nothing yet on its table. Cursed ground is one zone wherever it lies.
fn divide(country: &Country, places: &[HexPlace], territories: &[Territory], rows: &[ZoneRow]) -> Vec<Zone> {
    let (land, size) = (country.land, country.land.tiles.size());
    let curse = places.iter().find(|place| place.site_type == SiteType::Curse);
    let cursed = territories.iter().find(|held| curse.is_some_and(|curse| curse.hex == held.seat));
    let spans = [0, 1].map(|axis| size[axis].div_ceil(size[axis].div_ceil(DISTRICT[axis])));
    let district = |hex: Hex| {
        let first = [(hex.column, 0), (hex.row, 1)].map(|(at, axis)| (u32::from(at) - 1) / spans[axis] * spans[axis]);
        let last = [0, 1].map(|axis| (first[axis] + spans[axis]).min(size[axis]));
        [first.map(|at| at + 1), last].map(|[column, row]| Hex { column: column as u8, row: row as u8 })
    };
    let mut zones: BTreeMap<_, Vec<Hex>> = BTreeMap::new();
    for hex in land.tiles.hexes() {
        let is_cursed = cursed.is_some_and(|held| held.hexes.contains(&hex));
        let is_navigable = country.links[hex].river.is_some_and(|(_, reach)| reach.width > 1);
        let kind = match land.terrain(hex) {
            _ if is_cursed => CURSED,
            terrain if is_navigable && !matches!(terrain, Terrain::Farmland | Terrain::Swamp) => RIVER,
            terrain => &country.nature.terrains[terrain as usize].zone,
        };
        if let Some(row) = rows.iter().position(|row| row.id == kind) {
            zones.entry(((spans != size && !is_cursed).then(|| district(hex)), row)).or_default().push(hex);
        }
    }
    let zone = |((district, row), hexes): ((_, usize), _)| Zone {
        kind: rows[row].id.clone(),
        name: rows[row].name.clone(),
        district,
        hexes,
        rows: Vec::new(),
    };
    zones.into_iter().map(zone).collect()
}

impl<'t, 'a, 'c> Tabler<'t, 'a, 'c> {
    pub fn new(
        country: &'t Country<'a, 'c>,
        places: &'t [HexPlace],
        parties: usize,
        dens: impl IntoIterator<Item = Hex>,
    ) -> Self {
        let mut taken = country.remoteness.with(|hex| country.remoteness[hex] == 0);
        places.iter().map(|place| place.hex).chain(dens).for_each(|hex| taken[hex] = true);
        Self { country, places, parties, taken }
    }

    /// Gives a row to each lair of the zone that lacks one, and makes up the die with strays.
    pub fn fill(&mut self, zone: &mut Zone, writer: &mut Writer<'c>) {
        let keyed = |hex: &Hex| self.places.binary_search_by_key(hex, |place| place.hex).ok().map(|i| &self.places[i]);
        let lairs: Vec<&HexPlace> = zone
            .hexes
            .iter()
            .filter_map(keyed)
            .filter(|place| place.site_type.roams() && place.folk().is_some())
            .collect();
        let is_from = |meeting: &Meeting, lair: &HexPlace| meeting.band().is_some_and(|band| band.home == lair.hex);
        let least = (lairs.len() + 3).max(match zone.hexes.len() {
            0..4 => 4,
            4..10 => 6,
            _ => 8,
        });
        let faces = DICE.into_iter().find(|&faces| faces >= least.max(zone.rows.len())).unwrap_or(DICE[DICE.len() - 1]);
        for lair in &lairs {
            if !zone.rows.iter().any(|row| is_from(row, lair)) {
                let at = zone.rows.iter().take_while(|row| lairs.iter().any(|lair| is_from(row, lair))).count();
                zone.rows.splice(at..at, self.patrol(lair, writer).map(Box::new).map(Meeting::Band));
            }
        }
        zone.rows.truncate(faces);
        let Some(row) = writer.content.region.zone.iter().find(|row| row.id == zone.kind) else { return };
        let lists = writer.rng.shuffled(&row.lists);
        let rounds: &[Fit] = if self.country.budget_abroad().is_some() { &BUDGETED_ROUNDS } else { &[Fit::Any] };
        let turns = rounds.iter().flat_map(|&fit| lists.iter().cycle().take(lists.len() * 8).map(move |it| (fit, it)));
        for (turn, (fit, list)) in turns.enumerate() {
            if zone.rows.len() < faces {
                // One row may be a pedlar or a herd of deer, whatever the party's level.
                let fit = if turn == 0 && fit == Fit::Worthy { Fit::Bearable } else { fit };
                let stray = self.stray(zone, list, fit, writer);
                zone.rows.extend(stray);
            }
        }
    }

    /// Some of a lair's creatures, abroad.
    fn patrol(&self, lair: &HexPlace, writer: &mut Writer<'c>) -> Option<Roamers> {
        let folk = lair.folk()?;
        // The DM may put creatures in a lair that the climate would not.
        let species =
            self.country.species(&folk.creature).or_else(|| Species::by_id(writer.content, &folk.creature))?;
        let count = (folk.hp.len() as u32).div_ceil(2).min(writer.rng.range(4, 9) as u32);
        let count =
            self.country.budget_abroad().map_or(count, |budget| count.min(budget.room_for(species, 0.0).max(1)));
        let mut band = self.band(species, count, (lair.hex, lair.hex), writer);
        // They are the very creatures of the lair, so those killed here are not met there.
        band.group.hp = folk.hp[folk.hp.len() - count as usize..].to_vec();
        band.group.spells.clone_from(&folk.spells);
        Some(band)
    }

    fn stray(&mut self, zone: &Zone, list: &str, fit: Fit, writer: &mut Writer<'c>) -> Option<Meeting> {
        let (country, tables) = (self.country, &writer.content.region);
        let ids = tables.list.get(list)?;
        let spot = *writer.rng.pick(&zone.hexes);
        let is_listed = |id: &str| {
            let is_kin = |band: &Roamers| band.group.creature.trim_start_matches("risen-") == id;
            zone.rows.iter().any(|row| row.band().map_or(id == PARTY, is_kin))
        };
        let (budget, strongest) = (country.budget_abroad(), country.party_strength(spot) * STRONGEST_BAND);
        let weight = |id: &str| match (country.species(id), budget) {
            (None, _) => 4 * u32::from(id == PARTY && self.parties > 0),
            (Some(species), Some(budget)) => 4 * u32::from(fit.holds(budget, species)),
            // What no party could face is rare, but not unknown.
            (Some(species), None) if species.strength(writer.rules) > strongest => 1,
            (Some(_), None) => 4,
        };
        let options: Vec<_> =
            ids.iter().filter(|id| !is_listed(id)).map(|id| (id, !card_for(id).rotate_left(7), weight(id))).collect();
        let Some(species) = country.species(writer.deck.draw(&mut writer.rng, options)?) else {
            return Some(Meeting::Party(writer.rng.index(self.parties)));
        };
        let is_raiser = |place: &HexPlace| tables.site.iter().any(|row| row.raises && row.id == place.kind);
        let curse = || self.places.iter().find(|place| place.site_type == SiteType::Curse);
        let rises = zone.kind == CURSED && curse().is_some_and(is_raiser);
        let species = Species::risen(species.creature).filter(|_| rises).unwrap_or(species);
        let most = (strongest / species.strength(writer.rules)) as u32;
        let count = match budget {
            Some(budget) => budget.roll_number(species, ABOVE_GROUND, &mut writer.rng),
            None => species.creature.row.group.roll(&mut writer.rng).min(most).clamp(1, MOST_IN_BAND),
        };
        let is_townsfolk =
            species.creature.row.habitat.contains(&Habitat::Town) && species.facts().any(fact!("kind:men"));
        let home = if is_townsfolk { country.nearest_town(spot) } else { self.den(spot, zone) };
        Some(Meeting::Band(Box::new(self.band(species, count, (spot, home), writer))))
    }

    /// A hex with no other use, in the zone if it has one to spare. A den at sea or ashore stays so.
    fn den(&mut self, near: Hex, zone: &Zone) -> Hex {
        let land = self.country.land;
        let is_free = |&hex: &Hex| !self.taken[hex] && land.terrain(hex).is_water() == land.terrain(near).is_water();
        let rank = |&hex: &Hex| (!self.country.is_lawless(hex), hex.distance(near));
        let within = zone.hexes.iter().copied().filter(is_free).min_by_key(rank);
        // In a small map that is full, strays share their hunting grounds, or at last haunt a settlement's.
        let shared = || {
            let is_unkeyed = |&hex: &Hex| self.places.binary_search_by_key(&hex, |place| place.hex).is_err();
            let hexes = zone.hexes.iter().copied().chain(land.tiles.around(near, 4));
            hexes.filter(is_unkeyed).find(|&hex| self.country.remoteness[hex] > 0)
        };
        let den = within.or_else(|| land.tiles.around(near, 5).filter(is_free).min_by_key(rank)).or_else(shared);
        let den = den.unwrap_or_else(|| self.country.nearest_town(near));
        self.taken[den] = true;
        den
    }

    fn band(&self, species: Species<'c>, count: u32, (spot, home): (Hex, Hex), writer: &mut Writer<'c>) -> Roamers {
        let country = self.country;
        // An errand must suit the whole zone, so it knows nothing of one hex's road or river.
        let facts = country.land.terrain(spot).fact() | country.nature.settings.climate.fact();
        let scope = &mut WritingScope::new(context(facts));
        scope.speak_of(species.the(count), count as usize, species.pronoun(), species.facts());
        Roamers { group: species.roll_group(count, writer), errand: writer.line("region.errand", scope), home }
    }
}
