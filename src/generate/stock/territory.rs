//! Gives each faction of a level joined rooms, posts its members in them, and works out who answers an alarm.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::folk::fits;
use super::survey::Survey;
use crate::content::{Role, Ruleset, SituationRow, StationRow, fact};
use crate::generate::bestiary::Species;
use crate::geometry::search::{Visit, breadth_first, way_back};
use crate::model::{Area, AreaId, Faction, FactionPost, Holding};

const MOST_POSTS: usize = 4;
/// In feet a round, for creatures that are slower or have no legs.
const SLOWEST: u32 = 20;

/// A faction as one level has it.
pub struct Garrison<'a, 'c> {
    pub faction: &'a Faction,
    pub species: Species<'c>,
    pub situation: Option<&'c SituationRow>,
    pub holding: Holding,
    /// The rooms that it occupies, with its seat first, and those that it holds besides.
    pub posts: Vec<usize>,
    pub spare: Vec<usize>,
    /// Whether its leader is on this level.
    pub is_home: bool,
}

impl<'a, 'c> Garrison<'a, 'c> {
    fn of(survey: &Survey<'a, 'c>, holding: Holding) -> Option<Self> {
        let (faction, number) = (survey.frame.brief.faction(holding.faction)?, survey.level.number);
        let posts = Vec::from_iter(holding.posts.iter().filter_map(|post| survey.room_of(post.room)));
        let rooms = holding.areas.iter().filter_map(|&area| survey.room_of(area));
        Some(Self {
            faction,
            species: Species::by_id(survey.content, &faction.creature).filter(|_| !posts.is_empty())?,
            situation: faction.situation_on(number).and_then(|it| survey.content.situation(&it.row)),
            spare: rooms.filter(|room| !posts.contains(room)).collect(),
            posts,
            holding,
            is_home: faction.levels.first() == Some(&number),
        })
    }
}

/// The factions on the ground that they have.
pub fn recall<'a, 'c>(survey: &Survey<'a, 'c>) -> Vec<Garrison<'a, 'c>> {
    survey.level.holdings.iter().map_while(|holding| Garrison::of(survey, holding.clone())).collect()
}

/// The factions share at most `posts` rooms, and each has at least one.
pub fn claim<'a, 'c>(survey: &Survey<'a, 'c>, posts: usize) -> Vec<Garrison<'a, 'c>> {
    let (level, brief) = (survey.level, survey.frame.brief);
    let mut factions = Vec::from_iter(brief.factions.iter().filter(|faction| faction.levels.contains(&level.number)));
    factions.sort_by_key(|faction| (faction.stair.is_none(), !faction.serves_villain));
    let landing =
        |faction: &Faction| level.landings().find(|(_, alcove)| Some(alcove.stair) == faction.stair).map(|it| it.0.id);
    let lair = survey.rooms.iter().filter(|chamber| chamber.is_lair()).map(|chamber| chamber.area.id);
    let mut taken: BTreeSet<AreaId> = factions.iter().filter_map(|faction| landing(faction)).chain(lair).collect();
    let (mut left, mut bands) = (posts, Vec::<Garrison>::new());
    for (i, faction) in factions.iter().enumerate() {
        let Some(species) = Species::by_id(survey.content, &faction.creature) else { continue };
        let station = brief
            .stations_on(level.number)
            .find(|station| station.keeper == Some(faction.id))
            .and_then(|it| survey.station_row(it));
        let is_first = bands.iter().all(|band| band.faction.stair.is_some());
        let Some(start) = landing(faction).or_else(|| free_ground(survey, species, station, is_first, &taken)) else {
            continue;
        };
        let wanted = left.div_ceil(factions.len() - i).clamp(1, MOST_POSTS);
        // On a small level, each faction that is still to come must be left a room.
        let is_free = |area: &&Area| area.id != start && area.role != Role::Vault && !taken.contains(&area.id);
        let free = survey.rooms.iter().map(|chamber| chamber.area).filter(is_free).count();
        let to_come = factions[i + 1..].iter().filter(|faction| faction.stair.is_none()).count();
        let areas = spread(survey, start, 1 + wanted.min(free.saturating_sub(to_come)), &taken);
        let mut rooms = Vec::from_iter(areas.iter().filter_map(|&area| survey.room_of(area)));
        let is_start = |room: usize| survey.rooms[room].area.id == start;
        let is_dry_enough = |room: usize| !survey.rooms[room].area.is_flooded() || species.facts().any(fact!("swims"));
        rooms.retain(|&room| is_start(room) || fits(survey, species.creature, room) && is_dry_enough(room));
        rooms.sort_by_key(|&room| {
            (!is_start(room), survey.rooms[room].is_device, Reverse(survey.rooms[room].footing()))
        });
        rooms.truncate(wanted);
        // The seat is first.
        rooms.sort_by_key(|&room| {
            let (chamber, hosts) = (&survey.rooms[room], survey.can_host(room, station));
            (chamber.area.alcove.is_some(), chamber.is_device, !hosts, Reverse(chamber.footing()))
        });
        left = left.saturating_sub(rooms.len());
        taken.extend(&areas);
        bands.extend(Garrison::of(survey, hold(survey, faction, species, areas, &rooms)));
    }
    bands
}

