//! Finds the square of each lettered spot, and walks the map to prove that it is what its plan says.

use super::field::{Gait, Worksite};
use super::script::PlacedStep;
use super::starts::Starts;
use crate::content::plan::{Flag, SpotRole, Verb};
use crate::content::{GambitRow, Template};
use crate::geometry::plots::line;
use crate::geometry::{Bounds, Cell, Dir, Point};
use crate::model::site::{SiteGround, SiteThing, SiteThingSort};

/// How far from its letter a choke point is shut, to prove that it is one.
const GAP: f64 = 2.1;
/// The fewest spots of a whole plan, and of a cropped one.
const FEWEST: [usize; 2] = [4, 2];
const MOST: usize = 12;

pub struct RoleSpot<'c> {
    pub role: SpotRole,
    pub at: Cell,
    pub is_hidden: bool,
    pub name: &'c Template,
    pub rule: &'c Template,
}

impl<'c> Worksite<'c> {
    fn suits(&self, role: SpotRole, cell: Cell) -> bool {
        let (square, round) = (self.squares.get(cell), Bounds::of([cell]));
        let is_lower = |near: Cell| self.is_open(near) && self.squares.get(near).feet < square.feet;
        let shelters = |near: Cell| {
            let beside = self.squares.get(near);
            let is_walled = Dir::ALL.iter().any(|&side| self.wall_at(near, side).is_some());
            let hides =
                beside.ground.blocks_sight() || matches!(beside.ground, SiteGround::Undergrowth | SiteGround::Crops);
            hides || is_walled || beside.feet != square.feet
        };
        let has_thing = || self.site.things.iter().any(|thing| cell.centre().distance(thing.at.into()) < 1.6);
        match role {
            SpotRole::Choke | SpotRole::Bypass => {
                self.is_open(cell) || role == SpotRole::Bypass && square.ground == SiteGround::Water
            }
            SpotRole::Height => square.is_blocked || square.has_steps || round.grown(6).cells().any(is_lower),
            SpotRole::Cover => square.is_blocked || has_thing() || round.grown(1).cells().any(shelters),
            SpotRole::Rough => square.ground.is_rough(),
            _ => true,
        }
    }

