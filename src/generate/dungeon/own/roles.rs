//! Finds in the DM's map what a generated level is dug round: a way in, a great room or a lair, and a vault.

use std::collections::BTreeSet;

use crate::content::Role;
use crate::generate::dungeon::VAULT_LEVEL;
use crate::geometry::Cell;
use crate::model::{Area, AreaId, Level, LevelGraph};

/// A room with more floor than this is no better as a lair.
const AMPLE: usize = 50;
/// Of the rooms that can be reached at all, the share that needs no key or search that the book does not warn of.
const OPEN_IN_TEN: usize = 7;

/// None if every room that could be the lair has a stair or bars the way to one.
pub fn choose(level: &Level, ending: Option<Cell>, has_lair: bool) -> Option<Vec<(&Area, Role)>> {
    let (graph, start) = (LevelGraph::new(level), level.areas.first()?.id);
    let rooms_of =
        |ids: Vec<AreaId>| Vec::from_iter(ids.into_iter().filter_map(|id| level.area(id)).filter(|it| it.is_room()));
    let rooms = rooms_of(graph.walk(level, [start], |_, _| true));
    let entry = *rooms.iter().find(|area| !area.is_closet())?;
    let spare = || rooms.iter().copied().enumerate().filter(|(_, it)| it.alcove.is_none() && it.id != entry.id);
    let beyond = |room: &Area| {
        let reached = BTreeSet::from_iter(graph.walk(level, [start], |_, from| from != room.id));
        Vec::from_iter(rooms.iter().copied().filter(|other| !reached.contains(&other.id)))
    };
    let as_lair = |(depth, room): (usize, &Area)| {
        let beyond = beyond(room);
        let is_ending = ending.is_some_and(|cell| room.cells.contains(&cell));
        let worth = room.cells.len().min(AMPLE) + AMPLE * depth / rooms.len();
        beyond.iter().all(|other| other.alcove.is_none()).then_some((beyond.len() <= 2, is_ending, worth))
    };
    let heart = match has_lair {
        true => Some(spare().filter_map(|it| Some((as_lair(it)?, it.1))).max_by_key(|it| it.0)?.1),
        false => spare().map(|(_, room)| room).max_by_key(|room| room.cells.len()),
    };
    let open = BTreeSet::from_iter(graph.walk(level, [start], |way, _| way.is_free()));
    let guarded = heart.map(beyond).unwrap_or_default();
    let ends = spare().filter(|(_, room)| graph.is_dead_end(room) && Some(room.id) != heart.map(|it| it.id));
    let vault = ends.filter(|_| rooms.len() >= VAULT_LEVEL as usize).max_by_key(|&(depth, room)| {
        (guarded.iter().any(|other| other.id == room.id), !open.contains(&room.id), depth)
    });
    let heart = heart.map(|room| (room, if has_lair { Role::Lair } else { Role::Landmark }));
    Some([(entry, Role::Entry)].into_iter().chain(heart).chain(vault.map(|(_, room)| (room, Role::Vault))).collect())
}

/// Marks the locks and secret doors without which the stairs, the great room or too much of the level would be cut off.
pub fn expect_barriers(level: &mut Level) {
    let graph = LevelGraph::new(level);
    let reach = |level: &Level| {
        let is_lair = |id| level.area(id).is_some_and(|area| area.role == Role::Lair);
        let reached =
            graph.walk(level, level.areas.first().map(|area| area.id), |way, from| way.is_free() && !is_lair(from));
        let rooms = || reached.iter().filter_map(|&id| level.area(id)).filter(|area| area.is_room());
        let is_needed = |area: &&Area| area.alcove.is_some() || matches!(area.role, Role::Landmark | Role::Lair);
        (rooms().filter(is_needed).count(), rooms().count())
    };
    let mut barriers = Vec::from_iter((0..level.doorways.len()).filter(|&door| !level.doorways[door].is_free()));
    barriers.iter().for_each(|&door| level.doorways[door].is_expected = true);
    // A lock is plain to see, so it is the last to be done without.
    barriers.sort_by_key(|&door| (!level.doorways[door].is_secret(), std::cmp::Reverse(door)));
    let (needed, all) = reach(level);
    for door in barriers {
        level.doorways[door].is_expected = false;
        let (reached, rooms) = reach(level);
        level.doorways[door].is_expected = reached < needed || 10 * rooms < OPEN_IN_TEN * all;
    }
}
