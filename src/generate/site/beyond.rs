//! Fills the rock round an underground plan with more chambers, on a map that is larger than its sheet.

use kurbo::Affine;

use super::field::Worksite;
use super::script::{self, PlacedStep};
use crate::content::plan::Verb;
use crate::geometry::{Bounds, Cell, Dir, Grid, Point};

/// The side of the square of rock that holds one chamber.
const PLOT: i32 = 10;
const LEFT_SOLID_PERCENT: u32 = 12;

impl<'c> Worksite<'c> {
    /// The steps of chambers that branch from the ways which leave the sheet. They are the stamps `beyond-…`.
    pub fn chambers_beyond(&mut self, plan: &[PlacedStep]) -> Result<Vec<PlacedStep<'c>>, String> {
        let mut digs = plan.iter().filter(|order| matches!(order.step.verb, Verb::Dig | Verb::Room));
        let Some(floor) = digs.next().and_then(|order| order.step.ground).filter(|_| self.site.is_dark) else {
            return Ok(Vec::new());
        };
        let [chamber, way] = if floor.is_built() { ["vault", "passage"] } else { ["cave", "tunnel"] };
        let mut is_rock = Grid::new(self.map, true);
        self.map.cells().for_each(|cell| is_rock.set(cell, false));
        self.rock.iter().flat_map(|(rings, _)| self.covered(rings)).for_each(|cell| is_rock.set(cell, true));

        let squares = |plot: Cell| Bounds::sized(Cell::new(plot.x * PLOT, plot.y * PLOT), PLOT, PLOT);
        let plots =
            Bounds::of([self.map.min, self.map.max].map(|it| Cell::new(it.x.div_euclid(PLOT), it.y.div_euclid(PLOT))));
        let (mut solid, mut reached) = (Vec::new(), Vec::new());
        for plot in plots.cells().filter(|&plot| !squares(plot).overlaps(&self.sheet)) {
            let (area, is_way) = (squares(plot), |cell: Cell| !is_rock.get(cell) && self.is_open(cell));
            match self.nearest(area.rect().center(), PLOT / 2, |cell| area.contains(cell) && is_way(cell)) {
                Some(way) => reached.push((plot, way.centre())),
                None if self.map.contains(area.middle()) && is_rock.all(area, |it| it) => solid.push(plot),
                None => {}
            }
        }
        solid.retain(|_| !self.rng.percent(LEFT_SOLID_PERCENT));

        let (mut chambers, mut ways) = (Vec::new(), Vec::new());
        loop {
            let onward = reached.iter().flat_map(|&(plot, at)| Dir::ALL.map(|side| (plot.step(side), at)));
            let onward = Vec::from_iter(onward.filter(|(plot, _)| solid.contains(plot)));
            let Some(&(plot, from)) = self.rng.choose(&onward) else { break };
            let to = squares(plot).middle().centre();
            let bend = if floor.is_built() { Point::new(to.x, from.y) } else { to };
            for (a, b) in [(from, bend), (bend, to)].into_iter().filter(|(a, b)| a != b) {
                let (along, across) = (b - a, (b - a).normalize().turn_90());
                ways.push((way, Affine::new([along.x, along.y, across.x, across.y, a.x, a.y])));
            }
            let east = self.rng.pick(&Dir::ALL).vector();
            chambers.push((chamber, Affine::new([east.x, east.y, -east.y, east.x, to.x, to.y])));
            solid.retain(|&other| other != plot);
            reached.push((plot, to));
        }
        let mut orders = Vec::new();
        for (name, frame) in ways.into_iter().chain(chambers) {
            orders.extend(script::stamp(&format!("beyond-{name}"), frame, self.content, &mut self.rng)?);
        }
        Ok(orders)
    }

    /// What lies off the sheet would otherwise run on to the edge of the map.
    pub fn lay_ground_in_place(&mut self, orders: &[PlacedStep]) {
        let sheet = std::mem::replace(&mut self.sheet, self.map.grown(PLOT));
        self.lay_ground(orders);
        self.sheet = sheet;
    }
}
