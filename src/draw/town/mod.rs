//! A settlement's street map. It is drawn in feet, and scaled to the sheet's cells at the end.

mod country;
mod hill;
mod labels;
mod letters;
mod margin;
mod roofs;
mod streets;
mod tints;
mod trees;
mod water;
mod works;

use kurbo::{Affine, BezPath, Point};

use super::sheet::{BAR_CELLS, MapSheet};
use super::style::Palette;
use super::{Audience, Colour, Mark, OwnFonts, Scene, Style, path};
use crate::content::english::{capitalised, in_figures};
use crate::geometry::plots::Plots;
use crate::geometry::polygon::{self, oblong};
use crate::geometry::{Bounds, Cell, Noise, Vec2};
use crate::model::town::{HALF_MAP, LandUse, Town, TownLayout, TownPlace};
use crate::model::{Adventure, Settlement, TownSize};
use crate::seed::Stream;
use tints::TownTints;

/// The em of a place's number, in cells.
const NUMBER_SIZE: f64 = 0.72;
const USUAL_MOST_HIDDEN: usize = 2;

/// What each part of the drawing reads.
struct View<'a> {
    settlement: &'a Settlement,
    layout: &'a TownLayout,
    /// The places that this audience is shown, with their numbers.
    places: Vec<(u32, &'a TownPlace)>,
    tints: TownTints,
    /// A cell's side, in feet.
    cell: f64,
    /// The width of a roof's outline, in feet. Other lines are in proportion to it.
    pen: f64,
    plots: Plots<LandUse>,
    noise: Noise,
}

pub fn map(
    adventure: &Adventure,
    settlement: &Settlement,
    town: &Town,
    audience: Audience,
    style: Style,
    fonts: &OwnFonts,
) -> Scene {
    let (layout, palette) = (&town.layout, Palette::lettered(style, fonts));
    let cell = layout.cell();
    let climate = adventure.settings.climate();
    let view = View {
        settlement,
        layout,
        places: town.numbered().filter(|(_, place)| audience == Audience::Dm || !place.is_hidden).collect(),
        tints: TownTints::of(&palette, climate, settlement.size),
        cell,
        pen: (cell * 0.055).min(1.15 + cell * 0.01),
        plots: layout.plots(),
        noise: Noise::new(layout.ink),
    };
    let frame = layout.frame();
    let window = path::rectangle(frame.x0, frame.y0, frame.x1, frame.y1);
    let gardens = country::gardens(&view);
    let case = &mut letters::TypeCase::new(fonts);
    let (numbers, names) = labels::all(&view, case);
    let ground = [
        ("ground", country::ground(&view)),
        ("fields", country::fields(&view, &gardens)),
        ("streets-and-water", streets::draw(&view)),
        ("yards", works::yards(&view)),
        ("trees", trees::draw(&view, &gardens)),
        ("buildings", roofs::draw(&view)),
        ("walls", works::wall(&view)),
        ("labels", names),
        ("numbers", numbers),
    ];
    let place = Affine::scale(1.0 / cell) * Affine::translate(-frame.center().to_vec2());
    let to_cells = |marks| vec![Mark::Clip(window.clone(), marks).transformed(place)];
    let mut layers: Vec<_> = ground.into_iter().map(|(name, marks)| (name, to_cells(marks))).collect();

    // The sheet leaves two cells round what it is given. The key has room for some hidden places, whether
    // or not there are any, so that both audiences have one sheet.
    let public = view.places.iter().filter(|(_, place)| !place.is_hidden).count();
    let listed = view.places.len().max(public + USUAL_MOST_HIDDEN);
    let ([x, y], legend) = (HALF_MAP, margin::legend(&view));
    let sheet = Bounds::sized(Cell::new(2 - x - 1, 2 - y - 1), 2 * x - 2, 2 * y - 2 + margin::key_height(listed));
    let sheet = MapSheet::around(sheet, legend.len());
    let above = format!(
        "{} of {}  ·  Hex {}",
        capitalised(settlement.size.name()),
        in_figures(settlement.population),
        settlement.hex
    );
    layers.push(("key", margin::key(&view, case, listed, &palette)));
    layers.push(("title", sheet.title(&above, &settlement.name, &palette)));
    layers.push(("legend", sheet.legend(legend, &palette)));
    layers.push((
        "scale-and-north",
        sheet.scale_and_north(
            &format!("{:.0} ft", f64::from(BAR_CELLS) * cell),
            "",
            adventure.settings.wishes.units,
            &palette,
        ),
    ));
    Scene {
        title: settlement.name.clone(),
        view: sheet.view,
        cell_px: match settlement.size {
            TownSize::Village => 36,
            TownSize::SmallTown => 44,
            TownSize::LargeTown => 52,
            TownSize::City => 60,
        },
        number_size: NUMBER_SIZE,
        paper: palette.paper,
        is_grey: style == Style::Ink,
        layers,
    }
}

