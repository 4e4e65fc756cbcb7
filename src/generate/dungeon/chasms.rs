//! Chasms. Each is one fault, which runs on from cave to cave, through those that it can cross with a bridge and bar no way.

use std::cell::OnceCell;

use crate::content::{Role, RoomSize};
use crate::geometry::{Bounds, Cell, Dir, Grid, Noise, Point};
use crate::model::{Area, Chasm, Doorway, Dot};
use crate::seed::Stream;

const CAVES_PER_CHASM: usize = 20;
/// In cells, the least floor of a cave that has a chasm to itself, and of one that shares it.
const WIDE_CAVE: usize = 20;
const NARROWEST_CAVE: usize = 13;
/// Where a fault is tried: how far from the cave's middle, and at what slant.
const LINES: [(f64, f64); 9] = [
    (0.0, 0.25),
    (0.0, -0.25),
    (0.5, 0.0),
    (-0.5, 0.0),
    (1.0, -0.4),
    (-1.0, 0.4),
    (0.7, 0.4),
    (-0.7, -0.4),
    (0.0, 0.0),
];
/// How far a crack may go aside for each cell that it goes ahead.
const STEEPEST: f64 = 1.2;
/// In cells: the most rock that a fault runs through from one cave to the next, and how far it runs on from the last.
const LONGEST_GAP: f64 = 7.0;
const TAIL: f64 = 2.4;
const LEAST_BANK: usize = 3;

struct Fault {
    through: Point,
    crossing: Dir,
    slant: f64,
}

/// Finds where each fault could run.
struct Prospector<'a> {
    areas: &'a [Area],
    doorways: &'a [Doorway],
    noise: &'a Noise,
    /// For each area, the chasms that it could have, once they have been asked for.
    openings: Vec<OnceCell<Vec<Chasm>>>,
}

/// Each with its area's place in the level.
type Run<'a> = Vec<(usize, &'a Chasm)>;

pub fn add_chasms(areas: &mut [Area], doorways: &[Doorway], noise: &Noise, rng: &mut Stream) {
    let caves = areas.iter().filter(|area| area.plan == crate::content::Plan::Caves && area.is_room()).count();
    let is_spare = |area: &Area| {
        let is_plain = area.duty.is_none() && area.role != Role::Vault;
        !area.plan.is_built() && area.is_room() && is_plain && area.cells.len() >= NARROWEST_CAVE
    };
    let mut spare = rng.shuffled((0..areas.len()).filter(|&i| is_spare(&areas[i])));
    spare.sort_by_key(|&i| RoomSize::of(areas[i].cells.len()) != RoomSize::Large);
    let prospector = Prospector { areas, doorways, noise, openings: vec![OnceCell::new(); areas.len()] };
    let mut opened: Vec<(usize, Chasm)> = Vec::new();
    for nth in 0..caves.div_ceil(CAVES_PER_CHASM) {
        // Only a level that would otherwise have none has a chasm in one cave alone.
        let lone =
            || prospector.starts(&spare).find(|(i, _)| nth == 0 && prospector.areas[*i].cells.len() >= WIDE_CAVE);
        let run = prospector.first_run(&spare).unwrap_or_else(|| Vec::from_iter(lone()));
        spare.retain(|i| run.iter().all(|(taken, _)| taken != i));
        opened.extend(run.into_iter().map(|(i, chasm)| (i, chasm.clone())));
    }
    opened.into_iter().for_each(|(i, chasm)| areas[i].chasm = Some(chasm));
    add_cracks(areas);
}

