//! The shapes that a prop is drawn with.

use kurbo::{Affine, BezPath, Point, Vec2};
use serde::{Deserialize, Serialize};

/// How far along its tangents a quarter circle's control points lie.
const HANDLE: f64 = 0.552_284_75;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Figure {
    /// Left, top, width, height.
    Rect([f64; 4]),
    /// Left, top, width, height, and the radius of its corners.
    Rounded([f64; 5]),
    /// Centre and radius.
    Circle([f64; 3]),
    /// An ellipse: the middles of its two ends, and its width.
    Oval([f64; 5]),
    /// A rectangle at any angle: the middles of its two ends, and its width.
    Bar([f64; 5]),
    /// A bar with round ends.
    Rod([f64; 5]),
    /// The x and y of each corner of a polygon, all of which are rounded off.
    Blob(Vec<f64>),
    Path(String),
}

impl Figure {
    /// Arcs are refused, since they would bring in the platform's own trigonometry.
    pub(super) fn is_drawable(&self) -> bool {
        match self {
            Self::Path(data) => !data.contains(['a', 'A']) && BezPath::from_svg(data).is_ok(),
            Self::Blob(corners) => corners.len() >= 6 && corners.len() % 2 == 0,
            _ => true,
        }
    }

    /// In feet.
    pub fn outline(&self) -> BezPath {
        match *self {
            Self::Rect([x, y, width, height]) => Self::Rounded([x, y, width, height, 0.0]).outline(),
            Self::Rounded([x, y, width, height, radius]) => {
                let half = Vec2::new(width, height) / 2.0;
                let radius = radius.min(half.x).min(half.y);
                Affine::translate(half + Vec2::new(x, y)) * box_of(half, Vec2::new(radius, radius))
            }
            Self::Circle([x, y, radius]) => {
                Affine::translate((x, y)) * box_of(Vec2::new(radius, radius), Vec2::new(radius, radius))
            }
            Self::Oval(span) => spanning(span, |half| half),
            Self::Bar(span) => spanning(span, |_| Vec2::ZERO),
            Self::Rod(span) => spanning(span, |half| Vec2::new(half.y.min(half.x), half.y)),
            Self::Blob(ref corners) => blob(&Vec::from_iter(points(corners))),
            Self::Path(ref data) => BezPath::from_svg(data).unwrap_or_default(),
        }
    }

    /// The same shape after a move, a turn and an even scaling, to a hundredth of a foot.
    pub(super) fn placed(&self, place: Affine) -> Self {
        let tidy = |feet: f64| (feet * 100.0).round() / 100.0 + 0.0;
        let point = |point: Point| place * point;
        let at = |x: f64, y: f64| [point((x, y).into()).x, point((x, y).into()).y].map(tidy);
        let long = |feet: f64| tidy(feet * place.determinant().abs().sqrt());
        let span = |[x0, y0, x1, y1, width]: [f64; 5]| {
            let ([x0, y0], [x1, y1]) = (at(x0, y0), at(x1, y1));
            [x0, y0, x1, y1, long(width)]
        };
        match *self {
            Self::Rect([x, y, width, height]) => {
                Self::Bar(span([x, y + height / 2.0, x + width, y + height / 2.0, height]))
            }
            Self::Circle([x, y, radius]) => Self::Circle([at(x, y)[0], at(x, y)[1], long(radius)]),
            Self::Oval(ends) => Self::Oval(span(ends)),
            Self::Bar(ends) => Self::Bar(span(ends)),
            Self::Rod(ends) => Self::Rod(span(ends)),
            Self::Blob(ref corners) => Self::Blob(points(corners).flat_map(|it| at(it.x, it.y)).collect()),
            Self::Rounded(_) | Self::Path(_) => {
                use kurbo::PathEl::{ClosePath, CurveTo, LineTo, MoveTo, QuadTo};
                let to = |it: Point| Point::new(at(it.x, it.y)[0], at(it.x, it.y)[1]);
                let steps = self.outline().into_iter().map(|step| match step {
                    MoveTo(a) => MoveTo(to(a)),
                    LineTo(a) => LineTo(to(a)),
                    QuadTo(a, b) => QuadTo(to(a), to(b)),
                    CurveTo(a, b, c) => CurveTo(to(a), to(b), to(c)),
                    ClosePath => ClosePath,
                });
                Self::Path(BezPath::from_iter(steps).to_svg())
            }
        }
    }
}

fn points(coordinates: &[f64]) -> impl Iterator<Item = Point> {
    coordinates.chunks_exact(2).map(|pair| Point::new(pair[0], pair[1]))
}

/// A rectangle round the origin whose corners are quarters of an ellipse with the radii `corner`.
fn box_of(half: Vec2, corner: Vec2) -> BezPath {
    let mut path = BezPath::new();
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
        let tip = Point::new(half.x * x, half.y * y);
        let (on_side, on_end) = (tip - (0.0, corner.y * y), tip - (corner.x * x, 0.0));
        let (from, to) = if x * y > 0.0 { (on_side, on_end) } else { (on_end, on_side) };
        match path.current_position() {
            None => path.move_to(from),
            Some(last) if last != from => path.line_to(from),
            Some(_) => {}
        }
        if from != to {
            path.curve_to(from.lerp(tip, HANDLE), to.lerp(tip, HANDLE), to);
        }
    }
    path.close_path();
    path
}

/// `corner` gives the radii of its corners from half its length and width.
fn spanning([x0, y0, x1, y1, width]: [f64; 5], corner: impl Fn(Vec2) -> Vec2) -> BezPath {
    let (along, middle) = (Vec2::new(x1 - x0, y1 - y0), Point::new(x0, y0).midpoint(Point::new(x1, y1)));
    let half = Vec2::new(along.length(), width) / 2.0;
    let unit = if half.x > 0.0 { along.normalize() } else { Vec2::new(1.0, 0.0) };
    Affine::new([unit.x, unit.y, -unit.y, unit.x, middle.x, middle.y]) * box_of(half, corner(half))
}

fn blob(corners: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    let Some((first, last)) = corners.first().zip(corners.last()) else { return path };
    path.move_to(first.midpoint(*last));
    for (corner, next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        path.quad_to(*corner, corner.midpoint(*next));
    }
    path.close_path();
    path
}
