//! The shape of the built-up ground: a few ovals, set out as the settlement's outline wants them.

use super::water::RIVERSIDE;
use super::{Draft, grandeur};
use crate::geometry::plots::convex;
use crate::geometry::plots::line::{self, unit};
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{HexSide, Point, Vec2, heading};
use crate::model::town::TownOutline;
use crate::model::{Settlement, Terrain, TownSize};

/// Fewer people are too few to make two banks, or a harbour worth its moles.
const HAMLET: u32 = 150;
/// The fewest that can spill out of a palisade, and out of a town's wall.
const SPILLING: [u32; 2] = [300, 1500];
/// Corners of the edge that are nearer than this, in feet, would crowd their towers.
const SHORTEST_SIDE: f64 = 55.0;

/// The outlines that its hex allows, with their odds.
pub fn outlines(settlement: &Settlement) -> [(TownOutline, u32); 6] {
    let Settlement { population, terrain, .. } = settlement;
    let is_high = |terrain: &&Terrain| matches!(terrain, Terrain::Hills | Terrain::Mountains);
    let hills = terrain.iter().filter(is_high).count() + 3 * terrain.iter().take(1).filter(is_high).count();
    let (is_inland, is_grown) = (settlement.shore.is_none(), *population >= HAMLET);
    let river = settlement.river.as_ref().map_or(0, |reach| 2 + 2 * reach.width);
    let spills = settlement.walled && *population >= SPILLING[usize::from(settlement.size != TownSize::Village)];
    // Six miles of firm lowland have a knoll somewhere, and a town's founders will have looked for it.
    let has_knoll = settlement.size != TownSize::Village && !terrain.contains(&Terrain::Swamp);
    let when = |holds: bool, odds: u32| odds * u32::from(holds);
    [
        (TownOutline::Round, if settlement.size == TownSize::Village && !settlement.walled { 5 } else { 2 }),
        (TownOutline::Ribbon, when(is_inland && !settlement.roads.is_empty(), 3)),
        (TownOutline::Hilltop, when(is_inland && (hills > 0 || has_knoll), 4 + 3 * hills as u32)),
        (TownOutline::Harbour, when(!is_inland && is_grown, if settlement.size == TownSize::Village { 6 } else { 16 })),
        (TownOutline::TwoBanks, when(is_inland && is_grown, river)),
        (TownOutline::Outgrown, when(spills, 5)),
    ]
}

/// How lanes lie.
#[derive(Clone, Copy)]
pub enum LanePattern {
    /// Round a point, and away from it.
    About(Point),
    /// Along a direction, and across it.
    Along(Vec2),
}

#[derive(Clone, Copy)]
pub struct Lobe {
    pub centre: Point,
    pub along: Vec2,
    /// Half of its length and of its width.
    half: [f64; 2],
    pub grain: LanePattern,
    /// Whether it lies outside the edge, and so outside any wall.
    pub is_suburb: bool,
}

impl Lobe {
    fn new(centre: Vec2, along: Vec2, half: [f64; 2]) -> Self {
        Self { centre: centre.to_point(), along, half, grain: LanePattern::About(Point::ZERO), is_suburb: false }
    }

    fn straight(self) -> Self {
        Self { grain: LanePattern::Along(self.along), ..self }
    }

    fn suburb(self) -> Self {
        Self { is_suburb: true, ..self.straight() }
    }

    /// In a frame where it is a circle of unit radius.
    fn squeezed(&self, by: Vec2) -> Vec2 {
        Vec2::new(by.dot(self.along) / self.half[0], by.cross(self.along) / self.half[1])
    }

    fn depth(&self, point: Point) -> f64 {
        self.squeezed(point - self.centre).length_squared()
    }

    /// How far from the square a ray leaves it, if it meets it.
    fn exit(&self, way: Vec2) -> Option<f64> {
        let (ray, centre) = (self.squeezed(way), self.squeezed(self.centre.to_vec2()));
        let (square, middle) = (ray.length_squared(), ray.dot(centre));
        let spread = middle * middle - square * (centre.length_squared() - 1.0);
        (spread >= 0.0).then(|| (middle + spread.sqrt()) / square)
    }
}

