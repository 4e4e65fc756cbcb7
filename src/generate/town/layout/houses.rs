//! Lines every street with houses, and keeps as many as the people need, the best placed first.

use super::lots::BuildingLot;
use super::{Draft, MOST_SPARE, Setback};
use crate::content::town::QuarterKind;
use crate::geometry::Point;
use crate::geometry::plots::convex;
use crate::geometry::plots::line::{self, unit};
use crate::geometry::polygon::Ring;
use crate::model::town::{LandUse, Points, StreetKind, TownForm, TownOutline, buildings_for};

/// A street is walked in steps of this many feet.
const PACE: f64 = 2.0;
/// Paces from the corner of a house to a point that is sure to be part of it.
const DOORSTEP: usize = 4;
const NARROWEST: f64 = 12.0;
/// A terraced house may be cut down to this share of its area, to fit a corner.
const LEAST_OF_A_TERRACE: f64 = 0.52;
/// A lot of a worse rank is too far out to count.
const WORST_RANK: f64 = 1.12;
const FARMSTEAD_PERCENT: u32 = 4;
const WING_PERCENT: u32 = 45;

struct House {
    roof: Ring,
    lot: BuildingLot,
    /// Low for the lots that are built on first.
    rank: f64,
}

/// The measures of the next house, in feet.
struct Pattern {
    width: f64,
    depth: f64,
    set_back: f64,
    gap: f64,
    is_terraced: bool,
}

/// Whether a roof is broad and square enough, once its corners are on whole feet.
pub fn is_habitable(roof: &[Point]) -> bool {
    let roof = Points::new(roof.iter().copied());
    let grain = convex::grain(&roof);
    let (long, short) = (convex::extent(&roof, grain), convex::extent(&roof, grain.turn_90()));
    short >= NARROWEST && long < short * 4.0 && convex::area(&roof) > 0.72 * long * short
}

