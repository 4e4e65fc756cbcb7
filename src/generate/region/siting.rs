//! Chooses the hexes to key, and the kind of site for each.

use std::collections::BTreeMap;

use super::country::{Country, context};
use super::residents;
use super::residents::HexCasting;
use crate::content::region::SiteRow;
use crate::content::{Facts, card_for};
use crate::generate::prose::Writer;
use crate::geometry::Hex;
use crate::geometry::hex::HexMap;
use crate::model::region::{DUNGEON_HALF_DAYS, Goings, LAND_PER_PLACE, SiteType, Tract, half_days, sites_to_map};
use crate::model::{SiteMapKind, Terrain};
use crate::seed::Stream;

/// Hexes of sea and lake to each keyed one.
const WATER_PER_PLACE: usize = 28;
/// How many hexes are weighed for each site that the region must have.
const SHORTLIST: usize = 10;
/// Under a budget, a site whose creatures can fill it is this much likelier.
const WORTHY_ODDS: u32 = 12;
/// The sites that are not left to chance: one for this many places, and at least one from this many.
const QUOTAS: [(SiteType, usize, usize); 11] = [
    (SiteType::Curse, usize::MAX, 0),
    (SiteType::Cache, 24, 0),
    (SiteType::Castle, 20, 0),
    (SiteType::Clan, 16, 0),
    (SiteType::Hold, 20, 12),
    (SiteType::Monster, 22, 12),
    (SiteType::Camp, usize::MAX, 20),
    (SiteType::Ruin, usize::MAX, 24),
    (SiteType::Shrine, usize::MAX, 24),
    (SiteType::Hazard, usize::MAX, 24),
    (SiteType::Resource, usize::MAX, 24),
];

/// The walk from the home town to a hex of wild country a day or two away, which will hold the dungeon.
pub fn way_in(country: &Country, goings: &Goings, rng: &mut Stream) -> Vec<Hex> {
    let (land, home) = (country.land, country.home());
    let walks = goings.walks(home, land, &country.links);
    let fitness = |hex: Hex| {
        let time = half_days(walks.cost(hex).filter(|_| country.remoteness[hex] > 0)?);
        let (terrain, links) = (land.terrain(hex), &country.links[hex]);
        let wild_around = land.tiles.neighbours(hex).filter(|&next| land.terrain(next).is_wild()).count() as i32;
        let musts = (DUNGEON_HALF_DAYS.contains(&time), terrain.is_wild(), links.best_way().is_none());
        let is_seen = land.tiles.neighbours(hex).any(|next| country.links[next].best_way().is_some());
        // A dungeon has gone unplundered, so it lies deep in the wild, out of sight of roads and away from rivers.
        let likes = wild_around - i32::from(is_seen) * 5 + country.remoteness[hex].min(3) as i32 * 3
            - i32::from(links.river.is_some()) * 4;
        Some(((musts, likes + rng.range(0, 5)), hex))
    };
    let dungeon = land.tiles.around(home, 10).filter_map(fitness).max().map_or(home, |(_, hex)| hex);
    walks.back_from(dungeon).into_iter().rev().collect()
}

/// The wildest hex beside the home town's, for a dungeon that is an hour away.
pub fn next_door(country: &Country, rng: &mut Stream) -> Option<Hex> {
    let land = country.land;
    let ashore = land.tiles.neighbours(country.home()).filter(|&hex| !land.terrain(hex).is_water());
    let fitness = |hex: Hex| {
        let (terrain, links) = (land.terrain(hex), &country.links[hex]);
        ((terrain.is_wild(), links.best_way().is_none(), terrain != Terrain::Farmland, rng.range(0, 5)), hex)
    };
    ashore.filter(|&hex| country.remoteness[hex] > 0).map(fitness).max().map(|(_, hex)| hex)
}

/// The hex of a tract that is furthest from another.
pub fn far_end(tract: &Tract, from: Hex) -> Hex {
    tract.hexes.iter().copied().max_by_key(|hex| hex.distance(from)).unwrap_or(from)
}

