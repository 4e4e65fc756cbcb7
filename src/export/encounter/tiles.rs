//! A battle map over several pages, at one inch to the square.

use std::collections::BTreeMap;

use serde_json::json;
use typst::foundations::Bytes;

use crate::draw::Scene;
use crate::error::Error;
use crate::export::{Paper, pdf, png};
use crate::geometry::Rect;

const TEMPLATE: &str = include_str!("../../../assets/book/tiles.typ");
const MM_PER_INCH: f64 = 25.4;
/// What a page keeps for its marks, its label and the printer's grip, across and down.
const MARGINS_INCHES: (f64, f64) = (0.85, 1.2);
/// How far each tile runs on past its own squares.
const OVERLAP_INCHES: f64 = 0.2;
/// Tiles are pixels, since each page would otherwise carry the whole drawing.
const DOTS_PER_INCH: u32 = 150;

pub fn write(picture: &Scene, name: &str, paper: Paper) -> Result<Vec<u8>, Error> {
    let (map, (short, long)) = (picture.view, paper.size_mm());
    let divide = |(width, height): (f64, f64)| {
        let fit = |mm: f64, margins: f64| (mm / MM_PER_INCH - margins - 2.0 * OVERLAP_INCHES).floor();
        let step = (fit(width, MARGINS_INCHES.0), fit(height, MARGINS_INCHES.1));
        ((map.width() / step.0).ceil() as u32, (map.height() / step.1).ceil() as u32, step, (width, height))
    };
    let [upright, turned] = [(short, long), (long, short)].map(divide);
    let (columns, rows, step, (width, height)) =
        if turned.0 * turned.1 < upright.0 * upright.1 { turned } else { upright };
    let mut files = BTreeMap::new();
    let mut tiles = Vec::new();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let own = Rect::from_origin_size((f64::from(column) * step.0, f64::from(row) * step.1), step).intersect(map);
        let shown = own.inflate(OVERLAP_INCHES, OVERLAP_INCHES).intersect(map);
        let file = format!("/{row}-{column}.png");
        files
            .insert(file.clone(), Bytes::new(png::write(&Scene { cell_px: DOTS_PER_INCH, ..picture.cropped(shown) })?));
        let [own, shown] = [own, shown].map(|part| [part.x0 - own.x0, part.y0 - own.y0, part.width(), part.height()]);
        tiles.push(json!({ "file": file, "row": row + 1, "column": column + 1, "own": own, "shown": shown }));
    }
    let data = json!({ "name": name, "width": width, "height": height, "rows": rows, "columns": columns, "step": step, "tiles": tiles });
    files.insert("/tiles.json".to_owned(), Bytes::from_string(data.to_string()));
    pdf::typeset(TEMPLATE, files)
}
