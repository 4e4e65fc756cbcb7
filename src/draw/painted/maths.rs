//! Single-precision points, colours and cheap randomness, for the loops that touch every pixel.

use std::ops::{Add, Mul, Neg, Sub};

use crate::geometry::{Point, Vec2, heading};

/// The way to the sun. Every texture and stamp is shaded from it as it is painted.
pub const SUN: Xy = Xy { x: -0.6, y: -0.8 };
pub const EAST: Xy = Xy { x: 1.0, y: 0.0 };

/// The painter measures heights in squares too.
pub fn squares(feet: f64) -> f32 {
    feet as f32 / 5.0
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Xy {
    pub x: f32,
    pub y: f32,
}

#[inline(always)]
pub const fn xy(x: f32, y: f32) -> Xy {
    Xy { x, y }
}

impl Xy {
    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub fn unit(self) -> Self {
        self * (1.0 / (self.length() + 1e-9))
    }

    /// A quarter turn clockwise on the page.
    #[inline(always)]
    pub fn across(self) -> Self {
        xy(-self.y, self.x)
    }

    /// Its parts along and across a unit vector.
    #[inline(always)]
    pub fn seen_along(self, axis: Self) -> Self {
        xy(self.dot(axis), self.dot(axis.across()))
    }

    /// The unit vector that leans to one side of this one by a slope.
    pub fn veered(self, slope: f32) -> Self {
        (self + self.across() * slope).unit()
    }

    pub fn heading(turns: f32) -> Self {
        heading(turns.into()).into()
    }
}

impl From<Vec2> for Xy {
    fn from(vector: Vec2) -> Self {
        xy(vector.x as f32, vector.y as f32)
    }
}

impl From<Point> for Xy {
    fn from(point: Point) -> Self {
        point.to_vec2().into()
    }
}

impl Neg for Xy {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        xy(-self.x, -self.y)
    }
}

/// Four numbers that are worked on at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(16))]
pub struct Quad(pub f32, pub f32, pub f32, pub f32);

/// Red, green and blue from 0 to 1. On a canvas the fourth part is how much it glows.
pub type Rgb = Quad;

pub const fn rgb(hex: u32) -> Rgb {
    Quad((hex >> 16 & 255) as f32 / 255.0, (hex >> 8 & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0, 0.0)
}

#[inline(always)]
pub const fn grey(value: f32) -> Rgb {
    Quad(value, value, value, 0.0)
}

impl Quad {
    #[inline(always)]
    pub const fn and(self, fourth: f32) -> Self {
        Self(self.0, self.1, self.2, fourth)
    }
}

macro_rules! arithmetic {
    ($type:ident: $($part:tt),+) => {
        arithmetic!(@ $type, Add, add, $($part),+);
        arithmetic!(@ $type, Sub, sub, $($part),+);
        arithmetic!(@ $type, Mul, mul, $($part),+);
        impl Mul<f32> for $type {
            type Output = Self;
            #[inline(always)]
            fn mul(self, factor: f32) -> Self {
                Self { $($part: self.$part * factor),+ }
            }
        }
    };
    (@ $type:ident, $trait:ident, $method:ident, $($part:tt),+) => {
        impl $trait for $type {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { $($part: self.$part.$method(other.$part)),+ }
            }
        }
    };
}
arithmetic!(Xy: x, y);
arithmetic!(Quad: 0, 1, 2, 3);

pub trait Blend: Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {}
impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Blend for T {}

#[inline(always)]
pub fn mix<T: Blend>(from: T, to: T, part: f32) -> T {
    from + (to - from) * part
}

/// One instruction, where `f32::min` spends several on NaN.
#[inline(always)]
pub fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn saturate(value: f32) -> f32 {
    least(most(value, 0.0), 1.0)
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lesser.
#[inline(always)]
pub fn smooth(from: f32, to: f32, value: f32) -> f32 {
    let part = saturate((value - from) * (1.0 / (to - from)));
    part * part * (3.0 - 2.0 * part)
}

/// The whole number below, and what is left. `f32::floor` is a call on older processors.
#[inline(always)]
pub fn split(value: f32) -> (i32, f32) {
    let towards_zero = value as i32;
    let whole = towards_zero - i32::from(value < towards_zero as f32);
    (whole, value - whole as f32)
}

/// A stream that costs nothing to start, so that every stone and board can have its own.
#[derive(Clone, Copy)]
pub struct Luck(pub u32);

impl Luck {
    #[inline(always)]
    pub fn at(seed: u32, column: i32, row: i32) -> Self {
        Self(seed ^ (column as u32).wrapping_mul(0x2c1b_3c6d) ^ (row as u32).wrapping_mul(0x297a_2d39).rotate_left(13))
    }

    #[inline(always)]
    pub fn number(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mixed = (self.0 ^ self.0 >> 16).wrapping_mul(0x21f0_aaad);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x735a_2d97);
        mixed ^ mixed >> 15
    }

    #[inline(always)]
    pub fn real(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.number() >> 8) as f32 / 16_777_216.0)
    }

    /// Four numbers from -1 to 1.
    #[inline(always)]
    pub fn four(&mut self) -> Quad {
        let [a, b, c, d] = self.number().to_le_bytes();
        Quad(a.into(), b.into(), c.into(), d.into()) * (1.0 / 127.5) - Quad(1.0, 1.0, 1.0, 1.0)
    }

    pub fn chance(&mut self, odds: f32) -> bool {
        self.real(0.0, 1.0) < odds
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.number() as usize % items.len()]
    }

    /// Mostly small, and now and then large.
    pub fn size(&mut self, small: f32, large: f32) -> f32 {
        let part = self.real(0.0, 1.0);
        mix(small, large, part * part * part)
    }

    pub fn way(&mut self) -> Xy {
        xy(self.real(-1.0, 1.0), self.real(-1.0, 1.0)).unit()
    }

    /// A point of a disc round the origin.
    pub fn within(&mut self, radius: f32) -> Xy {
        self.way() * (radius * self.real(0.0, 1.0).sqrt())
    }

    /// A little lighter or darker, and warmer or cooler.
    #[inline(always)]
    pub fn vary(&mut self, colour: Rgb, by: f32) -> Rgb {
        let Quad(tone, warmth, ..) = self.four() * by;
        colour * Quad(1.0 + tone + warmth * 0.25, 1.0 + tone, 1.0 + tone - warmth * 0.3, 1.0)
    }
}
