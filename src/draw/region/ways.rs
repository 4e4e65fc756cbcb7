//! Roads and trails, where they cross rivers, and the borders of territories.

use kurbo::{BezPath, Point, Rect, Shape, Vec2};

use super::chart::{RegionChart, corners_round, curve, plain};
use super::icons;
use super::space::{LabelSpace, SIGN};
use super::tints::RegionTints;
use super::waters::{Waters, middle_of};
use crate::draw::{Colour, Mark, path};
use crate::geometry::hex::HexMap;
use crate::geometry::plots::line::{self, LinePoint};
use crate::geometry::polygon::corners;
use crate::geometry::{Hex, HexSide};
use crate::model::region::{Road, SiteType, Territory, Way};

const STEP: f64 = 0.04;
/// How far to each side of a river a road runs straight across it.
const SPAN: f64 = 0.15;
/// The wavelength and height of the bends in a road.
const WINDING: (f64, f64) = (1.3, 0.17);
const BORDER_BAND: f64 = 0.075;

pub struct Roads<'w> {
    waters: &'w Waters,
    /// Where the roads of each hex meet.
    pub hubs: HexMap<Point>,
    lines: Vec<(Way, Vec<Point>)>,
}

impl<'w> Roads<'w> {
    pub fn trace(chart: &RegionChart, waters: &'w Waters, space: &mut LabelSpace) -> Self {
        let mut roads = Self { waters, hubs: chart.links.with(Hex::centre), lines: Vec::new() };
        for hex in chart.links.hexes().filter(|&hex| chart.links[hex].best_way().is_some()) {
            roads.hubs[hex] = roads.hub(chart, hex);
        }
        for road in &chart.region.land.roads {
            let points = curve(&roads.knots(chart, road), STEP);
            space.claim_line(&points, STEP * 1.5);
            roads.lines.push((road.way, points));
        }
        roads
    }

    /// The river of a hex, at its nearest to a point.
    fn river_by(&self, chart: &RegionChart, hex: Hex, at: Point) -> Option<LinePoint> {
        Some(line::nearest(&self.waters.rivers[chart.links[hex].river?.0].points, at))
    }

    /// On the river where they cross it, and otherwise well back on their own bank.
    fn hub(&self, chart: &RegionChart, hex: Hex) -> Point {
        let (links, centre) = (&chart.links[hex], chart.swayed(hex.centre()));
        let Some(river) = self.river_by(chart, hex, centre) else { return centre };
        if links.road_crosses_river() {
            return river.at;
        }
        let bank = links.banks().into_iter().find(|bank| links.has_road_on(bank)).unwrap_or_default();
        let away = line::unit(bank.iter().map(|side| side.vector()).sum());
        centre + away * [0.38, 0.32, 0.27, 0.18, 0.2][bank.len().clamp(1, 5) - 1]
    }

    fn knots(&self, chart: &RegionChart, road: &Road) -> Vec<Point> {
        let mut knots = Vec::new();
        // A road does not leave a hex by the very middle of its side, or it would look ruled.
        let gate = |hex: Hex, side: HexSide| {
            let (middle, along) = (middle_of(hex, side), side.vector().turn_90());
            chart.swayed(middle + along * chart.waver(middle, WINDING).dot(along))
        };
        for (i, &hex) in road.course.iter().enumerate() {
            let (links, hub) = (&chart.links[hex], self.hubs[hex]);
            let from = i.checked_sub(1).and_then(|before| hex.side_to(road.course[before]));
            let to = road.course.get(i + 1).and_then(|&next| hex.side_to(next));
            let to = to.or(road.beyond.as_ref().map(|(side, _)| *side));
            let bridgehead = |side: HexSide| {
                let river = self.river_by(chart, hex, hub).filter(|_| links.road_crosses_river())?;
                let bank = self.river_by(chart, hex, gate(hex, side))?;
                Some(hub + river.along.turn_90() * SPAN.copysign(bank.along.cross(gate(hex, side) - bank.at)))
            };
            let is_passed =
                links.roads().count() == 2 && links.river.is_none() && chart.region.settlement(hex).is_none();
            knots.extend(from.and_then(bridgehead));
            knots.extend((!is_passed || from.is_none() || to.is_none()).then_some(hub));
            knots.extend(to.and_then(bridgehead).into_iter().chain(to.map(|side| gate(hex, side))));
        }
        knots.extend(road.course.last().zip(road.beyond.as_ref()).map(|(hex, (side, _))| hex.step(*side).centre()));
        knots
    }

