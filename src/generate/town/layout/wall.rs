//! The wall or palisade, which follows the town's edge and breaks for gates and water.

use super::{Draft, Setback};
use crate::geometry::plots::line;
use crate::geometry::{Point, polygon};
use crate::model::town::{Gate, LandUse, Points, StreetKind, TownOutline, TownWall};

/// With fewer people, a town has only a palisade.
const STONE_FROM: u32 = 1500;
/// A wall crosses the river only to take in at least this depth of the far bank, in feet.
const WORTH_CROSSING: f64 = 150.0;
const FEWEST_GATES: usize = 2;

impl Draft<'_> {
    /// Draws the edge back to the middle of the river, if little lies beyond it. The water then serves as the wall.
    pub(super) fn keep_to_one_bank(&mut self) {
        let may_keep =
            self.settlement.walled && !matches!(self.layout.outline, TownOutline::Hilltop | TownOutline::TwoBanks);
        let Some(course) = self.layout.river.as_ref().filter(|_| may_keep).map(|river| river.course()) else { return };
        let hand = |at: Point| {
            let near = line::nearest(&course, at);
            (near.along.cross(at - near.at) > 0.0, near.at)
        };
        let home = hand(Point::ZERO).0;
        let rim = polygon::sample(&self.rim, 20.0).map(|at| (at, hand(at)));
        let kept: Vec<(Point, Point)> =
            rim.map(|(at, (side, midstream))| (at, if side == home { at } else { midstream })).collect();
        if kept.iter().all(|&(was, now)| {
            was.distance(now) < self.river_width() / 2.0 + WORTH_CROSSING || self.layout.is_at_sea(was)
        }) {
            let edge: Vec<Point> = kept.into_iter().map(|(_, now)| now).collect();
            self.layout.edge = Points::new(line::simplified(&line::closed(&edge), 1.5).into_iter().skip(1));
        }
    }

    /// A gate at the town's end of each bridge that leads out of it.
    fn bridge_gates(&self, radius: f64) -> Vec<Gate> {
        let mut gates = Vec::new();
        for (number, street) in self.layout.streets.iter().enumerate().filter(|(_, it)| it.kind == StreetKind::Main) {
            let stations = line::stations(&street.line, 4.0);
            let Some(leaving) = stations.iter().position(|on| !self.is_within(on.at, 0.0)) else { continue };
            if self.is_wet(stations[leaving].at, 2.0) && !self.layout.is_at_sea(stations[leaving].at) {
                let head = stations[..leaving].iter().rfind(|on| !self.is_wet(on.at, radius + 2.0));
                let posts = |on: &line::LinePoint| {
                    [-1.0, 1.0]
                        .map(|hand| on.at + on.along.turn_90() * hand * (f64::from(street.width) / 2.0 + radius * 0.9))
                };
                gates.extend(head.map(|on| Gate { posts: Points::new(posts(on)), street: number as u32 }));
            }
        }
        gates
    }

    pub(super) fn add_wall(&mut self) -> Result<(), Setback> {
        if !self.settlement.walled {
            return Ok(());
        }
        let is_stone = self.settlement.population >= STONE_FROM;
        let thickness = if is_stone { 9 + (self.grandeur() * 10.0) as u8 } else { 4 };
        let mut wall =
            TownWall { is_stone, thickness, stretches: Vec::new(), towers: Points::default(), gates: Vec::new() };
        let radius = wall.tower_radius();
        let street_at = |at: Point| {
            let around = polygon::oblong(at, line::unit(at.to_vec2()), radius * 0.7, radius * 0.9);
            self.plots.under(&around, 0.0).find_map(|plot| match plot.what {
                LandUse::Street(i) if self.layout.streets[i].kind != StreetKind::Ferry => Some(i),
                _ => None,
            })
        };
        let is_solid = |at: Point| !self.is_wet(at, 2.0) && street_at(at).is_none();

        // Start in a gap, so that no stretch is cut in two where the ring closes.
        let mut ring: Vec<Point> = polygon::sample(&self.layout.edge, 3.0).collect();
        let gap = ring.iter().position(|&at| !is_solid(at)).unwrap_or(0);
        ring.rotate_left(gap);
        let stretches = line::runs(&ring, is_solid);
        let mut towers = Vec::new();
        for (stretch, next) in stretches.iter().zip(stretches.iter().cycle().skip(1)) {
            let posts = [stretch[stretch.len() - 1], next[0]];
            let middle = posts[0].midpoint(posts[1]);
            let is_gate = posts[0].distance(posts[1]) < 70.0 + radius * 3.0 && !self.is_wet(middle, radius);
            match street_at(middle).filter(|_| is_gate) {
                Some(street) => wall.gates.push(Gate { posts: Points::new(posts), street: street as u32 }),
                None => towers.extend(posts),
            }
        }
        for gate in self.bridge_gates(radius) {
            if wall.gates.iter().all(|other| other.at().distance(gate.at()) > radius * 4.0) {
                wall.gates.push(gate);
            }
        }
        if wall.gates.len() < FEWEST_GATES {
            return Err(Setback::NoRoomFor("two gates"));
        }
        let ends: Vec<Point> = stretches.iter().flat_map(|stretch| [stretch[0], stretch[stretch.len() - 1]]).collect();
        let stands_alone =
            |corner: &Point| is_solid(*corner) && ends.iter().all(|end| end.distance(*corner) > radius * 4.5);
        towers.extend(self.layout.edge.iter().copied().filter(stands_alone));
        wall.towers = Points::new(towers);
        wall.stretches = stretches.iter().map(|stretch| Points::new(line::simplified(stretch, 0.5))).collect();
        self.layout.wall = Some(wall);
        self.survey();
        Ok(())
    }
}
