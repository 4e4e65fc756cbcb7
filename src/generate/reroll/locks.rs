//! Keeps a reroll from changing what the DM has locked.

use std::collections::BTreeSet;

use crate::content::english::listed;
use crate::error::{Error, ErrorKind};
use crate::generate::stock::told_of;
use crate::model::{Adventure, AreaId, Handle, Index, Level, LevelGraph, Ref, Target};

/// The locked rooms of a level. Any other part has none.
pub fn rooms_in<'a>(adventure: &'a Adventure, handle: &'a Handle) -> impl Iterator<Item = (AreaId, Target)> + 'a {
    adventure.locked.iter().filter_map(move |lock| match (lock, adventure.target(lock)?) {
        (Handle::Room(id), room @ Target::Room(level, _)) if *handle == Handle::Level(level) => Some((*id, room)),
        _ => None,
    })
}

pub fn refuse_locked(adventure: &Adventure, handle: &Handle, keeps_map: bool) -> Result<(), Error> {
    let name = |handle: &Handle| adventure.target(handle).map(|target| target.to_string()).unwrap_or_default();
    let refuse = |why: String, remedy: String| Err(Error::new(ErrorKind::Locked, why, remedy));
    let unlock = |target: &str| format!("run `delvewright unlock DIR {target}` first");
    let (target, is_locked) = (name(handle), |handle: &Handle| adventure.locked.contains(handle));
    if is_locked(&adventure.lock_for(handle)) {
        return refuse(format!("{target} is locked"), unlock(&target));
    }
    if let Handle::Room(id) = *handle
        && let Some((level, _)) = adventure.area(id)
    {
        let whole = Handle::Level(level.number);
        if is_locked(&whole) {
            return refuse(format!("{target} is on {}, which is locked", name(&whole)), unlock(&name(&whole)));
        }
        let graph = LevelGraph::new(level);
        if let Some((_, teller)) =
            rooms_in(adventure, &whole).find(|(other, _)| told_of(level, &graph, *other).contains(&id))
        {
            return refuse(
                format!("{teller} is locked, and its entry tells of what is in {target}"),
                unlock(&teller.to_string()),
            );
        }
    }
    let rooms: Vec<String> = rooms_in(adventure, handle).map(|(_, room)| room.to_string()).collect();
    match rooms.first() {
        Some(first) if !keeps_map => refuse(
            format!("a new map for {target} would destroy what is locked: {}", listed(&rooms)),
            format!("add --keep map to restock the other rooms, or {}", unlock(first)),
        ),
        _ => Ok(()),
    }
}

/// The rooms of a level that hold what the locked rooms of the others point at, such as a key.
pub fn pointed_at(adventure: &Adventure, number: u32) -> BTreeSet<AreaId> {
    let index = Index::new(adventure);
    let locked =
        adventure.locked.iter().filter_map(|lock| if let Handle::Room(id) = lock { adventure.area(*id) } else { None });
    let refs = locked.filter(|(level, _)| level.number != number).flat_map(|(level, area)| {
        let keys = level.doorways.iter().filter_map(|way| way.key).map(Ref::Key);
        area.room.iter().flat_map(|room| room.texts()).flat_map(|text| text.refs()).chain(keys)
    });
    let movable = refs.filter(|to| matches!(to, Ref::Key(_) | Ref::Weakness | Ref::Mark(_) | Ref::Seat(_)));
    movable
        .filter_map(|to| index.find(to))
        .filter(|(level, _)| level.number == number)
        .map(|(_, area)| area.id)
        .collect()
}

/// What the exits of a level's locked rooms say of the rooms beyond.
fn felt_by_locks(adventure: &Adventure, level: &Level) -> Vec<(AreaId, bool)> {
    let (graph, whole) = (&LevelGraph::new(level), Handle::Level(level.number));
    let felt =
        |id: AreaId| graph.doorways(id).flat_map(move |door| graph.felt_through(level, id, &level.doorways[door]));
    rooms_in(adventure, &whole).flat_map(|(id, _)| felt(id)).collect()
}

/// A locked room's exits gain no new sound.
pub fn hush_neighbours(adventure: &mut Adventure, number: u32, before: &Level) {
    let (was, now) =
        (felt_by_locks(adventure, before), felt_by_locks(adventure, &adventure.levels[number as usize - 1]));
    let is_new = |id: AreaId| now.contains(&(id, true)) && !was.contains(&(id, true));
    let areas = adventure.levels[number as usize - 1].areas.iter_mut().filter(|area| is_new(area.id));
    areas.filter_map(|area| area.room.as_mut()).for_each(|room| room.noise = None);
}

/// Whether a locked room's exits now warn of another fight. That is known only once the new fights are rated.
pub fn are_disturbed(before: &Adventure, after: &Adventure) -> bool {
    let mut levels = before.levels.iter().zip(&after.levels).filter(|_| !before.locked.is_empty());
    levels.any(|(was, now)| felt_by_locks(before, was) != felt_by_locks(after, now))
}
