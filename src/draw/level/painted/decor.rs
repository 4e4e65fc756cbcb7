//! What a level is made of, by its theme and by the stone that its text names.

use crate::draw::painted::stage::Matter::{self, *};
use crate::model::{Adventure, Level};

pub struct Decor {
    /// Of living rock and of dressed stone.
    pub stone: [u32; 2],
    /// The floors of the greater rooms, the lesser rooms and the passages.
    pub paving: [Matter; 3],
    pub cave_floor: Matter,
    pub mine_floor: Matter,
    /// What has gathered on the floors, from the bottom up.
    pub drifts: &'static [Drift],
    pub water: Matter,
    /// The light that comes up out of a chasm.
    pub depths: Option<u32>,
}

pub struct Drift {
    pub matter: Matter,
    /// Roughly what part of the floor it covers: of caves, and of built rooms.
    pub share: [f64; 2],
    /// The light that it gives.
    pub glow: Option<u32>,
}

impl Drift {
    /// Out of the sun, sand is dust and moss is dull.
    pub fn tint(&self) -> Option<u32> {
        match self.matter {
            Sand => Some(0x9c8f74),
            Moss if self.glow.is_none() => Some(0x4e5c3e),
            _ => None,
        }
    }
}

const fn drift(matter: Matter, caves: f64, built: f64) -> Drift {
    Drift { matter, share: [caves, built], glow: None }
}

const fn glowing(colour: u32, drift: Drift) -> Drift {
    Drift { glow: Some(colour), ..drift }
}

const USUAL: Decor = Decor {
    stone: [0x766e63, 0x948c7e],
    paving: [Tiles, Flags, Flags],
    cave_floor: Stone,
    mine_floor: Earth,
    drifts: &[drift(Earth, 0.3, 0.06), drift(Gravel, 0.2, 0.0)],
    water: Shallows,
    depths: None,
};

/// The first whose word is in a stone's name gives its colour.
#[rustfmt::skip]
const STONES: &[(&str, u32)] = &[
    ("rose", 0xb89088), ("green", 0x76907c), ("blue", 0x7c8a9c), ("white", 0xbcb8ac), ("black", 0x62626a), ("red", 0xa07060),
    ("moss", 0x7f9478), ("rotten", 0x968e70), ("glazed", 0x8c9480), ("brick", 0xa0705a), ("basalt", 0x68666a),
    ("obsidian", 0x5e5a6c), ("onyx", 0x686468), ("clinker", 0x6e625e), ("pumice", 0x948c86), ("slate", 0x747c88),
    ("shale", 0x787878), ("flint", 0x7c7e82), ("sandstone", 0xb89868), ("travertine", 0xbca888), ("tufa", 0xaa9c7c),
    ("alabaster", 0xc0b6a2), ("chalk", 0xbcb8aa), ("gypsum", 0xb4aea2), ("calcite", 0xb4a488), ("quartz", 0xa8a29c),
    ("limestone", 0xa8a08a), ("dolomite", 0xa0988c), ("coral", 0xb09c8c), ("porphyry", 0x907078), ("jasper", 0xa07460),
    ("ironstone", 0x987860), ("serpentine", 0x7c8c6c), ("malachite", 0x64947c), ("soapstone", 0x889080),
    ("mudstone", 0x8c7c66), ("marl", 0x9c9480), ("granite", 0x908e8c), ("gneiss", 0x8c8684), ("diorite", 0x7e8284),
];

impl Decor {
    pub fn of(adventure: &Adventure, level: &Level) -> Self {
        let brief = adventure.brief.levels.get(level.number as usize - 1);
        let decor = Self::of_theme(brief.map_or("", |brief| &brief.theme));
        let name = level.lore.get("stone").map_or("", String::as_str);
        let named = STONES.iter().find(|(word, _)| name.split(' ').any(|own| own.starts_with(word)));
        // Living rock is darker and duller than what was chosen to build with.
        let rough = |dressed: u32| {
            let [own, usual] = [dressed, decor.stone[0]].map(u32::to_be_bytes);
            u32::from_be_bytes(std::array::from_fn(|i| (f64::from(own[i]) * 0.42 + f64::from(usual[i]) * 0.5) as u8))
        };
        Self { stone: named.map_or(decor.stone, |&(_, dressed)| [rough(dressed), dressed]), ..decor }
    }

    /// A pack's own theme has the usual one.
    fn of_theme(theme: &str) -> Self {
        let plain = [Flags, Flags, Cobbles];
        match theme {
            "tomb" => Self { drifts: const { &[drift(Sand, 0.2, 0.1)] }, ..USUAL },
            "dwarven-hold" => Self { mine_floor: Gravel, drifts: const { &[drift(Earth, 0.3, 0.03)] }, ..USUAL },
            "temple" | "wizards-works" => Self { drifts: const { &[drift(Gravel, 0.25, 0.03)] }, ..USUAL },
            "palace" => Self { drifts: const { &[drift(Earth, 0.3, 0.02)] }, ..USUAL },
            "prison" => {
                Self { paving: plain, drifts: const { &[drift(Earth, 0.3, 0.12), drift(Mud, 0.1, 0.05)] }, ..USUAL }
            }
            "mine" => {
                Self { paving: plain, drifts: const { &[drift(Gravel, 0.3, 0.1), drift(Mud, 0.08, 0.0)] }, ..USUAL }
            }
            "sewer" => Self {
                paving: [Flags, Cobbles, Cobbles],
                drifts: const { &[drift(Mud, 0.35, 0.12), drift(Moss, 0.12, 0.02)] },
                water: Sewage,
                ..USUAL
            },
            "caverns" => Self {
                drifts: const { &[drift(Earth, 0.25, 0.1), drift(Gravel, 0.15, 0.0), drift(Sand, 0.08, 0.0)] },
                ..USUAL
            },
            "fungal-deep" => Self {
                stone: [0x6a6470, 0x8a8490],
                drifts: const { &[drift(Mud, 0.35, 0.2), glowing(0x38b09c, drift(Moss, 0.32, 0.2))] },
                ..USUAL
            },
            "ice" => Self {
                stone: [0x7c8ca0, 0x98a4b4],
                drifts: const { &[glowing(0x28588c, drift(Ice, 0.3, 0.06)), drift(Snow, 0.38, 0.2)] },
                mine_floor: Stone,
                ..USUAL
            },
            "fire" => Self {
                stone: [0x5e5250, 0x7a716a],
                paving: plain,
                mine_floor: Stone,
                drifts: const { &[drift(Gravel, 0.2, 0.0), glowing(0xc04410, drift(Ash, 0.4, 0.2))] },
                depths: Some(0xff5a14),
                ..USUAL
            },
            "drowned" => Self {
                stone: [0x667470, 0x849490],
                drifts: const { &[drift(Sand, 0.3, 0.1), drift(Moss, 0.15, 0.12)] },
                ..USUAL
            },
            "fey" => Self {
                cave_floor: Earth,
                drifts: const { &[drift(Stone, 0.2, 0.0), glowing(0x7c60b4, drift(Moss, 0.5, 0.22))] },
                ..USUAL
            },
            _ => USUAL,
        }
    }
}