fn fits<'c>(country: &Country<'_, 'c>, row: &'c SiteRow, (hex, facts): (Hex, Facts), writer: &Writer) -> bool {
    row.afloat == country.land.terrain(hex).is_water()
        && row.needs.hold(context(facts))
        && (!row.site_type.is_hostile() || row.afloat || country.is_lawless(hex))
        && (row.folk.is_empty() || !residents::possible(country, row, hex, writer).is_empty())
}

/// One of the least used rows that fit a hex, by the weight that `wanted` gives it.
pub fn cast<'c>(
    country: &Country<'_, 'c>,
    hex: Hex,
    wanted: impl Fn(&SiteRow) -> u32,
    writer: &mut Writer<'c>,
) -> Option<HexCasting<'c>> {
    let spot = (hex, country.facts(hex));
    let rows = writer.content.region.site.iter().filter(|row| wanted(row) > 0 && fits(country, row, spot, writer));
    let has_budget = country.budget_in(hex).is_some();
    let weight = |row: &SiteRow| {
        let is_worthy = |species| residents::are_worthy(country, row, hex, species);
        let is_preferred = has_budget && residents::possible(country, row, hex, writer).into_iter().any(is_worthy);
        wanted(row) * row.needs.weight() * if is_preferred { WORTHY_ODDS } else { 1 }
    };
    let options: Vec<_> = rows.map(|row| (row, card_for(&row.id), weight(row))).collect();
    let row = writer.deck.draw(&mut writer.rng, options)?;
    Some(HexCasting { hex, row, folk: residents::choose(country, row, hex, writer), is_mapped: false })
}

/// The weight of a row for a hex that nothing else depends on.
pub fn by_odds(odds: &BTreeMap<SiteType, u32>) -> impl Fn(&SiteRow) -> u32 {
    |row| odds.get(&row.site_type).copied().filter(|_| !row.site_type.is_fixed()).unwrap_or(0)
}

struct Siting<'s, 'a, 'c> {
    country: &'s Country<'a, 'c>,
    castings: Vec<HexCasting<'c>>,
    /// The hexes that have a use.
    taken: HexMap<bool>,
    /// Those that have none, in no order.
    free: Vec<Hex>,
    /// The settlements, and the sites that hold territory.
    seats: Vec<Hex>,
}

/// In the order of their hexes.
pub fn cast_all<'c>(country: &Country<'_, 'c>, dungeon: Hex, writer: &mut Writer<'c>) -> Vec<HexCasting<'c>> {
    let land = country.land;
    let mut taken = country.remoteness.with(|hex| country.remoteness[hex] == 0);
    land.crossings.iter().for_each(|&(hex, _)| taken[hex] = true);
    let (mut free, seats) = (writer.rng.shuffled(land.dry_hexes()), country.settlements.iter().map(|town| town.hex));
    // The edge has fewer neighbours to crowd it, and would otherwise take more than its share.
    free.sort_by_key(|&hex| taken.way_off(hex).is_some() && (hex.column + hex.row) % 3 != 0);
    let count = (free.len() + LAND_PER_PLACE / 2) / LAND_PER_PLACE;
    let mut siting = Siting { country, castings: Vec::new(), taken, free, seats: seats.collect() };

    siting.add(cast(country, dungeon, |row| u32::from(row.site_type == SiteType::Entrance), writer));
    siting.add_legend(writer);
    for (site_type, one_in, from) in QUOTAS {
        for _ in 0..(count / one_in).max(usize::from(count >= from)) {
            siting.add_best(|row| row.site_type == site_type, writer);
        }
    }
    siting.add_maps(sites_to_map(count), writer);
    let odds = by_odds(&writer.content.region.odds);
    for is_crowded in [false, true] {
        for hex in siting.free.clone() {
            if siting.castings.len() < count && !siting.taken[hex] && (is_crowded || siting.has_elbow_room(hex)) {
                siting.add(cast(country, hex, &odds, writer));
            }
        }
    }
    let waters = writer.rng.shuffled(land.tiles.hexes().filter(|&hex| land.terrain(hex).is_water()));
    let count = siting.castings.len() + waters.len() / WATER_PER_PLACE;
    for hex in waters {
        if siting.castings.len() < count && siting.has_elbow_room(hex) {
            siting.add(cast(country, hex, &odds, writer));
        }
    }
    siting.castings.sort_by_key(|casting| casting.hex);
    siting.castings
}

