//! The options that an adventure was made with, and their limits.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Wishes;
use crate::content::Cut;
use crate::error::Error;

const LEVELS: RangeInclusive<u32> = 1..=30;
const ROOMS: RangeInclusive<u32> = 3..=500;
const PARTY_LEVELS: RangeInclusive<u32> = 1..=20;
const PARTY_SIZES: RangeInclusive<u32> = 1..=12;
const REGION_SIDES: RangeInclusive<u32> = 8..=100;
/// The danger rises by a level in this many hexes from the home town, and by no more levels than this in all.
const HEXES_PER_LEVEL: u32 = 3;
const MOST_EXTRA_LEVELS: u32 = 5;

/// The lie of the land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RegionKind {
    /// A river's basin between ranges
    Valley,
    /// Sea along one side
    Coast,
    /// Sea all round
    Island,
    /// Settled land that gives way to the wild
    Frontier,
}

/// A region's warmth and rain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Climate {
    /// Pine woods and barrens
    Cold,
    /// Woods and farmland
    Temperate,
    /// Desert and dry grass
    Arid,
    /// Jungle and swamp
    Tropical,
}

/// How many people a settlement has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TownSize {
    /// 50 to 999 people
    Village,
    /// 1,000 to 4,999
    #[value(alias = "small")]
    SmallTown,
    /// 5,000 to 14,999
    #[value(alias = "large")]
    LargeTown,
    /// 15,000 to 50,000
    City,
}

impl TownSize {
    pub(crate) fn name(self) -> &'static str {
        ["village", "small town", "large town", "city"][self as usize]
    }

    pub(crate) fn people(self) -> RangeInclusive<u32> {
        match self {
            Self::Village => 50..=999,
            Self::SmallTown => 1000..=4999,
            Self::LargeTown => 5000..=14_999,
            Self::City => 15_000..=50_000,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegionSettings {
    pub kind: RegionKind,
    pub climate: Climate,
    /// Columns and rows.
    pub size: [u32; 2],
    pub town_size: TownSize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub levels: u32,
    pub rooms: [u32; 2],
    pub system: String,
    pub party_level: u32,
    pub party_size: u32,
    /// Ids, with commas between.
    pub theme: Option<String>,
    pub region: Option<RegionSettings>,
    /// Whether its PDF is a one-shot, unless the whole book is asked for. No adventure of format 1 is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_one_shot: bool,
    #[serde(default, skip_serializing_if = "Wishes::are_none")]
    pub wishes: Wishes,
    /// The names of the DM's own maps, which are the first levels.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub maps: Vec<String>,
}

impl Settings {
    /// Whether it can be played at one sitting, so that the party should not spend any of it on the road.
    pub fn is_one_evening(&self) -> bool {
        self.levels == 1 && self.rooms[1] <= 15
    }

    pub fn has_own_map(&self, level: u32) -> bool {
        (1..=self.maps.len()).contains(&(level as usize))
    }

    pub fn themes(&self) -> Vec<&str> {
        self.theme.iter().flat_map(|ids| ids.split(',')).collect()
    }

    /// The theme that was asked for a level, counted from 0. They share the levels evenly, in their order.
    pub fn theme_of(&self, level: usize) -> Option<&str> {
        let themes = self.themes();
        themes.get(level * themes.len().min(self.levels as usize) / self.levels as usize).copied()
    }

    /// Themes that outnumber the levels share the last.
    pub fn cut(&self) -> Cut {
        let blend = self.themes().into_iter().skip(self.levels as usize - 1).map(str::to_owned).collect();
        Cut { blend, ..self.wishes.tone.cut(&self.wishes.without) }
    }

    /// The size of party that foes are numbered for.
    pub fn matched_size(&self) -> u32 {
        self.wishes.fights.matched(self.party_size)
    }

    pub fn climate(&self) -> Climate {
        self.region.map_or(Climate::Temperate, |region| region.climate)
    }

    /// The level at which tables are read for a level of the dungeon.
    pub fn danger(&self, level: u32) -> u32 {
        self.party_level + level - 1
    }

    /// The same for the wilderness, this many hexes from the home town.
    pub fn danger_at(&self, hexes: u32) -> u32 {
        self.party_level + (hexes.saturating_sub(1) / HEXES_PER_LEVEL).min(MOST_EXTRA_LEVELS).min(self.levels + 1)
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
        let sides = self.region.iter().flat_map(|region| region.size).map(|side| ("region-size", side, REGION_SIDES));
        if let Some((name, value, range)) =
            figures.into_iter().chain(sides).find(|(_, value, range)| !range.contains(value))
        {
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
