//! Invariants of the story: its history, its factions and its plot.

use std::collections::BTreeSet;

use super::Invariant;
use super::routes::before_the_lair;
use crate::content::Contents;
use crate::model::{Adventure, AreaId, FEWEST_CLUES, Holding, Index, Level, LevelGraph, Ref, Secret};

pub const INVARIANTS: [(&str, Invariant); 5] = [
    ("story-references", references),
    ("history", history),
    ("factions", factions),
    ("clues", clues),
    ("rumours", rumours),
];

pub fn references(adventure: &Adventure, index: &Index) -> Vec<String> {
    let (brief, plot) = (&adventure.brief, &adventure.plot);
    let slots = brief
        .marks
        .iter()
        .map(|mark| Ref::Mark(mark.id))
        .chain(brief.factions.iter().map(|faction| Ref::Seat(faction.id)));
    let texts = plot.texts().chain(brief.marks.iter().map(|mark| &mark.detail));
    let named: BTreeSet<Ref> = slots.chain(plot.places()).chain(texts.flat_map(|text| text.refs())).collect();
    named
        .into_iter()
        .filter(|&place| !index.exists(place))
        .map(|place| format!("the story names {place:?}, which does not exist"))
        .collect()
}

fn history(adventure: &Adventure, index: &Index) -> Vec<String> {
    let history = &adventure.brief.history;
    let unseen = history.events.iter().filter(|event| {
        let rooms = event.traces.iter().filter_map(|&mark| index.find(Ref::Mark(mark))).map(|(_, area)| area.id);
        rooms.collect::<BTreeSet<_>>().len() < 2
    });
    unseen.map(|event| format!("{} shows in fewer than two rooms", event.title)).collect()
}

fn holding_fault(adventure: &Adventure, level: &Level, holding: &Holding) -> Option<&'static str> {
    let Some(faction) = adventure.brief.faction(holding.faction) else { return Some("is not in the brief") };
    let is_held = |area: AreaId| holding.areas.contains(&area);
    let reached = LevelGraph::new(level)
        .walk(level, holding.areas.first().copied(), |way, from| way.is_free() && is_held(way.beyond(from)));
    let is_manned = |room| {
        level
            .area(room)
            .and_then(|area| area.room.as_ref()?.groups().next())
            .is_some_and(|group| group.creature == faction.creature)
    };
    let others = level.holdings.iter().filter(|other| other.faction != holding.faction);
    let landing = level.landings().find(|(_, alcove)| Some(alcove.stair) == faction.stair);
    let on_border = |is_guard: bool| {
        holding.posts.iter().any(|post| post.is_guard == is_guard && holding.borders(level, post.room))
    };
    let holds = [
        (reached.len() == holding.areas.len(), "holds rooms that are not joined"),
        (others.flat_map(|other| &other.areas).all(|&area| !is_held(area)), "holds another's room"),
        (
            !holding.posts.is_empty() && holding.posts.iter().all(|post| is_held(post.room) && is_manned(post.room)),
            "is missing from its rooms",
        ),
        (landing.is_none_or(|(area, _)| is_held(area.id)), "does not hold its stair"),
        (on_border(true) || !on_border(false), "has no guard at its border"),
        (
            holding.posts.iter().all(|post| post.help.len() + 1 == holding.posts.len()),
            "has a room that no alarm reaches",
        ),
    ];
    holds.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
}

fn factions(adventure: &Adventure, _: &Index) -> Vec<String> {
    let mut faults = Vec::new();
    for level in &adventure.levels {
        let mut fault = |fault: String| faults.push(format!("on level {}, {fault}", level.number));
        let expected = adventure.brief.factions.iter().filter(|faction| faction.levels.contains(&level.number));
        for faction in expected {
            let holding = level.holdings.iter().find(|holding| holding.faction == faction.id);
            let found = holding.map_or(Some("holds nothing"), |holding| holding_fault(adventure, level, holding));
            found.into_iter().for_each(|found| fault(format!("{} {found}", faction.name)));
        }
        let monster_rooms = level.rooms().filter(|(_, room)| room.contents == Contents::Enemy).count();
        let posts: usize = level.holdings.iter().map(|holding| holding.posts.len()).sum();
        if 3 * posts > 2 * monster_rooms && !adventure.brief.levels[level.number as usize - 1].is_resized {
            fault("factions hold more than two thirds of the monster rooms".to_owned());
        }
    }
    faults
}

/// The way in must be learnt above ground, and the rest before the lair.
fn clues(adventure: &Adventure, index: &Index) -> Vec<String> {
    let reached = before_the_lair(adventure, index);
    let secrets =
        [Secret::Villain, Secret::Weakness].into_iter().chain(adventure.region.iter().map(|_| Secret::Entrance));
    let thin = secrets.filter(|&secret| {
        let in_time = |at: &Ref| {
            index
                .find(*at)
                .map_or(index.exists(*at), |(_, area)| secret != Secret::Entrance && reached.contains(&area.id))
        };
        let places =
            adventure.plot.clues.iter().filter(|clue| clue.about == secret).map(|clue| clue.at).filter(in_time);
        places.map(|at| index.label(at)).collect::<BTreeSet<_>>().len() < FEWEST_CLUES
    });
    thin.map(|secret| format!("fewer than {FEWEST_CLUES} clues to the {secret:?} can be had in time").to_lowercase())
        .collect()
}

fn rumours(adventure: &Adventure, _: &Index) -> Vec<String> {
    let count = adventure.plot.rumours.len();
    Vec::from_iter(
        (!crate::model::region::DICE.contains(&count))
            .then(|| format!("there are {count} rumours, which is no die's number of faces")),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_breakage_fails_its_invariant() {
        let sound = crate::generate::tests::adventure("story", |options| options.preset = crate::Preset::Short);
        let breakages: [crate::check::tests::Breakage; 9] = [
            ("story-references", |adventure| adventure.plot.quests[0].target = Ref::Area(AreaId(9999))),
            ("history", |adventure| adventure.brief.history.events[0].traces.truncate(1)),
            ("factions", |adventure| adventure.levels[0].holdings.clear()),
            ("factions", |adventure| adventure.brief.factions[0].creature = "rat".into()),
            ("factions", |adventure| {
                adventure.levels[0].holdings[0].posts.iter_mut().for_each(|post| post.is_guard = false)
            }),
            ("factions", |adventure| {
                let far = adventure.levels[0].holdings[1].areas[0];
                adventure.levels[0].holdings[0].areas.push(far);
            }),
            ("clues", |adventure| {
                adventure.plot.clues.retain(|clue| clue.about != Secret::Villain || !clue.text.is_empty())
            }),
            ("clues", |adventure| {
                adventure.plot.clues.iter_mut().filter(|clue| clue.text.is_empty()).for_each(|clue| clue.at = Ref::Lair)
            }),
            ("rumours", |adventure| _ = adventure.plot.rumours.pop()),
        ];
        assert_eq!(crate::check::check(&sound), []);
        for (i, (name, breakage)) in breakages.into_iter().enumerate() {
            let mut broken = sound.clone();
            breakage(&mut broken);
            assert!(crate::check::check(&broken).iter().any(|failure| failure.invariant == name), "breakage {i}");
        }
    }
}
