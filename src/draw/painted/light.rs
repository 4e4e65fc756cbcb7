//! Lights a painted tile: the sun and its shadows, dark hollows, lamps and the hour's colour.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::canvas::{Canvas, StretchedField};
use super::field::Field;
use super::lamps;
use super::land::PaintedLand;
use super::lanes::{self, LANES, Quads, Reals, Words};
use super::maths::{Quad, Rgb, SUN, least, mix, most, saturate, smooth, xy};
use super::noise::NOISE;
use super::stage::{Matter, Stage};
use crate::draw::{Look, Time};

/// The light of an hour.
#[derive(Clone, Copy)]
struct Hour {
    /// What reaches the shadows.
    sky: Rgb,
    sun: Rgb,
    /// Under a roof, in place of the sky.
    indoors: Rgb,
    lamps: f32,
    /// The length of a shadow, for each unit of height.
    shadow: f32,
    /// How much of its colour the eye loses.
    greyness: f32,
}

const fn light(red: f32, green: f32, blue: f32) -> Rgb {
    Quad(red, green, blue, 0.0)
}

const DAY: Hour = Hour {
    sky: light(0.59, 0.63, 0.71),
    sun: light(0.53, 0.48, 0.37),
    indoors: light(0.74, 0.73, 0.72),
    lamps: 0.48,
    shadow: 0.6,
    greyness: 0.0,
};
const DUSK: Hour = Hour {
    sky: light(0.52, 0.51, 0.68),
    sun: light(0.58, 0.42, 0.19),
    indoors: light(0.62, 0.56, 0.56),
    lamps: 0.85,
    shadow: 1.05,
    greyness: 0.12,
};
const NIGHT: Hour = Hour {
    sky: light(0.35, 0.44, 0.68),
    sun: light(0.23, 0.29, 0.33),
    indoors: light(0.48, 0.47, 0.56),
    lamps: 1.3,
    shadow: 0.55,
    greyness: 0.45,
};
/// Bright enough to read, since a tabletop adds its own darkness.
const UNDERGROUND: Hour = Hour {
    sky: light(0.0, 0.0, 0.0),
    sun: light(0.5, 0.48, 0.44),
    indoors: light(0.66, 0.68, 0.74),
    lamps: 0.8,
    shadow: 0.34,
    greyness: 0.0,
};

/// The part of the sun's light that is kept under a roof, so that furniture still casts a shadow.
const SUN_INDOORS: f32 = 0.45;

pub struct Lighting {
    hour: Hour,
    /// The height below which is shadow, and how soft that is; the mean height close by, and further off.
    shade: Field<Quad>,
    /// The light that casts no shadow, and the sun's strength.
    ambient: Field<Quad>,
    /// How much colour is lost, if any is.
    veil: Option<Field<f32>>,
}

impl Lighting {
    pub fn new(stage: &Stage, land: &PaintedLand, look: Look, heights: Field<f32>) -> Self {
        let hour = match look.time {
            _ if stage.is_underground => UNDERGROUND,
            Time::Day => DAY,
            Time::Dusk => DUSK,
            Time::Night => NIGHT,
        };
        let ceiling = ceiling(&heights, land, hour.shadow);
        let depth =
            Field::from_fn(heights.window, |i, _| most(ceiling.values[i] - heights.values[i], 0.0)).blurred(0.25);
        let (close, wide) = (heights.clone().blurred(0.14), heights.blurred(0.7));
        let shade = Field::from_fn(close.window, |i, _| {
            Quad(ceiling.values[i], 1.0 / (0.14 + least(depth.values[i], 1.5) * 0.9), close.values[i], wide.values[i])
        });
        let (lamps, noise, slopes) = (lamps::shine(stage, land), &*NOISE, slopes(land));
        let window = lamps.window;
        let ambient = Field::from_fn(window, |i, at| {
            let (sky, Quad(broad, ..), lamp) = (land.weather.values[i].2, land.mood.values[i], lamps.values[i]);
            let off_centre = xy(at.x / land.size.x - 0.5, at.y / land.size.y - 0.5);
            let vignette =
                1.0 - smooth(0.1, 0.55, off_centre.dot(off_centre)) * if stage.is_underground { 0.1 } else { 0.23 };
            let cloud = 1.0 + noise.at(at * 0.07 + xy(broad * 0.1, (land.seed % 64) as f32 / 8.0)).3 * 0.5;
            let sun = mix(SUN_INDOORS, cloud, sky) + slopes.values[i];
            let lamp =
                lamp * (hour.lamps * mix(1.0, least(hour.lamps, 1.0), sky) / (1.0 + most(lamp.0, lamp.2) * 0.45));
            let glare = mix(1.0, land.palette.exposure, sky);
            let sun = sun - most(sun - 1.0, 0.0) * if glare < 1.0 { 0.65 } else { 0.3 };
            (mix(hour.indoors, hour.sky, sky) * vignette + lamp).and(most(sun, 0.0) * vignette * glare)
        });
        let faded = |i: usize, _| hour.greyness * saturate(1.0 - lamps.values[i].0 * 3.0);
        let veil = (hour.greyness > 0.0).then(|| Field::from_fn(window, faded));
        Self { hour, shade, ambient, veil }
    }

