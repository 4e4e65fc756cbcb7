//! Sets a site on a stage, as anyone would see it: without its hazards.

use std::collections::BTreeMap;

use kurbo::{Line, ParamCurveNearest};

use super::stage::{
    ClumpKind, Growth, Matter, Placed, Stage, StageDoor, StageLeaf, StageStair, StageWall, Surface, SurfaceEdge,
    WallBuild,
};
use crate::content::Prop;
use crate::geometry::{Point, Vec2, polygon};
use crate::model::site::{Patch, Rise, Site, SiteDot, SiteGround, SiteSteps, SiteThingSort, SiteWallKind, points};

/// In feet, for patches that rise but do not say how far.
const KNOLL: f64 = 4.0;
const LEDGE: f64 = 8.0;
const DAIS: f64 = 2.5;

pub fn of_site(site: &Site, props: &BTreeMap<String, Prop>) -> Stage {
    let door = |leaf| move |ends: &[SiteDot; 2]| StageDoor { leaf, ends: ends.map(Point::from) };
    let mut stage = Stage {
        size: Vec2::new(site.columns.into(), site.rows.into()),
        seed: site.ink,
        is_underground: site.is_dark,
        indoors: site.indoors.iter().map(|ring| points(ring)).collect(),
        surfaces: surfaces(site),
        walls: site.walls.iter().map(|wall| StageWall { build: build(wall.kind), line: points(&wall.line) }).collect(),
        doors: site
            .windows
            .iter()
            .map(door(StageLeaf::Window))
            .chain(site.doors.iter().map(door(StageLeaf::Wood)))
            .collect(),
        stairs: site.steps.iter().map(stair).collect(),
        ..Stage::default()
    };
    stage.walls.extend(linings(&stage.surfaces, &stage.walls));
    for thing in &site.things {
        let (at, radius) = (thing.at.into(), thing.reach().length().max(0.01));
        let kind = match &thing.sort {
            SiteThingSort::Broadleaf => ClumpKind::Broadleaf,
            SiteThingSort::Conifer => ClumpKind::Conifer,
            SiteThingSort::Palm => ClumpKind::Palm,
            SiteThingSort::Bush => ClumpKind::Bush,
            SiteThingSort::Rock => ClumpKind::Boulder,
            SiteThingSort::Prop(id) => {
                let top = thing.reach() / radius;
                stage.props.extend(props.get(id).map(|prop| Placed { prop: prop.clone(), at, top, scale: radius }));
                continue;
            }
        };
        stage.growths.push(Growth { kind, at, radius });
    }
    stage
}

fn surfaces(site: &Site) -> Vec<Surface> {
    let mut surfaces: Vec<Surface> = Vec::new();
    let mut solids = Vec::new();
    for (i, patch) in site.patches.iter().enumerate() {
        let mut surface = surface(patch);
        if !matches!(surface.matter, Matter::Rock | Matter::Masonry | Matter::Void) {
            surfaces.push(surface);
            continue;
        }
        // Floors are carved out of what is solid, which then stands over them.
        let later =
            site.patches[i + 1..].iter().filter(|later| !later.ground.blocks_sight() || later.ground != patch.ground);
        let carved = polygon::union(&Vec::from_iter(later.flat_map(Patch::rings)));
        surface.rings = polygon::difference(&surface.rings, &carved);
        if i == 0 {
            surfaces.push(Surface::new(Matter::Stone, patch.rings()));
        }
        match solids
            .iter_mut()
            .find(|solid: &&mut Surface| (solid.matter, solid.height) == (surface.matter, surface.height))
        {
            Some(solid) => solid.rings = polygon::union(&[&solid.rings[..], &surface.rings].concat()),
            None => solids.push(surface),
        }
    }
    surfaces.extend(solids);
    surfaces
}

/// Where rock meets a paved floor in a straight line, it is faced with masonry, unless it has a wall.
fn linings(surfaces: &[Surface], built: &[StageWall]) -> Vec<StageWall> {
    const SET_BACK: f64 = 0.1;
    let holds =
        |surface: &Surface, at: Point| surface.rings.iter().filter(|ring| polygon::contains(ring, at)).count() % 2 == 1;
    let paved = Vec::from_iter(
        surfaces.iter().filter(|floor| matches!(floor.matter, Matter::Flags | Matter::Tiles | Matter::Sewage)),
    );
    let is_walled = |at: Point| {
        let mut sides = built.iter().filter(|wall| wall.build.stops_light()).flat_map(|wall| wall.line.windows(2));
        sides.any(|side| Line::new(side[0], side[1]).nearest(at, 1e-6).distance_sq < SET_BACK * SET_BACK)
    };
    let mut walls = Vec::new();
    for rock in surfaces.iter().filter(|surface| surface.matter == Matter::Rock && !paved.is_empty()) {
        for ring in &rock.rings {
            let inwards = |(from, to): (Point, Point)| (to - from).normalize().turn_90();
            let sides = Vec::from_iter(polygon::sides(ring).filter(|(from, to)| from != to));
            let is_lined = |i: usize| {
                let (side, middle) = (sides[i], sides[i].0.midpoint(sides[i].1));
                let is_even =
                    |other: usize| (side.0.distance(side.1) - sides[other].0.distance(sides[other].1)).abs() < 0.03;
                let is_regular = side.0.x == side.1.x
                    || side.0.y == side.1.y
                    || side.0.distance(side.1) > 1.3
                    || is_even((i + 1) % sides.len())
                    || is_even((i + sides.len() - 1) % sides.len());
                is_regular
                    && ![0.1, 0.5, 0.9].into_iter().all(|part| is_walled(side.0.lerp(side.1, part)))
                    && paved.iter().any(|floor| holds(floor, middle - inwards(side) * 0.2))
            };
            let corner = |i: usize| {
                let (before, after) =
                    (inwards(sides[(i + sides.len() - 1) % sides.len()]), inwards(sides[i % sides.len()]));
                sides[i % sides.len()].0 + (before + after) * (SET_BACK / (1.0 + before.dot(after)).max(0.5))
            };
            let lined = Vec::from_iter((0..sides.len()).filter(|&i| is_lined(i)));
            for run in lined.chunk_by(|a, b| a + 1 == *b) {
                let line: Vec<Point> = (run[0]..=run[0] + run.len()).map(corner).collect();
                if line.windows(2).map(|side| side[0].distance(side[1])).sum::<f64>() > 0.9 {
                    walls.push(StageWall { build: WallBuild::Masonry, line });
                }
            }
        }
    }
    walls
}