/// For the first faction, the great room or the nearest to it; after that, the room furthest from what is taken.
/// A lieutenant takes instead a room that can host the station.
fn free_ground(
    survey: &Survey,
    species: Species,
    station: Option<&StationRow>,
    is_first: bool,
    taken: &BTreeSet<AreaId>,
) -> Option<AreaId> {
    let heart = survey.rooms[survey.outwards()[0]].area.id;
    let mut order = survey.graph.walk(survey.level, [heart], |_, _| true);
    if !is_first {
        order = survey.graph.walk(survey.level, taken.iter().copied(), |_, _| true);
        order.reverse();
    }
    let rooms = order.into_iter().filter(|area| !taken.contains(area)).filter_map(|area| survey.room_of(area));
    let unfitness = |&room: &usize| {
        let chamber = &survey.rooms[room];
        let is_good = chamber.is_open
            && fits(survey, species.creature, room)
            && chamber.area.alcove.is_none()
            && !chamber.area.is_flooded()
            && chamber.footing() >= 6;
        (!is_good, chamber.is_device, !survey.can_host(room, station))
    };
    let best = rooms.filter(|&room| survey.rooms[room].area.role != Role::Vault).min_by_key(unfitness)?;
    Some(survey.rooms[best].area.id)
}

/// The nearest rooms to `start` by unhidden, unlocked ways, and the passages that join them.
fn spread(survey: &Survey, start: AreaId, rooms: usize, taken: &BTreeSet<AreaId>) -> Vec<AreaId> {
    let level = survey.level;
    let onward = move |area: AreaId| {
        let ways = survey.graph.doorways(area).map(move |way| &level.doorways[way]).filter(|way| way.is_free());
        let is_vault = move |next: AreaId| level.area(next).is_some_and(|next| next.role == Role::Vault);
        ways.map(move |way| way.beyond(area)).filter(move |&next| !taken.contains(&next) && !is_vault(next))
    };
    let mut came_from = BTreeMap::new();
    let enters =
        |Visit { at, from, .. }: Visit<AreaId>| !came_from.contains_key(&at) && came_from.insert(at, from).is_none();
    let reached = breadth_first([start], onward, enters).map(|visit| visit.at);
    let found = Vec::from_iter(reached.filter(|&area| survey.room_of(area).is_some()).take(rooms));
    let held = BTreeSet::from_iter(found.into_iter().flat_map(|room| way_back(room, |area| Some(came_from[&area]))));
    held.into_iter().collect()
}

/// A round to take up arms, and then the walk.
pub fn rounds_to_answer(species: Species, feet: u32, rules: &Ruleset) -> u32 {
    1 + feet.div_ceil(species.version(rules).feet_a_round.max(SLOWEST))
}

fn hold(survey: &Survey, faction: &Faction, species: Species, areas: Vec<AreaId>, rooms: &[usize]) -> Holding {
    let mut holding = Holding { faction: faction.id, areas, posts: Vec::new() };
    let id = |room: usize| survey.rooms[room].area.id;
    // Rooms are numbered from the way in, so the lowest on the border is the first that strangers come to.
    let on_border = |room: &usize| holding.borders(survey.level, id(*room));
    let guard = rooms[1..].iter().copied().filter(on_border).min().or(rooms.iter().copied().find(on_border));
    let post = |&room: &usize| {
        let feet = holding.distances(survey.level, id(room));
        let others = rooms.iter().filter(|&&other| other != room).map(|&other| id(other));
        let answer = |other| Some((other, rounds_to_answer(species, *feet.get(&other)?, survey.rules)));
        let mut help = Vec::from_iter(others.filter_map(answer));
        help.sort_by_key(|&(other, rounds)| (rounds, other));
        FactionPost { room: id(room), is_guard: guard == Some(room), help }
    };
    holding.posts = rooms.iter().map(post).collect();
    holding
}
