//! Gives each doorway its kind. Locks and secrets go only where the stairs and the lair stay joined without them.

use std::collections::BTreeSet;

use crate::content::{DoorKind, DoorwayRow, Plan, Role, Ruleset};
use crate::model::{Area, Brief, Counters, Doorway, KeyId, Leaf, Level, LevelGraph, Text};
use crate::seed::Stream;

const PLAIN: DoorwayRow = DoorwayRow { kind: DoorKind::Door, secret: false, trapped: false, weight: 1 };

/// How often a room's doorway was built rather than left a gap.
fn built_percent(plan: Plan) -> u32 {
    match plan {
        Plan::Halls | Plan::Catacombs => 100,
        Plan::Mine => 35,
        Plan::Caves => 6,
    }
}

struct Hanger<'a> {
    level: &'a mut Level,
    graph: LevelGraph,
    rules: &'a Ruleset,
    rng: Stream,
}

/// The new leaves, keys, secrets and traps have no words yet. The DM's own map has its doors already.
pub fn hang(level: &mut Level, brief: &Brief, rules: &Ruleset, counters: &mut Counters, rng: Stream) {
    Hanger { graph: LevelGraph::new(level), level, rules, rng }.hang_all(brief, counters);
}

impl Hanger<'_> {
    fn hang_all(&mut self, brief: &Brief, counters: &mut Counters) {
        let number = self.level.number;
        self.level.keys = brief
            .locks
            .iter()
            .filter(|lock| lock.key_level == number)
            .map(|lock| (lock.key, lock.key_name.clone()))
            .collect();
        if self.level.own.is_some() {
            return;
        }
        let great_lock = brief.locks.iter().find(|lock| lock.level == number).map(|lock| lock.key);
        let great_door = self.door_of(if brief.is_last(number) { Role::Lair } else { Role::Vault });
        // A level that a reroll has made too small for a vault still owes the others its lock.
        let great_door = great_door.or_else(|| great_lock.and_then(|_| self.door_of_a_dead_end()));

        let mut free = self.built_doorways(great_door);
        let mut rows = self.deal_doorways(free.len());
        if let (Some(key), Some(door)) = (great_lock, great_door) {
            rows.remove(rows.iter().position(|row| row.kind == DoorKind::Locked).unwrap_or(0));
            free.retain(|&other| other != door);
            self.hang(door, DoorwayRow { kind: DoorKind::Locked, ..PLAIN }, Some(key));
        }
        let (barriers, mut rest): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| row.secret || row.kind == DoorKind::Locked);
        for row in self.rng.shuffled(barriers) {
            let Some(door) = self.place_for_barrier(&mut free, row.secret) else {
                rest.push(DoorwayRow { trapped: row.trapped, ..PLAIN });
                continue;
            };
            let key = (row.kind == DoorKind::Locked).then(|| counters.next_key());
            self.level.keys.extend(key.map(|key| (key, String::new())));
            self.hang(door, row, key);
        }
        // Bars go first, and only where whoever dropped one had another way out.
        let (bars, rest): (Vec<_>, Vec<_>) = rest.into_iter().partition(|row| row.kind == DoorKind::Barred);
        for row in bars {
            match free.iter().position(|&door| self.graph.is_on_a_loop(self.level, &self.level.doorways[door])) {
                Some(place) => self.hang(free.remove(place), row, None),
                None => free
                    .pop()
                    .into_iter()
                    .for_each(|door| self.hang(door, DoorwayRow { kind: DoorKind::Stuck, ..row }, None)),
            }
        }
        for (door, row) in free.into_iter().zip(self.rng.shuffled(rest)) {
            self.hang(door, row, None);
        }
    }

    /// The way into the room with this role.
    fn door_of(&self, role: Role) -> Option<usize> {
        let room = self.level.areas.iter().find(|area| area.role == role)?;
        self.level.doorways.iter().position(|doorway| doorway.b == room.id)
    }

    fn door_of_a_dead_end(&self) -> Option<usize> {
        let is_spare = |area: &Area| area.is_room() && area.role == Role::Plain && area.alcove.is_none();
        let only_door = |area: &Area| {
            let mut doors = self.graph.doorways(area.id);
            doors.next().filter(|_| doors.next().is_none())
        };
        self.level.areas.iter().filter(|area| is_spare(area)).filter_map(only_door).next_back()
    }

    /// In random order, but with a vault's door first, as the likeliest to be locked or hidden.
    fn built_doorways(&mut self, great_door: Option<usize>) -> Vec<usize> {
        let level = &*self.level;
        let ends = |doorway: &Doorway| [doorway.a, doorway.b].map(|id| level.area(id)).into_iter().flatten();
        let is_stub =
            |area: &Area| !area.is_room() && area.cells.len() <= 2 && self.graph.doorways(area.id).count() == 2;
        let mut built = Vec::new();
        let mut stubs_with_doors = BTreeSet::new();
        for i in great_door.into_iter().chain((0..level.doorways.len()).filter(|&i| Some(i) != great_door)) {
            let doorway = &level.doorways[i];
            // Nobody hung a door on a passage to nowhere.
            if ends(doorway).any(|area| !area.is_room() && self.graph.doorways(area.id).count() == 1) {
                continue;
            }
            // Nor across rails or running water.
            if Some(i) != great_door && level.courses.iter().any(|course| course.crosses(doorway.edge)) {
                continue;
            }
            let percent =
                ends(doorway).filter(|area| area.is_room()).map(|area| built_percent(area.plan)).max().unwrap_or(0);
            // One door is enough for a passage of a step or two.
            let stub = ends(doorway).find(|area| is_stub(area));
            if (Some(i) == great_door || self.rng.percent(percent))
                && stub.is_none_or(|stub| stubs_with_doors.insert(stub.id))
            {
                built.push(i);
            }
        }
        self.rng.shuffle(&mut built);
        let vault_door = self.door_of(Role::Vault);
        built.sort_by_key(|&door| Some(door) != vault_door);
        built
    }

    fn deal_doorways(&mut self, count: usize) -> Vec<DoorwayRow> {
        let rules = self.rules;
        let odds: Vec<(DoorwayRow, u32)> = rules.doorways.iter().map(|row| (*row, row.weight)).collect();
        let mut rows = self.rng.deal(&odds, count);
        let allowed = |one_in: Option<usize>| count / one_in.unwrap_or(1);
        rows.iter_mut().filter(|row| row.secret).skip(allowed(rules.secret_one_in)).for_each(|row| row.secret = false);
        rows.iter_mut()
            .filter(|row| row.trapped)
            .skip(allowed(rules.trapped_one_in))
            .for_each(|row| row.trapped = false);
        rows
    }

    /// Takes from `free` a doorway that can be shut without parting the stairs, and that shuts off few rooms.
    fn place_for_barrier(&self, free: &mut Vec<usize>, is_secret: bool) -> Option<usize> {
        let level = &*self.level;
        let start = level.landings().next()?.0.id;
        let reach = |shut: Option<&Doorway>| {
            let reached = self.graph.walk(level, [start], |doorway, _| {
                let is_lair_door = level.area(doorway.b).is_some_and(|area| area.role == Role::Lair);
                (doorway.is_free() || is_lair_door) && !shut.is_some_and(|shut| std::ptr::eq(shut, doorway))
            });
            let rooms = reached.into_iter().filter_map(|id| level.area(id)).filter(|area| area.is_room());
            rooms.fold((0, 0), |(needed, all), area| {
                (
                    needed + usize::from(area.alcove.is_some() || matches!(area.role, Role::Landmark | Role::Lair)),
                    all + 1,
                )
            })
        };
        let (needed, all) = reach(None);
        let rooms_lost =
            |door: usize| Some(reach(Some(&level.doorways[door]))).filter(|now| now.0 == needed).map(|now| all - now.1);
        let suits = |door: usize, most: usize| {
            rooms_lost(door).is_some_and(|lost| lost <= most)
                && (!is_secret || self.graph.can_hide(level, &level.doorways[door]))
        };
        let chosen = [1, 3, usize::MAX].into_iter().find_map(|most| free.iter().position(|&door| suits(door, most)))?;
        Some(free.remove(chosen))
    }

    fn hang(&mut self, door: usize, row: DoorwayRow, key: Option<KeyId>) {
        let materials = self.rules.door_materials.iter().map(|(&material, &weight)| (material, weight));
        let material = self.rng.weighted(materials).filter(|_| row.kind.has_leaf() && !row.secret);
        let leaf = material.map(|material| Leaf { material, look: String::new() });
        let doorway = &mut self.level.doorways[door];
        (doorway.kind, doorway.leaf, doorway.key) = (row.kind, leaf, key);
        (doorway.secret, doorway.trap) = (row.secret.then(Text::default), row.trapped.then(Text::default));
    }
}
