//! One encounter's files.

pub mod index;
pub mod stored;
pub mod volume;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::tabletop::{Image, USUAL_SQUARE_PX, uvtt};
use super::{Export, File, Paper, markdown, png, raster, refuse_missing_pdf, svg};
use crate::book;
use crate::content::english::in_figures;
use crate::draw::standing::StandingGroup;
use crate::draw::tabletop::{Tabletop, of_site};
use crate::draw::{Bitmap, Look, Mark, OwnFonts, Scene, Season, Style, Time, site};
use crate::error::Error;
use crate::export::tabletop::picture::SMALLEST_GRID_PX;
use crate::model::encounter::Encounter;
use volume::Volume;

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
    /// The players' map and the foes' tokens, at one inch to the square
    Pdf,
}

/// Which files to make of an encounter, and how they look. The default is all but the PDF, painted, at 70 px.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EncounterOutput {
    /// The files to make.
    pub formats: BTreeSet<EncounterFormat>,
    /// Painted, colour or ink.
    pub style: Style,
    /// The hour of a painted map.
    #[serde(default)]
    pub time: Time,
    /// The season of a painted map.
    #[serde(default)]
    pub season: Season,
    /// Whether the squares are ruled.
    #[serde(default = "has_grid")]
    pub grid: bool,
    /// The side of a square in pixels: at least 10, and at most 16,384 for the whole map.
    pub cell_px: u32,
    /// The size of the PDF's pages.
    pub paper: Paper,
    /// Font files for characters that the embedded fonts lack.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fonts: Vec<PathBuf>,
}

fn has_grid() -> bool {
    true
}

impl Default for EncounterOutput {
    fn default() -> Self {
        use EncounterFormat::*;
        Self {
            formats: [Svg, Png, Markdown, Uvtt].into(),
            style: Style::Painted,
            time: Time::default(),
            season: Season::default(),
            grid: has_grid(),
            cell_px: USUAL_SQUARE_PX,
            paper: Paper::default(),
            fonts: Vec::new(),
        }
    }
}

impl EncounterOutput {
    pub(crate) fn look(&self) -> Look {
        Look { style: self.style, time: self.time, season: self.season, grid: self.grid }
    }

    pub(crate) fn with_look(self, Look { style, time, season, grid }: Look) -> Self {
        Self { style, time, season, grid, ..self }
    }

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
        self.look().check()?;
        match self.style {
            Style::Classic => {
                Err(Error::usage("battle maps have no classic style", "choose from: painted, colour, ink"))
            }
            _ => refuse_missing_pdf(self.formats.contains(&EncounterFormat::Pdf)),
        }
    }

    /// Of the players' picture, once `check` has passed.
    pub(crate) fn pixels(&self, (columns, rows): (u32, u32)) -> u32 {
        columns * rows * self.cell_px * self.cell_px
    }

    /// The ending of the pictures that Markdown can show.
    fn picture_ending(&self) -> Option<&'static str> {
        let endings = [(EncounterFormat::Png, "png"), (EncounterFormat::Svg, "svg")];
        endings.into_iter().find(|(format, _)| self.formats.contains(format)).map(|(_, ending)| ending)
    }
}

fn picture(encounter: &Encounter, look: Look, cell_px: u32) -> Scene {
    // The title stays out of the players' file.
    site::picture(&encounter.site, &format!("Encounter {}", encounter.number), &encounter.copies.props, look, cell_px)
}

fn for_tabletop(encounter: &Encounter) -> Tabletop {
    let letters = encounter.notes.iter().map(|note| (note.letter.to_string(), note.at.centre()));
    let foes = (1..).zip(encounter.foes.iter().flat_map(|(_, squares)| squares));
    let labels = letters.chain(foes.map(|(number, at): (u32, _)| (number.to_string(), at.centre())));
    let party = ("Party".to_owned(), encounter.party_start.rect().center());
    let title = format!("{:04} {}", encounter.number, encounter.title);
    let names = [encounter.stem(), format!("Encounter {}", encounter.number), title];
    let bands = encounter.foes.iter().zip(encounter.foe_numbers()).map(|((group, tokens), numbers)| StandingGroup {
        key: numbers.start().to_string(),
        group: group.clone(),
        squares: tokens.iter().map(|token| token.0).collect(),
        number: Some(*numbers.start()),
    });
    let map = of_site(names, &encounter.site, &encounter.copies.props, labels.chain([party]).collect());
    Tabletop { bands: bands.collect(), ..map }
}

