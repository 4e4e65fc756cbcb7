//! The signs for settlements, sites and crossings.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Vec2};

use super::tints::Tints;
use crate::draw::{Mark, path};
use crate::model::TownSize;
use crate::model::region::{Crossing, SiteType};

/// How a part of a sign is painted.
#[derive(Clone, Copy)]
enum Paint {
    Wall,
    Roof,
    Black,
    /// Pale, on black.
    Hole,
    Line,
    Stroke,
}
use Paint::*;

/// SVG path data in a square from -10 to 10, from the back to the front.
type Sign = &'static [(Paint, &'static str)];

const VILLAGE: Sign = &[
    (Wall, "M1 6V1h8v5z"),
    (Roof, "M0 1l2-4h6l2 4z"),
    (Wall, "M-8 7V0h9v7z"),
    (Roof, "M-9.5 0l6-7l6 7z"),
    (Black, "M-4.6 7V3h2.2v4z"),
];
const SMALL_TOWN: Sign = &[
    (Wall, "M-2 7V-3h4.5V7z"),
    (Roof, "M-2.8-3l3-7l3 7z"),
    (Wall, "M-9 7V2h7v5zM2.5 7V1h7v6z"),
    (Roof, "M-10 2l4.5-4.5l4.5 4.5zM2 1l1.5-3.5h5l2 3.5z"),
    (Black, "M-.7 7V3.5h2V7zM-.4 0v-1.8h1.3V0zM-6.3 5.5V4h1.5v1.5zM5.3 4.8V3.3h1.5v1.5z"),
];
const LARGE_TOWN: Sign = &[
    (Wall, "M-2 3V-4h4v7z"),
    (Roof, "M-2.8-4L0-10l2.8 6zM-7 2l2.5-5l3 5zM1.5 2l3-5L7 2z"),
    (Wall, "M-7 7V2H7v5zM-10 7V-1h3.5v8zM6.5 7V-1H10v8z"),
    (Roof, "M-10.5-1l2.2-3.5L-6-1zM6-1l2.3-3.5L10.5-1z"),
    (Black, "M-1.5 7V5q1.5-2.5 3 0v2z"),
];
const CITY: Sign = &[
    (Wall, "M-6.5 3V-5h3v8zM3.5 3V-5h3v8zM-3 3V-3h6v6z"),
    (Roof, "M-7-5l2-5l2 5zM3-5l2-5l2 5zM-3-3q0-3.5 3-4.5q3 1 3 4.5z"),
    (Wall, "M-7 7V1.5H7V7zM-10.5 7V-2h1.3v1.2h1.3V-2h1.3v9zM6.6 7V-2h1.3v1.2h1.3V-2h1.3v9z"),
    (Black, "M-1.7 7V4.5q1.7-2.8 3.4 0V7z"),
];

