//! Gives the shapes of a prop's drawing their material, bevel, dark edge and height.

use kurbo::PathEl;

use super::canvas::{Canvas, Grain};
use super::field::{Extent, Window};
use super::land::Land;
use super::maths::{Luck, Quad, Rgb, SUN, Xy, least, mix, most, rgb, saturate, smooth, squares, xy};
use super::noise::{NOISE, Noise};
use super::outline::Outline;
use super::palette::SNOW;
use super::solids::{INK, inked};
use super::stage::Placed;
use super::stamp::{HALO, Stamp};
use crate::content::{Material, Paint, Stroke, Swell};
use crate::draw::path;

/// In feet, for drawings that give none.
const USUAL_HEIGHT: f64 = 2.0;
const BEVEL: f32 = 0.05;
/// How far a flattened curve may stray, in squares.
const TOLERANCE: f64 = 0.003;

/// One shape of a prop, in its place.
pub struct Part {
    outline: Outline,
    pub extent: Extent,
    paint: Paint,
    material: Material,
    swell: Option<Swell>,
    colour: Rgb,
    is_tinted: bool,
    /// A wash with none only colours what is under it.
    top: Option<f32>,
    /// The radius of the largest circle that fits in it.
    girth: f32,
    /// The way that its grain runs.
    along: Xy,
    shift: Xy,
    snow: f32,
}

pub fn colour_of(material: Material) -> Rgb {
    rgb(match material {
        Material::Wood => 0x9a6c3e,
        Material::Stone => 0x9c978a,
        Material::Metal => 0x747b82,
        Material::Cloth => 0x9c4438,
        Material::Bone => 0xd8cfb2,
        Material::Plant => 0x5f8038,
        Material::Water => 0x38747e,
        Material::Fire => 0xf58a22,
        Material::Earth => 0x74593a,
        Material::Magic => 0xa47ce0,
        Material::Gold => 0xd4a63a,
        Material::Straw => 0xbfa258,
        Material::Leather => 0x78502f,
        Material::Paper => 0xdccfa8,
        Material::Clay => 0xaa6a44,
        Material::Glass => 0x8cb8ac,
        Material::Ice => 0xb4d6e6,
        Material::Char => 0x332e2b,
    })
}

pub fn parts<'a>(land: &'a Land, placed: &'a Placed) -> impl Iterator<Item = Part> + 'a {
    let (prop, at) = (&placed.prop, Xy::from(placed.at));
    let place = path::turned(placed.at, placed.top, placed.scale * f64::from(squares(1.0)));
    let (floor, mut luck) = (land.footing(at), Luck::at(land.seed, (at.x * 50.0) as i32, (at.y * 50.0) as i32));
    let (age, is_snowy) = (luck.vary(Quad(1.0, 1.0, 1.0, 1.0), 0.06), land.palette.is_snowy && land.is_outdoors(at));
    prop.draw.iter().filter_map(move |stroke: &Stroke| {
        let is_line = matches!(stroke.paint, Paint::Line | Paint::Fine | Paint::Grain);
        let outline = flattened(&(place * stroke.figure.outline()), !is_line);
        let (extent, material) = (outline.extent(), stroke.material.or(prop.material).unwrap_or(Material::Stone));
        let whole = land.floor.window.part(extent.grown(HALO)).and(outline.sides.first()).map(|_| extent.size())?;
        let probe = Window::over(land.size * 2.0, 11.0 / most(most(whole.x, whole.y), 0.02)).grown(64).part(extent);
        let depths =
            probe.filter(|_| !is_line).map(|probe| outline.distances(probe, least(whole.x, whole.y) * 0.5 + 0.001));
        let own = if material == Material::Stone { land.palette.masonry * 1.08 } else { colour_of(material) };
        let colour = stroke.tint.map_or(own, rgb) * age * if stroke.paint == Paint::Shade { 0.72 } else { 1.0 };
        let height = stroke.height.or((stroke.paint != Paint::Wash).then(|| prop.height.unwrap_or(USUAL_HEIGHT)));
        let is_warm = prop.light.is_some() || matches!(material, Material::Water | Material::Fire | Material::Magic);
        Some(Part {
            along: outline.frame().along,
            girth: depths.map_or(0.0, |depths| depths.values.into_iter().fold(0.015, most)),
            outline,
            extent: extent.grown(HALO),
            paint: stroke.paint,
            material,
            swell: stroke.swell,
            colour,
            is_tinted: stroke.tint.is_some(),
            top: height.map(|feet| floor + squares(feet * placed.scale.min(1.0))),
            shift: luck.within(4.0),
            snow: if is_snowy && !is_warm { 0.55 } else { 0.0 },
        })
    })
}

fn flattened(path: &kurbo::BezPath, is_closed: bool) -> Outline {
    let mut lines: Vec<Vec<Xy>> = Vec::new();
    kurbo::flatten(path, TOLERANCE, |element| match (element, lines.last_mut()) {
        (PathEl::MoveTo(to), _) => lines.push(vec![to.into()]),
        (PathEl::LineTo(to), Some(line)) => line.push(to.into()),
        (PathEl::ClosePath, Some(line)) => line.push(line[0]),
        _ => {}
    });
    lines.iter_mut().filter(|_| is_closed).for_each(|line| line.push(line[0]));
    let sides = lines.iter().flat_map(|line| line.windows(2).map(|side| [side[0], side[1]])).collect();
    if is_closed { Outline::closed(sides) } else { Outline::open(sides) }
}

