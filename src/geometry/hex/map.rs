//! A value for each hex of a map, and the ways across it.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Hex, HexSide};
use crate::geometry::search::{Trail, Visit, breadth_first, cheapest_first, is_first_visit, way_back};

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
            let enters = |visit: Visit<Hex>| key(visit.at) == own && is_first_visit(&mut seen[visit.at]);
            patches.push(breadth_first([start], |hex| self.neighbours(hex), enters).map(|visit| visit.at).collect());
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
        is_goal: impl FnMut(Hex) -> bool,
    ) -> Routes {
        let (mut routes, cost) = (Routes(self.with(|_| None)), &cost);
        let onward = move |hex: Hex| {
            let sides = HexSide::ALL.into_iter().filter(move |&side| self.contains(hex.step(side)));
            sides.filter_map(move |side| Some((hex.step(side), cost(hex, side)?)))
        };
        cheapest_first(&mut routes, starts, onward, is_goal);
        routes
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
        way_back(hex, |hex| self.0[hex].map(|(_, before)| before))
    }
}

/// Of two ways that cost the same, it keeps the first found.
impl Trail<Hex> for Routes {
    fn cost(&self, to: Hex) -> Option<u32> {
        Self::cost(self, to)
    }

    fn offer(&mut self, to: Hex, from: Hex, cost: u32) -> bool {
        let is_better = self.0[to].is_none_or(|(least, _)| cost < least);
        if is_better {
            self.0[to] = Some((cost, from));
        }
        is_better
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_goes_round_what_is_dear() {
        let map = HexMap::new([3, 3], |hex| if hex.to_string() == "0102" { 9 } else { 1 });
        let [start, end] = ["0101", "0103"].map(|number| number.parse().unwrap());
        let routes = map.routes([start], |hex, side| Some(map[hex.step(side)]));
        assert_eq!(routes.cost(end), Some(3));
        assert_eq!(Vec::from_iter(routes.back_from(end).iter().map(Hex::to_string)), ["0103", "0202", "0201", "0101"]);
    }
}
