//! Convex plots, the lines that run between them, and an index of both, for streets and lots.

pub mod convex;
pub mod line;

use kurbo::{Point, Rect};

use super::polygon::Ring;

/// Buckets along each side of the index.
const SIDE: usize = 72;

pub fn bounds(points: &[Point]) -> Rect {
    let first = points.first().copied().unwrap_or_default();
    points.iter().fold(Rect::from_points(first, first), |bounds, &point| bounds.union_pt(point))
}

pub struct Parcel<T> {
    pub shape: Ring,
    pub what: T,
    bounds: Rect,
}

/// Finds the shapes near a place. Those beyond its reach share the outermost buckets.
pub struct Plots<T> {
    reach: f64,
    plots: Vec<Parcel<T>>,
    buckets: Vec<Vec<u32>>,
}

impl<T> Plots<T> {
    /// For shapes that lie mostly within `reach` of the origin.
    pub fn new(reach: f64) -> Self {
        Self { reach, plots: Vec::new(), buckets: vec![Vec::new(); SIDE * SIDE] }
    }

    fn bucket(&self, at: f64) -> usize {
        (((at / self.reach + 1.0) / 2.0 * SIDE as f64) as usize).min(SIDE - 1)
    }

    fn buckets_under(&self, area: Rect) -> impl Iterator<Item = (usize, usize)> + use<T> {
        let [x0, x1, y0, y1] = [area.x0, area.x1, area.y0, area.y1].map(|at| self.bucket(at));
        (y0..=y1).flat_map(move |y| (x0..=x1).map(move |x| (x, y)))
    }

    pub fn add(&mut self, shape: Ring, what: T) {
        let bounds = bounds(&shape);
        for (x, y) in self.buckets_under(bounds) {
            self.buckets[y * SIDE + x].push(self.plots.len() as u32);
        }
        self.plots.push(Parcel { shape, what, bounds });
    }

    /// Each plot whose bounds meet `area`, once.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = &Parcel<T>> {
        self.buckets_under(area).flat_map(move |(x, y)| {
            let is_first_shared_bucket = move |plot: &Parcel<T>| {
                self.bucket(plot.bounds.x0.max(area.x0)) == x && self.bucket(plot.bounds.y0.max(area.y0)) == y
            };
            let plots = self.buckets[y * SIDE + x].iter().map(|&i| &self.plots[i as usize]);
            plots.filter(move |plot| plot.bounds.overlaps(area) && is_first_shared_bucket(plot))
        })
    }

    pub fn covers(&self, point: Point) -> bool {
        self.near(Rect::from_points(point, point)).any(|plot| super::polygon::contains(&plot.shape, point))
    }

    /// The plots that a convex shape overlaps by more than `slack`.
    pub fn under<'a>(&'a self, shape: &'a [Point], slack: f64) -> impl Iterator<Item = &'a Parcel<T>> {
        self.near(bounds(shape)).filter(move |plot| convex::overlap(shape, &plot.shape, slack))
    }

    /// A convex shape with whatever overlaps it cut away, if that leaves the share `least` of its area.
    pub fn trimmed(&self, shape: &[Point], least: f64) -> Option<Ring> {
        const SLACK: f64 = 0.3;
        let smallest = convex::area(shape) * least;
        let mut rest = shape.to_vec();
        for plot in self.near(bounds(shape)) {
            if convex::overlap(&rest, &plot.shape, SLACK) {
                rest = convex::clear_of(&rest, &plot.shape);
                if convex::area(&rest) < smallest {
                    return None;
                }
            }
        }
        Some(rest)
    }
}

#[cfg(test)]
mod tests {
    use kurbo::Vec2;

    use super::*;
    use crate::geometry::polygon::oblong;

    fn square(x: f64, half: f64) -> Ring {
        oblong(Point::new(x, 0.0), Vec2::new(1.0, 0.0), half, half)
    }

    #[test]
    fn a_plot_is_found_once_however_many_buckets_it_covers() {
        let mut plots = Plots::new(100.0);
        plots.add(square(0.0, 40.0), 'a');
        plots.add(square(500.0, 10.0), 'b');
        let found = |shape: Ring| plots.under(&shape, 0.0).map(|plot| plot.what).collect::<String>();
        assert_eq!([square(30.0, 30.0), square(505.0, 9.0), square(80.0, 9.0)].map(found), ["a", "b", ""]);
    }

    #[test]
    fn trimming_takes_off_no_more_than_it_must() {
        let mut plots = Plots::new(100.0);
        plots.add(square(15.0, 10.0), ());
        assert_eq!(plots.trimmed(&square(0.0, 10.0), 0.7).map(|rest| convex::area(&rest)), Some(300.0));
        assert_eq!(plots.trimmed(&square(0.0, 10.0), 0.8), None);
    }
}