    pub fn marks(&self, chart: &RegionChart) -> Vec<Mark> {
        self.lines.iter().map(|(way, points)| dashed(points, *way, &chart.tints)).collect()
    }

    pub fn crossings(&self, chart: &RegionChart, space: &mut LabelSpace) -> Vec<Mark> {
        let crossings = chart.region.land.crossings.iter().filter_map(|&(hex, crossing)| {
            let river = self.river_by(chart, hex, self.hubs[hex])?;
            space.claim(Rect::from_center_size(river.at, (0.24, 0.24)), SIGN);
            Some(icons::crossing(crossing, river.at, river.along, &chart.tints))
        });
        crossings.collect()
    }
}

/// A road is in dashes and a trail in dots, so that neither can be taken for a stream.
pub fn dashed(points: &[Point], way: Way, tints: &RegionTints) -> Mark {
    let points = line::resampled(points, 0.022);
    let (period, drawn, width) = if way == Way::Road { (10, 7, 0.044) } else { (4, 1, 0.04) };
    let dash = |dash: &[Point]| {
        let [first, middle, last] = [0, drawn / 2, drawn - 1].map(|i| dash[i.min(dash.len() - 1)]);
        path::polyline([first, middle, last + Vec2::new(0.003, 0.0)])
    };
    Mark::Line(points.chunks(period).flat_map(dash).collect(), tints.road, width)
}

/// Each is a band inside the hexes' own sides, so that there is no doubt which hexes it holds.
pub fn borders(chart: &RegionChart, waters: &Waters) -> Vec<Mark> {
    let bands =
        territories(chart).map(|(holder, rings)| Mark::Clip(rings.clone(), banded(rings, chart.tints.border(holder))));
    let bands: Vec<Mark> = bands.collect();
    let land = plain(&waters.shores, 0.01).reverse_subpaths().into_iter().chain(path::polygon(corners(chart.frame)));
    if bands.is_empty() { bands } else { vec![Mark::Clip(land.collect(), bands)] }
}

pub fn cursed_ground(chart: &RegionChart) -> Vec<Mark> {
    let cursed = territories(chart).filter(|(holder, _)| *holder == Some(SiteType::Curse));
    cursed.map(|(_, rings)| Mark::Clip(rings.clone(), vec![hatched(rings.bounding_box(), &chart.tints)])).collect()
}

/// The outline of each, with the type of its seat unless that is a settlement.
fn territories(chart: &RegionChart) -> impl Iterator<Item = (Option<SiteType>, BezPath)> {
    chart.region.territories.iter().map(|Territory { seat, hexes }| {
        let rings = path::rings(&corners_round(hexes.iter().copied(), |hex| hexes.contains(&hex)));
        (chart.region.place(*seat).map(|place| place.site_type), rings)
    })
}

pub fn banded(outline: BezPath, colour: Colour) -> Vec<Mark> {
    vec![Mark::Line(outline.clone(), colour, 2.0 * BORDER_BAND), Mark::Line(outline, colour.faded(130), 0.026)]
}

/// The slanting lines of cursed ground.
pub fn hatched(area: Rect, tints: &RegionTints) -> Mark {
    const GAP: f64 = 0.085;
    let starts = (0..((area.width() + area.height()) / GAP) as u32).map(|i| area.x0 + f64::from(i) * GAP);
    Mark::Line(
        path::segments(starts.map(|x| ((x, area.y0), (x - area.height(), area.y1)))),
        tints.curse.faded(96),
        0.011,
    )
}
