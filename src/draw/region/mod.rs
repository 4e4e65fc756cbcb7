//! The region's map. It is drawn in hexes, and scaled to the sheet's cells at the end.

mod chart;
mod glyphs;
mod icon;
mod icons;
mod labels;
mod landmarks;
mod legend;
mod scatter;
mod script;
mod sites;
mod space;
mod survey;
#[cfg(test)]
mod tests;
mod tints;
mod treasure;
mod waters;
mod ways;

use kurbo::{Affine, Vec2};

use super::sheet::{BAR_CELLS, MapSheet};
use super::style::Palette;
use super::{Audience, Mark, OwnFonts, Scene, Style, path};
use crate::content::english::capitalised;
use crate::geometry::{Bounds, Cell, polygon};
use crate::model::region::{MILES_PER_HEX, Region};
use crate::model::{Adventure, Climate, Terrain};
use crate::seed::Stream;
use chart::RegionChart;
use script::Script;
use space::LabelSpace;
use survey::RegionView;
pub use treasure::treasure_maps;
use waters::Waters;

/// So that the sheet's scale bar is one hex long.
const CELLS_PER_HEX: f64 = BAR_CELLS as f64;
/// The width that the picture of a region should have if it can, and its least and most pixels to a cell.
const WIDTH_PX: f64 = 2800.0;
const CELL_PX: [f64; 2] = [40.0, 72.0];
const LONGEST_SIDE_PX: f64 = 8192.0;
/// The most cells that the title and legend add.
const MARGINS: f64 = 30.0;

type Layers = Vec<(&'static str, Vec<Mark>)>;

/// The cells that the hexes take on the sheet, and the transform that puts them there.
pub fn placing(region: &Region) -> (Bounds, Affine) {
    let frame = chart::frame(&region.land);
    let [width, height] = [frame.width(), frame.height()].map(|hexes| (hexes * CELLS_PER_HEX).ceil() as i32);
    // The sheet leaves two cells round its map, and one is enough beside a ruled border.
    let cells = Bounds::sized(Cell::new(0, 0), width - 2, height - 2);
    let place = Affine::translate(cells.rect().center().to_vec2() - Vec2::new(0.0, 0.2))
        * Affine::scale(CELLS_PER_HEX)
        * Affine::translate(-frame.center().to_vec2());
    (cells, place)
}

pub fn map(adventure: &Adventure, region: &Region, audience: Audience, style: Style, fonts: &OwnFonts) -> Scene {
    let climate = adventure.settings.climate();
    let (chart, palette) =
        (RegionChart::new(RegionView::of(region, audience), climate, style), Palette::lettered(style, fonts));
    let (cells, place) = placing(region);
    let legend = legend::entries(&chart);
    let sheet = MapSheet::with_long_legend(cells, legend.len());
    let scaled = |marks: Vec<Mark>| marks.into_iter().map(|mark| mark.transformed(place)).collect();
    let mut layers: Layers = country(&chart, fonts).into_iter().map(|(name, marks)| (name, scaled(marks))).collect();

    let title = capitalised(&region.name);
    let above = match audience {
        Audience::Dm => adventure.story.title.clone(),
        Audience::Players => format!("As it is known in {}", adventure.story.town.name),
    };
    let miles = format!("{MILES_PER_HEX} miles");
    layers.push(("title", sheet.title(&above, &title, &palette)));
    layers.push(("legend", sheet.legend(legend, &palette)));
    layers.push((
        "scale-and-north",
        sheet.scale_and_north(&miles, &format!("1 hex = {miles}"), adventure.settings.wishes.units, &palette),
    ));
    // By the map's size and not the legend's, so that one audience's picture can be laid over the other's.
    let cell_px = (WIDTH_PX / sheet.view.width()).clamp(CELL_PX[0], CELL_PX[1]);
    Scene {
        title,
        view: sheet.view,
        cell_px: cell_px.min(LONGEST_SIDE_PX / (f64::from(cells.width().max(cells.height()) + 2) + MARGINS)) as u32,
        number_size: sites::KEY_SIZE * chart.scale * CELLS_PER_HEX,
        paper: palette.paper,
        is_grey: style == Style::Ink,
        layers,
    }
}

/// A tree or a rock of the climate, one unit wide and standing on the origin.
pub fn plant(climate: Climate, style: Style, rng: &mut Stream) -> Vec<Mark> {
    let terrain = match climate {
        Climate::Cold | Climate::Temperate => Terrain::Woods,
        Climate::Arid => Terrain::Barrens,
        Climate::Tropical => Terrain::Jungle,
    };
    let glyphs = scatter::cover(terrain, climate).glyphs.iter().map(|&(glyph, weight, _)| (glyph, weight));
    rng.weighted(glyphs).map_or_else(Vec::new, |glyph| glyph.draw(&tints::RegionTints::of(style, climate), rng))
}

/// The map within its border. Each part keeps clear of those that are placed before it.
fn country(chart: &RegionChart, fonts: &OwnFonts) -> Layers {
    let (mut space, mut script) = (LabelSpace::new(chart.frame), Script::new(fonts));
    let waters = Waters::trace(chart, &mut space);
    let roads = ways::Roads::trace(chart, &waters, &mut space);
    let crossings = roads.crossings(chart, &mut space);
    let keys = sites::keys(chart, &mut script, &mut space);
    let (icons, spots) = sites::icons(chart, &roads, &mut space);
    let slots = sites::reserve_numbers(chart, &mut space);
    let labels = labels::all(chart, &waters, &spots, &mut script, &mut space);
    let numbers = sites::numbers(chart, &slots, &mut script, &space);

    let RegionChart { frame, tints, .. } = *chart;
    let border = |grow: f64| path::polygon(polygon::corners(frame.inflate(grow, grow)));
    let within = |marks: Vec<Mark>| if marks.is_empty() { marks } else { vec![Mark::Clip(border(0.0), marks)] };
    vec![
        ("ground", within([Mark::Fill(border(0.0), tints.blank)].into_iter().chain(scatter::washes(chart)).collect())),
        ("cursed-ground", ways::cursed_ground(chart)),
        ("water", within(waters.marks(chart))),
        ("terrain", within(scatter::symbols(chart, &space))),
        ("borders", ways::borders(chart, &waters)),
        ("hexes", within(chart.grid())),
        ("roads", within(roads.marks(chart).into_iter().chain(crossings).collect())),
        ("sites", icons),
        ("hex-numbers", numbers),
        ("numbers", keys),
        ("labels", labels),
        ("border", vec![Mark::Line(border(0.0), tints.ink, 0.025)]),
    ]
}
