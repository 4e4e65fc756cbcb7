//! How a user names a part of an adventure.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// A part of an adventure. It parses from, and prints as, the command line's `level:3`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Target {
    /// A dungeon level, counted from 1.
    Level(u32),
    /// A room, by its level and its number there: `Room(3, 14)` is 3.14.
    Room(u32, u32),
    /// A hex of the region, by its number, such as `0507`.
    Hex(String),
    /// A keyed site, by its id in the plan.
    Site(String),
    /// A settlement, by its id in the plan.
    Town(String),
    /// A numbered place in a settlement: `Building("dunmow", 3)` is T3, or `town:dunmow/3`.
    Building(String, u32),
    /// A numbered area of a site's map, as in `site:old-mill/2`.
    SiteArea(String, u32),
    /// All that belongs to no one place: the background, hooks, clock, factions, rumours and quests.
    Story,
}

impl Target {
    /// What it is rerolled with.
    pub(crate) fn whole(self) -> Self {
        match self {
            Self::Building(town, _) => Self::Town(town),
            Self::SiteArea(site, _) => Self::Site(site),
            whole => whole,
        }
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.to_lowercase();
        let room = |label: &str| {
            let (level, number) = label.split_once('.')?;
            Some(Self::Room(level.parse().ok()?, number.parse().ok()?))
        };
        let target = match lower.split_once(':').map(|(kind, which)| (kind.trim(), which.trim())) {
            Some(("level", number)) => number.parse().ok().map(Self::Level),
            Some(("room", label)) => room(label),
            Some(("hex", number)) => Some(Self::Hex(format!("{number:0>4}"))),
            Some((kind @ ("site" | "town"), within)) if within.contains('/') => {
                within.rsplit_once('/').and_then(|(id, number)| {
                    let (id, number) =
                        (id.trim().replace(' ', "-"), number.trim().trim_start_matches('t').parse().ok()?);
                    Some(if kind == "site" { Self::SiteArea(id, number) } else { Self::Building(id, number) })
                })
            }
            Some(("site", id)) => Some(Self::Site(id.replace(' ', "-"))),
            Some(("town", id)) => Some(Self::Town(id.replace(' ', "-"))),
            Some(_) => None,
            None if lower.trim() == "story" => Some(Self::Story),
            None => room(lower.trim()),
        };
        let hint = "name one like level:3, room:3.14, hex:0507, site:ID or town:ID";
        target.ok_or_else(|| Error::usage(format!("unknown target {text:?}"), hint))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Level(number) => write!(f, "level:{number}"),
            Self::Room(level, number) => write!(f, "room:{level}.{number}"),
            Self::Hex(number) => write!(f, "hex:{number}"),
            Self::Site(id) => write!(f, "site:{id}"),
            Self::Town(id) => write!(f, "town:{id}"),
            Self::Building(id, number) => write!(f, "town:{id}/{number}"),
            Self::SiteArea(id, number) => write!(f, "site:{id}/{number}"),
            Self::Story => f.write_str("story"),
        }
    }
}

impl TryFrom<String> for Target {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Target> for String {
    fn from(target: Target) -> Self {
        target.to_string()
    }
}
