//! The slopes that a hilltop town stands above, in hachures that are heavier on the side away from the light.

use kurbo::{BezPath, Point, Vec2};

use super::{View, shape};
use crate::draw::{Mark, path};
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring};

/// Where each tier of strokes begins and ends, as shares of the way down.
const TIERS: [(f64, f64); 3] = [(0.0, 0.4), (0.42, 0.74), (0.76, 1.04)];
const AWAY_FROM_LIGHT: Vec2 = Vec2::new(0.6, 0.8);

pub fn slopes(view: &View) -> Vec<Mark> {
    let (layout, tints, rng) = (view.layout, &view.tints, &mut view.stream(11));
    let Some(foot) = layout.foot() else { return Vec::new() };
    let contour = |share: f64| -> Ring {
        let ring: Ring = layout.edge.iter().zip(&foot).map(|(brow, foot)| brow.lerp(*foot, share)).collect();
        let rounded = line::smoothed(&line::closed(&ring), 2);
        let even = line::evenly(&rounded[1..rounded.len() - 1], view.cell * 0.27);
        let sway = |at: Point| view.noise.at(at, view.cell * 4.0) * f64::from(layout.slope) * 0.13 * share.sqrt();
        even.iter().zip(polygon::normals(&even)).map(|(&at, out)| at + out * sway(at)).collect()
    };
    let fall = kurbo::Affine::translate(AWAY_FROM_LIGHT * f64::from(layout.slope) * 0.14);
    let mut marks = Vec::new();
    for share in [0.95, 0.65, 0.35] {
        marks.push(Mark::Fill(fall * shape(&contour(share)), tints.shadow.faded(20)));
    }
    let (mut strokes, mut lips) = (BezPath::new(), BezPath::new());
    for (tier, (top, bottom)) in (0..).zip(TIERS) {
        let lip = contour(top);
        for (&at, out) in lip.iter().zip(polygon::normals(&lip)) {
            let weight = (1.0 + 0.5 * out.dot(AWAY_FROM_LIGHT)) * (1.0 - 0.24 * f64::from(tier));
            let across = out.turn_90() * view.cell * 0.055 * weight;
            let length = f64::from(layout.slope) * (bottom - top) * rng.real(0.62, 1.0);
            strokes.extend(path::polygon([at - across, at + out * length, at + across]));
        }
        lips.extend(shape(&lip));
    }
    marks.extend([
        Mark::Fill(strokes, tints.kerb.faded(215)),
        Mark::Fill(shape(&contour(0.0)), tints.country),
        Mark::Line(lips, tints.kerb.faded(150), view.pen * 0.6),
    ]);
    marks
}
