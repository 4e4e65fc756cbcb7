//! A level's floors, and all that lies in them or is laid on them.

use kurbo::{Point, Vec2};

use super::super::{View, courses, debris, ground, outline, tiers, water};
use super::decor::Drift;
use super::{SQUARES, Set, swollen};
use crate::content::Plan;
use crate::draw::level::patch::patch;
use crate::draw::painted::stage::{ClumpKind, Growth, Matter, StageStair, Surface, SurfaceEdge, WallBuild};
use crate::geometry::border::{self, Wear};
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Cell, Dir, circle};
use crate::model::{Area, CourseKind, FloorPatch, Tier, TierKind, WallKind};

/// A room of so many cells is paved as a great one.
const GREAT_ROOM: usize = 16;
/// The width of the plain stone round a great room's paving.
const BORDER: f64 = 0.41;
const RAGGED: Wear = Wear { rounding: 1.0, bulge: -0.08, swell: 0.22, grit: 0.05 };
/// The painter strews smaller ones itself.
const SMALLEST_STONE: f64 = 0.07;

pub fn lay(set: &mut Set, view: &View) {
    pave(set, view);
    let tiers = || view.tiers.iter().filter_map(|&(id, tier)| Some((view.area(id)?, tier)));
    tiers().filter(|(_, tier)| tier.feet < 0).for_each(|(area, tier)| lay_tier(set, view, area, tier));
    (0..).zip(set.decor.drifts).for_each(|(i, drift)| lay_drift(set, view, drift, i));
    strew_rubble(set, view);
    flood(set, view);
    tiers().filter(|(_, tier)| tier.feet >= 0).for_each(|(area, tier)| lay_tier(set, view, area, tier));
    span_chasms(set, view);
    for course in view.courses.iter().filter(|course| course.kind == CourseKind::Rails) {
        set.wall(WallBuild::Track, &courses::middle(view, course));
    }
    if !view.is_to_scale {
        dress_passages(set, view);
    }
}

/// Its floor, to the middle of its walls.
fn footprint(area: &Area) -> Vec<Ring> {
    polygon::union(&outline::masonry(area)).iter().map(|ring| swollen(ring, outline::INSET)).collect()
}

fn is_great(area: &Area) -> bool {
    area.is_room() && (area.cells.len() >= GREAT_ROOM || (area.shape.is_curved() && area.cells.len() >= 9))
}

fn pave(set: &mut Set, view: &View) {
    let [great, lesser, passages] = set.decor.paving;
    let dug = view.areas.iter().filter(|area| area.plan == Plan::Mine).flat_map(|area| area.cells.iter().copied());
    let dug = patch(view, &Vec::from_iter(dug), false, RAGGED);
    set.lay(Surface::new(set.decor.mine_floor, dug));
    let built = || view.areas.iter().filter(|area| area.plan.is_built());
    let all = |rings: &mut dyn Iterator<Item = Ring>| polygon::union(&Vec::from_iter(rings));
    if passages == lesser {
        set.lay(Surface::new(lesser, all(&mut built().flat_map(footprint))));
    } else {
        set.lay(Surface::new(passages, all(&mut built().filter(|area| !area.is_room()).flat_map(footprint))));
        set.lay(Surface::new(lesser, all(&mut built().filter(|area| area.is_room()).flat_map(footprint))));
    }
    let field = |area: &Area| {
        let plain = Area { alcove: None, walls: Vec::new(), cells: area.floor().collect(), ..area.clone() };
        Vec::from_iter(polygon::union(&outline::masonry(&plain)).iter().map(|ring| swollen(ring, -BORDER)))
    };
    if great != lesser {
        set.lay(Surface::new(great, all(&mut built().filter(|area| is_great(area)).flat_map(field))));
    }
}

