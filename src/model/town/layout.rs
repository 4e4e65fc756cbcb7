//! A settlement's ground plan. Lengths are in feet from the middle of its square, with y pointing south.

use serde::{Deserialize, Serialize};

use super::Points;
use crate::content::town::{Purpose, QuarterKind};
use crate::geometry::plots::{Plots, convex, line};
use crate::geometry::polygon::{self, Ring, oblong};
use crate::geometry::{HexSide, Point, Rect, Vec2};
use crate::model::region::Crossing;

/// Half of the map's width and of its height, in cells.
pub const HALF_MAP: [i32; 2] = [24, 20];
pub const PIER_WIDTH: f64 = 9.0;
pub const MOLE_WIDTH: f64 = 16.0;
/// The fewest people that support each.
pub const MANOR_FROM: u32 = 250;
pub const TANNERY_FROM: u32 = 400;
pub const WINDMILL_FROM: u32 = 120;

/// What the houses gather round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TownForm {
    Road,
    Green,
    Bank,
    #[default]
    Market,
}

/// The shape of the whole, which the land gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TownOutline {
    #[default]
    Round,
    /// Drawn out along its road.
    Ribbon,
    Hilltop,
    /// A crescent round a bay.
    Harbour,
    TwoBanks,
    /// With suburbs outside its gates.
    Outgrown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TownLayout {
    /// Seeds the trees, ripples and roof colours.
    pub ink: u32,
    /// Of the ground that the map shows.
    pub width: u32,
    /// From the square to the middle of the map.
    #[serde(default)]
    pub shift: [i16; 2],
    pub form: TownForm,
    #[serde(default)]
    pub outline: TownOutline,
    /// The limit of the lanes, but for a suburb's. A wall follows it, and so does the brow of a hill.
    pub edge: Points,
    /// The width of the hillside below the edge, or 0 on level ground.
    #[serde(default)]
    pub slope: u16,
    pub river: Option<TownRiver>,
    /// The ring of the lake or sea.
    pub shore: Option<Points>,
    /// The market square or the green.
    pub square: Points,
    /// The first runs round the square.
    pub streets: Vec<Street>,
    pub wall: Option<TownWall>,
    /// Where streets cross the river.
    pub bridges: Vec<Points>,
    /// How they do. Only a village makes do with a ford or ferry.
    pub crossing: Crossing,
    /// Each from the land outwards.
    pub piers: Vec<Points>,
    /// Breakwaters, likewise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moles: Vec<Points>,
    pub yards: Vec<Yard>,
    pub buildings: Vec<Building>,
    pub fields: Vec<Farmland>,
    pub quarters: Vec<Quarter>,
}

/// Its left and right banks, point for point, running downstream.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TownRiver(pub [Points; 2]);

impl TownRiver {
    pub fn course(&self) -> Vec<Point> {
        self.0[0].iter().zip(self.0[1].iter()).map(|(left, right)| left.midpoint(*right)).collect()
    }

