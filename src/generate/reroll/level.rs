//! Rerolls in the dungeon: a level with a new map or the old one, or a single room.

use std::collections::BTreeSet;

use super::locks;
use crate::content::english::{counted, listed};
use crate::error::Error;
use crate::generate::edit::keeping;
use crate::generate::prose::Writer;
use crate::generate::stock::{self, Surroundings};
use crate::generate::{brief, build_level, dungeon, lay_out, options, theme_of, threads};
use crate::model::{Adventure, AreaId, Brief, Handle, Index, Level, Ref, Reroll, Settings};
use crate::seed::Seed;

pub fn reroll_level(
    adventure: &mut Adventure,
    number: u32,
    record: &Reroll,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let (position, before) = (number as usize - 1, ties(adventure, number));
    let (was, old_theme) = (summary(&adventure.levels[position]), adventure.brief.levels[position].theme.clone());
    steer(adventure, number, record, seed, writer)?;
    let is_new_theme = adventure.brief.levels[position].theme != old_theme;
    // The DM's own map always stays, so its reroll is a restock as other works.
    let (is_own_map, has_new_works) = (adventure.settings.has_own_map(number), is_new_theme || !record.keep_map);
    if is_own_map && has_new_works {
        let Adventure { settings, story, brief, levels, .. } = adventure;
        let (trial, rng) = (&mut levels[position].clone(), &mut seed.stream("works"));
        dungeon::fit_works(trial, brief, (settings, &story.plot), writer.content, rng);
    } else if has_new_works {
        threads::choose_works(
            &mut adventure.brief,
            number,
            &adventure.settings,
            writer.content,
            &mut seed.stream("works"),
        );
    }
    let mut changes = if record.keep_map || is_own_map {
        restock_level(adventure, number, has_new_works, seed, writer)?
    } else {
        let Adventure { settings, story, brief, counters, levels, .. } = adventure;
        let frame = Surroundings { settings, story, brief };
        let draft = lay_out(number, frame, writer.content, seed)?;
        levels[position] = build_level(&draft, number, frame, seed, counters, writer)?;
        vec![format!("Level {number} was {was}; it is now {}.", summary(&levels[position]))]
    };
    for ((what, was), (_, now)) in before.into_iter().zip(ties(adventure, number)) {
        match was == now {
            true if record.keep_map || is_own_map => {}
            true => changes.push(format!("{what} is still in {now}.")),
            false => changes.push(format!("{what} is now in {now} (was {was}).")),
        }
    }
    Ok(changes)
}

/// Writes another theme or size into the brief.
fn steer(adventure: &mut Adventure, number: u32, record: &Reroll, seed: &Seed, writer: &Writer) -> Result<(), Error> {
    let (brief, is_own_map) = (&mut adventure.brief, adventure.settings.has_own_map(number));
    if let Some(theme) = &record.theme {
        options::check_theme(theme, writer.content)?;
        brief.levels[number as usize - 1].theme.clone_from(theme);
    }
    if record.keep_map || is_own_map || (record.theme.is_none() && record.rooms.is_none()) {
        return Ok(());
    }
    let mut rooms = brief.levels[number as usize - 1].rooms;
    if let Some(range @ [fewest, most]) = record.rooms {
        Settings { rooms: range, ..adventure.settings.clone() }.check_ranges()?;
        let fewest = fewest.max(fewest_rooms(brief, number, most)?);
        rooms = seed.stream("size").range(fewest as i32, most as i32) as u32;
    }
    brief::refit(brief, number, theme_of(writer.content, brief, number)?, rooms);
    Ok(())
}

/// What a level needs for all that it owes the others. An error if that is more than `most`.
fn fewest_rooms(brief: &Brief, number: u32, most: u32) -> Result<u32, Error> {
    let stairs = brief.stairs_on(number).count();
    let factions = brief.factions.iter().filter(|it| it.levels.contains(&number) && it.stair.is_none()).count();
    let has_lock = !brief.is_last(number) && brief.locks.iter().any(|lock| lock.level == number);
    let needs = [
        (stairs, counted(stairs, "stair")),
        (usize::from(brief.is_last(number)), "the villain".to_owned()),
        (factions, counted(factions, "faction")),
        // The first room to spare is the landmark, which is never locked.
        (usize::from(has_lock) * (2 - factions.min(1)), "a lock whose key is on another level".to_owned()),
    ];
    let fewest = needs.iter().map(|(rooms, _)| *rooms as u32).sum();
    let needs: Vec<String> = needs.into_iter().filter(|(rooms, _)| *rooms > 0).map(|(_, what)| what).collect();
    let message = format!("{most} rooms are too few for level {number}, which must hold {}", listed(&needs));
    (fewest <= most).then_some(fewest).ok_or_else(|| Error::usage(message, format!("give --rooms {fewest} or more")))
}

