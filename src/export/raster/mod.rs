//! A scene as pixels, a band of rows at a time, so that they stay in the processor's cache and cores can share them.

mod channels;
mod flatten;
mod hatching;
mod placed;
mod polygon;
mod shapes;
mod stroke;
#[cfg(test)]
mod tests;
mod thumbnail;

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Affine, BezPath, PathEl};
use rayon::prelude::*;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::{Pixmap, RasterizerSettings, RenderContext, ResetOptions, Resources, TargetInit};

use crate::draw::{Bitmap, Colour, Scene};
use polygon::Polygon;
use shapes::{RasterShape, Shapes};
pub use thumbnail::thumbnail;

const BAND_ROWS: u32 = 64;
/// Red, green, blue and alpha.
const PIXEL_BYTES: usize = 4;

pub fn pixels(scene: &Scene) -> Arc<Bitmap> {
    if let Some(bitmap) = scene.sole_bitmap() {
        return bitmap.clone();
    }
    let (shapes, mut bitmap) = (Shapes::of(scene, 0..scene.layers.len()), blank(scene));
    let width = bitmap.size.0;
    bands(&mut bitmap).par_bridge().for_each_init(
        || Strip::new(width),
        |band, (rows, bytes)| {
            band.paint(rows, scene.paper, &shapes);
            band.store(bytes);
        },
    );
    Arc::new(bitmap)
}

/// The bottom layers that the two have in common are painted once. Nothing, if there are none.
pub fn pixels_of_both(first: &Scene, second: &Scene) -> Option<[Bitmap; 2]> {
    let shared = Some(first.layers_in_common(second)).filter(|shared| *shared > 0)?;
    let (base, width) = (Shapes::of(first, 0..shared), first.size_px().0);
    let tops = [first, second].map(|scene| Shapes::of(scene, shared..scene.layers.len()));
    let [mut one, mut other] = [first, second].map(blank);
    bands(&mut one).zip(bands(&mut other)).par_bridge().for_each_init(
        || (Strip::new(width), Strip::new(width)),
        |(band, copy), ((rows, one), (_, other))| {
            band.paint(rows, first.paper, &base);
            copy.copy(band);
            for (band, top, bytes) in [(band, &tops[0], one), (copy, &tops[1], other)] {
                band.render(top, TargetInit::SrcOver);
                band.store(bytes);
            }
        },
    );
    Some([one, other])
}

fn blank(scene: &Scene) -> Bitmap {
    let (size, channels) = (scene.size_px(), if scene.is_grey { 1 } else { 3 });
    Bitmap::new(size, channels, vec![0; size.0 as usize * size.1 as usize * channels])
}

/// The numbers of each band's rows, and their bytes.
fn bands(bitmap: &mut Bitmap) -> impl Iterator<Item = (Range<u32>, &mut [u8])> {
    let ((width, height), channels) = (bitmap.size, bitmap.channels);
    let rows = (0..height).step_by(BAND_ROWS as usize).map(move |top| top..height.min(top + BAND_ROWS));
    rows.zip(bitmap.bytes.chunks_mut((width * BAND_ROWS) as usize * channels))
}

fn to_pixels(scene: &Scene) -> Affine {
    Affine::scale(scene.cell_px.into()) * Affine::translate(-scene.view.origin().to_vec2())
}

/// Some rows of a picture. One is used for many bands in turn.
struct Strip {
    rows: Range<u32>,
    pixmap: Pixmap,
    context: RenderContext,
    path: Vec<PathEl>,
}

impl Strip {
    fn new(width: u32) -> Self {
        let context = RenderContext::new(width as u16, BAND_ROWS as u16);
        Self { rows: 0..0, pixmap: Pixmap::new(width as u16, 0), context, path: vec![] }
    }

    fn move_to(&mut self, rows: Range<u32>) {
        self.pixmap.resize(self.pixmap.width(), rows.len() as u16);
        self.rows = rows;
    }

    /// Makes it these rows, with shapes on blank paper.
    fn paint(&mut self, rows: Range<u32>, paper: Colour, shapes: &Shapes) {
        self.move_to(rows);
        self.render(shapes, TargetInit::Clear(paint(paper)));
    }

    /// Makes it the same as another.
    fn copy(&mut self, other: &Self) {
        self.move_to(other.rows.clone());
        self.pixmap.data_mut().copy_from_slice(other.pixmap.data());
    }

    fn store(&self, bytes: &mut [u8]) {
        channels::narrow(self.pixmap.data_as_u8_slice(), bytes);
    }

    fn render(&mut self, shapes: &Shapes, mut start: TargetInit) {
        for stage in
            shapes.0.split_inclusive(|shape| matches!(shape, RasterShape::Hatching(_) | RasterShape::Pasted(_)))
        {
            self.rasterise(stage, std::mem::replace(&mut start, TargetInit::SrcOver));
            let pixels = self.pixmap.data_as_u8_slice_mut();
            match stage.last().filter(|last| last.reaches(&self.rows)) {
                Some(RasterShape::Hatching(hatching)) => hatching.paint(pixels, &self.rows),
                Some(RasterShape::Pasted(bitmap)) => bitmap.paint(pixels, &self.rows),
                _ => {}
            }
        }
        // With no shapes, the paper is still to be laid.
        self.rasterise(&[], start);
    }

    fn rasterise(&mut self, shapes: &[RasterShape], target_init: TargetInit) {
        let shows = |shape: &RasterShape| {
            !matches!(shape, RasterShape::Hatching(_) | RasterShape::Pasted(_)) && shape.reaches(&self.rows)
        };
        if matches!(target_init, TargetInit::SrcOver) && !shapes.iter().any(shows) {
            return;
        }
        let size = Some((self.pixmap.width(), self.pixmap.height()));
        self.context.reset_with(ResetOptions { size, ..Default::default() });
        self.context.set_transform(Affine::translate((0.0, -f64::from(self.rows.start))));
        self.record(shapes);
        self.context.flush();
        let settings = RasterizerSettings { target_init, ..Default::default() };
        self.context.render_with(&mut self.pixmap, &mut Resources::new(), settings);
    }

    fn record(&mut self, shapes: &[RasterShape]) {
        for shape in shapes {
            match shape {
                RasterShape::Fill(polygon, colour) if shape.reaches(&self.rows) => {
                    self.context.set_paint(paint(*colour));
                    self.with_path(polygon, RenderContext::fill_path);
                }
                RasterShape::Clip(polygon, inside) if shape.reaches(&self.rows) => {
                    self.with_path(polygon, RenderContext::push_clip_path);
                    self.record(&inside.0);
                    self.context.pop_clip();
                }
                RasterShape::Stretched(bitmap) if shape.reaches(&self.rows) => bitmap.record(&mut self.context),
                _ => {}
            }
        }
    }

    fn with_path(&mut self, polygon: &Polygon, then: fn(&mut RenderContext, &BezPath)) {
        self.path.clear();
        polygon.trace(&self.rows, &mut self.path);
        let path = BezPath::from_vec(std::mem::take(&mut self.path));
        then(&mut self.context, &path);
        self.path = path.into_elements();
    }
}

fn paint(Colour([red, green, blue, alpha]): Colour) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(red, green, blue, alpha)
}
