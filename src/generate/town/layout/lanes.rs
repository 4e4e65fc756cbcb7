//! Lanes, which grow as cracks do: each leaves a street squarely and runs until it meets another.
//!
//! Passes go from wide spacing to narrow, so that long streets come first and alleys divide what is left.

use super::Draft;
use crate::geometry::plots::line::{self, unit};
use crate::geometry::plots::{Plots, bounds};
use crate::geometry::{Point, Vec2};
use crate::model::town::{Cover, Form, Points, StreetKind};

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
        let mut network = Network(Plots::new(self.radius * 1.3));
        self.layout.streets.iter().for_each(|street| network.add(&street.line));
        let (closest, passes): (f64, &[f64]) = match self.layout.form {
            Form::Market => (TOWN_SPACING + 14.0 * self.grandeur(), &[4.0, 2.6, 1.8, 1.35, 1.0, 1.0]),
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

    /// Bends towards meeting the street ahead squarely, or else towards running round the square or away from it.
    fn steered(&self, at: Point, way: Vec2, ahead: Option<Vec2>) -> Vec2 {
        let grain = ahead.unwrap_or_else(|| line::turned(unit(at.to_vec2()), 0.09 * self.noise.at(at, 650.0)));
        let axis = if grain.dot(way).abs() > grain.cross(way).abs() { grain } else { grain.turn_90() };
        unit(way + axis * axis.dot(way).signum() * if self.is_village() { 0.08 } else { 0.16 })
    }

    fn is_open(&self, from: Point, to: Point) -> bool {
        let ground = line::band((from, to), 22.0);
        self.plots.under(&ground, 0.0).all(|plot| matches!(plot.what, Cover::Street(_))) && self.is_on_land(&ground)
    }

    /// Cuts each dead end back to its last house or turning, and drops the lanes that have neither.
    pub(super) fn trim_lanes(&mut self) {
        let mut wanted: Vec<Vec<Point>> = vec![Vec::new(); self.layout.streets.len()];
        self.layout
            .buildings
            .iter()
            .for_each(|building| wanted[building.street as usize].extend(building.roofs[0].iter()));
        // A lane only ever starts and ends on older streets, so the youngest are settled first.
        for number in (0..self.layout.streets.len()).rev() {
            let street = &self.layout.streets[number];
            if street.kind != StreetKind::Lane {
                continue;
            }
            let older_at = |end: Point| -> Vec<usize> {
                let spot = line::band((end - (1.0, 0.0), end + (1.0, 0.0)), 2.0);
                let streets = self.plots.under(&spot, 0.0).filter_map(|plot| match plot.what {
                    Cover::Street(other) if other < number => Some(other),
                    _ => None,
                });
                streets.collect()
            };
            let needed = wanted[number].iter().map(|&at| line::nearest(&street.line, at).distance).reduce(f64::max);
            let course = match needed {
                None => Vec::new(),
                Some(_) if !older_at(street.line.end()).is_empty() => street.line.to_vec(),
                Some(needed) => {
                    let kept =
                        line::stations(&street.line, 4.0).into_iter().filter(|station| station.distance < needed + 8.0);
                    line::simplified(&kept.map(|station| station.at).collect::<Vec<_>>(), 0.4)
                }
            };
            for &end in course.first().into_iter().chain(course.last()) {
                older_at(end).into_iter().for_each(|other| wanted[other].push(end));
            }
            self.layout.streets[number].line = Points::new(course);
        }
        let mut kept = 0;
        let renumbered: Vec<u32> = self
            .layout
            .streets
            .iter()
            .map(|street| {
                kept += u32::from(!street.line.is_empty());
                kept - 1
            })
            .collect();
        self.layout.buildings.iter_mut().for_each(|building| building.street = renumbered[building.street as usize]);
        self.layout.streets.retain(|street| !street.line.is_empty());
    }

    /// Cuts each end of a waterside street back to its last house, pier or turning.
    pub(super) fn trim_watersides(&mut self) {
        for number in 0..self.layout.streets.len() {
            let (layout, street) = (&self.layout, &self.layout.streets[number]);
            if street.kind != StreetKind::Waterside {
                continue;
            }
            let houses = layout.buildings.iter().filter(|it| it.street as usize == number).map(|it| &it.roofs[0]);
            let yards = layout.yards.iter().filter(|it| it.street as usize == number).map(|it| &it.shape);
            let fronts = houses.chain(yards).chain(&layout.piers).flat_map(|shape| shape.iter());
            let stations = line::stations(&street.line, 6.0);
            let is_other = |cover| matches!(cover, Cover::Street(other) if other != number);
            let turnings = stations.iter().filter(|on| self.is_near(on.at, 3.0, is_other)).map(|on| on.distance);
            let needed = fronts.map(|&at| line::nearest(&street.line, at).distance).chain(turnings);
            let (from, to) = needed.fold((f64::MAX, f64::MIN), |(from, to), at| (from.min(at), to.max(at)));
            let kept: Vec<Point> =
                stations.iter().filter(|on| (from - 6.0..=to + 6.0).contains(&on.distance)).map(|on| on.at).collect();
            if kept.len() > 1 {
                // The corners that it had are kept, so that it does not shift against its houses.
                let corners =
                    street.line.iter().filter(|&&at| (from..to).contains(&line::nearest(&street.line, at).distance));
                let course = Points::new([kept[0]].into_iter().chain(corners.copied()).chain([kept[kept.len() - 1]]));
                self.layout.streets[number].line = course;
            }
        }
    }
}
