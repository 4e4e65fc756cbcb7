//! A run of neighbouring pixels, worked on at once. Only exact operations are used, so every processor agrees.

use std::ops::{Add, Mul, Sub};

use super::maths::{Quad, Xy};

pub const LANES: usize = 8;
pub type Reals = wide::f32x8;
pub type Words = wide::i32x8;

#[derive(Clone, Copy, Default)]
pub struct Xys {
    pub x: Reals,
    pub y: Reals,
}

#[derive(Clone, Copy, Default)]
pub struct Quads(pub Reals, pub Reals, pub Reals, pub Reals);

/// A value that is, or can be made, one for each pixel of a run.
pub trait Widen: Copy {
    type Wide: Copy + Default + Add<Output = Self::Wide> + Sub<Output = Self::Wide> + Mul<Reals, Output = Self::Wide>;
    fn wide(self) -> Self::Wide;
}

macro_rules! widen {
    ($($from:ty => $to:ty, |$it:ident| $wide:expr;)+) => {$(
        impl Widen for $from {
            type Wide = $to;
            #[inline(always)]
            fn wide(self) -> $to {
                let $it = self;
                $wide
            }
        }
    )+};
}
widen! {
    f32 => Reals, |it| Reals::splat(it);
    Reals => Reals, |it| it;
    Xy => Xys, |it| Xys { x: it.x.wide(), y: it.y.wide() };
    Xys => Xys, |it| it;
    Quad => Quads, |it| Quads(it.0.wide(), it.1.wide(), it.2.wide(), it.3.wide());
    Quads => Quads, |it| it;
}

macro_rules! arithmetic {
    ($type:ident, $one:ident: $($part:tt),+) => {
        arithmetic!(@ $type, $one, Add, add, $($part),+);
        arithmetic!(@ $type, $one, Sub, sub, $($part),+);
        arithmetic!(@ $type, $one, Mul, mul, $($part),+);
        arithmetic!(@ scale $type, $type, f32, $($part),+);
        arithmetic!(@ scale $type, $type, Reals, $($part),+);
        arithmetic!(@ scale $one, $type, Reals, $($part),+);
    };
    (@ scale $from:ident, $type:ident, $by:ident, $($part:tt),+) => {
        impl Mul<$by> for $from {
            type Output = $type;
            #[inline(always)]
            fn mul(self, factor: $by) -> $type {
                $type { $($part: self.$part * factor),+ }
            }
        }
    };
    (@ $type:ident, $one:ident, $trait:ident, $method:ident, $($part:tt),+) => {
        impl $trait for $type {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { $($part: $trait::$method(self.$part, other.$part)),+ }
            }
        }
        impl $trait<$one> for $type {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: $one) -> Self {
                $trait::$method(self, other.wide())
            }
        }
    };
}
arithmetic!(Xys, Xy: x, y);
arithmetic!(Quads, Quad: 0, 1, 2, 3);

pub trait Real: Widen<Wide = Reals> {}
impl<T: Widen<Wide = Reals>> Real for T {}

#[inline(always)]
pub fn xys(x: impl Real, y: impl Real) -> Xys {
    Xys { x: x.wide(), y: y.wide() }
}

impl Xys {
    #[inline(always)]
    pub fn dot(self, other: impl Widen<Wide = Self>) -> Reals {
        let other = other.wide();
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn length(self) -> Reals {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        xys(self.x.abs(), self.y.abs())
    }

    #[inline(always)]
    pub fn seen_along(self, axis: Xy) -> Self {
        xys(self.dot(axis), self.dot(axis.across()))
    }
}

impl Quads {
    #[inline(always)]
    pub fn and(self, fourth: impl Real) -> Self {
        Self(self.0, self.1, self.2, fourth.wide())
    }
}

#[inline(always)]
pub fn mix<T: Widen>(from: T, to: impl Widen<Wide = T::Wide>, part: impl Real) -> T::Wide {
    from.wide() + (to.wide() - from.wide()) * part.wide()
}

#[inline(always)]
pub fn least(a: impl Real, b: impl Real) -> Reals {
    a.wide().fast_min(b.wide())
}

#[inline(always)]
pub fn most(a: impl Real, b: impl Real) -> Reals {
    a.wide().fast_max(b.wide())
}

#[inline(always)]
pub fn saturate(value: Reals) -> Reals {
    least(most(value, 0.0), 1.0)
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lesser.
#[inline(always)]
pub fn smooth(from: f32, to: f32, value: Reals) -> Reals {
    let part = saturate((value - from) * (1.0 / (to - from)));
    part * part * (3.0 - 2.0 * part)
}

/// 1 where `a` is the less, and otherwise 0.
#[inline(always)]
pub fn below(a: impl Real, b: impl Real) -> Reals {
    a.wide().simd_lt(b.wide()) & Reals::ONE
}

#[inline(always)]
pub fn any_above(values: Reals, bound: f32) -> bool {
    values.simd_gt(bound.wide()).any()
}

#[inline(always)]
pub fn floor(value: Reals) -> Reals {
    let towards_zero = value.fast_trunc_int().round_float();
    towards_zero - below(value, towards_zero)
}

#[inline(always)]
pub fn fraction(value: Reals) -> Reals {
    value - floor(value)
}

/// 1 at each whole number, falling to 0 between them.
#[inline(always)]
pub fn zigzag(value: Reals) -> Reals {
    (fraction(value) - 0.5).abs() * 2.0
}
