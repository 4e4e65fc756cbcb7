//! Names the rooms that no thread has, from the general room kinds that suit their size, shape and works.

use super::plan::{Draw, RoomCasting, RoomPlan, Voice};
use super::survey::Chamber;
use crate::content::{NO_VARS, Role, RoomKind, RoomSize, Slot, card_for};
use crate::generate::prose::{Dealer, Deck};
use crate::model::Thread;

/// The slots from which a room with nothing else in it draws its one thing, with their weights.
const IDEAS: [(Slot, u32); 4] = [(Slot::Former, 12), (Slot::Present, 2), (Slot::Dressing, 1), (Slot::Water, 12)];
const MOST_THINGS: usize = 3;

/// Outwards from the landmark, so that the kitchen can find its hall.
pub fn give<'c>(of: RoomCasting<'_, '_, 'c>, plans: &mut [RoomPlan<'_, 'c>], dealer: &mut Dealer) {
    let survey = of.survey;
    let kinds = Vec::from_iter(survey.content.rooms.iter().filter(|kind| kind.needs.might_hold_in(&survey.theme.id)));
    let kind_of =
        |chamber: &Chamber| kinds.iter().copied().find(|kind| chamber.kept.is_some_and(|it| it.kind == kind.id));
    let mut given = Vec::from_iter(survey.rooms.iter().map(kind_of));
    for room in survey.outwards() {
        let (chamber, plan) = (&survey.rooms[room], &mut plans[room]);
        if chamber.kept.is_some() || plan.name.is_some() || chamber.area.is_mere_landing() {
            continue;
        }
        let possible = kinds.iter().copied().filter(|kind| kind.needs.hold(of.scopes[room].context));
        let options = Vec::from_iter(possible.map(|kind| (kind, weight(kind, chamber, &given, dealer.deck))));
        if let Some(&(kind, _)) = dealer.rng.weighted_of(&options, |(_, weight)| *weight) {
            dealer.deck.spend(card_for(&kind.id));
            (given[room], plan.kind, plan.name) = (Some(kind), Some(kind), Some((&kind.name, Voice::Own(&NO_VARS))));
        }
        if plan.things() == 0 {
            let ideas = IDEAS.into_iter().filter(|&(slot, _)| slot != Slot::Water || !chamber.area.water.is_empty());
            let slot = dealer.rng.weighted(ideas).unwrap_or(Slot::Former);
            if matches!(slot, Slot::Present | Slot::Dressing) {
                plan.join(Thread::Oddity);
            }
            plan.draws.push(Draw::Feature(slot));
        } else if chamber.works.is_none() && plan.things() < MOST_THINGS {
            // With no works, nothing else says what the place was for.
            plan.draws.push(Draw::Feature(Slot::Former));
        }
    }
}

fn weight(kind: &RoomKind, chamber: &Chamber, given: &[Option<&RoomKind>], deck: &Deck) -> u32 {
    let role = chamber.area.role;
    let is_possible = (kind.shapes.is_empty() || kind.shapes.contains(&chamber.area.shape))
        && (kind.role == role || kind.role == Role::Plain);
    if !is_possible {
        return 0;
    }
    // A kind of the wrong size or role is a last resort.
    let size = if chamber.is_landmark() { RoomSize::Landmark } else { RoomSize::of(chamber.area.floor_cells()) };
    let suits_role = kind.role == role || matches!(role, Role::Plain | Role::Landmark | Role::Entry);
    let suits_size = (role != Role::Plain && kind.role == role) || kind.sizes.contains(&size);
    if !(suits_role && suits_size) {
        return 1;
    }
    if !kind.features.iter().any(|row| row.needs.hold(chamber.context) && deck.uses(!row.detail.card()) == 0) {
        return 31;
    }
    if given.iter().flatten().any(|&other| std::ptr::eq(other, kind)) {
        return 91;
    }
    let mut neighbours = chamber.neighbours.iter().filter_map(|&other| given[other]);
    let belongs = neighbours.any(|other| kind.near.contains(&other.room_type) || other.near.contains(&kind.room_type));
    let placing = match () {
        () if kind.role == Role::Entry => 60,
        () if belongs => 24,
        () if kind.near.is_empty() => 3,
        () => 1,
    };
    let suits_works = chamber.works.is_none_or(|works| works.types.contains(&kind.room_type));
    let fitness = if suits_works { 20_000 } else { 500 };
    fitness * placing * kind.needs.weight() / (1 + 2 * deck.uses(card_for(&kind.id)))
}