/// A bay, in feet along the shore and out from the square.
#[derive(Clone, Copy)]
pub struct Bay {
    pub head: f64,
    pub half_width: f64,
    pub depth: f64,
}

#[derive(Default)]
pub struct TownShape {
    /// The first holds the square.
    pub lobes: Vec<Lobe>,
    /// How far noise moves the edge, as a share of its distance from the square.
    raggedness: f64,
    /// The ways that main streets must take to reach the lobes.
    pub ways: Vec<Vec2>,
    /// Which way the river lies from the square, and how far off its middle is.
    pub riverward: Vec2,
    pub river_off: f64,
    pub bay: Option<Bay>,
}

impl Draft<'_> {
    pub(super) fn draw_figure(&mut self) {
        let radius = self.radius;
        let beside_square = self.square_radius() * 1.15 + RIVERSIDE + 42.0;
        let share = if self.layout.outline == TownOutline::TwoBanks { 0.0 } else { self.rng.real(0.15, 0.3) };
        let river_off = beside_square.max(radius * share) + self.river_width() * 0.6;
        self.figure = TownShape { raggedness: 0.13, riverward: self.riverward(), river_off, ..TownShape::default() };
        self.figure.lobes = match self.layout.outline {
            TownOutline::Round => {
                self.figure.raggedness = 0.24;
                vec![Lobe::new(Vec2::ZERO, Vec2::new(1.0, 0.0), [radius; 2])]
            }
            TownOutline::Ribbon => self.ribbon(),
            TownOutline::Hilltop => self.hilltop(),
            TownOutline::Harbour => self.harbour(),
            TownOutline::TwoBanks => self.two_banks(),
            TownOutline::Outgrown => self.outgrown(),
        };
    }

    /// An arm along each of the two roads that come nearest to making one.
    fn ribbon(&mut self) -> Vec<Lobe> {
        let roads: Vec<Vec2> = self.settlement.roads.iter().map(|road| road.side.vector()).collect();
        let pairs = roads.iter().flat_map(|&a| roads.iter().map(move |&b| [a, b])).filter(|[a, b]| a.dot(*b) < -0.4);
        let first = roads.first().copied().unwrap_or(Vec2::new(1.0, 0.0));
        let ways = pairs.min_by(|[a, b], [c, d]| a.dot(*b).total_cmp(&c.dot(*d))).unwrap_or([first, -first]);
        let (radius, wide) = (self.radius, 0.43 + 0.1 * grandeur(self.settlement));
        self.figure.ways = ways.into();
        let arms = ways.map(|way| {
            let long = self.rng.real(0.9, 1.15) * radius;
            Lobe::new(way * long * 0.72, way, [long, (wide * radius).max(105.0)]).straight()
        });
        let waist = (wide * radius).max(self.square_radius() + 90.0);
        let heart = Lobe::new(Vec2::ZERO, unit(ways[0] - ways[1]), [waist * 1.7, waist]).straight();
        [heart].into_iter().chain(arms).collect()
    }

    /// A crown and a spur, broadside to the river, which runs past their foot and has a lower town.
    fn hilltop(&mut self) -> Vec<Lobe> {
        let (radius, riverward) = (self.radius, self.figure.riverward);
        let along = line::turned(riverward, *self.rng.pick(&[0.25, 0.75]) + self.rng.real(-0.03, 0.03));
        let crown = Lobe::new(-along * radius * 0.15, along, [radius * 1.02, radius * 0.76]);
        let bent = line::turned(along, self.rng.real(-0.05, 0.05));
        let spur = Lobe::new(bent * radius * 0.8, bent, [radius * 0.68, (radius * 0.42).max(95.0)]).straight();
        let slope = 60.0 + radius * 0.24;
        self.layout.slope = slope as u16;
        let mut lobes = vec![crown, spur];
        if self.settlement.river.is_some() {
            let bank = radius * 0.84 + slope + RIVERSIDE + 65.0;
            self.figure.river_off = bank + self.river_width() * 0.6;
            let half = [bank * 0.55 + 60.0, 95.0 + radius * 0.06 + self.river_width() * 0.5];
            lobes.push(Lobe::new(riverward * bank, riverward.turn_90(), half).suburb());
        }
        lobes
    }

    /// A crescent round a bay, with one horn longer than the other.
    fn harbour(&mut self) -> Vec<Lobe> {
        let radius = self.radius;
        let out = self.settlement.shore.as_ref().map_or(Vec2::new(0.0, 1.0), |shore| shore.side.vector());
        let bay = Bay {
            head: (self.square_radius() * 1.15 + 85.0).max(radius * 0.2),
            half_width: (radius * self.rng.real(0.55, 0.68)).max(170.0),
            depth: (radius * self.rng.real(0.55, 0.7)).max(150.0),
        };
        self.figure.bay = Some(bay);
        let longer = *self.rng.pick(&[-1.0, 1.0]);
        let horn = |hand: f64| {
            let size = radius * if hand == longer { 1.12 } else { 0.88 };
            let centre = out * (bay.head + bay.depth * 0.35) + out.turn_90() * hand * (bay.half_width + size * 0.16);
            Lobe::new(centre, unit(out + out.turn_90() * hand * 0.55), [size * 0.72, size * 0.46])
        };
        let back = (radius * 0.52).max(self.square_radius() + 130.0);
        let lobes = [
            Lobe::new(out * bay.head * 0.25, out.turn_90(), [radius * 0.98, back]),
            horn(-1.0),
            horn(1.0),
            Lobe::new(out * (bay.head + bay.depth * 0.4), out, [bay.depth * 0.75, bay.half_width * 1.1]),
        ];
        let grain = LanePattern::About((out * (bay.head + bay.depth * 0.9)).to_point());
        lobes.map(|lobe| Lobe { grain, ..lobe }).into()
    }

    /// The old town, and over the water and some way along it a new one, with straight streets.
    fn two_banks(&mut self) -> Vec<Lobe> {
        let (radius, TownShape { riverward, river_off, .. }) = (self.radius, &self.figure);
        let (riverward, river_off) = (*riverward, *river_off);
        let along = riverward.turn_90() * *self.rng.pick(&[-1.0, 1.0]);
        let (old, new) = ((radius * 0.62).max(river_off * 0.9), (radius * 0.56).max(150.0));
        let beyond = river_off + self.river_width() / 2.0 + new * 0.55;
        self.figure.ways = vec![riverward];
        vec![
            Lobe::new(riverward * (river_off - old * 0.8) - along * radius * 0.25, along, [radius * 0.9, old]),
            Lobe::new(riverward * beyond + along * radius * 0.3, along, [radius * 0.8, new]).straight(),
            Lobe::new(riverward * river_off, along, [radius * 0.5, self.river_width() + 110.0]).straight(),
        ]
    }

    /// A tight old town, and a suburb outside each of three or four gates.
    fn outgrown(&mut self) -> Vec<Lobe> {
        let (radius, settlement) = (self.radius, self.settlement);
        let core = (radius * (0.64 - 0.1 * grandeur(settlement))).max(self.square_radius() * 1.15 + 140.0);
        let is_dry = |way: &Vec2| {
            let river = settlement.river.iter().flat_map(|reach| [reach.from, reach.to]);
            settlement.shore.iter().all(|shore| shore.side.vector().dot(*way) < 0.3)
                && river.map(HexSide::vector).all(|side| side.dot(*way) < 0.9)
        };
        let mut ways: Vec<Vec2> = settlement.roads.iter().map(|road| road.side.vector()).filter(is_dry).collect();
        let mut spare: Vec<Vec2> = self.rng.shuffled(HexSide::ALL.map(HexSide::vector).into_iter().filter(is_dry));
        while ways.len() < 3 {
            let nearness = |way: &Vec2| ways.iter().map(|other| (other.dot(*way) * 4.0).round() as i32).max();
            spare.retain(|way| nearness(way) < Some(4));
            let Some(&way) = spare.iter().min_by_key(|way| nearness(way)) else { break };
            ways.push(way);
        }
        ways.truncate(4);
        let mut lobes = vec![Lobe::new(Vec2::ZERO, Vec2::new(1.0, 0.0), [core; 2])];
        for &way in &ways {
            let [long, wide] = [(0.48, 0.68), (0.36, 0.5)].map(|(least, most)| radius * self.rng.real(least, most));
            lobes.push(Lobe::new(way * (core + long * 0.45), way, [long, wide.max(110.0)]).suburb());
        }
        self.figure.ways = ways;
        lobes
    }

    fn swell(&self, towards: Vec2) -> f64 {
        1.0 + self.figure.raggedness * self.noise.at(towards.to_point() + (7.0, 3.0), 2.1)
    }

    /// How far the built-up ground reaches in a direction.
    pub(super) fn reach(&self, towards: Vec2) -> f64 {
        self.figure.lobes.iter().filter_map(|lobe| lobe.exit(towards)).fold(0.0, f64::max) * self.swell(towards)
    }

    /// 0 in the middle of a lobe and 1 at the limit of the lanes.
    pub(super) fn remoteness(&self, point: Point) -> f64 {
        let even = (point.to_vec2() / self.swell(unit(point.to_vec2()))).to_point();
        self.figure.lobes.iter().map(|lobe| lobe.depth(even)).fold(f64::MAX, f64::min).sqrt()
    }

    pub(super) fn lobe_at(&self, point: Point) -> &Lobe {
        let deepest = self.figure.lobes.iter().min_by(|a, b| a.depth(point).total_cmp(&b.depth(point)));
        deepest.expect("every figure has a lobe")
    }

    /// Whether it is outside the edge, and yet part of the town.
    pub(super) fn is_in_suburb(&self, point: Point, margin: f64) -> bool {
        let is_near = |lobe: &Lobe| lobe.is_suburb && lobe.depth(point) < 1.4;
        self.figure.lobes.iter().any(is_near)
            && !self.is_within(point, 0.0)
            && polygon::sides(&self.layout.edge).all(|(a, b)| line::distance(&[a, b], point) > margin)
    }

    /// The corners of each lobe that passes a test.
    pub(super) fn rings(&mut self, is_wanted: impl Fn(&Lobe) -> bool) -> Vec<Ring> {
        let mut rings = Vec::new();
        for lobe in self.figure.lobes.clone().into_iter().filter(is_wanted) {
            let (corners, first) = ((9.0 + lobe.half[0] / 85.0) as u32, self.rng.real(0.0, 1.0));
            let corner = |i: u32| {
                let way = heading(first + (f64::from(i) + self.rng.real(-0.2, 0.2)) / f64::from(corners));
                let even = lobe.centre.to_vec2()
                    + lobe.along * way.x * lobe.half[0]
                    + lobe.along.turn_90() * way.y * lobe.half[1];
                (even * self.swell(unit(even)) * self.rng.real(0.98, 1.03)).to_point()
            };
            rings.push((0..corners).map(corner).collect());
        }
        rings
    }
}

/// One ring round them all.
pub fn joined(rings: &[Ring]) -> Ring {
    let whole = polygon::union(rings).into_iter().max_by(|a, b| convex::area(a).total_cmp(&convex::area(b)));
    let mut ring = convex::clockwise(whole.unwrap_or_default());
    ring.dedup_by(|next, kept| next.distance(*kept) < SHORTEST_SIDE);
    if ring.len() > 4 && ring[0].distance(ring[ring.len() - 1]) < SHORTEST_SIDE {
        ring.pop();
    }
    ring
}
