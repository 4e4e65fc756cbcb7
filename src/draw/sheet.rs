//! What surrounds a map: its frame, title, legend, scale and north arrow.

use kurbo::{Affine, Point, Rect};

use super::fonts::Font;
use super::lettering::Lettering;
use super::style::Palette;
use super::{Mark, path};
use crate::geometry::Bounds;
use crate::model::Units;

const NARROWEST: f64 = 22.0;
const LEGEND_COLUMNS: usize = 5;
/// In the sheet's own unit.
const ROW: f64 = 1.45;
const HEAD: f64 = 4.2;
const COMPASS_WIDTH: f64 = 9.5;
/// From the middle of a legend's picture to its name, and from the end of a name to the middle of the next picture.
const NAME_OFFSET: f64 = 0.9;
const NAME_MARGIN: f64 = 1.55;
pub const BAR_CELLS: u32 = 3;

pub struct MapSheet {
    /// Whole cells, so that cell (0, 0) falls on a whole pixel.
    pub view: Rect,
    map: Rect,
    /// The size of lettering in cells, which grows with the map so that it prints about the same.
    unit: f64,
    columns: usize,
}

impl MapSheet {
    pub fn around(cells: Bounds, legend_entries: usize) -> Self {
        Self::holding(cells.grown(2).rect(), legend_entries, LEGEND_COLUMNS)
    }

    pub fn with_long_legend(cells: Bounds, legend_entries: usize) -> Self {
        Self::holding(cells.grown(2).rect(), legend_entries, LEGEND_COLUMNS + 1)
    }

    /// With a narrow margin, and room for long names in the legend.
    pub fn close_round(cells: Bounds, legend_entries: usize) -> Self {
        Self::holding(cells.rect().inflate(0.5, 1.0), legend_entries, 3)
    }

    /// With no room for a legend.
    pub fn bare(cells: Bounds) -> Self {
        let sheet = Self::holding(cells.rect().inflate(0.5, 0.0), 0, 1);
        Self { view: Rect { y1: sheet.map.y1 + 2.0, ..sheet.view }, ..sheet }
    }

    fn holding(map: Rect, legend_entries: usize, columns: usize) -> Self {
        let map = map.inflate(((NARROWEST - map.width()) / 2.0).max(0.0).ceil(), 0.0);
        let unit = (map.width() / 42.0).min(1.4);
        let legend = ROW * legend_entries.div_ceil(columns).max(2) as f64 + 1.5;
        Self {
            view: Rect::new(map.x0 - 1.0, map.y0 - HEAD * unit - 0.5, map.x1 + 1.0, map.y1 + legend * unit + 0.5)
                .expand(),
            map,
            unit,
            columns,
        }
    }

    pub fn title(&self, above: &str, title: &str, palette: &Palette) -> Vec<Mark> {
        let (unit, ink) = (self.unit, palette.margin_ink);
        let middle = self.map.center().x;
        let top = self.map.y0 - HEAD * unit;
        let heading =
            Lettering::of_name(above, Font::Plain, 0.95 * unit, &palette.fonts).within(self.map.width() * 0.7);
        let rule = |side: f64| {
            let from = middle + side * (heading.width / 2.0 + 0.7 * unit);
            (Point::new(from, top + 1.3 * unit), Point::new(from + side * 3.0 * unit, top + 1.3 * unit))
        };
        let frame = |inset: f64, width: f64| {
            let Rect { x0, y0, x1, y1 } = self.view.inset(-inset);
            Mark::Line(path::rectangle(x0, y0, x1, y1), ink, width * unit)
        };
        vec![
            frame(0.25, 0.1),
            frame(0.25 + 0.2 * unit, 0.03),
            Mark::Line(path::segments([rule(-1.0), rule(1.0)]), ink, 0.04 * unit),
            heading.centred(Point::new(middle, top + 1.3 * unit), ink, None),
            Lettering::of_name(title, Font::Title, 2.1 * unit, &palette.fonts).within(self.map.width() - 2.0).centred(
                Point::new(middle, top + 3.1 * unit),
                ink,
                None,
            ),
        ]
    }

