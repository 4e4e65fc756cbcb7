//! Adds rooms to those already dug, each plan by its own moves, until the footprint is full.

use petgraph::graph::NodeIndex;

use super::draft::{LevelDraft, MOST_SPREAD, Proposal};
use super::form::RoomForm;
use crate::content::{Plan, Role};
use crate::geometry::border::Edge;
use crate::geometry::{Dir, Shape};
use crate::seed::Stream;

/// Failed moves after which an area is taken to be hemmed in.
const PATIENCE: u32 = 9;

#[derive(Clone, Copy)]
enum Move {
    /// One room, straight ahead, and its twin.
    Axial,
    /// A row of rooms that share walls.
    Suite,
    /// A long passage with rooms down its sides.
    Gallery,
    /// One room at the end of a crooked passage.
    Burrow,
}

fn moves(plan: Plan) -> &'static [(Move, u32)] {
    match plan {
        Plan::Halls => &[(Move::Axial, 9), (Move::Suite, 2), (Move::Gallery, 2)],
        Plan::Catacombs => &[(Move::Gallery, 7), (Move::Axial, 1)],
        Plan::Mine => &[(Move::Gallery, 3), (Move::Burrow, 1)],
        Plan::Caves => &[(Move::Burrow, 1)],
    }
}

struct Grower<'a> {
    draft: &'a mut LevelDraft,
    rng: &'a mut Stream,
    wanted: usize,
    /// Set for the first pass, which gives a level its character: halls are built only where their mirror image
    /// about the landmark's axis can be too, and catacombs and mines only as galleries.
    is_strict: bool,
    /// For each area that has been tried, the walls that were open then, each as many times as it is likely.
    walls: Vec<Option<Vec<Edge>>>,
}

pub fn grow(draft: &mut LevelDraft, wanted: usize, rng: &mut Stream) -> Result<(), &'static str> {
    let mut grower = Grower { draft, rng, wanted, is_strict: true, walls: Vec::new() };
    if grower.draft.zoning.main != Plan::Caves {
        grower.fill();
    }
    grower.is_strict = false;
    for _ in 0..MOST_SPREAD {
        grower.fill();
        if grower.is_done() {
            return Ok(());
        }
        grower.draft.limits = grower.draft.limits.grown(1);
    }
    Err("its rooms did not fit")
}

