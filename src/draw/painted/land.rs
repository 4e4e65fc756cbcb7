//! The lie of the land, at a few samples to a square: heights, depths, damp and shelter.

use rayon::prelude::*;

use fearless_simd::Simd;

use super::field::{Field, UprightBox, Window};
use super::lanes::{self, Reals, Widen, Xys, with_lanes};
use super::maths::{Luck, Quad, Rgb, Xy, least, mix, most, rgb, smooth, squares, xy};
use super::noise::NOISE;
use super::outline::{Outline, TurnedBox};
use super::palette::{PaintPalette, Soil};
use super::stage::{ClumpKind, Matter, Stage, Surface, SurfaceEdge};
use crate::draw::Look;

/// Beyond this from its outline, a blended surface covers all or nothing.
pub const FRINGE: f32 = 1.3;

/// Samples to a square.
const DENSITY: u32 = 8;
/// A stage of more squares is surveyed more coarsely if its picture is small, to bound its memory.
const VAST: f32 = 25_000.0;
/// No edge matters from further than this.
pub const REACH: f32 = 1.75;
/// A change of height that is no step spreads this far to each side.
pub const SLOPE: f32 = 0.9;
const RAMP: f32 = 0.95;

/// A surface, measured.
pub struct MeasuredSurface {
    pub matter: Matter,
    pub edge: SurfaceEdge,
    pub height: Option<f32>,
    pub outline: Outline,
    pub frame: TurnedBox,
    pub inside: Field<f32>,
    pub seed: u32,
    pub tint: Option<Rgb>,
    pub soil: Option<Soil>,
    ways_up: Vec<Xy>,
}

impl MeasuredSurface {
    fn new(surface: &Surface, outline: Outline, window: Window, palette: &PaintPalette, seed: u32) -> Option<Self> {
        let inside = outline.distances(window.part(outline.extent().grown(REACH + 0.25))?, REACH);
        let usual = matches!(surface.matter, Matter::Rock | Matter::Roof | Matter::Masonry).then_some(10.0);
        let (height, ways_up) = (surface.height.or(usual), surface.ways_up.iter().map(|&way| way.into()).collect());
        let Surface { matter, edge, .. } = *surface;
        let (tint, frame) = (surface.tint.map(rgb), outline.frame());
        let tinted = |soil: Soil| Soil { colours: tint.map_or(soil.colours, |tint| [tint * 0.85, tint * 1.1]), ..soil };
        let soil = palette.soil(matter).map(tinted);
        Some(Self { matter, edge, height: height.map(squares), frame, outline, inside, seed, tint, soil, ways_up })
    }

    /// Whether a slope leads up its cliff here.
    pub fn is_way_up(&self, at: Xy) -> bool {
        self.ways_up.iter().any(|&way| (at - way).length() < RAMP)
    }

    /// How much of its own height the ground has.
    #[inline(always)]
    pub fn lift<S: Simd>(&self, at: Xys<S>, inside: Reals<S>, px: f32) -> Reals<S> {
        let slope = lanes::smooth(-SLOPE, SLOPE, inside);
        if self.edge == SurfaceEdge::Blended {
            return slope;
        }
        let mut lift = lanes::saturate(inside * px + 0.5);
        for &way in &self.ways_up {
            lift = lanes::mix(lift, slope, lanes::smooth(RAMP + 0.3, RAMP - 0.2, (at - way).length()));
        }
        lift
    }
}

pub struct PaintedLand {
    pub size: Xy,
    pub seed: u32,
    pub is_underground: bool,
    pub palette: PaintPalette,
    pub layers: Vec<MeasuredSurface>,
    /// What lies uppermost.
    pub matter: Field<Matter>,
    /// Which layer that is.
    pub uppermost: Field<u16>,
    pub floor: Field<f32>,
    /// How far it is to the middle of a wall, as a negative number.
    pub walls: Field<f32>,
    /// Three broad noises, and how damp and dim it is by walls, rock and trees.
    pub mood: Field<Quad>,
    /// Water's depth; how far it is from a bank or a rock; how much sky there is; how many leaves have fallen.
    pub weather: Field<Quad>,
}

impl PaintedLand {
    pub fn survey(stage: &Stage, look: Look, cell_px: u32) -> Self {
        let size = Xy::from(stage.size);
        let density = if size.x * size.y > VAST { (cell_px / 5).clamp(3, DENSITY) } else { DENSITY };
        let (window, palette) = (Window::over(size, density as f32), PaintPalette::new(stage, look));
        // Each roof has its own ridge.
        let parts = stage.surfaces.iter().flat_map(|surface| {
            let together = if surface.matter == Matter::Roof { 1 } else { surface.rings.len().max(1) };
            surface.rings.chunks(together).map(move |rings| (surface, rings))
        });
        let measure = |(i, (surface, rings)): (usize, (&Surface, &[_]))| {
            MeasuredSurface::new(
                surface,
                Outline::of_rings(rings, size),
                window,
                &palette,
                Luck::at(stage.seed, i as i32, 0).number(),
            )
        };
        let layers: Vec<MeasuredSurface> =
            Vec::from_iter(parts).into_par_iter().enumerate().filter_map(measure).collect();
        let walls = stage.walls.iter().filter(|wall| wall.build.is_solid());
        let walls = walls.flat_map(|wall| wall.line.windows(2).map(|side| [side[0].into(), side[1].into()]));
        let mut land = Self {
            size,
            seed: stage.seed,
            is_underground: stage.is_underground,
            palette,
            layers,
            matter: Field::filled(window, Matter::Void),
            uppermost: Field::filled(window, 0),
            floor: Field::filled(window, 0.0),
            walls: Outline::open(walls.collect()).distances(window, REACH),
            mood: Field::filled(window, Quad::default()),
            weather: Field::filled(window, Quad(0.0, -REACH, 0.0, 0.0)),
        };
        land.stack();
        land.shelter(stage);
        land
    }

