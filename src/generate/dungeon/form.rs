//! The shapes and sizes that each plan gives its rooms.

use std::sync::LazyLock;

use super::stencil::Stencil;
use crate::content::{Plan, RoomSize};
use crate::geometry::{Bounds, Cell, Dir, Shape, Vec2, circle, heading, polygon};
use crate::seed::Stream;

/// A room not yet placed. It is entered on row 0 and runs towards greater `y`.
#[derive(Clone, Copy, Debug)]
pub struct RoomForm {
    pub plan: Plan,
    pub shape: Shape,
    pub width: i32,
    pub depth: i32,
    stencil: Stencil,
}

/// A form set on the grid.
#[derive(Clone, Copy, Debug)]
pub struct PlacedForm {
    pub form: RoomForm,
    pub facing: Dir,
    pub body: Bounds,
    /// Where the form's first row starts, and which way it runs.
    corner: Cell,
    across: Dir,
}

type Choice = (Shape, i32, i32, u32);

#[rustfmt::skip]
const HALL_ROOMS: &[Choice] = &[
    (Shape::Rectangle, 2, 2, 9), (Shape::Rectangle, 3, 2, 11), (Shape::Rectangle, 2, 3, 7), (Shape::Rectangle, 2, 4, 3),
    (Shape::Rectangle, 3, 3, 9), (Shape::Rectangle, 3, 4, 8), (Shape::Rectangle, 3, 5, 6), (Shape::Rectangle, 5, 3, 7),
    (Shape::Rectangle, 5, 4, 4), (Shape::Rectangle, 5, 6, 2), (Shape::Rectangle, 7, 4, 1), (Shape::Ell, 4, 4, 5),
    (Shape::Ell, 5, 4, 2), (Shape::Tee, 7, 5, 1), (Shape::Tee, 5, 4, 4), (Shape::Cross, 7, 7, 1), (Shape::Cross, 5, 5, 7),
    (Shape::Octagon, 3, 3, 7), (Shape::Octagon, 5, 5, 4), (Shape::Octagon, 5, 7, 1), (Shape::Round, 3, 3, 4),
    (Shape::Round, 5, 5, 4), (Shape::Round, 7, 7, 1), (Shape::Apse, 3, 3, 4), (Shape::Apse, 3, 5, 5), (Shape::Apse, 5, 6, 2),
];

#[rustfmt::skip]
const CATACOMB_ROOMS: &[Choice] = &[
    (Shape::Rectangle, 2, 2, 5), (Shape::Rectangle, 3, 2, 6), (Shape::Rectangle, 3, 3, 5), (Shape::Rectangle, 3, 4, 5),
    (Shape::Rectangle, 5, 3, 4), (Shape::Apse, 3, 4, 5), (Shape::Apse, 5, 6, 1), (Shape::Cross, 5, 5, 6),
    (Shape::Tee, 5, 4, 3), (Shape::Round, 3, 3, 4), (Shape::Round, 5, 5, 3), (Shape::Octagon, 5, 5, 3),
    (Shape::Octagon, 3, 3, 3),
];

#[rustfmt::skip]
const MINE_ROOMS: &[Choice] = &[
    (Shape::Rectangle, 2, 2, 3), (Shape::Rectangle, 3, 2, 4), (Shape::Rectangle, 2, 3, 3), (Shape::Rectangle, 3, 3, 3),
    (Shape::Rectangle, 3, 4, 3), (Shape::Rectangle, 5, 3, 3), (Shape::Ell, 4, 4, 4), (Shape::Tee, 5, 4, 2),
    (Shape::Cavern, 4, 4, 3), (Shape::Cavern, 6, 5, 5), (Shape::Cavern, 5, 7, 3), (Shape::Cavern, 8, 6, 2),
];

#[rustfmt::skip]
const CAVES: &[Choice] = &[
    (Shape::Cavern, 3, 3, 4), (Shape::Cavern, 4, 3, 5), (Shape::Cavern, 4, 4, 4), (Shape::Cavern, 5, 5, 5),
    (Shape::Cavern, 7, 4, 4), (Shape::Cavern, 4, 7, 4), (Shape::Cavern, 7, 6, 5), (Shape::Cavern, 9, 6, 3),
    (Shape::Cavern, 6, 9, 3),
];

