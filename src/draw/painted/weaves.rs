//! The recipes of the natural textures.

use super::canvas::Canvas;
use super::field::{Field, Window};
use super::lanes::with_lanes;
use super::maths::{EAST, Luck, Quad, SUN, Xy, grey, least, mix, most, saturate, smooth, split, xy};
use super::noise::{self, NOISE, NoiseTile};
use super::patterns;
use super::stamp::{Stamp, StampShape};
use super::textures::Textures;

/// Squares to the side of a tile.
pub const SPAN: f32 = noise::PERIOD;

/// Unless it says otherwise, each holds a colour that is white on average, and a relief from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub enum Weave {
    /// The four noises of `Grain`, each plus one.
    Grain,
    /// The grain of wood, of straw and of draped cloth, all running east, and each plus one.
    Fibre,
    /// How near the edge of a cell is, at two sizes, and a tone for each cell of each.
    Veins,
    /// On water, each plus one: the light of ripples, their crests, and two slow noises.
    Swell,
    Turf,
    Soil,
    Ripples,
    Powder,
    Bedrock,
    Pebbles,
    Litter,
    Cobbles,
    Flags,
    Tiles,
    Ashlar,
    Boards,
    /// Boards with no ends.
    Decking,
    Pantiles,
    Slates,
    Shingles,
    Thatch,
}

impl Weave {
    pub const COUNT: usize = Self::Thatch as usize + 1;
}

/// How much brighter than flat ground a noisy surface is under the sun.
pub fn relief(noise: &NoiseTile, at: Xy) -> f32 {
    (noise.at(at).3 - noise.at(at + SUN * 0.06).3) * 4.0
}

/// Moved about, so that straight edges wander.
pub fn bent(noise: &NoiseTile, at: Xy, by: f32) -> Xy {
    let Quad(x, y, ..) = noise.at(at);
    at + xy(x, y) * by
}

