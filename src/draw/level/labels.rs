//! Room numbers, and where each stair leads.

use kurbo::{Point, Rect};

use super::View;
use crate::draw::Mark;
use crate::draw::fonts::Font;
use crate::draw::lettering::Lettering;
use crate::draw::style::Palette;
use crate::geometry::{Bounds, Cell};
use crate::model::Spot;

const STAIR_LABEL_SIZE: f64 = 0.74;
const LABEL_HEIGHT: f64 = 0.76;

/// The em of a room's number, in cells. It is smaller where rooms may be.
pub fn number_size(view: &View) -> f64 {
    if view.is_to_scale { 0.8 } else { 0.9 }
}

pub fn room_numbers(view: &View, palette: &Palette) -> Vec<Mark> {
    let number = |(number, at): &(u32, Spot)| {
        Lettering::new(&number.to_string(), Font::Bold, number_size(view)).centred(
            at.centre(),
            palette.ink,
            Some(palette.floor),
        )
    };
    view.numbers.iter().map(number).collect()
}

pub fn stair_labels(view: &View, palette: &Palette) -> Vec<Mark> {
    let mut taken: Vec<Rect> = view.numbers.iter().map(|(_, at)| at.rect()).collect();
    taken.extend(view.props.iter().chain(&view.furniture).map(|(_, placed)| placed.at.rect()));
    taken.extend(view.stairs.iter().filter(|stair| stair.alcove.is_none()).map(|shaft| Bounds::of([shaft.at]).rect()));
    let mut marks = Vec::new();
    for stair in view.stairs.iter().filter(|stair| !stair.label.is_empty()) {
        let lettering = Lettering::new(&stair.label, Font::BoldItalic, STAIR_LABEL_SIZE);
        let plate = clear_place(view, stair.at, lettering.width + 0.3, &taken);
        taken.push(plate);
        marks.push(Mark::Fill(rounded(plate), palette.paper));
        marks.push(lettering.centred(plate.center(), palette.margin_ink, None));
    }
    marks
}

/// Near a cell, on rock for choice, and on nothing that is `taken`.
fn clear_place(view: &View, near: Cell, width: f64, taken: &[Rect]) -> Rect {
    let nearby: Vec<&Rect> = taken.iter().filter(|other| other.center().distance(near.centre()) < 8.0).collect();
    let cost = |plate: &Rect| {
        let walls = plate.inflate(0.1, 0.1);
        let cells =
            Bounds::of([Cell::containing(walls.origin()), Cell::containing(Point::new(walls.x1, walls.y1))]).cells();
        let on_floor: f64 = cells
            .filter(|&cell| view.owners.get(cell).is_some())
            .map(|cell| Bounds::of([cell]).rect().intersect(walls).area())
            .sum();
        let covered: f64 = nearby.iter().map(|other| other.intersect(*plate).area()).sum();
        let outside = plate.area() - view.owners.bounds().grown(2).rect().intersect(*plate).area();
        let nearest = Point::new(near.centre().x.clamp(plate.x0, plate.x1), near.centre().y.clamp(plate.y0, plate.y1));
        1000.0 * (covered + outside)
            + 12.0 * on_floor
            + nearest.distance(near.centre())
            + 0.3 * plate.center().distance(near.centre())
    };
    let offsets =
        Bounds::centred(Cell::new(0, 0), 29, 21).cells().map(|step| (f64::from(step.x) / 4.0, f64::from(step.y) / 4.0));
    let plates = offsets.map(|offset| Rect::from_center_size(near.centre() + offset, (width, LABEL_HEIGHT)));
    plates
        .map(|plate| (cost(&plate), plate))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, plate)| plate)
        .unwrap_or_default()
}

fn rounded(plate: Rect) -> kurbo::BezPath {
    let (Rect { x0, y0, x1, y1 }, cut) = (plate, 0.18);
    let corners = [
        (x0 + cut, y0),
        (x1 - cut, y0),
        (x1, y0 + cut),
        (x1, y1 - cut),
        (x1 - cut, y1),
        (x0 + cut, y1),
        (x0, y1 - cut),
        (x0, y0 + cut),
    ];
    crate::draw::path::polygon(corners)
}
