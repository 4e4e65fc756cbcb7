//! The patterns in which furniture is set out, at its true size.

use super::space::{FreeFloor, overlap};
use crate::content::{Arrangement, Prop};
use crate::geometry::{Dir, Point, Rect, Shape, Vec2, heading};
use crate::model::{FEET_PER_CELL, PlacedProp, Spot};
use crate::seed::Stream;

/// In cells: the way that is left round what stands in the open, and the gap between beds or tombs.
const AISLE: f64 = 0.24;
/// Keeps neighbours apart once their places are rounded to be stored.
const HAIR: f64 = 0.012;

pub struct Arranger<'s, 'a> {
    pub space: &'s mut FreeFloor<'a>,
    pub placed: &'s mut Vec<PlacedProp>,
    pub rng: &'s mut Stream,
}

/// A prop's place.
#[derive(Clone, Copy)]
struct Stand {
    at: Rect,
    backwards: Vec2,
    /// All the floor that it needs, however it is turned.
    reach: Rect,
    corners: [Point; 4],
}

fn size_of(prop: &Prop) -> [f64; 2] {
    prop.size.map(|feet| feet / f64::from(FEET_PER_CELL))
}

fn stand(prop: &Prop, centre: Point, backwards: Vec2) -> Stand {
    let [width, depth] = size_of(prop);
    let half = if Dir::nearest(backwards).is_vertical() { (width, depth) } else { (depth, width) };
    let half = Vec2::from(half) / 2.0;
    let (out, along) = (backwards * depth / 2.0, backwards.turn_90() * width / 2.0);
    let corners = [centre + out + along, centre - out - along, centre + out - along, centre - out + along];
    let reach = Vec2::new(half.x.max(out.x.abs() + along.x.abs()), half.y.max(out.y.abs() + along.y.abs()));
    let round = |half: Vec2| Rect::new(centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y);
    Stand { at: round(half), backwards, reach: round(reach).inflate(HAIR, HAIR), corners }
}

impl Arranger<'_, '_> {
    /// Puts down as many as fit, up to `count`. `props` are alike, and are mixed where a pattern is loose.
    pub fn arrange(&mut self, props: &[&Prop], how: Arrangement, count: usize, side: Option<Dir>) {
        let (prop, facing) = (props[0], self.space.area.facing);
        let is_rough = self.space.area.shape == Shape::Cavern;
        match how {
            Arrangement::Head => _ = self.at_the_head(prop, side.unwrap_or(facing)),
            Arrangement::Wall => (0..count).for_each(|i| _ = self.by_a_wall(props[i % props.len()], side)),
            Arrangement::Line => self.lines(props, count, 0.03, side),
            Arrangement::Spaced => self.lines(props, count, AISLE, side),
            Arrangement::Heap => self.heaps(props, count),
            Arrangement::Scatter => (0..count).for_each(|i| _ = self.anywhere(props[i % props.len()])),
            Arrangement::Centre => _ = self.in_the_open(prop),
            Arrangement::Rows if is_rough => (0..count.min(4)).for_each(|_| _ = self.in_the_open(prop)),
            Arrangement::Rows => _ = self.rows(props, count).or_else(|| self.in_the_open(prop)),
            Arrangement::Colonnade => self.colonnade(prop),
            Arrangement::Recesses => self.in_recesses(prop),
        }
    }

    fn fits(&self, stand: &Stand) -> bool {
        self.space.is_free(stand.reach)
            && self.space.area.body.rect().contains_rect(stand.at)
            && stand.corners.iter().all(|&corner| self.space.contains(corner))
    }

    fn put(&mut self, prop: &Prop, Stand { at, backwards, reach, .. }: Stand, margin: f64) {
        let back = Dir::nearest(backwards);
        // A series for the arc tangent, which is right to a degree within an eighth of a turn.
        let slope = back.vector().cross(backwards) / back.vector().dot(backwards);
        let askew = (slope * (45.0 + 15.6 * (1.0 - slope.abs()))).round() as i8;
        self.space.taken.push(reach.inflate(margin - HAIR / 2.0, margin - HAIR / 2.0));
        self.placed.push(PlacedProp { prop: prop.id.clone(), at: Spot::new(at), back, hidden: false, askew });
    }

    fn try_at(&mut self, prop: &Prop, centre: Point, backwards: Vec2, margin: f64) -> Option<()> {
        let stand = stand(prop, centre, backwards);
        self.fits(&stand).then(|| self.put(prop, stand, margin))
    }

    /// With its back to the wall, so far round the room. A curved wall holds it off a little.
    fn against(&mut self, prop: &Prop, distance: f64) -> Option<()> {
        let ((at, out), depth) = (self.space.wall_at(distance), size_of(prop)[1]);
        let is_straight = !self.space.area.shape.is_curved() && self.space.area.shape != Shape::Cavern;
        let gaps: &[f64] = if is_straight { &[0.005] } else { &[0.005, 0.07] };
        gaps.iter().find_map(|gap| self.try_at(prop, at - out * (depth / 2.0 + gap), out, 0.0))
    }

