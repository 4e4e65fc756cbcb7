//! A run of neighbouring pixels, worked on at once. Only exact operations are used, so every processor agrees.
//!
//! `S` is the processor's set of instructions. A function that is not inlined needs `#[simd]` to be compiled for it,
//! and a large closure needs `#[inline(always)]`.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;

use super::maths::{Quad, Xy};

pub const LANES: usize = 8;
pub type Reals<S> = fearless_simd::f32x8<S>;
pub type Words<S> = fearless_simd::i32x8<S>;

/// As `dispatch!`, but with only two of its four sets for x86, since each is another copy of every shader to compile.
macro_rules! with_lanes {
    ($simd:ident => $work:expr) => {{
        let level = fearless_simd::Level::new();
        #[cfg(target_arch = "x86_64")]
        let done = match level.as_avx2() {
            Some($simd) => $work,
            None => {
                let $simd = level.as_sse2().expect("every x86-64 processor has SSE2");
                $work
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let done = fearless_simd::dispatch!(level, $simd => $work);
        done
    }};
}
pub(super) use with_lanes;

#[derive(Clone, Copy)]
pub struct Xys<S: Simd> {
    pub x: Reals<S>,
    pub y: Reals<S>,
}

#[derive(Clone, Copy)]
pub struct Quads<S: Simd>(pub Reals<S>, pub Reals<S>, pub Reals<S>, pub Reals<S>);

/// A value that is, or can be made, one for each pixel of a run.
pub trait Widen<S: Simd>: Copy {
    type Wide: Copy + Add<Output = Self::Wide> + Sub<Output = Self::Wide> + Mul<Reals<S>, Output = Self::Wide>;
    const IS_WIDE: bool;
    fn wide(self, simd: S) -> Self::Wide;
    /// Only a value that is wide already has one.
    fn simd(self) -> Option<S>;
}

macro_rules! widen {
    ($($one:ty => $wide:ty, |$it:ident, $simd:ident| $widened:expr, $first:expr;)+) => {$(
        impl<S: Simd> Widen<S> for $one {
            type Wide = $wide;
            const IS_WIDE: bool = false;
            #[inline(always)]
            fn wide(self, $simd: S) -> $wide {
                let $it = self;
                $widened
            }
            #[inline(always)]
            fn simd(self) -> Option<S> {
                None
            }
        }
        impl<S: Simd> Widen<S> for $wide {
            type Wide = $wide;
            const IS_WIDE: bool = true;
            #[inline(always)]
            fn wide(self, _: S) -> $wide {
                self
            }
            #[inline(always)]
            fn simd(self) -> Option<S> {
                let $it = self;
                Some($first.simd)
            }
        }
    )+};
}
widen! {
    f32 => Reals<S>, |it, simd| Reals::splat(simd, it), it;
    Xy => Xys<S>, |it, simd| Xys { x: it.x.wide(simd), y: it.y.wide(simd) }, it.x;
    Quad => Quads<S>, |it, simd| Quads(it.0.wide(simd), it.1.wide(simd), it.2.wide(simd), it.3.wide(simd)), it.0;
}

macro_rules! arithmetic {
    ($type:ident, $one:ident: $($part:tt),+) => {
        arithmetic!(@ $type, $type<S>, $($part),+);
        arithmetic!(@ $type, $one, $($part),+);
        arithmetic!(@ scale $type<S>, $type, f32, $($part),+);
        arithmetic!(@ scale $type<S>, $type, Reals<S>, $($part),+);
        arithmetic!(@ scale $one, $type, Reals<S>, $($part),+);
    };
    (@ scale $from:ty, $type:ident, $by:ty, $($part:tt),+) => {
        impl<S: Simd> Mul<$by> for $from {
            type Output = $type<S>;
            #[inline(always)]
            fn mul(self, factor: $by) -> $type<S> {
                $type { $($part: self.$part * factor),+ }
            }
        }
    };
    (@ by $trait:ident, $method:ident, $type:ident, $other:ty, $($part:tt),+) => {
        impl<S: Simd> $trait<$other> for $type<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: $other) -> Self {
                Self { $($part: $trait::$method(self.$part, other.$part)),+ }
            }
        }
    };
    (@ $type:ident, $other:ty, $($part:tt),+) => {
        arithmetic!(@ by Add, add, $type, $other, $($part),+);
        arithmetic!(@ by Sub, sub, $type, $other, $($part),+);
        arithmetic!(@ by Mul, mul, $type, $other, $($part),+);
    };
}
arithmetic!(Xys, Xy: x, y);
arithmetic!(Quads, Quad: 0, 1, 2, 3);

