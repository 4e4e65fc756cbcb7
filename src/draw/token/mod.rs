//! A creature's token: a ring, the emblem of its kind, and its initials. Also the pins that mark a key's numbers.

mod emblems;

use kurbo::{Affine, Point, Rect};

use super::fonts::Font;
use super::lettering::Lettering;
use super::{Colour, Mark, OwnFonts, Scene, path};
use crate::content::english::capitalised;
use crate::content::{Likeness, Stature};
use crate::model::{Copies, Group};

const INK: Colour = Colour::rgb(0x17130f);
const PALE: Colour = Colour::rgb(0xf6efdc);
const WHITE: Colour = Colour::rgb(0xffffff);
const STEEL: Colour = Colour::rgb(0xbdb9b0);
const GOLD: Colour = Colour::rgb(0xe6b532);
/// Of a disc, in a picture whose side is 1.
pub const RADIUS: f64 = 0.485;
const LITTLE_WORDS: [&str; 5] = ["the", "of", "a", "an", "and"];

#[derive(Clone)]
pub struct TokenFace {
    /// Of the creature, or of the one who has a name.
    pub name: String,
    pub is_named: bool,
    pub likeness: Likeness,
}

impl TokenFace {
    pub fn of(copies: &Copies, group: &Group) -> Self {
        let kind = || copies.creatures.get(&group.creature).map_or(&group.creature, |block| &block.name);
        let name = capitalised(group.name.as_ref().unwrap_or_else(kind));
        Self { name, is_named: group.name.is_some(), likeness: copies.likeness(&group.creature) }
    }

    /// As large as a map has made room for.
    pub fn spanning(mut self, span: i32) -> Self {
        if span != self.span() {
            let statures = [Stature::Large, Stature::Huge, Stature::Gargantuan];
            self.likeness.stature = statures.into_iter().find(|it| it.span() == span).unwrap_or_default();
        }
        self
    }

    pub fn span(&self) -> i32 {
        self.likeness.stature.span()
    }

    /// The first letters of its first and last words, or the first two of its only one.
    pub fn initials(&self) -> String {
        let words = self.name.split([' ', '-']).map(|word| word.trim_matches(|it: char| !it.is_alphanumeric()));
        let words = words.filter(|word| !word.is_empty() && !LITTLE_WORDS.contains(&word.to_lowercase().as_str()));
        match Vec::from_iter(words)[..] {
            [] => "?".to_owned(),
            [only] => capitalised(&String::from_iter(only.chars().filter(|it| it.is_alphanumeric()).take(2))),
            [first, .., last] => {
                [first, last].iter().flat_map(|it| it.chars().take(1)).flat_map(char::to_uppercase).collect()
            }
        }
    }

    /// One who has a name has a gold ring, or in ink a black one.
    pub fn picture(&self, is_ink: bool, fonts: &OwnFonts) -> Scene {
        let sign = emblems::sign(self.likeness.emblem);
        let (ring, field, figure) = match (is_ink, self.is_named) {
            (true, is_named) => (if is_named { INK } else { WHITE }, WHITE, INK),
            (false, is_named) => (if is_named { GOLD } else { STEEL }, sign.colour, PALE),
        };
        let discs = [(RADIUS, INK), (0.468, ring), (0.422, INK), (0.41, field)];
        let mut marks = Vec::from_iter(discs.map(|(radius, colour)| disc(radius, colour)));
        let place = Affine::translate((0.0, -0.135)) * Affine::scale(0.0195);
        for (paths, colour) in [(sign.shapes, figure), (sign.holes, field)] {
            marks.extend(paths.into_iter().map(|path| Mark::Fill(place * path, colour)));
        }
        let initials = Lettering::of_name(&self.initials(), Font::Bold, 0.3, fonts).within(0.44);
        marks.push(initials.centred(Point::new(0.0, 0.205), figure, None));
        Scene { is_grey: is_ink, paper: if is_ink { WHITE } else { INK }, ..scene(marks) }
    }
}

pub fn pin(key: &str) -> Scene {
    let red = Colour::rgb(0xa81e16);
    let number = Lettering::new(key, Font::Bold, 0.66).within(0.72).centred(Point::ZERO, red, None);
    Scene { paper: red, ..scene(vec![disc(0.43, PALE), number]) }
}

fn disc(radius: f64, colour: Colour) -> Mark {
    Mark::Fill(path::circle(Point::ZERO, radius), colour)
}

fn scene(marks: Vec<Mark>) -> Scene {
    Scene {
        title: String::new(),
        view: Rect::new(-0.5, -0.5, 0.5, 0.5),
        cell_px: 100,
        number_size: 1.0,
        paper: WHITE,
        is_grey: false,
        layers: vec![("token", marks)],
    }
}
