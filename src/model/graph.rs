//! A level as a graph: areas joined by doorways.

use std::collections::BTreeSet;

use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use super::{Area, AreaId, Doorway, Level};

/// Holds no borrow of its level, so that doorways can be changed between searches.
pub struct LevelGraph {
    /// An edge holds its doorway's place in the level's list.
    graph: UnGraph<AreaId, usize>,
    first: u32,
}

impl LevelGraph {
    pub fn new(level: &Level) -> Self {
        let mut graph = UnGraph::with_capacity(level.areas.len(), level.doorways.len());
        for area in &level.areas {
            graph.add_node(area.id);
        }
        for (i, doorway) in level.doorways.iter().enumerate() {
            if let (Some(a), Some(b)) = (level.position(doorway.a), level.position(doorway.b)) {
                graph.add_edge(NodeIndex::new(a), NodeIndex::new(b), i);
            }
        }
        Self { graph, first: level.areas.first().map_or(0, |area| area.id.0) }
    }

    fn node(&self, area: AreaId) -> NodeIndex {
        NodeIndex::new((area.0 - self.first) as usize)
    }

    /// The places in the level's list of an area's doorways.
    pub fn doorways(&self, area: AreaId) -> impl Iterator<Item = usize> {
        self.graph.edges(self.node(area)).map(|edge| *edge.weight())
    }

    pub fn is_dead_end(&self, area: &Area) -> bool {
        area.is_room() && area.alcove.is_none() && self.doorways(area.id).count() == 1
    }

    /// How many doorways could be walled up without cutting anything off.
    pub fn loops(&self) -> usize {
        self.graph.edge_count() + petgraph::algo::connected_components(&self.graph) - self.graph.node_count()
    }

    /// The areas within reach, nearest first. `passes` is asked about a doorway and the area that it is tried from.
    pub fn walk(
        &self,
        level: &Level,
        starts: impl IntoIterator<Item = AreaId>,
        passes: impl Fn(&Doorway, AreaId) -> bool,
    ) -> Vec<AreaId> {
        let (mut seen, mut done) = (vec![false; self.graph.node_count()], 0);
        let mut first_visit = |node: NodeIndex| !std::mem::replace(&mut seen[node.index()], true);
        let mut reached = Vec::with_capacity(self.graph.node_count());
        reached.extend(starts.into_iter().filter(|&area| first_visit(self.node(area))));
        while let Some(&area) = reached.get(done) {
            for edge in self.graph.edges(self.node(area)) {
                if passes(&level.doorways[*edge.weight()], area) && first_visit(edge.target()) {
                    reached.push(self.graph[edge.target()]);
                }
            }
            done += 1;
        }
        reached
    }

    /// The rooms that a doorway of `room` leads to, directly or along passages, nearest first.
    /// Secret doors further on are not taken.
    pub fn rooms_beyond(&self, level: &Level, room: AreaId, doorway: &Doorway) -> Vec<AreaId> {
        let is_room = |area: AreaId| level.area(area).is_some_and(Area::is_room);
        let mut reached = self.walk(level, [doorway.beyond(room)], |next, from| !is_room(from) && !next.is_secret());
        reached.retain(|&area| area != room && is_room(area));
        reached
    }

    /// What a party can come to from the stairs without finding a secret door: all that the players' map shows.
    pub fn unhidden(&self, level: &Level) -> BTreeSet<AreaId> {
        self.walk(level, level.landings().map(|(area, _)| area.id), |doorway, _| !doorway.is_secret())
            .into_iter()
            .collect()
    }
}
