use std::collections::BTreeSet;

use super::*;
use crate::content::Contents;
use crate::model::{AreaId, Cite, Handle, Room, Subject};

fn room_at(adventure: &Adventure, pick: usize) -> (Target, AreaId) {
    let rooms =
        Vec::from_iter(adventure.levels.iter().flat_map(|level| level.rooms().map(move |(area, _)| (level, area))));
    let (level, area) = rooms[pick % rooms.len()];
    (Target::Room(level.number, area.number), area.id)
}

fn room(adventure: &Adventure, id: AreaId) -> &Room {
    adventure.area(id).unwrap().1.room.as_ref().unwrap()
}

/// Each locked room, and its entry as the book prints it. A link's anchor holds the other room's title, and is left out.
fn locked_entries(adventure: &Adventure) -> Vec<(Room, String)> {
    let entries = super::threads::entries(adventure);
    let entry = |lock: &Handle| {
        let Handle::Room(id) = *lock else { return None };
        let (level, area) = adventure.area(id)?;
        let (_, entry) = entries.iter().find(|(number, _)| *number == level.label(area)).unwrap();
        let stretches = entry.split("](#").enumerate();
        let words = stretches.map(|(i, words)| if i == 0 { words } else { words.split_once(')').unwrap().1 });
        Some((room(adventure, id).clone(), words.collect()))
    };
    adventure.locked.iter().filter_map(entry).collect()
}

/// All that the players' own map of a level would show.
fn ground(level: &Level) -> String {
    let areas = level.areas.iter().map(|area| crate::model::Area { room: None, ..area.clone() });
    let doors = level.doorways.iter().map(|way| (way.edge, way.kind, way.key, way.is_secret(), way.trap.is_some()));
    format!("{:?} {:?} {}", Vec::from_iter(areas), Vec::from_iter(doors), level.ink)
}

