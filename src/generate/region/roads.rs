//! Roads and trails along the cheapest ground, and how they cross rivers.

use crate::geometry::hex::{HexMap, Routes};
use crate::geometry::{Hex, HexSide};
use crate::model::region::{Crossing, Land, Links, Road, WIDEST_RIVER, Way};
use crate::model::{Settlement, TownSize};

/// Against a terrain's `roadwork`: a step on a road that is there already, and a crossing for each step of width.
const MADE_ROAD: u32 = 3;
const BRIDGING: u32 = 6;
const FEET_PER_POINT: u32 = 150;
/// Keeps roads from running along the map's edge.
const MARGIN: u32 = 6;

pub struct Roadworks<'a> {
    pub land: &'a mut Land,
    pub links: HexMap<Links>,
    /// By terrain.
    pub roadwork: [u32; 11],
}

impl Roadworks<'_> {
    /// A road never shares a side with a river, so that it is always on one bank or the other.
    fn step_cost(&self, hex: Hex, side: HexSide) -> Option<u32> {
        let (next, tiles) = (hex.step(side), &self.land.tiles);
        if self.links[hex].ways[side as usize].is_some() {
            return Some(MADE_ROAD);
        }
        if tiles[next].terrain.is_water() || self.links[hex].water[side as usize] {
            return None;
        }
        let climb = tiles[hex].elevation.abs_diff(tiles[next].elevation) / FEET_PER_POINT;
        let river = self.links[next].river.map_or(0, |(_, reach)| reach.width * BRIDGING);
        let margin = tiles.way_off(next).map_or(0, |_| MARGIN);
        Some(self.roadwork[tiles[next].terrain as usize] + climb + river + margin)
    }

    pub fn survey(&self, from: Hex) -> Routes {
        self.links.routes([from], |hex, side| self.step_cost(hex, side))
    }

    /// Lays the parts of a course that have no road yet.
    fn lay(&mut self, course: &[Hex], way: Way, beyond: Option<(HexSide, String)>) {
        let is_new = |a: &Hex, b: &Hex| a.side_to(*b).is_some_and(|side| self.links[*a].ways[side as usize].is_none());
        let mut roads: Vec<Road> =
            course.chunk_by(is_new).map(|stretch| Road { way, course: stretch.to_vec(), beyond: None }).collect();
        if let Some(last) = roads.last_mut() {
            last.beyond = beyond;
        }
        roads.retain(|road| road.course.len() > 1 || road.beyond.is_some());
        roads.iter().for_each(|road| road.mark(&mut self.links));
        self.land.roads.extend(roads);
    }

    /// Joins a place to whichever of `places` is cheapest to reach.
    pub fn join(&mut self, from: Hex, places: &[Hex], way: Way) {
        let routes =
            self.links.routes_until([from], |hex, side| self.step_cost(hex, side), |hex| places.contains(&hex));
        if let Some((_, to)) = places.iter().filter_map(|&to| Some((routes.cost(to)?, to))).min() {
            self.lay(&routes.back_from(to), way, None);
        }
    }

    /// A road to the map's edge, as far as may be from those that leave it already.
    pub fn leave_map(&mut self, from: Hex, is_wanted: impl Fn(Hex) -> bool, town: String) {
        let routes = self.survey(from);
        let taken: Vec<Hex> = self
            .land
            .roads
            .iter()
            .filter(|road| road.beyond.is_some())
            .flat_map(|road| road.course.last())
            .copied()
            .collect();
        let apart = self.links.size().into_iter().min().unwrap_or(0) * 3 / 4;
        let exits =
            self.links.hexes().filter(|&hex| is_wanted(hex) && taken.iter().all(|other| other.distance(hex) >= apart));
        let exit = |hex: Hex| {
            let side = self.links.way_off(hex).filter(|&side| !self.links[hex].water[side as usize])?;
            Some((routes.cost(hex)?, hex, side))
        };
        if let Some((_, hex, side)) = exits.filter_map(exit).min() {
            let mut course = routes.back_from(hex);
            course.reverse();
            self.lay(&course, Way::Road, Some((side, town)));
        }
    }

    /// Cuts a trail between near neighbours whom the roads send a long way round.
    pub fn shortcut(&mut self, from: Hex, to: Hex) {
        let by_road = self.links.routes_until(
            [from],
            |hex, side| self.links[hex].ways[side as usize].map(|_| 1),
            |hex| hex == to,
        );
        if by_road.cost(to).is_some_and(|steps| steps * 2 > from.distance(to) * 3 + 2) {
            let fresh = |hex, side| self.step_cost(hex, side).map(|cost| cost.max(MADE_ROAD * 5));
            let course = self.links.routes_until([from], fresh, |hex| hex == to).back_from(to);
            self.lay(&course, Way::Trail, None);
        }
    }

    pub fn crossings(&self, settlements: &[Settlement]) -> Vec<(Hex, Crossing)> {
        let crossing = |hex: Hex| {
            let links = &self.links[hex];
            let (_, reach) = links.river.filter(|_| links.road_crosses_river())?;
            let town = settlements.iter().find(|town| town.hex == hex);
            let kind = match (reach.width, links.best_way()?) {
                _ if town.is_some_and(|town| town.size > TownSize::Village) => Crossing::Bridge,
                (WIDEST_RIVER, _) | (2, Way::Trail) => Crossing::Ferry,
                (_, Way::Road) => Crossing::Bridge,
                (_, Way::Trail) => Crossing::Ford,
            };
            Some((hex, kind))
        };
        self.links.hexes().filter_map(crossing).collect()
    }
}
