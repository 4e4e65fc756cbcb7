//! Tiles of turf, soil, stone and leaves, each painted once for a scale and then kept.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::canvas::{Canvas, Pixel};
use super::field::{Field, Window};
use super::maths::{Luck, Quad, SUN, Xy, grey, least, mix, most, saturate, smooth, split, xy};
use super::noise::{self, NOISE};
use super::stamp::{Form, Stamp};

/// Squares to the side of a tile.
const SPAN: f32 = noise::PERIOD;
/// Finer pictures stretch textures of this scale, which bounds their memory.
const FINEST: u32 = 140;
const SCALES_KEPT: usize = 3;
/// In squares. There are several clumps of each.
pub const CLUMP_RADII: [f32; 3] = [0.17, 0.26, 0.37];
const CLUMP_VARIANTS: usize = 8;

/// But for `Grain`, each holds a colour that is white on average, and a relief from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub enum Weave {
    Grain,
    Turf,
    Soil,
    Ripples,
    Powder,
    Bedrock,
    Pebbles,
    Cobbles,
    Litter,
    /// How near the edge of a cell is, at two sizes: for cracks, and the light on water.
    Veins,
}

/// Bytes from 0 to 2.
pub struct Texture(pub Field<[u8; 4]>);

impl Texture {
    fn of(field: Field<Quad>) -> Self {
        let byte = |value: f32| (value * 127.5 + 0.5) as u8;
        let values = field.values.iter().map(|&Quad(a, b, c, d)| [byte(a), byte(b), byte(c), byte(d)]).collect();
        Self(Field { window: field.window, values })
    }

    #[inline(always)]
    pub fn unpack([a, b, c, d]: [u8; 4]) -> Quad {
        Quad(a.into(), b.into(), c.into(), d.into()) * (1.0 / 127.5)
    }

    /// Its values along a row of pixels, with the tile moved by `shift` texels.
    pub fn row(&self, of: &Window, row: usize, shift: [u16; 2], out: &mut [Quad]) {
        let (Window { columns: side, density, .. }, [east, south]) = (self.0.window, shift.map(i32::from));
        let line = |row: i32| &self.0.values[(row + south).rem_euclid(side as i32) as usize * side..][..side];
        let wrapped = |column: i32| (column + east).rem_euclid(side as i32) as usize;
        if density == of.density {
            let (before, after) = line(of.top + row as i32).split_at(wrapped(of.left));
            let (first, rest) = out.split_at_mut(after.len().min(out.len()));
            first.iter_mut().zip(after).for_each(|(value, &texel)| *value = Self::unpack(texel));
            rest.iter_mut().zip(before.iter().chain(after).cycle()).for_each(|(value, &it)| *value = Self::unpack(it));
            return;
        }
        let (row, down) = split(of.middle(0, row).y * density - 0.5);
        let (upper, lower) = (line(row), line(row + 1));
        for (i, value) in out.iter_mut().enumerate() {
            let (column, across) = split(of.middle(i, 0).x * density - 0.5);
            let at = |column: usize| mix(Self::unpack(upper[column]), Self::unpack(lower[column]), down);
            *value = mix(at(wrapped(column)), at(wrapped(column + 1)), across);
        }
    }
}

#[derive(Default)]
pub struct Textures {
    density: f32,
    tiles: [OnceLock<Texture>; Weave::Veins as usize + 1],
    clumps: OnceLock<Vec<Texture>>,
}

impl Textures {
    pub fn for_scale(cell_px: u32) -> Arc<Self> {
        static KEPT: Mutex<Vec<Arc<Textures>>> = Mutex::new(Vec::new());
        let (mut kept, density) = (KEPT.lock().unwrap_or_else(PoisonError::into_inner), cell_px.min(FINEST) as f32);
        let known = kept.iter().position(|textures| textures.density == density).map(|i| kept.remove(i));
        let textures = known.unwrap_or_else(|| Arc::new(Self { density, ..Self::default() }));
        kept.insert(0, textures.clone());
        kept.truncate(SCALES_KEPT);
        textures
    }

    pub fn get(&self, weave: Weave) -> &Texture {
        self.tiles[weave as usize].get_or_init(|| Texture::of(self.weave(weave)))
    }

    /// A spray of leaves round the origin: how bright it is, times how much it covers, and last how much it covers.
    pub fn clump(&self, radius: f32, seed: u32) -> &Texture {
        let paint = |i: usize| self.paint_clump(CLUMP_RADII[i / CLUMP_VARIANTS], &mut Luck(i as u32));
        let clumps = self.clumps.get_or_init(|| (0..CLUMP_RADII.len() * CLUMP_VARIANTS).map(paint).collect());
        let size = CLUMP_RADII.iter().rposition(|&size| size <= radius).unwrap_or(0);
        &clumps[size * CLUMP_VARIANTS + seed as usize % CLUMP_VARIANTS]
    }

