//! A scene as the paths and pictures of a PDF.

use std::sync::Arc;

use krilla::color::{luma, rgb};
use krilla::geom::{Path, PathBuilder, Size, Transform};
use krilla::image::Image;
use krilla::num::NormalizedF32;
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use kurbo::{Affine, BezPath, PathEl, Point, QuadBez, Rect, Shape as _};

use crate::draw::{Colour, Mark, Scene};
use crate::export::jpeg;

/// One dot at 600 to the inch, in points. A drawing is in whole dots, which keeps the file small.
const DOT: f64 = 0.12;

enum VectorShape {
    Painted(Path, Option<Colour>, Option<(Colour, f32)>),
    Clipped(Path, Vec<VectorShape>),
    /// A JPEG. Krilla's image of it is made only as it is drawn, since it starts a task in the pool that makes it, and
    /// every worker of the caller's pool may be waiting for the press.
    Picture(Arc<Vec<u8>>, Rect),
}

pub struct VectorDrawing(Vec<VectorShape>);

impl VectorDrawing {
    /// At this many points to a cell.
    pub fn of(scene: &Scene, scale: f64) -> Self {
        let (to_dots, view) = (Affine::scale(scale / DOT).pre_translate(-scene.view.origin().to_vec2()), scene.view);
        let mut shapes = Vec::new();
        add(&mut shapes, &[Mark::Fill(view.to_path(0.1), scene.paper)], to_dots);
        scene.layers.iter().for_each(|(_, marks)| add(&mut shapes, marks, to_dots));
        Self(Vec::from_iter(in_dots(&view.to_path(0.1), to_dots).map(|edge| VectorShape::Clipped(edge, shapes))))
    }

    pub fn draw(&self, surface: &mut Surface, at: Point) {
        surface.push_transform(&Transform::from_row(DOT as f32, 0.0, 0.0, DOT as f32, at.x as f32, at.y as f32));
        draw(surface, &self.0);
        surface.pop();
    }
}

fn add(shapes: &mut Vec<VectorShape>, marks: &[Mark], by: Affine) {
    let pen = |colour: &Colour, width: &f64| {
        Some((*colour, ((width * by.determinant().abs().sqrt() * 10.0).round() / 10.0) as f32))
    };
    let mut marks = marks.iter().peekable();
    while let Some(mark) = marks.next() {
        match mark {
            Mark::Fill(path, colour) => {
                let outline = match marks.next_if(|next| matches!(next, Mark::Line(same, ..) if same == path)) {
                    Some(Mark::Line(_, colour, width)) => pen(colour, width),
                    _ => None,
                };
                shapes.extend(in_dots(path, by).map(|path| VectorShape::Painted(path, Some(*colour), outline)));
            }
            Mark::Line(path, colour, width) | Mark::Hatching(path, colour, width) => {
                shapes.extend(in_dots(path, by).map(|path| VectorShape::Painted(path, None, pen(colour, width))));
            }
            Mark::Clip(path, marks) => {
                let mut inside = Vec::new();
                add(&mut inside, marks, by);
                shapes.extend(in_dots(path, by).map(|path| VectorShape::Clipped(path, inside)));
            }
            Mark::Words(_, marks) => add(shapes, marks, by),
            Mark::Stamp(marks, place) => add(shapes, marks, by * *place),
            Mark::Bitmap(bitmap, place) => {
                shapes.push(VectorShape::Picture(jpeg::of(bitmap), by.transform_rect_bbox(*place)));
            }
        }
    }
}

fn in_dots(path: &BezPath, by: Affine) -> Option<Path> {
    self::path(path, |point| (by * point).round())
}

/// Quadratic curves are raised first, since a PDF has none and would need fractions for their new handles.
pub fn path(path: &BezPath, to_page: impl Fn(Point) -> Point) -> Option<Path> {
    let (mut builder, mut pen) = (PathBuilder::new(), Point::ZERO);
    let on_page = |point: Point| {
        let Point { x, y } = to_page(point);
        [x as f32, y as f32]
    };
    let cubic = |builder: &mut PathBuilder, points: [Point; 3]| {
        let [[x1, y1], [x2, y2], [x, y]] = points.map(on_page);
        builder.cubic_to(x1, y1, x2, y2, x, y);
    };
    for element in path.iter() {
        let [x, y] = element.end_point().map(on_page).unwrap_or_default();
        match element {
            PathEl::MoveTo(_) => builder.move_to(x, y),
            PathEl::LineTo(_) => builder.line_to(x, y),
            PathEl::QuadTo(control, to) => {
                let curve = QuadBez::new(pen, control, to).raise();
                cubic(&mut builder, [curve.p1, curve.p2, to]);
            }
            PathEl::CurveTo(first, second, to) => cubic(&mut builder, [first, second, to]),
            PathEl::ClosePath => builder.close(),
        }
        pen = element.end_point().unwrap_or(pen);
    }
    builder.finish()
}

/// A grey stays a grey, so that a printer uses black ink alone.
fn paint(Colour([red, green, blue, alpha]): Colour) -> (Paint, NormalizedF32) {
    let is_grey = red == green && green == blue;
    let paint = if is_grey { luma::Color::new(red).into() } else { rgb::Color::new(red, green, blue).into() };
    (paint, NormalizedF32::new(f32::from(alpha) / 255.0).unwrap_or(NormalizedF32::ONE))
}

pub fn fill(colour: Colour) -> Fill {
    let (paint, opacity) = paint(colour);
    Fill { paint, opacity, rule: FillRule::NonZero }
}

pub fn stroke(colour: Colour, width: f32) -> Stroke {
    let (paint, opacity) = paint(colour);
    Stroke { paint, opacity, width, ..Stroke::default() }
}

fn draw(surface: &mut Surface, shapes: &[VectorShape]) {
    let round =
        |(colour, width)| Stroke { line_cap: LineCap::Round, line_join: LineJoin::Round, ..stroke(colour, width) };
    for shape in shapes {
        match shape {
            VectorShape::Painted(path, colour, outline) => {
                surface.set_fill(colour.map(fill));
                surface.set_stroke(outline.map(round));
                surface.draw_path(path);
            }
            VectorShape::Clipped(path, inside) => {
                surface.push_clip_path(path, &FillRule::NonZero);
                draw(surface, inside);
                surface.pop();
            }
            VectorShape::Picture(file, place) => {
                let image = Image::from_jpeg(Arc::clone(file).into(), true).expect("the encoder writes whole JPEGs");
                surface.push_transform(&Transform::from_translate(place.x0 as f32, place.y0 as f32));
                let size = Size::from_wh(place.width() as f32, place.height() as f32);
                size.into_iter().for_each(|size| surface.draw_image(image.clone(), size));
                surface.pop();
            }
        }
    }
}
