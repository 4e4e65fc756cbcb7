//! Writes finished pages as a PDF, with Krilla. It reads no clock, so the same pages give the same bytes.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use krilla::action::LinkAction;
use krilla::annotation::{LinkAnnotation, Target};
use krilla::destination::XyzDestination;
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::{NumberingStyle, PageLabel, PageSettings};
use krilla::paint::{Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::{Document, SerializeSettings, geom};
use kurbo::{BezPath, Point, Shape, Size};

use super::frame::{Grey, Item, PageFrame};
use super::vectors;
use crate::book::Anchor;
use crate::draw::Colour;
use crate::error::Error;
use crate::model::GENERATOR;
use crate::threads;

/// Left above a heading that a link leads to, in points.
const HEADROOM: f64 = 6.0;

#[derive(Default)]
pub struct PrintedPage {
    pub frame: PageFrame,
    /// What its printed number starts with, and the number.
    pub label: Option<(String, usize)>,
}

impl PrintedPage {
    /// All that `Destinations` needs of it.
    pub fn only_headings(mut self) -> Self {
        self.frame.items.retain(|(_, item)| matches!(item, Item::Target(_) | Item::Bookmark(..)));
        self.frame.items.shrink_to_fit();
        self
    }
}

/// Where each link and bookmark leads.
pub struct Destinations(BTreeMap<Anchor, XyzDestination>, Outline);

fn failed(why: impl std::fmt::Display) -> Error {
    Error::generation(format!("cannot write the PDF: {why}"))
}

pub fn print(leaves: Vec<PrintedPage>, size: Size, title: &str, subject: &str) -> Result<Vec<u8>, Error> {
    print_in_turn(Destinations::of(&leaves), || leaves, size, title, subject)
}

/// Takes each page only when the one before it is written.
pub fn print_in_turn<I: IntoIterator<Item = PrintedPage>>(
    destinations: Destinations,
    leaves: impl FnOnce() -> I + Send,
    size: Size,
    title: &str,
    subject: &str,
) -> Result<Vec<u8>, Error> {
    // While Krilla waits for its pages to be compressed, it takes up every task that it can find.
    threads::apart(|| write(destinations, &mut leaves().into_iter(), size, title, subject)).map_err(failed)?
}

fn write(
    Destinations(targets, outline): Destinations,
    leaves: &mut dyn Iterator<Item = PrintedPage>,
    size: Size,
    title: &str,
    subject: &str,
) -> Result<Vec<u8>, Error> {
    let mut document = Document::new_with(SerializeSettings { enable_tagging: false, ..Default::default() });
    let about = Metadata::new().title(title.to_owned()).description(subject.to_owned()).language("en-GB".to_owned());
    document.set_metadata(about.authors(vec!["Delvewright".to_owned()]).creator(GENERATOR.to_owned()));
    document.set_outline(outline);
    let paper = PageSettings::from_wh(size.width as f32, size.height as f32).ok_or_else(|| failed("it has no size"))?;
    for PrintedPage { frame, label } in leaves {
        let label = label.map_or_else(PageLabel::default, |(folio, number)| {
            let prefix = (!folio.is_empty()).then(|| format!("{folio}-"));
            PageLabel::new(Some(NumberingStyle::Arabic), prefix, NonZeroU32::new(number as u32))
        });
        let mut page = document.start_page_with(paper.clone().with_page_label(label));
        for (at, item) in &frame.items {
            let (area, target) = match item {
                Item::Link(area, to) => (area, targets.get(to).map(|to| Target::Destination(to.clone().into()))),
                Item::WebLink(area, to) => (area, Some(Target::Action(LinkAction::new(to.clone()).into()))),
                _ => continue,
            };
            let area = (*area + at.to_vec2()).expand();
            let area = geom::Rect::from_ltrb(area.x0 as f32, area.y0 as f32, area.x1 as f32, area.y1 as f32);
            if let Some((area, target)) = area.zip(target) {
                page.add_annotation(LinkAnnotation::new(area, target).into());
            }
        }
        let mut surface = page.surface();
        frame.items.into_iter().try_for_each(|(at, item)| draw(&mut surface, at, item))?;
    }
    document.finish().map_err(|cause| failed(format!("{cause:?}")))
}

impl Destinations {
    pub fn of(leaves: &[PrintedPage]) -> Self {
        let (mut targets, mut chapters) = (BTreeMap::new(), Vec::<OutlineNode>::new());
        for (page, leaf) in leaves.iter().enumerate() {
            for (at, item) in &leaf.frame.items {
                let here = || XyzDestination::new(page, geom::Point::from_xy(0.0, (at.y - HEADROOM).floor() as f32));
                match (item, chapters.last_mut()) {
                    (Item::Target(anchor), _) => _ = targets.insert(anchor.clone(), here()),
                    (Item::Bookmark(2.., words), Some(chapter)) => {
                        chapter.push_child(OutlineNode::new(words.clone(), here()));
                    }
                    (Item::Bookmark(_, words), _) => chapters.push(OutlineNode::new(words.clone(), here())),
                    _ => {}
                }
            }
        }
        let mut outline = Outline::new();
        chapters.into_iter().for_each(|chapter| outline.push_child(chapter));
        Self(targets, outline)
    }
}

fn draw(surface: &mut Surface, at: Point, item: Item) -> Result<(), Error> {
    let colour = |grey: Grey| Colour([grey, grey, grey, 255]);
    let on_page = |point: Point| ((point + at.to_vec2()).to_vec2() * 100.0).round().to_point().to_vec2() / 100.0;
    let mut trace = |path: &BezPath, fill, stroke| {
        surface.set_fill(fill);
        surface.set_stroke(stroke);
        vectors::path(path, |point| on_page(point).to_point()).iter().for_each(|path| surface.draw_path(path));
    };
    match item {
        Item::Fill(area, grey) => trace(&area.to_path(0.1), Some(vectors::fill(colour(grey))), None),
        Item::Line(path, pen) => {
            let dash = pen.dashes.map(|dashes| StrokeDash { array: dashes.into(), offset: 0.0 });
            trace(&path, None, Some(Stroke { dash, ..vectors::stroke(colour(pen.grey), pen.width as f32) }));
        }
        Item::Glyphs(it) => {
            let start = on_page(Point::ZERO);
            surface.set_fill(Some(vectors::fill(colour(it.style.grey))));
            surface.set_stroke(None);
            let start = geom::Point::from_xy(start.x as f32, start.y as f32);
            surface.draw_glyphs(start, &it.glyphs, it.font, &it.text, it.style.size as f32, false);
        }
        Item::Drawing(drawing) => drawing.draw(surface, at),
        Item::Png(file, area) => {
            let (image, corner) = (Image::from_png(file.into(), false).map_err(failed)?, on_page(area.origin()));
            let size = geom::Size::from_wh(area.width() as f32, area.height() as f32);
            surface.push_transform(&geom::Transform::from_translate(corner.x as f32, corner.y as f32));
            size.into_iter().for_each(|size| surface.draw_image(image.clone(), size));
            surface.pop();
        }
        Item::Link(..) | Item::WebLink(..) | Item::Target(_) | Item::Bookmark(..) => {}
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use rayon::prelude::*;

    use super::*;

    #[test]
    fn a_worker_ends_one_book_before_it_starts_the_next() {
        let is_printing = AtomicBool::new(false);
        let book = |_| {
            assert!(!is_printing.swap(true, Ordering::SeqCst));
            print(vec![PrintedPage::default()], Size::new(100.0, 100.0), "", "").unwrap();
            is_printing.store(false, Ordering::SeqCst);
        };
        let worker = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        worker.install(|| (0..4).into_par_iter().with_max_len(1).for_each(book));
    }
}
