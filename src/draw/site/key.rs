//! What the DM's map adds to a site's picture: a sheet round it, and who and what is where.

use std::collections::BTreeMap;

use crate::content::Prop;
use crate::content::english::capitalised;
use crate::draw::lettering::{Font, Lettering};
use crate::draw::sheet::Sheet;
use crate::draw::style::Palette;
use crate::draw::{Audience, Colour, Mark, Scene, Style, path};
use crate::geometry::{Bounds, Cell, Point, Rect};
use crate::model::encounter::Encounter;
use crate::model::site::{FEET_PER_SQUARE, SiteMap};

/// The em of a spot's letter, in squares.
pub const LETTER_SIZE: f64 = 0.72;
const SITE_SQUARE_PX: u32 = 48;
const WHITE: Colour = Colour::rgb(0xffffff);

type Layers = Vec<(&'static str, Vec<Mark>)>;

fn badge(words: &str, at: Point, palette: &Palette) -> Vec<Mark> {
    let plate = path::rectangle(at.x - 0.42, at.y - 0.42, at.x + 0.42, at.y + 0.42);
    let letter = Lettering::new(words, Font::Bold, LETTER_SIZE).centred(at, palette.ink, None);
    Mark::outlined(plate, WHITE, palette.ink, 0.06).into_iter().chain([letter]).collect()
}

fn token(words: &str, at: Point, colour: Colour) -> Vec<Mark> {
    let number = Lettering::fitted(words, Font::Bold, 0.56, 0.6).centred(at, WHITE, None);
    Mark::outlined(path::circle(at, 0.41), colour, WHITE, 0.05).into_iter().chain([number]).collect()
}

/// A spot's own square or, if its letter would hide a thing there, the clearest one beside it.
fn badge_square(encounter: &Encounter, spot: Cell, taken: &[Cell]) -> Cell {
    let site = &encounter.site;
    let things = |cell: Cell| site.things.iter().filter(|thing| cell.centre().distance(thing.at.into()) < 0.9).count();
    let free = spot.around().into_iter().filter(|cell| site.bounds().contains(*cell) && !taken.contains(cell));
    let best = free.min_by_key(|&cell| (things(cell), spot.towards(cell).is_some()));
    best.filter(|_| things(spot) > 0).unwrap_or(spot)
}

/// A dashed border, pale within.
fn starting_area(area: Rect, colour: Colour) -> Vec<Mark> {
    let Rect { x0, y0, x1, y1 } = area;
    let (border, ring) = (path::rectangle(x0, y0, x1, y1), crate::geometry::polygon::corners(area));
    let points: Vec<Point> = crate::geometry::polygon::sample(&ring, 0.25).collect();
    let dashes = path::segments(points.chunks_exact(2).map(|pair| (pair[0], pair[1])));
    vec![
        Mark::Fill(border.clone(), colour.faded(46)),
        Mark::Line(border, WHITE, 0.13),
        Mark::Line(dashes, colour, 0.08),
    ]
}

fn rulers(map: Bounds, palette: &Palette) -> Vec<Mark> {
    let figure = |count: i32, at: Point| {
        Lettering::new(&(count + 1).to_string(), Font::Plain, 0.46).centred(at, palette.margin_ink, None)
    };
    let columns = (0..map.width()).map(|x| figure(x, Point::new(f64::from(x) + 0.5, -0.42)));
    let rows = (0..map.height()).map(|y| figure(y, Point::new(-0.52, f64::from(y) + 0.5)));
    columns.chain(rows).collect()
}

/// A sheet with a gap where `picture` goes.
fn framed(
    picture: &Scene,
    sheet: &Sheet,
    [above, title]: [&str; 2],
    legend: Vec<(Vec<Mark>, String)>,
    mut layers: Layers,
    palette: &Palette,
) -> Scene {
    let Rect { x0, y0, x1, y1 } = picture.view;
    layers.extend([
        ("border", vec![Mark::Line(path::rectangle(x0, y0, x1, y1), palette.ink, 0.08)]),
        ("title", sheet.title(above, title, palette)),
        ("legend", sheet.legend(legend, palette)),
        ("scale-and-north", sheet.compass(FEET_PER_SQUARE, palette)),
    ]);
    Scene { title: format!("{above}: {title}"), view: sheet.view, layers, ..*picture }
}

/// The DM's marks for an encounter, to be laid over its picture.
pub fn encounter_sheet(encounter: &Encounter, picture: &Scene, style: Style) -> Scene {
    let palette = &super::palette(style);
    let sides = if style == Style::Colour { [0x1f5fa8, 0xa82a22, 0x6b2f7d] } else { [0x555555, 0x141414, 0x666666] };
    let [party, foes, followers] = sides.map(Colour::rgb);
    let mut legend: Vec<(Vec<Mark>, String)> = Vec::new();
    let (mut positions, mut notes) = (starting_area(encounter.party_start.rect(), party), Vec::new());
    positions.push(Lettering::fitted("Party", Font::Bold, 0.8, encounter.party_start.rect().width() - 0.3).centred(
        encounter.party_start.rect().center(),
        party,
        Some(WHITE),
    ));
    positions.extend(starting_area(encounter.foes_start.rect(), foes));
    let foe_squares = encounter.foes.iter().flat_map(|(_, squares)| squares.iter().copied());
    let mut taken: Vec<Cell> =
        encounter.notes.iter().map(|note| note.at).chain(foe_squares).chain(encounter.party_start.cells()).collect();
    for note in &encounter.notes {
        let letter = note.letter.to_string();
        let at = badge_square(encounter, note.at, &taken);
        taken.push(at);
        if at != note.at {
            let pointer = path::polyline([at.centre(), at.centre().lerp(note.at.centre(), 0.72)]);
            notes.extend([Mark::Line(pointer.clone(), WHITE, 0.15), Mark::Line(pointer, palette.ink, 0.06)]);
        }
        notes.extend(badge(&letter, at.centre(), palette));
        legend.push((badge(&letter, Point::ZERO, palette), format!("{} ({})", note.name, note.role)));
    }
    legend.push((starting_area(Rect::new(-0.45, -0.45, 0.45, 0.45), party), "The party starts here".to_owned()));
    for (((group, squares), numbers), colour) in
        encounter.foes.iter().zip(encounter.foe_numbers()).zip([foes, followers])
    {
        positions.extend(
            numbers.clone().zip(squares).flat_map(|(number, at)| token(&number.to_string(), at.centre(), colour)),
        );
        let noun = encounter.copies.noun(group);
        legend.push((
            token(&numbers.start().to_string(), Point::ZERO, colour),
            format!("{} ({})", capitalised(noun), group.hp.len()),
        ));
    }
    let (map, above) = (
        encounter.site.bounds(),
        format!("Encounter {}  ·  {}", encounter.number, capitalised(&encounter.setting.id())),
    );
    let layers = vec![("positions", positions), ("notes", notes), ("rulers", rulers(map, palette))];
    framed(picture, &Sheet::close_round(map, legend.len()), [&above, &encounter.title], legend, layers, palette)
}

pub fn keyed_map(map: &SiteMap, props: &BTreeMap<String, Prop>, audience: Audience, style: Style) -> Scene {
    let (palette, picture) =
        (&super::palette(style), super::picture(&map.plan, &map.name, props, style, SITE_SQUARE_PX));
    let (mut numbers, mut legend) = (Vec::new(), Vec::new());
    for (number, area) in (1..).zip(&map.areas).filter(|_| audience == Audience::Dm) {
        numbers.extend(badge(&u32::to_string(&number), area.at.centre(), palette));
        legend.push((badge(&number.to_string(), Point::ZERO, palette), area.title.clone()));
    }
    let above = map.hex.map_or_else(|| "Floor plan".to_owned(), |hex| format!("Hex {hex}"));
    // A site's name could tell the players who lives there.
    let title =
        if audience == Audience::Dm || map.hex.is_none() { &capitalised(&map.name) } else { "A Place in the Wilds" };
    let sheet = Sheet::close_round(map.plan.bounds(), map.areas.len());
    let sheet = framed(&picture, &sheet, [&above, title], legend, vec![("numbers", numbers)], palette);
    laid_over(picture, sheet)
}

/// One scene of a picture and the sheet that goes over it.
fn laid_over(picture: Scene, sheet: Scene) -> Scene {
    let Rect { x0, y0, x1, y1 } = picture.view;
    let cropped = |(name, marks)| (name, vec![Mark::Clip(path::rectangle(x0, y0, x1, y1), marks)]);
    Scene { layers: picture.layers.into_iter().map(cropped).chain(sheet.layers).collect(), ..sheet }
}
