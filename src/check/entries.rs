//! Invariants of the key: its references, and its agreement with the map.

use crate::content::Contents;
use crate::model::{Adventure, Area, Feature, Handle, Index, Ref, Room, Spot, Subject};

/// Runs tests on each room. Each is whether it holds, and what to say if not.
fn in_rooms<const N: usize>(
    adventure: &Adventure,
    tests: impl Fn(&Area, &Room) -> [(bool, &'static str); N],
) -> Vec<String> {
    let rooms = adventure
        .levels
        .iter()
        .flat_map(|level| level.rooms().map(move |(area, room)| (level.label(area), area, room)));
    let faults = rooms.flat_map(|(label, area, room)| {
        tests(area, room).map(|(holds, fault)| (!holds).then(|| format!("{label} {fault}")))
    });
    faults.flatten().collect()
}

pub fn references(adventure: &Adventure, index: &Index) -> Vec<String> {
    let (brief, copies) = (&adventure.brief, &adventure.copies);
    let landings =
        brief.stairs.iter().flat_map(|stair| [stair.from, stair.to].map(|level| Ref::Stair(stair.id, level)));
    let slots = landings.filter(|landing| !matches!(landing, Ref::Stair(_, 0))).chain([Ref::Lair, Ref::Weakness]);
    let slots = slots.chain(brief.locks.iter().flat_map(|lock| [Ref::Key(lock.key), Ref::Lock(lock.key)]));
    let mut faults: Vec<String> =
        slots.filter(|&slot| index.find(slot).is_none()).map(|slot| format!("no room fills {slot:?}")).collect();
    for level in &adventure.levels {
        let keys = level.doorways.iter().filter_map(|doorway| doorway.key).map(Ref::Key);
        // A level may name only its own rooms, or a reroll elsewhere would break it.
        // The DM's own words may name any, and are looked after by the reroll.
        let is_sound = |to: &Ref| match to {
            Ref::Area(area) if adventure.edits.is_empty() => level.area(*area).is_some(),
            _ => index.exists(*to),
        };
        let rooms = level
            .texts()
            .flat_map(|text| text.refs())
            .chain(keys)
            .filter(|to| !is_sound(to))
            .map(|to| format!("{to:?}"));
        let creatures = level.groups().map(|group| &group.creature).filter(|id| !copies.creatures.contains_key(*id));
        let spells = level.groups().flat_map(|group| &group.spells).filter(|name| !copies.spells.contains_key(*name));
        let props = level
            .rooms()
            .flat_map(|(_, room)| room.props())
            .map(|placed| &placed.prop)
            .filter(|id| !copies.props.contains_key(*id));
        let missing = rooms.chain(creatures.chain(spells).chain(props).map(|name| format!("{name:?}")));
        faults.extend(missing.map(|what| format!("level {} refers to {what}, which does not exist", level.number)));
    }
    faults
}

pub fn map_matches_key(adventure: &Adventure, _: &Index) -> Vec<String> {
    in_rooms(adventure, |area, room| {
        let tells_of = |subject| room.features.iter().any(|feature| feature.subject == subject);
        // What has no bullet is not in bold, and what has no look is hidden or only noted.
        let is_whole = |feature: &Feature| match (feature.look.is_empty(), feature.detail.is_empty()) {
            (false, is_unexplained) => feature.look.bold_phrases().count() == usize::from(!is_unexplained),
            (true, false) => feature.subject == Subject::Hidden && feature.props.is_empty(),
            (true, true) => !feature.note.is_empty(),
        };
        let is_hers = adventure.edits.parts.contains(&Handle::Room(area.id));
        let spots: Vec<_> = room.props().map(|placed| placed.at).chain(room.trap_at).chain([room.number_at]).collect();
        let floor = area.body.rect();
        let is_in_a_recess =
            |spot: &Spot| area.walls.iter().any(|part| part.is_recess() && part.bounds().contains(spot.centre()));
        [
            (is_hers || room.features.iter().all(is_whole), "has a feature without one bold name and a bullet"),
            (tells_of(Subject::Water) != area.water.is_empty(), "has water on the map or in the key, but not in both"),
            (tells_of(Subject::Chasm) == area.chasm.is_some(), "has a chasm on the map or in the key, but not in both"),
            (
                tells_of(Subject::Stair) == area.alcove.is_some(),
                "has a stair on the map or in the key, but not in both",
            ),
            (tells_of(Subject::Trap) == room.trap_at.is_some(), "has a trap on the map or in the key, but not in both"),
            (
                spots.iter().all(|spot| floor.contains_rect(spot.rect()) || is_in_a_recess(spot)),
                "has a prop or its number outside its walls",
            ),
            (
                spots.iter().enumerate().all(|(i, spot)| spots[..i].iter().all(|other| !spot.overlaps(*other))),
                "has a prop or its number on top of another",
            ),
        ]
    })
}

pub fn contents(adventure: &Adventure, _: &Index) -> Vec<String> {
    in_rooms(adventure, |_, room| {
        let has = |subject| room.features.iter().any(|feature| feature.subject == subject);
        [
            (
                (room.contents == Contents::Enemy) == room.groups().next().is_some(),
                "has creatures or is listed as having them, but not both",
            ),
            (
                room.groups().all(|group| !group.hp.is_empty() && !group.hp.contains(&0)),
                "has creatures without hit points",
            ),
            (
                room.contents == Contents::Enemy || (room.contents == Contents::Trap) == has(Subject::Trap),
                "has a trap or is listed as having one, but not both",
            ),
            (
                room.contents != Contents::Special || has(Subject::Special),
                "is listed as special and has nothing special",
            ),
            (room.features.iter().any(|feature| !feature.look.is_empty()), "has nothing in it to describe"),
        ]
    })
}

pub fn wandering_table(adventure: &Adventure, _: &Index) -> Vec<String> {
    let odd = adventure.levels.iter().filter(|level| !crate::model::region::DICE.contains(&level.wanderers.len()));
    odd.map(|level| {
        format!("level {} has {} wanderers, which is no die's number of faces", level.number, level.wanderers.len())
    })
    .collect()
}
