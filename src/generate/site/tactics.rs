//! What makes a map worth a fight: two starts, a choke point with a way round it, and ground to use.

use std::collections::VecDeque;

use super::field::Field;
use super::shapes::{circle, circuit, closest};
use crate::geometry::polygon::{self, corners};
use crate::geometry::{Bounds, Cell, Dir, Grid, Point, Rect};
use crate::model::site::{Ground, Sort};

/// How far from its note a gap is shut, to prove that it is one.
const GAP: f64 = 2.1;
pub(super) const FEWEST_STARTING_SQUARES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Choke,
    Bypass,
    Height,
    Cover,
    Rough,
    Gambit,
}

impl Role {
    pub const ALL: [Self; 6] = [Self::Choke, Self::Bypass, Self::Height, Self::Cover, Self::Rough, Self::Gambit];

    /// Its placeholder in the tables, and its name in the key.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Choke => ("choke", "choke point"),
            Self::Bypass => ("bypass", "way round"),
            Self::Height => ("height", "high ground"),
            Self::Cover => ("cover", "cover"),
            Self::Rough => ("rough", "difficult ground"),
            Self::Gambit => ("gambit", "to use"),
        }
    }
}

/// The squares that each side starts on, from the middle of its area outwards.
#[derive(Default)]
pub struct Tactics {
    pub party: Vec<Cell>,
    pub foes: Vec<Cell>,
    /// For foes that their area cannot hold.
    pub reserve: Vec<Cell>,
}

