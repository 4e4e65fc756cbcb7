//! Covers each terrain with its wash of colour and its symbols.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Vec2};

use super::chart::{RegionChart, plain};
use super::glyphs::Glyph;
use super::space::{LABEL, LINE, LabelSpace, NUMBER, SIGN, WATER};
use crate::draw::Mark;
use crate::geometry::{Hex, heading};
use crate::model::region::SiteType;
use crate::model::{Climate, Terrain};
use crate::seed::Stream;

/// How many different drawings there are of each symbol.
const VARIANTS: usize = 10;

/// How a terrain is covered.
pub struct TerrainCover {
    /// Each with its weight and its width.
    pub glyphs: &'static [(Glyph, u32, f64)],
    /// How many places are tried in a hex.
    tries: u32,
    /// How far apart two stand, across and down, as a share of their width.
    gap: Vec2,
}

pub fn cover(terrain: Terrain, climate: Climate) -> TerrainCover {
    use Glyph::*;
    let (glyphs, tries, gap): (&[_], _, _) = match (terrain, climate) {
        (Terrain::Mountains, Climate::Cold) => (&[(SnowPeak, 1, 0.98)], 80, (0.62, 0.4)),
        (Terrain::Mountains, _) => (&[(Peak, 1, 0.98)], 80, (0.62, 0.4)),
        (Terrain::Hills, Climate::Arid) => (&[(Mesa, 2, 0.52), (Hill, 1, 0.52)], 22, (0.95, 0.58)),
        (Terrain::Hills, _) => (&[(Hill, 1, 0.56)], 24, (0.85, 0.5)),
        (Terrain::Woods, Climate::Cold) => (&[(Conifer, 1, 0.18)], 100, (0.8, 0.82)),
        (Terrain::Woods, _) => (&[(Broadleaf, 7, 0.2), (Conifer, 1, 0.19)], 100, (0.8, 0.7)),
        (Terrain::Jungle, _) => (&[(Broadleaf, 3, 0.23), (Palm, 2, 0.24)], 90, (0.72, 0.62)),
        (Terrain::Swamp, _) => (&[(Reeds, 1, 0.24)], 36, (1.2, 0.8)),
        (Terrain::Desert, _) => (&[(Dune, 1, 0.46)], 9, (1.05, 0.6)),
        (Terrain::Barrens, _) => (&[(Stones, 3, 0.19), (Tuft, 2, 0.1)], 11, (1.7, 1.2)),
        (Terrain::Farmland, _) => (&[(Field, 1, 0.22)], 60, (1.08, 1.08)),
        (Terrain::Clear, _) => (&[(Tuft, 1, 0.1)], 3, (3.0, 3.0)),
        (Terrain::Sea | Terrain::Lake, _) => (&[(Wave, 1, 0.3)], 1, (2.5, 2.0)),
    };
    TerrainCover { glyphs, tries, gap: gap.into() }
}

/// Each has a soft edge, as if it had been brushed on.
pub fn washes(chart: &RegionChart) -> Vec<Mark> {
    let wash = |is_inside: &dyn Fn(Option<Terrain>) -> bool, terrain: Terrain| {
        let colour = chart.tints.ground(terrain);
        if colour == chart.tints.blank {
            return Vec::new();
        }
        let edge = plain(&chart.outline(|hex| is_inside(chart.terrain(hex)), &[(0.6, 0.05)], 0.12), 0.012);
        let soft = [(0.26, 80), (0.12, 130)].map(|(width, alpha)| Mark::Line(edge.clone(), colour.faded(alpha), width));
        soft.into_iter().chain([Mark::Fill(edge, colour)]).collect()
    };
    let patches = Terrain::ALL.into_iter().filter(|terrain| !terrain.is_water() && *terrain != Terrain::Clear);
    let patches = patches.flat_map(|terrain| wash(&|shown| shown == Some(terrain), terrain));
    wash(&|shown| shown.is_some(), Terrain::Clear).into_iter().chain(patches).collect()
}

#[derive(Clone, Copy)]
struct Planted {
    glyph: Glyph,
    variant: usize,
    at: Point,
    width: f64,
}

