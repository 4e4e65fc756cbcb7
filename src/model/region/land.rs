//! The ground itself: terrain, rivers, roads and the names of the country.

use serde::{Deserialize, Serialize};

use crate::content::{Facts, fact};
use crate::geometry::hex::HexMap;
use crate::geometry::{Hex, HexSide};
use crate::model::{Climate, Terrain};

pub const MILES_PER_HEX: u32 = 6;
/// The width of a great river. A stream's is 1.
pub const WIDEST_RIVER: u32 = 3;

impl Terrain {
    #[rustfmt::skip]
    pub const ALL: [Self; 11] = [
        Self::Clear, Self::Farmland, Self::Woods, Self::Hills, Self::Mountains, Self::Swamp, Self::Desert, Self::Jungle,
        Self::Barrens, Self::Lake, Self::Sea,
    ];

    pub fn name(self) -> &'static str {
        ["clear", "farmland", "woods", "hills", "mountains", "swamp", "desert", "jungle", "barrens", "lake", "sea"]
            [self as usize]
    }

    pub fn fact(self) -> Facts {
        match self {
            Self::Clear => fact!("terrain:clear"),
            Self::Farmland => fact!("terrain:farmland"),
            Self::Woods => fact!("terrain:woods"),
            Self::Hills => fact!("terrain:hills"),
            Self::Mountains => fact!("terrain:mountains"),
            Self::Swamp => fact!("terrain:swamp"),
            Self::Desert => fact!("terrain:desert"),
            Self::Jungle => fact!("terrain:jungle"),
            Self::Barrens => fact!("terrain:barrens"),
            Self::Lake => fact!("terrain:lake"),
            Self::Sea => fact!("terrain:sea"),
        }
    }

    pub fn is_water(self) -> bool {
        matches!(self, Self::Lake | Self::Sea)
    }

    /// Land that is neither tilled nor open.
    pub fn is_wild(self) -> bool {
        !self.is_water() && !matches!(self, Self::Clear | Self::Farmland)
    }

    /// Whether one is too lush to lie beside the other.
    pub fn clashes_with(self, other: Self) -> bool {
        let is_lush = |terrain| matches!(terrain, Self::Woods | Self::Jungle | Self::Swamp);
        (self == Self::Desert && is_lush(other)) || (other == Self::Desert && is_lush(self))
    }
}

impl Climate {
    pub(crate) fn fact(self) -> Facts {
        match self {
            Self::Cold => fact!("climate:cold"),
            Self::Temperate => fact!("climate:temperate"),
            Self::Arid => fact!("climate:arid"),
            Self::Tropical => fact!("climate:tropical"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub terrain: Terrain,
    /// In feet above the sea.
    pub elevation: u32,
    /// Whether locals know it, so that it is on the players' map.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub known: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct River {
    pub name: String,
    /// The side by which it comes from a lake or from off the map. Without one, it rises in its first hex.
    pub inlet: Option<HexSide>,
    /// Downstream. The last leads into water, a greater river, or off the map.
    pub course: Vec<Reach>,
}

/// A river's way through one hex.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    pub hex: Hex,
    pub out: HexSide,
    pub width: u32,
}

impl Reach {
    pub fn next(self) -> Hex {
        self.hex.step(self.out)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Trail,
    Road,
}

/// A stretch that shares no step with another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Road {
    pub way: Way,
    pub course: Vec<Hex>,
    /// The side by which it leaves the map from its last hex, and the town beyond.
    pub beyond: Option<(HexSide, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Crossing {
    #[default]
    Bridge,
    Ford,
    Ferry,
}

impl Crossing {
    pub fn name(self) -> &'static str {
        ["bridge", "ford", "ferry"][self as usize]
    }
}

/// A named range, wood, waste or water.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tract {
    pub name: String,
    pub terrain: Terrain,
    /// In the order of their numbers.
    pub hexes: Vec<Hex>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Land {
    pub tiles: HexMap<Tile>,
    pub rivers: Vec<River>,
    pub roads: Vec<Road>,
    pub crossings: Vec<(Hex, Crossing)>,
    pub tracts: Vec<Tract>,
}

/// What runs through one hex and over its sides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Links {
    /// Its river's place in `Land::rivers`.
    pub river: Option<(usize, Reach)>,
    pub water: [bool; 6],
    pub ways: [Option<Way>; 6],
    /// Its place in `Land::tracts`.
    pub tract: Option<usize>,
}

impl Links {
    pub fn roads(&self) -> impl Iterator<Item = (HexSide, Way)> + use<> {
        HexSide::ALL.into_iter().zip(self.ways).filter_map(|(side, way)| Some((side, way?)))
    }

    pub fn best_way(&self) -> Option<Way> {
        self.ways.into_iter().max().flatten()
    }

    /// The runs of sides that running water keeps apart; none in a dry hex.
    pub fn banks(&self) -> Vec<Vec<HexSide>> {
        let is_wet = |side: &HexSide| self.water[*side as usize];
        let bank = |wet: HexSide| (1..6).map(|turns| wet.turned(turns)).take_while(|side| !is_wet(side)).collect();
        HexSide::ALL.into_iter().filter(is_wet).map(bank).filter(|bank: &Vec<_>| !bank.is_empty()).collect()
    }

    pub fn has_road_on(&self, bank: &[HexSide]) -> bool {
        bank.iter().any(|&side| self.ways[side as usize].is_some())
    }

    pub fn road_crosses_river(&self) -> bool {
        self.river.is_some() && self.banks().iter().filter(|bank| self.has_road_on(bank)).count() > 1
    }
}

impl Land {
    pub fn terrain(&self, hex: Hex) -> Terrain {
        self.tiles[hex].terrain
    }

    pub fn is_small(&self) -> bool {
        self.dry_hexes().count() < 100
    }

    pub fn dry_hexes(&self) -> impl Iterator<Item = Hex> + Clone {
        self.tiles.hexes().filter(|&hex| !self.terrain(hex).is_water())
    }

    pub fn borders(&self, hex: Hex, terrain: Terrain) -> bool {
        self.tiles.neighbours(hex).any(|next| self.terrain(next) == terrain)
    }

    pub fn links(&self) -> HexMap<Links> {
        let mut links = self.tiles.with(|_| Links::default());
        for (i, river) in self.rivers.iter().enumerate() {
            if let Some((first, inlet)) = river.course.first().zip(river.inlet) {
                links[first.hex].water[inlet as usize] = true;
            }
            for &reach in &river.course {
                links[reach.hex].river = Some((i, reach));
                links[reach.hex].water[reach.out as usize] = true;
                if links.contains(reach.next()) {
                    links[reach.next()].water[reach.out.opposite() as usize] = true;
                }
            }
        }
        self.roads.iter().for_each(|road| road.mark(&mut links));
        for (i, tract) in self.tracts.iter().enumerate() {
            tract.hexes.iter().for_each(|&hex| links[hex].tract = Some(i));
        }
        links
    }
}

impl Road {
    pub fn mark(&self, links: &mut HexMap<Links>) {
        for pair in self.course.windows(2) {
            if let Some(side) = pair[0].side_to(pair[1]) {
                links[pair[0]].ways[side as usize] = Some(self.way);
                links[pair[1]].ways[side.opposite() as usize] = Some(self.way);
            }
        }
        if let Some((&last, (side, _))) = self.course.last().zip(self.beyond.as_ref()) {
            links[last].ways[*side as usize] = Some(self.way);
        }
    }
}

/// How many hexes from the middle of a map the home town may be.
pub fn near_middle([columns, rows]: [u32; 2]) -> u32 {
    (columns.max(rows) / 5).max(2)
}