    fn spot(&mut self, role: SpotRole, order: &PlacedStep<'c>) -> Result<RoleSpot<'c>, String> {
        let (step, point) = (order.step, order.points(&mut self.rng)[0]);
        let why = match role {
            SpotRole::Height => "it is no higher than the ground near it, and no thing to stand on is there",
            SpotRole::Cover => "there is nothing there to hide behind",
            SpotRole::Rough => "the ground there is not difficult",
            _ => "nobody can stand there",
        };
        let at = self.nearest(point, 1, |cell| self.suits(role, cell)).ok_or_else(|| step.fault(why))?;
        let (name, rule) = match self.rng.choose(&step.names) {
            None => (&step.texts[0].1, &self.rng.pick(&step.texts[1..]).1),
            Some(id) => {
                let rows = Vec::from_iter(self.content.spots.iter().filter(|row| row.id == *id));
                let row = *self.rng.choose(&rows).ok_or_else(|| step.fault("there is no such spot"))?;
                let name = step.texts.first().map_or_else(|| self.rng.pick(row.name.templates()), |(_, name)| name);
                (name, self.rng.pick(row.rule.templates()))
            }
        };
        Ok(RoleSpot { role, at, is_hidden: step.is(Flag::Hidden), name, rule })
    }

    /// A spot that fails is a fault of a whole plan, and is left off a cropped one.
    pub fn find_spots(&mut self, orders: &[PlacedStep<'c>], starts: &Starts) -> Result<Vec<RoleSpot<'c>>, String> {
        let (party, mut spots) = (starts.party.middle(), Vec::new());
        let reached = self.steps_from(party, Gait::Scramble, |_| false);
        for order in orders {
            let Verb::Spot(role) = order.step.verb else { continue };
            let reach = if matches!(role, SpotRole::Choke | SpotRole::Bypass) { 0 } else { 4 };
            let spot = self.spot(role, order).and_then(|spot| {
                let is_reached = Bounds::of([spot.at]).grown(reach).cells().any(|cell| reached.get(cell).is_some());
                if is_reached { Ok(spot) } else { Err(order.step.fault("the party cannot get there")) }
            });
            match spot {
                Ok(spot) => spots.push((spot, order.step)),
                Err(fault) if !self.is_cropped() => return Err(fault),
                Err(_) => {}
            }
        }
        let chokes = Vec::from_iter(spots.iter().filter(|it| it.0.role == SpotRole::Choke).map(|it| it.0.at.centre()));
        let is_shut = |cell: Cell| chokes.iter().any(|choke| choke.distance(cell.centre()) < GAP);
        let (open, shut) = (self.steps_from(party, Gait::Walk, |_| false), self.steps_from(party, Gait::Walk, is_shut));
        let is_choked = shut.get(starts.foes).is_none_or(|round| Some(round) > open.get(starts.foes));
        let round = [party, starts.foes].map(|from| self.steps_from(from, Gait::Scramble, is_shut));
        let fault = |spot: &RoleSpot| match spot.role {
            SpotRole::Choke if !is_choked => Some("shutting it makes the party's walk to the foes no longer"),
            SpotRole::Bypass if round.iter().any(|steps| steps.get(spot.at).is_none()) => {
                Some("with the choke points shut, it does not lead from the party to the foes")
            }
            _ => None,
        };
        if let Some(fault) = spots.iter().find_map(|(spot, step)| Some(step.fault(fault(spot)?))) {
            self.is_cropped().then_some(()).ok_or(fault)?;
        }
        let mut spots = Vec::from_iter(spots.into_iter().map(|(spot, _)| spot).filter(|spot| fault(spot).is_none()));
        spots.sort_by_key(|spot| spot.role != SpotRole::Centre);
        let centres = spots.iter().filter(|spot| spot.role == SpotRole::Centre).count();
        if centres != 1 || !(FEWEST[usize::from(self.is_cropped())]..=MOST).contains(&spots.len()) {
            return Err(format!("it must have one `spot centre`, and from {} to {MOST} spots in all", FEWEST[0]));
        }
        self.keep_route(&open, starts.foes);
        for spot in spots.iter().filter(|spot| !spot.is_hidden) {
            self.show(spot.at);
            if spot.role == SpotRole::Bypass {
                self.keep_route(&open, spot.at);
            }
        }
        Ok(spots)
    }

    /// Stands the thing to use at one of the step's points, if it fits near any.
    pub fn set_gambit(&mut self, row: &'c GambitRow, order: &PlacedStep) -> Option<RoleSpot<'c>> {
        let (points, back) = (order.points(&mut self.rng), order.back(&mut self.rng));
        let prop = self.content.prop_like(&row.prop, &mut self.rng)?;
        let thing = |at: Point| SiteThing {
            sort: SiteThingSort::Prop(prop.id.clone()),
            at: at.into(),
            reach: line::unit(back).to_point().into(),
        };
        let fits = |cell: Cell| {
            self.fits(&thing(cell.centre()), |ground| ground < SiteGround::Sewage)
                && !self.is_under_a_tree(cell.centre())
        };
        let places = Vec::from_iter(points.into_iter().filter_map(|point| self.nearest(point, 1, fits)));
        let at = *self.rng.choose(&places)?;
        if row.hidden {
            self.site.hazards.push(thing(at.centre()));
        } else {
            self.keep_in_sight(&thing(at.centre()));
            self.stand(thing(at.centre()));
            self.show(at);
        }
        let [name, rule] = [&row.name, &row.rule].map(|prose| self.rng.pick(prose.templates()));
        Some(RoleSpot { role: SpotRole::Gambit, at, is_hidden: row.hidden, name, rule })
    }
}
