//! Refuses a reroll that would change what the DM has locked.

use crate::content::english::listed;
use crate::error::{Error, ErrorKind};
use crate::model::{Adventure, AreaId, Handle, Target};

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
        let hosts = level.rooms().filter(|(_, room)| room.features.iter().any(|it| it.half_of == Some(id)));
        if let Some(host) = hosts.map(|(area, _)| Handle::Room(area.id)).find(is_locked) {
            let why = format!("half of the special in {target} is in {}, which is locked", name(&host));
            return refuse(why, unlock(&name(&host)));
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
