//! Lays out a settlement: water, roads, wall, landmarks, lanes, houses and fields, each on the ground that is left.

mod crossways;
mod fields;
mod figure;
mod harbour;
mod houses;
mod landmarks;
mod lanes;
mod lots;
mod roads;
mod trim;
mod wall;
mod water;

use crate::check::layout_faults;
use crate::error::Error;
use crate::geometry::plots::{Plots, bounds, convex, line};
use crate::geometry::{Noise, Point, Vec2, heading};
use crate::model::town::{
    HALF_MAP, LandUse, Points, Street, StreetKind, TownForm, TownLayout, TownOutline, buildings_for,
};
use crate::model::{Settlement, Shore, TownSize};
use crate::seed::{Seed, Stream};
use figure::TownShape;
pub use figure::outlines;

/// In feet to a cell.
const FINEST_SCALE: f64 = 12.0;
/// A map that is a multiple of this many feet wide has a scale bar in fives.
const WIDTH_STEP: u32 = 80;
const ROUNDS: u32 = 5;
const ATTEMPTS: u32 = 60;
/// Square feet of dry ground for each building, streets and yards included.
const VILLAGE_GROUND: f64 = 5200.0;
const STOCKADE_GROUND: f64 = 3700.0;
const TOWN_GROUND: f64 = 1230.0;
/// What the greatest city needs on top of that, for its larger houses and wider streets.
const CITY_GROUND: f64 = 900.0;
/// An open town needs less, as it spills along its roads.
const WITHOUT_A_WALL: f64 = 0.87;
/// What the square, the temple and the keep take, in buildings' worth of ground.
const VILLAGE_OVERHEAD: f64 = 11.0;
const TOWN_OVERHEAD: f64 = 85.0;
/// A town with this many more lots than buildings looks half empty, and is made smaller in the first few attempts.
const MOST_SPARE: f64 = 1.25;
const FUSSY_ATTEMPTS: u32 = 4;
/// After this many attempts, the land is taken not to suit the outline, and the town is made round.
const SHAPELY_ATTEMPTS: u32 = 20;

/// Why an attempt was given up.
enum Setback {
    /// It had this many lots for each building.
    Lots(f64),
    NoRoomFor(&'static str),
}

/// A layout under way.
struct Draft<'a> {
    settlement: &'a Settlement,
    layout: TownLayout,
    /// Of the built-up ground.
    radius: f64,
    figure: TownShape,
    /// The edge as it was marked out, before any of it was drawn back to the river.
    rim: Vec<Point>,
    /// How far towards the shore the water begins, at its nearest.
    sea_from: f64,
    plots: Plots<LandUse>,
    noise: Noise,
    rng: Stream,
}

/// A rare layout breaks a rule by a foot or two, so each is checked, and made again if need be.
pub fn lay_out(settlement: &Settlement, seed: &Seed) -> Result<TownLayout, Error> {
    let outline = seed.stream("outline").weighted(outlines(settlement)).unwrap_or_default();
    let mut fault = "";
    for round in 0..ROUNDS {
        let layout = unchecked(settlement, outline, &if round == 0 { *seed } else { seed.child(round) })?;
        match layout_faults(settlement, &layout).first() {
            Some(found) => fault = found,
            None => return Ok(layout),
        }
    }
    Err(Error::generation(format!("{} {fault} after {ROUNDS} rounds", settlement.name)))
}

pub fn unchecked(settlement: &Settlement, mut outline: TownOutline, seed: &Seed) -> Result<TownLayout, Error> {
    let town_ground = TOWN_GROUND + CITY_GROUND * grandeur(settlement);
    let (ground, overhead) = match (settlement.size, settlement.walled) {
        (TownSize::Village, true) => (STOCKADE_GROUND, VILLAGE_OVERHEAD),
        (TownSize::Village, false) => (VILLAGE_GROUND, VILLAGE_OVERHEAD),
        (_, true) => (town_ground, TOWN_OVERHEAD),
        (_, false) => (town_ground * WITHOUT_A_WALL, TOWN_OVERHEAD),
    };
    let usual = (f64::from(buildings_for(settlement.population)) + overhead) * ground;
    let (mut area, mut lacking) = (usual, "");
    for attempt in 0..SHAPELY_ATTEMPTS + ATTEMPTS {
        if attempt == SHAPELY_ATTEMPTS && outline != TownOutline::Round {
            (outline, area) = (TownOutline::Round, usual);
        }
        let draft = Draft::with_dry_ground(settlement, outline, area, &seed.stream(format_args!("layout/{attempt}")));
        match draft.build(attempt < FUSSY_ATTEMPTS) {
            Ok(layout) => return Ok(layout),
            Err(Setback::Lots(share)) => {
                area *= ((1.0 + MOST_SPARE) / 2.0 / share).clamp(0.72, 1.32);
                lacking = "its houses";
            }
            Err(Setback::NoRoomFor(what)) => (area, lacking) = (area * 1.04, what),
        }
    }
    Err(Error::generation(format!("{} had no room for {lacking} in {ATTEMPTS} attempts", settlement.name)))
}

