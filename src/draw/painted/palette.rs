//! The colours of a place in its season.

use super::maths::{Rgb, rgb};
use super::stage::{Matter, Stage};
use super::weaves::Weave;
use crate::draw::{Look, Season};

pub const SNOW: Rgb = rgb(0xe6edf4);
pub const WOOD: Rgb = rgb(0x8a633d);
pub const BARK: Rgb = rgb(0x5a4632);
pub const IRON: Rgb = rgb(0x55595f);
pub const VOID: Rgb = rgb(0x0e0d10);
pub const MOSS: Rgb = rgb(0x586634);

pub struct Palette {
    pub season: Season,
    /// Snow lies on whatever is out of doors.
    pub is_snowy: bool,
    /// Little grows, and no moss.
    pub is_barren: bool,
    pub is_stagnant: bool,
    /// Lush and dry.
    pub grass: [Rgb; 2],
    pub rock: Rgb,
    pub masonry: Rgb,
    /// Shallow, middling and deep.
    pub water: [Rgb; 3],
    /// Each in shade and in sun.
    pub crowns: &'static [[u32; 2]],
}

/// How a natural ground is painted.
pub struct Soil {
    pub weave: Weave,
    /// Broad noise chooses between them.
    pub colours: [Rgb; 2],
    /// What shows where it is worn, and how much of it is.
    pub worn: (Weave, Rgb, f32),
    /// How far its edge wanders, and how wide it fades, in squares.
    pub fray: f32,
    pub fade: f32,
}

const SPRING: &[[u32; 2]] = &[
    [0x1b3018, 0x9cc04e],
    [0x1c3420, 0x86b856],
    [0x23361a, 0xb4c85c],
    [0x1b3018, 0x9cc04e],
    [0x1c3420, 0x86b856],
    [0x4a3438, 0xf4d4d8],
];
const SUMMER: &[[u32; 2]] = &[[0x122414, 0x86a63c], [0x10241a, 0x6c9a44], [0x1a2812, 0xa0ac40], [0x122616, 0x789c38]];
const AUTUMN: &[[u32; 2]] = &[[0x38180e, 0xe08a2c], [0x33130f, 0xc4502a], [0x38260e, 0xe4b83c], [0x24260f, 0xa8a03a]];
const WINTER: &[[u32; 2]] = &[[0x16241e, 0xc4d4d4], [0x22241c, 0xd4dce0]];

impl Palette {
    pub fn new(stage: &Stage, look: Look) -> Self {
        let has = |matter| stage.surfaces.iter().any(|surface| surface.matter == matter);
        let mut natural = stage.surfaces.iter().map(|surface| surface.matter).filter(|matter| !matter.is_water());
        let base = natural.next().unwrap_or(Matter::Stone);
        let is_frozen = matches!(base, Matter::Snow | Matter::Ice);
        let season = match () {
            () if stage.is_underground => Season::Summer,
            () if is_frozen => Season::Winter,
            () => look.season,
        };
        let (grass, crowns) = match season {
            Season::Spring => ([0x4f7530, 0x7c9640], SPRING),
            Season::Summer => ([0x4a6232, 0x7a8044], SUMMER),
            Season::Autumn => ([0x62642e, 0x93803e], AUTUMN),
            Season::Winter => ([0x5c6244, 0x857c58], WINTER),
        };
        let is_burnt = base == Matter::Ash || has(Matter::Lava);
        let (rock, masonry) = match base {
            _ if is_burnt => (0x564e4c, 0x7a716a),
            Matter::Sand if !has(Matter::Water) || !has(Matter::Grass) => (0x9c8060, 0xb8a07a),
            _ if is_frozen => (0x77828e, 0x8c9096),
            _ if stage.is_underground => (0x766e63, 0x8e887c),
            _ => (0x837e72, 0x9a9484),
        };
        let [rock, masonry] = stage.stone.unwrap_or([rock, masonry]);
        let is_stagnant = base == Matter::Marsh || has(Matter::Sewage);
        let water = match () {
            () if has(Matter::Sewage) => [0x6a6c34, 0x4c5628, 0x323c20],
            () if is_stagnant => [0x566c50, 0x36524a, 0x1e3636],
            () if stage.is_underground => [0x4c8682, 0x265c68, 0x123040],
            () if base == Matter::Sand => [0x66a89a, 0x32787e, 0x1c4a60],
            () => [0x5c8c7e, 0x34646a, 0x1e3e50],
        };
        Self {
            season,
            is_snowy: season == Season::Winter,
            is_barren: is_burnt || is_frozen || base == Matter::Sand,
            is_stagnant,
            grass: grass.map(rgb),
            rock: rgb(rock),
            masonry: rgb(masonry),
            water: water.map(rgb),
            crowns,
        }
    }

