//! Breadth-first and cheapest-first searches, over places of any kind.
//!
//! Petgraph's need a graph built beforehand, and break ties in an order that no seed could rely on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// Spares most searches from growing their queue.
const USUAL_VISITS: usize = 64;

/// How a search came to a place.
#[derive(Clone, Copy)]
pub struct Visit<P> {
    pub at: P,
    /// For a start, the start itself.
    pub from: P,
    pub steps: u32,
}

/// The starts and all that can be reached from them, nearest first. It goes only as far as it is read.
///
/// `enters` is asked about each start and each place that `onward` gives. It must refuse one that it has let in before.
pub fn breadth_first<P: Copy, I: IntoIterator<Item = P>>(
    starts: impl IntoIterator<Item = P>,
    mut onward: impl FnMut(P) -> I,
    mut enters: impl FnMut(Visit<P>) -> bool,
) -> impl Iterator<Item = Visit<P>> {
    let (mut reached, mut done) = (Vec::with_capacity(USUAL_VISITS), 0);
    reached.extend(starts.into_iter().map(|at| Visit { at, from: at, steps: 0 }).filter(|&start| enters(start)));
    std::iter::from_fn(move || {
        let here: Visit<P> = *reached.get(done)?;
        done += 1;
        for at in onward(here.at) {
            let next = Visit { at, from: here.at, steps: here.steps + 1 };
            if enters(next) {
                reached.push(next);
            }
        }
        Some(here)
    })
}

/// Marks a place as seen, and says whether it was not until now.
pub fn is_first_visit(is_seen: &mut bool) -> bool {
    !std::mem::replace(is_seen, true)
}

/// Where a search keeps the cheapest way that it knows to each place.
pub trait Trail<P> {
    fn cost(&self, to: P) -> Option<u32>;

    /// Keeps a way if it is better than the one known, and says whether it did. For a start, `from` is the start itself.
    fn offer(&mut self, to: P, from: P, cost: u32) -> bool;
}

/// Of two ways that cost the same, it keeps the one from the lesser place.
impl<P: Copy + Ord> Trail<P> for BTreeMap<P, (u32, P)> {
    fn cost(&self, to: P) -> Option<u32> {
        self.get(&to).map(|&(cost, _)| cost)
    }

    fn offer(&mut self, to: P, from: P, cost: u32) -> bool {
        let is_better = self.get(&to).is_none_or(|&known| (cost, from) < known);
        if is_better {
            self.insert(to, (cost, from));
        }
        is_better
    }
}

/// Dijkstra's search. `onward` gives the steps from a place with their costs. It stops at the nearest goal, and returns it.
pub fn cheapest_first<P: Copy + Ord, I: IntoIterator<Item = (P, u32)>>(
    trail: &mut impl Trail<P>,
    starts: impl IntoIterator<Item = P>,
    mut onward: impl FnMut(P) -> I,
    mut is_goal: impl FnMut(P) -> bool,
) -> Option<P> {
    let starts = starts.into_iter().filter(|&start| trail.offer(start, start, 0));
    let mut waiting = BinaryHeap::from_iter(starts.map(|start| Reverse((0_u32, start))));
    while let Some(Reverse((spent, here))) = waiting.pop() {
        if trail.cost(here).is_some_and(|least| least < spent) {
            continue;
        }
        if is_goal(here) {
            return Some(here);
        }
        for (next, price) in onward(here) {
            let total = spent.saturating_add(price);
            if trail.offer(next, here, total) {
                waiting.push(Reverse((total, next)));
            }
        }
    }
    None
}

/// From a place back to the start that it was reached from, with both.
pub fn way_back<P: Copy + PartialEq>(end: P, before: impl Fn(P) -> Option<P>) -> impl Iterator<Item = P> {
    std::iter::successors(Some(end), move |&here| before(here).filter(|&from| from != here))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_is_visited_once_and_the_nearest_first() {
        let mut seen = [false; 5];
        let round = |at: usize| [(at + 1) % 5, (at + 4) % 5];
        let visits = breadth_first([0, 0], round, |visit| is_first_visit(&mut seen[visit.at]));
        let visits = Vec::from_iter(visits.map(|visit| (visit.at, visit.from, visit.steps)));
        assert_eq!(visits, [(0, 0, 0), (1, 0, 1), (4, 0, 1), (2, 1, 2), (3, 4, 2)]);
    }

    #[test]
    fn a_long_way_is_taken_if_it_is_cheaper() {
        let steps = [('a', 'd', 9), ('a', 'b', 2), ('b', 'c', 2), ('c', 'd', 2), ('d', 'e', 1)];
        let onward = |at: char| steps.into_iter().filter(move |step| step.0 == at).map(|(_, to, cost)| (to, cost));
        let mut trail: BTreeMap<char, (u32, char)> = BTreeMap::new();
        assert_eq!(cheapest_first(&mut trail, ['a'], onward, |at| at == 'd'), Some('d'));
        assert_eq!((trail.cost('d'), trail.cost('e')), (Some(6), None));
        assert_eq!(String::from_iter(way_back('d', |at| Some(trail[&at].1))), "dcba");
    }
}
