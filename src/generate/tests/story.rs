//! The history, the factions and the plot, over whole adventures.

use std::collections::BTreeSet;

use super::*;
use crate::content::{Age, CastRole};
use crate::model::{Index, Ref};

#[test]
fn the_tables_have_enough_stories() {
    let content = Content::builtin().unwrap();
    let rows = |age| content.events.iter().filter(move |row| row.age == age);
    assert!(rows(Age::Builders).filter_map(|row| row.culture.as_ref()).collect::<BTreeSet<_>>().len() >= 6);
    assert!(rows(Age::Fall).count() >= 8 && content.plots.len() >= 12);
    assert!(content.events.iter().all(|row| row.traces.len() >= 2));
    assert!(content.plots.iter().all(|row| (row.clock.len(), row.hooks.len(), row.lieutenants.len()) == (5, 2, 3)));
}

#[test]
fn a_default_adventure_has_the_whole_story() {
    for adventure in samples() {
        let (plot, factions) = (&adventure.plot, &adventure.brief.factions);
        let rooms: u32 = adventure.brief.levels.iter().map(|level| level.rooms).sum();
        assert!((10..=14).contains(&(rooms / factions.len() as u32)), "{rooms} rooms, {} factions", factions.len());
        assert!(factions.iter().any(|faction| faction.levels.len() == 2), "{}", adventure.seed);
        assert!(factions.iter().any(|faction| faction.levels.len() == 1 && faction.stair.is_some()));
        assert!(factions.iter().all(|faction| !faction.stances.is_empty() && !faction.offer.is_empty()));
        assert_eq!(factions.iter().filter(|faction| faction.serves_villain).count(), 3);
        assert!(plot.rumours.len() == 20 && (6..=10).contains(&plot.quests.len()));
        assert_eq!(plot.cast.iter().map(|figure| figure.role as u8).collect::<BTreeSet<_>>().len(), 8);
        assert!(plot.cast.iter().all(|figure| figure.characters.is_empty() == (figure.role == CastRole::Captive)));
        let index = Index::new(adventure);
        let marks = adventure.brief.marks.iter().flat_map(|mark| [&mark.look, &mark.detail]);
        let told = plot.texts().chain(marks).chain(adventure.brief.history.events.iter().map(|event| &event.text));
        assert_eq!(told.map(|text| index.plain(text)).find(|words| tables::slip(words).is_some()), None);
    }
}

#[test]
fn half_the_wanderers_are_on_a_roster() {
    for level in samples().iter().flat_map(|adventure| &adventure.levels) {
        let patrols = level.wanderers.iter().chain(&level.patrols).filter(|wanderer| wanderer.faction.is_some());
        for patrol in patrols.clone() {
            let holding = level.holdings.iter().find(|holding| Some(holding.faction) == patrol.faction).unwrap();
            let mut rosters =
                holding.posts.iter().filter_map(|post| level.area(post.room)?.room.as_ref()?.groups().next());
            assert!(
                rosters.any(|group| group.creature == patrol.group.creature && group.hp.ends_with(&patrol.group.hp))
            );
        }
        assert!(2 * patrols.count() == level.wanderers.len() || !level.patrols.is_empty());
    }
}

#[test]
fn an_alarm_takes_longer_from_further_off() {
    for (level, holding) in samples()
        .iter()
        .flat_map(|adventure| &adventure.levels)
        .flat_map(|level| level.holdings.iter().map(move |holding| (level, holding)))
    {
        for post in &holding.posts {
            let middle = |room| level.area(room).unwrap().body.middle();
            // Nothing on a roster runs more than 80 ft a round, and walls only lengthen the way.
            assert!(
                post.help
                    .iter()
                    .all(|&(other, rounds)| (rounds as i32 - 1) * 8 >= middle(other).distance(middle(post.room)) - 4)
            );
        }
    }
}

#[test]
fn a_reroll_replaces_only_the_rumours_that_it_makes_stale() {
    let old = &samples()[0];
    let on_level = |rumour: &crate::model::Rumour| {
        matches!(rumour.about, Ref::Area(_)).then(|| Index::new(old).find(rumour.about).unwrap().0.number)
    };
    let level = old.plot.rumours.iter().find_map(on_level).unwrap();
    let mut new = old.clone();
    reroll(&mut new, &Target::Level(level), &Default::default()).unwrap();
    assert_sound(&new);
    for (before, after) in old.plot.rumours.iter().zip(&new.plot.rumours) {
        assert_eq!(before == after, on_level(before) != Some(level));
    }
}

#[test]
fn the_factions_of_a_level_are_of_different_folk() {
    for adventure in samples() {
        for level in &adventure.levels {
            let here = adventure.brief.factions.iter().filter(|faction| faction.levels.contains(&level.number));
            let folk = Vec::from_iter(here.map(|faction| &faction.creature));
            assert_eq!(BTreeSet::from_iter(&folk).len(), folk.len(), "{} level {}", adventure.seed, level.number);
        }
    }
}