    fn paint_clump(&self, radius: f32, luck: &mut Luck) -> Texture {
        let half = ((radius + 0.1) * self.density).ceil() as usize;
        let window = Window { left: 0, top: 0, columns: 0, rows: 0, density: self.density }.grown(half);
        let mut canvas = Canvas::from_fn(window, |_, at| {
            let cover = saturate((radius * 0.72 - at.length()) * self.density);
            Pixel { colour: Quad(0.1, 0.1, 0.1, 1.0) * cover, ..Pixel::default() }
        });
        let lobes: Vec<Xy> = (0..5).map(|_| luck.way() * (radius * luck.real(0.25, 0.55))).collect();
        let count = (radius * radius * 1050.0) as u32 + 8;
        for i in 0..count {
            // From the rim to the crest, so that the upper leaves lie over the lower.
            let up = i as f32 / count as f32;
            let at = luck.pick(&lobes) + luck.way() * (radius * 0.55 * (1.0 - up).sqrt());
            let light = 0.42 + up * 0.26 + at.dot(SUN) / radius * 0.3 + luck.real(-0.13, 0.15);
            let along = (at.unit() + luck.way() * 0.9).unit();
            let half = xy(0.062, 0.034) * luck.real(0.75, 1.2);
            Stamp::new(Form::Leaf, at, along, half, grey(most(light, 0.05)).and(1.0)).paint(&mut canvas, self);
        }
        Texture::of(Field::from_fn(window, |i, _| canvas.values[i].colour))
    }