    pub fn ring(&self) -> Ring {
        self.0[0].iter().chain(self.0[1].iter().rev()).copied().collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StreetKind {
    Square,
    Main,
    Waterside,
    Ring,
    /// From the street on one bank to that on the other.
    Bridge,
    Lane,
    Track,
    Ferry,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Street {
    pub kind: StreetKind,
    pub width: u8,
    pub line: Points,
    /// The side of the hex that it leaves by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exit: Option<HexSide>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TownWall {
    /// Otherwise a palisade.
    pub is_stone: bool,
    pub thickness: u8,
    pub stretches: Vec<Points>,
    pub towers: Points,
    pub gates: Vec<Gate>,
}

impl TownWall {
    pub fn tower_radius(&self) -> f64 {
        f64::from(self.thickness) * 0.9 + 4.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    /// The towers on either hand.
    pub posts: Points,
    pub street: u32,
}

impl Gate {
    pub fn at(&self) -> Point {
        self.posts.start().midpoint(self.posts.end())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum YardKind {
    Graveyard,
    Bailey,
    Tanpits,
    Park,
    /// The market of the far bank.
    Market,
    /// Open ground by a road, for whatever the key puts there.
    Wayside,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Yard {
    pub kind: YardKind,
    /// Its first side faces its street.
    pub shape: Points,
    pub street: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Building {
    /// Convex roofs, the highest first.
    pub roofs: Vec<Points>,
    pub street: u32,
    pub storeys: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub purpose: Option<Purpose>,
}

impl Building {
    pub fn at(&self) -> Point {
        self.roofs.first().map(|roof| convex::middle(roof)).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Crop {
    Grain,
    Pasture,
    Orchard,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Farmland {
    pub crop: Crop,
    pub shape: Points,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quarter {
    pub kind: QuarterKind,
    pub name: String,
    /// One point. A building belongs to the quarter whose heart is nearest.
    pub heart: Points,
}

/// What takes up a piece of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandUse {
    Water,
    Wall,
    Square,
    Pier,
    Slope,
    Yard,
    Street(usize),
    Building(usize),
}

impl Street {
    pub fn cover(&self, number: usize, plots: &mut Plots<LandUse>) {
        line::steps(&self.line)
            .for_each(|step| plots.add(line::band(step, self.width.into()), LandUse::Street(number)));
    }
}

impl TownLayout {
    /// The side of one of the map's cells.
    pub fn cell(&self) -> f64 {
        f64::from(self.width) / f64::from(HALF_MAP[0] * 2)
    }

    /// The ground that the map shows.
    pub fn frame(&self) -> Rect {
        let [x, y] = HALF_MAP.map(|cells| f64::from(cells) * self.cell());
        Rect::new(-x, -y, x, y) + Vec2::new(self.shift[0].into(), self.shift[1].into())
    }

    /// How far the map reaches from the square, across or down.
    pub fn span(&self) -> f64 {
        let frame = self.frame();
        [-frame.x0, frame.x1, -frame.y0, frame.y1].into_iter().fold(0.0, f64::max)
    }

    /// The foot of its hill, point for point with the edge.
    pub fn foot(&self) -> Option<Ring> {
        let below = |(&brow, out): (&Point, Vec2)| brow + out * f64::from(self.slope);
        (self.slope > 0).then(|| self.edge.iter().zip(polygon::normals(&self.edge)).map(below).collect())
    }

    pub fn is_at_sea(&self, point: Point) -> bool {
        self.shore.as_ref().is_some_and(|ring| polygon::contains(ring, point))
    }

    pub fn quarter_at(&self, point: Point) -> Option<&Quarter> {
        let distance = |quarter: &Quarter| quarter.heart.start().distance_squared(point);
        self.quarters.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Everything but the fields, in convex pieces. Of a lake or sea it has only the margin: see `is_at_sea`.
    pub fn plots(&self) -> Plots<LandUse> {
        let mut plots = Plots::new(self.span());
        for ((a, b), (d, c)) in polygon::sides(&self.edge).zip(polygon::sides(&self.foot().unwrap_or_default())) {
            plots.add(convex::clockwise(vec![a, b, c, d]), LandUse::Slope);
        }
        if let Some(TownRiver([left, right])) = &self.river {
            for ((a, b), (d, c)) in line::steps(left).zip(line::steps(right)) {
                plots.add(convex::clockwise(vec![a, b, c, d]), LandUse::Water);
            }
        }
        // The ring's last two corners lie far out to sea.
        let margin = self.shore.iter().flat_map(|ring| line::steps(&ring[..ring.len().saturating_sub(2)]));
        margin.for_each(|step| plots.add(line::band(step, 4.0), LandUse::Water));
        if let Some(wall) = &self.wall {
            let steps = wall.stretches.iter().flat_map(|stretch| line::steps(stretch));
            steps.for_each(|step| plots.add(line::band(step, f64::from(wall.thickness) + 8.0), LandUse::Wall));
            let radius = wall.tower_radius() + 2.0;
            for &tower in wall.towers.iter().chain(wall.gates.iter().flat_map(|gate| gate.posts.iter())) {
                plots.add(oblong(tower, line::unit(tower.to_vec2()), radius, radius), LandUse::Wall);
            }
        }
        plots.add(self.square.to_vec(), LandUse::Square);
        self.piers.iter().for_each(|pier| plots.add(line::band((pier.start(), pier.end()), PIER_WIDTH), LandUse::Pier));
        let moles = self.moles.iter().flat_map(|mole| line::steps(mole));
        moles.for_each(|step| plots.add(line::band(step, MOLE_WIDTH), LandUse::Pier));
        self.yards.iter().for_each(|yard| plots.add(yard.shape.to_vec(), LandUse::Yard));
        self.streets.iter().enumerate().for_each(|(i, street)| street.cover(i, &mut plots));
        for (i, building) in self.buildings.iter().enumerate() {
            building.roofs.iter().for_each(|roof| plots.add(roof.to_vec(), LandUse::Building(i)));
        }
        plots
    }
}

/// One for five people, thinning to one for twelve in the greatest city.
pub fn buildings_for(population: u32) -> u32 {
    match population {
        0..5000 => population.div_ceil(5),
        5000..15_000 => 1000 + (population - 5000) * 4 / 25,
        _ => 2600 + (population - 15_000) / 23,
    }
}
