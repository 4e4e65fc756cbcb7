//! Builds a plan's walls, cuts their doors and windows, and lays its steps.

use std::collections::{BTreeMap, VecDeque};

use super::field::{Worksite, dots};
use super::script::PlacedStep;
use super::shapes::spline;
use crate::content::plan::{Flag, StepSetting, Verb};
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell, Dir, Point, Vec2};
use crate::model::site::{SiteGround, SiteSteps, SiteWall, SiteWallKind};

/// How far from a wall a door may be given.
const NEAR_ENOUGH: f64 = 0.9;
const SLIVER: f64 = 0.02;
/// The points along a link that are looked at, to tell whether it leaves its floor.
const SAMPLES: u32 = 32;
/// The rise of a stair that leads off the map, to another floor.
const STOREY_FEET: i16 = 8;

/// A line less the stretches that `gaps` gives for each of its sides, as distances along that side.
fn without(line: &[Point], gaps: impl Fn(Point, Point) -> Vec<(f64, f64)>) -> Vec<Vec<Point>> {
    let mut pieces: Vec<Vec<Point>> = Vec::new();
    for (a, b) in line::steps(line) {
        let (length, mut gaps, mut from) = (a.distance(b), gaps(a, b), 0.0);
        gaps.retain(|gap| gap.1 - gap.0 > SLIVER && gap.1 > 0.0);
        gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (start, end) in gaps.into_iter().chain([(length, length)]) {
            let to = start.min(length);
            if to - from > 1e-4 {
                let ends = [from, to].map(|along| a.lerp(b, along / length));
                match pieces.last_mut() {
                    Some(piece) if piece[piece.len() - 1].distance(ends[0]) < SLIVER => piece.push(ends[1]),
                    _ => pieces.push(ends.into()),
                }
            }
            from = end.max(from);
        }
    }
    pieces.retain(|piece| line::length(piece) > SLIVER);
    pieces
}

