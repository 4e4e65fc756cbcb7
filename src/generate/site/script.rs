//! Settles a drawing's chances, alternatives and stamps, leaving a plain list of what to draw.

use kurbo::Affine;

use crate::content::Content;
use crate::content::plan::{Amount, Flag, PlanPoint, PlanStep, StepSetting, Verb, admits};
use crate::geometry::{Point, Vec2, heading};
use crate::seed::Stream;

/// Stamps that use each other end here.
const MOST_ORDERS: usize = 4000;
const DEEPEST_STAMP: usize = 16;

/// A step, and where its stamp or block has moved it to.
#[derive(Clone, Copy)]
pub struct PlacedStep<'c> {
    pub step: &'c PlanStep,
    pub frame: Affine,
    /// Whether it is in a stamp that was used with `feet` below nought: a floor under the ground.
    pub is_below: bool,
}

pub fn roll(amount: Amount, rng: &mut Stream) -> f64 {
    match amount {
        Amount { least, most, .. } if least == most => least,
        Amount { least, most, is_whole: true } => rng.range(least as i32, most as i32).into(),
        Amount { least, most, .. } => rng.real(least, most),
    }
}

impl PlacedStep<'_> {
    pub fn place(&self, places: &[PlanPoint], rng: &mut Stream) -> Vec<Point> {
        places.iter().map(|&[x, y]| self.frame * Point::new(roll(x, rng), roll(y, rng))).collect()
    }

    pub fn points(&self, rng: &mut Stream) -> Vec<Point> {
        self.place(&self.step.points, rng)
    }

    pub fn number(&self, place: usize, rng: &mut Stream) -> Option<f64> {
        self.step.numbers.get(place).map(|&amount| roll(amount, rng))
    }

    pub fn measure(&self, measure: StepSetting, rng: &mut Stream) -> Option<f64> {
        self.step.measures.iter().find(|(it, _)| *it == measure).map(|&(_, amount)| roll(amount, rng))
    }

    /// Turns clockwise from south within its frame, if it says.
    fn turns(&self, rng: &mut Stream) -> Option<f64> {
        let facing = if self.step.is(Flag::Any) { Some(rng.real(0.0, 1.0)) } else { self.step.facing };
        self.measure(StepSetting::Turn, rng).map(|degrees| degrees / 360.0 + facing.unwrap_or(0.0)).or(facing)
    }

    /// The way that a thing's back points. One that is not told faces south.
    pub fn back(&self, rng: &mut Stream) -> Vec2 {
        let back = heading(self.turns(rng).unwrap_or(0.0) - 0.25);
        (self.frame.with_translation(Vec2::ZERO) * back.to_point()).to_vec2()
    }

    /// The frame of what it stamps at a point.
    fn frame_at(&self, at: Point, rng: &mut Stream) -> Affine {
        // Rounding keeps a quarter turn on the grid.
        let south = (-self.back(rng) * 1e6).round() / 1e6;
        Affine::new([south.y, -south.x, south.x, south.y, at.x, at.y])
    }
}

/// The tables, and the marks of the keyed site that is being drawn.
type Source<'c, 'm> = (&'c Content, &'m [String]);

pub fn settle<'c>(
    steps: &'c [PlanStep],
    source: Source<'c, '_>,
    rng: &mut Stream,
) -> Result<Vec<PlacedStep<'c>>, String> {
    let mut orders = Vec::new();
    add(steps, (Affine::IDENTITY, false, 0), source, rng, &mut orders).map(|()| orders)
}

/// The steps of a stamp that no plan asked for. There are none if the tables lack it.
pub fn stamp<'c>(
    id: &str,
    frame: Affine,
    content: &'c Content,
    rng: &mut Stream,
) -> Result<Vec<PlacedStep<'c>>, String> {
    let (mut orders, stamp) = (Vec::new(), content.stamps.iter().rfind(|it| it.id == id));
    add(stamp.map_or(Ok(&[][..]), |it| it.draw.steps())?, (frame, false, 0), (content, &[]), rng, &mut orders)
        .map(|()| orders)
}

fn add<'c>(
    steps: &'c [PlanStep],
    (frame, is_below, depth): (Affine, bool, usize),
    source @ (content, marks): Source<'c, '_>,
    rng: &mut Stream,
    orders: &mut Vec<PlacedStep<'c>>,
) -> Result<(), String> {
    for step in steps {
        let is_sunk = |(measure, amount): &(StepSetting, Amount)| *measure == StepSetting::Feet && amount.most < 0.0;
        let is_below = is_below || step.verb == Verb::Use && step.measures.iter().any(is_sunk);
        let order = PlacedStep { step, frame, is_below };
        if depth > DEEPEST_STAMP || orders.len() > MOST_ORDERS {
            return Err(step.fault("stamps use each other too often"));
        }
        if !admits(&step.sites, marks) || step.chance < 100 && !rng.percent(step.chance) {
            continue;
        }
        orders.push(order);
        if step.verb == Verb::Either {
            let frame = order.points(rng).first().map_or(frame, |&at| order.frame_at(at, rng));
            add(&step.branches[rng.index(step.branches.len())], (frame, is_below, depth + 1), source, rng, orders)?;
        } else if step.verb == Verb::Use {
            for at in order.points(rng) {
                let id = rng.pick(&step.names);
                let stamp =
                    content.stamps.iter().rfind(|it| it.id == *id).ok_or_else(|| step.fault("no such stamp"))?;
                add(stamp.draw.steps()?, (order.frame_at(at, rng), is_below, depth + 1), source, rng, orders)?;
            }
        }
    }
    Ok(())
}
