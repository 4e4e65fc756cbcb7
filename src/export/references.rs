//! Maps of a stored adventure, against the pictures in `tests/pictures`. No change to the generator reaches them.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage};

use super::png;
use crate::draw::{self, Audience, Look, Scene, Season, Style, Time};
use crate::model::{Adventure, MapId};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const REFRESH: &str = "REFRESH_PICTURES";
/// Processors round differently, by less than this in any channel.
const TOLERANCE: u8 = 12;
const CELL_PX: u32 = 16;
const SQUARE_PX: u32 = 14;

fn stored() -> Adventure {
    let (folder, zipped) = (tempfile::tempdir().unwrap(), include_bytes!("../../tests/pictures/adventure.zip"));
    zip::ZipArchive::new(Cursor::new(zipped)).unwrap().extract(folder.path()).unwrap();
    crate::folder::load(folder.path()).unwrap()
}

fn scenes(adventure: &Adventure) -> Vec<(&'static str, Scene)> {
    let site = MapId::Site("tents-of-godith-pettifer".into());
    let sheet = |style: Style| {
        let scene = draw::map(adventure, &MapId::Level(1), Audience::Dm, style.into(), &Default::default()).unwrap();
        Scene { cell_px: CELL_PX, ..scene }
    };
    let bare = |map: &MapId, look: Look| draw::tabletop::of_map(adventure, map).unwrap().1(look, SQUARE_PX);
    let painted = Look::from(Style::Painted);
    vec![
        ("level-ink", sheet(Style::Ink)),
        ("level-colour", sheet(Style::Colour)),
        ("level-classic", sheet(Style::Classic)),
        ("level-painted", bare(&MapId::Level(1), painted)),
        ("site-ink", bare(&site, Style::Ink.into())),
        ("site-colour", bare(&site, Style::Colour.into())),
        ("site-painted", bare(&site, painted)),
        ("site-winter-night", bare(&site, Look { time: Time::Night, season: Season::Winter, grid: false, ..painted })),
    ]
}

/// The expected picture, the pixels that differ in red, and the actual one, side by side. Nothing, if none differ.
fn comparison(expected: &RgbImage, actual: &RgbImage) -> Option<RgbImage> {
    let (width, height) = (expected.width().max(actual.width()), expected.height().max(actual.height()));
    let (mut sheet, mut differs) = (RgbImage::new(3 * width, height), false);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let [old, new] = [expected, actual].map(|picture| picture.get_pixel_checked(x, y).copied());
        let is_same = old.zip(new).is_some_and(|(old, new)| (0..3).all(|i| old[i].abs_diff(new[i]) <= TOLERANCE));
        let [old, new] = [old, new].map(|pixel| pixel.unwrap_or(Rgb([0; 3])));
        let marked = if is_same { Rgb([192 + old[1] / 4; 3]) } else { Rgb([255, 0, 0]) };
        (0..).zip([old, marked, new]).for_each(|(panel, pixel)| sheet.put_pixel(panel * width + x, y, pixel));
        differs |= !is_same;
    }
    differs.then_some(sheet)
}

#[test]
fn maps_look_as_their_reference_pictures_do() {
    let (references, reports) = (Path::new(ROOT).join("tests/pictures"), Path::new(ROOT).join("target/pictures"));
    let mut changed = Vec::new();
    for (name, scene) in scenes(&stored()) {
        let (file, actual) = (format!("{name}.png"), image::load_from_memory(&png::write(&scene).unwrap()).unwrap());
        let expected = image::open(references.join(&file)).map(|picture| picture.to_rgb8()).unwrap_or_default();
        let Some(sheet) = comparison(&expected, &actual.to_rgb8()) else { continue };
        if std::env::var_os(REFRESH).is_some() {
            let file = fs::File::create(references.join(file)).unwrap();
            actual
                .write_with_encoder(PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Adaptive))
                .unwrap();
        } else {
            fs::create_dir_all(&reports).unwrap();
            sheet.save(reports.join(file)).unwrap();
            changed.push(name);
        }
    }
    let shown = format!("{} has each as expected, where it differs, and as it is", reports.display());
    assert!(changed.is_empty(), "{changed:?} have changed. {shown}. To accept them, run this with {REFRESH}=1");
}

#[test]
fn one_pixel_or_another_size_is_a_difference_but_rounding_is_not() {
    let plain = |width: u32, grey: u8| RgbImage::from_pixel(width, 4, Rgb([grey; 3]));
    let mut spotted = plain(4, 100);
    spotted.put_pixel(1, 2, Rgb([100, 100, 140]));
    assert_eq!(comparison(&plain(4, 100), &spotted).unwrap().get_pixel(5, 2).0, [255, 0, 0]);
    assert!(
        comparison(&plain(4, 100), &plain(5, 100)).is_some() && comparison(&plain(4, 100), &plain(4, 102)).is_none()
    );
}