#[rustfmt::skip]
const GREAT_HALLS: &[Choice] = &[
    (Shape::Rectangle, 7, 8, 2), (Shape::Rectangle, 5, 10, 2), (Shape::Apse, 7, 9, 5), (Shape::Octagon, 7, 9, 3),
    (Shape::Round, 9, 9, 3), (Shape::Cross, 9, 9, 3), (Shape::Tee, 9, 7, 2),
];

const LESSER_GREAT_HALLS: &[Choice] =
    &[(Shape::Rectangle, 5, 7, 2), (Shape::Apse, 5, 8, 3), (Shape::Octagon, 7, 7, 2), (Shape::Round, 7, 7, 2)];

const LANDINGS: &[Choice] = &[
    (Shape::Rectangle, 3, 3, 5),
    (Shape::Rectangle, 3, 2, 3),
    (Shape::Rectangle, 5, 3, 2),
    (Shape::Rectangle, 3, 4, 2),
    (Shape::Round, 5, 5, 1),
    (Shape::Octagon, 5, 5, 1),
];

const SMALL_ROOMS: &[Choice] = &[(Shape::Rectangle, 3, 3, 4), (Shape::Rectangle, 3, 2, 2), (Shape::Apse, 3, 3, 4)];

/// The rooms down the sides of a gallery.
const CELLS: &[Choice] =
    &[(Shape::Rectangle, 2, 2, 4), (Shape::Rectangle, 3, 2, 4), (Shape::Rectangle, 2, 3, 3), (Shape::Apse, 3, 3, 3)];

/// In cells, the least floor that holds a role's own thing and whatever else comes to it.
const LEAST_FOR_A_ROLE: i32 = 6;

impl RoomForm {
    pub fn ordinary(plan: Plan, rng: &mut Stream) -> Self {
        let choices = match plan {
            Plan::Halls => HALL_ROOMS,
            Plan::Catacombs => CATACOMB_ROOMS,
            Plan::Mine => MINE_ROOMS,
            Plan::Caves => CAVES,
        };
        Self::one_of(plan, choices, rng)
    }

    /// Modest, so that the room at a stair leaves the level its shape.
    pub fn landing(plan: Plan, rng: &mut Stream) -> Self {
        if plan.is_built() { Self::one_of(plan, LANDINGS, rng) } else { Self::ordinary(plan, rng) }
    }

    pub fn small(plan: Plan, rng: &mut Stream) -> Self {
        match plan {
            Plan::Caves => Self::new(plan, Shape::Cavern, 4, rng.range(3, 4), rng),
            Plan::Mine => Self::new(plan, Shape::Rectangle, 3, rng.range(2, 3), rng),
            _ => Self::one_of(plan, SMALL_ROOMS, rng),
        }
    }

    pub fn cell(plan: Plan, rng: &mut Stream) -> Self {
        if plan.is_built() { Self::one_of(plan, CELLS, rng) } else { Self::small(plan, rng) }
    }

    /// For a role. Only masons give a room the shape that is asked for.
    pub fn sized(plan: Plan, size: RoomSize, shape: Option<Shape>, rng: &mut Stream) -> Self {
        let choices = match plan {
            Plan::Halls | Plan::Catacombs => HALL_ROOMS,
            Plan::Mine => MINE_ROOMS,
            Plan::Caves => CAVES,
        };
        let miss = |&(own, width, depth, _): &Choice| {
            // Only a rectangle fills its bounds.
            let cells = width * depth * if own == Shape::Rectangle { 10 } else { 8 } / 10;
            let is_other_shape = plan.is_built() && own != shape.unwrap_or(Shape::Rectangle);
            (
                cells < LEAST_FOR_A_ROLE || own != Shape::Rectangle && cells < 8,
                is_other_shape,
                (RoomSize::of(cells.max(1) as usize - 1) as u8).abs_diff(size as u8),
            )
        };
        Self::nearest(plan, choices, miss, rng)
    }

    fn nearest<M: Ord>(plan: Plan, choices: &[Choice], miss: impl Fn(&Choice) -> M, rng: &mut Stream) -> Self {
        let least = choices.iter().map(&miss).min();
        Self::one_of(plan, &Vec::from_iter(choices.iter().copied().filter(|it| Some(miss(it)) == least)), rng)
    }

    pub fn landmark(plan: Plan, grand: bool, shape: Option<Shape>, rng: &mut Stream) -> Self {
        let miss = |choice: &Choice| shape.is_some_and(|shape| shape != choice.0);
        match (plan.is_built(), grand) {
            (true, true) => Self::nearest(plan, GREAT_HALLS, miss, rng),
            (true, false) => Self::nearest(plan, LESSER_GREAT_HALLS, miss, rng),
            (false, true) => Self::new(plan, Shape::Cavern, rng.range(11, 12), rng.range(9, 10), rng),
            (false, false) => Self::new(plan, Shape::Cavern, 9, 7, rng),
        }
    }