impl Worksite<'_> {
    pub fn add_wall(&mut self, order: &PlacedStep) {
        let (kind, points) = (order.step.wall.unwrap_or(SiteWallKind::Masonry), order.points(&mut self.rng));
        if points.len() < 2 {
            let rings = self.region(order);
            return self.wall_round(kind, &rings, order);
        }
        let line = self.line_run_on(&points);
        let line = if order.step.is(Flag::Smooth) { self.roughened(&spline(&line, false), 0.0) } else { line };
        self.raise_wall(kind, line, order);
    }

    pub fn wall_round(&mut self, kind: SiteWallKind, rings: &[Ring], order: &PlacedStep) {
        rings.iter().for_each(|ring| self.raise_wall(kind, line::closed(ring), order));
    }

    /// Of a wall that is `broken`, half of the broken part is low and half is gone.
    fn raise_wall(&mut self, kind: SiteWallKind, line: Vec<Point>, order: &PlacedStep) {
        let Some(broken) = order.measure(StepSetting::Broken, &mut self.rng) else {
            return self.walls.push((kind, line));
        };
        let pieces = line::steps(&line).flat_map(|(a, b)| Vec::from_iter(line::steps(&line::resampled(&[a, b], 0.5))));
        let pieces = Vec::from_iter(pieces.map(|(a, b)| (self.noise.at(a.midpoint(b) + (7.0, 71.0), 6.0), a, b)));
        let mut decay = Vec::from_iter(pieces.iter().map(|piece| piece.0));
        decay.sort_by(f64::total_cmp);
        let worst = |share: f64| decay.get((decay.len() as f64 * share) as usize).copied().unwrap_or(f64::MAX);
        let (gone, low) = (worst(broken / 200.0), worst(broken / 100.0));
        let stump = if kind == SiteWallKind::Masonry { SiteWallKind::Low } else { kind };
        let state = |decay: f64| (decay >= gone).then_some(if decay < low { stump } else { kind });
        for run in pieces.chunk_by(|a, b| state(a.0) == state(b.0)) {
            let line = Vec::from_iter([run[0].1].into_iter().chain(run.iter().map(|piece| piece.2)));
            self.walls.extend(state(run[0].0).map(|kind| (kind, line::simplified(&line, 0.01))));
        }
    }

    /// The ends of an opening in the wall at a point or, where there is none, across the passage there.
    fn opening(&self, at: Point, width: f64) -> Option<[Point; 2]> {
        let walls = self.walls.iter().filter(|(_, line)| line.len() > 1);
        let found = walls.map(|(_, line)| (line, line::nearest(line, at)));
        let nearest = found.min_by(|a, b| a.1.at.distance(at).total_cmp(&b.1.at.distance(at)));
        if let Some((line, middle)) = nearest.filter(|(_, it)| it.at.distance(at) < NEAR_ENOUGH) {
            // On a curved wall, the ends lie on the curve.
            let end = |side: f64| middle.at + middle.along * side * width;
            let on_wall = |end: Point| Some(line::nearest(line, end).at).filter(|it| it.distance(end) < 0.25);
            return Some([-0.5, 0.5].map(|side| on_wall(end(side)).unwrap_or(end(side))));
        }
        let is_solid = |point: Point| self.at(point).ground.blocks_sight();
        let spans = |along: &Vec2| {
            let is_jamb = |end: Point| [-0.3, 0.3].iter().any(|&off| is_solid(end + along.turn_90() * off));
            [-0.5, 0.5].iter().all(|&side| is_jamb(at + *along * side * (width + 1.0)))
        };
        let along = [Dir::East, Dir::South].map(Dir::vector).into_iter().find(spans)?;
        Some([-0.5, 0.5].map(|side| at + along * side * width))
    }

    pub fn build(&mut self, orders: &[PlacedStep]) -> Result<(), String> {
        let (mut gaps, mut stairs) = (Vec::new(), BTreeMap::new());
        for order in orders {
            let (step, points) = (order.step, order.points(&mut self.rng));
            match step.verb {
                Verb::Door | Verb::Gap | Verb::Window => {
                    let usual = if step.verb == Verb::Window { 0.7 } else { 1.0 };
                    let width = order.number(0, &mut self.rng).unwrap_or(usual).max(0.2);
                    for at in points {
                        let Some(ends) = self.opening(at, width) else {
                            // A broken wall may have fallen there already.
                            let fault = step.fault(format_args!("there is no wall at {},{}", at.x, at.y));
                            if step.verb == Verb::Gap { continue } else { return Err(fault) }
                        };
                        self.site.windows.extend((step.verb == Verb::Window).then(|| ends.map(Into::into)));
                        self.site.doors.extend((step.verb == Verb::Door).then(|| ends.map(Into::into)));
                        gaps.extend((step.verb != Verb::Window).then_some(ends));
                    }
                }
                Verb::Steps => self.lay_steps(points[0], points[1], order),
                Verb::Link => self.links.push([points[0], points[1]].map(Cell::containing)),
                Verb::Stair => {
                    for here in points.into_iter().map(Cell::containing) {
                        let floors: &mut VecDeque<Cell> = stairs.entry(&step.names).or_default();
                        if order.is_below { floors.push_front(here) } else { floors.push_back(here) }
                    }
                }
                _ => {}
            }
        }
        for floors in stairs.values_mut() {
            self.links.extend(floors.make_contiguous().windows(2).map(|pair| [pair[0], pair[1]]));
        }
        // Any other link is a leap or a climb within one floor.
        let is_page = |point: Point| self.at(point).ground == SiteGround::Blank;
        let joins_floors =
            |[from, to]: &[Point; 2]| (1..SAMPLES).any(|i| is_page(from.lerp(*to, f64::from(i) / f64::from(SAMPLES))));
        let ends = self.links.iter().map(|ends| ends.map(Cell::centre)).filter(joins_floors);
        self.site.stairs = ends.map(|ends| ends.map(Into::into)).collect();
        self.close_walls(&gaps);
        for [a, b] in gaps {
            let doorway = polygon::oblong(a.midpoint(b), line::unit(b - a), a.distance(b) / 2.0, 0.9);
            self.covered(&[doorway]).into_iter().for_each(|cell| self.keep(cell));
        }
        Ok(())
    }

    /// Where two rooms share a wall, the stouter stands.
    fn close_walls(&mut self, gaps: &[[Point; 2]]) {
        let mut drawn = std::mem::take(&mut self.walls);
        drawn.sort_by_key(|(kind, _)| *kind);
        for (i, (kind, line)) in drawn.iter().enumerate() {
            let cuts = |a: Point, b: Point| {
                let along = line::unit(b - a);
                let earlier = drawn[..i].iter().flat_map(|(_, line)| line::steps(line));
                let shared = earlier.filter(|&(c, d)| [c, d].iter().all(|&it| along.cross(it - a).abs() < SLIVER));
                let shared =
                    shared.map(|(c, d)| (along.dot(c - a), along.dot(d - a))).map(|(c, d)| (c.min(d), c.max(d)));
                let opened = gaps.iter().filter_map(|&[c, d]| {
                    let (middle, radius) = (c.midpoint(d) - a, c.distance(d) / 2.0);
                    let half = (radius * radius - along.cross(middle) * along.cross(middle)).max(0.0).sqrt();
                    let is_in_line = along.dot(line::unit(d - c)).abs() > 0.5 && along.cross(middle).abs() < 0.6;
                    is_in_line.then(|| (along.dot(middle) - half, along.dot(middle) + half))
                });
                shared.chain(opened).collect()
            };
            self.walls.extend(without(line, cuts).into_iter().map(|piece| (*kind, piece)));
        }
        for (kind, line) in self.walls.clone() {
            for (a, b) in line::steps(&line) {
                for cell in Bounds::of([a, b].map(Cell::containing)).grown(1).cells() {
                    for side in [Dir::East, Dir::South] {
                        if polygon::crosses((a, b), (cell.centre(), cell.step(side).centre())) {
                            self.closed.entry((cell, side)).or_insert(kind);
                        }
                    }
                }
            }
            self.mark_cut(&line);
            self.site.walls.push(SiteWall { kind, line: dots(&line) });
        }
    }

    fn lay_steps(&mut self, from: Point, to: Point, order: &PlacedStep) {
        let (along, half) = (line::unit(to - from), order.number(0, &mut self.rng).unwrap_or(1.0) / 2.0);
        let [low, high] = [from - along * 0.5, to + along * 0.5].map(|end| self.at(end));
        let storey = if order.step.is(Flag::Down) { -STOREY_FEET } else { STOREY_FEET };
        let is_to_elsewhere = low.feet == high.feet || high.ground.blocks_sight() || order.step.is(Flag::Down);
        let mut ends = [(low.feet, from), (if is_to_elsewhere { low.feet + storey } else { high.feet }, to)];
        ends.sort_by_key(|(feet, _)| *feet);
        let [foot, head] = ends.map(|(_, end)| [-half, half].map(|side| (end + along.turn_90() * side).into()));
        let is_wooden = [low, high].iter().any(|square| square.ground == SiteGround::Planks);
        let natural =
            if low.ground.is_built() || high.ground.is_built() { SiteGround::Flags } else { SiteGround::Stone };
        let ground = order.step.ground.unwrap_or(if is_wooden { SiteGround::Planks } else { natural });
        self.site.steps.push(SiteSteps { ground, foot, head, feet: ends.map(|(feet, _)| feet) });
        let treads = |past: f64| polygon::oblong(from.midpoint(to), along, from.distance(to) / 2.0 + past, half + 0.05);
        for cell in self.covered(&[treads(0.05)]) {
            self.change(cell, |square| {
                square.has_steps = true;
                square.ground = if square.ground < SiteGround::Thicket { ground } else { square.ground };
            });
        }
        self.covered(&[treads(0.9)]).into_iter().for_each(|cell| self.show(cell));
    }
}
