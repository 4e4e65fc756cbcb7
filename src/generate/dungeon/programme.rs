//! The rooms that a level's works call for, each dug with its size and shape beside the one that it follows.

use std::collections::BTreeSet;

use petgraph::graph::NodeIndex;

use super::draft::{LevelDraft, Proposal};
use super::form::RoomForm;
use crate::content::{Content, Plan, Role, RoomSize, StationRow, Wetness, WorksRole, WorksRow};
use crate::geometry::border::Edge;
use crate::geometry::{Cell, Shape};
use crate::model::{Area, AreaId, Brief, Duty, Level};
use crate::seed::Stream;

/// From this many rooms, a vault lies behind the landmark.
pub const VAULT_LEVEL: u32 = 10;

/// The share of a level's rooms that roles may take, so that a small one still has quiet rooms.
const ROLES_IN_TEN: usize = 6;
/// How far a role may stand outside the footprint.
const LEEWAY: i32 = 3;
const TRIES: usize = 24;

/// One works, and which of its roles the level has room for, in their order.
#[derive(Clone)]
pub struct Wing<'c> {
    pub works: &'c WorksRow,
    pub roles: Vec<usize>,
}

impl<'c> Wing<'c> {
    /// The first is the level's own, with its way in and its landmark.
    pub fn all_of(brief: &Brief, number: u32, plot: &str, content: &'c Content) -> Vec<Self> {
        let level = &brief.levels[number as usize - 1];
        let is_here = |row: &&StationRow| brief.stations_on(number).any(|station| station.row == row.id);
        let stations: Vec<&StationRow> = content.stations_of(plot).filter(is_here).collect();
        let rooms = level.rooms as usize / level.works.len().max(1);
        let works = level.works.iter().filter_map(|id| content.works(id));
        works.map(|works| Self::of(works, rooms, &stations)).collect()
    }

    /// The way in and the great room come first, then the device, and then whatever a station could use.
    fn of(works: &'c WorksRow, rooms: usize, stations: &[&StationRow]) -> Self {
        let most = (rooms * ROLES_IN_TEN / 10).max(rooms.min(5));
        let vault = works.vault().filter(|_| rooms >= super::VAULT_LEVEL as usize);
        let mut roles = Vec::from_iter(works.heart().into_iter().chain(vault));
        roles.extend((!works.roles.is_empty() && !roles.contains(&0)).then_some(0));
        let device = Vec::from_iter(works.device().filter(|role| !roles.contains(role)));
        if roles.len() + device.len() <= most {
            roles.extend(device);
        }
        let is_wanted = |role: &WorksRole| stations.iter().any(|station| role.host_for(station.thing()).is_some());
        let is_left = |role: &usize| !roles.contains(role) && Some(*role) != works.vault();
        let mut rest = Vec::from_iter((0..works.roles.len()).filter(is_left));
        rest.sort_by_key(|&role| !is_wanted(&works.roles[role]));
        roles.extend(rest);
        roles.truncate(most);
        roles.sort();
        Self { works, roles }
    }

    pub fn duty(&self, role: usize) -> Duty {
        Duty { works: self.works.id.clone(), role: self.works.roles[role].id.clone() }
    }

    pub(super) fn has_its_device(&self, draft: &LevelDraft) -> bool {
        let is_dug = |role| draft.graph.node_weights().any(|space| space.duty == Some(self.duty(role)));
        self.works.device().filter(|role| self.roles.contains(role)).all(is_dug)
    }

    /// The nearest earlier role on the way to one that the level has.
    pub fn before(&self, role: usize) -> Option<usize> {
        std::iter::successors(self.works.before(role), |&role| self.works.before(role))
            .find(|earlier| self.roles.contains(earlier))
    }
}

/// Digs the level's own wing outwards from its landmark, with the roles that lead to it heading for the way in.
pub fn dig_main(draft: &mut LevelDraft, wing: &Wing, way_in: Option<NodeIndex>, wanted: usize, rng: &mut Stream) {
    let with_role = |draft: &LevelDraft, roles: &[Role]| {
        draft.graph.node_indices().find(|&node| roles.contains(&draft.graph[node].role))
    };
    let fixed = [
        (wing.works.heart(), draft.heart),
        (wing.works.vault(), with_role(draft, &[Role::Vault])),
        (Some(0), way_in),
        (wing.works.heart().and_then(|heart| wing.before(heart)), draft.antechamber),
    ];
    let mut dug: Vec<(usize, NodeIndex)> = Vec::new();
    for (role, node) in fixed.into_iter().filter_map(|(role, node)| role.zip(node)) {
        if wing.roles.contains(&role) && dug.iter().all(|(known, _)| *known != role) {
            draft.graph[node].duty = Some(wing.duty(role));
            dug.push((role, node));
        }
    }
    let towards = way_in.map(|node| draft.graph[node].footing.body.middle());
    dig_the_rest(draft, wing, dug, towards, wanted, rng);
}

