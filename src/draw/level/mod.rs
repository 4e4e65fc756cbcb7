//! A dungeon level's map.

pub(super) mod courses;
pub(super) mod debris;
#[cfg(feature = "pdf")]
mod excerpt;
mod explored;
pub(super) mod ground;
mod labels;
pub mod outline;
mod painted;
mod patch;
mod symbols;
pub mod tabletop;
pub(super) mod tiers;
mod view;
pub(super) mod water;

use std::sync::Arc;

use kurbo::{Affine, Point, Rect};
use rustc_hash::FxHashMap;

use super::sheet::MapSheet;
use super::style::Palette;
use super::{Audience, Look, Mark, OwnFonts, Scene, Style, hatch, path, props};
use crate::content::english::capitalised;
use crate::geometry::plots::line;
use crate::geometry::polygon::Ring;
use crate::geometry::{Bounds, Dir, Noise};
use crate::model::site::FEET_PER_SQUARE;
use crate::model::{Adventure, FEET_PER_CELL, Level, LevelGraph, Units};
#[cfg(feature = "pdf")]
pub use excerpt::excerpt;
pub use explored::explored;
use painted::Decor;
use symbols::Symbol;
use view::View;

/// The outlines of the things of an entry, and of other furniture.
const KEYED_LINE: f64 = 0.05;
const FURNITURE_LINE: f64 = 0.038;
/// Props whose scales, in cells to a foot, are within this of each other share one drawing.
const SCALE_STEP: f64 = 0.02;
pub const SQUARES_TO_A_CELL: u32 = FEET_PER_CELL / FEET_PER_SQUARE;
const CELL_PX: u32 = 48;
const LONGEST_SIDE_PX: f64 = 8192.0;
/// Half of it is covered by the floor.
const WALL_INK: f64 = 0.34;

fn view<'a>(adventure: &'a Adventure, level: &'a Level, audience: Audience) -> View<'a> {
    match audience {
        Audience::Dm => View::for_dm(adventure, level, |_| true),
        Audience::Players => View::for_players(adventure, level, &LevelGraph::new(level).known_floor(level)),
    }
}

/// Round what is shown. A shaft that passes by is on the players' maps of other levels, so it is no secret.
/// The legend has more room than the players' symbols can need, so that its height tells nothing.
fn sheet(adventure: &Adventure, number: u32, view: &View) -> MapSheet {
    MapSheet::around(extent(adventure, number, view), symbols::legend(view).len().max(symbols::USUAL_LEGEND))
}

fn extent(adventure: &Adventure, number: u32, view: &View) -> Bounds {
    let passing = adventure.brief.stairs.iter().filter(|stair| stair.passes(number)).map(|stair| stair.at);
    let Bounds { min, max } = view.owners.bounds();
    Bounds::of([min, max].into_iter().chain(passing))
}

/// What part of the plane a level's picture shows, and at how many pixels to a cell.
pub fn framing(adventure: &Adventure, level: &Level, audience: Audience) -> (Rect, u32) {
    let view = sheet(adventure, level.number, &view(adventure, level, audience)).view;
    (view, cell_px(view))
}

fn cell_px(view: Rect) -> u32 {
    CELL_PX.min((LONGEST_SIDE_PX / view.width().max(view.height())) as u32)
}

pub fn map(adventure: &Adventure, level: &Level, audience: Audience, look: Look, fonts: &OwnFonts) -> Scene {
    let (view, palette) = (view(adventure, level, audience), Palette::lettered(look, fonts));
    let (dungeon, number) = (capitalised(&adventure.story.dungeon), format!("Level {}", level.number));
    // The level's own title could give its secret away.
    let titles = match audience {
        Audience::Dm => [&format!("{dungeon}  ·  {number}"), &level.title],
        Audience::Players => [&number, &dungeon],
    };
    let sheet = sheet(adventure, level.number, &view);
    let plan = || match look.is_painted() {
        true => {
            let window = extent(adventure, level.number, &view).grown(1).rect();
            painted::plan_layers(&view, &Decor::of(adventure, level), window, look, cell_px(sheet.view))
        }
        false => plan_layers(&view, &palette),
    };
    let (plan, mut scene) =
        rayon::join(plan, || lettered_sheet(&view, &sheet, titles, (look, adventure.settings.wishes.units), &palette));
    scene.layers.splice(..0, plan);
    scene
}

