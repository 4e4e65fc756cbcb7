//! The scraps of map that lead to buried treasure.

use std::collections::BTreeMap;

use kurbo::{Affine, Rect};

use super::chart::RegionChart;
use super::survey::RegionView;
use super::{CELLS_PER_HEX, country};
use crate::draw::{Mark, OwnFonts, Scene, Style, path};
use crate::geometry::Hex;
use crate::model::Adventure;

/// A scrap has no names or numbers.
const SHOWN: [&str; 4] = ["ground", "water", "terrain", "roads"];
/// In hexes.
const SIZE: (f64, f64) = (5.4, 4.6);
const ARM: f64 = 0.2;

/// The country round each hex, with a cross on it.
pub fn treasure_maps(adventure: &Adventure, hexes: &[Hex], style: Style) -> BTreeMap<Hex, Scene> {
    let Some(region) = adventure.region.as_ref().filter(|_| !hexes.is_empty()) else { return BTreeMap::new() };
    let climate = adventure.settings.climate();
    let (chart, to_cells) =
        (RegionChart::new(RegionView::of_traveller(region), climate, style), Affine::scale(CELLS_PER_HEX));
    let scaled = |marks: Vec<Mark>| marks.into_iter().map(|mark| mark.transformed(to_cells)).collect();
    let layers = country(&chart, &OwnFonts::default()).into_iter().filter(|(name, _)| SHOWN.contains(name));
    let whole = Scene {
        title: "A treasure map".to_owned(),
        view: to_cells.transform_rect_bbox(chart.frame),
        cell_px: 48,
        number_size: 1.0,
        paper: chart.tints.blank,
        is_grey: style == Style::Ink,
        layers: layers.map(|(name, marks)| (name, scaled(marks))).collect(),
    };
    let scrap = |&hex: &Hex| {
        let (at, middles) = (hex.centre(), chart.frame.inflate(-SIZE.0 / 2.0, -SIZE.1 / 2.0));
        let middle = (at.x.max(middles.x0).min(middles.x1), at.y.max(middles.y0).min(middles.y1));
        let mut scrap = whole.cropped(to_cells.transform_rect_bbox(Rect::from_center_size(middle, SIZE)));
        let cross = path::segments([(at - (ARM, ARM), at + (ARM, ARM)), (at - (ARM, -ARM), at + (ARM, -ARM))]);
        let strokes =
            vec![Mark::Line(cross.clone(), chart.tints.blank, 0.24), Mark::Line(cross, chart.tints.ink, 0.09)];
        scrap.layers.push(("cross", scaled(strokes)));
        (hex, scrap)
    };
    hexes.iter().map(scrap).collect()
}
