//! A level under construction, and the rules for what may be dug where.

use petgraph::graph::{NodeIndex, UnGraph};

use super::Zoning;
use super::form::PlacedForm;
use crate::content::{Plan, Role};
use crate::geometry::border::Edge;
use crate::geometry::{Bounds, Cell, Dir, Grid, Shape};
use crate::model::{Alcove, Duty};

/// How far a crowded level may spread beyond its footprint.
pub const MOST_SPREAD: i32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DugCell {
    Rock,
    /// Rock that must stay so: a passing shaft, or the corner outside a round room.
    Kept,
    Floor(NodeIndex),
}

/// The ground that an area takes.
#[derive(Clone, Debug)]
pub struct Excavation {
    pub plan: Plan,
    pub shape: Shape,
    pub facing: Dir,
    pub body: Bounds,
    pub cells: Vec<Cell>,
}

pub struct DugSpace {
    pub footing: Excavation,
    pub role: Role,
    pub alcove: Option<Alcove>,
    pub duty: Option<Duty>,
    /// The walls where a doorway could still go. None are left to a room that must keep to the ways it has.
    pub sites: Vec<Edge>,
}

impl DugSpace {
    pub fn is_room(&self) -> bool {
        self.footing.shape != Shape::Passage
    }

    pub fn is_built_room(&self) -> bool {
        self.is_room() && self.footing.plan.is_built()
    }
}

/// A room, and the passage, if any, that leads to it from a wall of what is already dug.
#[derive(Clone)]
pub struct Proposal {
    /// From the old area's cell to the new room's.
    pub way: Vec<Cell>,
    pub room: PlacedForm,
    /// Whether it may share walls with any masonry, and not only with the area that it opens off.
    pub in_suite: bool,
}

impl Proposal {
    /// The same on the other side of the line through the middle of `about` that runs `along`.
    pub fn mirrored(&self, about: Bounds, along: Dir) -> Self {
        let flip = |cell: Cell| match along.is_vertical() {
            true => Cell::new(about.min.x + about.max.x - cell.x, cell.y),
            false => Cell::new(cell.x, about.min.y + about.max.y - cell.y),
        };
        let way = self.way.iter().copied().map(flip).collect();
        Self { way, room: self.room.mirrored(along, flip), in_suite: self.in_suite }
    }
}

/// An edge holds the cells on either side of its doorway, in the order of its ends.
pub type Spaces = UnGraph<DugSpace, [Cell; 2]>;

pub struct LevelDraft {
    pub(super) graph: Spaces,
    pub(super) ground: Grid<DugCell>,
    pub(super) limits: Bounds,
    pub(super) zoning: Zoning,
    pub(super) rooms: usize,
    /// The landmark, about whose axis built halls are mirrored.
    pub(super) heart: Option<NodeIndex>,
    /// The room before a lair.
    pub(super) antechamber: Option<NodeIndex>,
}

impl LevelDraft {
    pub(super) fn new(footprint: Bounds, zoning: Zoning) -> Self {
        let ground = Grid::new(footprint.grown(MOST_SPREAD + 3), DugCell::Rock);
        Self { graph: UnGraph::default(), ground, limits: footprint, zoning, rooms: 0, heart: None, antechamber: None }
    }

    #[inline]
    pub(super) fn is_rock(&self, cell: Cell) -> bool {
        matches!(self.ground.get(cell), DugCell::Rock)
    }

    #[inline]
    pub(super) fn owner(&self, cell: Cell) -> Option<NodeIndex> {
        if let DugCell::Floor(node) = self.ground.get(cell) { Some(node) } else { None }
    }

    /// The area that could have a doorway in this wall.
    pub(super) fn site_owner(&self, site: Edge) -> Option<NodeIndex> {
        self.owner(site.0).filter(|&node| self.graph[node].sites.contains(&site))
    }

