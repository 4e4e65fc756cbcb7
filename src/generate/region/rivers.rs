//! Rain, and the rivers that carry it off.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::relief::{Relief, ranked};
use crate::geometry::hex::HexMap;
use crate::geometry::{Hex, HexSide, Noise};
use crate::model::Terrain;
use crate::model::region::{Reach, River};
use crate::seed::Stream;

const RAIN_WAVELENGTH: f64 = 9.0;
/// How many hexes downwind a range casts its shadow, and the sea its showers.
const FETCH: usize = 4;
/// The flow of a river of width 2 and of width 3, in flows of the least stream.
const WIDENS_AT: [f64; 2] = [3.0, 8.0];

pub struct Drainage {
    /// In feet. Every hex is higher than the one that it drains to.
    pub elevation: HexMap<u32>,
    /// The side by which each hex of land or lake drains.
    out: HexMap<Option<HexSide>>,
    /// Each hex comes after the one that it drains to.
    order: Vec<Hex>,
}

/// Wetter on the windward side of high ground and near the sea. About 1 on average.
pub fn rain(relief: &Relief, rng: &mut Stream) -> HexMap<f64> {
    let (upwind, clouds) = (*rng.pick(&HexSide::ALL), Noise::new(rng.number()));
    relief.height.with(|hex| {
        let path = std::iter::successors(Some(hex), |hex| Some(hex.step(upwind))).skip(1).take(FETCH);
        let gain = path.take_while(|&from| relief.terrain.contains(from)).map(|from| match relief.terrain[from] {
            Terrain::Sea | Terrain::Lake => 0.04,
            Terrain::Mountains => -0.12,
            _ => 0.0,
        });
        (0.85 + gain.sum::<f64>() + relief.height[hex] * 0.3 + clouds.at(hex.centre(), RAIN_WAVELENGTH) * 0.5).max(0.1)
    })
}

fn feet(height: f64) -> u32 {
    let steep = height * height * height;
    (20.0 + 900.0 * height + 5500.0 * steep * steep * height) as u32 / 10 * 10
}

/// Floods inland from the outlets, lowest first. Each hex drains to the one that reached it, and hollows fill.
pub fn drain(relief: &Relief, rng: &mut Stream) -> Drainage {
    let terrain = &relief.terrain;
    let mut drainage = Drainage { elevation: terrain.with(|_| 0), out: terrain.with(|_| None), order: Vec::new() };
    let mut queue = BinaryHeap::from_iter(
        terrain.hexes().filter(|&hex| terrain[hex] == Terrain::Sea).map(|hex| Reverse((0, rng.number(), hex))),
    );
    if queue.is_empty() {
        let edge = terrain.hexes().filter(|&hex| terrain.way_off(hex).is_some());
        let outlets = ranked(edge, |hex| relief.height[hex] - relief.seaward[hex] * 0.3);
        for &hex in outlets.iter().take(outlets.len() / 3).step_by(9) {
            (drainage.elevation[hex], drainage.out[hex]) = (feet(relief.height[hex]), terrain.way_off(hex));
            queue.push(Reverse((drainage.elevation[hex], 0, hex)));
        }
    }
    while let Some(Reverse((level, _, hex))) = queue.pop() {
        drainage.order.push(hex);
        let mut reached: Vec<(Hex, HexSide, u32)> = Vec::new();
        for side in HexSide::ALL {
            let next = hex.step(side);
            if let Some(&height) = relief.height.get(next) {
                reached.push((next, side.opposite(), feet(height).max(level + 5 * rng.range(1, 4) as u32)));
            }
        }
        while let Some((next, out, level)) = reached.pop() {
            if terrain[next] == Terrain::Sea || drainage.out[next].is_some() {
                continue;
            }
            (drainage.elevation[next], drainage.out[next]) = (level, Some(out));
            // A lake fills all at once, to one level. Its hexes keep the order in which they were reached.
            let is_lake = |hex: Hex| terrain.get(hex) == Some(&Terrain::Lake);
            queue.push(Reverse((level, queue_turn(is_lake(next), &drainage, next), next)));
            let rest = HexSide::ALL.into_iter().filter(|&side| is_lake(next) && is_lake(next.step(side)));
            reached.extend(rest.map(|side| (next.step(side), side.opposite(), level)));
        }
    }
    drainage
}

