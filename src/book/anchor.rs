//! The names by which one part of a book points at another.

use serde::{Deserialize, Serialize};

use crate::model::{Adventure, MapId};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Anchor(pub(super) String);

impl Anchor {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn of_chapter(name: &str) -> Self {
        Self(format!("chapter-{name}"))
    }

    pub(super) fn of_creature(id: &str) -> Self {
        Self(format!("creature-{id}"))
    }

    /// The chapter of a site that has a map.
    pub fn of_site(id: &str) -> Self {
        Self(format!("site-{id}"))
    }

    pub fn of_town(hex: &str) -> Self {
        Self(format!("town-{hex}"))
    }

    pub fn of_room(level: u32, number: impl std::fmt::Display) -> Self {
        Self(format!("room-{level}.{number}"))
    }

    /// The entry that a number on a map stands for.
    pub fn of_key(adventure: &Adventure, map: &MapId, key: &str) -> Option<Self> {
        Some(match map {
            MapId::Level(number) => Self::of_room(*number, key),
            MapId::Region => Self(format!("hex-{key}")),
            MapId::Site(id) => Self(format!("site-{id}-{key}")),
            MapId::Town(id) => {
                Self(format!("place-{}-{key}", adventure.settlements().iter().find(|town| town.id == *id)?.hex))
            }
            MapId::Section => return None,
        })
    }

    /// Its level and number, if it is a room's.
    pub fn room(&self) -> Option<(u32, u32)> {
        let (level, number) = self.0.strip_prefix("room-")?.split_once('.')?;
        level.parse().ok().zip(number.parse().ok())
    }

    /// Its id, if it is a creature's.
    pub fn creature(&self) -> Option<&str> {
        self.0.strip_prefix("creature-")
    }

    pub fn is_creature(&self) -> bool {
        self.creature().is_some()
    }

    /// Whether it only counts its heading's place in the book, and so changes when those before it do.
    pub fn is_counted(&self) -> bool {
        self.0.starts_with("part-") || self.is_person()
    }

    pub fn is_person(&self) -> bool {
        self.0.starts_with("person-")
    }

    /// Whether it is a keyed hex's, or a place's in a town.
    pub fn is_place(&self) -> bool {
        ["hex-", "place-", "service-"].iter().any(|kind| self.0.starts_with(kind))
    }
}
