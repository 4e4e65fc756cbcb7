//! Ground that fronts a street.

use super::Draft;
use crate::content::town::Purpose;
use crate::geometry::plots::convex;
use crate::geometry::plots::line;
use crate::geometry::polygon::Ring;
use crate::geometry::{Point, Vec2};
use crate::model::town::{Building, LandUse, Points, Street, StreetKind, Yard, YardKind};

/// A frame with its origin in the middle of a frontage, x along the street and y away from it.
#[derive(Clone, Copy)]
pub struct BuildingLot {
    pub front: Point,
    pub back: Vec2,
    pub street: usize,
}

impl BuildingLot {
    pub fn point(&self, x: f64, y: f64) -> Point {
        self.front - self.back.turn_90() * x + self.back * y
    }

    /// Its first side is the nearest to the street.
    pub fn rect(&self, [x0, x1]: [f64; 2], [y0, y1]: [f64; 2]) -> Ring {
        vec![self.point(x0, y0), self.point(x1, y0), self.point(x1, y1), self.point(x0, y1)]
    }

    pub fn plot(&self, width: f64, depth: f64) -> Ring {
        self.rect([-width / 2.0, width / 2.0], [0.0, depth])
    }

    pub fn set_back(self, by: f64) -> Self {
        Self { front: self.point(0.0, by), ..self }
    }
}

impl Draft<'_> {
    /// Whether a shape is on the map and out of the sea.
    pub(super) fn is_on_land(&self, shape: &[Point]) -> bool {
        let frame = self.layout.frame().inset(-1.5 * self.layout.cell());
        shape.iter().all(|&corner| frame.contains(corner)) && !self.is_at_sea(convex::middle(shape))
    }

    pub(super) fn is_free(&self, shape: &[Point]) -> bool {
        self.plots.under(shape, 0.0).next().is_none() && self.is_on_land(shape)
    }

    /// Lots along every street, with the lowest `cost` first. It is asked about the point `depth` behind each front.
    pub(super) fn lots_by(&self, depth: f64, cost: impl Fn(Point, &Street) -> Option<f64>) -> Vec<BuildingLot> {
        let mut lots = Vec::new();
        for (number, street) in
            self.layout.streets.iter().enumerate().filter(|(_, street)| street.kind != StreetKind::Ferry)
        {
            for station in line::stations(&street.line, 10.0 + self.radius / 60.0) {
                for back in [station.along.turn_90(), -station.along.turn_90()] {
                    let lot = BuildingLot {
                        front: station.at + back * (f64::from(street.width) / 2.0 + 1.5),
                        back,
                        street: number,
                    };
                    lots.extend(cost(lot.point(0.0, depth), street).map(|cost| (cost, lot)));
                }
            }
        }
        lots.sort_by(|a, b| a.0.total_cmp(&b.0));
        lots.into_iter().map(|(_, lot)| lot).collect()
    }

    /// The free lot of a size that costs least.
    pub(super) fn best_lot(
        &self,
        width: f64,
        depth: f64,
        cost: impl Fn(Point, &Street) -> Option<f64>,
    ) -> Option<BuildingLot> {
        // A long front needs to stand back from the inside of a bend.
        let mut lots =
            self.lots_by(depth / 2.0, cost).into_iter().flat_map(|lot| [0.0, 4.0, 9.0].map(|by| lot.set_back(by)));
        lots.find(|lot| self.is_free(&lot.plot(width, depth)))
    }

    pub(super) fn add_building(&mut self, roofs: Vec<Ring>, lot: BuildingLot, storeys: u8, purpose: Option<Purpose>) {
        let roofs: Vec<Points> = roofs.into_iter().map(Points::new).collect();
        roofs.iter().for_each(|roof| self.plots.add(roof.to_vec(), LandUse::Building(self.layout.buildings.len())));
        self.layout.buildings.push(Building { roofs, street: lot.street as u32, storeys, purpose });
    }

    pub(super) fn add_yard(&mut self, kind: YardKind, shape: Ring, lot: BuildingLot) {
        self.plots.add(shape.clone(), LandUse::Yard);
        self.layout.yards.push(Yard { kind, shape: Points::new(shape), street: lot.street as u32 });
    }
}
