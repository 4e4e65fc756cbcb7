//! The options that an adventure was made with, and their limits.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::error::Error;

const LEVELS: RangeInclusive<u32> = 1..=30;
const ROOMS: RangeInclusive<u32> = 3..=500;
const PARTY_LEVELS: RangeInclusive<u32> = 1..=20;
const PARTY_SIZES: RangeInclusive<u32> = 1..=12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub levels: u32,
    pub rooms: [u32; 2],
    pub system: String,
    pub party_level: u32,
    pub party_size: u32,
    pub theme: Option<String>,
}

impl Settings {
    /// The level at which tables are read for a level of the dungeon.
    pub fn danger(&self, level: u32) -> u32 {
        self.party_level + level - 1
    }

    pub fn check_ranges(&self) -> Result<(), Error> {
        let [fewest, most] = self.rooms;
        let figures = [
            ("levels", self.levels, LEVELS),
            ("rooms", fewest, ROOMS),
            ("rooms", most, ROOMS),
            ("party-level", self.party_level, PARTY_LEVELS),
            ("party-size", self.party_size, PARTY_SIZES),
        ];
        if let Some((name, value, range)) = figures.into_iter().find(|(_, value, range)| !range.contains(value)) {
            let hint = format!("give --{name} a number from {} to {}", range.start(), range.end());
            return Err(Error::usage(format!("{value} is out of range for {name}"), hint));
        }
        if fewest > most {
            return Err(Error::usage(
                format!("the range of rooms {fewest}-{most} runs backwards"),
                format!("write {most}-{fewest}"),
            ));
        }
        Ok(())
    }
}
