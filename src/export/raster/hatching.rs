//! Paints fine, straight strokes directly on to the pixels.
//!
//! A level's hatching is thousands of them, and the rasteriser would sort and sweep the edges of each. Here a
//! pixel's share of ink follows from its distance to the stroke's middle.

use std::f64::consts::FRAC_PI_4;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u8x32, u16x16, u32x8};
use kurbo::{Affine, BezPath, PathEl};

use super::PIXEL_BYTES;
use super::polygon::Heights;
use crate::draw::Colour;

const BLOCK_PX: usize = 8;
/// Stands in for a slope of nothing, which is divided by.
const LEAST_SLOPE: f32 = 1e-3;

pub struct Hatching {
    strokes: Vec<Stroke>,
    half_width: f32,
    colour: Colour,
    heights: Heights,
}

/// A rectangle, whose square ends hold as much ink as round ones would.
struct Stroke {
    middle: [f32; 2],
    /// A unit vector that points east, or to the nearest side of it.
    across: [f32; 2],
    half_length: f32,
    /// From the middle to the sides of a box round the centres of the pixels that it may touch.
    reach: [f32; 2],
}

impl Hatching {
    /// Each stroke of the path is a move and a line of some length. The width is in pixels.
    pub fn new(path: &BezPath, width: f64, colour: Colour, to_pixels: Affine) -> Self {
        let (half, mut heights, pairs) = (width / 2.0, Heights::default(), path.elements().as_chunks().0);
        let mut strokes = Vec::with_capacity(pairs.len());
        for pair in pairs {
            let &[PathEl::MoveTo(from), PathEl::LineTo(to)] = pair else { continue };
            let (from, to) = (to_pixels * from, to_pixels * to);
            let length = from.distance(to);
            let across = (to - from).turn_90() * (1f64.copysign(from.y - to.y) / length);
            let (middle, half_length) = (from.midpoint(to), length / 2.0 + half * FRAC_PI_4);
            let reach = [(across.y, across.x), (across.x, across.y)]
                .map(|(long, wide)| (long.abs() * half_length + wide.abs() * half + 0.5) as f32);
            heights = heights.with(middle.y as f32 - reach[1]).with(middle.y as f32 + reach[1]);
            strokes.push(Stroke {
                middle: [middle.x as f32, middle.y as f32],
                across: [(across.x as f32).max(LEAST_SLOPE), across.y as f32],
                half_length: half_length as f32,
                reach,
            });
        }
        Self { strokes, half_width: half as f32, colour, heights }
    }

    pub fn reaches(&self, rows: &Range<u32>) -> bool {
        self.heights.reach(rows)
    }

    /// The `pixels` are these `rows`.
    pub fn paint(&self, pixels: &mut [u8], rows: &Range<u32>) {
        let (top, bottom) = (rows.start as f32, rows.end as f32);
        dispatch!(Level::new(), simd => {
            for stroke in &self.strokes {
                if stroke.middle[1] + stroke.reach[1] > top && stroke.middle[1] - stroke.reach[1] < bottom {
                    self.paint_stroke(simd, stroke, pixels, rows);
                }
            }
        });
    }

    #[inline(always)]
    fn paint_stroke<S: Simd>(&self, simd: S, stroke: &Stroke, pixels: &mut [u8], rows: &Range<u32>) {
        let &Stroke { middle: [x, y], across: [east, south], half_length, reach } = stroke;
        let width = pixels.len() / rows.len() / PIXEL_BYTES;
        let (pixel, half) = (Profile::of_pixel(east, south.abs()), self.half_width);
        let (slant, spread) = (-south / east, (half + pixel.foot) / east);
        let strength = f32::from(self.colour.0[3]) * (256.0 / 255.0);
        let ink: u16x16<S> = u32x8::splat(simd, u32::from_ne_bytes(self.colour.faded(255).0)).bitcast();
        let centres = f32x8::simd_from(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) - x;
        for row in centred_within(y - reach[1], y + reach[1], rows.start as i32..rows.end as i32) {
            let line = &mut pixels[(row as usize - rows.start as usize) * width * PIXEL_BYTES..][..width * PIXEL_BYTES];
            let down = row as f32 + 0.5 - y;
            let (left, right) = (down * slant - spread, down * slant + spread);
            let (left, right) =
                (if left > -reach[0] { left } else { -reach[0] }, if right < reach[0] { right } else { reach[0] });
            let Range { start: mut column, end } = centred_within(x + left, x + right, 0..width as i32);
            while column < end {
                let beside = centres + column as f32;
                let (out, along) = (beside * east + down * south, beside * south - down * east);
                let body = pixel.share_up_to(out + half) - pixel.share_up_to(out - half);
                let ends = (-along.abs() + (half_length + 0.5)).max(0.0).min(1.0);
                blend(&mut line[column as usize * PIXEL_BYTES..], ink, (body * ends * strength + 0.5).to_int());
                column += BLOCK_PX as i32;
            }
        }
    }
}

/// The pixels whose centres lie between two distances.
#[inline(always)]
fn centred_within(from: f32, to: f32, limits: Range<i32>) -> Range<i32> {
    ((from + 0.5) as i32).max(limits.start)..((to + 0.5) as i32).min(limits.end)
}

/// How a square pixel's area is spread across a stroke: evenly as far as `shoulder`, and tapering to `foot`.
#[derive(Clone, Copy)]
struct Profile {
    shoulder: f32,
    foot: f32,
    height: f32,
    taper: f32,
}

