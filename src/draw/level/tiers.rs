//! Daises, ledges, balconies and sunken floors.

use kurbo::{BezPath, Point, Rect, Vec2};

use super::patch::patch;
use super::{View, outline};
use crate::draw::style::Palette;
use crate::draw::{Mark, path};
use crate::geometry::border::Wear;
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Cell, circle};
use crate::model::{Area, FloorPatch, Steps, Tier, TierKind};

/// The depth of one step.
pub const TREAD: f64 = 0.13;
const SHADOW: Vec2 = Vec2::new(0.09, 0.12);
const BRINK: Wear = Wear { rounding: 1.0, bulge: -0.04, swell: 0.12, grit: 0.07 };

/// Its outlines from the outermost in: one for each step of a tier that has them all round, and otherwise one.
pub fn edges(view: &View, area: &Area, tier: &Tier) -> Vec<Vec<Ring>> {
    let is_stepped = matches!(tier.kind, TierKind::Dais | TierKind::Sunken) && tier.steps.is_none();
    let insets =
        (0..if is_stepped { (tier.feet.unsigned_abs() + 1).min(3) } else { 1 }).map(|step| f64::from(step) * TREAD);
    let walls = if area.plan.is_built() { polygon::union(&outline::masonry(area)) } else { Vec::new() };
    let within = |ring: Ring| if walls.is_empty() { vec![ring] } else { polygon::intersection(&[ring], &walls) };
    let oval =
        |rect: Rect| circle::<40>().map(|to| rect.center() + (to.x * rect.width() / 2.0, to.y * rect.height() / 2.0));
    match &tier.extent {
        FloorPatch::Oblong(spot) => insets.map(|by| within(polygon::corners(spot.rect().inset(-by)))).collect(),
        FloorPatch::Oval(spot) => insets.map(|by| within(oval(spot.rect().inset(-by)).into())).collect(),
        FloorPatch::Rock(cells) => vec![patch(view, cells, false, BRINK)],
    }
}

/// What goes under the grid, and what goes over it.
pub fn draw(view: &View, palette: &Palette) -> [Vec<Mark>; 2] {
    let (mut shadows, mut hollows, mut lines, mut fine) =
        (BezPath::new(), BezPath::new(), BezPath::new(), BezPath::new());
    let mut over = Vec::new();
    for (area, tier) in view.tiers.iter().filter_map(|&(id, tier)| Some((view.area(id)?, tier))) {
        let edges = edges(view, area, tier);
        let (Some(outer), Some(inner)) = (edges.first(), edges.last()) else { continue };
        let cast = |rings: &[Ring], by: f64| {
            Vec::from_iter(rings.iter().map(|it| it.iter().map(|&at| at + SHADOW * by).collect::<Ring>()))
        };
        let shadow = match tier.feet < 0 {
            true => polygon::difference(inner, &cast(inner, 1.0)),
            false => polygon::difference(&cast(outer, if tier.feet > 4 { 1.5 } else { 0.8 }), outer),
        };
        // It must not fall through a wall.
        let shadow =
            if area.plan.is_built() { polygon::intersection(&shadow, &outline::masonry(area)) } else { shadow };
        shadows.extend(path::rings(&shadow));
        hollows.extend(path::rings(if tier.feet < 0 { inner } else { &[] }));
        lines.extend(path::rings(outer));
        fine.extend(edges[1..].iter().flat_map(|rings| path::rings(rings)));
        match (tier.kind, &tier.extent) {
            (TierKind::Balcony, FloorPatch::Oblong(spot)) => {
                over.extend(balustrade(front(area, tier, spot.rect()), palette))
            }
            (TierKind::Ledge | TierKind::Sunken | TierKind::Dais, FloorPatch::Rock(_))
            | (TierKind::Ledge, _)
            | (TierKind::Shelf, FloorPatch::Oval(_)) => {
                let is_floor = |at: Point| view.owners.get(Cell::containing(at)) == Some(area.id);
                fine.extend(outer.iter().flat_map(|ring| ticks(ring, tier.feet > 0, is_floor)));
            }
            _ => {}
        }
        over.extend(tier.steps.iter().flat_map(|&steps| flight(steps, palette)));
    }
    if lines.is_empty() {
        return Default::default();
    }
    over.splice(..0, [Mark::Line(lines, palette.ink, 0.048), Mark::Line(fine, palette.ink, 0.028)]);
    [vec![Mark::Fill(hollows, palette.shadow.faded(120)), Mark::Fill(shadows, palette.shadow)], over]
}

/// Strokes, long and short by turns, that point down from a brink.
pub fn ticks(brink: &[Point], is_outwards: bool, is_floor: impl Fn(Point) -> bool) -> BezPath {
    let points = line::evenly(brink, 0.13);
    let strokes = points.iter().zip(polygon::normals(&points)).zip([0.2, 0.11].into_iter().cycle());
    let strokes = strokes.map(|((&at, out), length)| (at, at + out * if is_outwards { length } else { -length }));
    path::segments(strokes.filter(|&(from, to)| is_floor(from) && is_floor(from.lerp(to, 1.5))))
}

/// The ends of the edge that faces the room.
pub fn front(area: &Area, tier: &Tier, extent: Rect) -> [Point; 2] {
    let (rect, out) = (extent.intersect(area.body.rect().inset(-outline::INSET)), -tier.back.vector());
    let half = |way: Vec2| Vec2::new(way.x * rect.width(), way.y * rect.height()) / 2.0;
    [-1.0, 1.0].map(|end| rect.center() + half(out) + half(out.turn_90()) * end)
}

pub fn balustrade(ends: [Point; 2], palette: &Palette) -> Vec<Mark> {
    let posts = line::resampled(&ends, 0.26).into_iter().flat_map(|at| path::circle(at, 0.058));
    vec![Mark::Line(path::polyline(ends), palette.ink, 0.048), Mark::Fill(posts.collect(), palette.ink)]
}

fn flight(Steps { at, up }: Steps, palette: &Palette) -> Vec<Mark> {
    let (rect, along) = (at.rect(), up.vector());
    let (length, width) = if up.is_vertical() { (rect.height(), rect.width()) } else { (rect.width(), rect.height()) };
    let count = (length / TREAD).round().max(2.0) as u32;
    let middles = (1..count).map(|tread| rect.center() + along * length * (f64::from(tread) / f64::from(count) - 0.5));
    let treads = middles.map(|at| (at - along.turn_90() * width / 2.0, at + along.turn_90() * width / 2.0));
    let mut marks = Vec::from(Mark::outlined(path::polygon(polygon::corners(rect)), palette.floor, palette.ink, 0.04));
    marks.push(Mark::Line(path::segments(treads), palette.ink, 0.028));
    marks
}
