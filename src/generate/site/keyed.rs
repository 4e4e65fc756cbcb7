//! Makes the map of a site with a key from one of its kind's plans.

use super::field::{Gait, Worksite};
use super::key::{Key, KeyedArea};
use super::script::PlacedStep;
use super::turn::Rotation;
use super::{attempt, draw};
use crate::content::plan::{Verb, admits};
use crate::content::{Content, PartRole, PartRow, Placement, PlanRow, Prop};
use crate::error::Error;
use crate::geometry::plots::line;
use crate::geometry::{Bounds, Cell, Dir, Point, polygon};
use crate::model::SiteMapKind;
use crate::model::site::{Site, SiteDot, SiteGround, SiteThing, SiteThingSort};
use crate::seed::{Seed, Stream};

/// The most squares from an area's number to its props.
const REACH: i32 = 3;

/// A site with the prop of each of the key's parts in the area that has its role.
pub fn keyed<'c>(
    content: &'c Content,
    kind: SiteMapKind,
    key: &Key,
    seed: &Seed,
) -> Result<(Site, Vec<KeyedArea<'c>>), Error> {
    let plan = choose(content, &format!("site-{kind:?}").to_lowercase(), &key.marks, seed)?;
    attempt(plan, seed, |rng| try_site(content, plan, &key.parts, &key.marks, rng))
}

/// A tavern at peace.
pub fn tavern_plan<'c>(content: &'c Content, seed: &Seed) -> Result<(Site, Vec<KeyedArea<'c>>), Error> {
    let plan = choose(content, "site-tavern", &[], seed)?;
    attempt(plan, seed, |rng| try_site(content, plan, &[], &[], rng))
}

fn choose<'c>(content: &'c Content, family: &str, marks: &[String], seed: &Seed) -> Result<&'c PlanRow, Error> {
    let mut plans = content.plans_of(family);
    plans.retain(|plan| admits(&plan.sites, marks));
    let plan = seed.stream("plan").choose(&plans).copied();
    plan.ok_or_else(|| Error::generation(format!("the tables have no plan of a {family}")))
}

pub(super) fn try_site<'c>(
    content: &'c Content,
    plan: &'c PlanRow,
    parts: &[&PartRow],
    marks: &[String],
    mut rng: Stream,
) -> Result<(Site, Vec<KeyedArea<'c>>), String> {
    let [across, down] = [rng.percent(50), rng.percent(50)];
    let mut field = Worksite::new(content, plan, (plan.size[0].into(), plan.size[1].into()), rng);
    let orders = draw(&mut field, plan, marks)?;
    let mut rooms = field.find_rooms(&orders)?;
    // Hazards come last, so that nothing in the players' picture has made way for one.
    for is_hidden in [false, true] {
        for part in parts.iter().filter(|part| part.hidden == is_hidden) {
            let room = rooms.iter_mut().find(|room| room.roles.contains(&part.role));
            let room = room.ok_or_else(|| format!("it has no `area {}`", part.role.id()))?;
            let prop = content.prop(&part.prop).ok_or_else(|| format!("there is no prop `{}`", part.prop))?;
            if let Some(at) = field.near(prop, room.at).filter(|_| !is_hidden) {
                room.props.push((part.role, at));
                continue;
            }
            let thing =
                field.beside(prop, room.at).ok_or_else(|| room.step.fault(format_args!("no {} fits", prop.id)))?;
            room.props.push((part.role, thing.at));
            if is_hidden {
                field.site.hazards.push(thing);
            } else {
                field.keep_in_sight(&thing);
                field.stand(thing);
            }
        }
        orders.iter().filter(|order| order.step.verb == Verb::Scatter && !is_hidden).for_each(|it| field.scatter(it));
    }
    // Each floor's caption must stay beneath it.
    let turn = Rotation::new(field.map, [false, across, down && field.site.captions.is_empty()]);
    for room in &mut rooms {
        room.at = turn.cell(room.at);
        room.props.iter_mut().for_each(|(_, at)| *at = turn.dot(*at));
    }
    Ok((turn.site(field), rooms))
}

