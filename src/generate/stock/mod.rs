//! Fills a laid-out level. Stages that choose come first, each returning a plan; `words` then says what they chose.

mod allot;
pub mod alter;
mod caches;
mod cast;
mod danger;
mod doors;
mod dress;
mod favourites;
mod floor;
mod folk;
mod furnish;
mod ideas;
mod joiner;
mod kinds;
mod links;
mod lore;
mod marks;
mod mend;
mod oddities;
mod own_map;
mod plan;
mod restock;
mod survey;
mod territory;
mod wanderers;
mod words;

pub use folk::choose_folk;
pub use joiner::Joiner;
pub use lore::var_of;
pub use mend::{keep_whole_citations, release};
pub use restock::{kept_for_locks, restock, told_of};
pub use words::{label_of, look_of};

use std::collections::BTreeSet;

use survey::Survey;

use super::prose::Writer;
use crate::content::Theme;
use crate::model::{AreaId, Brief, Counters, Level, Settings, Story};
use crate::seed::Seed;

/// What the rest of the adventure has settled.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub settings: &'a Settings,
    pub story: &'a Story,
    pub brief: &'a Brief,
}

pub fn stock<'c>(
    level: &mut Level,
    frame: Surroundings,
    theme: &'c Theme,
    seed: &Seed,
    counters: &mut Counters,
    writer: &mut Writer<'c>,
) {
    doors::hang(level, frame.brief, writer.rules, counters, seed.stream("doors"));
    lore::write(level, frame, theme, writer);
    // From within the pool, a stage shares out its work without waiting for a worker to wake.
    rayon::scope(|_| fill(level, frame, theme, &BTreeSet::new(), seed, writer));
    level.spells = std::mem::take(&mut writer.spells).into_iter().collect();
    level.hand = writer.deck.take_hand();
}

/// Stocks every room but those that are `kept`.
fn fill<'c>(
    level: &mut Level,
    frame: Surroundings,
    theme: &'c Theme,
    kept: &BTreeSet<AreaId>,
    seed: &Seed,
    writer: &mut Writer<'c>,
) {
    let survey = &Survey::of(level, frame, theme, kept, writer.content, writer.rules);
    let rng = &mut seed.stream("contents");
    let (bands, dealt) = match kept.is_empty() {
        true => allot::deal_all(survey, favourites::waiting(survey, &writer.deck), rng),
        false => allot::deal_the_rest(survey, rng),
    };
    let lots = allot::allot(survey, &bands, dealt, rng);
    let (mut cast, mut gauge) = rayon::join(
        || cast::cast(survey, &bands, &lots, &mut writer.dealer(seed.stream("cast"))),
        || danger::Gauge::of_level(survey),
    );
    let is_safe = danger::clear_the_way(survey, &mut cast, &mut gauge, &mut writer.dealer(seed.stream("danger")));
    let lots = allot::vacate(lots, &cast);
    let caches = caches::choose(survey, &bands, &lots, &cast, &is_safe, &mut seed.stream("caches"));
    let scopes = links::scopes(survey, &bands, &lots, &cast, &caches, &mut seed.stream("links"));
    let casting =
        plan::RoomCasting { survey, bands: &bands, lots: &lots, cast: &cast, caches: &caches, scopes: &scopes };
    let plans = ideas::compose(casting, &mut writer.dealer(seed.stream("ideas")));
    let plans = furnish::furnish(casting, plans, &mut writer.dealer(seed.stream("furniture")));
    let is_whole = survey.fresh().nth(1).is_some();
    writer.rng = seed.stream("words");
    let mut written = words::write(casting, &plans, writer);
    let (between_rooms, ()) = rayon::join(
        || {
            let abroad = is_whole.then(|| wanderers::choose(casting, &mut writer.dealer(seed.stream("wanderers"))));
            words::between_rooms(casting, abroad, writer)
        },
        || dress::dress(casting, &plans, &mut written.rooms, &mut seed.stream("dressing")),
    );
    written.put_into(level);
    between_rooms.put_into(level);
    own_map::add_notes(level, kept);
}