/// From 0 for the smallest town to 1 for the greatest city.
fn grandeur(settlement: &Settlement) -> f64 {
    (f64::from(settlement.population.saturating_sub(1000)) / 49_000.0).sqrt()
}

impl<'a> Draft<'a> {
    /// A site with about this much dry ground. Measuring a trial of the same shape is far cheaper than building on it.
    fn with_dry_ground(settlement: &'a Settlement, outline: TownOutline, area: f64, rng: &Stream) -> Self {
        let trial = Self::new(settlement, outline, (area / std::f64::consts::PI).sqrt(), rng.clone());
        let spacing = trial.radius / 11.0;
        let dry = trial.built_up(spacing, 0.98, 1.0).len() as f64 * spacing * spacing;
        Self::new(settlement, outline, trial.radius * (area / dry).sqrt().min(1.35), rng.clone())
    }

    /// The points of a grid that are less remote than `limit`, and `margin` clear of water and hillside.
    fn built_up(&self, spacing: f64, limit: f64, margin: f64) -> Vec<Point> {
        let frame = self.layout.frame();
        let steps =
            |from: f64, to: f64| ((from / spacing) as i32..=(to / spacing) as i32).map(|i| f64::from(i) * spacing);
        let grid = steps(frame.x0, frame.x1).flat_map(|x| steps(frame.y0, frame.y1).map(move |y| Point::new(x, y)));
        let is_unfit = |cover| matches!(cover, LandUse::Water | LandUse::Slope);
        grid.filter(|&at| self.remoteness(at) < limit && !self.is_near(at, margin, is_unfit) && !self.is_at_sea(at))
            .collect()
    }

    /// With its edge, square and water.
    fn new(settlement: &'a Settlement, outline: TownOutline, radius: f64, mut rng: Stream) -> Self {
        let has_water = settlement.river.is_some() || settlement.shore.is_some();
        let form = match outline {
            _ if settlement.size != TownSize::Village => TownForm::Market,
            TownOutline::Ribbon => TownForm::Road,
            TownOutline::Harbour | TownOutline::TwoBanks => TownForm::Bank,
            TownOutline::Round if has_water && rng.percent(60) => TownForm::Bank,
            _ => TownForm::Green,
        };
        let layout = TownLayout { ink: rng.number(), form, outline, ..TownLayout::default() };
        let (plots, noise) = (Plots::new(1.0), Noise::new(rng.number()));
        let (figure, rim) = (TownShape::default(), Vec::new());
        let mut draft = Self { settlement, radius, figure, rim, sea_from: f64::MAX, plots, noise, layout, rng };
        draft.draw_figure();
        draft.mark_out();
        draft.add_water();
        draft.keep_to_one_bank();
        draft
    }

    fn build(mut self, is_fussy: bool) -> Result<TownLayout, Setback> {
        self.add_roads()?;
        self.add_wall()?;
        self.add_cross_streets();
        self.add_footbridges();
        self.add_bridges_and_piers()?;
        self.add_moles();
        self.add_landmarks()?;
        self.add_quarters();
        self.add_lanes();
        self.add_houses(is_fussy)?;
        self.add_fields()?;
        Ok(self.layout)
    }

    fn is_village(&self) -> bool {
        self.layout.form != TownForm::Market
    }

    fn grandeur(&self) -> f64 {
        grandeur(self.settlement)
    }

    fn square_radius(&self) -> f64 {
        match self.layout.form {
            TownForm::Road | TownForm::Bank => 30.0 + self.radius * 0.02,
            TownForm::Green => 42.0 + self.radius * 0.11,
            TownForm::Market => 80.0 + 105.0 * self.grandeur(),
        }
    }

