//! Flat-topped hexes in numbered columns and rows. Lengths are in hexes, from one centre to the next.

mod map;

use std::fmt;
use std::str::FromStr;

use hexx::{HexOrientation, OffsetHexMode};
use kurbo::{Point, Vec2};
use serde::{Deserialize, Serialize};

pub use map::{HexMap, Routes};

use super::heading;

/// From one column's centres to the next's.
pub const COLUMN_WIDTH: f64 = 0.866_025_403_784_438_6;
/// From a hex's centre to a corner.
pub const HEX_RADIUS: f64 = COLUMN_WIDTH / 1.5;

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

    /// This many sides further clockwise.
    pub fn turned(self, sides: usize) -> Self {
        Self::ALL[(self as usize + sides) % 6]
    }

    pub fn opposite(self) -> Self {
        self.turned(3)
    }

    fn axial(self) -> hexx::Hex {
        let (x, y) = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)][self as usize];
        hexx::Hex::new(x, y)
    }
}

impl Hex {
    fn axial(self) -> hexx::Hex {
        let place = [self.column.into(), self.row.into()];
        hexx::Hex::from_offset_coordinates(place, OffsetHexMode::Even, HexOrientation::Flat)
    }

    /// The next hex that way, which may be off the map.
    pub fn step(self, side: HexSide) -> Self {
        let next = self.axial().const_add(side.axial());
        let [column, row] = next.to_offset_coordinates(OffsetHexMode::Even, HexOrientation::Flat);
        Self { column: column as u8, row: row as u8 }
    }

    pub fn distance(self, other: Self) -> u32 {
        self.axial().unsigned_distance_to(other.axial())
    }

    /// The side that it shares with a neighbour.
    pub fn side_to(self, other: Self) -> Option<HexSide> {
        HexSide::ALL.into_iter().find(|&side| self.step(side) == other)
    }

    pub fn centre(self) -> Point {
        let drop = if self.column.is_multiple_of(2) { 0.5 } else { 0.0 };
        Point::new(f64::from(self.column) * COLUMN_WIDTH, f64::from(self.row) + drop)
    }

    /// The hex that a point lies in, which may be one off the map.
    pub fn containing(point: Point) -> Self {
        let near = |column: f64| {
            let column = column as u8;
            Self { column, row: (point.y - if column.is_multiple_of(2) { 0.5 } else { 0.0 }).round() as u8 }
        };
        let [west, east] = [0.0, 1.0].map(|step| near((point.x / COLUMN_WIDTH).floor() + step));
        if west.centre().distance_squared(point) <= east.centre().distance_squared(point) { west } else { east }
    }

    /// The ends of a side, clockwise.
    pub fn edge(self, side: HexSide) -> [Point; 2] {
        let (out, centre) = (side.vector(), self.centre());
        [-0.5, 0.5].map(|along| centre + out * 0.5 + out.turn_90() * (along * HEX_RADIUS))
    }

    /// The way to another hex, as one of eight points of the compass.
    pub fn bearing(self, other: Self) -> &'static str {
        const POINTS: [&str; 8] =
            ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
        let way = other.centre() - self.centre();
        let eighths = libm::atan2(way.y, way.x) / std::f64::consts::FRAC_PI_4;
        POINTS[(eighths.round() as i32).rem_euclid(8) as usize]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_moves_the_centre_by_its_side() {
        for hex in HexMap::new([4, 4], |_| ()).hexes() {
            for side in HexSide::ALL {
                assert!((hex.centre() + side.vector()).distance(hex.step(side).centre()) < 1e-9, "{hex} {side:?}");
                assert!(hex.edge(side)[0].distance(hex.step(side).edge(side.opposite())[1]) < 1e-9);
            }
        }
    }

    #[test]
    fn a_point_near_a_side_is_in_its_own_hex() {
        for hex in HexMap::new([4, 4], |_| ()).hexes() {
            for corner in HexSide::ALL.into_iter().flat_map(|side| hex.edge(side)) {
                assert_eq!(Hex::containing(hex.centre().lerp(corner, 0.97)), hex);
            }
        }
    }
}
