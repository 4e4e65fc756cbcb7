//! A level as a graph: areas joined by doorways.

use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use super::{Area, AreaId, Doorway, Level};
use crate::geometry::search::{breadth_first, is_first_visit};
use crate::geometry::{Bounds, Cell, Grid};

/// Holds no borrow of its level, so that doorways can be changed between searches.
pub struct LevelGraph {
    /// An edge holds its doorway's place in the level's list.
    graph: UnGraph<AreaId, usize>,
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
        Self { graph }
    }

    fn node(&self, area: AreaId) -> NodeIndex {
        super::level::place_among(self.graph.raw_nodes(), area, |node| node.weight)
            .map_or(NodeIndex::end(), NodeIndex::new)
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

    /// Whether its two sides are joined by another way.
    pub fn is_on_a_loop(&self, level: &Level, doorway: &Doorway) -> bool {
        self.walk(level, [doorway.b], |other, _| !std::ptr::eq(other, doorway)).contains(&doorway.a)
    }

    /// The areas within reach, nearest first. `passes` is asked about a doorway and the area that it is tried from.
    pub fn walk(
        &self,
        level: &Level,
        starts: impl IntoIterator<Item = AreaId>,
        passes: impl Fn(&Doorway, AreaId) -> bool,
    ) -> Vec<AreaId> {
        let (mut seen, passes) = (vec![false; self.graph.node_count()], &passes);
        let onward = move |node: NodeIndex| {
            let (area, edges) = (self.graph[node], self.graph.edges(node));
            edges.filter(move |edge| passes(&level.doorways[*edge.weight()], area)).map(|edge| edge.target())
        };
        let starts = starts.into_iter().map(|area| self.node(area));
        let visits = breadth_first(starts, onward, |visit| is_first_visit(&mut seen[visit.at.index()]));
        let mut reached = Vec::with_capacity(self.graph.node_count());
        reached.extend(visits.map(|visit| self.graph[visit.at]));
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

    /// Of the rooms' doorways that lead along passages to one in mid-passage, the nearest to it, after its room.
    pub fn nearest_exit<'l>(&self, level: &'l Level, doorway: &Doorway) -> Option<(AreaId, &'l Doorway)> {
        let is_room = |area: AreaId| level.area(area).is_some_and(Area::is_room);
        let passages = self.walk(level, [doorway.a, doorway.b], |next, from| !is_room(next.beyond(from)));
        let exits = passages.into_iter().flat_map(|passage| {
            self.doorways(passage).map(move |door| (level.doorways[door].beyond(passage), &level.doorways[door]))
        });
        let exits = exits.filter(|(beyond, _)| is_room(*beyond));
        exits.min_by_key(|(room, exit)| (exit.edge[0].distance(doorway.edge[0]), *room, exit.edge))
    }

    /// The floor that the players' map shows: what a party can come to from the way in without finding a secret door,
    /// less the passages that lead only to one.
    pub fn known_floor(&self, level: &Level) -> Grid<bool> {
        self.floor_short_of(level, Doorway::is_secret)
    }

    /// Whether a doorway is the mouth of a passage that leads only to a secret door, and so is hidden with it.
    pub fn conceals(&self, level: &Level, doorway: &Doorway) -> bool {
        let known = self.known_floor(level);
        !doorway.is_secret() && known.get(doorway.edge[0]) != known.get(doorway.edge[1])
    }

    /// Whether the players' map would still reach all four sides of the level, if this doorway were secret too.
    /// The DM's map then needs no larger sheet than theirs.
    pub fn can_hide(&self, level: &Level, doorway: &Doorway) -> bool {
        let is_secret = |way: &Doorway| way.is_secret() || way.edge == doorway.edge;
        let extent = |areas: &mut dyn Iterator<Item = &Area>| {
            let stair = |area: &Area| area.alcove.as_ref().and_then(|alcove| alcove.cells.last().copied());
            Bounds::of(areas.flat_map(|area| [area.body.min, area.body.max].into_iter().chain(stair(area))))
        };
        // Whole areas nearly always settle it, and cells take far longer to go through.
        let reached = self.walk(level, level.landings().map(|(area, _)| area.id).take(1), |way, _| !is_secret(way));
        let (reached, whole) = (reached.iter().filter_map(|&id| level.area(id)), extent(&mut level.areas.iter()));
        if extent(&mut reached.clone().filter(|area| area.is_room())) == whole {
            return true;
        }
        if extent(&mut { reached }) != whole {
            return false;
        }
        let known = self.floor_short_of(level, is_secret);
        let cells = level.areas.iter().flat_map(|area| area.cells.iter().copied());
        Bounds::of(cells.filter(|&cell| known.get(cell))) == known.bounds()
    }

    fn floor_short_of(&self, level: &Level, is_secret: impl Fn(&Doorway) -> bool) -> Grid<bool> {
        let (owners, landings) = (level.owners(), level.landings().map(|(area, _)| area.id).take(1));
        let mut known = Grid::new(owners.bounds(), false);
        for area in self.walk(level, landings, |way, _| !is_secret(way)).into_iter().filter_map(|id| level.area(id)) {
            area.cells.iter().for_each(|&cell| known.set(cell, true));
        }
        let mut tips = Vec::from_iter(level.doorways.iter().filter(|way| is_secret(way)).flat_map(|way| way.edge));
        while let Some(tip) = tips.pop() {
            let passage = owners.get(tip).and_then(|id| level.area(id)).filter(|area| !area.is_room());
            let Some(passage) = passage.filter(|_| known.get(tip)) else { continue };
            let is_joined = |next: Cell| {
                let mut ways = self.doorways(passage.id).map(|door| &level.doorways[door]);
                owners.get(next) == Some(passage.id)
                    || ways.any(|way| !is_secret(way) && way.side(passage.id).0 == tip && way.edge.contains(&next))
            };
            let onward = Vec::from_iter(tip.sides().into_iter().filter(|&next| known.get(next) && is_joined(next)));
            if onward.len() <= 1 {
                known.set(tip, false);
                tips.extend(onward);
            }
        }
        known
    }

    /// The rooms that make themselves known through a doorway of `room`, with whether that is by their noise.
    /// Otherwise they hold a deadly fight.
    pub fn felt_through(&self, level: &Level, room: AreaId, doorway: &Doorway) -> Vec<(AreaId, bool)> {
        let beyond = self.rooms_beyond(level, room, doorway);
        let entry = |id: &AreaId| level.area(*id).and_then(|area| area.room.as_ref());
        let is_near = level.area(doorway.beyond(room)).is_some_and(|next| {
            let leads_on =
                |door: usize| level.area(level.doorways[door].beyond(next.id)).is_some_and(|it| !it.is_room());
            next.is_room()
                || (next.cells.len() <= 2
                    && self.doorways(next.id).count() <= 2
                    && !self.doorways(next.id).any(leads_on))
        });
        let heard = beyond
            .first()
            .filter(|id| is_near && !doorway.is_secret() && entry(id).is_some_and(|it| it.noise.is_some()));
        let deadly = beyond.iter().filter(|id| entry(id).is_some_and(|it| it.is_deadly()));
        heard.map(|&id| (id, true)).into_iter().chain(deadly.map(|&id| (id, false))).collect()
    }
}