pub fn weave(weave: Weave, textures: &Textures) -> Field<Quad> {
    const ONE: Quad = Quad(1.0, 1.0, 1.0, 1.0);
    let (window, noise, px) = (Window::over(xy(SPAN, SPAN), textures.density), &*NOISE, textures.density);
    let plain = |value: &dyn Fn(Xy) -> Quad| Field::from_fn(window, |_, at| value(at));
    match weave {
        Weave::Grain => plain(&|at| {
            let rough = relief(noise, at * 2.0) * 0.6 + relief(noise, at) * 0.4;
            Quad(noise.at(at).0, noise.at(at * 3.0).1, noise.at(at * 11.0).2, rough) + ONE
        }),
        Weave::Fibre => plain(&|at| {
            let fibre = |long: f32, wide: f32| noise.at(at * xy(long, wide)).0;
            Quad(fibre(1.0, 13.0), fibre(3.0, 20.0), fibre(1.0, 3.0), 0.0) + ONE
        }),
        Weave::Veins => plain(&|at| {
            let at = bent(noise, at, 0.32);
            let (mut large, mut small) = (noise::cell(at, 8, 1.0), noise::cell(at * 2.5, 20, 1.0));
            Quad(
                least(large.margin * 4.0, 2.0),
                least(small.margin * 4.0, 2.0),
                large.luck.real(0.0, 1.0),
                small.luck.real(0.0, 1.0),
            )
        }),
        Weave::Swell => plain(&|at| {
            let Quad(sway, _, slow, patchy) = noise.at(at);
            let wave = |at: Xy| noise.broad(xy(at.x + at.y, at.y * 3.0 - at.x + sway * 0.7)).1;
            let light = (wave(at) - wave(at + SUN * 0.05)) * 3.2;
            Quad(light, smooth(0.38, 0.75, light + patchy * 0.3), slow, patchy) + ONE
        }),
        Weave::Turf => strewn(0.82, 480.0, textures, |at, luck| {
            let Quad(x, y, tuft, _) = noise.at(at * 2.0);
            let along = (xy(x + 0.25, y - 0.35) * 1.6 + luck.way() * 0.75).unit();
            let tall = saturate(0.45 + tuft * 0.75 + luck.real(-0.3, 0.3));
            let colour = Quad(0.84 + tall * 0.44, 0.86 + tall * 0.38, 0.88 + tall * 0.32, tall);
            Stamp::new(StampShape::Blade, at, along, xy(0.038 + tall * 0.04, 0.014), colour)
        }),
        Weave::Soil => {
            let mut soil = strewn(1.0, 30.0, textures, |at, luck| {
                let half = xy(1.0, luck.real(0.6, 0.9)) * luck.size(0.008, 0.038);
                Stamp::new(StampShape::Pebble, at, luck.way(), half, luck.vary(Quad(1.04, 1.07, 1.13, 0.8), 0.18))
            });
            soil.each(window.extent(), |at, value| {
                let (clod, grit) = (noise.at(at * 2.0).3, noise.at(at * 13.0).0);
                let crust = |at: Xy| smooth(-0.04, 0.08, noise.at(at * 2.0).2);
                let lip = (crust(at) - crust(at + SUN * 0.02)) * 0.075 + crust(at) * 0.04;
                let light = 0.98 + relief(noise, at * 2.0) * 0.075 + lip + clod * 0.08 + grit * 0.1;
                *value = (*value * light).and(most(value.3, 0.35 + clod * 0.4 + grit * 0.2));
            });
            soil
        }
        Weave::Ripples => plain(&|at| {
            let Quad(sway, _, strength, _) = noise.at(at);
            let phase = split(at.x * 1.75 + at.y * 3.5 + sway * 0.9).1;
            let slope = smooth(0.0, 0.6, phase) - smooth(0.65, 1.0, phase) - 0.52;
            let light = slope * 0.11 * smooth(-0.45, 0.4, strength) + noise.at(at * 17.0).1 * 0.075;
            Quad(1.0 + light, 1.0 + light * 1.1, 1.0 + light * 1.15, 0.4 + slope * 0.2)
        }),
        Weave::Powder => plain(&|at| {
            let drift = xy(at.x + at.y, at.y * 2.0 - at.x);
            let light = relief(noise, drift) * 0.028 + noise.at(at * 15.0).1 * 0.025;
            Quad(1.0 + light * 1.3, 1.0 + light, 1.0 + light * 0.55, 0.5 + noise.at(drift).3 * 0.4)
        }),
        Weave::Bedrock => plain(&|at| bedrock(noise, at)),
        Weave::Pebbles => strewn(0.76, 120.0, textures, |at, luck| {
            let half = xy(1.0, luck.real(0.6, 0.9)) * luck.size(0.025, 0.08);
            let colour = luck.vary(grey(1.08), 0.2).and(luck.real(0.3, 1.0));
            Stamp::new(StampShape::Pebble, at, luck.way(), half, colour)
        }),
        Weave::Litter => strewn(0.72, 190.0, textures, |at, luck| {
            let hue = luck.pick(&[grey(1.0), Quad(1.25, 1.05, 0.85, 0.0), Quad(1.3, 1.3, 0.9, 0.0), grey(0.85)]);
            let colour = luck.vary(hue, 0.18).and(luck.real(0.0, 1.0));
            Stamp::new(StampShape::Leaf, at, luck.way(), xy(0.055, 0.028) * luck.real(0.7, 1.2), colour)
        }),
        Weave::Cobbles => plain(&|at| patterns::cobble(noise, at, px)),
        Weave::Flags => plain(&|at| patterns::Slab::flag(at).dressed(noise, at, 1.0, px)),
        Weave::Tiles => plain(&|at| patterns::Slab::coursed(at, [16, 16], 0.0).dressed(noise, at, 0.62, px)),
        Weave::Ashlar => plain(&|at| patterns::Slab::coursed(at, [13, 22], 0.43).dressed(noise, at, 1.0, px)),
        Weave::Boards => plain(&|at| patterns::board(noise, at, Some(3), px)),
        Weave::Decking => plain(&|at| patterns::board(noise, at, None, px)),
        Weave::Pantiles => plain(&|at| patterns::roof_tile(at, 40, 1.5, px)),
        Weave::Slates => plain(&|at| patterns::roof_tile(at, 30, 0.1, px)),
        Weave::Shingles => plain(&|at| patterns::roof_tile(at, 50, 0.25, px)),
        Weave::Thatch => plain(&|at| patterns::thatch(noise, at)),
    }
}

