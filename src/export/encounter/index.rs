//! A batch's index: a contact sheet and a table for each page of maps.

use std::sync::Arc;

use super::{EncounterFormat, EncounterOutput, picture, render_and_keep};
use crate::draw::{Bitmap, Mark, Scene, Style, site};
use crate::error::Error;
use crate::export::markdown::escaped;
use crate::export::{File, png, raster};
use crate::model::encounter::Encounter;

pub const MAPS_TO_A_PAGE: u32 = 20;
const THUMBNAIL_PX: u32 = 360;

/// What the index shows of one map.
pub struct IndexEntry {
    thumbnail: Arc<Bitmap>,
    caption: String,
    row: String,
}

impl IndexEntry {
    pub fn of(encounter: &Encounter, output: &EncounterOutput) -> Self {
        let small = picture(encounter, output.look(), thumbnail_cell_px(encounter, output));
        Self::new(encounter, output, raster::pixels(&small))
    }

    /// With the encounter's files, whose picture it shares if it can.
    pub fn with_files(encounter: &Encounter, output: &EncounterOutput) -> Result<(Self, Vec<File>), Error> {
        let (files, pixels) = render_and_keep(encounter, output)?;
        let cell_px = thumbnail_cell_px(encounter, output);
        let size = (encounter.site.columns * cell_px, encounter.site.rows * cell_px);
        let shrunk = |pixels: Arc<Bitmap>| Self::new(encounter, output, Arc::new(raster::thumbnail(&pixels, size)));
        Ok((pixels.map_or_else(|| Self::of(encounter, output), shrunk), files))
    }

    fn new(encounter: &Encounter, output: &EncounterOutput, thumbnail: Arc<Bitmap>) -> Self {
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
pub fn page(number: u32, listings: &[IndexEntry], style: Style) -> Result<(File, String), Error> {
    let (width, height) = listings.first().map_or((1, 1), |listing| listing.thumbnail.size);
    let captions: Vec<&str> = listings.iter().map(|listing| listing.caption.as_str()).collect();
    let (mut sheet, places) = site::contact_sheet(&captions, (width, height));
    let pictures = listings.iter().zip(places).map(|(listing, place)| Mark::Bitmap(listing.thumbnail.clone(), place));
    sheet.layers.push(("pictures", pictures.collect()));
    let path = sheet_path(number);
    let rows: String = listings.iter().map(|listing| listing.row.as_str()).collect();
    let section = format!(
        "\n![Contact sheet {number}]({path})\n\n| Map | Place | Foes | Files |\n| --- | --- | --- | --- |\n{rows}"
    );
    Ok((File::new(path, png::write(&Scene { is_grey: style == Style::Ink, ..sheet })?), section))
}
