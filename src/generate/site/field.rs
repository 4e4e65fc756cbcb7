//! A site while it is being laid out, with a grid that says where one can walk.
//!
//! Every setting is laid out with the party in the west and the foes in the east, and turned afterwards.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Affine;

use super::tactics::{Role, Tactics};
use crate::content::{Content, GambitRow};
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell, Dir, Grid, Noise, Point, Vec2};
use crate::model::site::{Dot, Ground, Patch, Rise, Site, Wall, WallKind};
use crate::seed::Stream;

#[derive(Clone, Copy)]
pub struct Square {
    pub ground: Ground,
    /// Something stands here that nobody can stand on.
    pub is_blocked: bool,
    /// Kept clear of things: a route, a start, or a thing's own place.
    pub is_kept: bool,
    pub is_raised: bool,
}

pub struct Field<'c> {
    pub content: &'c Content,
    pub rng: Stream,
    pub noise: Noise,
    pub width: f64,
    pub height: f64,
    /// 1 on a map of the usual size, and less or more on others.
    pub scale: f64,
    pub site: Site,
    pub squares: Grid<Square>,
    /// The east and south sides of squares that a wall or cliff closes.
    closed: BTreeSet<(Cell, Dir)>,
    pub tactics: Tactics,
    /// The thing to use, on a map that has a fight.
    pub gambit: Option<&'c GambitRow>,
    /// Where a key's parts could lie, in the order of `PartRole::ALL`.
    pub places: Vec<Point>,
    /// If it is not empty, the ground to use must lie within it.
    pub arena: Ring,
    pub notes: BTreeMap<Role, (&'static str, Cell)>,
}

fn dots(points: &[Point]) -> Vec<Dot> {
    points.iter().map(|&point| point.into()).collect()
}

impl<'c> Field<'c> {
    pub fn new(content: &'c Content, (columns, rows): (u32, u32), mut rng: Stream) -> Self {
        let site = Site {
            columns,
            rows,
            ink: rng.number(),
            is_dark: false,
            patches: Vec::new(),
            walls: Vec::new(),
            doors: Vec::new(),
            windows: Vec::new(),
            steps: Vec::new(),
            indoors: Vec::new(),
            things: Vec::new(),
            hazards: Vec::new(),
            captions: Vec::new(),
        };
        let outside = Square { ground: Ground::Rock, is_blocked: false, is_kept: false, is_raised: false };
        Self {
            content,
            noise: Noise::new(rng.number()),
            rng,
            width: columns.into(),
            height: rows.into(),
            scale: (f64::from(columns.min(rows)) / 20.0).clamp(0.5, 1.8),
            squares: Grid::new(site.bounds(), outside),
            site,
            closed: BTreeSet::new(),
            tactics: Tactics::default(),
            gambit: None,
            places: Vec::new(),
            arena: Vec::new(),
            notes: BTreeMap::new(),
        }
    }

    /// The point that lies these shares of the way east and south.
    pub fn at(&self, east: f64, south: f64) -> Point {
        Point::new(east * self.width, south * self.height)
    }

    /// So many of something on a map of the usual size, and in proportion on this one.
    pub fn share(&self, usual: f64) -> u32 {
        (usual * self.width * self.height / 600.0).ceil() as u32
    }

    pub fn ground_at(&self, point: Point) -> Ground {
        self.squares.get(Cell::containing(point)).ground
    }

    pub fn change(&mut self, cell: Cell, change: impl FnOnce(&mut Square)) {
        let mut square = self.squares.get(cell);
        change(&mut square);
        self.squares.set(cell, square);
    }

    /// The squares whose middles the rings cover.
    pub fn covered(&self, rings: &[Ring]) -> Vec<Cell> {
        polygon::covered(rings, self.site.bounds()).into_iter().flat_map(Bounds::cells).collect()
    }

    pub fn fill(&mut self, ground: Ground) {
        self.paint(ground, &self.everywhere());
    }

    pub fn paint(&mut self, ground: Ground, rings: &[Ring]) {
        self.covered(rings).into_iter().for_each(|cell| self.change(cell, |square| square.ground = ground));
        let outline = rings.iter().map(|ring| dots(ring)).collect();
        self.site.patches.extend((!rings.is_empty()).then_some(Patch { ground, outline, rise: None, feet: None }));
    }

    /// Paints the part of the rings that is open, level ground.
    pub fn paint_open(&mut self, ground: Ground, rings: &[Ring]) {
        let mut open = rings.to_vec();
        for patch in &self.site.patches[1..] {
            if !patch.ground.is_walkable() || patch.ground == Ground::Shallows || patch.rise.is_some() {
                open = polygon::difference(&open, &patch.rings());
            }
        }
        self.paint(ground, &open);
    }

