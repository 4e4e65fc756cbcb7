//! A batch's index: a contact sheet and a table for each page of maps.

use super::{EncounterFormat, EncounterOutput, picture};
use crate::draw::{Scene, site};
use crate::error::Error;
use crate::export::File;
use crate::export::markdown::escaped;
use crate::export::png::Pixels;
use crate::geometry::Rect;
use crate::model::encounter::Encounter;

pub const MAPS_TO_A_PAGE: u32 = 20;
const THUMBNAIL_PX: u32 = 360;

/// What the index shows of one map.
pub struct Listing {
    thumbnail: Pixels,
    caption: String,
    row: String,
}

impl Listing {
    /// `drawn` is the players' picture, if it has been drawn already.
    pub fn of(encounter: &Encounter, output: &EncounterOutput, drawn: Option<&Pixels>) -> Self {
        let cell_px = (THUMBNAIL_PX / encounter.site.columns.max(encounter.site.rows)).min(output.cell_px);
        let thumbnail = match drawn {
            Some(pixels) => pixels.shrunk(encounter.site.columns * cell_px, encounter.site.rows * cell_px),
            None => Pixels::of(&picture(encounter, output.style, cell_px)),
        };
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

pub fn heading(seed: &str) -> String {
    format!("# Encounters\n\nFrom the seed \"{}\".\n", escaped(seed))
}

/// A page's contact sheet, and its part of the index. Pages are counted from 1.
pub fn page(number: u32, listings: &[Listing]) -> Result<(File, String), Error> {
    let (width, height) = listings.first().map_or((1, 1), |listing| listing.thumbnail.size());
    let captions: Vec<&str> = listings.iter().map(|listing| listing.caption.as_str()).collect();
    let (sheet, places): (Scene, Vec<Rect>) = site::contact_sheet(&captions, (width, height));
    let mut pixels = Pixels::of(&sheet);
    listings.iter().zip(places).for_each(|(listing, place)| pixels.paste(&listing.thumbnail, place.origin()));
    let path = if number == 1 { "contact-sheet.png".to_owned() } else { format!("contact-sheet-{number}.png") };
    let rows: String = listings.iter().map(|listing| listing.row.as_str()).collect();
    let section = format!(
        "\n![Contact sheet {number}]({path})\n\n| Map | Place | Foes | Files |\n| --- | --- | --- | --- |\n{rows}"
    );
    let is_grey = listings.iter().all(|listing| listing.thumbnail.is_grey);
    Ok((File::new(path, Pixels { is_grey, ..pixels }.encode()?), section))
}
