//! The stored form of a line or a ring.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Vec2};

/// A line or a ring, on whole feet. It is stored as `"x,y x,y"`, since a city has thousands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Points(Vec<Point>);

impl Points {
    pub fn new(points: impl IntoIterator<Item = Point>) -> Self {
        // Adding zero turns a negative zero, which would print with its sign, into a plain one.
        let mut points: Vec<Point> = points.into_iter().map(|point| point.round() + Vec2::ZERO).collect();
        points.dedup();
        Self(points)
    }

    pub fn start(&self) -> Point {
        self.first().copied().unwrap_or_default()
    }

    pub fn end(&self) -> Point {
        self.last().copied().unwrap_or_default()
    }
}

impl Deref for Points {
    type Target = [Point];

    fn deref(&self) -> &[Point] {
        &self.0
    }
}

impl From<Points> for String {
    fn from(points: Points) -> Self {
        points.iter().map(|point| format!("{},{}", point.x as i32, point.y as i32)).collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Points {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(Point::new(x.parse::<i16>().ok()?.into(), y.parse::<i16>().ok()?.into()))
        };
        let points =
            text.split_whitespace().map(|pair| point(pair).ok_or(format!("{pair:?} is not a point, like 40,-12")));
        points.collect::<Result<_, _>>().map(Self)
    }
}