/// Among hexes of one level, a lake's go by their steps from its outlet.
fn queue_turn(is_lake: bool, drainage: &Drainage, hex: Hex) -> u32 {
    let level = drainage.elevation[hex];
    let downstream = std::iter::successors(Some(hex), |&hex| drainage.next(hex));
    if is_lake { downstream.take_while(|&hex| drainage.elevation[hex] == level).count() as u32 } else { 0 }
}

impl Drainage {
    fn next(&self, hex: Hex) -> Option<Hex> {
        self.out[hex].map(|side| hex.step(side)).filter(|&next| self.out.contains(next))
    }

    fn flow(&self, mut flow: HexMap<f64>) -> HexMap<f64> {
        for &hex in self.order.iter().rev() {
            if let Some(next) = self.next(hex) {
                flow[next] += flow[hex];
            }
        }
        flow
    }

    /// A hex on the high edge whose water has a long way to go, and passes near the middle.
    fn inlet(&self, relief: &Relief) -> Option<Hex> {
        let middle = relief.terrain.middle();
        let course = |hex| std::iter::successors(Some(hex), |&hex| self.next(hex));
        let edge = relief.terrain.hexes().filter(|&hex| {
            relief.terrain.way_off(hex).is_some() && relief.terrain[hex] != Terrain::Sea && relief.seaward[hex] < -0.4
        });
        let miss = |hex| f64::from(course(hex).map(|hex| hex.distance(middle)).min().unwrap_or(0));
        let along_edge = |hex| course(hex).filter(|&hex| relief.terrain.way_off(hex).is_some()).count() as f64;
        ranked(edge, |hex| miss(hex) + along_edge(hex) + relief.height[hex] * 3.0).first().copied()
    }

    /// Nameless, the greatest first.
    pub fn rivers(&self, relief: &Relief, rain: &HexMap<f64>, land_per_river: u32) -> Vec<River> {
        let terrain = &relief.terrain;
        let land = || terrain.hexes().filter(|&hex| !terrain[hex].is_water());
        let mut flow = self.flow(rain.clone());
        let by_flow = ranked(land(), |hex| -flow[hex]);
        let least = flow[by_flow[by_flow.len() / land_per_river.max(2) as usize]];
        let inlet = self.inlet(relief);
        // A river comes in from beyond the map, and springs in each lake give it an outflow.
        let is_outlet = |hex: Hex| {
            terrain[hex] == Terrain::Lake && self.next(hex).is_some_and(|next| terrain[next] != Terrain::Lake)
        };
        let inflow = |hex: Hex| if Some(hex) == inlet { WIDENS_AT[0] } else { f64::from(u8::from(is_outlet(hex))) };
        flow = self.flow(rain.with(|hex| rain[hex] + least * inflow(hex)));
        // The lake that drains into a hex, or else the neighbour that sends it the most water.
        let feeder = |hex: Hex| {
            let feeders = terrain.neighbours(hex).filter(|&from| self.next(from) == Some(hex));
            let is_lake = |hex: Hex| terrain[hex] == Terrain::Lake;
            feeders.max_by(|&a, &b| is_lake(a).cmp(&is_lake(b)).then(flow[a].total_cmp(&flow[b])))
        };
        let is_mouth = |&hex: &Hex| {
            let ends = |next: Hex| terrain[next].is_water() || feeder(next) != Some(hex) || Some(next) == inlet;
            flow[hex] >= least && self.next(hex).is_none_or(ends)
        };
        let river = |mouth: Hex| {
            let mut course = vec![mouth];
            let mut source = mouth;
            // A stream is followed a little way above where it counts as one, so that it rises in high ground.
            while let Some(from) = feeder(source).filter(|&from| {
                Some(source) != inlet && !terrain[from].is_water() && (flow[from] >= least * 0.4 || course.len() < 2)
            }) {
                course.push(from);
                source = from;
            }
            let lake = feeder(source).filter(|&from| terrain[from] == Terrain::Lake);
            let reach = |hex: Hex| {
                let width = 1 + WIDENS_AT.iter().filter(|&&times| flow[hex] >= least * times).count() as u32;
                Some(Reach { hex, out: self.out[hex]?, width })
            };
            River {
                name: String::new(),
                inlet: if Some(source) == inlet {
                    terrain.way_off(source)
                } else {
                    lake.and_then(|lake| source.side_to(lake))
                },
                course: course.into_iter().rev().filter_map(reach).collect(),
            }
        };
        ranked(land().filter(is_mouth), |hex| -flow[hex]).into_iter().map(river).collect()
    }
}