pub trait Real<S: Simd>: Widen<S, Wide = Reals<S>> {}
impl<S: Simd, T: Widen<S, Wide = Reals<S>>> Real<S> for T {}

#[inline(always)]
fn simd_of<S: Simd, A: Widen<S>, B: Widen<S>, C: Widen<S>>(a: A, b: B, c: C) -> S {
    const { assert!(A::IS_WIDE || B::IS_WIDE || C::IS_WIDE, "`maths` has this function for single values") };
    a.simd().or(b.simd()).or(c.simd()).expect("one of them is wide")
}

#[inline(always)]
pub fn xys<S: Simd>(x: impl Real<S>, y: impl Real<S>) -> Xys<S> {
    let simd = simd_of(x, y, y);
    Xys { x: x.wide(simd), y: y.wide(simd) }
}

impl<S: Simd> Xys<S> {
    #[inline(always)]
    pub fn dot(self, other: impl Widen<S, Wide = Self>) -> Reals<S> {
        let other = other.wide(self.x.simd);
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn length(self) -> Reals<S> {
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

impl<S: Simd> Quads<S> {
    #[inline(always)]
    pub fn and(self, fourth: impl Real<S>) -> Self {
        Self(self.0, self.1, self.2, fourth.wide(self.0.simd))
    }
}

#[inline(always)]
pub fn mix<S: Simd, T: Widen<S>>(from: T, to: impl Widen<S, Wide = T::Wide>, part: impl Real<S>) -> T::Wide {
    let simd = simd_of(from, to, part);
    from.wide(simd) + (to.wide(simd) - from.wide(simd)) * part.wide(simd)
}

#[inline(always)]
pub fn least<S: Simd>(a: impl Real<S>, b: impl Real<S>) -> Reals<S> {
    let Xys { x, y } = xys(a, b);
    x.min(y)
}

#[inline(always)]
pub fn most<S: Simd>(a: impl Real<S>, b: impl Real<S>) -> Reals<S> {
    let Xys { x, y } = xys(a, b);
    x.max(y)
}

#[inline(always)]
pub fn saturate<S: Simd>(value: Reals<S>) -> Reals<S> {
    value.max(0.0).min(1.0)
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lesser.
#[inline(always)]
pub fn smooth<S: Simd>(from: f32, to: f32, value: Reals<S>) -> Reals<S> {
    let part = saturate((value - from) * (1.0 / (to - from)));
    part * part * (3.0 - 2.0 * part)
}

/// 1 where `a` is the less, and otherwise 0.
#[inline(always)]
pub fn below<S: Simd>(a: impl Real<S>, b: impl Real<S>) -> Reals<S> {
    let Xys { x, y } = xys(a, b);
    x.simd_lt(y).select(Reals::splat(x.simd, 1.0), Reals::splat(x.simd, 0.0))
}

#[inline(always)]
pub fn any_above<S: Simd>(values: Reals<S>, bound: f32) -> bool {
    values.simd_gt(bound).any_true()
}

#[inline(always)]
pub fn fraction<S: Simd>(value: Reals<S>) -> Reals<S> {
    value - value.floor()
}

/// 1 at each whole number, falling to 0 between them.
#[inline(always)]
pub fn zigzag<S: Simd>(value: Reals<S>) -> Reals<S> {
    (fraction(value) - 0.5).abs() * 2.0
}