fn restock_level(
    adventure: &mut Adventure,
    number: u32,
    is_new_theme: bool,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let locked: BTreeSet<AreaId> = locks::rooms_in(adventure, &Handle::Level(number)).map(|(id, _)| id).collect();
    let level = &adventure.levels[number as usize - 1];
    let edited = &keeping::rooms_in(adventure, number) - &locked;
    let own = &locked | &edited;
    let kept = stock::kept_for_locks(level, &(&own | &locks::pointed_at(adventure, number)));
    let labels = |rooms: &BTreeSet<AreaId>| {
        listed(&Vec::from_iter(rooms.iter().filter_map(|&id| level.area(id)).map(|area| level.label(area))))
    };
    let mut changes = vec![format!("Level {number} is restocked, with the same walls and doors.")];
    changes.extend((!locked.is_empty()).then(|| format!("Locked, and so kept: {}.", labels(&locked))));
    changes.extend((!edited.is_empty()).then(|| format!("Edited, and so kept: {}.", labels(&edited))));
    let (spoken_of, whose) = (&kept - &own, if edited.is_empty() { "a locked" } else { "a kept" });
    changes.extend((!spoken_of.is_empty()).then(|| format!("Kept for {whose} room's sake: {}.", labels(&spoken_of))));
    restock(adventure, number, is_new_theme, kept, seed, writer).map(|()| changes)
}

/// As a last resort, what the other rooms say of it need not stay true of any room.
pub fn reroll_room(
    adventure: &mut Adventure,
    (id, is_last_resort): (AreaId, bool),
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let old = adventure.area(id).map(|(level, _)| level.clone()).unwrap_or_default();
    let others = old.rooms().map(|(area, _)| area.id).filter(|&other| other != id).collect();
    if is_last_resort {
        stock::release(id, &mut adventure.levels[old.number as usize - 1]);
    }
    restock(adventure, old.number, false, others, seed, writer)?;
    let gist = |level: &Level| {
        let room = level.area(id)?.room.as_ref()?;
        Some((Vec::from_iter(room.texts().cloned()), Vec::from_iter(room.groups().map(|group| group.hp.clone()))))
    };
    if adventure.area(id).is_some_and(|(level, _)| gist(level) == gist(&old)) {
        return Err(Error::generation("it came out the same"));
    }
    let (mut changes, mut mended) = (Vec::new(), Vec::new());
    for ((area, was), (_, now)) in old.rooms().zip(adventure.levels[old.number as usize - 1].rooms()) {
        match area.id == id {
            true if was.title == now.title => {
                changes.push(format!("{} is still \"{}\", restocked.", old.label(area), now.title))
            }
            true => changes.push(format!("{} was \"{}\"; it is now \"{}\".", old.label(area), was.title, now.title)),
            false => mended.extend((was != now).then(|| old.label(area))),
        }
    }
    changes.extend((!mended.is_empty()).then(|| format!("What was said of it in {} is mended.", listed(&mended))));
    Ok(changes)
}

fn restock(
    adventure: &mut Adventure,
    number: u32,
    is_new_theme: bool,
    kept: BTreeSet<AreaId>,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<(), Error> {
    let before = adventure.levels[number as usize - 1].clone();
    let Adventure { settings, story, brief, levels, .. } = adventure;
    let (level, theme) = (&mut levels[number as usize - 1], theme_of(writer.content, brief, number)?);
    if is_new_theme {
        dungeon::convert(level, &dungeon::Wing::all_of(brief, number, &story.plot, writer.content), &kept);
    }
    stock::restock(level, Surroundings { settings, story, brief }, (theme, is_new_theme), kept, seed, writer)
        .ok_or_else(|| Error::generation("the other rooms speak of something that only this one had"))?;
    locks::hush_neighbours(adventure, number, &before);
    Ok(())
}

fn summary(level: &Level) -> String {
    format!("\"{}\", {}", level.title, counted(level.rooms().count(), "room"))
}

/// What the rest of the book refers to on a level, and the room that holds each.
fn ties(adventure: &Adventure, number: u32) -> Vec<(String, String)> {
    let (brief, index) = (&adventure.brief, Index::new(adventure));
    let stairs = brief.stairs_on(number).map(|stair| {
        let far_end = match stair.other_end(number) {
            0 => "the surface".to_owned(),
            level => index.label(Ref::Stair(stair.id, level)),
        };
        (
            format!("The way {} {far_end}", if stair.from == number { "down to" } else { "from" }),
            Ref::Stair(stair.id, number),
        )
    });
    let keys = brief
        .locks
        .iter()
        .map(|lock| (format!("The key to the great lock of level {}", lock.level), Ref::Key(lock.key)));
    let locks = brief.locks.iter().map(|lock| (format!("The lock for {}", lock.key_name), Ref::Lock(lock.key)));
    let story = [("The villain's weakness".to_owned(), Ref::Weakness), ("The villain".to_owned(), Ref::Lair)];
    let seats = brief.factions.iter().map(|faction| (faction.leader.clone(), Ref::Seat(faction.id)));
    let marks =
        brief.marks.iter().map(|mark| (format!("The story's \"{}\"", stock::label_of(&mark.look)), Ref::Mark(mark.id)));
    let story = story.into_iter().chain(seats).chain(marks);
    let on_level = |(_, to): &(String, Ref)| index.find(*to).is_some_and(|(level, _)| level.number == number);
    stairs.chain(keys).chain(locks).chain(story).filter(on_level).map(|(what, to)| (what, index.label(to))).collect()
}
