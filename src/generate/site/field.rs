//! A plan while it is being drawn, with a grid that says where one can walk. All is in the plan's own squares.

use std::collections::BTreeMap;

use super::footprint::Footprint;
use crate::content::{Content, PlanRow};
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell, Dir, Grid, Noise, Point};
use crate::model::site::{Patch, Site, SiteDot, SiteGround, SiteWallKind};
use crate::seed::Stream;

/// The most that anyone steps up or down without climbing.
const STRIDE_FEET: i16 = 3;

#[derive(Clone, Copy)]
pub struct Square {
    pub ground: SiteGround,
    pub feet: i16,
    /// The patch that gave it its height, and whether that one's sides can be walked up.
    pub rise: (usize, bool),
    pub has_steps: bool,
    /// Something stands here that nobody starts on.
    pub is_blocked: bool,
    /// Rock or a wall cuts through it.
    pub is_cut: bool,
    /// Kept clear of scattered things.
    pub is_kept: bool,
    /// No tree may hang over it.
    pub is_shown: bool,
}

/// What a walker will do to get on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gait {
    Walk,
    /// Climb, swim and vault as well.
    Scramble,
}

pub type StepCounts = Grid<Option<u32>>;

pub struct Worksite<'c> {
    pub content: &'c Content,
    pub rng: Stream,
    pub noise: Noise,
    /// What the plan's author drew on.
    pub sheet: Bounds,
    /// What the map shows, which may be more than the sheet or less.
    pub map: Bounds,
    pub site: Site,
    pub squares: Grid<Square>,
    /// Rock lies over all other ground, but for where it is dug away.
    pub rock: Vec<(Vec<Ring>, Option<i16>)>,
    pub indoors: Vec<Ring>,
    pub walls: Vec<(SiteWallKind, Vec<Point>)>,
    /// The outline of all that blocks sight, once the ground is laid.
    pub solid: Vec<Ring>,
    /// The east and south sides of squares that a wall closes.
    pub closed: BTreeMap<(Cell, Dir), SiteWallKind>,
    /// Squares that a stair or a ladder joins.
    pub links: Vec<[Cell; 2]>,
    pub footprints: Vec<Footprint>,
}

pub fn dots(points: &[Point]) -> Vec<SiteDot> {
    points.iter().map(|&point| point.into()).collect()
}

pub fn patch(ground: SiteGround, rings: &[Ring]) -> Patch {
    Patch { ground, outline: rings.iter().map(|ring| dots(ring)).collect(), rise: None, feet: None }
}

impl<'c> Worksite<'c> {
    /// Until it is cropped, its map holds both the sheet and the size that is asked for.
    pub fn new(content: &'c Content, plan: &PlanRow, (columns, rows): (u32, u32), mut rng: Stream) -> Self {
        let sheet = Bounds::sized(Cell::new(0, 0), plan.size[0].max(1).into(), plan.size[1].max(1).into());
        let (width, height) = (sheet.width().max(columns as i32), sheet.height().max(rows as i32));
        let map = Bounds::sized(Cell::new((sheet.width() - width) / 2, (sheet.height() - height) / 2), width, height);
        let outside = Square {
            ground: SiteGround::Blank,
            feet: 0,
            rise: (0, false),
            has_steps: false,
            is_blocked: false,
            is_cut: false,
            is_kept: false,
            is_shown: false,
        };
        Self {
            content,
            site: Site { columns, rows, ink: rng.number(), is_dark: plan.dark, ..Site::default() },
            noise: Noise::new(rng.number()),
            rng,
            sheet,
            map,
            squares: Grid::new(map, outside),
            rock: Vec::new(),
            indoors: Vec::new(),
            walls: Vec::new(),
            solid: Vec::new(),
            closed: BTreeMap::new(),
            links: Vec::new(),
            footprints: Vec::new(),
        }
    }

    pub fn at(&self, point: Point) -> Square {
        self.squares.get(Cell::containing(point))
    }

