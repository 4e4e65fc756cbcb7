//! Invariants of danger: every fight is rated, a deadly one is signalled, and none is forced before the villain.

use std::collections::BTreeSet;

use super::Invariant;
use crate::content::{Combat, Power};
use crate::model::region::SiteType;
use crate::model::{Adventure, Character, Fight, Figures, Find, Index, Level, LevelGraph, Rating, SheetFigures, Venue};
use crate::playtest::estimate;

/// Below this a fight is deadly beyond doubt, whichever version rated it.
const PLAINLY_DEADLY: f64 = 0.25;
const LARGEST_FIGURE: i32 = 1000;
const LARGEST_SIDE: usize = 2000;

pub const INVARIANTS: [(&str, Invariant); 3] =
    [("fights-rated", fights_rated), ("deadly-signalled", deadly_signalled), ("deadly-not-forced", deadly_not_forced)];

fn is_deadly(fight: &Fight) -> bool {
    fight.danger().is_some_and(|danger| danger.rating == Rating::Deadly)
}

fn fights_rated(adventure: &Adventure, index: &Index) -> Vec<String> {
    let copies = &adventure.copies;
    let fault = |fight: Fight| {
        let party = copies.party(fight.level);
        let fault = match fight.danger() {
            None => "has no rating",
            Some(danger) if danger.level != fight.level || party.is_empty() => "is rated for the wrong party",
            Some(_) if !is_deadly(&fight) && estimate(party, fight.groups, copies) < PLAINLY_DEADLY => {
                "is deadly, and is not marked so"
            }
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

/// Fights are worked out in plain integers, so their figures must be of a sane size.
pub fn soundness(adventure: &Adventure) -> Result<(), String> {
    let small = |figures: &[i32]| figures.iter().all(|figure| (-LARGEST_FIGURE..=LARGEST_FIGURE).contains(figure));
    let few = |figures: &[u32]| figures.iter().all(|&figure| figure <= LARGEST_FIGURE as u32);
    let power = |it: &Power| small(&[it.save_bonus, it.levels, it.attack, it.bonus_damage, it.defence, it.blows]);
    let combat = |it: &Combat| {
        small(&[it.soaks, it.regenerates, it.attack, it.defence])
            && few(&[it.turned_as.unwrap_or(0)])
            && it.powers.iter().all(power)
    };
    let character = |it: &Character| {
        let figures = match &it.figures {
            SheetFigures::Bx { ac, thac0, saves } => small(&[*ac, *thac0]) && small(saves),
            SheetFigures::Dtg { db, initiative, save, .. } => small(&[*db, *initiative, *save]),
        };
        let weapons = it.weapons.iter().all(|weapon| small(&[weapon.bonus]) && weapon.damage.len() < 10);
        figures && weapons && it.level > 0 && few(&[it.level, it.hp, it.spells_a_day.unwrap_or(0)])
    };
    let copies = &adventure.copies;
    let is_sound = copies.parties.values().flatten().chain(&adventure.ready_made.characters).all(character)
        && copies.parties.values().all(|party| party.len() <= LARGEST_SIDE)
        && copies.powers.values().all(power)
        && copies.creatures.values().all(|block| {
            let figures = match &block.figures {
                Figures::Bx(bx) => small(&[bx.ac]) && few(&[bx.morale]),
                Figures::Dtg(dtg) => small(&[dtg.ab, dtg.db]) && few(&[dtg.hd]),
            };
            figures && few(&block.saves) && few(&[block.caster_level]) && combat(&block.combat)
        })
        && adventure.groups().iter().all(|(_, group)| group.hp.len() <= LARGEST_SIDE);
    is_sound.then_some(()).ok_or_else(|| "a creature, character or spell has figures far out of range".to_owned())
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
            ("fights-rated", |adventure| first_group(adventure, false).hp = vec![900; 40]),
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