impl Prospector<'_> {
    fn openings(&self, i: usize) -> &[Chasm] {
        self.openings[i].get_or_init(|| {
            let area = &self.areas[i];
            let lines = [Dir::East, Dir::South].into_iter().flat_map(|crossing| LINES.map(|line| (crossing, line)));
            let faults = lines.map(|(crossing, (aside, slant))| Fault {
                through: area.body.rect().center() + crossing.vector() * aside,
                crossing,
                slant,
            });
            faults.filter_map(|fault| fault.open(area, self.doorways, self.noise)).collect()
        })
    }

    fn starts<'s>(&'s self, spare: &[usize]) -> impl Iterator<Item = (usize, &'s Chasm)> {
        spare.iter().flat_map(move |&i| self.openings(i).iter().map(move |chasm| (i, chasm)))
    }

    /// The first that runs on from one cave into another.
    fn first_run(&self, spare: &[usize]) -> Option<Run<'_>> {
        self.starts(spare).map(|start| self.run_from(start, spare)).find(|run| run.len() > 1)
    }

    fn run_from<'s>(&'s self, start: (usize, &'s Chasm), spare: &[usize]) -> Run<'s> {
        let mut run = vec![start];
        for side in [start.1.crossing.left(), start.1.crossing.right()] {
            let mut last = start;
            while let Some(next) = self.onward(last, side, spare.iter().filter(|&&i| run.iter().all(|it| it.0 != i))) {
                run.push(next);
                last = next;
            }
        }
        run
    }

    /// A chasm in another cave, whose end faces this one's through the rock.
    fn onward<'i>(
        &self,
        (cave, chasm): (usize, &Chasm),
        side: Dir,
        others: impl Iterator<Item = &'i usize>,
    ) -> Option<(usize, &Chasm)> {
        let from = end_of(chasm, side);
        let ahead =
            Bounds::of([Cell::containing(from).go(side, LONGEST_GAP as i32 / 2 + 1)]).grown(LONGEST_GAP as i32 / 2 + 1);
        let near = others.copied().filter(|&i| self.areas[i].body.overlaps(&ahead));
        near.flat_map(|i| self.openings(i).iter().map(move |next| (i, next))).find(|&(i, next)| {
            let to = end_of(next, side.back());
            let is_other = |area: &Area| area.id != self.areas[cave].id && area.id != self.areas[i].id;
            next.crossing == chasm.crossing
                && faces(from, to, side)
                && is_rock(self.areas, is_other, [from, to], side)
                && is_rock(self.areas, is_other, [to, from], side.back())
        })
    }
}

fn faces(from: Point, to: Point, side: Dir) -> bool {
    let (ahead, aside) = ((to - from).dot(side.vector()), (to - from).cross(side.vector()).abs());
    (1.0..=LONGEST_GAP).contains(&ahead) && aside <= ahead * STEEPEST
}

/// Whether a crack that heads to one side would miss the areas that `count`.
fn is_rock(areas: &[Area], count: impl Fn(&Area) -> bool, [from, to]: [Point; 2], side: Dir) -> bool {
    let steps = (1..=12).map(|step| from.lerp(to + side.vector() * 0.4, f64::from(step) / 12.0));
    let mut cells = steps.flat_map(|at| [-0.5, 0.5].map(|off| Cell::containing(at + side.left().vector() * off)));
    cells.all(|cell| {
        areas.iter().all(|area| !area.body.grown(2).contains(cell) || !count(area) || !area.cells.contains(&cell))
    })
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
        if thresholds(area, doorways).any(|cell| cells.contains(&cell)) {
            return None;
        }
        let is_ledge = |cell: Cell| area.cells.contains(&cell) && !cells.contains(&cell);
        let spans = cells.iter().filter(|cell| is_ledge(cell.step(crossing.back())) && is_ledge(cell.go(crossing, 2)));
        let start = *spans.min_by_key(|cell| cell.distance(area.body.middle()))?;
        let ledges = Grid::marking(area.cells.iter().copied().filter(|&cell| is_ledge(cell)));
        let banks = [start.step(crossing.back()), start.go(crossing, 2)].map(|bank| ledges.clone().take_patch(bank));
        let is_sound = banks.iter().all(|bank| bank.len() >= LEAST_BANK)
            && banks.iter().any(|bank| bank.len() >= 2 * LEAST_BANK)
            && thresholds(area, doorways).all(|cell| banks.iter().any(|bank| bank.contains(&cell)));
        is_sound.then(|| Chasm { bridge: [start, start.step(crossing)], crossing, cells, cracks: Vec::new() })
    }
}

/// The cells inside a room's doorways and before its stair.
fn thresholds<'a>(area: &'a Area, doorways: &'a [Doorway]) -> impl Iterator<Item = Cell> + 'a {
    let doors = doorways.iter().filter(|way| way.touches(area.id)).map(|way| way.side(area.id).0);
    doors.chain(area.alcove.iter().map(|alcove| alcove.cells[0].step(alcove.outwards.back())))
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
            let facing = ends.iter().filter(|&&(to, out)| out == side.back() && faces(from, to, side)).map(|end| end.0);
            let tails = [TAIL, 1.7, 1.0].map(|length| from + side.vector() * length);
            let to = facing.chain(tails).find(|&to| is_rock(areas, |area| area.chasm.is_none(), [from, to], side))?;
            Some([from, to].map(Dot::new))
        };
        let cracks = sides(chasm).into_iter().filter_map(crack).collect();
        areas[i].chasm.iter_mut().for_each(|chasm| chasm.cracks.clone_from(&cracks));
    }
}