impl Grower<'_> {
    fn is_done(&self) -> bool {
        self.draft.rooms >= self.wanted
    }

    /// Works outwards from the landmark, so that the plan has one order and the rooms at the stairs join it.
    fn fill(&mut self) {
        let mut waiting: Vec<NodeIndex> = self.draft.graph.node_indices().collect();
        waiting.sort_by_key(|&node| self.draft.graph[node].alcove.is_some());
        let mut landings = waiting.split_off(waiting.partition_point(|&node| self.draft.graph[node].alcove.is_none()));
        let mut misses = vec![0; self.draft.graph.node_count()];
        let patience = if self.is_strict { 2 * PATIENCE } else { PATIENCE };
        while !self.is_done() {
            if waiting.is_empty() {
                let Some(landing) = landings.pop().filter(|_| !self.is_strict) else { return };
                waiting.push(landing);
            }
            let turn = self.rng.index(waiting.len().min(4));
            let (parent, before) = (waiting[turn], self.draft.graph.node_count());
            self.try_move(parent);
            waiting.extend(self.draft.graph.node_indices().skip(before));
            misses.resize(self.draft.graph.node_count(), 0);
            let space = &self.draft.graph[parent];
            misses[parent.index()] += match (space.role, space.is_room(), self.draft.graph.node_count() > before) {
                (Role::Landmark, _, grew) => u32::from(!grew && self.rng.percent(50)),
                (_, true, grew) => 1 + u32::from(grew),
                (_, false, _) if space.footing.cells.len() < 4 => PATIENCE,
                (_, false, _) => 2,
            };
            if misses[parent.index()] >= patience {
                waiting.remove(turn);
            }
        }
    }

    /// A site with rock outside it. The middle of a wall is likelier.
    fn pick_site(&mut self, parent: NodeIndex) -> Option<Edge> {
        let (draft, sites) = (&*self.draft, &self.draft.graph[parent].sites);
        let faces_rock = |(cell, out): Edge| draft.is_rock(cell.step(out));
        self.walls.resize(draft.graph.node_count(), None);
        let walls = self.walls[parent.index()].get_or_insert_with(|| {
            let mut walls = Vec::with_capacity(sites.len() + 40);
            let is_central = |&site: &Edge| draft.off_centre(parent, site) == 0;
            let copies = if sites.iter().all(is_central) { 1 } else { 10 };
            for site in sites.iter().filter(|&&site| faces_rock(site)) {
                walls.extend(std::iter::repeat_n(*site, if is_central(site) { copies } else { 1 }));
            }
            walls
        });
        loop {
            let site = *self.rng.choose(walls)?;
            if faces_rock(site) && sites.contains(&site) {
                return Some(site);
            }
            walls.retain(|&other| other != site);
        }
    }

    fn try_move(&mut self, parent: NodeIndex) {
        let Some(site) = self.pick_site(parent) else { return };
        let draft = &*self.draft;
        // Every move needs this much ground, and shaping a room takes longer than finding that it has none.
        if !(1..=3)
            .all(|steps| draft.is_rock(site.0.go(site.1, steps)) && draft.limits.contains(site.0.go(site.1, steps)))
        {
            return;
        }
        let plan = draft.zoning.at(site.0.go(site.1, 3));
        let only_galleries = self.is_strict && matches!(plan, Plan::Catacombs | Plan::Mine);
        let rolled = self.rng.weighted(moves(plan).iter().copied());
        match rolled.map(|rolled| if only_galleries { Move::Gallery } else { rolled }) {
            Some(Move::Axial) => self.axial(parent, site, plan),
            Some(Move::Suite) => self.suite(parent, site, plan),
            Some(Move::Gallery) => self.gallery(parent, site, plan),
            _ => self.burrow(site, plan),
        }
    }

    fn build(&mut self, proposal: &Proposal) -> Option<NodeIndex> {
        if self.is_done() { None } else { self.draft.build(proposal) }
    }

    /// Whether a room lies on the landmark's axis, or has ground for a twin clear of itself.
    fn is_symmetric(&self, proposal: &Proposal) -> bool {
        self.draft.heart.is_none_or(|heart| {
            let heart = &self.draft.graph[heart].footing;
            let (room, twin) = (&proposal.room, proposal.mirrored(heart.body, heart.facing));
            twin.room.body == room.body
                || self.draft.zoning.at(twin.room.body.middle()) != room.form.plan
                || (!twin.room.body.overlaps(&room.body.grown(1)) && self.draft.allows(&twin))
        })
    }

    /// Builds a room and, where there is ground for them, its mirror images about the landmark and its parent.
    fn build_twins(&mut self, parent: NodeIndex, proposal: &Proposal) -> Option<NodeIndex> {
        if self.is_strict && proposal.room.form.plan == Plan::Halls && !self.is_symmetric(proposal) {
            return None;
        }
        let room = self.build(proposal)?;
        for about in self.draft.heart.into_iter().chain([parent]) {
            let footing = &self.draft.graph[about].footing;
            let twin = proposal.mirrored(footing.body, footing.facing);
            if self.draft.zoning.at(twin.room.body.middle()) == twin.room.form.plan && self.build(&twin).is_some() {
                break;
            }
        }
        Some(room)
    }

    fn straight(&mut self, (cell, out): Edge, gap: i32, form: &RoomForm) -> Proposal {
        let way = (0..=gap + 1).map(|steps| cell.go(out, steps)).collect();
        Proposal { way, room: form.at(cell.go(out, gap + 1), out, form.doorstep(self.rng)), in_suite: false }
    }

    fn axial(&mut self, parent: NodeIndex, site: Edge, plan: Plan) {
        let form = RoomForm::ordinary(plan, self.rng);
        let can_adjoin = plan == Plan::Halls && !matches!(form.shape, Shape::Round | Shape::Octagon);
        let first = *self.rng.pick(if can_adjoin { &[0, 1, 1, 1, 2] } else { &[1, 1, 2, 2] });
        for gap in first..=3 {
            if gap > 0 && !self.draft.has_ground_at(site.0.go(site.1, gap + 1), site.1) {
                continue;
            }
            let proposal = self.straight(site, gap, &form);
            if self.build_twins(parent, &proposal).is_some() {
                return;
            }
        }
    }

    fn suite(&mut self, mut parent: NodeIndex, mut site: Edge, plan: Plan) {
        let breadth = self.rng.range(2, 3);
        let onwards = *self.rng.pick(&[site.1, site.1.left(), site.1.right()]);
        for room in 0..self.rng.range(2, 3) {
            let length = self.rng.range(2, 3);
            let (width, depth) = if room == 0 && onwards != site.1 { (length, breadth) } else { (breadth, length) };
            let form = RoomForm::new(plan, Shape::Rectangle, width, depth, self.rng);
            let mut proposal = Proposal { in_suite: true, ..self.straight(site, 0, &form) };
            if room > 0 {
                // Flush with the room before.
                let body = self.draft.graph[parent].footing.body;
                let doorstep =
                    body.cells().filter(|cell| (0..breadth).any(|n| cell.go(onwards.left(), n + 1) == site.0)).count();
                proposal.room = form.at(site.0.step(onwards), onwards, doorstep as i32);
            }
            let Some(built) = self.build_twins(parent, &proposal) else { return };
            let ahead = self.draft.graph[built].sites.iter().copied().filter(|site| site.1 == onwards);
            let Some(next) = ahead.min_by_key(|&site| self.draft.off_centre(built, site)) else { return };
            (parent, site) = (built, next);
        }
    }

    fn gallery(&mut self, parent: NodeIndex, site: Edge, plan: Plan) {
        const SHORTEST: i32 = 5;
        let longest = if plan == Plan::Halls { self.rng.range(6, 9) } else { self.rng.range(9, 16) };
        let longest = self.draft.clear_length(site, (1..=longest).map(|steps| site.0.go(site.1, steps))) as i32;
        if longest < SHORTEST || self.draft.rooms + 2 >= self.wanted {
            return;
        }
        let end =
            if self.rng.percent(50) { RoomForm::ordinary(plan, self.rng) } else { RoomForm::small(plan, self.rng) };
        let doorstep = end.doorstep(self.rng);
        let rooms = (SHORTEST..=longest).rev().map(|gap| (gap, end.at(site.0.go(site.1, gap + 1), site.1, doorstep)));
        let Some((gap, room)) = rooms.into_iter().find(|(_, room)| self.draft.has_room_for(room, |_| false)) else {
            return;
        };
        let (proposal, cell) = (Proposal { room, ..self.straight(site, gap, &end) }, RoomForm::cell(plan, self.rng));
        if !self.has_ground_for_cells(&proposal, &cell) {
            return;
        }
        let before = self.draft.graph.node_count();
        if plan.is_built() {
            self.build_twins(parent, &proposal)
        } else {
            self.build(&proposal)
        };
        let galleries: Vec<NodeIndex> =
            self.draft.graph.node_indices().skip(before).filter(|&node| !self.draft.graph[node].is_room()).collect();
        galleries.into_iter().for_each(|gallery| self.line_gallery(gallery, &cell));
    }

    /// Whether two rooms could stand along a gallery, which must have some to be worth its length.
    fn has_ground_for_cells(&mut self, gallery: &Proposal, cell: &RoomForm) -> bool {
        let (heading, gap) = (gallery.room.facing, i32::from(cell.plan != Plan::Halls));
        let mut taken = vec![gallery.room.body];
        for (&step, side) in gallery.way[1..].iter().flat_map(|step| [(step, heading.left()), (step, heading.right())])
        {
            if !self.draft.has_ground_at(step.go(side, gap + 1), side) {
                continue;
            }
            let room = cell.at(step.go(side, gap + 1), side, cell.doorstep(self.rng));
            if taken.iter().all(|other| !other.grown(1).overlaps(&room.body))
                && self.draft.has_room_for(&room, |_| false)
            {
                taken.push(room.body);
            }
            if taken.len() > 2 {
                return true;
            }
        }
        false
    }

    /// Rooms down both sides: alike and opposite where built, at random in a mine.
    fn line_gallery(&mut self, gallery: NodeIndex, cell: &RoomForm) {
        let footing = self.draft.graph[gallery].footing.clone();
        for &step in &footing.cells {
            for side in [footing.facing.left(), footing.facing.right()] {
                let proposal = match footing.plan {
                    Plan::Mine if self.rng.percent(45) => continue,
                    Plan::Mine => {
                        let (gap, form) = (self.rng.range(1, 3), RoomForm::ordinary(Plan::Mine, self.rng));
                        self.straight((step, side), gap, &form)
                    }
                    Plan::Halls => Proposal { in_suite: true, ..self.straight((step, side), 0, cell) },
                    _ => self.straight((step, side), 1, cell),
                };
                self.build(&proposal);
            }
        }
    }

    fn burrow(&mut self, (start, out): Edge, plan: Plan) {
        let aside = *self.rng.pick(&[out.left(), out.right()]);
        let steps: &[Dir] = match (plan, self.rng.range(0, 5)) {
            (Plan::Mine, 0..=2) => &[out, out, aside, aside],
            (Plan::Mine, _) => &[out, out],
            (_, 0 | 1) => &[out],
            (_, 2) => &[out, out],
            (_, 3 | 4) => &[out, out, aside, out],
            _ => &[out, out, aside, out, aside, out],
        };
        let facing = steps[steps.len() - 1];
        let mut way = Vec::with_capacity(steps.len() + 2);
        way.push(start);
        for &step in steps.iter().chain([&facing]) {
            way.push(way[way.len() - 1].step(step));
        }
        // A cavern is slow to shape, so none is made where even the way to it is blocked.
        if !self.draft.has_ground_at(way[way.len() - 1], facing) || !self.draft.allows_way(&way) {
            return;
        }
        let form = RoomForm::ordinary(plan, self.rng);
        let room = form.at(way[way.len() - 1], facing, form.doorstep(self.rng));
        self.build(&Proposal { way, room, in_suite: false });
    }
}
