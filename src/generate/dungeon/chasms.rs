//! Chasms. Each is one fault, which opens in every cave along its line that it can cross with a bridge and bar no way.

use crate::content::{Role, RoomSize};
use crate::geometry::{Cell, Dir, Grid, Noise, Point};
use crate::model::{Area, Chasm, Doorway, Dot};
use crate::seed::Stream;

const CAVES_PER_CHASM: usize = 20;
const TRIES: usize = 6;
/// In cells: the most rock that a fault runs through from one cave to the next, and how far it runs on from the last.
const LONGEST_GAP: f64 = 6.0;
const TAIL: f64 = 2.4;
const LEAST_BANK: usize = 4;

struct Fault {
    through: Point,
    crossing: Dir,
    slant: f64,
}

pub fn add_chasms(areas: &mut [Area], doorways: &[Doorway], noise: &Noise, rng: &mut Stream) {
    let caves = areas.iter().filter(|area| area.plan == crate::content::Plan::Caves && area.is_room()).count();
    let is_spare = |area: &Area| {
        !area.plan.is_built()
            && area.is_room()
            && area.duty.is_none()
            && area.chasm.is_none()
            && area.role != Role::Vault
    };
    let mut wide = rng.shuffled((0..areas.len()).filter(|&i| is_spare(&areas[i]) && areas[i].cells.len() >= 20));
    wide.sort_by_key(|&i| RoomSize::of(areas[i].cells.len()) != RoomSize::Large);
    let mut wanted = caves.div_ceil(CAVES_PER_CHASM);
    for first in wide {
        if wanted == 0 || !is_spare(&areas[first]) {
            continue;
        }
        let opened = |_| {
            let crossing = *rng.pick(&[Dir::East, Dir::South]);
            let through = areas[first].body.rect().center() + crossing.vector() * rng.real(-1.0, 1.0);
            let fault = Fault { through, crossing, slant: rng.real(-0.45, 0.45) };
            let own = fault.open(&areas[first], doorways, noise)?;
            let is_near = |other: &Area| other.body.grown(LONGEST_GAP as i32).overlaps(&areas[first].body);
            let others = (0..areas.len()).filter(|&i| i != first && is_spare(&areas[i]) && is_near(&areas[i]));
            let others = others.filter_map(|i| Some((i, fault.open(&areas[i], doorways, noise)?)));
            Some(Vec::from_iter([(first, own)].into_iter().chain(others)))
        };
        if let Some(parts) = (0..TRIES).filter_map(opened).max_by_key(Vec::len) {
            parts.into_iter().for_each(|(i, chasm)| areas[i].chasm = Some(chasm));
            wanted -= 1;
        }
    }
    add_cracks(areas);
}

impl Fault {
    /// A crack two cells wide from wall to wall, clear of every doorway.
    fn open(&self, area: &Area, doorways: &[Doorway], noise: &Noise) -> Option<Chasm> {
        let (crossing, along) = (self.crossing, self.crossing.right().vector());
        let in_crack = |cell: &Cell| {
            let from = cell.centre() - self.through;
            let (aside, off) = (from.dot(along), from.dot(crossing.vector()) - self.slant * from.dot(along));
            off.abs() < 1.7 && (-1.0..1.0).contains(&(off - 0.6 * noise.at(self.through + along * aside, 5.0)))
        };
        let cells: Vec<Cell> = area.floor().filter(in_crack).collect();
        let is_ledge = |cell: Cell| area.cells.contains(&cell) && !cells.contains(&cell);
        let spans = cells.iter().filter(|cell| is_ledge(cell.step(crossing.back())) && is_ledge(cell.go(crossing, 2)));
        let start = *spans.min_by_key(|cell| cell.distance(area.body.middle()))?;
        let ledges = Grid::marking(area.cells.iter().copied().filter(|&cell| is_ledge(cell)));
        let banks = [start.step(crossing.back()), start.go(crossing, 2)].map(|bank| ledges.clone().take_patch(bank));
        let thresholds = doorways.iter().filter(|way| way.touches(area.id)).map(|way| way.side(area.id).0);
        let stair = area.alcove.iter().map(|alcove| alcove.cells[0].step(alcove.outwards.back()));
        let is_sound = banks.iter().all(|bank| bank.len() >= LEAST_BANK)
            && banks.iter().any(|bank| bank.len() >= 2 * LEAST_BANK)
            && thresholds.chain(stair).all(|cell| banks.iter().any(|bank| bank.contains(&cell)));
        is_sound.then(|| Chasm { bridge: [start, start.step(crossing)], crossing, cells, cracks: Vec::new() })
    }
}

/// The middle of a chasm's last row of cells to one side.
fn end_of(chasm: &Chasm, side: Dir) -> Point {
    let depth = |cell: &Cell| cell.centre().to_vec2().dot(side.vector());
    let furthest = chasm.cells.iter().map(depth).fold(f64::MIN, f64::max);
    let mut last = chasm.cells.iter().filter(|cell| depth(cell) == furthest).map(|cell| cell.centre());
    let first = last.next().unwrap_or_default();
    first.midpoint(last.next_back().unwrap_or(first))
}

/// Runs each chasm on into the rock at both ends: to the next, or until it closes.
fn add_cracks(areas: &mut [Area]) {
    let sides = |chasm: &Chasm| [chasm.crossing.left(), chasm.crossing.right()];
    let chasms = areas.iter().filter_map(|area| area.chasm.as_ref());
    let ends = Vec::from_iter(chasms.flat_map(|chasm| sides(chasm).map(|side| (end_of(chasm, side), side))));
    for i in 0..areas.len() {
        let Some(chasm) = &areas[i].chasm else { continue };
        let crack = |side: Dir| {
            let from = end_of(chasm, side);
            let is_rock = |to: Point| {
                let others = || areas.iter().filter(|area| area.chasm.is_none());
                let steps = (1..=8).map(|step| from.lerp(to, f64::from(step) / 8.0));
                let mut cells =
                    steps.flat_map(|at| [-0.5, 0.5].map(|off| Cell::containing(at + side.left().vector() * off)));
                cells.all(|cell| others().all(|area| !area.body.grown(2).contains(cell) || !area.cells.contains(&cell)))
            };
            let faces = |&&(to, out): &&(Point, Dir)| {
                let (ahead, aside) = ((to - from).dot(side.vector()), (to - from).cross(side.vector()).abs());
                out == side.back() && (1.0..=LONGEST_GAP).contains(&ahead) && aside <= ahead
            };
            let tails = [TAIL, 1.7, 1.0].map(|length| from + side.vector() * length);
            let to = ends
                .iter()
                .filter(faces)
                .map(|end| end.0)
                .chain(tails)
                .find(|&to| is_rock(to + side.vector() * 0.4))?;
            Some([from, to].map(Dot::new))
        };
        let cracks = sides(chasm).into_iter().filter_map(crack).collect();
        areas[i].chasm.iter_mut().for_each(|chasm| chasm.cracks.clone_from(&cracks));
    }
}
