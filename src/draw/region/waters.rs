//! Coasts, lakes and rivers.

use kurbo::{BezPath, Point};

use super::chart::{RegionChart, curve, plain, ribbon};
use super::space::LabelSpace;
use super::tints::RegionTints;
use crate::draw::Mark;
use crate::geometry::plots::line;
use crate::geometry::polygon::Ring;
use crate::geometry::{Hex, HexSide, heading};
use crate::model::Terrain;
use crate::model::region::River;

pub const STEP: f64 = 0.045;
/// The wavelength and height of the coves in a shore, and of a river's meanders.
const COVES: [(f64, f64); 3] = [(0.85, 0.075), (0.36, 0.04), (0.15, 0.014)];
const MEANDERS: [(f64, f64); 2] = [(0.9, 0.06), (0.3, 0.012)];
/// The length of a river's loops, and how far they swing.
const LOOP: f64 = 1.0;
const SWING: f64 = 0.055;
/// How broad a spring is drawn, and then a river of each width. Only a stream is a single line.
pub const BREADTHS: [f64; 4] = [0.008, 0.034, 0.095, 0.15];
const BANK: f64 = 0.018;
/// How far the lines that follow a shore lie from it.
const RIPPLES: [f64; 3] = [0.235, 0.135, 0.06];

pub struct Waters {
    pub shores: Vec<Ring>,
    /// In the order of `Land::rivers`.
    pub rivers: Vec<DrawnRiver>,
}

/// A river as it is drawn, with its breadth at each point.
pub struct DrawnRiver {
    pub points: Vec<Point>,
    breadths: Vec<f64>,
    /// Whether each point is shown, and whether it lies out in a lake or the sea.
    pub is_shown: Vec<bool>,
    is_afloat: Vec<bool>,
}

impl Waters {
    pub fn trace(chart: &RegionChart, space: &mut LabelSpace) -> Self {
        let shores = chart.outline(|hex| chart.terrain(hex).is_some_and(Terrain::is_water), &COVES, STEP);
        space.flood(&shores);
        shores.iter().for_each(|shore| space.claim_line(shore, STEP));
        let mut rivers: Vec<DrawnRiver> = Vec::new();
        for river in &chart.region.land.rivers {
            let course = DrawnRiver::trace(chart, river, &rivers, space);
            for i in (0..course.points.len()).filter(|&i| course.is_shown[i] && !course.is_afloat[i]) {
                space.claim_line(&course.points[i..=i], course.breadths[i].max(STEP));
            }
            rivers.push(course);
        }
        Self { shores, rivers }
    }

    pub fn marks(&self, chart: &RegionChart) -> Vec<Mark> {
        let (tints, shores) = (&chart.tints, plain(&self.shores, 0.003));
        let water = tints.ground(Terrain::Sea);
        // Each ripple is the rim that is left when a narrower stroke of water covers a wider one of ink.
        let rough_shores = plain(&self.shores, 0.01);
        let ripples = RIPPLES
            .iter()
            .flat_map(|far| [(tints.ripple, 2.0 * far + 0.02), (water, 2.0 * far)])
            .map(|(colour, width)| Mark::Line(rough_shores.clone(), colour, width));
        let banks = self.rivers.iter().flat_map(|river| river.ribbons(|i| river.is_shown[i], 0.0));
        let is_channel = |river: &DrawnRiver, i: usize| {
            let is_near_land = river.is_afloat[i.saturating_sub(1)..river.points.len().min(i + 2)].contains(&false);
            river.is_shown[i] && is_near_land && river.breadths[i] > 2.0 * BANK
        };
        let channels = self.rivers.iter().flat_map(|river| river.ribbons(|i| is_channel(river, i), 2.0 * BANK));
        vec![
            Mark::Fill(banks.collect(), tints.bank),
            Mark::Fill(shores.clone(), water),
            Mark::Clip(shores.clone(), ripples.collect()),
            Mark::Line(shores.clone(), tints.bank, 0.026),
            Mark::Fill(channels.collect(), water),
        ]
    }
}

/// A short stretch for the legend.
pub fn sample(points: &[Point], breadth: f64, tints: &RegionTints) -> Vec<Mark> {
    let channel = Mark::Fill(ribbon(points, |_| breadth - 2.0 * BANK), tints.ground(Terrain::Sea));
    [Mark::Fill(ribbon(points, |_| breadth), tints.bank)]
        .into_iter()
        .chain((breadth > 2.0 * BANK).then_some(channel))
        .collect()
}

