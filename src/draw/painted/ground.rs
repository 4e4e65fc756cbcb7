//! Paints a tile's surfaces from the bottom up, a row at a time.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::canvas::{Canvas, Pixels, SharedNoise, StretchedField};
use super::field::Window;
use super::land::{FRINGE, MeasuredSurface, PaintedLand, SLOPE};
use super::lanes::{Quads, Reals, Widen, Xys, any_above, mix, most};
use super::maths::{Luck, Quad};
use super::palette::VOID;
use super::stage::{Matter, SurfaceEdge};
use super::textures::Textures;
use super::weaves::Weave;

/// Likewise for one that is cut to its outline.
const TRIM: f32 = 0.25;
pub const CHASM_DEPTH: f32 = 3.0;
/// As `swept`, for where nothing ever settles.
pub const NEVER: f32 = 9.0;

/// Runs of a row.
pub type PixelRuns = std::ops::Range<usize>;

/// What is known of a run of pixels while its ground is laid.
#[derive(Clone, Copy)]
pub struct GroundPixels<S: Simd> {
    pub at: Xys<S>,
    /// Of what has been laid, from 0 in its joints to 1 on its crests. What comes next fills the joints first.
    pub relief: Reals<S>,
    /// How far it is into water.
    pub shore: Reals<S>,
    /// How much of it a deck or floor hides from that water.
    pub decked: Reals<S>,
    /// How far it lies below its banks, until something spans it.
    pub sunk: Reals<S>,
    /// How well it keeps clear of snow and leaves.
    pub swept: Reals<S>,
    /// How much less light a roof gets for its pitch, which the snow on it must show too.
    pub pitched: Reals<S>,
    /// The lowest layer that shows.
    first: usize,
}

impl<S: Simd> GroundPixels<S> {
    #[inline(always)]
    fn bare(at: Xys<S>) -> Self {
        let (zero, shore) = (Reals::splat(at.x.simd, 0.0), Reals::splat(at.x.simd, -FRINGE));
        Self { at, relief: zero, shore, decked: zero, sunk: zero, swept: zero, pitched: zero, first: 0 }
    }
}

/// One row of a tile, with the coarse fields sampled along it.
pub struct TileRow<'a, S: Simd> {
    pub simd: S,
    pub land: &'a PaintedLand,
    pub textures: &'a Textures,
    pub window: Window,
    number: usize,
    pub spots: Vec<GroundPixels<S>>,
    pub mood: Vec<Quads<S>>,
    pub weather: Vec<Quads<S>>,
    pub weaves: [Vec<Quads<S>>; 3],
    fetched: [bool; Weave::COUNT],
}

/// A layer that reaches a tile.
struct Coat<'a, S: Simd> {
    layer: &'a MeasuredSurface,
    /// With none, the whole tile is deep inside it.
    source: Option<StretchedField<S, f32>>,
    /// How far inside it each pixel of the row is. Only those of `reached` are kept up.
    inside: Vec<Reals<S>>,
    reached: PixelRuns,
    /// Beyond this from its outline, it covers all or nothing.
    margin: f32,
    /// Likewise for its height.
    reach: f32,
}

impl<'a, S: Simd> Coat<'a, S> {
    fn new(simd: S, layer: &'a MeasuredSurface, window: Window) -> Option<Self> {
        let margin = match (layer.edge, &layer.soil) {
            (SurfaceEdge::Cut, _) => TRIM,
            (SurfaceEdge::Cliff, Some(_)) => TRIM * 1.5,
            (SurfaceEdge::Blended, Some(soil)) => FRINGE.min(soil.fray + soil.fade * 1.6 + 0.08),
            _ => FRINGE,
        };
        let reach = if layer.height.is_some() && layer.edge != SurfaceEdge::Cut { margin.max(SLOPE) } else { margin };
        let (low, high) = layer.inside.range(window.extent()).filter(|(_, high)| *high > -reach)?;
        let source = (low < high).then(|| StretchedField::new(simd, &layer.inside, &window));
        Some(Self {
            layer,
            source,
            inside: vec![low.wide(simd); window.runs()],
            reached: 0..window.runs(),
            margin,
            reach,
        })
    }

    #[inline(always)]
    fn measure(&mut self, row: usize) {
        let Some(field) = &self.source else { return };
        if let Some([upper, lower]) = field.new_lines(row) {
            self.reached = span(0..upper.len(), |i| any_above(most(upper[i], lower[i]), -self.reach)).unwrap_or(0..0);
        }
        for run in self.reached.clone() {
            self.inside[run] = field.at(run, row);
        }
    }
}

/// From the first run that is wanted to the last.
#[inline(always)]
fn span(PixelRuns { mut start, mut end }: PixelRuns, is_wanted: impl Fn(usize) -> bool) -> Option<PixelRuns> {
    while start < end && !is_wanted(start) {
        start += 1;
    }
    while start < end && !is_wanted(end - 1) {
        end -= 1;
    }
    (start < end).then_some(start..end)
}