    fn at_the_head(&mut self, prop: &Prop, head: Dir) -> Option<()> {
        let centred = [head, head.left(), head.right(), head.back()]
            .into_iter()
            .find_map(|side| self.against(prop, self.space.distance_to(self.space.middle_of(side))));
        centred.or_else(|| self.by_a_wall(prop, None))
    }

    fn somewhere_along(&mut self, side: Option<Dir>) -> f64 {
        match side {
            Some(side) => self.space.distance_to(self.space.middle_of(side)) + self.rng.real(-0.9, 0.9),
            None => self.rng.real(0.0, self.space.girth),
        }
    }

    fn by_a_wall(&mut self, prop: &Prop, side: Option<Dir>) -> Option<()> {
        (0..8).find_map(|_| {
            let distance = self.somewhere_along(side);
            self.against(prop, distance)
        })
    }

    /// Side by side, both ways from a start until something is in the way, and then from another.
    fn lines(&mut self, props: &[&Prop], count: usize, gap: f64, side: Option<Dir>) {
        let [width, depth] = size_of(props[0]);
        // Along a curve, their fronts are closer than their backs.
        let is_curved = self.space.area.shape.is_curved() || self.space.area.shape == Shape::Cavern;
        let (pitch, goal) = (width + gap + if is_curved { 0.1 + depth * 0.45 } else { 0.0 }, self.placed.len() + count);
        for tried in 0..5 {
            let start = match tried {
                0 | 1 if side.is_none() => {
                    let facing = self.space.area.facing;
                    self.space.distance_to(self.space.middle_of([facing.left(), facing.right()][tried]))
                }
                _ => self.somewhere_along(side),
            };
            for (first, step) in [(start, pitch), (start - pitch, -pitch)] {
                let mut distance = first;
                while self.placed.len() < goal
                    && self.against(props[self.placed.len() % props.len()], distance).is_some()
                {
                    distance += step;
                }
            }
        }
    }

    /// In corners, or against the wall where there are none.
    fn heaps(&mut self, props: &[&Prop], count: usize) {
        const HEAP: usize = 5;
        let goal = self.placed.len() + count;
        for _ in 0..2 + count.div_ceil(HEAP) {
            let distance = match self.space.outline.len() <= 12 && self.space.area.shape != Shape::Cavern {
                true => self.space.distance_to(*self.rng.pick(&self.space.outline)),
                false => self.rng.real(0.0, self.space.girth),
            };
            let full = goal.min(self.placed.len() + HEAP);
            for tried in 0..2 * HEAP {
                if self.placed.len() >= full {
                    break;
                }
                let prop = props[(self.placed.len() + tried) % props.len()];
                let ([width, depth], way) = (size_of(prop), if tried % 2 == 0 { 1.0 } else { -1.0 });
                let (at, out) =
                    self.space.wall_at(distance + way * (width / 2.0 + 0.05 + 0.31 * (tried / 2 % 3) as f64));
                let off = depth / 2.0 + 0.05 + if tried < 6 { 0.0 } else { self.rng.real(0.3, 0.42) };
                let backwards = out + out.turn_90() * self.rng.real(-0.16, 0.16);
                self.try_at(prop, at - out * off, backwards / backwards.length(), 0.0);
            }
        }
    }

    fn anywhere(&mut self, prop: &Prop) -> Option<()> {
        let body = self.space.area.body;
        let furthest = (0.4 * f64::from(body.width().min(body.height()))).max(1.3);
        (0..5).find_map(|_| {
            let (distance, off) = (self.rng.real(0.0, self.space.girth), self.rng.real(0.3, furthest));
            let ((at, out), backwards) = (self.space.wall_at(distance), heading(self.rng.real(0.0, 1.0)));
            self.try_at(prop, at - out * off, backwards, 0.04)
        })
    }

    /// The way that sets a prop's length along the room's.
    fn lengthwise(&self, prop: &Prop) -> Dir {
        let (body, facing) = (self.space.area.body, self.space.area.facing);
        let is_upright = (prop.size[0] > prop.size[1]) == (body.width() > body.height());
        if is_upright == facing.is_vertical() { facing } else { facing.left() }
    }

    fn has_aisle(&self, stand: &Stand) -> bool {
        self.space.is_free(stand.reach) && self.space.has_all(stand.reach.inflate(AISLE, AISLE))
    }

