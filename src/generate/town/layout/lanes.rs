//! Lanes, which grow as cracks do: each leaves a street squarely and runs until it meets another.
//!
//! Passes go from wide spacing to narrow, so that long streets come first and alleys divide what is left.

use super::Draft;
use super::figure::LanePattern;
use crate::geometry::plots::line::{self, unit};
use crate::geometry::plots::{Plots, bounds};
use crate::geometry::{Point, Vec2};
use crate::model::town::{LandUse, StreetKind, TownForm};

const STEP: f64 = 20.0;
const SHORTEST: f64 = 55.0;
const SHORTEST_DEAD_END: f64 = 95.0;
/// Streets whose directions have a greater cosine than this run side by side, and must keep their distance.
const ALONGSIDE: f64 = 0.72;
/// The least distance between lanes in the last pass: two houses back to back.
const TOWN_SPACING: f64 = 74.0;
const VILLAGE_SPACING: f64 = 150.0;
const STOCKADE_SPACING: f64 = 105.0;

/// The middle lines of the streets.
struct Network(Plots<()>);

impl Network {
    fn add(&mut self, course: &[Point]) {
        line::steps(course).for_each(|(a, b)| self.0.add(vec![a, b], ()));
    }

    /// Where a ray first meets a street, and which way that runs.
    fn cast(&self, from: Point, ray: Vec2) -> Option<(Point, Vec2)> {
        let hits = self.0.near(bounds(&[from, from + ray])).filter_map(|plot| {
            let (a, b) = (plot.shape[0], plot.shape[1]);
            line::crossing((from, from + ray), (a, b)).map(|at| (at, unit(b - a)))
        });
        hits.min_by(|a, b| a.0.distance_squared(from).total_cmp(&b.0.distance_squared(from)))
    }
}

impl Draft<'_> {
    pub(super) fn add_lanes(&mut self) {
        let mut network = Network(Plots::new(self.layout.span()));
        self.layout.streets.iter().for_each(|street| network.add(&street.line));
        let (closest, passes): (f64, &[f64]) = match self.layout.form {
            TownForm::Market => (TOWN_SPACING + 14.0 * self.grandeur(), &[4.0, 2.6, 1.8, 1.35, 1.0, 1.0]),
            _ if self.settlement.walled => (STOCKADE_SPACING, &[1.4, 1.0, 1.0]),
            _ => (VILLAGE_SPACING, &[1.4, 1.0]),
        };
        for &pass in passes {
            let streets = self.layout.streets.iter().filter(|street| street.kind != StreetKind::Ferry);
            let mut starts: Vec<(Point, Vec2)> = Vec::new();
            for station in streets.flat_map(|street| line::stations(&street.line, 24.0 * pass)) {
                if self.remoteness(station.at) < 0.97 {
                    starts.extend([1.0, -1.0].map(|hand| (station.at, station.along.turn_90() * hand)));
                }
            }
            self.rng.shuffle(&mut starts);
            for (start, way) in starts {
                if let Some(lane) = self.grow(&network, start, way, closest * pass, pass < 1.5) {
                    let width =
                        if self.is_village() { 10.0 } else { (8.0 + 2.2 * pass) * (1.0 + 0.35 * self.grandeur()) };
                    self.add_street(StreetKind::Lane, width, &lane);
                    network.add(&lane);
                }
            }
        }
    }

    fn grow(
        &mut self,
        network: &Network,
        start: Point,
        mut way: Vec2,
        spacing: f64,
        may_end: bool,
    ) -> Option<Vec<Point>> {
        let (mut lane, mut at) = (vec![start], start + way * 2.0);
        let curl = self.rng.real(-1.0, 1.0) * if self.is_village() { 0.012 } else { 0.004 };
        let longest = if self.is_village() { self.rng.real(0.5, 1.1) } else { 1.2 } * self.radius;
        for _ in 0..(longest / STEP) as u32 {
            let ahead = network.cast(at, way * STEP * 4.0);
            if let Some((meeting, along)) = ahead.filter(|(meeting, _)| meeting.distance(at) < STEP * 1.5) {
                let is_good =
                    along.dot(way).abs() < ALONGSIDE && start.distance(meeting) > SHORTEST && self.is_open(at, meeting);
                lane.push(meeting);
                return is_good.then_some(lane);
            }
            let next = at + way * STEP;
            let is_crowded = [spacing, -spacing].iter().any(|&reach| {
                let beside = network.cast(next, way.turn_90() * reach);
                beside.is_some_and(|(hit, along)| {
                    along.dot(way).abs() > ALONGSIDE || (lane.len() > 2 && hit.distance(next) < STEP)
                })
            });
            if is_crowded && !self.is_village() {
                return None;
            }
            if is_crowded || self.remoteness(next) > 1.05 || !self.is_open(at, next + way * STEP * 0.7) {
                break;
            }
            lane.push(next);
            at = next;
            way = line::turned(self.steered(at, way, ahead.map(|(_, along)| along)), curl);
        }
        (may_end && line::length(&lane) > SHORTEST_DEAD_END).then_some(lane)
    }

    /// Bends towards meeting the street ahead squarely, or else towards the grain of its part of town.
    fn steered(&self, at: Point, way: Vec2, ahead: Option<Vec2>) -> Vec2 {
        let grain = ahead.unwrap_or_else(|| match self.lobe_at(at).grain {
            LanePattern::About(hub) => line::turned(unit(at - hub), 0.09 * self.noise.at(at, 650.0)),
            LanePattern::Along(along) => along,
        });
        let axis = if grain.dot(way).abs() > grain.cross(way).abs() { grain } else { grain.turn_90() };
        unit(way + axis * axis.dot(way).signum() * if self.is_village() { 0.08 } else { 0.16 })
    }

    fn is_open(&self, from: Point, to: Point) -> bool {
        let ground = line::band((from, to), 22.0);
        self.plots.under(&ground, 0.0).all(|plot| matches!(plot.what, LandUse::Street(_))) && self.is_on_land(&ground)
    }
}
