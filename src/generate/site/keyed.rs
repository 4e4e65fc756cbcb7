//! Makes the map of a site with a key from one of its kind's plans.

use super::field::{Field, Gait};
use super::turn::Turn;
use super::{attempt, draw};
use crate::content::plan::Verb;
use crate::content::{Content, PartRow, PlanRow};
use crate::error::Error;
use crate::geometry::{Bounds, Cell, Dir};
use crate::model::SiteMapKind;
use crate::model::site::{Ground, Site, Sort, Thing};
use crate::seed::{Seed, Stream};

/// A site with the prop of one of `parts` in each of its areas, and the square of each area's number.
pub fn keyed(
    content: &Content,
    kind: SiteMapKind,
    parts: &[&PartRow],
    seed: &Seed,
) -> Result<(Site, Vec<Cell>), Error> {
    let plan = choose(content, &format!("site-{kind:?}").to_lowercase(), seed)?;
    let (site, areas) = attempt(plan, seed, |rng| try_site(content, plan, parts, rng))?;
    Ok((site, parts.iter().filter_map(|part| square_of(part, &areas)).collect()))
}

/// A tavern at peace, with the name and square of each of its rooms.
pub fn tavern_plan(content: &Content, seed: &Seed) -> Result<(Site, Vec<(String, Cell)>), Error> {
    let plan = choose(content, "site-tavern", seed)?;
    attempt(plan, seed, |rng| try_site(content, plan, &[], rng))
}

fn choose<'c>(content: &'c Content, family: &str, seed: &Seed) -> Result<&'c PlanRow, Error> {
    let plan = seed.stream("plan").choose(&content.plans_of(family)).copied();
    plan.ok_or_else(|| Error::generation(format!("the tables have no plan of a {family}")))
}

fn square_of(part: &PartRow, areas: &[(String, Cell)]) -> Option<Cell> {
    areas.iter().find(|(name, _)| name.eq_ignore_ascii_case(&format!("{:?}", part.role))).map(|(_, at)| *at)
}

pub(super) fn try_site(
    content: &Content,
    plan: &PlanRow,
    parts: &[&PartRow],
    mut rng: Stream,
) -> Result<(Site, Vec<(String, Cell)>), String> {
    let mirror = rng.percent(50);
    let mut field = Field::new(content, plan, (plan.size[0].into(), plan.size[1].into()), rng);
    let orders = draw(&mut field, plan)?;
    let (mut areas, mut walk) = (Vec::new(), None);
    for order in orders.iter().filter(|order| order.step.verb == Verb::Area) {
        let (step, point) = (order.step, order.points(&mut field.rng)[0]);
        let is_free = |cell: Cell| field.is_clear(cell) && areas.iter().all(|(_, other)| cell.distance(*other) > 1);
        let at = field.nearest(point, 1, is_free).ok_or_else(|| step.fault("there is no clear square there"))?;
        let steps = walk.get_or_insert_with(|| field.steps_from(at, Gait::Walk, |_| false));
        steps.get(at).ok_or_else(|| step.fault("nobody can walk there from the first area"))?;
        field.keep_route(steps, at);
        field.show(at);
        areas.push((step.names[0].clone(), at));
    }
    // Hazards come last, so that nothing in the players' picture has made way for one.
    for is_hidden in [false, true] {
        for part in parts.iter().filter(|part| part.hidden == is_hidden) {
            let at =
                square_of(part, &areas).ok_or_else(|| format!("it has no `area {:?}`", part.role).to_lowercase())?;
            let thing =
                field.beside(&part.prop, at).ok_or_else(|| format!("no {} fits near {},{}", part.prop, at.x, at.y))?;
            if is_hidden {
                field.site.hazards.push(thing);
            } else {
                field.show(Cell::containing(thing.at.into()));
                field.stand(thing);
            }
        }
        orders.iter().filter(|order| order.step.verb == Verb::Scatter && !is_hidden).for_each(|it| field.scatter(it));
    }
    let turn = Turn::new(field.map, [false, mirror, false]);
    areas.iter_mut().for_each(|(_, at)| *at = turn.cell(*at));
    Ok((turn.site(field), areas))
}

impl Field<'_> {
    /// A prop within a short walk of a square, with its back to any wall, and smaller if need be.
    fn beside(&mut self, id: &str, place: Cell) -> Option<Thing> {
        let size = self.content.prop(id)?.size;
        let steps = self.steps_from(place, Gait::Walk, |cell| cell.distance(place) > 2);
        let near = Bounds::of([place]).grown(2).cells().filter(|&cell| steps.get(cell).is_some_and(|taken| taken <= 3));
        let mut near = self.rng.shuffled(near);
        near.sort_by_key(|&cell| (self.squares.get(cell).ground != self.squares.get(place).ground, steps.get(cell)));
        let tries = [14.0, 9.0, 6.5, 4.4].into_iter().flat_map(|feet| near.iter().map(move |cell| (*cell, feet)));
        let thing = |(cell, feet): (Cell, f64)| {
            let back = Dir::ALL.into_iter().find(|&side| !self.passes(cell, side, Gait::Walk)).unwrap_or_default();
            let reach = (back.vector() * (feet / size[0].max(size[1])).min(1.0)).to_point().into();
            Thing { sort: Sort::Prop(id.to_owned()), at: cell.centre().into(), reach }
        };
        tries.map(thing).find(|thing| self.fits(thing, |ground| ground < Ground::Sewage))
    }
}
