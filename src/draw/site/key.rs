//! What the DM's map adds to a site's picture: a sheet round it, and who and what is where.

use std::collections::BTreeMap;

use super::things::PROP_LINE;
use crate::content::english::capitalised;
use crate::content::{PartRole, Prop};
use crate::draw::fonts::Font;
use crate::draw::lettering::Lettering;
use crate::draw::sheet::MapSheet;
use crate::draw::style::Palette;
use crate::draw::{Audience, Colour, Look, Mark, OwnFonts, Scene, Style, path, props};
use crate::geometry::{Bounds, Cell, Point, Rect, heading};
use crate::model::encounter::Encounter;
use crate::model::site::{FEET_PER_SQUARE, Site, SiteMap, SiteThingSort};
use crate::model::{Adventure, Units};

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

/// `span` is its width in squares.
fn token(words: &str, at: Point, span: f64, colour: Colour) -> Vec<Mark> {
    let number = Lettering::new(words, Font::Bold, 0.26 + 0.3 * span).within(0.6 * span).centred(at, WHITE, None);
    Mark::outlined(path::circle(at, span / 2.0 - 0.09), colour, WHITE, 0.05).into_iter().chain([number]).collect()
}

/// A spot's own square or, if its letter would hide a thing there, the clearest one beside it.
fn badge_square(encounter: &Encounter, spot: Cell, taken: &[Cell]) -> Cell {
    let site = &encounter.site;
    let things = |cell: Cell| {
        let doors = site.doors.iter().map(|&[from, to]| Point::from(from).midpoint(to.into()));
        let things = site.things.iter().chain(&site.hazards).map(|thing| thing.at.into());
        things.chain(doors).filter(|&at| cell.centre().distance(at) < 0.9).count()
    };
    let free = spot.around().into_iter().filter(|cell| site.bounds().contains(*cell) && !taken.contains(cell));
    let best = free.min_by_key(|&cell| (things(cell), spot.towards(cell).is_some()));
    best.filter(|_| things(spot) > 0 || taken.iter().filter(|&&cell| cell == spot).count() > 1).unwrap_or(spot)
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

/// A broken ring, which marks what the players' picture lacks.
fn unseen(at: Point, radius: f64, palette: &Palette) -> [Mark; 2] {
    let on_ring = |step: u32| at + heading(f64::from(step) / 28.0) * radius;
    let dashes = path::segments((0..14).map(|dash| (on_ring(2 * dash), on_ring(2 * dash + 1))));
    [Mark::Line(path::circle(at, radius), WHITE, 0.12), Mark::Line(dashes, palette.ink, 0.06)]
}

/// Draws a site's hazards, and adds their sign to the legend.
fn hazards(
    site: &Site,
    drawings: &BTreeMap<String, Prop>,
    legend: &mut Vec<(Vec<Mark>, String)>,
    palette: &Palette,
) -> Vec<Mark> {
    let mut marks = Vec::new();
    for hazard in &site.hazards {
        let Some(prop) = (if let SiteThingSort::Prop(id) = &hazard.sort { drawings.get(id) } else { None }) else {
            continue;
        };
        let (at, scale) = (hazard.at.into(), hazard.reach().length().max(0.01) / f64::from(FEET_PER_SQUARE));
        marks.extend(props::draw(prop, at, hazard.reach().normalize(), scale, PROP_LINE, palette));
        marks.extend(unseen(at, prop.size[0].max(prop.size[1]) * scale * 0.7, palette));
    }
    legend.extend(
        (!marks.is_empty()).then(|| (unseen(Point::ZERO, 0.42, palette).into(), "Hidden from the players".to_owned())),
    );
    marks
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
    (sheet, units): (&MapSheet, Units),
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
        ("scale-and-north", sheet.compass(FEET_PER_SQUARE, units, palette)),
    ]);
    Scene { title: format!("{above}: {title}"), view: sheet.view, layers, ..*picture }
}

