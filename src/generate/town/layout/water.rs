//! The river and the shore, placed as the hex has them, with the bridges and piers that streets need.

use super::{Draft, Setback};
use crate::geometry::plots::convex;
use crate::geometry::plots::line::{self, unit};
use crate::geometry::{Point, Vec2, heading};
use crate::model::town::{LandUse, PIER_WIDTH, Points, StreetKind, TownOutline, TownRiver};
use crate::model::{RiverReach, Shore};

/// In feet, of a stream, a river and a great river at a small town.
const RIVER_WIDTHS: [f64; 3] = [30.0, 62.0, 115.0];
/// From the bank to the middle of the street that follows it: room for one row of houses.
pub const RIVERSIDE: f64 = 46.0;

/// Towards its source, and towards its mouth.
fn legs(reach: &RiverReach) -> [Vec2; 2] {
    let to = reach.to.vector();
    [if reach.from == reach.to { -to } else { reach.from.vector() }, to]
}

impl Draft<'_> {
    pub(super) fn add_water(&mut self) {
        let settlement = self.settlement;
        self.layout.shore = settlement.shore.as_ref().map(|shore| self.shoreline(shore));
        if let Some((ring, shore)) = self.layout.shore.as_ref().zip(settlement.shore.as_ref()) {
            self.sea_from = convex::span(ring, shore.side.vector()).0;
        }
        self.layout.river = settlement.river.as_ref().map(|reach| self.river(reach));
        self.survey();
    }

    /// Past the corners of the map.
    pub(super) fn far(&self) -> f64 {
        self.layout.span() * 1.45
    }

    pub(super) fn river_width(&self) -> f64 {
        let scale = if self.is_village() { 0.75 } else { 1.0 + 0.9 * self.grandeur() };
        let scale = scale * if self.layout.outline == TownOutline::TwoBanks { 1.45 } else { 1.0 };
        self.settlement.river.as_ref().map_or(0.0, |reach| RIVER_WIDTHS[reach.width.clamp(1, 3) as usize - 1] * scale)
    }

    fn shoreline(&mut self, shore: &Shore) -> Points {
        let (out, radius, far) = (shore.side.vector(), self.radius, self.far());
        let river = self.settlement.river.iter().flat_map(|reach| [reach.from, reach.to]);
        let used: Vec<Vec2> =
            self.settlement.roads.iter().map(|road| road.side).chain(river).map(|side| side.vector()).collect();
        // Beyond a harbour's headlands, the shore falls back.
        let recess = if self.figure.bay.is_some() { 0.35 } else { 0.0 };
        // Where a road or the river leaves by the next side, the land runs out to carry it, and makes a bay.
        let [left, right] = [-1.0, 1.0].map(|hand| {
            let needs_land = used.iter().any(|way| way.dot(line::turned(out, hand / 6.0)) > 0.9);
            if needs_land { self.rng.real(0.95, 1.1) } else { self.rng.real(-0.1, 0.45) - recess }
        });
        let nearest = (radius * self.rng.real(0.36, 0.5)).max(self.square_radius() * 1.15 + 95.0);
        let count = 170;
        let margin = (-count / 2..=count / 2).map(|i| {
            let across = f64::from(i) / f64::from(count) * 2.0 * far;
            let (nearest, along) = match self.figure.bay {
                Some(bay) => (bay.margin(across), (across.abs() - bay.half_width * 1.3).max(0.0)),
                None => (nearest, across),
            };
            let bend = (along * along + radius * radius * 0.16).sqrt() - radius * 0.4;
            let wave = |wavelength: f64| self.noise.at(Point::new(across, 900.0), wavelength) * wavelength;
            let wildness = (across.abs() / radius).clamp(0.35, 1.3);
            let ragged = (wave(radius * 1.1) * 0.08 + wave(radius * 0.3) * 0.07 * wildness) * wildness;
            (out * (nearest + bend * if i < 0 { left } else { right } + ragged) + out.turn_90() * across).to_point()
        });
        let corners = [1.0, -1.0].map(|hand| (out * far * 1.6 + out.turn_90() * far * hand).to_point());
        Points::new(margin.chain(corners))
    }

    /// Which way the river lies from the square. Without one, any way.
    pub(super) fn riverward(&mut self) -> Vec2 {
        let Some([from, to]) = self.settlement.river.as_ref().map(legs) else {
            return heading(self.rng.real(0.0, 1.0));
        };
        let seaward = self.settlement.shore.as_ref().map_or(Vec2::ZERO, |shore| shore.side.vector());
        if (from + to).length() > 0.1 {
            let inner = unit(from + to);
            // The town lies outside the bend, unless that would squeeze the river against the shore.
            if inner.dot(seaward) > 0.6 { -inner } else { inner }
        } else {
            let hand = to.turn_90() * *self.rng.pick(&[-1.0, 1.0]);
            if hand.dot(seaward) > 0.1 { -hand } else { hand }
        }
    }

    /// Two legs, towards the sides that it comes from and goes to, joined by a bend that clears the square.
    fn river(&mut self, reach: &RiverReach) -> TownRiver {
        let ([from, to], width, radius, far) = (legs(reach), self.river_width(), self.radius, self.far());
        let (aside, clearance) = (self.figure.riverward, self.figure.river_off);
        let sway = radius.max(width * 5.0).max(330.0);
        let course_at = |offset: f64| {
            let bend = (aside * offset).to_point();
            let round = (offset * 0.8).min(far * 0.3).max(width * 3.0);
            let legs = [
                from * (far * 1.15 + offset),
                from * round * 2.0,
                from * round,
                Vec2::ZERO,
                to * round,
                to * round * 2.0,
                to * (far * 1.15 + offset),
            ];
            let even = line::resampled(&line::smoothed(&legs.map(|leg| bend + leg), 3), far / 45.0);
            let meander = |_, at: Point| self.noise.at(at + (5000.0, 0.0), sway * 1.5) * sway * 0.13;
            line::smoothed(&line::shifted(&even, meander), 1)
        };
        let mut tried = (0..40).map(|step| course_at(clearance * (0.4 + 0.08 * f64::from(step))));
        let course = tried
            .find(|course| line::distance(course, Point::ZERO) >= clearance)
            .unwrap_or_else(|| course_at(clearance));
        let course = line::resampled(&course, far / 75.0);
        let half_width = |at: Point| {
            let from_shore = self.layout.shore.as_ref().map_or(f64::MAX, |ring| line::distance(ring, at));
            let mouth = if self.layout.is_at_sea(at) { 1.0 } else { (1.0 - from_shore / (width * 2.5)).max(0.0) };
            width / 2.0 * (1.0 + 0.2 * self.noise.at(at, width * 6.0) + 0.6 * mouth * mouth)
        };
        TownRiver([-1.0, 1.0].map(|hand| Points::new(line::shifted(&course, |_, at| hand * half_width(at)))))
    }

    pub(super) fn add_bridges_and_piers(&mut self) -> Result<(), Setback> {
        let (ferries, streets): (Vec<_>, Vec<_>) =
            self.layout.streets.iter().partition(|street| street.kind == StreetKind::Ferry);
        let crossings = streets
            .iter()
            .filter(|_| self.layout.river.is_some())
            .flat_map(|street| line::runs(&line::resampled(&street.line, 4.0), |at| self.is_wet(at, 5.0)));
        let crossings: Vec<Vec<Point>> = crossings.collect();
        let span = |run: &Vec<Point>| Points::new([run[0], run[run.len() - 1]]);
        let is_sound = |run: &Vec<Point>| {
            let (bridge, is_short) = (span(run), line::length(run) < self.river_width() * 1.7 + 24.0);
            is_short
                && bridge.len() == 2
                && run.iter().all(|&at| line::distance(&bridge, at) < 9.0 && !self.layout.is_at_sea(at))
        };
        if !crossings.iter().all(is_sound) {
            return Err(Setback::NoRoomFor("a bridge"));
        }
        let landings = ferries.iter().map(|ferry| {
            let start = ferry.line.start();
            Points::new([start, start + unit(ferry.line[1] - start) * 75.0])
        });
        (self.layout.bridges, self.layout.piers) = (crossings.iter().map(span).collect(), landings.collect());
        self.survey();
        self.add_piers()
    }

    fn add_piers(&mut self) -> Result<(), Setback> {
        let navigable =
            self.layout.river.as_ref().filter(|_| self.settlement.river.as_ref().is_some_and(|reach| reach.width > 1));
        let (bank, reach) = match (&self.layout.shore, navigable) {
            (Some(ring), _) => (ring.to_vec(), self.radius * 0.07 + 32.0),
            (None, Some(river)) => (river.ring(), self.river_width() * 0.3),
            (None, None) => return Ok(()),
        };
        let quays = self.layout.streets.iter().filter(|street| street.kind == StreetKind::Waterside);
        let mut roots: Vec<Point> = quays.flat_map(|street| line::resampled(&street.line, 14.0)).collect();
        roots.retain(|&root| line::distance(&bank, root) < RIVERSIDE + 10.0);
        roots.sort_by(|a, b| a.to_vec2().length().total_cmp(&b.to_vec2().length()));
        let wanted = if self.is_village() {
            1 + self.settlement.population as usize / 300
        } else {
            4 + (self.grandeur() * 9.0) as usize
        } + usize::from(self.figure.bay.is_some()) * if self.is_village() { 1 } else { 3 };
        for root in roots {
            let edge = line::nearest(&bank, root).at;
            let out = unit(edge - root);
            let tip = edge + out * reach * self.rng.real(0.7, 1.2);
            let berth =
                line::band((edge, tip), if self.figure.bay.is_some() { 125.0 } else { 75.0 } + 90.0 * self.grandeur());
            let is_clear = self.plots.under(&berth, 0.0).all(|plot| match plot.what {
                LandUse::Street(i) => self.layout.streets[i].kind == StreetKind::Waterside,
                cover => cover == LandUse::Water,
            });
            if self.layout.piers.len() < wanted && is_clear && self.is_wet(tip, 1.0) {
                self.plots.add(line::band((root, tip), PIER_WIDTH), LandUse::Pier);
                self.layout.piers.push(Points::new([root, tip]));
            }
        }
        if self.layout.piers.is_empty() { Err(Setback::NoRoomFor("a dock")) } else { Ok(()) }
    }
}