/// A spot of the map, and the row `spot.<id>` that names it and gives its rule.
pub type Spot = (&'static str, Point);

impl Field<'_> {
    /// The steps to each square from `start`, without entering those that are `shut`.
    pub fn steps_from(&self, start: Cell, shut: impl Fn(Cell) -> bool) -> Grid<Option<u32>> {
        let mut steps = Grid::new(self.site.bounds(), None);
        steps.set(start, Some(0));
        let mut waiting = VecDeque::from([(start, 0)]);
        while let Some((cell, taken)) = waiting.pop_front() {
            for side in Dir::ALL {
                let next = cell.step(side);
                if steps.get(next).is_none() && self.is_open(next) && !self.is_walled(cell, side) && !shut(next) {
                    steps.set(next, Some(taken + 1));
                    waiting.push_back((next, taken + 1));
                }
            }
        }
        steps
    }

    /// Keeps a shortest way back from `end` clear.
    pub fn keep_route(&mut self, steps: &Grid<Option<u32>>, end: Cell) {
        let mut at = Some(end);
        while let Some(cell) = at {
            self.keep(cell);
            let is_nearer = |side: &Dir| {
                steps.get(cell.step(*side)).map(|taken| taken + 1) == steps.get(cell) && !self.is_walled(cell, *side)
            };
            at = Dir::ALL.into_iter().find(is_nearer).filter(|_| steps.get(cell).is_some()).map(|side| cell.step(side));
        }
    }

    pub fn open_near(&self, point: Point) -> Option<Cell> {
        let near = Bounds::of([Cell::containing(point)]).grown(2).cells().filter(|&cell| self.is_open(cell));
        near.min_by(|a, b| a.centre().distance_squared(point).total_cmp(&b.centre().distance_squared(point)))
    }

    fn start_at(&mut self, point: Point) -> Option<Vec<Cell>> {
        let middle = self.open_near(point)?;
        let area = Bounds::of([middle]).grown(1);
        let steps = self.steps_from(middle, |cell| !area.contains(cell));
        let mut cells: Vec<Cell> = area.cells().filter(|&cell| steps.get(cell).is_some()).collect();
        cells.sort_by_key(|&cell| steps.get(cell));
        cells.iter().for_each(|&cell| self.keep(cell));
        (cells.len() >= FEWEST_STARTING_SQUARES).then_some(cells)
    }

    /// Where foes can stand at the start: their own area, and then the squares round it.
    pub fn starting_squares(&self) -> Vec<Cell> {
        let Tactics { party, foes, .. } = &self.tactics;
        let is_free = |cell: &Cell| {
            self.notes.values().all(|note| note.1 != *cell) && party.iter().all(|near| near.distance(*cell) > 2)
        };
        foes.iter().chain(self.tactics.reserve.iter().filter(|cell| is_free(cell))).copied().collect()
    }

    /// Keeps each area's number clear, and a way between each two that are joined.
    pub fn keep_places(&mut self) -> Option<()> {
        let places: Vec<Cell> = self.places.iter().map(|&place| self.open_near(place)).collect::<Option<_>>()?;
        self.places = places.iter().map(|place| place.centre()).collect();
        for &place in &places {
            let steps = self.steps_from(place, |_| false);
            places.iter().for_each(|&other| self.keep_route(&steps, other));
        }
        Some(())
    }

    /// Notes the squares near the foes' start, while the map can still be walked.
    pub fn muster(&mut self) {
        let middle = self.tactics.foes[0];
        let steps = self.steps_from(middle, |cell| cell.distance(middle) > 3);
        let near = Bounds::of([middle])
            .grown(3)
            .cells()
            .filter(|cell| steps.get(*cell).is_some() && !self.tactics.foes.contains(cell));
        self.tactics.reserve = near.collect();
        self.tactics.reserve.sort_by_key(|&cell| (cell.distance(middle), steps.get(cell)));
    }

    pub fn note(&mut self, role: Role, (id, at): Spot) -> Option<()> {
        let cell = self.open_near(at)?;
        self.keep(cell);
        self.notes.insert(role, (id, cell));
        Some(())
    }

    /// Sets the starts, proves the two gaps, keeps a route through each clear, and puts down the thing to use.
    pub fn contest(&mut self, party: Point, foes: Point, choke: Spot, bypass: Spot) -> Option<()> {
        (self.tactics.party, self.tactics.foes) = (self.start_at(party)?, self.start_at(foes)?);
        self.note(Role::Choke, choke)?;
        self.note(Role::Bypass, bypass)?;
        for steps in self.routes()? {
            self.keep_route(&steps, self.tactics.foes[0]);
        }
        self.set_gambit(false)
    }

    /// Puts down the thing to use, if it `is_hidden` or not as asked. One that is hidden is put down last of all,
    /// so that nothing in the players' picture has made way for it.
    pub fn set_gambit(&mut self, is_hidden: bool) -> Option<()> {
        let Some(row) = self.gambit.filter(|row| row.hidden == is_hidden) else { return Some(()) };
        let between = self.notes.get(&Role::Choke)?.1.centre().midpoint(self.tactics.foes.first()?.centre());
        let at = self.prop_near(&row.prop, between)?;
        self.notes.insert(Role::Gambit, ("", Cell::containing(at)));
        self.hide_last(is_hidden);
        Some(())
    }

    /// The steps from the party with both gaps open, and with the choke shut.
    /// `None` unless the choke is on the shortest way, and the bypass is the only other.
    pub fn routes(&self) -> Option<[Grid<Option<u32>>; 2]> {
        let (&party, &foes) = (self.tactics.party.first()?, self.tactics.foes.first()?);
        let gaps = [Role::Choke, Role::Bypass].map(|role| self.notes.get(&role).map(|(_, cell)| cell.centre()));
        let [open, round, shut] = [0, 1, 2].map(|count| {
            self.steps_from(party, |cell| gaps[..count].iter().flatten().any(|gap| gap.distance(cell.centre()) < GAP))
        });
        let are_apart =
            !Bounds::of(self.tactics.party.clone()).grown(1).overlaps(&Bounds::of(self.tactics.foes.clone()));
        (are_apart && open.get(foes)? < round.get(foes)? && shut.get(foes).is_none()).then_some([open, round])
    }

    /// Whether the finished map still has all that it should, within walking distance of the party.
    pub fn is_tactical(&self) -> bool {
        let Some([steps, _]) = self.routes() else { return false };
        let is_reached = |cell: Cell| steps.get(cell).is_some();
        let holds = |role: Role, cell: Cell| match role {
            Role::Height => is_reached(cell) && self.squares.get(cell).is_raised,
            Role::Rough => is_reached(cell) && self.squares.get(cell).ground.is_rough(),
            _ => Bounds::of([cell]).grown(2).cells().any(is_reached),
        };
        let spots: Vec<Cell> = self.notes.values().map(|(_, cell)| *cell).collect();
        Role::ALL.iter().all(|&role| {
            self.notes.get(&role).map_or(role == Role::Gambit && self.gambit.is_none(), |(_, cell)| holds(role, *cell))
        }) && spots.iter().enumerate().all(|(i, spot)| {
            !spots[..i].contains(spot) && !self.tactics.foes.contains(spot) && !self.tactics.party.contains(spot)
        }) && self.tactics.party.iter().chain(&self.tactics.foes).all(|&cell| is_reached(cell))
    }

    /// A place in the fighting whose ground is bare and level for `radius` round.
    fn clearing(&mut self, radius: f64, may_be_kept: bool, on: Option<Ground>) -> Option<Point> {
        let steps = self.steps_from(*self.tactics.party.first()?, |_| false);
        let heart = self.notes.get(&Role::Choke)?.1.centre().midpoint(self.tactics.foes[0].centre());
        let spots: Vec<Cell> =
            self.notes.values().map(|(_, cell)| *cell).chain([self.tactics.party[0], self.tactics.foes[0]]).collect();
        let spread = 9.0 * self.scale;
        let mut cells: Vec<(f64, Cell)> = (self.site.bounds().cells().filter(|&cell| steps.get(cell).is_some()))
            .map(|cell| (cell.centre().distance(heart) + self.rng.real(0.0, spread * 1.5), cell))
            .collect();
        cells.sort_by(|a, b| a.0.total_cmp(&b.0));
        let fits = |middle: Cell| {
            let within = Bounds::of([middle])
                .grown(radius as i32 + 1)
                .cells()
                .filter(|cell| cell.centre().distance(middle.centre()) <= radius);
            (self.arena.is_empty() || polygon::contains(&self.arena, middle.centre()))
                && spots.iter().all(|spot| spot.centre().distance(middle.centre()) > radius + 0.9)
                && within.into_iter().all(|cell| {
                    let square = self.squares.get(cell);
                    let is_parted = Dir::ALL.iter().any(|&side| {
                        self.is_walled(cell, side) && cell.step(side).centre().distance(middle.centre()) <= radius
                    });
                    self.is_open(cell)
                        && !square.ground.is_rough()
                        && on.is_none_or(|ground| square.ground == ground)
                        && !square.is_raised
                        && !is_parted
                        && (may_be_kept || !square.is_kept)
                })
        };
        cells.into_iter().map(|(_, cell)| cell).find(|&cell| fits(cell)).map(Cell::centre)
    }

    /// The largest clearing up to `radius` at the map's scale, and its radius.
    fn room_for(&mut self, radius: f64, may_be_kept: bool, on: Option<Ground>) -> Option<(Point, f64)> {
        let radii = [radius * self.scale.max(0.7), radius * 0.6, 1.0, 0.7];
        radii.into_iter().find_map(|radius| Some((self.clearing(radius, may_be_kept, on)?, radius)))
    }

    /// High ground that can be walked up from any side.
    pub fn knoll(&mut self, id: &'static str, ground: Ground) -> Option<()> {
        let (at, radius) = self.room_for(2.8, true, self.site.patches.first().map(|patch| patch.ground))?;
        self.raise(ground, &[self.blob(at, radius * 0.85, radius * 0.75)], None);
        self.note(Role::Height, (id, at))
    }

    /// High ground with one way up.
    pub fn ledge(&mut self, id: &'static str, ground: Ground, on: Option<Ground>) -> Option<()> {
        let (at, radius) = self.room_for(if ground.is_built() { 1.9 } else { 2.3 }, false, on)?;
        let ring = match ground {
            Ground::Planks => {
                circuit(&corners(Rect::from_center_size(at, (radius.min(1.5) * 1.5, radius.min(1.5) * 1.5))))[1..]
                    .to_vec()
            }
            Ground::Flags => circle(at, radius.clamp(0.8, 1.4)),
            _ => self.blob(at, radius, radius * 0.85),
        };
        let towards = self.tactics.foes[0].centre();
        let way_up = closest(&ring, at + Dir::nearest(towards - at).vector() * radius);
        self.raise(ground, &[ring], Some(&[way_up]));
        self.note(Role::Height, (id, at))?;
        let steps = self.steps_from(self.tactics.foes[0], |_| false);
        self.keep_route(&steps, Cell::containing(at));
        Some(())
    }

    pub fn rough(&mut self, id: &'static str, ground: Ground) -> Option<()> {
        let (at, radius) = self.room_for(2.2, true, None)?;
        self.paint_open(ground, &[self.blob(at, radius * 1.1, radius * 0.9)]);
        self.note(Role::Rough, (id, at))
    }

    /// A few things close together.
    pub fn cover(&mut self, id: &'static str, sort: &Sort) -> Option<()> {
        let (near, _) = self.room_for(1.6, false, None)?;
        let at = self.put_near(sort, near, 1)?;
        self.notes.insert(Role::Cover, (id, Cell::containing(at)));
        for _ in 0..self.rng.range(1, 2) {
            self.put_near(sort, at, 3);
        }
        Some(())
    }
}
