//! A picture and a name for everything that a map shows.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Affine, Point, Rect};

use super::chart::{RegionChart, curve};
use super::script::Script;
use super::{icons, scatter, sites, waters, ways};
use crate::content::english::capitalised;
use crate::draw::{Mark, path};
use crate::geometry::polygon;
use crate::model::region::{SiteType, Way};
use crate::model::{Terrain, TownSize};

/// Half the side of an entry's picture, in hexes of the map, and in the legend's own units.
const HALF: f64 = 0.27;
const PICTURE: f64 = 0.62;

pub fn entries(chart: &RegionChart) -> Vec<(Vec<Mark>, String)> {
    let (region, tints) = (&chart.region, &chart.tints);
    let square = Rect::new(-HALF, -HALF, HALF, HALF);
    let frame = path::polygon(polygon::corners(square));
    let sign = |sign| vec![Mark::Stamp(sign, Affine::scale(HALF * 0.98))];
    let line = curve(&[(-HALF, 0.12), (-0.08, 0.07), (0.08, -0.07), (HALF, -0.12)].map(Point::from), 0.03);
    let mut entries: Vec<(Vec<Mark>, &str)> = Vec::new();

    let terrains = BTreeSet::from_iter(chart.links.hexes().filter_map(|hex| chart.terrain(hex)));
    let terrains = terrains.into_iter().filter(|terrain| !terrain.is_water());
    entries.extend(
        terrains.map(|terrain| (vec![Mark::Clip(frame.clone(), swatch(chart, terrain, square))], terrain.name())),
    );
    let widths =
        BTreeSet::from_iter(region.land.rivers.iter().flat_map(|river| &river.course).map(|reach| reach.width.min(2)));
    entries.extend(widths.into_iter().map(|width| {
        (waters::sample(&line, waters::BREADTHS[width as usize], tints), if width == 1 { "stream" } else { "river" })
    }));
    let roads = BTreeSet::from_iter(region.land.roads.iter().map(|road| road.way)).into_iter().rev();
    entries.extend(
        roads.map(|way| (vec![ways::dashed(&line, way, tints)], if way == Way::Road { "road" } else { "trail" })),
    );
    let crossings = BTreeSet::from_iter(region.land.crossings.iter().map(|(_, crossing)| *crossing));
    entries.extend(crossings.into_iter().map(|crossing| {
        let mark = icons::crossing(crossing, Point::ZERO, (0.0, -1.0).into(), tints);
        (vec![mark.transformed(Affine::scale(1.4))], crossing.name())
    }));
    let sizes = BTreeSet::from_iter(region.settlements.iter().map(|town| town.size));
    entries.extend(sizes.into_iter().map(|size: TownSize| (sign(icons::town(size, tints)), size.name())));
    let site_types = BTreeSet::from_iter(region.places.iter().map(|place| place.site_type));
    let (dungeon, sites): (Vec<_>, Vec<_>) =
        region.places.iter().partition(|place| place.site_type == SiteType::Entrance);
    entries.extend(dungeon.iter().map(|place| (sign(icons::site(place, tints)), "dungeon")));
    let landmarks = BTreeMap::from_iter(sites.iter().map(|place| (place.landmark.name(), place.landmark)));
    entries.extend(landmarks.into_iter().map(|(name, landmark)| (sign(icons::landmark(landmark, tints).into()), name)));
    if site_types.contains(&SiteType::Cache) {
        let centred = Affine::scale(HALF * 1.6) * Affine::translate((-0.6, -0.6));
        entries.push((vec![Mark::Stamp(icons::cross(tints).into(), centred)], "treasure"));
    }
    if chart.is_for_dm() {
        let corner = path::polygon([(-0.6, 0.6), (-0.3, -0.1), (0.12, -0.1), (0.5, 0.6)]);
        let border = Mark::Clip(corner.clone(), ways::banded(corner, tints.border(None)));
        entries.push((vec![Mark::Clip(frame.clone(), vec![border])], "border"));
        if site_types.contains(&SiteType::Curse) {
            entries.push((vec![Mark::Clip(frame, vec![ways::hatched(square, tints)])], "cursed land"));
        }
        entries.push((vec![sites::key("00", Point::ZERO, true, 1.0, &mut Script::default(), tints)], "has own map"));
    }
    let enlarged =
        |marks: Vec<Mark>| marks.into_iter().map(|mark| mark.transformed(Affine::scale(PICTURE / HALF))).collect();
    entries.into_iter().map(|(marks, name)| (enlarged(marks), capitalised(name))).collect()
}

fn swatch(chart: &RegionChart, terrain: Terrain, square: Rect) -> Vec<Mark> {
    let (glyph, _, width) = scatter::cover(terrain, chart.climate).glyphs[0];
    let width = (width * 1.5).min(square.width());
    let place = Affine::translate((0.0, scatter::height(glyph) * width / 2.0)) * Affine::scale(width);
    let drawing = glyph.draw(&chart.tints, &mut chart.stream(chart.links.middle()));
    vec![
        Mark::Fill(path::polygon(polygon::corners(square)), chart.tints.ground(terrain)),
        Mark::Stamp(drawing.into(), place),
    ]
}
