//! Turns a draft into a level's areas and doorways, numbered in walking order.

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::draft::{LevelDraft, Spaces};
use crate::content::Role;
use crate::geometry::search::{breadth_first, is_first_visit};
use crate::model::{Area, AreaId, Brief, Counters, Doorway, Stair};

/// The stair by which an area is come down to.
fn arrival<'b>(draft: &LevelDraft, node: NodeIndex, brief: &'b Brief, number: u32) -> Option<&'b Stair> {
    brief.stair(draft.graph[node].alcove.as_ref()?.stair).filter(|stair| stair.to == number)
}

/// The room at the foot of the first stair down to the level.
pub fn way_in(draft: &LevelDraft, brief: &Brief, number: u32) -> Option<NodeIndex> {
    let arrivals = draft.graph.node_indices().filter_map(|node| Some((arrival(draft, node, brief, number)?.id, node)));
    arrivals.min().map(|(_, node)| node)
}

pub fn finish(draft: &LevelDraft, brief: &Brief, number: u32, counters: &mut Counters) -> (Vec<Area>, Vec<Doorway>) {
    let (mut areas, doorways) = numbered(&draft.graph, way_in(draft, brief, number).unwrap_or_default(), counters);
    let is_way_in = |stair: &Stair| stair.to == number && !stair.one_way();
    let is_entry = |area: &&mut Area| area.alcove.as_ref().and_then(|it| brief.stair(it.stair)).is_some_and(is_way_in);
    areas.iter_mut().filter(is_entry).for_each(|area| area.role = Role::Entry);
    (areas, doorways)
}

/// Every space must be joined to `start`.
pub fn numbered(graph: &Spaces, start: NodeIndex, counters: &mut Counters) -> (Vec<Area>, Vec<Doorway>) {
    let (order, depths) = walking_order(graph, start);

    let mut ids = vec![AreaId(0); order.len()];
    let (mut rooms, mut passages) = (0, 0);
    let mut areas = Vec::with_capacity(order.len());
    for node in order {
        let space = &graph[node];
        let count = if space.is_room() { &mut rooms } else { &mut passages };
        *count += 1;
        counters.area += 1;
        ids[node.index()] = AreaId(counters.area);
        let mut cells = space.footing.cells.clone();
        cells.sort();
        areas.push(Area {
            id: AreaId(counters.area),
            number: *count,
            plan: space.footing.plan,
            shape: space.footing.shape,
            role: space.role,
            body: space.footing.body,
            facing: space.footing.facing,
            cells,
            alcove: space.alcove.clone(),
            water: Vec::new(),
            chasm: None,
            walls: Vec::new(),
            duty: space.duty.clone(),
            room: None,
        });
    }

    let doorway = |edge: petgraph::graph::EdgeReference<_>| {
        let (a, b, [near, far]): (_, _, [_; 2]) = (edge.source().index(), edge.target().index(), *edge.weight());
        if depths[a] <= depths[b] {
            Doorway::open(ids[a], ids[b], [near, far])
        } else {
            Doorway::open(ids[b], ids[a], [far, near])
        }
    };
    let mut doorways: Vec<Doorway> = graph.edge_references().map(doorway).collect();
    doorways.sort_by_key(|doorway| (doorway.a, doorway.b));
    (areas, doorways)
}

/// Follows the shortest ways from the start, seeing each side branch out before going on, with the lair last.
/// Also gives each area's distance in doorways.
fn walking_order(graph: &Spaces, start: NodeIndex) -> (Vec<NodeIndex>, Vec<u32>) {
    let count = graph.node_count();
    let (mut depths, mut seen) = (vec![u32::MAX; count], vec![false; count]);
    let mut branches = vec![Vec::new(); count];
    let mut nearest_first = Vec::new();
    for visit in breadth_first([start], |node| graph.neighbors(node), |it| is_first_visit(&mut seen[it.at.index()])) {
        nearest_first.push(visit.at);
        depths[visit.at.index()] = visit.steps;
        if visit.at != start {
            branches[visit.from.index()].push(visit.at);
        }
    }
    let mut sizes = vec![0; count];
    for &node in nearest_first.iter().rev() {
        let own = if graph[node].role == Role::Lair { count } else { 1 };
        sizes[node.index()] = own + branches[node.index()].iter().map(|next| sizes[next.index()]).sum::<usize>();
    }
    let mut order = Vec::with_capacity(count);
    let mut stack = vec![start];
    while let Some(node) = stack.pop() {
        order.push(node);
        branches[node.index()].sort_by_key(|next| std::cmp::Reverse(sizes[next.index()]));
        stack.extend(&branches[node.index()]);
    }
    (order, depths)
}