impl View<'_> {
    /// The same for both audiences, whatever else is drawn.
    fn stream(&self, part: u32) -> Stream {
        Stream::from_number(self.layout.ink.wrapping_add(part))
    }

    fn inked(&self, path: BezPath, pens: f64) -> Mark {
        Mark::Line(path, self.tints.ink, self.pen * pens)
    }

    fn outlined(&self, path: BezPath, fill: Colour, pens: f64) -> [Mark; 2] {
        Mark::outlined(path, fill, self.tints.ink, self.pen * pens)
    }

    fn is_in_town(&self, at: Point) -> bool {
        polygon::contains(&self.layout.edge, at)
    }

    /// Whether the ground round a point is dry and has nothing built on it.
    fn is_open(&self, at: Point, radius: f64) -> bool {
        self.plots.under(&around(at, radius), 0.0).next().is_none() && !self.layout.is_at_sea(at)
    }

    /// Points all over the map, one in each square of a grid, from the top down.
    fn scatter(&self, spacing: f64, rng: &mut Stream) -> Vec<Point> {
        let frame = self.layout.frame();
        let [columns, rows] = [frame.width(), frame.height()].map(|side| (side / 2.0 / spacing).ceil() as i32);
        let mut points = Vec::new();
        for row in -rows..=rows {
            for column in -columns..=columns {
                let stray = Vec2::new(rng.real(-0.3, 0.3) + f64::from(row % 2) / 2.0, rng.real(-0.3, 0.3));
                points.push(frame.center() + (Vec2::new(column.into(), row.into()) + stray) * spacing);
            }
        }
        points
    }
}

fn around(at: Point, radius: f64) -> Vec<Point> {
    oblong(at, Vec2::new(1.0, 0.0), radius, radius)
}

fn shape(ring: &[Point]) -> BezPath {
    path::polygon(ring.iter().copied())
}

fn course(line: &[Point]) -> BezPath {
    path::polyline(line.iter().copied())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::town::tests::{resettled, river_port};

    fn words(marks: &[Mark], found: &mut Vec<String>) {
        for mark in marks {
            match mark {
                Mark::Words(said, _) => found.push(said.to_lowercase()),
                Mark::Clip(_, marks) => words(marks, found),
                _ => {}
            }
        }
    }

    #[test]
    fn a_map_names_its_waters_its_quarters_and_where_each_road_leads() {
        for adventure in ["labels", "names"].map(|seed| resettled(seed, "bx", river_port)) {
            for (settlement, town) in adventure.settlements().iter().zip(&adventure.towns) {
                let mut found = Vec::new();
                map(&adventure, settlement, town, Audience::Players, Style::Ink, &OwnFonts::default())
                    .layers
                    .iter()
                    .for_each(|(_, marks)| words(marks, &mut found));
                let waters =
                    settlement.river.iter().map(|it| &it.name).chain(settlement.shore.iter().map(|it| &it.name));
                let places = settlement
                    .roads
                    .iter()
                    .map(|road| &road.towards)
                    .chain(town.layout.quarters.iter().map(|it| &it.name));
                for name in waters.chain(places) {
                    assert!(
                        found.iter().any(|label| label.ends_with(&name.to_lowercase())),
                        "{}: {name}",
                        settlement.name
                    );
                }
                let streets = town
                    .layout
                    .streets
                    .iter()
                    .filter(|street| found.contains(&street.name.to_lowercase()) && !street.name.is_empty());
                assert!(streets.count() >= 2, "{}", settlement.name);
            }
        }
    }
}
