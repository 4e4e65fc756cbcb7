//! Draws plans as places in 5 ft squares: battle maps, and the wilderness sites that have a map of their own.

mod battle;
mod beyond;
mod field;
mod footprint;
mod ground;
mod key;
mod keyed;
#[cfg(test)]
mod keyed_tests;
mod script;
mod shapes;
mod spots;
mod starts;
#[cfg(test)]
mod tests;
mod things;
mod turn;
mod walls;

pub use battle::{Battlefield, lay_out};
pub use key::{Key, KeyedArea, in_sight};
pub use keyed::{keyed, tavern_plan};
pub use spots::RoleSpot;

use crate::content::PlanRow;
use crate::content::plan::Verb;
use crate::error::{Error, ErrorKind};
use crate::seed::{Seed, Stream};
use field::Worksite;
use script::PlacedStep;

const ATTEMPTS: u32 = 40;

/// All that a plan draws before anyone is put on it. Its scatter waits until the routes are known.
fn draw<'c>(field: &mut Worksite<'c>, plan: &'c PlanRow, marks: &[String]) -> Result<Vec<PlacedStep<'c>>, String> {
    let mut orders = script::settle(plan.draw.steps()?, (field.content, marks), &mut field.rng)?;
    field.lay_ground(&orders);
    let beyond = field.chambers_beyond(&orders)?;
    field.lay_ground_in_place(&beyond);
    orders.extend(beyond);
    field.finish_ground()?;
    field.build(&orders)?;
    field.furnish(&orders)?;
    for order in orders.iter().filter(|order| order.step.verb == Verb::Caption) {
        field.site.captions.push((order.step.texts[0].0.clone(), order.points(&mut field.rng)[0].into()));
    }
    Ok(orders)
}

/// A plan's rolls may spoil it, so it has several tries. The error is that of the last.
fn attempt<T>(plan: &PlanRow, seed: &Seed, make: impl Fn(Stream) -> Result<T, String>) -> Result<T, Error> {
    let with = |number: u32| make(seed.stream(format_args!("layout/{number}")));
    (1..ATTEMPTS)
        .fold(with(0), |made, number| made.or_else(|_| with(number)))
        .map_err(|why| Error::new(ErrorKind::Pack, format!("the plan `{}` fails: {why}", plan.id), "mend its drawing"))
}
