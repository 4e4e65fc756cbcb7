//! Lays a plan's ground: floors, heights, rock, mottling and houses.

use super::field::{Worksite, dots, patch};
use super::script::PlacedStep;
use crate::content::plan::{Flag, StepSetting, Verb};
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring, corners};
use crate::geometry::{Cell, Point, Rect};
use crate::model::site::{Patch, Rise, SiteGround};

/// The width of an `edge=`, in squares, unless `rim=` gives another.
const RIM: f64 = 0.7;
/// A house's longest side, and the longest of a block that no alley parts.
const HOUSE: f64 = 6.5;
const BLOCK: f64 = 17.0;

impl Worksite<'_> {
    pub fn lay_ground(&mut self, orders: &[PlacedStep]) {
        for order in orders {
            let (step, ground) = (order.step, order.step.ground.unwrap_or(SiteGround::Roof));
            if self.site.patches.is_empty() && matches!(step.verb, Verb::Paint | Verb::Dig | Verb::Room) {
                let base =
                    if ground.blocks_sight() && ground != SiteGround::Blank { SiteGround::Stone } else { ground };
                self.paint(patch(base, &self.everywhere()));
            }
            match step.verb {
                // Each roof is a patch, since it has a ridge of its own.
                Verb::Paint if ground == SiteGround::Roof => step.outlines.iter().for_each(|outline| {
                    let (rings, feet) =
                        (self.outline(outline, order, 0.0), order.measure(StepSetting::Feet, &mut self.rng));
                    self.paint(Patch { feet: feet.map(|feet| feet as i16), ..patch(ground, &rings) });
                }),
                Verb::Paint | Verb::Dig | Verb::Room => self.lay(ground, order),
                Verb::Mottle => self.mottle(ground, order),
                Verb::Houses => {
                    let ends = order.points(&mut self.rng);
                    self.houses(Rect::from_points(self.run_on(ends[0]), self.run_on(ends[1])));
                }
                Verb::Wall => self.add_wall(order),
                _ => {}
            }
        }
    }

    /// Lays the rock over the rest, and notes what is solid.
    pub fn finish_ground(&mut self) -> Result<(), String> {
        if self.site.patches.is_empty() {
            return Err("it has no ground: start it with a line such as `grass all`".into());
        }
        for (rings, feet) in std::mem::take(&mut self.rock) {
            self.paint(Patch { feet, ..patch(SiteGround::Rock, &rings) });
        }
        self.site.indoors = polygon::union(&self.indoors).iter().map(|ring| dots(ring)).collect();
        self.solid = self.site.covered_by(SiteGround::blocks_sight);
        for ring in self.solid.clone() {
            self.mark_cut(&line::closed(&ring));
        }
        Ok(())
    }

    /// Notes the squares that a line runs through, and not just along the edge of.
    pub fn mark_cut(&mut self, line: &[Point]) {
        const GRAZE: f64 = 0.03;
        for point in line::steps(line).flat_map(|(a, b)| line::resampled(&[a, b], 0.04)) {
            let cell = Cell::containing(point);
            let off = point - cell.centre();
            if off.x.abs().max(off.y.abs()) < 0.5 - GRAZE {
                self.change(cell, |square| square.is_cut = true);
            }
        }
    }

    fn paint(&mut self, patch: Patch) {
        let rise = (self.site.patches.len(), patch.rise == Some(Rise::Gentle));
        for cell in self.covered(&patch.rings()) {
            self.change(cell, |square| {
                square.ground = patch.ground;
                (square.feet, square.rise) = patch.feet.map_or((square.feet, square.rise), |feet| (feet, rise));
            });
        }
        self.site.patches.extend((!patch.outline.is_empty()).then_some(patch));
    }

    /// The part of the rings where the ground is one of `on`, if that lists any.
    fn only_on(&self, rings: Vec<Ring>, on: &[SiteGround]) -> Vec<Ring> {
        if on.is_empty() { rings } else { polygon::intersection(&rings, &self.site.covered_by(|it| on.contains(&it))) }
    }

    fn lay(&mut self, ground: SiteGround, order: &PlacedStep) {
        let (step, rings) = (order.step, self.region(order));
        let rings = self.only_on(rings, &step.on);
        let feet = order.measure(StepSetting::Feet, &mut self.rng).map(|feet| feet as i16);
        let rim = order.measure(StepSetting::Rim, &mut self.rng).unwrap_or(RIM);
        let edge = step.edge.map(|edge| patch(edge, &self.only_on(self.widened(&rings, rim), &step.on)));
        if step.verb != Verb::Paint {
            self.rock.iter_mut().for_each(|(rock, _)| *rock = polygon::difference(rock, &rings));
            self.indoors.extend(rings.iter().filter(|_| !step.is(Flag::Open)).cloned());
        }
        step.wall.into_iter().for_each(|kind| self.wall_round(kind, &rings, order));
        let rise = feet.map(|_| if step.is(Flag::Slope) { Rise::Gentle } else { Rise::Sheer(Vec::new()) });
        let is_base = self.site.patches.len() == 1 && self.site.patches[0].ground == ground && feet.is_none();
        match edge {
            edge if ground == SiteGround::Rock => {
                edge.into_iter().for_each(|edge| self.paint(edge));
                match self.rock.iter_mut().find(|(_, height)| *height == feet) {
                    Some((rock, _)) => *rock = polygon::union(&[&rock[..], &rings].concat()),
                    None => self.rock.push((rings, feet)),
                }
            }
            // A sunken river's banks drop to its shallows, and not between those and its deeps.
            Some(edge) if feet.is_some_and(|feet| feet < 0) => {
                self.paint(Patch { rise, feet, ..edge });
                self.paint(patch(ground, &rings));
            }
            None if is_base => {}
            edge => {
                edge.into_iter().for_each(|edge| self.paint(edge));
                self.paint(Patch { rise: rise.filter(|_| !ground.blocks_sight()), feet, ..patch(ground, &rings) });
            }
        }
    }

    /// Ragged patches over about so many hundredths of the ground.
    fn mottle(&mut self, ground: SiteGround, order: &PlacedStep) {
        let share = order.number(0, &mut self.rng).unwrap_or(0.0) / 100.0;
        let size = order.measure(StepSetting::Size, &mut self.rng).unwrap_or(4.0).max(0.5) * 2.2;
        let (region, shift) = (self.region(order), (self.rng.real(0.0, 500.0), self.rng.real(0.0, 500.0)));
        let base = Vec::from_iter(self.site.patches.first().map(|patch| patch.ground));
        let on = if order.step.on.is_empty() { &base } else { &order.step.on };
        let depth = |cell: Cell| {
            let at = cell.centre() + shift;
            let is_near = self.nearest(cell.centre(), 1, |it| order.step.near.contains(&self.squares.get(it).ground));
            self.noise.at(at, size) + 0.45 * self.noise.at(at, size * 0.37) + if is_near.is_some() { 1.2 } else { 0.0 }
        };
        let cells = self.covered(&region).into_iter().filter(|&cell| on.contains(&self.squares.get(cell).ground));
        let mut cells = Vec::from_iter(cells.map(|cell| (depth(cell), cell)));
        cells.sort_by(|a, b| b.0.total_cmp(&a.0));
        cells.truncate((cells.len() as f64 * share) as usize);
        let square = |(_, cell): &(f64, Cell)| corners(Rect::from_center_size(cell.centre(), (1.3, 1.3)));
        let rounded = |ring: &Ring| {
            let ring = line::evenly(ring, 1.0);
            let cut =
                |ring: Ring| polygon::sides(&ring).flat_map(|(a, b)| [a.lerp(b, 0.25), a.lerp(b, 0.75)]).collect();
            self.roughened(&cut(cut(ring)), 1.3)
        };
        let rings = Vec::from_iter(polygon::union(&Vec::from_iter(cells.iter().map(square))).iter().map(rounded));
        let rings = self.only_on(polygon::intersection(&rings, &region), on);
        self.paint(patch(ground, &rings));
    }

    /// Parts a block into houses, with alleys if it is large.
    fn houses(&mut self, block: Rect) {
        let long = block.size().max_side();
        if long <= HOUSE {
            let mut set_back = || if self.rng.percent(35) { self.rng.real(0.1, 0.3) } else { 0.0 };
            let eaves = block.inset((-set_back(), -set_back(), -set_back(), -set_back()));
            let (feet, is_seen) = (self.rng.range(12, 24) as i16, eaves.overlaps(self.map.rect()));
            if is_seen && eaves.size().min_side() > 0.5 {
                self.paint(Patch { feet: Some(feet), ..patch(SiteGround::Roof, &[corners(eaves)]) });
            }
            return;
        }
        let is_within_sheet = self.sheet.rect().contains(block.center());
        let alley = if long > BLOCK && !is_within_sheet { (long / BLOCK).floor().min(3.0) } else { 0.0 };
        let cut = ((long - alley) * self.rng.real(0.4, 0.6)).round();
        let halves = match block.width() >= block.height() {
            true => [Rect { x1: block.x0 + cut, ..block }, Rect { x0: block.x0 + cut + alley, ..block }],
            false => [Rect { y1: block.y0 + cut, ..block }, Rect { y0: block.y0 + cut + alley, ..block }],
        };
        halves.into_iter().for_each(|half| self.houses(half));
    }
}
