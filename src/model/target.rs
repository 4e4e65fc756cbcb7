//! How a user names a part of an adventure.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// A part of an adventure. It parses from, and prints as, the command line's `level:3`.
#[derive(Clone, Debug, PartialEq, Eq)]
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
            Some(("site", id)) => Some(Self::Site(id.replace(' ', "-"))),
            Some(("town", id)) => Some(Self::Town(id.replace(' ', "-"))),
            Some(_) => None,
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
        }
    }
}
