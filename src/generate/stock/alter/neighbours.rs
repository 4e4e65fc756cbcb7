//! Works out again what a room's entry says of those near it, once an edit has changed the doors or who is behind them.

use std::collections::BTreeSet;

use super::super::territory::rounds_to_answer;
use super::super::words::ALLIES;
use super::posts::{folk_mut, reword_help};
use crate::content::Role;
use crate::content::english::listed;
use crate::generate::bestiary::Species;
use crate::generate::prose::Writer;
use crate::model::{Area, AreaId, Cite, Doorway, FactionPost, Level, LevelGraph, Ref, Text, text};

/// `old` is the level before the edit. What the edit has no bearing on keeps its words. Returns what the DM should know.
pub fn follow_neighbours(old: &Level, level: &mut Level, writer: &Writer) -> Option<String> {
    let kinds = |level: &Level| Vec::from_iter(level.areas.iter().map(|area| kind_in(area).cloned()));
    if old.doorways == level.doorways && kinds(old) == kinds(level) {
        return None;
    }
    let mut mended = follow_alarms(old, level, writer);
    mended.extend(follow_allies(old, level));
    mended.extend(follow_traces(old, level));
    let labels = Vec::from_iter(mended.into_iter().filter_map(|id| level.area(id)).map(|area| level.label(area)));
    (!labels.is_empty()).then(|| format!("What is said of the neighbours in {} follows.", listed(&labels)))
}

fn kind_in(area: &Area) -> Option<&String> {
    Some(&area.room.as_ref()?.groups().next()?.creature)
}

/// The rooms that are only doors and passages away.
fn next_to(level: &Level, graph: &LevelGraph, room: AreaId, passes: fn(&Doorway) -> bool) -> Vec<AreaId> {
    let is_room = |id: AreaId| level.area(id).is_some_and(Area::is_room);
    if !is_room(room) {
        return Vec::new();
    }
    let mut reached = graph.walk(level, [room], |way, from| passes(way) && (from == room || !is_room(from)));
    reached.retain(|&id| id != room && is_room(id));
    reached
}

/// Help goes round by any free ground, and does not come if there is no way.
fn follow_alarms(old: &Level, level: &mut Level, writer: &Writer) -> BTreeSet<AreaId> {
    let mut mended = BTreeSet::new();
    for (place, holding) in level.holdings.clone().into_iter().enumerate() {
        let walks = |level: &Level, from: AreaId| holding.with_free_ground(level).distances(level, from);
        let posts = &holding.posts;
        for (i, was) in posts.iter().enumerate() {
            let (before, after) = (walks(old, was.room), walks(level, was.room));
            let answer = |other: &FactionPost| {
                if before.get(&other.room) == after.get(&other.room) {
                    return was.help.iter().copied().find(|(room, _)| *room == other.room);
                }
                let species = Species::by_id(writer.content, kind_in(level.area(other.room)?)?)?;
                Some((other.room, rounds_to_answer(species, *after.get(&other.room)?, writer.rules)))
            };
            let mut help = Vec::from_iter(posts.iter().filter(|other| other.room != was.room).filter_map(answer));
            help.sort_by_key(|&(other, rounds)| (rounds, other));
            let now = FactionPost { help, ..was.clone() };
            mended.extend(reword_help(level, was, &now).then_some(was.room));
            level.holdings[place].posts[i] = now;
        }
    }
    mended
}

/// A fight draws creatures of the same kind from next door, unless they keep a post or the lair.
fn follow_allies(old: &Level, level: &mut Level) -> BTreeSet<AreaId> {
    let allies = |level: &Level, graph: &LevelGraph, room: AreaId| {
        let stray = |id: AreaId| {
            let is_posted = level.holdings.iter().flat_map(|holding| &holding.posts).any(|post| post.room == id);
            level.area(id).filter(|area| !is_posted && area.role != Role::Lair).and_then(kind_in)
        };
        let mut near = next_to(level, graph, room, Doorway::is_free);
        near.retain(|&other| stray(other).is_some() && stray(other) == stray(room));
        near
    };
    let (graphs, mut mended) = ([old, &*level].map(LevelGraph::new), BTreeSet::new());
    for room in Vec::from_iter(level.areas.iter().filter(|area| kind_in(area).is_some()).map(|area| area.id)) {
        let (before, after) = (allies(old, &graphs[0], room), allies(level, &graphs[1], room));
        let could_come = [(old, &graphs[0]), (&*level, &graphs[1])];
        let [near_before, near] = could_come.map(|(level, graph)| next_to(level, graph, room, Doorway::is_free));
        let Some(folk) = folk_mut(level, room) else { continue };
        let told = folk.detail.cites().find(|(_, cite)| *cite == Cite::Allies).map(|(other, _)| other);
        let gone = told.filter(|other| near_before.contains(other) && !near.contains(other));
        let heir = match told {
            Some(_) => after.first().filter(|_| gone.is_some()),
            None => after.iter().find(|other| !before.contains(other)),
        };
        let words = heir.map(|&other| text![ALLIES[0], Ref::Cited(other, Cite::Allies), ALLIES[1]]);
        match (gone, words) {
            (Some(gone), words) => {
                folk.detail.splice(ALLIES, Ref::Cited(gone, Cite::Allies), words.unwrap_or_default())
            }
            (None, Some(words)) => folk.detail.push(words),
            (None, None) => continue,
        }
        mended.insert(room);
    }
    mended
}

/// Those who can no longer wander in have left no trace.
fn follow_traces(old: &Level, level: &mut Level) -> BTreeSet<AreaId> {
    let (graphs, mut cut_off) = ([old, &*level].map(LevelGraph::new), Vec::new());
    let is_unhidden: fn(&Doorway) -> bool = |way| !way.is_secret();
    for (area, room) in level.rooms() {
        let makers = room.texts().flat_map(Text::cites).filter(|(_, cite)| *cite == Cite::Trace);
        let is_near = |level: &Level, graph, other| next_to(level, graph, area.id, is_unhidden).contains(&other);
        let gone = makers.filter(|&(other, _)| is_near(old, &graphs[0], other) && !is_near(level, &graphs[1], other));
        cut_off.extend(gone.map(|trace| (area.id, trace)));
    }
    for &(id, trace) in &cut_off {
        let Some(room) = level.position(id).and_then(|place| level.areas[place].room.as_mut()) else { continue };
        room.sign = Text::default();
        room.features.retain(|feature| feature.detail.cites().all(|cite| cite != trace));
        super::tidy(room);
    }
    cut_off.into_iter().map(|(id, _)| id).collect()
}
