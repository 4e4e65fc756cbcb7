//! Invariants of a settlement's key.

use std::collections::BTreeSet;

use super::{Finding, in_towns};
use crate::model::town::{HOME_PLACES, Mystery, OUTLYING_PLACES, Person, SERVICES, Tie, Town, WORKING_AGE};
use crate::model::{Adventure, Index, Ref, Settlement};

fn are_distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

pub fn places(settlement: &Settlement, town: &Town) -> Vec<Finding> {
    let (is_home, places, commerce) = (town.life.is_some(), &town.places, &town.commerce);
    let has = |kind: &str| places.iter().any(|place| place.kind == kind && !place.stock.is_empty());
    let is_real = |to| settlement.journeys.iter().any(|journey| journey.to == to);
    vec![
        (
            if is_home { HOME_PLACES } else { OUTLYING_PLACES }.contains(&places.len()),
            "keys too many or too few places",
        ),
        (!is_home || SERVICES.into_iter().all(has), "lacks a tavern, smithy, temple or trader"),
        (are_distinct(places.iter().map(|place| place.site)), "keys one site twice"),
        (places.is_sorted_by_key(|place| place.is_hidden), "has numbers that give a hidden place away"),
        ((2..=3).contains(&town.rule.laws.len()), "does not have two or three laws"),
        (!commerce.exports.is_empty() && !commerce.imports.is_empty(), "has no exports or no imports"),
        (commerce.fares.iter().all(|fare| is_real(fare.to)), "has a fare to a place that it has no way to"),
    ]
}

pub fn people(_: &Settlement, town: &Town) -> Vec<Finding> {
    let people = &town.people;
    let ties = || {
        (0..).zip(people).flat_map(|(i, one)| one.ties.iter().map(move |tie| (i, one, tie, &people[tie.to as usize])))
    };
    let is_returned = |(i, _, tie, other): (u32, _, &Tie, &Person)| {
        tie.to != i && other.ties.iter().any(|back| back.to == i && back.bond == tie.bond.reversed())
    };
    let could_be_kin = |(_, one, tie, other): (_, &Person, &Tie, &Person)| {
        let gap = i32::try_from(i64::from(one.age) - i64::from(other.age));
        tie.bond.seniority().is_none_or(|gaps| gap.is_ok_and(|gap| gaps.contains(&gap)))
    };
    let is_whole = |it: &Person| {
        !it.ties.is_empty()
            && [&it.look, &it.manner, &it.past, &it.want, &it.secret].iter().all(|text| !text.is_empty())
    };
    vec![
        (people.iter().all(is_whole), "has someone without a look, manner, past, want, secret or tie"),
        (
            people.iter().all(|it| it.age.saturating_sub(it.years) >= WORKING_AGE),
            "has someone too young for their years in a trade",
        ),
        (ties().all(is_returned), "has a tie that only one side knows of"),
        (ties().all(could_be_kin), "has kin whose ages disagree"),
    ]
}

pub fn mysteries(_: &Settlement, town: &Town) -> Vec<Finding> {
    let is_whole = |it: &Mystery| !it.truth.is_empty() && !it.outcome.is_empty() && it.clues.len() >= 3;
    vec![
        (
            town.life.iter().all(|life| (3..=5).contains(&life.adventures.len())),
            "does not have three to five adventures",
        ),
        (town.mysteries().all(is_whole), "has a secret or adventure without a truth, three clues and an outcome"),
    ]
}

pub fn references(adventure: &Adventure, index: &Index) -> Vec<String> {
    let (copies, settlements) = (&adventure.copies, adventure.settlements());
    in_towns(adventure, |settlement, town| {
        let is_sound = |to: Ref| match to {
            Ref::Place(hex, number) => hex == town.hex && town.place(number).is_some(),
            Ref::Town(hex) => settlements.iter().any(|other| other.hex == hex),
            _ => !adventure.edits.is_empty() && index.exists(to),
        };
        let groups = town.groups();
        let mut spells = groups.iter().flat_map(|(_, group)| &group.spells).chain(&town.spells);
        let mut gods = town.places.iter().flat_map(|place| &place.god);
        vec![
            (town.texts().iter().flat_map(|text| text.refs()).all(is_sound), "refers to a place that does not exist"),
            (
                groups.iter().all(|(_, group)| copies.creatures.contains_key(&group.creature)),
                "has someone without a stat block",
            ),
            (spells.all(|name| copies.spells.contains_key(name)), "names a spell that does not exist"),
            (
                gods.all(|name| adventure.story.pantheon.iter().any(|god| god.name == *name)),
                "worships a god that does not exist",
            ),
            (
                town.life.is_some() == (settlement.hex == settlements[0].hex),
                "has the home town's chapter, or lacks it, wrongly",
            ),
        ]
    })
}

pub fn names(adventure: &Adventure, _: &Index) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let names = adventure.towns.iter().flat_map(|town| {
        let hirelings = town.life.iter().flat_map(|life| &life.hirelings).map(|hireling| &hireling.name);
        town.places
            .iter()
            .map(|place| &place.name)
            .chain(town.people.iter().map(|person| &person.name))
            .chain(hirelings)
    });
    let repeated = names
        .filter(|name| !seen.insert(name.to_lowercase()))
        .map(|name| format!("two places or people are called {name:?}"));
    let streets = in_towns(adventure, |_, town| {
        let names =
            town.layout.streets.iter().map(|street| &street.name).chain(town.layout.quarters.iter().map(|it| &it.name));
        vec![(are_distinct(names.filter(|name| !name.is_empty())), "has two streets of one name")]
    });
    repeated.chain(streets).collect()
}
