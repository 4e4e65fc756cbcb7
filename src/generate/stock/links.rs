//! What is true of each room once it has its creatures, and the other rooms that its text may point at.

use super::allot::Allotment;
use super::caches::Cache;
use super::cast::{Calling, Cast, Occupants};
use super::survey::Survey;
use super::territory::Garrison;
use crate::content::{Contents, Facts, fact};
use crate::generate::bestiary::Species;
use crate::generate::prose::WritingScope;
use crate::model::Cite;
use crate::seed::Stream;

pub fn are_campers(facts: Facts, count: usize) -> bool {
    count > 1 && facts.all(fact!("talks", "hands", "eats"))
}

pub fn scopes<'c>(
    survey: &Survey<'_, 'c>,
    bands: &[Garrison],
    lots: &[Allotment],
    cast: &Cast<'c>,
    caches: &[Cache],
    rng: &mut Stream,
) -> Vec<WritingScope<'c>> {
    let scope_of = |room: usize| {
        let (chamber, mut scope) = (&survey.rooms[room], WritingScope::new(survey.rooms[room].context));
        match &cast[room] {
            Some(these) => introduce(these, &mut scope),
            None => scope.context.facts |= fact!("empty") | fact!("sealed").when(!chamber.is_open),
        }
        lots[room].band.into_iter().for_each(|band| scope.speak_of_faction(bands[band].faction));
        link_places(survey, room, lots, caches, &mut scope, rng);
        link_strangers(survey, room, cast, cast[room].as_ref().map(|these| these.species), &mut scope);
        scope
    };
    survey.all().map(scope_of).collect()
}

fn introduce<'c>(these: &Occupants<'c>, scope: &mut WritingScope<'c>) {
    let the = these.group.name.clone().unwrap_or_else(|| these.species.the(these.count() as u32));
    scope.speak_of(the, these.count(), these.pronoun, these.species.facts());
    scope.context.tags[2] = &these.species.creature.row.tags;
}

pub fn link_places(
    survey: &Survey,
    room: usize,
    lots: &[Allotment],
    caches: &[Cache],
    scope: &mut WritingScope,
    rng: &mut Stream,
) {
    let (chamber, level) = (&survey.rooms[room], survey.level);
    let nearest = |wanted: &dyn Fn(usize) -> bool| chamber.by_distance.iter().copied().find(|&other| wanted(other));
    let has_secret =
        |other: usize| survey.graph.doorways(survey.rooms[other].area.id).any(|door| level.doorways[door].is_secret());
    let leads_down = |other: usize| {
        let stair = survey.rooms[other].area.alcove.as_ref().and_then(|alcove| survey.frame.brief.stair(alcove.stair));
        stair.is_some_and(|stair| stair.from == level.number)
    };
    let has_hoard = |other: usize| survey.rooms[other].kept.is_none_or(|kept| kept.treasure.hoard_gp > 0);
    let richest = survey.all().max_by_key(|&other| caches[other].hoard_share).filter(|&it| it != room && has_hoard(it));
    let far = chamber.by_distance.iter().copied().skip(chamber.by_distance.len() / 2);
    let distant = Vec::from_iter(far.filter(|&other| survey.rooms[other].is_open));
    let links = [
        ("nearby", chamber.neighbours.first().or(chamber.by_distance.first()).map(|&other| survey.link(other))),
        ("trap", nearest(&|other| lots[other].contents == Contents::Trap).map(|other| survey.cite(other, Cite::Trap))),
        ("secret", nearest(&has_secret).map(|other| survey.link(other))),
        ("stair", nearest(&leads_down).map(|other| survey.link(other))),
        ("hoard", richest.map(|other| survey.cite(other, Cite::Hoard))),
        ("elsewhere", rng.choose(&distant).map(|&other| survey.link(other))),
    ];
    links.into_iter().for_each(|(name, to)| to.into_iter().for_each(|to| scope.link(name, to)));
}

/// A den or a camp that is spoken of is never of the speakers' `own` kind.
pub fn link_strangers(survey: &Survey, room: usize, cast: &Cast, own: Option<Species>, scope: &mut WritingScope) {
    let is_strange = |these: &Occupants| {
        let is_kin = own.is_some_and(|own| std::ptr::eq(own.creature, these.species.creature));
        !is_kin && !matches!(these.calling, Calling::Villain)
    };
    for (link, who, is_camp) in [("lair", "lair.who", false), ("camp", "camp.who", true)] {
        let suits =
            |these: &Occupants| is_strange(these) && (!is_camp || are_campers(these.species.facts(), these.count()));
        if let Some(&other) = survey.rooms[room].by_distance.iter().find(|&&other| cast[other].iter().any(suits)) {
            scope.link(link, survey.cite(other, Cite::Creatures));
            scope.link(who, survey.cite(other, Cite::Name));
        }
    }
}
