//! What is drawn, independent of any file format. Lengths are in cells.

use std::collections::BTreeSet;
use std::sync::Arc;

use kurbo::{Affine, BezPath, PathEl, Rect};

use super::Bitmap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const fn rgb(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub const fn faded(self, alpha: u8) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, alpha])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Fill(BezPath, Colour),
    /// With round ends and joins.
    Line(BezPath, Colour, f64),
    /// A line made of many separate, straight strokes, which is quicker to paint for being known as such.
    Hatching(BezPath, Colour, f64),
    /// Marks that show only inside a path.
    Clip(BezPath, Vec<Mark>),
    /// The outlines of lettering, and what it says.
    Words(String, Vec<Mark>),
    /// Marks that are drawn many times, so that a file need hold them only once. They should be about a cell in size.
    Stamp(Arc<[Mark]>, Affine),
    /// Pixels, and what they cover. They can be moved and scaled, but not turned.
    Bitmap(Arc<Bitmap>, Rect),
}

impl Mark {
    /// A filled shape with an outline.
    pub fn outlined(path: BezPath, fill: Colour, line: Colour, width: f64) -> [Self; 2] {
        [Self::Fill(path.clone(), fill), Self::Line(path, line, width)]
    }

    /// For transforms that keep proportions.
    pub fn transformed(self, by: Affine) -> Self {
        let each = |marks: Vec<Self>| marks.into_iter().map(|mark| mark.transformed(by)).collect();
        let scale = by.determinant().abs().sqrt();
        let moved = |mut path: BezPath| {
            path.apply_affine(by);
            path
        };
        match self {
            Self::Fill(path, colour) => Self::Fill(moved(path), colour),
            Self::Line(path, colour, width) => Self::Line(moved(path), colour, width * scale),
            Self::Hatching(path, colour, width) => Self::Hatching(moved(path), colour, width * scale),
            Self::Clip(path, marks) => Self::Clip(moved(path), each(marks)),
            Self::Words(words, marks) => Self::Words(words, each(marks)),
            Self::Stamp(marks, place) => Self::Stamp(marks, by * place),
            Self::Bitmap(pixels, place) => Self::Bitmap(pixels, by.transform_rect_bbox(place)),
        }
    }

    pub fn bounds(&self) -> Rect {
        use kurbo::Shape;
        let of_all = |marks: &[Self]| marks.iter().map(Self::bounds).reduce(|a, b| a.union(b)).unwrap_or_default();
        match self {
            Self::Fill(path, _) | Self::Clip(path, _) => path.bounding_box(),
            Self::Line(path, _, width) | Self::Hatching(path, _, width) => {
                path.bounding_box().inflate(width / 2.0, width / 2.0)
            }
            Self::Words(_, marks) => of_all(marks),
            Self::Stamp(marks, place) => place.transform_rect_bbox(of_all(marks)),
            Self::Bitmap(_, place) => *place,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub title: String,
    /// The part of the plane that the picture shows.
    pub view: Rect,
    pub cell_px: u32,
    /// The em of its keyed numbers, which decides how small it may be printed.
    pub number_size: f64,
    pub paper: Colour,
    /// Whether every colour is a grey, so that a PNG needs one channel.
    pub is_grey: bool,
    /// From the bottom up.
    pub layers: Vec<(&'static str, Vec<Mark>)>,
}

impl Scene {
    pub fn size_px(&self) -> (u32, u32) {
        let pixels = |cells: f64| (cells * f64::from(self.cell_px)).round() as u32;
        (pixels(self.view.width()), pixels(self.view.height()))
    }

    /// The characters beyond ASCII that are lettered on it, each once.
    pub fn letters(&self) -> String {
        fn gather(marks: &[Mark], found: &mut BTreeSet<char>) {
            for mark in marks {
                match mark {
                    Mark::Words(words, _) => found.extend(words.chars().filter(|letter| !letter.is_ascii())),
                    Mark::Clip(_, marks) => gather(marks, found),
                    _ => {}
                }
            }
        }
        let mut found = BTreeSet::new();
        // A region's signs have names, but show none.
        self.layers.iter().filter(|(name, _)| *name != "sites").for_each(|(_, marks)| gather(marks, &mut found));
        found.into_iter().collect()
    }

    /// Its pixels, if it is one bitmap from edge to edge and nothing else.
    pub fn sole_bitmap(&self) -> Option<&Arc<Bitmap>> {
        let mut marks = self.layers.iter().flat_map(|(_, marks)| marks);
        match (marks.next()?, marks.next()) {
            (Mark::Bitmap(pixels, place), None) if (*place, pixels.size) == (self.view, self.size_px()) => Some(pixels),
            _ => None,
        }
    }

    /// How many layers, from the bottom, give the same pixels in both.
    pub fn layers_in_common(&self, other: &Self) -> usize {
        let is_same_sheet = (self.view, self.cell_px, self.paper) == (other.view, other.cell_px, other.paper);
        self.layers.iter().zip(&other.layers).take_while(|(own, other)| is_same_sheet && own == other).count()
    }

    /// One part of the picture, without the marks that lie outside it.
    pub fn cropped(&self, view: Rect) -> Self {
        fn within(marks: &[Mark], view: Rect) -> Vec<Mark> {
            let kept = |(mark, bounds): (&Mark, Rect)| match mark {
                Mark::Clip(path, marks) => Mark::Clip(path.clone(), within(marks, view)),
                _ if view.contains_rect(bounds) => mark.clone(),
                Mark::Fill(path, colour) => Mark::Fill(parts_near(path, view, 0.0), *colour),
                Mark::Line(path, colour, width) => Mark::Line(parts_near(path, view, *width), *colour, *width),
                Mark::Hatching(path, colour, width) => Mark::Hatching(parts_near(path, view, *width), *colour, *width),
                _ => mark.clone(),
            };
            marks.iter().map(|mark| (mark, mark.bounds())).filter(|(_, it)| it.overlaps(view)).map(kept).collect()
        }
        let layers = self.layers.iter().map(|(name, marks)| (*name, within(marks, view))).collect();
        Self { title: self.title.clone(), view, layers, ..*self }
    }
}

/// One path may hold all of a map's hatching or hexes, which each of its sheets would otherwise repeat.
fn parts_near(path: &BezPath, view: Rect, pen: f64) -> BezPath {
    // The same for a shape and its outline, which a PDF then holds as one.
    let margin = pen.max(1.0);
    let view = view.inflate(margin, margin);
    let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    parts.filter(|part| kurbo::Shape::bounding_box(part).overlaps(view)).flatten().copied().collect()
}
