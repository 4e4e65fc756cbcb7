//! The lie of the ground, and what stands on it: the way in, and trees.

use kurbo::{Affine, BezPath};

use super::{Cut, HILLSIDE, SKY, WIDTH};
use crate::content::Material;
use crate::draw::{Mark, region};
use crate::geometry::Point;
use crate::geometry::polygon::Ring;
use crate::seed::Stream;

/// The shapes of each entrance, as SVG path data round the middle of its threshold, from the back to the front.
fn building(entrance: &str) -> &'static [&'static str] {
    match entrance {
        "castle" => &[
            "M-2.6 .4V-1.5h.4v.3h.4v-.3H1.8v.3h.4v-.3h.4V.4Z",
            "M-3.5 .4V-2.7h.35v.35h.3v-.35h.35v.35h.3v-.35h.35V.4Z",
            "M1.85 .4V-2.3l.5 .3l.3-.5l.4 .7l.45-.2V.4Z",
            "M-1.1 .4V-2.2h.4v.35h.5v-.35h.4v.35h.5v-.35h.4V.4Z",
        ],
        "temple" => &[
            "M-2 0V-2H2V0Z",
            "M-2.2 0V-2h.4V0ZM-1.3 0V-2h.4V0ZM.9 0V-2h.4V0ZM1.8 0V-2h.4V0Z",
            "M-2.6 -2L0 -3.2L2.6 -2Z",
            "M-2.8 .4V-.2H2.8V.4Z",
        ],
        "ruins" => &[
            "M-3.3 .4V-1.9l.25 .2l.2-.35V.4ZM2.4 .4V-1.1l.45-.3V.4Z",
            "M-1.6 .4V-1.4l.5-.1v-.7l.9-.3l.5 .4l.6 .1v.7l.7 .3V.4Z",
        ],
        "mine" => &[
            "M1.4 .4Q2.7 -1.9 4 .4Z",
            "M-1.3 .4L-.3 -2.5H.3L1.3 .4H1L0 -2.2L-1 .4Z",
            "M-.6 -2.6Q-.6 -3.2 0 -3.2Q.6 -3.2 .6 -2.6Q.6 -2 0 -2Q-.6 -2 -.6 -2.6Z",
        ],
        "portal" => &[
            "M-1.2 .4L-1.1 -2H-.55L-.5 .4ZM.5 .4L.55 -2H1.1L1.2 .4Z",
            "M-1.5 -2L-1.4 -2.55H1.45L1.5 -2Z",
            "M-3 .4L-2.8 -1.2l.45 -.1L-2.2 .4ZM2.3 .4L2.45 -1l.4 .1L3 .4Z",
        ],
        _ => &[
            "M-4.4 .4L-3.2 -1.2L-2.2 -1.5L-1.3 -2.7L.3 -3L1.5 -2.1L2.8 -1.7L4.3 .4Z",
            "M-2.9 .4L-2.3 -.8L-1.3 -1L-.9 .4Z",
        ],
    }
}

/// How far from the picture's side the hillside ends.
const MOUTH: f64 = 2.0;
const DOORWAY: &str = "M-.5 .4V-.7Q-.5 -1.25 0 -1.25Q.5 -1.25 .5 -.7V.4Z";

impl Cut<'_> {
    /// From left to right. Where a tunnel comes out, the ground falls away to its mouth.
    fn skyline(&self) -> Vec<Point> {
        let lowered = |at: Point| {
            let Some(valley) = self.valley else { return at };
            let inland = if valley.is_right { WIDTH - at.x } else { at.x };
            let share = ((HILLSIDE + 1.0 - inland) / (HILLSIDE + 1.0 - MOUTH)).clamp(0.0, 1.0);
            let crags = 1.6 * share * (1.0 - share) * self.noise.at(at, 1.7);
            let fall = share * share * (1.6 - 0.6 * share);
            Point::new(at.x, at.y + (self.floor(valley.level) + 0.06 - at.y) * fall + crags)
        };
        self.bed(SKY, 0.25).map(lowered).collect()
    }

    /// All that is under the sky.
    pub(super) fn ground(&self) -> Ring {
        let foot = self.top(self.storeys.len() as u32 + 1);
        self.skyline().into_iter().chain([Point::new(WIDTH, foot), Point::new(0.0, foot)]).collect()
    }

    pub(super) fn surface(&self, entrance_x: f64) -> Vec<Mark> {
        let (palette, mut marks, skyline) = (&self.palette, Vec::new(), self.skyline());
        let rng = &mut Stream::from_number(crate::content::card_for(&self.adventure.seed));
        for pair in skyline.windows(2).step_by(3) {
            let (foot, is_level) = (pair[0], (pair[1].y - pair[0].y).abs() < 0.22 && pair[0].y < SKY + 1.5);
            let is_clear = (foot.x - entrance_x).abs() > 4.9 && (0.8..WIDTH - 0.8).contains(&foot.x);
            if is_level && is_clear && self.noise.at(foot, 5.0) + rng.real(-0.4, 0.4) > -0.15 {
                let place = Affine::translate((foot.x, foot.y + 0.08)) * Affine::scale(rng.real(1.0, 1.55));
                let plant = region::plant(self.adventure.settings.climate(), palette.style, rng);
                marks.extend(plant.into_iter().map(|mark| mark.transformed(place)));
            }
        }
        let place =
            |data: &str| Affine::translate((entrance_x, SKY - 0.1)) * BezPath::from_svg(data).unwrap_or_default();
        for shape in building(&self.adventure.story.entrance) {
            marks.extend(Mark::outlined(place(shape), palette.fill(Some(Material::Stone)), palette.ink, 0.07));
        }
        marks.push(Mark::Fill(place(DOORWAY), palette.ink));
        marks
    }
}
