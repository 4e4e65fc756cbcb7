//! Distances to outlines. One field gives a shape's coverage, bevel, dark edge and shadow, which a mask would not.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::field::{Field, UprightBox, Window};
use super::lanes::{self, LANES, Reals, with_lanes};
use super::maths::{EAST, Xy, least, most, saturate, split};
use crate::geometry::Point;

#[derive(Clone, Default)]
pub struct Outline {
    /// What distance is measured to.
    pub sides: Vec<[Xy; 2]>,
    /// These close it but are no edge, since they lie along the stage's border.
    unseen: Vec<[Xy; 2]>,
    is_closed: bool,
}

impl Outline {
    pub fn open(sides: Vec<[Xy; 2]>) -> Self {
        Self { sides, ..Self::default() }
    }

    pub fn closed(sides: Vec<[Xy; 2]>) -> Self {
        Self { sides, unseen: Vec::new(), is_closed: true }
    }

    /// Ground that runs off a stage of this size.
    pub fn of_rings(rings: &[Vec<Point>], size: Xy) -> Self {
        const BORDER: f32 = 0.02;
        let sides = rings.iter().flat_map(|ring| crate::geometry::polygon::sides(ring));
        let (unseen, sides) = sides.map(|(from, to)| [from.into(), to.into()]).partition(|&side| {
            let UprightBox { low, high } = UprightBox::of(side);
            high.x < BORDER || high.y < BORDER || low.x > size.x - BORDER || low.y > size.y - BORDER
        });
        Self { sides, unseen, is_closed: true }
    }

    fn corners(&self) -> impl Iterator<Item = Xy> {
        self.sides.iter().chain(&self.unseen).flatten().copied()
    }

    pub fn extent(&self) -> UprightBox {
        UprightBox::of(self.corners())
    }

    /// Positive inside, and no further from zero than `reach`.
    pub fn distances(&self, window: Window, reach: f32) -> Field<f32> {
        let mut field = with_lanes!(simd => self.distances_from_outside(simd, window, reach));
        if self.is_closed {
            self.turn_inside_positive(&mut field);
        }
        field
    }

    #[simd]
    fn distances_from_outside<S: Simd>(&self, simd: S, window: Window, reach: f32) -> Field<f32> {
        let runs = window.runs();
        let mut squares = vec![Reals::splat(simd, reach * reach); runs * window.rows];
        for &[from, to] in &self.sides {
            let Some(part) = window.part(UprightBox::of([from, to]).grown(reach)) else { continue };
            let (side, left, top) = (to - from, (part.left - window.left) as usize, (part.top - window.top) as usize);
            let towards = side * (1.0 / (side.dot(side) + 1e-12));
            for row in top..top + part.rows {
                for run in left / LANES..(left + part.columns).div_ceil(LANES) {
                    let (at, square) = (window.middles(simd, run, row) - from, &mut squares[row * runs + run]);
                    let gap = at - side * lanes::saturate(at.dot(towards));
                    *square = lanes::least(*square, gap.dot(gap));
                }
            }
        }
        let mut field = Field { window, values: Vec::with_capacity(squares.len() * LANES) };
        for (row, squares) in (1..).zip(squares.chunks(runs)) {
            for square in squares {
                field.values.extend_from_slice((-square.sqrt()).as_slice());
            }
            field.values.truncate(row * window.columns);
        }
        field
    }

    fn turn_inside_positive(&self, field: &mut Field<f32>) {
        let Window { left, top, columns, rows, density } = field.window;
        let first_from = |value: f32, start: i32, count: usize| {
            (split((value * density + 0.5).clamp(-1e8, 1e8)).0 - start).clamp(0, count as i32) as usize
        };
        let mut crossings = vec![0_i8; (columns + 1) * rows];
        for &[from, to] in self.sides.iter().chain(&self.unseen) {
            for row in first_from(least(from.y, to.y), top, rows)..first_from(most(from.y, to.y), top, rows) {
                let part = saturate((field.window.middle(0, row).y - from.y) / (to.y - from.y));
                let column = first_from(from.x + (to.x - from.x) * part, left, columns);
                let crossing = &mut crossings[row * (columns + 1) + column];
                *crossing = crossing.wrapping_add(if to.y > from.y { 1 } else { -1 });
            }
        }
        for (values, crossings) in field.values.chunks_mut(columns).zip(crossings.chunks(columns + 1)) {
            let mut winding = 0_i8;
            for (value, &crossing) in values.iter_mut().zip(crossings) {
                winding = winding.wrapping_add(crossing);
                *value = if winding == 0 { *value } else { -*value };
            }
        }
    }

    /// The tightest box round it. An upright one is preferred, unless a turned one is clearly smaller.
    pub fn frame(&self) -> TurnedBox {
        const CLEARLY: f32 = 0.9;
        let boxed = |along: Xy| {
            let extent = UprightBox::of(self.corners().map(|at| at.seen_along(along)));
            let (middle, half) = ((extent.low + extent.high) * 0.5, extent.size() * 0.5);
            let centre = along * middle.x + along.across() * middle.y;
            match half.x >= half.y {
                true => TurnedBox { centre, along, half },
                false => TurnedBox { centre, along: along.across(), half: Xy { x: half.y, y: half.x } },
            }
        };
        let runs = self.sides.iter().map(|&[from, to]| to - from);
        let longest = runs.max_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b))).filter(|run| run.length() > 1e-4);
        let (upright, turned) = (boxed(EAST), boxed(longest.map_or(EAST, Xy::unit)));
        if turned.half.x * turned.half.y < upright.half.x * upright.half.y * CLEARLY { turned } else { upright }
    }
}

/// A box that may be turned. It is longest `along`.
#[derive(Clone, Copy)]
pub struct TurnedBox {
    pub centre: Xy,
    pub along: Xy,
    pub half: Xy,
}

impl TurnedBox {
    pub fn is_turned(&self) -> bool {
        (self.along.x * self.along.y).abs() > 1e-3
    }

    #[inline(always)]
    pub fn local(&self, at: Xy) -> Xy {
        (at - self.centre).seen_along(self.along)
    }

    pub fn place(&self, local: Xy) -> Xy {
        self.centre + self.along * local.x + self.along.across() * local.y
    }
}

/// A line cut into pieces of about one length, which never go round a sharp corner.
pub fn pieces(line: &[Xy], mut length: impl FnMut() -> f32) -> Vec<[Xy; 2]> {
    const SHARP: f32 = 0.8;
    let (mut pieces, mut start) = (Vec::new(), 0);
    for end in 1..line.len() {
        let turn = |next: &Xy| (line[end] - line[end - 1]).unit().dot((*next - line[end]).unit());
        if line.get(end + 1).is_some_and(|next| turn(next) > SHARP) {
            continue;
        }
        let run = &line[std::mem::replace(&mut start, end)..=end];
        let whole: f32 = run.windows(2).map(|side| (side[1] - side[0]).length()).sum();
        let (mut lengths, mut sum) = (Vec::new(), 0.0);
        while sum < whole {
            let next = length();
            if sum > 0.0 && sum + next / 2.0 > whole {
                break;
            }
            lengths.push(next);
            sum += next;
        }
        let (mut from, mut side) = (run[0], 1);
        for length in lengths {
            let (mut left, mut at) = (length * whole / sum, from);
            while side + 1 < run.len() && (run[side] - at).length() < left {
                (left, at, side) = (left - (run[side] - at).length(), run[side], side + 1);
            }
            let to = at + (run[side] - at).unit() * left;
            pieces.push([std::mem::replace(&mut from, to), to]);
        }
    }
    pieces
}
