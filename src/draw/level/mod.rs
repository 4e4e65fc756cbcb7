//! A dungeon level's map.

#[cfg(feature = "pdf")]
mod excerpt;
pub(super) mod ground;
mod labels;
pub mod outline;
mod symbols;

use std::collections::BTreeSet;

use kurbo::{Affine, Rect};

use super::sheet::Sheet;
use super::style::Palette;
use super::{Audience, Mark, Scene, Style, hatch, path, props};
use crate::geometry::plots::line;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Grid, Noise};
use crate::model::{Adventure, Area, AreaId, Doorway, FEET_PER_CELL, Level, LevelGraph};
#[cfg(feature = "pdf")]
pub use excerpt::excerpt;
use symbols::Symbol;

/// The em of a room's number, in cells.
const NUMBER_SIZE: f64 = 0.9;
const PROP_LINE: f64 = 0.05;
const CELL_PX: u32 = 48;
const LONGEST_SIDE_PX: f64 = 8192.0;
/// Half of it is covered by the floor.
const WALL_INK: f64 = 0.34;

/// The part of a level that one audience is shown.
pub struct View<'a> {
    pub adventure: &'a Adventure,
    pub level: &'a Level,
    pub audience: Audience,
    pub areas: Vec<&'a Area>,
    pub doorways: Vec<&'a Doorway>,
    pub owners: Grid<Option<AreaId>>,
    pub noise: Noise,
}

impl<'a> View<'a> {
    pub fn new(adventure: &'a Adventure, level: &'a Level, audience: Audience) -> Self {
        let shown: BTreeSet<AreaId> = match audience {
            Audience::Dm => level.areas.iter().map(|area| area.id).collect(),
            Audience::Players => LevelGraph::new(level).unhidden(level),
        };
        let is_shown =
            |doorway: &&Doorway| shown.contains(&doorway.a) && (audience == Audience::Dm || !doorway.is_secret());
        Self {
            adventure,
            level,
            audience,
            areas: level.areas.iter().filter(|area| shown.contains(&area.id)).collect(),
            doorways: level.doorways.iter().filter(is_shown).collect(),
            owners: level.owners(),
            noise: Noise::new(level.ink),
        }
    }

    fn is_for_dm(&self) -> bool {
        self.audience == Audience::Dm
    }
}

/// The same for both audiences, so that one map can be laid over the other.
fn sheet(adventure: &Adventure, level: &Level) -> Sheet {
    let passing = adventure.brief.stairs.iter().filter(|stair| stair.passes(level.number)).map(|stair| stair.at);
    let bounds = level.bounds();
    let bounds = crate::geometry::Bounds::of([bounds.min, bounds.max].into_iter().chain(passing));
    Sheet::around(bounds, symbols::legend(&View::new(adventure, level, Audience::Dm)).len())
}

/// What part of the plane a level's pictures show, and at how many pixels to a cell.
pub fn framing(adventure: &Adventure, level: &Level) -> (Rect, u32) {
    let view = sheet(adventure, level).view;
    (view, cell_px(view))
}

fn cell_px(view: Rect) -> u32 {
    CELL_PX.min((LONGEST_SIDE_PX / view.width().max(view.height())) as u32)
}

pub fn map(adventure: &Adventure, level: &Level, audience: Audience, style: Style) -> Scene {
    let (view, palette) = (View::new(adventure, level, audience), Palette::of(style));
    let (plan, mut scene) = rayon::join(|| plan_layers(&view, &palette), || lettered_sheet(&view, &palette));
    scene.layers.splice(..0, plan);
    scene
}