/// It lies where a noise is high, and more readily by a wall.
fn lay_drift(set: &mut Set, view: &View, drift: &Drift, number: u32) {
    let shift = Vec2::new(53.0, 29.0) * f64::from(number + 1);
    let mut cells = Vec::new();
    for area in &view.areas {
        let share = drift.share[usize::from(area.plan.is_built())];
        let is_covered = |cell: &Cell| {
            let walls = cell.sides().iter().filter(|&&side| view.owners.get(side) != Some(area.id)).count();
            let lee = if area.is_room() { 0.14 * walls as f64 - 0.14 } else { 0.0 };
            share > 0.0 && view.noise.at(cell.centre() + shift, 4.6) + lee > 0.62 - share * 1.3
        };
        cells.extend(area.floor().filter(is_covered));
    }
    cells.sort_unstable();
    let wear = |(cell, out): border::Edge| match view.owners.get(cell.step(out)) {
        None => Wear { bulge: 0.3, ..RAGGED },
        Some(_) => RAGGED,
    };
    let rings = Vec::from_iter(border::trace_set(&cells).iter().map(|edges| border::worn(edges, &view.noise, wear)));
    set.lay(Surface { tint: drift.tint(), ..Surface::new(drift.matter, rings) });
    let Some(colour) = drift.glow else { return };
    let mut lit: Vec<Point> = Vec::new();
    for cell in
        cells.iter().filter(|cell| cell.sides().iter().filter(|side| cells.binary_search(side).is_ok()).count() > 2)
    {
        if lit.iter().all(|other| other.distance(cell.centre()) > 4.5) {
            lit.push(cell.centre());
            set.glow(cell.centre(), 2.4, colour);
        }
    }
}

fn strew_rubble(set: &mut Set, view: &View) {
    let mut heaps = Vec::new();
    for area in &view.areas {
        let falls = area.walls.iter().filter(|part| part.kind == WallKind::Fall);
        let heap = |at: Point, radius: f64| Ring::from(circle::<16>().map(|to| at + to * radius));
        let own = Vec::from_iter(falls.map(|fall| heap(fall.at.point(), fall.reach().length() + 0.4)));
        heaps.extend(if area.plan.is_built() && !own.is_empty() {
            polygon::intersection(&own, &footprint(area))
        } else {
            own
        });
    }
    set.lay(Surface::new(Matter::Rubble, heaps));
    for (at, radius) in debris::stones(view).into_iter().filter(|(_, radius)| *radius >= SMALLEST_STONE) {
        let growth = Growth { kind: ClumpKind::Boulder, at: set.point(at), radius: radius * SQUARES };
        set.stage.growths.push(growth);
    }
}

fn flood(set: &mut Set, view: &View) {
    let (shores, cells): (Vec<_>, Vec<_>) = water::bodies(view).into_iter().unzip();
    let (all, cells) = (polygon::union(&shores.concat()), cells.concat());
    let courses = view.courses.iter().filter(|course| course.kind.is_water());
    let channels = courses.zip(courses::banks(view)).filter(|(course, _)| course.kind == CourseKind::Channel);
    let flooded = view.areas.iter().filter(|area| area.plan.is_built() && area.is_flooded()).flat_map(footprint);
    let walled = polygon::union(&Vec::from_iter(flooded));
    let banks = Vec::from_iter(channels.map(|(_, banks)| banks));
    let walled = polygon::union(&[walled, polygon::union(&banks)].concat());
    set.lay(Surface::new(set.decor.water, polygon::difference(&all, &walled)));
    set.lay(Surface { edge: SurfaceEdge::Cut, ..Surface::new(set.decor.water, walled) });
    if set.decor.water == Matter::Shallows {
        let is_open = |cell: &Cell| Dir::ALL.iter().all(|&side| cells.contains(&cell.step(side)));
        let deep = Vec::from_iter(cells.iter().copied().filter(is_open));
        let rings = border::trace_set(&deep).into_iter().map(|edges| border::worn(&edges, &view.noise, |_| RAGGED));
        set.lay(Surface::new(Matter::Water, rings.collect()));
    }
}

