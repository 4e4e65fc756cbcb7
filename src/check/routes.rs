//! Invariants of getting about: a party is walked through the whole dungeon, picking up keys as it goes.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::graphmap::DiGraphMap;

use crate::content::{DoorKind, Role};
use crate::model::{Adventure, AreaId, Doorway, Find, Index, KeyId, Ref, SURFACE};

struct Dungeon<'a> {
    /// An edge has its doorway, or none if it is a stair.
    ways: DiGraphMap<AreaId, Option<&'a Doorway>>,
    keys: BTreeMap<AreaId, Vec<KeyId>>,
    entrances: Vec<AreaId>,
}

/// What a party can or will do.
#[derive(Clone, Copy, Default)]
struct Party {
    finds_secrets: bool,
    avoids: Option<AreaId>,
}

impl<'a> Dungeon<'a> {
    fn new(adventure: &'a Adventure, index: &Index) -> Self {
        let landing = |stair, level| index.find(Ref::Stair(stair, level)).map(|(_, area)| area.id);
        let mut ways = DiGraphMap::new();
        let mut doorways: Vec<&Doorway> = adventure.levels.iter().flat_map(|level| &level.doorways).collect();
        // Of two doorways between the same areas, the easier is the one that counts.
        doorways.sort_by_key(|doorway| (doorway.is_free(), !doorway.is_secret()));
        for doorway in doorways {
            ways.add_edge(doorway.a, doorway.b, Some(doorway));
            ways.add_edge(doorway.b, doorway.a, Some(doorway));
        }
        for stair in adventure.brief.stairs.iter().filter(|stair| stair.from != SURFACE) {
            if let (Some(top), Some(foot)) = (landing(stair.id, stair.from), landing(stair.id, stair.to)) {
                ways.add_edge(top, foot, None);
                if !stair.one_way() {
                    ways.add_edge(foot, top, None);
                }
            }
        }
        let rooms = adventure.levels.iter().flat_map(|level| level.rooms());
        let keys_in = |finds: &[Find]| {
            finds.iter().filter_map(|find| if let Find::Key(key) = find { Some(*key) } else { None }).collect()
        };
        Self {
            ways,
            keys: rooms.map(|(area, room)| (area.id, keys_in(&room.finds))).collect(),
            entrances: adventure.brief.entrances().filter_map(|stair| landing(stair.id, stair.to)).collect(),
        }
    }

    fn explore(&self, starts: &[AreaId], party: Party, ignores_locks: bool) -> (BTreeSet<AreaId>, BTreeSet<KeyId>) {
        let (mut reached, mut held) = (BTreeSet::new(), BTreeSet::new());
        let mut behind_locks: BTreeMap<KeyId, Vec<AreaId>> = BTreeMap::new();
        let mut waiting = starts.to_vec();
        while let Some(area) = waiting.pop() {
            if party.avoids == Some(area) || !reached.insert(area) {
                continue;
            }
            for &key in self.keys.get(&area).into_iter().flatten() {
                held.insert(key);
                waiting.extend(behind_locks.remove(&key).into_iter().flatten());
            }
            for (_, next, doorway) in self.ways.edges(area) {
                match doorway {
                    Some(doorway) if doorway.is_free() => waiting.push(next),
                    Some(doorway) if doorway.is_secret() && !party.finds_secrets => {}
                    Some(Doorway { kind: DoorKind::Locked, key, .. })
                        if !ignores_locks && !key.is_some_and(|key| held.contains(&key)) =>
                    {
                        key.iter().for_each(|&key| behind_locks.entry(key).or_default().push(next));
                    }
                    _ => waiting.push(next),
                }
            }
        }
        (reached, held)
    }

    /// From the main entrance, which is the only one that the party is told of.
    fn explore_from_entrance(&self, party: Party) -> (BTreeSet<AreaId>, BTreeSet<KeyId>) {
        self.explore(&self.entrances[..self.entrances.len().min(1)], party, false)
    }
}

