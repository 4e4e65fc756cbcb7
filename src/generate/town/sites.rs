//! Chooses the trades that a settlement has, and a site on the map for each.

use super::Clerk;
use crate::content::town::{Keyed, QuarterKind, Siting, TradeRow};
use crate::geometry::plots::{convex, line};
use crate::geometry::{Point, polygon};
use crate::model::town::{
    Building, HOME_PLACES, OUTLYING_PLACES, PlaceOnMap, SERVICES, StreetKind, TownPlace, YardKind,
};
use crate::model::{Text, TownSize};

/// The chance that an outlying settlement keys a service, or another business, that the home town always does.
const SERVICE_PERCENT: u32 = 55;
const BUSINESS_PERCENT: u32 = 15;
/// The story gives parts to ten of the home town's keepers, besides those whom its plot names.
const FEWEST_KEEPERS: usize = 12;

impl<'c> Clerk<'_, 'c> {
    fn places_wanted(&self) -> usize {
        let root = self.settlement.population.isqrt() as usize;
        let (wanted, limits) =
            if self.is_home { (14 + root / 6, HOME_PLACES) } else { (1 + root / 4, OUTLYING_PLACES) };
        wanted.clamp(*limits.start(), *limits.end())
    }

    pub(super) fn choose_places(&mut self) {
        let (people, context, wanted) = (self.settlement.population, self.scope.context, self.places_wanted());
        let rows: Vec<&'c TradeRow> =
            self.tables.trade.iter().filter(|row| people >= row.from && row.needs.hold(context)).collect();
        let mut chosen: Vec<(&'c TradeRow, PlaceOnMap)> = Vec::new();
        for keyed in [Keyed::Always, Keyed::Home] {
            for &row in rows.iter().filter(|row| row.keyed == keyed) {
                let chance = match row.site {
                    _ if keyed == Keyed::Always || self.is_home => 100,
                    _ if SERVICES.contains(&row.kind.as_str()) => SERVICE_PERCENT,
                    Siting::Square | Siting::Graveyard | Siting::Gate => 0,
                    _ => BUSINESS_PERCENT,
                };
                if self.writer.rng.percent(chance) && chosen.len() < wanted {
                    self.settle(row, &mut chosen);
                }
            }
        }
        let staples = chosen.len();
        let mut spare: Vec<&'c TradeRow> = rows.into_iter().filter(|row| row.keyed == Keyed::Sometimes).collect();
        while chosen.len() < wanted {
            let unkept = chosen.iter().filter(|(row, _)| row.role.is_none()).count();
            let needs_keeper =
                self.is_home && unkept + FEWEST_KEEPERS >= wanted && spare.iter().any(|row| row.role.is_some());
            // A trade that few settlements can support comes up the more where one can.
            let weight = |row: &TradeRow| row.needs.weight() + 1 + row.from.max(1).ilog10();
            let cards = spare.iter().enumerate().map(|(i, row)| (i, !row.look.card(), weight(row)));
            let cards = cards.filter(|&(i, ..)| !needs_keeper || spare[i].role.is_some());
            let Some(drawn) = self.writer.deck.draw(&mut self.writer.rng, cards) else { break };
            self.settle(spare.remove(drawn), &mut chosen);
        }
        let clockwise =
            |site: PlaceOnMap| self.layout.spot(site).map_or(0, |at| (libm::atan2(-at.x, at.y) * 1000.0) as i32);
        chosen[staples..].sort_by_key(|&(row, site)| (row.hidden, clockwise(site)));
        for (row, site) in chosen {
            self.trades.push(row);
            self.places.push(TownPlace {
                kind: row.kind.clone(),
                label: row.label.as_ref().unwrap_or(&row.kind).clone(),
                name: String::new(),
                site,
                is_hidden: row.hidden,
                look: Text::default(),
                offer: Text::default(),
                stock: Vec::new(),
                overcharge: 0,
                haggling: Text::default(),
                god: None,
            });
        }
    }

    /// Adds a trade, unless the settlement has one of its kind or no site for it.
    fn settle(&mut self, row: &'c TradeRow, chosen: &mut Vec<(&'c TradeRow, PlaceOnMap)>) {
        if chosen.iter().all(|(other, _)| other.kind != row.kind) {
            let taken: Vec<PlaceOnMap> = chosen.iter().map(|&(_, site)| site).collect();
            chosen.extend(self.site(row.site, &taken).map(|site| (row, site)));
        }
    }

    fn site(&mut self, siting: Siting, taken: &[PlaceOnMap]) -> Option<PlaceOnMap> {
        let layout = &self.layout;
        let yards = |kind| {
            (0..).zip(&layout.yards).filter(|(_, yard)| yard.kind == kind).map(|(i, _)| PlaceOnMap::Yard(i)).collect()
        };
        let sites: Vec<PlaceOnMap> = match siting {
            Siting::Square => vec![PlaceOnMap::Square],
            Siting::Graveyard => yards(YardKind::Graveyard),
            Siting::Park => yards(YardKind::Park),
            Siting::Wayside => yards(YardKind::Wayside),
            Siting::Pier => (0..layout.piers.len() as u32).map(PlaceOnMap::Pier).collect(),
            Siting::Landmark(purpose) => (0..)
                .zip(&layout.buildings)
                .filter(|(_, it)| it.purpose == Some(purpose))
                .map(|(i, _)| PlaceOnMap::Building(i))
                .collect(),
            _ => return self.house(siting, taken),
        };
        sites.into_iter().find(|site| !taken.contains(site))
    }

    /// The free house that suits best: large, on a good street, and not hard by another keyed place.
    fn house(&mut self, siting: Siting, taken: &[PlaceOnMap]) -> Option<PlaceOnMap> {
        let (layout, rng) = (&self.layout, &mut self.writer.rng);
        let (cell, edge) = (layout.cell(), line::closed(&layout.edge));
        let gates = layout.wall.iter().flat_map(|wall| &wall.gates);
        let from_way_in = |at: Point| {
            gates
                .clone()
                .map(|gate| gate.at().distance(at))
                .reduce(f64::min)
                .unwrap_or_else(|| line::distance(&edge, at))
        };
        let others: Vec<Point> = taken.iter().filter_map(|&site| layout.spot(site)).collect();
        let is_village = self.settlement.size == TownSize::Village;
        let mut cost = |house: &Building| {
            let (at, street) = (house.roofs[0].start(), layout.streets[house.street as usize].kind);
            let cells_out = at.to_vec2().length() / cell;
            // The wrong street or quarter counts for about as much as eight cells of distance.
            let unfitness = match siting {
                Siting::Waterside if street != StreetKind::Waterside => return None,
                Siting::Gate => {
                    from_way_in(at) / cell * 0.6
                        + 5.0 * f64::from(street != StreetKind::Main)
                        + 1.5 * f64::from(!polygon::contains(&layout.edge, at))
                }
                Siting::Outskirts => -cells_out * 0.5,
                Siting::Quarter(QuarterKind::Market | QuarterKind::Rich) if is_village => cells_out * 0.4,
                Siting::Quarter(kind) => {
                    let is_elsewhere = layout.quarter_at(at).is_some_and(|quarter| quarter.kind != kind);
                    4.0 * f64::from(is_elsewhere) + (cells_out - 12.0).max(0.0) * 0.5
                }
                _ => cells_out * 0.1,
            };
            let nearest = others.iter().map(|other| other.distance_squared(at)).fold(f64::MAX, f64::min).sqrt() / cell;
            let meanness = f64::from(street == StreetKind::Lane) * 0.7 - convex::area(&house.roofs[0]) / 900.0;
            Some(unfitness + meanness + (3.5 - nearest).max(0.0) + rng.real(0.0, 1.5))
        };
        let houses = (0..)
            .zip(&layout.buildings)
            .filter(|(i, it)| it.purpose.is_none() && !taken.contains(&PlaceOnMap::Building(*i)));
        let costed = houses.filter_map(|(i, house)| Some((cost(house)?, i)));
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, i)| PlaceOnMap::Building(i))
    }
}
