//! A scene as a self-contained SVG: paths only, in named layers.

use std::collections::HashMap;

use kurbo::{BezPath, PathEl, Point, Shape};
use svg::Node;
use svg::node::element::{ClipPath, Definitions, Group, Path, Rectangle, Title, Use};

use crate::draw::{Colour, Mark, Scene};

/// Coordinates are whole numbers of these to a cell, which keeps files small and the same on every machine.
pub const UNITS: f64 = 240.0;

/// What is written once and named by a number: clipping paths, and stamps in the order of their first use.
#[derive(Default)]
struct Shared {
    clips: u32,
    numbers: HashMap<*const Mark, usize>,
    stamps: Vec<Group>,
}

type Layers = Vec<(&'static str, Group)>;

pub fn write(scene: &Scene) -> String {
    let mut shared = Shared::default();
    document(scene, layers(scene, &mut shared), shared.stamps)
}

/// A picture under a larger sheet, and the picture alone. Its paths are put into figures once.
pub fn write_with_sheet(picture: &Scene, sheet: &Scene) -> [String; 2] {
    let mut shared = Shared::default();
    let own = layers(picture, &mut shared);
    let alone = document(picture, own.clone(), shared.stamps.clone());
    let edge = picture.view.to_path(0.1);
    let cropped = |(name, marks)| (name, clipped(Group::new(), &edge, marks, &mut shared));
    let mut all = Layers::from_iter(own.into_iter().map(cropped));
    all.extend(layers(sheet, &mut shared));
    [document(sheet, all, shared.stamps), alone]
}

fn layers(scene: &Scene, shared: &mut Shared) -> Layers {
    let drawn = scene.layers.iter().filter(|(_, marks)| !marks.is_empty());
    drawn.map(|(name, marks)| (*name, with_marks(Group::new(), marks, shared))).collect()
}

fn document(scene: &Scene, layers: Layers, stamps: Vec<Group>) -> String {
    let (width, height) = scene.size_px();
    let [x, y, w, h] = [scene.view.x0, scene.view.y0, scene.view.width(), scene.view.height()].map(units);
    let paper = Rectangle::new()
        .set("id", "paper")
        .set("x", x)
        .set("y", y)
        .set("width", w)
        .set("height", h)
        .set("fill", hex(scene.paper));
    let mut document = svg::Document::new()
        .set("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape")
        .set("width", width)
        .set("height", height)
        .set("viewBox", (x, y, w, h))
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Title::new(scene.title.replace(char::is_control, " ")))
        .add(paper);
    for (name, layer) in layers {
        document.append(layer.set("id", name).set("inkscape:groupmode", "layer").set("inkscape:label", name));
    }
    if !stamps.is_empty() {
        document.append(stamps.into_iter().fold(Definitions::new(), Definitions::add));
    }
    format!("{document}\n")
}

fn with_marks(mut group: Group, marks: &[Mark], shared: &mut Shared) -> Group {
    let painted = |path: &BezPath, paint: &str, colour: Colour| {
        let element = Path::new().set("d", data(path)).set(paint, hex(colour));
        match colour.0[3] {
            255 => element,
            alpha => element.set(format!("{paint}-opacity"), format!("{:.2}", f64::from(alpha) / 255.0)),
        }
    };
    for mark in marks {
        match mark {
            Mark::Fill(path, _) | Mark::Line(path, ..) | Mark::Hatching(path, ..) | Mark::Clip(path, _)
                if path.elements().is_empty() => {}
            Mark::Fill(path, colour) => group.append(painted(path, "fill", *colour)),
            Mark::Line(path, colour, width) | Mark::Hatching(path, colour, width) => {
                group.append(
                    painted(path, "stroke", *colour)
                        .set("fill", "none")
                        .set("stroke-width", format!("{:.1}", width * UNITS)),
                );
            }
            Mark::Clip(path, marks) => {
                let inside = with_marks(Group::new(), marks, shared);
                group = clipped(group, path, inside, shared);
            }
            Mark::Stamp(marks, place) => {
                if !shared.numbers.contains_key(&marks.as_ptr()) {
                    let stamp = with_marks(Group::new(), marks, shared).set("id", format!("s{}", shared.stamps.len()));
                    shared.numbers.insert(marks.as_ptr(), shared.stamps.len());
                    shared.stamps.push(stamp);
                }
                let [a, b, c, d, x, y] = place.as_coeffs();
                let [a, b, c, d] = [a, b, c, d].map(|factor| (factor * 1000.0).round() / 1000.0 + 0.0);
                let matrix = format!("matrix({a} {b} {c} {d} {} {})", units(x), units(y));
                let link = format!("#s{}", shared.numbers[&marks.as_ptr()]);
                group.append(Use::new().set("href", link).set("transform", matrix));
            }
            Mark::Words(words, marks) => {
                group.append(with_marks(
                    Group::new().set("aria-label", words.replace(char::is_control, " ")),
                    marks,
                    shared,
                ));
            }
        }
    }
    group
}

/// Adds to `group` what shows of `inside` within a path.
fn clipped(group: Group, path: &BezPath, inside: Group, shared: &mut Shared) -> Group {
    shared.clips += 1;
    let id = format!("clip-{}", shared.clips);
    let edge = ClipPath::new().set("id", id.as_str()).add(Path::new().set("d", data(path)));
    group.add(edge).add(inside.set("clip-path", format!("url(#{id})")))
}

fn units(cells: f64) -> i64 {
    // `round` is a library call on most targets, and this is run for every point.
    (cells * UNITS + 0.5f64.copysign(cells)) as i64
}

fn hex(Colour([red, green, blue, _]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Path data in relative steps.
fn data(path: &BezPath) -> String {
    let mut data = String::with_capacity(path.elements().len() * 12);
    let (mut pen, mut start, mut implied) = ((0, 0), (0, 0), None);
    for element in path.elements() {
        let (command, points): (char, &[Point]) = match element {
            PathEl::MoveTo(to) => ('m', &[*to]),
            PathEl::LineTo(to) => ('l', &[*to]),
            PathEl::QuadTo(control, to) => ('q', &[*control, *to]),
            PathEl::CurveTo(first, second, to) => ('c', &[*first, *second, *to]),
            PathEl::ClosePath => ('z', &[]),
        };
        let is_implied = implied == Some(command);
        if !is_implied {
            data.push(command);
        }
        // Figures with no command repeat the last, and those after a move are lines.
        implied = match command {
            'm' => Some('l'),
            'z' => None,
            _ => Some(command),
        };
        let mut end = start;
        for (i, point) in points.iter().enumerate() {
            end = (units(point.x), units(point.y));
            push_figure(&mut data, end.0.wrapping_sub(pen.0), i > 0 || is_implied);
            push_figure(&mut data, end.1.wrapping_sub(pen.1), true);
        }
        pen = end;
        if command == 'm' {
            start = pen;
        }
    }
    data
}

#[inline(always)]
fn push_figure(data: &mut String, figure: i64, follows_another: bool) {
    if follows_another && figure >= 0 {
        data.push(' ');
    }
    // Nearly all have three digits or fewer, which are quicker to push one by one than to copy.
    itoa::Buffer::new().format(figure).bytes().for_each(|digit| data.push(char::from(digit & 0x7f)));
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
}