impl Draft<'_> {
    pub(super) fn add_houses(&mut self, is_fussy: bool) -> Result<(), Setback> {
        let mut houses = Vec::new();
        for street in 0..self.layout.streets.len() {
            if self.layout.streets[street].kind != StreetKind::Ferry {
                [1.0, -1.0].into_iter().for_each(|hand| self.line_street(street, hand, &mut houses));
            }
        }
        let wanted = (buildings_for(self.settlement.population) as usize).saturating_sub(self.layout.buildings.len());
        let share = houses.len() as f64 / wanted.max(1) as f64;
        let is_compact = !self.is_village() || (self.settlement.walled && wanted > 40);
        if share < 1.0 || (is_fussy && is_compact && share > MOST_SPARE) {
            return Err(Setback::Lots(share));
        }
        houses.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        houses.truncate(wanted);

        let first = self.layout.buildings.len();
        for house in &houses {
            let storeys = self.storeys(house.lot.front);
            self.add_building(vec![house.roof.clone()], house.lot, storeys, None);
        }
        self.trim_lanes();
        self.survey();
        self.trim_watersides();
        self.survey();
        houses.iter().zip(first..).for_each(|(house, number)| self.add_wing(house, number));
        Ok(())
    }

    fn line_street(&mut self, number: usize, hand: f64, houses: &mut Vec<House>) {
        let street = &self.layout.streets[number];
        let (kind, half_width, points) =
            (street.kind, f64::from(street.width) / 2.0, line::resampled(&street.line, PACE));
        let mut paces = 0;
        while let Some(&start) = points.get(paces) {
            // Most of a lane's sides are the backs of other houses, which one point is enough to tell.
            let ahead = points[(paces + DOORSTEP).min(points.len() - 1)];
            if self.plots.covers(ahead + unit(ahead - start).turn_90() * hand * (half_width + NARROWEST * 0.8)) {
                paces += 2;
                continue;
            }
            let pattern = self.pattern(start);
            let span = (pattern.width / PACE) as usize;
            let end = points[(paces + span).min(points.len() - 1)];
            let mut back = unit(end - start).turn_90() * hand;
            if !pattern.is_terraced {
                back = line::turned(back, self.rng.real(-0.012, 0.012));
            }
            let lot = BuildingLot {
                front: start.midpoint(end) + back * (half_width + pattern.set_back),
                back,
                street: number,
            };
            let rank = self.rank(lot.point(0.0, pattern.depth / 2.0), kind);
            if rank > WORST_RANK || start.distance(end) < NARROWEST {
                paces += span;
            } else if let Some(roof) = self.roof(lot, span as f64 * PACE, &pattern) {
                self.plots.add(roof.clone(), LandUse::Building(0));
                houses.push(House { roof, lot, rank });
                paces += span + (pattern.gap / PACE) as usize;
            } else {
                paces += 2;
            }
        }
    }

    fn roof(&self, lot: BuildingLot, width: f64, pattern: &Pattern) -> Option<Ring> {
        const ELBOW_ROOM: f64 = 5.0;
        let whole = lot.plot(width, pattern.depth);
        if !pattern.is_terraced {
            let garden =
                lot.rect([-width / 2.0 - ELBOW_ROOM, width / 2.0 + ELBOW_ROOM], [-1.0, pattern.depth + ELBOW_ROOM]);
            return self.is_free(&garden).then_some(whole);
        }
        let roof = convex::blunted(self.plots.trimmed(&whole, LEAST_OF_A_TERRACE)?, 1.6);
        let fronts = convex::span(&roof, lot.back).0 < lot.front.to_vec2().dot(lot.back) + 5.0;
        (is_habitable(&roof) && fronts && self.is_on_land(&roof)).then_some(roof)
    }

    fn pattern(&mut self, at: Point) -> Pattern {
        let remoteness = self.remoteness(at);
        let is_hemmed_in = (self.settlement.walled || self.layout.slope > 0) && !self.lobe_at(at).is_suburb;
        let terraced_to = if is_hemmed_in { 1.0 } else { 0.8 + 0.2 * self.noise.at(at, 300.0) };
        let (is_village, quarter) = (self.is_village(), self.layout.quarter_at(at).map(|quarter| quarter.kind));
        let (bulk, is_tight) = (1.0 + 0.3 * self.grandeur(), self.settlement.walled || !is_village);
        let rng = &mut self.rng;
        if is_village || remoteness > terraced_to {
            let (long, short) = (rng.real(26.0, 42.0), rng.real(17.0, 23.0));
            let (width, depth) = if rng.percent(62) { (long, short) } else { (short, long) };
            let gap = if is_tight { rng.real(6.0, 14.0) } else { rng.real(8.0, 22.0 + 26.0 * remoteness) };
            let set_back = rng.real(3.0, if is_tight { 8.0 } else { 15.0 });
            return Pattern { width: width * bulk, depth: depth * bulk, set_back, gap, is_terraced: false };
        }
        let (widths, depths, gap_percent) = match quarter {
            Some(QuarterKind::Rich) => ([26.0, 46.0], [26.0, 38.0], 45),
            Some(QuarterKind::Docks) => ([19.0, 32.0], [32.0, 48.0], 18),
            Some(QuarterKind::Poor) => ([15.0, 24.0], [20.0, 32.0], 14),
            Some(QuarterKind::Market) => ([19.0, 32.0], [32.0, 44.0], 6),
            _ => ([17.0, 32.0], [25.0, 38.0], 16),
        };
        Pattern {
            width: rng.real(widths[0], widths[1]) * bulk,
            depth: rng.real(depths[0], depths[1]) * bulk,
            set_back: rng.real(0.4, 2.2),
            gap: if rng.percent(gap_percent) { rng.real(4.0, 9.0) } else { 0.0 },
            is_terraced: true,
        }
    }

    fn rank(&mut self, at: Point, kind: StreetKind) -> f64 {
        let remoteness = self.remoteness(at);
        let is_highway = matches!(kind, StreetKind::Main | StreetKind::Track);
        if is_highway && remoteness > 1.2 && self.settlement.population > 150 && self.rng.percent(FARMSTEAD_PERCENT) {
            return 0.5;
        }
        let pull = match (self.layout.form, kind) {
            (_, StreetKind::Square) => 0.0,
            (TownForm::Bank, StreetKind::Waterside) => 0.45,
            (_, StreetKind::Main) if self.layout.outline == TownOutline::Ribbon => 0.55,
            (_, StreetKind::Main | StreetKind::Track) => 0.75,
            (_, StreetKind::Waterside) => 0.85,
            _ => 1.0,
        };
        let luck = 0.12 * self.noise.at(at, 240.0) + self.rng.real(-0.04, 0.04);
        match (self.settlement.walled, self.settlement.walled && self.is_within(at, 0.0)) {
            (_, true) => remoteness * pull * 0.85 + luck,
            _ if self.lobe_at(at).is_suburb => remoteness * pull + luck,
            // Suburbs start at the gates, and villagers stay behind their palisade.
            (true, _) if self.is_village() => remoteness * 0.95 + luck,
            (true, _) => 0.55 + (remoteness - 1.0) * 1.3 + luck,
            _ => remoteness * pull + luck,
        }
    }

    fn storeys(&mut self, at: Point) -> u8 {
        let tallest = if self.is_village() { 0.7 } else { 1.6 + 3.4 * self.grandeur() };
        (1.0 + tallest * (1.15 - self.remoteness(at) * 0.7).max(0.0) * self.rng.real(0.6, 1.0)
            + self.rng.real(0.0, 0.5)) as u8
    }

    /// A lower roof at the back, where there is room.
    fn add_wing(&mut self, house: &House, number: usize) {
        let lot = house.lot;
        let (width, depth) = (convex::extent(&house.roof, lot.back.turn_90()), convex::extent(&house.roof, lot.back));
        // A city's roofs are too small on the page for many to show.
        let chance = WING_PERCENT - (self.grandeur() * 30.0) as u32;
        if width < 22.0 || convex::area(&house.roof) < width * depth * 0.95 || !self.rng.percent(chance) {
            return;
        }
        let lot = BuildingLot { front: convex::middle(&house.roof), ..lot };
        let (wing, hand) = ((width * 0.5).clamp(12.0, 19.0), *self.rng.pick(&[-1.0, 1.0]));
        let across = [hand * (width / 2.0 - wing), hand * width / 2.0];
        let roof = convex::clockwise(lot.rect(across, [0.0, depth / 2.0 + self.rng.real(10.0, 20.0)]));
        if self.plots.under(&roof, 0.0).all(|plot| plot.what == LandUse::Building(number)) && self.is_on_land(&roof) {
            self.plots.add(roof.clone(), LandUse::Building(number));
            self.layout.buildings[number].roofs.push(Points::new(roof));
        }
    }
}