    /// Raised ground, which is sheer but for its ways up if it is given any list of them.
    pub fn raise(&mut self, ground: Ground, rings: &[Ring], ways_up: Option<&[Point]>) {
        if rings.is_empty() {
            return;
        }
        self.paint(ground, rings);
        let rise = ways_up.map_or(Rise::Gentle, |ways| Rise::Sheer(dots(ways)));
        let top: BTreeSet<Cell> = self.covered(rings).into_iter().collect();
        for &cell in &top {
            self.change(cell, |square| square.is_raised = true);
            for side in Dir::ALL.into_iter().filter(|&side| !top.contains(&cell.step(side))) {
                if rise.is_sheer_at(cell.edge(side)) {
                    self.closed.insert(Self::side(cell, side));
                }
            }
        }
        if let Some(patch) = self.site.patches.last_mut() {
            patch.rise = Some(rise);
        }
    }

    fn side(cell: Cell, side: Dir) -> (Cell, Dir) {
        if matches!(side, Dir::East | Dir::South) { (cell, side) } else { (cell.step(side), side.back()) }
    }

    pub fn wall(&mut self, kind: WallKind, line: &[Point]) {
        let is_turn = |i: usize| {
            i == 0 || i + 1 == line.len() || (line[i] - line[i - 1]).cross(line[i + 1] - line[i]).abs() > 1e-9
        };
        let line: Vec<Point> = (0..line.len()).filter(|&i| is_turn(i)).map(|i| line[i]).collect();
        for pair in line.windows(2) {
            for cell in Bounds::of(pair.iter().map(|&point| Cell::containing(point))).grown(1).cells() {
                for side in [Dir::East, Dir::South] {
                    if polygon::crosses((pair[0], pair[1]), (cell.centre(), cell.step(side).centre())) {
                        self.closed.insert((cell, side));
                    }
                }
            }
        }
        self.site.walls.push(Wall { kind, line: dots(&line) });
    }

    pub fn walls(&mut self, kind: WallKind, lines: &[Vec<Point>]) {
        lines.iter().for_each(|line| self.wall(kind, line));
    }

    /// A door one square wide, in a wall that runs `along`. The squares to each side stay clear.
    pub fn door(&mut self, middle: Point, along: Vec2) {
        self.site.doors.push([-0.5, 0.5].map(|end| (middle + along * end).into()));
        for side in [-0.5, 0.5] {
            self.keep(Cell::containing(middle + along.turn_90() * side));
        }
    }

    pub fn keep(&mut self, cell: Cell) {
        self.change(cell, |square| square.is_kept = true);
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        let square = self.squares.get(cell);
        square.ground.is_walkable() && !square.is_blocked
    }

    pub fn is_walled(&self, cell: Cell, side: Dir) -> bool {
        self.closed.contains(&Self::side(cell, side))
    }

    /// Mirrors it, and swaps its rows and columns, as asked.
    pub fn turn(&mut self, [swap, mirror_across, mirror_down]: [bool; 3]) {
        let mut by = Affine::IDENTITY;
        for (wanted, step) in [
            (mirror_across, [-1.0, 0.0, 0.0, 1.0, self.width, 0.0]),
            (mirror_down, [1.0, 0.0, 0.0, -1.0, 0.0, self.height]),
            (swap, [0.0, 1.0, 1.0, 0.0, 0.0, 0.0]),
        ] {
            by = if wanted { Affine::new(step) * by } else { by };
        }
        let site = &mut self.site;
        let move_dot = |dot: &mut Dot| *dot = (by * Point::from(*dot)).into();
        let move_cell = |cell: &mut Cell| *cell = Cell::containing(by * cell.centre());
        if swap {
            std::mem::swap(&mut site.columns, &mut site.rows);
        }
        for patch in &mut site.patches {
            patch.outline.iter_mut().flatten().for_each(move_dot);
            patch.outline.iter_mut().filter(|_| by.determinant() < 0.0).for_each(|ring| ring.reverse());
            if let Some(Rise::Sheer(ways)) = &mut patch.rise {
                ways.iter_mut().for_each(move_dot);
            }
        }
        site.walls.iter_mut().flat_map(|wall| &mut wall.line).chain(site.doors.iter_mut().flatten()).for_each(move_dot);
        for thing in site.things.iter_mut().chain(&mut site.hazards) {
            move_dot(&mut thing.at);
            thing.reach = (by.with_translation(Vec2::ZERO) * Point::from(thing.reach)).into();
        }
        self.notes.values_mut().map(|(_, cell)| cell).for_each(move_cell);
        site.captions.iter_mut().for_each(|(_, at)| move_dot(at));
        self.places.iter_mut().for_each(|place| *place = by * *place);
        for start in [&mut self.tactics.party, &mut self.tactics.foes, &mut self.tactics.reserve] {
            start.iter_mut().for_each(move_cell);
        }
    }
}