fn site_sign(site_type: SiteType) -> Sign {
    match site_type {
        SiteType::Entrance => &[
            (Roof, "M-10 8l1.5-8l3-5L0-9l5.5 4l3 5L10 8z"),
            (Wall, "M-6.5 8V1q0-6.5 6.5-6.5T6.5 1v7z"),
            (Black, "M-4 8V1.5q0-4.5 4-4.5t4 4.5V8z"),
            (Hole, "M-3 7.2v-1h6v1zM-2.2 5v-.9h4.4V5zM-1.4 3v-.8h2.8V3z"),
        ],
        SiteType::Castle => &[
            (Line, "M0-4v-6"),
            (Roof, "M0-10l5.5 1.6L0-6.8z"),
            (Wall, "M-9 8V-2h2v2h2v-2h1.5v-3h2v1.7h3V-5h2v3H5v2h2v-2h2V8z"),
            (Black, "M-2 8V4q2-3.4 4 0v4zM-6.7 4.5v-2h1.3v2zM5.4 4.5v-2h1.3v2z"),
        ],
        SiteType::Hold => {
            &[(Wall, "M-7-8H7v7q0 7-7 10q-7-3-7-10z"), (Roof, "M-6.5 2L0-5l6.5 7l-2.2 3.5L0 1l-4.3 4.5z")]
        }
        SiteType::Clan => &[(Stroke, "M-7 9L5-7M7 9L-5-7"), (Roof, "M2-4l3-4l5 1q0 6-5 8zM-2-4l-3-4l-5 1q0 6 5 8z")],
        SiteType::Monster => &[
            (Roof, "M-2 2q-3-6-8-7q7-6 14-4q-3 4-2 10z"),
            (
                Black,
                "M-10 3q2 3 6 0q3-2 6-2q2-1 2-5l1-3l1 2l4 2.5l-1 1.3l-2.5-.8q1 6-2.5 7.5l1 3.5H2L1 6h-2l-1 3h-2.5l.5-3q-5 2-6-3z",
            ),
        ],
        SiteType::Curse => &[
            (Wall, "M-4 9V5q-4-1-4-6q0-8 8-8t8 8q0 5-4 6v4z"),
            (Black, "M-5.5-2h4v3.5q-4 1-4-3.5zM5.5-2h-4v3.5q4 1 4-3.5zM0 2l1.2 2.6h-2.4z"),
            (Line, "M-1.4 9V6.5M1.4 9V6.5"),
        ],
        SiteType::Legend => &[
            (Wall, "M0-4q-4-3-9.5-2V6Q-4 5 0 8q4-3 9.5-2V-6Q4-7 0-4z"),
            (Line, "M0-4V8M-7-2.5q2.5 0 4.5 1M-7 1.5q2.5 0 4.5 1M7-2.5q-2.5 0-4.5 1M7 1.5q-2.5 0-4.5 1"),
        ],
        SiteType::Cache => &[(Roof, "M-8-5l3-3l5 5l5-5l3 3l-5 5l5 5l-3 3l-5-5l-5 5l-3-3l5-5z")],
        SiteType::Lair => &[(
            Black,
            "M0 0q3 0 5 4q2 5-2 4.5q-3-1-6 0Q-7 9-5 4q2-4 5-4zM-7 2q-3-2-2.5-6q4 1 4 4.5zM7 2q3-2 2.5-6q-4 1-4 4.5zM-2.5-2q-4-2-1.5-7q4 3 3 6.5zM2.5-2q4-2 1.5-7q-4 3-3 6.5z",
        )],
        SiteType::Camp => &[(Line, "M-2-9l2 3l2-3"), (Wall, "M0-6l9.5 13h-19z"), (Roof, "M0-1l3.5 8h-7z")],
        SiteType::Ruin => &[
            (Wall, "M-8 8V-8h2.5v2H-3v2l2 1v3l2.5 1l.5 3l3 .5V-1l2-1l1.5 3v7z"),
            (Black, "M-5.8 0v-3h1.6v3zM-3.5 8V5q1.5-2.5 3 0v3z"),
        ],
        SiteType::Shrine => {
            &[(Wall, "M-7 8V6H7v2zM-5.5 6V-2h11v8z"), (Black, "M-3 6V-2h2v8zM1 6V-2h2v8z"), (Roof, "M-8-2l8-6l8 6z")]
        }
        SiteType::Dwelling => {
            &[(Wall, "M-5.5 7V0h11v7z"), (Wall, "M3-3v-4h2v6zM-7.5 0L0-7l7.5 7z"), (Black, "M-1.3 7V2.5h2.6V7z")]
        }
        SiteType::Hazard => &[(Wall, "M0-9l9.5 16h-19z"), (Black, "M-1.3-3.5h2.6L.7 2H-.7zM-1.1 3.3h2.2v2.1h-2.2z")],
        SiteType::Resource => &[(Stroke, "M-7 8L4-5"), (Roof, "M-6-7Q7-11 9 4Q5-5-6-7z")],
        SiteType::Wonder => &[
            (Wall, "M-5.5-5.5L0-2l5.5-3.5L2 0l3.5 5.5L0 2l-5.5 3.5L-2 0z"),
            (Roof, "M0-10l2 8l8 2l-8 2l-2 8l-2-8l-8-2l8-2z"),
        ],
    }
}

/// Two units across, with a pale rim that keeps it clear of what lies behind.
fn paint(sign: Sign, tints: &Tints) -> Arc<[Mark]> {
    const LINE: f64 = 0.115;
    let shape = |data: &str| Affine::scale(0.1) * BezPath::from_svg(data).unwrap_or_default();
    let rim = Mark::Line(sign.iter().flat_map(|(_, data)| shape(data)).collect(), tints.blank, 0.32);
    let parts = sign.iter().flat_map(|&(paint, data)| match paint {
        Wall => Mark::outlined(shape(data), tints.blank, tints.ink, LINE).to_vec(),
        Roof => Mark::outlined(shape(data), tints.roof, tints.ink, LINE * 0.8).to_vec(),
        Black => vec![Mark::Fill(shape(data), tints.ink)],
        Hole => vec![Mark::Fill(shape(data), tints.blank)],
        Line => vec![Mark::Line(shape(data), tints.ink, LINE)],
        Stroke => vec![Mark::Line(shape(data), tints.ink, LINE * 1.8)],
    });
    [rim].into_iter().chain(parts).collect()
}

pub fn town(size: TownSize, tints: &Tints) -> Arc<[Mark]> {
    paint([VILLAGE, SMALL_TOWN, LARGE_TOWN, CITY][size as usize], tints)
}

pub fn site(site_type: SiteType, tints: &Tints) -> Arc<[Mark]> {
    paint(site_sign(site_type), tints)
}

/// Over a river that flows `along`.
pub fn crossing(crossing: Crossing, at: Point, along: Vec2, tints: &Tints) -> Mark {
    const BRIDGE: Sign = &[(Hole, "M-8-4H8v8H-8z"), (Stroke, "M-10-7l3 3H7l3-3M-10 7l3-3H7l3 3")];
    const FORD: Sign = &[(Wall, "M-9 0l2.5-3L-4 0l-2.5 3zM-2.5 0L0-3l2.5 3L0 3zM4 0l2.5-3L9 0L6.5 3z")];
    const FERRY: Sign = &[(Line, "M3-9L0 1"), (Roof, "M-10-1q10 2 20 0q-2 6-6 6H-4q-4 0-6-6z")];
    let (sign, top) = match crossing {
        Crossing::Bridge => (BRIDGE, along),
        Crossing::Ford => (FORD, along),
        Crossing::Ferry => (FERRY, Vec2::new(0.0, -1.0)),
    };
    Mark::Words(crossing.name().to_owned(), vec![Mark::Stamp(paint(sign, tints), path::turned(at, top, 0.14))])
}
