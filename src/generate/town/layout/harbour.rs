//! The bay that a harbour town stands round, and the moles that shelter it.

use super::Draft;
use super::figure::Bay;
use crate::geometry::Point;
use crate::geometry::plots::line;
use crate::model::town::{LandUse, MOLE_WIDTH, Points};

const SHORTEST_MOLE: f64 = 60.0;

impl Bay {
    /// How far out from the square the water begins, this far along the shore.
    pub fn margin(&self, across: f64) -> f64 {
        let share = (across / (self.half_width * 1.12)).abs().min(1.0);
        let rise = share * share;
        self.head + self.depth * rise * rise * (3.0 - 2.0 * rise) + self.depth * 0.35 * rise * (1.0 - rise)
    }
}

impl Draft<'_> {
    /// One from each headland, curving out to leave a mouth between them. Each stops short of a ferry or the river.
    pub(super) fn add_moles(&mut self) {
        let Some((bay, shore)) = self.figure.bay.zip(self.settlement.shore.as_ref()) else { return };
        let (out, longer) = (shore.side.vector(), *self.rng.pick(&[-1.0, 1.0]));
        // A village can afford one short arm.
        for hand in [-longer, longer].into_iter().take(if self.is_village() { 1 } else { 2 }) {
            let at = |across: f64, off: f64| {
                (out * (bay.head + bay.depth * off) + out.turn_90() * hand * bay.half_width * across).to_point()
            };
            let (tip, off) = if hand == longer { (0.05, 1.42) } else { (0.42, 1.17) };
            let knots = [at(1.25, 0.7), at(1.0, off - 0.12), at(tip + 0.25, off), at(tip, off)];
            let course = line::resampled(&line::smoothed(&knots, 2), 8.0);
            let Some(root) = course.iter().rposition(|&at| !self.layout.is_at_sea(at)) else { continue };
            let is_clear = |at: &&Point| {
                let is_way = |cover| matches!(cover, LandUse::Street(i) if self.layout.streets[i].exit.is_some());
                let mut river = self.layout.river.iter().flat_map(|river| &river.0);
                !self.is_near(**at, 35.0, |cover| is_way(cover) || cover == LandUse::Pier)
                    && (course[root].distance(**at) > self.river_width() * 3.0
                        || river.all(|bank| line::distance(bank, **at) > self.river_width() * 0.6))
            };
            let mole: Vec<Point> = course[root..].iter().take_while(is_clear).copied().collect();
            if line::length(&mole) > SHORTEST_MOLE {
                let mole = Points::new(line::simplified(&mole, 1.0));
                line::steps(&mole).for_each(|step| self.plots.add(line::band(step, MOLE_WIDTH), LandUse::Pier));
                self.layout.moles.push(mole);
            }
        }
    }
}
