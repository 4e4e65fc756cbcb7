//! Flat-topped hexes in numbered columns and rows. Lengths are in hexes, from one centre to the next.

use std::fmt;
use std::str::FromStr;

use kurbo::Vec2;
use serde::{Deserialize, Serialize};

use super::heading;

/// Counted from 1 at the north-west corner. Even columns lie half a hex further south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Hex {
    pub column: u8,
    pub row: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HexSide {
    North,
    NorthEast,
    SouthEast,
    South,
    SouthWest,
    NorthWest,
}

impl HexSide {
    pub const ALL: [Self; 6] =
        [Self::North, Self::NorthEast, Self::SouthEast, Self::South, Self::SouthWest, Self::NorthWest];

    pub fn vector(self) -> Vec2 {
        heading(f64::from(self as u8) / 6.0 - 0.25)
    }

    pub fn name(self) -> &'static str {
        ["north", "north-east", "south-east", "south", "south-west", "north-west"][self as usize]
    }
}

/// Two figures each for column and row, so the hundredth is `00`, as on percentile dice.
impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}{:02}", self.column % 100, self.row % 100)
    }
}

impl FromStr for Hex {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_number = text.len() == 4 && text.bytes().all(|byte| byte.is_ascii_digit());
        let number: u16 = text.parse().ok().filter(|_| is_number).ok_or(format!("{text:?} is not a hex, like 0507"))?;
        let [column, row] = [number / 100, number % 100].map(|figures| if figures == 0 { 100 } else { figures as u8 });
        Ok(Self { column, row })
    }
}

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.to_string()
    }
}