    /// Whether a passage lies two cells to one side, with a single wall of rock between.
    pub(super) fn runs_beside_passage(&self, cell: Cell, heading: Dir) -> bool {
        let is_passage = |cell| self.owner(cell).is_some_and(|node| !self.graph[node].is_room());
        [heading.left(), heading.right()].into_iter().any(|side| is_passage(cell.go(side, 2)))
    }

    /// Whether a room has rock all round it. It may share walls instead with the masonry that it `adjoins`.
    pub(super) fn has_room_for(&self, room: &PlacedForm, adjoins: impl Fn(NodeIndex) -> bool) -> bool {
        let may_touch = |cell: Cell| match self.ground.get(cell) {
            DugCell::Rock => true,
            DugCell::Kept => false,
            DugCell::Floor(node) => {
                let other = &self.graph[node].footing;
                adjoins(node) && other.plan.is_built() && !other.shape.is_curved() && other.body.contains(cell)
            }
        };
        let is_clear = |cell: Cell| self.is_rock(cell) && cell.around().into_iter().all(may_touch);
        self.limits.contains(room.body.min)
            && self.limits.contains(room.body.max)
            && match room.form.shape.is_curved() {
                _ if self.is_all_rock(room.body.grown(1)) => true,
                true => room.body.cells().all(is_clear),
                false => room.cells().all(is_clear),
            }
    }

    /// Whether a room that is entered here could be three cells deep.
    pub(super) fn has_ground_at(&self, entry: Cell, facing: Dir) -> bool {
        let least = Bounds::of([entry, entry.go(facing, 2)]);
        self.limits.contains(least.min) && self.limits.contains(least.max) && self.is_all_rock(least.grown(1))
    }

    fn is_all_rock(&self, place: Bounds) -> bool {
        self.ground.all(place, |ground| matches!(ground, DugCell::Rock))
    }

    pub(super) fn allows(&self, proposal: &Proposal) -> bool {
        let adjoins = |other| {
            proposal.way.len() == 2
                && proposal.room.form.plan.is_built()
                && (proposal.in_suite || self.owner(proposal.way[0]) == Some(other))
        };
        self.has_room_for(&proposal.room, adjoins) && self.allows_way(&proposal.way)
    }

    /// `way` runs from a cell of an area to the first of a new room.
    pub(super) fn allows_way(&self, way: &[Cell]) -> bool {
        let Some(heading) = way[0].towards(way[1]) else { return false };
        let passage = &way[1..way.len() - 1];
        self.site_owner((way[0], heading)).is_some()
            && self.clear_length((way[0], heading), passage.iter().copied()) == passage.len()
    }

    /// How many cells of a passage from this wall could be dug.
    pub(super) fn clear_length(&self, (from, heading): Edge, passage: impl Iterator<Item = Cell>) -> usize {
        let (mut last, mut beside_others) = (from, 0);
        let is_clear = |&cell: &Cell| {
            // The cells round the one before are known to be rock, or are the wall that it starts from.
            let step = Cell::new(cell.x - last.x, cell.y - last.y);
            let is_rock = |Cell { x, y }| {
                [-1, 0, 1].into_iter().all(|side| self.is_rock(Cell::new(x + side * step.y, y + side * step.x)))
            };
            let is_first = std::mem::replace(&mut last, cell) == from;
            beside_others += u32::from(self.runs_beside_passage(cell, heading));
            self.limits.contains(cell)
                && (!is_first || is_rock(cell))
                && is_rock(Cell::new(cell.x + step.x, cell.y + step.y))
                && beside_others <= 2
        };
        passage.take_while(is_clear).count()
    }

    /// Digs a proposal if it is allowed, and returns its room.
    pub(super) fn build(&mut self, proposal: &Proposal) -> Option<NodeIndex> {
        self.allows(proposal).then(|| {
            let room = self.add_room(&proposal.room);
            self.dig_way(&proposal.way, proposal.room.form.plan);
            room
        })
    }

    pub(super) fn add_room(&mut self, room: &PlacedForm) -> NodeIndex {
        let mut cells = Vec::with_capacity(room.body.area() as usize);
        room.cells().for_each(|cell| cells.push(cell));
        let (plan, shape) = (room.form.plan, room.form.shape);
        self.add_space(Excavation { plan, shape, facing: room.facing, body: room.body, cells })
    }

