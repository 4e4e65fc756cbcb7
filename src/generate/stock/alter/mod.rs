//! Changes one thing in a room that is stocked already, with the same stages that stocked it.

mod folk;
mod goods;
mod neighbours;
mod nouns;
mod posts;
mod props;
mod things;

pub use folk::set_creatures;
pub use goods::is_treasure;
pub use neighbours::follow_neighbours;
pub use nouns::{Nouns, renumber};
pub use props::move_prop;
pub use things::{add, cannot_draw, drawing_for, remove, reroll, roll};

use std::collections::BTreeSet;

use super::allot::Allotment;
use super::cast::Calling;
use super::plan::RoomCasting;
use super::survey::Survey;
use super::{Surroundings, caches, cast, links, lore, mend, territory};
use crate::content::Contents;
use crate::content::english::in_figures;
use crate::error::Error;
use crate::generate::prose::Writer;
use crate::generate::theme_of;
use crate::model::{Adventure, Area, AreaId, Feature, Room, Subject};
use crate::seed::Seed;

/// What a room with nothing left in it is said to be.
const BARE: &str = "There is little here.";

fn missing() -> Error {
    Error::usage("that is not a room", "name one, like room:1.4")
}

/// The number of its level, and the room as it is.
fn area_of(adventure: &Adventure, id: AreaId) -> Result<(u32, Area), Error> {
    adventure
        .area(id)
        .filter(|(_, area)| area.room.is_some())
        .map(|(level, area)| (level.number, area.clone()))
        .ok_or_else(missing)
}

fn room_mut(adventure: &mut Adventure, id: AreaId) -> Result<&mut Room, Error> {
    adventure.room_mut(id).ok_or_else(missing)
}

/// Its label, or else the start of its sentence.
pub fn name_of(feature: &Feature) -> String {
    const FIRST_WORDS: usize = 5;
    let words = if feature.look.is_empty() { feature.note.clone() } else { feature.look.words() };
    let start = Vec::from_iter(words.split(' ').take(FIRST_WORDS)).join(" ");
    format!("\"{}\"", if feature.label.is_empty() { &start } else { &feature.label })
}

/// Gives `make` what the first stages would have settled about the level as it is, and the room's place in that.
fn with_casting<'c, T>(
    adventure: &mut Adventure,
    id: AreaId,
    seed: &Seed,
    writer: &mut Writer<'c>,
    make: impl FnOnce(RoomCasting<'_, '_, 'c>, usize, &mut Writer<'c>) -> T,
) -> Result<T, Error> {
    let number = area_of(adventure, id)?.0;
    let Adventure { settings, story, brief, levels, .. } = adventure;
    let (level, theme) = (&mut levels[number as usize - 1], theme_of(writer.content, brief, number)?);
    let frame = Surroundings { settings, story, brief };
    lore::recall(level, frame, theme, writer);
    let kept = BTreeSet::from_iter(level.rooms().map(|(area, _)| area.id));
    let survey = &Survey::of(level, frame, theme, &kept, writer.content, writer.rules);
    let (room, bands) = (survey.room_of(id).ok_or_else(missing)?, territory::recall(survey));
    let lots = Vec::from_iter(survey.all().map(|room| Allotment {
        contents: survey.rooms[room].kept.map_or(Contents::Empty, |kept| kept.contents),
        is_quiet: false,
        band: bands.iter().position(|band| band.posts.contains(&room)),
        stations: Vec::new(),
    }));
    let mut cast = cast::cast(survey, &bands, &lots, &mut writer.dealer(seed.stream("cast")));
    for these in cast.iter_mut().flatten().filter(|these| matches!(these.calling, Calling::Villain)) {
        if these.group.name.is_none() || these.group.creature != frame.story.villain.creature {
            these.calling = Calling::Stray;
        }
    }
    let caches = caches::choose(survey, &bands, &lots, &cast, &[], &mut seed.stream("caches"));
    let scopes = links::scopes(survey, &bands, &lots, &cast, &caches, &mut seed.stream("links"));
    writer.rng = seed.stream("words");
    let made = make(
        RoomCasting { survey, bands: &bands, lots: &lots, cast: &cast, caches: &caches, scopes: &scopes },
        room,
        writer,
    );

    writer.spells.extend(std::mem::take(&mut level.spells));
    level.spells = std::mem::take(&mut writer.spells).into_iter().collect();
    let hand = writer.deck.take_hand();
    level.hand.cards.extend(hand.cards);
    level.hand.names.extend(hand.names);
    Ok(made)
}

/// Makes what a room is listed as agree with its things.
fn tidy(room: &mut Room) {
    let is_void =
        |it: &Feature| it.look.is_empty() && it.detail.is_empty() && it.note.is_empty() && it.groups.is_empty();
    let is_on_the_map = |it: &Feature| matches!(it.subject, Subject::Water | Subject::Chasm | Subject::Stair);
    for feature in room.features.iter_mut().filter(|it| is_void(it) && is_on_the_map(it)) {
        let note =
            [(Subject::Water, "with water"), (Subject::Chasm, "chasm")].into_iter().find(|it| it.0 == feature.subject);
        *feature =
            Feature { subject: feature.subject, note: note.map_or("stairs", |it| it.1).into(), ..Feature::default() };
    }
    // Stats are printed under a bullet.
    room.features
        .iter_mut()
        .filter(|it| !it.groups.is_empty() && it.detail.is_empty())
        .for_each(|it| it.detail = "as follows.".into());
    room.features.retain(|it| !is_void(it) && it.look.words() != BARE);
    if room.features.iter().all(|it| it.look.is_empty()) {
        room.features.push(Feature { subject: Subject::Setting, look: BARE.into(), ..Feature::default() });
    }
    let has = |subject| room.features.iter().any(|it| it.subject == subject && it.half_of.is_none());
    room.contents = match () {
        () if room.groups().next().is_some() => Contents::Enemy,
        () if has(Subject::Trap) => Contents::Trap,
        () if has(Subject::Special) => Contents::Special,
        () => Contents::Empty,
    };
    room.trap_at = room.trap_at.filter(|_| has(Subject::Trap));
}

/// Once a room's things have changed from what it `was`: counts its treasure again, and mends what others say of it.
pub fn settle(adventure: &mut Adventure, was: &Area, writer: &mut Writer) -> Option<String> {
    let (number, old, room) = (adventure.area(was.id)?.0.number, was.room.as_ref()?, adventure.room_mut(was.id)?);
    tidy(room);
    goods::recount(old, room, writer.rules);
    let (gp, has_lost) = (room.treasure.gp(), |had: bool, has: bool| had && !has);
    if has_lost(old.trap_at.is_some(), room.trap_at.is_some())
        || has_lost(old.treasure.hoard_gp > 0, room.treasure.hoard_gp > 0)
    {
        mend::follow(was, &mut adventure.levels[number as usize - 1], writer);
    }
    (gp != old.treasure.gp())
        .then(|| format!("Its treasure now comes to {} gp (was {} gp).", in_figures(gp), in_figures(old.treasure.gp())))
}
