//! Battle maps and the maps of wilderness sites, in 5 ft squares.

mod brush;
mod built;
mod contact;
mod explored;
mod fittings;
mod ground;
mod key;
mod land;
mod painting;
mod relief;
mod things;

use std::collections::BTreeMap;

pub use contact::contact_sheet;
pub use explored::explored;
pub use key::{encounter_sheet, keyed_maps, public_name};

use super::fonts::Font;
use super::lettering::Lettering;
use super::style::Palette;
use super::{Look, Scene, Style, path};
use crate::content::Prop;
use crate::geometry::{Bounds, Grid, polygon};
use crate::model::site::{Patch, Rise, Site, SiteDot, SiteGround};
use brush::{Brush, GroundArea};

/// Sites have no blue style.
fn palette(style: Style) -> Palette {
    Palette::of(if style == Style::Classic { Style::Ink } else { style })
}

/// What anyone can see of the place, to the edge of its squares. Its hazards are for the DM's sheet.
pub fn picture(site: &Site, title: &str, props: &BTreeMap<String, Prop>, look: Look, cell_px: u32) -> Scene {
    if look.is_painted() {
        return painting::picture(site, title, props, look, cell_px);
    }
    let brush = &mut Brush::new(site, palette(look.style));
    let base = site.patches.first().map(|patch| patch.ground);
    let is_sandy = base == Some(SiteGround::Sand);
    let stone = if is_sandy { 0xc4a27c } else { 0xaaa59a };
    let roofs = site.patches.iter().filter(|patch| patch.ground == SiteGround::Roof);
    let mut roofs: Option<Vec<_>> = Some(roofs.flat_map(Patch::rings).collect());
    let mut edges = Vec::new();
    for (i, (patch, area)) in site.patches.iter().zip(areas(site)).enumerate() {
        let is_sunken = patch.feet.is_some_and(|feet| feet < 0);
        if let Some(rise) = patch.rise.as_ref().filter(|_| !is_sunken) {
            brush.shadow(
                &area.path,
                if *rise == Rise::Gentle {
                    0.7
                } else if patch.ground.is_built() {
                    0.4
                } else {
                    0.9
                },
            );
        }
        match patch.ground {
            SiteGround::Flags | SiteGround::Cobbles | SiteGround::Planks | SiteGround::Tiles | SiteGround::Carpet => {
                brush.floor(patch.ground, &area, i == 0)
            }
            SiteGround::Masonry => brush.stonework(&area),
            SiteGround::Snow | SiteGround::Drift | SiteGround::Ice => brush.frozen(patch.ground, &area, i == 0),
            SiteGround::Lava => brush.lava(&area),
            SiteGround::Sewage => brush.shallows(&area, [0x77793f, 0xaaa968]),
            SiteGround::Crops => brush.crops(&area),
            SiteGround::Roof => {
                // No house casts its shadow on another.
                roofs.take().into_iter().for_each(|roofs| brush.shadow(&path::rings(&roofs), 0.7));
                brush.roof(&area);
            }
            SiteGround::Rock if site.is_dark => brush.cave_wall(&area),
            SiteGround::Rock => brush.crag(&area, stone),
            SiteGround::Thicket => brush.thicket(&area),
            SiteGround::Blank => {}
            SiteGround::Chasm => brush.chasm(&area),
            SiteGround::Stone if is_sandy && i > 0 => brush.natural(SiteGround::Earth, &area, true),
            SiteGround::Shallows | SiteGround::Water if base == Some(SiteGround::Marsh) => {
                brush.murk(patch.ground, &area)
            }
            SiteGround::Rubble | SiteGround::Clutter if patch.rise.is_some() => {
                brush.natural(SiteGround::Earth, &area, true);
                brush.natural(patch.ground, &area, true);
            }
            ground => brush.natural(ground, &area, i == 0 || patch.rise.is_some()),
        }
        edges.extend(patch.rise.as_ref().map(|rise| (patch.ground, area, rise, is_sunken)));
        // A brink shows through the moss and paths that lie across it.
        let lies_across = |next: &Patch| next.rise.is_none() && next.ground.is_walkable() && !next.ground.is_built();
        if !site.patches.get(i + 1).is_some_and(lies_across) {
            for (ground, area, rise, is_sunken) in edges.drain(..) {
                if is_sunken { brush.hollow(&area, rise) } else { brush.cliff(ground, &area, rise) }
            }
        }
    }
    site.steps.iter().for_each(|flight| brush.flight(flight));
    if brush.is_colour() {
        brush.dapple();
    }
    if site.patches.iter().any(|patch| patch.ground == SiteGround::Blank) {
        brush.solid(path::rings(&site.covered_by(|it| it == SiteGround::Blank)), brush.palette.paper, brush::FINE);
    }
    let mut layers = vec![("ground", brush.take())];
    if look.grid {
        grid(site, brush);
    }
    layers.push(("grid", brush.take()));
    brush.low_things(site, props, stone);
    layers.push(("things", brush.take()));
    brush.walls_and_doors(site);
    layers.push(("walls", brush.take()));
    brush.trees(site);
    layers.push(("trees", brush.take()));
    let Palette { ink, paper, .. } = brush.palette;
    let caption = |(words, at): &(String, SiteDot)| {
        Lettering::new(words, Font::BoldItalic, 0.8).centred((*at).into(), ink, Some(paper))
    };
    layers.push(("captions", site.captions.iter().map(caption).collect()));
    Scene {
        title: title.to_owned(),
        view: site.bounds().rect(),
        cell_px,
        number_size: key::LETTER_SIZE,
        paper: brush.palette.paper,
        is_grey: !brush.is_colour(),
        layers,
    }
}

/// One for each patch, less the squares deep beneath later ones, where no detail need be drawn.
fn areas(site: &Site) -> Vec<GroundArea> {
    let (map, mut areas) = (site.bounds(), Vec::new());
    let mut is_open = Grid::new(map.grown(1), false);
    map.cells().for_each(|square| is_open.set(square, true));
    for patch in site.patches.iter().rev() {
        let mut area = GroundArea::new(patch.rings(), map);
        if patch.rise.is_none() {
            area.squares.retain(|square, _| !is_open.all(Bounds::of([*square]).grown(1), |is_open| !is_open));
        }
        if !matches!(patch.ground, SiteGround::Rubble | SiteGround::Clutter | SiteGround::Chasm) {
            let covered = area.squares.keys().filter(|square| area.contains(square.centre()));
            covered.for_each(|&square| is_open.set(square, false));
        }
        areas.push(area);
    }
    areas.reverse();
    areas
}

fn grid(site: &Site, brush: &mut Brush) {
    let map = site.bounds().rect();
    let columns = (1..site.columns).map(f64::from).map(|x| ((x, 0.0), (x, map.y1)));
    let rows = (1..site.rows).map(f64::from).map(|y| ((0.0, y), (map.x1, y)));
    let colour = brush.palette.ink.faded(if brush.is_colour() { 64 } else { 80 });
    let draw = |brush: &mut Brush| brush.line(path::segments(columns.chain(rows)), colour, 0.022);
    match site.solid() {
        solid if solid.is_empty() => draw(brush),
        solid => brush.within(&path::rings(&polygon::difference(&[polygon::corners(map)], &solid)), draw),
    }
}
