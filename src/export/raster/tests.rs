use std::sync::Arc;

use kurbo::{Rect, Shape};

use super::*;
use crate::draw::Mark;
use crate::export::{png, svg};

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

fn greatest_difference(a: &Bitmap, b: &Bitmap) -> u8 {
    assert_eq!(a.size, b.size);
    a.bytes.iter().zip(&b.bytes).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn a_png_holds_the_pixels_that_were_painted() {
    for (cell_px, is_grey) in [1, 37, 38].into_iter().flat_map(|px| [(px, false), (px, true)]) {
        let scene = Scene { cell_px, is_grey, ..discs(0xff0000, 0xeeddcc) };
        let decoded = image::load_from_memory(&png::write(&scene).unwrap()).unwrap();
        assert!(decoded.color().has_color() != is_grey && decoded.into_bytes() == pixels(&scene).bytes);
    }
}

#[test]
fn pictures_that_share_layers_look_as_they_do_alone() {
    let first = discs(0xff0000, 0xffffff);
    assert!(pixels_of_both(&first, &discs(0xff0000, 0xeeddcc)).is_none());
    for (second, shared) in [(discs(0x00ff00, 0xffffff), 1), (first.clone(), 3)] {
        assert_eq!(first.layers_in_common(&second), shared);
        for (made, scene) in pixels_of_both(&first, &second).unwrap().iter().zip([&first, &second]) {
            assert!(greatest_difference(made, &pixels(scene)) <= 2);
        }
    }
}

#[test]
fn a_bitmap_shows_in_its_place_under_later_marks_whatever_part_is_in_view() {
    let whole = discs(0xff0000, 0xeeddcc);
    let bottom = pixels(&Scene { layers: whole.layers[..2].to_vec(), ..whole.clone() });
    let pasted = Mark::Bitmap(bottom, whole.view);
    let clipped = Mark::Clip(whole.view.inflate(9.0, 9.0).to_path(0.1), vec![pasted.clone()]);
    for view in
        [whole.view, Rect::new(1.0, 1.0, 4.0, 3.0), Rect::new(2.0, -2.0, 7.0, 3.0), Rect::new(6.0, 0.0, 8.0, 1.0)]
    {
        let expected = pixels(&Scene { view, ..whole.clone() });
        for mark in [&pasted, &clipped] {
            let layers = vec![("", vec![mark.clone()]), whole.layers[2].clone()];
            assert!(greatest_difference(&pixels(&Scene { view, layers, ..whole.clone() }), &expected) <= 3, "{view:?}");
        }
    }
}

#[test]
fn a_bitmap_is_scaled_to_cover_its_place() {
    let halves = Arc::new(Bitmap::rgb((2, 1), vec![200, 0, 0, 0, 0, 200]));
    let layers = vec![("", vec![Mark::Bitmap(halves, Rect::new(1.0, 0.0, 5.0, 4.0))])];
    let made = pixels(&Scene { cell_px: 2, layers, ..discs(0, 0xffffff) });
    let row = made.rows().nth(3).unwrap().as_chunks::<3>().0;
    assert_eq!([row[1], row[2], row[9]], [[255; 3], [200, 0, 0], [0, 0, 200]]);
}

#[test]
fn an_svg_holds_a_bitmap_as_the_jpeg_that_other_files_share() {
    use base64::Engine;
    let whole = discs(0xff0000, 0xeeddcc);
    let bitmap = pixels(&whole);
    let written = svg::write(&Scene { layers: vec![("", vec![Mark::Bitmap(bitmap.clone(), whole.view)])], ..whole });
    let held = written.split_once("data:image/jpeg;base64,").unwrap().1.split_once('"').unwrap().0;
    let jpeg = base64::engine::general_purpose::STANDARD.decode(held).unwrap();
    assert!(jpeg == **bitmap.jpeg.get().unwrap());
    let decoded = image::load_from_memory(&jpeg).unwrap().into_bytes();
    let error: usize = decoded.iter().zip(&bitmap.bytes).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(decoded.len() == bitmap.bytes.len() && error < 3 * decoded.len());
}
