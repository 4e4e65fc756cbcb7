//! Puts other creatures in a room, and makes the level's wanderers, sounds and citations follow.

use super::super::plan::{RoomCasting, RoomPlan, What};
use super::super::wanderers::{Rover, abroad_from, can_wander, strays};
use super::super::{mend, words};
use super::{Nouns, area_of, goods, posts, renumber, room_mut, tidy, with_casting};
use crate::content::english::listed;
use crate::content::{Habit, fact};
use crate::error::Error;
use crate::generate::bestiary::Species;
use crate::generate::edit::{roster_of, ties};
use crate::generate::prose::Writer;
use crate::generate::{copies, loot};
use crate::model::{
    Adventure, AreaId, Cite, Feature, Group, Handle, Level, Ref, Restock, Room, Subject, Text, Wanderer, text,
};
use crate::seed::Seed;

/// Draws for a wanderer of another kind than the one that has gone.
const TRIES: usize = 8;

/// What the old ones carried stays in the room.
pub fn set_creatures(
    adventure: &mut Adventure,
    id: AreaId,
    groups: Vec<Group>,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let (number, was) = area_of(adventure, id)?;
    let old_room = room_mut(adventure, id)?.clone();
    let old = Vec::from_iter(old_room.groups().cloned());
    copies::add_blocks(&mut adventure.copies, &groups, writer);
    let [from, to] = [&old, &groups].map(|groups| roster_of(groups, &adventure.copies));
    let label = adventure.levels[number as usize - 1].label(&was);
    let mut said = vec![format!("{label} had {from}, and now has {to}.")];
    let is_same_kind = old.first().map(|it| &it.creature) == groups.first().map(|it| &it.creature);
    let nouns = old.first().and_then(|old| Nouns::of(old, groups.first(), writer.content));
    if !is_same_kind {
        let heirs = groups.first().and_then(|group| Species::by_id(writer.content, &group.creature));
        said.extend(posts::give_up(adventure, number, id, heirs));
    }
    let room = room_mut(adventure, id)?;
    match room.features.iter().position(|it| !it.groups.is_empty()) {
        Some(place) if is_same_kind && nouns.as_ref().is_some_and(|it| it.agree) => {
            recount(&mut room.features[place], groups, writer)
        }
        place => {
            let gone = place.map(|place| room.features.remove(place)).unwrap_or_default();
            nouns.iter().for_each(|nouns| forget(room, nouns, writer));
            said.extend(move_in(adventure, id, groups, (&gone, &old_room), seed, writer)?);
        }
    }
    tidy(room_mut(adventure, id)?);

    let level = &mut adventure.levels[number as usize - 1];
    let departed = old.first().filter(|_| !is_same_kind).map(|group| group.creature.clone());
    let stale = stale_wanderers(level, id, departed.as_ref());
    mend::follow(&was, level, writer);
    let has_same_name = is_same_kind && nouns.as_ref().is_none_or(|it| it.agree);
    let names_it = |text: &Text| !has_same_name && text.refs().any(|to| to == Ref::Area(id));
    let (wanderers, restock, afoot) =
        with_casting(adventure, id, &seed.child("abroad"), writer, |of, room, writer| {
            let level = of.survey.level;
            let all = Vec::from_iter(level.wanderers.iter().chain(&level.patrols));
            let rovers = stale
                .iter()
                .filter_map(|&row| Some((row, successor(of, room, all[row], departed.as_ref(), seed, writer)?)));
            let (rows, rovers): (Vec<usize>, Vec<Rover>) = rovers.unzip();
            let has_other_rows =
                level.restock.len() != of.bands.len() + 1 || level.restock.iter().any(|row| names_it(&row.then));
            (
                Vec::from_iter(rows.into_iter().zip(words::errands(of, rovers, writer))),
                has_other_rows.then(|| words::restocking(of, writer)),
                names_it(&level.situation).then(|| words::afoot(of, writer).unwrap_or_default()),
            )
        })?;
    let level = &mut adventure.levels[number as usize - 1];
    said.extend((!wanderers.is_empty()).then(|| "The wandering table follows.".to_owned()));
    for (row, new) in wanderers {
        level.wanderers.iter_mut().chain(&mut level.patrols).nth(row).into_iter().for_each(|old| *old = new.clone());
    }
    if let Some(rows) = restock {
        let old = std::mem::take(&mut level.restock);
        let still_true =
            |new: &Restock| old.iter().find(|row| row.cleared == new.cleared && !names_it(&row.then)).cloned();
        level.restock = rows.into_iter().map(|new| still_true(&new).unwrap_or(new)).collect();
    }
    afoot.into_iter().for_each(|text| level.situation = text);

    let is_extinct = departed.is_some_and(|kind| level.groups().all(|group| group.creature != kind));
    let rooms = Vec::from_iter(level.rooms().map(|(area, _)| Handle::Room(area.id)).chain([Handle::Level(number)]));
    if let Some(nouns) = nouns.filter(|_| is_extinct) {
        let left = ties::parts_where(adventure, |part, text| rooms.contains(part) && nouns.is_in(text));
        said.extend((!left.is_empty()).then(|| format!("Those who have gone are still named in {}.", listed(&left))));
    }
    Ok(said)
}