fn bedrock(noise: &NoiseTile, at: Xy) -> Quad {
    let mut slab = noise::cell(bent(noise, at, 0.3) * 0.875, 7, 1.0);
    let open = smooth(-0.25, 0.35, noise.at(at).2);
    let (crack, lip) = (smooth(0.028, 0.004, slab.margin) * open, smooth(0.13, 0.0, slab.margin) * open);
    // Thin beds have flaked away, and left little steps.
    let bed = |at: Xy| {
        let (step, part) = split(noise.at(at).3 * 3.0);
        step as f32 + smooth(0.0, 0.25, part)
    };
    let (own, rough) = (bed(at), relief(noise, at * 3.0) * 0.06 + noise.at(at * 12.0).0 * 0.08);
    let edges = lip * (slab.outwards.dot(SUN) * 0.18 - 0.05) + (own - bed(at + SUN * 0.022)) * 0.19 - crack * 0.45;
    slab.luck.vary(grey(1.0 + edges + rough + own * 0.025), 0.045).and(0.6 + own * 0.1 - lip * 0.45)
}

/// Small things on a grey ground. Those that cross an edge come in again at the other.
fn strewn(ground: f32, to_a_square: f32, textures: &Textures, thing: impl Fn(Xy, &mut Luck) -> Stamp) -> Field<Quad> {
    let mut stamps = Vec::new();
    let luck = &mut Luck(to_a_square as u32);
    for _ in 0..(to_a_square * SPAN * SPAN) as u32 {
        let stamp = thing(xy(luck.real(0.0, SPAN), luck.real(0.0, SPAN)), luck);
        let again = |value: f32| [Some(0.0), (value < 0.2).then_some(SPAN), (value > SPAN - 0.2).then_some(-SPAN)];
        for x in again(stamp.at.x).into_iter().flatten() {
            for y in again(stamp.at.y).into_iter().flatten() {
                stamps.push(Stamp { at: stamp.at + xy(x, y), ..stamp });
            }
        }
    }
    stamped(Window::over(xy(SPAN, SPAN), textures.density), ground, &stamps, textures)
}

pub fn clump(radius: f32, luck: &mut Luck, textures: &Textures) -> Field<Quad> {
    let half = ((radius + 0.1) * textures.density).ceil() as usize;
    let window = Window { left: 0, top: 0, columns: 0, rows: 0, density: textures.density }.grown(half);
    let heart = xy(radius, radius) * 0.66;
    let mut stamps = vec![Stamp::new(StampShape::Pebble, Xy::default(), EAST, heart, grey(0.12).and(1.0))];
    let lobes: Vec<Xy> = (0..5).map(|_| luck.way() * (radius * luck.real(0.25, 0.55))).collect();
    let count = (radius * radius * 1050.0) as u32 + 8;
    for i in 0..count {
        // From the rim to the crest, so that the upper leaves lie over the lower.
        let up = i as f32 / count as f32;
        let at = luck.pick(&lobes) + luck.way() * (radius * 0.55 * (1.0 - up).sqrt());
        let light = mix(0.42, 0.68, up) + at.dot(SUN) / radius * 0.3 + luck.real(-0.15, 0.17);
        let (along, half) = ((at.unit() + luck.way() * 0.9).unit(), xy(0.062, 0.034) * luck.real(0.75, 1.2));
        stamps.push(Stamp::new(StampShape::Leaf, at, along, half, grey(most(light, 0.05)).and(1.0)));
    }
    stamped(window, 0.0, &stamps, textures)
}

fn stamped(window: Window, ground: f32, stamps: &[Stamp], textures: &Textures) -> Field<Quad> {
    with_lanes!(simd => {
        let mut canvas = Canvas::filled(simd, window, grey(ground));
        stamps.iter().for_each(|stamp| stamp.paint(&mut canvas, textures));
        canvas.colours()
    })
}