/// Each room that a text cites holds what it is cited for, and each half of a special has its other half.
pub fn assert_cites_hold(adventure: &Adventure) {
    for level in &adventure.levels {
        let folk = |id| room(adventure, id).groups().next().map(|group| &group.creature);
        let of_rooms = level.rooms().flat_map(|(area, room)| room.texts().map(move |text| (folk(area.id), text)));
        let of_wanderers = level.wanderers.iter().map(|it| (Some(&it.group.creature), &it.errand));
        for (own, text) in of_rooms.chain(of_wanderers) {
            for (id, cite) in text.cites() {
                let holds = match cite {
                    Cite::Creatures | Cite::Name | Cite::OpeningName | Cite::Trace => folk(id).is_some(),
                    Cite::Role => level.area(id).unwrap().duty.is_some(),
                    Cite::Trap => room(adventure, id).contents == Contents::Trap,
                    Cite::Hoard => {
                        room(adventure, id).treasure.gp() > 0 || !room(adventure, id).treasure.items.is_empty()
                    }
                    Cite::Look | Cite::Allies | Cite::Home => folk(id) == own,
                };
                assert!(holds, "{:?}: {cite:?} in {:?} after {:?}", adventure.seed, text.words(), adventure.rerolls);
            }
        }
        for home in level.rooms().flat_map(|(_, room)| &room.features).filter_map(|feature| feature.half_of) {
            assert!(
                room(adventure, home).features.iter().any(|it| it.subject == Subject::Special && it.half_of.is_none())
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_rerolled_room_changes_no_other_but_in_what_it_says(options in any_options(), picks in proptest::collection::vec(0..999usize, 4)) {
        let mut adventure = generate(&options).unwrap();
        for pick in picks {
            let (before, (target, id)) = (adventure.clone(), room_at(&adventure, pick));
            reroll(&mut adventure, &target, &Default::default()).unwrap();
            assert_sound(&adventure);
            assert_cites_hold(&adventure);
            prop_assert_ne!(room(&before, id), room(&adventure, id));
            for (old, new) in before.levels.iter().zip(&adventure.levels) {
                prop_assert_eq!(ground(old), ground(new));
                let gist = |it: &Room| (it.title.clone(), it.contents, it.treasure.clone(), Vec::from_iter(it.groups().cloned()));
                for ((area, was), (_, now)) in old.rooms().zip(new.rooms()) {
                    prop_assert_eq!(BTreeSet::from_iter(&was.finds), BTreeSet::from_iter(&now.finds));
                    prop_assert!(area.id == id || gist(was) == gist(now));
                }
            }
        }
    }

    #[test]
    fn a_restock_keeps_the_ground_and_each_locked_room_word_for_word(options in any_options(), picks in proptest::collection::vec(0..999usize, 0..5)) {
        let mut adventure = generate(&options).unwrap();
        for pick in picks {
            adventure.set_lock(&room_at(&adventure, pick).0, true).unwrap();
        }
        let before = adventure.clone();
        for number in 1..=before.settings.levels {
            reroll(&mut adventure, &Target::Level(number), &RerollOptions { keep_map: true, ..Default::default() }).unwrap();
        }
        assert_sound(&adventure);
        assert_cites_hold(&adventure);
        prop_assert!(before.levels.iter().zip(&adventure.levels).all(|(old, new)| old != new && ground(old) == ground(new)));
        prop_assert_eq!(locked_entries(&before), locked_entries(&adventure));
        // Nor does the reroll of any other room change them.
        for pick in 0..6 {
            let (target, _) = room_at(&adventure, pick);
            if let Err(error) = reroll(&mut adventure, &target, &Default::default()) {
                prop_assert_eq!(error.kind(), crate::ErrorKind::Locked, "{}", error);
            }
        }
        prop_assert_eq!(locked_entries(&before), locked_entries(&adventure));
    }

    #[test]
    fn a_level_takes_any_size_that_is_not_refused_at_once(options in any_options(), pick in 0..30u32, rooms in prop_oneof![3..=12u32, 13..=90u32]) {
        let mut adventure = generate(&options).unwrap();
        let (before, number) = (adventure.clone(), 1 + pick % adventure.settings.levels);
        let steering = RerollOptions { rooms: Some(rooms..=rooms), theme: any_theme(pick), ..Default::default() };
        match reroll(&mut adventure, &Target::Level(number), &steering) {
            Ok(_) => prop_assert_eq!(adventure.level(number).unwrap().rooms().count() as u32, rooms),
            Err(error) => prop_assert!(error.to_string().contains("too few") && rooms < 12 && adventure == before, "{}", error),
        }
        assert_sound(&adventure);
        // The main entrance is described to suit the first level.
        let mut stairs = before.brief.stairs.clone();
        stairs[0].note.clone_from(&adventure.brief.stairs[0].note);
        prop_assert_eq!(&stairs, &adventure.brief.stairs);
    }
}

fn any_theme(pick: u32) -> Option<String> {
    Content::builtin().unwrap().themes.get(pick as usize).map(|theme| theme.id.clone())
}

#[test]
fn creatures_that_a_reroll_sends_away_are_spoken_of_no_more() {
    let (mut adventure, mut gone) = (adventure("departures", |options| options.levels = Some(2)), 0);
    for pick in 0..adventure.levels[0].rooms().count() {
        let (target, id) = room_at(&adventure, pick);
        let Some(group) = room(&adventure, id).groups().next().cloned() else { continue };
        let who = format!("the {} ", adventure.copies.creatures[&group.creature].noun(group.hp.len()));
        reroll(&mut adventure, &target, &Default::default()).unwrap();
        let rooms = || adventure.levels[0].rooms().map(|(_, room)| room);
        if rooms().flat_map(Room::groups).all(|other| other.creature != group.creature) {
            let index = crate::model::Index::new(&adventure);
            assert!(
                rooms().flat_map(Room::texts).all(|text| !index.plain(text).to_lowercase().contains(&who)),
                "{who}"
            );
            gone += 1;
        }
    }
    assert!(gone > 0);
}
