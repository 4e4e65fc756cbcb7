//! One encounter's files.

pub mod index;
mod pictures;
pub mod stored;

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::raster::Thumbnail;
use super::tabletop::{self, Image, USUAL_SQUARE_PX, foundry, uvtt};
use super::{Export, File, Paper, markdown, refuse_missing_pdf, svg};
use crate::book;
use crate::content::english::in_figures;
use crate::draw::tabletop::{Tabletop, of_site};
use crate::draw::{OwnFonts, Scene, Style, site};
use crate::error::Error;
use crate::model::encounter::Encounter;

const SMALLEST_SQUARE_PX: u32 = 10;
const LONGEST_SIDE_PX: u32 = 16_384;

/// A sort of file for an encounter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EncounterFormat {
    /// The DM's and the players' map as SVG
    Svg,
    /// The same as PNG
    Png,
    /// The fight: who, why, stats, tactics, terrain and treasure
    #[serde(rename = "md")]
    #[value(name = "md", alias = "markdown")]
    Markdown,
    /// Picture, walls, doors and lights for a virtual tabletop
    Uvtt,
    /// The players' map over several pages, at one inch to the square
    Pdf,
}

/// Which files to make of an encounter, and how they look. The default is all but the PDF, in colour, at 70 px.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EncounterOutput {
    /// The files to make.
    pub formats: BTreeSet<EncounterFormat>,
    /// Ink or colour.
    pub style: Style,
    /// The side of a square in pixels: at least 10, and at most 16,384 for the whole map.
    pub cell_px: u32,
    /// The size of the PDF's pages.
    pub paper: Paper,
    /// Font files for characters that the embedded fonts lack.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fonts: Vec<PathBuf>,
}

impl Default for EncounterOutput {
    fn default() -> Self {
        use EncounterFormat::*;
        Self {
            formats: [Svg, Png, Markdown, Uvtt].into(),
            style: Style::Colour,
            cell_px: USUAL_SQUARE_PX,
            paper: Paper::default(),
            fonts: Vec::new(),
        }
    }
}

impl EncounterOutput {
    pub(crate) fn check(&self, (columns, rows): (u32, u32)) -> Result<(), Error> {
        let largest = LONGEST_SIDE_PX / columns.max(rows).max(1);
        if !(SMALLEST_SQUARE_PX..=largest).contains(&self.cell_px) {
            let limit = format!("a map may be at most {} px a side", in_figures(LONGEST_SIDE_PX));
            let hint = format!("{limit}, so give --cell-px a number from {SMALLEST_SQUARE_PX} to {largest}");
            return Err(Error::usage(format!("{} is out of range for cell-px", self.cell_px), hint));
        }
        if self.picture_ending().is_some() {
            OwnFonts::read(&self.fonts)?;
        }
        match self.style {
            Style::Classic => Err(Error::usage("battle maps have no classic style", "choose from: ink, colour")),
            _ => refuse_missing_pdf(self.formats.contains(&EncounterFormat::Pdf)),
        }
    }

    /// The ending of the pictures that Markdown can show.
    fn picture_ending(&self) -> Option<&'static str> {
        let endings = [(EncounterFormat::Png, "png"), (EncounterFormat::Svg, "svg")];
        endings.into_iter().find(|(format, _)| self.formats.contains(format)).map(|(_, ending)| ending)
    }
}

fn picture(encounter: &Encounter, style: Style, cell_px: u32) -> Scene {
    // The title stays out of the players' file.
    site::picture(&encounter.site, &format!("Encounter {}", encounter.number), &encounter.copies.props, style, cell_px)
}

fn for_tabletop(encounter: &Encounter, picture: Scene) -> Tabletop {
    let letters = encounter.notes.iter().map(|note| (note.letter.to_string(), note.at.centre()));
    let foes = (1..).zip(encounter.foes.iter().flat_map(|(_, squares)| squares));
    let labels = letters.chain(foes.map(|(number, at): (u32, _)| (number.to_string(), at.centre())));
    let party = ("Party".to_owned(), encounter.party_start.rect().center());
    let names = [encounter.stem(), format!("Encounter {}", encounter.number)];
    of_site(names, &encounter.site, picture, &encounter.copies.props, labels.chain([party]).collect())
}

/// Its files. If they include PNGs, the `thumbnail` is made on the way.
pub fn render(
    encounter: &Encounter,
    output: &EncounterOutput,
    thumbnail: Option<&mut Thumbnail>,
) -> Result<Vec<File>, Error> {
    let (wants, stem) = (|format| output.formats.contains(&format), encounter.stem());
    let picture = picture(encounter, output.style, output.cell_px);
    let fonts = OwnFonts::read(&output.fonts)?;
    let sheet = site::encounter_sheet(encounter, &picture, output.style, &fonts);
    let mut files = Vec::new();
    let lacking = fonts.warning_for_map(&sheet.letters());
    let mut add = |ending: &str, bytes: Vec<u8>| {
        let note = lacking.clone().filter(|_| matches!(ending, ".svg" | ".png"));
        files.push(File { note, ..File::new(format!("{stem}{ending}"), bytes) });
    };
    if wants(EncounterFormat::Svg) {
        let [dms, players] = svg::write_with_sheet(&picture, &sheet);
        add(".svg", dms.into());
        add("-player.svg", players.into());
    }
    let mut tabletop_png = None;
    if wants(EncounterFormat::Png) {
        let [dms, png] = pictures::write(&picture, &sheet, thumbnail)?;
        add(".png", dms);
        tabletop_png = wants(EncounterFormat::Uvtt).then(|| png.clone());
        add("-player.png", png);
    }
    #[cfg(feature = "pdf")]
    if wants(EncounterFormat::Pdf) {
        add(".pdf", super::pdf::tiles::write(&picture, &stem, output.paper)?);
    }
    if wants(EncounterFormat::Markdown) {
        let pictures =
            output.picture_ending().map(|ending| ["", "-player"].map(|whose| format!("{stem}{whose}.{ending}")));
        add(".md", markdown::write_sheet(&book::encounter(encounter), pictures).into());
    }
    if wants(EncounterFormat::Uvtt) {
        let map = for_tabletop(encounter, picture);
        files.push(uvtt::file(&map, &Image::of(&map, output.cell_px, tabletop_png)?));
    }
    Ok(files)
}

/// `to` must be a tabletop's format.
pub fn export(encounter: &Encounter, to: Export, output: &EncounterOutput) -> Result<Vec<File>, Error> {
    let title = format!("{:04} {}", encounter.number, encounter.title);
    let map = for_tabletop(encounter, Scene { title, ..picture(encounter, output.style, output.cell_px) });
    let square_px = if to == Export::Foundry { output.cell_px.max(foundry::SMALLEST_GRID_PX) } else { output.cell_px };
    let mut files = tabletop::map_files(&map, to, square_px, &foundry::folder_for(&encounter.seed))?;
    let journal = || foundry::journal(&format!("{}-journal.json", map.stem), &book::encounter(encounter));
    files.extend((to == Export::Foundry).then(journal));
    Ok(files)
}
