//! A batch's index: a contact sheet and a table for each page of maps.

use super::{EncounterFormat, EncounterOutput, picture, render};
use crate::draw::{Scene, Style, site};
use crate::error::Error;
use crate::export::File;
use crate::export::markdown::escaped;
use crate::export::png::Encoder;
use crate::export::raster::{Band, Shapes, Thumbnail, bands};
use crate::geometry::Rect;
use crate::model::encounter::Encounter;

pub const MAPS_TO_A_PAGE: u32 = 20;
const THUMBNAIL_PX: u32 = 360;

/// What the index shows of one map.
pub struct Listing {
    thumbnail: Thumbnail,
    caption: String,
    row: String,
}

impl Listing {
    pub fn of(encounter: &Encounter, output: &EncounterOutput) -> Self {
        let small = picture(encounter, output.style, thumbnail_cell_px(encounter, output));
        Self::new(encounter, output, Thumbnail::of(&small))
    }

    /// With the encounter's files, whose picture it shares if it can.
    pub fn with_files(encounter: &Encounter, output: &EncounterOutput) -> Result<(Self, Vec<File>), Error> {
        if !output.formats.contains(&EncounterFormat::Png) {
            return Ok((Self::of(encounter, output), render(encounter, output, None)?));
        }
        let size = |cell_px: u32| (encounter.site.columns * cell_px, encounter.site.rows * cell_px);
        let mut thumbnail = Thumbnail::new(size(thumbnail_cell_px(encounter, output)), size(output.cell_px));
        let files = render(encounter, output, Some(&mut thumbnail))?;
        Ok((Self::new(encounter, output, thumbnail), files))
    }

    fn new(encounter: &Encounter, output: &EncounterOutput, thumbnail: Thumbnail) -> Self {
        let foes =
            encounter.foes.iter().map(|(group, _)| format!("{} {}", group.hp.len(), encounter.copies.noun(group)));
        let (stem, foes) = (encounter.stem(), foes.collect::<Vec<_>>().join(", "));
        let links = output.formats.iter().flat_map(|format| match format {
            EncounterFormat::Svg => vec![("SVG", ".svg"), ("players' SVG", "-player.svg")],
            EncounterFormat::Png => vec![("PNG", ".png"), ("players' PNG", "-player.png")],
            EncounterFormat::Markdown => vec![("notes", ".md")],
            EncounterFormat::Uvtt => vec![("VTT", ".uvtt")],
            EncounterFormat::Pdf => vec![("PDF", ".pdf")],
        });
        let links: Vec<String> = links.map(|(name, ending)| format!("[{name}]({stem}{ending})")).collect();
        let row = format!("| {stem} | {} | {} | {} |\n", escaped(&encounter.title), escaped(&foes), links.join(", "));
        Self { thumbnail, caption: stem, row }
    }
}

fn thumbnail_cell_px(encounter: &Encounter, output: &EncounterOutput) -> u32 {
    (THUMBNAIL_PX / encounter.site.columns.max(encounter.site.rows)).min(output.cell_px)
}

pub fn heading(seed: &str) -> String {
    format!("# Encounters\n\nFrom the seed \"{}\".\n", escaped(seed))
}

pub fn sheet_path(page: u32) -> String {
    if page == 1 { "contact-sheet.png".to_owned() } else { format!("contact-sheet-{page}.png") }
}

/// A page's contact sheet, and its part of the index. Pages are counted from 1.
pub fn page(number: u32, listings: &[Listing], style: Style) -> Result<(File, String), Error> {
    let (width, height) = listings.first().map_or((1, 1), |listing| listing.thumbnail.size);
    let captions: Vec<&str> = listings.iter().map(|listing| listing.caption.as_str()).collect();
    let (sheet, places): (Scene, Vec<Rect>) = site::contact_sheet(&captions, (width, height));
    let sheet = Scene { is_grey: style != Style::Colour, ..sheet };
    let (captions, mut band, png) = (Shapes::of(&sheet), Band::new(sheet.size_px().0), Encoder::new(&sheet)?);
    for rows in bands(0..sheet.size_px().1) {
        band.paint(rows, sheet.paper, &captions);
        for (listing, place) in listings.iter().zip(&places) {
            band.paste(listing.thumbnail.rows(), (place.x0.round() as u32, place.y0.round() as u32));
        }
        png.add(&band)?;
    }
    let path = sheet_path(number);
    let rows: String = listings.iter().map(|listing| listing.row.as_str()).collect();
    let section = format!(
        "\n![Contact sheet {number}]({path})\n\n| Map | Place | Foes | Files |\n| --- | --- | --- | --- |\n{rows}"
    );
    Ok((File::new(path, png.finish()?), section))
}