const THOROUGH: Party = Party { finds_secrets: true, avoids: None };

pub fn reachable(adventure: &Adventure, index: &Index) -> Vec<String> {
    let dungeon = Dungeon::new(adventure, index);
    let (reached, _) = dungeon.explore(&dungeon.entrances, THOROUGH, true);
    let cut_off = adventure.levels.iter().filter_map(|level| {
        let labels: Vec<String> =
            level.areas.iter().filter(|area| !reached.contains(&area.id)).map(|area| level.label(area)).collect();
        (!labels.is_empty()).then(|| format!("no way leads to {}", labels.join(", ")))
    });
    cut_off.collect()
}

pub fn keys_before_locks(adventure: &Adventure, index: &Index) -> Vec<String> {
    let (_, held) = Dungeon::new(adventure, index).explore_from_entrance(THOROUGH);
    // A lock of the DM's own map may have no key, and be there to pick or force.
    let locks = adventure.levels.iter().flat_map(|level| {
        level.doorways.iter().filter(|way| way.kind == DoorKind::Locked && (way.key.is_some() || level.own.is_none()))
    });
    let unopened = locks.filter(|lock| !lock.key.is_some_and(|key| held.contains(&key)));
    let fault = |lock: &Doorway| {
        format!(
            "the door from {} to {} has no key that can be had before it",
            index.label(Ref::Area(lock.a)),
            index.label(Ref::Area(lock.b))
        )
    };
    unopened.map(fault).collect()
}

pub fn villain(adventure: &Adventure, index: &Index) -> Vec<String> {
    let lair =
        index.find(Ref::Lair).filter(|(level, area)| adventure.brief.is_last(level.number) && area.role == Role::Lair);
    let Some((level, lair)) = lair else { return vec!["the last level has no lair".to_owned()] };
    let is_home =
        lair.room.iter().flat_map(|room| room.groups()).any(|group| group.creature == adventure.story.villain.creature);
    let is_reached = Dungeon::new(adventure, index).explore_from_entrance(Party::default()).0.contains(&lair.id);
    let faults =
        [(is_home, "does not hold the villain"), (is_reached, "cannot be reached without finding a secret door")];
    super::failing(format!("the lair, {},", level.label(lair)), faults)
}

/// What a party can reach without entering the lair or finding a secret door.
pub fn before_the_lair(adventure: &Adventure, index: &Index) -> BTreeSet<AreaId> {
    let party = Party { avoids: index.find(Ref::Lair).map(|(_, lair)| lair.id), ..Party::default() };
    Dungeon::new(adventure, index).explore_from_entrance(party).0
}

pub fn weakness(adventure: &Adventure, index: &Index) -> Vec<String> {
    let Some((level, area)) = index.find(Ref::Weakness) else {
        return vec!["no room holds the villain's weakness".to_owned()];
    };
    let is_reached = before_the_lair(adventure, index).contains(&area.id);
    Vec::from_iter(
        (!is_reached).then(|| format!("the weakness, in {}, cannot be found before the lair", level.label(area))),
    )
}

/// The party that drops may have no keys but those that it finds below, and may find no secret door.
pub fn no_stranding(adventure: &Adventure, index: &Index) -> Vec<String> {
    let dungeon = Dungeon::new(adventure, index);
    let feet = adventure
        .brief
        .stairs
        .iter()
        .filter(|stair| stair.one_way())
        .filter_map(|stair| index.find(Ref::Stair(stair.id, stair.to)));
    let stranded = feet.filter(|(_, foot)| {
        let (reached, _) = dungeon.explore(&[foot.id], Party::default(), false);
        !dungeon.entrances.iter().any(|entrance| reached.contains(entrance))
    });
    stranded.map(|(level, foot)| format!("a party that drops to {} cannot get out", level.label(foot))).collect()
}
