//! Breaks a sound town in several ways for each invariant, and expects `check` to name it.

use std::sync::LazyLock;

use super::*;
use crate::check::check;
use crate::content::town::{Bond, Purpose};
use crate::generate::town::tests::{resettled, river_port};
use crate::geometry::Point;
use crate::model::region::Crossing;
use crate::model::town::{Building, PlaceOnMap, Points, StreetKind};
use crate::model::{Ref, Text};

static SOUND: LazyLock<Adventure> = LazyLock::new(|| resettled("broken", "bx", river_port));

fn house(town: &mut Town) -> &mut Building {
    town.layout.buildings.iter_mut().rfind(|building| building.purpose.is_none()).unwrap()
}

fn move_to(building: &mut Building, to: Point) {
    let by = to - building.at();
    building.roofs.iter_mut().for_each(|roof| *roof = Points::new(roof.iter().map(|&corner| corner + by)));
}

fn landmark(town: &mut Town, purpose: Purpose) -> &mut Building {
    town.layout.buildings.iter_mut().find(|building| building.purpose == Some(purpose)).unwrap()
}

fn points(text: &str) -> Points {
    text.to_owned().try_into().unwrap()
}

/// The invariant, some words of its fault, and the damage to the home town.
type Breakage = (&'static str, &'static str, fn(&mut Town));

const BREAKAGES: [Breakage; 30] = [
    ("town-buildings", "too few", |town| town.layout.buildings.extend_from_within(..)),
    ("town-buildings", "on water", |town| {
        let midstream = town.layout.bridges[0].start().midpoint(town.layout.bridges[0].end());
        move_to(house(town), midstream)
    }),
    ("town-buildings", "another building", |town| town.layout.buildings.extend_from_within(20..21)),
    ("town-buildings", "front", |town| house(town).street = 0),
    ("town-buildings", "thin", |town| house(town).roofs[0] = points("0,0 60,0 60,4 0,4")),
    ("town-streets", "reached", |town| town.layout.streets.last_mut().unwrap().line = points("3000,3000 3050,3000")),
    ("town-streets", "bridge", |town| town.layout.bridges.clear()),
    ("town-streets", "gate", |town| {
        let ring = Points::new(crate::geometry::plots::line::closed(&town.layout.edge));
        town.layout.wall.as_mut().unwrap().stretches.push(ring)
    }),
    ("town-matches-hex", "river", |town| {
        town.layout
            .river
            .as_mut()
            .unwrap()
            .0
            .iter_mut()
            .for_each(|bank| *bank = Points::new(bank.iter().rev().copied()))
    }),
    ("town-matches-hex", "cross", |town| {
        town.layout.crossing = if town.layout.crossing == Crossing::Ford { Crossing::Ferry } else { Crossing::Ford }
    }),
    ("town-matches-hex", "shore", |town| town.layout.shore = None),
    ("town-matches-hex", "road", |town| {
        town.layout
            .streets
            .iter_mut()
            .filter(|it| it.kind == StreetKind::Main)
            .for_each(|it| it.exit = it.exit.map(|side| side.turned(1)))
    }),
    ("town-defences", "none where", |town| town.layout.wall = None),
    ("town-defences", "two gates", |town| town.layout.wall.as_mut().unwrap().gates.truncate(1)),
    ("town-landmarks", "mill", |town| move_to(landmark(town, Purpose::Mill), Point::ZERO)),
    ("town-landmarks", "tannery", |town| {
        let upstream = landmark(town, Purpose::Mill).at();
        move_to(landmark(town, Purpose::Tannery), upstream)
    }),
    ("town-landmarks", "fields", |town| town.layout.fields.clear()),
    ("town-key", "lacks", |town| town.places[1].kind = "florist".into()),
    ("town-key", "twice", |town| town.places[1].site = town.places[0].site),
    ("town-key", "hidden", |town| town.places[1].is_hidden = true),
    ("town-key", "fare", |town| town.commerce.fares[0].to = town.hex),
    ("town-people", "young", |town| town.people[0].years = town.people[0].age),
    ("town-people", "one side", |town| town.people[0].ties.clear()),
    ("town-people", "kin", |town| {
        town.people[0].ties[0].bond = Bond::Parent;
        town.people[0].age = 20;
    }),
    ("town-mysteries", "three to five", |town| town.life.as_mut().unwrap().adventures.truncate(2)),
    ("town-mysteries", "clues", |town| town.secret.clues.clear()),
    ("town-references", "place", |town| town.about = Text::from(Ref::Place(town.hex, 99))),
    ("town-references", "stat block", |town| town.people[0].group.creature = "nobody".into()),
    ("town-names", "called", |town| town.people[1].name = town.people[0].name.clone()),
    ("town-names", "streets", |town| town.layout.streets[1].name = town.layout.streets[0].name.clone()),
];

#[test]
fn each_breakage_fails_its_invariant() {
    assert_eq!(check(&SOUND), []);
    for (invariant, words, damage) in BREAKAGES {
        let mut adventure = SOUND.clone();
        damage(&mut adventure.towns[0]);
        let (_, faults) = INVARIANTS.into_iter().find(|(name, _)| *name == invariant).unwrap();
        let faults = faults(&adventure, &crate::model::Index::new(&adventure));
        assert!(
            faults.iter().any(|fault| fault.contains(words)),
            "{invariant} should say {words:?}, and said {faults:?}"
        );
    }
    assert!(INVARIANTS.iter().all(|(name, _)| BREAKAGES.iter().any(|(broken, ..)| broken == name)));
}

#[test]
fn unsafe_data_is_unsound() {
    let damages: [fn(&mut Town); 8] = [
        |town| town.layout.width = 0,
        |town| town.layout.streets[3].line = Points::default(),
        |town| town.layout.fields[0].shape = points("0,0 32000,0 0,32000"),
        |town| house(town).roofs.clear(),
        |town| house(town).street = 1_000_000,
        |town| town.places[0].site = PlaceOnMap::Building(1_000_000),
        |town| town.people[0].place = 0,
        |town| town.people[0].ties[0].to = 1_000_000,
    ];
    assert_eq!(soundness(&SOUND), Ok(()));
    for (i, damage) in damages.into_iter().enumerate() {
        let mut adventure = SOUND.clone();
        damage(&mut adventure.towns[0]);
        assert!(soundness(&adventure).is_err(), "damage {i}");
    }
}