    fn in_the_open(&mut self, prop: &Prop) -> Option<()> {
        let (body, facing, back) =
            (self.space.area.body.rect(), self.space.area.facing, self.lengthwise(prop).vector());
        let tilt = if self.space.area.plan.is_built() { 0.0 } else { self.rng.real(-0.4, 0.4) };
        let back = (back + back.turn_90() * tilt) / (1.0 + tilt * tilt).sqrt();
        // In a small room, the middle is left for the number.
        let first = (self.space.area.floor_cells() >= 9).then_some(Vec2::ZERO);
        let aside = [facing, facing.left(), facing.right(), facing.back()].map(|side| side.vector());
        let aside = [0.17, 0.27]
            .into_iter()
            .flat_map(|share| aside.map(|to| Vec2::new(to.x * body.width(), to.y * body.height()) * share));
        let mut stands = first.into_iter().chain(aside).map(|offset| stand(prop, body.center() + offset, back));
        let chosen = stands.find(|stand| self.has_aisle(stand))?;
        self.put(prop, chosen, AISLE / 2.0);
        Some(())
    }

    /// Two ranks, with an aisle down the room between them. They go in pairs, so that no gap stands alone.
    fn rows(&mut self, props: &[&Prop], count: usize) -> Option<()> {
        let (body, facing, [width, depth]) = (self.space.area.body, self.space.area.facing, size_of(props[0]));
        let [breadth, length] =
            if facing.is_vertical() { [body.width(), body.height()] } else { [body.height(), body.width()] }
                .map(f64::from);
        let (pitch, before) = (depth + AISLE + 0.04, self.placed.len());
        let files = (((breadth / 2.0 - 0.75) / (width + AISLE)).round() as usize).clamp(1, 2);
        let ranks = (((length - 1.0) / pitch) as usize).min(count.div_ceil(2 * files));
        for (rank, file) in (0..ranks).flat_map(|rank| (0..files).map(move |file| (rank as f64, file as f64))) {
            let middle = self.space.middle() + facing.vector() * (rank - (ranks - 1) as f64 / 2.0) * pitch;
            let aside = facing.left().vector() * (0.47 + width / 2.0 + file * (width + AISLE));
            let prop = *self.rng.pick(props);
            let pair = [middle - aside, middle + aside].map(|at| stand(prop, at, facing.vector()));
            if pair
                .iter()
                .all(|stand| self.space.is_free(stand.reach) && self.space.has_all(stand.reach.inflate(0.05, 0.05)))
            {
                pair.into_iter().for_each(|stand| self.put(prop, stand, 0.1));
            }
        }
        (self.placed.len() > before).then_some(())
    }

    /// Pairs down the length of a room, on the corners of cells, or a ring in a round one.
    fn colonnade(&mut self, prop: &Prop) {
        let (body, middle) = (self.space.area.body, self.space.middle());
        let (length, breadth) = (body.width().max(body.height()), body.width().min(body.height()));
        let along = if body.height() >= body.width() { Dir::South } else { Dir::East }.vector();
        let is_ring = matches!(self.space.area.shape, Shape::Round | Shape::Octagon) && length == breadth;
        let pairs: Vec<[Point; 2]> = if is_ring {
            let (count, radius) = (
                if breadth >= 7 { 12 } else { 8 },
                f64::from(breadth) / 2.0
                    - if breadth >= 9 {
                        1.5
                    } else if breadth >= 5 {
                        1.15
                    } else {
                        0.95
                    },
            );
            let out = |i: i32| heading((f64::from(i) + 0.5) / f64::from(count)) * radius;
            (0..count / 2).map(|i| [middle + out(i), middle - out(i)]).collect()
        } else {
            let aside = along.turn_90()
                * (f64::from(breadth) / 2.0
                    - if breadth >= 7 {
                        2.0
                    } else if breadth >= 4 {
                        1.0
                    } else {
                        0.75
                    });
            let at = |i: i32| middle + along * (f64::from(i) - f64::from(length) / 2.0);
            (1..length).map(|i| [at(i) - aside, at(i) + aside]).collect()
        };
        let stands = pairs.iter().map(|pair| pair.map(|at| stand(prop, at, along)));
        let within = Vec::from_iter(
            stands.filter(|pair| pair.iter().all(|it| self.space.has_all(it.reach.inflate(0.15, 0.15)))),
        );
        let is_clear = |stand: &Stand| !self.space.taken.iter().any(|&other| overlap(stand.reach, other));
        let clear = Vec::from_iter(within.iter().filter(|pair| pair.iter().all(is_clear)));
        let least = if is_ring { pairs.len() } else { (2 * within.len()).div_ceil(3).max(2) };
        if clear.len() >= least {
            clear.into_iter().flatten().for_each(|&stand| self.put(prop, stand, 0.08));
        }
    }

    fn in_recesses(&mut self, prop: &Prop) {
        let [width, depth] = size_of(prop);
        for part in self.space.area.walls.iter().filter(|part| part.is_recess()) {
            let (reach, deep) = (part.reach(), part.reach().length());
            let stand = stand(prop, part.at.point() + reach / deep * (deep - depth / 2.0 - 0.07), reach / deep);
            if width <= part.width() - 0.08 && depth <= deep + 0.1 && self.space.is_unused(stand.reach) {
                self.put(prop, stand, 0.15);
            }
        }
    }
}
