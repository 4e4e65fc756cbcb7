//! The patterns in which props are set out: in rows, along walls, in rings.

use super::{Floor, Stand, TILES, behind};
use crate::content::Placement;
use crate::geometry::{Bounds, Cell, Dir, Point, Vec2};
use crate::seed::Stream;

impl Floor {
    /// Where to try a prop, best first.
    pub(super) fn stands(&self, size: [i32; 2], how: Placement, count: usize, rng: &mut Stream) -> Vec<Stand> {
        let bounds = self.ground.bounds();
        let lengthwise = (size[0] > size[1]) == (bounds.width() > bounds.height());
        let back = if size[0] == size[1] || lengthwise == self.facing.is_vertical() {
            self.facing
        } else {
            self.facing.left()
        };
        match how {
            Placement::Centre if count == 1 => self.nearest(size, back, self.focus(rng), count),
            Placement::Centre | Placement::Rows => self.rows(size, back, count),
            Placement::Colonnade if self.is_square_walled || !self.is_roundish() => self.colonnade(size, count),
            Placement::Colonnade | Placement::Ring => self.ring(size, count),
            Placement::Head | Placement::Wall => {
                let first = if how == Placement::Head { self.facing } else { *rng.pick(&Dir::ALL) };
                let sides = [first, first.back(), first.left(), first.right()];
                let backed = sides.into_iter().flat_map(|side| self.wall_stands(size, side)).collect();
                by_cost(backed, |&(place, side)| {
                    let rank = sides.iter().position(|&other| other == side).unwrap_or(0) as f64;
                    let from_middle = place.rect().center() - self.middle();
                    rank * if count == 1 { 2.0 } else { 40.0 } + from_middle.dot(side.right().vector()).abs()
                })
            }
            Placement::Corner => {
                let corner = self.middle()
                    + (
                        *rng.pick(&[-0.5, 0.5]) * bounds.rect().width(),
                        *rng.pick(&[-0.5, 0.5]) * bounds.rect().height(),
                    );
                self.nearest(size, *rng.pick(&Dir::ALL), corner, count)
            }
            Placement::Scatter => (0..count * 30)
                .map(|_| {
                    let at = Cell::new(rng.range(bounds.min.x, bounds.max.x), rng.range(bounds.min.y, bounds.max.y));
                    stand_at(at.centre(), size, *rng.pick(&Dir::ALL))
                })
                .collect(),
        }
    }

    /// The middle or, once that is taken, a place half way to a wall: on the room's axis where it has one.
    fn focus(&self, rng: &mut Stream) -> Point {
        let (bounds, middle) = (self.ground.bounds(), self.middle());
        let is_vacant = |point: &Point| self.free.has_all(Bounds::centred(Cell::containing(*point), 3, 3));
        let sides = if self.is_built {
            vec![self.facing, self.facing.back(), self.facing.left()]
        } else {
            rng.shuffled(Dir::ALL)
        };
        let half_way = |side: Dir| {
            middle + side.vector() * 0.28 * f64::from(if side.is_vertical() { bounds.height() } else { bounds.width() })
        };
        [middle].into_iter().chain(sides.into_iter().map(half_way)).find(is_vacant).unwrap_or(middle)
    }

    fn is_roundish(&self) -> bool {
        (self.ground.bounds().width() - self.ground.bounds().height()).abs() < TILES
    }

    /// The free stands nearest a point, and only about enough of them for `count` props.
    fn nearest(&self, size: [i32; 2], back: Dir, target: Point, count: usize) -> Vec<Stand> {
        let ideal = stand_at(target, size, back).0;
        let corners = self.free.corners(ideal.width(), ideal.height());
        let enough = if count == 1 { 4 } else { 3 * count * ideal.area() as usize };
        let square = |reach: i32| Bounds::of([ideal.min]).grown(reach);
        let reach = [1, 2, 4, 8, 16].into_iter().find(|&reach| corners.within(square(reach)).nth(enough).is_some());
        // A stand in a corner of the square may be further than one just outside its side.
        let searched = reach.map_or(corners.bounds(), |reach| square(reach * 3 / 2));
        let stands =
            corners.within(searched).map(|corner| (Bounds::sized(corner, ideal.width(), ideal.height()), back));
        by_cost(stands.collect(), |(place, _)| place.rect().center().distance_squared(target))
    }

