//! The sign and the colour of each kind of creature. A sign is about 20 across, with its middle at the origin.

use kurbo::BezPath;

use crate::content::Emblem;
use crate::draw::{Colour, path};

/// Paths in SVG's notation, and discs by their middle and radius.
struct EmblemPath(&'static str, &'static [(f64, f64, f64)]);

const NOTHING: EmblemPath = EmblemPath("", &[]);

pub struct EmblemDrawing {
    pub colour: Colour,
    /// Each is filled by itself.
    pub shapes: Vec<BezPath>,
    /// They show the field through the shapes.
    pub holes: Vec<BezPath>,
}

impl EmblemPath {
    fn paths(&self) -> Vec<BezPath> {
        let outlines = self.0.split_inclusive('Z').map(|it| BezPath::from_svg(it).expect("the signs are sound"));
        outlines.chain(self.1.iter().map(|&(x, y, radius)| path::circle((x, y), radius))).collect()
    }
}

pub fn sign(emblem: Emblem) -> EmblemDrawing {
    let (colour, shapes, holes) = figures(emblem);
    EmblemDrawing { colour: Colour::rgb(colour), shapes: shapes.paths(), holes: holes.paths() }
}

#[rustfmt::skip]
fn figures(emblem: Emblem) -> (u32, EmblemPath, EmblemPath) {
    match emblem {
        // A skull.
        Emblem::Undead => (
            0x3d4148,
            EmblemPath("M-8 -1C-9 -12 9 -12 8 -1C8 2 7 4 5 4.5L4.5 9.5L-4.5 9.5L-5 4.5C-7 4 -8 2 -8 -1Z", &[]),
            EmblemPath("M0 1.6L1.4 4.6L-1.4 4.6ZM-2 6.5H-1.1V10H-2ZM1.1 6.5H2V10H1.1Z", &[(-3.6, -0.8, 2.4), (3.6, -0.8, 2.4)]),
        ),
        // A shroud.
        Emblem::Spirit => (
            0x46667a,
            EmblemPath("M-7 -2C-7 -12.5 7 -12.5 7 -2C7 3 8 6 10 9.5L5 7L3 10L0 7L-3 10L-5 7L-9 9.5C-7.5 6 -7 3 -7 -2Z", &[]),
            EmblemPath("M0 0C2 0 2 5 0 5C-2 5 -2 0 0 0Z", &[(-2.8, -3.5, 1.6), (2.8, -3.5, 1.6)]),
        ),
        // A horned head from the side.
        Emblem::Dragon => (
            0x9c2318,
            EmblemPath("M-12 -1.5L-11 -4L-9 -3L-4 -4.5L-1 -7L9 -10.5L3.5 -5.5L11.5 -5.5L6.5 -2L11 1L7.5 2L10.5 6L7.5 6L9 10L-0.5 10C1.5 7 1.5 5 0 4L-8.5 6.5L-10 4.5L-7.5 4L-7 2.5L-6 3.5L-2.5 1L-7 0.5L-8 2L-9 0.5L-11.5 0.5Z", &[]),
            EmblemPath("M-3.5 -2.6L0.8 -4.6L0 -2Z", &[]),
        ),
        // A horned face.
        Emblem::Demon => (
            0x6e1230,
            EmblemPath("M-3 -4.5L3 -4.5C6 -5 7 -7 6.5 -10.5C11.5 -6 10 -1.5 6.5 0C6.5 5 3 7 0 10.5C-3 7 -6.5 5 -6.5 0C-10 -1.5 -11.5 -6 -6.5 -10.5C-7 -7 -6 -5 -3 -4.5Z", &[]),
            EmblemPath("M-5 -1L-1 1.3L-4 2.2ZM5 -1L1 1.3L4 2.2ZM-3 4.5L0 5.5L3 4.5L0 7.5Z", &[]),
        ),
        Emblem::Swarm => (
            0x5d5220,
            EmblemPath("", &[
                (0.0, 0.0, 2.6), (-6.0, -3.0, 2.3), (5.5, -4.0, 2.3), (-0.8, -7.0, 2.1), (6.5, 2.5, 2.2), (1.5, 6.5, 2.3),
                (-5.0, 4.0, 2.2), (-10.5, 1.0, 1.5), (11.0, -1.5, 1.4), (7.0, 8.0, 1.3), (-9.0, 7.5, 1.2), (3.8, -9.0, 1.2),
            ]),
            NOTHING,
        ),
        Emblem::Slime => (
            0x5a7212,
            EmblemPath("M-11 7C-13 3 -8 4 -7 -1C-6 -10 4 -10 6 -3C7 2 12 2 11.5 6C11 9 7 7 5 8C2 10.5 -1 7.5 -4 8.5C-7 9.5 -10 9 -11 7Z", &[(8.5, -6.0, 1.6), (-9.0, -5.0, 1.1)]),
            EmblemPath("", &[(-2.0, -2.5, 1.9), (3.0, 2.5, 1.4), (-4.0, 4.0, 1.0)]),
        ),
        // A leaf.
        Emblem::Plant => (
            0x24612f,
            EmblemPath("M9 -9C10 3 4 10 -5 6.5L-8 10L-9.5 8.8L-6.3 5C-10 -4 -2 -9 9 -9Z", &[]),
            EmblemPath("M-5.3 4.6L5.5 -5.8L-4.3 5.6ZM-2.6 2.4L-3.2 -3.5L-1.4 1.4ZM-1.8 2.8L4 2.6L-0.8 1.6Z", &[]),
        ),
        // A cog.
        Emblem::Animated => (
            0x6b5a48,
            EmblemPath("M-1.8 -9.5H1.8V9.5H-1.8ZM-9.5 -1.8H9.5V1.8H-9.5ZM-8 -5.4L-5.4 -8L8 5.4L5.4 8ZM8 -5.4L5.4 -8L-8 5.4L-5.4 8Z", &[(0.0, 0.0, 7.0)]),
            EmblemPath("", &[(0.0, 0.0, 3.0)]),
        ),
        // The moon.
        Emblem::Shifter => (0x34386e, EmblemPath("", &[(0.0, 0.0, 9.5)]), EmblemPath("", &[(4.5, -2.5, 7.8)])),
        // A fist.
        Emblem::Giant => (
            0x7a4a1e,
            EmblemPath("M-8.5 -6Q-8.5 -8 -6.5 -8.5L-2 -9.5L3 -9.5L7 -8.5Q8.5 -8 8.5 -6L8.5 2L5 6.5L5 10L-4.5 10L-4.5 6.5L-8.5 2.5Z", &[]),
            EmblemPath("M-4.8 -10H-3.9V-2H-4.8ZM-0.4 -10H0.5V-2H-0.4ZM4 -10H4.9V-1H4ZM-9 -2.4H2.4V2.6H-4V1.7H1.5V-1.5H-9Z", &[]),
        ),
        // Stars.
        Emblem::Fey => (
            0x7b2f7d,
            EmblemPath("M-2 -9Q-1 0 7 1Q-1 2 -2 10.5Q-3 2 -11 1Q-3 0 -2 -9ZM6.5 -10Q7 -6 11 -5.5Q7 -5 6.5 -1Q6 -5 2 -5.5Q6 -6 6.5 -10Z", &[(6.0, 6.5, 1.4)]),
            NOTHING,
        ),
        // A whirl.
        Emblem::Elemental => (
            0xa8500f,
            EmblemPath("M-3 2C-10 -3 -4 -12 5 -9.5C-2 -8 -2 -3 2 -3ZM3.2 1.6C2.4 10.2 -8.4 9.5 -10.7 0.4C-5.9 5.7 -1.6 3.2 -3.6 -0.2ZM-0.2 -3.6C7.6 -7.2 12.4 2.5 5.7 9.1C7.9 2.3 3.6 -0.2 1.6 3.2Z", &[(0.0, 0.0, 3.8)]),
            EmblemPath("", &[(0.0, 0.0, 1.7)]),
        ),
        // A pointed hat.
        Emblem::Caster => (
            0x46309a,
            EmblemPath("M-5.5 4L-2 -6L6 -10.5L3 -4.5L5.5 4Q11 5 11.5 7Q0 12 -11.5 7Q-11 5 -5.5 4Z", &[]),
            EmblemPath("M-6 3.2Q0 5 6 3.2L6 4.6Q0 6.6 -6 4.6Z", &[]),
        ),
        // An axe.
        Emblem::Humanoid => (
            0x56601f,
            EmblemPath("M-1 -10H1V10.5H-1ZM0 -5Q4 -5 6.5 -9Q12 -3 6.5 3.5Q4 -1 0 -1ZM0 -5Q-4 -5 -6.5 -9Q-12 -3 -6.5 3.5Q-4 -1 0 -1Z", &[]),
            NOTHING,
        ),
        // Head and shoulders.
        Emblem::Folk => (0x23508c, EmblemPath("M-9 9.5C-9 3 -5 1.5 -3 1L0 3.5L3 1C5 1.5 9 3 9 9.5Z", &[(0.0, -4.8, 4.8)]), NOTHING),
        // Wings.
        Emblem::Flier => (
            0x2f6f8f,
            EmblemPath("M0 -6.5L1.8 -4L1.8 -2L6 -7L13 -6.5L10 -3.5L11 -2.5L8 -0.5L8.5 1L2 3L4 9L0 7.5L-4 9L-2 3L-8.5 1L-8 -0.5L-11 -2.5L-10 -3.5L-13 -6.5L-6 -7L-1.8 -2L-1.8 -4Z", &[]),
            NOTHING,
        ),
        // A fish.
        Emblem::Swimmer => (
            0x13666b,
            EmblemPath("M-12 0.5Q-8 -5 -3 -5L2.5 -9L2 -4Q5 -3 6.5 -1L12 -5.5L10.2 0.5L12 6.5L6.5 2Q-4 11 -12 0.5Z", &[]),
            EmblemPath("", &[(-7.0, -0.5, 1.2)]),
        ),
        // A paw.
        Emblem::Beast => (
            0x6f4527,
            EmblemPath("M0 -0.5C4 -0.5 8 6 6 8.5C4.5 10.5 2 8.5 0 8.5C-2 8.5 -4.5 10.5 -6 8.5C-8 6 -4 -0.5 0 -0.5Z", &[(-8.0, -0.8, 2.6), (-3.2, -6.2, 2.9), (3.2, -6.2, 2.9), (8.0, -0.8, 2.6)]),
            NOTHING,
        ),
        // An eye.
        Emblem::Monster => (
            0x52274f,
            EmblemPath("M-12.5 1Q0 -14 12.5 1Q0 15 -12.5 1Z", &[]),
            EmblemPath("M0 -5.5Q5 0.8 0 7Q-5 0.8 0 -5.5Z", &[]),
        ),
    }
}
