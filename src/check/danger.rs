//! Invariants of danger: every fight is rated, a deadly one is signalled, and none is forced before the villain.

use std::collections::BTreeSet;

use super::Invariant;
use crate::model::region::SiteType;
use crate::model::{Adventure, Fight, Find, Index, Level, LevelGraph, Rating, Venue};
use crate::playtest::{self, estimate};

/// Only a fight with an estimate below this is simulated again. Format 1 marked all such fights deadly.
const PLAINLY_DEADLY: f64 = 0.25;

pub const INVARIANTS: [(&str, Invariant); 3] =
    [("fights-rated", fights_rated), ("deadly-signalled", deadly_signalled), ("deadly-not-forced", deadly_not_forced)];

fn is_deadly(fight: &Fight) -> bool {
    fight.danger().is_some_and(|danger| danger.rating == Rating::Deadly)
}

fn fights_rated(adventure: &Adventure, index: &Index) -> Vec<String> {
    let copies = &adventure.copies;
    let fault = |fight: Fight| {
        let party = copies.party(fight.level);
        let is_plainly_deadly = || {
            estimate(party, fight.groups, copies) < PLAINLY_DEADLY && playtest::is_deadly(party, fight.groups, copies)
        };
        let fault = match fight.danger() {
            None => "has no rating",
            Some(danger) if danger.level != fight.level || party.is_empty() => "is rated for the wrong party",
            Some(_) if !is_deadly(&fight) && is_plainly_deadly() => "is deadly, and is not marked so",
            Some(_) => return None,
        };
        Some(format!("the fight at {} {fault}", fight.label(index)))
    };
    adventure.fights().into_iter().filter_map(fault).collect()
}

fn deadly_signalled(adventure: &Adventure, index: &Index) -> Vec<String> {
    let mut faults = Vec::new();
    for fight in adventure.fights().into_iter().filter(is_deadly) {
        let texts = fight.danger().into_iter().flat_map(|it| [(&it.warning, "warning"), (&it.way_out, "way out")]);
        let missing = texts.filter(|(text, _)| text.words().trim().is_empty());
        faults.extend(missing.map(|(_, what)| format!("the deadly fight at {} has no {what}", fight.label(index))));
    }
    faults
}

fn deadly_not_forced(adventure: &Adventure, index: &Index) -> Vec<String> {
    let mut places = adventure.region.iter().flat_map(|region| &region.places);
    let entrance = places.find(|place| place.site_type == SiteType::Entrance).map(|place| Venue::Hex(place.hex));
    let at_the_door = adventure.fights().into_iter().filter(|fight| Some(fight.venue) == entrance && is_deadly(fight));
    let at_the_door = at_the_door.map(|fight| format!("a deadly fight holds the entrance, at {}", fight.label(index)));
    at_the_door.chain(adventure.levels.iter().flat_map(forced_on)).collect()
}

fn forced_on(level: &Level) -> Vec<String> {
    let graph = LevelGraph::new(level);
    let deadly: BTreeSet<_> = level.rooms().filter(|(_, room)| room.is_deadly()).map(|(area, _)| area.id).collect();
    let safe = level.reach_avoiding(&graph, &deadly);
    let is_needed = |find: &Find| matches!(find, Find::Key(_) | Find::Weakness);
    let holders = level.rooms().filter(|(area, room)| room.finds.iter().any(is_needed) && !safe.contains(&area.id));
    let holders = holders.map(|(area, _)| format!("what lies in {} costs a deadly fight", level.label(area)));
    let is_parted = !level.is_passable(&graph, &deadly);
    let parted = is_parted.then(|| format!("level {} cannot be crossed without a deadly fight", level.number));
    parted.into_iter().chain(holders).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::check;
    use crate::content::Role;
    use crate::model::{Danger, Feature, Group, Text};

    fn first_group(adventure: &mut Adventure, is_deadly: bool) -> &mut Group {
        let is_wanted =
            |it: &&mut Group| it.danger.as_ref().is_some_and(|it| (it.rating == Rating::Deadly) == is_deadly);
        adventure.fights_mut().into_iter().map(|groups| &mut groups[0]).find(is_wanted).unwrap()
    }

    fn first_deadly(adventure: &mut Adventure) -> &mut Danger {
        first_group(adventure, true).danger.as_mut().unwrap()
    }

    /// Moves copies of a deadly group into some rooms of the last level.
    fn garrison(adventure: &mut Adventure, wanted: fn(&crate::model::Area, &[Find]) -> bool) {
        let guards = first_group(adventure, true).clone();
        for area in adventure.levels.iter_mut().flat_map(|level| &mut level.areas) {
            if area.room.as_ref().is_some_and(|room| wanted(area, &room.finds)) {
                area.room
                    .as_mut()
                    .unwrap()
                    .features
                    .push(Feature { groups: vec![guards.clone()], ..Feature::default() });
            }
        }
    }

    #[test]
    fn each_breakage_fails_its_invariant() {
        let breakages: [crate::check::tests::Breakage; 10] = [
            ("fights-rated", |adventure| first_group(adventure, false).danger = None),
            ("fights-rated", |adventure| first_deadly(adventure).level += 1),
            ("fights-rated", |adventure| adventure.copies.parties.clear()),
            ("fights-rated", |adventure| {
                let (worst, group) = (first_group(adventure, true).creature.clone(), first_group(adventure, false));
                (group.creature, group.hp) = (worst, vec![900; 40]);
            }),
            ("deadly-signalled", |adventure| first_deadly(adventure).warning = Text::default()),
            ("deadly-signalled", |adventure| first_deadly(adventure).way_out = " ".into()),
            ("deadly-not-forced", |adventure| garrison(adventure, |_, finds| finds.contains(&Find::Weakness))),
            ("deadly-not-forced", |adventure| garrison(adventure, |_, it| matches!(it, [Find::Key(_)]))),
            ("deadly-not-forced", |adventure| garrison(adventure, |area, _| area.alcove.is_some())),
            ("deadly-not-forced", |adventure| {
                garrison(adventure, |area, finds| area.alcove.is_none() && area.role != Role::Lair && finds.is_empty())
            }),
        ];
        let sound = crate::generate::tests::adventure("broken", |options| options.preset = crate::Preset::Short);
        assert_eq!(check(&sound), []);
        for (i, (invariant, damage)) in breakages.into_iter().enumerate() {
            let mut adventure = sound.clone();
            damage(&mut adventure);
            assert!(check(&adventure).iter().any(|failure| failure.invariant == invariant), "breakage {i}");
        }
    }
}
