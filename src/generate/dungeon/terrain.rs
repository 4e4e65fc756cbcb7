//! Water and chasms. Water can always be waded and a chasm always has a bridge, so neither cuts a way.

use crate::content::{Content, Plan, Role, RoomSize, Theme, Wetness};
use crate::geometry::{Cell, Dir, Grid, Noise, Point};
use crate::model::{Area, Chasm, Doorway};
use crate::seed::Stream;

/// From this share of wet rooms, some are flooded from wall to wall.
pub const FLOODS_FROM: u32 = 8;
const LEAST_WATER: usize = 3;
const POOL_TRIES: u32 = 8;
const CAVERNS_PER_CHASM: usize = 20;

/// A room that was dug for a role has the water that the role asks for, and no other but a river.
pub fn add_terrain(areas: &mut [Area], doorways: &[Doorway], theme: &Theme, content: &Content, rng: &mut Stream) {
    let noise = Noise::new(rng.number());
    for area in areas.iter_mut() {
        area.water = match area.duty.as_ref().and_then(|duty| content.role_for(&duty.works, &duty.role)?.water) {
            Some(Wetness::Flood) => area.floor().collect(),
            Some(Wetness::Pool) => (0..POOL_TRIES).find_map(|_| pool(area, &noise, rng)).unwrap_or(vec![area.cells[0]]),
            None => Vec::new(),
        };
    }
    let is_cavern = |area: &Area| area.plan == Plan::Caves && area.is_room();
    let caverns = areas.iter().filter(|area| is_cavern(area)).count();
    let mut chasms = caverns.div_ceil(CAVERNS_PER_CHASM);
    let mut wide = rng.shuffled(areas.iter_mut().filter(|area| !area.plan.is_built() && area.is_room()));
    wide.retain(|area| area.duty.is_none());
    wide.retain(|area| RoomSize::of(area.cells.len()) == RoomSize::Large);
    wide.sort_by_key(|area| area.role != Role::Landmark || caverns % 2 == 0);
    for area in wide {
        if chasms > 0 {
            area.chasm = chasm(area, doorways, &noise, rng);
            chasms -= usize::from(area.chasm.is_some());
        }
    }
    if theme.water == 0 {
        return;
    }
    let river = Vec::from_iter(
        areas.iter().filter(|area| is_cavern(area) && area.chasm.is_none()).map(|area| area.body.rect().center()),
    );
    let river = rng.choose(&river).and_then(|&spring| {
        let mouth = river.iter().copied().max_by(|a, b| a.distance(spring).total_cmp(&b.distance(spring)))?;
        (mouth != spring).then_some((spring, mouth))
    });
    for area in areas.iter_mut().filter(|area| area.chasm.is_none() && area.water.is_empty()) {
        // A river would leave a small role no floor for its thing.
        let has_banks = area.duty.is_none() || RoomSize::of(area.cells.len()) == RoomSize::Large;
        if let Some(course) = river.filter(|_| area.plan == Plan::Caves && has_banks) {
            area.water = area.floor().filter(|cell| in_river(course, cell.centre(), &noise)).collect();
        }
        if area.water.is_empty() && area.is_room() && area.duty.is_none() {
            area.water = if rng.percent(theme.water) { standing_water(area, theme, &noise, rng) } else { Vec::new() };
        }
    }
}

fn in_river((spring, mouth): (Point, Point), point: Point, noise: &Noise) -> bool {
    let along = (mouth - spring) / mouth.distance(spring);
    let abreast = spring + along * (point - spring).dot(along);
    let meander = 2.2 * noise.at(abreast, 14.0);
    ((point - spring).cross(along) - meander).abs() < 1.15
}

fn standing_water(area: &Area, theme: &Theme, noise: &Noise, rng: &mut Stream) -> Vec<Cell> {
    // A flood would drain down a stair.
    let can_flood = theme.water >= FLOODS_FROM && area.role != Role::Lair && area.alcove.is_none();
    if can_flood && rng.percent((theme.water * 3 / 2).min(45)) {
        return area.floor().collect();
    }
    pool(area, noise, rng).unwrap_or_default()
}

fn pool(area: &Area, noise: &Noise, rng: &mut Stream) -> Option<Vec<Cell>> {
    let floor: Vec<Cell> = area.floor().collect();
    let deepest = *rng.pick(&floor);
    let reach = ((floor.len() as f64).sqrt() * 0.5).min(2.8);
    let is_wet =
        |cell: &Cell| cell.centre().distance(deepest.centre()) <= reach * (1.0 + 0.35 * noise.at(cell.centre(), 3.0));
    let mut pool = Grid::marking(floor.iter().copied().filter(is_wet)).take_patch(deepest);
    pool.sort();
    (LEAST_WATER..floor.len()).contains(&pool.len()).then_some(pool)
}

/// A crack two cells wide from wall to wall, clear of every doorway.
fn chasm(area: &Area, doorways: &[Doorway], noise: &Noise, rng: &mut Stream) -> Option<Chasm> {
    let crossing = if area.body.width() >= area.body.height() { Dir::East } else { Dir::South };
    let mut thresholds: Vec<Cell> =
        doorways.iter().filter(|way| way.touches(area.id)).map(|way| way.side(area.id).0).collect();
    thresholds.extend(area.alcove.iter().map(|alcove| alcove.cells[0].step(alcove.outwards.back())));
    let centre = area.body.rect().center();
    (0..8).find_map(|_| {
        let (shift, slant) = (rng.real(-1.5, 1.5), rng.real(-0.45, 0.45));
        let in_crack = |cell: &Cell| {
            let aside = (cell.centre() - centre).dot(crossing.right().vector());
            let line = shift + slant * aside + 0.6 * noise.at(centre + crossing.right().vector() * aside, 5.0);
            (-1.0..1.0).contains(&((cell.centre() - centre).dot(crossing.vector()) - line))
        };
        let cells: Vec<Cell> = area.floor().filter(in_crack).collect();
        let is_ledge = |cell: Cell| area.cells.contains(&cell) && !cells.contains(&cell);
        let spans = cells.iter().filter(|cell| is_ledge(cell.step(crossing.back())) && is_ledge(cell.go(crossing, 2)));
        let start = *spans.min_by_key(|cell| cell.distance(area.body.middle()))?;
        let ledges = Grid::marking(area.cells.iter().copied().filter(|&cell| is_ledge(cell)));
        let banks = [start.step(crossing.back()), start.go(crossing, 2)].map(|bank| ledges.clone().take_patch(bank));
        let sound = banks.iter().all(|bank| bank.len() >= 7)
            && thresholds.iter().all(|cell| banks.iter().any(|bank| bank.contains(cell)));
        sound.then(|| Chasm { bridge: [start, start.step(crossing)], crossing, cells: cells.clone() })
    })
}
