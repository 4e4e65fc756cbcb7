//! What a DM would take for a mistake, beyond what `check` proves.

use std::collections::BTreeSet;

use super::*;
use crate::content::{DoorKind, Plan, fact};
use crate::generate::bestiary::Species;
use crate::geometry::{Dir, Shape};
use crate::model::{Level, LevelGraph, Subject};

fn levels() -> impl Iterator<Item = (&'static Adventure, &'static Level)> {
    samples().iter().flat_map(|adventure| adventure.levels.iter().map(move |level| (adventure, level)))
}

#[test]
fn an_adventure_has_every_plan_and_most_shapes() {
    assert_eq!(levels().flat_map(|(_, level)| &level.areas).map(|area| area.shape).collect::<BTreeSet<_>>().len(), 9);
    for adventure in samples() {
        let areas = || adventure.levels.iter().flat_map(|level| &level.areas);
        assert_eq!(areas().map(|area| area.plan).collect::<BTreeSet<Plan>>().len(), 4);
        assert!(areas().map(|area| area.shape).collect::<BTreeSet<Shape>>().len() >= 8);
        assert!(areas().any(|area| area.chasm.is_some()) && areas().any(|area| !area.water.is_empty()));
    }
}

#[test]
fn plans_are_compact_with_few_passages_side_by_side() {
    for (adventure, level) in levels() {
        let cells =
            |rooms: bool| level.areas.iter().filter(move |area| area.is_room() == rooms).flat_map(|area| &area.cells);
        let (in_rooms, in_passages) = (cells(true).count(), cells(false).count());
        let place = format!("{} level {}", adventure.seed, level.number);
        assert!(in_passages * 2 < in_rooms, "{place} is mostly passage");
        assert!((in_rooms + in_passages) * 100 >= level.bounds().area() as usize * 24, "{place} is scattered");
        let passage: BTreeSet<_> = cells(false).copied().collect();
        let owners = level.owners();
        let is_doubled = |cell: crate::geometry::Cell, side: Dir| {
            passage.contains(&cell) && passage.contains(&cell.go(side, 2)) && owners.get(cell.step(side)).is_none()
        };
        let long_pair = passage.iter().find(|cell| {
            [Dir::East, Dir::South].iter().any(|&side| (0..6).all(|n| is_doubled(cell.go(side.right(), n), side)))
        });
        assert_eq!(long_pair, None, "{place}");
    }
}

#[test]
fn caves_have_few_doors() {
    let in_caves = levels().flat_map(|(_, level)| {
        level
            .doorways
            .iter()
            .filter(|doorway| [doorway.a, doorway.b].iter().all(|&id| level.area(id).unwrap().plan == Plan::Caves))
    });
    let (doors, gaps): (Vec<_>, Vec<_>) = in_caves.partition(|doorway| doorway.kind != DoorKind::Open);
    assert!(!doors.is_empty() && doors.len() * 8 < gaps.len(), "{} doors, {} gaps", doors.len(), gaps.len());
}

#[test]
fn whoever_dropped_a_bar_had_another_way_out() {
    let mut bars = 0;
    for (_, level) in levels() {
        let graph = LevelGraph::new(level);
        for door in level.doorways.iter().filter(|door| door.kind == DoorKind::Barred) {
            let behind = graph.walk(level, [door.b], |other, _| other.edge != door.edge);
            assert!(level.landings().any(|(area, _)| behind.contains(&area.id)));
            bars += 1;
        }
    }
    assert!(bars > 0);
}

#[test]
fn an_easy_fight_says_when_one_roll_can_kill() {
    use crate::content::Does;
    let mut told = 0;
    for adventure in samples() {
        for fight in adventure.fights() {
            let danger = fight.danger().unwrap();
            let mut powers = fight.groups.iter().flat_map(|it| &adventure.copies.creatures[&it.creature].combat.powers);
            if danger.rating == crate::model::Rating::Easy
                && powers.any(|it| it.does == Does::Kill && it.save.is_some())
            {
                assert!(danger.stakes.words().ends_with("One failed save is fatal."));
                told += 1;
            }
        }
    }
    assert!(told > 0);
}

#[test]
fn a_hydra_has_a_whole_hit_die_for_each_head() {
    let content = crate::content::Content::builtin().unwrap();
    let hydras = Vec::from_iter(content.creatures.iter().filter(|it| it.row.full_hit_points).map(Species::living));
    let rules = content.ruleset("bx").unwrap();
    assert!(!hydras.is_empty());
    for hydra in hydras {
        let heads: u32 = hydra.creature.row.bx.as_ref().unwrap().attacks.split(' ').next().unwrap().parse().unwrap();
        assert_eq!(hydra.roll(1, content, rules, &mut crate::seed::Stream::from_number(1)).hp, [8 * heads]);
    }
}

