//! The colours of a street map in each style.

use crate::draw::style::Palette;
use crate::draw::{Colour, Style};
use crate::model::{Climate, TownSize};

/// A roof's lit slope and its shaded one.
pub type Slopes = [Colour; 2];

pub struct TownTints {
    pub ink: Colour,
    /// Furrows, tufts and other lines that should not draw the eye.
    pub faint: Colour,
    pub kerb: Colour,
    pub shadow: Colour,
    pub country: Colour,
    /// The ground between a town's houses.
    pub yards: Colour,
    pub street: Colour,
    pub grass: Colour,
    pub grain: [Colour; 3],
    /// From the lowest crowns to the highest.
    pub trees: [Colour; 3],
    pub water: Colour,
    pub shallows: Colour,
    pub ripple: Colour,
    pub stone: Colour,
    pub timber: Colour,
    pub roofs: [Slopes; 3],
    /// The roof of a building in the key.
    pub keyed: Slopes,
}

impl TownTints {
    pub fn of(palette: &Palette, climate: Climate, size: TownSize) -> Self {
        let rgb = Colour::rgb;
        if palette.style != Style::Colour {
            return Self::plain(palette);
        }
        let [country, grass, tree] = match climate {
            Climate::Cold => [0xc9d0b4, 0xb5c49c, 0x6f9178],
            Climate::Temperate => [0xc5cf98, 0xb0c47f, 0x7d9f5c],
            Climate::Arid => [0xe3d3a2, 0xc9c888, 0x94a262],
            Climate::Tropical => [0xb7cc8a, 0xa0c273, 0x5f9a58],
        };
        let roofs = match size {
            TownSize::Village => [[0xe0c284, 0xb9965a], [0xd3b27c, 0xa88752], [0xd69c72, 0xad724e]],
            _ => [[0xdb9a72, 0xb4714f], [0xcf8663, 0xa55f44], [0xdcb088, 0xb38662]],
        };
        Self {
            ink: palette.ink,
            faint: rgb(0x5c5326).faded(90),
            kerb: rgb(0x6b5d44),
            shadow: palette.ink.faded(62),
            country: rgb(country),
            yards: rgb(0xcfc7a0),
            street: rgb(0xf4ebd2),
            grass: rgb(grass),
            grain: [0xe6d592, 0xd9c68c, 0xd2d28e].map(rgb),
            trees: [tree - 0x0e0e08, tree, tree + 0x12100a].map(rgb),
            water: rgb(0x86b6c4),
            shallows: rgb(0xa6cdd3),
            ripple: palette.ripple,
            stone: rgb(0xa39d92),
            timber: rgb(0xc49c68),
            roofs: roofs.map(|slopes| slopes.map(rgb)),
            keyed: [0x6f86ab, 0x465a7f].map(rgb),
        }
    }

    /// Shades of the one ink.
    fn plain(palette: &Palette) -> Self {
        let shade = |percent: u32| {
            let mix = |i: usize| (u32::from(palette.ink.0[i]) * percent + 255 * (100 - percent)) / 100;
            Colour([mix(0) as u8, mix(1) as u8, mix(2) as u8, 255])
        };
        Self {
            ink: palette.ink,
            faint: shade(36),
            kerb: shade(80),
            shadow: palette.ink.faded(48),
            country: shade(0),
            yards: shade(7),
            street: shade(0),
            grass: shade(3),
            grain: [0, 3, 0].map(shade),
            trees: [17, 10, 4].map(shade),
            water: shade(15),
            shallows: shade(7),
            ripple: shade(60),
            stone: shade(45),
            timber: shade(0),
            roofs: [[0, 24], [0, 24], [4, 30]].map(|slopes| slopes.map(shade)),
            keyed: [66, 90].map(shade),
        }
    }
}