/// Digs a further wing, starting from the edge of what there is.
pub fn dig_wing(draft: &mut LevelDraft, wing: &Wing, wanted: usize, rng: &mut Stream) {
    let Some(&first) = wing.roles.first() else { return };
    let newest =
        Vec::from_iter(draft.graph.node_indices().rev().filter(|&node| draft.graph[node].is_room()).take(TRIES));
    let start = newest.into_iter().find_map(|parent| dig(draft, wing, first, parent, None, wanted, rng));
    start.into_iter().for_each(|start| dig_the_rest(draft, wing, vec![(first, start)], None, wanted, rng));
}

fn dig_the_rest(
    draft: &mut LevelDraft,
    wing: &Wing,
    mut dug: Vec<(usize, NodeIndex)>,
    way_in: Option<Cell>,
    wanted: usize,
    rng: &mut Stream,
) {
    let mut left = Vec::from_iter(wing.roles.iter().copied().filter(|role| dug.iter().all(|it| it.0 != *role)));
    let footprint = draft.limits;
    draft.limits = footprint.grown(LEEWAY);
    let adjoin = |a: usize, b: usize| wing.before(a) == Some(b) || wing.before(b) == Some(a);
    while !left.is_empty() {
        // The way in is tried last, since it is joined to the rest afterwards.
        let is_anchor = |role: usize| role != 0 || way_in.is_none();
        let next = left.iter().position(|&role| dug.iter().any(|it| is_anchor(it.0) && adjoin(role, it.0)));
        let role = left.remove(next.unwrap_or(0));
        let mut parents = dug.clone();
        parents.sort_by_key(|&(other, _)| (!adjoin(role, other), !is_anchor(other), role.abs_diff(other)));
        let node = parents.into_iter().find_map(|(other, parent)| {
            let towards = way_in.filter(|_| wing.before(other) == Some(role));
            dig(draft, wing, role, parent, towards, wanted, rng)
        });
        dug.extend(node.map(|node| (role, node)));
    }
    draft.limits = footprint;
}

fn dig(
    draft: &mut LevelDraft,
    wing: &Wing,
    role: usize,
    parent: NodeIndex,
    towards: Option<Cell>,
    wanted: usize,
    rng: &mut Stream,
) -> Option<NodeIndex> {
    let plan = draft.zoning.main;
    let mut sites: Vec<Edge> = rng.shuffled(draft.graph[parent].sites.iter().copied().filter(|_| draft.rooms < wanted));
    sites.retain(|&(cell, out)| (1..=4).all(|steps| draft.is_rock(cell.go(out, steps))));
    let remoteness = |(cell, out): Edge| towards.map_or(0, |goal| cell.go(out, 6).distance(goal) / 6);
    sites.sort_by_key(|&site| (draft.off_centre(parent, site), remoteness(site)));
    let row = &wing.works.roles[role];
    let node = sites.into_iter().take(TRIES).find_map(|(cell, out)| {
        let size = if row.size == RoomSize::Landmark { RoomSize::Large } else { row.size };
        let form = RoomForm::sized(plan, size, row.shape, rng);
        let can_adjoin = plan == Plan::Halls && !matches!(form.shape, Shape::Round | Shape::Octagon);
        let shortest = if can_adjoin { rng.range(0, 1) } else { rng.range(1, 2) };
        (shortest..=3).find_map(|gap| {
            let way = (0..=gap + 1).map(|steps| cell.go(out, steps)).collect();
            let room = form.at(cell.go(out, gap + 1), out, form.doorstep(rng));
            draft.build(&Proposal { way, room, in_suite: false })
        })
    })?;
    draft.graph[node].duty = Some(wing.duty(role));
    Some(node)
}

/// Gives the rooms of a level that keeps its map the roles of other works, by their size and their water.
pub fn convert(level: &mut Level, wings: &[Wing], kept: &BTreeSet<AreaId>) {
    let mut rooms = Vec::from_iter(level.areas.iter_mut().filter(|area| area.is_room() && !kept.contains(&area.id)));
    rooms.iter_mut().for_each(|area| area.duty = None);
    let last = rooms.last().map_or(1, |area| area.number as usize);
    for (i, wing) in wings.iter().enumerate() {
        for &role in &wing.roles {
            let row = &wing.works.roles[role];
            let place: &[Role] = match Some(role).filter(|_| i == 0) {
                own @ Some(_) if own == wing.works.heart() => &[Role::Landmark, Role::Lair],
                own @ Some(_) if own == wing.works.vault() => &[Role::Vault],
                Some(0) => &[Role::Entry],
                _ => &[Role::Plain],
            };
            let will_do = |area: &&mut &mut Area| {
                let suits_water = row
                    .water
                    .is_none_or(|water| !area.water.is_empty() && area.is_flooded() == (water == Wetness::Flood));
                area.duty.is_none() && !area.is_closet() && place.contains(&area.role) && suits_water
            };
            let miss = |area: &&mut &mut Area| {
                (
                    // Each wing has its own stretch of the level.
                    (area.number as usize - 1) * wings.len() / last != i,
                    row.water.is_none() && !area.water.is_empty(),
                    area.chasm.is_some(),
                    RoomSize::of(area.floor_cells()) != row.size,
                )
            };
            rooms
                .iter_mut()
                .filter(will_do)
                .min_by_key(miss)
                .into_iter()
                .for_each(|area| area.duty = Some(wing.duty(role)));
        }
    }
}
