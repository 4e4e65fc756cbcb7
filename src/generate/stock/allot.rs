//! Shares the rooms out. The rules' odds fix how many have creatures, traps and specials; the threads decide which.

use super::cast::Cast;
use super::survey::{Chamber, Survey};
use super::territory::{self, Garrison};
use crate::content::{Contents, Role, RoomSize};
use crate::model::{Find, Station};
use crate::seed::Stream;

/// The share of a level's rooms that are kept clear of everything but what they are like.
const QUIET_IN_HUNDRED: u32 = 28;
const FEWEST_MONSTER_ROOMS: usize = 3;

#[derive(Clone)]
pub struct Allotment<'a> {
    pub contents: Contents,
    pub is_quiet: bool,
    /// The place among the level's bands of the faction that is posted here.
    pub band: Option<usize>,
    pub stations: Vec<&'a Station>,
}

fn odds(survey: &Survey) -> Vec<(Contents, u32)> {
    survey.rules.contents.iter().map(|(&contents, &weight)| (contents, weight)).collect()
}

fn monsters(dealt: &[Contents]) -> usize {
    dealt.iter().filter(|&&contents| contents == Contents::Enemy).count()
}

fn raise_monsters(dealt: &mut [Contents], least: usize) {
    let short = least.saturating_sub(monsters(dealt));
    dealt.iter_mut().filter(|it| **it == Contents::Empty).take(short).for_each(|it| *it = Contents::Enemy);
}

/// Posts the factions. Also returns the contents that are left for the other rooms, with one for each of the DM's
/// `waiting` creatures as long as no more than half of all the rooms have monsters.
pub fn deal_all<'a, 'c>(
    survey: &Survey<'a, 'c>,
    waiting: usize,
    rng: &mut Stream,
) -> (Vec<Garrison<'a, 'c>>, Vec<Contents>) {
    let mut dealt = rng.deal(&odds(survey), survey.rooms.len());
    // The odds would leave a small level with hardly anyone to meet.
    let least = (survey.rooms.len() / 2).min(FEWEST_MONSTER_ROOMS);
    raise_monsters(&mut dealt, least);
    let bands = territory::claim(survey, monsters(&dealt) * 2 / 3);
    let lairs = survey.rooms.iter().filter(|chamber| chamber.is_lair()).count();
    let manned = lairs + bands.iter().map(|band| band.posts.len()).sum::<usize>();
    if waiting > 0 {
        raise_monsters(&mut dealt, (manned + waiting).min(survey.rooms.len() / 2));
    }
    for _ in 0..manned {
        dealt.remove(dealt.iter().position(|&contents| contents == Contents::Enemy).unwrap_or(0));
    }
    (bands, dealt)
}

/// The same beside kept rooms, where the factions keep their ground.
pub fn deal_the_rest<'a, 'c>(survey: &Survey<'a, 'c>, rng: &mut Stream) -> (Vec<Garrison<'a, 'c>>, Vec<Contents>) {
    let bands = territory::recall(survey);
    let posts = Vec::from_iter(bands.iter().flat_map(|band| band.posts.iter().copied()));
    let is_manned = |&room: &usize| match survey.rooms[room].kept {
        Some(kept) => kept.contents == Contents::Enemy,
        None => posts.contains(&room) || survey.rooms[room].is_lair(),
    };
    let mut dealt = rng.deal(&odds(survey), survey.fresh().filter(|room| !is_manned(room)).count());
    // Factions hold at most two thirds of the monster rooms.
    let short = (3 * posts.len()).div_ceil(2).saturating_sub(survey.all().filter(is_manned).count());
    dealt.sort();
    dealt.iter_mut().take(short).for_each(|contents| *contents = Contents::Enemy);
    (bands, dealt)
}

