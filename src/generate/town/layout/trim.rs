//! Cuts streets back to what the houses need, once these are built.

use super::Draft;
use crate::geometry::Point;
use crate::geometry::plots::line;
use crate::model::town::{LandUse, Points, StreetKind};

impl Draft<'_> {
    /// Cuts each dead end back to its last house or turning, and drops the lanes that have neither.
    pub(super) fn trim_lanes(&mut self) {
        let mut wanted: Vec<Vec<Point>> = vec![Vec::new(); self.layout.streets.len()];
        self.layout
            .buildings
            .iter()
            .for_each(|building| wanted[building.street as usize].extend(building.roofs[0].iter()));
        // A lane only ever starts and ends on older streets, so the youngest are settled first.
        for number in (0..self.layout.streets.len()).rev() {
            let street = &self.layout.streets[number];
            if street.kind != StreetKind::Lane {
                continue;
            }
            let older_at = |end: Point| -> Vec<usize> {
                let spot = line::band((end - (1.0, 0.0), end + (1.0, 0.0)), 2.0);
                let streets = self.plots.under(&spot, 0.0).filter_map(|plot| match plot.what {
                    LandUse::Street(other) if other < number => Some(other),
                    _ => None,
                });
                streets.collect()
            };
            let needed = wanted[number].iter().map(|&at| line::nearest(&street.line, at).distance).reduce(f64::max);
            let course = match needed {
                None => Vec::new(),
                Some(_) if !older_at(street.line.end()).is_empty() => street.line.to_vec(),
                Some(needed) => {
                    let kept =
                        line::stations(&street.line, 4.0).into_iter().filter(|station| station.distance < needed + 8.0);
                    line::simplified(&kept.map(|station| station.at).collect::<Vec<_>>(), 0.4)
                }
            };
            for &end in course.first().into_iter().chain(course.last()) {
                older_at(end).into_iter().for_each(|other| wanted[other].push(end));
            }
            self.layout.streets[number].line = Points::new(course);
        }
        let mut kept = 0;
        let renumbered: Vec<u32> = self
            .layout
            .streets
            .iter()
            .map(|street| {
                kept += u32::from(!street.line.is_empty());
                kept - 1
            })
            .collect();
        self.layout.buildings.iter_mut().for_each(|building| building.street = renumbered[building.street as usize]);
        self.layout.streets.retain(|street| !street.line.is_empty());
    }

    /// Cuts each end of a waterside street back to its last house, pier or turning.
    pub(super) fn trim_watersides(&mut self) {
        for number in 0..self.layout.streets.len() {
            let (layout, street) = (&self.layout, &self.layout.streets[number]);
            if street.kind != StreetKind::Waterside {
                continue;
            }
            let houses = layout.buildings.iter().filter(|it| it.street as usize == number).map(|it| &it.roofs[0]);
            let yards = layout.yards.iter().filter(|it| it.street as usize == number).map(|it| &it.shape);
            let fronts = houses.chain(yards).chain(&layout.piers).flat_map(|shape| shape.iter());
            let stations = line::stations(&street.line, 6.0);
            let is_other = |cover| matches!(cover, LandUse::Street(other) if other != number);
            let turnings = stations.iter().filter(|on| self.is_near(on.at, 3.0, is_other)).map(|on| on.distance);
            let needed = fronts.map(|&at| line::nearest(&street.line, at).distance).chain(turnings);
            let (from, to) = needed.fold((f64::MAX, f64::MIN), |(from, to), at| (from.min(at), to.max(at)));
            let kept: Vec<Point> =
                stations.iter().filter(|on| (from - 6.0..=to + 6.0).contains(&on.distance)).map(|on| on.at).collect();
            if kept.len() > 1 {
                // The corners that it had are kept, so that it does not shift against its houses.
                let corners =
                    street.line.iter().filter(|&&at| (from..to).contains(&line::nearest(&street.line, at).distance));
                let course = Points::new([kept[0]].into_iter().chain(corners.copied()).chain([kept[kept.len() - 1]]));
                self.layout.streets[number].line = course;
            }
        }
    }
}
