//! The colours of each map style.

use super::look::Style;
use super::{Colour, Look, OwnFonts};
use crate::content::Material;

pub struct Palette {
    /// Never painted.
    pub style: Style,
    pub has_grid: bool,
    pub paper: Colour,
    pub ink: Colour,
    /// The title, legend and frame, which stand on the paper.
    pub margin_ink: Colour,
    pub floor: Colour,
    pub shadow: Colour,
    pub grid: Colour,
    /// The tint behind the hatching.
    pub rock: Colour,
    pub shade: Colour,
    pub water: Colour,
    pub ripple: Colour,
    pub deep: Colour,
    pub fonts: OwnFonts,
}

impl Palette {
    pub fn of(look: impl Into<Look>) -> Self {
        let Look { style, grid: has_grid, .. } = look.into();
        let [paper, ink, margin_ink, floor, shadow, grid, rock, shade, water, ripple, deep] = match style {
            Style::Ink => [
                0xffffff, 0x141414, 0x141414, 0xffffff, 0xdcdcdc, 0xb4b4b4, 0xededed, 0xbdbdbd, 0xd6d6d6, 0x5a5a5a,
                0x2b2b2b,
            ],
            Style::Colour | Style::Painted => [
                0xf3ead3, 0x2a211b, 0x2a211b, 0xeee4cf, 0xcdbfa4, 0xb5a68b, 0xcdbb9a, 0x9c9382, 0x8fc0cc, 0x3f7686,
                0x231d1f,
            ],
            Style::Classic => [
                0x2f7fc1, 0x2f7fc1, 0xffffff, 0xffffff, 0xffffff, 0x8fbce2, 0x2f7fc1, 0x9cc5e8, 0xd3e6f6, 0x2f7fc1,
                0x1b5690,
            ],
        }
        .map(Colour::rgb);
        let (style, fonts) = (style.in_lines(), OwnFonts::default());
        Self { has_grid, style, paper, ink, margin_ink, floor, shadow, grid, rock, shade, water, ripple, deep, fonts }
    }

    /// For a map with names on it.
    pub fn lettered(look: impl Into<Look>, fonts: &OwnFonts) -> Self {
        Self { fonts: fonts.clone(), ..Self::of(look) }
    }

    /// The fill of a prop: its material's in colour, and otherwise none but the floor's.
    pub fn fill(&self, material: Option<Material>) -> Colour {
        match material.filter(|_| self.style == Style::Colour) {
            None => self.floor,
            Some(Material::Wood) => Colour::rgb(0xc0915c),
            Some(Material::Stone) => Colour::rgb(0xc9c5bb),
            Some(Material::Metal) => Colour::rgb(0x9fa9b1),
            Some(Material::Cloth) => Colour::rgb(0xc9705f),
            Some(Material::Bone) => Colour::rgb(0xfaf5e4),
            Some(Material::Plant) => Colour::rgb(0x8fae66),
            Some(Material::Water) => self.water,
            Some(Material::Fire) => Colour::rgb(0xf0a23c),
            Some(Material::Earth) => Colour::rgb(0xb39d7c),
            Some(Material::Magic) => Colour::rgb(0xb9a0d8),
            Some(Material::Gold) => Colour::rgb(0xe2bd52),
            Some(Material::Straw) => Colour::rgb(0xdcc581),
            Some(Material::Leather) => Colour::rgb(0x9a6b48),
            Some(Material::Paper) => Colour::rgb(0xf4ead0),
            Some(Material::Clay) => Colour::rgb(0xc98a63),
            Some(Material::Glass) => Colour::rgb(0xb4d6cb),
            Some(Material::Ice) => Colour::rgb(0xd9edf5),
            Some(Material::Char) => Colour::rgb(0x57504b),
        }
    }
}
