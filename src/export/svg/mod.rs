//! A scene as a self-contained SVG, in named layers.

mod outline;

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use kurbo::{BezPath, Shape};
use svg::Node;
use svg::node::Blob;
use svg::node::element::{ClipPath, Definitions, Group, Path, Rectangle, Title, Use};

use super::jpeg;
use crate::draw::{Colour, Mark, Scene};
pub use outline::UNITS;
use outline::{data, units};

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

/// A picture under a larger sheet, and the picture alone. Its marks are put into words once.
pub fn write_with_sheet(picture: &Scene, sheet: &Scene) -> [String; 2] {
    let mut shared = Shared::default();
    let written = |(name, group): (_, Group)| {
        let marks = Vec::from_iter(group.get_children().into_iter().flatten().map(ToString::to_string));
        (name, marks.into_iter().map(Blob::new).fold(Group::new(), Group::add))
    };
    let own = Layers::from_iter(layers(picture, &mut shared).into_iter().map(written));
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
    let shape = |path: &BezPath| Path::new().set("d", data(path));
    let mut marks = marks.iter().peekable();
    while let Some(mark) = marks.next() {
        match mark {
            Mark::Fill(path, _) | Mark::Line(path, ..) | Mark::Hatching(path, ..) | Mark::Clip(path, _)
                if path.elements().is_empty() => {}
            Mark::Fill(path, colour) => {
                let filled = painted(shape(path), "fill", *colour);
                group.append(match marks.next_if(|next| matches!(next, Mark::Line(edge, ..) if edge == path)) {
                    Some(Mark::Line(_, colour, width)) => stroked(filled, *colour, *width),
                    _ => filled,
                });
            }
            Mark::Line(path, colour, width) | Mark::Hatching(path, colour, width) => {
                group.append(stroked(shape(path).set("fill", "none"), *colour, *width));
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
            // As a blob, since base64 needs no escaping and there may be megabytes of it.
            Mark::Bitmap(bitmap, place) => {
                let [x, y, width, height] = [place.x0, place.y0, place.width(), place.height()].map(units);
                let mut image = format!(
                    r#"<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" href="data:image/jpeg;base64,"#
                );
                STANDARD.encode_string(&*jpeg::of(bitmap), &mut image);
                group.append(Blob::new(image + r#""/>"#));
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

fn painted(shape: Path, paint: &str, colour: Colour) -> Path {
    let shape = shape.set(paint, hex(colour));
    match colour.0[3] {
        255 => shape,
        alpha => shape.set(format!("{paint}-opacity"), format!("{:.2}", f64::from(alpha) / 255.0)),
    }
}

fn stroked(shape: Path, colour: Colour, width: f64) -> Path {
    painted(shape, "stroke", colour).set("stroke-width", format!("{:.1}", width * UNITS))
}

/// Adds to `group` what shows of `inside` within a path.
fn clipped(group: Group, path: &BezPath, inside: Group, shared: &mut Shared) -> Group {
    shared.clips += 1;
    let id = format!("clip-{}", shared.clips);
    let edge = ClipPath::new().set("id", id.as_str()).add(Path::new().set("d", data(path)));
    group.add(edge).add(inside.set("clip-path", format!("url(#{id})")))
}

fn hex(Colour([red, green, blue, _]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