/// All that goes over the plan.
fn lettered_sheet(
    view: &View,
    sheet: &MapSheet,
    [above, title]: [&String; 2],
    (look, units): (Look, Units),
    palette: &Palette,
) -> Scene {
    let mut layers = vec![("labels", labels::stair_labels(view, palette))];
    layers.extend(key_layers(view, palette));
    let legend = symbols::legend(view).into_iter().filter(|symbol| !look.is_painted() || symbol.is_for_dm());
    let legend = legend.map(|symbol: Symbol| (symbol.sample(palette), symbol.name()));
    layers.push(("title", sheet.title(above, title, palette)));
    layers.push(("legend", sheet.legend(legend.collect(), palette)));
    layers.push(("scale-and-north", sheet.compass(FEET_PER_CELL, units, palette)));
    Scene {
        title: format!("{above}: {title}"),
        view: sheet.view,
        cell_px: cell_px(sheet.view),
        number_size: labels::number_size(view),
        paper: palette.paper,
        is_grey: palette.style == Style::Ink,
        layers,
    }
}

/// They are empty in the players' view.
fn key_layers(view: &View, palette: &Palette) -> [(&'static str, Vec<Mark>); 3] {
    [
        ("secret-doors", symbols::secret_doors(view, palette)),
        ("traps", symbols::traps(view, palette)),
        ("numbers", labels::room_numbers(view, palette)),
    ]
}

/// The place itself, with no lettering.
fn plan_layers(view: &View, palette: &Palette) -> Vec<(&'static str, Vec<Mark>)> {
    let (outline, furniture) = rayon::join(|| outline::floor(view), || furniture(view, palette));
    let (rock, mut layers) = rayon::join(
        || rock(&outline, view.owners.bounds(), &view.noise, palette),
        || within_walls(view, &outline, furniture, palette),
    );
    layers.insert(0, ("rock", rock));
    layers
}

fn rock(outline: &[Ring], extent: Bounds, noise: &Noise, palette: &Palette) -> Vec<Mark> {
    if palette.style == Style::Classic {
        return Vec::new();
    }
    // The band's edge lies under the hatching, so it need not follow every kink.
    let roughly = |ring: &Ring| path::polygon(line::simplified(&line::closed(ring), 0.08));
    let band = Mark::Line(outline.iter().flat_map(roughly).collect(), palette.rock, 1.05);
    let strokes = hatch::band(outline, extent, noise);
    [band].into_iter().chain(strokes.into_iter().map(|strokes| Mark::Hatching(strokes, palette.ink, 0.032))).collect()
}

fn within_walls(
    view: &View,
    outline: &[Ring],
    furniture: Vec<Mark>,
    palette: &Palette,
) -> Vec<(&'static str, Vec<Mark>)> {
    let floor = path::rings(outline);
    let lit = Mark::Fill(Affine::translate((0.13, 0.17)) * floor.clone(), palette.floor);
    let cracks = ground::cracks(view).into_iter().map(|crack| Mark::Fill(path::polygon(crack), palette.deep));
    let [shadows, edges] = tiers::draw(view, palette);
    let on_floor = [
        vec![lit],
        shadows,
        water::draw(view, palette),
        if palette.has_grid { ground::grid(view, palette.grid) } else { Vec::new() },
        if view.is_to_scale { debris::draw(view, palette) } else { ground::wear(view, palette) },
        edges,
        courses::rails(view, palette),
        ground::chasms(view, palette),
    ];
    vec![
        ("walls", [Mark::Line(floor.clone(), palette.ink, WALL_INK)].into_iter().chain(cracks).collect()),
        (
            "floor",
            vec![
                Mark::Fill(floor.clone(), palette.shadow),
                Mark::Clip(floor, on_floor.into_iter().flatten().collect()),
            ],
        ),
        ("furniture", furniture),
        ("stairs", symbols::stairs(view, palette)),
        ("doors", symbols::doors(view, |_| true, palette)),
    ]
}

fn furniture(view: &View, palette: &Palette) -> Vec<Mark> {
    let keyed = view.props.iter().map(|it| (it, KEYED_LINE));
    let all = view.furniture.iter().map(|it| (it, FURNITURE_LINE)).chain(keyed);
    // Places are rounded to be stored, so that the scales of like props differ a little.
    let mut stamps: FxHashMap<_, Arc<[Mark]>> = FxHashMap::default();
    let drawn = all.map(|(&(prop, placed), line)| {
        let (scale, upright) = (placed.scale(prop), Dir::North.vector());
        let steps = (scale / SCALE_STEP).round().max(1.0);
        let draw = || props::draw(prop, Point::ZERO, upright, steps * SCALE_STEP, line, palette).into();
        let stamp = stamps.entry((&prop.id, steps.to_bits(), line.to_bits())).or_insert_with(draw).clone();
        Mark::Stamp(stamp, path::turned(placed.at.centre(), placed.backwards(), scale / (steps * SCALE_STEP)))
    });
    drawn.collect()
}
