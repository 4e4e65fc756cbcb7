//! The signs for settlements, sites and crossings.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Vec2};

use super::icon::Icon;
use super::icon::IconPaint::*;
use super::survey::ChartedSite;
use super::tints::RegionTints;
use crate::draw::{Mark, path};
use crate::model::region::{Crossing, Landmark, SiteType};
use crate::model::{Terrain, TownSize};

const PEN: f64 = 0.072;

/// Where treasure is buried.
const CROSS: Icon = &[(Roof, "M2 3.6L3.6 2L6 4.4L8.4 2L10 3.6L7.6 6L10 8.4L8.4 10L6 7.6L3.6 10L2 8.4L4.4 6z")];
/// Behind the dungeon's way in, so that it is found at a glance.
const ROUNDEL: Icon = &[
    (Roof, "M0-11C6.1-11 11-6.1 11 0S6.1 11 0 11S-11 6.1-11 0S-6.1-11 0-11z"),
    (Wall, "M0-9.6C5.3-9.6 9.6-5.3 9.6 0S5.3 9.6 0 9.6S-9.6 5.3-9.6 0S-5.3-9.6 0-9.6z"),
];
const VILLAGE: Icon = &[
    (Wall, "M1 6V1h8v5z"),
    (Roof, "M0 1l2-4h6l2 4z"),
    (Wall, "M-8 7V0h9v7z"),
    (Roof, "M-9.5 0l6-7l6 7z"),
    (Black, "M-4.6 7V3h2.2v4z"),
];
const SMALL_TOWN: Icon = &[
    (Wall, "M-2 7V-3h4.5V7z"),
    (Roof, "M-2.8-3l3-7l3 7z"),
    (Wall, "M-9 7V2h7v5zM2.5 7V1h7v6z"),
    (Roof, "M-10 2l4.5-4.5l4.5 4.5zM2 1l1.5-3.5h5l2 3.5z"),
    (Black, "M-.7 7V3.5h2V7zM-.4 0v-1.8h1.3V0zM-6.3 5.5V4h1.5v1.5zM5.3 4.8V3.3h1.5v1.5z"),
];
const LARGE_TOWN: Icon = &[
    (Wall, "M-2 3V-4h4v7z"),
    (Roof, "M-2.8-4L0-10l2.8 6zM-7 2l2.5-5l3 5zM1.5 2l3-5L7 2z"),
    (Wall, "M-7 7V2H7v5zM-10 7V-1h3.5v8zM6.5 7V-1H10v8z"),
    (Roof, "M-10.5-1l2.2-3.5L-6-1zM6-1l2.3-3.5L10.5-1z"),
    (Black, "M-1.5 7V5q1.5-2.5 3 0v2z"),
];
const CITY: Icon = &[
    (Wall, "M-6.5 3V-5h3v8zM3.5 3V-5h3v8zM-3 3V-3h6v6z"),
    (Roof, "M-7-5l2-5l2 5zM3-5l2-5l2 5zM-3-3q0-3.5 3-4.5q3 1 3 4.5z"),
    (Wall, "M-7 7V1.5H7V7zM-10.5 7V-2h1.3v1.2h1.3V-2h1.3v9zM6.6 7V-2h1.3v1.2h1.3V-2h1.3v9z"),
    (Black, "M-1.7 7V4.5q1.7-2.8 3.4 0V7z"),
];

/// Two units across, with a pale rim that keeps it clear of what lies behind.
fn paint(sign: Icon, pen: f64, tints: &RegionTints) -> Vec<Mark> {
    let shape = |data: &str| Affine::scale(0.1) * BezPath::from_svg(data).unwrap_or_default();
    let rim = Mark::Line(sign.iter().flat_map(|(_, data)| shape(data)).collect(), tints.blank, 0.19 + pen);
    let parts = sign.iter().flat_map(|&(paint, data)| {
        let outlined = |fill| Mark::outlined(shape(data), fill, tints.ink, pen).to_vec();
        let (flat, line) =
            (|fill| vec![Mark::Fill(shape(data), fill)], |ink, pens| vec![Mark::Line(shape(data), ink, pen * pens)]);
        match paint {
            Wall => outlined(tints.blank),
            Roof => outlined(tints.roof),
            Rock => outlined(tints.rock[0]),
            Turf => outlined(tints.sward[0]),
            Leaf => outlined(tints.leaf[0]),
            Timber => outlined(tints.timber),
            Thatch => outlined(tints.thatch),
            Water => outlined(tints.ground(Terrain::Lake)),
            Fire => outlined(tints.fire),
            Shade => flat(tints.rock[1]),
            Dusk => flat(tints.sward[1]),
            Black => flat(tints.ink),
            Hole => flat(tints.blank),
            Fine => line(tints.ink, 0.62),
            Line => line(tints.ink, 1.0),
            Stroke => line(tints.ink, 1.8),
            Smoke => line(tints.number, 1.0),
            Ripple => line(tints.bank, 0.85),
        }
    });
    [rim].into_iter().chain(parts).collect()
}

pub fn town(size: TownSize, tints: &RegionTints) -> Arc<[Mark]> {
    paint([VILLAGE, SMALL_TOWN, LARGE_TOWN, CITY][size as usize], 0.09, tints).into()
}

pub fn landmark(landmark: Landmark, tints: &RegionTints) -> Vec<Mark> {
    paint(super::landmarks::drawing(landmark), PEN, tints)
}

pub fn cross(tints: &RegionTints) -> Vec<Mark> {
    paint(CROSS, PEN, tints)
}

pub fn site(site: &ChartedSite, tints: &RegionTints) -> Arc<[Mark]> {
    let picture = landmark(site.landmark, tints);
    match site.site_type {
        SiteType::Entrance => {
            let within = Affine::translate((0.0, -0.05)) * Affine::scale(0.7);
            let picture = picture.into_iter().skip(1).map(|mark| mark.transformed(within));
            paint(ROUNDEL, PEN * 0.7, tints).into_iter().chain(picture).collect()
        }
        SiteType::Cache => picture.into_iter().chain(cross(tints)).collect(),
        _ => picture.into(),
    }
}

/// Over a river that flows `along`.
pub fn crossing(crossing: Crossing, at: Point, along: Vec2, tints: &RegionTints) -> Mark {
    const BRIDGE: Icon = &[(Hole, "M-8-4H8v8H-8z"), (Stroke, "M-10-7l3 3H7l3-3M-10 7l3-3H7l3 3")];
    const FORD: Icon = &[(Wall, "M-9 0l2.5-3L-4 0l-2.5 3zM-2.5 0L0-3l2.5 3L0 3zM4 0l2.5-3L9 0L6.5 3z")];
    const FERRY: Icon = &[(Line, "M3-9L0 1"), (Roof, "M-10-1q10 2 20 0q-2 6-6 6H-4q-4 0-6-6z")];
    let (sign, top) = match crossing {
        Crossing::Bridge => (BRIDGE, along),
        Crossing::Ford => (FORD, along),
        Crossing::Ferry => (FERRY, Vec2::new(0.0, -1.0)),
    };
    Mark::Words(
        crossing.name().to_owned(),
        vec![Mark::Stamp(paint(sign, 0.115, tints).into(), path::turned(at, top, 0.14))],
    )
}
