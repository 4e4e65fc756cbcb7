//! Finds the place that a reference means.

use std::collections::BTreeMap;

use super::region::Region;
use super::{Adventure, Area, Find, Level, Ref, Settlement};
use crate::content::Role;

pub struct Index<'a> {
    rooms: BTreeMap<Ref, (&'a Level, &'a Area)>,
    settlements: &'a [Settlement],
    region: Option<&'a Region>,
}

impl<'a> Index<'a> {
    pub fn new(adventure: &'a Adventure) -> Self {
        let mut places = BTreeMap::new();
        for level in &adventure.levels {
            for area in &level.areas {
                let finds = area.room.iter().flat_map(|room| &room.finds).filter_map(|find| match find {
                    Find::Key(key) => Some(Ref::Key(*key)),
                    Find::Weakness => Some(Ref::Weakness),
                    Find::Clue => None,
                });
                let stair = area.alcove.as_ref().map(|alcove| Ref::Stair(alcove.stair, level.number));
                let lair = (area.role == Role::Lair).then_some(Ref::Lair);
                places.extend(finds.chain(stair).chain(lair).chain([Ref::Area(area.id)]).map(|to| (to, (level, area))));
            }
            for doorway in &level.doorways {
                // A lock goes by the name of its room; between two rooms, the one further in.
                let room =
                    [doorway.b, doorway.a].into_iter().filter_map(|id| level.area(id)).find(|area| area.is_room());
                places.extend(doorway.key.zip(room).map(|(key, room)| (Ref::Lock(key), (level, room))));
            }
        }
        Self { rooms: places, settlements: adventure.settlements(), region: adventure.region.as_ref() }
    }

    pub fn find(&self, to: Ref) -> Option<(&'a Level, &'a Area)> {
        self.rooms.get(&to).copied()
    }

    /// Such as `3.14`. Only an adventure that fails `check` has references without one.
    pub fn label(&self, to: Ref) -> String {
        let label = match to {
            Ref::Hex(hex) => Some(hex.to_string()),
            Ref::Site(hex) => self.region.and_then(|region| region.name_at(hex)).map(|name| format!("{name} ({hex})")),
            Ref::Town(hex) => self.settlements.iter().find(|town| town.hex == hex).map(|town| town.name.clone()),
            Ref::Place(_, number) => Some(format!("T{number}")),
            _ => self.find(to).map(|(level, area)| level.label(area)),
        };
        label.unwrap_or_else(|| "?".to_owned())
    }
}
