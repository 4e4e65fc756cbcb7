//! Breaks a sound adventure in one way for each invariant, and expects `check` to name it.

use std::sync::LazyLock;

use super::*;
use crate::content::{Contents, DoorKind, Role};
use crate::geometry::Cell;
use crate::model::{Area, AreaId, Find, Level, LevelGraph, Room, StairKind, Subject, Text};

static SOUND: LazyLock<Adventure> =
    LazyLock::new(|| crate::generate::tests::adventure("broken", |options| options.preset = crate::Preset::Short));

fn room(level: &mut Level, wanted: impl Fn(&Area) -> bool) -> &mut Room {
    level.areas.iter_mut().filter(|area| wanted(area)).find_map(|area| area.room.as_mut()).unwrap()
}

fn area_with(level: &Level, role: Role) -> AreaId {
    level.areas.iter().find(|area| area.role == role).unwrap().id
}

/// Takes a find from wherever it lies, and puts it in the vault behind the lair.
fn move_behind_lair(adventure: &mut Adventure, find: Find) {
    let rooms = adventure.levels.iter_mut().flat_map(|level| &mut level.areas).filter_map(|area| area.room.as_mut());
    rooms.for_each(|room| room.finds.retain(|other| *other != find));
    room(&mut adventure.levels[3], |area| area.role == Role::Vault).finds.push(find);
}

/// An invariant, and damage that must make it fail.
pub type Breakage = (&'static str, fn(&mut Adventure));

const BREAKAGES: [Breakage; 22] = [
    ("room-count", |adventure| adventure.brief.levels[0].rooms += 1),
    ("geometry", |adventure| adventure.levels[0].doorways[0].edge[1].x += 5),
    ("geometry", |adventure| {
        let stolen = adventure.levels[0].areas[0].cells[0];
        adventure.levels[0].areas[1].cells.push(stolen);
    }),
    ("loops", |adventure| {
        let level = &mut adventure.levels[0];
        let mut reached = std::collections::BTreeSet::new();
        level.doorways.retain(|doorway| reached.insert(doorway.b));
    }),
    ("dead-ends", |adventure| {
        for room in adventure.levels[0].areas.iter_mut().filter_map(|area| area.room.as_mut()) {
            (room.contents, room.treasure, room.finds) = (Contents::Empty, Default::default(), Vec::new());
        }
    }),
    ("landmark", |adventure| adventure.levels[0].areas.iter_mut().for_each(|area| area.role = Role::Plain)),
    ("stairs-line-up", |adventure| adventure.brief.stairs[1].at.x += 1),
    ("stairs-line-up", |adventure| {
        let shaft = adventure.brief.stairs.iter().find(|stair| stair.passes(2)).unwrap().at;
        adventure.levels[1].areas[0].cells.push(shaft);
    }),
    ("ways-down", |adventure| _ = adventure.brief.stairs.remove(1)),
    ("shortcuts", |adventure| adventure.brief.stairs.retain(|stair| stair.kind != StairKind::Tunnel)),
    ("shortcuts", |adventure| adventure.brief.stairs.retain(|stair| !stair.passes(2))),
    ("reachable", |adventure| {
        let vault = area_with(&adventure.levels[0], Role::Vault);
        adventure.levels[0].doorways.retain(|doorway| !doorway.touches(vault));
    }),
    ("keys-before-locks", |adventure| {
        move_behind_lair(adventure, Find::Key(adventure.brief.locks.last().unwrap().key))
    }),
    ("villain", |adventure| {
        let lair = area_with(&adventure.levels[3], Role::Lair);
        adventure.levels[3]
            .doorways
            .iter_mut()
            .filter(|doorway| doorway.touches(lair))
            .for_each(|doorway| doorway.secret = Some(Text::default()));
    }),
    ("weakness", |adventure| move_behind_lair(adventure, Find::Weakness)),
    ("no-stranding", |adventure| {
        adventure.brief.stairs.iter_mut().filter(|stair| stair.to == 4).for_each(|stair| stair.kind = StairKind::Chute)
    }),
    ("references", |adventure| adventure.levels[0].past.push(AreaId(1_000_000))),
    ("references", |adventure| adventure.copies.creatures.clear()),
    ("map-matches-key", |adventure| {
        let room =
            room(&mut adventure.levels[0], |area| area.room.as_ref().is_some_and(|room| room.props().count() > 0));
        room.number_at = room.props().map(|placed| placed.at).last().unwrap();
    }),
    ("map-matches-key", |adventure| {
        room(&mut adventure.levels[0], |area| area.alcove.is_some())
            .features
            .retain(|feature| feature.subject != Subject::Stair)
    }),
    ("contents", |adventure| room(&mut adventure.levels[3], |area| area.role == Role::Lair).contents = Contents::Empty),
    ("wandering-table", |adventure| _ = adventure.levels[0].wanderers.pop()),
];

#[test]
fn each_breakage_fails_its_invariant() {
    assert_eq!(check(&SOUND), []);
    for (i, (invariant, damage)) in BREAKAGES.into_iter().enumerate() {
        let mut adventure = SOUND.clone();
        damage(&mut adventure);
        let failed: Vec<&str> = check(&adventure).iter().map(|failure| failure.invariant).collect();
        assert!(failed.contains(&invariant), "breakage {i} should fail {invariant}, and failed {failed:?}");
    }
    assert!(INVARIANTS.iter().all(|(name, _)| BREAKAGES.iter().any(|(broken, _)| broken == name)));
}

#[test]
fn a_lock_without_a_key_fails() {
    let mut adventure = SOUND.clone();
    let level = &mut adventure.levels[0];
    let door = LevelGraph::new(level).doorways(area_with(level, Role::Vault)).next().unwrap();
    (level.doorways[door].kind, level.doorways[door].key) = (DoorKind::Locked, None);
    assert!(check(&adventure).iter().any(|failure| failure.invariant == "keys-before-locks"));
}

#[test]
fn unsafe_data_is_unsound() {
    let damages: [fn(&mut Adventure); 6] = [
        |adventure| _ = adventure.levels.pop(),
        |adventure| _ = adventure.levels[0].areas.remove(2),
        |adventure| adventure.levels[0].areas[0].cells.push(Cell::new(30_000, 30_000)),
        |adventure| adventure.levels[0].doorways[0].b = AreaId(1_000_000),
        |adventure| adventure.brief.stairs[0].to = 99,
        |adventure| adventure.settings.party_level = u32::MAX,
    ];
    for (i, damage) in damages.into_iter().enumerate() {
        let mut adventure = SOUND.clone();
        damage(&mut adventure);
        assert!(soundness(&adventure).is_err(), "damage {i}");
    }
}
