//! The ground that a thing stands on, and whether two such meet.

use crate::geometry::polygon::Ring;
use crate::geometry::{Point, polygon};

/// The ground that a thing stands on.
pub struct Footprint {
    pub at: Point,
    pub ring: Ring,
    /// Of a circle round the ring.
    pub radius: f64,
    /// The radius of a tree's.
    pub crown: f64,
    pub is_flat: bool,
}

impl Footprint {
    pub fn meets(&self, other: &Self) -> bool {
        let parts = |a: &Ring, b: &Ring| {
            polygon::sides(a).any(|(from, to)| b.iter().all(|&corner| (to - from).cross(corner - from) <= 0.0))
        };
        let apart = self.at.distance_squared(other.at).sqrt();
        let crowds = self.crown > 0.0 && other.crown > 0.0 && apart < (self.crown + other.crown) * 0.6;
        crowds
            || apart < self.radius + other.radius && !parts(&self.ring, &other.ring) && !parts(&other.ring, &self.ring)
    }
}
