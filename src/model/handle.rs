//! What a lock, a note or an edit is fastened to.

use serde::{Deserialize, Serialize};

use super::region::{HexPlace, Region};
use super::town::Town;
use super::{Adventure, Area, AreaId, Feature, Group, Level, Room, Target};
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
    /// A town's or a site's id, a number on its map, and that map's `ink`, since a new map has the same numbers.
    Building(String, u32, u32),
    SiteArea(String, u32, u32),
    Story,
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
            Target::Building(id, number) => {
                let hex = self.hex_of(&town(region()?, id)?);
                let mut towns = self.settlements().iter().zip(&self.towns).filter(|(_, town)| Some(town.hex) == hex);
                let found = towns.find(|(_, town)| town.place(*number).is_some());
                let found =
                    found.map(|(settlement, town)| Handle::Building(settlement.id.clone(), *number, town.layout.ink));
                found.ok_or_else(|| {
                    Error::usage(format!("there is no {target}"), "give the number that follows the T in its key")
                })
            }
            Target::SiteArea(id, number) => {
                let hex = self.hex_of(&site(region()?, id)?);
                let map = self
                    .site_maps
                    .iter()
                    .find(|map| map.hex == hex && (1..=map.areas.len()).contains(&(*number as usize)));
                let found = map.map(|map| Handle::SiteArea(map.id.clone(), *number, map.plan.ink));
                found.ok_or_else(|| Error::usage(format!("there is no {target}"), "give a number from the site's map"))
            }
            Target::Story => Ok(Handle::Story),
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
            Handle::Building(id, number, ink) => {
                self.town(id).filter(|town| town.layout.ink == *ink).map(|_| Target::Building(id.clone(), *number))?
            }
            Handle::SiteArea(id, number, ink) => {
                self.site_map(id).filter(|map| map.plan.ink == *ink).map(|_| Target::SiteArea(id.clone(), *number))?
            }
            Handle::Story => Target::Story,
        })
    }

    pub fn town(&self, id: &str) -> Option<&Town> {
        self.settlements().iter().zip(&self.towns).find(|(settlement, _)| settlement.id == id).map(|(_, town)| town)
    }

    pub fn title_of(&self, part: &Handle) -> Option<&str> {
        Some(match part {
            Handle::Level(number) => &self.level(*number)?.title,
            Handle::Room(id) => &self.area(*id)?.1.room.as_ref()?.title,
            Handle::Hex(_) | Handle::Site(_) | Handle::Town(_) => self.region.as_ref()?.name_at(self.hex_of(part)?)?,
            Handle::Building(id, number, _) => &self.town(id)?.place(*number)?.name,
            Handle::SiteArea(id, number, _) => &self.site_map(id)?.areas.get((*number as usize).checked_sub(1)?)?.title,
            Handle::Story => &self.story.title,
        })
    }

    pub fn room_mut(&mut self, id: AreaId) -> Option<&mut Room> {
        self.levels.iter_mut().flat_map(|level| &mut level.areas).find(|area| area.id == id)?.room.as_mut()
    }

    /// The things of a room, or of a site's area.
    pub fn features(&self, part: &Handle) -> Option<&[Feature]> {
        match part {
            Handle::Room(id) => Some(&self.area(*id)?.1.room.as_ref()?.features),
            Handle::SiteArea(id, number, _) => {
                Some(&self.site_map(id)?.areas.get((*number as usize).checked_sub(1)?)?.features)
            }
            _ => None,
        }
    }

    pub fn features_mut(&mut self, part: &Handle) -> Option<&mut Vec<Feature>> {
        match part {
            Handle::Room(id) => Some(&mut self.room_mut(*id)?.features),
            Handle::SiteArea(id, number, _) => {
                let map = self.site_maps.iter_mut().find(|map| map.id == *id)?;
                Some(&mut map.areas.get_mut((*number as usize).checked_sub(1)?)?.features)
            }
            _ => None,
        }
    }

    /// None for a part that cannot have creatures of its own.
    pub fn groups_in(&self, part: &Handle) -> Option<Vec<Group>> {
        match part {
            Handle::Site(id) => Some(self.site(id)?.groups.clone()),
            _ => Some(self.features(part)?.iter().flat_map(|feature| feature.groups.clone()).collect()),
        }
    }

    pub fn area(&self, id: AreaId) -> Option<(&Level, &Area)> {
        self.levels.iter().find_map(|level| Some((level, level.area(id)?)))
    }

    pub fn site(&self, id: &str) -> Option<&HexPlace> {
        self.region.as_ref()?.places.iter().find(|place| place.id == id)
    }

    pub fn hex_of(&self, handle: &Handle) -> Option<Hex> {
        match handle {
            Handle::Level(_) | Handle::Room(_) | Handle::Story => None,
            Handle::Hex(hex) => Some(*hex),
            Handle::Site(id) | Handle::SiteArea(id, ..) => self.site(id).map(|place| place.hex),
            Handle::Town(id) | Handle::Building(id, ..) => {
                self.settlements().iter().find(|town| town.id == *id).map(|town| town.hex)
            }
        }
    }

    /// A hex and what stands in it are rerolled together, so they share one lock.
    pub fn lock_for(&self, handle: &Handle) -> Handle {
        self.hex_of(handle).map_or_else(|| handle.clone(), Handle::Hex)
    }

    /// False if it was so already.
    pub fn set_lock(&mut self, target: &Target, is_locked: bool) -> Result<bool, Error> {
        if *target == Target::Story {
            return Err(Error::usage(
                "the story is never rerolled, so it has no lock",
                "name a level, room, hex or town",
            ));
        }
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