impl Part {
    pub fn paint(&self, canvas: &mut Canvas) {
        let Some(window) = canvas.window.part(self.extent) else { return };
        let (px, noise, is_line) = (window.density, &*NOISE, self.girth == 0.0);
        let is_round = self.swell.is_some() || self.material == Material::Fire;
        let reach = if is_line {
            INK
        } else if is_round {
            most(self.girth, HALO)
        } else {
            HALO
        } + 1.5 / px;
        let distances = self.outline.distances(window.grown(1), reach);
        let stride = window.columns + 2;
        for row in 0..window.rows {
            let pixels = &mut canvas.values[canvas.window.start_of(&window, row)..][..window.columns];
            for (column, pixel) in pixels.iter_mut().enumerate() {
                let (i, near) = ((row + 1) * stride + column + 1, &distances.values);
                let inside = near[i];
                if is_line {
                    let (width, strength) = match self.paint {
                        Paint::Line => (INK * 0.7, 0.9),
                        Paint::Fine => (INK * 0.45, 0.7),
                        _ => (INK * 0.35, 0.36),
                    };
                    let colour = if self.is_tinted { self.colour } else { Stamp::ink(pixel.colour) };
                    let strength =
                        if self.is_tinted { strength + 0.1 } else { strength } * least(width * px * 2.5, 1.0);
                    pixel.lay(colour, saturate((width + inside) * px + 0.55) * strength);
                    continue;
                }
                if inside < -HALO {
                    continue;
                }
                let outwards = xy(near[i - 1] - near[i + 1], near[i - stride] - near[i + stride]) * (px * 0.5);
                let (facing, cover) = (outwards.dot(SUN), saturate(inside * px + 0.5));
                let (top, is_edged) = (self.top.unwrap_or(pixel.height), self.paint != Paint::Wash);
                if cover < 1.0 && is_edged && self.material != Material::Fire {
                    let (close, proud) = (saturate(1.0 + inside / HALO), saturate((top - pixel.height) * 9.0 + 0.2));
                    pixel.darken(close * close * proud * (0.3 - facing * 0.2));
                }
                if cover > 0.0 {
                    let colour = self.face(window.middle(column, row), inside, facing, pixel.grain, noise, px);
                    let sag = if self.swell == Some(Swell::Dome) { saturate(1.0 - inside / self.girth) } else { 0.0 };
                    let top = most(top - sag * sag * self.girth * 0.6, least(top, pixel.height));
                    pixel.build(colour, top, if is_edged { cover } else { cover * 0.88 });
                }
            }
        }
    }

    #[inline(always)]
    fn face(&self, at: Xy, inside: f32, facing: f32, grain: Grain, noise: &Noise, px: f32) -> Rgb {
        if self.paint == Paint::Black {
            return rgb(0x171310);
        }
        let fibre = |long: f32, wide: f32| noise.at(at.seen_along(self.along) * xy(long, wide) + self.shift).0;
        let rim = saturate(1.0 - inside / self.girth);
        let (texture, shine) = match self.material {
            Material::Wood => (fibre(0.8, 13.0) * 0.27 + grain.blotch * 0.1, 0.0),
            Material::Straw => (fibre(2.5, 20.0) * 0.4 + grain.mottle * 0.1, 0.0),
            Material::Stone | Material::Earth | Material::Char => {
                (grain.rough * 0.11 + grain.speck * 0.11 + grain.blotch * 0.1, 0.0)
            }
            Material::Cloth | Material::Leather => (fibre(1.2, 3.0) * 0.15 + grain.speck * 0.07, 0.0),
            Material::Plant => (grain.speck * 0.32 + grain.mottle * 0.2, 0.0),
            Material::Metal | Material::Gold => (grain.mottle * 0.16 + grain.speck * 0.07, 0.5),
            Material::Water | Material::Glass | Material::Ice | Material::Magic => {
                (grain.rough * 0.1 + grain.mottle * 0.1, 0.5)
            }
            Material::Bone | Material::Paper | Material::Clay => (grain.mottle * 0.09 + grain.speck * 0.05, 0.1),
            Material::Fire => {
                let heat = smooth(0.1, 1.1, 1.0 - rim + grain.speck * 0.5);
                return mix(self.colour * Quad(1.0, 0.75, 0.6, 0.0), mix(self.colour, rgb(0xfff0a8), 0.75), heat)
                    .and(1.0);
            }
        };
        let slope = match self.swell {
            _ if self.paint == Paint::Wash && self.swell.is_none() => 0.0,
            Some(Swell::Dome) => facing * rim * 0.38 - rim * rim * 0.24 + 0.1,
            Some(Swell::Bowl) => -facing * rim * 0.36 - 0.14 + rim * 0.08,
            None => (facing * 0.36 - 0.04) * saturate(1.25 - inside / least(BEVEL, self.girth)),
        };
        let gleam = smooth(0.12, 0.3, slope) * shine * 0.4;
        let mut colour = self.colour * (1.0 + texture + slope) + Quad(gleam, gleam, gleam, 0.0);
        if self.snow > 0.0 {
            let lying = self.snow + grain.blotch * 0.5 + grain.mottle * 0.35 - smooth(0.1, 0.0, inside) * 0.5;
            colour = mix(colour, SNOW * (1.0 + slope * 0.4), smooth(0.4, 0.6, lying));
        }
        let glow = if self.material == Material::Magic { 0.8 } else { 0.0 };
        // A small thing would be all edge.
        let edge = if self.paint == Paint::Wash { 0.0 } else { least(0.3 + self.girth * 9.0, 1.0) };
        mix(colour.and(glow), Stamp::ink(self.colour), inked(inside, px) * edge)
    }
}
