//! The ways off a level. What the painter has no mason for is drawn here as a prop, in feet.

use kurbo::{Point, Vec2};

use super::super::View;
use super::super::view::StairInView;
use super::{SQUARES, Set};
use crate::content::{Figure, Material, Paint, Placement, Prop, Stroke};
use crate::draw::painted::stage::{Matter, StageStair, Surface};
use crate::geometry::{heading, polygon};
use crate::model::StairKind;

const DAYLIGHT: u32 = 0xdcecff;
const DARK: u32 = 0x0e0d10;
/// How far a flight is seen to go down, and up, in feet.
const FLIGHT: [f64; 2] = [-11.0, 7.0];
const STEPS: f64 = -3.0;

pub fn build(set: &mut Set, view: &View) {
    for way in &view.stairs {
        let recess =
            way.alcove.as_ref().and_then(|alcove| Some((alcove.cells.first()?.centre(), alcove.outwards.vector())));
        let Some((mouth, out)) = recess else {
            set.place(shaft(true, set.decor.stone[1]), way.at.centre(), Vec2::new(0.0, -1.0), 1.0);
            continue;
        };
        build_one(set, way, [mouth - out * 0.5, way.at.centre() + out * 0.43], out);
    }
}

/// `ends` are the middles of its recess's mouth and back.
fn build_one(set: &mut Set, way: &StairInView, [mouth, back]: [Point; 2], out: Vec2) {
    let (stone, at) = (set.decor.stone[1], way.at.centre());
    match way.kind {
        StairKind::Stairs => {
            let (ends, far) = ([mouth, back].map(|end| set.point(end)), FLIGHT[usize::from(!way.goes_down)]);
            let far = if way.label.is_empty() { STEPS } else { far };
            set.stage.stairs.push(StageStair { ends, heights: [0.0, far], width: 0.82 * SQUARES, is_wooden: false });
        }
        StairKind::Spiral => set.place(spiral(way.goes_down, stone), at, out, 1.0),
        StairKind::Shaft => set.place(shaft(way.goes_down, stone), at, out, 1.0),
        StairKind::Chute => set.place(chute(way.goes_down, stone), at, out, 1.0),
        StairKind::Tunnel => {
            set.lay(Surface::new(
                Matter::Earth,
                vec![polygon::oblong(mouth.midpoint(back), out, mouth.distance(back) / 2.0 + 0.2, 0.4)],
            ));
            set.lay(Surface::new(Matter::Grass, vec![polygon::oblong(back, out, 0.5, 0.5)]));
        }
    }
    if way.meets_the_sky {
        set.glow(at, 2.8, DAYLIGHT);
    }
}

pub fn shape(figure: Figure, feet: f64, tint: Option<u32>) -> Stroke {
    Stroke { figure, paint: Paint::Solid, material: None, height: Some(feet), swell: None, tint }
}

pub fn thing(material: Material, shapes: impl IntoIterator<Item = Stroke>) -> Prop {
    Prop {
        id: String::new(),
        like: None,
        size: [10.0, 10.0],
        place: Placement::Centre,
        material: Some(material),
        light: None,
        height: None,
        draw: shapes.into_iter().collect(),
        parts: Vec::new(),
    }
}

/// From 0 for the stone itself to 1 for the dark.
fn shaded(stone: u32, depth: f64) -> Option<u32> {
    let [own, dark] = [stone, DARK].map(u32::to_be_bytes);
    Some(u32::from_be_bytes(std::array::from_fn(|i| {
        (f64::from(own[i]) * (1.0 - depth) + f64::from(dark[i]) * depth) as u8
    })))
}

fn corners(points: impl IntoIterator<Item = Vec2>) -> Figure {
    Figure::Path(format!(
        "M{}Z",
        Vec::from_iter(points.into_iter().map(|it| format!("{:.2} {:.2}", it.x, it.y))).join("L")
    ))
}

/// One turn of treads, from the side that faces the room.
fn spiral(goes_down: bool, stone: u32) -> Prop {
    const TREADS: u32 = 12;
    let tread = |i: u32| {
        let along = f64::from(i) / f64::from(TREADS - 1);
        let rim = [0.0, 0.5, 1.0].map(|part| heading(0.17 + (f64::from(i) + part) / f64::from(TREADS)) * 4.1);
        let (feet, depth) = if goes_down { (0.3, along * 0.95) } else { (0.3 + along * 5.0, 0.3 * (1.0 - along)) };
        shape(corners([Vec2::ZERO].into_iter().chain(rim)), feet, shaded(stone, depth))
    };
    thing(Material::Stone, (0..TREADS).map(tread).chain([shape(Figure::Circle([0.0, 0.0, 0.75]), 6.0, Some(stone))]))
}

/// A kerb round a drop, or the scree that has come down from above.
fn shaft(goes_down: bool, stone: u32) -> Prop {
    if !goes_down {
        let fallen = |i: u32| {
            let at = heading(f64::from(i) * 0.382) * (0.6 + f64::from(i) * 0.17);
            shape(Figure::Circle([at.x, at.y, 0.75 - f64::from(i) * 0.03]), 0.6, shaded(stone, 0.25))
        };
        let light =
            Stroke { paint: Paint::Wash, height: None, ..shape(Figure::Circle([0.0, 0.0, 3.2]), 0.0, Some(stone)) };
        return thing(Material::Stone, [light].into_iter().chain((0..14).rev().map(fallen)));
    }
    let kerb = |i: u32| {
        let [from, to] = [i, i + 1].map(|i| heading(f64::from(i) / 12.0));
        shape(corners([from * 2.9, from * 4.0, to * 4.0, to * 2.9]), 1.0, shaded(stone, f64::from(i * 5 % 3) * 0.06))
    };
    let depths = [(3.0, 0.6), (2.5, 0.82), (2.0, 1.0)];
    let depths = depths.map(|(radius, depth)| shape(Figure::Circle([0.0, 0.0, radius]), 0.1, shaded(stone, depth)));
    thing(Material::Stone, depths.into_iter().chain((0..12).map(kerb)))
}

/// A smooth slope between two cheeks.
fn chute(goes_down: bool, stone: u32) -> Prop {
    const BANDS: u32 = 16;
    let band = |i: u32| {
        let along = f64::from(i) / f64::from(BANDS - 1);
        let figure = Figure::Rect([-2.6, -4.2, 5.2, 8.4 * (1.0 - f64::from(i) / f64::from(BANDS))]);
        let tint = shaded(stone, if goes_down { 0.1 + along * 0.9 } else { 0.45 * (1.0 - along) });
        Stroke { paint: Paint::Wash, ..shape(figure, 0.1, tint) }
    };
    let cheeks = [-3.4, 2.6].map(|x| shape(Figure::Rect([x, -4.2, 0.8, 8.4]), 1.5, Some(stone)));
    thing(Material::Stone, (0..BANDS).map(band).chain(cheeks))
}