    fn weave(&self, weave: Weave) -> Field<Quad> {
        let (window, noise) = (Window::over(xy(SPAN, SPAN), self.density), &*NOISE);
        let plain = |value: &dyn Fn(Xy) -> Quad| Field::from_fn(window, |_, at| value(at));
        let relief = |at: Xy, scale: f32| (noise.at(at * scale).3 - noise.at(at * scale + SUN * 0.06).3) * 4.0;
        let bent = |at: Xy, by: f32| {
            let Quad(x, y, ..) = noise.at(at);
            at + xy(x, y) * by
        };
        match weave {
            Weave::Grain => plain(&|at| {
                let rough = relief(at, 2.0) * 0.6 + relief(at, 1.0) * 0.4;
                Quad(noise.at(at).0, noise.at(at * 3.0).1, noise.at(at * 11.0).2, rough) + Quad(1.0, 1.0, 1.0, 1.0)
            }),
            Weave::Turf => self.strewn(0.74, 420.0, |at, luck| {
                let Quad(x, y, tuft, _) = noise.at(at * 2.0);
                let along = (xy(x + 0.15, y - 0.2) * 1.6 + luck.way() * 0.8).unit();
                let tall = saturate(0.5 + tuft * 0.6 + luck.real(-0.35, 0.35));
                let colour = Quad(0.78 + tall * 0.62, 0.82 + tall * 0.5, 0.86 + tall * 0.32, tall);
                Stamp::new(Form::Blade, at, along, xy(0.045 + tall * 0.05, 0.014), colour)
            }),
            Weave::Soil => {
                let mut soil = self.strewn(1.0, 26.0, |at, luck| {
                    let half = xy(1.0, luck.real(0.6, 0.9)) * luck.size(0.008, 0.04);
                    Stamp::new(Form::Pebble, at, luck.way(), half, luck.vary(Quad(1.06, 1.09, 1.16, 0.8), 0.16))
                });
                soil.each(window.extent(), |at, value| {
                    let (clod, grit) = (noise.at(at * 2.0).3, noise.at(at * 13.0).0);
                    let light = 1.0 + relief(at, 2.0) * 0.075 + clod * 0.07 + grit * 0.08;
                    *value = (*value * light).and(most(value.3, 0.35 + clod * 0.4 + grit * 0.2));
                });
                soil
            }
            Weave::Ripples => plain(&|at| {
                let Quad(sway, _, strength, _) = noise.at(at);
                let phase = split(at.x * 1.75 + at.y * 3.5 + sway * 0.9).1;
                let slope = smooth(0.0, 0.6, phase) - smooth(0.65, 1.0, phase) - 0.52;
                let light = slope * 0.11 * smooth(-0.45, 0.4, strength) + noise.at(at * 17.0).1 * 0.06;
                Quad(1.0 + light, 1.0 + light * 1.1, 1.0 + light * 1.15, 0.4 + slope * 0.2)
            }),
            Weave::Powder => plain(&|at| {
                let drift = xy(at.x + at.y, at.y * 2.0 - at.x);
                let light = relief(drift, 1.0) * 0.028 + noise.at(at * 15.0).1 * 0.025;
                Quad(1.0 + light * 1.3, 1.0 + light, 1.0 + light * 0.55, 0.5 + noise.at(drift).3 * 0.4)
            }),
            Weave::Bedrock => plain(&|at| {
                let mut slab = noise::cell(bent(at, 0.3) * 0.875, 7, 1.0);
                let open = smooth(-0.25, 0.35, noise.at(at).2);
                let (crack, lip) = (smooth(0.028, 0.004, slab.margin) * open, smooth(0.13, 0.0, slab.margin) * open);
                // Thin beds have flaked away, and left little steps.
                let bed = |at: Xy| {
                    let (step, part) = split(noise.at(at).3 * 3.0);
                    step as f32 + smooth(0.0, 0.25, part)
                };
                let light = 1.0 + lip * (slab.outwards.dot(SUN) * 0.15 - 0.05) + relief(at, 3.0) * 0.05 - crack * 0.42
                    + (bed(at) - bed(at + SUN * 0.022)) * 0.13
                    + noise.at(at * 12.0).0 * 0.06;
                (slab.luck.vary(grey(light), 0.045)).and(0.6 + bed(at) * 0.1 - lip * 0.45)
            }),
            Weave::Pebbles => self.strewn(0.74, 120.0, |at, luck| {
                let half = xy(1.0, luck.real(0.6, 0.9)) * luck.size(0.025, 0.085);
                let colour = luck.vary(grey(1.1), 0.22).and(luck.real(0.3, 1.0));
                Stamp::new(Form::Pebble, at, luck.way(), half, colour)
            }),
            Weave::Cobbles => plain(&|at| {
                let mut stone = noise::cell(bent(at * 2.0, 0.06) * 2.25, 36, 0.52);
                let margin = stone.margin - 0.05 + noise.at(at * 6.0).0 * 0.03;
                let shoulder = smooth(0.26, 0.0, margin);
                let light = 1.1 + shoulder * (stone.outwards.dot(SUN) * 0.22 - 0.14) + noise.at(at * 9.0).1 * 0.09;
                let top = stone.luck.vary(grey(light), 0.15).and(stone.luck.real(0.65, 1.0) - shoulder * 0.4);
                mix(Quad(0.56, 0.52, 0.45, 0.0), top, saturate(margin * self.density / 4.5 + 0.5))
            }),
            Weave::Litter => self.strewn(0.72, 190.0, |at, luck| {
                let hue = luck.pick(&[grey(1.0), Quad(1.3, 1.05, 0.8, 0.0), Quad(1.3, 1.3, 0.9, 0.0), grey(0.85)]);
                let colour = luck.vary(hue, 0.18).and(luck.real(0.0, 1.0));
                Stamp::new(Form::Leaf, at, luck.way(), xy(0.055, 0.028) * luck.real(0.7, 1.2), colour)
            }),
            Weave::Veins => plain(&|at| {
                let (mut large, small) =
                    (noise::cell(bent(at, 0.3), 8, 1.0), noise::cell(bent(at, 0.35) * 2.5, 20, 1.0));
                Quad(least(large.margin * 4.0, 2.0), least(small.margin * 4.0, 2.0), large.luck.real(0.0, 1.0), 0.0)
            }),
        }
    }

    /// Small things on a grey ground. Those that cross an edge come in again at the other.
    fn strewn(&self, ground: f32, to_a_square: f32, thing: impl Fn(Xy, &mut Luck) -> Stamp) -> Field<Quad> {
        let window = Window::over(xy(SPAN, SPAN), self.density);
        let mut canvas = Canvas::filled(window, Pixel { colour: grey(ground), ..Pixel::default() });
        let luck = &mut Luck(to_a_square as u32);
        for _ in 0..(to_a_square * SPAN * SPAN) as u32 {
            let stamp = thing(xy(luck.real(0.0, SPAN), luck.real(0.0, SPAN)), luck);
            let again = |value: f32| [Some(0.0), (value < 0.2).then_some(SPAN), (value > SPAN - 0.2).then_some(-SPAN)];
            for x in again(stamp.at.x).into_iter().flatten() {
                for y in again(stamp.at.y).into_iter().flatten() {
                    Stamp { at: stamp.at + xy(x, y), ..stamp }.paint(&mut canvas, self);
                }
            }
        }
        Field::from_fn(window, |i, _| canvas.values[i].colour)
    }
}