#[simd]
pub fn paint<S: Simd>(canvas: &mut Canvas<S>, land: &PaintedLand, textures: &Textures) {
    let (simd, window, runs) = (canvas.simd, canvas.window, canvas.window.runs());
    let mut coats: Vec<_> = land.layers.iter().filter_map(|layer| Coat::new(simd, layer, window)).collect();
    let fields = [&land.mood, &land.weather].map(|field| StretchedField::new(simd, field, &window));
    let (blank, spots) =
        (|| vec![Quad::default().wide(simd); runs], vec![GroundPixels::bare(window.middles(simd, 0, 0)); runs]);
    let (mood, weather, weaves) = (blank(), blank(), [blank(), blank(), blank()]);
    let mut row =
        TileRow { simd, land, textures, window, number: 0, spots, mood, weather, weaves, fetched: [false; _] };
    for (number, pixels) in canvas.runs.chunks_mut(runs).enumerate() {
        row.start(number, &fields, pixels);
        for (i, coat) in coats.iter_mut().enumerate() {
            coat.measure(number);
            if coat.layer.matter.is_opaque() {
                for run in coat.reached.clone() {
                    if !any_above(-coat.inside[run], -coat.margin) {
                        row.spots[run].first = i;
                    }
                }
            }
        }
        for (i, coat) in coats.iter().enumerate() {
            row.lay(coat, i, pixels);
        }
        row.strew_leaves(simd, pixels);
        row.flood(simd, pixels);
        if land.palette.is_snowy {
            row.snow(simd, pixels);
        }
        for (pixel, spot) in pixels.iter_mut().zip(&row.spots) {
            pixel.height -= spot.sunk;
        }
    }
}

impl<S: Simd> TileRow<'_, S> {
    #[inline(always)]
    fn start(&mut self, number: usize, [mood, weather]: &[StretchedField<S, Quad>; 2], pixels: &mut [Pixels<S>]) {
        self.number = number;
        self.load(0, Weave::Grain, &(0..pixels.len()));
        for (i, (pixel, spot)) in pixels.iter_mut().zip(&mut self.spots).enumerate() {
            let Quads(blotch, mottle, speck, rough) = self.weaves[0][i] - Quad(1.0, 1.0, 1.0, 1.0);
            let (grain, height) = (SharedNoise { blotch, mottle, speck, rough }, Reals::splat(self.simd, 0.0));
            *pixel = Pixels { colour: VOID.wide(self.simd), grain, height };
            *spot = GroundPixels::bare(self.window.middles(self.simd, i, number));
            self.weather[i] = weather.at(i, number);
            // It changes too slowly for a repeated row to show.
            if number.is_multiple_of(2) {
                self.mood[i] = mood.at(i, number);
            }
        }
    }

    pub fn load(&mut self, slot: usize, weave: Weave, span: &PixelRuns) {
        let [east, south, ..] = Luck::at(self.land.seed, weave as i32, 1).number().to_le_bytes();
        let out = &mut self.weaves[slot][span.clone()];
        let (texture, shift) = (self.textures.get(weave), [east % 8, south % 8]);
        if !std::mem::replace(&mut self.fetched[weave as usize], true) {
            texture.fetch(&self.window, self.number, shift);
        }
        texture.row(self.simd, &self.window, self.number, shift, span.start, out);
    }

    #[inline(always)]
    pub fn span(&self, is_wanted: impl Fn(usize) -> bool) -> Option<PixelRuns> {
        span(0..self.spots.len(), is_wanted)
    }

    #[inline(always)]
    fn lay(&mut self, Coat { layer, inside, reached, margin, .. }: &Coat<S>, index: usize, pixels: &mut [Pixels<S>]) {
        if let Some(height) = layer.height {
            for i in reached.clone() {
                let lift = layer.lift(self.spots[i].at, inside[i], self.window.density);
                pixels[i].height = mix(pixels[i].height, height, lift);
            }
        }
        let shows = |i: usize| self.spots[i].first <= index && any_above(inside[i], -margin);
        let Some(span) = span(reached.clone(), shows) else { return };
        match (layer.matter, &layer.soil) {
            (_, Some(soil)) => self.soil(self.simd, layer, soil, inside, span, pixels),
            (Matter::Clutter, _) => {}
            (matter, _) if matter.is_built() => self.floor(self.simd, layer, inside, span, pixels),
            (matter, _) if matter.is_water() => self.pour(self.simd, layer, inside, *margin, span, pixels),
            (Matter::Ice, _) => self.ice(self.simd, layer, inside, span, pixels),
            (Matter::Lava, _) => self.lava(self.simd, layer, inside, span, pixels),
            _ => self.mass(self.simd, layer, inside, span, pixels),
        }
    }
}
