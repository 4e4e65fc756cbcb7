//! The streets that cross the main ones: along the water, round the town, and over the river.

use super::Draft;
use super::roads::{STEP, WALLSIDE};
use super::water::RIVERSIDE;
use crate::geometry::plots::line;
use crate::geometry::{Point, polygon};
use crate::model::town::{LandUse, StreetKind, TownOutline};

/// From the shore to the middle of the quay.
const QUAYSIDE: f64 = 24.0;
/// In feet, besides three times the river's width.
const BETWEEN_BRIDGES: f64 = 230.0;

impl Draft<'_> {
    /// Streets along the water, and round the town.
    pub(super) fn add_cross_streets(&mut self) {
        let width = if self.is_village() { 12.0 } else { 15.0 + 9.0 * self.grandeur() };
        let mut banks = Vec::new();
        if let Some(river) = &self.layout.river {
            banks.extend([(0, -RIVERSIDE), (1, RIVERSIDE)].map(|(i, by)| line::shifted(&river.0[i], |_, _| by)));
        }
        banks.extend(
            self.layout
                .shore
                .iter()
                .map(|ring| line::shifted(&line::smoothed(&ring[..ring.len() - 2], 1), |_, _| QUAYSIDE + width / 4.0)),
        );
        let walled = self.settlement.walled;
        for bank in banks {
            let is_open = |at: Point| {
                let is_in_town = if walled { self.is_within(at, 24.0) } else { self.remoteness(at) < 1.15 };
                (is_in_town || self.is_in_suburb(at, 24.0)) && !self.is_wet(at, width / 2.0 + 3.0)
            };
            let runs = line::runs(&line::resampled(&line::smoothed(&bank, 1), STEP), is_open);
            self.add_if_joined(StreetKind::Waterside, width, runs);
        }

        let outline = self.layout.outline;
        let beside_edge = |by: f64| -> Vec<Point> {
            self.rim.iter().zip(polygon::normals(&self.rim)).map(|(&at, out)| at + out * by).collect()
        };
        let (mut rings, is_large) = (Vec::new(), self.radius > 850.0);
        // What follows the wall is a ribbon's back lane, and a hill's highest contour.
        let is_rimmed = match outline {
            TownOutline::Ribbon | TownOutline::Hilltop => walled || !self.is_village(),
            TownOutline::Outgrown => self.radius > 600.0,
            _ => walled,
        };
        if is_rimmed && self.radius > 260.0 && self.settlement.population > 200 {
            rings.push((beside_edge(-WALLSIDE), false));
        }
        let shares: &[f64] = match (outline, is_large, walled) {
            _ if self.is_village() => &[],
            (TownOutline::Hilltop, true, _) => &[0.35, 0.64],
            (TownOutline::Hilltop, ..) | (TownOutline::Round, true, true) => &[0.55],
            (TownOutline::Round, false, false) => &[0.68],
            (TownOutline::Round, true, false) => &[0.45, 0.8],
            _ => &[],
        };
        for share in shares {
            let corner =
                |&at: &Point| (at.to_vec2() * (share + 0.07 * self.noise.at(at, self.radius * share * 1.6))).to_point();
            rings.push((self.rim.iter().map(corner).collect::<Vec<Point>>(), true));
        }
        let evened = |ring: &[Point]| line::resampled(&line::smoothed(&line::closed(ring), 2), STEP);
        let ditchside =
            (outline == TownOutline::Outgrown && !self.is_village()).then(|| evened(&beside_edge(WALLSIDE * 1.2)));
        for (ring, may_bridge) in rings {
            let runs = self.dry_runs(&evened(&ring), may_bridge, |at| self.is_within(at, 20.0));
            self.add_if_joined(StreetKind::Ring, width, runs);
        }
        if let Some(ring) = ditchside {
            let runs = self.dry_runs(&ring, false, |at| self.is_in_suburb(at, 20.0));
            self.add_if_joined(StreetKind::Ring, width, runs);
        }
        if outline == TownOutline::TwoBanks && !self.is_village() {
            let new = self.figure.lobes[1];
            let ends = [-1.0, 1.0].map(|hand| new.centre + new.along * hand * self.radius * 0.8);
            let margin = if walled { WALLSIDE - STEP } else { 20.0 };
            let is_clear = |at: Point| self.is_within(at, margin) && !self.is_wet(at, RIVERSIDE + 40.0);
            let runs = line::runs(&line::resampled(&ends, STEP), is_clear);
            self.add_if_joined(StreetKind::Main, width * 1.2, runs);
        }
    }

    /// The stretches of a line that stop at the waterside streets, or that cross the river where it does so squarely.
    fn dry_runs(&self, ring: &[Point], may_bridge: bool, is_built_up: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
        let is_waterside = |at: Point| {
            self.layout
                .river
                .as_ref()
                .is_some_and(|river| river.0.iter().any(|bank| line::distance(bank, at) < RIVERSIDE - 7.0))
                || self.is_wet(at, QUAYSIDE - 5.0)
        };
        let is_bridge = |run: &Vec<Point>| {
            let is_short = line::length(run) < (self.river_width() + RIVERSIDE * 2.0) * 1.1;
            let is_clear = |&at: &Point| {
                !self.layout.is_at_sea(at)
                    && !self.is_near(
                        at,
                        60.0,
                        |cover| matches!(cover, LandUse::Street(i) if self.layout.streets[i].kind == StreetKind::Main),
                    )
            };
            may_bridge && is_short && run.iter().any(|&at| self.is_wet(at, 1.0)) && run.iter().all(is_clear)
        };
        let bridged: Vec<Point> = line::runs(ring, is_waterside).into_iter().filter(is_bridge).flatten().collect();
        line::runs(ring, |at| (!is_waterside(at) || bridged.contains(&at)) && is_built_up(at))
    }

    fn add_if_joined(&mut self, kind: StreetKind, width: f64, runs: Vec<Vec<Point>>) {
        for run in runs.iter().filter(|run| line::length(run) > 70.0) {
            let is_street =
                |cover| matches!(cover, LandUse::Street(i) if self.layout.streets[i].kind != StreetKind::Ferry);
            if run.iter().any(|&at| self.is_near(at, 0.5, is_street)) {
                self.add_street(kind, width, run);
            }
        }
    }

    /// Joins the two waterside streets wherever a town would be far from a bridge.
    pub(super) fn add_footbridges(&mut self) {
        let Some(river) = self.layout.river.as_ref().filter(|_| !self.is_village()).map(|river| river.course()) else {
            return;
        };
        let (width, stations) = (self.river_width(), line::stations(&river, 20.0));
        let is_street = |cover| matches!(cover, LandUse::Street(_));
        let mut bridged: Vec<Point> =
            stations.iter().map(|on| on.at).filter(|&at| self.is_near(at, 10.0, is_street)).collect();
        let apart = BETWEEN_BRIDGES + width * if self.layout.outline == TownOutline::TwoBanks { 0.3 } else { 3.0 };
        for on in stations {
            if bridged.iter().any(|other| other.distance(on.at) < apart) || self.remoteness(on.at) > 0.9 {
                continue;
            }
            let landing = |hand: f64| {
                let ray = (on.at, on.at + on.along.turn_90() * hand * (width * 0.7 + RIVERSIDE + 10.0));
                let watersides = self.layout.streets.iter().filter(|street| street.kind == StreetKind::Waterside);
                watersides.flat_map(|street| line::steps(&street.line)).find_map(|step| line::crossing(ray, step))
            };
            let Some(ends) = landing(-1.0).zip(landing(1.0)) else { continue };
            let is_clear = self.plots.under(&line::band(ends, 60.0), 0.0).all(|plot| plot.what != LandUse::Wall);
            let passes_wall = self.settlement.walled && self.is_within(ends.0, 0.0) != self.is_within(ends.1, 0.0);
            if is_clear && !passes_wall && !self.layout.is_at_sea(on.at) {
                self.add_street(StreetKind::Bridge, 13.0 + 6.0 * self.grandeur(), &[ends.0, ends.1]);
                bridged.push(on.at);
            }
        }
    }
}