    pub fn change(&mut self, cell: Cell, change: impl FnOnce(&mut Square)) {
        let mut square = self.squares.get(cell);
        change(&mut square);
        self.squares.set(cell, square);
    }

    /// The squares whose middles the rings cover.
    pub fn covered(&self, rings: &[Ring]) -> Vec<Cell> {
        polygon::covered(rings, self.squares.bounds()).into_iter().flat_map(Bounds::cells).collect()
    }

    pub fn keep(&mut self, cell: Cell) {
        self.change(cell, |square| square.is_kept = true);
    }

    pub fn show(&mut self, cell: Cell) {
        self.change(cell, |square| (square.is_kept, square.is_shown) = (true, true));
    }

    pub fn is_cropped(&self) -> bool {
        self.map != self.squares.bounds()
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.map.contains(cell) && self.squares.get(cell).ground.is_walkable()
    }

    /// Whether someone can start there.
    pub fn is_clear(&self, cell: Cell) -> bool {
        let square = self.squares.get(cell);
        self.is_open(cell) && !square.is_blocked && !square.is_cut
    }

    pub fn wall_at(&self, cell: Cell, side: Dir) -> Option<SiteWallKind> {
        let key = if matches!(side, Dir::East | Dir::South) { (cell, side) } else { (cell.step(side), side.back()) };
        self.closed.get(&key).copied()
    }

    /// Whether a step can be taken from a square. Furniture is climbed over, and stops nobody.
    pub fn passes(&self, cell: Cell, side: Dir, gait: Gait) -> bool {
        let next = cell.step(side);
        let [from, to] = [cell, next].map(|cell| self.squares.get(cell));
        if gait == Gait::Scramble {
            let is_vaulted = |kind: SiteWallKind| !kind.blocks_sight() && kind != SiteWallKind::Bars;
            let is_passable = to.ground.is_walkable() || matches!(to.ground, SiteGround::Water | SiteGround::Roof);
            return self.map.contains(next) && is_passable && self.wall_at(cell, side).is_none_or(is_vaulted);
        }
        let is_level =
            (from.feet - to.feet).abs() <= STRIDE_FEET || from.rise.max(to.rise).1 || from.has_steps || to.has_steps;
        self.is_open(next) && is_level && self.wall_at(cell, side).is_none()
    }

    fn ways_from(&self, cell: Cell, gait: Gait) -> impl Iterator<Item = Cell> {
        let beside = Dir::ALL.into_iter().filter(move |&side| self.passes(cell, side, gait));
        let linked = self.links.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
        let linked = linked.filter(move |&(from, to)| from == cell && self.is_open(to)).map(|(_, to)| to);
        beside.map(move |side| cell.step(side)).chain(linked)
    }

    /// The steps to each square from `start`, without entering those that are `shut`.
    pub fn steps_from(&self, start: Cell, gait: Gait, shut: impl Fn(Cell) -> bool) -> StepCounts {
        Grid::of_steps(self.map, [start], |cell| self.ways_from(cell, gait), |_, next| !shut(next))
    }

    /// Keeps a shortest walk back from `end` clear.
    pub fn keep_route(&mut self, steps: &StepCounts, end: Cell) {
        let mut at = Some(end).filter(|&end| steps.get(end).is_some());
        while let Some(cell) = at {
            self.keep(cell);
            at = self.ways_from(cell, Gait::Walk).find(|&next| steps.get(next).map(|it| it + 1) == steps.get(cell));
        }
    }

    /// The square nearest to a point, and at most `within` from it, that passes a test.
    pub fn nearest(&self, point: Point, within: i32, is_wanted: impl Fn(Cell) -> bool) -> Option<Cell> {
        let near = Bounds::of([Cell::containing(point)]).grown(within).cells();
        let near = near.filter(|&cell| self.map.contains(cell) && is_wanted(cell));
        near.min_by(|a, b| a.centre().distance_squared(point).total_cmp(&b.centre().distance_squared(point)))
    }
}
