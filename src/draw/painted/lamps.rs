//! Pools of light from fires, lamps and lava, stopped by walls.

use super::field::{Field, UprightBox};
use super::land::PaintedLand;
use super::maths::{Quad, Rgb, Xy, least, mix, most, rgb, smooth, squares, xy};
use super::outline::Outline;
use super::props::colour_of;
use super::stage::{Glow, Matter, Placed, Stage, StageLeaf};
use crate::content::Material;

const FLAME: Rgb = Quad(1.0, 0.71, 0.38, 0.0);
const LAVA: Rgb = Quad(1.5, 0.52, 0.12, 0.0);
/// A pool's radius, in squares.
const REACH: (f32, f32) = (2.0, 7.0);

struct Lamp {
    at: Xy,
    /// A sconce is in its wall, and shines from in front of it.
    front: Xy,
    reach: f32,
    colour: Rgb,
}

impl Lamp {
    fn of(placed: &Placed) -> Option<Self> {
        let (prop, reach) = (&placed.prop, squares(placed.prop.light?).clamp(REACH.0, REACH.1));
        let magic = prop.draw.iter().find(|stroke| stroke.material.or(prop.material) == Some(Material::Magic));
        let colour = magic.map_or(FLAME, |stroke| stroke.tint.map_or(colour_of(Material::Magic), rgb) * 0.85);
        Some(Self { at: placed.at.into(), front: -Xy::from(placed.top), reach, colour })
    }
}

/// The light that they give together.
pub fn shine(stage: &Stage, land: &PaintedLand) -> Field<Rgb> {
    let window = land.floor.window;
    let mut light = Field::filled(window, Rgb::default());
    let glow = |glow: &Glow| Lamp {
        at: glow.at.into(),
        front: Xy::default(),
        reach: glow.radius as f32,
        colour: rgb(glow.colour),
    };
    let lamps: Vec<Lamp> = stage.props.iter().filter_map(Lamp::of).chain(stage.glows.iter().map(glow)).collect();
    if !lamps.is_empty() {
        let clear = clearness(stage, land);
        lamps.into_iter().for_each(|lamp| pool(lamp, &clear, &mut light));
    }
    if land.layers.iter().any(|layer| layer.matter == Matter::Lava) {
        let heat = Field::from_fn(window, |i, _| f32::from(land.matter.values[i] == Matter::Lava)).blurred(2.0);
        light
            .values
            .iter_mut()
            .zip(heat.values)
            .for_each(|(light, heat)| *light = *light + LAVA * least(heat * 2.0, 0.85));
    }
    light
}

/// 1 where light passes, and 0 where it does not.
fn clearness(stage: &Stage, land: &PaintedLand) -> Field<f32> {
    let walls = stage.walls.iter().filter(|wall| wall.build.stops_light());
    let sides = walls.flat_map(|wall| wall.line.windows(2).map(|side| [side[0], side[1]]));
    let doors = stage.doors.iter().filter(|door| door.leaf != StageLeaf::Open).map(|door| door.ends);
    let window = land.floor.window;
    let near = Outline::open(sides.chain(doors).map(|side| side.map(Xy::from)).collect())
        .distances(window, 2.0 / window.density);
    Field::from_fn(window, |i, _| {
        f32::from(near.values[i] * window.density < -0.8 && !land.matter.values[i].is_solid())
    })
}

fn pool(Lamp { at, front, reach, colour }: Lamp, clear: &Field<f32>, light: &mut Field<Rgb>) {
    let mut places = [0.0, 0.2, 0.4].into_iter().map(|out| at + front * out);
    let Some(source) = places.find(|&at| clear.nearest(at) > 0.0) else { return };
    let Some(part) = light.window.part(UprightBox::round(source, xy(reach, reach))) else { return };
    let home =
        |value: f32, start: i32, count: usize| ((value * part.density) as i32 - start).clamp(0, count as i32 - 1);
    let (home_column, home_row) = (home(source.x, part.left, part.columns), home(source.y, part.top, part.rows));
    let outwards = |home: i32, count: usize| (home..count as i32).chain((0..home).rev());
    // Each cell takes its light from the two that lie between it and the lamp, which softens a shadow as it lengthens.
    let mut passed = Field::filled(part, 1.0_f32);
    for row in outwards(home_row, part.rows) {
        for column in outwards(home_column, part.columns) {
            let (east, south) = (column - home_column, row - home_row);
            let diagonal = passed.cell(column - east.signum(), row - south.signum());
            let (long, short) = (east.abs().max(south.abs()), east.abs().min(south.abs()));
            let straight = if east.abs() > south.abs() {
                passed.cell(column - east.signum(), row)
            } else {
                passed.cell(column, row - south.signum())
            };
            let arriving = mix(straight, diagonal, short as f32 / most(long as f32, 1.0));
            let (column, row) = (column as usize, row as usize);
            let i = light.window.start_of(&part, row) + column;
            passed.values[row * part.columns + column] = arriving * clear.values[i];
            let far = (part.middle(column, row) - source).length() / reach;
            let strength = smooth(1.0, 0.0, far) * 0.55 + smooth(0.4, 0.0, far) * 0.45;
            light.values[i] = light.values[i] + colour * (strength * arriving * (0.45 + reach * 0.09));
        }
    }
}
