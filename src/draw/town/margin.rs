//! The list of keyed places under the map, and the legend's pictures.

use kurbo::{Point, Vec2};

use super::country::ploughed;
use super::labels::badge;
use super::letters::{LetterStyle, TypeCase};
use super::roofs::Roofs;
use super::{View, around, shape, trees, works};
use crate::content::english::capitalised;
use crate::draw::fonts::Font;
use crate::draw::style::Palette;
use crate::draw::{Mark, path};
use crate::geometry::polygon::oblong;
use crate::model::region::Crossing;
use crate::model::town::HALF_MAP;

const COLUMNS: usize = 4;
/// In cells.
const ROW: f64 = 1.15;

/// In whole cells.
pub fn key_height(places: usize) -> i32 {
    (places.div_ceil(COLUMNS) as f64 * ROW + 0.2).ceil() as i32
}

/// The map's border, and the places down the columns under it.
pub fn key(view: &View, case: &mut TypeCase, places: usize, palette: &Palette) -> Vec<Mark> {
    let ([x, y], rows) = (HALF_MAP.map(f64::from), places.div_ceil(COLUMNS));
    let (column, ink) = (2.0 * x / COLUMNS as f64, palette.margin_ink);
    let mut marks = vec![Mark::Line(path::rectangle(-x, -y, x, y), ink, 0.09)];
    for (i, &(number, place)) in view.places.iter().enumerate() {
        let at = Point::new(0.55 - x + column * (i / rows) as f64, y + 1.15 + ROW * (i % rows) as f64);
        let says_what_it_is = place.name.to_lowercase().contains(&place.label);
        let words = if says_what_it_is { place.name.clone() } else { format!("{} ({})", place.name, place.label) };
        marks.extend(badge(view, case, number, at, 1.0));
        let (words, full) = (capitalised(&words), LetterStyle { font: Font::Plain, size: 0.76, ink, halo: None });
        let how = LetterStyle { size: full.size * ((column - 1.7) / case.width(&words, full)).min(1.0), ..full };
        let middle = at + (0.75 + case.width(&words, how) / 2.0, 0.0);
        marks.push(case.centred(&words, how, middle));
    }
    marks
}

pub fn legend(view: &View) -> Vec<(Vec<Mark>, &'static str)> {
    const PEN: f64 = 0.045;
    let (layout, tints, east) = (view.layout, &view.tints, Vec2::new(1.0, 0.0));
    let (plot, across) = (around(Point::ZERO, 0.58), [Point::new(-0.48, 0.0), Point::new(0.48, 0.0)]);
    let patch = |fill, lines, colour| -> Vec<Mark> {
        Mark::outlined(shape(&plot), fill, tints.ink, PEN * 0.7)
            .into_iter()
            .chain([Mark::Line(lines, colour, PEN)])
            .collect()
    };
    let roof = |is_keyed| {
        let mut roofs = Roofs::default();
        roofs.add(&oblong(Point::ZERO, east, 0.52, 0.34), false);
        roofs.marks(view, is_keyed, 0, PEN).to_vec()
    };
    let dots = [(-0.26, -0.26), (0.26, -0.26), (-0.26, 0.26), (0.26, 0.26)];
    let mut orchard = patch(tints.grass, Default::default(), tints.ink);
    orchard.extend(Mark::outlined(
        dots.into_iter().flat_map(|at| path::circle(at, 0.16)).collect(),
        tints.trees[1],
        tints.ink,
        PEN * 0.7,
    ));
    let mut entries = vec![
        (roof(false), "House"),
        (roof(true), "Keyed place"),
        (patch(tints.grain[0], ploughed(&plot, 0.22), tints.faint), "Field"),
        (orchard, "Orchard"),
        (
            Mark::outlined(trees::crown(Point::ZERO, 0.48, &mut view.stream(0)), tints.trees[1], tints.ink, PEN)
                .to_vec(),
            "Trees",
        ),
        (
            patch(tints.grass, dots.into_iter().flat_map(|at| works::cross(at.into(), 0.17)).collect(), tints.ink),
            "Graveyard",
        ),
    ];
    entries.extend(layout.wall.as_ref().map(|wall| match wall.is_stone {
        true => {
            let parts = [shape(&oblong(Point::ZERO, east, 0.58, 0.13)), path::circle(Point::ZERO, 0.3)];
            (
                parts.into_iter().flat_map(|part| Mark::outlined(part, tints.stone, tints.ink, PEN * 1.6)).collect(),
                "Wall, tower",
            )
        }
        false => (works::stakes(view, [&across[..]].into_iter(), 0.21, PEN).to_vec(), "Palisade"),
    }));
    let over_water = |deck, fill| {
        let mut marks = vec![Mark::Fill(shape(&plot), tints.water)];
        marks.extend(Mark::outlined(deck, fill, tints.ink, PEN));
        marks
    };
    entries.extend(layout.bridges.first().map(|_| match layout.crossing {
        Crossing::Bridge => (over_water(path::rectangle(-0.58, -0.18, 0.58, 0.18), tints.street), "Bridge"),
        Crossing::Ford => (
            over_water(
                [-0.36, 0.0, 0.36].into_iter().flat_map(|x| path::circle((x, 0.0), 0.12)).collect(),
                tints.stone,
            ),
            "Ford",
        ),
        Crossing::Ferry => (over_water(path::rectangle(-0.32, -0.2, 0.32, 0.2), tints.timber), "Ferry"),
    }));
    entries.extend(
        layout.piers.first().map(|_| (over_water(path::rectangle(-0.12, -0.58, 0.12, 0.3), tints.timber), "Pier")),
    );
    entries
}
