//! Invariants of a settlement's ground plan, and of its agreement with its hex.

use petgraph::unionfind::UnionFind;

use super::Finding;
use crate::content::town::Purpose;
use crate::geometry::plots::{convex, line};
use crate::geometry::polygon::{self, oblong};
use crate::geometry::{HexSide, Point, Vec2};
use crate::model::town::{
    Building, Crop, LandUse, MANOR_FROM, Street, StreetKind, TANNERY_FROM, TownLayout, TownOutline, WINDMILL_FROM,
    YardKind, buildings_for,
};
use crate::model::{Settlement, Terrain, TownSize};

/// In feet. Corners are stored on whole feet, so walls that are shared can seem to overlap by this much.
const SLACK: f64 = 1.8;
/// The furthest that a house stands back from its street, in feet.
const FRONT_GARDEN: f64 = 20.0;

fn near(at: Point, radius: f64) -> Vec<Point> {
    oblong(at, Vec2::new(1.0, 0.0), radius, radius)
}

/// The side of the hex that a direction points most nearly to.
fn side_towards(way: Vec2) -> Option<HexSide> {
    HexSide::ALL.into_iter().max_by(|a, b| a.vector().dot(way).total_cmp(&b.vector().dot(way)))
}

pub fn buildings(settlement: &Settlement, layout: &TownLayout) -> Vec<Finding> {
    let (plots, wanted) = (layout.plots(), buildings_for(settlement.population) as usize);
    let is_clear = |(number, building): (usize, &Building)| {
        // A landmark stands in a yard of its own.
        let may_touch =
            |cover| cover == LandUse::Building(number) || (cover == LandUse::Yard && building.purpose.is_some());
        building.roofs.iter().all(|roof| plots.under(roof, SLACK).all(|plot| may_touch(plot.what)))
            && !layout.is_at_sea(building.at())
    };
    let fronts = |shape: &[Point], street: u32, within: f64| {
        let street = &layout.streets[street as usize];
        polygon::sample(shape, 8.0).any(|at| line::distance(&street.line, at) < f64::from(street.width) / 2.0 + within)
    };
    let has_frontage = |building: &Building| {
        let in_yard = || {
            layout.yards.iter().any(|yard| {
                polygon::contains(&yard.shape, building.at()) && fronts(&yard.shape, yard.street, FRONT_GARDEN * 1.5)
            })
        };
        building.roofs.iter().any(|roof| {
            fronts(roof, building.street, FRONT_GARDEN * if building.purpose.is_some() { 1.5 } else { 1.0 })
        }) || in_yard()
    };
    let is_believable = |house: &Building| {
        let (roof, grain) = (&house.roofs[0], convex::grain(&house.roofs[0]));
        let [long, wide] = [grain, grain.turn_90()].map(|axis| convex::extent(roof, axis));
        wide > 10.0 && long < wide * 5.0 && convex::area(roof) > long * wide * 0.6
    };
    vec![
        (layout.buildings.len().abs_diff(wanted) * 10 <= wanted, "has too many or too few buildings for its people"),
        (
            layout.buildings.iter().enumerate().all(is_clear),
            "has a building on water, a wall, a street or another building",
        ),
        (layout.buildings.iter().all(has_frontage), "has a building that does not front its street"),
        (layout.buildings.iter().all(is_believable), "has a building too thin or too pointed to live in"),
    ]
}

pub fn streets(_: &Settlement, layout: &TownLayout) -> Vec<Finding> {
    let (plots, mut networks) = (layout.plots(), UnionFind::new(layout.streets.len()));
    let (mut is_dry, mut uses_gates) = (true, true);
    let river = layout.river.as_ref().map(|river| river.ring());
    for (number, street) in layout.streets.iter().enumerate() {
        for step in line::steps(&street.line) {
            for plot in plots.under(&line::band(step, street.width.into()), -SLACK) {
                match plot.what {
                    LandUse::Street(other) => _ = networks.union(number, other),
                    LandUse::Square => _ = networks.union(number, 0),
                    LandUse::Water if street.kind != StreetKind::Ferry => {
                        let is_wet =
                            |at: Point| layout.is_at_sea(at) || river.iter().any(|ring| polygon::contains(ring, at));
                        let is_bridged =
                            |at: Point| layout.bridges.iter().any(|bridge| line::distance(bridge, at) < 12.0);
                        is_dry &= line::resampled(&[step.0, step.1], 12.0)
                            .into_iter()
                            .all(|at| is_bridged(at) || !is_wet(at));
                    }
                    LandUse::Wall => {
                        let mut wall = layout
                            .wall
                            .iter()
                            .flat_map(|wall| &wall.stretches)
                            .flat_map(|stretch| line::steps(stretch));
                        uses_gates &= wall.all(|stretch| line::crossing(step, stretch).is_none());
                    }
                    _ => {}
                }
            }
        }
    }
    vec![
        (
            (0..layout.streets.len()).all(|street| networks.equiv(street, 0)),
            "has a street that cannot be reached from its square",
        ),
        (is_dry, "has a street through water without a bridge"),
        (uses_gates, "has a street through its wall without a gate"),
    ]
}

