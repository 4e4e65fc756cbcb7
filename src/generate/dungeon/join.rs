//! Passages between areas that exist: first to make the level one, then to give it loops.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::graph::NodeIndex;
use petgraph::unionfind::UnionFind;
use petgraph::visit::EdgeRef;

use super::draft::{DugCell, LevelDraft};
use crate::content::{Plan, Role};
use crate::geometry::search::{Visit, breadth_first, is_first_visit};
use crate::geometry::{Bounds, Cell, Dir, Grid};
use crate::model::{FEWEST_DEAD_ENDS, FEWEST_LOOPS, FULL_LEVEL};
use crate::seed::Stream;

const ROOMS_PER_LOOP: usize = 5;

const STEP: u32 = 10;
const BEND: u32 = 14;
const OFF_CENTRE: u32 = 4;
const BESIDE_PASSAGE: u32 = 30;

pub fn join_parts(draft: &mut LevelDraft, may_dig_far: bool, rng: &mut Stream) -> Result<(), &'static str> {
    let mut parts = UnionFind::new(draft.graph.node_count());
    for edge in draft.graph.edge_references() {
        parts.union(edge.source(), edge.target());
    }
    let first_dug = draft.graph.node_count();
    let mut apart = petgraph::algo::connected_components(&draft.graph) - 1;
    let lengths = [2, 4, 8, 14, 26].into_iter().chain([40, 55, 70].into_iter().filter(|_| may_dig_far));
    // Short ways everywhere before long ways anywhere.
    for budget in lengths.map(|length| length * STEP) {
        for node in rng.shuffled((0..first_dug).map(NodeIndex::new)) {
            if apart == 0 {
                return Ok(());
            }
            let elsewhere = |other: NodeIndex| other.index() < first_dug && !parts.equiv(node, other);
            if let Some(other) = connect(draft, node, budget, elsewhere) {
                parts.union(node, other);
                apart -= 1;
            }
        }
    }
    if apart == 0 { Ok(()) } else { Err("its parts could not be joined") }
}

/// Sets a few rooms with one doorway aside, so that loops do not use them all up.
pub fn keep_dead_ends(draft: &mut LevelDraft, rooms: usize, rng: &mut Stream) -> Result<(), &'static str> {
    let graph = &mut draft.graph;
    let is_end =
        |&node: &NodeIndex| graph[node].is_room() && graph[node].alcove.is_none() && graph.edges(node).count() == 1;
    let ends = rng.shuffled(graph.node_indices().filter(is_end).filter(|&node| graph[node].role == Role::Plain));
    ends.iter().take(rooms / 12 + usize::from(rooms >= FULL_LEVEL)).for_each(|&node| graph[node].sites.clear());
    if rooms < FULL_LEVEL || ends.len() >= FEWEST_DEAD_ENDS { Ok(()) } else { Err("it had too few dead ends") }
}

pub fn add_loops(draft: &mut LevelDraft, rooms: usize, rng: &mut Stream) -> Result<(), &'static str> {
    let needed = if rooms >= FULL_LEVEL { FEWEST_LOOPS } else { 0 };
    let wanted = (rooms / ROOMS_PER_LOOP).max(needed);
    let mut loops = 0;
    // The best loops save a long walk by a short passage. The last pass takes what it can get.
    for (saved, budget, enough) in
        [(10, 4 * STEP, wanted), (7, 6 * STEP, wanted), (5, 9 * STEP, wanted), (4, 16 * STEP, needed)]
    {
        for node in rng.shuffled(draft.graph.node_indices().filter(|&node| draft.graph[node].is_room())) {
            if loops < enough {
                let is_near = within(draft, node, saved);
                loops += usize::from(connect(draft, node, budget, |other| !is_near[other.index()]).is_some());
            }
        }
    }
    if loops >= needed { Ok(()) } else { Err("it had too few loops") }
}

/// For each area, whether it is fewer than `doorways` doorways away.
fn within(draft: &LevelDraft, start: NodeIndex, doorways: u32) -> Vec<bool> {
    let mut is_near = vec![false; draft.graph.node_count()];
    let enters =
        |visit: Visit<NodeIndex>| visit.steps < doorways.max(1) && is_first_visit(&mut is_near[visit.at.index()]);
    breadth_first([start], |node| draft.graph.neighbors(node), enters).for_each(drop);
    is_near
}

/// Digs the cheapest way from `from` to any area that is `wanted`, and returns that area.
fn connect(
    draft: &mut LevelDraft,
    from: NodeIndex,
    budget: u32,
    wanted: impl Fn(NodeIndex) -> bool,
) -> Option<NodeIndex> {
    let way = cheapest_way(draft, from, budget, wanted)?;
    let to = draft.owner(way[way.len() - 1])?;
    let plans = [from, to].map(|node| draft.graph[node].footing.plan);
    draft.dig_way(&way, plans[0].max(plans[1]));
    if draft.graph[from].role == Role::Lair {
        draft.graph[from].sites.clear();
    }
    Some(to)
}

