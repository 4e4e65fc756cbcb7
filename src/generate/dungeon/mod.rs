//! Lays a level out: a graph of rooms and passages, grown on a grid round the stairs that the brief has fixed.

mod anchors;
mod blind;
mod chasms;
mod closets;
mod courses;
mod draft;
mod finish;
mod form;
mod grow;
mod join;
mod own;
mod programme;
mod stencil;
mod terrain;
mod walls;

pub use draft::LevelDraft;
pub use finish::finish;
pub use own::{OwnLevels, OwnMap, fit_works, suited_themes};
pub use programme::{VAULT_LEVEL, Wing, convert};
#[cfg(test)]
pub use terrain::FLOODS_FROM;
pub use terrain::add_terrain;

use crate::content::{Plan, Theme};
use crate::error::Error;
use crate::geometry::{Bounds, Cell, Dir};
use crate::model::{Brief, FULL_LEVEL};
use crate::seed::{Seed, Stream};

const ATTEMPTS: u32 = 70;
/// Stairs may take the rooms that a small level's device needs. After this many tries, it does without.
const EXACT_ATTEMPTS: u32 = 12;
/// A huge level may have all its rooms before they come near a far stair. A long passage to it is the last resort.
const COMPACT_ATTEMPTS: u32 = 60;

/// Cells of ground that a room takes, with its share of passages and rock.
pub fn ground_per_room(plan: Plan) -> u32 {
    match plan {
        Plan::Halls => 28,
        Plan::Catacombs => 33,
        Plan::Mine => 37,
        Plan::Caves => 42,
    }
}

pub fn lay_out(brief: &Brief, number: u32, theme: &Theme, wings: &[Wing], seed: &Seed) -> Result<LevelDraft, Error> {
    let mut failure = "";
    for attempt in 0..ATTEMPTS {
        let rng = &mut seed.stream(format_args!("layout/{attempt}"));
        match attempt_layout(brief, number, theme, wings, attempt, rng) {
            Ok(draft) => return Ok(draft),
            Err(why) => failure = why,
        }
    }
    Err(Error::generation(format!("level {number} could not be laid out in {ATTEMPTS} tries: {failure}")))
}

fn attempt_layout(
    brief: &Brief,
    number: u32,
    theme: &Theme,
    wings: &[Wing],
    attempt: u32,
    rng: &mut Stream,
) -> Result<LevelDraft, &'static str> {
    let level = &brief.levels[number as usize - 1];
    let wanted = level.rooms as usize;
    let mut draft = LevelDraft::new(level.footprint, Zoning::roll(theme, level.footprint, wanted, rng));
    anchors::place(&mut draft, brief, number, wings.first(), rng)?;
    let way_in = finish::way_in(&draft, brief, number);
    let larger = wanted - closets::wanted(&draft, wanted);
    for (i, wing) in wings.iter().enumerate() {
        match i {
            0 => programme::dig_main(&mut draft, wing, way_in, wanted, rng),
            _ => programme::dig_wing(&mut draft, wing, wanted, rng),
        }
        if i == 0 && attempt < EXACT_ATTEMPTS && !wing.has_its_device(&draft) {
            return Err("its works did not fit");
        }
        grow::grow(&mut draft, larger * (i + 1) / wings.len(), rng)?;
    }
    grow::grow(&mut draft, larger, rng)?;
    closets::dig(&mut draft, wanted, rng);
    grow::grow(&mut draft, wanted, rng)?;
    join::join_parts(&mut draft, attempt >= COMPACT_ATTEMPTS, rng)?;
    join::keep_dead_ends(&mut draft, wanted, rng)?;
    join::add_loops(&mut draft, wanted, rng)?;
    blind::add_blind_alleys(&mut draft, wanted, rng);
    Ok(draft)
}

/// Which plan holds where: a second plan may take one side of the level.
#[derive(Clone, Copy)]
pub struct Zoning {
    main: Plan,
    second: Option<(Plan, Dir)>,
    footprint: Bounds,
}

impl Zoning {
    const MIXED_PERCENT: u32 = 60;
    /// How far from the middle the second plan starts, as a share of the way to the edge.
    const BORDER: f64 = 0.38;

    fn roll(theme: &Theme, footprint: Bounds, rooms: usize, rng: &mut Stream) -> Self {
        let second = theme.plans.get(1).filter(|_| rooms >= FULL_LEVEL && rng.percent(Self::MIXED_PERCENT));
        Self { main: theme.plans[0], second: second.map(|&plan| (plan, *rng.pick(&Dir::ALL))), footprint }
    }

    fn at(&self, cell: Cell) -> Plan {
        let beyond = |side: Dir| {
            let extent = if side.is_vertical() { self.footprint.height() } else { self.footprint.width() };
            (cell.centre() - self.footprint.rect().center()).dot(side.vector()) > f64::from(extent) / 2.0 * Self::BORDER
        };
        self.second.filter(|&(_, side)| beyond(side)).map_or(self.main, |(plan, _)| plan)
    }
}
