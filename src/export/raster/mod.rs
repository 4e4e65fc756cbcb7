//! A scene as pixels, a band of rows at a time.
//!
//! A band stays in the processor's cache until it has been encoded, cores can share the bands of one picture, and no
//! picture needs memory for all of its pixels.

mod flatten;
mod hatching;
mod polygon;
mod shapes;
mod stroke;
mod thumbnail;

use std::ops::Range;
use std::slice::{ChunksExact, ChunksExactMut};

use kurbo::{Affine, BezPath, PathEl};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::{Pixmap, RasterizerSettings, RenderContext, ResetOptions, Resources, TargetInit};

use crate::draw::{Colour, Scene};
use polygon::Polygon;
use shapes::Shape;
pub use shapes::Shapes;
pub use thumbnail::Thumbnail;

const BAND_ROWS: u32 = 64;
/// Red, green, blue and alpha.
pub const PIXEL_BYTES: usize = 4;

pub fn bands(rows: Range<u32>) -> impl Iterator<Item = Range<u32>> {
    rows.clone().step_by(BAND_ROWS as usize).map(move |top| top..rows.end.min(top + BAND_ROWS))
}

pub fn to_pixels(scene: &Scene) -> Affine {
    Affine::scale(scene.cell_px.into()) * Affine::translate(-scene.view.origin().to_vec2())
}

/// Some rows of a picture. One is used for all the bands in turn.
pub struct Band {
    rows: Range<u32>,
    /// Its first column.
    left: u32,
    pixmap: Pixmap,
    context: RenderContext,
    path: Vec<PathEl>,
}

impl Band {
    pub fn new(width: u32) -> Self {
        Self {
            rows: 0..0,
            left: 0,
            pixmap: Pixmap::new(width as u16, 0),
            context: RenderContext::new(width as u16, BAND_ROWS as u16),
            path: vec![],
        }
    }

    fn move_to(&mut self, rows: Range<u32>, columns: Range<u32>) {
        self.pixmap.resize(columns.len() as u16, rows.len() as u16);
        (self.rows, self.left) = (rows, columns.start);
    }

    /// Makes it these rows, one of `bands`, with shapes on blank paper.
    pub fn paint(&mut self, rows: Range<u32>, paper: Colour, shapes: &Shapes) {
        self.move_to(rows, self.columns());
        self.render(shapes, TargetInit::Clear(paint(paper)));
    }

    pub fn paint_over(&mut self, shapes: &Shapes) {
        self.render(shapes, TargetInit::SrcOver);
    }

    /// Makes it the same as another.
    pub fn copy(&mut self, other: &Self) {
        self.move_to(other.rows.clone(), other.columns());
        self.pixmap.data_mut().copy_from_slice(other.pixmap.data());
    }

    /// Makes it these rows and columns of a sheet of paper on which another band lies, so far from the left.
    pub fn cut(&mut self, rows: Range<u32>, columns: Range<u32>, paper: Colour, other: &Self, left: u32) {
        self.move_to(rows, columns.clone());
        let [skipped, margin] = [columns.start.saturating_sub(left), left.saturating_sub(columns.start)];
        for (row, under) in self.rows_mut().zip(other.rows()) {
            let (row, under) = (row.as_chunks_mut::<PIXEL_BYTES>().0, under.as_chunks().0);
            row.fill(paper.0);
            let pairs = row.iter_mut().skip(margin as usize).zip(under.iter().skip(skipped as usize));
            pairs.for_each(|(pixel, under)| *pixel = *under);
        }
    }

    /// Lays in as much of a picture's rows as falls within it. They must fit from side to side.
    pub fn paste<'a>(&mut self, picture: impl Iterator<Item = &'a [u8]>, (left, top): (u32, u32)) {
        let (above, before) = (self.rows.start.saturating_sub(top), top.saturating_sub(self.rows.start));
        for (row, pasted) in self.rows_mut().skip(before as usize).zip(picture.skip(above as usize)) {
            row[left as usize * PIXEL_BYTES..][..pasted.len()].copy_from_slice(pasted);
        }
    }

    pub fn span(&self) -> &Range<u32> {
        &self.rows
    }

    pub fn columns(&self) -> Range<u32> {
        self.left..self.left + u32::from(self.pixmap.width())
    }

    pub fn rows(&self) -> ChunksExact<'_, u8> {
        let stride = usize::from(self.pixmap.width()) * PIXEL_BYTES;
        self.pixmap.data_as_u8_slice().chunks_exact(stride)
    }

    fn rows_mut(&mut self) -> ChunksExactMut<'_, u8> {
        let stride = usize::from(self.pixmap.width()) * PIXEL_BYTES;
        self.pixmap.data_as_u8_slice_mut().chunks_exact_mut(stride)
    }

    fn render(&mut self, shapes: &Shapes, mut start: TargetInit) {
        for stage in shapes.0.split_inclusive(|shape| matches!(shape, Shape::Hatching(_))) {
            let (hatching, polygons) = match stage.split_last() {
                Some((Shape::Hatching(hatching), polygons)) => (Some(hatching), polygons),
                _ => (None, stage),
            };
            self.rasterise(polygons, std::mem::replace(&mut start, TargetInit::SrcOver));
            if let Some(hatching) = hatching.filter(|hatching| hatching.reaches(&self.rows)) {
                let columns = self.columns();
                hatching.paint(self.pixmap.data_as_u8_slice_mut(), &columns, &self.rows);
            }
        }
        // With no shapes, the paper is still to be laid.
        self.rasterise(&[], start);
    }

    fn rasterise(&mut self, shapes: &[Shape], target_init: TargetInit) {
        if matches!(target_init, TargetInit::SrcOver) && !shapes.iter().any(|shape| shape.reaches(&self.rows)) {
            return;
        }
        let size = Some((self.pixmap.width(), self.pixmap.height()));
        self.context.reset_with(ResetOptions { size, ..Default::default() });
        self.context.set_transform(Affine::translate((-f64::from(self.left), -f64::from(self.rows.start))));
        self.record(shapes);
        self.context.flush();
        let settings = RasterizerSettings { target_init, ..Default::default() };
        self.context.render_with(&mut self.pixmap, &mut Resources::new(), settings);
    }

    fn record(&mut self, shapes: &[Shape]) {
        for shape in shapes {
            match shape {
                Shape::Fill(polygon, colour) if shape.reaches(&self.rows) => {
                    self.context.set_paint(paint(*colour));
                    self.with_path(polygon, RenderContext::fill_path);
                }
                Shape::Clip(polygon, inside) if shape.reaches(&self.rows) => {
                    self.with_path(polygon, RenderContext::push_clip_path);
                    self.record(&inside.0);
                    self.context.pop_clip();
                }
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
