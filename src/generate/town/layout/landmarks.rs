//! The buildings and yards that need a site of their own, and the quarters that form round them.

use super::houses::is_habitable;
use super::lots::BuildingLot;
use super::water::RIVERSIDE;
use super::{Draft, Setback};
use crate::content::town::{Purpose, QuarterKind};
use crate::geometry::plots::{convex, line};
use crate::geometry::{Point, heading};
use crate::model::town::{
    LandUse, MANOR_FROM, Points, Quarter, Street, StreetKind, TANNERY_FROM, TownOutline, WINDMILL_FROM, YardKind,
};

const PEOPLE_TO_A_CHAPEL: u32 = 4500;
/// Enough that the smallest home town has fifteen places to key.
const WAYSIDES: usize = 4;

impl Draft<'_> {
    pub(super) fn add_landmarks(&mut self) -> Result<(), Setback> {
        let people = self.settlement.population;
        let needed = |made: Option<()>, what| made.ok_or(Setback::NoRoomFor(what));
        if self.layout.river.is_some() {
            needed(self.add_watermill(), "a mill")?;
        }
        if people >= TANNERY_FROM {
            needed(self.add_tannery(), "a tannery")?;
        }
        let scale = if self.is_village() { 0.62 + f64::from(people) / 4000.0 } else { 1.05 + 1.1 * self.grandeur() };
        needed(self.add_temple(scale, Point::ZERO, Purpose::Temple), "a temple")?;
        if people >= MANOR_FROM {
            needed(self.add_keep(scale), "a keep")?;
        }
        if !self.is_village() {
            needed(self.add_hall(scale.sqrt() * 1.2, Purpose::Hall), "a town hall")?;
        }
        needed(self.add_hall(scale.sqrt(), Purpose::Inn), "a tavern")?;
        if self.layout.outline == TownOutline::TwoBanks && !self.is_village() {
            self.add_far_market(scale);
        }
        let (chapels, first) = ((people / PEOPLE_TO_A_CHAPEL).min(6), self.rng.real(0.0, 1.0));
        for i in 0..chapels {
            let towards = |share: f64| {
                let way = heading(first + (f64::from(i) + share) / f64::from(chapels));
                way * self.reach(way)
            };
            let (chapel, park) = ((towards(0.0) * 0.66).to_point(), (towards(0.5) * 0.55).to_point());
            // These are ornaments, and a town does without any that will not fit.
            self.add_temple(0.95, chapel, Purpose::Chapel);
            self.add_park(park);
        }
        if self.layout.river.is_none() && people >= WINDMILL_FROM {
            needed(self.add_windmill(), "a mill")?;
        }
        (0..WAYSIDES).try_for_each(|_| needed(self.add_wayside(), "the wayside places"))
    }

    fn in_town(&self, at: Point, cost: f64) -> Option<f64> {
        let is_open = !self.settlement.walled && self.layout.slope == 0;
        (is_open || self.is_within(at, 0.0)).then_some(cost)
    }

    /// The far bank keeps a market and a church of its own.
    fn add_far_market(&mut self, scale: f64) {
        let (heart, width, depth) = (self.figure.lobes[1].centre, 105.0 * scale, 72.0 * scale);
        let cost = |at: Point, street: &Street| {
            self.in_town(at, at.distance(heart)).filter(|_| street.kind == StreetKind::Main)
        };
        if let Some(lot) = self.best_lot(width, depth, cost) {
            self.add_yard(YardKind::Market, lot.plot(width, depth), lot);
        }
        self.add_temple(0.8, heart, Purpose::Chapel);
    }

    /// A nave with a transept, an apse and a tower, side on to the street in its graveyard.
    fn add_temple(&mut self, scale: f64, near: Point, purpose: Purpose) -> Option<()> {
        let (width, depth) = (118.0 * scale, 92.0 * scale);
        let lot = self.best_lot(width, depth, |at, _| self.in_town(at, at.distance(near)))?;
        let hand = *self.rng.pick(&[-scale, scale]);
        let rect = |x: [f64; 2], y: [f64; 2]| convex::clockwise(lot.rect(x.map(|x| x * hand), y.map(|y| y * scale)));
        let apse = [(30.0, 20.0), (40.0, 20.0), (47.0, 26.0), (47.0, 34.0), (40.0, 40.0), (30.0, 40.0)];
        let roofs = vec![
            rect([-46.0, -26.0], [20.0, 40.0]),
            rect([-28.0, 34.0], [16.0, 44.0]),
            rect([6.0, 26.0], [5.0, 55.0]),
            convex::clockwise(apse.map(|(x, y)| lot.point(x * hand, y * scale)).into()),
        ];
        self.add_yard(YardKind::Graveyard, lot.plot(width, depth), lot);
        self.add_building(roofs, lot, 3, Some(purpose));
        Some(())
    }

    /// A tower and its hall in a walled yard, at the edge of town and away from the tanners, or out on a hill's spur.
    fn add_keep(&mut self, scale: f64) -> Option<()> {
        let (width, depth) = (125.0 * scale, 108.0 * scale);
        let (margin, tannery) = (8.0 * scale, self.landmark(Purpose::Tannery));
        let away = tannery.map_or_else(|| heading(self.rng.real(0.0, 1.0)), |at| -line::unit(at.to_vec2()));
        let away = match self.layout.outline {
            TownOutline::Hilltop => line::unit(self.figure.lobes[1].centre.to_vec2()),
            _ => line::turned(away, self.rng.real(-0.15, 0.15)),
        };
        let site = (away * self.reach(away) * 0.8).to_point();
        let lot = self.best_lot(width + margin, depth + margin * 1.5, |at, _| self.in_town(at, at.distance(site)))?;
        let lot = lot.set_back(margin);
        let corners = [(-44.0, 0.0), (44.0, 0.0), (60.0, 48.0), (46.0, 104.0), (-40.0, 104.0), (-60.0, 56.0)];
        let rect = |x: [f64; 2], y: [f64; 2]| lot.rect(x.map(|x| x * scale), y.map(|y| y * scale));
        let roofs = vec![
            rect([-4.0, 36.0], [52.0, 92.0]),
            rect([-36.0, -2.0], [66.0, 88.0]),
            rect([-40.0, -24.0], [16.0, 52.0]),
        ];
        self.add_yard(YardKind::Bailey, corners.map(|(x, y)| lot.point(x * scale, y * scale)).into(), lot);
        self.add_building(roofs, lot, 4, Some(Purpose::Keep));
        Some(())
    }

    /// A range with two wings, as near the square as it can be.
    fn add_hall(&mut self, scale: f64, purpose: Purpose) -> Option<()> {
        let lot = self.best_lot(56.0 * scale, 50.0 * scale, |at, _| self.in_town(at, at.to_vec2().length()))?;
        let rect = |x: [f64; 2], y: [f64; 2]| lot.rect(x.map(|x| x * scale), y.map(|y| y * scale));
        let roofs =
            vec![rect([-27.0, 27.0], [0.0, 26.0]), rect([-27.0, -9.0], [14.0, 49.0]), rect([11.0, 27.0], [14.0, 42.0])];
        self.add_building(roofs, lot, 2 + u8::from(!self.is_village()), Some(purpose));
        Some(())
    }

    fn landmark(&self, purpose: Purpose) -> Option<Point> {
        self.layout.buildings.iter().find(|building| building.purpose == Some(purpose)).map(|building| building.at())
    }

    /// For a point between the waterside street and the river, how far downstream of the square it is.
    fn downstream(&self) -> impl Fn(Point, &Street) -> Option<f64> + use<> {
        let (course, width) =
            (self.layout.river.as_ref().map(|river| river.course()).unwrap_or_default(), self.river_width());
        let square = line::nearest(&course, Point::ZERO).distance;
        move |at, street| {
            let near = (street.kind == StreetKind::Waterside).then(|| line::nearest(&course, at))?;
            (near.at.distance(at) < width * 0.7 + RIVERSIDE * 0.7).then_some(near.distance - square)
        }
    }

    fn add_watermill(&mut self) -> Option<()> {
        let (downstream, best) = (self.downstream(), -self.radius * if self.layout.slope > 0 { 0.3 } else { 0.55 });
        let lots =
            self.lots_by(20.0, |at, street| downstream(at, street).filter(|&by| by < 0.0).map(|by| (by - best).abs()));
        // It is made too deep, so that the bank cuts it off.
        let on_bank = |lot: BuildingLot| {
            let roof =
                self.plots.trimmed(&lot.set_back(2.0).plot(27.0, 48.0), 0.6).filter(|roof| self.is_on_land(roof))?;
            let is_on_water = roof.iter().any(|&corner| self.is_wet(corner, 2.0));
            (is_on_water && convex::extent(&roof, lot.back.turn_90()) > 26.0)
                .then(|| (convex::blunted(roof, 1.0), lot))
                .filter(|(roof, _)| is_habitable(roof))
        };
        let (roof, lot) = lots.into_iter().find_map(on_bank)?;
        self.add_building(vec![roof], lot, 2, Some(Purpose::Mill));
        Some(())
    }

    fn add_windmill(&mut self) -> Option<()> {
        let lot =
            self.best_lot(60.0, 56.0, |at, _| (!self.is_within(at, 0.0)).then(|| (self.remoteness(at) - 1.3).abs()))?;
        let tower = (0..8).map(|corner| lot.point(0.0, 26.0) + heading(f64::from(corner) / 8.0) * 12.0).collect();
        self.add_building(vec![tower], lot, 3, Some(Purpose::Windmill));
        self.plots.add(lot.plot(60.0, 56.0), LandUse::Yard);
        Some(())
    }

    /// As far downstream as the town goes; without a river, on its eastern edge, which is downwind.
    fn add_tannery(&mut self) -> Option<()> {
        let lot = if self.layout.river.is_some() {
            let downstream = self.downstream();
            self.best_lot(64.0, 27.0, |at, street| downstream(at, street).filter(|&by| by > 10.0).map(|by| -by))?
        } else {
            self.best_lot(64.0, 27.0, |at, _| Some(at.distance(Point::new(self.reach((1.0, 0.0).into()), 0.0))))?
        };
        self.add_yard(YardKind::Tanpits, lot.rect([0.0, 32.0], [0.0, 27.0]), lot);
        self.add_building(vec![lot.rect([-32.0, 0.0], [0.0, 24.0])], lot, 1, Some(Purpose::Tannery));
        // The building is at one end of its lot, which may reach back above the square.
        let Some(course) = self.layout.river.as_ref().map(|river| river.course()) else { return Some(()) };
        let along = |at: Point| line::nearest(&course, at).distance;
        (along(self.landmark(Purpose::Tannery)?) > along(Point::ZERO)).then_some(())
    }

    fn add_park(&mut self, near: Point) -> Option<()> {
        let (width, depth) = (self.rng.real(130.0, 210.0), self.rng.real(100.0, 160.0));
        let lot = self.best_lot(width, depth, |at, _| self.in_town(at, at.distance(near)))?;
        self.add_yard(YardKind::Park, lot.plot(width, depth), lot);
        Some(())
    }

    fn add_wayside(&mut self) -> Option<()> {
        let others: Vec<Point> = self.layout.yards.iter().map(|yard| yard.shape.start()).collect();
        let crowding =
            |at: Point| others.iter().map(|other| (1.0 - other.distance(at) / self.radius).max(0.0)).sum::<f64>();
        let lot = self.best_lot(24.0, 24.0, |at, _| Some((self.remoteness(at) - 1.22).abs() * 2.0 + crowding(at)))?;
        self.add_yard(YardKind::Wayside, lot.plot(24.0, 24.0), lot);
        Some(())
    }

    /// The market in the middle, and the rest as far apart as they can be, each taking its character from what lies nearest.
    pub(super) fn add_quarters(&mut self) {
        if self.is_village() {
            return;
        }
        let (count, ground) = (4 + (self.grandeur() * 5.0) as usize, self.built_up(self.radius / 9.0, 0.68, 50.0));
        let mut hearts = vec![Point::ZERO];
        for _ in 0..count {
            let room = |at: &&Point| hearts.iter().map(|heart| heart.distance(**at) as u32).min();
            hearts.extend(ground.iter().max_by_key(room).filter(|at| room(at) > Some(100)).copied());
        }
        hearts.remove(0);
        let draws = [
            (QuarterKind::Docks, self.layout.piers.first().map(Points::start).filter(|_| hearts.len() > 3)),
            (QuarterKind::Rich, self.landmark(Purpose::Keep)),
            (QuarterKind::Poor, self.landmark(Purpose::Tannery)),
        ];
        let mut quarters = vec![(QuarterKind::Market, Point::ZERO)];
        for (kind, to) in draws.into_iter().filter_map(|(kind, to)| Some((kind, to?))) {
            hearts.sort_by(|a, b| b.distance(to).total_cmp(&a.distance(to)));
            quarters.extend(
                hearts.pop().map(|heart| (kind, if kind == QuarterKind::Docks { heart.lerp(to, 0.55) } else { heart })),
            );
        }
        quarters.extend([QuarterKind::Crafts, QuarterKind::Homes].into_iter().cycle().zip(hearts));
        let quarter = |(kind, heart)| Quarter { kind, name: String::new(), heart: Points::new([heart]) };
        self.layout.quarters = quarters.into_iter().map(quarter).collect();
    }
}