struct Step {
    cell: Cell,
    heading: Dir,
    previous: Option<usize>,
}

/// A step's cost and then its place among the steps, as one number, which a heap orders without a branch.
fn turn_of(cost: u32, step: usize) -> Reverse<u64> {
    Reverse(u64::from(cost) << 32 | step as u64)
}

/// The fewest cells of passage that could join two places.
fn cells_between(a: Bounds, b: Bounds) -> u32 {
    let across = (a.min.x - b.max.x).max(b.min.x - a.max.x).max(0);
    let down = (a.min.y - b.max.y).max(b.min.y - a.max.y).max(0);
    (across + down - 1).max(0) as u32
}

/// Not by `cheapest_first`: its starts differ in cost, and its ties go to the step that was found first.
fn cheapest_way(
    draft: &LevelDraft,
    from: NodeIndex,
    budget: u32,
    wanted: impl Fn(NodeIndex) -> bool,
) -> Option<Vec<Cell>> {
    let source = &draft.graph[from];
    // Most searches are in vain, so they go only where some area that is wanted is still within reach.
    let is_goal = |&to: &NodeIndex| to != from && wanted(to) && !draft.graph[to].sites.is_empty();
    let goals = draft.graph.node_indices().filter(is_goal).map(|to| draft.graph[to].footing.body);
    let goals = Vec::from_iter(goals.filter(|&goal| cells_between(source.footing.body, goal) * STEP <= budget));
    let is_hopeful = |cell: Cell, cost: u32| {
        goals.iter().any(|&goal| cost + cells_between(Bounds { min: cell, max: cell }, goal) * STEP <= budget)
    };
    if goals.is_empty() {
        return None;
    }
    let winding = source.footing.plan == Plan::Caves;
    let mut tried = Grid::new(source.footing.body.grown((budget / STEP) as i32 + 3), [false; 4]);
    let mut steps = Vec::with_capacity(8 * source.sites.len());
    let mut waiting = BinaryHeap::with_capacity(steps.capacity());
    for &(cell, heading) in &source.sites {
        let cost = OFF_CENTRE * draft.off_centre(from, (cell, heading));
        if is_hopeful(cell, cost) {
            waiting.push(turn_of(cost, steps.len()));
            steps.push(Step { cell, heading, previous: None });
        }
    }
    while let Some(Reverse(turn)) = waiting.pop() {
        let (cost, i) = ((turn >> 32) as u32, turn as u32 as usize);
        let Step { cell, heading, previous } = steps[i];
        if previous.is_some() && !draft.is_rock(cell) {
            let mut way: Vec<Cell> =
                std::iter::successors(Some(i), |&i| steps[i].previous).map(|i| steps[i].cell).collect();
            way.reverse();
            return Some(way);
        }
        let mut headings = tried.get(cell);
        if std::mem::replace(&mut headings[heading as usize], true) {
            continue;
        }
        tried.set(cell, headings);
        let turns: &[Dir] = if previous.is_some() { &[heading, heading.left(), heading.right()] } else { &[heading] };
        for &turn in turns {
            let next = cell.step(turn);
            if tried.get(next)[turn as usize] {
                continue;
            }
            let price = match draft.site_owner((next, turn.back())) {
                // Only masonry is thin enough for a doorway with no passage.
                Some(to)
                    if previous.is_none()
                        && !(source.footing.plan.is_built() && draft.graph[to].footing.plan.is_built()) =>
                {
                    continue;
                }
                Some(to) if to != from && wanted(to) => OFF_CENTRE * draft.off_centre(to, (next, turn)),
                None if is_hopeful(next, cost + STEP) && can_dig(draft, next, turn) => {
                    let bend = if winding { u32::from(turn == heading) * 3 } else { u32::from(turn != heading) * BEND };
                    STEP + bend + u32::from(draft.runs_beside_passage(next, turn)) * BESIDE_PASSAGE
                }
                _ => continue,
            };
            if cost + price <= budget {
                waiting.push(turn_of(cost + price, steps.len()));
                steps.push(Step { cell: next, heading: turn, previous: Some(i) });
            }
        }
    }
    None
}

/// A passage keeps rock on both sides, and ahead unless it is about to break through.
fn can_dig(draft: &LevelDraft, cell: Cell, heading: Dir) -> bool {
    let beside = |cell: Cell| [cell.step(heading.left()), cell.step(heading.right())];
    let ahead = draft.ground.get(cell.step(heading));
    let breaks_through = matches!(ahead, DugCell::Floor(_));
    draft.ground.bounds().grown(-2).contains(cell)
        && draft.is_rock(cell)
        && beside(cell).iter().all(|&side| draft.is_rock(side))
        && (breaks_through
            || (ahead == DugCell::Rock && beside(cell.step(heading)).iter().all(|&side| draft.is_rock(side))))
}
