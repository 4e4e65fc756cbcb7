//! Makes a battle map of any size from a plan.

use super::field::{Gait, Worksite};
use super::script::PlacedStep;
use super::spots::RoleSpot;
use super::turn::Rotation;
use super::{attempt, draw};
use crate::content::plan::{SpotRole, Verb};
use crate::content::{Content, GambitRow, PlanRow};
use crate::error::Error;
use crate::geometry::{Bounds, Cell, Point};
use crate::model::site::Site;
use crate::seed::{Seed, Stream};

/// The squares nearest to the foes' middle, which nothing is scattered on.
const MUSTER: usize = 10;

/// A map that is proved worth a fight.
pub struct Battlefield<'c> {
    pub site: Site,
    /// The centrepiece is first.
    pub spots: Vec<RoleSpot<'c>>,
    pub party: Bounds,
    /// Where foes that are 1, 2 and 3 squares wide could start, from the best place.
    pub seats: [Vec<Bounds>; 3],
    /// Where a few of a large band stand apart.
    pub posts: Vec<Cell>,
}

/// One of `gambits` stands on it, if the plan has a place for one.
pub fn lay_out<'c>(
    content: &'c Content,
    plan: &'c PlanRow,
    size: (u32, u32),
    gambits: &[&'c GambitRow],
    seed: &Seed,
) -> Result<Battlefield<'c>, Error> {
    attempt(plan, seed, |rng| try_layout(content, plan, size, gambits, rng))
}

fn try_layout<'c>(
    content: &'c Content,
    plan: &'c PlanRow,
    (columns, rows): (u32, u32),
    gambits: &[&'c GambitRow],
    mut rng: Stream,
) -> Result<Battlefield<'c>, String> {
    let fits_either_way = columns == rows || columns.min(rows) >= plan.size[0].max(plan.size[1]).into();
    let swap = if fits_either_way { rng.percent(50) } else { (rows > columns) != (plan.size[1] > plan.size[0]) };
    let (size, mirrors) = (if swap { (rows, columns) } else { (columns, rows) }, [rng.percent(50), rng.percent(50)]);
    let mut field = Worksite::new(content, plan, size, rng);
    let orders = draw(&mut field, plan, &[])?;

    let party = points_of(&mut field, &orders, Verb::Party, "party")?[0];
    let foes = points_of(&mut field, &orders, Verb::Foes, "foes")?;
    let centre = points_of(&mut field, &orders, Verb::Spot(SpotRole::Centre), "spot centre")?[0];
    field.crop(size, centre, &[party, foes[0]]);
    let starts = field.find_starts(party, foes[0], centre)?;
    let mut spots = field.find_spots(&orders, &starts)?;

    let steps = field.steps_from(starts.foes, Gait::Walk, |_| false);
    let is_post = |cell: Cell| field.is_clear(cell) && !starts.party.grown(2).contains(cell);
    let posts = Vec::from_iter(foes[1..].iter().filter_map(|&post| field.nearest(post, 1, is_post)));
    let muster = field
        .seats(&starts, &steps, 1)
        .into_iter()
        .take(MUSTER)
        .chain(field.seats(&starts, &steps, 3).into_iter().take(1));
    let shown = Vec::from_iter(muster.chain([starts.party]).flat_map(Bounds::cells).chain(posts.iter().copied()));
    shown.into_iter().for_each(|cell| field.show(cell));

    // A hidden gambit is put down last, so that nothing in the players' picture has made way for it.
    let mut choice = Stream::from_number(field.rng.number());
    let gambit = orders.iter().find(|order| order.step.verb == Verb::Gambit).and_then(|order| {
        let is_allowed = |row: &&GambitRow| order.step.names.is_empty() || order.step.names.contains(&row.prop);
        Some((*choice.choose(&Vec::from_iter(gambits.iter().copied().filter(is_allowed)))?, order))
    });
    spots.extend(gambit.filter(|(row, _)| !row.hidden).and_then(|(row, order)| field.set_gambit(row, order)));
    orders.iter().filter(|order| order.step.verb == Verb::Scatter).for_each(|order| field.scatter(order));
    spots.extend(gambit.filter(|(row, _)| row.hidden).and_then(|(row, order)| field.set_gambit(row, order)));

    let turn = Rotation::new(field.map, [swap, mirrors[0], mirrors[1]]);
    let is_safe = |seat: &Bounds| !spots.iter().any(|spot| spot.is_hidden && seat.contains(spot.at));
    let seats = [1, 2, 3].map(|span| {
        Vec::from_iter(field.seats(&starts, &steps, span).into_iter().filter(is_safe).map(|seat| turn.bounds(seat)))
    });
    if seats[0].len() < 4 {
        return Err("the foes have fewer than four clear squares to start on".into());
    }
    spots.iter_mut().for_each(|spot| spot.at = turn.cell(spot.at));
    let posts = posts.into_iter().map(|post| turn.cell(post)).collect();
    Ok(Battlefield { spots, party: turn.bounds(starts.party), seats, posts, site: turn.site(field) })
}

/// Those of the last line with this verb.
fn points_of(field: &mut Worksite, orders: &[PlacedStep], verb: Verb, word: &str) -> Result<Vec<Point>, String> {
    let order = orders.iter().rfind(|order| order.step.verb == verb).ok_or(format!("it has no `{word}` line"))?;
    Ok(order.points(&mut field.rng))
}
