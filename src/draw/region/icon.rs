//! How an icon is written down: paths, each with its paint.

/// How a part of a sign is painted.
#[derive(Clone, Copy)]
pub enum IconPaint {
    // With an outline.
    Wall,
    Roof,
    Rock,
    Turf,
    Leaf,
    Timber,
    Thatch,
    Water,
    Fire,
    // Without: the shaded side of stone and of turf, a dark opening, and what is pale in one.
    Shade,
    Dusk,
    Black,
    Hole,
    // Lines.
    Fine,
    Line,
    Stroke,
    Smoke,
    Ripple,
}

/// SVG path data in a square from -10 to 10, from the back to the front.
pub type Icon = &'static [(IconPaint, &'static str)];
