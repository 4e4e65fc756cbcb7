//! What stands on the ground: the entrance, and trees.

use kurbo::{Affine, BezPath};

use super::{Cut, SKY, WIDTH};
use crate::content::Material;
use crate::draw::{Mark, path};
use crate::geometry::{Point, heading};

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

const DOORWAY: &str = "M-.5 .4V-.7Q-.5 -1.25 0 -1.25Q.5 -1.25 .5 -.7V.4Z";

impl Cut<'_> {
    pub(super) fn surface(&self, entrance_x: f64) -> Vec<Mark> {
        let (palette, mut marks) = (&self.palette, Vec::new());
        let is_wooded = |foot: &Point| {
            (foot.x - entrance_x).abs() > 5.0
                && (0.9..WIDTH - 0.9).contains(&foot.x)
                && self.noise.at(*foot, 1.3) > -0.1
        };
        for foot in self.bed(SKY, 0.25).step_by(4).filter(is_wooded) {
            let size = 0.7 + 0.2 * self.noise.at(foot, 0.7);
            let crown = (0..18).map(|i| {
                foot - (0.0, size + 0.5) + heading(f64::from(i) / 18.0) * size * if i % 2 == 0 { 1.0 } else { 0.86 }
            });
            marks.push(Mark::Line(path::segments([(foot, foot - (0.0, 0.8))]), palette.ink, 0.13));
            marks.extend(Mark::outlined(path::polygon(crown), palette.fill(Some(Material::Plant)), palette.ink, 0.055));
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