    /// Each entry is a picture, about one cell square round the origin, and its name.
    pub fn legend(&self, entries: Vec<(Vec<Mark>, impl AsRef<str>)>, palette: &Palette) -> Vec<Mark> {
        let (unit, ink) = (self.unit, palette.margin_ink);
        let top = self.map.y1 + 0.2 * unit;
        let mut marks =
            vec![Mark::Line(path::segments([((self.map.x0 + 0.5, top), (self.map.x1 - 0.5, top))]), ink, 0.04 * unit)];
        let scale_width = (COMPASS_WIDTH * unit).max(3.0 * unit + 5.0);
        let letter = |name: &str| Lettering::of_name(name, Font::Plain, 0.78 * unit, &palette.fonts);
        let names = Vec::from_iter(entries.iter().map(|(_, name)| letter(name.as_ref())));
        let room = (self.map.width() - 1.0 - scale_width).min(40.0 * unit);
        let widths = Vec::from_iter(names.iter().map(|name| name.width / unit));
        let (lefts, shrunk) = legend_columns(&widths, self.columns, room / unit);
        for (i, ((picture, _), name)) in entries.into_iter().zip(names).enumerate() {
            let at = Point::new(
                self.map.x0 + 0.5 + unit * (0.7 + lefts[i % self.columns]),
                top + unit * (1.15 + ROW * (i / self.columns) as f64),
            );
            let place = Affine::translate(at.to_vec2()) * Affine::scale(unit);
            marks.push(Mark::Fill(path::rectangle(-0.62, -0.62, 0.62, 0.62), palette.floor).transformed(place));
            marks.extend(picture.into_iter().map(|mark| mark.transformed(place)));
            let width = name.width * shrunk;
            marks.push(name.within(width).starting(at + (NAME_OFFSET * unit, 0.0), ink, None));
        }
        marks
    }

    /// The scale of a map with a grid, and the north arrow.
    pub fn compass(&self, feet_per_cell: u32, units: Units, palette: &Palette) -> Vec<Mark> {
        let (length, note) = (format!("{} ft", BAR_CELLS * feet_per_cell), format!("1 square = {feet_per_cell} ft"));
        self.scale_and_north(&length, &note, units, palette)
    }

    /// A bar of `BAR_CELLS` cells with its length and a note, and the north arrow.
    pub fn scale_and_north(&self, length: &str, note: &str, units: Units, palette: &Palette) -> Vec<Mark> {
        let [length, note] = [length, note].map(|text| units.apply(text).into_owned());
        let (unit, ink) = (self.unit, palette.margin_ink);
        let rose = Point::new(self.map.x1 - 0.5 - 1.2 * unit, self.map.y1 + 2.6 * unit);
        let place = Affine::translate(rose.to_vec2()) * Affine::scale(unit);
        let needle = |side: f64| path::polygon([(0.0, -1.15), (0.42 * side, 0.85), (0.0, 0.45)]);
        let arrow = [Mark::Line(path::circle((0.0, 0.1), 0.72), ink, 0.04), Mark::Fill(needle(-1.0), ink)];
        let arrow = arrow.into_iter().chain(Mark::outlined(needle(1.0), palette.paper, ink, 0.05));
        let mut marks: Vec<Mark> = arrow.map(|mark| mark.transformed(place)).collect();
        marks.push(Lettering::new("N", Font::Bold, 0.85 * unit).centred(rose - (0.0, 1.62 * unit), ink, None));

        let (left, top) = (rose.x - 2.6 * unit - f64::from(BAR_CELLS), rose.y - 0.65 * unit);
        for cell in 0..BAR_CELLS {
            let x = left + f64::from(cell);
            let fill = if cell % 2 == 0 { ink } else { palette.paper };
            marks.extend(Mark::outlined(path::rectangle(x, top, x + 1.0, top + 0.28 * unit), fill, ink, 0.04 * unit));
        }
        let words = [
            ("0".to_owned(), 0.0, -0.55),
            (length, f64::from(BAR_CELLS), -0.55),
            (note, f64::from(BAR_CELLS) / 2.0, 1.05),
        ];
        marks.extend(words.map(|(words, x, y)| {
            Lettering::new(&words, Font::Plain, 0.72 * unit).centred(Point::new(left + x, top + y * unit), ink, None)
        }));
        marks
    }
}

/// Where each column starts, each being as wide as its longest name, and the scale at which the names then fit.
fn legend_columns(names: &[f64], columns: usize, room: f64) -> (Vec<f64>, f64) {
    let longest = |column: usize| names.iter().skip(column).step_by(columns).copied().fold(0.0, f64::max);
    let longest = Vec::from_iter((0..columns.min(names.len())).map(longest));
    let (count, lettered) = (longest.len() as f64, longest.iter().sum::<f64>());
    let for_names = room - count * (NAME_OFFSET + NAME_MARGIN);
    let (scale, spare) = ((for_names / lettered).min(1.0), ((for_names - lettered) / count).clamp(0.0, 1.5));
    let widths = longest.iter().map(|name| name * scale + NAME_OFFSET + NAME_MARGIN + spare);
    (widths.scan(0.0, |left, width| Some(std::mem::replace(left, *left + width))).collect(), scale)
}