fn lay_tier(set: &mut Set, view: &View, area: &Area, tier: &Tier) {
    let (edges, feet) = (tiers::edges(view, area, tier), f64::from(tier.feet));
    let steps = edges.len();
    for (step, rings) in (1..).zip(edges) {
        let height = feet * f64::from(step) / steps as f64;
        match (&tier.extent, tier.kind) {
            (FloorPatch::Rock(_), _) => {
                set.lay(Surface {
                    height: Some(height),
                    edge: SurfaceEdge::Cliff,
                    ..Surface::new(Matter::Stone, rings)
                });
            }
            (_, TierKind::Balcony) => set.lay_at(Matter::Planks, rings, height),
            (_, TierKind::Dais) if step as usize == steps && !is_great(area) => {
                set.lay_at(set.decor.paving[0], rings, height)
            }
            _ => set.lay_at(Matter::Flags, rings, height),
        }
    }
    if let Some(flight) = tier.steps {
        let (rect, up) = (flight.at.rect(), flight.up.vector());
        let (length, width) =
            if flight.up.is_vertical() { (rect.height(), rect.width()) } else { (rect.width(), rect.height()) };
        let ends = [-0.5, 0.5].map(|end| set.point(rect.center() + up * length * end));
        let (heights, is_wooden) = ([feet.min(0.0), feet.max(0.0)], tier.kind == TierKind::Balcony);
        set.stage.stairs.push(StageStair { ends, heights, width: width * SQUARES, is_wooden });
    }
    if let (TierKind::Balcony, FloorPatch::Oblong(spot)) = (tier.kind, &tier.extent) {
        let is_clear = |at: Point| tier.steps.is_none_or(|flight| !flight.at.rect().inflate(0.02, 0.02).contains(at));
        let front = line::resampled(&tiers::front(area, tier, spot.rect()), 0.05);
        line::runs(&front, is_clear).iter().for_each(|run| set.wall(WallBuild::Rail, &line::simplified(run, 0.01)));
    }
}

fn span_chasms(set: &mut Set, view: &View) {
    let chasms = || view.areas.iter().filter_map(|area| Some((area, area.chasm.as_ref()?)));
    let brinks = chasms().flat_map(|(_, chasm)| ground::brink(view, &chasm.cells));
    let cracks = polygon::union(&ground::cracks(view));
    set.lay(Surface::new(Matter::Chasm, polygon::union(&Vec::from_iter(brinks.chain(cracks)))));
    for (area, chasm) in chasms() {
        let (middle, along) = (chasm.bridge[0].centre().midpoint(chasm.bridge[1].centre()), chasm.crossing.vector());
        let (deck, side) =
            if area.plan == Plan::Mine { (Matter::Planks, WallBuild::Rail) } else { (Matter::Flags, WallBuild::Low) };
        set.lay_at(deck, vec![polygon::oblong(middle, along, 1.45, 0.32)], 0.4);
        for aside in [-0.3, 0.3].map(|by| along.turn_90() * by).into_iter().filter(|_| side == WallBuild::Rail) {
            set.wall(side, &[middle + aside - along * 1.35, middle + aside + along * 1.35]);
        }
        for (cell, colour) in chasm.cells.iter().step_by(4).filter_map(|cell| Some((cell, set.decor.depths?))) {
            set.glow(cell.centre(), 2.2, colour);
        }
    }
}

/// The rails or the channel of a level that has no courses.
fn dress_passages(set: &mut Set, view: &View) {
    let mut runs: Vec<[Point; 2]> = Vec::new();
    let mut stretches = ground::stretches(view);
    stretches.sort_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.0.y.total_cmp(&b.0.y)));
    for (from, along) in stretches {
        match runs.iter_mut().find(|[start, end]| *end == from && (*end - *start).cross(along) == 0.0) {
            Some(run) => run[1] = from + along,
            None => runs.push([from, from + along]),
        }
    }
    match view.passages {
        Some(crate::content::PassageDressing::Rails) => runs.iter().for_each(|run| set.wall(WallBuild::Track, run)),
        Some(crate::content::PassageDressing::Channel) => {
            let channel = |&[from, to]: &[Point; 2]| {
                polygon::oblong(from.midpoint(to), line::unit(to - from), from.distance(to) / 2.0 + 0.15, 0.16)
            };
            set.lay(Surface {
                edge: SurfaceEdge::Cut,
                ..Surface::new(set.decor.water, runs.iter().map(channel).collect())
            });
        }
        _ => {}
    }
}
