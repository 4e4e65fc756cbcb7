//! The region's colours in each style and climate.

use crate::draw::style::Palette;
use crate::draw::{Colour, Style};
use crate::model::region::SiteType;
use crate::model::{Climate, Terrain};

#[derive(Clone, Copy)]
pub struct RegionTints {
    pub ink: Colour,
    /// Country that is not known, and the walls of buildings.
    pub blank: Colour,
    pub grid: Colour,
    pub number: Colour,
    /// Behind lettering.
    pub halo: Colour,
    pub bank: Colour,
    pub ripple: Colour,
    pub road: Colour,
    pub roof: Colour,
    /// The numbers of keyed hexes.
    pub key: Colour,
    /// The names of ranges and woods.
    pub country: Colour,
    pub curse: Colour,
    /// The lit and the shaded side of each sort of symbol.
    pub rock: [Colour; 2],
    pub turf: [Colour; 2],
    pub leaf: [Colour; 2],
    pub needle: [Colour; 2],
    /// The grass of a landmark, and its other stuffs.
    pub sward: [Colour; 2],
    pub timber: Colour,
    pub thatch: Colour,
    pub fire: Colour,
    /// In the order of `Terrain::ALL`.
    grounds: [Colour; 11],
    is_coloured: bool,
}

impl RegionTints {
    pub fn of(style: Style, climate: Climate) -> Self {
        let palette = Palette::of(style);
        let (ink, blank) = (palette.ink, palette.floor);
        let [faint, shade, water] =
            if style == Style::Ink { [0xf1f1f1, 0xc9c9c9, 0xe2e2e2] } else { [0xedf5fb, 0xb5d4ee, 0xd3e6f6] }
                .map(Colour::rgb);
        let plain = Self {
            ink,
            blank,
            grid: ink.faded(70),
            number: if style == Style::Ink { Colour::rgb(0x444444) } else { ink },
            halo: blank,
            bank: ink,
            ripple: if style == Style::Ink { Colour::rgb(0x8c8c8c) } else { palette.grid },
            road: ink,
            roof: ink,
            key: ink,
            country: ink,
            curse: ink,
            rock: [blank, shade],
            turf: [blank, water],
            leaf: [blank, shade],
            needle: [blank, shade],
            sward: [faint, shade],
            timber: shade,
            thatch: faint,
            fire: blank,
            grounds: [blank, blank, faint, blank, blank, faint, blank, faint, blank, water, water],
            is_coloured: false,
        };
        if style == Style::Colour { plain.coloured(climate) } else { plain }
    }

    fn coloured(self, climate: Climate) -> Self {
        let [clear, hills, mountains, barrens, water, lit_turf, shaded_turf] = match climate {
            Climate::Temperate => [0xdfe0ac, 0xdad3a0, 0xcfc4a8, 0xd8ccb0, 0xa9cbd0, 0xe2d8a2, 0xb9ab74],
            Climate::Cold => [0xd9dfc2, 0xd3d4b8, 0xd4d4cc, 0xe4e2d6, 0xabc5d1, 0xe0dfc4, 0xadae94],
            Climate::Arid => [0xe2dba4, 0xe3c796, 0xd6b898, 0xdfc9a6, 0x9fcdcb, 0xebcf9c, 0xc39a6a],
            Climate::Tropical => [0xdbe0a0, 0xcdd092, 0xc6bf9e, 0xd8ccb0, 0x9cd0cd, 0xd6d896, 0xa3ab68],
        };
        let grounds =
            [clear, 0xece0a0, 0xb4c78e, hills, mountains, 0xb3c4a4, 0xf3dfa8, 0x94b97e, barrens, water, water];
        let pair = |colours: [u32; 2]| colours.map(Colour::rgb);
        Self {
            blank: Colour::rgb(0xf8f1de),
            grid: self.ink.faded(66),
            number: Colour::rgb(0x40352a),
            halo: Colour::rgb(0xf5eed6).faded(190),
            bank: Colour::rgb(0x2f5a6b),
            ripple: Colour::rgb(0x6f9fab),
            road: Colour::rgb(0x6e3418),
            roof: Colour::rgb(0xb8492f),
            key: Colour::rgb(0x8f1d14),
            country: Colour::rgb(0x43341f),
            curse: Colour::rgb(0x58306e),
            rock: pair(if climate == Climate::Arid { [0xecd4b0, 0xa98262] } else { [0xeae1cb, 0x9c917e] }),
            turf: pair([lit_turf, shaded_turf]),
            leaf: pair(if climate == Climate::Tropical { [0x7fb362, 0x4c8448] } else { [0x9dbd6c, 0x6a9250] }),
            needle: pair([0x7fa57a, 0x4c755a]),
            sward: pair(if climate == Climate::Arid { [0xd2c583, 0xa8985c] } else { [0xb5c47c, 0x8a9c58] }),
            timber: Colour::rgb(0xb98d58),
            thatch: Colour::rgb(0xe2c47c),
            fire: Colour::rgb(0xf0a23c),
            grounds: grounds.map(Colour::rgb),
            is_coloured: true,
            ..self
        }
    }

    pub fn ground(&self, terrain: Terrain) -> Colour {
        self.grounds[terrain as usize]
    }

    /// Halfway from a terrain's ground to bare paper.
    pub fn paled(&self, terrain: Terrain) -> Colour {
        Colour(std::array::from_fn(|i| self.ground(terrain).0[i].midpoint(self.blank.0[i])))
    }

    /// The band inside the border of a site's territory, or a settlement's.
    pub fn border(&self, holder: Option<SiteType>) -> Colour {
        match holder {
            _ if !self.is_coloured => self.ink.faded(36),
            Some(SiteType::Curse) => self.curse.faded(90),
            Some(SiteType::Clan | SiteType::Monster) => Colour::rgb(0xb5301f).faded(76),
            Some(SiteType::Hold) => Colour::rgb(0x1f6f5a).faded(76),
            _ => Colour::rgb(0xc07a10).faded(84),
        }
    }
}