/// The same creatures keep their words, but for how many they are and who is with them.
fn recount(feature: &mut Feature, groups: Vec<Group>, writer: &Writer) {
    [&mut feature.look, &mut feature.detail]
        .into_iter()
        .for_each(|text| renumber(text, &feature.groups[0], &groups[0]));
    if let Some((old, new)) = feature.groups[0].hp.first().zip(groups[0].hp.first()) {
        let [old, new] = [old, new].map(|hp| Text::from(format!(" and has {hp} hp.")));
        feature.detail.replace(&old, &new);
    }
    let others = |groups: &[Group]| Vec::from_iter(groups[1..].iter().map(|it| (it.creature.clone(), it.hp.len())));
    if others(&feature.groups) != others(&groups) {
        let mut sentences = feature.detail.sentences();
        let is_theirs = |sentence: &Text| sentence.words().starts_with("Also ");
        // What they carry comes last.
        let place =
            sentences.iter().position(|it| is_theirs(it) || it.words().contains(": ")).unwrap_or(sentences.len());
        sentences.retain(|it| !is_theirs(it));
        let place = place.max(1).min(sentences.len());
        sentences.splice(place..place, company(&groups[1..], writer));
        feature.detail = Text::of_sentences(sentences);
    }
    feature.groups = groups;
}

fn company(groups: &[Group], writer: &Writer) -> Option<Text> {
    let each = groups.iter().filter_map(|it| Some(Species::by_id(writer.content, &it.creature)?.counted(it.hp.len())));
    let each = Vec::from_iter(each.map(|(number, noun)| format!("{number} {noun}")));
    (!each.is_empty()).then(|| format!("Also {}.", listed(&each)).into())
}

/// Takes the old creatures out of the room's other things.
fn forget(room: &mut Room, nouns: &Nouns, writer: &Writer) {
    room.title = nouns.swapped(&room.title);
    room.noise = None;
    if nouns.is_in(&room.sign) {
        room.sign = Text::default();
    }
    let has_marks = room.finds.iter().any(|find| matches!(find, crate::model::Find::Mark(_)));
    for feature in room.features.iter_mut().filter(|it| nouns.is_in(&it.look) || nouns.is_in(&it.detail)) {
        let holds_more = feature.detail.refs().next().is_some() || goods::worth_of([&*feature], writer.rules) > 0;
        let mut less = feature.clone();
        [&mut less.look, &mut less.detail].into_iter().for_each(|text| _ = text.drop_sentences(|it| nouns.is_in(it)));
        let is_whole = less.look.bold_phrases().count() == feature.look.bold_phrases().count()
            && less.detail.is_empty() == feature.detail.is_empty();
        if nouns.agree || holds_more || (!is_whole && (has_marks || feature.subject != Subject::Thing)) {
            [&mut feature.look, &mut feature.detail].into_iter().for_each(|text| nouns.swap_in(text));
            feature.label = nouns.swapped(&feature.label);
        } else {
            *feature = if is_whole { less } else { Feature::default() };
        }
    }
}