impl<'c> Worksite<'c> {
    /// The first line with each name counts, and joins any area that is already at its point.
    fn find_rooms(&mut self, orders: &[PlacedStep<'c>]) -> Result<Vec<KeyedArea<'c>>, String> {
        let (mut rooms, mut points, mut named, mut walk) = (Vec::<KeyedArea>::new(), Vec::new(), Vec::new(), None);
        for order in orders.iter().filter(|order| order.step.verb == Verb::Area) {
            let (step, point) = (order.step, order.points(&mut self.rng)[0]);
            if named.contains(&&step.names) {
                continue;
            }
            named.push(&step.names);
            let role = PartRole::ALL.into_iter().find(|role| role.id().eq_ignore_ascii_case(&step.names[0]));
            if let Some(place) = points.iter().position(|other| point.distance(*other) < 0.5) {
                rooms[place].roles.extend(role);
                continue;
            }
            let is_free = |cell: Cell| self.is_clear(cell) && rooms.iter().all(|other| cell.distance(other.at) > 1);
            let at = self.nearest(point, 1, is_free).ok_or_else(|| step.fault("there is no clear square there"))?;
            let steps = walk.get_or_insert_with(|| self.steps_from(at, Gait::Walk, |_| false));
            steps.get(at).ok_or_else(|| step.fault("nobody can walk there from the first area"))?;
            self.keep_route(steps, at);
            self.show(at);
            points.push(point);
            rooms.push(KeyedArea { step, at, roles: Vec::from_iter(role), props: Vec::new() });
        }
        Ok(rooms)
    }

    /// Whether no wall, door or rock lies between a square and a point.
    fn is_in_view(&self, from: Cell, to: Point) -> bool {
        let walls = self.walls.iter().flat_map(|(_, wall)| line::steps(wall));
        let doors = self.site.doors.iter().map(|&[a, b]| (a.into(), b.into()));
        let rock = self.solid.iter().flat_map(|ring| polygon::sides(ring));
        !walls.chain(doors).chain(rock).any(|side| polygon::crosses(side, (from.centre(), to)))
    }

    /// Where the plan has stood such a prop by a square itself.
    fn near(&self, prop: &Prop, place: Cell) -> Option<SiteDot> {
        let is_like =
            |id: &str| id == prop.id || self.content.prop(id).is_some_and(|it| it.like.as_ref() == Some(&prop.id));
        let alike = self.site.things.iter().filter(|thing| {
            Cell::containing(thing.at.into()).distance(place) <= REACH
                && matches!(&thing.sort, SiteThingSort::Prop(id) if is_like(id))
                && self.is_in_view(place, thing.at.into())
        });
        alike.map(|thing| thing.at).min_by_key(|&at| Cell::containing(at.into()).distance(place))
    }

    /// A prop in view of a square, against a wall if that is its way, and smaller if need be.
    fn beside(&mut self, prop: &Prop, place: Cell) -> Option<SiteThing> {
        let (here, steps) =
            (self.squares.get(place), self.steps_from(place, Gait::Walk, |it| it.distance(place) > REACH));
        let is_near = |&cell: &Cell| steps.get(cell).is_some_and(|taken| taken <= REACH as u32 + 1);
        let near = Bounds::of([place]).grown(REACH).cells().filter(is_near);
        let near = Vec::from_iter(near.filter(|cell| self.is_in_view(place, cell.centre())));
        let mut near = self.rng.shuffled(near);
        near.sort_by_key(|&cell| (self.squares.get(cell).feet != here.feet, steps.get(cell)));
        let thing = |cell: Cell, feet: f64| {
            let back = Dir::ALL.into_iter().find(|&side| !self.passes(cell, side, Gait::Walk)).unwrap_or_default();
            let reach = (back.vector() * (feet / prop.size[0].max(prop.size[1])).min(1.0)).to_point().into();
            SiteThing { sort: SiteThingSort::Prop(prop.id.clone()), at: cell.centre().into(), reach }
        };
        let tries =
            || [14.0, 9.0, 6.5, 4.4].into_iter().flat_map(|feet| near.iter().map(move |&cell| thing(cell, feet)));
        let has_back = matches!(prop.place, Placement::Wall | Placement::Head | Placement::Corner);
        let backed = tries().filter(|_| has_back).filter_map(|thing| self.backed(thing, 1.2));
        backed.chain(tries()).find(|thing| self.fits(thing, |ground| ground < SiteGround::Sewage))
    }
}