/// The DM's marks for an encounter, to be laid over its picture.
pub fn encounter_sheet(encounter: &Encounter, picture: &Scene, style: Style, fonts: &OwnFonts) -> Scene {
    let palette = &Palette { fonts: fonts.clone(), ..super::palette(style) };
    let sides =
        if palette.style == Style::Colour { [0x1f5fa8, 0xa82a22, 0x6b2f7d] } else { [0x555555, 0x141414, 0x666666] };
    let [party, foes, followers] = sides.map(Colour::rgb);
    let mut legend: Vec<(Vec<Mark>, String)> = Vec::new();
    let (mut positions, mut notes) = (starting_area(encounter.party_start.rect(), party), Vec::new());
    positions.push(
        Lettering::new("Party", Font::Bold, 0.8).within(encounter.party_start.rect().width() - 0.3).centred(
            encounter.party_start.rect().center(),
            party,
            Some(WHITE),
        ),
    );
    let foe_squares = encounter.foe_squares();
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
            numbers
                .clone()
                .zip(squares)
                .flat_map(|(number, at)| token(&number.to_string(), at.centre(), at.0.width().into(), colour)),
        );
        let noun = encounter.copies.noun(group);
        legend.push((
            token(&numbers.start().to_string(), Point::ZERO, 1.0, colour),
            format!("{} ({})", capitalised(noun), group.hp.len()),
        ));
    }
    let (map, above) =
        (encounter.site.bounds(), format!("Encounter {}  ·  {}", encounter.number, encounter.setting.name()));
    let hazards = hazards(&encounter.site, &encounter.copies.props, &mut legend, palette);
    let layers =
        vec![("hazards", hazards), ("positions", positions), ("notes", notes), ("rulers", rulers(map, palette))];
    framed(
        picture,
        (&MapSheet::close_round(map, legend.len()), encounter.units),
        [&above, &encounter.title],
        legend,
        layers,
        palette,
    )
}

/// A site's own name could tell the players who lives there.
pub fn public_name(map: &SiteMap) -> String {
    if map.hex.is_none() { capitalised(&map.name) } else { "A Place in the Wilds".to_owned() }
}

pub fn keyed_maps<const N: usize>(
    adventure: &Adventure,
    map: &SiteMap,
    audiences: [Audience; N],
    look: Look,
    fonts: &OwnFonts,
) -> [Scene; N] {
    let palette = &Palette { fonts: fonts.clone(), ..super::palette(look.style) };
    let (props, units) = (&adventure.copies.props, adventure.settings.wishes.units);
    let picture = super::picture(&map.plan, "", props, look, SITE_SQUARE_PX);
    let above = map.hex.map_or_else(|| "Floor plan".to_owned(), |hex| format!("Hex {hex}"));
    // Room for every area and the sign of a hazard, whatever the key holds.
    let sheet = MapSheet::close_round(map.plan.bounds(), map.areas.len().max(PartRole::ALL.len()) + 1);
    let sheets = audiences.map(|audience| match audience {
        Audience::Players => {
            framed(&picture, (&sheet, units), [&above, &public_name(map)], Vec::new(), Vec::new(), palette)
        }
        Audience::Dm => {
            let (mut numbers, mut legend) = (Vec::new(), Vec::new());
            for (number, area) in (1..).zip(&map.areas) {
                numbers.extend(badge(&u32::to_string(&number), area.at.centre(), palette));
                legend.push((badge(&number.to_string(), Point::ZERO, palette), area.title.clone()));
            }
            let layers = vec![("hazards", hazards(&map.plan, props, &mut legend, palette)), ("numbers", numbers)];
            framed(&picture, (&sheet, units), [&above, &capitalised(&map.name)], legend, layers, palette)
        }
    });
    sheets.map(|sheet| laid_over(picture.clone(), sheet))
}

/// One scene of a picture and the sheet that goes over it.
fn laid_over(picture: Scene, sheet: Scene) -> Scene {
    let Rect { x0, y0, x1, y1 } = picture.view;
    let cropped = |(name, marks): (_, Vec<Mark>)| match marks[..] {
        [Mark::Bitmap(..)] => (name, marks),
        _ => (name, vec![Mark::Clip(path::rectangle(x0, y0, x1, y1), marks)]),
    };
    Scene { layers: picture.layers.into_iter().map(cropped).chain(sheet.layers).collect(), ..sheet }
}
