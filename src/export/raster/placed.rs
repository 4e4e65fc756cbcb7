//! A bitmap in its place among a picture's pixels.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Affine, Rect};
use vello_cpu::{Image, ImageSource, Pixmap, RenderContext};

use super::{PIXEL_BYTES, channels};
use crate::draw::Bitmap;

/// One whose pixels are the picture's own size, so that its rows need only be copied.
pub struct Pasted {
    bitmap: Arc<Bitmap>,
    corner: (i64, i64),
}

impl Pasted {
    /// `place` is in pixels.
    pub fn at(bitmap: &Arc<Bitmap>, place: Rect) -> Option<Self> {
        let fits = |length: f64, pixels: u32| (length - f64::from(pixels)).abs() < 1.0;
        let corner = (place.x0.round() as i64, place.y0.round() as i64);
        (fits(place.width(), bitmap.size.0) && fits(place.height(), bitmap.size.1))
            .then(|| Self { bitmap: bitmap.clone(), corner })
    }

    pub fn reaches(&self, rows: &Range<u32>) -> bool {
        self.corner.1 < rows.end.into() && self.corner.1 + i64::from(self.bitmap.size.1) > rows.start.into()
    }

    /// `pixels` are these rows of the picture.
    pub fn paint(&self, pixels: &mut [u8], rows: &Range<u32>) {
        let (stride, channels) = (pixels.len() / rows.len(), self.bitmap.channels);
        let apart = |offset: i64| (offset.max(0) as usize, (-offset).max(0) as usize);
        let ((left, cut_left), (top, cut_top)) = (apart(self.corner.0), apart(self.corner.1 - i64::from(rows.start)));
        let width =
            (stride / PIXEL_BYTES).saturating_sub(left).min((self.bitmap.size.0 as usize).saturating_sub(cut_left));
        let pairs = pixels.chunks_exact_mut(stride).skip(top).zip(self.bitmap.rows().skip(cut_top));
        for (row, own) in pairs.filter(|_| width > 0) {
            let own = &own[cut_left * channels..][..width * channels];
            channels::widen(own, &mut row[left * PIXEL_BYTES..][..width * PIXEL_BYTES]);
        }
    }
}

/// One that the rasteriser must scale or clip.
pub struct ScaledPicture {
    image: Image,
    to_place: Affine,
    place: Rect,
}

impl ScaledPicture {
    /// `place` is in pixels.
    pub fn over(bitmap: &Bitmap, place: Rect) -> Self {
        let (width, height) = bitmap.size;
        let mut pixmap = Pixmap::new(width as u16, height as u16);
        channels::widen(&bitmap.bytes, pixmap.data_as_u8_slice_mut());
        let scale = Affine::scale_non_uniform(place.width() / f64::from(width), place.height() / f64::from(height));
        let image = Image { image: ImageSource::Pixmap(Arc::new(pixmap)), sampler: Default::default() };
        Self { image, to_place: scale.then_translate(place.origin().to_vec2()), place }
    }

    pub fn reaches(&self, rows: &Range<u32>) -> bool {
        self.place.y0 < rows.end.into() && self.place.y1 > rows.start.into()
    }

    pub fn record(&self, context: &mut RenderContext) {
        context.set_paint(self.image.clone());
        context.set_paint_transform(self.to_place);
        context.fill_rect(&self.place);
    }
}