/// All that goes over the plan.
fn lettered_sheet(view: &View, palette: &Palette) -> Scene {
    let (adventure, level) = (view.adventure, view.level);
    let sheet = sheet(adventure, level);
    let mut layers = vec![("labels", labels::stair_labels(view, palette))];
    if view.is_for_dm() {
        layers.push(("secret-doors", symbols::secret_doors(view, palette)));
        layers.push(("traps", symbols::traps(view, palette)));
        layers.push(("numbers", labels::room_numbers(view, palette)));
    }
    let dungeon = crate::content::english::capitalised(&adventure.story.dungeon);
    let number = format!("Level {}", level.number);
    // The level's own title could give its secret away.
    let (above, title) =
        if view.is_for_dm() { (format!("{dungeon}  ·  {number}"), &level.title) } else { (number, &dungeon) };
    let legend = symbols::legend(view).into_iter().map(|symbol: Symbol| (symbol.sample(palette), symbol.name()));
    layers.push(("title", sheet.title(&above, title, palette)));
    layers.push(("legend", sheet.legend(legend.collect(), palette)));
    layers.push(("scale-and-north", sheet.compass(FEET_PER_CELL, palette)));
    Scene {
        title: format!("{above}: {title}"),
        view: sheet.view,
        cell_px: cell_px(sheet.view),
        number_size: NUMBER_SIZE,
        paper: palette.paper,
        is_grey: palette.style == Style::Ink,
        layers,
    }
}

/// All of a level as the players would see it, with no sheet round it, and its floor with the secret doors open.
pub fn for_tabletop(adventure: &Adventure, level: &Level, style: Style) -> (Scene, Vec<Ring>) {
    let (view, palette) =
        (View { audience: Audience::Players, ..View::new(adventure, level, Audience::Dm) }, Palette::of(style));
    let picture = Scene {
        title: format!("Level {}: {}", level.number, level.title),
        view: level.bounds().grown(1).rect(),
        cell_px: CELL_PX,
        number_size: NUMBER_SIZE,
        paper: palette.paper,
        is_grey: style == Style::Ink,
        layers: plan_layers(&view, &palette),
    };
    let secret = level.doorways.iter().filter(|doorway| doorway.is_secret());
    let openings = secret.map(|doorway| outline::opening(doorway, outline::DOOR_HALF_WIDTH));
    (picture, polygon::union(&outline::floor(&view).into_iter().chain(openings).collect::<Vec<_>>()))
}

/// The place itself, with no lettering.
fn plan_layers(view: &View, palette: &Palette) -> Vec<(&'static str, Vec<Mark>)> {
    let outline = outline::floor(view);
    let (rock, mut layers) = rayon::join(|| rock(view, &outline, palette), || within_walls(view, &outline, palette));
    layers.insert(0, ("rock", rock));
    layers
}

fn rock(view: &View, outline: &[Ring], palette: &Palette) -> Vec<Mark> {
    if palette.style == Style::Classic {
        return Vec::new();
    }
    // The band's edge lies under the hatching, so it need not follow every kink.
    let roughly = |ring: &Ring| path::polygon(line::simplified(&line::closed(ring), 0.08));
    let band = Mark::Line(outline.iter().flat_map(roughly).collect(), palette.rock, 1.05);
    let strokes = hatch::band(outline, view.owners.bounds(), &view.noise);
    [band].into_iter().chain(strokes.into_iter().map(|strokes| Mark::Hatching(strokes, palette.ink, 0.032))).collect()
}

fn within_walls(view: &View, outline: &[Ring], palette: &Palette) -> Vec<(&'static str, Vec<Mark>)> {
    let floor = path::rings(outline);
    let lit = Mark::Fill(Affine::translate((0.13, 0.17)) * floor.clone(), palette.floor);
    let on_floor = [
        vec![lit],
        ground::water(view, palette),
        ground::grid(view, palette),
        ground::wear(view, palette),
        ground::chasms(view, palette),
    ];
    vec![
        ("walls", vec![Mark::Line(floor.clone(), palette.ink, WALL_INK)]),
        (
            "floor",
            vec![
                Mark::Fill(floor.clone(), palette.shadow),
                Mark::Clip(floor, on_floor.into_iter().flatten().collect()),
            ],
        ),
        ("furniture", furniture(view, palette)),
        ("stairs", symbols::stairs(view, palette)),
        ("doors", symbols::doors(view, palette)),
    ]
}

fn furniture(view: &View, palette: &Palette) -> Vec<Mark> {
    let placed = view.areas.iter().filter_map(|area| area.room.as_ref()).flat_map(|room| room.props());
    let drawn = placed.filter(|placed| view.is_for_dm() || !placed.hidden).filter_map(|placed| {
        let prop = view.adventure.copies.props.get(&placed.prop)?;
        Some(props::draw(prop, placed.at.centre(), placed.back.vector(), placed.scale(prop), PROP_LINE, palette))
    });
    drawn.flatten().collect()
}
