//! Passages that the diggers gave up, so that a dead end need not hide anything.

use petgraph::graph::NodeIndex;

use super::draft::LevelDraft;
use crate::content::Role;
use crate::geometry::border::Edge;
use crate::geometry::{Bounds, Cell};
use crate::seed::Stream;

const ROOMS_PER_ALLEY: usize = 12;

pub fn add_blind_alleys(draft: &mut LevelDraft, rooms: usize, rng: &mut Stream) {
    let graph = &draft.graph;
    let dug = Bounds::of(graph.node_weights().flat_map(|space| [space.footing.body.min, space.footing.body.max]));
    // A room with one doorway stays a dead end itself, and a step between two rooms stays a mere doorway.
    let is_thoroughfare = |&node: &NodeIndex| {
        graph[node].role == Role::Plain && graph.edges(node).count() > 1 && graph[node].footing.cells.len() > 2
    };
    let mut hosts = rng.shuffled(graph.node_indices().filter(is_thoroughfare));
    hosts.sort_by_key(|&node| graph[node].is_room());
    let mut wanted = (rooms + ROOMS_PER_ALLEY / 2) / ROOMS_PER_ALLEY;
    for host in hosts {
        if wanted == 0 {
            return;
        }
        let sites = rng.shuffled(draft.graph[host].sites.iter().copied());
        if let Some(way) = sites.into_iter().find_map(|site| alley(draft, site, dug, rng)) {
            draft.dig_blind(&way, draft.graph[host].footing.plan);
            wanted -= 1;
        }
    }
}

/// From a cell of the host to the alley's end. It may bend, so that its end is out of sight.
fn alley(draft: &LevelDraft, site @ (start, out): Edge, within: Bounds, rng: &mut Stream) -> Option<Vec<Cell>> {
    if !draft.is_rock(start.go(out, 3)) {
        return None;
    }
    let (length, aside) = (rng.range(2, 4), *rng.pick(&[out.left(), out.right(), out]));
    let straight = (1..=length).map(|steps| start.go(out, steps));
    let course = Vec::from_iter(straight.chain((1..=2).map(|steps| start.go(out, length).go(aside, steps))));
    let inside = course.iter().copied().take_while(|&cell| within.contains(cell));
    let clear = draft.clear_length(site, inside);
    (clear >= 2).then(|| [&[start], &course[..clear]].concat())
}