    /// Writes a tile's red, green and blue to `rows`.
    #[simd]
    pub fn expose<'a, S: Simd>(&self, canvas: &Canvas<S>, rows: impl Iterator<Item = &'a mut [u8]>) {
        use lanes::{least, mix, most, saturate};
        let (simd, window) = (canvas.simd, &canvas.window);
        let (shade, ambient) =
            (StretchedField::new(simd, &self.shade, window), StretchedField::new(simd, &self.ambient, window));
        let veil = self.veil.as_ref().map(|veil| StretchedField::new(simd, veil, window));
        let mut line = vec![0; window.runs() * LANES * 3 + 1];
        for (row, (runs, bytes)) in canvas.runs.chunks(window.runs()).zip(rows).enumerate() {
            for (run, pixel) in runs.iter().enumerate() {
                let (Quads(ceiling, sharpness, close, wide), ambient) = (shade.at(run, row), ambient.at(run, row));
                let shadow = saturate((ceiling - pixel.height - 0.02) * sharpness * (1.0 + pixel.grain.mottle * 0.5));
                let hollow = |mean: Reals<S>, deepest: f32| least(most(mean - pixel.height, 0.0), deepest);
                let open = 1.0 / (1.0 + hollow(close, 0.45) * 1.15 + hollow(wide, 1.1) * 0.62);
                let light = (ambient + self.hour.sun * (ambient.3 * (1.0 - shadow))) * open;
                let mut colour = pixel.colour;
                if let Some(veil) = &veil {
                    let value = colour.0 * 0.3 + colour.1 * 0.55 + colour.2 * 0.15;
                    colour = mix(colour, Quads(value, value, value, value), veil.at(run, row));
                }
                let lit = colour * light;
                // Darks are deepened, as a painter would.
                let lit = lit * least(0.8 + (lit.0 + lit.1) * 0.2, 1.0);
                let lit = mix(lit, pixel.colour, saturate(pixel.colour.3));
                let byte = |value: Reals<S>| (saturate(value) * 255.0 + 0.5).to_int::<Words<S>>();
                let texels = (byte(lit.0) | byte(lit.1) << 8 | byte(lit.2) << 16).to_array();
                // Each pixel is written as four bytes, and the next overwrites the last of them.
                let packed = &mut line[run * LANES * 3..][..=LANES * 3];
                for (lane, texel) in texels.into_iter().enumerate() {
                    packed[lane * 3..][..4].copy_from_slice(&texel.to_le_bytes());
                }
            }
            bytes.copy_from_slice(&line[..bytes.len()]);
        }
    }
}

/// Sweeps down from the sun. Each row takes its shadow from the one above, a little lower and a little more spread.
fn ceiling(heights: &Field<f32>, land: &PaintedLand, length: f32) -> Field<f32> {
    const SPREAD: [f32; 4] = [0.06, 0.66, 0.25, 0.03];
    let (window, mut ceiling) = (heights.window, heights.clone());
    let (columns, step) = (window.columns, 1.0 / (window.density * -SUN.y));
    let mut above: Vec<f32> = Vec::new();
    for (row, (heights, ceiling)) in heights.values.chunks(columns).zip(ceiling.values.chunks_mut(columns)).enumerate()
    {
        if row > 0 {
            for (column, (value, near)) in ceiling.iter_mut().zip(above.windows(SPREAD.len())).enumerate() {
                let length = if land.is_outdoors(window.middle(column, row)) { length } else { UNDERGROUND.shadow };
                *value = near.iter().zip(SPREAD).map(|(height, share)| height * share).sum::<f32>() - step / length;
            }
        }
        above.clear();
        above.extend([most(heights[0], ceiling[0]); 2]);
        above.extend(heights.iter().zip(&*ceiling).map(|(&height, &ceiling)| most(height, ceiling)));
        above.push(above[columns + 1]);
    }
    ceiling
}

/// How much more or less sun the ground gets for its slopes, its height and its gentle swells.
fn slopes(land: &PaintedLand) -> Field<f32> {
    const STEEPEST: f32 = 1.6;
    let floor = &land.floor;
    let mut bare = floor.values.iter().zip(&land.matter.values).filter(|(_, matter)| !matter.is_solid());
    let usual = bare.by_ref().map(|(height, _)| f64::from(*height)).sum::<f64>() / floor.values.len() as f64;
    let swells = Field::from_fn(floor.window, |i, _| land.mood.values[i].1).blurred(0.3);
    let shading = Field::from_fn(floor.window, |i, _| {
        let (matter, column, row) =
            (land.matter.values[i], (i % floor.window.columns) as i32, (i / floor.window.columns) as i32);
        let fall = |field: &Field<f32>| {
            (field.cell(column + 1, row + 1) - field.cell(column - 1, row - 1)) * floor.window.density * 0.35
        };
        let (slope, raised) = (fall(floor), (floor.values[i] - usual as f32).clamp(-2.0, 1.1) * 0.2);
        match matter {
            _ if matter.is_solid() || matter.is_water() || matter == Matter::Ice => 0.0,
            _ if matter.is_built() || slope.abs() > STEEPEST => raised,
            _ => raised + (slope * 0.9).clamp(-0.55, 0.3) + fall(&swells) * 0.5,
        }
    });
    shading.blurred(0.15)
}
