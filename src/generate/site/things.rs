//! Stands trees, rocks and props on a site, clear of its routes and of each other.

use super::{Field, Role};
use crate::geometry::{Bounds, Cell, Dir, Point, Rect, Vec2, heading, polygon};
use crate::model::site::{FEET_PER_SQUARE, Ground, Sort, Thing};

/// Props drawn for 10 ft cells are larger than life, and are shrunk to this many feet.
const LARGEST_GAMBIT: f64 = 13.0;

pub fn prop(id: &str) -> Sort {
    Sort::Prop(id.to_owned())
}

impl Field<'_> {
    /// The squares that a thing takes up. A tree takes its trunk's.
    fn footprint(&self, thing: &Thing) -> Vec<Cell> {
        let (at, reach) = (Point::from(thing.at), thing.reach());
        let half = match &thing.sort {
            Sort::Prop(id) => self.content.prop(id).map_or([0.0; 2], |prop| {
                prop.size.map(|feet| feet * reach.length() / 2.0 / f64::from(FEET_PER_SQUARE))
            }),
            Sort::Rock => [reach.length() * 0.8; 2],
            _ => [0.0; 2],
        };
        let outline = polygon::oblong(at, reach.normalize(), half[1] + 0.28, half[0] + 0.28);
        let near = Bounds::of(outline.iter().map(|&corner| Cell::containing(corner))).cells();
        near.filter(|&cell| cell == Cell::containing(at) || polygon::contains(&outline, cell.centre())).collect()
    }

    fn fits(&self, thing: &Thing, cells: &[Cell]) -> bool {
        let first = self.squares.get(Cell::containing(thing.at.into()));
        let is_free = |&cell: &Cell| {
            let square = self.squares.get(cell);
            let is_whole =
                Dir::ALL.iter().all(|&side| !(cells.contains(&cell.step(side)) && self.is_walled(cell, side)));
            let is_dry = square.ground != Ground::Shallows || !matches!(thing.sort, Sort::Prop(_));
            self.is_open(cell) && !square.is_kept && square.is_raised == first.is_raised && is_whole && is_dry
        };
        // A crown would hide a note, a start or a wall.
        let hides = |cell: Cell| {
            let is_marked = self.notes.values().any(|note| note.1 == cell)
                || self.tactics.party.contains(&cell)
                || self.tactics.foes.contains(&cell);
            cell.centre().distance(thing.at.into()) < thing.reach().length() + 0.2
                && (is_marked || self.squares.get(cell).ground.is_built())
        };
        cells.iter().all(is_free)
            && !(thing.sort.is_tree() && Bounds::of(cells.iter().copied()).grown(2).cells().any(hides))
    }

    /// Stands a thing at a point if it fits there.
    pub fn put(&mut self, sort: &Sort, at: Point, reach: Vec2) -> Option<Point> {
        let thing = Thing { sort: sort.clone(), at: at.into(), reach: reach.to_point().into() };
        let cells = self.footprint(&thing);
        self.fits(&thing, &cells).then(|| {
            let is_blocked = *sort != Sort::Bush;
            cells
                .into_iter()
                .for_each(|cell| self.change(cell, |square| (square.is_kept, square.is_blocked) = (true, is_blocked)));
            self.site.things.push(thing);
            at
        })
    }

    /// Makes a hazard of the thing that was put down last, if it `is_hidden`.
    pub fn hide_last(&mut self, is_hidden: bool) {
        self.site.hazards.extend(self.site.things.pop_if(|_| is_hidden));
    }

    /// Draws a thing where nobody walks anyway, or one that is walked over.
    pub fn adorn(&mut self, sort: &Sort, at: Point, reach: Vec2) {
        self.site.things.push(Thing { sort: sort.clone(), at: at.into(), reach: reach.to_point().into() });
    }

    /// Draws a prop on the high ground, small enough to leave room to stand.
    pub fn crown_height(&mut self, id: &str) {
        if let Some((&(_, top), drawing)) = self.notes.get(&Role::Height).zip(self.content.prop(id)) {
            self.adorn(&prop(id), top.centre(), Dir::North.vector() * (5.5 / drawing.size[0]));
        }
    }

    /// Stands a prop within a short walk of a square, smaller if need be.
    pub fn furnish(&mut self, id: &str, place: Cell) -> Option<Point> {
        let size = self.content.prop(id)?.size;
        let steps = self.steps_from(place, |cell| cell.distance(place) > 2);
        let mut near = self.rng.shuffled(
            Bounds::of([place]).grown(2).cells().filter(|&cell| steps.get(cell).is_some_and(|taken| taken <= 3)),
        );
        near.sort_by_key(|&cell| (self.squares.get(cell).ground != self.squares.get(place).ground, steps.get(cell)));
        let tries = [9.0, 6.5, 4.4].into_iter().flat_map(|feet| near.iter().map(move |cell| (*cell, feet)));
        tries.into_iter().find_map(|(cell, feet)| {
            let back = Dir::ALL.into_iter().find(|&side| self.is_walled(cell, side) || !self.is_open(cell.step(side)));
            self.put(
                &prop(id),
                cell.centre(),
                back.unwrap_or_default().vector() * (feet / size[0].max(size[1])).min(1.0),
            )
        })
    }

    /// A size and a way to point. Things on a built floor stand square to it.
    pub fn any_reach(&mut self, sort: &Sort, at: Point) -> Vec2 {
        let radius = match sort {
            Sort::Broadleaf => self.rng.real(1.15, 1.95),
            Sort::Conifer | Sort::Palm => self.rng.real(1.0, 1.5),
            Sort::Bush => self.rng.real(0.42, 0.7),
            Sort::Rock => self.rng.real(0.38, 0.95),
            Sort::Prop(id) => self
                .content
                .prop(id)
                .map_or(1.0, |prop| (LARGEST_GAMBIT.min(self.height * 0.9) / prop.size[0].max(prop.size[1])).min(1.0)),
        };
        let way = if self.ground_at(at).is_built() {
            self.rng.pick(&Dir::ALL).vector()
        } else {
            heading(self.rng.real(0.0, 1.0))
        };
        way * radius
    }

    pub fn put_near(&mut self, sort: &Sort, near: Point, within: i32) -> Option<Point> {
        let mut cells = self.rng.shuffled(Bounds::of([Cell::containing(near)]).grown(within).cells());
        cells.sort_by_key(|&cell| (self.squares.get(cell).is_raised, cell.distance(Cell::containing(near))));
        cells.into_iter().find_map(|cell| {
            let reach = self.any_reach(sort, cell.centre());
            self.put(sort, cell.centre(), reach)
        })
    }

    pub fn prop_near(&mut self, id: &str, near: Point) -> Option<Point> {
        let spread = 3.0 * self.scale;
        let near = near + (self.rng.real(-spread, spread), self.rng.real(-spread, spread));
        self.put_near(&prop(id), near, 9)
    }

    /// Tries `tries` squares at random, and stands a thing on those that are `wanted`.
    pub fn scatter(&mut self, sort: &Sort, tries: u32, wanted: impl Fn(&Self, Point) -> bool) {
        for _ in 0..tries {
            let cell = Cell::new(
                self.rng.range(0, self.site.columns as i32 - 1),
                self.rng.range(0, self.site.rows as i32 - 1),
            );
            let at = cell.centre() + (self.rng.real(-0.14, 0.14), self.rng.real(-0.14, 0.14));
            let reach = self.any_reach(sort, at);
            let crowds = |other: &Thing| {
                other.sort.is_tree() && at.distance(other.at.into()) < (reach.length() + other.reach().length()) * 0.62
            };
            if wanted(self, at) && !self.site.things.iter().any(crowds) {
                self.put(sort, at, reach);
            }
        }
    }

    /// Scatters on one sort of ground.
    pub fn strew(&mut self, sort: &Sort, usual: f64, ground: Ground) {
        self.scatter(sort, self.share(usual), |field, at| field.ground_at(at) == ground);
    }

    /// Scatters in groves, with glades between.
    pub fn plant(&mut self, sort: &Sort, usual: f64, ground: Ground) {
        self.scatter(sort, self.share(usual), |field, at| {
            field.ground_at(at) == ground && field.noise.at(at, 13.0) > -0.25
        });
    }

    /// Patches of other ground, wherever there is `on`.
    pub fn mottle(&mut self, ground: Ground, usual: f64, on: Ground) {
        for _ in 0..self.share(usual) {
            let at = Point::new(self.rng.real(0.0, self.width), self.rng.real(0.0, self.height));
            let (across, down) = (self.rng.real(1.0, 2.6), self.rng.real(0.9, 1.9));
            let ring = self.blob(at, across, down);
            let cells = self.covered(&[self.blob(at, across + 0.9, down + 0.9)]);
            let is_free = |&cell: &Cell| {
                let square = self.squares.get(cell);
                square.ground == on
                    && !square.is_raised
                    && !square.is_blocked
                    && (ground.is_walkable() || !square.is_kept)
                    && !Dir::ALL.iter().any(|&side| self.is_walled(cell, side))
            };
            if cells.iter().all(is_free) {
                if ground == Ground::Water {
                    self.paint(Ground::Shallows, &[self.blob(at, across + 0.45, down + 0.45)]);
                }
                self.paint(ground, &[ring]);
            }
        }
    }

    /// Stands a prop with its back to a wall of a room.
    pub fn against_wall(&mut self, id: &str, room: Rect) -> Option<Point> {
        let [along, out] = self.content.prop(id)?.size.map(|feet| feet / f64::from(FEET_PER_SQUARE));
        (0..12).find_map(|_| {
            let side = *self.rng.pick(&Dir::ALL);
            let (length, depth) =
                if side.is_vertical() { (room.width(), room.height()) } else { (room.height(), room.width()) };
            let squares = (along - 0.3).ceil();
            let shift = f64::from(self.rng.range(0, (length - squares) as i32)) + (squares - length) / 2.0;
            let at = room.center() + side.vector() * ((depth - out) / 2.0 - 0.13) + side.right().vector() * shift;
            (squares <= length && out < depth).then(|| self.put(&prop(id), at, side.vector())).flatten()
        })
    }

    /// Stands props in rows across a room, each `spacing` from the next.
    pub fn in_rows(&mut self, ids: &[&str], room: Rect, spacing: (f64, f64), top: Dir, percent: u32) -> Option<Point> {
        let count = |length: f64, spacing: f64| ((length / spacing).floor() as i32).max(1);
        let (across, down) = (count(room.width(), spacing.0), count(room.height(), spacing.1));
        let mut first = None;
        for place in Bounds::sized(Cell::new(0, 0), across, down).cells() {
            let from_middle =
                (f64::from(2 * place.x + 1 - across) * spacing.0, f64::from(2 * place.y + 1 - down) * spacing.1);
            let sort = prop(ids[self.rng.index(ids.len())]);
            if self.rng.percent(percent) {
                first = first.or(self.put(&sort, room.center() + Vec2::from(from_middle) / 2.0, top.vector()));
            }
        }
        first
    }
}
