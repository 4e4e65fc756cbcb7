//! Sets the shapes of a prop's drawing in their places, with their colours and heights.

use kurbo::PathEl;

use super::field::Window;
use super::land::PaintedLand;
use super::maths::{Luck, Quad, Rgb, Xy, least, mix, most, rgb, squares};
use super::outline::Outline;
use super::parts::PlacedPart;
use super::stage::Placed;
use super::stamp::HALO;
use crate::content::{Material, Paint, Stroke};
use crate::draw::path;

/// In feet, for drawings that give none.
const USUAL_HEIGHT: f64 = 2.0;

/// A plant's part that is thinner than this, in squares, is leaves.
const LEAFY: f32 = 0.1;

/// How far a flattened curve may stray, in squares.
const TOLERANCE: f64 = 0.003;

pub fn colour_of(material: Material) -> Rgb {
    rgb(match material {
        Material::Wood => 0x977047,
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

pub fn parts<'a>(land: &'a PaintedLand, placed: &'a Placed) -> impl Iterator<Item = PlacedPart> + 'a {
    let (prop, at) = (&placed.prop, Xy::from(placed.at));
    let place = path::turned(placed.at, placed.top, placed.scale * f64::from(squares(1.0)));
    let (floor, mut luck) =
        (resting_height(land, placed), Luck::at(land.seed, (at.x * 50.0) as i32, (at.y * 50.0) as i32));
    let (age, weathering) =
        (luck.vary(Quad(1.0, 1.0, 1.0, 1.0), 0.06), land.palette.weathering(land.is_outdoors(at), 0.3));
    prop.draw.iter().filter_map(move |stroke: &Stroke| {
        let is_line = matches!(stroke.paint, Paint::Line | Paint::Fine | Paint::Grain);
        let outline = flattened(&(place * stroke.figure.outline()), !is_line);
        let (extent, material) = (outline.extent(), stroke.material.or(prop.material).unwrap_or(Material::Stone));
        let whole = land.floor.window.part(extent.grown(HALO)).and(outline.sides.first()).map(|_| extent.size())?;
        let probe = Window::over(land.size * 2.0, 11.0 / most(most(whole.x, whole.y), 0.02)).grown(64).part(extent);
        let depths =
            probe.filter(|_| !is_line).map(|probe| outline.distances(probe, least(whole.x, whole.y) * 0.5 + 0.001));
        let own = if material == Material::Stone { land.palette.masonry * 1.08 } else { colour_of(material) };
        let quarried = |tint| if material == Material::Stone { land.palette.quarried(rgb(tint)) } else { rgb(tint) };
        let colour = stroke.tint.map_or(own, quarried) * age * if stroke.paint == Paint::Shade { 0.72 } else { 1.0 };
        let height = stroke.height.or((stroke.paint != Paint::Wash).then(|| prop.height.unwrap_or(USUAL_HEIGHT)));
        let is_warm = prop.light.is_some() || matches!(material, Material::Water | Material::Fire | Material::Magic);
        let is_withered = material == Material::Plant && land.palette.is_snowy && land.is_outdoors(at);
        let colour = if is_withered { mix(colour, land.palette.grass[1], 0.65) } else { colour };
        let girth = depths.map_or(0.0, |depths| depths.values.into_iter().fold(0.015, most));
        // Light passes between thin leaves.
        let height = height.map(|feet| if material == Material::Plant && girth < LEAFY { feet.min(0.4) } else { feet });
        Some(PlacedPart {
            along: outline.frame().along,
            girth,
            outline,
            extent: extent.grown(HALO),
            paint: stroke.paint,
            material,
            swell: stroke.swell,
            colour: if matches!(material, Material::Fire | Material::Magic) { colour } else { faded(colour) },
            is_tinted: stroke.tint.is_some(),
            top: height.map(|feet| floor + squares(feet * placed.scale.min(1.0))),
            shift: luck.within(4.0),
            cap: match () {
                () if is_warm => Rgb::default(),
                () if land.palette.is_snowy => weathering.and(weathering.3 * 0.7),
                () if material == Material::Stone => weathering,
                () => Rgb::default(),
            },
        })
    })
}

/// What spans a hollow rests on its ends.
fn resting_height(land: &PaintedLand, placed: &Placed) -> f32 {
    let (at, top) = (Xy::from(placed.at), Xy::from(placed.top));
    let [wide, long] = placed.prop.size.map(|feet| squares(feet * placed.scale) * 0.45);
    let spanning = |half: Xy| least(land.footing(at + half), land.footing(at - half));
    let is_clear = |half: &Xy| [at + *half, at - *half].iter().all(|&end| !land.matter.nearest(end).is_solid());
    [top * long, top.across() * wide].into_iter().filter(is_clear).map(spanning).fold(land.footing(at), most)
}

/// Nothing is as bright or as pure as when it was made.
fn faded(colour: Rgb) -> Rgb {
    let value = colour.0 * 0.3 + colour.1 * 0.55 + colour.2 * 0.15;
    mix(colour, Quad(1.04, 1.0, 0.92, 0.0) * value, 0.14) * (1.0 - most(value - 0.5, 0.0) * 0.4)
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
