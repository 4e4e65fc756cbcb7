//! Invariants of the scheme above ground. They hold of any plot that has a trouble, which one of format 1 has not.

use std::collections::BTreeSet;

use super::{Invariant, failing};
use crate::model::town::SERVICES;
use crate::model::{Adventure, Index, Ref, Sign, Whereabouts};

const FEWEST_HEXES: usize = 2;

pub const INVARIANTS: [(&str, Invariant); 3] =
    [("plot-people", people), ("trouble-shows", shows), ("door-near", door_near)];

fn people(adventure: &Adventure, index: &Index) -> Vec<String> {
    let (Some(trouble), Some(town)) = (&adventure.plot.trouble, adventure.towns.first()) else { return Vec::new() };
    let agent = index.label(Ref::Local(adventure.plot.agent.0));
    let faults = trouble.people.iter().flat_map(|wanted| {
        let found = town.people.iter().find(|person| person.name == wanted.name);
        let tests = [
            (found.is_some(), "has no entry in the home town"),
            (
                found.is_none_or(|it| (it.pronoun, &it.role) == (wanted.pronoun, &wanted.role)),
                "is someone else in town",
            ),
            (!agent.starts_with(&format!("{} (", wanted.name)), "is also the villain's agent"),
        ];
        failing(format!("the {}, {},", wanted.part, wanted.name), tests)
    });
    faults.collect()
}

/// Whether a sign's entry exists, and is of the sort that it was written for.
fn is_in_place(sign: &Sign, adventure: &Adventure) -> bool {
    let (region, home) = (adventure.region.as_ref(), adventure.towns.first());
    match (&sign.suits, sign.at) {
        (Whereabouts::Town(kind), Some(Ref::Place(hex, number))) => home.is_some_and(|town| {
            let has_kind = town.places.iter().any(|place| place.kind == *kind);
            town.hex == hex && town.place(number).is_some_and(|place| place.kind == *kind || !has_kind)
        }),
        (Whereabouts::Town(kind), Some(Ref::Local(service))) => {
            home.is_none() && adventure.story.town.services.get(service as usize).is_some_and(|it| it.kind == *kind)
        }
        (Whereabouts::Door, Some(Ref::Site(hex))) => {
            region.and_then(|it| it.entrance()).is_some_and(|it| it.hex == hex)
        }
        (Whereabouts::Wild, Some(Ref::Site(hex))) => region.is_some_and(|it| it.place(hex).is_some()),
        (Whereabouts::Neighbour, Some(Ref::Site(hex))) => {
            adventure.settlements().iter().skip(1).any(|it| it.hex == hex)
        }
        _ => false,
    }
}

fn shows(adventure: &Adventure, _: &Index) -> Vec<String> {
    let Some(trouble) = &adventure.plot.trouble else { return Vec::new() };
    let placed = || trouble.signs.iter().filter(|sign| sign.at.is_some());
    let entries: BTreeSet<Ref> = placed().filter(|sign| !sign.text.is_empty()).filter_map(|sign| sign.at).collect();
    let hexes = entries.iter().filter(|at| matches!(at, Ref::Site(_))).count();
    let home = adventure.settlements().first();
    // A pack may leave a home base fewer services.
    let has_service = |kind: &&str| home.is_some() || adventure.story.town.services.iter().any(|it| it.kind == *kind);
    let tests = [
        (placed().all(|sign| is_in_place(sign, adventure)), "has a sign in an entry that it does not suit"),
        (entries.len() - hexes >= SERVICES.into_iter().filter(has_service).count(), "shows in too few entries in town"),
        (home.is_none() || hexes >= FEWEST_HEXES, "shows in fewer than two hexes"),
        (home.is_none_or(|home| home.walled || !trouble.is_walled), "speaks of gates, and the town has none"),
    ];
    failing("the trouble", tests)
}

fn door_near(adventure: &Adventure, _: &Index) -> Vec<String> {
    let is_owed = adventure.plot.trouble.is_some() && adventure.settings.is_one_evening();
    let is_far = adventure.region.as_ref().is_some_and(|region| !region.is_door_near());
    failing("the dungeon of one evening", [(!(is_owed && is_far), "is over an hour from the home town")])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Pronoun;
    use crate::model::Trouble;

    fn trouble(adventure: &mut Adventure) -> &mut Trouble {
        adventure.plot.trouble.as_mut().unwrap()
    }

    #[test]
    fn each_breakage_fails_its_invariant() {
        let sound = crate::generate::tests::adventure("trouble", |options| {
            (options.preset, options.scope) = (crate::Preset::Evening, crate::Scope::Full);
        });
        let breakages: [crate::check::tests::Breakage; 8] = [
            ("plot-people", |adventure| trouble(adventure).people[0].name = "Nobody".into()),
            ("plot-people", |adventure| trouble(adventure).people[0].pronoun = Pronoun::It),
            ("trouble-shows", |adventure| _ = trouble(adventure).signs.drain(..3)),
            ("trouble-shows", |adventure| {
                trouble(adventure).signs.retain(|it| matches!(it.suits, Whereabouts::Town(_) | Whereabouts::Door))
            }),
            ("trouble-shows", |adventure| trouble(adventure).signs[0].suits = Whereabouts::Town("smithy".into())),
            ("trouble-shows", |adventure| {
                trouble(adventure).is_walled = true;
                adventure.region.as_mut().unwrap().settlements[0].walled = false;
            }),
            ("dungeon-hex", |adventure| adventure.region.as_mut().unwrap().way_in.reverse()),
            ("door-near", |adventure| adventure.region.as_mut().unwrap().to_dungeon[0].half_days = 2),
        ];
        assert_eq!(crate::check::check(&sound), []);
        for (i, (name, breakage)) in breakages.into_iter().enumerate() {
            let mut broken = sound.clone();
            breakage(&mut broken);
            assert!(crate::check::check(&broken).iter().any(|failure| failure.invariant == name), "breakage {i}");
        }
    }
}
