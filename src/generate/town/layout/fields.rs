//! Fields and orchards: the land is shared among scattered points, and each share is ploughed in strips.

use super::{Draft, Setback};
use crate::geometry::plots::line::{self, unit};
use crate::geometry::plots::{Plots, bounds, convex};
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Point, Vec2};
use crate::model::Terrain;
use crate::model::town::{Crop, Farmland, LandUse, Points, StreetKind};

/// In cells of the map, so that fields print at about one size.
const FURLONG: f64 = 7.5;
const STRIP_AREA: f64 = 13.0;
const SMALLEST_AREA: f64 = 1.6;
const HEDGE: f64 = 0.09;

impl Draft<'_> {
    pub(super) fn add_fields(&mut self) -> Result<(), Setback> {
        let cell = self.layout.cell();
        let taken = self.unfarmed(cell);
        let tilth = match self.settlement.terrain.first() {
            Some(Terrain::Farmland) => 1.9,
            Some(Terrain::Clear) => 1.65,
            Some(Terrain::Woods | Terrain::Hills) => 1.35,
            _ => 1.2,
        } + 0.35 * f64::from(!self.is_village())
            + f64::from(self.layout.slope) * 1.5 / self.radius;
        for furlong in self.furlongs(cell) {
            let middle = convex::middle(&furlong);
            let remoteness = self.remoteness(middle).min(middle.to_vec2().length() / self.radius);
            if remoteness > tilth + 0.55 * self.noise.at(middle, cell * 17.0) + 0.15 {
                continue;
            }
            let usual = self.rng.weighted([(Crop::Grain, 7), (Crop::Pasture, 2)]).unwrap_or(Crop::Grain);
            for strip in self.strips(furlong, STRIP_AREA * cell * cell) {
                let Some(rest) = taken.trimmed(&strip, 0.3) else { continue };
                let shape = convex::blunted(convex::inset(&rest, HEDGE * cell), 1.5);
                let (area, middle) = (convex::area(&shape), convex::middle(&shape));
                let is_thick = area > SMALLEST_AREA * cell * cell
                    && convex::extent(&shape, convex::grain(&shape).turn_90()) > cell * 0.9;
                let is_outside = if self.is_village() && self.layout.slope == 0 {
                    self.remoteness(middle) > 0.55
                } else {
                    !self.is_within(middle, 0.0) && self.remoteness(middle) > 0.85
                };
                if is_thick && is_outside && !self.layout.is_at_sea(middle) {
                    let is_orchard = self.remoteness(middle) < 1.45 && self.rng.percent(14);
                    let crop = if is_orchard {
                        Crop::Orchard
                    } else if self.rng.percent(12) {
                        Crop::Pasture
                    } else {
                        usual
                    };
                    self.layout.fields.push(Farmland { crop, shape: Points::new(shape) });
                }
            }
        }
        self.layout.fields.sort_by_key(|field| convex::middle(&field.shape).to_vec2().length() as u32);
        let [orchard, grain, ..] = &mut self.layout.fields[..] else { return Err(Setback::NoRoomFor("fields")) };
        (orchard.crop, grain.crop) = (Crop::Orchard, Crop::Grain);
        Ok(())
    }

    /// All that stands on the ground, with a verge round it.
    fn unfarmed(&self, cell: f64) -> Plots<()> {
        let mut taken = Plots::new(self.layout.span());
        for plot in self.plots.near(self.layout.frame().inset(cell * FURLONG)) {
            if plot.what == LandUse::Slope {
                taken.add(plot.shape.clone(), ());
                continue;
            }
            let verge = match plot.what {
                LandUse::Street(_) => 0.12 * cell,
                LandUse::Wall | LandUse::Water => 0.4 * cell,
                _ => 0.2 * cell + 6.0,
            };
            let (middle, along) = (convex::middle(&plot.shape), convex::grain(&plot.shape));
            let [long, wide] = [along, along.turn_90()].map(|axis| convex::extent(&plot.shape, axis) / 2.0 + verge);
            taken.add(polygon::oblong(middle, along, long, wide), ());
        }
        taken
    }

    /// Voronoi cells, each divided where a road or the river runs through it.
    fn furlongs(&mut self, cell: f64) -> Vec<Ring> {
        let (frame, size) = (self.layout.frame(), FURLONG * cell);
        let [columns, rows] = [frame.width(), frame.height()].map(|side| (side / 2.0 / size).ceil() as i32);
        let grid =
            (-rows..=rows).flat_map(|row| (-columns..=columns).map(move |column| Vec2::new(column.into(), row.into())));
        let hearts: Vec<Point> = grid
            .map(|at| frame.center() + (at + Vec2::new(self.rng.real(-0.4, 0.4), self.rng.real(-0.4, 0.4))) * size)
            .collect();
        let roads =
            self.layout.streets.iter().filter(|street| matches!(street.kind, StreetKind::Main | StreetKind::Track));
        let divides: Vec<Vec<Point>> = roads
            .map(|street| street.line.to_vec())
            .chain(self.layout.river.iter().map(|river| river.course()))
            .map(|course| line::resampled(&course, cell / 2.0))
            .collect();
        let mut furlongs = Vec::new();
        for &heart in &hearts {
            let neighbours = hearts.iter().filter(|&&other| other != heart && other.distance(heart) < size * 2.5);
            let whole = polygon::oblong(heart, Vec2::new(1.0, 0.0), size, size);
            let mut parts =
                vec![neighbours.fold(whole, |rest, &other| convex::cut(&rest, heart.midpoint(other), heart - other))];
            for divide in &divides {
                let split = |part: Ring| {
                    let area = bounds(&part);
                    match line::runs(divide, |at| area.contains(at) && polygon::contains(&part, at)).first() {
                        Some(run) => halves(&part, run[0], unit(run[run.len() - 1] - run[0]).turn_90()).into(),
                        None => vec![part],
                    }
                };
                parts = parts.into_iter().flat_map(split).collect();
            }
            furlongs.extend(parts.into_iter().filter(|part| bounds(part).overlaps(frame)));
        }
        furlongs
    }

    fn strips(&mut self, land: Ring, largest: f64) -> Vec<Ring> {
        if convex::area(&land) < largest * self.rng.real(0.7, 1.5) {
            return vec![land];
        }
        let grain = convex::grain(&land);
        let (long, wide) = (convex::extent(&land, grain), convex::extent(&land, grain.turn_90()));
        let (across, extent) = if long > wide * 1.9 || self.rng.percent(50) && long > wide {
            (grain, long)
        } else {
            (grain.turn_90(), wide)
        };
        let through = convex::middle(&land) + across * extent * self.rng.real(-0.14, 0.14);
        halves(&land, through, across).into_iter().flat_map(|half| self.strips(half, largest)).collect()
    }
}

fn halves(ring: &[Point], through: Point, across: Vec2) -> [Ring; 2] {
    [across, -across].map(|keep| convex::cut(ring, through, keep))
}
