//! Lights a painted tile: the sun and its shadows, dark hollows, lamps and the hour's colour.

use super::canvas::Canvas;
use super::field::Field;
use super::lamps;
use super::land::Land;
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
    sky: light(0.6, 0.66, 0.76),
    sun: light(0.53, 0.44, 0.27),
    indoors: light(0.72, 0.68, 0.64),
    lamps: 0.55,
    shadow: 0.5,
    greyness: 0.0,
};
const DUSK: Hour = Hour {
    sky: light(0.44, 0.42, 0.6),
    sun: light(0.66, 0.36, 0.06),
    indoors: light(0.54, 0.48, 0.48),
    lamps: 0.85,
    shadow: 1.05,
    greyness: 0.12,
};
const NIGHT: Hour = Hour {
    sky: light(0.25, 0.32, 0.52),
    sun: light(0.17, 0.22, 0.26),
    indoors: light(0.36, 0.35, 0.43),
    lamps: 1.15,
    shadow: 0.55,
    greyness: 0.45,
};
/// Bright enough to read, since a tabletop adds its own darkness.
const UNDERGROUND: Hour = Hour {
    sky: light(0.0, 0.0, 0.0),
    sun: light(0.5, 0.48, 0.44),
    indoors: light(0.66, 0.68, 0.74),
    lamps: 0.8,
    shadow: 0.28,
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
    /// How much colour is lost.
    veil: Field<f32>,
}

impl Lighting {
    pub fn new(stage: &Stage, land: &Land, look: Look, heights: Field<f32>) -> Self {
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
                1.0 - smooth(0.1, 0.55, off_centre.dot(off_centre)) * if stage.is_underground { 0.08 } else { 0.2 };
            let cloud = 1.0 + noise.at(at * 0.07 + xy(broad * 0.1, (land.seed % 64) as f32 / 8.0)).3 * 0.4;
            let sun = mix(SUN_INDOORS, cloud, sky) + slopes.values[i];
            let lamp =
                lamp * (hour.lamps * mix(1.0, least(hour.lamps, 1.0), sky) / (1.0 + most(lamp.0, lamp.2) * 0.45));
            // Snow would burn out in full sun.
            let glare = if land.palette.is_snowy { 1.0 - sky * 0.25 } else { 1.0 };
            (mix(hour.indoors, hour.sky, sky) * vignette + lamp).and(most(sun, 0.0) * vignette * glare)
        });
        let veil = Field::from_fn(window, |i, _| hour.greyness * saturate(1.0 - lamps.values[i].0 * 3.0));
        Self { hour, shade, ambient, veil }
    }

    /// Writes a tile's red, green and blue at the start of each of `rows`.
    pub fn expose<'a>(&self, canvas: &Canvas, rows: impl Iterator<Item = &'a mut [u8]>) {
        let (window, columns) = (canvas.window, canvas.window.columns);
        let (mut shade, mut ambient) = (vec![Quad::default(); columns], vec![Quad::default(); columns]);
        let mut veil = vec![0.0; columns];
        for (row, (pixels, bytes)) in canvas.values.chunks(columns).zip(rows).enumerate() {
            self.shade.row(&window, row, &mut shade);
            self.ambient.row(&window, row, &mut ambient);
            self.veil.row(&window, row, &mut veil);
            for (i, (pixel, bytes)) in pixels.iter().zip(bytes.as_chunks_mut::<3>().0).enumerate() {
                let (Quad(ceiling, sharpness, close, wide), height) = (shade[i], pixel.height);
                let shadow = saturate((ceiling - height - 0.02) * sharpness * (1.0 + pixel.grain.mottle * 0.5));
                let (close, wide) = (most(close - height, 0.0), most(wide - height, 0.0));
                let open = 1.0 / (1.0 + least(close, 0.6) * 0.75 + least(wide, 0.9) * 0.42);
                let light = (ambient[i] + self.hour.sun * (ambient[i].3 * (1.0 - shadow))) * open;
                let colour = pixel.colour;
                let value = colour.0 * 0.3 + colour.1 * 0.55 + colour.2 * 0.15;
                let lit = mix(colour, Quad(value, value, value, 0.0), veil[i]) * light;
                let lit = mix(lit, colour, saturate(colour.3));
                let byte = |value: f32| least(most(value * 255.0 + 0.5, 0.0), 255.0) as u8;
                *bytes = [byte(lit.0), byte(lit.1), byte(lit.2)];
            }
        }
    }
}

/// Sweeps down from the sun. Each row takes its shadow from the one above, a little lower and a little more spread.
fn ceiling(heights: &Field<f32>, land: &Land, length: f32) -> Field<f32> {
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
fn slopes(land: &Land) -> Field<f32> {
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
        let (slope, raised) = (fall(floor), (floor.values[i] - usual as f32).clamp(-1.5, 1.5) * 0.14);
        match matter {
            _ if matter.is_solid() || matter.is_water() || matter == Matter::Ice => 0.0,
            _ if matter.is_built() || slope.abs() > STEEPEST => raised,
            _ => raised + (slope * 0.9).clamp(-0.6, 0.5) + fall(&swells) * 0.55,
        }
    });
    shading.blurred(0.15)
}
