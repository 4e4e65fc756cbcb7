//! Flat-topped hexes in numbered columns and rows. Lengths are in hexes, from one centre to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use hexx::{HexOrientation, OffsetHexMode};
use kurbo::{Point, Vec2};
use serde::{Deserialize, Serialize};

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

/// A value for each hex of a map, column by column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HexMap<T> {
    columns: u8,
    rows: u8,
    hexes: Vec<T>,
}

fn every_hex(columns: u8, rows: u8) -> impl Iterator<Item = Hex> + Clone {
    (1..=columns).flat_map(move |column| (1..=rows).map(move |row| Hex { column, row }))
}

impl<T> HexMap<T> {
    pub fn new([columns, rows]: [u32; 2], value: impl FnMut(Hex) -> T) -> Self {
        let (columns, rows) = (columns as u8, rows as u8);
        Self { columns, rows, hexes: every_hex(columns, rows).map(value).collect() }
    }

    /// Another map of the same size.
    pub fn with<U>(&self, value: impl FnMut(Hex) -> U) -> HexMap<U> {
        HexMap::new(self.size(), value)
    }

    pub fn size(&self) -> [u32; 2] {
        [self.columns.into(), self.rows.into()]
    }

    /// Whether it has a value for each hex, which only a stored map might not.
    pub fn is_whole(&self) -> bool {
        self.hexes.len() == usize::from(self.columns) * usize::from(self.rows)
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> + Clone + use<T> {
        every_hex(self.columns, self.rows)
    }

    pub fn contains(&self, hex: Hex) -> bool {
        (1..=self.columns).contains(&hex.column) && (1..=self.rows).contains(&hex.row)
    }

    pub fn get(&self, hex: Hex) -> Option<&T> {
        self.contains(hex).then(|| &self[hex])
    }

    pub fn middle(&self) -> Hex {
        Hex { column: self.columns.div_ceil(2), row: self.rows.div_ceil(2) }
    }

    pub fn neighbours(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        HexSide::ALL.into_iter().map(move |side| hex.step(side)).filter(|&next| self.contains(next))
    }

    /// The hexes within `radius`, the centre among them.
    pub fn around(&self, centre: Hex, radius: u8) -> impl Iterator<Item = Hex> {
        let span = move |middle: u8| middle.saturating_sub(radius)..=middle.saturating_add(radius);
        let square = span(centre.column).flat_map(move |column| span(centre.row).map(move |row| Hex { column, row }));
        square.filter(move |&hex| self.contains(hex) && hex.distance(centre) <= radius.into())
    }

    /// The side by which to leave the map most directly, for a hex on its edge.
    pub fn way_off(&self, hex: Hex) -> Option<HexSide> {
        use HexSide::*;
        [North, South, NorthEast, SouthWest, SouthEast, NorthWest]
            .into_iter()
            .find(|&side| !self.contains(hex.step(side)))
    }

    /// The connected patches of hexes that have the same key. Those without one are left out.
    pub fn patches<K: PartialEq>(&self, key: impl Fn(Hex) -> Option<K>) -> Vec<Vec<Hex>> {
        let mut seen = self.with(|_| false);
        let mut patches = Vec::new();
        for start in self.hexes() {
            let own = key(start);
            if seen[start] || own.is_none() {
                continue;
            }
            seen[start] = true;
            let mut patch = vec![start];
            let mut next = 0;
            while let Some(&hex) = patch.get(next) {
                let alike = self.neighbours(hex).filter(|&other| key(other) == own);
                patch.extend(alike.filter(|&other| !std::mem::replace(&mut seen[other], true)));
                next += 1;
            }
            patches.push(patch);
        }
        patches
    }

    /// The cheapest way from any start to each hex. A step without a cost cannot be taken.
    pub fn routes(&self, starts: impl IntoIterator<Item = Hex>, cost: impl Fn(Hex, HexSide) -> Option<u32>) -> Routes {
        self.routes_until(starts, cost, |_| false)
    }

    /// Stops at the nearest goal. The ways to it and to all that is nearer are the cheapest; others may not be.
    pub fn routes_until(
        &self,
        starts: impl IntoIterator<Item = Hex>,
        cost: impl Fn(Hex, HexSide) -> Option<u32>,
        mut is_goal: impl FnMut(Hex) -> bool,
    ) -> Routes {
        let mut best: HexMap<Option<(u32, Hex)>> = self.with(|_| None);
        let mut queue = BinaryHeap::new();
        for start in starts {
            best[start] = Some((0, start));
            queue.push(Reverse((0, start)));
        }
        while let Some(Reverse((spent, hex))) = queue.pop() {
            if best[hex].is_some_and(|(least, _)| least < spent) {
                continue;
            }
            if is_goal(hex) {
                break;
            }
            for side in HexSide::ALL {
                let next = hex.step(side);
                let Some(known) = best.get(next) else { continue };
                let Some(total) = cost(hex, side).map(|step| spent.saturating_add(step)) else { continue };
                if known.is_none_or(|(least, _)| total < least) {
                    best[next] = Some((total, hex));
                    queue.push(Reverse((total, next)));
                }
            }
        }
        Routes(best)
    }

    fn position(&self, hex: Hex) -> usize {
        debug_assert!(self.contains(hex), "{hex} is off the map");
        usize::from(hex.column - 1) * usize::from(self.rows) + usize::from(hex.row - 1)
    }
}

impl<T> Index<Hex> for HexMap<T> {
    type Output = T;

    fn index(&self, hex: Hex) -> &T {
        &self.hexes[self.position(hex)]
    }
}

impl<T> IndexMut<Hex> for HexMap<T> {
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        let position = self.position(hex);
        &mut self.hexes[position]
    }
}

/// For each hex that can be reached, its cost and the hex before it.
pub struct Routes(HexMap<Option<(u32, Hex)>>);

impl Routes {
    pub fn cost(&self, to: Hex) -> Option<u32> {
        self.0[to].map(|(cost, _)| cost)
    }

    /// From a hex back to its start, with both.
    pub fn back_from(&self, hex: Hex) -> Vec<Hex> {
        self.trace(hex).collect()
    }

    pub fn steps(&self, to: Hex) -> u32 {
        self.trace(to).count() as u32 - 1
    }

    fn trace(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        let before = |&hex: &Hex| self.0[hex].map(|(_, before)| before).filter(|&before| before != hex);
        std::iter::successors(Some(hex), before)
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
    fn a_route_goes_round_what_is_dear() {
        let map = HexMap::new([3, 3], |hex| if hex.to_string() == "0102" { 9 } else { 1 });
        let [start, end] = ["0101", "0103"].map(|number| number.parse().unwrap());
        let routes = map.routes([start], |hex, side| Some(map[hex.step(side)]));
        assert_eq!(routes.cost(end), Some(3));
        assert_eq!(Vec::from_iter(routes.back_from(end).iter().map(Hex::to_string)), ["0103", "0202", "0201", "0101"]);
    }
}
