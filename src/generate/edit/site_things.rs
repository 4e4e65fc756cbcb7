//! Adds a thing to an area of a site or takes one away, with its prop on the site's map.

use crate::content::{Content, Prop};
use crate::error::Error;
use crate::generate::stock::alter::{cannot_draw, drawing_for};
use crate::geometry::{Bounds, Cell, Dir, Point};
use crate::model::site::{FEET_PER_SQUARE, SiteDot, SiteGround, SiteMap, SiteThing, SiteThingSort};
use crate::model::{Adventure, Feature, Handle, SiteFloor};

/// The most squares from an area's number to its props.
const REACH: u32 = 4;
/// A prop's longest side in feet, and the squares that it then needs on each side of its own. It is made smaller to fit.
const SIZES: [(f64, i32); 2] = [(14.0, 1), (4.4, 0)];

/// The map, and the area's place in its key.
fn area_of<'a>(adventure: &'a mut Adventure, part: &Handle) -> Option<(&'a mut SiteMap, usize)> {
    let Handle::SiteArea(id, number, _) = part else { return None };
    Some((adventure.site_maps.iter_mut().find(|map| map.id == *id)?, (*number as usize).checked_sub(1)?))
}

fn prop_of(thing: &SiteThing) -> Option<&str> {
    if let SiteThingSort::Prop(id) = &thing.sort { Some(id) } else { None }
}

/// It is drawn if she names a prop, or if its label does and there is floor for it. Returns what the DM should know.
pub fn add(
    adventure: &mut Adventure,
    part: &Handle,
    feature: Feature,
    prop: Option<&str>,
    content: &Content,
) -> Result<Option<String>, Error> {
    let Some((map, place)) = area_of(adventure, part) else { return Ok(None) };
    let drawing = drawing_for(&feature, prop, content);
    let thing = drawing.and_then(|drawing| stand(map, map.areas[place].at, drawing, content));
    if let Some(prop) = prop.filter(|_| thing.is_none()) {
        return Err(cannot_draw(prop, drawing.is_some()));
    }
    let (drawn_at, is_unseen) = (thing.as_ref().map(|thing| thing.at), feature.look.is_empty());
    let said = thing.as_ref().and_then(prop_of).map(|id| format!("It is drawn as the prop \"{id}\"."));
    map.areas[place].features.push(Feature { drawn_at, ..feature });
    (if is_unseen { &mut map.plan.hazards } else { &mut map.plan.things }).extend(thing);
    Ok(said)
}

/// On the dry ground nearest to an area's `number` that is clear of numbers, doors, stairs and other things.
fn stand(map: &SiteMap, number: Cell, prop: &Prop, content: &Content) -> Option<SiteThing> {
    let (site, floor) = (&map.plan, SiteFloor::of(&map.plan, |ground| ground < SiteGround::Sewage));
    let radius = |thing: &SiteThing| match prop_of(thing).and_then(|id| content.prop(id)) {
        Some(prop) => prop.size[0].max(prop.size[1]) * thing.reach().length() / 2.0 / f64::from(FEET_PER_SQUARE),
        None => thing.reach().length(),
    };
    let things = site.things.iter().chain(&site.hazards).map(|thing| (Point::from(thing.at), radius(thing)));
    let flights = site.steps.iter().map(|flight| [flight.foot[0], flight.head[1]]);
    let ways = site.doors.iter().copied().chain(flights).map(|ends| ends.map(Point::from));
    let ways = ways.map(|[from, to]| (from.midpoint(to), from.distance(to) / 2.0));
    let numbers = map.areas.iter().map(|area| (area.at.centre(), 0.4));
    let taken = Vec::from_iter(things.chain(ways).chain(numbers));
    let near = floor.within(number, REACH);
    let is_clear = |square: Cell| {
        near.contains(&square)
            && floor.is_whole(square)
            && taken.iter().all(|(at, radius)| at.distance(square.centre()) > radius + 0.45)
    };
    let longest = prop.size[0].max(prop.size[1]);
    SIZES.into_iter().skip(usize::from(longest <= SIZES[1].0)).find_map(|(feet, margin)| {
        let has_room = |square: &Cell| {
            let is_joined = |other: Cell| is_clear(other) && !floor.is_walled(*square, other);
            Bounds::of([*square]).grown(margin).cells().all(is_joined)
        };
        let square = near.iter().copied().find(has_room)?;
        let back = Dir::ALL.into_iter().find(|&side| floor.is_walled(square, square.step(side))).unwrap_or_default();
        let reach = (back.vector() * (feet / longest).min(1.0)).to_point().into();
        Some(SiteThing { sort: SiteThingSort::Prop(prop.id.clone()), at: square.centre().into(), reach })
    })
}

/// Its prop goes too, unless that shows another thing as well. Returns what the DM should know.
pub fn remove(adventure: &mut Adventure, part: &Handle, thing: usize) -> Option<String> {
    let (map, place) = area_of(adventure, part)?;
    let gone = map.areas[place].features.remove(thing);
    let is_spare = |at: &SiteDot| map.areas.iter().flat_map(|area| &area.features).all(|it| it.drawn_at != Some(*at));
    let Some(at) = gone.drawn_at.or_else(|| namesake(map, map.areas[place].at, &gone)).filter(is_spare) else {
        return Some("No prop stood for it alone, so the map is as it was.".to_owned());
    };
    // A hazard may lie under a prop, and the later of two props lies over the other.
    let taken = [&mut map.plan.hazards, &mut map.plan.things].into_iter().find_map(|things| {
        let place = things.iter().rposition(|thing| thing.at == at && prop_of(thing).is_some())?;
        Some(things.remove(place))
    })?;
    Some(format!("The prop \"{}\" has gone from the map.", prop_of(&taken)?))
}

/// For a thing that was stored with no prop of its own: the nearest that has a word of its label.
fn namesake(map: &SiteMap, number: Cell, feature: &Feature) -> Option<SiteDot> {
    let (label, near) =
        (feature.label.to_lowercase(), SiteFloor::of(&map.plan, SiteGround::is_walkable).within(number, REACH));
    let noun = label.rsplit(' ').next().filter(|_| !feature.look.is_empty())?.trim_end_matches('s');
    let is_named = |thing: &&SiteThing| {
        prop_of(thing).is_some_and(|id| id.split('-').any(|word| word.trim_end_matches('s') == noun))
    };
    let named = map.plan.things.iter().chain(&map.plan.hazards).filter(is_named).map(|thing| thing.at);
    let steps = |at: SiteDot| near.iter().position(|&square| square == Cell::containing(at.into()));
    named.filter_map(|at| Some((steps(at)?, at))).min_by_key(|(steps, _)| *steps).map(|(_, at)| at)
}
