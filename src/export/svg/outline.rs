//! A path as the `d` of an SVG: relative steps, with nothing that can be left out.

use std::sync::LazyLock;

use kurbo::{BezPath, PathEl, Point};

/// Coordinates are whole numbers of these to a cell, which keeps files small and the same on every machine.
pub const UNITS: f64 = 240.0;

/// Nearly every step is shorter.
const LONGEST_LISTED: i64 = 999;

/// Each figure after its space or minus sign, and its length. To look one up takes no branch that could be misguessed.
static FIGURES: LazyLock<Vec<([u8; 4], u8)>> = LazyLock::new(|| {
    let padded = |text: String| (std::array::from_fn(|i| *text.as_bytes().get(i).unwrap_or(&0)), text.len() as u8);
    (-LONGEST_LISTED..=LONGEST_LISTED).map(parted).map(padded).collect()
});

fn parted(figure: i64) -> String {
    if figure < 0 { figure.to_string() } else { format!(" {figure}") }
}

pub fn units(cells: f64) -> i64 {
    // `round` is a library call on most targets, and this is run for every point.
    (cells * UNITS + 0.5f64.copysign(cells)) as i64
}

pub fn data(path: &BezPath) -> String {
    let (mut data, figures) = (Vec::with_capacity(path.elements().len() * 12), FIGURES.as_slice());
    let (mut pen, mut start, mut implied) = ((0, 0), (0, 0), None);
    for element in path.elements() {
        let (command, points): (u8, &[Point]) = match element {
            PathEl::MoveTo(to) => (b'm', &[*to]),
            PathEl::LineTo(to) => (b'l', &[*to]),
            PathEl::QuadTo(control, to) => (b'q', &[*control, *to]),
            PathEl::CurveTo(first, second, to) => (b'c', &[*first, *second, *to]),
            PathEl::ClosePath => (b'z', &[]),
        };
        let mut follows_command = implied != Some(command);
        if follows_command {
            data.push(command);
        }
        // Figures with no command repeat the last, and those after a move are lines.
        implied = match command {
            b'm' => Some(b'l'),
            b'z' => None,
            _ => Some(command),
        };
        let mut end = start;
        for point in points {
            end = (units(point.x), units(point.y));
            push_figure(&mut data, figures, end.0.wrapping_sub(pen.0), std::mem::take(&mut follows_command));
            push_figure(&mut data, figures, end.1.wrapping_sub(pen.1), false);
        }
        pen = end;
        if command == b'm' {
            start = pen;
        }
    }
    String::from_utf8(data).unwrap_or_default()
}

#[inline(always)]
fn push_figure(data: &mut Vec<u8>, figures: &[([u8; 4], u8)], figure: i64, follows_command: bool) {
    let needless = usize::from(follows_command & (figure >= 0));
    match usize::try_from(figure.wrapping_add(LONGEST_LISTED)).ok().and_then(|place| figures.get(place)) {
        Some(&(text, length)) => {
            let end = data.len() + usize::from(length) - needless;
            data.extend_from_slice(&(u32::from_le_bytes(text) >> (8 * needless)).to_le_bytes());
            data.truncate(end);
        }
        None => data.extend_from_slice(&parted(figure).as_bytes()[needless..]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn path_data_leaves_out_the_commands_that_are_implied() {
        let path = BezPath::from_svg("M1 1L2 1L1 2Q1 3 2 3Q3 3 3 2ZM0 0M1 0L0 0").unwrap();
        let written = data(&path);
        assert_eq!(written, "m240 240 240 0-240 240q0 240 240 240 240 0 240-240zm-240-240m240 0-240 0");
        assert_eq!(BezPath::from_svg(&written).unwrap(), kurbo::Affine::scale(UNITS) * path);
    }

    #[test]
    fn figures_of_any_length_are_written_whole() {
        for figure in (-1100..=1100).chain([-123_456, 123_456]) {
            let path = BezPath::from_iter([PathEl::MoveTo(Point::new(figure as f64 / UNITS, figure as f64 / UNITS))]);
            assert_eq!(data(&path), format!("m{figure} {figure}").replace(" -", "-"));
        }
    }
}
