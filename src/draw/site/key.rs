//! What the DM's map adds to a site's picture: a sheet round it, and who and what is where.

use crate::content::english::capitalised;
use crate::draw::lettering::{Font, Lettering};
use crate::draw::sheet::Sheet;
use crate::draw::style::Palette;
use crate::draw::{Colour, Mark, Scene, Style, path};
use crate::geometry::{Bounds, Point, Rect};
use crate::model::encounter::Encounter;
use crate::model::site::FEET_PER_SQUARE;

/// The em of a spot's letter, in squares.
pub const LETTER_SIZE: f64 = 0.72;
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
pub(super) fn framed(
    picture: &Scene,
    map: Bounds,
    [above, title]: [&str; 2],
    legend: Vec<(Vec<Mark>, String)>,
    mut layers: Layers,
    palette: &Palette,
) -> Scene {
    let (sheet, Rect { x0, y0, x1, y1 }) = (Sheet::close_round(map, legend.len()), map.rect());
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
    for note in &encounter.notes {
        let letter = note.letter.to_string();
        notes.extend(badge(&letter, note.at.centre(), palette));
        legend.push((badge(&letter, Point::ZERO, palette), format!("{} ({})", note.name, note.role)));
    }
    legend.push((starting_area(Rect::new(-0.45, -0.45, 0.45, 0.45), party), "The party starts here".to_owned()));
    for (((group, squares), numbers), colour) in
        encounter.foes.iter().zip(encounter.foe_numbers()).zip([foes, followers])
    {
        positions.extend(
            numbers.clone().zip(squares).flat_map(|(number, at)| token(&number.to_string(), at.centre(), colour)),
        );
        let noun = encounter.copies.creatures.get(&group.creature).map_or("", |block| block.noun(group.hp.len()));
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
    framed(picture, map, [&above, &encounter.title], legend, layers, palette)
}

/// One scene of a picture and the sheet that goes over it.
pub fn laid_over(picture: &Scene, sheet: &Scene) -> Scene {
    let Rect { x0, y0, x1, y1 } = picture.view;
    let cropped = |(name, marks): &(&'static str, Vec<Mark>)| {
        (*name, vec![Mark::Clip(path::rectangle(x0, y0, x1, y1), marks.clone())])
    };
    let layers = picture.layers.iter().map(cropped).chain(sheet.layers.iter().cloned()).collect();
    Scene { title: sheet.title.clone(), layers, ..*sheet }
}
