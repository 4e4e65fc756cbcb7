//! Rails and running water, as smooth lines.

use kurbo::{BezPath, Point};

use super::View;
use crate::draw::style::Palette;
use crate::draw::{Mark, path};
use crate::geometry::plots::line;
use crate::geometry::polygon::Ring;
use crate::model::{Course, CourseKind};

/// Half the distance between rails, and half the length of a sleeper.
pub const HALF_GAUGE: f64 = 0.13;
pub const HALF_SLEEPER: f64 = 0.22;
const HALF_CHANNEL: f64 = 0.19;

/// The middle of a course, with points about a quarter of a cell apart.
pub fn middle(view: &View, course: &Course) -> Vec<Point> {
    let mut centres = Vec::from_iter(course.cells.iter().map(|cell| cell.centre()));
    if course.kind != CourseKind::Stream {
        return line::smoothed(&centres, 3);
    }
    // Steps from cell to cell become slopes.
    for i in 1..centres.len().saturating_sub(1) {
        centres[i] = centres[i].lerp(course.cells[i - 1].centre().midpoint(course.cells[i + 1].centre()), 0.3);
    }
    let smooth = line::resampled(&line::smoothed(&centres, 2), 0.25);
    line::shifted(&smooth, |_, at| 0.13 * view.noise.at(at, 2.3))
}

/// The banks of each channel and stream. They may reach into the walls.
pub fn banks(view: &View) -> Vec<Ring> {
    let banks_of = |course: &&Course| {
        let middle =
            line::simplified(&middle(view, course), if course.kind == CourseKind::Stream { 0.0 } else { 0.004 });
        let half_width = |at: Point, side: f64| match course.kind {
            CourseKind::Stream => {
                0.3 + 0.1 * view.noise.at(at, 4.3) + 0.05 * view.noise.at(at + (side * 9.0, 0.0), 0.9)
            }
            _ => HALF_CHANNEL,
        };
        let [left, right] = [-1.0, 1.0].map(|side| line::shifted(&middle, |_, at| side * half_width(at, side)));
        left.into_iter().chain(right.into_iter().rev()).collect()
    };
    view.courses.iter().filter(|course| course.kind != CourseKind::Rails).map(banks_of).collect()
}

pub fn rails(view: &View, palette: &Palette) -> Vec<Mark> {
    let (mut sleepers, mut rails, mut buffers) = (Vec::new(), BezPath::new(), Vec::new());
    let lines = view.courses.iter().filter(|course| course.kind == CourseKind::Rails);
    for (i, course) in lines.enumerate() {
        let middle = line::simplified(&middle(view, course), 0.004);
        let ties = line::resampled(&middle, 0.25);
        let [left, right] = [-1.0, 1.0].map(|side| line::shifted(&ties, |_, _| side * HALF_SLEEPER));
        let ties = Vec::from_iter(left.into_iter().zip(right));
        // A branch's last stretch lies on its trunk's own sleepers.
        buffers.extend(ties.first().into_iter().chain(ties.last().filter(|_| i == 0)).copied());
        sleepers.extend_from_slice(&ties[..ties.len().saturating_sub(if i == 0 { 0 } else { 5 })]);
        rails.extend(
            [-1.0, 1.0].into_iter().flat_map(|side| path::polyline(line::shifted(&middle, |_, _| side * HALF_GAUGE))),
        );
    }
    if rails.is_empty() {
        return Vec::new();
    }
    vec![
        Mark::Line(path::segments(sleepers), palette.shade, 0.075),
        Mark::Line(rails, palette.ink, 0.034),
        Mark::Line(path::segments(buffers), palette.ink, 0.1),
    ]
}