/// Words the new creatures, if there are any, and finds a place for what those who are `gone` from a room carried.
fn move_in(
    adventure: &mut Adventure,
    id: AreaId,
    groups: Vec<Group>,
    (gone, old_room): (&Feature, &Room),
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Option<String>, Error> {
    let mut carried = goods::keys_in(gone, old_room);
    carried.extend(goods::hoard_on(gone, old_room, writer.rules));
    let room = room_mut(adventure, id)?;
    let place = room
        .features
        .iter()
        .position(|it| matches!(it.subject, Subject::Stair | Subject::Hidden))
        .unwrap_or(room.features.len());
    // The stages describe the first group. Any others are only named.
    room.features.insert(place, Feature { groups: groups.iter().take(1).cloned().collect(), ..Feature::default() });
    let (written, place_on_them, nook) = with_casting(adventure, id, seed, writer, |of, room, writer| {
        let mut plan = RoomPlan::default();
        plan.add(What::Creatures(None), Subject::Creatures);
        let scope = &mut of.scopes[room].clone();
        let can_carry = scope.context.facts.all(fact!("hands", "talks")) && !scope.context.facts.any(fact!("bodiless"));
        let on_them = (can_carry && !carried.is_empty()).then(|| writer.line(loot::place_table(Habit::Carried), scope));
        let nook = (!can_carry && !carried.is_empty()).then(|| writer.line("hide.heap", scope));
        (words::pieces(of, room, plan, writer), on_them, nook)
    })?;
    let (room, (features, noise)) = (room_mut(adventure, id)?, written);
    room.features[place] = features.into_iter().next().unwrap_or_default();
    room.noise = noise;
    let what = Text::of_sentences(
        carried.into_iter().enumerate().map(|(i, it)| if i == 0 { it } else { text!["Also, ", it] }),
    );
    if !groups.is_empty() {
        let folk = &mut room.features[place];
        company(&groups[1..], writer).into_iter().for_each(|also| folk.detail.push_sentence(also));
        place_on_them.into_iter().for_each(|place| folk.detail.push_sentence(text![place, ": ", what.clone()]));
        folk.groups = groups;
    }
    Ok(nook.map(|nook| {
        goods::hide(room, nook, what);
        "What the others carried is now hidden in the room.".to_owned()
    }))
}

/// The rows of those who came from the room, and of their kind if no room has it now. If the kind has stayed, only their number follows.
fn stale_wanderers(level: &mut Level, id: AreaId, departed: Option<&String>) -> Vec<usize> {
    let now = level.area(id).and_then(|area| area.room.as_ref()?.groups().next().cloned());
    let is_extinct =
        departed.is_some_and(|kind| level.rooms().flat_map(|(_, room)| room.groups()).all(|it| it.creature != *kind));
    let mut stale = Vec::new();
    for (row, wanderer) in level.wanderers.iter_mut().chain(&mut level.patrols).enumerate() {
        let is_from_here = wanderer.errand.cites().any(|cite| cite == (id, Cite::Home));
        match &now {
            Some(now) if is_from_here && departed.is_none() => wanderer.group = now.weaker_half(),
            _ if is_from_here || (is_extinct && Some(&wanderer.group.creature) == departed) => stale.push(row),
            _ => {}
        }
    }
    stale
}

/// From another of the faction's posts, or else the room's new creatures, or else strangers.
fn successor<'c>(
    of: RoomCasting<'_, '_, 'c>,
    room: usize,
    old: &Wanderer,
    departed: Option<&String>,
    seed: &Seed,
    writer: &mut Writer<'c>,
) -> Option<Rover<'c>> {
    let post = of.bands.iter().find(|band| Some(band.faction.id) == old.faction).and_then(|band| band.posts.last());
    let is_free = |rover: &Rover| rover.group.name.is_none() && can_wander(of.survey, rover.species);
    let local = post.and_then(|&post| abroad_from(of, post)).or_else(|| abroad_from(of, room).filter(is_free));
    let dealer = &mut writer.dealer(seed.stream(format_args!("stranger/{}", old.errand.words())));
    local.or_else(|| {
        (0..TRIES).flat_map(|_| strays(of, 1, dealer)).find(|rover| Some(&rover.group.creature) != departed)
    })
}
