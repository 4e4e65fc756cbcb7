//! The patterns in which props are set out: in rows, along walls, in rings.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Floor, Stand, TILES, behind};
use crate::content::Placement;
use crate::geometry::{Bounds, Cell, Dir, Point, Vec2};
use crate::seed::Stream;

/// Best first. Most props take one of the first few, so the rest are not worked out until they are wanted.
type Stands<'a> = Box<dyn Iterator<Item = Stand> + 'a>;

impl Floor {
    /// Where to try a prop.
    pub(super) fn stands<'a>(
        &'a self,
        size: [i32; 2],
        how: Placement,
        count: usize,
        rng: &'a mut Stream,
    ) -> Stands<'a> {
        let bounds = self.ground.bounds();
        let lengthwise = (size[0] > size[1]) == (bounds.width() > bounds.height());
        let back = if size[0] == size[1] || lengthwise == self.facing.is_vertical() {
            self.facing
        } else {
            self.facing.left()
        };
        match how {
            Placement::Centre if count == 1 => self.nearest(size, back, self.focus(rng), count),
            Placement::Centre | Placement::Rows => Box::new(self.rows(size, back, count)),
            Placement::Colonnade if self.is_square_walled || !self.is_roundish() => {
                Box::new(self.colonnade(size, count).into_iter())
            }
            Placement::Colonnade | Placement::Ring => Box::new(self.ring(size, count)),
            Placement::Head | Placement::Wall => {
                let first = if how == Placement::Head { self.facing } else { *rng.pick(&Dir::ALL) };
                let sides = [first, first.back(), first.left(), first.right()];
                self.along_walls(size, sides, count)
            }
            Placement::Corner => {
                let corner = self.middle()
                    + (
                        *rng.pick(&[-0.5, 0.5]) * bounds.rect().width(),
                        *rng.pick(&[-0.5, 0.5]) * bounds.rect().height(),
                    );
                self.nearest(size, *rng.pick(&Dir::ALL), corner, count)
            }
            Placement::Scatter => Box::new((0..count * 30).map(move |_| {
                let at = Cell::new(rng.range(bounds.min.x, bounds.max.x), rng.range(bounds.min.y, bounds.max.y));
                stand_at(at.centre(), size, *rng.pick(&Dir::ALL))
            })),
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
    fn nearest(&self, size: [i32; 2], back: Dir, target: Point, count: usize) -> Stands<'_> {
        let ideal = stand_at(target, size, back).0;
        let corners = self.free.corners(ideal.width(), ideal.height());
        let enough = if count == 1 { 4 } else { 3 * count * ideal.area() as usize };
        let square = |reach: i32| Bounds::of([ideal.min]).grown(reach);
        let reach = [1, 2, 4, 8, 16].into_iter().find(|&reach| corners.within(square(reach)).nth(enough).is_some());
        // A stand in a corner of the square may be further than one just outside its side.
        let searched = reach.map_or(corners.bounds(), |reach| square(reach * 3 / 2));
        let stand = move |corner| (Bounds::sized(corner, ideal.width(), ideal.height()), back);
        let cost = |corner| stand(corner).0.rect().center().distance_squared(target);
        by_cost(corners.within(searched).map(|corner| (cost(corner), stand(corner))))
    }

    /// Towards the middle of each side in turn. A lone prop would rather have a later side than be far from its middle.
    fn along_walls(&self, size: [i32; 2], sides: [Dir; 4], count: usize) -> Stands<'_> {
        const LATER_SIDE: f64 = 2.0;
        let costed = move |rank: usize| {
            let (side, middle) = (sides[rank], self.middle());
            self.wall_stands(size, side).into_iter().map(move |place| {
                let from_middle = (place.rect().center() - middle).dot(side.right().vector()).abs();
                (rank as f64 * LATER_SIDE + from_middle, (place, side))
            })
        };
        if count > 1 {
            return Box::new((0..4).flat_map(move |rank| by_cost(costed(rank))));
        }
        let (best, rest): (Vec<_>, Vec<_>) = costed(0).partition(|&(cost, _)| cost <= LATER_SIDE);
        let others = std::iter::once_with(move || by_cost(rest.into_iter().chain((1..4).flat_map(costed))));
        Box::new(by_cost(best.into_iter()).chain(others.flatten()))
    }

    fn wall_stands(&self, size: [i32; 2], side: Dir) -> Vec<Bounds> {
        let (width, height) = if side.is_vertical() { (size[0], size[1]) } else { (size[1], size[0]) };
        let row = behind(Bounds::sized(Cell::new(0, 0), width, height), side);
        let wall = if self.is_square_walled { row } else { Bounds::of([row.middle()]) };
        let corners = self.free.corners(width, height).clear_of(&self.ground, wall);
        let mut places = Vec::with_capacity(self.ground.bounds().width().max(self.ground.bounds().height()) as usize);
        corners.within(corners.bounds()).for_each(|corner| places.push(Bounds::sized(corner, width, height)));
        places
    }

    /// A centred block, as near the room's own proportions as holds `count`.
    fn rows(&self, size: [i32; 2], back: Dir, count: usize) -> impl Iterator<Item = Stand> {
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
        let at = move |slot: Cell| {
            self.middle()
                + (
                    offset(slot.x, columns, bounds.width(), one.width()),
                    offset(slot.y, rows, bounds.height(), one.height()),
                )
        };
        Bounds::sized(Cell::new(0, 0), columns, rows).cells().map(move |slot| stand_at(at(slot), size, back))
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

    fn ring(&self, size: [i32; 2], count: usize) -> impl Iterator<Item = Stand> {
        let bounds = self.ground.bounds();
        let radius = (f64::from(bounds.width().min(bounds.height())) * 0.31).min(11.0);
        let stand = move |i: usize| {
            let outwards = crate::geometry::heading((i as f64 + 0.5) / count as f64 - 0.25);
            stand_at(self.middle() + outwards * radius, size, Dir::nearest(outwards))
        };
        (0..count).map(stand)
    }
}

fn stand_at(centre: Point, size: [i32; 2], back: Dir) -> Stand {
    let (width, height) = if back.is_vertical() { (size[0], size[1]) } else { (size[1], size[0]) };
    let corner = Cell::containing(centre - Vec2::new(f64::from(width - 1), f64::from(height - 1)) / 2.0);
    (Bounds::sized(corner, width, height), back)
}

/// Costs must not be negative, so that their bits are in the same order.
fn by_cost<'a>(costed: impl Iterator<Item = (f64, Stand)>) -> Stands<'a> {
    let (mut stands, mut turns) = (Vec::with_capacity(64), Vec::with_capacity(64));
    costed.for_each(|(cost, stand)| {
        turns.push(Reverse(u64::from((cost as f32).to_bits()) << 32 | stands.len() as u64));
        stands.push(stand);
    });
    let mut turns = BinaryHeap::from(turns);
    Box::new(std::iter::from_fn(move || turns.pop().map(|Reverse(turn)| stands[turn as u32 as usize])))
}