    /// The edge of the town, the map's scale, and the square.
    fn mark_out(&mut self) {
        self.rim = figure::joined(&self.rings(|lobe| !lobe.is_suburb));
        self.layout.edge = Points::new(self.rim.iter().copied());
        let mut shown = [self.rim.clone(), self.rings(|lobe| lobe.is_suburb).concat()].concat();
        shown.extend(self.layout.foot().into_iter().flatten());
        let sea = self.settlement.shore.iter().map(|shore| shore.side.vector());
        let offing = self.figure.bay.map_or(self.radius * 0.6 + 130.0, |bay| bay.head + bay.depth * 1.6);
        shown.extend(sea.map(|out| (out * offing).to_point()));
        // An open village does not fill its ground, so the map can be cut closer.
        let is_loose = self.is_village() && !self.settlement.walled && self.layout.slope == 0;
        let (shown, (share, margin)) = (bounds(&shown), if is_loose { (0.92, 50.0) } else { (1.05, 85.0) });
        let scale = |side: f64, cells: i32| (side / 2.0 * share + margin) / f64::from(cells);
        let cell = scale(shown.width(), HALF_MAP[0]).max(scale(shown.height(), HALF_MAP[1])).max(FINEST_SCALE);
        let width = (cell * f64::from(HALF_MAP[0] * 2)) as u32;
        self.layout.width = width.next_multiple_of(if width < 1200 { WIDTH_STEP } else { WIDTH_STEP * 2 });
        self.layout.shift = [shown.center().x as i16, shown.center().y as i16];

        let (radius, corners) = (self.square_radius(), if self.is_village() { 5 } else { self.rng.range(4, 5) });
        // A ribbon's market is a widening of its one long street.
        let (long, [length, breadth]) = match self.layout.outline {
            TownOutline::Ribbon => (self.figure.lobes[0].along, [1.75, 0.66]),
            _ => (heading(self.rng.real(0.0, 1.0)), [1.15, 0.9]),
        };
        let square = (0..corners).map(|corner| {
            let towards = heading((f64::from(corner) + 0.5 + self.rng.real(-0.13, 0.13)) / f64::from(corners));
            (long * towards.x * radius * length + long.turn_90() * towards.y * radius * breadth).to_point()
        });
        let mut square: Vec<Point> = square.collect();
        if self.is_village() {
            let rounded = line::smoothed(&line::closed(&square), 1);
            square = rounded[1..rounded.len() - 1].to_vec();
        }
        self.layout.square = Points::new(convex::clockwise(square));
        self.add_street(StreetKind::Square, 12.0, &line::closed(&self.layout.square));
    }

    fn add_street(&mut self, kind: StreetKind, width: f64, course: &[Point]) -> usize {
        let line = Points::new(line::simplified(course, 0.6));
        let (street, number) =
            (Street { kind, width: width as u8, line, exit: None, name: String::new() }, self.layout.streets.len());
        street.cover(number, &mut self.plots);
        self.layout.streets.push(street);
        number
    }

    /// Brings the index up to date with the layout.
    fn survey(&mut self) {
        self.plots = self.layout.plots();
    }

    /// Whether something of which `matters` is true lies within about `margin`.
    fn is_near(&self, point: Point, margin: f64, matters: impl Fn(LandUse) -> bool) -> bool {
        let around: Vec<Point> = CORNERS.iter().map(|&corner| point + Vec2::from(corner) * margin).collect();
        self.plots.under(&around, 0.0).any(|plot| matters(plot.what))
    }

    fn is_at_sea(&self, point: Point) -> bool {
        let is_far_enough = |shore: &Shore| point.to_vec2().dot(shore.side.vector()) >= self.sea_from;
        self.settlement.shore.as_ref().is_some_and(is_far_enough) && self.layout.is_at_sea(point)
    }

    fn is_wet(&self, point: Point, margin: f64) -> bool {
        self.is_near(point, margin, |cover| cover == LandUse::Water) || self.is_at_sea(point)
    }
}

/// Of an octagon round a circle of unit radius.
const CORNERS: [(f64, f64); 8] =
    [(1.0, 0.4), (0.4, 1.0), (-0.4, 1.0), (-1.0, 0.4), (-1.0, -0.4), (-0.4, -1.0), (0.4, -1.0), (1.0, -0.4)];