pub fn matches_hex(settlement: &Settlement, layout: &TownLayout) -> Vec<Finding> {
    let frame = layout.frame();
    let flow = layout.river.as_ref().map(|river| {
        let course = river.course();
        let (source, mouth, last) = (course[0], course[course.len() - 1], course.len() - 1);
        let crosses_map =
            !frame.contains(source) && !frame.contains(mouth) && course.iter().any(|&at| frame.contains(at));
        (crosses_map, side_towards(source - course[last / 5]), side_towards(mouth - course[last - last / 5]))
    });
    let hex_flow = settlement.river.as_ref().map(|reach| (true, Some(reach.from), Some(reach.to)));
    let is_sea = |side: HexSide| {
        let outwards = line::resampled(&[Point::ZERO, (side.vector() * frame.width()).to_point()], layout.cell());
        outwards.into_iter().rfind(|&at| frame.contains(at)).is_some_and(|at| layout.is_at_sea(at))
    };
    let shore = settlement
        .shore
        .as_ref()
        .map_or(layout.shore.is_none(), |shore| is_sea(shore.side) && !is_sea(shore.side.opposite()));
    let is_hilly = settlement.terrain.iter().any(|terrain| matches!(terrain, Terrain::Hills | Terrain::Mountains));
    let suits_land = match layout.outline {
        TownOutline::Round => true,
        TownOutline::Ribbon => !settlement.roads.is_empty(),
        TownOutline::Hilltop => is_hilly || !settlement.terrain.contains(&Terrain::Swamp),
        TownOutline::Harbour => settlement.shore.is_some(),
        TownOutline::TwoBanks => !layout.bridges.is_empty(),
        TownOutline::Outgrown => settlement.walled,
    };
    let leaving =
        |street: &Street| side_towards(street.line.end().to_vec2()).filter(|_| !frame.contains(street.line.end()));
    let mut exits: Vec<_> = layout
        .streets
        .iter()
        .filter(|street| street.exit.is_some())
        .map(|street| (street.exit, leaving(street)))
        .collect();
    let mut roads: Vec<_> = settlement.roads.iter().map(|road| (Some(road.side), Some(road.side))).collect();
    exits.sort();
    roads.sort();
    vec![
        (flow == hex_flow, "does not have its hex's river, flowing the same way"),
        (suits_land, "has an outline that its hex does not allow"),
        (shore, "does not have its hex's shore"),
        (exits == roads, "does not have one road leaving by each side that its hex has"),
    ]
}

pub fn defences(settlement: &Settlement, layout: &TownLayout) -> Vec<Finding> {
    let mut findings = vec![(
        layout.wall.is_some() == settlement.walled,
        "has a wall where it should have none, or none where it should",
    )];
    if let Some(wall) = &layout.wall {
        let has_street =
            |at: Point| layout.streets.iter().any(|street| line::distance(&street.line, at) < f64::from(street.width));
        findings.push((wall.gates.len() >= 2 && !wall.towers.is_empty(), "has a wall without towers and two gates"));
        findings.push((wall.gates.iter().all(|gate| has_street(gate.at())), "has a gate that no street goes through"));
    }
    findings
}

pub fn landmarks(settlement: &Settlement, layout: &TownLayout) -> Vec<Finding> {
    let (people, plots) = (settlement.population, layout.plots());
    let find = |purpose| layout.buildings.iter().find(|building| building.purpose == Some(purpose));
    let is_on_water = |mill: &Building| {
        mill.roofs[0].iter().any(|&at| plots.under(&near(at, 5.0), 0.0).any(|plot| plot.what == LandUse::Water))
    };
    let has_mill = match layout.river {
        Some(_) => find(Purpose::Mill).is_some_and(is_on_water),
        None => people < WINDMILL_FROM || find(Purpose::Windmill).is_some(),
    };
    let is_downstream = |tannery: &Building| {
        let mut courses = layout.river.iter().map(|river| river.course());
        courses
            .all(|course| line::nearest(&course, tannery.at()).distance > line::nearest(&course, Point::ZERO).distance)
    };
    let is_navigable = settlement.shore.is_some() || settlement.river.as_ref().is_some_and(|reach| reach.width > 1);
    let has_graves = layout.yards.iter().any(|yard| yard.kind == YardKind::Graveyard);
    let grows = |crop| layout.fields.iter().any(|field| field.crop == crop);
    vec![
        (has_mill, "has no mill, or one away from its river"),
        (people < TANNERY_FROM || find(Purpose::Tannery).is_some_and(is_downstream), "has no tannery downstream"),
        (is_navigable != layout.piers.is_empty(), "has docks without deep water, or deep water without docks"),
        (find(Purpose::Temple).is_some() && has_graves, "has no temple and graveyard"),
        (people < MANOR_FROM || find(Purpose::Keep).is_some(), "has no keep"),
        (grows(Crop::Grain) && grows(Crop::Orchard), "has no fields and orchards"),
        (settlement.size == TownSize::Village || layout.quarters.len() >= 3, "is a town without quarters"),
    ]
}
