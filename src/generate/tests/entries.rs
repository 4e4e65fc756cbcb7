//! What a DM reads in a room's entry.

use super::*;
use crate::content::{Contents, MarkPlace};
use crate::model::{Index, Rating, Ref, Text};

fn rooms(adventure: &Adventure) -> impl Iterator<Item = &crate::model::Room> {
    adventure.levels.iter().flat_map(|level| level.rooms()).map(|(_, room)| room)
}

#[test]
fn an_opening_names_neither_the_villain_nor_a_creature_in_disguise() {
    let (content, mut disguised) = (Content::builtin().unwrap(), 0);
    for adventure in samples() {
        for feature in rooms(adventure).flat_map(|room| &room.features).filter(|it| !it.groups.is_empty()) {
            let (look, villain) = (feature.look.words(), &adventure.story.villain.name);
            assert!(!look.contains(villain), "{look}");
            let row = feature.groups.first().and_then(|group| content.creature(&group.creature)).map(|it| &it.row);
            if let Some(row) = row.filter(|row| row.guise.is_some()) {
                assert!(!look.contains(&row.name), "{look}");
                assert!(feature.detail.words().starts_with("in truth"));
                disguised += 1;
            }
        }
    }
    assert!(disguised > 0);
}

#[test]
fn a_door_trap_is_printed_once_and_every_doorway_that_has_it_says_so() {
    let adventure = adventure("tripwire", |options| (options.system, options.levels) = ("dtg".into(), Some(1)));
    let level = &adventure.levels[0];
    let is_room = |id| level.area(id).is_some_and(|area| area.is_room());
    let trapped = Vec::from_iter(level.doorways.iter().filter(|way| way.trap.is_some()));
    let sides = trapped.iter().flat_map(|way| [way.a, way.b]).filter(|&id| is_room(id)).count();
    let mut designs = Vec::from_iter(trapped.iter().filter_map(|way| way.trap.as_ref()).map(Text::words));
    designs.sort();
    designs.dedup();
    assert!(designs.len() < trapped.len());

    let output = crate::Output { formats: [crate::Format::Markdown].into(), ..crate::Output::default() };
    let files = crate::export::render(&adventure, &output).unwrap();
    let module = files.iter().find(|file| file.path == "module.md").unwrap();
    let module = std::str::from_utf8(&module.bytes).unwrap();
    assert_eq!(module.matches(" trap:**").count(), designs.len());
    assert!(module.matches("**trapped**").count() >= sides);
}

#[test]
fn someone_at_large_is_not_met_among_monsters() {
    let mut met = 0;
    for adventure in samples() {
        let index = Index::new(adventure);
        for mark in adventure.brief.marks.iter().filter(|mark| mark.place == MarkPlace::Apart) {
            let room = index.find(Ref::Mark(mark.id)).and_then(|(_, area)| area.room.as_ref()).unwrap();
            assert_ne!(room.contents, Contents::Enemy, "{}", mark.look.words());
            met += 1;
        }
    }
    assert!(met > 0);
}

#[test]
fn an_easy_fight_says_what_weapons_it_assumes() {
    let mut told = 0;
    for adventure in samples() {
        for fight in adventure.fights().iter().filter(|fight| fight.danger().unwrap().rating <= Rating::Fair) {
            let is_proof =
                fight.groups.iter().any(|it| adventure.copies.creatures[&it.creature].combat.harmed_by.is_some());
            assert_eq!(fight.danger().unwrap().stakes.words().starts_with("That assumes"), is_proof);
            told += usize::from(is_proof);
        }
    }
    assert!(told > 0);
}

#[test]
fn the_last_fight_of_an_evening_is_seldom_easy() {
    let is_easy = |n: &u32| {
        let adventure = adventure(&format!("climax {n}"), |options| {
            (options.preset, options.party_level) = (crate::Preset::Evening, 1 + n % 5)
        });
        let (_, lair) = Index::new(&adventure).find(Ref::Lair).unwrap();
        lair.room.iter().flat_map(|room| room.groups()).any(|it| it.danger.iter().any(|it| it.rating == Rating::Easy))
    };
    assert!((0..20).filter(is_easy).count() <= 2);
}