impl Profile {
    #[inline(always)]
    fn of_pixel(east: f32, south: f32) -> Self {
        let (long, short) = if east > south { (east, south + LEAST_SLOPE) } else { (south, east) };
        Self { shoulder: (long - short) / 2.0, foot: (long + short) / 2.0, height: 1.0 / long, taper: 0.5 / short }
    }

    /// From its centre, so negative behind it.
    #[inline(always)]
    fn share_up_to<S: Simd>(self, distance: f32x8<S>) -> f32x8<S> {
        let within = distance.abs().min(self.foot);
        let tapered = (within - self.shoulder).max(0.0);
        ((within - tapered * tapered * self.taper) * self.height).copysign(distance)
    }
}

/// Gives each of the first pixels its share of ink, out of 256.
#[inline(always)]
fn blend<S: Simd>(pixels: &mut [u8], ink: u16x16<S>, shares: i32x8<S>) {
    let (simd, shares) = (ink.simd, shares.max(0).min(256));
    let share: u16x16<S> = (shares | shares << 16).bitcast();
    let rest = u16x16::splat(simd, 256) - share;
    let (low, high) = ((ink & 0xff) * share + 128, (ink >> 8) * share + 128);
    match pixels.first_chunk_mut() {
        Some(block) => mix(block, rest, low, high),
        None => {
            let mut block = [0; BLOCK_PX * PIXEL_BYTES];
            block[..pixels.len()].copy_from_slice(pixels);
            mix(&mut block, rest, low, high);
            pixels.copy_from_slice(&block[..pixels.len()]);
        }
    }
}

/// The low and the high byte of each pair are worked on apart, so that each has room to be multiplied.
#[inline(always)]
fn mix<S: Simd>(block: &mut [u8; BLOCK_PX * PIXEL_BYTES], rest: u16x16<S>, low: u16x16<S>, high: u16x16<S>) {
    let old: u16x16<S> = u8x32::simd_from(rest.simd, *block).bitcast();
    let mixed = (((old & 0xff) * rest + low) >> 8) | (((old >> 8) * rest + high) & 0xff00);
    *block = mixed.bitcast::<u8x32<S>>().into();
}

#[cfg(test)]
mod tests {
    use kurbo::{ParamCurve, Point, Rect};

    use super::super::stroke::FINE_LINE_PX;
    use super::FRAC_PI_4;
    use crate::draw::{Colour, Mark, Scene, path};
    use crate::geometry::heading;
    use crate::geometry::polygon::oblong;
    use crate::seed::Stream;

    /// The mark on paper, partly under a square, in several bands.
    fn pixels(mark: Mark, is_clipped: bool) -> Vec<u8> {
        let mark = if is_clipped { Mark::Clip(path::rectangle(0.0, 0.0, 50.0, 99.0), vec![mark]) } else { mark };
        let scene = Scene {
            title: String::new(),
            view: Rect::new(0.0, 0.0, 101.0, 140.0),
            cell_px: 1,
            number_size: 1.0,
            paper: Colour::rgb(0xffeedd),
            is_grey: false,
            layers: vec![("", vec![mark, Mark::Fill(path::rectangle(30.0, 50.0, 60.0, 80.0), Colour::rgb(0xff))])],
        };
        crate::export::raster::pixels(&scene).bytes.clone()
    }

    #[test]
    fn hatching_looks_as_the_rasteriser_paints_the_same_strokes() {
        let rng = &mut Stream::from_number(1);
        for (round, width) in (0..40).zip([0.5, 1.0, 1.5, 2.3, 4.0].into_iter().cycle()) {
            let middles = (0..6).flat_map(|x| (0..8).map(move |y| Point::new(f64::from(x), f64::from(y))));
            let strokes = path::segments(middles.map(|at| {
                let turn = if rng.percent(25) { f64::from(rng.range(0, 3)) / 4.0 } else { rng.real(0.0, 1.0) };
                let middle = (at.to_vec2() * 20.0).to_point() + (rng.real(0.0, 1.0), rng.real(0.0, 1.0));
                let half = heading(turn) * rng.real(1.5, 7.0);
                (middle - half, middle + half)
            }));
            let colour = Colour::rgb(0x102030).faded(if round % 3 == 0 { 120 } else { 255 });
            let is_clipped = round % 7 == 0;
            let square_ended = strokes.segments().flat_map(|stroke| {
                let (middle, along) = (stroke.eval(0.5), stroke.end() - stroke.start());
                path::polygon(oblong(
                    middle,
                    along.normalize(),
                    (along.length() + width * FRAC_PI_4) / 2.0,
                    width / 2.0,
                ))
            });
            let line = match width < FINE_LINE_PX && !is_clipped {
                true => Mark::Fill(square_ended.collect(), colour),
                false => Mark::Line(strokes.clone(), colour, width),
            };
            let own = Mark::Hatching(strokes.clone(), colour, width);
            let [own, line, blank] =
                [own, line, Mark::Words(String::new(), Vec::new())].map(|mark| pixels(mark, is_clipped));
            let apart = |other: &[u8]| Vec::from_iter(line.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b))));
            let (errors, ink) = (apart(&own), apart(&blank).iter().sum::<u32>());
            let (worst, total) = (errors.iter().max().unwrap(), errors.iter().sum::<u32>());
            assert!(*worst < 32 && total * 40 < ink, "{worst} at most, and {total} of {ink}, at {width} px");
        }
    }
}