    fn wall_stands(&self, size: [i32; 2], side: Dir) -> Vec<Stand> {
        let (width, height) = if side.is_vertical() { (size[0], size[1]) } else { (size[1], size[0]) };
        let row = behind(Bounds::sized(Cell::new(0, 0), width, height), side);
        let wall = if self.is_square_walled { row } else { Bounds::of([row.middle()]) };
        let corners = self.free.corners(width, height).clear_of(&self.ground, wall);
        corners.within(corners.bounds()).map(|corner| (Bounds::sized(corner, width, height), side)).collect()
    }

    /// A centred block, as near the room's own proportions as holds `count`.
    fn rows(&self, size: [i32; 2], back: Dir, count: usize) -> Vec<Stand> {
        let one = stand_at(self.middle(), size, back).0;
        let bounds = self.ground.bounds();
        let fit = |room: i32, prop: i32| ((room - 1) / (prop + 1)).max(1);
        let (most_columns, most_rows) = (fit(bounds.width(), one.width()), fit(bounds.height(), one.height()));
        let blocks = (1..=most_columns).map(|columns| (columns, (count as i32 / columns).clamp(1, most_rows)));
        let squareness =
            |&(columns, rows): &(i32, i32)| (columns * rows, -(columns * most_rows - rows * most_columns).abs());
        let (columns, rows) =
            blocks.filter(|(columns, rows)| columns * rows <= count as i32).max_by_key(squareness).unwrap_or((1, 1));
        let offset = |i: i32, of: i32, room: i32, prop: i32| {
            let pitch = (room / of - 1).clamp(prop + 1, prop + TILES);
            (f64::from(i) - f64::from(of - 1) / 2.0) * f64::from(pitch)
        };
        let at = |slot: Cell| {
            self.middle()
                + (
                    offset(slot.x, columns, bounds.width(), one.width()),
                    offset(slot.y, rows, bounds.height(), one.height()),
                )
        };
        Bounds::sized(Cell::new(0, 0), columns, rows).cells().map(|slot| stand_at(at(slot), size, back)).collect()
    }

    /// Pairs down the length of the room, a cell in from its sides.
    fn colonnade(&self, size: [i32; 2], count: usize) -> Vec<Stand> {
        let bounds = self.ground.bounds();
        let along = if bounds.height() >= bounds.width() { Dir::South } else { Dir::East };
        let (length, breadth) = (bounds.height().max(bounds.width()), bounds.height().min(bounds.width()));
        let pairs = (count as i32 / 2).clamp(1, (length / TILES - 1).max(1));
        let pitch = if pairs > 1 { ((length - 2 * TILES) / (pairs - 1)).min(2 * TILES) } else { 0 };
        let aside = f64::from(breadth / 2 - if breadth >= 7 * TILES { 6 } else { TILES });
        let pair = |i: i32| {
            let middle =
                self.middle() + along.vector() * (f64::from(i) - f64::from(pairs - 1) / 2.0) * f64::from(pitch);
            [along.left(), along.right()].map(|side| stand_at(middle + side.vector() * aside, size, side))
        };
        (0..pairs).map(pair).filter(|pair| pair.iter().all(|(place, _)| self.free.has_all(*place))).flatten().collect()
    }

    fn ring(&self, size: [i32; 2], count: usize) -> Vec<Stand> {
        let bounds = self.ground.bounds();
        let radius = (f64::from(bounds.width().min(bounds.height())) * 0.31).min(11.0);
        let stand = |i: usize| {
            let outwards = crate::geometry::heading((i as f64 + 0.5) / count as f64 - 0.25);
            stand_at(self.middle() + outwards * radius, size, Dir::nearest(outwards))
        };
        (0..count).map(stand).collect()
    }
}

fn stand_at(centre: Point, size: [i32; 2], back: Dir) -> Stand {
    let (width, height) = if back.is_vertical() { (size[0], size[1]) } else { (size[1], size[0]) };
    let corner = Cell::containing(centre - Vec2::new(f64::from(width - 1), f64::from(height - 1)) / 2.0);
    (Bounds::sized(corner, width, height), back)
}

fn by_cost(stands: Vec<Stand>, cost: impl Fn(&Stand) -> f64) -> Vec<Stand> {
    let mut costed: Vec<(f64, Stand)> = stands.into_iter().map(|stand| (cost(&stand), stand)).collect();
    costed.sort_by(|a, b| a.0.total_cmp(&b.0));
    costed.into_iter().map(|(_, stand)| stand).collect()
}