impl<'c> Siting<'_, '_, 'c> {
    fn add(&mut self, casting: Option<HexCasting<'c>>) {
        let Some(casting) = casting else { return };
        self.taken[casting.hex] = true;
        self.seats.extend(casting.row.site_type.holds_territory().then_some(casting.hex));
        self.castings.push(casting);
    }

    fn has_elbow_room(&self, hex: Hex) -> bool {
        self.taken.neighbours(hex).all(|next| !self.taken[next])
    }

    /// At one end of the longest heights, or failing those of any named tract.
    fn add_legend(&mut self, writer: &mut Writer<'c>) {
        let is_inland = |hex| self.taken.way_off(hex).is_none();
        let ends = self.country.land.tracts.iter().filter(|tract| !tract.terrain.is_water()).flat_map(|tract| {
            let head = far_end(tract, tract.hexes[0]);
            let is_high = matches!(tract.terrain, Terrain::Mountains | Terrain::Hills);
            let next_to_ends = tract.hexes.iter().copied().filter(move |hex| hex.distance(head) == 1);
            let ends = [head, far_end(tract, head)].map(|hex| (true, hex));
            let spots = ends.into_iter().chain(next_to_ends.map(|hex| (false, hex)));
            let length = move |hex: Hex| hex.distance(far_end(tract, hex)).min(6);
            spots.map(move |(is_end, hex)| ((is_high, is_end, length(hex) + u32::from(is_inland(hex)) * 4), hex))
        });
        let best =
            ends.filter(|&(_, hex)| !self.taken[hex]).max_by_key(|&(rank, hex)| (rank, self.has_elbow_room(hex)));
        let is_legend = |row: &SiteRow| u32::from(row.site_type == SiteType::Legend);
        self.add(best.and_then(|(_, hex)| cast(self.country, hex, is_legend, writer)));
    }

    /// Puts a wanted row where it has the most room. False if none fits anywhere.
    fn add_best(&mut self, wanted: impl Fn(&SiteRow) -> bool, writer: &mut Writer<'c>) -> bool {
        let country = self.country;
        let rows: Vec<&SiteRow> = writer.content.region.site.iter().filter(|row| wanted(row) && !row.afloat).collect();
        let start = writer.rng.index(self.free.len());
        let suits = |&hex: &Hex| {
            let spot = (hex, country.facts(hex));
            rows.iter().any(|row| fits(country, row, spot, writer))
        };
        let shortlist = |is_crowded: bool| {
            let hexes = self.free[start..].iter().chain(&self.free[..start]).copied();
            let free = hexes.filter(|&hex| !self.taken[hex] && (is_crowded || self.has_elbow_room(hex)));
            Vec::from_iter(free.filter(suits).take(SHORTLIST))
        };
        let room = |&hex: &Hex| {
            let from_seats = self.seats.iter().map(|seat| seat.distance(hex)).min().unwrap_or(0).min(4);
            (from_seats + u32::from(self.taken.way_off(hex).is_none()) * 2, country.links[hex].best_way().is_none())
        };
        let best = [false, true].into_iter().find_map(|is_crowded| shortlist(is_crowded).into_iter().max_by_key(room));
        self.add(best.and_then(|hex| cast(country, hex, |row| u32::from(wanted(row)), writer)));
        best.is_some()
    }

    /// One of each kind, and a second of another where the land has no place for one.
    fn add_maps(&mut self, count: usize, writer: &mut Writer<'c>) {
        let mut left = count;
        for kind in [SiteMapKind::ALL; 3].concat() {
            if left == 0 {
                return;
            }
            let unmapped =
                |castings: &[HexCasting]| castings.iter().rposition(|c| !c.is_mapped && c.row.map == Some(kind));
            if unmapped(&self.castings).is_none() {
                self.add_best(|row| row.map == Some(kind) && !row.site_type.is_fixed(), writer);
            }
            if let Some(i) = unmapped(&self.castings) {
                self.castings[i].is_mapped = true;
                left -= 1;
            }
        }
    }
}
