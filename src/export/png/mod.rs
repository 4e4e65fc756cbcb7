//! Scenes and rows of pixels as PNGs.

mod nested;
mod scanlines;
mod stitch;

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::raster::{Band, Shapes, bands};
use crate::draw::Scene;
use crate::error::Error;
use stitch::{Stitched, Stretch};

pub fn write(scene: &Scene) -> Result<Vec<u8>, Error> {
    let shapes = Shapes::of_layers(scene, 0..scene.layers.len());
    let (png, (width, height)) = (Encoder::new(scene)?, scene.size_px());
    let add = |band: &mut Band, rows| {
        band.paint(rows, scene.paper, &shapes);
        png.add(band)
    };
    bands(0..height).par_bridge().try_for_each_init(|| Band::new(width), add)?;
    png.finish()
}

/// The bottom layers that the two have in common are drawn once.
pub fn write_both(first: &Scene, second: &Scene) -> Result<[Vec<u8>; 2], Error> {
    let shared = first.layers_in_common(second);
    if shared == 0 {
        let (first, second) = rayon::join(|| write(first), || write(second));
        return Ok([first?, second?]);
    }
    let (base, (width, height)) = (Shapes::of_layers(first, 0..shared), first.size_px());
    let tops = [first, second].map(|scene| Shapes::of_layers(scene, shared..scene.layers.len()));
    let pngs = (Encoder::new(first)?, Encoder::new(second)?);
    let add = |(band, copy): &mut (Band, Band), rows| {
        band.paint(rows, first.paper, &base);
        copy.copy(band);
        band.paint_over(&tops[0]);
        copy.paint_over(&tops[1]);
        pngs.0.add(band).and_then(|()| pngs.1.add(copy))
    };
    bands(0..height).par_bridge().try_for_each_init(|| (Band::new(width), Band::new(width)), add)?;
    Ok([pngs.0.finish()?, pngs.1.finish()?])
}

/// A PNG of a scene's size. Any thread may add any band, and the file is the same.
pub struct Encoder {
    size: (u32, u32),
    is_grey: bool,
    stream: Mutex<Stream>,
}

struct Stream {
    stitched: Stitched,
    next_row: u32,
    /// The bands that came before their turn, by their first rows: the row after each, and its data.
    early: BTreeMap<u32, (u32, Stretch)>,
    spare_lines: Vec<Vec<u8>>,
}

impl Encoder {
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let (width, height) = scene.size_px();
        let usual_bytes = width as usize * height as usize / if scene.is_grey { 8 } else { 2 };
        let stitched = Stitched::with_room_for(usual_bytes).map_err(failed)?;
        let stream = Stream { stitched, next_row: 0, early: BTreeMap::new(), spare_lines: Vec::new() };
        Ok(Self { size: (width, height), is_grey: scene.is_grey, stream: Mutex::new(stream) })
    }

    fn stream(&self) -> MutexGuard<'_, Stream> {
        self.stream.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lines_of(&self, band: &Band) -> Vec<u8> {
        let mut lines = self.stream().spare_lines.pop().unwrap_or_default();
        scanlines::fill(&mut lines, band.rows(), self.is_grey);
        lines
    }

    pub fn add(&self, band: &Band) -> Result<(), Error> {
        let (lines, mut stretch) = (self.lines_of(band), Stretch::default());
        stretch.compress(&lines).map_err(failed)?;
        let stream = &mut *self.stream();
        stream.spare_lines.push(lines);
        stream.early.insert(band.span().start, (band.span().end, stretch));
        while let Some((end, stretch)) = stream.early.remove(&stream.next_row) {
            stream.stitched.add(&stretch);
            stream.next_row = end;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>, Error> {
        let wrap = || {
            let data = self.stream.into_inner().unwrap_or_else(PoisonError::into_inner).stitched.finish();
            let mut file = Vec::with_capacity(data.len() + 100);
            let mut header = png::Encoder::new(&mut file, self.size.0, self.size.1);
            header.set_color(if self.is_grey { png::ColorType::Grayscale } else { png::ColorType::Rgb });
            let mut chunks = header.write_header()?;
            chunks.write_chunk(png::chunk::IDAT, &data)?;
            chunks.finish()?;
            Ok(file)
        };
        wrap().map_err(failed)
    }
}

fn failed(cause: io::Error) -> Error {
    Error::generation(format!("cannot encode a PNG: {cause}"))
}

#[cfg(test)]
mod tests {
    use kurbo::{Rect, Shape};

    use super::*;
    use crate::draw::{Colour, Mark};
    use crate::export::raster::PIXEL_BYTES;

    fn discs(top: u32, paper: u32) -> Scene {
        let disc = |x: f64, hex: u32| {
            let outline = kurbo::Circle::new((x, 2.0), 1.5).to_path(0.01);
            ("disc", vec![Mark::Fill(outline, Colour::rgb(hex).faded(200))])
        };
        Scene {
            title: String::new(),
            view: Rect::new(0.0, 0.0, 5.0, 4.0),
            cell_px: 37,
            number_size: 1.0,
            paper: Colour::rgb(paper),
            is_grey: false,
            layers: vec![disc(2.0, 0x204060), disc(3.0, top), disc(4.0, 0x808000)],
        }
    }

    fn decoded(png: &[u8]) -> Vec<u8> {
        image::load_from_memory(png).unwrap().into_bytes()
    }

    #[test]
    fn a_png_holds_the_pixels_that_were_painted_whatever_its_width() {
        for (cell_px, is_grey) in [1, 36, 37, 38, 39].into_iter().flat_map(|px| [(px, false), (px, true)]) {
            let scene = Scene { cell_px, is_grey, ..discs(0xff0000, 0xeeddcc) };
            let (shapes, (width, height)) = (Shapes::of(&scene), scene.size_px());
            let (mut band, mut painted) = (Band::new(width), Vec::<u8>::new());
            for rows in bands(0..height) {
                band.paint(rows, scene.paper, &shapes);
                let pixels = band.rows().flat_map(|row| row.chunks(PIXEL_BYTES));
                painted.extend(pixels.flat_map(|pixel| &pixel[..if is_grey { 1 } else { 3 }]));
            }
            assert!(decoded(&write(&scene).unwrap()) == painted, "{cell_px} px, grey: {is_grey}");
        }
    }

    #[test]
    fn bands_may_come_in_any_order() {
        let scene = discs(0xff0000, 0xeeddcc);
        let (shapes, png, (width, height)) = (Shapes::of(&scene), Encoder::new(&scene).unwrap(), scene.size_px());
        let mut band = Band::new(width);
        for rows in Vec::from_iter(bands(0..height)).into_iter().rev() {
            band.paint(rows, scene.paper, &shapes);
            png.add(&band).unwrap();
        }
        assert!(png.finish().unwrap() == write(&scene).unwrap());
    }

    #[test]
    fn pictures_that_share_layers_look_as_they_do_alone() {
        let first = discs(0xff0000, 0xffffff);
        for (second, shared) in [(discs(0x00ff00, 0xffffff), 1), (discs(0xff0000, 0xeeddcc), 0), (first.clone(), 3)] {
            assert_eq!(first.layers_in_common(&second), shared);
            for (png, scene) in write_both(&first, &second).unwrap().iter().zip([&first, &second]) {
                let differences = decoded(png).into_iter().zip(decoded(&write(scene).unwrap()));
                assert!(differences.map(|(a, b)| a.abs_diff(b)).max().unwrap() <= 2);
            }
        }
    }
}