fn surface(patch: &Patch) -> Surface {
    let mut surface = Surface::new(matter(patch.ground), patch.rings());
    let is_built = surface.matter.is_built();
    let usual = match &patch.rise {
        None => matches!(patch.ground, SiteGround::Dune | SiteGround::Drift).then_some(DAIS),
        Some(_) if is_built => Some(DAIS),
        Some(Rise::Gentle) => Some(KNOLL),
        Some(Rise::Sheer(_)) => Some(LEDGE),
    };
    surface.height = patch.feet.map(f64::from).or(usual);
    if let Some(Rise::Sheer(ways)) = patch.rise.as_ref().filter(|_| !is_built) {
        (surface.edge, surface.ways_up) = (SurfaceEdge::Cliff, points(ways));
    }
    if (surface.matter.is_water() || surface.matter == Matter::Lava) && is_channelled(&surface) {
        surface.edge = SurfaceEdge::Cut;
    }
    surface
}

/// Whether its banks are so straight that they must have been built.
fn is_channelled(surface: &Surface) -> bool {
    let is_square = |(from, to): (Point, Point)| from.x == to.x || from.y == to.y;
    surface.rings.iter().flat_map(|ring| polygon::sides(ring)).all(is_square)
}

fn stair(flight: &SiteSteps) -> StageStair {
    let [foot, head] = [flight.foot, flight.head].map(|ends| ends.map(Point::from));
    StageStair {
        ends: [foot[0].midpoint(foot[1]), head[0].midpoint(head[1])],
        heights: flight.feet.map(f64::from),
        width: (foot[1] - foot[0]).length(),
        is_wooden: flight.ground == SiteGround::Planks,
    }
}

fn build(kind: SiteWallKind) -> WallBuild {
    match kind {
        SiteWallKind::Masonry => WallBuild::Masonry,
        SiteWallKind::Timber => WallBuild::Timber,
        SiteWallKind::Palisade => WallBuild::Palisade,
        SiteWallKind::Low => WallBuild::Low,
        SiteWallKind::Parapet => WallBuild::Parapet,
        SiteWallKind::Rail => WallBuild::Rail,
        SiteWallKind::Bars => WallBuild::Bars,
    }
}

fn matter(ground: SiteGround) -> Matter {
    match ground {
        SiteGround::Grass => Matter::Grass,
        SiteGround::Marsh => Matter::Marsh,
        SiteGround::Earth => Matter::Earth,
        SiteGround::Sand | SiteGround::Dune => Matter::Sand,
        SiteGround::Stone => Matter::Stone,
        SiteGround::Moss => Matter::Moss,
        SiteGround::Gravel => Matter::Gravel,
        SiteGround::Snow | SiteGround::Drift => Matter::Snow,
        SiteGround::Ash => Matter::Ash,
        SiteGround::Flags => Matter::Flags,
        SiteGround::Cobbles => Matter::Cobbles,
        SiteGround::Planks => Matter::Planks,
        SiteGround::Tiles => Matter::Tiles,
        SiteGround::Carpet => Matter::Carpet,
        SiteGround::Undergrowth => Matter::Undergrowth,
        SiteGround::Mud => Matter::Mud,
        SiteGround::Rubble => Matter::Rubble,
        SiteGround::Clutter => Matter::Clutter,
        SiteGround::Crops => Matter::Crops,
        SiteGround::Ice => Matter::Ice,
        SiteGround::Sewage => Matter::Sewage,
        SiteGround::Shallows => Matter::Shallows,
        SiteGround::Water => Matter::Water,
        SiteGround::Lava => Matter::Lava,
        SiteGround::Chasm => Matter::Chasm,
        SiteGround::Thicket => Matter::Thicket,
        SiteGround::Rock => Matter::Rock,
        SiteGround::Masonry => Matter::Masonry,
        SiteGround::Roof => Matter::Roof,
        SiteGround::Blank => Matter::Void,
    }
}