    fn add_space(&mut self, footing: Excavation) -> NodeIndex {
        let node =
            self.graph.add_node(DugSpace { footing, role: Role::Plain, alcove: None, duty: None, sites: Vec::new() });
        let footing = &self.graph[node].footing;
        if footing.shape.is_curved() {
            footing.body.cells().for_each(|cell| self.ground.set(cell, DugCell::Kept));
        }
        footing.cells.iter().for_each(|&cell| self.ground.set(cell, DugCell::Floor(node)));
        self.rooms += usize::from(self.graph[node].is_room());
        self.graph[node].sites = self.door_sites(node);
        node
    }

    /// Joins the areas at the two ends of `way`, by a passage through any cells between them.
    pub(super) fn dig_way(&mut self, way: &[Cell], plan: Plan) {
        let last = way.len() - 1;
        let cells = way[1..last].to_vec();
        match (self.owner(way[0]), cells.as_slice()) {
            (_, []) => {}
            // A single step aside is part of the passage that it leaves.
            (Some(passage), &[step]) if !self.graph[passage].is_room() => {
                self.ground.set(step, DugCell::Floor(passage));
                self.graph[passage].footing.cells.push(step);
            }
            _ => {
                let (facing, body) = (way[0].towards(way[1]).unwrap_or_default(), Bounds::of(cells.iter().copied()));
                self.add_space(Excavation { plan, shape: Shape::Passage, facing, body, cells });
            }
        }
        way.windows(2).for_each(|pair| self.open(pair[0], pair[1]));
    }

    /// Digs a passage from the first cell of `way`, which is an area's, to nowhere.
    pub(super) fn dig_blind(&mut self, way: &[Cell], plan: Plan) {
        let (facing, cells) = (way[0].towards(way[1]).unwrap_or_default(), way[1..].to_vec());
        self.add_space(Excavation {
            plan,
            shape: Shape::Passage,
            facing,
            body: Bounds::of(cells.iter().copied()),
            cells,
        });
        self.open(way[0], way[1]);
    }

    fn open(&mut self, from: Cell, to: Cell) {
        let (Some(a), Some(b), Some(heading)) = (self.owner(from), self.owner(to), from.towards(to)) else { return };
        if a != b {
            self.graph.add_edge(a, b, [from, to]);
            self.use_site(a, (from, heading));
            self.use_site(b, (to, heading.back()));
        }
    }

    /// No two doorways are side by side.
    pub(super) fn use_site(&mut self, node: NodeIndex, (cell, out): Edge) {
        self.graph[node].sites.retain(|&(other, dir)| dir != out || other.distance(cell) > 1);
    }

    fn door_sites(&self, node: NodeIndex) -> Vec<Edge> {
        let Excavation { shape, facing, body, ref cells, .. } = self.graph[node].footing;
        let outline = shape.curve(body, facing, 0.0);
        let is_flat = |site: Edge| Shape::is_flat_at(outline.as_ref(), body, site);
        let mut sites = Vec::with_capacity(2 * (body.width() + body.height()) as usize);
        for &cell in cells {
            let walls = Dir::ALL.into_iter().filter(|&out| self.owner(cell.step(out)) != Some(node));
            sites.extend(walls.map(|out| (cell, out)).filter(|&site| is_flat(site)));
        }
        sites
    }

    /// How many cells a site lies from the middle of its wall; nothing where no mason cared.
    #[inline]
    pub(super) fn off_centre(&self, node: NodeIndex, (cell, out): Edge) -> u32 {
        let space = &self.graph[node];
        let Bounds { min, max } = space.footing.body;
        let twice = if out.is_vertical() { 2 * cell.x - min.x - max.x } else { 2 * cell.y - min.y - max.y };
        if space.is_built_room() { twice.unsigned_abs() / 2 } else { 0 }
    }
}