#[test]
fn creatures_suit_their_rooms() {
    let content = Content::builtin().unwrap();
    for (_, level) in levels() {
        for (area, room) in level.rooms() {
            for group in room.groups().filter(|group| group.name.is_none()) {
                let is = Species::by_id(content, &group.creature).unwrap().facts();
                let place = format!("{} in {}", group.creature, level.label(area));
                assert!(!is.any(fact!("aquatic")) || area.water.len() >= 6, "{place}");
                assert!(!is.any(fact!("kind:fire")) || area.water.is_empty(), "{place}");
                assert!(!is.any(fact!("huge")) || area.cells.len() >= 18 * group.hp.len(), "{place}");
                assert!(group.hp.len() <= area.cells.len(), "{place}");
                // The last of a faction's post is eased, if it must be, by having cast its spells.
                let is_posted = level.holdings.iter().any(|it| it.posts.iter().any(|post| post.room == area.id));
                let is_spent = is_posted && group.hp.len() == 1 && group.spells.is_empty();
                assert!(is.any(fact!("caster")) != group.spells.is_empty() || is_spent, "{place}");
            }
        }
    }
}

#[test]
fn the_lair_is_a_journeys_end() {
    for adventure in samples() {
        let level = adventure.levels.last().unwrap();
        let lair = level.areas.iter().find(|area| area.role == crate::content::Role::Lair).unwrap();
        let avoiding = LevelGraph::new(level).walk(level, [level.areas[0].id], |way, from| way.beyond(from) != lair.id);
        let rooms_before = avoiding.iter().filter(|&&id| level.area(id).unwrap().is_room()).count();
        assert_eq!(rooms_before + 2, level.rooms().count(), "only its vault lies beyond it");
    }
}

#[test]
fn names_are_unique_and_every_entry_is_whole() {
    for adventure in samples() {
        let names: Vec<&String> = adventure
            .levels
            .iter()
            .map(|level| &level.hand)
            .chain([&adventure.story.hand])
            .flat_map(|hand| &hand.names)
            .collect();
        assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), names.len());
        for level in &adventure.levels {
            assert!(level.wanderers.iter().all(|wanderer| !wanderer.errand.words().trim_start().is_empty()
                && !wanderer.errand.words().starts_with(' ')));
            for (area, room) in level.rooms() {
                assert!(!room.kind.is_empty() || !room.rows.is_empty(), "{} has no purpose", level.label(area));
                let creatures = room.features.iter().filter(|feature| feature.subject == Subject::Creatures);
                assert!(
                    creatures.into_iter().all(|feature| feature.detail.words().matches(['.', '!', '?']).count() >= 2),
                    "{}",
                    level.label(area)
                );
            }
        }
    }
}

#[test]
fn the_book_is_in_good_english() {
    let content = Content::builtin().unwrap();
    let plurals: Vec<&str> =
        content.creatures.iter().filter(|c| c.row.plural != c.row.name).map(|c| c.row.plural.as_str()).collect();
    for adventure in samples() {
        let output = crate::Output { formats: [crate::Format::Markdown].into(), ..Default::default() };
        let module = crate::export::render(adventure, &output).unwrap().remove(1).bytes;
        let module = String::from_utf8(module).unwrap().replace("**", "");
        for line in module.lines().filter(|line| !line.starts_with("  *")) {
            assert_eq!(tables::slip(line.trim()), None, "{line}");
        }
        for exit in module.lines().flat_map(|line| line.split("; ")).filter(|it| it.contains("further rooms")) {
            assert!(exit.contains("passage to ") || exit.contains("tunnel to "), "{exit}");
        }
        for plural in plurals.iter().filter(|plural| module.contains(*plural)) {
            assert!([" 1", " one", " a"].iter().all(|one| !module.contains(&format!("{one} {plural} "))), "1 {plural}");
        }
    }
}

#[test]
fn wanderers_from_a_room_are_among_those_who_live_there() {
    let mut loners = 0;
    for (_, level) in levels() {
        for wanderer in level.wanderers.iter().chain(&level.patrols) {
            for (room, _) in wanderer.errand.cites().filter(|(_, cite)| *cite == crate::model::Cite::Home) {
                let (mut at_home, abroad) =
                    (level.area(room).unwrap().room.as_ref().unwrap().groups(), &wanderer.group);
                assert!(at_home.any(|it| it.creature == abroad.creature && it.hp.ends_with(&abroad.hp)), "{abroad:?}");
                loners += usize::from(wanderer.faction.is_none());
            }
        }
    }
    assert!(loners > 20);
}

#[test]
fn no_errand_treats_the_wanderers_own_kind_as_strangers() {
    let mut cited = 0;
    for level in samples().iter().flat_map(|adventure| &adventure.levels) {
        for wanderer in level.wanderers.iter().chain(&level.patrols) {
            for (room, _) in wanderer.errand.cites().filter(|(_, cite)| *cite == crate::model::Cite::Creatures) {
                let folk = level.area(room).unwrap().room.as_ref().unwrap().groups().next().unwrap();
                assert_ne!(folk.creature, wanderer.group.creature, "{}", wanderer.errand.words());
                cited += 1;
            }
        }
    }
    assert!(cited > 20);
}