/// A lot for every room, kept or not.
pub fn allot<'a>(
    survey: &Survey<'a, '_>,
    bands: &[Garrison],
    mut dealt: Vec<Contents>,
    rng: &mut Stream,
) -> Vec<Allotment<'a>> {
    let lot = |room: usize| {
        let (chamber, band) = (&survey.rooms[room], bands.iter().position(|band| band.posts.contains(&room)));
        let own = if band.is_some() || chamber.is_lair() { Contents::Enemy } else { Contents::Empty };
        Allotment {
            contents: chamber.kept.map_or(own, |kept| kept.contents),
            is_quiet: false,
            band,
            stations: Vec::new(),
        }
    };
    let mut lots = Vec::from_iter(survey.all().map(lot));
    let mut free = rng.shuffled(survey.fresh().filter(|&room| lots[room].contents == Contents::Empty));

    let quiet = rng.deal(&[(true, QUIET_IN_HUNDRED), (false, 100 - QUIET_IN_HUNDRED)], survey.fresh().count());
    let empty = dealt.iter().filter(|&&contents| contents == Contents::Empty).count();
    let mut calm = Vec::from_iter(free.iter().copied().filter(|&room| may_be_quiet(survey, room)));
    // A works' lesser rooms were small.
    calm.sort_by_key(|&room| {
        let (chamber, is_held) = (&survey.rooms[room], bands.iter().any(|band| band.spare.contains(&room)));
        let is_trapped = survey.graph.doorways(chamber.area.id).any(|door| survey.level.doorways[door].trap.is_some());
        let size = RoomSize::of(chamber.footing());
        (!chamber.area.is_closet(), is_trapped, is_held, chamber.area.alcove.is_some(), size, chamber.is_dead_end)
    });
    calm.truncate(quiet.into_iter().filter(|&is_quiet| is_quiet).count().min(empty));
    calm.iter().for_each(|&room| lots[room].is_quiet = true);
    free.retain(|room| !calm.contains(room));

    place_stations(survey, bands, &mut lots, rng);
    dealt.retain(|&contents| contents != Contents::Empty);
    // One trap goes first, to claim the vault.
    dealt.sort_by_key(|&contents| {
        [Contents::Special, Contents::Enemy, Contents::Trap].iter().position(|&it| it == contents)
    });
    let first_trap = dealt.iter().position(|&contents| contents == Contents::Trap);
    first_trap.into_iter().for_each(|trap| dealt[..=trap].rotate_right(1));
    for contents in dealt {
        let appeal = |(i, &room): (usize, &usize)| (i, suitability(&survey.rooms[room], &lots[room], contents));
        let Some(chosen) = rng.weighted(free.iter().enumerate().map(appeal)) else { break };
        lots[free.swap_remove(chosen)].contents = contents;
    }
    lots
}

fn may_be_quiet(survey: &Survey, room: usize) -> bool {
    let chamber = &survey.rooms[room];
    let is_plain = chamber.role.is_none() && matches!(chamber.area.role, Role::Plain | Role::Entry);
    is_plain && chamber.is_open && chamber.area.chasm.is_none() && survey.owed(room).is_empty()
}

/// A station goes to its keeper's seat, or else to a room whose role offers what it asks for.
fn place_stations<'a>(survey: &Survey<'a, '_>, bands: &[Garrison], lots: &mut [Allotment<'a>], rng: &mut Stream) {
    let mut stations = Vec::from_iter(survey.frame.brief.stations_on(survey.level.number));
    stations.sort_by_key(|station| station.keeper.is_none());
    for station in stations {
        let held = survey.all().find(|&room| survey.owed(room).contains(&Find::Mark(station.mark)));
        let seat = bands.iter().find(|band| Some(band.faction.id) == station.keeper).map(|band| band.posts[0]);
        let row = survey.station_row(station);
        let unfitness = |&room: &usize| {
            let (chamber, lot) = (&survey.rooms[room], &lots[room]);
            let is_others = lot.band.is_some_and(|band| !bands[band].faction.serves_villain);
            let is_unfit = !chamber.is_open || chamber.area.is_closet();
            let must_not = (is_unfit, lot.stations.len(), is_others, lot.is_quiet, chamber.area.is_flooded());
            let is_busy = chamber.is_device || lot.band.is_some() || chamber.area.chasm.is_some();
            (must_not, is_busy, !survey.can_host(room, row), chamber.role.is_some())
        };
        let Some(room) = held.or(seat).or_else(|| rng.shuffled(survey.fresh()).into_iter().min_by_key(unfitness))
        else {
            continue;
        };
        lots[room].stations.push(station);
        lots[room].is_quiet = false;
    }
}

fn suitability(chamber: &Chamber, lot: &Allotment, contents: Contents) -> u32 {
    const SURELY: u32 = 1_000_000;
    let (roomy, has_station) = (chamber.footing().min(30) as u32, !lot.stations.is_empty());
    match (contents, chamber.area.role) {
        _ if chamber.area.is_closet() => 0,
        (Contents::Trap, Role::Vault) => SURELY,
        (_, Role::Vault) => 1,
        (Contents::Special, _) if chamber.is_device => 100 * SURELY,
        (Contents::Enemy, Role::Landmark) => SURELY,
        (_, Role::Landmark) => 1,
        _ if chamber.is_device || chamber.area.chasm.is_some() => 2,
        (Contents::Special, _) if has_station => SURELY,
        (Contents::Special, _) if chamber.role.is_some() => 5,
        (Contents::Special, _) if chamber.is_dead_end => 30 * roomy,
        (Contents::Trap, _) if has_station => 1,
        (Contents::Trap, _) if chamber.role.is_some() => 10,
        (_, Role::Entry) => 60,
        (Contents::Enemy, _) if !chamber.is_open => 5 * roomy,
        (Contents::Enemy, _) if has_station => 60 * roomy,
        (Contents::Enemy, _) => 20 * roomy,
        _ => 100 + 10 * roomy,
    }
}

/// A room that was dealt creatures, and can have none, is empty.
pub fn vacate<'a>(mut lots: Vec<Allotment<'a>>, cast: &Cast) -> Vec<Allotment<'a>> {
    for (lot, _) in lots.iter_mut().zip(cast).filter(|(lot, these)| lot.contents == Contents::Enemy && these.is_none())
    {
        lot.contents = Contents::Empty;
    }
    lots
}