/// From the back of the map to the front, so that nearer symbols hide those behind.
pub fn symbols(chart: &RegionChart, space: &LabelSpace) -> Vec<Mark> {
    let region = &chart.region;
    let is_curse = |seat| region.place(seat).is_some_and(|seat| seat.site_type == SiteType::Curse);
    let cursed = region.territories.iter().find(|held| is_curse(held.seat)).map_or(&[][..], |held| &held.hexes);
    let mut planted = chart.links.with(|_| Vec::<Planted>::new());
    // The tallest are placed first, since the rest can fit round them.
    let mut hexes: Vec<(Hex, Terrain)> = planted.hexes().filter_map(|hex| Some((hex, chart.terrain(hex)?))).collect();
    hexes.sort_by_key(|&(_, terrain)| (terrain != Terrain::Mountains, terrain != Terrain::Hills));
    for (hex, terrain) in hexes {
        let (mut cover, rng) = (cover(terrain, chart.climate), &mut chart.stream(hex));
        if cursed.contains(&hex) && matches!(terrain, Terrain::Woods | Terrain::Jungle | Terrain::Clear) {
            cover = TerrainCover { glyphs: &[(Glyph::DeadTree, 1, 0.2)], gap: Vec2::new(1.2, 1.2), ..cover };
        }
        for attempt in 0..cover.tries {
            let Some(plant) = propose(hex, &cover, attempt, rng) else { continue };
            let is_crowded = |other: &Planted| {
                let (apart, width) = (other.at - plant.at, (other.width + plant.width) / 2.0);
                Vec2::new(apart.x / cover.gap.x, apart.y / cover.gap.y).length_squared() < width * width
            };
            if !planted.around(hex, 1).any(|near| planted[near].iter().any(is_crowded)) && fits(plant, space) {
                planted[hex].push(plant);
            }
        }
    }
    let mut all: Vec<Planted> = planted.hexes().flat_map(|hex| planted[hex].clone()).collect();
    all.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    let mut drawings: BTreeMap<(Glyph, usize), Arc<[Mark]>> = BTreeMap::new();
    let stamp = |Planted { glyph, variant, at, width }| {
        let drawing = drawings.entry((glyph, variant)).or_insert_with(|| {
            let rng = &mut chart.stream(Hex { column: 200 + glyph as u8, row: variant as u8 });
            glyph.draw(&chart.tints, rng).into()
        });
        Mark::Stamp(drawing.clone(), Affine::translate(at.to_vec2()) * Affine::scale(width))
    };
    all.into_iter().map(stamp).collect()
}

fn propose(hex: Hex, cover: &TerrainCover, attempt: u32, rng: &mut Stream) -> Option<Planted> {
    let (glyph, width) = rng.weighted(cover.glyphs.iter().map(|&(glyph, weight, width)| ((glyph, width), weight)))?;
    // Heights that find no room are tried again smaller, as foothills.
    let shrink = if glyph <= Glyph::Mesa { 0.54 * f64::from(attempt) / f64::from(cover.tries) } else { 0.0 };
    let width = width * (rng.real(0.88, 1.12) - shrink);
    let reach = if glyph <= Glyph::Mesa { 0.44 } else { 0.53 };
    let middle = hex.centre() + heading(rng.real(0.0, 1.0)) * (reach * rng.real(0.0, 1.0).sqrt());
    Some(Planted { glyph, variant: rng.index(VARIANTS), at: middle + (0.0, height(glyph) * width * 0.4), width })
}

/// As a share of its width.
pub fn height(glyph: Glyph) -> f64 {
    match glyph {
        Glyph::Peak | Glyph::SnowPeak => 0.72,
        Glyph::Conifer | Glyph::Palm => 1.35,
        Glyph::Broadleaf | Glyph::DeadTree => 1.12,
        Glyph::Field => 0.8,
        Glyph::Dune | Glyph::Wave => 0.2,
        Glyph::Hill | Glyph::Mesa | Glyph::Reeds | Glyph::Stones | Glyph::Tuft => 0.4,
    }
}

fn fits(Planted { glyph, at, width, .. }: Planted, space: &LabelSpace) -> bool {
    let tall = height(glyph) * width;
    let part = |half: f64, from: f64, to: f64| {
        Rect::new(at.x - half * width, at.y - to * tall, at.x + half * width, at.y - from * tall)
    };
    match glyph {
        Glyph::Wave => {
            space.is_clear(part(0.5, 0.0, 1.0).inflate(0.26, 0.26), LINE)
                && space.is_wet(at)
                && space.is_clear(part(0.5, 0.0, 1.0), SIGN | LABEL | NUMBER)
        }
        // A peak narrows to its top, and may stand behind a hex's number.
        Glyph::Peak | Glyph::SnowPeak => {
            let parts = [part(0.42, 0.0, 0.25), part(0.26, 0.25, 0.6), part(0.09, 0.6, 1.0)];
            parts.into_iter().all(|part| space.is_clear(part, WATER | LINE | SIGN | LABEL))
        }
        Glyph::Hill | Glyph::Mesa => space.is_clear(part(0.4, 0.0, 0.9), WATER | LINE | SIGN | LABEL | NUMBER),
        _ => space.is_clear(part(0.38, 0.05, 0.9), WATER | LINE | SIGN | LABEL | NUMBER),
    }
}