pub fn render(encounter: &Encounter, output: &EncounterOutput) -> Result<Vec<File>, Error> {
    render_and_keep(encounter, output).map(|(files, _)| files)
}

/// Its files, and the players' pixels if those were made on the way.
fn render_and_keep(encounter: &Encounter, output: &EncounterOutput) -> Result<(Vec<File>, Option<Arc<Bitmap>>), Error> {
    let (wants, stem, look) = (|format| output.formats.contains(&format), encounter.stem(), output.look());
    let named = |ending: &str, bytes: Vec<u8>| File::new(format!("{stem}{ending}"), bytes);
    let drawn = output.picture_ending().map(|_| picture(encounter, look, output.cell_px));
    let (mut files, mut pixels) = (Vec::new(), None);
    if let Some(picture) = &drawn {
        let fonts = OwnFonts::read(&output.fonts)?;
        let mut sheet = site::encounter_sheet(encounter, picture, output.style, &fonts);
        let note = fonts.warning_for_map(&sheet.letters());
        if wants(EncounterFormat::Svg) {
            let [dms, players] = svg::write_with_sheet(picture, &sheet);
            files.extend([
                File { note: note.clone(), ..named(".svg", dms.into()) },
                named("-player.svg", players.into()),
            ]);
        }
        if wants(EncounterFormat::Png) {
            let players = pixels.insert(raster::pixels(picture));
            sheet.layers.insert(0, ("picture", vec![Mark::Bitmap(players.clone(), picture.view)]));
            files.extend([
                File { note, ..named(".png", png::write(&sheet)?) },
                named("-player.png", png::encode(players)?),
            ]);
        }
    }
    #[cfg(feature = "pdf")]
    if wants(EncounterFormat::Pdf) {
        use super::pdf::{miniatures, tiles};
        let picture = picture(encounter, look, tiles::square_px((encounter.site.columns, encounter.site.rows)));
        let tokens = for_tabletop(encounter).tokens(&encounter.copies).collect();
        files.push(named(".pdf", miniatures::encounter(&picture, tokens, &stem, output.paper, output.style)?));
    }
    if wants(EncounterFormat::Markdown) {
        let pictures =
            output.picture_ending().map(|ending| ["", "-player"].map(|whose| format!("{stem}{whose}.{ending}")));
        files.push(named(".md", markdown::write_sheet(&book::encounter(encounter), pictures).into()));
    }
    if wants(EncounterFormat::Uvtt) {
        let draw = |look: Look, square_px: u32| match drawn.as_ref().filter(|it| it.cell_px == square_px) {
            Some(drawn) => {
                Scene { layers: drawn.layers.iter().filter(|it| it.0 != "grid").cloned().collect(), ..drawn.clone() }
            }
            None => picture(encounter, look, square_px),
        };
        let map = for_tabletop(encounter);
        files.push(uvtt::file(&map, &Image::of(&map, look, output.cell_px, &draw)?));
    }
    Ok((files, pixels))
}

/// Adds it to a volume, and returns its own files.
pub fn export(encounter: &Encounter, volume: &Volume, output: &EncounterOutput) -> Result<Vec<File>, Error> {
    let map = for_tabletop(encounter);
    let square_px = output.cell_px.max(if volume.to == Export::Foundry { SMALLEST_GRID_PX } else { 0 });
    let image = Image::of(&map, output.look(), square_px, &|look, square_px| picture(encounter, look, square_px))?;
    Ok(volume.add(encounter.number, &map, image, &encounter.copies, Some(&book::encounter(encounter))))
}