    pub fn soil(&self, matter: Matter) -> Option<Soil> {
        let ([lush, dry], rock, two) = (self.grass, self.rock, |a, b| [rgb(a), rgb(b)]);
        let (weave, colours, worn, fray, fade) = match matter {
            Matter::Grass => (Weave::Turf, [lush, dry], (Weave::Soil, rgb(0x66563c), 0.2), 0.5, 0.12),
            Matter::Marsh => (Weave::Turf, [lush * 0.82, dry * 0.86], (Weave::Soil, rgb(0x483e2a), 0.42), 0.6, 0.2),
            Matter::Moss => (Weave::Turf, [MOSS * 0.75, MOSS * 1.1], (Weave::Soil, rgb(0x464628), 0.3), 0.8, 0.2),
            Matter::Undergrowth => {
                (Weave::Turf, [lush * 0.7, lush * 0.9], (Weave::Litter, rgb(0x4a4026), 0.4), 0.7, 0.4)
            }
            Matter::Thicket => (Weave::Litter, two(0x2c2c1a, 0x3a3420), (Weave::Soil, rgb(0x30281a), 0.2), 0.3, 0.3),
            Matter::Earth => (Weave::Soil, two(0x705c42, 0x927c5a), (Weave::Pebbles, rgb(0x7e705a), 0.17), 0.36, 0.17),
            Matter::Crops => (Weave::Soil, two(0x54402a, 0x6a5234), (Weave::Pebbles, rgb(0x60503a), 0.05), 0.12, 0.08),
            Matter::Mud => (Weave::Soil, two(0x483a2a, 0x5e4c36), (Weave::Powder, rgb(0x464238), 0.33), 0.6, 0.25),
            Matter::Sand => (Weave::Ripples, two(0xb09a70, 0xccb88e), (Weave::Soil, rgb(0xa8926c), 0.26), 0.55, 0.25),
            Matter::Stone => (Weave::Bedrock, [rock * 0.92, rock * 1.14], (Weave::Soil, rock * DUST, 0.4), 0.45, 0.08),
            Matter::Gravel => {
                (Weave::Pebbles, [rock * 0.95, rock * 1.15], (Weave::Soil, rock * DUST, 0.33), 0.45, 0.15)
            }
            Matter::Ash => (Weave::Soil, two(0x403c3c, 0x625c58), (Weave::Bedrock, rgb(0x383232), 0.36), 0.6, 0.3),
            Matter::Snow => (Weave::Powder, [rgb(0xcedae8), SNOW], (Weave::Ripples, rgb(0xd6e0ec), 0.3), 0.5, 0.1),
            Matter::Rubble => (Weave::Pebbles, [rock * 0.85, rock], (Weave::Soil, rock * DUST, 0.45), 0.7, 0.4),
            _ => return None,
        };
        Some(Soil { weave, colours, worn, fray, fade })
    }

    /// The colour of fallen leaves, and how thickly they lie under trees.
    pub fn litter(&self) -> Option<(Rgb, f32)> {
        match self.season {
            _ if self.is_barren => None,
            Season::Winter => None,
            Season::Autumn => Some((rgb(0x9a622c), 1.25)),
            Season::Spring | Season::Summer => Some((rgb(0x5c4e2c), 0.62)),
        }
    }

    /// What gathers on the top of a stone out of doors.
    pub fn weathering(&self, is_outdoors: bool, moss: f32) -> Rgb {
        match () {
            () if !is_outdoors => Rgb::default(),
            () if self.is_snowy => SNOW.and(0.8),
            () if self.is_barren => Rgb::default(),
            () => MOSS.and(moss),
        }
    }
}

/// Takes a rock's colour to its dust's.
const DUST: Rgb = super::maths::Quad(0.98, 0.91, 0.8, 0.0);