    fn one_of(plan: Plan, choices: &[Choice], rng: &mut Stream) -> Self {
        let &(shape, width, depth, _) = rng.weighted_of(choices, |choice| choice.3).unwrap_or(&choices[0]);
        Self::new(plan, shape, width, depth, rng)
    }

    pub fn new(plan: Plan, shape: Shape, width: i32, depth: i32, rng: &mut Stream) -> Self {
        let bounds = Bounds::sized(Cell::new(0, 0), width, depth);
        let arm = if width >= 9 { 2 } else { (width - 1) / 3 };
        let rows = |from: i32, to: i32| Bounds::sized(Cell::new(0, from), width, to - from);
        let columns = |from: i32, to: i32| Bounds::sized(Cell::new(from, 0), to - from, depth);
        let stencil = match (shape, shape.curve(bounds, Dir::South, 0.1)) {
            (_, Some(outline)) => Stencil::of(polygon::covered(&[outline], bounds)),
            (Shape::Ell, _) => {
                let stem = if rng.percent(50) { columns(2, width) } else { columns(0, width - 2) };
                Stencil::of([rows(0, depth - 2), stem])
            }
            (Shape::Tee, _) => Stencil::of([rows(depth / 2, depth), columns(arm, width - arm)]),
            (Shape::Cross, _) => Stencil::of([rows(depth - width + arm, depth - arm), columns(arm, width - arm)]),
            (Shape::Cavern, _) => cavern(bounds, rng),
            _ => Stencil::of([bounds]),
        };
        let (stencil, width, depth) = stencil.trimmed();
        Self { plan, shape, width, depth, stencil }
    }

    /// The column by which it is entered: the middle where it was built, anywhere where it was not.
    pub fn doorstep(&self, rng: &mut Stream) -> i32 {
        if self.plan.is_built() {
            return self.width / 2;
        }
        let mut front = self.stencil.columns_of(0);
        front.nth(rng.index(front.clone().count())).unwrap_or(0)
    }

    /// Sets it down so that column `doorstep` of its first row is `entry`.
    pub fn at(&self, entry: Cell, facing: Dir, doorstep: i32) -> PlacedForm {
        PlacedForm::new(*self, entry.go(facing.right(), doorstep), facing, facing.left())
    }
}

impl PlacedForm {
    fn new(form: RoomForm, corner: Cell, facing: Dir, across: Dir) -> Self {
        let body = Bounds::of([corner, corner.go(facing, form.depth - 1).go(across, form.width - 1)]);
        Self { form, facing, body, corner, across }
    }

    /// Its image in a mirror that runs `along`, and shows each cell at its `flip`.
    pub fn mirrored(&self, along: Dir, flip: impl Fn(Cell) -> Cell) -> Self {
        let turned = |dir: Dir| if dir.is_vertical() == along.is_vertical() { dir } else { dir.back() };
        Self::new(self.form, flip(self.corner), turned(self.facing), turned(self.across))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.form.depth).flat_map(move |y| {
            let start = self.corner.go(self.facing, y);
            self.form.stencil.columns_of(y).map(move |x| start.go(self.across, x))
        })
    }
}

/// An oval whose radius swells and shrinks into lobes.
fn cavern(bounds: Bounds, rng: &mut Stream) -> Stencil {
    const RAYS: usize = 20;
    static AROUND: LazyLock<[Vec2; RAYS]> = LazyLock::new(circle);
    let rect = bounds.rect();
    let strength = if bounds.area() < 30 { 0.07 } else { 0.17 };
    let lobes = [2, 3, 5].map(|count| (count, heading(-rng.real(0.0, 1.0)) * rng.real(0.4, 1.0) * strength));
    let corner = |ray: usize| {
        let reach = 0.98 + lobes.iter().map(|(count, swell)| swell.dot(AROUND[ray * count % RAYS])).sum::<f64>();
        let along = AROUND[ray] * reach / 2.0;
        rect.center() + (along.x * rect.width(), along.y * rect.height())
    };
    Stencil::of(polygon::covered(&[(0..RAYS).map(corner).collect()], bounds)).patch(bounds.middle())
}