    fn stack(&mut self) {
        let window = self.floor.window;
        for (index, layer) in self.layers.iter().enumerate() {
            let (part, matter) = (layer.inside.window, layer.matter);
            for (row, insides) in layer.inside.values.chunks(part.columns).enumerate() {
                for (column, &inside) in insides.iter().enumerate().filter(|(_, inside)| **inside > -REACH) {
                    let (i, at) = (window.start_of(&part, row) + column, part.middle(column, row));
                    if inside > 0.0 {
                        (self.matter.values[i], self.uppermost.values[i]) = (matter, index as u16);
                    }
                    if let Some(height) = layer.height {
                        let lift = with_lanes!(simd => layer.lift(at.wide(simd), inside.wide(simd), 1e3)[0]);
                        self.floor.values[i] = mix(self.floor.values[i], height, lift);
                    }
                    let Quad(depth, bank, ..) = &mut self.weather.values[i];
                    if matter.is_water() {
                        let full = if matter == Matter::Shallows { 0.3 } else { 1.0 };
                        let shelf = if layer.edge == SurfaceEdge::Cut {
                            smooth(-0.6, 0.2, inside)
                        } else {
                            smooth(-0.5, 1.6, inside)
                        };
                        // A ford shelves as quickly as a bank does.
                        *depth = mix(*depth, full, if full < *depth { smooth(-0.7, 0.4, inside) } else { shelf });
                        *bank = most(*bank, inside);
                    } else if !matter.is_built() {
                        *depth *= smooth(0.4, -REACH, inside);
                        *bank = least(*bank, -inside);
                    }
                    if matches!(matter, Matter::Rock | Matter::Thicket | Matter::Roof | Matter::Masonry) {
                        let damp = &mut self.mood.values[i].3;
                        *damp = most(*damp, smooth(-1.3, 0.0, inside) * smooth(0.6, 0.0, inside));
                    }
                }
            }
        }
    }

    fn shelter(&mut self, stage: &Stage) {
        let (window, noise) = (self.floor.window, &*NOISE);
        for growth in &stage.growths {
            let (centre, radius) = (Xy::from(growth.at), growth.radius as f32);
            let spread = radius * 1.25 + 0.9;
            self.weather.each(
                UprightBox::round(centre, xy(spread, spread)).grown(0.6),
                |at, Quad(_, bank, _, leaves)| {
                    let far = (at - centre).length();
                    match growth.kind {
                        ClumpKind::Boulder => *bank = least(*bank, most(far - radius * 0.98, 0.0) * 1.3),
                        ClumpKind::Palm => {}
                        _ => *leaves = least(*leaves + smooth(spread, radius * 0.4, far) * least(radius, 1.0), 1.0),
                    }
                },
            );
        }
        let roofed =
            Outline::of_rings(&crate::geometry::polygon::union(&stage.indoors), self.size).distances(window, 0.25);
        let luck = &mut Luck(self.seed);
        let shift = xy(luck.real(0.0, 8.0), luck.real(0.0, 8.0));
        let values = self.mood.values.par_iter_mut().zip(&mut self.weather.values);
        values.enumerate().with_min_len(1 << 16).for_each(|(i, (mood, weather))| {
            let at = window.middle(i % window.columns, i / window.columns);
            let (Quad(broad, ..), Quad(_, near, wear, _)) = (noise.at(at * 0.11 + shift), noise.at(at * 0.23 + shift));
            *mood = Quad(broad, near, wear, most(mood.3, smooth(-1.1, -0.1, self.walls.values[i])));
            weather.2 = if self.is_underground { 0.0 } else { smooth(0.05, -0.1, roofed.values[i]) };
        });
    }

    /// Whether a box holds nothing but the dark of deep rock or the void.
    pub fn is_blank(&self, extent: UprightBox) -> bool {
        let mut reaching = self.layers.iter().rev().filter_map(|layer| Some((layer, layer.inside.range(extent)?)));
        reaching.find(|(_, (_, high))| *high > -REACH).is_some_and(|(layer, (low, _))| {
            low > FRINGE && (layer.matter == Matter::Void || layer.matter == Matter::Rock && self.is_underground)
        })
    }

    pub fn is_outdoors(&self, at: Xy) -> bool {
        self.weather.nearest(at).2 > 0.5
    }

    /// The highest floor within a short way, for what stands on an edge.
    pub fn footing(&self, at: Xy) -> f32 {
        let round = [xy(0.0, 0.0), xy(0.2, 0.2), xy(-0.2, 0.2), xy(0.2, -0.2), xy(-0.2, -0.2)].map(|step| at + step);
        let floors = round.into_iter().filter(|&at| !self.matter.nearest(at).is_solid());
        floors.map(|at| self.floor.nearest(at)).reduce(most).unwrap_or_else(|| self.floor.nearest(at))
    }

    /// Points strewn evenly but irregularly over a box, each with a stream of its own.
    pub fn spots(&self, extent: UprightBox, spacing: f32, salt: u32) -> impl Iterator<Item = (Xy, Luck)> + use<> {
        let (part, seed) = (Window::over(self.size, 1.0 / spacing).part(extent), Luck(self.seed ^ salt).number());
        part.into_iter().flat_map(move |part| {
            (0..part.rows * part.columns).map(move |i| {
                let (column, row) = (i % part.columns, i / part.columns);
                let mut luck = Luck::at(seed, part.left + column as i32, part.top + row as i32);
                let Quad(x, y, ..) = luck.four() * (spacing * 0.48);
                (part.middle(column, row) + xy(x, y), luck)
            })
        })
    }
}
