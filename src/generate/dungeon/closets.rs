//! Rooms of one or two cells, which open off others and lead nowhere.

use super::draft::{LevelDraft, Proposal};
use super::form::RoomForm;
use crate::content::Role;
use crate::geometry::Shape;
use crate::seed::Stream;

const ROOMS_PER_CLOSET: usize = 11;
/// A works has only so many lesser rooms that could be so small.
const MOST: usize = 3;
/// From this many rooms, a number is too wide for a single cell.
const THREE_FIGURES: usize = 100;

pub fn wanted(draft: &LevelDraft, rooms: usize) -> usize {
    if draft.zoning.main.is_built() { (rooms / ROOMS_PER_CLOSET).min(MOST) } else { 0 }
}

/// Digs as many as it finds ground for, until the level has its `rooms`.
pub fn dig(draft: &mut LevelDraft, rooms: usize, rng: &mut Stream) {
    let is_host = |&node: &_| {
        let space: &super::draft::DugSpace = &draft.graph[node];
        space.is_built_room() && !space.footing.shape.is_curved() && space.role != Role::Lair
    };
    for host in rng.shuffled(draft.graph.node_indices().filter(is_host)) {
        if draft.rooms >= rooms {
            return;
        }
        let (width, depth) =
            *rng.pick(if rooms < THREE_FIGURES { &[(1, 1), (2, 1), (2, 1), (1, 2)] } else { &[(2, 1); 4] });
        let form = RoomForm::new(draft.graph[host].footing.plan, Shape::Rectangle, width, depth, rng);
        let fits = |&(cell, out): &_| {
            let room = form.at(crate::geometry::Cell::step(cell, out), out, 0);
            // Its number lies across the page.
            let is_wide_enough = rooms < THREE_FIGURES || room.body.width() > 1;
            Some(Proposal { way: vec![cell, cell.step(out)], room, in_suite: true })
                .filter(|proposal| is_wide_enough && draft.allows(proposal))
        };
        let proposal = rng.shuffled(draft.graph[host].sites.iter().copied()).iter().take(6).find_map(fits);
        if let Some(closet) = proposal.and_then(|proposal| draft.build(&proposal)) {
            draft.graph[closet].sites.clear();
        }
    }
}
