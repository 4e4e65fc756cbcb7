//! The colours of a place in its season.

use super::maths::{Quad, Rgb, mix, rgb};
use super::stage::{Matter, Stage};
use super::weaves::Weave;
use crate::draw::{Look, Season, Time};

pub const SNOW: Rgb = rgb(0xe6edf4);
pub const WOOD: Rgb = rgb(0x8a633d);
pub const BARK: Rgb = rgb(0x5a4632);
pub const IRON: Rgb = rgb(0x55595f);
pub const VOID: Rgb = rgb(0x0e0d10);
pub const MOSS: Rgb = rgb(0x545e34);

const MASONRY: u32 = 0x8f897a;

pub struct PaintPalette {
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
    /// Feet and dirt take the colour out of a floor, which sets it apart from its walls.
    pub paving: Rgb,
    /// The far bottom of a chasm. It glows, so that no shadow changes it.
    pub abyss: Rgb,
    is_underground: bool,
    is_frozen: bool,
    is_sunlit: bool,
    /// How much of the full sun its ground can take without burning out.
    pub exposure: f32,
    pub is_foul: bool,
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

impl PaintPalette {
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
            Season::Spring => ([0x4c6c34, 0x748a44], SPRING),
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
            _ => (0x7d776a, MASONRY),
        };
        let [rock, masonry] = stage.stone.unwrap_or([rock, masonry]);
        let is_sunlit = look.time == Time::Day && !stage.is_underground;
        let abyss = match () {
            () if is_frozen => rgb(0x08121e),
            () if is_sunlit && !is_burnt => rgb(0x1b1a1c),
            () => VOID,
        };
        let is_stagnant = base == Matter::Marsh || has(Matter::Sewage);
        let water = match () {
            () if has(Matter::Sewage) => [0x6c6240, 0x565034, 0x42422c],
            () if is_stagnant => [0x587062, 0x3a5654, 0x243e40],
            () if stage.is_underground => [0x4c8682, 0x265c68, 0x123040],
            () if base == Matter::Sand => [0x6aa090, 0x3a7276, 0x224a5a],
            () => [0x5c8474, 0x385e60, 0x223e48],
        };
        Self {
            season,
            is_snowy: season == Season::Winter,
            is_barren: is_burnt || is_frozen || base == Matter::Sand,
            is_stagnant,
            grass: grass.map(rgb),
            rock: rgb(rock),
            masonry: rgb(masonry),
            paving: if stage.stone.is_some() { mix(rgb(masonry), rgb(MASONRY), 0.6) } else { rgb(masonry) },
            abyss: abyss.and(1.0),
            is_underground: stage.is_underground,
            is_frozen,
            is_sunlit,
            exposure: match base {
                _ if season == Season::Winter => 0.8,
                _ if is_burnt => 1.25,
                Matter::Sand => 0.9,
                _ => 1.0,
            },
            is_foul: has(Matter::Sewage),
            water: water.map(rgb),
            crowns,
        }
    }

    pub fn soil(&self, matter: Matter) -> Option<Soil> {
        let ([lush, dry], rock, two) = (self.grass, self.rock, |a, b| [rgb(a), rgb(b)]);
        let (weave, colours, worn, fray, fade) = match matter {
            Matter::Grass => (Weave::Turf, [lush, dry], (Weave::Soil, rgb(0x66563c), 0.2), 0.5, 0.12),
            Matter::Marsh => (Weave::Turf, [lush * 0.82, dry * 0.86], (Weave::Soil, rgb(0x483e2a), 0.42), 0.6, 0.2),
            Matter::Moss if self.is_underground => {
                (Weave::Turf, two(0x34463a, 0x4a5c44), (Weave::Soil, rgb(0x3e4034), 0.42), 0.8, 0.3)
            }
            Matter::Moss => (Weave::Turf, [MOSS * 0.75, MOSS * 1.1], (Weave::Soil, rgb(0x464628), 0.3), 0.8, 0.2),
            Matter::Undergrowth => {
                (Weave::Turf, [lush * 0.7, lush * 0.9], (Weave::Litter, rgb(0x4a4026), 0.4), 0.7, 0.4)
            }
            Matter::Thicket => (Weave::Litter, two(0x2c2c1a, 0x3a3420), (Weave::Soil, rgb(0x30281a), 0.2), 0.3, 0.3),
            Matter::Earth => (Weave::Soil, two(0x705c42, 0x927c5a), (Weave::Pebbles, rgb(0x7e705a), 0.17), 0.36, 0.17),
            Matter::Crops => (Weave::Soil, two(0x54402a, 0x6a5234), (Weave::Pebbles, rgb(0x60503a), 0.05), 0.12, 0.08),
            Matter::Mud => (Weave::Soil, two(0x4e402e, 0x64523a), (Weave::Powder, rgb(0x4a4438), 0.33), 0.7, 0.38),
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

    /// The colour of a sheer face under some ground, and how rugged it is, from 0 for earth to 1 for rock.
    pub fn face(&self, top: Matter, drop: f32) -> (Rgb, f32) {
        const HIGHEST_BANK: f32 = 1.7;
        match top {
            Matter::Ice | Matter::Snow if self.is_frozen => (rgb(0xa4cce0), 0.7),
            Matter::Stone | Matter::Gravel | Matter::Ash | Matter::Rubble => (self.rock, 1.0),
            _ if drop > HIGHEST_BANK || self.is_underground || self.is_barren || top.is_built() => (self.rock, 1.0),
            _ if self.is_stagnant => (rgb(0x5c4c36), 0.3),
            _ => (rgb(0x847050), 0.42),
        }
    }

    /// Takes a face's colour to that of its foot.
    pub fn face_shade(&self) -> Rgb {
        if self.is_frozen { rgb(0x5078a0) } else { rgb(0x58585e) }
    }

    /// White water, which is bright even in the shade.
    pub fn spray(&self) -> Rgb {
        self.foam().and(if self.is_sunlit { 0.6 } else { 0.15 })
    }

    pub fn foam(&self) -> Rgb {
        if self.is_foul { rgb(0xaca67c) } else { rgb(0xdcebe6) }
    }

    /// A grey stone as it would be if it were cut here.
    pub fn quarried(&self, stone: Rgb) -> Rgb {
        let (own, usual) = (self.masonry, rgb(MASONRY));
        let is_grey = (stone.0 - stone.2).abs() < 0.12;
        if is_grey && !self.is_underground {
            stone * Quad(own.0 / usual.0, own.1 / usual.1, own.2 / usual.2, 1.0)
        } else {
            stone
        }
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
const DUST: Rgb = Quad(0.98, 0.91, 0.8, 0.0);
