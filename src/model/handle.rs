//! What a lock or a note is fastened to.

use serde::{Deserialize, Serialize};

use super::region::{Place, Region};
use super::{Adventure, Area, AreaId, Level, Target};
use crate::content::english::{counted, listed};
use crate::error::Error;
use crate::geometry::Hex;

/// A part that exists. Unlike a room's number, it never comes to mean another after a reroll.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Handle {
    Level(u32),
    Room(AreaId),
    Hex(Hex),
    Site(String),
    Town(String),
}

/// Whether something typed is a place's id or its name, which differ after a rename.
fn names(typed: &str, id: &str, name: &str) -> bool {
    let plain = |text: &str| {
        let words = text.to_lowercase().replace('-', " ");
        words.strip_prefix("the ").unwrap_or(&words).replace(|letter: char| !letter.is_alphanumeric(), "")
    };
    typed == id || [id, name].into_iter().any(|known| plain(known) == plain(typed))
}

impl Adventure {
    /// The error says what there is instead.
    pub fn handle(&self, target: &Target) -> Result<Handle, Error> {
        let region = || {
            let message = format!("there is no {target}: the adventure is a dungeon alone");
            self.region.as_ref().ok_or_else(|| Error::usage(message, "name a level or a room, like level:1"))
        };
        match target {
            Target::Level(number) => self.level_or_error(*number).map(|_| Handle::Level(*number)),
            Target::Room(level, number) => {
                let rooms = || self.level(*level).into_iter().flat_map(Level::rooms);
                self.level_or_error(*level)?;
                let hint = format!("use room:{level}.1 to room:{level}.{}", rooms().count());
                let found = rooms().find(|(area, _)| area.number == *number).map(|(area, _)| Handle::Room(area.id));
                found.ok_or_else(|| Error::usage(format!("there is no room {level}.{number}"), hint))
            }
            Target::Hex(number) => hex(region()?, number),
            Target::Site(id) => site(region()?, id),
            Target::Town(id) => town(region()?, id),
        }
    }

    fn level_or_error(&self, number: u32) -> Result<&Level, Error> {
        let count = self.levels.len();
        let hint = if count == 1 { "use level:1".to_owned() } else { format!("use level:1 to level:{count}") };
        let message = format!("there is no level {number}: the adventure has {}", counted(count, "level"));
        self.level(number).ok_or_else(|| Error::usage(message, hint))
    }

    /// None once the part has gone.
    pub fn target(&self, handle: &Handle) -> Option<Target> {
        Some(match handle {
            Handle::Level(number) => Target::Level(self.level(*number)?.number),
            Handle::Room(id) => self.area(*id).map(|(level, area)| Target::Room(level.number, area.number))?,
            Handle::Hex(hex) => {
                self.region.as_ref()?.land.tiles.contains(*hex).then(|| Target::Hex(hex.to_string()))?
            }
            Handle::Site(id) => Target::Site(self.site(id)?.id.clone()),
            Handle::Town(id) => Target::Town(self.settlements().iter().find(|town| town.id == *id)?.id.clone()),
        })
    }

    pub fn area(&self, id: AreaId) -> Option<(&Level, &Area)> {
        self.levels.iter().find_map(|level| Some((level, level.area(id)?)))
    }

    pub fn site(&self, id: &str) -> Option<&Place> {
        self.region.as_ref()?.places.iter().find(|place| place.id == id)
    }

    pub fn hex_of(&self, handle: &Handle) -> Option<Hex> {
        match handle {
            Handle::Level(_) | Handle::Room(_) => None,
            Handle::Hex(hex) => Some(*hex),
            Handle::Site(id) => self.site(id).map(|place| place.hex),
            Handle::Town(id) => self.settlements().iter().find(|town| town.id == *id).map(|town| town.hex),
        }
    }

    /// A hex and what stands in it are rerolled together, so they share one lock.
    pub fn lock_for(&self, handle: &Handle) -> Handle {
        self.hex_of(handle).map_or_else(|| handle.clone(), Handle::Hex)
    }

    /// False if it was so already.
    pub fn set_lock(&mut self, target: &Target, is_locked: bool) -> Result<bool, Error> {
        let lock = self.lock_for(&self.handle(target)?);
        Ok(if is_locked { self.locked.insert(lock) } else { self.locked.remove(&lock) })
    }
}

fn hex(region: &Region, number: &str) -> Result<Handle, Error> {
    let hex: Hex =
        number.parse().map_err(|why| Error::usage(why, "give its column and then its row, like hex:0507"))?;
    let tiles = &region.land.tiles;
    tiles.contains(hex).then_some(Handle::Hex(hex)).ok_or_else(|| {
        let last = tiles.hexes().last().unwrap_or(hex);
        Error::usage(format!("hex {hex} is off the map"), format!("use hex:0101 to hex:{last}"))
    })
}

fn site(region: &Region, id: &str) -> Result<Handle, Error> {
    let exact = region.places.iter().find(|place| place.id == id);
    let place = exact.or_else(|| region.places.iter().find(|place| names(id, &place.id, &place.name)));
    place.map(|place| Handle::Site(place.id.clone())).ok_or_else(|| {
        let hint = match (town(region, id), region.places.first()) {
            (Err(_), Some(first)) => format!("each site's entry gives its id, like site:{}", first.id),
            _ => format!("for a settlement, use town:{id}"),
        };
        Error::usage(format!("there is no site {id:?}"), hint)
    })
}

fn town(region: &Region, id: &str) -> Result<Handle, Error> {
    let found = region.settlements.iter().find(|town| names(id, &town.id, &town.name));
    found.map(|town| Handle::Town(town.id.clone())).ok_or_else(|| {
        let targets: Vec<String> = region.settlements.iter().map(|town| format!("town:{}", town.id)).collect();
        Error::usage(format!("there is no town {id:?}"), format!("the towns are {}", listed(&targets)))
    })
}