pub fn middle_of(hex: Hex, side: HexSide) -> Point {
    hex.centre() + side.vector() * 0.5
}

impl DrawnRiver {
    /// `greater` are the rivers that it may run into.
    fn trace(chart: &RegionChart, river: &River, greater: &[Self], space: &LabelSpace) -> Self {
        let mut knots = Vec::new();
        let mut inlet = river.inlet;
        for reach in &river.course {
            let (centre, out) = (reach.hex.centre(), middle_of(reach.hex, reach.out));
            match inlet.map(|side| middle_of(reach.hex, side)) {
                Some(from) if knots.is_empty() => {
                    knots.extend([centre.lerp(from, 2.0), from, from.midpoint(out).midpoint(centre)])
                }
                Some(from) => knots.push(from.midpoint(out).lerp(centre, 0.4)),
                None => knots.push(centre),
            }
            knots.push(out);
            inlet = Some(reach.out.opposite());
        }
        let end = river.course.last().map(|reach| reach.next());
        knots.extend(end.map(Hex::centre));
        let meander = |at: Point| MEANDERS.iter().fold(chart.swayed(at), |to, &wave| to + chart.waver(at, wave));
        let line: Vec<Point> = curve(&knots, STEP).into_iter().map(meander).collect();
        // It swings from bank to bank, in loops whose length and depth drift.
        let swings: Vec<f64> = line
            .iter()
            .scan(0.0, |turns, &at| {
                let drift = chart.waver(at, (1.1, 1.0));
                *turns += STEP / LOOP * (1.0 + drift.x * 0.7);
                Some(heading(*turns).y * SWING * (1.0 + drift.y * 0.8))
            })
            .collect();
        let mut points = line::shifted(&line, |i, _| swings[i]);
        let joined = end.and_then(|hex| greater.get(chart.links.get(hex)?.river?.0));
        if let Some(greater) = joined {
            join(&mut points, &greater.points);
        }

        let widths = points.iter().map(|&at| {
            let near =
                river.course.iter().min_by(|a, b| a.hex.centre().distance(at).total_cmp(&b.hex.centre().distance(at)));
            BREADTHS[near.map_or(1, |reach| reach.width as usize)]
        });
        let start =
            if river.inlet.is_some() { river.course.first().map_or(0, |reach| reach.width as usize) } else { 0 };
        // A river swells to its width over a hex or so.
        let breadths = widths.scan(BREADTHS[start], |breadth, wanted| {
            *breadth += (wanted - *breadth) * 0.11;
            Some(*breadth)
        });
        Self {
            breadths: breadths.collect(),
            is_shown: points.iter().map(|&at| chart.terrain(Hex::containing(at)).is_some()).collect(),
            is_afloat: points.iter().map(|&at| space.is_wet(at)).collect(),
            points,
        }
    }

    fn ribbons(&self, keep: impl Fn(usize) -> bool, less: f64) -> BezPath {
        let all: Vec<usize> = (0..self.points.len()).collect();
        let runs = all.split(|&i| !keep(i)).filter(|run| run.len() > 1);
        runs.flat_map(|run| ribbon(&self.points[run[0]..][..run.len()], |i| self.breadths[run[i]] - less)).collect()
    }
}

/// Ends a tributary on the river that it meets, turning a little downstream as it comes in.
fn join(points: &mut Vec<Point>, greater: &[Point]) {
    const APPROACH: f64 = 0.24;
    let last_hex = points.len().saturating_sub((0.62 / STEP) as usize).max(2);
    let near = (last_hex..points.len()).find(|&i| line::distance(greater, points[i]) < APPROACH);
    points.truncate(near.unwrap_or(points.len()));
    let [.., before, last] = points[..] else { return };
    let meeting = line::nearest(greater, last);
    let mouth = line::nearest(greater, meeting.at + meeting.along * 0.1).at;
    let turn = last + line::unit(last - before) * (last.distance(mouth) * 0.4);
    points.extend(line::resampled(&line::smoothed(&[last, turn, mouth], 2), STEP).into_iter().skip(1));
}
