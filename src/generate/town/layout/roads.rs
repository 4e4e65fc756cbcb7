//! The main streets, which run from the square to the hex's sides.

use super::water::RIVERSIDE;
use super::{Draft, Setback};
use crate::geometry::plots::line::{self, LinePoint, unit};
use crate::geometry::{HexSide, Point, Vec2, heading, polygon};
use crate::model::RoadOut;
use crate::model::town::{LandUse, StreetKind, TownOutline};

pub const STEP: f64 = 12.0;
/// From the wall to the middle of the street inside it.
pub const WALLSIDE: f64 = 56.0;
const TRACK_WIDTH: f64 = 10.0;

impl Draft<'_> {
    fn main_width(&self) -> f64 {
        if self.is_village() { 16.0 } else { 23.0 + 17.0 * self.grandeur() }
    }

    pub(super) fn add_roads(&mut self) -> Result<(), Setback> {
        let settlement = self.settlement;
        let mut taken: Vec<Vec2> = settlement.roads.iter().map(|road| road.side.vector()).collect();
        for road in &settlement.roads {
            self.add_road_out(road)?;
        }
        let seaward = settlement.shore.as_ref().map(|shore| shore.side.vector());
        let is_inland = |way: &Vec2| seaward.is_none_or(|out| out.dot(*way) < 0.3);
        let widest_gap = |taken: &[Vec2], way: Vec2| taken.iter().map(|other| other.dot(way)).fold(-1.0, f64::max);
        let mut ways_out = taken.iter().filter(|way| seaward.is_none_or(|out| out.dot(**way) < 0.9)).count();

        // Streets to the water, and then into the widest gaps. Enough run on as tracks to give two ways out.
        let riverward =
            self.layout.river.as_ref().map(|river| unit(line::nearest(&river.course(), Point::ZERO).at.to_vec2()));
        let mut wanted: Vec<(Vec2, f64)> =
            [seaward.map(|way| (way, 0.9)), riverward.map(|way| (way, 0.8))].into_iter().flatten().rev().collect();
        wanted.extend(self.figure.ways.iter().map(|&way| (way, 0.9)));
        let fewest = match self.layout.outline {
            TownOutline::Hilltop | TownOutline::Ribbon => 2 + (self.grandeur() * 3.0) as usize,
            _ if self.is_village() => 2 + usize::from(settlement.population > 350),
            _ => 4 + (self.grandeur() * 3.0) as usize,
        };
        let mut spare: Vec<Vec2> = self.rng.shuffled(HexSide::ALL.map(HexSide::vector));
        loop {
            let way = match wanted.pop() {
                Some((way, too_near)) if widest_gap(&taken, way) > too_near => continue,
                Some((way, _)) => way,
                None if taken.len() < fewest || ways_out < 2 => {
                    spare.retain(|way| widest_gap(&taken, *way) < 0.8 && (ways_out >= 2 || is_inland(way)));
                    let Some(&way) =
                        spare.iter().min_by(|a, b| widest_gap(&taken, **a).total_cmp(&widest_gap(&taken, **b)))
                    else {
                        break;
                    };
                    way
                }
                None => break,
            };
            let must_run_on =
                ways_out < 2 || self.is_village() || self.layout.slope > 0 || self.figure.ways.contains(&way);
            let runs_on = is_inland(&way) && (must_run_on || self.rng.percent(60));
            ways_out += usize::from(self.add_spoke(way, runs_on));
            taken.push(way);
        }
        Ok(())
    }

    fn add_road_out(&mut self, road: &RoadOut) -> Result<(), Setback> {
        let (course, meets_sea) = self.course(road.side.vector(), self.far());
        let is_ferry = self.settlement.shore.as_ref().is_some_and(|shore| shore.side == road.side);
        // The river can hold a road back from where it should go.
        let keeps_its_way = |end: &Point| {
            is_ferry || (unit(end.to_vec2()).dot(road.side.vector()) > 0.93 && !self.layout.frame().contains(*end))
        };
        let Some(&end) =
            course.last().filter(|end| meets_sea == is_ferry && keeps_its_way(end) && self.leaves_square(&course))
        else {
            return Err(Setback::NoRoomFor("a road"));
        };
        let mut last = self.add_main(&course, road.is_trail);
        if is_ferry {
            last = self.add_street(
                StreetKind::Ferry,
                4.0,
                &[end, end + road.side.vector() * (self.far() - end.to_vec2().length())],
            );
        }
        self.layout.streets[last].exit = Some(road.side);
        Ok(())
    }

    /// A main street that no road of the region continues. Returns whether it made a way out of town.
    fn add_spoke(&mut self, way: Vec2, runs_on: bool) -> bool {
        let length = self.reach(way)
            + f64::from(self.layout.slope)
            + if runs_on { self.rng.real(0.2, 0.35) * self.radius + 90.0 } else { 60.0 };
        let (mut course, _) = self.course(way, length);
        if !runs_on {
            let margin = if self.settlement.walled { WALLSIDE - STEP } else { 0.0 };
            course.truncate(course.iter().take_while(|&&at| self.is_within(at, margin)).count());
        }
        // One way over the river is enough for a village, unless it needs a second for its two gates.
        let mut older = self.layout.streets.iter().flat_map(|street| line::resampled(&street.line, STEP));
        if self.is_village() && !self.settlement.walled && older.any(|at| self.is_wet(at, 1.0)) {
            course.truncate(course.iter().take_while(|&&at| !self.is_wet(at, 8.0)).count());
        }
        // One that left the map would seem to lead somewhere.
        let frame = self.layout.frame().inset(-self.layout.cell() * 0.9);
        course.truncate(course.iter().take_while(|&&at| frame.contains(at)).count());
        while course.last().is_some_and(|&end| self.is_wet(end, 8.0)) {
            course.pop();
        }
        let is_crowded = |&at: &Point| {
            at.to_vec2().length() > self.square_radius() * 1.6 + 50.0
                && self.is_near(at, 26.0, |cover| matches!(cover, LandUse::Street(_)))
        };
        let is_made = course.len() > 2 && self.leaves_square(&course) && !course.iter().any(is_crowded);
        if is_made {
            self.add_main(&course, true);
        }
        is_made && runs_on && course.last().is_some_and(|&end| !self.is_within(end, 0.0))
    }

    fn leaves_square(&self, course: &[Point]) -> bool {
        course.first().is_some_and(|&start| polygon::contains(&self.layout.square, start))
    }

    /// Returns the street that it ends as.
    fn add_main(&mut self, course: &[Point], dwindles: bool) -> usize {
        let is_steep = |cover| cover == LandUse::Slope;
        let is_paved =
            |at: Point| self.remoteness(at) < 1.12 || self.is_wet(at, 25.0) || self.is_near(at, 30.0, is_steep);
        let paved = course.iter().take_while(|&&at| is_paved(at)).count().max(2);
        if !dwindles || paved + 2 >= course.len() {
            return self.add_street(StreetKind::Main, self.main_width(), course);
        }
        self.add_street(StreetKind::Main, self.main_width() * 0.85, &course[..paved]);
        self.add_street(StreetKind::Track, TRACK_WIDTH + 8.0 * self.grandeur(), &course[paved - 1..])
    }

    /// A wandering line from the square, and whether the sea cut it short.
    fn course(&mut self, way: Vec2, length: f64) -> (Vec<Point>, bool) {
        let (radius, lane) = (self.radius.max(300.0), self.rng.real(0.0, 90_000.0));
        let room = if self.layout.outline == TownOutline::Ribbon { 0.15 } else { 0.4 };
        let stagger = self.square_radius() * self.rng.real(-room, room);
        let straight = line::resampled(&[Point::ZERO, (way * length).to_point()], 26.0 + radius / 45.0);
        let brow = straight.iter().rfind(|&&at| self.is_within(at, 0.0)).map_or(0.0, |at| at.to_vec2().length());
        let (slope, hand) = (f64::from(self.layout.slope), *self.rng.pick(&[-1.0, 1.0]));
        // A road takes a hillside in two bends.
        let zigzag = |out: f64| {
            let down = (out - brow - 45.0) / slope.max(1.0);
            if (0.0..1.0).contains(&down) { heading(down).y * slope * 0.62 * hand } else { 0.0 }
        };
        let wandering = line::shifted(&straight, |_, at| {
            let out = at.to_vec2().length();
            let wave = |wavelength: f64| self.noise.at(Point::new(out, lane), wavelength) * wavelength;
            stagger + zigzag(out) + (wave(radius * 1.5) * 0.085 + wave(330.0) * 0.03) * (out / radius * 2.0).min(1.0)
        });
        let mut course = line::resampled(&line::smoothed(&self.kept_from_river(wandering), 2), STEP);
        course.drain(
            ..course.iter().take_while(|&&at| polygon::contains(&self.layout.square, at)).count().saturating_sub(1),
        );
        let is_dry = |at: &&Point| {
            self.layout
                .shore
                .as_ref()
                .is_none_or(|ring| !polygon::contains(ring, **at) && line::distance(ring, **at) > STEP)
        };
        let dry = course.iter().take_while(is_dry).count();
        let meets_sea = dry < course.len();
        course.truncate(dry);
        (course, meets_sea)
    }

    /// Holds a line back from the banks, and if it must cross, takes it over squarely.
    fn kept_from_river(&self, line: Vec<Point>) -> Vec<Point> {
        let Some(river) = self.layout.river.as_ref().map(|river| river.course()) else { return line };
        let hand = |near: &LinePoint, at: Point| near.along.cross(at - near.at).signum();
        let nearest: Vec<LinePoint> = line.iter().map(|&at| line::nearest(&river, at)).collect();
        let home = hand(&nearest[0], line[0]);
        let gap = self.river_width() * 0.62 + RIVERSIDE + 45.0;
        let held = |i: usize, side: f64| {
            let right = nearest[i].along.turn_90();
            line[i] + right * side * (gap - (line[i] - nearest[i].at).dot(right) * side).max(0.0)
        };
        let over = (0..line.len()).find(|&i| hand(&nearest[i], line[i]) != home);
        // A line that only brushes the river, running beside it, stays on its own bank.
        let way = unit(line[line.len() - 1] - line[0]);
        let Some(over) = over.filter(|&i| nearest[i].along.dot(way).abs() < 0.8 && !self.layout.is_at_sea(line[i]))
        else {
            return (0..line.len()).map(|i| held(i, home)).collect();
        };
        let LinePoint { at, along, .. } = nearest[over];
        let is_clear = |i: &usize| line[*i].distance(at) > gap * 1.25;
        let bridge = [0.8, 0.55, -0.55, -0.8].map(|share| at + along.turn_90() * home * gap * share);
        let before = (1..over).filter(is_clear).map(|i| held(i, home));
        let after = (over..line.len()).filter(is_clear).map(|i| held(i, -home));
        [line[0]].into_iter().chain(before).chain(bridge).chain(after).collect()
    }

    pub(super) fn is_within(&self, point: Point, margin: f64) -> bool {
        let edge = &self.layout.edge;
        polygon::contains(edge, point)
            && (margin <= 0.0 || polygon::sides(edge).all(|(a, b)| line::distance(&[a, b], point) > margin))
    }
}
